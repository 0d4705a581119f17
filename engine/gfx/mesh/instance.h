/* One drawing of a mesh: placed and culled by the master, then read by its parts' work items. */
#pragma once

#include "gfx/list/work.h"

#include <dn/mesh.h>

enum { DN_UNIT_FRACTION_BITS = 8 };

typedef struct DnInstance {
    const DnMesh *mesh;
    const DnStyle *style;         /* Or NULL. */
    const DnFixed *inverse_scale; /* Of each axis; NULL if all are 1. */
    void (*draw_part)(void);      /* Draws the part that the worker has begun. */
    const void *pose;             /* For that function. */
    int32_t unit;       /* A mesh unit in 16.16 metres, with DN_UNIT_FRACTION_BITS more. */
    DnFixed extent;     /* Bounds the view z of anything that the mesh's units can express. */
    DnVec3 centre;      /* In the world. */
    DnVec3 seen;        /* The same in view space. */
    DnFixed axes[3][3]; /* The mesh's x, y and z axes in the world, scale included. */
    /* Only for a model. */
    bool mirrored;
    int8_t least_area; /* Of a face that is drawn, in half pixels. */
    /* Only there with an environment map: its two axes in the mesh's space, as long as a normal. */
    _Alignas(4) int16_t reflection[][3];
} DnInstance;

typedef struct DnPartJob {
    const DnInstance *instance;
    const DnMeshPart *part;
    bool whole; /* Wholly inside the view, which has no lens. */
} DnPartJob;

enum { DN_FEW_PARTS = 4 };

/* A work item: a few consecutive parts, which share their setting up if one CPU takes them all. */
typedef struct DnPartsJob {
    const DnInstance *instance;
    const DnMeshPart *first;
    uint8_t claims[DN_FEW_PARTS];
    uint8_t count;
    bool whole;
} DnPartsJob;

/*
 * Submits work items for the parts of `mesh` that may be seen. Returns the instance, for the
 * caller to give it a pose, or NULL if it is out of view.
 */
DnInstance *dn_instance_submit(DnView *view, const DnMesh *mesh, const DnMatrix *transform,
                               const DnStyle *style, void (*draw_part)(void));

/* Something at an offset in a mesh. */
DN_INLINE const void *dn_mesh_data(const DnMesh *mesh, uint32_t offset)
{
    return (const char *)mesh + offset;
}
