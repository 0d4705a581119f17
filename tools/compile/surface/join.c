#include "compile/surface/edges.h"
#include "compile/surface/merge.h"

#define UV_TOLERANCE_TEXELS 0.4F
#define COPLANAR_COSINE 0.9999F

Sheet sheet_of(const Merge *merge, const Polygon *polygon)
{
    Sheet sheet = { .polygon = polygon,
                    .material = &g_array_index(merge->materials, Material, polygon->material) };
    polygon_uv_gradients(polygon, sheet.gradient);
    return sheet;
}

Vec2 sheet_uv(const Sheet *sheet, Vec3 position)
{
    const Corner *origin = sheet->polygon->corners;
    Vec3 offset = vec3_sub(position, origin->position);
    return (Vec2){ origin->uv.x + vec3_dot(offset, sheet->gradient[0]),
                   origin->uv.y + vec3_dot(offset, sheet->gradient[1]) };
}

static float whole_repeats(float difference, Wrap wrap)
{
    if (wrap == WRAP_CLAMP)
        return 0;
    return wrap == WRAP_MIRROR ? 2 * roundf(difference / 2) : roundf(difference);
}

/* Exporters round UVs to a few digits, so large ones are allowed more error. */
static bool uv_matches(float a, float b, int texels)
{
    return fabsf(a - b) <= MAX(UV_TOLERANCE_TEXELS / (float)MIN(texels, 128), fabsf(a) * 2e-5F);
}

bool sheet_holds(const Merge *merge, const Sheet *sheet, const Polygon *other, Vec2 *shift)
{
    const Polygon *own = sheet->polygon;
    if (own->material != other->material || own->tag != other->tag ||
        (own->node != other->node && !merge->options.across_nodes) ||
        vec3_dot(own->normal, other->normal) < COPLANAR_COSINE)
        return false;
    const Image *image = sheet->material->image;
    Vec2 first = sheet_uv(sheet, other->corners[0].position);
    *shift = (Vec2){ whole_repeats(first.x - other->corners[0].uv.x, sheet->material->wrap[0]),
                     whole_repeats(first.y - other->corners[0].uv.y, sheet->material->wrap[1]) };
    for (guint i = 0; i < other->count; i++) {
        const Corner *corner = &other->corners[i];
        Vec3 offset = vec3_sub(corner->position, own->corners[0].position);
        if (fabsf(vec3_dot(offset, own->normal)) > merge->tolerance)
            return false;
        Vec2 uv = sheet_uv(sheet, corner->position);
        if (image && !(uv_matches(uv.x, corner->uv.x + shift->x, image->width) &&
                       uv_matches(uv.y, corner->uv.y + shift->y, image->height)))
            return false;
    }
    return true;
}

bool merge_shading_matches(const Merge *merge, const Corner *a, const Corner *b)
{
    return colours_match(a->colour, b->colour) &&
           (merge->options.ignore_normals || normals_match(a->normal, b->normal));
}

bool merge_is_plain(const Merge *merge, const Polygon *polygon)
{
    for (guint i = 1; i < polygon->count; i++)
        if (!merge_shading_matches(merge, &polygon->corners[0], &polygon->corners[i]))
            return false;
    return true;
}

typedef enum Joint { JOINT_CONCAVE, JOINT_NEEDED, JOINT_NEEDLESS } Joint;

static Joint judge_joint(const Merge *merge, const Corner *before, const Corner *joint,
                         const Corner *after, Vec3 normal)
{
    float in = vec3_distance(before->position, joint->position);
    float out = vec3_distance(joint->position, after->position);
    float bulge = corner_turn(before, joint, after, normal) * in * out / (in + out);
    bool doubles_back = vec3_dot(vec3_sub(joint->position, before->position),
                                 vec3_sub(after->position, joint->position)) < 0;
    if (fabsf(bulge) > merge->tolerance || doubles_back)
        return bulge > 0 ? JOINT_NEEDED : JOINT_CONCAVE;
    Corner between = corner_lerp(before, after, in / (in + out));
    return merge_shading_matches(merge, &between, joint) ? JOINT_NEEDLESS : JOINT_NEEDED;
}

static const Corner *corner_after(const Polygon *polygon, guint corner, guint steps)
{
    return &polygon->corners[(corner + steps) % polygon->count];
}

/* Replaces `a` with the union, if that is convex and looks the same. */
static bool try_join(const Merge *merge, Polygon *a, guint a_edge, const Polygon *b, guint b_edge)
{
    Vec2 shift;
    Sheet sheet = sheet_of(merge, a);
    if (!sheet_holds(merge, &sheet, b, &shift) ||
        !merge_shading_matches(merge, corner_after(a, a_edge, 0), corner_after(b, b_edge, 1)) ||
        !merge_shading_matches(merge, corner_after(a, a_edge, 1), corner_after(b, b_edge, 0)))
        return false;
    Corner outline[2 * POLYGON_MAX_CORNERS];
    guint total = 0;
    for (guint i = 1; i <= a->count; i++)
        outline[total++] = *corner_after(a, a_edge, i);
    for (guint i = 2; i < b->count; i++, total++) {
        outline[total] = *corner_after(b, b_edge, i);
        outline[total].uv = (Vec2){ outline[total].uv.x + shift.x, outline[total].uv.y + shift.y };
    }

    Polygon joined = *a;
    joined.count = 0;
    for (guint i = 0; i < total; i++) {
        Joint joint = JOINT_NEEDED;
        if (i == 0 || i == a->count - 1)
            joint = judge_joint(merge, &outline[(i + total - 1) % total], &outline[i],
                                &outline[(i + 1) % total], a->normal);
        if (joint == JOINT_CONCAVE ||
            (joint == JOINT_NEEDED && joined.count == POLYGON_MAX_CORNERS))
            return false;
        if (joint == JOINT_NEEDED)
            joined.corners[joined.count++] = outline[i];
    }
    /* Shading that varies is only well defined across a triangle or a quad. */
    if (joined.count < 3 || (joined.count > 4 && !merge_is_plain(merge, &joined)))
        return false;
    joined.normal = vec3_normalize(corners_area_vector(joined.corners, joined.count));
    *a = joined;
    return true;
}

static GArray *find_seams(const GArray *polygons)
{
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = &g_array_index(polygons, Polygon, i);
        for (guint j = 0; j < polygon->count; j++) {
            Edge edge = { polygon->corners[j].vertex, corner_after(polygon, j, 1)->vertex, i, j };
            g_array_append_val(edges, edge);
        }
    }
    GArray *seams = seams_find(edges);
    /* Longest first: diagonals go before the sides of the rectangles that they cross. */
    for (guint i = 0; i < seams->len; i++) {
        Seam *seam = &g_array_index(seams, Seam, i);
        const Polygon *polygon = &g_array_index(polygons, Polygon, seam->sides[0].face);
        seam->cost = -vec3_distance(polygon->corners[seam->sides[0].corner].position,
                                    corner_after(polygon, seam->sides[0].corner, 1)->position);
    }
    seams_sort(seams);
    return seams;
}

/* Joins each polygon once at most. Returns whether any were. */
static bool join_round(const Merge *merge, GArray *polygons)
{
    g_autoptr(GArray) seams = find_seams(polygons);
    g_autofree bool *used = g_new0(bool, polygons->len);
    Polygon *all = (Polygon *)polygons->data;
    for (guint i = 0; i < seams->len; i++) {
        Edge a = g_array_index(seams, Seam, i).sides[0];
        Edge b = g_array_index(seams, Seam, i).sides[1];
        if (used[a.face] || used[b.face])
            continue;
        /* The larger polygon's plane and UV map are the better known. */
        if (polygon_area(&all[a.face]) < polygon_area(&all[b.face])) {
            a = b;
            b = g_array_index(seams, Seam, i).sides[0];
        }
        if (try_join(merge, &all[a.face], a.corner, &all[b.face], b.corner)) {
            used[a.face] = used[b.face] = true;
            all[b.face].count = 0;
        }
    }
    guint before = polygons->len;
    guint kept = 0;
    for (guint i = 0; i < before; i++)
        if (all[i].count)
            all[kept++] = all[i];
    g_array_set_size(polygons, kept);
    return kept < before;
}

void merge_join(const Merge *merge, GArray *polygons)
{
    /* A round usually halves the count; the limit is for fans that grow by one triangle a round. */
    enum { MAX_ROUNDS = 24 };
    for (int round = 0; round < MAX_ROUNDS && polygons->len > 1; round++)
        if (!join_round(merge, polygons))
            break;
}
