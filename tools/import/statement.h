/* The lines of OBJ and MTL files: a keyword, then its arguments. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Statement {
    char *next; /* Start this at the text, which is cut up in place. */
    guint line;
    const char *keyword;
    char *rest; /* Trimmed, with tabs as spaces and no comment. */
} Statement;

/* Moves to the next line that says something. False at the end. */
bool statement_next(Statement *statement);

/* Reads a whole word as a finite number and moves past it. */
bool take_number(char **cursor, float *number);

/* Reads up to `count` numbers, and returns how many there were. Decimal commas become points. */
guint statement_numbers(Statement *statement, float *numbers, guint count);
