/* A stereographic projection: at an angle a off the axis, 2 tan(a / 2) in place of tan(a). */
#include "gfx/lens.h"

/* From the centre to a corner, in focal lengths: 70 degrees. */
#define WIDEST DN_FIX(1.41)

enum { MIN_FOCAL_LENGTH = 16 };

uint16_t dn_lens_tables[2][DN_LENS_STEPS];

static void fill_table(uint16_t *table, DnFixed step)
{
    for (int i = 0; i < DN_LENS_STEPS; i++) {
        DnFixed secant = dn_fixed_sqrt(DN_FIXED_ONE + i * step + step / 2);
        table[i] = (uint16_t)dn_fixed_div(DN_FIXED_ONE, DN_FIXED_ONE + secant);
    }
}

int dn_lens_shortest_focal_length(DnViewport viewport)
{
    int diagonal =
        dn_sqrt_wide(viewport.width * viewport.width + viewport.height * viewport.height);
    return dn_max(dn_fixed_div(diagonal / 2 + 1, WIDEST) + 1, MIN_FOCAL_LENGTH);
}

void dn_lens_fit(DnView *view)
{
    view->lens_rate = 0;
    view->seen_width = view->half_width;
    view->seen_height = view->half_height;
    if (!view->camera.fisheye)
        return;
    if (!dn_lens_tables[0][0]) {
        fill_table(dn_lens_tables[0], DN_FIXED_ONE / DN_LENS_STEPS_PER_UNIT);
        fill_table(dn_lens_tables[1], DN_FIXED_ONE / DN_LENS_STEPS_PER_UNIT * DN_LENS_COARSENESS);
    }

    int focal_squared = view->focal_length * view->focal_length;
    view->lens_rate = dn_divide_wide((int64_t)DN_LENS_STEPS_PER_UNIT << 32, focal_squared);
    int corner_squared =
        view->half_width * view->half_width + view->half_height * view->half_height;
    DnFixed stretch = dn_fixed_div(4 * focal_squared, 4 * focal_squared - corner_squared);
    view->seen_width = dn_fixed_mul(view->half_width, stretch) + 2;
    view->seen_height = dn_fixed_mul(view->half_height, stretch) + 2;
}
