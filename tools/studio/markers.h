/* How objects look in the editor, and the colours that mean something there. */
#pragma once

#include "import/image.h"
#include "studio/view.h"

#include <cairo.h>

#define INK_DESK ((Rgba){ 27, 29, 36, 255 })
#define INK_SHADOW ((Rgba){ 12, 14, 22, 220 })
#define INK_PLAIN RGBA_WHITE
#define INK_SELECTED ((Rgba){ 255, 196, 46, 255 })
#define INK_LAYER_A ((Rgba){ 255, 92, 138, 255 })
#define INK_LAYER_B ((Rgba){ 64, 232, 255, 255 })
#define INK_ONE_WAY ((Rgba){ 168, 255, 96, 255 })
#define INK_GHOST ((Rgba){ 200, 200, 216, 150 })

static inline void paint_with(cairo_t *cairo, Rgba ink)
{
    Colour colour = colour_from_rgba(ink);
    cairo_set_source_rgba(cairo, colour.r, colour.g, colour.b, colour.a);
}

static inline bool object_is(const TerrainObject *object, const char *type)
{
    return g_ascii_strcasecmp(object->type, type) == 0;
}

/* What the object's marker covers. */
Area marker_area(const TerrainObject *object);

/* With `labelled`, an object of the game's own has its type written under it. */
void marker_paint(cairo_t *cairo, const View *view, const TerrainObject *object, bool labelled);

/* About the origin, facing right. */
void marker_paint_hero(cairo_t *cairo);
