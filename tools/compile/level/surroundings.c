/* Tells a level from the sky box and the ground plane that dwarf it. */
#include "compile/level/framing.h"
#include "compile/level/pieces.h"
#include "compile/level/sample.h"
#include "compile/level/winding.h"

#define SKY_LEAST_RATIO 1.5F /* To the level's width. */
#define SKY_LEAST_HEIGHT_RATIO 2.0F
#define SKY_LEAST_WIDTH 30.0F /* Anything smaller could be a room in metres. */
#define GROUND_LEAST_RATIO 3.0F
#define STRAY_SHARE 0.01F

enum { SAMPLES = 4000 };

typedef struct Piece {
    Box bounds;
    guint polygon_count;
    float area;
    float inward, overhead, tiled; /* Areas. */
} Piece;

static bool tiles(const Scene *scene, const Polygon *polygon)
{
    for (guint i = 1; i < polygon->count; i++)
        if (MAX(fabsf(polygon->corners[i].uv.x - polygon->corners[0].uv.x),
                fabsf(polygon->corners[i].uv.y - polygon->corners[0].uv.y)) > 1.1F)
            return scene_material(scene, polygon->material)->image != NULL;
    return false;
}

static Piece *measure_pieces(const Scene *scene, const guint *piece_of, guint count)
{
    Piece *pieces = g_new(Piece, count);
    for (guint i = 0; i < count; i++)
        pieces[i] = (Piece){ .bounds = box_empty() };
    for (guint i = 0; i < scene->polygons->len; i++)
        pieces[piece_of[i]].bounds =
            box_union(pieces[piece_of[i]].bounds, polygon_bounds(scene_polygon(scene, i)));
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = scene_polygon(scene, i);
        Piece *piece = &pieces[piece_of[i]];
        Vec3 to_centre = vec3_sub(box_centre(piece->bounds), polygon_centre(polygon));
        float area = polygon_area(polygon);
        piece->polygon_count++;
        piece->area += area;
        if (vec3_dot(to_centre, polygon->normal) > 0 ||
            scene_material(scene, polygon->material)->two_sided)
            piece->inward += area;
        if (to_centre.y < 0)
            piece->overhead += area * fabsf(polygon->normal.y);
        if (tiles(scene, polygon))
            piece->tiled += area;
    }
    return pieces;
}

static float footprint(Box box)
{
    return (box.max.x - box.min.x) * (box.max.z - box.min.z);
}

static bool is_hollow(const Piece *piece)
{
    return piece->inward > 0.97F * piece->area && piece->tiled < 0.5F * piece->area &&
           piece->overhead > 0.6F * footprint(piece->bounds) &&
           piece->overhead < 1.05F * footprint(piece->bounds) &&
           box_width(piece->bounds) >= SKY_LEAST_WIDTH;
}

/* A hall and its furniture differ from a sky and its level in that they share a floor. */
static bool hangs_round(const Scene *scene, const guint *piece_of, const Piece *pieces, guint shell)
{
    Box outer = pieces[shell].bounds, level = box_empty();
    float floor_area = 0, shell_floor = 0, lowest = INFINITY;
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = scene_polygon(scene, i);
        Box bounds = pieces[piece_of[i]].bounds;
        float upward = polygon->normal.y > 0.7F ? polygon_area(polygon) : 0;
        if (piece_of[i] == shell) {
            shell_floor += polygon->normal.y > 0.999F ? upward : 0;
            continue;
        }
        floor_area += upward;
        lowest = MIN(lowest, bounds.min.y);
        if (bounds.max.y - bounds.min.y > 1e-3F * box_width(bounds)) /* Not a ground plane. */
            level = box_union(level, bounds);
    }
    if (box_is_empty(level) || !box_holds(outer, box_centre(level)))
        return false;
    float height = level.max.y - level.min.y;
    bool is_stood_on =
        shell_floor > 0.5F * footprint(outer) && lowest < outer.min.y + 0.05F * height;
    return !is_stood_on && floor_area > 0.3F * footprint(level) &&
           box_width(level) > box_width(outer) / 200 &&
           box_width(outer) > SKY_LEAST_RATIO * box_width(level) &&
           outer.max.y - level.min.y >
               MAX(SKY_LEAST_HEIGHT_RATIO * height, 0.3F * box_width(outer));
}

bool framing_find_sky_box(Scene *scene)
{
    guint count, largest = 0;
    g_autofree guint *piece_of = pieces_find(scene->polygons, NULL, &count);
    g_autofree Piece *pieces = measure_pieces(scene, piece_of, count);
    for (guint i = 1; i < count; i++)
        if (pieces[i].bounds.max.y > pieces[largest].bounds.max.y)
            largest = i;
    if (!is_hollow(&pieces[largest]) || !hangs_round(scene, piece_of, pieces, largest))
        return false;
    for (guint i = 0; i < scene->polygons->len; i++)
        if (piece_of[i] == largest)
            scene_polygon(scene, i)->tag = ROLE_SKY;
    return true;
}

/* A flat floor of the height and material that have half of all such floor, if any have. */
static const Polygon *commonest_floor(const Scene *scene, float tolerance)
{
    const Polygon *leader = NULL;
    float lead = 0;
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = scene_polygon(scene, i);
        if (polygon->normal.y < 0.99999F)
            continue;
        bool agrees =
            leader && leader->material == polygon->material &&
            fabsf(leader->corners[0].position.y - polygon->corners[0].position.y) < tolerance;
        lead += agrees ? polygon_area(polygon) : -polygon_area(polygon);
        if (lead < 0) {
            leader = polygon;
            lead = -lead;
        }
    }
    return leader;
}

bool framing_find_ground(const Scene *scene, GroundPlane *ground, Box *rest)
{
    float tolerance = box_width(scene->bounds) * 1e-5F, area = 0;
    const Polygon *floor = commonest_floor(scene, tolerance);
    if (!floor)
        return false;
    float height = floor->corners[0].position.y;
    g_autoptr(GArray) sheet = polygons_new();
    Box others = box_empty();
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = scene_polygon(scene, i);
        Box bounds = polygon_bounds(polygon);
        bool is_below = bounds.max.y<height + tolerance, faces_up = polygon->normal.y> 0.1F;
        if (is_below && faces_up && bounds.min.y > height - tolerance &&
            polygon->material == floor->material) {
            g_array_append_vals(sheet, polygon, 1);
            area += polygon_area(polygon);
        } else if (!is_below || faces_up) { /* Not the sides or underside of a slab. */
            others = box_union(others, bounds);
        }
    }
    float least_width = GROUND_LEAST_RATIO * box_width(others);
    if (box_is_empty(others) || least_width <= 0 || area < least_width * least_width)
        return false;
    g_array_append_vals(ground->polygons, sheet->data, sheet->len);
    ground->height = height;
    ground->material = floor->material;
    others.min.y = MIN(others.min.y, height);
    others.max.y = MAX(others.max.y, height);
    *rest = others;
    return true;
}

Box framing_trim(const Scene *scene, Box bounds)
{
    g_autoptr(GArray) points = sample_surface(scene->polygons, bounds, SAMPLES, NULL);
    Box core;
    for (int axis = 0; axis < 3; axis++) {
        g_autoptr(GArray) values = floats_new();
        for (guint i = 0; i < points->len; i++)
            floats_add(values, g_array_index(points, SurfacePoint, i).position.axis[axis]);
        core.min.axis[axis] = sample_quantile(values, STRAY_SHARE, bounds.min.axis[axis]);
        core.max.axis[axis] = sample_quantile(values, 1 - STRAY_SHARE, bounds.max.axis[axis]);
    }
    Box near = box_grown(core, box_width(core)), kept = core;
    for (guint i = 0; i < scene->polygons->len; i++) {
        Box own = polygon_bounds(scene_polygon(scene, i));
        if (!box_is_empty(box_common(own, near)))
            kept = box_union(kept, own);
    }
    return box_common(kept, bounds);
}
