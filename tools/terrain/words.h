/* What the lines of level and profile files have in common. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/*
 * Where the line's comment starts, with the spaces before it; else its end. A comment is a '#' that
 * comes first, or stands between spaces outside quotes.
 */
gsize words_comment_start(const char *line);

/* The line without comment, indent or no-break spaces, as a new string. */
char *words_of_line(const char *line);

/* Cuts off the first word, in place, and moves past it. It is empty at the end. */
char *words_take(char **cursor);

/* Splits "KEY = VALUE" in place, and unquotes the value. False without an '='. */
bool words_split_setting(char *text, char **key, char **value);

/* Text in double quotes loses them, in place; two inside stand for one. */
char *words_unquote(char *text);

/* Appends `text`, in quotes if it would not be read back without. */
void words_append_quoted(GString *out, const char *text);
