/* Pictures in memory: 8-bit sRGB with straight alpha, top row first. */
#pragma once

#include "base/vec.h"

#include <glib.h>

#define IMAGE_MAX_SIDE 8192

typedef struct Rgba {
    guint8 r, g, b, a;
} Rgba;

#define RGBA_WHITE ((Rgba){ 255, 255, 255, 255 })

/* sRGB values and straight alpha, each from 0 to 1. */
typedef struct Colour {
    float r, g, b, a;
} Colour;

typedef enum Wrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

typedef struct Image {
    int width, height;
    Rgba *pixels;
    struct Image *half; /* The next smaller mipmap, once image_make_mipmaps() has run. */
} Image;

/* Transparent black. */
Image *image_new(int width, int height);
void image_free(Image *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Image, image_free)

/* PNG, JPEG, WebP, BMP, TGA or GIF, up to IMAGE_MAX_SIDE a side. NULL with `error` set otherwise.
 */
Image *image_load(const char *path, GError **error);

/* The same up to `side` a side, but with no more pixels in all. */
Image *image_load_long(const char *path, int side, GError **error);

/* As image_load(), from memory; `name` is for messages. */
Image *image_decode(const void *bytes, gsize size, const char *name, GError **error);

gboolean image_save_png(const Image *image, const char *path, GError **error);

/* A box-filtered copy at any size. Transparent pixels lend no colour to their neighbours. */
Image *image_resize(const Image *image, int width, int height);

void image_make_mipmaps(Image *image);

/* Whether any pixel is less than half opaque. */
bool image_has_holes(const Image *image);

/*
 * The mean colour of a box of `footprint` (width and height in UV units) centred on `uv`, where
 * (0, 0) is the top left of the image and (1, 1) the bottom right. A zero footprint gives the
 * nearest pixel. Large footprints need mipmaps to be quick. Safe from several threads.
 */
Colour image_sample(const Image *image, const Wrap wrap[2], Vec2 uv, Vec2 footprint);

static inline Colour colour_from_rgba(Rgba c)
{
    const float unit = 1.0F / 255;
    return (Colour){ (float)c.r * unit, (float)c.g * unit, (float)c.b * unit, (float)c.a * unit };
}

static inline guint8 colour_channel_to_byte(float value)
{
    return value > 0 ? (guint8)(((int)(MIN(value, 1) * 510) + 1) / 2) : 0;
}

static inline Rgba colour_to_rgba(Colour c)
{
    return (Rgba){ colour_channel_to_byte(c.r), colour_channel_to_byte(c.g),
                   colour_channel_to_byte(c.b), colour_channel_to_byte(c.a) };
}

static inline Colour colour_mul(Colour a, Colour b)
{
    return (Colour){ a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a };
}

static inline Colour colour_lerp(Colour a, Colour b, float t)
{
    return (Colour){ a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t,
                     a.a + (b.a - a.a) * t };
}

/* The Saturn's 15-bit colour: red in the low bits, bit 15 clear. */
static inline guint16 rgba_to_rgb555(Rgba c)
{
    return (guint16)((c.r * 31 + 127) / 255 | (c.g * 31 + 127) / 255 << 5 |
                     (c.b * 31 + 127) / 255 << 10);
}

static inline Rgba rgba_from_rgb555(guint16 code)
{
    return (Rgba){ (guint8)((code & 31) * 255 / 31), (guint8)((code >> 5 & 31) * 255 / 31),
                   (guint8)((code >> 10 & 31) * 255 / 31), 255 };
}

static inline bool rgba_is_hole(Rgba c)
{
    return c.a < 128;
}
