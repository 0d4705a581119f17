/*
 * dn/font.h: text in a font from an image, drawn as sprites. Master SH-2 only.
 *
 * Text is UTF-8, and a newline starts a line. A character that the font lacks takes the other
 * letter case if the font has that, and is blank otherwise. Each letter is one VDP1 command.
 */
#pragma once

#include <dn/sprite.h>

typedef struct DnFont DnFont;

/**
 * Finds a loaded `font` asset, which lives as long as its scene. Fails as dn_asset_find does, and
 * *out is then NULL.
 */
DnResult dn_font_find(DnAssetId asset, const DnFont **out);

typedef enum DnAlign { DN_ALIGN_LEFT, DN_ALIGN_CENTRE, DN_ALIGN_RIGHT } DnAlign;

typedef struct DnFontStyle {
    DnAlign align; /* Which part of each line is at the position's x. */
    DnSpriteStyle
        sprite; /* The text is flipped, scaled and turned as a whole, about the position. */
} DnFontStyle;

/** Draws `text` with the top of its first line at `position`. `style` may be NULL. */
void dn_font_put(DnCanvas *canvas, const DnFont *font, DnVec2 position, const DnFontStyle *style,
                 const char *text);

/** The same through snprintf, for up to 255 bytes. */
void dn_font_print(DnCanvas *canvas, const DnFont *font, DnVec2 position, const DnFontStyle *style,
                   const char *format, ...) DN_PRINTF(5, 6);

/** The width of the longest line and the height of all, unscaled. */
DnVec2 dn_font_measure(const DnFont *font, const char *text);
