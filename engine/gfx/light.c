#include "gfx/view.h"

enum { CHANNEL_BITS = 5, CHANNEL_MAX = 31 };

static const DnLight sun = {
    .direction = { DN_FIX(-0.4), DN_FIX(-0.75), DN_FIX(-0.53) },
    .colour = DN_RGB(19, 19, 18),
    .ambient = DN_RGB(8, 8, 10),
    .wrap = DN_FIX(0.4),
};

static DnLight current = { .wrap = -1 };
static DnVec3 to_light;
static DnRamp ramp;

/* Gives every level between the two ends an equal share of 0 <= t < 1. */
static int blend_channel(int from, int to, DnFixed t)
{
    int levels = dn_fixed_mul(dn_abs(to - from) + 1, t);
    return to >= from ? from + levels : from - levels;
}

static void build_ramp(const DnLight *light)
{
    DnFixed wrap = dn_clamp(light->wrap, 0, DN_FIXED_ONE);
    DnFixed slope = dn_fixed_div(DN_FIXED_ONE, DN_FIXED_ONE + wrap);
    for (int i = 0; i < DN_RAMP_STEPS; i++) {
        DnFixed cosine = (2 * i + 1) * (DN_FIXED_ONE / DN_RAMP_STEPS) - DN_FIXED_ONE;
        DnFixed t = dn_max(dn_fixed_mul(cosine + wrap, slope), 0);
        int colour = 0;
        for (int shift = 0; shift < 3 * CHANNEL_BITS; shift += CHANNEL_BITS) {
            colour |= blend_channel(light->ambient >> shift & CHANNEL_MAX,
                                    light->colour >> shift & CHANNEL_MAX, t)
                      << shift;
        }
        ramp.colours[i] = (uint16_t)colour;
    }
}

void dn_light_set(const DnLight *light)
{
    if (!light)
        light = &sun;
    to_light = dn_vec3_negate(dn_vec3_normalize(light->direction));
    if (light->colour != current.colour || light->ambient != current.ambient ||
        light->wrap != current.wrap)
        build_ramp(light);
    current = *light;
}

void dn_light_apply(DnView *view)
{
    view->to_light = to_light;
    view->ramp = ramp;
}
