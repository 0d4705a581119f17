/* The console's C library, with "our_" before each name, beside the host's. */
#pragma once

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define abs our_abs
#define atoi our_atoi
#define bsearch our_bsearch
#define labs our_labs
#define memchr our_memchr
#define memcmp our_memcmp
#define memcpy our_memcpy
#define memmove our_memmove
#define memset our_memset
#define qsort our_qsort
#define rand our_rand
#define snprintf our_snprintf
#define sprintf our_sprintf
#define srand our_srand
#define stpcpy our_stpcpy
#define strcat our_strcat
#define strchr our_strchr
#define strcmp our_strcmp
#define strcpy our_strcpy
#define strcspn our_strcspn
#define strlen our_strlen
#define strncat our_strncat
#define strncmp our_strncmp
#define strncpy our_strncpy
#define strnlen our_strnlen
#define strrchr our_strrchr
#define strspn our_strspn
#define strstr our_strstr
#define vsnprintf our_vsnprintf

/* Each file uses only those before it. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "libc/memory.c"

#include "libc/string.c"

#include "libc/format.c"
#include "libc/stdlib.c"
// NOLINTEND(bugprone-suspicious-include)

#undef abs
#undef atoi
#undef bsearch
#undef labs
#undef memchr
#undef memcmp
#undef memcpy
#undef memmove
#undef memset
#undef qsort
#undef rand
#undef snprintf
#undef sprintf
#undef srand
#undef stpcpy
#undef strcat
#undef strchr
#undef strcmp
#undef strcpy
#undef strcspn
#undef strlen
#undef strncat
#undef strncmp
#undef strncpy
#undef strnlen
#undef strrchr
#undef strspn
#undef strstr
#undef vsnprintf
