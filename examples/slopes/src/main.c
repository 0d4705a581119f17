/* Slopes. README.md has the controls and the -D options. */
#include "title.h"

#ifndef START_LEVEL
#define START_LEVEL 0
#endif
#ifndef RECORDED_RUN
#define RECORDED_RUN 0
#endif

_Static_assert(START_LEVEL >= 0 && START_LEVEL <= ZONE_COUNT, "START_LEVEL is 1, 2 or 3");

enum { LIVES = 3, FIRST_BEST_SCORE = 20000 };

static bool play_game(int first_zone, Driver driver, Tally *tally)
{
    *tally = (Tally){ .lives = LIVES };
    for (int zone = first_zone; zone < ZONE_COUNT; zone++) {
        if (!zone_play(zone, driver, tally))
            return false;
    }
    dn_log("finished with %d gems and %d points", tally->gems, tally->score);
    ending_show(tally);
    return true;
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .ticks_per_second = STEPS_A_SECOND }));
    dn_fade_to(-DN_FIXED_ONE, 0);
    Tally tally;
    if (RECORDED_RUN)
        return !play_game(dn_max(START_LEVEL - 1, 0), BY_RECORDING, &tally);

    int best_score = FIRST_BEST_SCORE;
    for (int demo = 0, start = START_LEVEL;; start = 0) {
        if (!start && !title_show(best_score)) {
            zone_play(demo++ % ZONE_COUNT, AS_DEMO, &(Tally){ .lives = LIVES });
            continue;
        }
        play_game(dn_max(start - 1, 0), BY_PLAYER, &tally);
        best_score = dn_max(best_score, tally.score);
    }
}
