/* From a sprite's or font's files and options to a sheet. */
#pragma once

#include "compile/asset.h"
#include "import/sheet/sheet.h"

/* `grid`, `margin`, `gap` and `transparent`: for sprites and fonts. */
extern const OptionSpec grid_options[];

/* The rest of those that art_read needs. */
extern const OptionSpec art_options[];

/* Loads an image, and makes holes of its key colour. A font's is that of its top left pixel. */
Image *art_load_image(const Options *options, const char *path, bool is_font, GError **error);

/* The grid that the option `grid`, which was given, makes of an image. */
gboolean art_given_grid(const Options *options, const Image *image, Grid *grid, GError **error);

/* A sheet with at least one frame, and perhaps no clip. */
Sheet *art_read(AssetBuild *build, GError **error);
