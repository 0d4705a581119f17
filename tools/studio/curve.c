#include "studio/curve.h"

enum { NEAREST_SAMPLES = 32, NEAREST_ROUNDS = 4 };

bool contour_has_substance(const GArray *points, bool open)
{
    const TerrainPoint *point = (const TerrainPoint *)points->data;
    return points->len > 2 ||
           (points->len == 2 && (open || point_has_handles(point) || point_has_handles(point + 1)));
}

Cubic edge_cubic(const TerrainPoint *from, const TerrainPoint *to)
{
    Vec2 a = point_position(from), b = point_position(to);
    if (edge_is_straight(from, to))
        return (Cubic){ { a, vec2_lerp(a, b, 1.0F / 3), vec2_lerp(a, b, 2.0F / 3), b } };
    return (Cubic){ { a, vec2_add(a, (Vec2){ (float)from->out_x, (float)from->out_y }),
                      vec2_add(b, (Vec2){ (float)to->in_x, (float)to->in_y }), b } };
}

void edge_set_handles(TerrainPoint *from, TerrainPoint *to, Cubic cubic)
{
    from->out_x = (int)lroundf(cubic.p[1].x - cubic.p[0].x);
    from->out_y = (int)lroundf(cubic.p[1].y - cubic.p[0].y);
    to->in_x = (int)lroundf(cubic.p[2].x - cubic.p[3].x);
    to->in_y = (int)lroundf(cubic.p[2].y - cubic.p[3].y);
}

/* De Casteljau's steps, each with a t of its own. */
static Vec2 blossom(Cubic cubic, float t, float u, float v)
{
    Vec2 a = vec2_lerp(cubic.p[0], cubic.p[1], t), b = vec2_lerp(cubic.p[1], cubic.p[2], t),
         c = vec2_lerp(cubic.p[2], cubic.p[3], t);
    return vec2_lerp(vec2_lerp(a, b, u), vec2_lerp(b, c, u), v);
}

Vec2 cubic_at(Cubic cubic, float t)
{
    return blossom(cubic, t, t, t);
}

Cubic cubic_part(Cubic cubic, float start, float end)
{
    return (Cubic){ { cubic_at(cubic, start), blossom(cubic, start, start, end),
                      blossom(cubic, start, end, end), cubic_at(cubic, end) } };
}

float cubic_nearest(Cubic cubic, Vec2 target)
{
    float low = 0, high = 1, best = 0, least = INFINITY;
    for (int round = 0; round < NEAREST_ROUNDS; round++) {
        float step = (high - low) / NEAREST_SAMPLES;
        for (int i = 0; i <= NEAREST_SAMPLES; i++) {
            float t = low + step * (float)i, distance = vec2_distance(cubic_at(cubic, t), target);
            if (distance < least) {
                least = distance;
                best = t;
            }
        }
        low = MAX(best - step, 0);
        high = MIN(best + step, 1);
    }
    return best;
}
