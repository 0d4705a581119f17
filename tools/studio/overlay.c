#include "studio/overlay.h"

#include "studio/curve.h"
#include "studio/gestures.h"
#include "studio/markers.h"

/* On the screen. Edges and points nearer together than these are drawn as one. */
enum { LEAST_STROKE = 6, LEAST_POINT_GAP = 9, LEAST_GRID_GAP = 12, POINT_RADIUS = 3, MARGIN = 8 };

/* Draws edges in turn, and strokes them whenever their look changes. */
typedef struct Pen {
    cairo_t *cairo;
    const View *view;
    Area seen;
    Rgba ink;
    double width;
    bool is_down;
    Vec2 drawn, reached;
} Pen;

static Pen pen_make(const Editor *editor, cairo_t *cairo)
{
    const View *view = &editor->view;
    return (Pen){ cairo, view, .seen = area_grow(view_area(view), (int)(MARGIN / view->zoom) + 1) };
}

static void pen_lift(Pen *pen)
{
    if (!pen->is_down)
        return;
    cairo_line_to(pen->cairo, pen->reached.x, pen->reached.y);
    paint_with(pen->cairo, pen->ink);
    cairo_set_line_width(pen->cairo, pen->width);
    cairo_stroke(pen->cairo);
    pen->is_down = false;
}

static void pen_choose(Pen *pen, Rgba ink, double width)
{
    if (memcmp(&ink, &pen->ink, sizeof ink) != 0 || width != pen->width)
        pen_lift(pen);
    pen->ink = ink;
    pen->width = width;
}

static void pen_edge(Pen *pen, const TerrainPoint *from, const TerrainPoint *to)
{
    Area area = area_grow(edge_area(from, to), 1);
    if (!area_overlaps(area, pen->seen)) {
        pen_lift(pen);
        return;
    }
    Vec2 start = view_to_screen(pen->view, point_position(from));
    if (!pen->is_down) {
        cairo_move_to(pen->cairo, start.x, start.y);
        pen->drawn = start;
        pen->is_down = true;
    }
    Vec2 end = pen->reached = view_to_screen(pen->view, point_position(to));
    float size = (float)MAX(area.right - area.left, area.bottom - area.top) * pen->view->zoom;
    if (size < LEAST_STROKE && vec2_distance(pen->drawn, end) < LEAST_STROKE)
        return;
    if (size >= LEAST_STROKE)
        cairo_line_to(pen->cairo, start.x, start.y);
    if (size < LEAST_STROKE || edge_is_straight(from, to)) {
        cairo_line_to(pen->cairo, end.x, end.y);
    } else {
        Cubic cubic = edge_cubic(from, to);
        Vec2 a = view_to_screen(pen->view, cubic.p[1]), b = view_to_screen(pen->view, cubic.p[2]);
        cairo_curve_to(pen->cairo, a.x, a.y, b.x, b.y, end.x, end.y);
    }
    pen->drawn = end;
}

static Rgba ink_for_flags(guint flags)
{
    if ((flags & EDGE_GHOST) == EDGE_GHOST)
        return INK_GHOST;
    if (flags & EDGE_GHOST)
        return flags & EDGE_NOT_B ? INK_LAYER_A : INK_LAYER_B;
    return flags & EDGE_ONE_WAY ? INK_ONE_WAY : (Rgba){ 255, 255, 255, 170 };
}

static guint edge_count(const TerrainShape *shape, const GArray *points)
{
    return points->len < 2 ? 0 : points->len - shape->open;
}

/* An edge's colour tells what it does, and its width whether it is selected. */
static void paint_edges(const Editor *editor, Pen *pen, guint index)
{
    const Document *document = editor->document;
    const TerrainShape *shape = document->level->shapes->pdata[index];
    for (guint c = 0; c < shape->contours->len; c++) {
        const GArray *points = terrain_shape_points(shape, c);
        for (guint i = 0; i < edge_count(shape, points); i++) {
            guint flags = (terrain_point(points, i)->flags | shape->flags) & ~(guint)EDGE_BARE;
            bool selected =
                selection_has_edge(document->selection, document->level, (Item){ index, c, i });
            pen_choose(pen, selected && !flags ? INK_SELECTED : ink_for_flags(flags),
                       selected ? 2.5
                       : flags  ? 1.5
                                : 1);
            pen_edge(pen, terrain_point(points, i), terrain_point(points, (i + 1) % points->len));
        }
        pen_lift(pen);
    }
}

static void paint_square(cairo_t *cairo, Vec2 at, int radius, Rgba ink)
{
    for (int inner = 0; inner < 2; inner++, radius--) {
        paint_with(cairo, inner ? ink : INK_DESK);
        cairo_rectangle(cairo, roundf(at.x) - (float)radius - 1, roundf(at.y) - (float)radius - 1,
                        2 * radius + 2, 2 * radius + 2);
        cairo_fill(cairo);
    }
}

static void paint_handles(cairo_t *cairo, const View *view, const TerrainPoint *point)
{
    const Vec2 handles[] = { { (float)point->in_x, (float)point->in_y },
                             { (float)point->out_x, (float)point->out_y } };
    Vec2 at = view_to_screen(view, point_position(point));
    for (int i = 0; i < 2; i++) {
        Vec2 tip = vec2_add(at, vec2_scale(handles[i], view->zoom));
        for (int inner = 0; inner < 2 && vec2_distance(at, tip) > 0; inner++) {
            paint_with(cairo, inner ? INK_SELECTED : INK_SHADOW);
            cairo_set_line_width(cairo, inner ? 1 : 2.5);
            cairo_move_to(cairo, at.x, at.y);
            cairo_line_to(cairo, tip.x, tip.y);
            cairo_stroke(cairo);
            cairo_arc(cairo, tip.x, tip.y, POINT_RADIUS + 1.5 - inner, 0, 2 * G_PI);
            cairo_fill(cairo);
        }
    }
}

static void paint_points(const Editor *editor, const Pen *pen, guint index, bool selected)
{
    const TerrainShape *shape = editor->document->level->shapes->pdata[index];
    const Selection *selection = editor->document->selection;
    bool has_handles = selected && selection_point_count(selection) <= PICK_MAX_HANDLED_POINTS;
    Vec2 last = { INFINITY, 0 };
    for (guint c = 0; c < shape->contours->len; c++) {
        const GArray *points = terrain_shape_points(shape, c);
        for (guint i = 0; i < points->len; i++) {
            const TerrainPoint *point = terrain_point(points, i);
            Vec2 at = view_to_screen(pen->view, point_position(point));
            bool is_clear =
                vec2_distance(at, last) >= LEAST_POINT_GAP &&
                area_overlaps(pen->seen, (Area){ point->x, point->y, point->x + 1, point->y + 1 });
            if ((!is_clear && !has_handles) ||
                selection_has(selection, (Item){ index, c, i }) != selected)
                continue;
            if (has_handles)
                paint_handles(pen->cairo, pen->view, point);
            paint_square(pen->cairo, at, POINT_RADIUS - !selected,
                         selected ? INK_SELECTED : INK_PLAIN);
            last = at;
        }
    }
}

static void paint_box(const Pen *pen, Area area, Rgba ink, guint8 tint)
{
    Vec2 a = view_to_screen(pen->view, (Vec2){ (float)area.left, (float)area.top });
    Vec2 b = view_to_screen(pen->view, (Vec2){ (float)area.right, (float)area.bottom });
    cairo_rectangle(pen->cairo, roundf(a.x) - 1.5, roundf(a.y) - 1.5, roundf(b.x - a.x) + 3,
                    roundf(b.y - a.y) + 3);
    paint_with(pen->cairo, (Rgba){ ink.r, ink.g, ink.b, tint });
    cairo_fill_preserve(pen->cairo);
    paint_with(pen->cairo, ink);
    cairo_set_line_width(pen->cairo, 1);
    cairo_stroke(pen->cairo);
}

static void paint_objects(const Editor *editor, const Pen *pen)
{
    const GPtrArray *objects = editor->document->level->objects;
    const Selection *selection = editor->document->selection;
    for (guint i = 0; i < objects->len; i++) {
        bool selected = selection_has(selection, item_for_object(i));
        bool hovered = editor->hover.kind == PICK_OBJECT && editor->hover.item.index == i;
        marker_paint(pen->cairo, pen->view, objects->pdata[i],
                     hovered || (selected && selection->len == 1));
        if (selected || hovered)
            paint_box(pen, marker_area(objects->pdata[i]), selected ? INK_SELECTED : INK_PLAIN, 30);
    }
}

static void paint_hover(const Editor *editor, Pen *pen)
{
    const TerrainLevel *level = editor->document->level;
    Item item = editor->hover.item, end;
    if (editor->hover.kind == PICK_POINT) {
        paint_square(pen->cairo, view_to_screen(pen->view, item_position(level, item)),
                     POINT_RADIUS + 1, INK_SELECTED);
    } else if (editor->hover.kind == PICK_EDGE && item_step(level, item, 1, &end)) {
        pen_choose(pen, INK_PLAIN, 2.5);
        pen_edge(pen, item_point(level, item), item_point(level, end));
        pen_lift(pen);
    }
}

static void paint_draft(const Editor *editor, Pen *pen)
{
    g_autoptr(TerrainShape) shape = terrain_shape_copy(editor->draft);
    GArray *first = terrain_shape_points(shape, 0);
    if (pen_is_drawing(editor)) {
        paint_handles(pen->cairo, pen->view, terrain_point(first, first->len - 1));
        Vec2 next = pen_place(editor);
        if (editor->has_pointer && !editor->gesture.pressed)
            g_array_append_vals(first, &(TerrainPoint){ (int)next.x, .y = (int)next.y }, 1);
    }
    for (guint c = 0; c < shape->contours->len; c++) {
        const GArray *points = terrain_shape_points(shape, c);
        for (int inner = 0; inner < 2; inner++) {
            pen_choose(pen, inner ? INK_SELECTED : INK_SHADOW, inner ? 2 : 4);
            for (guint i = 0; i < edge_count(shape, points); i++)
                pen_edge(pen, terrain_point(points, i),
                         terrain_point(points, (i + 1) % points->len));
            pen_lift(pen);
        }
        for (guint i = 0; i < points->len; i++)
            paint_square(pen->cairo,
                         view_to_screen(pen->view, point_position(terrain_point(points, i))),
                         POINT_RADIUS, INK_PLAIN);
    }
}

void overlay_paint(const Editor *editor, cairo_t *cairo)
{
    const Document *document = editor->document;
    Pen pen = pen_make(editor, cairo);
    cairo_save(cairo);
    cairo_set_line_join(cairo, CAIRO_LINE_JOIN_BEVEL);
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_FAST);
    for (int pass = 0; pass < 2; pass++)
        for (guint i = 0; i < document->level->shapes->len; i++) {
            bool touched = selection_touches_shape(document->selection, i);
            bool hovered = editor->hover.kind && editor->hover.item.shape == i;
            Area bounds = area_grow(decor_geometry(editor->art->decor, i)->bounds, 1);
            if (!touched && !area_overlaps(bounds, pen.seen))
                continue;
            if (pass == 0 && (touched || hovered || editor->shows_edges))
                paint_edges(editor, &pen, i);
            if (pass == 1 && (touched || hovered))
                paint_points(editor, &pen, i, false);
            if (pass == 1 && touched)
                paint_points(editor, &pen, i, true);
        }
    cairo_set_antialias(cairo, CAIRO_ANTIALIAS_DEFAULT);
    paint_objects(editor, &pen);
    paint_hover(editor, &pen);
    if (editor->draft)
        paint_draft(editor, &pen);
    if (!area_is_empty(editor->marquee))
        paint_box(&pen, editor->marquee, INK_SELECTED, 40);
    cairo_restore(cairo);
}

void overlay_paint_grid(const Editor *editor, cairo_t *cairo)
{
    const View *view = &editor->view;
    const TerrainLevel *level = editor->document->level;
    Area area = area_intersect(view_area(view), (Area){ 0, 0, level->width, level->height });
    if (!editor->snaps || editor->grid == 1 || area_is_empty(area))
        return;
    int step = editor->grid;
    while ((float)step * view->zoom < LEAST_GRID_GAP)
        step *= 4;
    Vec2 first = view_to_screen(view, (Vec2){ (float)area.left, (float)area.top });
    Vec2 last = view_to_screen(view, (Vec2){ (float)area.right, (float)area.bottom });
    /* Solid lines, a little lighter than the sky, are much quicker than translucent ones. */
    Colour sky = colour_from_rgba(profile_sky(editor->art->profile));
    paint_with(cairo, colour_to_rgba(colour_lerp(sky, colour_from_rgba(INK_PLAIN), 0.1F)));
    for (int x = area.left / step * step + step; x < area.right; x += step) {
        cairo_rectangle(cairo, roundf((float)x * view->zoom) - (float)view->left, roundf(first.y),
                        1, roundf(last.y - first.y));
        cairo_fill(cairo);
    }
    for (int y = area.top / step * step + step; y < area.bottom; y += step) {
        cairo_rectangle(cairo, roundf(first.x), roundf((float)y * view->zoom) - (float)view->top,
                        roundf(last.x - first.x), 1);
        cairo_fill(cairo);
    }
}
