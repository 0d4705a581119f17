#include "compile/mesh/likeness.h"

/* Starting just off the quad finds a source face that lies exactly in it. */
#define NUDGE 1e-3F

typedef struct Spot {
    guint polygon;
    Vec3 point;
    float distance;
} Spot;

/* The nearest face, in front or behind, that looks the same way. */
static bool find_spot(const Likeness *likeness, Vec3 point, Vec3 normal, Spot *spot)
{
    bool found = false;
    float nudge = likeness->reach * NUDGE;
    for (int way = -1; way <= 1; way += 2) {
        Vec3 direction = vec3_scale(normal, (float)way);
        Ray ray = ray_along(vec3_sub(point, vec3_scale(direction, nudge)), direction,
                            found ? spot->distance : likeness->reach);
        ray.fill_holes = true;
        RayHit hit;
        for (int tries = 0; tries < 3 && rays_first_hit(likeness->rays, ray, &hit); tries++) {
            if (vec3_dot(rays_polygon(likeness->rays, hit.polygon)->normal, normal) > 0) {
                *spot = (Spot){ hit.polygon, ray_point(ray, hit.distance), hit.distance };
                found = true;
                break;
            }
            ray.near = hit.distance + nudge;
        }
    }
    return found;
}

static void rise_to_decal(const Likeness *likeness, Spot *spot)
{
    Vec3 normal = rays_polygon(likeness->rays, spot->polygon)->normal;
    Ray ray = ray_along(vec3_add(spot->point, vec3_scale(normal, likeness->lift)),
                        vec3_scale(normal, -1), likeness->lift);
    RayHit hit;
    if (rays_first_hit(likeness->rays, ray, &hit) &&
        rays_polygon(likeness->rays, hit.polygon)->tag & TAG_DECAL)
        *spot = (Spot){ hit.polygon, ray_point(ray, hit.distance), 0 };
}

/* The middle may be over a gap, but the corners are the source's own. */
static bool find_any_spot(const Likeness *likeness, const Quad *quad, Spot *spot)
{
    static const Vec2 places[] = { { 0.5F, 0.5F },   { 0.2F, 0.2F },   { 0.8F, 0.8F },
                                   { 0.8F, 0.2F },   { 0.2F, 0.8F },   { 0.02F, 0.02F },
                                   { 0.98F, 0.98F }, { 0.98F, 0.02F }, { 0.02F, 0.98F } };
    for (guint i = 0; i < G_N_ELEMENTS(places); i++)
        if (find_spot(likeness, quad_at(quad, places[i].x, places[i].y).position, quad->normal,
                      spot))
            return true;
    return false;
}

void likeness_adopt(const Likeness *likeness, Quad *quad)
{
    Spot spot = { 0 };
    find_any_spot(likeness, quad, &spot);
    const Polygon *source = rays_polygon(likeness->rays, spot.polygon);
    Corner middle = rays_corner(likeness->rays, spot.polygon, spot.point);
    Vec3 gradient[2];
    polygon_uv_gradients(source, gradient);
    quad->material = source->material;
    for (int i = 0; i < 4; i++) {
        Vec3 offset = vec3_sub(quad->corners[i].position, middle.position);
        quad->corners[i].uv = (Vec2){ middle.uv.x + vec3_dot(offset, gradient[0]),
                                      middle.uv.y + vec3_dot(offset, gradient[1]) };
        quad->corners[i].colour = middle.colour;
    }
}

Image *likeness_picture(const Likeness *likeness, const Quad *quad, int width, int height)
{
    Image *picture = image_new(width, height);
    float texel = sqrtf(quad_area(quad) / (float)(width * height));
    /* Where nothing is found, the last colour carries on. */
    Spot spot = { 0 };
    find_any_spot(likeness, quad, &spot);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Corner at =
                quad_at(quad, ((float)x + 0.5F) / (float)width, ((float)y + 0.5F) / (float)height);
            if (find_spot(likeness, at.position, at.normal, &spot))
                rise_to_decal(likeness, &spot);
            picture->pixels[y * width + x] =
                colour_to_rgba(rays_colour(likeness->rays, spot.polygon, spot.point, texel));
        }
    }
    return picture;
}
