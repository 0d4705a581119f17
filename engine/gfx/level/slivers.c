#include "gfx/level/slivers.h"

#include <dn/fixed.h>
#include <stdbool.h>

enum { FEW_LINES = 8 };

/* `along` and `across` point at corner A's coordinates; each next corner's are two further on. */
enum { A = 0, B = 2, C = 4, D = 6 };

DN_INLINE void swap(int16_t *one, int16_t *other)
{
    int16_t kept = *one;
    *one = *other;
    *other = kept;
}

/* Twice the mean length of edges AD and BC, which VDP1 steps along. */
DN_INLINE int32_t side_of(const int16_t *axis)
{
    return axis[D] - axis[B] + axis[C] - axis[A];
}

DN_INLINE int32_t row_of(const int16_t *axis)
{
    return axis[B] - axis[D] + axis[C] - axis[A];
}

static __attribute__((noinline)) void square_ends(int16_t *along, int16_t *across)
{
    /* The steeper edges must be the ends. That may turn the texture, of which little shows. */
    if (dn_abs(row_of(across) * side_of(along)) > dn_abs(side_of(across) * row_of(along))) {
        swap(&along[B], &along[D]);
        swap(&across[B], &across[D]);
    }
    int32_t low = dn_min(dn_min(along[A], along[B]), dn_min(along[C], along[D]));
    int32_t high = dn_max(dn_max(along[A], along[B]), dn_max(along[C], along[D]));
    bool rises = row_of(along) > 0;
    along[A] = along[D] = (int16_t)(rises ? low : high);
    along[B] = along[C] = (int16_t)(rises ? high : low);
}

DN_INLINE bool is_within(int32_t value, int32_t limit)
{
    return (uint32_t)(value + limit) <= 2U * limit;
}

DN_INLINE bool is_sliver(const int16_t *along, const int16_t *across, int thickness)
{
    return is_within(across[C] - across[A], thickness) &&
           is_within(across[D] - across[B], thickness) && !is_within(side_of(along), 2 * FEW_LINES);
}

void dn_square_slivers(DnCommand *commands, int count, int thickness)
{
    for (; count > 0; count--, commands++) {
        int16_t *x = (int16_t *)commands->corners, *y = x + 1;
        if (is_sliver(x, y, thickness))
            square_ends(x, y);
        else if (is_sliver(y, x, thickness))
            square_ends(y, x);
    }
}
