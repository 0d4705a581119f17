/* What stands on the road: scenery, urns to break, cairns that keep the hero's place, spikes. */
#include "game.h"

enum { SPIKE_DAMAGE = 3, URN_SCORE = 50 };

#define VERGE DN_FIX(0.86) /* The scale of the road where scenery stands. */

typedef struct Prop {
    int clip;
    DnFixed depth;
    uint16_t last_stroke;
} Prop;

static DnResult start_prop(DnActor *actor, const char *clip, DnFixed depth)
{
    const Stage *stage = &game_of(actor)->stage;
    Prop *self = actor->state;
    self->clip = dn_sprite_find_clip(stage->props, clip);
    self->depth = dn_map_entity_number(stage->map, actor->entity, "depth", 0, depth);
    return self->clip < 0 ? DN_ERR_NOT_FOUND : DN_OK;
}

static DnResult start_scenery(DnActor *actor)
{
    return start_prop(actor, dn_map_entity(game_of(actor)->stage.map, actor->entity).name, VERGE);
}

static DnResult start_on_path(DnActor *actor)
{
    return start_prop(actor, actor->behaviour->type, DN_FIXED_ONE);
}

static DnResult start_cairn(DnActor *actor)
{
    bool is_lit = actor->position.x <= game_of(actor)->checkpoint.x;
    return start_prop(actor, is_lit ? "cairn_lit" : "cairn", VERGE);
}

/* On the backdrop, so that a ledge covers the pillar that holds it up. */
static void draw_prop(const DnActor *actor, DnCanvas *canvas, DnVec2 centre)
{
    const Game *game = game_of(actor);
    const Prop *self = actor->state;
    const Stage *stage = &game->stage;
    centre.y += actor->half_size.y;
    dn_sprite_draw(actor->behaviour == &urn ? canvas : game->backdrop, stage->props,
                   looping_frame(stage->props, self->clip, actor->actors->time),
                   dn_road_place(stage->road, game->view, centre, self->depth), NULL);
}

static void step_urn(DnActor *actor)
{
    Game *game = game_of(actor);
    DnVec2 centre = { actor->position.x, actor->position.y };
    Blow blow;
    if (!hero_hits(game, dn_rect_grow((DnRect){ centre, centre }, actor->half_size.y),
                   &((Prop *)actor->state)->last_stroke, &blow))
        return;
    game->score += URN_SCORE;
    game_sound(game, ASSET_SHATTER, centre.x);
    effect_show(game, THINGS_CLIP_PUFF, centre);
    prize_drop(game, dn_map_entity_text(game->stage.map, actor->entity, "holds", 0, "gem"), centre);
    dn_actor_remove(actor);
}

static void touch_cairn(DnActor *actor, int player, bool entered)
{
    (void)player;
    Game *game = game_of(actor);
    Prop *self = actor->state;
    if (!entered || self->clip == PROPS_CLIP_CAIRN_LIT)
        return;
    self->clip = PROPS_CLIP_CAIRN_LIT;
    game->checkpoint = dn_actor_feet(actor);
    game_sound(game, ASSET_CHIME, actor->position.x);
    dn_flash(DN_RGB(2, 6, 12), DN_FIX(0.5));
}

static void touch_spikes(DnActor *actor, int player, bool entered)
{
    (void)player, (void)entered;
    const DnFighter *hero = &game_of(actor)->hero.fighter;
    hero_strike(game_of(actor), SPIKE_DAMAGE, hero->mover.feet.x + hero->facing, false);
}

const DnBehaviour scenery = { "scenery", .draw_radius = DN_FIX(200), .state_size = sizeof(Prop),
                              .start = start_scenery, .draw2 = draw_prop };

const DnBehaviour urn = { "urn",
                          { DN_FIX(11), DN_FIX(16), 0 },
                          .state_size = sizeof(Prop),
                          .start = start_on_path,
                          .step = step_urn,
                          .draw2 = draw_prop };

/* Too tall to jump over. */
const DnBehaviour cairn = { "cairn",
                            { DN_FIX(8), DN_FIX(56), 0 },
                            .state_size = sizeof(Prop),
                            .start = start_cairn,
                            .touch = touch_cairn,
                            .draw2 = draw_prop };

const DnBehaviour spikes = { "spikes",          { DN_FIX(22), DN_FIX(7), 0 }, DN_FIX(36),
                             sizeof(Prop),      .start = start_on_path,       .touch = touch_spikes,
                             .draw2 = draw_prop };
