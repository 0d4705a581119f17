#include "studio/gestures.h"

#include "studio/curve.h"

enum { REACH = 7, GUIDE_REACH = 4 }; /* On the screen. */

float editor_reach(const Editor *editor)
{
    return REACH / editor->view.zoom;
}

Pick editor_pick(Editor *editor)
{
    const Document *document = editor->document;
    art_follow(editor->art, document);
    return pick_at(document->level, editor->art->decor, document->selection, editor->pointer,
                   editor_reach(editor));
}

static bool is_snapping(const Editor *editor)
{
    return editor->snaps && !(editor->modifiers & MODIFIER_CONTROL);
}

Vec2 snap_to_grid(const Editor *editor, Vec2 at)
{
    float step = is_snapping(editor) ? (float)editor->grid : 1;
    return (Vec2){ roundf(at.x / step) * step, roundf(at.y / step) * step };
}

Vec2 snap_place(const Editor *editor, Vec2 at, const Selection *moving, const Vec2 *guides,
                int count)
{
    const TerrainLevel *level = editor->document->level;
    Vec2 place = snap_to_grid(editor, at);
    if (!is_snapping(editor))
        return place;
    float reach = GUIDE_REACH / editor->view.zoom;
    Pick point = pick_point(level, moving, at, reach);
    if (point.kind)
        return item_position(level, point.item);
    for (int i = 0; i < count; i++) {
        place.x = fabsf(guides[i].x - at.x) <= reach ? guides[i].x : place.x;
        place.y = fabsf(guides[i].y - at.y) <= reach ? guides[i].y : place.y;
    }
    return place;
}

Vec2 snap_to_ground(Editor *editor, Vec2 at, float reach, guint *shape)
{
    const TerrainLevel *level = editor->document->level;
    Vec2 place = snap_to_grid(editor, at);
    Area column = { (int)place.x, (int)(at.y - reach), (int)place.x + 1, (int)(at.y + reach) + 1 };
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    art_follow(editor->art, editor->document);
    for (guint s = 0; s < level->shapes->len && is_snapping(editor); s++) {
        const Geometry *geometry = decor_geometry(editor->art->decor, s);
        geometry_near(geometry, column, near);
        for (guint i = 0; i < near->len; i++) {
            const Segment *segment = &geometry->segments[g_array_index(near, guint, i)];
            float run = segment->to.x - segment->from.x, t = (place.x - segment->from.x) / run;
            float y = vec2_lerp(segment->from, segment->to, t).y;
            if (!(t >= 0 && t <= 1) || fabsf(y - at.y) > reach ||
                (segment->flags & EDGE_GHOST) == EDGE_GHOST ||
                geometry_outside_is_left(geometry, segment) != (run > 0))
                continue;
            reach = fabsf(y - at.y);
            place.y = roundf(y);
            *shape = s;
        }
    }
    return place;
}

Vec2 keep_to_axis(const Editor *editor, Vec2 from, Vec2 at)
{
    if (!(editor->modifiers & MODIFIER_SHIFT))
        return at;
    return fabsf(at.x - from.x) >= fabsf(at.y - from.y) ? (Vec2){ at.x, from.y }
                                                        : (Vec2){ from.x, at.y };
}

void pull_handle(TerrainPoint *point, bool outgoing, Vec2 target, bool mirrored)
{
    int x = (int)lroundf(target.x) - point->x, y = (int)lroundf(target.y) - point->y;
    if (outgoing || mirrored) {
        point->out_x = outgoing ? x : -x;
        point->out_y = outgoing ? y : -y;
    }
    if (!outgoing || mirrored) {
        point->in_x = outgoing ? -x : x;
        point->in_y = outgoing ? -y : y;
    }
}
