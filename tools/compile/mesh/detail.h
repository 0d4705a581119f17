/* One version of a figure as the console draws it: faces with their paint, in parts. */
#pragma once

#include "compile/mesh/shape.h"

typedef struct Face {
    Quad quad;
    const PaletteLook *look; /* NULL for an ordinary material. */
    guint8 order[4];         /* The quad's corner at each of VDP1's. */
    bool mirrored;           /* `order` runs clockwise. */
    bool invisible;
    DnShading shading;
    DnTexture fields;  /* `size` is 0 without a texture. */
    guint16 paint[4];  /* By the quad's corners. */
    guint vertices[4]; /* The same; into Detail.vertices. */
} Face;

/* A run of the detail's faces. */
typedef struct Part {
    guint first_face, face_count;
    GArray *vertices; /* Of guint, into Detail.vertices. */
    guint copy_count; /* The last vertices, which are where an earlier one is. */
    guint8 copied[DN_PART_MAX_VERTICES];
    bool vertex_normals, face_normals;
} Part;

typedef struct Detail {
    Shape shape;
    float texels_per_metre;
    GArray *faces;
    GArray *vertices; /* Corner */
    GArray *parts;
} Detail;

/* An empty array of Detail, which frees what its elements hold. */
GArray *details_new(void);

/* Takes the shape's quads. `sharpness` is its share of the figure's texel density. */
void details_add(GArray *details, const Figure *figure, Shape shape, float sharpness);

/* Makes every detail's faces, and uploads and reports the textures that they share. */
gboolean details_paint(GArray *details, const Figure *figure, GError **error);

/* Makes vertices and parts, and reorders the faces. `by_winding`: the mesh will have no planes. */
void detail_divide(Detail *detail, bool by_winding, bool moves);

/* Says in the build report what it came to. */
void detail_report(const Detail *detail, const Figure *figure);

/* The batch that a face belongs in, with a count of one. */
DnMeshBatch face_batch(const Face *face, bool by_winding);

static inline bool face_needs_vertex_normals(const Face *face)
{
    return face->shading == DN_SHADING_SMOOTH || face->shading == DN_SHADING_PAINTED_LIT;
}

static inline guint part_position_count(const Part *part)
{
    return part->vertices->len - part->copy_count;
}

static inline const Face *part_face(const Detail *detail, const Part *part, guint index)
{
    return &g_array_index(detail->faces, Face, part->first_face + index);
}
