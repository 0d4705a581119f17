/* The goal. Its box reaches far up, so that no jump clears it. */
#include "play.h"

enum { RINGING_STEPS = 90 };

static void start(Play *play, Thing *bell)
{
    play->goal = bell->home;
}

static void step(Play *play, Thing *bell, uint32_t events)
{
    if (events & 1U << BELL_EVENT_STRIKE)
        play_cue(play, CUE_BELL);
    if (play->steps_since_outcome == RINGING_STEPS)
        dn_sequencer_then(&bell->sequencer, BELL_CLIP_STILL);
}

static void touch(Play *play, Thing *bell)
{
    dn_sequencer_play(&bell->sequencer, BELL_CLIP_RING);
    play_end(play, WON);
}

const Kind bell_kind = { "goal", ASSET_BELL, start, step, touch };
