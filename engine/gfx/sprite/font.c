#include "format/sprite.h"
#include "gfx/sprite/canvas.h"

#include <dn/font.h>
#include <stdarg.h>
#include <stdio.h>

enum { MAX_PRINTED = 256, MAX_PIXELS = INT16_MAX };

DnResult dn_font_find(DnAssetId asset, const DnFont **out)
{
    DnAsset found;
    DnResult result = dn_asset_find(asset, DN_FONT_MAGIC, DN_SPRITE_VERSION, &found);
    *out = found.high;
    return result;
}

/* Reads one character of UTF-8. A broken one gives some code, and never passes the text's end. */
DN_INLINE uint32_t take_character(const char **text)
{
    uint32_t code = (uint8_t) * (*text)++;
    if (code < 0xC0)
        return code;
    code &= code < 0xE0 ? 0x1F : code < 0xF0 ? 0x0F : 0x07;
    while ((**text & 0xC0) == 0x80)
        code = code << 6 | (*(*text)++ & 0x3F);
    return code;
}

DN_INLINE const DnGlyph *find_glyph(const DnFont *font, uint32_t code)
{
    if (code - DN_FONT_FIRST_ASCII < DN_FONT_ASCII_COUNT) {
        uint32_t number = font->ascii[code - DN_FONT_FIRST_ASCII];
        return number == DN_FONT_NO_GLYPH ? NULL : &font->glyphs[number];
    }
    for (uint32_t low = 0, high = font->glyph_count; low < high;) {
        const DnGlyph *middle = &font->glyphs[(low + high) / 2];
        if (middle->code == code)
            return middle;
        if (middle->code < code)
            low = middle - font->glyphs + 1;
        else
            high = middle - font->glyphs;
    }
    return NULL;
}

static bool ends_line(const char *text)
{
    return !*text || *text == '\n';
}

/* Leaves `text` at the line's end. */
static int measure_line(const DnFont *font, const char **text)
{
    int width = 0;
    if (ends_line(*text))
        return 0;
    while (!ends_line(*text)) {
        const DnGlyph *glyph = find_glyph(font, take_character(text));
        width += glyph ? glyph->advance : font->blank_advance;
    }
    return dn_clamp(width - font->spacing, 0, MAX_PIXELS);
}

DnVec2 dn_font_measure(const DnFont *font, const char *text)
{
    int width = 0, height = 0;
    do {
        width = dn_max(width, measure_line(font, &text));
        height += font->line_height;
    } while (*text++);
    return dn_vec2_from_ints(width, dn_min(height, MAX_PIXELS));
}

/* Where one pixel along a line, and one down, lead on the canvas. */
typedef struct Axes {
    DnVec2 along, down;
} Axes;

static Axes axes_of(const DnSpriteStyle *style)
{
    DnVec2 scale = dn_style_scale(style);
    if (!style->turn)
        return (Axes){ { scale.x, 0 }, { 0, scale.y } };
    DnFixed sine = dn_sin(style->turn), cosine = dn_cos(style->turn);
    return (Axes){ dn_vec2_scale((DnVec2){ cosine, sine }, scale.x),
                   dn_vec2_scale((DnVec2){ -sine, cosine }, scale.y) };
}

DN_INLINE DnVec2 step(DnVec2 from, DnVec2 axis, int pixels)
{
    return (DnVec2){ (DnFixed)(from.x + (uint32_t)axis.x * pixels),
                     (DnFixed)(from.y + (uint32_t)axis.y * pixels) };
}

void dn_font_put(DnCanvas *canvas, const DnFont *font, DnVec2 position, const DnFontStyle *style,
                 const char *text)
{
    static const DnFontStyle plain;
    style = style ? style : &plain;
    const DnSprite *sprite = (const DnSprite *)((const char *)font + font->sprite);
    Axes axes = axes_of(&style->sprite);
    const DnSpriteStyle *look = style == &plain ? NULL : &style->sprite;
    do {
        DnVec2 pen = position;
        if (style->align != DN_ALIGN_LEFT) {
            int width = measure_line(font, &(const char *){ text });
            pen = step(pen, axes.along, style->align == DN_ALIGN_RIGHT ? -width : -width / 2);
        }
        while (!ends_line(text)) {
            const DnGlyph *glyph = find_glyph(font, take_character(&text));
            if (glyph)
                dn_sprite_draw(canvas, sprite, glyph->frame, pen, look);
            pen = step(pen, axes.along, glyph ? glyph->advance : font->blank_advance);
        }
        position = step(position, axes.down, font->line_height);
    } while (*text++);
}

void dn_font_print(DnCanvas *canvas, const DnFont *font, DnVec2 position, const DnFontStyle *style,
                   const char *format, ...)
{
    char text[MAX_PRINTED];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    dn_font_put(canvas, font, position, style, text);
}
