/* Four layers with text and a polygon among them, then effects, then a bitmap beside the floor. */
#include "assets.h"

#include <dn/dn.h>
#include <string.h>

enum { STAGE_FRAMES = 6 };
enum { STILL, MOVED, DARK, TINTED, NO_MAP, BESIDE_FLOOR };

static void check_entities(const DnMap *map)
{
    int road = dn_map_find_entity(map, "road", 0);
    DN_ASSERT(road == 0 && dn_map_find_entity(map, "road", 1) == -1 &&
              dn_map_entity_count(map) == 2);
    DnOutline outline = dn_map_entity_outline(map, road);
    DN_ASSERT(outline.shape == DN_SHAPE_POLYLINE && outline.point_count == 2 &&
              strcmp(outline.layer, "things") == 0);
    DN_ASSERT(outline.points[1].x == DN_FIX(40) && outline.points[1].y == DN_FIX(15.5));
    DN_ASSERT(strcmp(dn_map_entity_text(map, road, "surface", 0, ""), "mud") == 0);
    DnEntity next =
        dn_map_entity(map, dn_fixed_floor(dn_map_entity_number(map, road, "next", 0, 0)));
    DN_ASSERT(next.is_trigger && next.max.x == DN_FIX(120) && strcmp(next.name, "exit") == 0);
    DN_ASSERT(dn_map_entity_number(map, DN_MAP_ITSELF, "gravity", 0, 0) == DN_FIX(9.5));
    DN_ASSERT(dn_map_find_layer(map, "glass") == 2 && dn_map_find_layer(map, "glas") == -1);
}

static void draw_square(DnFrame *frame)
{
    *dn_vdp1_commands(frame, DN_LAYER_FRONT, 1) =
        (DnCommand){ DN_CMD_POLYGON, .mode = DN_MODE_UNTEXTURED, .colour = DN_RGB(31, 0, 31),
                     .corners = { { 140, 104 }, { 159, 104 }, { 159, 123 }, { 140, 123 } } };
}

/* Moves one row of a stripe eight pixels to the right. */
static void draw_on_bitmap(const DnMap *map)
{
    DnBitmap bitmap;
    DN_ASSERT(dn_map_layer_bitmap(map, 0, &bitmap) && bitmap.pixel_bytes == 1);
    uint8_t *pixels = dn_vdp2_queue_vram(bitmap.address + 30 * bitmap.width + 64, 16);
    memset(pixels, 0, 8);
    memset(pixels + 8, (uint8_t)dn_map_layer_palette(map, 0).first, 8);
}

static void begin_stage(int stage, DnMap **map)
{
    static int16_t shifts[DN_SCREEN_HEIGHT] = { [48] = 20 };
    if (stage == MOVED) {
        dn_map_layer(*map, 1)->line_shifts = shifts;
        dn_map_layer(*map, 2)->additive = true;
    } else if (stage == DARK) {
        dn_blackout(DN_FIXED_ONE, 0);
    } else if (stage == TINTED) {
        dn_blackout(0, 0);
        dn_fade_to(DN_FIX(-0.25), 0);
        DN_CHECK(
            dn_palette_blend(dn_map_layer_palette(*map, 3), DN_RGB(0, 31, 31), DN_FIXED_ONE, 0));
    } else if (stage == NO_MAP) {
        dn_fade_to(0, 0);
    } else if (stage == BESIDE_FLOOR) {
        DN_CHECK(dn_scene_load(SCENE_BESIDE));
        DN_CHECK(dn_map_open(ASSET_HILLS, map));
        draw_on_bitmap(*map);
    }
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    DN_CHECK(dn_scene_load(SCENE_FOUR));
    DnMap *map;
    DN_CHECK(dn_map_open(ASSET_FOUR, &map));
    check_entities(map);
    dn_text_set_colour(DN_TEXT_ORANGE, DN_RGB(31, 16, 0), DN_RGB(31, 16, 0));
    dn_text_put(2, 20, DN_TEXT_ORANGE, DN_TEXT_BLOCK " " DN_TEXT_BLOCK);
    for (int number = 0;; number++) {
        int stage = dn_min(number / STAGE_FRAMES, BESIDE_FLOOR);
        if (number == stage * STAGE_FRAMES)
            begin_stage(stage, &map);
        DnFrame *frame = dn_frame_begin();
        if (stage != NO_MAP)
            dn_map_draw(frame, map, (DnCamera2){ { stage == MOVED ? DN_FIX(10) : 0, 0 } });
        const DnFloor *floor;
        if (dn_floor_find(ASSET_GROUND, &floor) == DN_OK)
            dn_floor_draw(frame, dn_view_begin(frame, &(DnCamera){ .position = DN_VEC3(0, 2, 0) }),
                          floor);
        draw_square(frame);
        dn_frame_end(frame);
    }
}
