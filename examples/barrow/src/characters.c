/* The two heroes. Their sheets have the same clips, events and boxes, so WARDEN_ names serve both.
 */
#include "game.h"

_Static_assert(WARDEN_CLIP_CHEER == HUNTRESS_CLIP_CHEER &&
                   WARDEN_EVENT_THROW == HUNTRESS_EVENT_THROW &&
                   WARDEN_BOX_ATTACK == HUNTRESS_BOX_ATTACK,
               "the heroes' sheets must be laid out alike");

static const Missile axe = { THINGS_CLIP_AXE, THINGS_CLIP_SPARK };
static const Missile knife = { THINGS_CLIP_KNIFE, THINGS_CLIP_SPARK };

const Character characters[CHARACTER_COUNT] = {
    {
        .name = "WYSTAN",
        .motto = "HEAVY SWORD AND AXES",
        .sheet = ASSET_WARDEN,
        .panel_frame = 0,
        .moves = { .body.height = DN_FIX(68),
                   .crouch_height = DN_FIX(42),
                   .reach = DN_FIX(79),
                   .walk_speed = DN_FIX(128),
                   .crawl_speed = DN_FIX(56),
                   .hang_speed = DN_FIX(72),
                   .jump_height = DN_FIX(78) },
        .sword_damage = 3,
        .weapon = { { DN_FIX(9), DN_FIX(9) },
                    .gravity = DN_FIX(700),
                    .pierces = true,
                    .damage = 4,
                    .data = &axe },
        .throw_velocity = { DN_FIX(230), DN_FIX(-210) },
        .voice = DN_FIX(0.9),
    },
    {
        .name = "MAREN",
        .motto = "SWIFT BLADE AND KNIVES",
        .sheet = ASSET_HUNTRESS,
        .panel_frame = 1,
        .moves = { .body.height = DN_FIX(68),
                   .crouch_height = DN_FIX(42),
                   .reach = DN_FIX(79),
                   .walk_speed = DN_FIX(152),
                   .crawl_speed = DN_FIX(68),
                   .hang_speed = DN_FIX(88),
                   .jump_height = DN_FIX(88) },
        .sword_damage = 2,
        .weapon = { { DN_FIX(8), DN_FIX(4) },
                    .lifetime = DN_FIX(0.6),
                    .damage = 3,
                    .data = &knife },
        .throw_velocity = { DN_FIX(400), 0 },
        .voice = DN_FIX(1.6),
    },
};
