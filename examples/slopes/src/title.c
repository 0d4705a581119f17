/* The title and the ending: Tock waves, while the first zone's backdrops drift by. */
#include "title.h"

#define FADE_SECONDS DN_FIX(0.4)
#define DRIFT DN_FIX(-120) /* Pixels a second, times a backdrop's parallax. */
#define VIEW_FROM_START DN_VEC2(64, -206)
#define TOCK_FEET DN_VEC2(68, 214)

enum { IDLE_STEPS = 3 * STEPS_A_SECOND, ENDING_STEPS = 8 * STEPS_A_SECOND, TEXT_X = 218 };

typedef void (*DrawText)(DnCanvas *canvas, int steps, const void *data);

static void set_drift(DnMap *map, DnFixed speed)
{
    for (int i = 0; i < dn_map_find_layer(map, "terrain"); i++) {
        DnMapLayer *layer = dn_map_layer(map, i);
        layer->drift.x = dn_fixed_mul(layer->parallax.x, speed);
    }
}

/* Whether Start, A or C ended it. */
static bool show(DrawText draw_text, const void *data, int idle_limit)
{
    Stage stage = zone_load(&zones[0], NULL, NULL);
    DnSequencer tock = dn_sequencer_make(sprite_of(ASSET_PORTRAIT), 0);
    DnCamera2 camera = { dn_vec2_add(dn_terrain_start(stage.terrain), VIEW_FROM_START) };
    DN_CHECK(dn_music_play(ASSET_TITLE_TUNE, &(DnMusicDesc){ .loop = true }));
    dn_fade_to(0, FADE_SECONDS);
    set_drift(stage.map, DRIFT);
    bool started = false, leaving = false;
    for (int steps = 0, idle = 0; !leaving || dn_fade_is_busy();) {
        DnFrame *frame = dn_frame_begin();
        for (; next_step(frame); steps++) {
            const DnPad *pad = dn_pad(DN_PORT_1);
            idle = pad->held ? 0 : idle + 1;
            bool start = pad->pressed & (DN_BUTTON_START | DN_BUTTON_A | DN_BUTTON_C);
            if (start && !started)
                dn_sound_play(ASSET_CHIME, NULL, NULL);
            started |= start;
            if (!leaving && (started || idle == idle_limit)) {
                leaving = true;
                dn_fade_to(-DN_FIXED_ONE, FADE_SECONDS);
                dn_music_stop(FADE_SECONDS);
            }
            dn_sequencer_advance(&tock, STEP_SECONDS);
        }
        dn_map_draw(frame, stage.map, camera);
        DnCanvas *canvas = dn_canvas_begin(frame, NULL);
        draw_text(canvas, steps, data);
        dn_sprite_draw(canvas, tock.sprite, tock.frame,
                       dn_vec2_sub(TOCK_FEET, dn_vec2_from_ints(slide(steps - 6) / 2, 0)), NULL);
        dn_frame_end(frame);
    }
    set_drift(stage.map, 0);
    return started;
}

static void draw_logo(DnCanvas *canvas, int steps)
{
    DnFixed zoom = DN_FIXED_ONE + slide(steps) * DN_FIX(0.003);
    int glint = steps < 24 ? 0 : dn_max(0, 255 - (steps - 24) * 12);
    dn_sprite_draw(
        canvas, sprite_of(ASSET_LOGO), 0, DN_VEC2(160, 50),
        &(DnSpriteStyle){ .scale.x = zoom, .flash = WHITE, .flash_amount = (uint8_t)glint });
}

static void draw_title(DnCanvas *canvas, int steps, const void *best_score)
{
    draw_logo(canvas, steps);
    int x = TEXT_X + slide(steps - 10);
    if (steps % 40 < 30)
        write_text(canvas, LARGE, DN_ALIGN_CENTRE, WHITE, x, 102, "PRESS START");
    write_controls(canvas, x, 131);
    write_text(canvas, SMALL, DN_ALIGN_RIGHT, SKY, x - 4, 190, "BEST");
    write_number(canvas, SMALL, DN_ALIGN_LEFT, WHITE, x + 4, 190, *(const int *)best_score, 6);
}

bool title_show(int best_score)
{
    return show(draw_title, &best_score, IDLE_STEPS);
}

static void draw_ending(DnCanvas *canvas, int steps, const void *data)
{
    const Tally *tally = data;
    draw_logo(canvas, steps);
    int x = TEXT_X + slide(steps - 10);
    write_text(canvas, LARGE, DN_ALIGN_CENTRE, GOLD, x, 102, "ALL THREE\nBELLS RUNG!");
    write_text(canvas, SMALL, DN_ALIGN_RIGHT, SKY, x - 4, 158, "GEMS\nSCORE");
    write_number(canvas, SMALL, DN_ALIGN_LEFT, WHITE, x + 4, 158, tally->gems, 1);
    write_number(canvas, SMALL, DN_ALIGN_LEFT, WHITE, x + 4, 170, tally->score, 1);
}

void ending_show(const Tally *tally)
{
    show(draw_ending, tally, ENDING_STEPS);
}
