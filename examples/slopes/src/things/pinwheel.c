/* A checkpoint. */
#include "play.h"

static void start(Play *play, Thing *pinwheel)
{
    if (play->tally.has_checkpoint && play->tally.checkpoint.x >= pinwheel->home.x)
        dn_sequencer_play(&pinwheel->sequencer, PINWHEEL_CLIP_SPIN);
}

static void touch(Play *play, Thing *pinwheel)
{
    if (pinwheel->sequencer.clip == PINWHEEL_CLIP_SPIN)
        return;
    dn_sequencer_play(&pinwheel->sequencer, PINWHEEL_CLIP_SPIN);
    play->tally.has_checkpoint = true;
    play->tally.checkpoint = pinwheel->home;
    play_cue(play, CUE_CHIME);
}

const Kind pinwheel_kind = { "pinwheel", ASSET_PINWHEEL, .start = start, .touch = touch };
