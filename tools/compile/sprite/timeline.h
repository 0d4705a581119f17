/* What a sprite does in time: its sheet's clips and the options that add to them, as steps. */
#pragma once

#include "compile/asset.h"
#include "import/sheet/sheet.h"

typedef struct Step {
    guint frame;
    double seconds;
    guint32 events;
} Step;

typedef struct Stretch {
    guint first_step, step_count;
    guint next; /* A clip, or DN_SPRITE_NO_CLIP. */
} Stretch;

typedef struct Timeline {
    GArray *steps;     /* Of Step. */
    GArray *stretches; /* Of Stretch: one for each of the sheet's clips. */
} Timeline;

void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

extern const OptionSpec timeline_options[];

/* Also gives the sheet at least one clip, each frame a pivot, and the options' boxes and events. */
Timeline *timeline_make(Sheet *sheet, const Options *options, GError **error);

/* Writes the sheet's clips out as steps. A frame with no duration of its own gets `seconds`. */
Timeline *timeline_of_clips(const Sheet *sheet, double seconds, GError **error);
