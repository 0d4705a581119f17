/* The built-in font: a byte a row, leftmost pixel highest. The last column is left for a shadow. */
#pragma once

#include <stdint.h>

#define DN_FONT_GLYPHS 128
#define DN_FONT_ROWS 8
#define DN_FONT_UNKNOWN 127

extern const uint8_t dn_font[DN_FONT_GLYPHS][DN_FONT_ROWS];
