/*
 * The dasher is a circle that moves in strides of half its radius, and is pushed out of what it
 * meets. A stride that would take its centre over an edge is taken back, so it tunnels through
 * nothing. At a ledge it keeps to the line of the floor, where a ball would roll round the corner.
 */
#include "sim/dasher.h"

#include "sim/maths.h"
#include "sim/terrain.h"

#define SKIN DN_FIX(0.0625)      /* Pixels of overlap that do not count, */
#define SQUEEZE DN_FIX(0.5)      /* and that make a gap too narrow. */
#define OVER_FACE DN_FIX(0.8)    /* The cosine of how far past an edge's end it can stand. */
#define CREST DN_FIX(0.34)       /* The sine of a drop in the ground that throws it off at speed. */
#define SPRING_LOCK DN_FIX(0.25) /* Seconds. */

enum { MOST_PUSHES = 4 };

typedef struct Stride {
    DnDasher *dasher;
    const DnTerrain *terrain;
    DnVec2 from;
} Stride;

void dn_dasher_limit(DnDasher *dasher)
{
    DnFixed limit = dasher->tuning->speed_limit;
    dasher->speed = dn_clamp(dasher->speed, -limit, limit);
    if (dasher->on_ground)
        dasher->velocity = dn_vec2_scale(dn_dasher_way(dasher), dasher->speed);
    dasher->velocity.x = dn_clamp(dasher->velocity.x, -limit, limit);
    dasher->velocity.y = dn_clamp(dasher->velocity.y, -limit, limit);
}

/* A one-way edge holds only what was nearly clear of it, on its solid side. */
static bool holds(const Stride *stride, const DnTerrainEdge *edge)
{
    DnTouch touch;
    return !(DN_BIG(edge->flags) & DN_EDGE_ONE_WAY) ||
           (dn_edge_faces(edge, stride->from) &&
            !dn_edge_touch(edge, stride->from, stride->dasher->radius * 3 / 4, &touch));
}

static bool is_over_face(const DnTouch *touch)
{
    return dn_vec2_dot(touch->normal, touch->face) >= OVER_FACE;
}

/* Whether it can carry on from its ground to this. */
static bool can_follow(const DnDasher *dasher, const DnTouch *touch)
{
    DnFixed drop = dn_vec2_dot(touch->face, dn_dasher_way(dasher));
    bool thrown = dn_abs(dasher->speed) > 2 * dasher->tuning->cling_speed &&
                  (dasher->speed > 0 ? drop : -drop) > CREST;
    return !thrown && dn_vec2_dot(touch->face, dasher->up) >= DN_LEAST_FOOTING &&
           is_over_face(touch);
}

static void follow_ground(const Stride *stride)
{
    DnDasher *dasher = stride->dasher;
    DnFixed reach = dasher->radius + dasher->radius / 3, least = DN_FIXED_MAX;
    DnNear near = dn_near_point(stride->terrain, dasher->position, reach);
    DnTouch touch, ground = { 0 };
    for (const DnTerrainEdge *edge; (edge = dn_near_edge(&near, dasher->layer));) {
        if (!dn_edge_touch(edge, dasher->position, reach, &touch))
            continue;
        /* Of two edges that share the nearest corner, it stays on the one that it is on. */
        DnFixed score = touch.distance - dn_vec2_dot(touch.face, dasher->up) / 4;
        if (score < least && can_follow(dasher, &touch) && holds(stride, edge)) {
            least = score;
            ground = touch;
        }
    }
    if (least == DN_FIXED_MAX) {
        dn_dasher_leave_ground(dasher);
        return;
    }
    dasher->up = ground.face;
    dasher->position =
        dn_vec2_add(dasher->position, dn_vec2_scale(ground.face, dasher->radius - ground.height));
}

/* How far a circle at `centre` overlaps the nearest edge, which `nearest` gets; 0 if it does not.
 */
static DnFixed overlap(const Stride *stride, DnVec2 centre, DnTouch *nearest)
{
    const DnDasher *dasher = stride->dasher;
    DnFixed clear = dasher->radius - (dasher->on_ground ? SKIN : 0), reach = clear;
    DnNear near = dn_near_point(stride->terrain, centre, reach);
    DnTouch touch;
    for (const DnTerrainEdge *edge; (edge = dn_near_edge(&near, dasher->layer));) {
        if (dn_edge_touch(edge, centre, reach, &touch) && holds(stride, edge)) {
            reach = touch.distance;
            *nearest = touch;
        }
    }
    /* The level's sides are walls. */
    DnFixed width = dn_terrain_bounds(stride->terrain).max.x,
            side = dn_min(centre.x, width - centre.x);
    if (side < reach) {
        DnVec2 inward = { centre.x < width / 2 ? DN_FIXED_ONE : -DN_FIXED_ONE, 0 };
        *nearest = (DnTouch){ side, inward, inward, side };
        reach = side;
    }
    return reach < clear ? dasher->radius - reach : 0;
}

static void meet_in_air(DnDasher *dasher, const DnTouch *touch)
{
    DnFixed approach = dn_vec2_dot(dasher->velocity, touch->normal);
    if (approach > 0)
        return;
    if (-touch->face.y >= DN_DASHER_LEAST_RISE && is_over_face(touch) &&
        dn_vec2_dot(dasher->velocity, touch->face) <= 0) {
        dasher->on_ground = true;
        dasher->rising = false;
        dasher->up = touch->face;
        dasher->speed = dn_vec2_dot(dasher->velocity, dn_dasher_way(dasher));
        dasher->events |= DN_DASHER_LANDED;
        return;
    }
    dasher->velocity = dn_vec2_sub(dasher->velocity, dn_vec2_scale(touch->normal, approach));
    if (approach < -DN_FIXED_ONE)
        dasher->events |= DN_DASHER_BUMPED;
    if (-touch->normal.y >= DN_LEAST_FOOTING) /* It can jump off the tip of a spike. */
        dasher->ledge_grace = dasher->tuning->jump_grace;
}

static void push_out(DnDasher *dasher, const DnTouch *touch, DnFixed depth)
{
    DnVec2 way = touch->normal;
    if (dasher->on_ground) {
        DnFixed facing = dn_vec2_dot(way, dn_dasher_way(dasher));
        bool ahead =
            dasher->speed != 0 && (facing > 0) != (dasher->speed > 0) && dn_abs(facing) > SKIN;
        if (ahead && can_follow(dasher, touch)) {
            dasher->up = touch->face;
        } else if (ahead) {
            /* From a wall it backs away along the ground. */
            way = dn_dasher_way(dasher);
            depth = dn_clamp(dn_fixed_div(depth, facing), -dasher->radius / 2, dasher->radius / 2);
            dasher->speed = 0;
            dasher->events |= DN_DASHER_BUMPED;
        }
    } else {
        meet_in_air(dasher, touch);
    }
    dasher->position = dn_vec2_add(dasher->position, dn_vec2_scale(way, depth));
}

/* False if there is no room: it would be deeper in something than it was. */
static bool make_room(const Stride *stride)
{
    DnDasher *dasher = stride->dasher;
    DnTouch touch;
    DnFixed depth = overlap(stride, dasher->position, &touch);
    for (int i = 0; i < MOST_PUSHES && depth > 0; i++) {
        push_out(dasher, &touch, depth);
        depth = overlap(stride, dasher->position, &touch);
    }
    return depth <= SQUEEZE || depth <= overlap(stride, stride->from, &touch);
}

static bool on_spring(const DnDasher *dasher, DnVec2 offset, DnVec2 way)
{
    DnFixed height = dn_vec2_dot(offset, way),
            aside = dn_vec2_dot(offset, (DnVec2){ -way.y, way.x });
    return height >= 0 && height <= DN_SPRING_HEIGHT * DN_FIXED_ONE + dasher->radius &&
           dn_abs(aside) <= DN_SPRING_HALF_WIDTH * DN_FIXED_ONE + dasher->radius / 2;
}

static void try_spring(const Stride *stride, const DnTerrainGadget *spring, DnVec2 base)
{
    DnDasher *dasher = stride->dasher;
    DnAngle angle = DN_BIG(spring->angle);
    DnVec2 way = { dn_sin(angle), -dn_cos(angle) };
    if (!on_spring(dasher, dn_vec2_sub(dasher->position, base), way) ||
        on_spring(dasher, dn_vec2_sub(stride->from, base), way))
        return;
    /* One that points along an axis leaves the motion across it alone. */
    DnVec2 thrown = dn_vec2_scale(way, DN_BIG(spring->size));
    dn_dasher_launch(dasher,
                     (DnVec2){ way.x ? thrown.x : dasher->velocity.x, way.y ? thrown.y
                                                                      : dasher->on_ground
                                                                          ? 0
                                                                          : dasher->velocity.y },
                     way.x ? SPRING_LOCK : 0);
    dasher->rolling &= dasher->on_ground;
    dasher->facing_left = way.x ? way.x < 0 : dasher->facing_left;
    dasher->spring = DN_BIG(spring->object);
    dasher->events |= DN_DASHER_SPRUNG;
}

static void meet_gadgets(const Stride *stride)
{
    DnDasher *dasher = stride->dasher;
    DnNear near = dn_near_point(stride->terrain, dasher->position, 2 * dasher->radius);
    for (const DnTerrainGadget *gadget; (gadget = dn_near_gadget(&near));) {
        DnVec2 place = { DN_BIG(gadget->x), DN_BIG(gadget->y) };
        bool right = dasher->position.x >= place.x;
        if (gadget->kind == DN_GADGET_SPRING)
            try_spring(stride, gadget, place);
        else if (right != (stride->from.x >= place.x) &&
                 dn_abs(dasher->position.y - place.y) <= DN_BIG(gadget->size) &&
                 (dasher->on_ground || gadget->kind == DN_GADGET_SWITCH) &&
                 gadget->layers[right] != DN_GADGET_KEEP_LAYER)
            dasher->layer = gadget->layers[right];
    }
}

static void take_stride(DnDasher *dasher, const DnTerrain *terrain, DnFixed seconds)
{
    const Stride stride = { dasher, terrain, dasher->position };
    DnVec2 up = dasher->up;
    bool was_on_ground = dasher->on_ground;
    dasher->position = dn_vec2_add(dasher->position, dn_vec2_scale(dasher->velocity, seconds));
    dasher->position.y =
        dn_clamp(dasher->position.y, -DN_TERRAIN_HEADROOM * DN_FIXED_ONE,
                 dn_terrain_bounds(terrain).max.y + DN_TERRAIN_MARGIN * DN_FIXED_ONE);
    if (was_on_ground)
        follow_ground(&stride);
    if (!make_room(&stride) ||
        dn_terrain_crosses(terrain, dasher->layer, stride.from, dasher->position)) {
        dasher->position = stride.from;
        dasher->up = up;
        dasher->on_ground = was_on_ground;
        /* Wedged in a crack, it can still jump out. */
        if (dasher->velocity.y >= 0)
            dasher->ledge_grace = dasher->tuning->jump_grace;
        dasher->velocity = (DnVec2){ 0 };
        dasher->speed = 0;
        dasher->events = (dasher->events & ~DN_DASHER_LANDED) | DN_DASHER_BUMPED;
    }
    dn_dasher_limit(dasher);
    meet_gadgets(&stride);
}

void dn_dasher_move(DnDasher *dasher, const DnTerrain *terrain, DnFixed seconds)
{
    while (seconds > 0) {
        DnFixed x = dn_abs(dasher->velocity.x), y = dn_abs(dasher->velocity.y);
        DnFixed pace = dn_max(x, y) + dn_min(x, y) / 2; /* At least the speed. */
        DnFixed part = seconds;
        if (dn_fixed_mul(pace, seconds) > dasher->radius / 2)
            part = dn_fixed_div(dasher->radius / 2, pace);
        take_stride(dasher, terrain, part);
        seconds -= part;
    }
    if (dasher->position.y - dasher->radius > dn_terrain_bounds(terrain).max.y)
        dasher->events |= DN_DASHER_FELL;
}
