#include "games/basics/src/maths_digest.h"
#include <dn/log.h>
#include <glib.h>
#include <math.h>

enum { ROUNDS = 100000 };

static GRand *rng;

static int32_t any_size(int least_shift)
{
    return (int32_t)g_rand_int(rng) >> g_rand_int_range(rng, least_shift, 32);
}

static DnVec3 any_vector(int least_shift)
{
    return (DnVec3){ any_size(least_shift), any_size(least_shift), any_size(least_shift) };
}

static void assert_near(DnVec3 a, DnVec3 b, double steps)
{
    g_assert_cmpfloat_with_epsilon(a.x, b.x, steps + 0.5);
    g_assert_cmpfloat_with_epsilon(a.y, b.y, steps + 0.5);
    g_assert_cmpfloat_with_epsilon(a.z, b.z, steps + 0.5);
}

static void test_constants(void)
{
    g_assert_cmpint(DN_FIX(1.5), ==, 0x18000);
    g_assert_cmpint(DN_FIX(-0.1), ==, -6554);
    g_assert_cmpint(DN_DEGREES(90), ==, DN_QUARTER_TURN);
    g_assert_cmpint(DN_DEGREES(-90), ==, 0xC000);
    g_assert_cmpint(dn_fixed_round(DN_FIX(-2.5)), ==, -2);
    g_assert_cmpint(dn_fixed_round(DN_FIXED_MAX), ==, 32768);
    g_assert_cmpint(dn_angle_lerp(0xF000, 0x1000, DN_FIXED_HALF), ==, 0);
}

static void test_division(void)
{
    g_assert_cmpint(dn_fixed_div(DN_FIX(-3), DN_FIX(2)), ==, DN_FIX(-1.5));
    g_assert_cmpint(dn_fixed_div(5, 0), ==, DN_FIXED_MAX);
    g_assert_cmpint(dn_fixed_div(-5, 0), ==, DN_FIXED_MIN);
    g_assert_cmpint(dn_fixed_div(DN_FIX(30000), DN_FIX(-0.5)), ==, DN_FIXED_MIN);
    g_assert_cmpint(dn_mul_div(INT32_MAX, 1000, 2000), ==, INT32_MAX / 2);
}

static void test_sine(void)
{
    for (int angle = 0; angle < 65536; angle++)
        g_assert_cmpfloat_with_epsilon(dn_sin(angle), sin(angle * G_PI / 32768) * 65536, 1);
    for (int angle = 0; angle < DN_QUARTER_TURN; angle++)
        g_assert_cmpint(dn_sin(angle), <=, dn_sin(angle + 1));
    g_assert_cmpint(dn_cos(0), ==, DN_FIXED_ONE);
    g_assert_cmpint(dn_cos(DN_QUARTER_TURN), ==, 0);
    g_assert_cmpint(dn_cos(DN_HALF_TURN), ==, -DN_FIXED_ONE);
}

static void assert_arctangent(DnFixed y, DnFixed x)
{
    double error = remainder(dn_atan2(y, x) - atan2(y, x) * 32768 / G_PI, 65536);
    g_assert_cmpfloat(fabs(error), <, 1);
}

static void test_arctangent(void)
{
    for (int i = 0; i < ROUNDS; i++)
        assert_arctangent(any_size(0), any_size(0));
    assert_arctangent(INT32_MIN, INT32_MIN);
    assert_arctangent(INT32_MAX, INT32_MIN);
    g_assert_cmpint(dn_atan2(7, 7), ==, DN_DEGREES(45));
    g_assert_cmpint(dn_atan2(0, -7), ==, DN_HALF_TURN);
}

static void assert_root(uint64_t value)
{
    uint64_t root = dn_sqrt_wide(value);
    g_assert_cmpuint(root * root, <=, value);
    g_assert_true(root == INT32_MAX || (root + 1) * (root + 1) > value);
}

static void test_root(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        uint64_t root = (uint32_t)dn_abs(any_size(0));
        assert_root(root * root);
        assert_root(root * root - 1);
        assert_root(((uint64_t)g_rand_int(rng) << 32 | g_rand_int(rng)) >> i % 64);
    }
    g_assert_cmpint(dn_fixed_sqrt(DN_FIX(6.25)), ==, DN_FIX(2.5));
    g_assert_cmpint(dn_fixed_sqrt(-1), ==, 0);
}

static void test_normalize(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        DnVec3 v = any_vector(0);
        double length = hypot(hypot(v.x, v.y), v.z), scale = length > 0 ? 65536 / length : 0;
        g_assert_cmpfloat_with_epsilon(dn_vec3_length(v), fmin(length, INT32_MAX), 1.001);
        assert_near(dn_vec3_normalize(v),
                    (DnVec3){ lround(v.x * scale), lround(v.y * scale), lround(v.z * scale) }, 1);
    }
    assert_near(dn_vec3_normalize((DnVec3){ 0, -3, 0 }), DN_VEC3(0, -1, 0), 0);
    assert_near(dn_vec3_cross(DN_VEC3(2, 0, 0), DN_VEC3(0, 3, 0)), DN_VEC3(0, 0, 6), 0);
}

static void test_rotations_are_right_handed(void)
{
    DnMatrix x = DN_MATRIX_IDENTITY, y = x, z = x;
    dn_matrix_rotate_x(&x, DN_QUARTER_TURN);
    dn_matrix_rotate_y(&y, DN_QUARTER_TURN);
    dn_matrix_rotate_z(&z, DN_QUARTER_TURN);
    assert_near(dn_matrix_point(&x, DN_VEC3(0, 1, 0)), DN_VEC3(0, 0, 1), 0);
    assert_near(dn_matrix_point(&y, DN_VEC3(0, 0, 1)), DN_VEC3(1, 0, 0), 0);
    assert_near(dn_matrix_point(&z, DN_VEC3(1, 0, 0)), DN_VEC3(0, 1, 0), 0);
    dn_matrix_scale(&z, DN_VEC3(2, 3, 4));
    assert_near(dn_matrix_point(&z, DN_VEC3(1, 1, 1)), DN_VEC3(-3, 2, 4), 0);
}

static void test_matrices(void)
{
    for (int i = 0; i < ROUNDS / 20; i++) {
        DnAngle yaw = g_rand_int(rng), pitch = g_rand_int(rng), roll = g_rand_int(rng);
        DnVec3 position = any_vector(14), point = any_vector(14);
        DnMatrix pose, steps = DN_MATRIX_IDENTITY, other;
        dn_matrix_from_pose(&pose, position, yaw, pitch, roll);
        dn_matrix_translate(&steps, position);
        dn_matrix_rotate_y(&steps, yaw);
        dn_matrix_rotate_x(&steps, pitch);
        dn_matrix_rotate_z(&steps, roll);
        DnVec3 moved = dn_matrix_point(&pose, point);
        assert_near(moved, dn_matrix_point(&steps, point), 12);
        assert_near(dn_matrix_direction_back(&pose, dn_vec3_sub(moved, position)), point, 24);

        other = pose;
        dn_matrix_invert_rigid(&other, &other);
        assert_near(dn_matrix_point(&other, moved), point, 24);

        dn_matrix_from_pose(&other, point, roll, yaw, pitch);
        DnVec3 twice = dn_matrix_point(&other, moved);
        dn_matrix_multiply(&pose, &other, &pose);
        assert_near(dn_matrix_point(&pose, point), twice, 12);
    }
}

static void test_text(void)
{
    g_assert_cmpstr(DN_FIXED_TEXT(DN_FIX(-1.25)), ==, "-1.250");
    g_assert_cmpstr(DN_FIXED_TEXT(DN_FIX(0.9999)), ==, "1.000");
    g_assert_cmpstr(DN_FIXED_TEXT(-1), ==, "0.000");
    g_assert_cmpstr(dn_fixed_text(DN_FIX(2.6), 0).text, ==, "3");
    g_assert_cmpstr(dn_fixed_text(DN_FIXED_MIN, 5).text, ==, "-32768.00000");
    g_assert_cmpstr(dn_fixed_text(1, 9).text, ==, "0.00002");
}

static void test_digest(void)
{
    g_assert_cmphex(maths_digest(), ==, MATHS_DIGEST);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GRand) seeded = g_rand_new_with_seed(1);
    rng = seeded;
    g_test_add_func("/maths/constants", test_constants);
    g_test_add_func("/maths/division", test_division);
    g_test_add_func("/maths/sine", test_sine);
    g_test_add_func("/maths/arctangent", test_arctangent);
    g_test_add_func("/maths/root", test_root);
    g_test_add_func("/maths/normalize", test_normalize);
    g_test_add_func("/maths/rotations-are-right-handed", test_rotations_are_right_handed);
    g_test_add_func("/maths/matrices", test_matrices);
    g_test_add_func("/maths/text", test_text);
    g_test_add_func("/maths/same-bits-as-the-console", test_digest);
    return g_test_run();
}
