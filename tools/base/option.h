/* Typed options, as the project file gives them to games, scenes and assets. */
#pragma once

#include <glib.h>

typedef enum OptionType {
    OPTION_BOOL,    /* yes/no, true/false, on/off, 1/0 */
    OPTION_INT,     /* A whole number; K and M multiply by 1024 and 1024 * 1024. */
    OPTION_NUMBER,  /* With a decimal point. */
    OPTION_NUMBERS, /* `count` numbers, between commas or spaces. */
    OPTION_CHOICE,  /* One word of `choices`; read it as an int, its index. */
    OPTION_COLOUR,  /* #RRGGBB; read it as an int, 0xRRGGBB. */
    OPTION_TEXT,
    OPTION_WORDS, /* Texts between commas. */
    OPTION_FILE,  /* A file that exists; read its path as text. */
} OptionType;

/* A table of these ends with { 0 }. */
typedef struct OptionSpec {
    const char *name; /* Like "texel-density". */
    OptionType type;
    const char *preset; /* The default, as a user would write it. NULL reads as 0, NULL or empty. */
    double min, max;    /* For numbers; both 0 for no limit. */
    guint count;        /* For OPTION_NUMBERS. */
    const char *choices; /* For OPTION_CHOICE: like "cd sequence stream". */
} OptionSpec;

/* Checked values for some tables. Asking for a name that they lack is a programming error. */
typedef struct Options Options;

/* `tables` ends with NULL, or is NULL. */
Options *options_new(const OptionSpec *const *tables);
void options_free(Options *options);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)

gboolean options_know(const Options *options, const char *name);

/*
 * Refuses unknown names, repeats and bad values, citing `file` and `line`. Files are looked for
 * beside `file`.
 */
gboolean options_set(Options *options, const char *name, const char *text, const char *file,
                     guint line, GError **error);

/* Sets each "NAME=VALUE" of a command line. `settings` ends with NULL, or is NULL. */
gboolean options_set_all(Options *options, const char *const *settings, GError **error);

/* Every value that was set, as a new string: equal strings mean equal options. */
char *options_describe(const Options *options);

/* Whether the user set it. */
gboolean option_given(const Options *options, const char *name);

/* Pointers belong to `options`. */
gboolean option_bool(const Options *options, const char *name);
int option_int(const Options *options, const char *name);
double option_number(const Options *options, const char *name);
const double *option_numbers(const Options *options, const char *name);
const char *option_text(const Options *options, const char *name);
const char *const *option_words(const Options *options, const char *name);

/* For a value that proves wrong later: fails citing the line that set it. Returns FALSE. */
gboolean option_fail(const Options *options, const char *name, GError **error, const char *format,
                     ...) G_GNUC_PRINTF(4, 5);
