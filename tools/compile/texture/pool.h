/*
 * VDP1 has no texture coordinates: a quad shows one whole texture. A pool takes what each quad
 * should look like, and finds colours, textures and palettes that show it within a byte budget.
 */
#pragma once

#include "import/scene.h"

#define TEXTURE_MIN_WIDTH 8
#define TEXTURE_MAX_SIDE 64
#define PAINT_NO_TEXTURE (-1)

typedef struct TexturePool TexturePool;

/* A quad's look. Corners 0 to 3 are the top left, top right, bottom right and bottom left. */
typedef struct TextureRequest {
    const Material *material; /* Must outlive the pool. NULL if `picture` is given. */
    Vec2 uv[4];
    Rgba colour[4];       /* Baked in. All zero means white, which lets far more quads share. */
    const Image *picture; /* Copied. Alpha under a half is a hole. */
    float width, height;  /* Texels wanted. 0: as many as the source has. Never more than that. */
    float weight;         /* How much it shows, such as its area in the world; above 0. */
    bool flat_only;       /* As in TextureOptions, for this request alone. */
} TextureRequest;

typedef struct TextureOptions {
    gsize budget;    /* Bytes for all textures, palettes apart. Always met. */
    guint colours;   /* 16 (the default) or 256. */
    guint palettes;  /* At most this many; 0: 32 of 16 colours, or one of 256. */
    guint max_count; /* At most this many textures; 0: no limit. */
    bool flat_only;  /* Never answer with four different corner colours. */
    float tolerance; /* RMS error, of 255, that colours may have in place of a texture; 0: 2. */
    /* Bytes that a texture takes; must grow with its size. NULL: its texels, rounded up to 32. */
    gsize (*cost)(int width, int height, void *user);
    void *user;
} TextureOptions;

typedef struct Paint {
    int texture; /* Index, or PAINT_NO_TEXTURE. */
    /* order[i] is the request's corner to give VDP1 as vertex i (A to D). 0, 1, 2, 3 if no texture.
     */
    guint8 order[4];
    /* `order` runs backwards. To keep the winding, swap A with B and C with D and flip
     * horizontally. */
    bool mirrored;
    bool invisible; /* Nothing but holes: do not draw it. */
    bool gouraud;   /* No texture, and the corner colours differ. */
    Rgba colour[4]; /* At the request's corners. With a texture, each is its mean colour. */
} Paint;

typedef struct Palette {
    guint count;       /* Entries in use, from 0. */
    bool cut_out;      /* Entry 0 is a hole. Otherwise it is a colour: draw with SPD set. */
    Rgba colours[256]; /* Exact in 15 bits. Any entry may be used: draw with end codes off. */
} Palette;

typedef struct Texture {
    int width, height; /* Powers of two: 8 to 64 wide, 1 to 64 high. */
    guint palette;
    bool cut_out;    /* Has holes. */
    guint8 *indices; /* One byte a texel, top row first. */
    Image *picture;  /* The same before quantising, from which to make mipmaps. */
} Texture;

/* Owned by the pool. */
typedef struct TextureSet {
    Paint *paints; /* By request. */
    Texture *textures;
    Palette *palettes;
    guint paint_count, texture_count, palette_count;
    gsize bytes;        /* The textures' total cost. */
    gsize wanted_bytes; /* What they would have cost with no budget. */
} TextureSet;

TexturePool *texture_pool_new(void);
void texture_pool_free(TexturePool *pool);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TexturePool, texture_pool_free)

/* Returns the request's index in TextureSet.paints: 0, then 1, and so on. */
guint texture_pool_add(TexturePool *pool, const TextureRequest *request);

/* Cannot fail: at worst everything is a colour. Solving again replaces the earlier result. */
TextureSet *texture_pool_solve(TexturePool *pool, const TextureOptions *options);

/* The side that a pool gives to a request for so many texels, budget and source allowing. */
int texture_side(float wanted);

/* Frees what a set of the caller's own making holds. */
void texture_set_clear(TextureSet *set);

/* The nearest entry for each pixel, into width x height bytes. */
void palette_remap(const Palette *palette, const Image *picture, guint8 *indices);

/* Appends texels as VDP1 reads them: two to a byte for 16 colours, one for 256. */
void texels_pack(GByteArray *out, const guint8 *indices, gsize count, guint colours);
