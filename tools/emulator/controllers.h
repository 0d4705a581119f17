/* The PC's game controllers, in SDL's standard layout. They may come and go during a run. */
#pragma once

#include "emulator/pads.h"

typedef struct Controllers Controllers;

Controllers *controllers_open(void);
void controllers_free(Controllers *controllers);

/* Adds each controller to a player's pad: a new one takes the first player who has none. */
void controllers_read(Controllers *controllers, const Ports *ports, Controls *controls);
