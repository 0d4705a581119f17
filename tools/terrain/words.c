#include "terrain/words.h"

#define NO_BREAK_SPACE "\u00A0"

gsize words_comment_start(const char *line)
{
    const char *first = line + strspn(line, " \t"), *c = first;
    for (bool quoted = false; *c; c++) {
        quoted ^= *c == '"';
        if (*c == '#' && !quoted &&
            (c == first || (g_ascii_isspace(c[-1]) && (!c[1] || g_ascii_isspace(c[1])))))
            break;
    }
    while (c > line && g_ascii_isspace(c[-1]))
        c--;
    return (gsize)(c - line);
}

char *words_of_line(const char *line)
{
    char *text = g_strdup(line);
    bool quoted = false;
    for (char *c = text; *c; c++) {
        quoted ^= *c == '"';
        if (!quoted && strncmp(c, NO_BREAK_SPACE, 2) == 0)
            c[0] = c[1] = ' ';
    }
    text[words_comment_start(text)] = '\0';
    return g_strchug(text);
}

char *words_take(char **cursor)
{
    char *word = *cursor, *end = word + strcspn(word, " \t");
    *cursor = end + strspn(end, " \t");
    *end = '\0';
    return word;
}

bool words_split_setting(char *text, char **key, char **value)
{
    char *equals = strchr(text, '=');
    if (!equals)
        return false;
    *equals = '\0';
    *key = g_strstrip(text);
    *value = words_unquote(g_strstrip(equals + 1));
    return true;
}

char *words_unquote(char *text)
{
    gsize length = strlen(text);
    if (length < 2 || text[0] != '"' || text[length - 1] != '"')
        return text;
    text[length - 1] = '\0';
    char *to = text;
    for (const char *from = text + 1; *from; from++) {
        from += from[0] == '"' && from[1] == '"';
        *to++ = *from;
    }
    *to = '\0';
    return text;
}

void words_append_quoted(GString *out, const char *text)
{
    if (*text && !strpbrk(text, "#\"") && !strstr(text, NO_BREAK_SPACE) && *text != '=' &&
        !g_ascii_isspace(*text) && !g_ascii_isspace(text[strlen(text) - 1])) {
        g_string_append(out, text);
        return;
    }
    g_string_append_c(out, '"');
    for (; *text; text++)
        g_string_append_len(out, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    g_string_append_c(out, '"');
}
