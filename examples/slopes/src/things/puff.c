/* Smoke and sparkles: they play their clip once, and go. */
#include "play.h"

static void step(Play *play, Thing *puff, uint32_t events)
{
    (void)play, (void)events;
    if (puff->sequencer.finished)
        puff->kind = NULL;
}

const Kind puff_kind = { "puff", ASSET_PUFF, .step = step };
