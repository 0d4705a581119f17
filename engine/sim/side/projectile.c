#include <dn/projectile.h>

#include "sim/maths.h"

#define PIERCE_PAUSE DN_FIX(0.25)
#define CLEARANCE DN_FIX(0.125) /* From a path that it has bounced off. */

DnProjectile *dn_projectile_throw(DnProjectiles *list, const DnProjectileKind *kind, int team,
                                  DnVec2 position, DnVec2 velocity)
{
    if (list->count >= list->capacity)
        return NULL;
    DnProjectile *projectile = &list->items[list->count++];
    *projectile = (DnProjectile){
        kind, position, position, velocity, .team = (uint8_t)team, .facing = velocity.x < 0 ? -1 : 1
    };
    return projectile;
}

DnVec2 dn_projectile_lob(const DnProjectileKind *kind, DnVec2 way, DnFixed seconds)
{
    DnFixed pull = way.x < 0 ? -kind->pull : kind->pull;
    return (DnVec2){ dn_fixed_div(way.x, seconds) + dn_fixed_mul(pull, seconds >> 1),
                     dn_fixed_div(way.y, seconds) - dn_fixed_mul(kind->gravity, seconds >> 1) };
}

static void bounce(DnProjectile *projectile, const DnGround2 *ground, const DnGroundHit *hit)
{
    DnVec2 from = projectile->last_position;
    DnVec2 normal = dn_vec2_normalize((DnVec2){ hit->along.y, -hit->along.x });
    if (dn_vec2_dot_wide(normal, dn_vec2_sub(projectile->position, from)) > 0)
        normal = dn_vec2_negate(normal);
    DnFixed inwards = dn_min(dn_vec2_dot(projectile->velocity, normal), 0);
    DnVec2 mirrored = dn_vec2_sub(projectile->velocity, dn_vec2_scale(normal, 2 * inwards));
    projectile->velocity = dn_vec2_scale(mirrored, projectile->kind->bounce);
    /* In a corner, the place beside one path may be beyond the other. */
    DnVec2 beside = dn_vec2_add(hit->point, dn_vec2_scale(normal, CLEARANCE));
    DnGroundHit other;
    projectile->position = dn_ground_ray(ground, from, beside, &other) ? from : beside;
}

static void fly(DnProjectile *projectile, const DnGround2 *ground, DnFixed seconds)
{
    const DnProjectileKind *kind = projectile->kind;
    DnVec2 half_gain =
        dn_vec2_scale((DnVec2){ -projectile->facing * kind->pull, kind->gravity }, seconds >> 1);
    DnVec2 mean = dn_vec2_add(projectile->velocity, half_gain);
    projectile->velocity = dn_vec2_add(mean, half_gain);
    projectile->last_position = projectile->position;
    projectile->position = dn_vec2_add(projectile->position, dn_vec2_scale(mean, seconds));
    projectile->age += seconds;
    if (projectile->age >= dn_or_default(kind->lifetime, DN_FIX(2)))
        projectile->fate = DN_PROJECTILE_EXPIRED;

    DnGroundHit hit;
    if (!ground || kind->ghostly ||
        !dn_ground_ray(ground, projectile->last_position, projectile->position, &hit))
        return;
    if (kind->bounce) {
        bounce(projectile, ground, &hit);
    } else {
        projectile->position = hit.point;
        projectile->fate = DN_PROJECTILE_HIT_PATH;
    }
}

void dn_projectiles_step(DnProjectiles *list, const DnGround2 *ground, DnFixed seconds)
{
    for (int i = 0; i < list->count;) {
        if (list->items[i].fate == DN_PROJECTILE_FLYING)
            fly(&list->items[i++], ground, seconds);
        else
            list->items[i] = list->items[--list->count];
    }
}

static bool meets(const DnProjectile *projectile, DnRect target)
{
    DnVec2 half_way = { (projectile->position.x - projectile->last_position.x) >> 1,
                        (projectile->position.y - projectile->last_position.y) >> 1 };
    DnVec2 middle =
        dn_vec2_sub(dn_vec2_add(projectile->last_position, half_way), dn_rect_centre(target));
    DnVec2 size = dn_rect_size(target);
    DnVec2 box = dn_vec2_add((DnVec2){ size.x >> 1, size.y >> 1 }, projectile->kind->half_size);
    if (dn_abs(middle.x) > box.x + dn_abs(half_way.x) ||
        dn_abs(middle.y) > box.y + dn_abs(half_way.y))
        return false;
    int64_t apart = dn_vec2_cross_wide(middle, half_way);
    int64_t room = dn_mul_wide(box.x, dn_abs(half_way.y)) + dn_mul_wide(box.y, dn_abs(half_way.x));
    return apart <= room && -apart <= room;
}

DnProjectile *dn_projectiles_hit(DnProjectiles *list, int team, DnRect target)
{
    if (dn_rect_is_empty(target))
        return NULL;
    for (DnProjectile *at = list->items; at < list->items + list->count; at++) {
        if (at->team != team || at->fate == DN_PROJECTILE_HIT_TARGET ||
            at->age < at->harmless_until || !meets(at, target))
            continue;
        at->harmless_until = at->age + PIERCE_PAUSE;
        if (!at->kind->pierces)
            at->fate = DN_PROJECTILE_HIT_TARGET;
        return at;
    }
    return NULL;
}
