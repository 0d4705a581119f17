#include "compile/level/cover.h"

#define MIN_THICKNESS 0.0005F /* Metres. */
/* Cameras are seldom far below what they look at. */
#define FROM_BELOW_SHARE 0.2F
#define DECAL_COSINE 0.95F
#define DECAL_GAP 0.1F /* Of the side of the face that it lies on. */

Facet facet_make(const Quad *quad)
{
    /* The outer samples hug the edges, where one face first shows past another. */
    static const float at[3] = { 0.04F, 0.5F, 0.96F };
    Facet facet = { .area = quad_area(quad) };
    for (int i = 0; i < FACET_SAMPLES; i++)
        facet.samples[i] = quad_at(quad, at[i % 3], at[i / 3]).position;
    facet.plane = (Plane){ quad->normal, vec3_dot(quad->normal, facet.samples[FACET_SAMPLES / 2]) };
    for (int i = 0; i < 4; i++) {
        float height = fabsf(plane_height(facet.plane, quad->corners[i].position));
        facet.thickness = MAX(facet.thickness, height);
    }
    facet.thickness += MIN_THICKNESS;
    return facet;
}

/* Lists the samples of `facet` on one side (+1 or -1) of `other`, and how far from it they are. */
static guint samples_beyond(const Facet *facet, const Facet *other, float side, Vec3 *points,
                            float *heights)
{
    guint count = 0;
    for (int i = 0; i < FACET_SAMPLES; i++) {
        float height = side * plane_height(other->plane, facet->samples[i]);
        if (height > other->thickness) {
            points[count] = facet->samples[i];
            heights[count++] = height;
        }
    }
    return count;
}

static bool lies_over(Vec3 point, const Facet *facet)
{
    static const int outline[5] = { 0, 2, 8, 6, 0 };
    for (int i = 0; i < 4; i++) {
        Vec3 from = facet->samples[outline[i]],
             edge = vec3_sub(facet->samples[outline[i + 1]], from);
        if (vec3_dot(vec3_cross(edge, vec3_sub(point, from)), facet->plane.normal) < 0)
            return false;
    }
    return true;
}

/*
 * A window that lies just off its wall hides it from every side, but nearly all lines between their
 * samples would graze. So it gets four sight lines from each sample that the two have in common.
 */
static guint decal_covers(const Facet *decal, const Facet *wall, Sight *sights)
{
    Vec3 normal = decal->plane.normal;
    float gap = plane_height(wall->plane, decal->samples[FACET_SAMPLES / 2]);
    if (vec3_dot(normal, wall->plane.normal) < DECAL_COSINE || gap <= wall->thickness ||
        gap * gap > DECAL_GAP * DECAL_GAP * wall->area)
        return 0;
    const Facet *small = decal->area < wall->area ? decal : wall,
                *large = small == decal ? wall : decal;
    Vec3 across = vec3_normalize(vec3_sub(small->samples[8], small->samples[0]));
    Vec3 up = vec3_cross(normal, across);
    guint count = 0;
    for (int i = 0; i < FACET_SAMPLES; i++) {
        for (int way = 0; way < 4 && lies_over(small->samples[i], large); way++) {
            Vec3 aside = vec3_scale(way & 1 ? across : up, way & 2 ? 0.7F : -0.7F);
            sights[count++] = (Sight){ .point = small->samples[i],
                                       .to_eye = vec3_normalize(vec3_add(normal, aside)),
                                       .amount = small->area / FACET_SAMPLES * (float)G_PI / 4 };
        }
    }
    return count;
}

guint facet_covers(const Facet *nearer, const Facet *farther,
                   Sight sights[FACET_SAMPLES * FACET_SAMPLES])
{
    guint count = decal_covers(nearer, farther, sights);
    if (count > 0)
        return count;
    Vec3 near_points[FACET_SAMPLES], far_points[FACET_SAMPLES];
    float near_heights[FACET_SAMPLES], far_depths[FACET_SAMPLES];
    guint far_count = samples_beyond(farther, nearer, -1, far_points, far_depths);
    if (far_count == 0)
        return 0;
    guint near_count = samples_beyond(nearer, farther, 1, near_points, near_heights);

    /* The form factor of two patches, softened so that touching ones stay finite. */
    float areas = nearer->area * farther->area / (FACET_SAMPLES * FACET_SAMPLES);
    float softening = (nearer->area + farther->area) / FACET_SAMPLES;
    for (guint i = 0; i < near_count; i++) {
        for (guint j = 0; j < far_count; j++) {
            Vec3 line = vec3_sub(near_points[i], far_points[j]);
            float square = vec3_dot(line, line);
            Sight *sight = &sights[count++];
            sight->point = near_points[i];
            sight->to_eye = vec3_scale(line, 1 / sqrtf(square));
            sight->amount =
                areas * near_heights[i] * far_depths[j] / (square * (square + softening));
            if (sight->to_eye.y < -0.5F)
                sight->amount *= FROM_BELOW_SHARE;
        }
    }
    return count;
}
