#include "import/statement.h"

#include <math.h>

/* A backslash at the end of a line continues it. */
static char *take_line(Statement *statement)
{
    char *line = statement->next;
    char *end = line + strcspn(line, "\n");
    for (statement->line++; *end && end > line && end[-1] == '\\'; statement->line++) {
        end[-1] = end[0] = ' ';
        end += strcspn(end, "\n");
    }
    statement->next = *end ? end + 1 : end;
    *end = '\0';
    return line;
}

/* Names such as "Material #25" hold what would be a comment anywhere else. */
static bool takes_name(const char *keyword)
{
    static const char *const keywords[] = { "o", "g", "usemtl", "newmtl", "mtllib", NULL };
    return g_strv_contains(keywords, keyword) || g_ascii_strncasecmp(keyword, "map_", 4) == 0;
}

bool statement_next(Statement *statement)
{
    while (*statement->next) {
        char *line = g_strstrip(g_strdelimit(take_line(statement), "\t", ' '));
        if (*line == '\0' || *line == '#')
            continue;
        char *rest = line + strcspn(line, " ");
        if (*rest)
            *rest++ = '\0';
        char *comment = strchr(rest, '#');
        if (comment && !takes_name(line))
            *comment = '\0';
        statement->keyword = line;
        statement->rest = g_strstrip(rest);
        return true;
    }
    return false;
}

bool take_number(char **cursor, float *number)
{
    char *end;
    float value = (float)g_ascii_strtod(*cursor, &end);
    if (end == *cursor || (*end && *end != ' ') || !isfinite(value))
        return false;
    *number = value;
    *cursor = end + strspn(end, " ");
    return true;
}

guint statement_numbers(Statement *statement, float *numbers, guint count)
{
    char *cursor = g_strdelimit(statement->rest, ",", '.');
    guint found = 0;
    while (found < count && take_number(&cursor, &numbers[found]))
        found++;
    return found;
}
