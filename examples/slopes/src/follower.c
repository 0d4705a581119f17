/* The camera looks ahead of the hero, the farther the faster it goes. */
#include "show.h"

#define LEAD_SECONDS DN_FIX(0.2)
#define LONGEST_LEAD DN_FIX(88)
#define EYE_HEIGHT DN_FIX(26)
/* The hero is kept within this of the centre, up and down. */
#define SLACK DN_FIX(60)
/* The part of the way to go that each step takes. */
#define LEAD_EASING DN_FIX(0.04)
#define GROUND_EASING DN_FIX(0.16)
#define AIR_EASING DN_FIX(0.05)
#define GOAL_EASING DN_FIX(0.06)
#define GOAL_VIEW DN_VEC2(40, -72)

Follower follower_make(const Play *play)
{
    DnVec2 centre = play->hero.dasher.position;
    centre.y -= EYE_HEIGHT;
    return (Follower){ centre, centre, 0 };
}

void follower_step(Follower *follower, const Play *play)
{
    const DnDasher *dasher = &play->hero.dasher;
    follower->last_centre = follower->centre;
    if (play->outcome == WON) {
        DnVec2 view = dn_vec2_add(play->goal, GOAL_VIEW);
        view.x = dn_max(view.x, dasher->position.x - LONGEST_LEAD);
        follower->centre = dn_vec2_lerp(follower->centre, view, GOAL_EASING);
    }
    if (play->outcome != PLAYING)
        return;
    DnFixed lead =
        dn_clamp(dn_fixed_mul(dasher->velocity.x, LEAD_SECONDS), -LONGEST_LEAD, LONGEST_LEAD);
    follower->lead = dn_fixed_lerp(follower->lead, lead, LEAD_EASING);
    /* In whole pixels, so that the hero does not shiver. */
    follower->centre.x = dasher->position.x + dn_fixed_from_int(dn_fixed_round(follower->lead));
    DnFixed eye = dasher->position.y - EYE_HEIGHT;
    DnFixed y =
        dn_fixed_lerp(follower->centre.y, eye, dasher->on_ground ? GROUND_EASING : AIR_EASING);
    follower->centre.y = dn_clamp(y, eye - SLACK / 2, eye + SLACK);
}

DnCamera2 follower_camera(const Follower *follower, const Play *play, DnFixed blend)
{
    return dn_camera2_centred(dn_vec2_lerp(follower->last_centre, follower->centre, blend),
                              dn_screen_size(), dn_terrain_bounds(play->terrain));
}
