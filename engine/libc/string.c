#include <stdint.h>
#include <string.h>

size_t strnlen(const char *text, size_t limit)
{
    size_t length = 0;
    while (length < limit && text[length])
        length++;
    return length;
}

size_t strlen(const char *text)
{
    const char *end = text;
    while (*end)
        end++;
    return end - text;
}

int strncmp(const char *a, const char *b, size_t limit)
{
    for (; limit; limit--, a++, b++) {
        if (*a != *b || !*a)
            return (unsigned char)*a - (unsigned char)*b;
    }
    return 0;
}

int strcmp(const char *a, const char *b)
{
    return strncmp(a, b, PTRDIFF_MAX);
}

char *stpcpy(char *restrict destination, const char *restrict source)
{
    while ((*destination = *source++))
        destination++;
    return destination;
}

char *strcpy(char *restrict destination, const char *restrict source)
{
    stpcpy(destination, source);
    return destination;
}

char *strncpy(char *restrict destination, const char *restrict source, size_t size)
{
    size_t length = strnlen(source, size);
    memset(destination + length, 0, size - length);
    return memcpy(destination, source, length);
}

char *strcat(char *restrict destination, const char *restrict source)
{
    stpcpy(destination + strlen(destination), source);
    return destination;
}

char *strncat(char *restrict destination, const char *restrict source, size_t limit)
{
    char *end = destination + strlen(destination);
    size_t length = strnlen(source, limit);
    memcpy(end, source, length);
    end[length] = '\0';
    return destination;
}

char *strchr(const char *text, int character)
{
    for (; *text != (char)character; text++) {
        if (!*text)
            return NULL;
    }
    return (char *)text;
}

char *strrchr(const char *text, int character)
{
    const char *found = NULL;
    do {
        if (*text == (char)character)
            found = text;
    } while (*text++);
    return (char *)found;
}

char *strstr(const char *text, const char *wanted)
{
    size_t length = strlen(wanted);
    do {
        if (strncmp(text, wanted, length) == 0)
            return (char *)text;
    } while (*text++);
    return NULL;
}

size_t strspn(const char *text, const char *accepted)
{
    size_t length = 0;
    while (text[length] && strchr(accepted, text[length]))
        length++;
    return length;
}

size_t strcspn(const char *text, const char *rejected)
{
    /* strchr finds the terminator too. */
    size_t length = 0;
    while (!strchr(rejected, text[length]))
        length++;
    return length;
}
