#include "compile/level/cover.h"
#include "compile/level/order.h"

/* Metres. Less than this poking through is not worth another quad. */
#define LEAST_OVERLAP 0.03F

/* The stretch of the line along `direction` where `quad` crosses `other`'s plane, if it does. */
static bool crossing_span(const Quad *quad, const Facet *other, Vec3 direction, float span[2])
{
    float heights[4], lowest = INFINITY, highest = -INFINITY;
    for (int i = 0; i < 4; i++) {
        heights[i] = plane_height(other->plane, quad->corners[i].position);
        lowest = MIN(lowest, heights[i]);
        highest = MAX(highest, heights[i]);
    }
    if (MIN(highest, -lowest) < other->thickness + LEAST_OVERLAP)
        return false;
    span[0] = INFINITY;
    span[1] = -INFINITY;
    for (int i = 0; i < 4; i++) {
        int next = (i + 1) % 4;
        if ((heights[i] < 0) == (heights[next] < 0))
            continue;
        Vec3 point = vec3_lerp(quad->corners[i].position, quad->corners[next].position,
                               heights[i] / (heights[i] - heights[next]));
        span[0] = MIN(span[0], vec3_dot(point, direction));
        span[1] = MAX(span[1], vec3_dot(point, direction));
    }
    return true;
}

static bool pass_through_each_other(const GArray *quads, const GArray *facets, guint a, guint b)
{
    const Facet *first = &g_array_index(facets, Facet, a);
    const Facet *second = &g_array_index(facets, Facet, b);
    Vec3 direction = vec3_normalize(vec3_cross(first->plane.normal, second->plane.normal));
    float span_a[2], span_b[2];
    return crossing_span(quads_at(quads, a), second, direction, span_a) &&
           crossing_span(quads_at(quads, b), first, direction, span_b) &&
           MIN(span_a[1], span_b[1]) - MAX(span_a[0], span_b[0]) > LEAST_OVERLAP;
}

/* Replaces quad `index` by its two sides, at the end of the array. */
static void cut_by(GArray *quads, GArray *facets, const GArray *materials, guint index, Plane plane)
{
    Quad quad = *quads_at(quads, index);
    g_array_remove_index(quads, index);
    g_array_remove_index(facets, index);
    quad_split(&quad, materials, plane, quads, quads);
    while (facets->len < quads->len) {
        Facet facet = facet_make(quads_at(quads, facets->len));
        g_array_append_val(facets, facet);
    }
}

void quads_untangle(GArray *quads, const GArray *materials)
{
    g_autoptr(GArray) facets = g_array_new(FALSE, FALSE, sizeof(Facet));
    for (guint i = 0; i < quads->len; i++) {
        Facet facet = facet_make(quads_at(quads, i));
        g_array_append_val(facets, facet);
    }
    /* A thicket could be cut without end, and nobody sees its order. */
    guint cuts_left = quads->len / 2 + 4;
    for (guint a = 0; a < quads->len && cuts_left > 0;) {
        guint b = 0;
        while (b < a && !pass_through_each_other(quads, facets, a, b))
            b++;
        if (b == a) {
            a++;
            continue;
        }
        /* The smaller is more likely to be sunk into the larger, and to have a texture of its own.
         */
        Facet first = g_array_index(facets, Facet, a), second = g_array_index(facets, Facet, b);
        if (first.area <= second.area) {
            cut_by(quads, facets, materials, a, second.plane);
        } else {
            cut_by(quads, facets, materials, b, first.plane);
            a--;
        }
        cuts_left--;
    }
}
