#include "import/polygon.h"

Vec3 corners_area_vector(const Corner *corners, guint count)
{
    Vec3 sum = vec3(0, 0, 0);
    for (guint i = 2; i < count; i++)
        sum = vec3_add(sum, vec3_cross(vec3_sub(corners[i - 1].position, corners[0].position),
                                       vec3_sub(corners[i].position, corners[0].position)));
    return vec3_scale(sum, 0.5F);
}

float polygon_area(const Polygon *polygon)
{
    return vec3_length(corners_area_vector(polygon->corners, polygon->count));
}

Box polygon_bounds(const Polygon *polygon)
{
    Box box = box_empty();
    for (guint i = 0; i < polygon->count; i++)
        box = box_include(box, polygon->corners[i].position);
    return box;
}

Vec3 polygon_centre(const Polygon *polygon)
{
    Vec3 sum = vec3(0, 0, 0);
    for (guint i = 0; i < polygon->count; i++)
        sum = vec3_add(sum, polygon->corners[i].position);
    return vec3_scale(sum, 1 / (float)polygon->count);
}

Corner corner_lerp(const Corner *a, const Corner *b, float t)
{
    return (Corner){
        .position = vec3_lerp(a->position, b->position, t),
        .normal = vec3_normalize(vec3_lerp(a->normal, b->normal, t)),
        .uv = { a->uv.x + (b->uv.x - a->uv.x) * t, a->uv.y + (b->uv.y - a->uv.y) * t },
        .colour = colour_to_rgba(
            colour_lerp(colour_from_rgba(a->colour), colour_from_rgba(b->colour), t)),
        .vertex = t < 0.5F ? a->vertex : b->vertex,
    };
}

/* By Green's theorem, the mean gradient is the sum of value times outward normal round the edge. */
void polygon_uv_gradients(const Polygon *polygon, Vec3 gradient[2])
{
    const Corner *corners = polygon->corners;
    float area = polygon_area(polygon);
    float scale = area > 0 ? 0.5F / area : 0;
    gradient[0] = gradient[1] = vec3(0, 0, 0);
    for (guint i = 0; i < polygon->count; i++) {
        const Corner *a = &corners[i];
        const Corner *b = &corners[(i + 1) % polygon->count];
        Vec3 outward = vec3_cross(vec3_sub(b->position, a->position), polygon->normal);
        float u = (a->uv.x - corners[0].uv.x) + (b->uv.x - corners[0].uv.x);
        float v = (a->uv.y - corners[0].uv.y) + (b->uv.y - corners[0].uv.y);
        gradient[0] = vec3_add(gradient[0], vec3_scale(outward, u * scale));
        gradient[1] = vec3_add(gradient[1], vec3_scale(outward, v * scale));
    }
}
