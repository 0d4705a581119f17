#include <dn/actor2.h>

#include "sim/actor_pool.h"

DnResult dn_actor_spawn2(DnActors *actors, const DnBehaviour *behaviour, DnVec2 feet, DnActor **out)
{
    return dn_actor_spawn(actors, behaviour, (DnVec3){ feet.x, feet.y - behaviour->half_size.y, 0 },
                          0, out);
}

void dn_body_move2(DnBody *body, DnRect box)
{
    DnVec2 centre = dn_rect_centre(box), size = dn_rect_size(box);
    *body = (DnBody){ { centre.x, centre.y, 0 }, body->centre, size.x / 2, (size.y - size.x) / 2 };
}

void dn_body_place2(DnBody *body, DnRect box)
{
    dn_body_move2(body, box);
    body->last_centre = body->centre;
}

typedef struct Sighting {
    DnRect view;
    DnFixed blend;
    int count;
} Sighting;

static DnVec2 centre_at(const DnActor *actor, DnFixed blend)
{
    DnVec3 last = dn_actor_last_position(actor);
    return dn_vec2_lerp(dn_vec3_xy(last), dn_vec3_xy(actor->position), blend);
}

static int rank(const DnActor *actor)
{
    return actor->behaviour->order * 0x10000 + actor->id.index;
}

/* The grid's own order changes as actors move, which would make them flicker through each other. */
static void rank_if_seen(DnActor *actor, void *data)
{
    Sighting *sighting = data;
    if (!actor->behaviour->draw2 ||
        !dn_rect_contains(dn_rect_grow(sighting->view, dn_actor_draw_radius(actor)),
                          centre_at(actor, sighting->blend)))
        return;
    const DnActorPool *pool = actor->actors->pool;
    int place = sighting->count++;
    for (; place > 0 && rank(&pool->slots[pool->due[place - 1].index]) > rank(actor); place--)
        pool->due[place] = pool->due[place - 1];
    pool->due[place] = actor->id;
}

void dn_actors_draw2(const DnActors *actors, DnCanvas *canvas, DnRect view, DnFixed blend)
{
    Sighting sighting = { view, blend, 0 };
    DnVec2 centre = dn_rect_centre(view), size = dn_rect_size(view);
    for (int group = 0; group < DN_ACTOR_GROUPS; group++)
        dn_actors_visit(actors, group, (DnVec3){ centre.x, centre.y, 0 },
                        dn_max(size.x, size.y) / 2 + 1, rank_if_seen, &sighting);
    for (int i = 0; i < sighting.count; i++) {
        const DnActor *actor = &actors->pool->slots[actors->pool->due[i].index];
        actor->behaviour->draw2(actor, canvas, centre_at(actor, blend));
    }
}
