#include "studio/markers.h"

#include "terrain/objects.h"

enum { HERO_RADIUS = 14, SPRING_HEIGHT = 16, GEM_RADIUS = 8, SWITCH_WIDTH = 4, LABEL_SIZE = 10 };

/* A property that the level's author has mistyped counts as 0 here; the meter names it. */
static double property(const TerrainObject *object, const char *key)
{
    double value = 0;
    object_value(object, key, &value, "", NULL);
    return value;
}

Area marker_area(const TerrainObject *object)
{
    Area at = { object->x, object->y, object->x, object->y };
    if (object_is(object, "start"))
        return (Area){ at.left - HERO_RADIUS, at.top - 2 * HERO_RADIUS, at.left + HERO_RADIUS,
                       at.top };
    if (!object_is(object, "switch"))
        return area_grow(at, object_is(object, "spring") ? SPRING_HEIGHT : GEM_RADIUS);
    int half = (int)property(object, "height") / 2;
    return area_grow((Area){ at.left, at.top - half, at.left, at.top + half }, SWITCH_WIDTH);
}

static void fill_outlined(cairo_t *cairo, Rgba ink)
{
    paint_with(cairo, ink);
    cairo_fill_preserve(cairo);
    paint_with(cairo, INK_SHADOW);
    cairo_stroke(cairo);
}

static void disc(cairo_t *cairo, double x, double y, double radius, Rgba ink)
{
    cairo_arc(cairo, x, y, radius, 0, 2 * G_PI);
    paint_with(cairo, ink);
    cairo_fill(cairo);
}

void marker_paint_hero(cairo_t *cairo)
{
    disc(cairo, 0, 0, HERO_RADIUS, INK_SHADOW);
    disc(cairo, 0, 0, HERO_RADIUS - 1, (Rgba){ 208, 88, 24, 255 });
    disc(cairo, -1, -1.5, HERO_RADIUS - 3, (Rgba){ 255, 148, 40, 255 });
    disc(cairo, -5, -6, 3, (Rgba){ 255, 220, 150, 255 });
    for (int x = 2; x <= 8; x += 6) {
        disc(cairo, x, -2, 3, INK_PLAIN);
        disc(cairo, x + 1, -2, 1.6, INK_SHADOW);
    }
}

static void paint_spring(cairo_t *cairo, const TerrainObject *object)
{
    cairo_rotate(cairo, property(object, "angle") * G_PI / 180);
    for (int coil = 0; coil < 3; coil++) {
        cairo_rectangle(cairo, -7.5, -5.5 - 3 * coil, 15, 3);
        fill_outlined(cairo, (Rgba){ 216, 224, 236, 255 });
    }
    cairo_rectangle(cairo, -11.5, -2.5, 23, 3);
    fill_outlined(cairo, (Rgba){ 112, 120, 144, 255 });
    cairo_rectangle(cairo, -13.5, 0.5 - SPRING_HEIGHT, 27, 5);
    fill_outlined(cairo, (Rgba){ 176, 96, 255, 255 });
}

/* An arrow on each side shows the layer of one who leaves that way. */
static void paint_switch(cairo_t *cairo, const TerrainObject *object)
{
    const Rgba layers[] = { INK_LAYER_A, INK_LAYER_B, INK_GHOST };
    double half = floor(property(object, "height") / 2);
    for (int side = -1; side <= 1; side += 2) {
        paint_with(cairo, layers[(int)property(object, side < 0 ? "left" : "right")]);
        cairo_rectangle(cairo, 0, -half, side * 1.5, 2 * half);
        cairo_fill(cairo);
        cairo_move_to(cairo, side * 2, -6);
        cairo_line_to(cairo, side * 10, 0);
        cairo_line_to(cairo, side * 2, 6);
        cairo_fill(cairo);
    }
}

/* Each type has a colour of its own. */
static void paint_gem(cairo_t *cairo, const TerrainObject *object)
{
    static const Rgba inks[] = { { 255, 214, 64, 255 },  { 255, 112, 96, 255 },
                                 { 112, 232, 160, 255 }, { 208, 144, 255, 255 },
                                 { 255, 160, 208, 255 }, { 240, 240, 255, 255 } };
    cairo_move_to(cairo, 0, -GEM_RADIUS);
    cairo_line_to(cairo, GEM_RADIUS - 1, 0);
    cairo_line_to(cairo, 0, GEM_RADIUS);
    cairo_line_to(cairo, 1 - GEM_RADIUS, 0);
    cairo_close_path(cairo);
    fill_outlined(cairo, inks[g_str_hash(object->type) % G_N_ELEMENTS(inks)]);
    disc(cairo, -1.5, -2, 1.5, INK_PLAIN);
}

static void paint_label(cairo_t *cairo, Vec2 at, const char *text)
{
    cairo_text_extents_t size;
    cairo_set_font_size(cairo, LABEL_SIZE);
    cairo_text_extents(cairo, text, &size);
    double left = roundf(at.x - size.x_advance / 2), top = roundf(at.y) + 2;
    cairo_rectangle(cairo, left - 3, top, ceil(size.x_advance) + 6, LABEL_SIZE + 4);
    paint_with(cairo, INK_SHADOW);
    cairo_fill(cairo);
    cairo_move_to(cairo, left, top + LABEL_SIZE);
    paint_with(cairo, INK_PLAIN);
    cairo_show_text(cairo, text);
    cairo_new_path(cairo);
}

void marker_paint(cairo_t *cairo, const View *view, const TerrainObject *object, bool labelled)
{
    /* Only a switch is tall, and its height is slow to find. */
    Area seen = area_grow(view_area(view), 4 * SPRING_HEIGHT);
    if (object->x < seen.left || object->x > seen.right ||
        !area_overlaps(seen, marker_area(object)))
        return;
    Vec2 at = view_to_screen(view, (Vec2){ (float)object->x, (float)object->y });
    cairo_save(cairo);
    cairo_translate(cairo, at.x, at.y);
    cairo_scale(cairo, view->zoom, view->zoom);
    cairo_set_line_width(cairo, 1);
    if (object_is(object, "start")) {
        cairo_translate(cairo, 0, -HERO_RADIUS);
        marker_paint_hero(cairo);
    } else if (object_is(object, "spring")) {
        paint_spring(cairo, object);
    } else if (object_is(object, "switch")) {
        paint_switch(cairo, object);
    } else {
        paint_gem(cairo, object);
    }
    cairo_restore(cairo);
    if (labelled && !object_type_find(object->type))
        paint_label(cairo, (Vec2){ at.x, at.y + GEM_RADIUS * view->zoom }, object->type);
}
