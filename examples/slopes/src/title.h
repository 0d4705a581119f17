#pragma once

#include "zone.h"

/* Whether the player pressed Start before three idle seconds were up. */
bool title_show(int best_score);

void ending_show(const Tally *tally);
