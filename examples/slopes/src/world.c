#include "show.h"

enum { GHOSTS = 3, GHOST_STEPS = 3, BLINK_STEPS = 4 };

static void draw_things(DnCanvas *canvas, const Thing *things, const Thing *end)
{
    DnSpriteStyle style = { 0 };
    for (const Thing *thing = things; thing < end; thing++) {
        if (!thing->kind)
            continue;
        style.flip = thing->flip;
        style.turn = thing->turn;
        dn_sprite_draw(canvas, thing->sequencer.sprite, thing->sequencer.frame, thing->position,
                       &style);
    }
}

static void draw_pose(DnCanvas *canvas, const Hero *hero, Pose pose, DnSpriteStyle style)
{
    style.flip = pose.flip;
    style.turn = pose.turn;
    dn_sprite_draw(canvas, hero->sequencer.sprite, pose.frame, pose.position, &style);
}

static void draw_ghosts(DnCanvas *canvas, const Play *play)
{
    const Hero *hero = &play->hero;
    for (int i = dn_min(GHOSTS, (hero->boosting + 3) / 4); i > 0; i--) {
        int step = play->steps - i * GHOST_STEPS;
        if (step > 0)
            draw_pose(canvas, hero, hero->trail[step % TRAIL_STEPS],
                      (DnSpriteStyle){
                          .flash = SKY, .flash_amount = 190, .see_through = (uint8_t)(2 * i) });
    }
}

void draw_world(DnFrame *frame, const Play *play, DnCamera2 camera, DnFixed blend)
{
    const Hero *hero = &play->hero;
    DnCanvas *canvas = dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = camera });
    draw_ghosts(canvas, play);
    draw_things(canvas, play->things + play->first_awake, play->things + play->end_awake);
    bool blinking = hero->shielded / BLINK_STEPS % 2;
    draw_pose(canvas, hero, hero_pose(hero, blend),
              (DnSpriteStyle){ .flash = WHITE,
                               .flash_amount = blinking && hero->reeling ? 255 : 0,
                               .checkerboard = blinking && !hero->reeling });
    draw_things(canvas, play->loose, play->loose + MAX_LOOSE);
}

void sound_cues(const Play *play)
{
    static const DnAssetId sounds[CUE_COUNT] = {
        [CUE_JUMP] = ASSET_JUMP,   [CUE_GEM] = ASSET_CLINK, [CUE_SPRING] = ASSET_BOING,
        [CUE_BOOST] = ASSET_BOOST, [CUE_POP] = ASSET_POP,   [CUE_HURT] = ASSET_HURT,
        [CUE_SKID] = ASSET_SKID,   [CUE_ROLL] = ASSET_ROLL, [CUE_CHIME] = ASSET_CHIME,
        [CUE_BELL] = ASSET_PEAL,   [CUE_SPIT] = ASSET_SPIT,
    };
    /* Gems in a row climb a pentatonic scale. */
    static const DnFixed notes[] = { DN_FIX(0.75), DN_FIX(0.842), DN_FIX(1), DN_FIX(1.122),
                                     DN_FIX(1.26) };
    for (int cue = 0; play->cues >> cue; cue++) {
        DnFixed pitch = cue == CUE_GEM ? notes[play->tally.gems % DN_COUNT_OF(notes)] : 0;
        if (play->cues >> cue & 1)
            dn_sound_play(sounds[cue], &(DnSoundDesc){ .pitch = pitch }, NULL);
    }
    if (play->cues & 1U << CUE_HURT)
        dn_flash(DN_RGB(14, 0, 0), DN_FIX(0.25));
}
