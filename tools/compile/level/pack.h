/* Writing format/level.h. */
#pragma once

#include "compile/asset.h"
#include "compile/level/collision.h"
#include "compile/level/shade.h"
#include "format/level.h"

typedef struct Packer {
    AssetBuild *build;
    DnLevelHeader header; /* In the host's byte order until packer_finish(). */
    GByteArray *high, *low;
    Lattice lattice;
    GArray *texture_entries; /* guint: where each of the pool's textures starts in the table. */
} Packer;

Packer packer_make(AssetBuild *build, Box bounds);
void packer_clear(Packer *packer);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Packer, packer_clear)

/* Aligns `part`, the packer's high or low, and names what is put there next. */
DnLink packer_link(const Packer *packer, GByteArray *part, guint alignment);

DnLevelPose pose_pack(Pose pose);
void put_pose(GByteArray *out, DnLevelPose pose);

/* VRAM that a texture takes with its columns and mipmaps; suits TextureOptions.cost. */
gsize level_texture_bytes(int width, int height, void *unused);

/* Fills VDP1's memory and colour RAM. Comes before pack_tree(). */
gboolean pack_textures(Packer *packer, const TextureSet *textures, const Shades *shades,
                       GError **error);

/* The high RAM that pack_tree() may take for a DnLevelCache. */
gsize level_cache_bytes(AssetBuild *build);

/* Clusters go to high RAM, coarsest first, until it is full. */
void pack_tree(Packer *packer, Branch *tree, const TextureSet *textures, const Shades *shades);

#define LEVEL_VISIBILITY_BYTES (96 * 1024)

void pack_visibility(Packer *packer, Branch *tree, const LevelSource *source);

void pack_entities(Packer *packer, const GArray *entities);

/* The sky, from the options, the level's sky box or the weather; and any endless floor. */
gboolean pack_backdrops(Packer *packer, const LevelSource *source, const Lighting *lighting,
                        GError **error);

gboolean packer_finish(Packer *packer, GError **error);

#define CHANNEL_MAX 31

/*
 * Rounds channels of 0 to 31, saturating. Brightness and hue are rounded apart: rounding each
 * channel by itself would cover a grey gradient in coloured bands.
 */
guint16 levels_to_rgb555(Vec3 levels);

static inline guint16 vec3_to_rgb555(Vec3 colour)
{
    return levels_to_rgb555(vec3_scale(colour, CHANNEL_MAX));
}
