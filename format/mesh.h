/* A compiled mesh. Big-endian; offsets count bytes from the start of the DnMesh, which is aligned
 * to 16.
 *
 * A mesh is cut into parts, each small enough for its projected vertices to stay in the SH-2's
 * on-chip RAM. A part is what one CPU takes at a time and what is culled as a whole, so it should
 * be compact in space. Its faces are grouped into batches that one loop can draw. A face is always
 * a quad; a triangle repeats a corner. */
#pragma once

#include "format/vdp1.h"

#include <stdint.h>

#define DN_MESH_MAGIC 0x444E4D53U /* "DNMS" */

enum {
    DN_MESH_VERSION = 1,
    DN_MESH_ALIGN = 16, /* A cache line. */
    DN_PART_MAX_VERTICES = 128,
    DN_PART_MAX_FACES = 160,
    DN_PART_MAX_BATCHES = 16,
    DN_MESH_MAX_COORD = 16383, /* Either sign. */
    DN_MESH_NORMAL_ONE = 16384,
    DN_MESH_CORNER_STRIDE = 8, /* The size of a projected vertex. */
};

typedef struct DnMeshVector {
    int16_t x, y, z;
} DnMeshVector;

/* The face shows to an eye at p, in mesh units, if normal . p / DN_MESH_NORMAL_ONE > distance.
 * For a bent quad, give the smallest distance among its corners. */
typedef struct DnMeshPlane {
    DnMeshVector normal; /* Outward; its length is DN_MESH_NORMAL_ONE. */
    int16_t distance;
} DnMeshPlane;

/* One cache line. Culling goes by the plane, so corners may run either way round: flip and turn a
 * texture by reordering them. */
typedef struct DnMeshFace {
    _Alignas(4) uint16_t corners[4]; /* The part's vertex numbers, times DN_MESH_CORNER_STRIDE. */
    /* The DnCommand fields of the same names, final. `mode` has DN_MODE_GOURAUD unless the shading
     * is DN_SHADING_NONE or DN_SHADING_FLAT, and no clipping bits. */
    uint16_t mode, colour, texture, size;
} DnMeshFace;

/* Light is added to a colour, as VDP1's Gouraud shading does, so it needs RGB pixels: an RGB
 * polygon or texture, or a look-up table of RGB colours. Colour-bank textures go unlit. */
typedef enum DnShading {
    DN_SHADING_NONE,         /* A plain colour or texture. */
    DN_SHADING_FLAT,         /* An RGB polygon, lit by the face's normal. */
    DN_SHADING_FLAT_GOURAUD, /* Lit by the face's normal through a Gouraud table: for textures. */
    DN_SHADING_SMOOTH,       /* Each corner gets its vertex's shade: see DnVertexShade. */
    DN_SHADING_PAINTED,      /* The face's own Gouraud table: vertex colours, or palette UVs. */
    DN_SHADING_PAINTED_LIT,  /* The sum of the last two. */
    DN_SHADING_COUNT,
} DnShading;

/* What a part's vertex normals are turned into. */
typedef enum DnVertexShade {
    DN_VERTEX_SHADE_NONE,  /* The part has no normals, and no smooth or painted-lit batch. */
    DN_VERTEX_SHADE_LIGHT, /* The colour of the light. */
    /* Red runs from shade_min[0] in the shade to shade_max[0] in the light; the rest are 16. */
    DN_VERTEX_SHADE_METAL,
    /* Red runs from shade_min[0] facing left to shade_max[0] facing right, green likewise by
     * element 1 from facing up to facing down; blue is 16. */
    DN_VERTEX_SHADE_ENVIRONMENT,
} DnVertexShade;

enum {
    DN_BATCH_TWO_SIDED = 1,
    /* Only for models, which have no planes and are culled by winding: seen from the front, the
     * corners run counter-clockwise instead of clockwise. */
    DN_BATCH_COUNTER_CLOCKWISE = 2,
};

/* The part's next face_count faces. */
typedef struct DnMeshBatch {
    uint8_t face_count; /* At least 1. */
    uint8_t shading;    /* DnShading. */
    uint8_t command;    /* DN_CMD_POLYGON or DN_CMD_TEXTURED_QUAD, with any DN_CMD_FLIP_ bits. */
    uint8_t flags;      /* DN_BATCH_ values. */
} DnMeshBatch;

typedef struct DnMeshPart {
    DnMeshVector centre; /* A sphere round its vertices, in mesh units. */
    uint16_t radius;
    uint8_t vertex_count, face_count, batch_count;
    uint8_t vertex_shade;               /* DnVertexShade. */
    uint8_t shade_min[2], shade_max[2]; /* 0 to 31. */
    uint32_t positions; /* DnMeshVector[vertex_count - copy_count], in mesh units. */
    uint32_t normals;   /* DnMeshVector[vertex_count], as a plane's; or 0. */
    uint32_t planes;    /* DnMeshPlane[face_count]. */
    uint32_t faces;     /* DnMeshFace[face_count], aligned to DN_MESH_ALIGN. */
    uint32_t batches;   /* DnMeshBatch[batch_count]. */
    uint32_t paint;     /* DnGouraud[face_count], aligned to 4; 0 if no batch is painted. */
    /* The last so many vertices have a normal but no position: each repeats an earlier one's, whose
     * number is in a uint8_t[copy_count] straight after the batches. */
    uint8_t copy_count;
    uint8_t unused[3];
} DnMeshPart;

/* A point p, in mesh units, lies at centre + p * 2^unit_log2 in the model's 16.16 metres. */
typedef struct DnMesh {
    uint32_t magic;
    uint16_t version;
    uint16_t part_count;
    int32_t centre[3];
    int32_t radius; /* Of a sphere about `centre` that holds every vertex; 16.16 metres. */
    uint32_t face_count;
    int32_t unit_log2; /* -8 to 15: the least that keeps within DN_MESH_MAX_COORD. */
    DnMeshPart parts[];
} DnMesh;

_Static_assert(sizeof(DnMeshFace) == DN_MESH_ALIGN, "a face is one cache line");
_Static_assert(sizeof(DnMeshPart) == 44 && sizeof(DnMesh) == 32, "no hidden padding");
