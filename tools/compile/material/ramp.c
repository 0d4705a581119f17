#include "compile/material/ramp.h"

#include <string.h>

static const struct {
    const char *name;
    guint32 rgb;
} metals[] = {
    { "chrome", 0xC8D8F0 }, { "steel", 0x98A8C0 },  { "gold", 0xF8B830 },
    { "copper", 0xE87848 }, { "bronze", 0xB88848 },
};

/*
 * Brightness along the ramp; above 1 it goes on to white. The rise at the dark end and the dip
 * past the middle read as reflections, which is what tells metal from plastic.
 */
static const Vec2 profile[] = {
    { 0, 0.42F },     { 0.16F, 0.16F }, { 0.48F, 0.72F }, { 0.66F, 0.30F },
    { 0.83F, 0.92F }, { 0.93F, 1.30F }, { 1, 2 },
};

static Colour from_rgb(guint32 rgb)
{
    return colour_from_rgba((Rgba){ rgb >> 16, rgb >> 8, rgb, 255 });
}

bool ramp_parse_colour(const char *name, Colour own, Colour *colour)
{
    if (g_ascii_strcasecmp(name, "own") == 0) {
        *colour = own;
        return true;
    }
    for (gsize i = 0; i < G_N_ELEMENTS(metals); i++) {
        if (g_ascii_strcasecmp(name, metals[i].name) == 0) {
            *colour = from_rgb(metals[i].rgb);
            return true;
        }
    }
    guint64 rgb;
    if (name[0] != '#' || strlen(name) != strlen("#RRGGBB") ||
        !g_ascii_string_to_unsigned(name + 1, 16, 0, 0xFFFFFF, &rgb, NULL))
        return false;
    *colour = from_rgb(rgb);
    return true;
}

static float brightness_at(float t)
{
    const Vec2 *end = &profile[1];
    while (end->x < t)
        end++;
    return end[-1].y + (end->y - end[-1].y) * (t - end[-1].x) / (end->x - end[-1].x);
}

void ramp_paint(Image *picture, int row, Colour colour)
{
    /* A metal's dark parts have reflected off it twice, so their colour is deeper. */
    Colour deep = colour_mul(colour, colour);
    for (int x = 0; x < picture->width; x++) {
        float level = brightness_at((float)x / (float)(picture->width - 1));
        Colour shade = level > 1 ? colour_lerp(colour, (Colour){ 1, 1, 1, 1 }, level - 1)
                                 : colour_mul(colour_lerp(deep, colour, level),
                                              (Colour){ level, level, level, 1 });
        picture->pixels[row * picture->width + x] = colour_to_rgba(shade);
    }
}
