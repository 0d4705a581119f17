/* Sparks and smoke: a clip that plays once where it is put. */
#include "game.h"

static void step_effect(DnActor *actor)
{
    DnSequencer *look = actor->state;
    dn_sequencer_advance(look, STEP_SECONDS);
    if (look->finished)
        dn_actor_remove(actor);
}

static void draw_effect(const DnActor *actor, DnCanvas *canvas, DnVec2 centre)
{
    const DnSequencer *look = actor->state;
    (void)canvas;
    dn_sprite_draw(game_of(actor)->foreground, look->sprite, look->frame, centre, NULL);
}

static const DnBehaviour effect = { .draw_radius = DN_FIX(32),
                                    .state_size = sizeof(DnSequencer),
                                    .never_sleeps = true,
                                    .step = step_effect,
                                    .draw2 = draw_effect,
                                    .order = ORDER_EFFECT };

void effect_show(Game *game, int clip, DnVec2 centre)
{
    DnActor *actor;
    if (dn_actor_spawn2(game->actors, &effect, centre, &actor) == DN_OK)
        *(DnSequencer *)actor->state = dn_sequencer_make(game->stage.things, clip);
}

/* For what has no sequencer of its own. */
int looping_frame(const DnSprite *sheet, int clip, uint32_t time)
{
    DnSequencer look = dn_sequencer_make(sheet, clip);
    dn_sequencer_advance(&look, (DnFixed)(time % (uint32_t)dn_sprite_clip_seconds(sheet, clip)));
    return look.frame;
}
