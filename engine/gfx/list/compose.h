/* Puts a frame's list together: erasing, the back layer, each view, the front layer. */
#pragma once

#include "gfx/list/list.h"

typedef struct DnComposed {
    DnListExtent list;
    uint32_t quads;
    uint32_t slave_cycles, master_wait_cycles;
} DnComposed;

/*
 * Gives the scene that is being loaded a list for `quads`, from its arena in high RAM, and forgets
 * whatever the open frame has drawn. Returns DN_OK, DN_ERR_ARGUMENT or DN_ERR_NO_RAM.
 */
DnResult dn_list_resize(int quads);

/* Drawing commands in the two layers so far. */
extern uint32_t dn_layer_quads;

/* Changes whenever the list is emptied. */
extern uint32_t dn_list_generation;

void dn_compose_begin(void);

/* The list clears the frame buffer from `first_dirty_line` down. */
DnComposed dn_compose_end(int first_dirty_line);
