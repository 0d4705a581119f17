#include "compile/level/framing.h"
#include "compile/level/sample.h"

enum { SAMPLES = 4000 };

Transform framing_upright(Up up)
{
    switch (up) {
    case UP_Z:
        return (Transform){ .axis = { vec3(1, 0, 0), vec3(0, 0, -1), vec3(0, 1, 0) } };
    case UP_MINUS_Y:
        return (Transform){ .axis = { vec3(-1, 0, 0), vec3(0, -1, 0), vec3(0, 0, 1) } };
    case UP_MINUS_Z:
        return (Transform){ .axis = { vec3(1, 0, 0), vec3(0, 0, 1), vec3(0, -1, 0) } };
    default:
        return (Transform){ .axis = { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1) } };
    }
}

/* Shares of all the surface, were `up` the way up. */
typedef struct Lie {
    float floor, ceiling;
    float level;  /* The mean height of both, from 0 at the bottom to 1 at the top. */
    float aspect; /* Height over the shorter of the other sides. */
} Lie;

static Lie measure_lie(const GArray *points, Box bounds, int axis)
{
    Vec3 size = box_size(bounds);
    Lie lie = { .aspect = size.axis[axis] / MIN(size.x, size.axis[3 - axis]) };
    for (guint i = 0; i < points->len; i++) {
        const SurfacePoint *point = &g_array_index(points, SurfacePoint, i);
        float facing = point->normal.axis[axis];
        if (fabsf(facing) < 0.7F)
            continue;
        *(facing > 0 ? &lie.floor : &lie.ceiling) += 1 / (float)points->len;
        lie.level += (point->position.axis[axis] - bounds.min.axis[axis]) / size.axis[axis] /
                     (float)points->len;
    }
    lie.level /= lie.floor + lie.ceiling;
    return lie;
}

/* Ground that faces down, with everything else hanging from it. */
static bool is_upside_down(Lie lie)
{
    return lie.ceiling > 0.3F && lie.ceiling > 4 * lie.floor && lie.level > 0.6F;
}

Up framing_guess_up(const Scene *scene)
{
    g_autoptr(GArray) points = sample_surface(scene->polygons, scene->bounds, SAMPLES, NULL);
    Lie y = measure_lie(points, scene->bounds, 1), z = measure_lie(points, scene->bounds, 2);
    /* A side-on level is thin along z too, but is much longer than it is high. */
    Vec3 size = box_size(scene->bounds);
    bool may_be_side_on = size.x > 3 * size.y;
    if (z.aspect < 0.4F && !may_be_side_on && z.floor + z.ceiling > 1.3F * (y.floor + y.ceiling))
        return is_upside_down(z) ? UP_MINUS_Z : UP_Z;
    return is_upside_down(y) ? UP_MINUS_Y : UP_Y;
}
