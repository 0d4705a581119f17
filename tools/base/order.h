/* For the comparators of qsort() and g_array_sort(). */
#pragma once

/* Below, at or above 0 as `a` is below, equal to or above `b`. Each is evaluated twice. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static inline int compare_floats(const void *a, const void *b)
{
    return ORDER(*(const float *)a, *(const float *)b);
}
