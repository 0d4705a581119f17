/* What a build tells the user when it is done. */
#pragma once

#include "project/master.h"

char *report_make(const Plan *plan, const Master *master, const char *cue);

/* The same for an array of Cartridge. `paths` are by the kind of ROM. */
char *report_make_for_cartridges(const GArray *cartridges, char *const *paths);
