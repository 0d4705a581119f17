/* A ground's paths as pieces, filed in columns, and how far a box can move among them. */
#pragma once

#include <dn/ground.h>

#define DN_GROUND_COLUMN_BITS 22 /* 64 pixels. */
#define DN_GROUND_SKIN                                                                             \
    DN_FIX(0.02) /* Boxes stop this short, so that rounding never lets them in. */

typedef struct DnPiece {
    DnVec2 left, right;
    DnFixed top, bottom;
    const DnGroundPath *path;
    uint8_t uses;
    bool is_steep;
    bool is_underside; /* Its path runs along it to the left. */
} DnPiece;

typedef struct DnGroundIndex {
    int first_column, columns;
    uint32_t *starts; /* Where each column begins in `pieces`, and where the last ends. */
    const DnPiece **pieces;
} DnGroundIndex;

/* The map that a ground was read from. A pointer, so that a game without maps links none of them.
 */
typedef struct DnGroundSource {
    const DnMap *map;
    DnArena *arena;
    DnResult (*read)(const DnMap *map, DnArena *arena, const DnGround2 **out);
} DnGroundSource;

/* Reads the ground again if assets have been replaced, and returns its edition. */
uint32_t dn_ground_refresh(const DnGround2 *ground);

/* A long piece may come more than once. */
typedef struct DnPieces {
    const DnPiece *const *at, *const *end;
} DnPieces;

DnPieces dn_ground_between(const DnGround2 *ground, DnFixed left, DnFixed right);

/* Makes a ground of paths and triggers that are in `arena` already, and are put in order there. */
DnResult dn_ground_finish(DnGroundPath *paths, int path_count, DnTrigger *triggers,
                          int trigger_count, DnArena *arena, const DnGround2 **out);

DN_INLINE bool dn_path_is_closed(const DnGroundPath *path)
{
    DnVec2 first = path->points[0], last = path->points[path->count - 1];
    return first.x == last.x && first.y == last.y;
}

DnPiece dn_piece_make(const DnGroundPath *path, DnVec2 a, DnVec2 b);

/* For a piece that is not upright. Beyond an end, the height of that end. */
DnFixed dn_piece_y(const DnPiece *piece, DnFixed x);

typedef struct DnStop {
    DnFixed distance;     /* How far the box goes, of the same sign as was asked. */
    const DnPiece *piece; /* What stopped it, or NULL. */
    bool slips;           /* Going down, it met the face of a steep piece, not its top end. */
} DnStop;

DnStop dn_ground_sweep_x(const DnGround2 *ground, const DnRect *box, DnFixed distance);

/* Going down, ledges stop it too. */
DnStop dn_ground_sweep_y(const DnGround2 *ground, const DnRect *box, DnFixed distance);
