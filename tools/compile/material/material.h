/*
 * Materials by palette Gouraud. On a palette pixel VDP1's Gouraud shading moves the colour index:
 * red by ones, green by rows of 32, and blue through the blend steps. So a ramp or a small picture
 * in colour RAM can stand in for a texture.
 */
#pragma once

#include "compile/asset.h"
#include "compile/surface/surface.h"
#include "format/mesh.h"

extern const OptionSpec palette_material_options[];

/* How to draw the faces of one material. */
typedef struct PaletteLook {
    DnShading shading;
    DnVertexShade vertex_shade;
    guint8 shade_min[2], shade_max[2];
    guint16 pixel; /* The colour of an untextured face. */
    bool textured; /* Keeps its texture, with each colour replaced by palette_look_texel(). */
    bool own_uvs;  /* Faces must be cut so that none spans more than one repeat. */

    /* For the two functions below. */
    Box bounds;
    int blend_top, blend_bottom;
    float mean_luma;
} PaletteLook;

enum { GOURAUD_NEUTRAL = 16 }; /* The value of a channel that changes nothing. */

static inline float palette_luma(Colour colour)
{
    return 0.3F * colour.r + 0.59F * colour.g + 0.11F * colour.b;
}

typedef struct PaletteMaterials PaletteMaterials;

/*
 * Reserves and uploads the colour RAM that the options ask for. `scene` must outlive the result,
 * and stay at its present scale. NULL with `error` set on failure.
 */
PaletteMaterials *palette_materials_compile(AssetBuild *build, const Scene *scene, GError **error);
void palette_materials_free(PaletteMaterials *materials);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaletteMaterials, palette_materials_free)

/* NULL for an ordinary material. */
const PaletteLook *palette_materials_find(const PaletteMaterials *materials, guint material);

/* The Gouraud table of a painted face, in the order of the quad's corners. */
void palette_look_paint(const PaletteLook *look, const Quad *quad, guint16 paint[4]);

/* The look-up table entry that stands for a colour of the texture. */
guint16 palette_look_texel(const PaletteLook *look, Rgba colour);
