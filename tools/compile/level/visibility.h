/* Which parts of a level can be seen from where; see format/visibility.h for the result. */
#pragma once

#include "compile/level/source.h"

#define VISIBILITY_DEFAULT_BYTES (128 * 1024)

/* Something that is shown or hidden as a whole. */
typedef struct VisibilityTarget {
    Box box; /* An empty one is never visible, and costs little. */
    /*
     * Polygon: the source's faces that it stands for, or pieces of them. Giving them culls more.
     * NULL: it is visible when any point of the box is, which also suits things that move there.
     */
    const GArray *polygons;
} VisibilityTarget;

/*
 * Returns a DnVisibilityTree of at most `max_bytes`, in which bit n is targets[n]. If a line from a
 * point reaches a target without meeting the visible side of an opaque face, the target's bit is
 * set for that point. Gaps under 5 mm count as closed.
 *
 * Where walls hide too little to pay, the result is a few bytes that call everything visible.
 */
GByteArray *visibility_compile(const LevelSource *source, const VisibilityTarget *targets,
                               guint count, gsize max_bytes);
