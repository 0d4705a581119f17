/* The game's own rules, compiled for the PC. */
/* NOLINTBEGIN(bugprone-suspicious-include) */
#include "examples/rush/src/rules/dash.c"
#include "examples/rush/src/rules/game.c"
#include "examples/rush/src/rules/gems.c"
#include "examples/rush/src/rules/harm.c"
#include "examples/rush/src/rules/hero.c"
#include "examples/rush/src/rules/line.c"
#include "examples/rush/src/rules/spill.c"
#include "examples/rush/src/things/booster.c"
#include "examples/rush/src/things/checkpoint.c"
#include "examples/rush/src/things/crate.c"
#include "examples/rush/src/things/crawler.c"
#include "examples/rush/src/things/crumble.c"
#include "examples/rush/src/things/door.c"
#include "examples/rush/src/things/drone.c"
#include "examples/rush/src/things/enemy.c"
#include "examples/rush/src/things/goal.c"
#include "examples/rush/src/things/hopper.c"
#include "examples/rush/src/things/lamp.c"
#include "examples/rush/src/things/lift.c"
#include "examples/rush/src/things/mine.c"
#include "examples/rush/src/things/relic.c"
#include "examples/rush/src/things/spikes.c"
#include "examples/rush/src/things/spring.c"
#include "examples/rush/src/things/sway.c"
#include "examples/rush/src/things/switch.c"
#include "examples/rush/src/things/thing.c"
/* NOLINTEND(bugprone-suspicious-include) */

#include <glib.h>

void thing_draw(const DnActor *actor G_GNUC_UNUSED, DnView *view G_GNUC_UNUSED,
                const DnMatrix *pose G_GNUC_UNUSED)
{
}
