#include "host/level/shapes.h"

GArray *shapes_materials(void)
{
    GArray *materials = g_array_new(FALSE, TRUE, sizeof(Material));
    return g_array_set_size(materials, 2);
}

void shapes_add_quad(GArray *quads, Vec3 a, Vec3 b, Vec3 c, Vec3 d)
{
    const Vec3 points[4] = { a, b, c, d };
    Quad quad = { .normal = vec3_normalize(vec3_cross(vec3_sub(c, a), vec3_sub(d, b))) };
    for (int i = 0; i < 4; i++)
        quad.corners[i] =
            (Corner){ .position = points[i], .normal = quad.normal, .colour = RGBA_WHITE };
    g_array_append_val(quads, quad);
}

void shapes_add_box(GArray *quads, Box box)
{
    for (int face = 0; face < 6; face++) {
        int axis = face / 2, u = (axis + 1) % 3, v = (axis + 2) % 3;
        bool high = face % 2;
        Vec3 points[4];
        for (int i = 0; i < 4; i++) {
            int corner = high ? i : 3 - i;
            points[i].axis[axis] = (high ? box.max : box.min).axis[axis];
            points[i].axis[u] = (corner == 1 || corner == 2 ? box.max : box.min).axis[u];
            points[i].axis[v] = (corner >= 2 ? box.max : box.min).axis[v];
        }
        shapes_add_quad(quads, points[0], points[1], points[2], points[3]);
    }
}

static Vec3 hill_point(int column, int row, float step)
{
    float x = (float)column * step, z = (float)row * step;
    return vec3(x, sinf(x * 0.31F) * cosf(z * 0.23F) * 2, z);
}

void shapes_add_hills(GArray *quads, int side, float step)
{
    for (int row = 0; row < side; row++)
        for (int column = 0; column < side; column++)
            shapes_add_quad(quads, hill_point(column, row, step), hill_point(column, row + 1, step),
                            hill_point(column + 1, row + 1, step),
                            hill_point(column + 1, row, step));
}

Vec3 shapes_random_point(GRand *random, float span)
{
    Vec3 point;
    for (int axis = 0; axis < 3; axis++)
        point.axis[axis] = (float)g_rand_double_range(random, -span, span);
    return point;
}

void shapes_add_boxes(GArray *quads, GRand *random, int count, float span)
{
    for (int i = 0; i < count; i++) {
        Vec3 corner = shapes_random_point(random, span);
        corner.y /= 8;
        Vec3 size = vec3_add(shapes_random_point(random, 1.25F), vec3(1.75F, 1.75F, 1.75F));
        shapes_add_box(quads, (Box){ corner, vec3_add(corner, size) });
    }
}

static float triangle_hit(Vec3 a, Vec3 b, Vec3 c, Vec3 origin, Vec3 direction)
{
    Vec3 normal = vec3_cross(vec3_sub(b, a), vec3_sub(c, a));
    float approach = vec3_dot(normal, direction);
    if (approach >= 0)
        return INFINITY;
    a = vec3_sub(a, origin);
    b = vec3_sub(b, origin);
    c = vec3_sub(c, origin);
    bool inside = vec3_dot(vec3_cross(a, b), direction) <= 0 &&
                  vec3_dot(vec3_cross(b, c), direction) <= 0 &&
                  vec3_dot(vec3_cross(c, a), direction) <= 0;
    float distance = vec3_dot(normal, a) / approach;
    return inside && distance > 0 ? distance : INFINITY;
}

float shapes_hit(const Quad *quad, Vec3 origin, Vec3 direction)
{
    const Corner *at = quad->corners;
    float first = triangle_hit(at[0].position, at[1].position, at[2].position, origin, direction);
    float second = triangle_hit(at[0].position, at[2].position, at[3].position, origin, direction);
    return MIN(first, second);
}
