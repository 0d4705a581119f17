#include "compile/mesh/clashes.h"

#include "base/parallel.h"
#include "compile/level/sample.h"
#include "compile/rays.h"

enum { VIEWS = 64, GRID = 56, MAX_LAYERS = 5 };

/* Faces of one colour still differ in light by about this much when they are at right angles. */
#define LIGHT_CONTRAST 0.25F
/* Hits closer than this share of the size are one place. */
#define SAME_PLACE 1e-4F

typedef struct Survey {
    const Figure *figure;
    const GArray *quads;
    Rays *rays;
    GArray *found[VIEWS];
    guint covered[VIEWS];
} Survey;

/* Each triangle's tag is its quad. */
static GArray *triangulate(const GArray *quads)
{
    GArray *triangles = polygons_new();
    for (guint i = 0; i < quads->len; i++) {
        const Quad *quad = &g_array_index(quads, Quad, i);
        for (int half = 0; half < 2 - quad_is_triangle(quad); half++) {
            Polygon triangle = { .material = quad->material,
                                 .tag = i,
                                 .count = 3,
                                 .corners = { quad->corners[0], quad->corners[half + 1],
                                              quad->corners[half + 2] } };
            triangle.normal = vec3_normalize(corners_area_vector(triangle.corners, 3));
            g_array_append_val(triangles, triangle);
        }
    }
    return triangles;
}

typedef struct Layer {
    guint quad;
    Vec3 point, normal;
    Colour colour;
} Layer;

/* The next quad that would be drawn; moves the ray's start past it. */
static bool next_layer(const Survey *survey, Ray *ray, Layer *layer)
{
    RayHit hit;
    for (int tries = 0; tries < 2 * MAX_LAYERS && rays_first_hit(survey->rays, *ray, &hit);
         tries++) {
        ray->near = hit.distance + survey->figure->size * SAME_PLACE;
        guint quad = rays_polygon(survey->rays, hit.polygon)->tag;
        if (hit.back && !(g_array_index(survey->quads, Quad, quad).tag & TAG_TWO_SIDED))
            continue;
        Vec3 point = ray_point(*ray, hit.distance);
        *layer =
            (Layer){ quad, point, hit.normal,
                     rays_colour(survey->rays, hit.polygon, point, survey->figure->size / 16) };
        return true;
    }
    return false;
}

static float contrast(const Layer *a, const Layer *b)
{
    /* Leaves cross everywhere, and nobody can tell which should be in front. */
    if (a->colour.a < 0.99F && b->colour.a < 0.99F)
        return 0;
    float colour = vec3_distance(vec3(a->colour.r, a->colour.g, a->colour.b),
                                 vec3(b->colour.r, b->colour.g, b->colour.b));
    return colour + LIGHT_CONTRAST * vec3_distance(a->normal, b->normal) / (float)G_SQRT2;
}

static void follow_ray(Survey *survey, gsize view, Ray ray)
{
    Layer front;
    Layer behind;
    ray.one_sided = true;
    if (!next_layer(survey, &ray, &front))
        return;
    survey->covered[view]++;
    for (int layer = 1; layer < MAX_LAYERS && next_layer(survey, &ray, &behind); layer++) {
        Clash clash = { { front.quad, behind.quad },
                        { front.point, behind.point },
                        ray.direction,
                        contrast(&front, &behind) };
        if (front.quad != behind.quad && clash.weight > 0)
            g_array_append_val(survey->found[view], clash);
    }
}

static void survey_view(gsize view, void *data)
{
    Survey *survey = data;
    survey->found[view] = g_array_new(FALSE, FALSE, sizeof(Clash));
    Vec3 forward = sample_sphere((guint)view, VIEWS);
    Transform camera = { .axis[2] = forward, .origin = box_centre(survey->figure->scene->bounds) };
    sample_tangents(forward, camera.axis);
    Box seen = box_empty();
    for (guint i = 0; i < survey->quads->len * 4; i++) {
        Vec3 offset = vec3_sub(g_array_index(survey->quads, Quad, i / 4).corners[i % 4].position,
                               camera.origin);
        seen = box_include(seen, vec3(vec3_dot(offset, camera.axis[0]),
                                      vec3_dot(offset, camera.axis[1]), vec3_dot(offset, forward)));
    }
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            Vec3 place = vec3(((float)column + 0.5F) / GRID, ((float)row + 0.5F) / GRID, -0.01F);
            Vec3 origin =
                transform_point(&camera, vec3_add(seen.min, vec3_mul(box_size(seen), place)));
            follow_ray(survey, view, ray_along(origin, forward, INFINITY));
        }
    }
}

GArray *clashes_find(const Figure *figure, const GArray *quads)
{
    g_autoptr(GArray) triangles = triangulate(quads);
    g_autoptr(Rays) rays = rays_new(triangles, figure->scene->materials);
    Survey survey = { .figure = figure, .quads = quads, .rays = rays };
    parallel_for(NULL, VIEWS, survey_view, &survey);
    GArray *clashes = g_array_new(FALSE, FALSE, sizeof(Clash));
    guint covered = 0;
    for (int view = 0; view < VIEWS; view++) {
        g_array_append_vals(clashes, survey.found[view]->data, survey.found[view]->len);
        g_array_unref(survey.found[view]);
        covered += survey.covered[view];
    }
    for (guint i = 0; i < clashes->len; i++)
        g_array_index(clashes, Clash, i).weight /= (float)covered;
    return clashes;
}
