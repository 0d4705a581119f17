/*
 * dn/ground.h: the paths of a 2D level: what is walked on, bumped into and hung from, and the
 * triggers along them. No hardware: it gives the same bits on a PC. Lengths are pixels.
 */
#pragma once

#include <dn/arena.h>
#include <dn/result.h>
#include <dn/vector2.h>

/** No point may be further than this many pixels from the origin, or from another, on an axis. */
#define DN_GROUND_EXTENT 30000

typedef struct DnMap DnMap;

/** What a path does. These are bits: a ledge may also be a bar. */
typedef enum DnGroundUse {
    DN_GROUND_SOLID = 1, /* From every side: a floor up to 50 degrees, else a wall or a ceiling. */
    DN_GROUND_LEDGE = 2, /* A floor from above, and nothing from below or the side. */
    DN_GROUND_BAR = 4,   /* Hands catch it. */
    DN_GROUND_FLOORS = DN_GROUND_SOLID | DN_GROUND_LEDGE,
} DnGroundUse;

typedef struct DnGroundPath {
    const DnVec2 *points; /* A path is closed if it ends on its first point. */
    uint16_t count;       /* 2 or more. */
    uint8_t uses;         /* DnGroundUse bits. 0: it is only drawn. */
    uint8_t surface;      /* The game's own number, for thorns or ice. */
    const char *look;     /* Which DnRoad draws it, or NULL. */
} DnGroundPath;

/** A gate that stands on a path, and reaches up from it without end. */
typedef struct DnTrigger {
    DnVec2 position;
    const char *name;
    int object; /* Its index in the map, for its properties; or the game's own number. */
} DnTrigger;

typedef struct DnGroundDesc {
    const DnGroundPath *paths;
    int path_count;
    const DnTrigger *triggers; /* Each is lowered onto the floor beneath it, if there is one. */
    int trigger_count;
    DnArena *arena; /* Required. All but the strings is copied there. */
} DnGroundDesc;

typedef struct DnGround2 {
    const DnGroundPath *paths; /* Open ones now run to the right, and closed ones clockwise. */
    const DnTrigger *triggers; /* From left to right. */
    int path_count, trigger_count;

    /* The rest is private. */
    const struct DnGroundIndex *index;
    const struct DnGroundSource *source;
    uint32_t edition;
} DnGround2;

/**
 * Returns DN_OK, DN_ERR_NO_RAM, or DN_ERR_ARGUMENT for a path of under 2 points or beyond
 * DN_GROUND_EXTENT. On failure *out is NULL and nothing stays allocated.
 */
DnResult dn_ground_make(const DnGroundDesc *desc, const DnGround2 **out);

/**
 * The same from a map's objects. Polylines, polygons and rectangles of the classes `ground`,
 * `ledge` and `bar` become paths, and objects of the class `trigger` triggers. docs/paths.md lists
 * their properties. The map must stay loaded. If `dione run --watch` replaces it, the
 * ground is made again in more of `arena`, and movers and roads follow.
 */
DnResult dn_ground_from_map(const DnMap *map, DnArena *arena, const DnGround2 **out);

typedef struct DnGroundHit {
    DnVec2 point;
    DnVec2 along; /* The piece of path that was hit, from its left end to its right. */
    const DnGroundPath *path;
} DnGroundHit;

/** Finds the first path with any of `uses`, at `point` or up to `reach` straight below it. */
bool dn_ground_below(const DnGround2 *ground, DnVec2 point, DnFixed reach, unsigned uses,
                     DnGroundHit *out);

/** Finds the first solid path on the way from `from` to `to`. */
bool dn_ground_ray(const DnGround2 *ground, DnVec2 from, DnVec2 to, DnGroundHit *out);

/**
 * The triggers that feet passed, either way, in a move from `from` to `to`, on the path or over it.
 * Give NULL as `after` for the first, and then the last result; NULL when there are no more.
 */
const DnTrigger *dn_ground_crossed(const DnGround2 *ground, DnVec2 from, DnVec2 to,
                                   const DnTrigger *after);
