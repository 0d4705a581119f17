#include "base/option.h"

#include <math.h>

#include "base/error.h"
#include "base/path.h"

enum { MAX_NUMBERS = 8 };

typedef struct Value {
    const OptionSpec *spec;
    char *text;
    GStrv words;
    double numbers[MAX_NUMBERS];
    char *file; /* Where the user set it, or NULL. */
    guint line;
} Value;

struct Options {
    GArray *values;
};

static void value_clear(void *pointer)
{
    Value *value = pointer;
    g_free(value->text);
    g_strfreev(value->words);
    g_free(value->file);
}

static GStrv split_words(const char *text, const char *separators)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) parts = g_strsplit_set(text, separators, -1);
    for (char **part = parts; *part; part++) {
        if (*g_strstrip(*part))
            g_strv_builder_add(words, *part);
    }
    return g_strv_builder_end(words);
}

static gboolean parse_number(const OptionSpec *spec, const char *text, double *number)
{
    char *end;
    *number = g_ascii_strtod(text, &end);
    if (end == text)
        return FALSE;
    if (spec->type == OPTION_INT) {
        end += strspn(end, " ");
        if (*end && strchr("KkMm", *end))
            *number *= g_ascii_toupper(*end++) == 'K' ? 1 << 10 : 1 << 20;
        else if (strchr(text, '.')) /* "2.000" may mean two thousand. */
            return FALSE;
        if (*number != floor(*number) || fabs(*number) > G_MAXINT)
            return FALSE;
    }
    gboolean unlimited = spec->min == 0 && spec->max == 0;
    return !*end && isfinite(*number) &&
           (unlimited || (*number >= spec->min && *number <= spec->max));
}

static gboolean parse_numbers(const OptionSpec *spec, const char *text, double *numbers)
{
    g_assert(spec->count <= MAX_NUMBERS);
    /* Never both, so that "1,5 2" with its decimal comma is refused. */
    g_auto(GStrv) words = split_words(text, strchr(text, ',') ? "," : " \t");
    gboolean good = g_strv_length(words) == spec->count;
    for (guint i = 0; good && i < spec->count; i++)
        good = parse_number(spec, words[i], &numbers[i]);
    return good;
}

static int find_choice(const char *choices, const char *text)
{
    g_auto(GStrv) words = split_words(choices, " ");
    for (int i = 0; words[i]; i++) {
        if (g_ascii_strcasecmp(words[i], text) == 0)
            return i;
    }
    return -1;
}

static gboolean parse_colour(const char *text, double *number)
{
    const char *digits = text + (*text == '#');
    guint64 colour = 0;
    gboolean good =
        strlen(digits) == 6 && g_ascii_string_to_unsigned(digits, 16, 0, 0xFFFFFF, &colour, NULL);
    *number = (double)colour;
    return good;
}

static gboolean parse_value(Value *value, const char *text)
{
    const OptionSpec *spec = value->spec;
    g_free(value->text);
    value->text = g_strdup(text);
    switch (spec->type) {
    case OPTION_BOOL:
        value->numbers[0] = find_choice("no yes false true off on 0 1", text) % 2;
        return value->numbers[0] >= 0;
    case OPTION_INT:
    case OPTION_NUMBER:
        return parse_number(spec, text, value->numbers);
    case OPTION_NUMBERS:
        return parse_numbers(spec, text, value->numbers);
    case OPTION_CHOICE:
        value->numbers[0] = find_choice(spec->choices, text);
        return value->numbers[0] >= 0;
    case OPTION_COLOUR:
        return parse_colour(text, value->numbers);
    case OPTION_WORDS:
        g_strfreev(value->words);
        value->words = split_words(text, ",");
        return TRUE;
    default:
        return TRUE;
    }
}

static char *describe_expected(const OptionSpec *spec)
{
    g_autofree char *range = spec->min == 0 && spec->max == 0
                                 ? g_strdup("")
                                 : g_strdup_printf(" from %.10g to %.10g", spec->min, spec->max);
    switch (spec->type) {
    case OPTION_BOOL:
        return g_strdup("yes or no");
    case OPTION_INT:
        return g_strdup_printf("a whole number%s", range);
    case OPTION_NUMBER:
        return g_strdup_printf("a number%s, with a decimal point if any", range);
    case OPTION_NUMBERS:
        return g_strdup_printf("%u numbers%s, between commas, with decimal points if any",
                               spec->count, range);
    case OPTION_CHOICE:
        return g_strdup_printf("one of: %s", spec->choices);
    default:
        return g_strdup("a colour like #40A0FF");
    }
}

Options *options_new(const OptionSpec *const *tables)
{
    Options *options = g_new(Options, 1);
    options->values = g_array_new(FALSE, FALSE, sizeof(Value));
    g_array_set_clear_func(options->values, value_clear);
    for (; tables && *tables; tables++) {
        for (const OptionSpec *spec = *tables; spec->name; spec++) {
            Value value = { .spec = spec, .words = g_new0(char *, 1) };
            if (spec->preset && !parse_value(&value, spec->preset))
                g_error("the option '%s' has a bad default", spec->name);
            g_array_append_val(options->values, value);
        }
    }
    return options;
}

void options_free(Options *options)
{
    if (options)
        g_array_unref(options->values);
    g_free(options);
}

/* Users' spellings may differ in letter case, and in '_' for '-'. */
static Value *find(const Options *options, const char *name)
{
    g_autofree char *wanted = g_strdelimit(g_ascii_strdown(name, -1), "_", '-');
    for (guint i = 0; i < options->values->len; i++) {
        Value *value = &g_array_index(options->values, Value, i);
        if (g_str_equal(value->spec->name, wanted) || g_str_equal(value->spec->name, name))
            return value;
    }
    return NULL;
}

static const Value *get(const Options *options, const char *name)
{
    const Value *value = find(options, name);
    if (!value)
        g_error("no option '%s' was declared", name);
    return value;
}

gboolean options_know(const Options *options, const char *name)
{
    return find(options, name) != NULL;
}

static gboolean fail_unknown(const Options *options, const char *name, const char *file, guint line,
                             GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < options->values->len; i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "",
                               g_array_index(options->values, Value, i).spec->name);
    return fail_at(error, file, line, "there is no option '%s' here; the options are: %s", name,
                   known->len ? known->str : "none");
}

gboolean options_set(Options *options, const char *name, const char *text, const char *file,
                     guint line, GError **error)
{
    Value *value = find(options, name);
    if (!value)
        return fail_unknown(options, name, file, line, error);
    if (value->file)
        return fail_at(error, file, line, "'%s' is set twice; remove one", name);
    g_autofree char *path = NULL;
    if (value->spec->type == OPTION_FILE) {
        path = path_find_beside(file, text);
        if (!path)
            return fail_at(error, file, line, "'%s' names '%s', which does not exist", name, text);
    }
    if (!parse_value(value, path ? path : text)) {
        g_autofree char *expected = describe_expected(value->spec);
        return fail_at(error, file, line, "'%s' is '%s', but must be %s", name, text, expected);
    }
    value->file = g_strdup(file);
    value->line = line;
    return TRUE;
}

gboolean options_set_all(Options *options, const char *const *settings, GError **error)
{
    for (; settings && *settings; settings++) {
        g_auto(GStrv) parts = g_strsplit(*settings, "=", 2);
        if (g_strv_length(parts) != 2)
            return fail(error, "dione", "'%s' is not of the form NAME=VALUE", *settings);
        if (!options_set(options, parts[0], parts[1], "dione", 0, error))
            return FALSE;
    }
    return TRUE;
}

char *options_describe(const Options *options)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < options->values->len; i++) {
        const Value *value = &g_array_index(options->values, Value, i);
        if (value->file)
            g_string_append_printf(text, "%s=%s\n", value->spec->name, value->text);
    }
    return g_string_free(text, FALSE);
}

gboolean option_given(const Options *options, const char *name)
{
    return get(options, name)->file != NULL;
}

gboolean option_bool(const Options *options, const char *name)
{
    return option_number(options, name) != 0;
}

int option_int(const Options *options, const char *name)
{
    return (int)option_number(options, name);
}

double option_number(const Options *options, const char *name)
{
    return get(options, name)->numbers[0];
}

const double *option_numbers(const Options *options, const char *name)
{
    return get(options, name)->numbers;
}

const char *option_text(const Options *options, const char *name)
{
    return get(options, name)->text;
}

const char *const *option_words(const Options *options, const char *name)
{
    return (const char *const *)get(options, name)->words;
}

gboolean option_fail(const Options *options, const char *name, GError **error, const char *format,
                     ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const Value *value = get(options, name);
    return fail_at(error, value->file ? value->file : "dione", value->line, "'%s': %s", name,
                   message);
}
