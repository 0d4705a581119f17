#include "compile/surface/split.h"

#include <stdlib.h>

/* Half a step of the Saturn's 5-bit channels. */
#define COLOUR_TOLERANCE 4
#define NORMAL_MATCH_COSINE 0.9995F

float corner_turn(const Corner *a, const Corner *b, const Corner *c, Vec3 normal)
{
    Vec3 in = vec3_normalize(vec3_sub(b->position, a->position));
    Vec3 out = vec3_normalize(vec3_sub(c->position, b->position));
    return vec3_dot(vec3_cross(in, out), normal);
}

bool colours_match(Rgba a, Rgba b)
{
    return MAX(MAX(abs(a.r - b.r), abs(a.g - b.g)), abs(a.b - b.b)) <= COLOUR_TOLERANCE;
}

bool normals_match(Vec3 a, Vec3 b)
{
    return vec3_dot(a, b) >= NORMAL_MATCH_COSINE;
}

float corners_fatness(const Corner *corners, guint count)
{
    float perimeter = 0;
    for (guint i = 0; i < count; i++)
        perimeter += vec3_distance(corners[i].position, corners[(i + 1) % count].position);
    float area = vec3_length(corners_area_vector(corners, count));
    return perimeter > 0 ? 16 * area / (perimeter * perimeter) : 0;
}

/* A cut can leave one corner more than a polygon holds; that makes two. */
static void append_outline(const Polygon *like, const Corner *corners, guint count, GArray *out)
{
    for (guint first = 1; out && first + 1 < count;) {
        guint taken = count <= POLYGON_MAX_CORNERS
                          ? count - 1
                          : MIN(count - first, POLYGON_MAX_CORNERS / 2 + 1);
        Polygon part = *like;
        part.count = taken + 1;
        part.corners[0] = corners[0];
        memcpy(part.corners + 1, corners + first, taken * sizeof *corners);
        g_array_append_val(out, part);
        first += taken - 1;
    }
}

static void split_at_zero(const Polygon *polygon, const float *heights, GArray *above,
                          GArray *below)
{
    Corner outlines[2][2 * POLYGON_MAX_CORNERS];
    guint counts[2] = { 0 };
    for (guint i = 0; i < polygon->count; i++) {
        guint next = (i + 1) % polygon->count;
        if (heights[i] >= 0)
            outlines[0][counts[0]++] = polygon->corners[i];
        if (heights[i] <= 0)
            outlines[1][counts[1]++] = polygon->corners[i];
        if (heights[i] == 0 || heights[next] == 0 || (heights[i] > 0) == (heights[next] > 0))
            continue;
        /* Always from above, so that both faces on an edge get the very same point. */
        guint high = heights[i] > 0 ? i : next;
        guint low = heights[i] > 0 ? next : i;
        outlines[0][counts[0]++] = outlines[1][counts[1]++] =
            corner_lerp(&polygon->corners[high], &polygon->corners[low],
                        heights[high] / (heights[high] - heights[low]));
    }
    append_outline(polygon, outlines[0], counts[0], above);
    append_outline(polygon, outlines[1], counts[1], below);
}

static Side snap_heights(float *heights, guint count, float epsilon)
{
    Side side = SIDE_ON;
    for (guint i = 0; i < count; i++) {
        if (fabsf(heights[i]) <= epsilon)
            heights[i] = 0;
        else
            side |= heights[i] > 0 ? SIDE_FRONT : SIDE_BACK;
    }
    return side;
}

Side polygon_split_by_heights(const Polygon *polygon, float *heights, float epsilon, GArray *above,
                              GArray *below)
{
    Side side = snap_heights(heights, polygon->count, epsilon);
    if (side == SIDE_BOTH)
        split_at_zero(polygon, heights, above, below);
    return side;
}

static void measure_heights(const Polygon *polygon, Plane plane, float *heights)
{
    for (guint i = 0; i < polygon->count; i++)
        heights[i] = vec3_dot(plane.normal, polygon->corners[i].position) - plane.distance;
}

Side polygon_side(const Polygon *polygon, Plane plane, float epsilon)
{
    float heights[POLYGON_MAX_CORNERS];
    measure_heights(polygon, plane, heights);
    return snap_heights(heights, polygon->count, epsilon);
}

Side polygon_split(const Polygon *polygon, Plane plane, float epsilon, GArray *front, GArray *back)
{
    float heights[POLYGON_MAX_CORNERS];
    measure_heights(polygon, plane, heights);
    Side side = polygon_split_by_heights(polygon, heights, epsilon, front, back);
    bool in_front =
        side == SIDE_ON ? vec3_dot(polygon->normal, plane.normal) > 0 : side == SIDE_FRONT;
    GArray *out = in_front ? front : back;
    if (side != SIDE_BOTH && out)
        g_array_append_val(out, *polygon);
    return side;
}
