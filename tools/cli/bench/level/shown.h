/* Works out from a frame's VDP1 list which compiled quad each pixel shows. */
#pragma once

#include "cli/bench/level/camera.h"
#include "cli/bench/level/compiled.h"

/* What shown_faces() gives in place of a face's index. */
enum { SHOWN_NOTHING = -1, SHOWN_UNKNOWN = -2 };

/*
 * Fills `shown`, of SCREEN_PIXELS, with indices into `faces` (CompiledFace). A command is known by
 * its corners: they are those of a face, or of a piece that halving it gives.
 */
void shown_faces(const guint8 *vram, const GArray *faces, const Camera *camera, int *shown);

/* Along the front normal, twice as long as the area. */
static inline Vec3 face_area_vector(const CompiledFace *face)
{
    return vec3_cross(vec3_sub(face->corners[2], face->corners[0]),
                      vec3_sub(face->corners[3], face->corners[1]));
}

static inline Vec3 face_point(const CompiledFace *face, float s, float t)
{
    return vec3_lerp(vec3_lerp(face->corners[0], face->corners[1], s),
                     vec3_lerp(face->corners[3], face->corners[2], s), t);
}
