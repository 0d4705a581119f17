/* <stdlib.h> for the console. There is no malloc: see <dn/arena.h>. */
#pragma once

#include <stddef.h>

#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define RAND_MAX 0x7FFF

int abs(int value);
long labs(long value);
int atoi(const char *text);

/* The sequence depends on the seed alone, which starts as 1. */
int rand(void);
void srand(unsigned seed);

/* Needs no memory and does not recurse. */
void qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *));
void *bsearch(const void *key, const void *items, size_t count, size_t size,
              int (*compare)(const void *, const void *));

_Noreturn void exit(int status);
_Noreturn void abort(void);
