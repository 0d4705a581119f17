/*
 * The depth sort. Each CPU threads its commands into its own buckets through VDP1's links, so
 * sorting moves nothing and takes no lock; the master then joins the buckets end to end.
 *
 * Items whose depths overlap form a group. Buckets are dealt out to the groups each frame, so none
 * is spent on empty space and a lone model is sorted finely however far the view reaches.
 */
#pragma once

#include "gfx/list/work.h"
#include "saturn/sh2.h"

void dn_sort_reset(void);

/*
 * Finds or makes the group for `work` in a slot; NULL if the frame arena is full. Items come about
 * nearest first: neither this one nor any later begins nearer than `floor`.
 */
DnSortGroup *dn_sort_join(DnView *view, int slot, const DnSortedWork *work, DnFixed floor);

/* Deals out the buckets, once every item has joined. */
void dn_sort_plan(void);

DnChain *dn_sort_buckets(DnCpu cpu);

/* Appends the group's commands, then those of the nearer ones, and empties their buckets. */
void dn_sort_collect(const DnSortGroup *group, DnChain *chain);
