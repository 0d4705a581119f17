/* Pictures as the 8-bit consoles' colours and tiles. */
#pragma once

#include "format/sms.h"
#include "import/image.h"

enum { TILE_SIDE = 8 };

typedef struct TilePalette {
    gboolean game_gear;
    guint first, count; /* The entries in use. Sprites start at 1, as 0 is a hole. */
    Rgba colours[SMS_PALETTE_COLOURS];
    guint wanted; /* How many of the console's colours the pictures had. */
} TilePalette;

/* The nearest colour that the console has, as it stores it and as it looks. */
guint tile_colour_code(Rgba colour, gboolean game_gear);
Rgba tile_colour(Rgba colour, gboolean game_gear);

/* The best palette for an array of Images. */
TilePalette tile_palette_for(const GPtrArray *images, gboolean game_gear, gboolean with_holes);

/* Sixteen greys, from black to white, whatever the console can show. */
TilePalette tile_palette_of_greys(void);

/* A new picture: `image` in the palette's colours. */
Image *tile_palette_apply(const TilePalette *palette, const Image *image);

typedef struct Tile {
    guint8 bytes[SMS_TILE_BYTES];
} Tile;

/* The tile whose top left is at (x, y). Pixels outside the image are entry 0. */
Tile tile_cut(const Image *image, int x, int y, const TilePalette *palette);

/* `flips` is SMS_CELL_FLIP_X, SMS_CELL_FLIP_Y, both or neither. */
Tile tile_flip(Tile tile, guint flips);

guint tile_pixel(const Tile *tile, int x, int y);
