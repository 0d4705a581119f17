/* dn/screen.h: the video mode, which DnConfig chooses for the whole game. */
#pragma once

#include <dn/vector2.h>

/** The default mode's size. */
#define DN_SCREEN_WIDTH 320
#define DN_SCREEN_HEIGHT 224

/**
 * Sprites and polygons are always drawn at up to 352 x 256. At high resolution only layers gain
 * pixels: each of a sprite's covers two of theirs across, and two down when interlaced.
 */
typedef struct DnScreen {
    int16_t width, height;    /* For sprites, polygons and text. */
    uint8_t x_shift, y_shift; /* 1 where layers have twice as many pixels, else 0. */
} DnScreen;

/** Private: use the calls below. */
extern DnScreen dn_the_screen;

DN_INLINE DnScreen dn_screen(void)
{
    return dn_the_screen;
}

/** 320 or 352. */
DN_INLINE int dn_screen_width(void)
{
    return dn_the_screen.width;
}

/** 224, 240 or 256. */
DN_INLINE int dn_screen_height(void)
{
    return dn_the_screen.height;
}

/** How much of a 2D world the screen shows: the size of the screen in the pixels of layers. */
DN_INLINE DnVec2 dn_screen_size(void)
{
    DnScreen screen = dn_the_screen;
    return dn_vec2_from_ints(screen.x_shift ? 2 * screen.width : screen.width,
                             screen.y_shift ? 2 * screen.height : screen.height);
}
