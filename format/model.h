/*
 * A compiled animated model. Big-endian; offsets count bytes from the start of the DnModel, which
 * is aligned to DN_MESH_ALIGN. Names are offsets of text that ends with a zero.
 *
 * Whatever moved the source (bones, morphs, nodes), it is stored as keys: whole poses, between
 * which the console blends in straight lines. A clip is a row of timed steps, each naming a key, so
 * clips may share keys and space them unevenly.
 */
#pragma once

#include "format/mesh.h"

#define DN_MODEL_MAGIC 0x444E4D4FU /* "DNMO" */

enum {
    DN_MODEL_VERSION = 1,
    DN_MODEL_NORMALS = 256,
    DN_MODEL_MAX_EVENTS = 32, /* Different names. */
};

/*
 * The model at one level of detail. Its DnMesh (with offsets from its own start, as ever) differs
 * from a rigid one thus:
 * - Its units, its sphere and its parts' spheres hold every key.
 * - `planes` is 0: faces are culled by winding. See DN_BATCH_COUNTER_CLOCKWISE.
 * - A part's `positions` and `normals` are offsets within a key. Normals are one byte each, numbers
 *   in the normal table: one for each vertex unless vertex_shade is DN_VERTEX_SHADE_NONE, and then
 *   one for each face if any batch is DN_SHADING_FLAT or DN_SHADING_FLAT_GOURAUD.
 */
typedef struct DnModelDetail {
    uint32_t mesh;     /* Aligned to DN_MESH_ALIGN. */
    uint32_t keys;     /* key_count keys; even. */
    uint32_t key_size; /* Even. */
    int32_t error;     /* How far it strays from the first detail, in 16.16 metres; rising. */
} DnModelDetail;

typedef struct DnModelStep {
    int32_t time; /* 16.16 seconds: 0 in a clip's first step, then rising by at least 4. */
    int32_t rate; /* 1 / the time to the next step, in 16.16; 0 in the last. */
    uint32_t key;
} DnModelStep;

typedef struct DnModelEvent {
    int32_t time;    /* Within the clip. */
    uint32_t number; /* In the model's event_names. */
} DnModelEvent;

/* A clip lasts until its last step. One that loops should end on its first key. */
typedef struct DnModelClip {
    uint32_t name;
    uint32_t steps;      /* DnModelStep[step_count]. */
    uint32_t events;     /* DnModelEvent[event_count]. */
    uint16_t step_count; /* At least 1. */
    uint16_t event_count;
} DnModelClip;

/* Where an attachment point is in one key. */
typedef struct DnModelPoint {
    int32_t position[3];  /* The model's 16.16 metres. */
    DnMeshVector axes[3]; /* Its x, y and z axes, of length DN_MESH_NORMAL_ONE. */
    uint16_t unused;
} DnModelPoint;

typedef struct DnModel {
    uint32_t magic;
    uint16_t version;
    uint16_t key_count;
    uint16_t detail_count, clip_count; /* At least 1 each. */
    uint16_t point_count, event_count;
    uint32_t details;     /* DnModelDetail[detail_count], the finest first. */
    uint32_t clips;       /* DnModelClip[clip_count]. */
    uint32_t normals;     /* DnMeshVector[DN_MODEL_NORMALS], of length DN_MESH_NORMAL_ONE. */
    uint32_t points;      /* DnModelPoint[key_count][point_count]. */
    uint32_t point_names; /* uint32_t[point_count]. */
    uint32_t event_names; /* uint32_t[event_count]. */
} DnModel;

_Static_assert(sizeof(DnModel) == 40 && sizeof(DnModelPoint) == 32, "no hidden padding");
