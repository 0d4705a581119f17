#include "compile/level/walk.h"

#include "base/order.h"
#include "base/parallel.h"

#define LEAST_SPACING 0.5F
#define LEAST_HEADROOM 1.85F
#define LEAST_SPACE 0.3F
#define HIGHEST_JUMP 2.2F
#define CLIMB_COST 4.0F /* Level metres for each metre up or down. */

enum { MOST_COLUMNS = 40000, MOST_FLOORS = 8, MOST_LAYERS = 64, SPACE_PROBES = 12 };

static const int way_x[WALK_WAYS] = { 1, 1, 0, -1, -1, -1, 0, 1 };
static const int way_z[WALK_WAYS] = { 0, 1, 1, 1, 0, -1, -1, -1 };

typedef struct Column {
    guint first, count;
    struct {
        float eye_height, space;
    } floors[MOST_FLOORS];
} Column;

typedef struct Grid {
    const LevelSource *source;
    int width, depth;
    float spacing;
    Column *columns;
    GArray *stands;
} Grid;

static Ray body_ray(Ray ray)
{
    ray.fill_holes = true;
    return ray;
}

bool walk_is_clear(const Rays *rays, Vec3 from, Vec3 to)
{
    return vec3_distance(from, to) == 0 || !rays_blocked(rays, body_ray(ray_between(from, to)));
}

float walk_space(const Rays *rays, Vec3 eye, float most)
{
    for (int i = 0; i < SPACE_PROBES; i++) {
        Vec3 way = pose_forward((Pose){ .yaw = (float)(2 * G_PI * i / SPACE_PROBES) });
        most = rays_reach(rays, body_ray(ray_along(eye, way, most)));
    }
    return most;
}

static Vec3 column_point(const Grid *grid, gsize index, float height)
{
    /* Not quite centred, so that columns miss the edges of tiles. */
    int x = (int)index % grid->width, z = (int)index / grid->width;
    Vec3 corner = grid->source->region.min;
    return vec3(corner.x + ((float)x + 0.513F) * grid->spacing, height,
                corner.z + ((float)z + 0.487F) * grid->spacing);
}

/* The back of a face overhead means the inside of a solid, or the bed of a lake. */
static bool has_headroom(const Rays *rays, Vec3 floor)
{
    RayHit hit;
    Ray up = body_ray(ray_along(vec3_add(floor, vec3(0, 0.05F, 0)), vec3(0, 1, 0), INFINITY));
    if (!rays_first_hit(rays, up, &hit))
        return true;
    return hit.distance > (hit.back ? 2 : 1) * LEAST_HEADROOM;
}

static bool is_inside_solid(const Rays *rays, Vec3 eye)
{
    int backs = 0;
    for (int i = 0; i < 4; i++) {
        RayHit hit;
        Vec3 way = pose_forward((Pose){ .yaw = (float)(G_PI_2 * i + 0.3), .pitch = 0.3F });
        backs += rays_first_hit(rays, ray_along(eye, way, INFINITY), &hit) && hit.back;
    }
    return backs >= 3;
}

static void find_floors(gsize index, void *data)
{
    Grid *grid = data;
    const Rays *rays = grid->source->rays;
    Column *column = &grid->columns[index];
    Vec3 top = column_point(grid, index, grid->source->region.max.y + 1);
    Ray down = body_ray(ray_along(top, vec3(0, -1, 0), INFINITY));
    down.skip_backs = true;
    RayHit hit;
    for (int i = 0;
         i < MOST_LAYERS && column->count < MOST_FLOORS && rays_first_hit(rays, down, &hit); i++) {
        down.near = hit.distance + 0.1F;
        Vec3 floor = ray_point(down, hit.distance);
        Vec3 eye = vec3_add(floor, vec3(0, LEVEL_EYE_HEIGHT, 0));
        if (hit.normal.y < WALK_LEAST_FLOOR_UP ||
            !(rays_polygon(rays, hit.polygon)->tag & ROLE_SOLID) || !has_headroom(rays, floor) ||
            is_inside_solid(rays, eye))
            continue;
        column->floors[column->count].eye_height = eye.y;
        column->floors[column->count].space = walk_space(rays, eye, WALK_MOST_SPACE);
        column->count += column->floors[column->count].space >= LEAST_SPACE;
    }
}

static guint find_next(const Grid *grid, const Stand *stand, int x, int z)
{
    if (x < 0 || z < 0 || x >= grid->width || z >= grid->depth)
        return WALK_NOWHERE;
    const Column *column = &grid->columns[z * grid->width + x];
    guint best = WALK_NOWHERE;
    float least = MAX(HIGHEST_JUMP, grid->spacing);
    for (guint i = column->first; i < column->first + column->count; i++) {
        Vec3 eye = walk_stand(grid->stands, i)->eye;
        if (fabsf(eye.y - stand->eye.y) < least &&
            walk_is_clear(grid->source->rays, stand->eye, eye)) {
            least = fabsf(eye.y - stand->eye.y);
            best = i;
        }
    }
    return best;
}

static void link_column(gsize index, void *data)
{
    Grid *grid = data;
    const Column *column = &grid->columns[index];
    int x = (int)index % grid->width, z = (int)index / grid->width;
    for (guint i = column->first; i < column->first + column->count; i++)
        for (int way = 0; way < WALK_WAYS; way++)
            walk_stand(grid->stands, i)->next[way] =
                find_next(grid, walk_stand(grid->stands, i), x + way_x[way], z + way_z[way]);
}

/* Keeps only links that lead back, and counts a drop or the level's edge as a near wall. */
static void tidy_links(GArray *stands)
{
    for (guint i = 0; i < stands->len; i++) {
        Stand *stand = walk_stand(stands, i);
        for (int way = 0; way < WALK_WAYS; way++) {
            guint *next = &stand->next[way];
            if (*next != WALK_NOWHERE &&
                walk_stand(stands, *next)->next[(way + WALK_WAYS / 2) % WALK_WAYS] != i)
                *next = WALK_NOWHERE;
            if (*next == WALK_NOWHERE)
                stand->space = MIN(stand->space, 1);
        }
    }
}

static void number_areas(GArray *stands)
{
    g_autofree guint *stack = g_new(guint, stands->len);
    for (guint seed = 0; seed < stands->len; seed++) {
        if (walk_stand(stands, seed)->area != WALK_NOWHERE)
            continue;
        walk_stand(stands, seed)->area = stack[0] = seed;
        for (guint count = 1; count > 0;) {
            const Stand *stand = walk_stand(stands, stack[--count]);
            for (int way = 0; way < WALK_WAYS; way++) {
                guint next = stand->next[way];
                if (next != WALK_NOWHERE && walk_stand(stands, next)->area == WALK_NOWHERE) {
                    walk_stand(stands, next)->area = seed;
                    stack[count++] = next;
                }
            }
        }
    }
}

GArray *walk_survey(const LevelSource *source)
{
    Vec3 size = box_size(source->region);
    float spacing = MAX(LEAST_SPACING, sqrtf(size.x * size.z / MOST_COLUMNS));
    Grid grid = { source, (int)ceilf(size.x / spacing), (int)ceilf(size.z / spacing), spacing,
                  .stands = g_array_new(FALSE, FALSE, sizeof(Stand)) };
    gsize count = (gsize)grid.width * grid.depth;
    g_autofree Column *columns = grid.columns = g_new0(Column, count);
    parallel_for("planning the tour", count, find_floors, &grid);
    for (gsize c = 0; c < count; c++) {
        columns[c].first = grid.stands->len;
        for (guint i = 0; i < columns[c].count; i++) {
            Stand stand = { column_point(&grid, c, columns[c].floors[i].eye_height),
                            columns[c].floors[i].space, .toll = 1, .area = WALK_NOWHERE };
            g_array_append_val(grid.stands, stand);
        }
    }
    parallel_for(NULL, count, link_column, &grid);
    tidy_links(grid.stands);
    number_areas(grid.stands);
    return grid.stands;
}

static int cheapest_first(gconstpointer first, gconstpointer second, G_GNUC_UNUSED gpointer data)
{
    const WalkStep *a = first, *b = second;
    return a->cost != b->cost ? ORDER(a->cost, b->cost) : ORDER(a, b);
}

static float step_cost(const Stand *from, const Stand *to)
{
    float rise = fabsf(to->eye.y - from->eye.y), tightness = 1.2F / to->space;
    return to->toll * vec3_distance(from->eye, to->eye) * (1 + tightness * tightness) +
           rise * (CLIMB_COST + CLIMB_COST * rise);
}

WalkStep *walk_from(const GArray *stands, guint start)
{
    WalkStep *steps = g_new(WalkStep, stands->len);
    for (guint i = 0; i < stands->len; i++)
        steps[i] = (WalkStep){ i == start ? 0 : INFINITY, 0, WALK_NOWHERE };
    g_autoptr(GTree) open = g_tree_new_with_data(cheapest_first, NULL);
    g_tree_insert(open, &steps[start], NULL);
    while (g_tree_nnodes(open) > 0) {
        WalkStep *step = g_tree_node_key(g_tree_node_first(open));
        g_tree_remove(open, step);
        const Stand *stand = walk_stand(stands, (guint)(step - steps));
        for (int way = 0; way < WALK_WAYS; way++) {
            if (stand->next[way] == WALK_NOWHERE)
                continue;
            const Stand *other = walk_stand(stands, stand->next[way]);
            WalkStep *known = &steps[stand->next[way]];
            float cost = step->cost + step_cost(stand, other);
            if (cost >= known->cost)
                continue;
            if (!isinf(known->cost))
                g_tree_remove(open, known);
            *known = (WalkStep){ cost, step->length + vec3_distance(stand->eye, other->eye),
                                 (guint)(step - steps) };
            g_tree_insert(open, known, NULL);
        }
    }
    return steps;
}
