/* Finds flat regions of one look, and keeps the best of several ways to divide each. */
#include "compile/surface/merge.h"

#include "base/order.h"

/* A polygon less fat than this is a sliver, which costs up to one more quad. */
#define FAT_ENOUGH 0.3F
/* Keeps the tip of a finely divided cone from taking square time. */
#define MAX_FACES_AT_VERTEX 64
/* Sweeping takes stops times active polygons, so vast regions go in parts. */
#define MAX_REGION 4096

/* The polygons at each vertex, as linked lists. Links are an index plus one. */
typedef struct Use {
    guint polygon, next;
} Use;

typedef struct Flood {
    const Merge *merge;
    const GArray *polygons;
    guint *first_use;
    GArray *uses;
    bool *taken;
} Flood;

static void list_uses(Flood *flood)
{
    for (guint i = 0; i < flood->polygons->len; i++) {
        const Polygon *polygon = &g_array_index(flood->polygons, Polygon, i);
        for (guint j = 0; j < polygon->count; j++) {
            guint *first = &flood->first_use[polygon->corners[j].vertex];
            g_array_append_val(flood->uses, ((Use){ i, *first }));
            *first = flood->uses->len;
        }
    }
}

static void flood_vertex(const Flood *flood, const Sheet *sheet, guint vertex, GArray *region)
{
    guint link = flood->first_use[vertex];
    for (int seen = 0; link && seen < MAX_FACES_AT_VERTEX; seen++) {
        Use use = g_array_index(flood->uses, Use, link - 1);
        const Polygon *other = &g_array_index(flood->polygons, Polygon, use.polygon);
        Vec2 shift;
        if (!flood->taken[use.polygon] && sheet_holds(flood->merge, sheet, other, &shift) &&
            merge_is_plain(flood->merge, other) &&
            merge_shading_matches(flood->merge, sheet->polygon->corners, other->corners)) {
            flood->taken[use.polygon] = true;
            g_array_append_val(region, *other);
        }
        link = use.next;
    }
}

static void flood_region(const Flood *flood, guint seed, GArray *region)
{
    const Polygon *polygon = &g_array_index(flood->polygons, Polygon, seed);
    flood->taken[seed] = true;
    g_array_append_val(region, *polygon);
    if (!merge_is_plain(flood->merge, polygon))
        return;
    Sheet sheet = sheet_of(flood->merge, polygon);
    for (guint i = 0; i < region->len && region->len < MAX_REGION; i++)
        for (guint j = 0; j < g_array_index(region, Polygon, i).count; j++)
            flood_vertex(flood, &sheet, g_array_index(region, Polygon, i).corners[j].vertex,
                         region);
}

/* In quads. A rectangle is a little cheaper than other quads, since it cuts up cleanly. */
static float division_cost(const GArray *polygons)
{
    float cost = 0;
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = &g_array_index(polygons, Polygon, i);
        const Corner *c = polygon->corners;
        bool rectangle = polygon->count == 4 &&
                         corner_turn(c, c + 1, c + 2, polygon->normal) > 0.999F &&
                         corner_turn(c + 1, c + 2, c + 3, polygon->normal) > 0.999F &&
                         corner_turn(c + 2, c + 3, c, polygon->normal) > 0.999F;
        guint quads = (polygon->count - 1) / 2;
        cost += (float)quads * (rectangle ? 1 : 1.25F);
        cost += MAX(1 - corners_fatness(c, polygon->count) / FAT_ENOUGH, 0);
    }
    return cost;
}

/* The direction that most edge length runs along or across: the mean of four times their angles. */
static Vec3 grain_of(const GArray *region)
{
    const Polygon *seed = &g_array_index(region, Polygon, 0);
    Vec3 x = vec3_normalize(vec3_sub(seed->corners[1].position, seed->corners[0].position));
    Vec3 y = vec3_cross(seed->normal, x);
    Vec2 sum = { 0, 0 };
    Vec3 grain = x;
    float best = -INFINITY;
    /* The second pass picks a real edge near the mean, as only that gives exact rectangles. */
    for (int pass = 0; pass < 2; pass++) {
        for (guint i = 0; i < region->len; i++) {
            const Polygon *polygon = &g_array_index(region, Polygon, i);
            for (guint j = 0; j < polygon->count; j++) {
                Vec3 edge = vec3_sub(polygon->corners[(j + 1) % polygon->count].position,
                                     polygon->corners[j].position);
                float angle = 4 * atan2f(vec3_dot(edge, y), vec3_dot(edge, x));
                Vec2 vote = { cosf(angle), sinf(angle) };
                float agreement = vote.x * sum.x + vote.y * sum.y;
                if (pass == 0) {
                    sum = (Vec2){ sum.x + vote.x * vec3_length(edge),
                                  sum.y + vote.y * vec3_length(edge) };
                } else if (agreement > best) {
                    best = agreement;
                    grain = edge;
                }
            }
        }
    }
    return vec3_normalize(grain);
}

static void divide_region(const Merge *merge, const GArray *region, GArray *out)
{
    g_autoptr(GArray) best = g_array_copy((GArray *)region);
    merge_join(merge, best);
    const Polygon *seed = &g_array_index(region, Polygon, 0);
    Vec3 directions[4];
    guint count = 0;
    if (best->len > 1) {
        directions[count++] = grain_of(best);
        directions[count++] = vec3_cross(seed->normal, directions[0]);
        Sheet sheet = sheet_of(merge, seed);
        for (int axis = 0; axis < 2; axis++) {
            Vec3 line = vec3_normalize(vec3_cross(seed->normal, sheet.gradient[axis]));
            if (fabsf(vec3_dot(line, directions[0]) * vec3_dot(line, directions[1])) >
                STRAIGHT_TURN)
                directions[count++] = line;
        }
    }
    for (guint i = 0; i < count && best->len > 1; i++) {
        g_autoptr(GArray) swept = merge_sweep(merge, region, directions[i]);
        merge_join(merge, swept);
        if (swept->len > 0 && division_cost(swept) < division_cost(best))
            g_array_append_vals(g_array_set_size(best, 0), swept->data, swept->len);
    }
    g_array_append_vals(out, best->data, best->len);
}

static float find_tolerance(const GArray *polygons)
{
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(float));
    for (guint i = 0; i < polygons->len; i++) {
        const Corner *corners = g_array_index(polygons, Polygon, i).corners;
        g_array_append_val(lengths,
                           (float){ vec3_distance(corners[0].position, corners[1].position) });
    }
    return weld_tolerance(lengths);
}

typedef struct Seed {
    float area;
    guint polygon;
} Seed;

static int largest_first(gconstpointer a, gconstpointer b)
{
    float difference = ((const Seed *)b)->area - ((const Seed *)a)->area;
    return ORDER(difference, 0);
}

GArray *surface_merge(const GArray *polygons, const GArray *materials, const MergeOptions *options)
{
    float tolerance = find_tolerance(polygons);
    g_autoptr(Welder) welder = welder_new(tolerance);
    Merge merge = { materials, options ? *options : (MergeOptions){ 0 }, tolerance, welder };
    g_autoptr(GArray) welded = g_array_copy((GArray *)polygons);
    g_autoptr(GArray) seeds = g_array_new(FALSE, FALSE, sizeof(Seed));
    for (guint i = 0; i < welded->len; i++) {
        Polygon *polygon = &g_array_index(welded, Polygon, i);
        for (guint j = 0; j < polygon->count; j++)
            polygon->corners[j].vertex = welder_add(welder, polygon->corners[j].position);
        g_array_append_val(seeds, ((Seed){ polygon_area(polygon), i }));
    }
    g_array_sort(seeds, largest_first);

    g_autofree guint *first_use = g_new0(guint, welder_count(welder));
    g_autofree bool *taken = g_new0(bool, welded->len);
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
    Flood flood = { &merge, welded, first_use, uses, taken };
    list_uses(&flood);

    GArray *merged = polygons_new();
    g_autoptr(GArray) region = polygons_new();
    for (guint i = 0; i < seeds->len; i++) {
        guint seed = g_array_index(seeds, Seed, i).polygon;
        if (taken[seed])
            continue;
        flood_region(&flood, seed, g_array_set_size(region, 0));
        divide_region(&merge, region, merged);
    }
    merge_join(&merge, merged);
    return merged;
}
