/* Times each way of drawing a sprite, then bounces 800 over four scrolling layers. */
#include "assets.h"

#include <dn/dn.h>
#include <stdlib.h>

#ifndef BALLS
#define BALLS 800
#endif

enum { BALL_SIDE = 16, CALLS = 100, STREAMED_FRAMES = 8 };

#define STEP_SECONDS (DN_FIXED_ONE / 60)

typedef struct Ball {
    DnVec2 position, velocity; /* Pixels a step. */
    DnSequencer sequencer;
} Ball;

static Ball balls[BALLS];

static void time_style(const char *name, const DnSprite *sprite, int y, const DnSpriteStyle *style)
{
    DnFrame *frame = dn_frame_begin();
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    uint32_t start = dn_cycles();
    for (int i = 0; i < CALLS; i++)
        dn_sprite_draw(canvas, sprite, i % BALL_FRAMES, dn_vec2_from_ints(40 + 2 * i, y), style);
    dn_log("%s | %d", name, (int)(dn_cycles() - start) / CALLS);
    dn_frame_end(frame);
}

static void time_text(void)
{
    static const char text[] = "SCORE 0123456789 TIME 0123456789";
    const DnFont *font;
    DN_CHECK(dn_font_find(ASSET_SMALL, &font));
    DnFrame *frame = dn_frame_begin();
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    uint32_t start = dn_cycles();
    dn_font_put(canvas, font, DN_VEC2(8, 8), NULL, text);
    dn_log("A letter | %d", (int)((dn_cycles() - start) / (sizeof text - 1)));
    dn_frame_end(frame);
}

static void time_streaming(void)
{
    const DnSprite *hero;
    DN_CHECK(dn_sprite_find(ASSET_HERO, &hero));
    uint32_t cycles = 0;
    for (int i = 0; i < STREAMED_FRAMES; i++) {
        DnFrame *frame = dn_frame_begin();
        DnCanvas *canvas = dn_canvas_begin(frame, NULL);
        uint32_t start = dn_cycles();
        dn_sprite_draw(canvas, hero, i, DN_VEC2(160, 112), NULL);
        cycles += dn_cycles() - start;
        dn_frame_end(frame);
    }
    DnVec2 size = dn_rect_size(dn_sprite_bounds(hero));
    dn_log("A new streamed frame of up to %dx%d, at a byte a pixel | %d", dn_fixed_floor(size.x),
           dn_fixed_floor(size.y), (int)(cycles / STREAMED_FRAMES));
}

DN_INLINE void bounce(DnFixed *position, DnFixed *velocity, uint32_t limit)
{
    if ((uint32_t)(*position + *velocity) > limit)
        *velocity = -*velocity;
    *position += *velocity;
}

static void step(void)
{
    for (Ball *ball = balls; ball < balls + BALLS; ball++) {
        bounce(&ball->position.x, &ball->velocity.x, DN_FIX(DN_SCREEN_WIDTH - BALL_SIDE));
        bounce(&ball->position.y, &ball->velocity.y, DN_FIX(DN_SCREEN_HEIGHT - BALL_SIDE));
        dn_sequencer_advance(&ball->sequencer, STEP_SECONDS);
    }
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    const DnSprite *sprite;
    DN_CHECK(dn_sprite_find(ASSET_BALL, &sprite));
    time_style("As drawn", sprite, 100, NULL);
    time_style("Flipped", sprite, 100, &(DnSpriteStyle){ .flip = DN_FLIP_X });
    time_style("Out of sight", sprite, 1000, NULL);
    time_style("Scaled", sprite, 100, &(DnSpriteStyle){ .scale = DN_VEC2(1.5, 0) });
    time_style("Turned", sprite, 100, &(DnSpriteStyle){ .turn = DN_DEGREES(30) });
    time_style("Tinted", sprite, 100, &(DnSpriteStyle){ .tint = DN_RGB(31, 20, 8) });
    time_text();
    time_streaming();

    for (Ball *ball = balls; ball < balls + BALLS; ball++) {
        *ball = (Ball){ dn_vec2_from_ints(rand() % (DN_SCREEN_WIDTH - BALL_SIDE),
                                          rand() % (DN_SCREEN_HEIGHT - BALL_SIDE)),
                        { (rand() % 1024 - 512) * 256, (rand() % 1024 - 512) * 256 },
                        dn_sequencer_make(sprite, BALL_CLIP_ALL) };
        dn_sequencer_advance(&ball->sequencer, rand() % 256 * 256);
    }
    DnMap *map;
    DN_CHECK(dn_map_open(ASSET_LAYERS, &map));
    dn_log("layers: %d", dn_map_layer_count(map));
    for (DnCamera2 camera = { DN_VEC2(0, 96) };;) {
        DnFrame *frame = dn_frame_begin();
        for (; dn_frame_tick(frame); step())
            camera.position.x = (camera.position.x + DN_FIX(4)) % DN_FIX(5120);
        dn_map_draw(frame, map, camera);
        DnCanvas *canvas = dn_canvas_begin(frame, NULL);
        for (const Ball *ball = balls; ball < balls + BALLS; ball++)
            dn_sprite_draw(canvas, sprite, ball->sequencer.frame, ball->position, NULL);
        dn_frame_end(frame);
    }
}
