#include "compile/level/order.h"

#include "compile/level/cover.h"

#include <string.h>

#define MAX_QUADS 255
#define SIFT_PASSES 3
/* More orders cost a byte a quad each, so they must put right this much of the cluster's area. */
#define WORTH_AN_ORDER 2e-6F

/* amounts[(octant * count + a) * count + b] is how often a hides b. */
typedef struct Covers {
    guint count;
    float *amounts;
    float area;
} Covers;

static guint octant_of(Vec3 eye, Vec3 centre)
{
    return (guint)(eye.x >= centre.x) | (guint)(eye.y >= centre.y) << 1 |
           (guint)(eye.z >= centre.z) << 2;
}

static Covers covers_measure(const GArray *quads, Vec3 centre, float least_distance)
{
    guint count = quads->len;
    Covers covers = { count, g_new0(float, (gsize)(count * count) * OCTANTS), 0 };
    g_autofree Facet *facets = g_new(Facet, count);
    for (guint i = 0; i < count; i++) {
        facets[i] = facet_make(quads_at(quads, i));
        covers.area += facets[i].area;
    }

    /* An eye close to a face may be in another octant than one far along the same line. */
    float size = vec3_length(box_size(quads_bounds(quads)));
    const float distances[2] = { least_distance + size / 4, least_distance + size * 2 };

    Sight sights[FACET_SAMPLES * FACET_SAMPLES];
    for (guint a = 0; a < count; a++) {
        for (guint b = 0; b < count; b++) {
            guint found = facet_covers(&facets[a], &facets[b], sights);
            for (guint i = 0; i < found * 2; i++) {
                const Sight *sight = &sights[i / 2];
                Vec3 eye = vec3_add(sight->point, vec3_scale(sight->to_eye, distances[i % 2]));
                covers.amounts[(octant_of(eye, centre) * count + a) * count + b] += sight->amount;
            }
        }
    }
    return covers;
}

/* Draws next whichever quad hides least of what is left, for how much it is hidden itself. */
static void order_greedily(const float *hides, guint count, guint8 *order)
{
    double hiding[MAX_QUADS] = { 0 }, hidden[MAX_QUADS] = { 0 };
    bool drawn[MAX_QUADS] = { false };
    for (guint i = 0; i < count * count; i++) {
        hiding[i / count] += hides[i];
        hidden[i % count] += hides[i];
    }
    for (guint place = 0; place < count; place++) {
        guint best = 0;
        double best_ratio = INFINITY;
        for (guint i = 0; i < count; i++) {
            double ratio = hiding[i] < 1e-12 ? 0 : hiding[i] / (fabs(hidden[i]) + 1e-12);
            if (!drawn[i] && ratio < best_ratio) {
                best = i;
                best_ratio = ratio;
            }
        }
        order[place] = (guint8)best;
        drawn[best] = true;
        for (guint i = 0; i < count; i++) {
            hiding[i] -= hides[i * count + best];
            hidden[i] -= hides[best * count + i];
        }
    }
}

/* Moves the quad at `place` to wherever it does least harm. Returns whether it moved. */
static bool sift(const float *hides, guint count, guint8 *order, guint place)
{
    guint quad = order[place], best = place;
    float best_gain = 0;
    for (int step = -1; step <= 1; step += 2) {
        float gain = 0;
        for (guint to = place + step; to < count; to += step) {
            gain +=
                (float)step * (hides[quad * count + order[to]] - hides[order[to] * count + quad]);
            if (gain > best_gain) {
                best_gain = gain;
                best = to;
            }
        }
    }
    if (best > place)
        memmove(order + place, order + place + 1, best - place);
    else
        memmove(order + best + 1, order + best, place - best);
    order[best] = (guint8)quad;
    return best != place;
}

/* Returns how much the order draws wrong. */
static float order_solve(const float *hides, guint count, guint8 *order)
{
    order_greedily(hides, count, order);
    bool moved = true;
    for (int pass = 0; pass < SIFT_PASSES && moved; pass++) {
        moved = false;
        for (guint place = 0; place < count; place++)
            moved |= sift(hides, count, order, place);
    }
    float wrong = 0;
    for (guint first = 0; first < count; first++)
        for (guint later = first + 1; later < count; later++)
            wrong += hides[order[first] * count + order[later]];
    return wrong;
}

/* One order for each combination of the octant bits in `axes`. Returns their cost. */
static float orders_solve(const Covers *covers, guint axes, Orders *orders)
{
    guint count = covers->count, cells = count * count;
    g_autofree float *hides = g_new(float, cells);
    *orders = (Orders){ .indices = g_byte_array_new() };
    float cost = 0;
    for (guint group = 0; group < OCTANTS; group++) {
        if (group & ~axes)
            continue;
        memset(hides, 0, cells * sizeof *hides);
        for (guint octant = 0; octant < OCTANTS; octant++) {
            if ((octant & axes) != group)
                continue;
            orders->of_octant[octant] = (guint8)orders->count;
            for (guint i = 0; i < cells; i++)
                hides[i] += covers->amounts[octant * cells + i];
        }
        guint8 order[MAX_QUADS];
        cost += order_solve(hides, count, order) + WORTH_AN_ORDER * covers->area;
        g_byte_array_append(orders->indices, order, count);
        orders->count++;
    }
    return cost;
}

Orders orders_find(const GArray *quads, Vec3 centre, float least_distance, guint most_orders)
{
    static const guint choices[] = { 1, 4, 5, 7 }; /* By x; z; x and z; all three. */
    g_assert(quads->len > 0 && quads->len <= MAX_QUADS);
    Covers covers = covers_measure(quads, centre, least_distance);
    Orders best;
    float best_cost = orders_solve(&covers, 0, &best);
    for (guint i = 0; i < G_N_ELEMENTS(choices); i++) {
        if (1U << __builtin_popcount(choices[i]) > most_orders ||
            best_cost <= (float)(best.count + 1) * WORTH_AN_ORDER * covers.area)
            break;
        Orders orders;
        float cost = orders_solve(&covers, choices[i], &orders);
        orders_clear(cost < best_cost ? &best : &orders);
        if (cost < best_cost) {
            best = orders;
            best_cost = cost;
        }
    }
    g_free(covers.amounts);
    return best;
}

void orders_clear(Orders *orders)
{
    g_clear_pointer(&orders->indices, g_byte_array_unref);
}
