/* <ctype.h> for the console: ASCII. */
#pragma once

#define DN_CTYPE(name, expression)                                                                 \
    static inline int name(int c)                                                                  \
    {                                                                                              \
        return expression;                                                                         \
    }

DN_CTYPE(isdigit, c >= '0' && c <= '9')
DN_CTYPE(islower, c >= 'a' && c <= 'z')
DN_CTYPE(isupper, c >= 'A' && c <= 'Z')
DN_CTYPE(isalpha, islower(c) || isupper(c))
DN_CTYPE(isalnum, isalpha(c) || isdigit(c))
DN_CTYPE(isspace, c == ' ' || (c >= '\t' && c <= '\r'))
DN_CTYPE(isprint, c >= ' ' && c <= '~')
DN_CTYPE(tolower, isupper(c) ? c - 'A' + 'a' : c)
DN_CTYPE(toupper, islower(c) ? c - 'a' + 'A' : c)
DN_CTYPE(isxdigit, isdigit(c) || (tolower(c) >= 'a' && tolower(c) <= 'f'))
