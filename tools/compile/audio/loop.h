/* Making the end of a sample repeat without a seam. */
#pragma once

#include "import/recording.h"

/* About where, as a fraction of the sample, the level is set at which the loop goes on. */
#define LOOP_ANCHOR 0.5

/* Loops between the last 30% and the last 50% of a mono recording, and blends the seam. */
void loop_make(Recording *mono);
