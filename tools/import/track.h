/* Reads the curves of a clip at one moment. Private to the importers. */
#pragma once

#include "import/source.h"

typedef struct Moment {
    const Source *source;
    const struct aiAnimation *clip;
    const json_t *gltf_clip; /* NULL for other formats. */
    double ticks;
} Moment;

double clip_ticks_per_second(const struct aiAnimation *clip);

/* Replaces the parts of a node's transform, relative to its parent, that `channel` animates. */
void track_move_node(const Moment *moment, const struct aiNodeAnim *channel,
                     struct aiMatrix4x4 *local);

/* Replaces a node's morph weights, if the clip animates them. */
void track_morph_weights(const Moment *moment, guint node, float *weights, guint count);
