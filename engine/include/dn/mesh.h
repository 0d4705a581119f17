/*
 * dn/mesh.h: drawing rigid meshes, and making them at run time. Master SH-2 only.
 *
 * All the quads of all the meshes in a view are sorted together, far to near.
 */
#pragma once

#include <dn/arena.h>
#include <dn/vdp1.h>
#include <dn/view.h>

typedef struct DnMesh DnMesh;

/** Finds a loaded `mesh` asset. It lives as long as its scene. Fails as dn_asset_find does. */
DnResult dn_mesh_find(DnAssetId asset, const DnMesh **out);

/**
 * Draws `mesh` where `transform` puts it in the world. The transform is copied. It may turn, move,
 * mirror, and scale along the mesh's own axes by 1/100 to 100, but not shear. The mesh is read
 * until dn_frame_end returns.
 */
void dn_mesh_draw(DnView *view, const DnMesh *mesh, const DnMatrix *transform);

/** How one instance differs from the rest. All zero changes nothing. */
typedef struct DnStyle {
    /* Added to red, green and blue, -31 to 31, on lit faces. */
    int8_t tint[3];
    uint8_t bank;       /* 0 to 15: moves palette materials on by so many rows of 32 colours. */
    uint16_t mode;      /* DN_MODE_ bits to add, such as DN_MODE_CHECKERBOARD. */
    DnFixed depth_bias; /* Metres by which it sorts nearer than it is. */
} DnStyle;

/** The same with a style, which is copied. */
void dn_mesh_draw_styled(DnView *view, const DnMesh *mesh, const DnMatrix *transform,
                         const DnStyle *style);

typedef struct DnSphere {
    DnVec3 centre;
    DnFixed radius;
} DnSphere;

/** A sphere round the mesh, in its own metres. */
DnSphere dn_mesh_bounds(const DnMesh *mesh);

int dn_mesh_quad_count(const DnMesh *mesh);

typedef enum DnLighting {
    DN_LIGHTING_NONE,
    DN_LIGHTING_FLAT,   /* One level for each quad. */
    DN_LIGHTING_SMOOTH, /* Gouraud, from the vertices' normals. */
} DnLighting;

typedef struct DnQuad {
    /* Vertex numbers, counter-clockwise as seen from the front. A triangle repeats its last. They
     * show a texture's top left, bottom left, bottom right and top right. */
    uint16_t corners[4];
    const DnTexture *texture; /* NULL: a plain colour. Colour-bank textures take no light. */
    uint16_t colour;          /* DN_RGB, or a colour RAM entry, which takes no light. */
    bool two_sided;
} DnQuad;

typedef struct DnMeshDesc {
    const DnVec3 *positions; /* Metres, within 8,000 of the origin. */
    const DnVec3 *normals;   /* Any length. NULL: the mean of the quads round each vertex. */
    const uint16_t *colours; /* NULL, or a DN_RGB for each vertex, added as light is; makes any
                                lighting smooth. */
    const DnQuad *quads;
    uint16_t vertex_count, quad_count;
    DnLighting lighting;
    DnArena *arena; /* NULL: the scene arena in high RAM. */
} DnMeshDesc;

/**
 * Makes a mesh that draws as fast as a compiled one, provided that neighbouring quads come together
 * in `quads`. Nothing in `desc` is retained. The mesh lives until its arena is emptied.
 *
 * Returns DN_OK, DN_ERR_ARGUMENT or DN_ERR_NO_RAM. On failure *out is NULL and nothing stays
 * allocated.
 */
DnResult dn_mesh_make(const DnMeshDesc *desc, const DnMesh **out);
