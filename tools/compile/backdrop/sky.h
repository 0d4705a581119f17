/* Skies: panoramas for VDP2. A scene can hold one. */
#pragma once

#include "compile/asset.h"
#include "import/image.h"

/* A panorama covers the whole sphere in equal angles, and is this large unless said otherwise. */
#define PANORAMA_WIDTH 1024
#define PANORAMA_HEIGHT 512

/* zenith, haze, clouds, cloud-seed, horizon. */
extern const OptionSpec sky_options[];

/* The unit direction at (u, v) of a panorama: u = 0.5 is -z, u = 0.75 is +x, v = 0 is up. */
Vec3 panorama_direction(float u, float v);

/*
 * The panorama that `sky_options` ask for: from the picture at `path`, or, if that is NULL, a
 * generated gradient with clouds. NULL with `error` set if the picture is bad.
 */
Image *sky_panorama(const char *path, const Options *options, GError **error);

/* Fades the horizon into its mean colour and fills all below with it: for a sky over a floor. */
void sky_add_haze(Image *panorama);

/*
 * Reserves and uploads VRAM (up to 240 KiB) and 128 colours, and appends a DnSky to `out`, whose
 * length must be a multiple of 4. `panorama` may be of any size.
 */
gboolean sky_compile(AssetBuild *build, const Image *panorama, GByteArray *out, GError **error);
