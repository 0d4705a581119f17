#include "studio/history.h"

/* Indexed by HistoryWay. */
typedef struct Step {
    const char *name;
    gsize offset;
    char *stretch[2];
    Selection *selection[2];
} Step;

struct History {
    GString *text;
    GArray *steps;
    guint done;
};

static void step_clear(void *pointer)
{
    Step *step = pointer;
    for (int i = 0; i < 2; i++) {
        g_free(step->stretch[i]);
        g_array_unref(step->selection[i]);
    }
}

History *history_new(const char *text)
{
    History *history = g_new(History, 1);
    *history = (History){ g_string_new(text), g_array_new(FALSE, FALSE, sizeof(Step)), 0 };
    g_array_set_clear_func(history->steps, step_clear);
    return history;
}

void history_free(History *history)
{
    g_string_free(history->text, TRUE);
    g_array_unref(history->steps);
    g_free(history);
}

const char *history_text(const History *history)
{
    return history->text->str;
}

bool history_add(History *history, const char *name, const char *text, Selection *before,
                 Selection *after)
{
    const char *old = history->text->str;
    gsize old_end = history->text->len, new_end = strlen(text), start = 0;
    while (start < old_end && old[start] == text[start])
        start++;
    if (start == old_end && start == new_end)
        return false;
    while (MIN(old_end, new_end) > start && old[old_end - 1] == text[new_end - 1]) {
        old_end--;
        new_end--;
    }
    Step step = {
        name,
        start,
        { g_strndup(old + start, old_end - start), g_strndup(text + start, new_end - start) },
        { g_array_copy(before), g_array_copy(after) },
    };
    g_array_set_size(history->steps, history->done);
    g_array_append_val(history->steps, step);
    history_move(history, HISTORY_FORWARD);
    return true;
}

const char *history_peek(const History *history, HistoryWay way)
{
    guint index = history->done - (way == HISTORY_BACK);
    return index < history->steps->len ? g_array_index(history->steps, Step, index).name : NULL;
}

Selection *history_move(History *history, HistoryWay way)
{
    guint index = way == HISTORY_BACK ? --history->done : history->done++;
    const Step *step = &g_array_index(history->steps, Step, index);
    g_string_erase(history->text, (gssize)step->offset, (gssize)strlen(step->stretch[!way]));
    g_string_insert(history->text, (gssize)step->offset, step->stretch[way]);
    return step->selection[way];
}
