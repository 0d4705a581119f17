/* What a build tells the user when it is done. */
#pragma once

#include "project/master.h"

char *report_make(const Plan *plan, const Master *master, const char *cue);
