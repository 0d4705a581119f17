/* What happens as the hero passes the triggers along a path. Each fires once. */
#include "foes/foe.h"

#include <string.h>

enum { AT_ONCE = 2 };

#define AMBUSH_HALF_WIDTH DN_FIX(160)
#define GRAVE_DISTANCE DN_FIX(110)
#define GRAVE_PAUSE DN_FIX(0.9)
#define HALL_HALF_WIDTH DN_FIX(240)

/* The screen stops, and wights climb out of the ground until so many have been put down. */
typedef struct Ambush {
    int left;
    DnFixed pause;
    DnActorId risen[AT_ONCE];
} Ambush;

static void step_ambush(DnActor *actor)
{
    Ambush *self = actor->state;
    Game *game = game_of(actor);
    bool is_over = self->left == 0;
    count_down(&self->pause);
    for (int i = 0; i < AT_ONCE; i++) {
        if (dn_actor_find(actor->actors, self->risen[i])) {
            is_over = false;
        } else if (self->left > 0 && !self->pause) {
            DnFixed x = actor->position.x + (self->left-- % 2 ? GRAVE_DISTANCE : -GRAVE_DISTANCE);
            self->risen[i] = wight_raise(game, (DnVec2){ x, actor->position.y });
            self->pause = GRAVE_PAUSE;
        }
    }
    if (is_over) {
        game->camera.bounds = dn_map_bounds(game->stage.map);
        game_hint(game, "ONWARD >");
        dn_actor_remove(actor);
    }
}

static const DnBehaviour ambush = { .state_size = sizeof(Ambush),
                                    .never_sleeps = true,
                                    .step = step_ambush };

static void start_ambush(Game *game, const DnTrigger *trigger)
{
    DnActor *actor;
    if (dn_actor_spawn2(game->actors, &ambush, trigger->position, &actor) != DN_OK)
        return;
    ((Ambush *)actor->state)->left = dn_fixed_floor(
        dn_map_entity_number(game->stage.map, trigger->object, "wights", 0, DN_FIX(3)));
    camera_lock(&game->camera, trigger->position.x, AMBUSH_HALF_WIDTH);
}

static void show_hint(Game *game, const DnTrigger *trigger)
{
    game_hint(game, dn_map_entity_text(game->stage.map, trigger->object, "text", 0, ""));
}

static void strike_lightning(Game *game, const DnTrigger *trigger)
{
    dn_flash(DN_RGB(22, 22, 31), DN_FIX(0.6));
    game_sound(game, ASSET_THUNDER, trigger->position.x);
}

static void wake_king(Game *game, const DnTrigger *trigger)
{
    camera_lock(&game->camera, trigger->position.x, HALL_HALF_WIDTH);
    king_wake(game);
}

static void leave(Game *game, const DnTrigger *trigger)
{
    game_sound(game, ASSET_CHIME, trigger->position.x);
    game->outcome = OUTCOME_LEVEL_DONE;
}

static const struct {
    const char *name;
    void (*fire)(Game *game, const DnTrigger *trigger);
} kinds[] = { { "ambush", start_ambush },
              { "hint", show_hint },
              { "lightning", strike_lightning },
              { "king", wake_king },
              { "exit", leave } };

void triggers_step(Game *game)
{
    const DnGround2 *ground = game->stage.ground;
    const DnMover *hero = &game->hero.fighter.mover;
    const DnTrigger *trigger = NULL;
    while ((trigger = dn_ground_crossed(ground, hero->last_feet, hero->feet, trigger))) {
        uint32_t bit = 1U << (trigger - ground->triggers);
        for (size_t i = 0; i < sizeof kinds / sizeof *kinds && !(game->fired & bit); i++)
            if (strcmp(kinds[i].name, trigger->name) == 0)
                kinds[i].fire(game, trigger);
        game->fired |= bit;
    }
}
