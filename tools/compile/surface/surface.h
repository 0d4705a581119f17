/*
 * From an artist's faces to the quads that VDP1 draws. Arrays are GArrays of Polygon or of Quad;
 * `materials` is Scene.materials. Material, node and tag carry through every operation.
 */
#pragma once

#include "import/scene.h"

/* The points p with dot(normal, p) == distance. The normal is unit length and points to the front.
 */
typedef struct Plane {
    Vec3 normal;
    float distance;
} Plane;

/* Counter-clockwise. A triangle repeats its last corner. */
typedef struct Quad {
    guint material, node, tag;
    Vec3 normal;
    Corner corners[4];
} Quad;

static inline GArray *quads_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Quad));
}

bool quad_is_triangle(const Quad *quad);
float quad_area(const Quad *quad);

/* The point that VDP1 draws at (s, t): s runs from corner 0 to 1 and t from corner 0 to 3. */
Corner quad_at(const Quad *quad, float s, float t);

typedef struct MergeOptions {
    bool across_nodes;   /* Lets different objects merge; the result keeps either's node. */
    bool ignore_normals; /* Merges even where smooth shading would change. */
} MergeOptions;

/*
 * Joins coplanar neighbours of one material, tag and UV map (give or take whole repeats) into as
 * few convex polygons as it can, rectangles for preference. Neighbours may meet at T-junctions, and
 * the result has them too. Corners vanish only where vertex colours stay as they were. Returns a
 * new array. `options` may be NULL.
 */
GArray *surface_merge(const GArray *polygons, const GArray *materials, const MergeOptions *options);

typedef enum Side { SIDE_ON = 0, SIDE_FRONT = 1, SIDE_BACK = 2, SIDE_BOTH = 3 } Side;

/* Corners within `epsilon` of the plane count as on it. */
Side polygon_side(const Polygon *polygon, Plane plane, float epsilon);

/*
 * Appends the parts on each side to `front` and `back`, either of which may be NULL, and neither of
 * which may hold `polygon`. One that lies in the plane goes to the side that it faces.
 */
Side polygon_split(const Polygon *polygon, Plane plane, float epsilon, GArray *front, GArray *back);

/*
 * Appends quads that cover `polygon`, with sides of about `size` at most (INFINITY: do not cut).
 * A tiling texture is cut on its repeat grid, a power of two of repeats (or 1/2, 1/4...) to a cell,
 * so that whole cells share one texture and the cuts for twice the size are among these. A strip
 * too thin to be worth a quad stays with its neighbour, which may then be a quarter over `size`.
 */
void polygon_cut(const Polygon *polygon, const Material *material, float size, GArray *quads);

/* polygon_cut() for each polygon. Returns a new array. */
GArray *surface_cut(const GArray *polygons, const GArray *materials, float size);

/*
 * Joins triangles that share an edge, material, tag and the corners' UVs into convex quads, in
 * place. A quad may fold by up to `max_bend` radians, which suits terrain and curved models.
 */
void quads_pair(GArray *quads, float max_bend);

/* For moving models, whose triangles must stay together and fairly flat in every pose. */
typedef struct PairRule {
    float max_bend;
    bool by_vertex; /* Edges are shared where Corner.vertex agrees, whatever the positions. */
    float (*fold)(const Quad *quad, void *user); /* The worst quad_fold(); NULL: as it stands. */
    void *user;
} PairRule;

void quads_pair_by_rule(GArray *quads, const PairRule *rule);

/* The angle between the two triangles on the diagonal from corner 0 to corner 2, in radians. */
float quad_fold(const Vec3 corners[4]);
