#include "compile/level/partition.h"

#include "base/order.h"
#include "compile/level/cover.h"

#include <stdlib.h>

#define ON_PLANE 0.002F /* Metres. */
#define LEAST_SHARE 0.2F
#define CROSSING_COST 1.2F
/* Steradians from which a quad may be drawn wrong rather than cut, on average over its area. */
#define HARMLESS 0.03F
/* Steradians from which it may be drawn wrong with any one other, over that one's area. */
#define HARMLESS_TO_ONE 0.15F
#define SPECK_AREA 0.05F /* Square metres. */
/* Metres. Moving objects are ordered by the planes too, so no quad may reach far past one. */
#define MOST_OVERHANG 2.5F
/* A floor hides nothing that stands on it, and its cut pieces would need textures of their own. */
#define MOST_FLOOR_OVERHANG 5.0F
/* Bounds the work where thousands of quads lie along a plane. */
#define MOST_NEIGHBOURS 4096

typedef struct Choice {
    int axis;
    float split, cost;
} Choice;

static float diagonal_with(Vec3 size, int axis, float length)
{
    size.axis[axis] = length;
    return vec3_length(size);
}

/* Tries a plane at each quad's edge, seeking compact halves and few crossings. */
static void sweep_axis(const Box *boxes, guint count, Box bounds, int axis, Choice *best)
{
    g_autofree float *starts = g_new(float, count);
    g_autofree float *ends = g_new(float, count);
    for (guint i = 0; i < count; i++) {
        starts[i] = boxes[i].min.axis[axis];
        ends[i] = boxes[i].max.axis[axis];
    }
    qsort(starts, count, sizeof *starts, compare_floats);
    qsort(ends, count, sizeof *ends, compare_floats);

    Vec3 size = box_size(bounds);
    guint started = 0, ended = 0;
    for (guint i = 0; i < count; i++) {
        float split = starts[i];
        while (started < count && starts[started] < split - ON_PLANE)
            started++;
        while (ended < count && ends[ended] <= split + ON_PLANE)
            ended++;
        /* Quads that lie in the plane count as ended but not as started. */
        float below = (float)(started + ended) / 2 / (float)count;
        if (below < LEAST_SHARE || below > 1 - LEAST_SHARE)
            continue;
        float crossing = (float)(started > ended ? started - ended : 0) / (float)count;
        float spread = below * diagonal_with(size, axis, split - bounds.min.axis[axis]) +
                       (1 - below) * diagonal_with(size, axis, bounds.max.axis[axis] - split);
        float cost = spread / vec3_length(size) + CROSSING_COST * crossing;
        if (cost < best->cost)
            *best = (Choice){ axis, split, cost };
    }
}

/* Whether leaving `quad` on `side` would draw it out of order with the other side's quads. */
static bool overhang_shows(const Quad *quad, int side, Choice plane, const GArray *neighbours)
{
    Facet facet = facet_make(quad);
    float towards_home = side ? 1 : -1, wrong = 0, harmless = HARMLESS * facet.area;
    Sight sights[FACET_SAMPLES * FACET_SAMPLES];
    for (guint i = 0; i < neighbours->len && wrong < harmless; i++) {
        const Facet *other = &g_array_index(neighbours, Facet, i);
        Vec3 apart = vec3_sub(other->samples[FACET_SAMPLES / 2], facet.samples[FACET_SAMPLES / 2]);
        if (vec3_dot(apart, apart) > 16 * (facet.area + other->area))
            continue;
        /* From its home side the quad is drawn last, so nothing across the plane may hide it. */
        float before = wrong;
        guint count = facet_covers(other, &facet, sights);
        for (guint j = 0; j < count; j++)
            wrong += sights[j].to_eye.axis[plane.axis] * towards_home > 0 ? sights[j].amount : 0;
        count = facet_covers(&facet, other, sights);
        for (guint j = 0; j < count; j++)
            wrong += sights[j].to_eye.axis[plane.axis] * towards_home < 0 ? sights[j].amount : 0;
        if (wrong - before > HARMLESS_TO_ONE * other->area && other->area > SPECK_AREA)
            return true;
    }
    return wrong >= harmless;
}

static float most_overhang(const Quad *quad)
{
    return quad_is_floor(quad) ? MOST_FLOOR_OVERHANG : MOST_OVERHANG;
}

/* The side that holds most of a quad; one that lies in the plane goes to the side that it faces. */
static int home_side(const Quad *quad, Box box, Choice plane, float *overhang)
{
    float below = plane.split - box.min.axis[plane.axis];
    float above = box.max.axis[plane.axis] - plane.split;
    *overhang = MIN(below, above);
    if (MAX(below, above) <= ON_PLANE)
        return quad->normal.axis[plane.axis] > 0;
    return above > below;
}

static void share_out(const GArray *quads, const Box *boxes, const GArray *materials, Choice plane,
                      GArray *sides[2])
{
    g_autoptr(GArray) below = g_array_new(FALSE, FALSE, sizeof(Facet));
    g_autoptr(GArray) above = g_array_new(FALSE, FALSE, sizeof(Facet));
    GArray *neighbours[2] = { below, above };
    float overhang, reach = 0;
    for (guint i = 0; i < quads->len; i++) {
        home_side(quads_at(quads, i), boxes[i], plane, &overhang);
        reach = MAX(reach, MIN(overhang, most_overhang(quads_at(quads, i))));
    }
    for (guint i = 0; i < quads->len && reach > ON_PLANE; i++) {
        int side = home_side(quads_at(quads, i), boxes[i], plane, &overhang);
        if (overhang > -reach && neighbours[side]->len < MOST_NEIGHBOURS) {
            Facet facet = facet_make(quads_at(quads, i));
            g_array_append_val(neighbours[side], facet);
        }
    }

    Plane knife = plane_on_axis(plane.axis, plane.split);
    for (guint i = 0; i < quads->len; i++) {
        const Quad *quad = quads_at(quads, i);
        int side = home_side(quad, boxes[i], plane, &overhang);
        if (overhang > most_overhang(quad) ||
            (overhang > ON_PLANE && overhang_shows(quad, side, plane, neighbours[!side])))
            quad_split(quad, materials, knife, sides[1], sides[0]);
        else
            g_array_append_val(sides[side], *quad);
    }
}

static int compare_centres(const void *a, const void *b, void *axis)
{
    float x = box_centre(quad_bounds(a)).axis[*(int *)axis];
    float y = box_centre(quad_bounds(b)).axis[*(int *)axis];
    return compare_floats(&x, &y);
}

/* For quads that no plane separates: halves them by their centres, and cuts none. */
static void halve(const GArray *quads, Box bounds, Partition *parts)
{
    parts->axis = box_longest_axis(bounds);
    GArray *low = parts->sides[0], *high = parts->sides[1];
    g_array_set_size(low, 0);
    g_array_set_size(high, 0);
    array_append_all(low, quads);
    g_array_sort_with_data(low, compare_centres, &parts->axis);
    guint half = quads->len / 2;
    parts->split = box_centre(quad_bounds(quads_at(low, half))).axis[parts->axis];
    g_array_append_vals(high, quads_at(low, half), quads->len - half);
    g_array_set_size(low, half);
}

Partition quads_partition(const GArray *quads, const GArray *materials)
{
    g_autofree Box *boxes = g_new(Box, quads->len);
    Box bounds = box_empty();
    for (guint i = 0; i < quads->len; i++) {
        boxes[i] = quad_bounds(quads_at(quads, i));
        bounds = box_union(bounds, boxes[i]);
    }
    Choice best = { .cost = INFINITY };
    for (int axis = 0; axis < 3; axis++)
        sweep_axis(boxes, quads->len, bounds, axis, &best);

    Partition parts = { best.axis, best.split, { quads_new(), quads_new() } };
    if (isfinite(best.cost))
        share_out(quads, boxes, materials, best, parts.sides);
    guint fewer = MIN(parts.sides[0]->len, parts.sides[1]->len);
    guint more = MAX(parts.sides[0]->len, parts.sides[1]->len);
    if (fewer == 0 || more * 10 > quads->len * 9)
        halve(quads, bounds, &parts);
    return parts;
}
