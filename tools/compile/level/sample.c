#include "compile/level/sample.h"

#include "base/order.h"
#include "compile/level/winding.h"

#define GOLDEN_ANGLE 2.39996323F
#define PLASTIC_NUMBER 1.32471795724474602596

Vec2 sample_square(guint n)
{
    return (Vec2){ (float)fmod(0.5 + n / PLASTIC_NUMBER, 1),
                   (float)fmod(0.5 + n / (PLASTIC_NUMBER * PLASTIC_NUMBER), 1) };
}

Vec2 sample_disc(guint n, guint count)
{
    float radius = sqrtf(((float)n + 0.5F) / (float)count), angle = GOLDEN_ANGLE * (float)n;
    return (Vec2){ radius * cosf(angle), radius * sinf(angle) };
}

Vec3 sample_sphere(guint n, guint count)
{
    float y = 1 - 2 * ((float)n + 0.5F) / (float)count;
    float radius = sqrtf(1 - y * y), angle = GOLDEN_ANGLE * (float)n;
    return vec3(radius * cosf(angle), y, radius * sinf(angle));
}

void sample_tangents(Vec3 normal, Vec3 tangents[2])
{
    Vec3 other = fabsf(normal.y) < 0.9F ? vec3(0, 1, 0) : vec3(1, 0, 0);
    tangents[0] = vec3_normalize(vec3_cross(other, normal));
    tangents[1] = vec3_cross(normal, tangents[0]);
}

static bool part_inside(const GArray *polygons, guint index, Box within, Winding *part)
{
    winding_from_polygon(part, &g_array_index(polygons, Polygon, index));
    return winding_clip_to_box(part, within);
}

GArray *sample_surface(const GArray *polygons, Box within, guint count, float *area_each)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(SurfacePoint));
    Winding part;
    double total = 0;
    for (guint p = 0; p < polygons->len; p++)
        if (part_inside(polygons, p, within, &part))
            total += winding_area(&part);
    double step = total / count, owed = step / 2;
    if (area_each)
        *area_each = (float)step;
    for (guint p = 0; p < polygons->len && step > 0; p++) {
        if (!part_inside(polygons, p, within, &part))
            continue;
        for (int i = 2; i < part.count; i++) {
            Vec3 a = part.points[0], b = part.points[i - 1], c = part.points[i];
            owed += vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))) / 2;
            while (owed >= step) {
                Vec2 at = sample_square(points->len);
                SurfacePoint point = { vec3_lerp(a, vec3_lerp(b, c, at.y), sqrtf(at.x)),
                                       g_array_index(polygons, Polygon, p).normal, p };
                g_array_append_val(points, point);
                owed -= step;
            }
        }
    }
    return points;
}

float sample_quantile(GArray *values, float share, float fallback)
{
    if (values->len == 0)
        return fallback;
    g_array_sort(values, compare_floats);
    return g_array_index(values, float, (guint)(share * (float)(values->len - 1)));
}
