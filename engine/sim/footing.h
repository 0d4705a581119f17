/* How a sprinter meets the ground and the walls. sprinter.c decides how fast it goes. */
#pragma once

#include <dn/sprinter.h>

void dn_sprinter_leave_ground(DnSprinter *sprinter);

/* Moves it at its velocity, which turns with the ground and is stopped by walls. */
void dn_sprinter_travel(DnSprinter *sprinter, const DnWorld *world, DnFixed seconds);
