/* The camera looks ahead of the hero, the farther the faster it goes. */
#include "show.h"

#define LEAD_SECONDS DN_FIX(0.2)
#define LONGEST_LEAD DN_FIX(88)
#define DROP_SECONDS DN_FIX(0.2)
#define LONGEST_DROP DN_FIX(72)
#define EYE_HEIGHT DN_FIX(26)
/* The view lags by at most this as the hero rises, and half as it falls. */
#define SLACK DN_FIX(60)
/* The part of the way to go that each step takes. */
#define LEAD_EASING DN_FIX(0.04)
#define DROP_EASING DN_FIX(0.08)
#define GROUND_EASING DN_FIX(0.16)
#define AIR_EASING DN_FIX(0.05)
#define GOAL_EASING DN_FIX(0.06)
#define GOAL_VIEW DN_VEC2(64, -72)

Follower follower_make(const Play *play)
{
    DnVec2 centre = play->hero.dasher.position;
    centre.y -= EYE_HEIGHT;
    return (Follower){ centre, centre, 0, 0 };
}

void follower_step(Follower *follower, const Play *play)
{
    const DnDasher *dasher = &play->hero.dasher;
    follower->last_centre = follower->centre;
    if (play->outcome == WON) {
        DnVec2 view = dn_vec2_add(play->goal, GOAL_VIEW);
        follower->centre = dn_vec2_lerp(follower->centre, view, GOAL_EASING);
        return;
    }
    DnFixed lead =
        dn_clamp(dn_fixed_mul(dasher->velocity.x, LEAD_SECONDS), -LONGEST_LEAD, LONGEST_LEAD);
    follower->lead = dn_fixed_lerp(follower->lead, lead, LEAD_EASING);
    /* In whole pixels, so that the hero does not shiver. */
    follower->centre.x = dasher->position.x + dn_fixed_from_int(dn_fixed_round(follower->lead));
    DnFixed drop = dn_clamp(dn_fixed_mul(dasher->velocity.y, DROP_SECONDS), 0, LONGEST_DROP);
    follower->drop = dn_fixed_lerp(follower->drop, drop, DROP_EASING);
    DnFixed eye = dasher->position.y - EYE_HEIGHT + follower->drop;
    DnFixed y =
        dn_fixed_lerp(follower->centre.y, eye, dasher->on_ground ? GROUND_EASING : AIR_EASING);
    follower->centre.y = dn_clamp(y, eye - SLACK / 2, eye + SLACK);
}

DnCamera2 follower_camera(const Follower *follower, const Play *play, DnFixed blend)
{
    return dn_camera2_centred(dn_vec2_lerp(follower->last_centre, follower->centre, blend),
                              dn_screen_size(), dn_terrain_bounds(play->terrain));
}
