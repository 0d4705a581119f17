/* Writes a detail in the layout of format/mesh.h. */
#pragma once

#include "compile/mesh/detail.h"

/* Where a detail's vertices are in each of its poses. */
typedef struct Placings {
    guint count;
    const Vec3 *positions; /* Pose by pose, each as long as Detail.vertices. */
} Placings;

/* How metres become mesh units. */
typedef struct MeshSpace {
    Vec3 centre;
    int unit_log2;
} MeshSpace;

/* The finest that holds the box, or FALSE if none does. */
gboolean mesh_space_for(Box box, const char *path, MeshSpace *space, GError **error);

/* Rounded to whole mesh units. */
Vec3 mesh_space_point(const MeshSpace *space, Vec3 point);

/* As a DnMeshVector. */
void put_vector(GByteArray *out, Vec3 vector);
void put_unit_vector(GByteArray *out, Vec3 direction);

/* The bytes of one part's share of a key: positions, then normals, padded to be even. */
guint part_key_size(const Part *part);

/*
 * Appends a DnMesh to `out`, which is aligned. With `keyed`, positions and normals are left to a
 * model's keys; `placings` then only sets the spheres.
 */
void mesh_write(GByteArray *out, const Detail *detail, const MeshSpace *space, Placings placings,
                bool keyed);
