/* Gems score, fill the boost gauge, and by the two hundred give a life. */
#include "play.h"

enum { POINTS = 10, BOOST = 2, GEMS_FOR_A_LIFE = 200, MAX_LIVES = 9 };

static void touch(Play *play, Thing *gem)
{
    play->tally.score += POINTS;
    play->hero.boost = dn_min(play->hero.boost + BOOST, MAX_BOOST);
    play_cue(play, CUE_GEM);
    if (++play->tally.gems % GEMS_FOR_A_LIFE == 0) {
        play->tally.lives = dn_min(play->tally.lives + 1, MAX_LIVES);
        play_cue(play, CUE_CHIME);
    }
    gem->kind = &puff_kind;
    dn_sequencer_play(&gem->sequencer, GEM_CLIP_TAKEN);
}

const Kind gem_kind = { "gem", ASSET_GEM, .touch = touch };
