/* The console's memory: the level is compiled on another thread whenever it has settled. */
#include "studio/window/widgets.h"

#include "compile/terrain/budget.h"

enum { SETTLE_MILLISECONDS = 400 };

struct Meter {
    Window *window;
    GtkWidget *names[TERRAIN_BUDGET_ROWS], *figures[TERRAIN_BUDGET_ROWS],
        *bars[TERRAIN_BUDGET_ROWS];
    GtkWidget *rows, *fault;
    guint versions[3]; /* Of what was last asked for. */
    guint timer;
    bool is_busy;
};

typedef struct Measurement {
    TerrainLevel *level;
    Profile *profile;
    char *name;
    TerrainBudgetRow rows[TERRAIN_BUDGET_ROWS];
    GError *error;
} Measurement;

static void measurement_free(void *data)
{
    Measurement *measurement = data;
    terrain_level_free(measurement->level);
    profile_unref(measurement->profile);
    g_free(measurement->name);
    g_clear_error(&measurement->error);
    g_free(measurement);
}

static void measure(GTask *task, void *source G_GNUC_UNUSED, void *data,
                    GCancellable *cancel G_GNUC_UNUSED)
{
    Measurement *job = data;
    g_task_return_boolean(
        task, terrain_budget(job->level, job->profile, job->name, job->rows, &job->error));
}

static void show_row(Meter *meter, int index, const TerrainBudgetRow *row)
{
    g_autofree char *figure =
        row->limit < 8 << 10
            ? g_strdup_printf("%zu of %zu B", row->used, row->limit)
            : g_strdup_printf("%zu of %zu KiB", (row->used + 1023) >> 10, row->limit >> 10);
    gtk_label_set_text(GTK_LABEL(meter->names[index]), row->name);
    gtk_label_set_text(GTK_LABEL(meter->figures[index]), figure);
    gtk_level_bar_set_value(GTK_LEVEL_BAR(meter->bars[index]),
                            MIN((double)row->used / (double)row->limit, 1));
    (row->used > row->limit ? gtk_widget_add_css_class
                            : gtk_widget_remove_css_class)(meter->bars[index], "over");
}

static void on_measured(GObject *source G_GNUC_UNUSED, GAsyncResult *result, void *data)
{
    Meter *meter = data;
    const Measurement *job = g_task_get_task_data(G_TASK(result));
    meter->is_busy = false;
    for (int i = 0; i < TERRAIN_BUDGET_ROWS && !job->error; i++)
        show_row(meter, i, &job->rows[i]);
    gtk_widget_set_sensitive(meter->rows, !job->error && !meter->timer);
    gtk_widget_set_visible(meter->fault, job->error != NULL);
    gtk_label_set_text(GTK_LABEL(meter->fault), job->error ? job->error->message : "");
}

static gboolean on_settled(void *data)
{
    Meter *meter = data;
    const Editor *editor = meter->window->editor;
    if (meter->is_busy || editor->gesture.pressed)
        return G_SOURCE_CONTINUE;
    Measurement job = { terrain_level_copy(editor->document->level),
                        profile_ref(editor->art->profile),
                        .name = g_filename_display_basename(document_name(editor->document)) };
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_measured, meter);
    g_task_set_task_data(task, g_memdup2(&job, sizeof job), measurement_free);
    g_task_run_in_thread(task, measure);
    meter->is_busy = true;
    meter->timer = 0;
    return G_SOURCE_REMOVE;
}

void meter_refresh(Meter *meter)
{
    const Editor *editor = meter->window->editor;
    const guint versions[] = { meter->window->serial, editor->document->version,
                               editor->art->profiles };
    if (memcmp(versions, meter->versions, sizeof versions) == 0)
        return;
    memcpy(meter->versions, versions, sizeof versions);
    g_clear_handle_id(&meter->timer, g_source_remove);
    meter->timer = g_timeout_add(SETTLE_MILLISECONDS, on_settled, meter);
    gtk_widget_set_sensitive(meter->rows, FALSE);
}

Meter *meter_new(Window *window, GtkBox *column)
{
    Meter *meter = g_new0(Meter, 1);
    meter->window = window;
    meter->rows = styled(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3), "small");
    meter->fault = note_new("");
    for (int i = 0; i < TERRAIN_BUDGET_ROWS; i++) {
        meter->names[i] = text_new("");
        meter->figures[i] = styled(gtk_label_new(""), "dim-label");
        meter->bars[i] = g_object_new(GTK_TYPE_LEVEL_BAR, "margin-bottom", 3, NULL);
        gtk_box_append(GTK_BOX(meter->rows), ROW(6, meter->names[i], meter->figures[i]));
        gtk_box_append(GTK_BOX(meter->rows), meter->bars[i]);
    }
    add_title(column, "Saturn Memory");
    gtk_box_append(column, meter->rows);
    gtk_box_append(column, meter->fault);
    gtk_widget_set_visible(meter->fault, FALSE);
    return meter;
}
