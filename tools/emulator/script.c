#include "emulator/script.h"

#include <string.h>

#include "base/error.h"

enum {
    MAX_FIELD = 100000000,
    MAX_SCRIPT_SIZE = 16 << 20,
    PRESS_FIELDS = 6, /* Two frames at the lowest frame rate. */
};

typedef struct Parser {
    Script *script;
    Action action;
    char *rest; /* Of the line. */
} Parser;

#define REFUSE(...) fail_at(error, parser->script->name, parser->action.line, __VA_ARGS__)
#define SEPARATORS " \t,"

static void action_clear(gpointer action)
{
    g_free(((Action *)action)->text);
}

Script *script_new(const char *name)
{
    Script *script = g_new(Script, 1);
    *script = (Script){ g_strdup(name), g_array_new(FALSE, FALSE, sizeof(Action)) };
    g_array_set_clear_func(script->actions, action_clear);
    return script;
}

void script_free(Script *script)
{
    g_array_unref(script->actions);
    g_free(script->name);
    g_free(script);
}

/* The next word in lower case, or "". */
static const char *take_word(Parser *parser)
{
    char *word = parser->rest + strspn(parser->rest, SEPARATORS);
    char *end = word + strcspn(word, SEPARATORS);
    parser->rest = end + strspn(end, SEPARATORS);
    *end = '\0';
    for (char *letter = word; *letter; letter++)
        *letter = g_ascii_tolower(*letter);
    return word;
}

static gboolean take_number(Parser *parser, const char *what, int min, int max, int *number,
                            GError **error)
{
    const char *word = take_word(parser);
    gint64 value;
    if (!g_ascii_string_to_signed(word, 10, min, max, &value, NULL))
        return REFUSE("expected %s, a whole number from %d to %d, but found '%.20s'", what, min,
                      max, word);
    *number = (int)value;
    return TRUE;
}

static gboolean add(Parser *parser, GError **error)
{
    if (*parser->rest)
        return REFUSE("'%.20s' is more than this command takes", parser->rest);
    g_array_append_val(parser->script->actions, parser->action);
    return TRUE;
}

static guint find_8_bit_button(const char *name)
{
    if (g_str_equal(name, "pause"))
        return 1U << PAD_START;
    return g_str_equal(name, "1") << PAD_A | g_str_equal(name, "2") << PAD_B;
}

static guint find_button(const char *name)
{
    for (guint button = 0; button < PAD_BUTTON_COUNT; button++)
        if (g_str_equal(name, pad_button_names[button]))
            return 1U << button;
    return g_str_equal(name, "reset") ? ACTION_RESET_BUTTON : find_8_bit_button(name);
}

/* Stops at the end of the line, or after the word `last`. */
static gboolean take_buttons(Parser *parser, const char *last, gboolean *found_last, GError **error)
{
    g_strdelimit(parser->rest, "+", ' ');
    do {
        const char *word = take_word(parser);
        *found_last = parser->action.buttons && last && g_str_equal(word, last);
        if (!*found_last && !find_button(word))
            return REFUSE(
                "expected a button (up, down, left, right, a, b, c, x, y, z, l, r, "
                "start, switch or reset; on a cartridge 1, 2 or pause), but found '%.20s'",
                word);
        parser->action.buttons |= find_button(word);
        parser->action.has_8_bit_names |= find_8_bit_button(word) != 0;
    } while (*parser->rest && !*found_last);
    return TRUE;
}

static gboolean parse_buttons(Parser *parser, GError **error)
{
    if (parser->action.kind == ACTION_RELEASE && !*parser->rest)
        parser->action.buttons = ~0U;
    else if (!take_buttons(parser, NULL, &(gboolean){ FALSE }, error))
        return FALSE;
    return add(parser, error);
}

static gboolean parse_press(Parser *parser, GError **error)
{
    gboolean has_length;
    int length = PRESS_FIELDS;
    if (!take_buttons(parser, "for", &has_length, error) ||
        (has_length && !take_number(parser, "fields", 1, MAX_FIELD, &length, error)) ||
        !add(parser, error))
        return FALSE;
    parser->action.kind = ACTION_RELEASE;
    parser->action.field += length;
    return add(parser, error);
}

static gboolean parse_axes(Parser *parser, GError **error)
{
    int min = parser->action.kind == ACTION_STICK ? -PAD_FULL_SCALE : 0;
    for (int i = 0; i < 2; i++)
        if (!take_number(parser, "a percentage", min, PAD_FULL_SCALE, &parser->action.values[i],
                         error))
            return FALSE;
    return add(parser, error);
}

static gboolean parse_plug(Parser *parser, GError **error)
{
    const char *kind = take_word(parser);
    if (!g_str_equal(kind, "pad") && !g_str_equal(kind, "3d"))
        return REFUSE("plug in a 'pad' or a '3d' pad");
    parser->action.values[0] = g_str_equal(kind, "3d") ? PAD_3D : PAD_DIGITAL;
    return add(parser, error);
}

static gboolean parse_multitap(Parser *parser, GError **error)
{
    if (!take_number(parser, "a port", 1, 2, &parser->action.values[0], error))
        return FALSE;
    parser->action.values[0]--;
    return add(parser, error);
}

static gboolean parse_tray(Parser *parser, GError **error)
{
    const char *way = take_word(parser);
    if (!g_str_equal(way, "open") && !g_str_equal(way, "close"))
        return REFUSE("the tray can 'open' or 'close'");
    parser->action.values[0] = g_str_equal(way, "open");
    return add(parser, error);
}

static gboolean parse_text(Parser *parser, GError **error)
{
    ActionKind kind = parser->action.kind;
    char *text = g_strstrip(g_strdelimit(parser->rest, "\"", ' '));
    if (!*text && (kind == ACTION_PRINT || kind == ACTION_WATCH))
        return REFUSE("name a variable, such as player.position.x");
    parser->action.text = *text ? g_strdelimit(g_strdup(text), "\\", '/') : NULL;
    parser->rest += strlen(parser->rest);
    return add(parser, error);
}

static gboolean parse_command(Parser *parser, GError **error)
{
    static const struct {
        const char *name;
        ActionKind kind;
        gboolean (*parse)(Parser *parser, GError **error);
    } commands[] = {
        { "press", ACTION_HOLD, parse_press },
        { "hold", ACTION_HOLD, parse_buttons },
        { "release", ACTION_RELEASE, parse_buttons },
        { "stick", ACTION_STICK, parse_axes },
        { "triggers", ACTION_TRIGGERS, parse_axes },
        { "plug", ACTION_PLUG, parse_plug },
        { "unplug", ACTION_PLUG, add },
        { "multitap", ACTION_MULTITAP, parse_multitap },
        { "tray", ACTION_TRAY, parse_tray },
        { "shot", ACTION_SHOT, parse_text },
        { "print", ACTION_PRINT, parse_text },
        { "watch", ACTION_WATCH, parse_text },
        { "list", ACTION_LIST, parse_text },
    };
    const char *word = take_word(parser);
    if (word[0] == 'p' && g_ascii_isdigit(word[1])) {
        guint64 player;
        if (!g_ascii_string_to_unsigned(word + 1, 10, 1, PADS_MAX, &player, NULL))
            return REFUSE("the players are p1 to p%d", PADS_MAX);
        parser->action.player = player - 1;
        word = take_word(parser);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(word, commands[i].name)) {
            parser->action.kind = commands[i].kind;
            return commands[i].parse(parser, error);
        }
    }
    return REFUSE("expected press, hold, release, stick, triggers, plug, unplug, multitap, tray, "
                  "shot, print, watch or list, but found '%.20s'",
                  word);
}

static int compare_fields(gconstpointer a, gconstpointer b)
{
    return (int)((const Action *)a)->field - (int)((const Action *)b)->field;
}

gboolean script_add_command(Script *script, guint field, const char *command, GError **error)
{
    g_autofree char *line = g_strdup(command);
    Parser parser = { script, { .field = field }, g_strstrip(line) };
    gboolean parsed = parse_command(&parser, error);
    g_array_sort(script->actions, compare_fields);
    return parsed;
}

/* A comment starts a word, so that file names may hold '#'. */
static char *strip_comment(char *line)
{
    for (char *mark = strchr(line, '#'); mark; mark = strchr(mark + 1, '#')) {
        if (mark == line || g_ascii_isspace(mark[-1])) {
            *mark = '\0';
            break;
        }
    }
    return g_strstrip(line);
}

gboolean script_add_text(Script *script, const char *text, GError **error)
{
    if (strlen(text) > MAX_SCRIPT_SIZE)
        return fail(error, script->name, "an input script may have up to %d MiB; shorten it",
                    MAX_SCRIPT_SIZE >> 20);
    g_auto(GStrv) words = g_strsplit(text, "\u00A0", -1); /* Web pages' no-break spaces. */
    g_autofree char *plain = g_strjoinv(" ", words);
    g_auto(GStrv) lines = g_strsplit(plain, "\n", -1);
    int field = 0;
    for (guint i = 0; lines[i]; i++) {
        Parser parser = { script, { .line = i + 1 }, strip_comment(lines[i]) };
        if (!*parser.rest)
            continue;
        int base = *parser.rest == '+' ? field : 0;
        if (!take_number(&parser, "the field", 0, MAX_FIELD - base, &field, error))
            return FALSE;
        field += base;
        parser.action.field = field;
        if (!parse_command(&parser, error))
            return FALSE;
    }
    g_array_sort(script->actions, compare_fields); /* Stable. */
    return TRUE;
}
