/* A stereographic projection: at an angle a off the axis, 2 tan(a / 2) in place of tan(a). */
#include "gfx/lens.h"

/* From the centre to a corner, in focal lengths: 70 degrees. */
#define WIDEST DN_FIX(1.41)

enum { MIN_FOCAL_LENGTH = 16 };

uint16_t dn_lens_table[DN_LENS_STEPS];

uint32_t dn_lens_factor_beyond_table(int32_t step)
{
    DnFixed tangent_squared = (2 * step + 1) * (DN_FIXED_HALF / DN_LENS_STEPS_PER_UNIT);
    return dn_fixed_div(2 * DN_FIXED_ONE,
                        DN_FIXED_ONE + dn_fixed_sqrt(DN_FIXED_ONE + tangent_squared));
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
    for (int i = dn_lens_table[0] ? DN_LENS_STEPS : 0; i < DN_LENS_STEPS; i++)
        dn_lens_table[i] = (uint16_t)dn_lens_factor_beyond_table(i);

    int focal_squared = view->focal_length * view->focal_length;
    view->lens_rate = (DN_LENS_STEPS_PER_UNIT << 24) / focal_squared;
    int corner_squared =
        view->half_width * view->half_width + view->half_height * view->half_height;
    DnFixed stretch = dn_fixed_div(4 * focal_squared, 4 * focal_squared - corner_squared);
    view->seen_width = dn_fixed_mul(view->half_width, stretch) + 2;
    view->seen_height = dn_fixed_mul(view->half_height, stretch) + 2;
}
