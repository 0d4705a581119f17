/*
 * Eyes and labels are often modelled as faces a hair above another. No depth sort can keep those in
 * front, so they are painted into the texture of the face beneath.
 */
#include "compile/mesh/figure.h"
#include "import/pose.h"

#define PARALLEL_COSINE 0.995F
/* Corners are tested this far towards the middle, since they may be on the host's very edge. */
#define INSET 0.05F

static bool takes_paint(const Figure *figure, const Polygon *face)
{
    return !scene_material(figure->scene, face->material)->translucent &&
           !palette_materials_find(figure->palette, face->material);
}

static bool move_together(const Figure *figure, const Polygon *a, const Polygon *b)
{
    for (guint i = 0; i < figure->probes->len * 9; i++) {
        const Vec3 *positions = ((const Pose *)figure->probes->pdata[i / 9])->positions;
        const Corner *from = &a->corners[i % 3];
        const Corner *to = &b->corners[i / 3 % 3];
        if (fabsf(vec3_distance(positions[from->vertex], positions[to->vertex]) -
                  vec3_distance(from->position, to->position)) > figure_decal_height(figure))
            return false;
    }
    return true;
}

static bool has_host_at(const Figure *figure, const Polygon *face, Vec3 point)
{
    Ray ray = ray_along(point, vec3_scale(face->normal, -1), figure_decal_height(figure));
    ray.near = ray.far / 200;
    RayHit hit;
    if (!rays_first_hit(figure->rays, ray, &hit))
        return false;
    const Polygon *host = rays_polygon(figure->rays, hit.polygon);
    return vec3_dot(host->normal, face->normal) > PARALLEL_COSINE && takes_paint(figure, host) &&
           scene_material(figure->scene, host->material)->unlit ==
               scene_material(figure->scene, face->material)->unlit &&
           polygon_area(host) > polygon_area(face) && move_together(figure, face, host);
}

static bool is_decal(const Figure *figure, const Polygon *face)
{
    Vec3 middle = polygon_centre(face);
    bool hosted = takes_paint(figure, face) && has_host_at(figure, face, middle);
    for (guint i = 0; hosted && i < face->count; i++)
        hosted = has_host_at(figure, face, vec3_lerp(face->corners[i].position, middle, INSET));
    return hosted;
}

void figure_find_decals(Figure *figure)
{
    for (guint i = 0; i < figure->scene->polygons->len; i++) {
        Polygon *face = &g_array_index(figure->scene->polygons, Polygon, i);
        if (is_decal(figure, face)) {
            face->tag |= TAG_DECAL;
            g_array_append_val(figure->decals, i);
        }
    }
}

bool figure_has_decal_on(const Figure *figure, const Quad *quad)
{
    float height = figure_decal_height(figure);
    Box box = box_empty();
    for (int i = 0; i < 4; i++) {
        box = box_include(box, quad->corners[i].position);
        box =
            box_include(box, vec3_add(quad->corners[i].position, vec3_scale(quad->normal, height)));
    }
    for (guint i = 0; i < figure->decals->len; i++) {
        const Polygon *decal = rays_polygon(figure->rays, g_array_index(figure->decals, guint, i));
        if (vec3_dot(decal->normal, quad->normal) < 0.5F)
            continue;
        Box own = polygon_bounds(decal);
        bool touches = true;
        for (int axis = 0; axis < 3; axis++)
            touches &= own.min.axis[axis] <= box.max.axis[axis] &&
                       own.max.axis[axis] >= box.min.axis[axis];
        if (touches)
            return true;
    }
    return false;
}
