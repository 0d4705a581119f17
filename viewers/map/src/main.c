/* Scrolls over a map until a button is pressed; then the pad does. */
#include "assets.h"

#include <dn/dn.h>

/* Each of these can be set with -D. */
#ifndef MAP_WIDTH /* As DnConfig.screen_width. */
#define MAP_WIDTH 0
#endif
#ifndef MAP_HEIGHT
#define MAP_HEIGHT 0
#endif
#ifndef MAP_SPEED /* Pixels a step, on each axis. */
#define MAP_SPEED 2
#endif

#ifndef MAP_CAPTION /* Steps for which the controls are shown. */
#define MAP_CAPTION 300
#endif

enum { HURRY = 8, CAPTION_ROW = 25, MARK = 3 };

typedef struct Viewer {
    DnMap *map;
    DnVec2 centre, heading;
    DnOutline sights;
    int legs; /* Of the way there and back along them. */
    bool tours, is_steered, shows_objects;
    int hidden; /* A layer, or -1. */
    DnFixed hidden_opacity;
    int caption_steps;
} Viewer;

static DnCamera2 camera_of(const Viewer *viewer)
{
    return dn_camera2_centred(viewer->centre, dn_screen_size(), dn_map_bounds(viewer->map));
}

static DnVec2 half_screen(void)
{
    return dn_vec2_scale(dn_screen_size(), DN_FIXED_HALF);
}

/* Stops at the map's edges, and there turns round. */
static void move(Viewer *viewer, DnVec2 step)
{
    DnVec2 wanted = dn_vec2_add(viewer->centre, step);
    viewer->centre = wanted;
    viewer->centre = dn_vec2_add(camera_of(viewer).position, half_screen());
    viewer->heading.x *= viewer->centre.x == wanted.x ? 1 : -1;
    viewer->heading.y *= viewer->centre.y == wanted.y ? 1 : -1;
}

static void visit_sights(Viewer *viewer, DnFixed speed)
{
    int count = viewer->sights.point_count, leg = viewer->legs % (2 * count);
    DnVec2 goal = viewer->sights.points[dn_min(leg, 2 * count - 1 - leg)];
    DnVec2 way = dn_vec2_sub(goal, viewer->centre);
    if (dn_vec2_length(way) > speed)
        way = dn_vec2_scale(dn_vec2_normalize(way), speed);
    else
        viewer->legs++;
    viewer->centre = dn_vec2_add(viewer->centre, way);
}

static void hide_next_layer(Viewer *viewer)
{
    int count = dn_map_layer_count(viewer->map);
    if (viewer->hidden >= 0 && viewer->hidden < count)
        dn_map_layer(viewer->map, viewer->hidden)->opacity = viewer->hidden_opacity;
    viewer->hidden = viewer->hidden + 1 < count ? viewer->hidden + 1 : -1;
    if (viewer->hidden >= 0) {
        DnMapLayer *layer = dn_map_layer(viewer->map, viewer->hidden);
        viewer->hidden_opacity = layer->opacity;
        layer->opacity = 0;
    }
}

static void step(Viewer *viewer, const DnPad *pad)
{
    if (pad->pressed && !viewer->is_steered) {
        dn_text_put(DN_TEXT_CENTRE, CAPTION_ROW, DN_TEXT_WHITE,
                    DN_TEXT_UP DN_TEXT_DOWN DN_TEXT_LEFT DN_TEXT_RIGHT
                    " scroll  C hurry\n"
                    "A objects  B hide a layer  START tour");
        viewer->caption_steps = MAP_CAPTION + 1;
        viewer->is_steered = true;
    } else if (pad->pressed & DN_BUTTON_START) {
        viewer->is_steered = false;
        viewer->tours = true;
    } else if (pad->pressed & DN_BUTTON_A) {
        viewer->shows_objects = !viewer->shows_objects;
    } else if (pad->pressed & DN_BUTTON_B) {
        hide_next_layer(viewer);
    }
    if (viewer->caption_steps && --viewer->caption_steps == 0)
        dn_text_clear();
    DnFixed speed = DN_FIX(MAP_SPEED) * (pad->held & DN_BUTTON_C ? HURRY : 1);
    if (viewer->is_steered)
        move(viewer, dn_vec2_scale((DnVec2){ pad->x, -pad->y }, speed));
    else if (viewer->tours && viewer->sights.point_count)
        visit_sights(viewer, speed);
    else if (viewer->tours)
        move(viewer, dn_vec2_scale(viewer->heading, speed));
}

static DnPoint to_point(DnCamera2 camera, DnVec2 world)
{
    int x = (dn_fixed_floor(world.x) - dn_fixed_floor(camera.position.x)) >> dn_screen().x_shift;
    int y = (dn_fixed_floor(world.y) - dn_fixed_floor(camera.position.y)) >> dn_screen().y_shift;
    return (DnPoint){ dn_clamp(x, DN_VDP1_COORD_MIN, DN_VDP1_COORD_MAX),
                      dn_clamp(y, DN_VDP1_COORD_MIN, DN_VDP1_COORD_MAX) };
}

static void draw_line(DnFrame *frame, DnCamera2 camera, DnVec2 from, DnVec2 to)
{
    DnRect span = { { dn_min(from.x, to.x), dn_min(from.y, to.y) },
                    { dn_max(from.x, to.x), dn_max(from.y, to.y) } };
    if (!dn_rect_overlaps(dn_rect_grow(span, DN_FIXED_ONE),
                          dn_camera2_view(camera, dn_screen_size())))
        return;
    DnCommand *command = dn_vdp1_commands(frame, DN_LAYER_FRONT, 1);
    if (command)
        *command =
            (DnCommand){ DN_CMD_LINE, .mode = DN_MODE_UNTEXTURED, .colour = DN_RGB(31, 28, 4),
                         .corners = { to_point(camera, from), to_point(camera, to) } };
}

static void draw_object(DnFrame *frame, const DnMap *map, DnCamera2 camera, int index)
{
    DnEntity entity = dn_map_entity(map, index);
    DnOutline outline = dn_map_entity_outline(map, index);
    DnRect box = { dn_vec3_xy(entity.min), dn_vec3_xy(entity.max) };
    box = dn_rect_grow(box, outline.shape == DN_SHAPE_POINT ? DN_FIX(MARK) : 0);
    const DnVec2 corners[] = {
        box.min, { box.max.x, box.min.y }, box.max, { box.min.x, box.max.y }
    };
    const DnVec2 *points = outline.points ? outline.points : corners;
    int count = outline.points ? outline.point_count : (int)DN_COUNT_OF(corners);
    for (int i = outline.shape == DN_SHAPE_POLYLINE; i < count; i++)
        draw_line(frame, camera, points[i ? i - 1 : count - 1], points[i]);
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .screen_width = MAP_WIDTH, .screen_height = MAP_HEIGHT }));
    Viewer viewer = { .heading = DN_VEC2(1, 1), .hidden = -1 };
    DN_CHECK(dn_map_open(ASSET_SUBJECT, &viewer.map));
    DnCamera2 start = { dn_map_bounds(viewer.map).min };
    viewer.tours = !dn_map_start(viewer.map, &start);
    viewer.centre = dn_vec2_add(start.position, half_screen());
    viewer.sights = dn_map_entity_outline(viewer.map, DN_MAP_ITSELF);
    if (viewer.tours && viewer.sights.point_count)
        viewer.centre = viewer.sights.points[0];
    for (;;) {
        /* A live reload may have changed them. */
        viewer.sights = dn_map_entity_outline(viewer.map, DN_MAP_ITSELF);
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step(&viewer, dn_pad(DN_PORT_1));
        DnCamera2 camera = viewer.tours || viewer.is_steered ? camera_of(&viewer) : start;
        dn_map_draw(frame, viewer.map, camera);
        dn_frame_count(frame, "camera_x", dn_fixed_floor(camera.position.x));
        dn_frame_count(frame, "camera_y", dn_fixed_floor(camera.position.y));
        for (int i = 0; viewer.shows_objects && i < dn_map_entity_count(viewer.map); i++)
            draw_object(frame, viewer.map, camera, i);
        dn_frame_end(frame);
    }
}
