/* The zones, and the card that shows while one loads. */
#include "zone.h"

#define FADE_SECONDS DN_FIX(0.25)
#define CARD_SECONDS DN_FIX(1.5)

enum { BAND_TOP = 76, BAND_HEIGHT = 52, STRIPES = 6, BAR_LEFT = 80, BAR_WIDTH = 160, BAR_Y = 190 };

const Zone zones[ZONE_COUNT] = {
    { "CHEQUER DOWNS", DN_RGB(4, 18, 10), SCENE_HILLS, ASSET_HILLS, ASSET_HILLS_TUNE,
      ASSET_HILLS_RUN },
    { "SUNDOWN WORKS", DN_RGB(24, 8, 10), SCENE_WORKS, ASSET_WORKS, ASSET_WORKS_TUNE,
      ASSET_WORKS_RUN },
    { "GLIMMER WOOD", DN_RGB(3, 14, 16), SCENE_FOREST, ASSET_FOREST, ASSET_FOREST_TUNE,
      ASSET_FOREST_RUN },
};

static void fill(DnCanvas *canvas, int x, int y, int width, int height, uint16_t colour)
{
    dn_canvas_fill(canvas,
                   (DnRect){ dn_vec2_from_ints(x, y), dn_vec2_from_ints(x + width, y + height) },
                   colour);
}

static void draw_card(DnCanvas *canvas, const Zone *zone, const char *heading, const char *caption,
                      int steps)
{
    fill(canvas, -slide(steps), BAND_TOP, DN_SCREEN_WIDTH, BAND_HEIGHT, zone->colour);
    for (int i = 0; i < STRIPES; i++) {
        int shift = slide(steps - 2 * i), gap = 3 + i * (i + 5) / 2, thickness = 3 - i / 2;
        uint16_t colour = i ? zone->colour : GOLD;
        fill(canvas, shift, BAND_TOP - gap - thickness, DN_SCREEN_WIDTH, thickness, colour);
        fill(canvas, -shift, BAND_TOP + BAND_HEIGHT + gap, DN_SCREEN_WIDTH, thickness, colour);
    }
    write_text(canvas, SMALL, DN_ALIGN_CENTRE, GOLD, 160 - slide(steps - 6), BAND_TOP + 7, heading);
    write_text(canvas, LARGE, DN_ALIGN_CENTRE, WHITE, 160 + slide(steps - 6), BAND_TOP + 22,
               caption);
}

static void draw_progress(DnCanvas *canvas, const DnSequencer *wheel)
{
    int done = dn_fixed_floor(BAR_WIDTH * dn_scene_progress());
    fill(canvas, BAR_LEFT, BAR_Y, BAR_WIDTH, 2, DN_RGB(8, 8, 14));
    fill(canvas, BAR_LEFT, BAR_Y, done, 2, GOLD);
    dn_sprite_draw(canvas, wheel->sprite, wheel->frame,
                   dn_vec2_from_ints(BAR_LEFT + done, BAR_Y - 14), NULL);
}

static void load(const Zone *zone, const char *heading, const char *caption)
{
    DN_CHECK(dn_scene_begin(zone->scene));
    dn_vdp2_set_back_gradient(NIGHT, DN_RGB(5, 5, 14));
    dn_fade_to(0, FADE_SECONDS);
    DnSequencer wheel = dn_sequencer_make(sprite_of(ASSET_TOCK), TOCK_CLIP_ROLL);
    bool leaving = false;
    for (DnFixed seconds = 0; !leaving || dn_fade_is_busy();) {
        DnResult result = dn_scene_poll();
        if (result != DN_BUSY && seconds >= CARD_SECONDS && !leaving) {
            DN_CHECK(result);
            dn_fade_to(-DN_FIXED_ONE, FADE_SECONDS);
            leaving = true;
        }
        DnFrame *frame = dn_frame_begin();
        seconds = dn_min(seconds + dn_frame_seconds(frame), CARD_SECONDS);
        dn_sequencer_advance(&wheel, dn_frame_seconds(frame));
        DnCanvas *canvas = dn_canvas_begin(frame, NULL);
        draw_card(canvas, zone, heading, caption, dn_fixed_floor(seconds * STEPS_A_SECOND));
        draw_progress(canvas, &wheel);
        dn_frame_end(frame);
    }
}

Stage zone_load(const Zone *zone, const char *heading, const char *caption)
{
    static Stage stage;
    if (dn_scene_current() == zone->scene)
        return stage;
    if (caption)
        load(zone, heading, caption);
    else
        DN_CHECK(dn_scene_load(zone->scene));
    DN_CHECK(dn_terrain_open(zone->terrain, &stage.terrain, &stage.map));
    return stage;
}
