#include "compile/surface/edges.h"

#include "base/order.h"

/* Real models put at most a few faces on an edge; this keeps odd ones from taking square time. */
#define MAX_FACES_ON_EDGE 8

static guint64 edge_key(const Edge *edge)
{
    return (guint64)MIN(edge->from, edge->to) << 32 | MAX(edge->from, edge->to);
}

static int compare_edges(gconstpointer a, gconstpointer b)
{
    return ORDER(edge_key(a), edge_key(b));
}

GArray *seams_find(GArray *edges)
{
    g_array_sort(edges, compare_edges);
    GArray *seams = g_array_new(FALSE, FALSE, sizeof(Seam));
    for (guint i = 0; i < edges->len; i++) {
        const Edge *a = &g_array_index(edges, Edge, i);
        for (guint j = i + 1; j < MIN(edges->len, i + MAX_FACES_ON_EDGE); j++) {
            const Edge *b = &g_array_index(edges, Edge, j);
            if (edge_key(a) != edge_key(b))
                break;
            if (a->from == b->to && a->from != a->to && a->face != b->face)
                g_array_append_val(seams, ((Seam){ .sides = { *a, *b } }));
        }
    }
    return seams;
}

static int compare_costs(gconstpointer a, gconstpointer b)
{
    const Seam *first = a;
    const Seam *second = b;
    return ORDER(first->cost, second->cost);
}

void seams_sort(GArray *seams)
{
    g_array_sort(seams, compare_costs);
}
