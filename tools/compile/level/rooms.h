/*
 * Space cut into convex rooms along the planes of opaque faces, with the openings between them.
 * The first cuts are axis-aligned, and go on until no box is longer than a given size.
 */
#pragma once

#include "compile/level/winding.h"
#include "import/scene.h"

/* Faces this near a plane lie in it, and each is taken as this much larger, to close cracks. */
#define ROOMS_TOLERANCE 0.0025F
/* Added to boxes, for rounding and for faces moved onto planes. */
#define ROOMS_SLACK (2 * ROOMS_TOLERANCE)

typedef struct RoomNode {
    Plane plane;
    int children[2];              /* Behind and in front; 0 in a leaf. Node 0 is the root. */
    Box box;                      /* What the axis-aligned cuts above it leave. */
    guint first_room, room_count; /* Those below it; one in a leaf. */
    bool is_boxed;                /* All cuts above it are of the first kind. */
} RoomNode;

/* What no face hides of the wall between two rooms, for sight in one direction. */
typedef struct Opening {
    guint from, to;
    Plane plane; /* Faces into `to`. */
    Box bounds;
} Opening;

typedef struct Room {
    Box bounds; /* Empty for a room too thin to have walls. */
    Vec3 centre;
    float volume;
    guint first_opening, opening_count; /* Those that lead out of it. */
} Room;

typedef struct Rooms {
    GArray *nodes;    /* RoomNode */
    GArray *rooms;    /* Room */
    GArray *openings; /* Opening */
} Rooms;

/* `bounds` holds the scene with room to spare. */
Rooms *rooms_new(const Scene *scene, Box bounds, float longest_box);
void rooms_free(Rooms *rooms);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rooms, rooms_free)

static inline RoomNode *rooms_node(const Rooms *rooms, int index)
{
    return &g_array_index(rooms->nodes, RoomNode, index);
}

static inline Room *rooms_room(const Rooms *rooms, guint index)
{
    return &g_array_index(rooms->rooms, Room, index);
}

static inline const Opening *room_openings(const Rooms *rooms, const Room *room)
{
    return &g_array_index(rooms->openings, Opening, room->first_opening);
}

/*
 * For rooms.c: finds the openings, and measures the rooms. `faces` has, for each node, a GPtrArray
 * of the opaque Polygon that lie in its plane.
 */
void rooms_connect(Rooms *rooms, const Scene *scene, const GPtrArray *faces);
