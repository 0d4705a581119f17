#include "play.h"

static void start(Play *play, Thing *spring)
{
    spring->turn =
        (DnAngle)(dn_terrain_entity_number(play->terrain, spring->object, "angle", 0) / 360);
}

void spring_throw(Play *play, int object)
{
    for (Thing *thing = &play->things[play->first_awake]; thing < &play->things[play->end_awake];
         thing++) {
        if (thing->object == object)
            dn_sequencer_play(&thing->sequencer, SPRING_CLIP_THROW);
    }
    play_cue(play, CUE_SPRING);
}

const Kind spring_kind = { "spring", ASSET_SPRING, .start = start };
