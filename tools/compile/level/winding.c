#include "compile/level/winding.h"

#include <string.h>

void winding_from_polygon(Winding *winding, const Polygon *polygon)
{
    winding->count = (int)polygon->count;
    for (guint i = 0; i < polygon->count; i++)
        winding->points[i] = polygon->corners[i].position;
}

bool winding_from_plane(Winding *winding, Plane plane, Box box)
{
    const float *normal = plane.normal.axis;
    int w = 0;
    for (int i = 1; i < 3; i++)
        if (fabsf(normal[i]) > fabsf(normal[w]))
            w = i;
    int u = (w + 1) % 3, v = (w + 2) % 3;
    winding->count = 4;
    for (int i = 0; i < 4; i++) {
        float *point = winding->points[i].axis;
        point[u] = (i == 1 || i == 2 ? box.max : box.min).axis[u];
        point[v] = (i >= 2 ? box.max : box.min).axis[v];
        point[w] = (plane.distance - normal[u] * point[u] - normal[v] * point[v]) / normal[w];
    }
    return winding_clip_to_box(winding, box);
}

Side winding_side(const Winding *winding, Plane plane, float epsilon)
{
    unsigned side = SIDE_ON;
    for (int i = 0; i < winding->count; i++) {
        float height = plane_height(plane, winding->points[i]);
        side |= (height > epsilon ? SIDE_FRONT : 0) | (height < -epsilon ? SIDE_BACK : 0);
    }
    return (Side)side;
}

bool winding_clip(Winding *winding, Plane plane)
{
    float heights[WINDING_MAX_POINTS];
    int behind = 0;
    for (int i = 0; i < winding->count; i++) {
        heights[i] = plane_height(plane, winding->points[i]);
        behind += heights[i] < 0;
    }
    if (behind == 0)
        return winding->count > 0;

    Vec3 kept[2 * WINDING_MAX_POINTS];
    int count = 0;
    for (int i = 0, last = winding->count - 1; i < winding->count; last = i++) {
        if ((heights[i] < 0 && heights[last] > 0) || (heights[i] > 0 && heights[last] < 0))
            kept[count++] = vec3_lerp(winding->points[last], winding->points[i],
                                      heights[last] / (heights[last] - heights[i]));
        if (heights[i] >= 0)
            kept[count++] = winding->points[i];
    }
    if (count <= WINDING_MAX_POINTS) {
        winding->count = count < 3 ? 0 : count;
        memcpy(winding->points, kept, (size_t)count * sizeof(Vec3));
    }
    return winding->count > 0;
}

bool winding_clip_to_box(Winding *winding, Box box)
{
    Box bounds = winding_bounds(winding);
    for (int i = 0; i < 3; i++) {
        if (bounds.min.axis[i] < box.min.axis[i] &&
            !winding_clip(winding, plane_on_axis(i, box.min.axis[i])))
            return false;
        if (bounds.max.axis[i] > box.max.axis[i] &&
            !winding_clip(winding, plane_flipped(plane_on_axis(i, box.max.axis[i]))))
            return false;
    }
    return true;
}

float winding_area(const Winding *winding)
{
    Vec3 sum = { 0 };
    for (int i = 2; i < winding->count; i++)
        sum = vec3_add(sum, vec3_cross(vec3_sub(winding->points[i - 1], winding->points[0]),
                                       vec3_sub(winding->points[i], winding->points[0])));
    return vec3_length(sum) / 2;
}

Box winding_bounds(const Winding *winding)
{
    Box bounds = box_empty();
    for (int i = 0; i < winding->count; i++)
        bounds = box_include(bounds, winding->points[i]);
    return bounds;
}
