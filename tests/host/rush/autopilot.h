/* Plays Rush on the PC, along a level's racing line, and finds runs that come to no harm. */
#pragma once

#include "base/pad_report.h"
#include "examples/rush/src/things/thing.h"

#include <glib.h>

/* How it plays for a while. All zero is flat out down the middle. */
typedef struct Whim {
    DnFixed aside;     /* Metres to the right of the line. */
    DnFixed top_speed; /* 0: no limit. */
    DnFixed jump_lead; /* Metres sooner. */
    int pause;         /* Steps to stand still. */
    int hop;           /* Steps until a jump for no reason, or 0. */
    bool saves_charge, spares_targets, ignores_gems;
} Whim;

typedef struct Pilot {
    int next; /* The point of the line that it is making for. */
    bool is_waiting;
    int jumping; /* Steps for which to hold the button. */
    bool uses_dpad;
    DnFixed thrift; /* The charge at which it boosts. */
    Whim whim;
    DnAngle stick;
    DnPadSample sample;
} Pilot;

/* Sets pilot->sample for the next step. */
void pilot_decide(Pilot *pilot, const Game *game, const Hero *hero);

typedef struct Moves {
    DnPadSample pads[MOST_HEROES];
} Moves;

/* Of Moves, one for each step to the end of the level. NULL if it is stuck. With seed 0 it
 * says where it had trouble. */
GArray *search_run(const DnLevel *level, Mode mode, bool uses_dpad, guint32 seed);

/* As dn_record_stop() gives it. */
GBytes *recording_of(const GArray *moves);
