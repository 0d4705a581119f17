#include "sim/actor_pool.h"
#include "sim/maths.h"

/* So that standing on a solid, or leaning on it, touches it. */
#define TOUCH_MARGIN DN_FIX(0.01)

typedef struct Search {
    DnVec3 point;
    DnFixed reach;
    const DnBody *player;
    DnActorId *found;
    int count, capacity;
} Search;

static void search_all(const DnActors *actors, Search *search, DnActorVisitor visit)
{
    for (int group = 0; group < DN_ACTOR_GROUPS; group++)
        dn_actors_visit(actors, group, search->point, search->reach, visit, search);
}

static void note_if_near(DnActor *actor, void *data)
{
    Search *search = data;
    if (search->count < search->capacity &&
        dn_within_box(actor->position, search->point, actor->half_size, search->reach))
        search->found[search->count++] = actor->id;
}

int dn_actors_near(const DnActors *actors, DnVec3 point, DnFixed reach, DnActorId *found,
                   int capacity)
{
    Search search = { point, reach, .found = found, .capacity = capacity };
    search_all(actors, &search, note_if_near);
    return search.count;
}

static void wake(DnActor *actor, void *data)
{
    DnActors *actors = data;
    DnActorPool *pool = actors->pool;
    if (actor->awake_step == pool->step)
        return;
    actor->has_slept = actor->awake_step != pool->step - 1;
    actor->awake_step = pool->step;
    actor->last_position = actor->position;
    actor->last_yaw = actor->yaw;
    pool->due[actors->awake_count++] = actor->id;
    if (actor->solid) {
        actor->solid->next = actors->world.solids;
        actors->world.solids = actor->solid;
    }
}

static void step_actor(DnActor *actor)
{
    DnActorId id = actor->id;
    if (actor->behaviour->step)
        actor->behaviour->step(actor);
    if (!dn_actor_find(actor->actors, id))
        return;
    /* One that goes by the clock catches up as it wakes, and must not sweep all that way. */
    if (actor->solid && actor->has_slept) {
        dn_actor_place(actor, actor->position, actor->yaw);
        return;
    }
    if (actor->solid) {
        actor->solid->half_size = actor->half_size;
        dn_solid_move(actor->solid, actor->position, actor->yaw);
    }
    dn_actor_refile(actor);
}

void dn_actors_step(DnActors *actors, DnFixed seconds)
{
    DnActorPool *pool = actors->pool;
    pool->step++;
    actors->seconds = seconds;
    actors->time += (uint32_t)seconds;
    actors->awake_count = 0;
    actors->world.solids = NULL;
    for (int i = 0; i < DN_MAX_PLAYERS; i++)
        if (actors->players[i])
            dn_actors_visit(actors, DN_ACTORS_STEPPING, actors->players[i]->centre,
                            actors->desc.wake_distance, wake, actors);
    for (int solids = 1; solids >= 0; solids--) {
        for (int i = 0; i < actors->awake_count; i++) {
            DnActor *actor = dn_actor_find(actors, pool->due[i]);
            if (actor && actor->behaviour->is_solid == solids)
                step_actor(actor);
        }
    }
}

/* Whether a segment, by its middle and half its length, meets a box round the origin. */
static bool segment_meets_box(const DnFixed middle[3], const DnFixed half[3], const DnFixed box[3])
{
    for (int i = 0; i < 3; i++)
        if (dn_abs(middle[i]) > box[i] + dn_abs(half[i]))
            return false;
    for (int i = 0, j = 2; i < 3; j = i++) {
        int64_t apart = dn_mul_wide(middle[i], half[j]) - dn_mul_wide(middle[j], half[i]);
        int64_t room = dn_mul_wide(box[i], dn_abs(half[j])) + dn_mul_wide(box[j], dn_abs(half[i]));
        if (apart > room || -apart > room)
            return false;
    }
    return true;
}

static void note_if_touched(DnActor *actor, void *data)
{
    Search *search = data;
    if (!actor->behaviour->touch)
        return;
    DnVec3 from = dn_vec3_sub(search->player->last_centre, dn_actor_last_position(actor));
    DnVec3 to = dn_vec3_sub(search->player->centre, actor->position), box = actor->half_size;
    DnFixed radius = search->player->radius + TOUCH_MARGIN;
    const DnFixed half[3] = { (to.x - from.x) >> 1, (to.y - from.y) >> 1, (to.z - from.z) >> 1 };
    if (segment_meets_box((DnFixed[]){ from.x + half[0], from.y + half[1], from.z + half[2] }, half,
                          (DnFixed[]){ box.x + radius, box.y + radius + search->player->stretch,
                                       box.z + radius }))
        search->found[search->count++] = actor->id;
}

static void touch_actor(DnActor *actor, int player)
{
    uint32_t step = actor->actors->pool->step;
    if (actor->touch_step != step) {
        actor->was_touching = actor->touch_step == step - 1 ? actor->touching : 0;
        actor->touching = 0;
        actor->touch_step = step;
    }
    actor->touching |= 1 << player;
    DnActorId id = actor->id;
    actor->behaviour->touch(actor, player, !(actor->was_touching & 1 << player));
    if (dn_actor_find(actor->actors, id))
        dn_actor_refile(actor);
}

void dn_actors_touch(DnActors *actors)
{
    for (int player = 0; player < DN_MAX_PLAYERS; player++) {
        const DnBody *body = actors->players[player];
        if (!body)
            continue;
        DnVec3 way = dn_vec3_sub(body->centre, body->last_centre);
        DnFixed travel = dn_max(dn_abs(way.y), dn_max(dn_abs(way.x), dn_abs(way.z)));
        Search search = { body->centre,
                          body->radius + dn_max(body->stretch, 0) + TOUCH_MARGIN + travel, body,
                          .found = actors->pool->due };
        search_all(actors, &search, note_if_touched);
        for (int i = 0; i < search.count; i++) {
            DnActor *actor = dn_actor_find(actors, search.found[i]);
            if (actor)
                touch_actor(actor, player);
        }
    }
}
