/* Divides a detail's faces into parts that fit the SH-2's on-chip RAM. */
#include "compile/mesh/detail.h"

#include "base/order.h"

/* Normals nearer than six degrees are within one step of light. */
#define SAME_LIGHT_COSINE 0.995F
/* A moving vertex costs memory in every key, so it is shared up to 30 degrees. */
#define SAME_MOVING_LIGHT_COSINE 0.866F

/* Parts are planned this full, since dividing doubles the vertices along the border. */
#define PLANNED_FILL 0.85F
/* Growing takes time by the square; among more faces than this a straight border costs little. */
#define MOST_FACES_GROWN 600

static void part_clear(gpointer part)
{
    g_array_unref(((Part *)part)->vertices);
}

static void detail_clear(gpointer data)
{
    Detail *detail = data;
    g_array_unref(detail->shape.quads);
    g_array_unref(detail->faces);
    g_array_unref(detail->vertices);
    g_array_unref(detail->parts);
}

GArray *details_new(void)
{
    GArray *details = g_array_new(FALSE, FALSE, sizeof(Detail));
    g_array_set_clear_func(details, detail_clear);
    return details;
}

void details_add(GArray *details, const Figure *figure, Shape shape, float sharpness)
{
    Detail detail = {
        .shape = shape,
        .texels_per_metre = sharpness * (float)option_int(figure->options, "texels") / figure->size,
        .faces = g_array_new(FALSE, FALSE, sizeof(Face)),
        .vertices = g_array_new(FALSE, FALSE, sizeof(Corner)),
        .parts = g_array_new(FALSE, FALSE, sizeof(Part)),
    };
    g_array_set_clear_func(detail.parts, part_clear);
    g_array_append_val(details, detail);
}

DnMeshBatch face_batch(const Face *face, bool by_winding)
{
    return (DnMeshBatch){
        .face_count = 1,
        .shading = face->shading,
        .command = face->fields.size ? DN_CMD_TEXTURED_QUAD : DN_CMD_POLYGON,
        .flags = (face->quad.tag & TAG_TWO_SIDED  ? DN_BATCH_TWO_SIDED
                  : by_winding && !face->mirrored ? DN_BATCH_COUNTER_CLOCKWISE
                                                  : 0),
    };
}

typedef struct Divider {
    Detail *detail;
    bool by_winding;
    int axis;
    guint *seen_in; /* By vertex: the last count that met it. */
    guint counts;
} Divider;

/* Faces lit by their own normal can use any vertex in the right place, so they choose last. */
static void make_vertices(Detail *detail, float same_light)
{
    g_autoptr(GHashTable) last_at = g_hash_table_new(NULL, NULL); /* Links are an index plus one. */
    g_autoptr(GArray) earlier = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < detail->faces->len * 8; i++) {
        bool first_pass = i < detail->faces->len * 4;
        Face *face = &g_array_index(detail->faces, Face, i / 4 % detail->faces->len);
        if (face_needs_vertex_normals(face) != first_pass)
            continue;
        const Corner *corner = &face->quad.corners[i % 4];
        guint last =
            GPOINTER_TO_UINT(g_hash_table_lookup(last_at, GUINT_TO_POINTER(corner->vertex)));
        guint link = last;
        while (link && first_pass &&
               vec3_dot(g_array_index(detail->vertices, Corner, link - 1).normal, corner->normal) <
                   same_light)
            link = g_array_index(earlier, guint, link - 1);
        if (!link) {
            g_array_append_val(detail->vertices, *corner);
            g_array_append_val(earlier, last);
            link = earlier->len;
            g_hash_table_insert(last_at, GUINT_TO_POINTER(corner->vertex), GUINT_TO_POINTER(link));
        }
        face->vertices[i % 4] = link - 1;
    }
}

static int batch_rank(const Face *face, bool by_winding)
{
    DnMeshBatch batch = face_batch(face, by_winding);
    return batch.shading << 16 | batch.command << 8 | batch.flags;
}

static int by_batch(gconstpointer a, gconstpointer b, gpointer data)
{
    const Divider *divider = data;
    return batch_rank(a, divider->by_winding) - batch_rank(b, divider->by_winding);
}

static int by_place(gconstpointer a, gconstpointer b, gpointer data)
{
    int axis = ((const Divider *)data)->axis;
    float difference = 0;
    for (int i = 0; i < 4; i++)
        difference += ((const Face *)a)->quad.corners[i].position.axis[axis] -
                      ((const Face *)b)->quad.corners[i].position.axis[axis];
    return ORDER(difference, 0);
}

/* A part turns all its normals into one kind of shade. */
static guint shade_rank(const Face *face)
{
    /* A model has one palette effect, whose range is narrower where it is textured. */
    return face->look ? 1 + face->look->textured : 0;
}

static int by_shade(gconstpointer a, gconstpointer b)
{
    return (int)shade_rank(a) - (int)shade_rank(b);
}

static Part gather_part(Divider *divider, guint first, guint count)
{
    Part part = { .first_face = first,
                  .face_count = count,
                  .vertices = g_array_new(FALSE, FALSE, sizeof(guint)) };
    divider->counts++;
    for (guint i = 0; i < count * 4; i++) {
        const Face *face = part_face(divider->detail, &part, i / 4);
        guint vertex = face->vertices[i % 4];
        if (divider->seen_in[vertex] != divider->counts)
            g_array_append_val(part.vertices, vertex);
        divider->seen_in[vertex] = divider->counts;
        part.vertex_normals |= face_needs_vertex_normals(face);
        part.face_normals |=
            face->shading == DN_SHADING_FLAT || face->shading == DN_SHADING_FLAT_GOURAUD;
    }
    return part;
}

/* At a crease, vertices differ only in their normals; the console moves and projects just one. */
static void put_copies_last(const Detail *detail, Part *part)
{
    const Corner *corners = (const Corner *)detail->vertices->data;
    guint *vertices = (guint *)part->vertices->data;
    guint copies[DN_PART_MAX_VERTICES];
    guint originals = 0;
    for (guint i = 0; i < part->vertices->len; i++) {
        guint same = 0;
        while (same < originals && corners[vertices[same]].vertex != corners[vertices[i]].vertex)
            same++;
        if (same == originals) {
            vertices[originals++] = vertices[i];
            continue;
        }
        part->copied[part->copy_count] = (guint8)same;
        copies[part->copy_count++] = vertices[i];
    }
    memcpy(vertices + originals, copies, part->copy_count * sizeof *copies);
}

static void sort_along_longest_side(Divider *divider, Face *faces, guint count)
{
    Box box = box_empty();
    for (guint i = 0; i < count; i++)
        box = box_include(box, quad_at(&faces[i].quad, 0.5F, 0.5F).position);
    Vec3 size = box_size(box);
    divider->axis = size.y > size.x;
    divider->axis = size.z > size.axis[divider->axis] ? 2 : divider->axis;
    g_qsort_with_data(faces, (int)count, sizeof *faces, by_place, divider);
}

/*
 * Brings `wanted` faces to the front, each time the one that adds the fewest vertices, and among
 * equals the earliest. The border then follows the gaps between limbs instead of cutting them.
 */
static void grow_from_the_first(Divider *divider, Face *faces, guint count, guint wanted)
{
    divider->counts++;
    for (guint taken = 0; taken < wanted; taken++) {
        guint best = taken, fewest = G_MAXUINT;
        for (guint i = taken; i < count && fewest > 0; i++) {
            guint added = 0;
            for (int corner = 0; corner < 4; corner++)
                added += divider->seen_in[faces[i].vertices[corner]] != divider->counts;
            if (added < fewest) {
                fewest = added;
                best = i;
            }
        }
        Face face = faces[best];
        memmove(&faces[taken + 1], &faces[taken], (best - taken) * sizeof *faces);
        faces[taken] = face;
        for (int corner = 0; corner < 4; corner++)
            divider->seen_in[face.vertices[corner]] = divider->counts;
    }
}

static void divide(Divider *divider, guint first, guint count)
{
    Face *faces = &g_array_index(divider->detail->faces, Face, first);
    g_qsort_with_data(faces, (int)count, sizeof *faces, by_batch, divider);
    guint batches = 1;
    for (guint i = 1; i < count; i++)
        batches += by_batch(&faces[i - 1], &faces[i], divider) != 0;
    Part part = gather_part(divider, first, count);
    float fill =
        MAX((float)part.vertices->len / DN_PART_MAX_VERTICES, (float)count / DN_PART_MAX_FACES);
    if (fill <= 1 && batches <= DN_PART_MAX_BATCHES) {
        put_copies_last(divider->detail, &part);
        g_array_append_val(divider->detail->parts, part);
        return;
    }
    part_clear(&part);
    sort_along_longest_side(divider, faces, count);
    guint parts = MAX((guint)ceilf(fill / PLANNED_FILL), 2);
    guint lower = count * (parts / 2) / parts;
    if (count <= MOST_FACES_GROWN)
        grow_from_the_first(divider, faces, count, lower);
    divide(divider, first, lower);
    divide(divider, first + lower, count - lower);
}

void detail_divide(Detail *detail, bool by_winding, bool moves)
{
    make_vertices(detail, moves ? SAME_MOVING_LIGHT_COSINE : SAME_LIGHT_COSINE);
    g_autofree guint *seen_in = g_new0(guint, detail->vertices->len);
    Divider divider = { .detail = detail, .by_winding = by_winding, .seen_in = seen_in };
    g_array_sort(detail->faces, by_shade);
    const Face *faces = (const Face *)detail->faces->data;
    for (guint first = 0, end = 1; end <= detail->faces->len; end++) {
        if (end == detail->faces->len || by_shade(&faces[first], &faces[end]) != 0) {
            divide(&divider, first, end - first);
            first = end;
        }
    }
}

void detail_report(const Detail *detail, const Figure *figure)
{
    if (detail->shape.simplified)
        asset_note(figure->build,
                   "%u triangles simplified to %u quads, moving its surface by about %.2g m",
                   figure->scene->polygons->len, detail->faces->len, detail->shape.error);
    else
        asset_note(figure->build, "%u quads", detail->faces->len);
}
