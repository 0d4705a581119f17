/*
 * Floors, walls and ceilings run away from the eye, and are painted from the farthest to the
 * nearest. The faces all lie in the nearest plane, so they come last.
 */
#include "gfx/road/road.h"

#include <dn/screen.h>

enum {
    MAX_SORTED = 96,
    /* Gouraud levels: 16 leaves a texel as it is. */
    LEVEL_FULL = 16,
    LEVEL_BACK_LOSS = 3,
    LEVEL_ROW_LOSS = 1,
    LEVEL_DARKEST = 11,
};

static const uint8_t side_levels[] = { [DN_TILE_FLOOR] = LEVEL_FULL,
                                       [DN_TILE_WALL] = LEVEL_FULL - 2,
                                       [DN_TILE_CEILING] = LEVEL_FULL - 4 };

typedef struct Painter {
    DnFrame *frame;
    const DnRoad *road;
    DnVec2 eye; /* In the world. */
    int centre; /* Its place on the screen, with the road's horizon. */
    int x_shift, y_shift;
} Painter;

typedef struct Corner {
    int x, y;
} Corner;

static DnVec2 eye_of(const DnRoad *road, DnCamera2 camera)
{
    DnScreen screen = dn_screen();
    return dn_vec2_from_ints(
        dn_fixed_floor(camera.position.x) + (screen.width / 2 << screen.x_shift),
        dn_fixed_floor(camera.position.y) + road->horizon * (1 + screen.y_shift));
}

DnVec2 dn_road_place(const DnRoad *road, DnCamera2 camera, DnVec2 point, DnFixed scale)
{
    return dn_vec2_lerp(eye_of(road, camera), point, scale);
}

static int scaled(DnFixed length, DnFixed scale, int halve)
{
    int pixels = (int)(dn_mul_wide(length, scale) >> 32);
    return halve ? pixels >> 1 : pixels;
}

static Corner project(const Painter *painter, DnVec2 point, DnFixed scale)
{
    return (Corner){ painter->centre + scaled(point.x - painter->eye.x, scale, painter->x_shift),
                     painter->road->horizon +
                         scaled(point.y - painter->eye.y, scale, painter->y_shift) };
}

static bool is_off_screen(const Corner corners[4])
{
    int width = dn_screen_width(), height = dn_screen_height();
    int all_left = -1, all_above = -1, any_short = 0, any_high = 0;
    for (int i = 0; i < 4; i++) {
        all_left &= corners[i].x;
        all_above &= corners[i].y;
        any_short |= corners[i].x - width;
        any_high |= corners[i].y - height;
    }
    return (all_left | all_above | ~any_short | ~any_high) < 0;
}

DN_INLINE int16_t coordinate(int value)
{
    bool fits = (unsigned)(value - DN_VDP1_COORD_MIN) <= DN_VDP1_COORD_MAX - DN_VDP1_COORD_MIN;
    return (int16_t)(fits ? value : value < 0 ? DN_VDP1_COORD_MIN : DN_VDP1_COORD_MAX);
}

static void paint(const Painter *painter, const DnRoadPicture *picture, int number,
                  const Corner corners[4], const uint8_t levels[4])
{
    DnCommand *command = dn_vdp1_commands(painter->frame, DN_LAYER_BACK, 1);
    if (!command)
        return;
    /* The SH-2 takes a hundred cycles to divide, and counts are mostly powers of two. */
    int mask = picture->count - 1;
    const DnTexture *texture =
        &picture->frames[picture->count & mask ? number % picture->count : number & mask];
    command->control |= DN_CMD_TEXTURED_QUAD;
    command->mode = texture->mode;
    command->colour = texture->colour;
    command->texture = texture->texture;
    command->size = texture->size;
    DnGouraud table;
    for (int i = 0; i < 4; i++) {
        command->corners[i] = (DnPoint){ coordinate(corners[i].x), coordinate(corners[i].y) };
        table.corners[i] = (uint16_t)(levels[i] * (DN_GOURAUD_NEUTRAL / LEVEL_FULL));
    }
    if ((texture->mode & DN_MODE_COLOUR_MASK) == DN_MODE_TABLE_16 &&
        (levels[0] != LEVEL_FULL || levels[2] != LEVEL_FULL))
        dn_vdp1_shade(painter->frame, command, &table);
}

static void paint_side(const Painter *painter, const DnRoadTile *tile)
{
    const DnRoad *road = painter->road;
    bool is_top = (tile->side == DN_TILE_FLOOR && road->top.frames) || !road->fill.frames;
    const DnRoadPicture *picture = is_top ? &road->top : &road->fill;
    Corner a = project(painter, tile->from, road->back), b = project(painter, tile->to, road->back);
    Corner c = project(painter, tile->to, road->front),
           d = project(painter, tile->from, road->front);
    if (is_off_screen((Corner[]){ a, b, c, d }))
        return;
    uint8_t near = side_levels[tile->side], far = near - LEVEL_BACK_LOSS;
    if (tile->side != DN_TILE_WALL)
        paint(painter, picture, tile->number, (Corner[]){ a, b, c, d },
              (uint8_t[]){ far, far, near, near });
    else if (tile->from.y < tile->to.y)
        paint(painter, picture, tile->number, (Corner[]){ d, a, b, c },
              (uint8_t[]){ near, far, far, near });
    else
        paint(painter, picture, tile->number, (Corner[]){ b, c, d, a },
              (uint8_t[]){ far, near, near, far });
}

typedef struct Face {
    Corner ends[2]; /* Of the road's front edge. */
    int drops[2];   /* From there to the underside. */
    int number;
    int row_loss; /* Only ground without a bottom sinks into the dark. */
} Face;

static uint8_t level_of_row(const Face *face, int row)
{
    return (uint8_t)dn_max(LEVEL_FULL - row * face->row_loss, LEVEL_DARKEST);
}

static Corner below_end(const Face *face, int end, int depth)
{
    return (Corner){ face->ends[end].x, face->ends[end].y + dn_min(depth, face->drops[end]) };
}

static void paint_row(const Painter *painter, const DnRoadPicture *picture, const Face *face,
                      int top, int bottom, int row)
{
    uint8_t upper = level_of_row(face, row), lower = level_of_row(face, row + 1);
    const Corner corners[4] = { below_end(face, 0, top), below_end(face, 1, top),
                                below_end(face, 1, bottom), below_end(face, 0, bottom) };
    paint(painter, picture, face->number, corners, (uint8_t[]){ upper, upper, lower, lower });
}

static int height_in_front(const Painter *painter, DnFixed height)
{
    return scaled(height, painter->road->front, painter->y_shift);
}

static void paint_fill(const Painter *painter, const Face *face, int top)
{
    const DnRoadPicture *fill = &painter->road->fill;
    int height = dn_max(height_in_front(painter, dn_fixed_from_int(fill->height)), 1);
    int hidden = -dn_max(face->ends[0].y, face->ends[1].y) - top;
    int end = dn_min(dn_max(face->drops[0], face->drops[1]),
                     dn_screen_height() - dn_min(face->ends[0].y, face->ends[1].y));
    for (int row = hidden > 0 ? hidden / height : 0; top + row * height < end; row++)
        paint_row(painter, fill, face, top + row * height, top + (row + 1) * height, row + 1);
}

static void paint_face(const Painter *painter, const DnRoadTile *tile)
{
    const DnRoad *road = painter->road;
    /* With nothing to fill below it, an edge hangs free: it may be fringed with roots. */
    Face face = { { project(painter, tile->from, road->front),
                    project(painter, tile->to, road->front) },
                  { INT16_MAX, INT16_MAX },
                  tile->number,
                  0 };
    if (face.ends[1].x < 0 || face.ends[0].x >= dn_screen_width() ||
        dn_min(face.ends[0].y, face.ends[1].y) >= dn_screen_height())
        return;
    if (road->fill.frames) {
        face.drops[0] = height_in_front(painter, tile->from_drop) + 1;
        face.drops[1] = height_in_front(painter, tile->to_drop) + 1;
        face.row_loss = tile->from_drop == DN_ROAD_BOTTOMLESS ? LEVEL_ROW_LOSS : 0;
    }
    int top = height_in_front(painter, dn_fixed_from_int(road->edge.height));
    if (road->edge.frames && dn_max(face.ends[0].y, face.ends[1].y) + top >= 0)
        paint_row(painter, &road->edge, &face, 0, top, 0);
    if (road->fill.frames)
        paint_fill(painter, &face, top);
}

static const DnRoadTile *first_tile_from(const DnRoad *road, DnFixed left)
{
    int low = 0, high = road->tile_count;
    while (low < high) {
        int middle = (low + high) >> 1;
        if (road->tiles[middle].left >= left)
            high = middle;
        else
            low = middle + 1;
    }
    return road->tiles + low;
}

typedef struct Sorted {
    const DnRoadTile *tile;
    int distance;
} Sorted;

static void paint_sides(const Painter *painter, const DnRoadTile *tile, const DnRoadTile *end)
{
    DnFixed reach = dn_fixed_div(dn_screen_size().y, painter->road->back) + painter->road->widest;
    Sorted sorted[MAX_SORTED];
    int count = 0;
    for (; tile < end; tile++) {
        DnVec2 way = dn_vec2_sub(tile->to, tile->from),
               to_eye = dn_vec2_sub(painter->eye, tile->from);
        if (dn_abs(to_eye.y) > reach || dn_vec2_cross_wide(way, to_eye) >= 0)
            continue;
        if (count == MAX_SORTED) {
            paint_side(painter, tile);
            continue;
        }
        int distance = dn_abs(to_eye.x - way.x / 2) + dn_abs(to_eye.y - way.y / 2), place = count++;
        for (; place > 0 && sorted[place - 1].distance < distance; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = (Sorted){ tile, distance };
    }
    for (int i = 0; i < count; i++)
        paint_side(painter, sorted[i].tile);
}

void dn_road_draw(DnFrame *frame, const DnRoad *road, DnCamera2 camera)
{
    dn_road_refresh(road);
    DnScreen screen = dn_screen();
    const Painter painter = { frame,          road,          eye_of(road, camera), screen.width / 2,
                              screen.x_shift, screen.y_shift };
    DnFixed reach = dn_fixed_div(dn_screen_size().x / 2, road->back);
    const DnRoadTile *first = first_tile_from(road, painter.eye.x - reach - road->widest);
    const DnRoadTile *end = first_tile_from(road, painter.eye.x + reach);
    if (road->back < road->front && (road->top.frames || road->fill.frames))
        paint_sides(&painter, first, end);
    for (const DnRoadTile *tile = first; tile < end; tile++)
        if (tile->to.x > tile->from.x)
            paint_face(&painter, tile);
}
