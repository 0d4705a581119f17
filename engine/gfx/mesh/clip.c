/*
 * Faces that cross the near plane or leave the guard band. They are cut before the division, and
 * drawn as a fan of quads. Colours are exact. VDP1 cannot show part of a texture, so a texture is
 * stretched over each piece.
 */
#include "gfx/lens.h"
#include "gfx/mesh/look.h"

enum {
    PLANE_COUNT = 5,
    /* A bent quad can gain more than one corner from a plane; any beyond these are left out. */
    MAX_POINTS = 12,
    CHANNELS = 3,
    SCREEN_MARGIN = 2,
};

typedef struct Point {
    DnVec3 position;         /* The projector's. */
    int32_t shade[CHANNELS]; /* 16.16. */
} Point;

typedef struct Polygon {
    int count;
    Point points[MAX_POINTS];
} Polygon;

typedef struct Look {
    uint32_t mode_colour;
    DnGouraud table;
} Look;

typedef struct Bounds {
    int32_t near, half_width, half_height;
} Bounds;

/* Positive inside. Quartered, so that differences cannot overflow. */
static int32_t distance(const Bounds *bounds, int plane, DnVec3 point)
{
    enum { PER_PIXEL = DN_FIXED_ONE / DN_PROJECT_NUMERATOR };
    if (plane == 0)
        return (point.z >> 2) - (bounds->near >> 2);
    int32_t half = plane <= 2 ? bounds->half_width : bounds->half_height;
    int32_t across = (plane <= 2 ? point.x : point.y) >> 2;
    return dn_fixed_mul(point.z >> 2, half * PER_PIXEL) + (plane & 1 ? across : -across);
}

/* t is in 2.30. */
static int32_t between(int32_t from, int32_t to, int32_t t)
{
    return from + (int32_t)((int64_t)(to / 2 - from / 2) * t >> 29);
}

/* Always from the inside out, so that the two faces on an edge agree. */
static Point crossing(const Point *in, int32_t in_distance, const Point *out, int32_t out_distance)
{
    int32_t t = dn_divide_wide((int64_t)in_distance << 30, in_distance - out_distance);
    Point point = { .position = { between(in->position.x, out->position.x, t),
                                  between(in->position.y, out->position.y, t),
                                  between(in->position.z, out->position.z, t) } };
    for (int i = 0; i < CHANNELS; i++)
        point.shade[i] = between(in->shade[i], out->shade[i], t);
    return point;
}

/*
 * An outside corner gives way to its crossings in its own place, which keeps a texture upright.
 * Returns false, without filling `out`, if nothing is outside.
 */
static bool cut(const Polygon *in, const Bounds *bounds, int plane, Polygon *out)
{
    int32_t distances[MAX_POINTS];
    int32_t signs = 0;
    for (int i = 0; i < in->count; i++)
        signs |= distances[i] = distance(bounds, plane, in->points[i].position);
    if (signs >= 0)
        return false;

    out->count = 0;
    for (int i = 0; i < in->count && out->count + 2 <= MAX_POINTS; i++) {
        if (distances[i] >= 0) {
            out->points[out->count++] = in->points[i];
            continue;
        }
        const int neighbours[2] = { i ? i - 1 : in->count - 1, i + 1 < in->count ? i + 1 : 0 };
        for (int side = 0; side < 2; side++) {
            int j = neighbours[side];
            if (distances[j] >= 0)
                out->points[out->count++] =
                    crossing(&in->points[j], distances[j], &in->points[i], distances[i]);
        }
    }
    return true;
}

static bool is_within(const Polygon *polygon, const Bounds *bounds)
{
    for (int i = 0; i < polygon->count; i++) {
        for (int plane = 1; plane < PLANE_COUNT; plane++) {
            if (distance(bounds, plane, polygon->points[i].position) < 0)
                return false;
        }
    }
    return true;
}

/* Cuts polygons[0], with the other for room. Returns which of them holds the result. */
static int cut_to_view(Polygon polygons[2], const DnWorker *worker, bool textured)
{
    const DnProjector *projector = &worker->projector;
    const Bounds band = { projector->near, projector->guard, projector->guard };
    const Bounds screen = { projector->near, worker->view->seen_width + SCREEN_MARGIN,
                            worker->view->seen_height + SCREEN_MARGIN };
    int current = 0;
    /* A texture looks least wrong on a single quad, so first try the cuts that leave one. */
    for (int plane = 1; textured && plane < PLANE_COUNT; plane++) {
        if (cut(&polygons[current], &screen, plane, &polygons[current ^ 1]) &&
            polygons[current ^ 1].count == 4) {
            current ^= 1;
            if (is_within(&polygons[current], &band))
                break;
        }
    }
    for (int plane = 0; plane < PLANE_COUNT; plane++)
        current ^=
            cut(&polygons[current], textured ? &band : &screen, plane, &polygons[current ^ 1]);
    return current;
}

static void load_face(Polygon *polygon, const DnProjector *projector, const DnMeshVector *positions,
                      const DnMeshFace *face, const Look *look)
{
    polygon->count = 4;
    for (int i = 0; i < 4; i++) {
        Point *point = &polygon->points[i];
        int vertex = face->corners[i] / DN_MESH_CORNER_STRIDE;
        int copy = vertex - dn_part_position_count(DN_PART->job.part);
        point->position = dn_project_transform(
            projector, &positions[copy < 0 ? vertex : dn_part_sources(DN_PART)[copy]]);
        uint32_t shade = look->table.corners[i];
        for (int channel = 0; channel < CHANNELS; channel++, shade >>= 5)
            point->shade[channel] = (int32_t)(shade & 31) << 16 | DN_FIXED_HALF;
    }
}

typedef struct Outline {
    int count;
    DnPoint points[MAX_POINTS];
    uint16_t shades[MAX_POINTS];
    int32_t measure; /* As the sum of two vertices' depths. */
} Outline;

static int16_t to_pixel(int32_t across, int32_t reciprocal)
{
    return (int16_t)dn_clamp((int32_t)((int64_t)across * reciprocal >> 32), -DN_GUARD_BAND,
                             DN_GUARD_BAND);
}

static void project_outline(Outline *outline, const Polygon *polygon, int32_t lens_rate)
{
    int32_t nearest = INT32_MAX;
    int32_t farthest = 0;
    outline->count = polygon->count;
    for (int i = 0; i < polygon->count; i++) {
        const Point *point = &polygon->points[i];
        int32_t z = dn_max(point->position.z, DN_PROJECT_MIN_NEAR);
        int32_t reciprocal = dn_divide_wide((int64_t)DN_PROJECT_NUMERATOR << 32, z);
        uint32_t xy = dn_pack_point(to_pixel(point->position.x, reciprocal),
                                    to_pixel(point->position.y, reciprocal));
        if (lens_rate)
            xy = dn_lens_bend(lens_rate, xy);
        outline->points[i] = (DnPoint){ (int16_t)(xy >> 16), (int16_t)xy };
        outline->shades[i] = (uint16_t)((point->shade[2] >> 16) << 10 |
                                        (point->shade[1] >> 16) << 5 | point->shade[0] >> 16);
        nearest = dn_min(nearest, z);
        farthest = dn_max(farthest, z);
    }
    outline->measure = (nearest >> 16) + (farthest >> 16);
}

static bool is_clockwise(const Outline *outline)
{
    int32_t area = 0;
    for (int i = 0, last = outline->count - 1; i < outline->count; last = i++)
        area += outline->points[last].x * outline->points[i].y -
                outline->points[last].y * outline->points[i].x;
    return area > 0;
}

static void emit_fan(DnWorker *worker, const DnMeshBatch *batch, const DnMeshFace *face,
                     const Look *look, const Outline *outline)
{
    const DnPartWork *work = DN_PART;
    int quads = (outline->count - 1) / 2;
    bool shaded = dn_shading_has_table(batch->shading);
    DnRoom room;
    if (!dn_list_take(quads, shaded ? quads : 0, &room))
        return;
    worker->quads += quads;
    DnSortKey key = dn_sort_key(worker, work->depth.step, work->depth.origin);
    for (int quad = 0; quad < quads; quad++) {
        DnCommand *command = (DnCommand *)&room.commands[quad];
        for (int i = 0; i < 4; i++) {
            int point = i ? dn_min(2 * quad + i, outline->count - 1) : 0;
            command->corners[i] = outline->points[point];
            if (shaded)
                room.tables[quad].corners[i] = outline->shades[point];
        }
        room.commands[quad].control_link =
            dn_sort_push(dn_sort_bucket(&key, outline->measure), batch->command | DN_CMD_JUMP,
                         dn_list_address(command));
        room.commands[quad].mode_colour = look->mode_colour;
        command->texture = face->texture;
        command->size = face->size;
        command->gouraud = dn_list_address(&room.tables[quad]);
    }
}

static bool faces_away(const DnPartWork *work, const DnMeshBatch *batch, const Outline *outline)
{
    if (work->job.part->planes || (batch->flags & DN_BATCH_TWO_SIDED))
        return false;
    bool reversed = batch->flags & DN_BATCH_COUNTER_CLOCKWISE;
    return is_clockwise(outline) == (reversed != work->job.instance->mirrored);
}

static void clip_face(DnWorker *worker, const DnMeshBatch *batch, int index,
                      const DnMeshVector *positions)
{
    const DnPartWork *work = DN_PART;
    const DnProjector *projector = &worker->projector;
    const DnMeshFace *face = dn_part_face(work->faces, work->shown[index]);
    Look look = { .mode_colour = ((const uint32_t *)face)[2] | dn_part_mode(&work->job) };
    if (dn_shading_has_table(batch->shading))
        dn_part_paint(batch, &work->shown[index], 1, &look.table);
    else if (batch->shading == DN_SHADING_FLAT)
        look.mode_colour = dn_add_shade(look.mode_colour,
                                        *dn_face_shade(DN_PART->face_shades, work->shown[index]));

    Polygon polygons[2];
    load_face(&polygons[0], projector, positions, face, &look);
    int current = cut_to_view(polygons, worker, batch->command != DN_CMD_POLYGON);
    if (polygons[current].count < 3)
        return;

    Outline outline;
    project_outline(&outline, &polygons[current], projector->lens_rate);
    if (!faces_away(work, batch, &outline))
        emit_fan(worker, batch, face, &look, &outline);
}

void dn_part_emit_clipped(const DnMeshVector *positions)
{
    const DnPartWork *work = DN_PART;
    for (int i = 0, index = 0; i < work->job.part->batch_count; i++) {
        index += work->counts[i];
        for (int left = work->crossing[i]; left; left--)
            clip_face(DN_WORKER, &work->batches[i], index++, positions);
    }
}
