/* One drawing of a mesh: placed and culled by the master, then read by its parts' work items. */
#pragma once

#include "gfx/list/work.h"

#include <dn/mesh.h>

typedef struct DnInstance {
    DnFixed axes[3][3]; /* The mesh's x, y and z axes in the world, scale included. */
    DnVec3 centre;      /* In the world. */
    DnVec3 seen;        /* The same in view space. */
    DnFixed extent;     /* Bounds the view z of anything that the mesh's units can express. */
    const DnMesh *mesh;
    const DnStyle *style;         /* Or NULL. */
    const DnFixed *inverse_scale; /* Of each axis; NULL if all are 1. */
    const void *pose;             /* For the work function. */
} DnInstance;

/* What a part's work function is given. */
typedef struct DnPartJob {
    const DnInstance *instance;
    const DnMeshPart *part;
    bool whole; /* Wholly inside the view. */
} DnPartJob;

/*
 * Submits a work item for each part of `mesh` that may be seen. Returns the instance, for the
 * caller to give it a pose, or NULL if nothing was submitted.
 */
DnInstance *dn_instance_submit(DnView *view, const DnMesh *mesh, const DnMatrix *transform,
                               const DnStyle *style, DnWorkFunction function);

/* How a projector's z becomes view z, as dn_sort_key takes it for the sum of two `depth`s. */
typedef struct DnDepthScale {
    int32_t step;
    DnFixed origin;
} DnDepthScale;

/* Sets up worker->projector. Every part of an instance gets the same. */
DnDepthScale dn_instance_project(DnWorker *worker, const DnInstance *instance);

/* Writes the vector whose dot product with a DnMeshPlane is positive if the face shows. */
void dn_instance_eye(const DnInstance *instance, const DnView *view, int16_t eye[4]);

/* Turns a unit vector in the world into the mesh's space, with a length of at most 32767. */
void dn_instance_direction(const DnInstance *instance, const DnVec3 *direction, int32_t length,
                           int16_t out[3]);

bool dn_instance_is_mirrored(const DnInstance *instance);

/* Something at an offset in a mesh. */
DN_INLINE const void *dn_mesh_data(const DnMesh *mesh, uint32_t offset)
{
    return (const char *)mesh + offset;
}
