#include "studio/stamp.h"

enum { LOOP_WALL = 32, LOOP_ROOF = 40, LOOP_FOOTING = 8, SWITCH_GAP = 32 };
enum { FIRST_WIDTH = 4096, FIRST_HEIGHT = 1024, FIRST_GROUND = 768, FIRST_START = 128 };

/* The length of handle that makes a quarter of a circle. */
static int arc_handle(int radius)
{
    return (int)lround(radius * 0.5523);
}

/* Clockwise from the top left; `flags` are of the top, right, bottom and left edges. */
static void add_box(GArray *points, Area a, const guint flags[4])
{
    const TerrainPoint corners[] = {
        { a.left, a.top, .flags = flags[0] },
        { a.right, a.top, .flags = flags[1] },
        { a.right, a.bottom, .flags = flags[2] },
        { a.left, a.bottom, .flags = flags[3] },
    };
    g_array_append_vals(points, corners, G_N_ELEMENTS(corners));
}

/* Clockwise from the top, with the flags of each quarter. */
static void add_oval(GArray *points, Area a, const guint flags[4])
{
    int x = (a.left + a.right) / 2, y = (a.top + a.bottom) / 2;
    int across = arc_handle(x - a.left), down = arc_handle(y - a.top);
    const TerrainPoint poles[] = {
        { x, a.top, .in_x = -across, .out_x = across, .flags = flags[0] },
        { a.right, y, .in_y = -down, .out_y = down, .flags = flags[1] },
        { x, a.bottom, .in_x = across, .out_x = -across, .flags = flags[2] },
        { a.left, y, .in_y = down, .out_y = -down, .flags = flags[3] },
    };
    g_array_append_vals(points, poles, G_N_ELEMENTS(poles));
}

TerrainShape *stamp_rectangle(Area area)
{
    TerrainShape *shape = terrain_shape_new(false);
    add_box(terrain_shape_points(shape, 0), area, (guint[4]){ 0 });
    return shape;
}

TerrainShape *stamp_ellipse(Area area)
{
    TerrainShape *shape = terrain_shape_new(false);
    add_oval(terrain_shape_points(shape, 0), area, (guint[4]){ 0 });
    return shape;
}

static Area loop_block(int x, int y, int radius)
{
    return (Area){ x - radius - LOOP_WALL, y - 2 * radius - LOOP_ROOF, x + radius + LOOP_WALL,
                   y + LOOP_FOOTING };
}

/* On layer A only the right side is solid, and on B only the left. */
TerrainShape *stamp_loop(int x, int y, int radius)
{
    TerrainShape *shape = terrain_shape_new(false);
    add_box(terrain_shape_points(shape, 0), loop_block(x, y, radius),
            (guint[]){ 0, EDGE_NOT_B, EDGE_GHOST | EDGE_BARE, EDGE_NOT_A });
    add_oval(terrain_shape_add_contour(shape), (Area){ x - radius, y - 2 * radius, x + radius, y },
             (guint[]){ 0, EDGE_NOT_B, EDGE_NOT_A, 0 });
    return shape;
}

static TerrainObject *add_switch(TerrainLevel *level, int x, int top, int bottom, const char *left,
                                 const char *right)
{
    TerrainObject *object = terrain_object_new("switch", x, (top + bottom) / 2);
    g_autofree char *height = g_strdup_printf("%d", bottom - top);
    terrain_object_set(object, "height", height);
    terrain_object_set(object, "left", left);
    terrain_object_set(object, "right", right);
    g_ptr_array_add(level->objects, object);
    return object;
}

void stamp_loop_switches(TerrainLevel *level, int x, int y, int radius)
{
    Area block = loop_block(x, y, radius);
    add_switch(level, block.left - SWITCH_GAP, block.top, block.bottom, "a", "a");
    TerrainObject *crown = add_switch(level, x, y - 2 * radius, y - radius, "b", "a");
    terrain_object_set(crown, "grounded", "yes");
    add_switch(level, block.right + SWITCH_GAP, block.top, block.bottom, "b", "b");
}

TerrainLevel *stamp_first_level(void)
{
    TerrainLevel *level = terrain_level_new(FIRST_WIDTH, FIRST_HEIGHT);
    g_ptr_array_add(level->shapes,
                    stamp_rectangle((Area){ 0, FIRST_GROUND, FIRST_WIDTH, FIRST_HEIGHT }));
    g_ptr_array_add(level->objects, terrain_object_new("start", FIRST_START, FIRST_GROUND));
    return level;
}
