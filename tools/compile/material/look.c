/* The Gouraud tables and look-up table entries of faces that have a palette material. */
#include "compile/material/material.h"

#define BUMP_DEPTH 30.0F /* Ramp entries from a black texel to a white one. */
#define MAX_BUMP 12

/* From above, left and in front. */
static const Vec3 to_fixed_light = { .axis = { -0.4F, 0.7F, 0.59F } };

static int fixed_shade(const PaletteLook *look, Vec3 normal)
{
    float light = CLAMP(0.5F + 0.5F * vec3_dot(normal, to_fixed_light), 0, 1);
    return look->shade_min[0] +
           (int)lroundf(light * (float)(look->shade_max[0] - look->shade_min[0]));
}

/*
 * The Gouraud value for a corner's texture coordinate. `centre` is the face's, which settles both
 * the repeat that the face lies in and the side of a texel's edge that belongs to it.
 */
static int texel_shade(const PaletteLook *look, int axis, float coordinate, float centre)
{
    int texels = look->shade_max[axis] - look->shade_min[axis] + 1;
    float inwards = coordinate < centre ? 0.01F : -0.01F;
    int texel = (int)floorf((coordinate - floorf(centre)) * (float)texels + inwards);
    return look->shade_min[axis] + CLAMP(texel, 0, texels - 1);
}

/* Two values of blue to a blend step. */
static int blend_shade(const PaletteLook *look, Vec3 position)
{
    float height = box_size(look->bounds).y;
    float down = height > 0 ? CLAMP((look->bounds.max.y - position.y) / height, 0, 1) : 0;
    float step = (float)look->blend_top + down * (float)(look->blend_bottom - look->blend_top);
    return GOURAUD_NEUTRAL + (int)lroundf(2 * step);
}

void palette_look_paint(const PaletteLook *look, const Quad *quad, guint16 paint[4])
{
    Vec2 centre = quad_at(quad, 0.5F, 0.5F).uv;
    for (int i = 0; i < 4; i++) {
        const Corner *corner = &quad->corners[i];
        int red = GOURAUD_NEUTRAL;
        int green = GOURAUD_NEUTRAL;
        if (look->own_uvs) {
            red = texel_shade(look, 0, corner->uv.x, centre.x);
            green = texel_shade(look, 1, corner->uv.y, centre.y);
        } else if (look->vertex_shade == DN_VERTEX_SHADE_NONE) {
            red = fixed_shade(look, corner->normal);
        }
        paint[i] = blend_shade(look, corner->position) << 10 | green << 5 | red;
    }
}

guint16 palette_look_texel(const PaletteLook *look, Rgba colour)
{
    int bump =
        (int)lroundf((palette_luma(colour_from_rgba(colour)) - look->mean_luma) * BUMP_DEPTH);
    return look->pixel + CLAMP(bump, -MAX_BUMP, MAX_BUMP);
}
