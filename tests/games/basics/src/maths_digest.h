/* A hash of many results, which the host and the console must both arrive at. */
#pragma once

#include <dn/matrix.h>

#define MATHS_DIGEST 0x3192D8DCU

typedef struct Digest {
    uint32_t hash, seed;
} Digest;

static void digest_add(Digest *digest, int32_t value)
{
    digest->hash = (digest->hash ^ (uint32_t)value) * 16777619U;
    digest->hash ^= digest->hash >> 15;
}

static void digest_add_vector(Digest *digest, DnVec3 v)
{
    digest_add(digest, v.x);
    digest_add(digest, v.y);
    digest_add(digest, v.z);
}

/* Of every magnitude, from `least_shift` bits below the largest. */
static int32_t digest_random(Digest *digest, uint32_t least_shift)
{
    digest->seed = digest->seed * 1664525U + 1013904223U;
    return (int32_t)digest->seed >> (least_shift + (digest->seed >> 8) % (32 - least_shift));
}

static DnVec3 digest_random_vector(Digest *digest, uint32_t least_shift)
{
    DnFixed x = digest_random(digest, least_shift);
    DnFixed y = digest_random(digest, least_shift);
    return (DnVec3){ x, y, digest_random(digest, least_shift) };
}

static void digest_scalars(Digest *digest, DnFixed a, DnFixed b)
{
    digest_add(digest, dn_fixed_mul(a, b));
    digest_add(digest, dn_fixed_div(a, b));
    digest_add(digest, dn_mul_div(a, a, b));
    digest_add(digest, dn_fixed_sqrt(a));
    digest_add(digest, dn_sin((DnAngle)a));
    digest_add(digest, dn_atan2(a, b));
}

static void digest_matrices(Digest *digest)
{
    DnVec3 angles = digest_random_vector(digest, 0);
    DnMatrix matrix, inverse;
    dn_matrix_from_pose(&matrix, digest_random_vector(digest, 5), (DnAngle)angles.x,
                        (DnAngle)angles.y, (DnAngle)angles.z);
    dn_matrix_invert_rigid(&inverse, &matrix);
    dn_matrix_rotate_y(&inverse, (DnAngle)angles.z);
    dn_matrix_multiply(&matrix, &matrix, &inverse);
    digest_add_vector(digest, dn_matrix_point(&matrix, digest_random_vector(digest, 5)));
}

static uint32_t maths_digest(void)
{
    static const DnFixed edges[] = { 0, 1, -1, DN_FIXED_ONE, -DN_FIXED_ONE, INT32_MAX, INT32_MIN };
    Digest digest = { 2166136261U, 1 };
    for (unsigned a = 0; a < DN_COUNT_OF(edges); a++) {
        for (unsigned b = 0; b < DN_COUNT_OF(edges); b++)
            digest_scalars(&digest, edges[a], edges[b]);
    }
    for (int i = 0; i < 500; i++) {
        DnVec3 a = digest_random_vector(&digest, 0), b = digest_random_vector(&digest, 0);
        digest_scalars(&digest, a.x, b.x);
        digest_add(&digest, dn_vec3_dot(a, b));
        digest_add(&digest, dn_vec3_length(a));
        digest_add_vector(&digest, dn_vec3_cross(a, b));
        digest_add_vector(&digest, dn_vec3_normalize(a));
        digest_matrices(&digest);
    }
    return digest.hash;
}
