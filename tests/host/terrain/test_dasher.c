#include "samples.h"
#include "terrain/geometry.h"
#include "terrain/pack.h"

#include <dn/dasher.h>

#define TICK (DN_FIXED_ONE / 60)
#define RIGHT ((DnDasherInput){ .x = DN_FIXED_ONE })
#define LEFT ((DnDasherInput){ .x = -DN_FIXED_ONE })
#define REST ((DnDasherInput){ 0 })
#define JUMP ((DnDasherInput){ .jump = true })
#define FLOOR "shape\n0 800\n1024 800\n1024 900\n0 900\n"

typedef struct Course {
    GByteArray *packed;
    const DnTerrain *terrain;
    DnDasher hero;
    unsigned events;
    DnFixed highest;
    bool upside_down;
} Course;

static void course_clear(Course *course)
{
    g_byte_array_unref(course->packed);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Course, course_clear)

static Course course_of(const TerrainLevel *level)
{
    GByteArray *packed = terrain_pack(level, "a", NULL);
    const DnTerrain *terrain = (const DnTerrain *)packed->data;
    return (Course){ packed, terrain, dn_dasher_make(dn_terrain_start(terrain), DN_DASHER_RADIUS),
                     .highest = DN_FIXED_MAX };
}

static void play(Course *course, DnDasherInput input, int steps)
{
    while (steps-- > 0) {
        dn_dasher_step(&course->hero, course->terrain, input, TICK);
        course->events |= course->hero.events;
        course->highest = MIN(course->highest, course->hero.position.y);
        course->upside_down |= course->hero.up.y > DN_FIX(0.99);
    }
}

/* With the hero come to rest. */
static Course course(const char *text)
{
    g_autoptr(TerrainLevel) level = sample_level(text);
    Course made = course_of(level);
    play(&made, REST, 20);
    made.events = 0;
    return made;
}

static double feet(const Course *course)
{
    return (course->hero.position.y + course->hero.radius) / 65536.0;
}

static int x_of(const Course *course)
{
    return dn_fixed_round(course->hero.position.x);
}

static void test_flat_is_exactly_flat(void)
{
    /* Over a seam between two shapes, and up to a wall. */
    g_auto(Course) c = course("shape\n0 800\n333 800\n333 900\n0 900\n"
                              "shape\n333 800\n900 800\n900 500\n950 900\n333 900\n");
    for (int step = 0; step < 240; step++) {
        play(&c, RIGHT, 1);
        g_assert_cmpfloat(feet(&c), ==, 800);
        g_assert_true(c.hero.on_ground && c.hero.angle == 0 && c.hero.velocity.y == 0);
        g_assert_true(!(c.events & DN_DASHER_BUMPED) || x_of(&c) == 886);
    }
    g_assert_cmpint(x_of(&c), ==, 886);
    play(&c, LEFT, 300);
    g_assert_cmpint(x_of(&c), ==, 14);
}

static void test_jumps(void)
{
    g_auto(Course) high = course(FLOOR), low = course(FLOOR);
    play(&high, JUMP, 90);
    g_assert_cmpint(786 - dn_fixed_round(high.highest), ==, 101);
    g_assert_cmpuint(high.events, ==, DN_DASHER_JUMPED | DN_DASHER_LANDED);
    g_assert_true(high.hero.on_ground && !high.hero.rolling);
    play(&low, JUMP, 1);
    play(&low, REST, 90);
    g_assert_cmpint(786 - dn_fixed_round(low.highest), <, 35);
}

static void test_slopes(void)
{
    const char *hill = "line\n0 300\n200 300\n700 550\n1024 550\nobject start 400 390\n";
    g_auto(Course) still = course(hill), ran = course(hill), rolled = course(hill);
    play(&still, REST, 60);
    int x = x_of(&still);
    play(&still, REST, 60);
    g_assert_cmpint(x_of(&still), ==, x);
    play(&still, LEFT, 240);
    g_assert_cmpfloat(feet(&still), ==, 300);

    play(&ran, RIGHT, 60);
    play(&rolled, RIGHT, 10);
    play(&rolled, (DnDasherInput){ .roll = true }, 50);
    g_assert_true(rolled.hero.rolling && rolled.events & DN_DASHER_ROLLED);
    g_assert_cmpint(rolled.hero.speed, >, dn_dasher_tuning.top_speed);
    g_assert_cmpint(ran.hero.speed, >, dn_dasher_tuning.top_speed);
}

static void test_ledges_and_steps(void)
{
    g_auto(Course) c = course("shape\n0 500\n200 500\n200 498\n400 498\n400 900\n0 900\n");
    while (c.hero.on_ground) {
        g_assert_true(c.hero.up.x == 0 && (feet(&c) == 500 || feet(&c) == 498));
        play(&c, (DnDasherInput){ .x = DN_FIX(0.25) }, 1);
        g_assert_false(c.events & DN_DASHER_BUMPED);
    }
    g_assert_cmpint(x_of(&c), >, 405);
    play(&c, REST, 120);
    g_assert_true(c.events & DN_DASHER_FELL);
}

static void test_one_way(void)
{
    static const char *const platforms[] = { "line one-way\n0 740\n200 740\n",
                                             "line one-way\n200 740\n0 740\n",
                                             "shape one-way\n0 740\n0 760\n200 760\n200 740\n" };
    for (guint i = 0; i < G_N_ELEMENTS(platforms); i++) {
        g_autofree char *text = g_strconcat(FLOOR "object start 100 800\n", platforms[i], NULL);
        g_auto(Course) c = course(text);
        play(&c, JUMP, 90);
        g_assert_cmpfloat(feet(&c), ==, 740);
        g_assert_false(c.events & DN_DASHER_BUMPED);
    }
}

static void test_springs(void)
{
    g_auto(Course) up = course(FLOOR "object gem 0 0\nobject spring 200 800\n");
    play(&up, RIGHT, 120);
    g_assert_cmpint(up.hero.spring, ==, 1);
    g_assert_cmpfloat_with_epsilon(786 - up.highest / 65536.0, 720.0 * 720 / 2 / 860, 10);

    g_auto(Course) back =
        course(FLOOR "object start 700 800\nobject spring 800 786\nangle = -90\n");
    while (!(back.events & DN_DASHER_SPRUNG))
        play(&back, RIGHT, 1);
    play(&back, RIGHT, 10);
    g_assert_true(back.hero.on_ground);
    g_assert_cmpint(back.hero.speed, ==, DN_FIX(-720));
}

static void test_loop(void)
{
    g_autofree char *path =
        g_test_build_filename(G_TEST_DIST, "templates/terrain/art/level.terrain", NULL);
    g_autoptr(TerrainLevel) level = terrain_level_read(path, NULL);
    g_auto(Course) c = course_of(level);
    DnDasherTuning fast = dn_dasher_tuning;
    fast.speed_limit = DN_FIX(16000);
    for (int speed = 420; speed < 2000; speed += 37) {
        for (int way = -1; way <= 1; way += 2) {
            c.hero = dn_dasher_make(dn_vec2_from_ints(1216 - 200 * way, 576), DN_DASHER_RADIUS);
            c.hero.tuning = &fast;
            c.upside_down = false;
            play(&c, REST, 2);
            dn_dasher_launch(&c.hero, dn_vec2_from_ints(speed * way, 0), 0);
            c.highest = DN_FIXED_MAX;
            for (int step = 0; (x_of(&c) - 1216) * way < 200; step++) {
                play(&c, way > 0 ? RIGHT : LEFT, 1);
                g_assert_true(c.hero.on_ground && step < 300);
            }
            g_assert_cmpint(c.highest, <, DN_FIX(420));
            g_assert_true(c.upside_down || speed > 1000);
        }
    }
    /* Too slow: it drops off the wall, and comes to rest at the bottom. */
    c.hero = dn_dasher_make(DN_VEC2(1200, 576), DN_DASHER_RADIUS);
    play(&c, REST, 2);
    dn_dasher_launch(&c.hero, DN_VEC2(400, 0), 0);
    c.events = c.upside_down = 0;
    play(&c, REST, 300);
    g_assert_true(!c.upside_down && c.hero.on_ground && feet(&c) > 555);
}

static void test_rays(void)
{
    g_auto(Course) c = course(FLOOR "line one-way\n0 500\n200 500\nline only-b\n0 300\n200 400\n");
    DnTerrainHit hit;
    g_assert_true(
        dn_terrain_ray(c.terrain, DN_TERRAIN_A, DN_VEC2(100, 0), DN_VEC2(100, 9000), &hit));
    g_assert_true(hit.point.y == DN_FIX(500) && hit.normal.y == -DN_FIXED_ONE);
    g_assert_true(
        dn_terrain_ray(c.terrain, DN_TERRAIN_B, DN_VEC2(100, 700), DN_VEC2(100, 0), &hit));
    g_assert_true(dn_fixed_round(hit.point.y) == 350 && hit.normal.y > 0);
    g_assert_false(
        dn_terrain_ray(c.terrain, DN_TERRAIN_A, DN_VEC2(100, 700), DN_VEC2(100, 0), &hit));
}

static void test_start_is_on_the_ground(void)
{
    g_auto(Course) buried = course(FLOOR "object start 300 850\n"), none = course(FLOOR);
    g_assert_cmpfloat(feet(&buried), ==, 800);
    g_assert_cmpfloat(feet(&none), ==, 800);
}

/* A bit for each shape that holds the hero's centre. */
static guint shapes_around(const GPtrArray *geometries, DnVec2 centre)
{
    guint bits = 0;
    for (guint i = 0; i < geometries->len; i++)
        bits |= (guint)geometry_contains(geometries->pdata[i],
                                         (Vec2){ centre.x / 65536.0F, centre.y / 65536.0F })
                << i;
    return bits;
}

static DnVec2 random_velocity(GRand *random)
{
    int most = 1 << g_rand_int_range(random, 7, 15);
    return dn_vec2_from_ints(g_rand_int_range(random, -most, most),
                             g_rand_int_range(random, -most, most));
}

/* Wherever it starts, in a shape or out, the hero's centre stays on that side of every outline. */
static void test_no_edge_is_crossed(void)
{
    DnDasherTuning fast = dn_dasher_tuning;
    fast.speed_limit = DN_FIX(16000);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int landings = 0;
    for (int round = 0; round < 800; round++) {
        g_autoptr(TerrainLevel) level = sample_random_level(random, 512, 0);
        g_autoptr(GPtrArray) geometries =
            g_ptr_array_new_with_free_func((GDestroyNotify)geometry_free);
        for (guint i = 0; i < level->shapes->len; i++)
            g_ptr_array_add(geometries, geometry_new(level->shapes->pdata[i]));
        g_auto(Course) c = course_of(level);
        DnVec2 place = { g_rand_int_range(random, 0, DN_FIX(512)),
                         g_rand_int_range(random, 0, DN_FIX(400)) };
        c.hero = dn_dasher_make(place, g_rand_int_range(random, DN_FIX(4), DN_FIX(32)));
        c.hero.tuning = &fast;
        guint around = shapes_around(geometries, c.hero.position);
        DnDasherInput input = REST;
        for (int step = 0; step < 200 && !(c.hero.events & DN_DASHER_FELL); step++) {
            if (step % 10 == 0)
                input = (DnDasherInput){ g_rand_int_range(random, -1, 2) * DN_FIXED_ONE,
                                         g_rand_boolean(random), g_rand_boolean(random) };
            if (step % 25 == 0)
                dn_dasher_launch(&c.hero, random_velocity(random), 0);
            dn_dasher_step(&c.hero, c.terrain, input, step % 7 ? TICK : DN_FIX(0.25));
            g_assert_cmpuint(shapes_around(geometries, c.hero.position), ==, around);
            landings += (c.hero.events & DN_DASHER_LANDED) != 0;
        }
    }
    g_assert_cmpint(landings, >, 500);
}

/* Lines have no inside, so here it is dropped on one that spans the level. */
static void test_no_fall_through_a_line(void)
{
    DnDasherTuning fast = dn_dasher_tuning;
    fast.speed_limit = DN_FIX(16000);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 1500; round++) {
        g_autoptr(TerrainLevel) level = sample_level(round % 3 ? "line one-way\n" : "line\n");
        for (int x = -100; x < 1300; x += g_rand_int_range(random, 0, 150)) {
            TerrainPoint point = { .x = x, .y = g_rand_int_range(random, 500, 900) };
            g_array_append_val(terrain_shape_points(level->shapes->pdata[0], 0), point);
        }
        g_auto(Course) c = course_of(level);
        c.hero = dn_dasher_make(dn_vec2_from_ints(g_rand_int_range(random, 20, 1000), 400),
                                DN_DASHER_RADIUS);
        c.hero.tuning = &fast;
        for (int throws = 0; throws < 8; throws++) {
            DnVec2 velocity = random_velocity(random);
            dn_dasher_launch(&c.hero, (DnVec2){ velocity.x, dn_abs(velocity.y) }, 0);
            play(&c, throws % 2 ? LEFT : RIGHT, 25);
            g_assert_cmpfloat(feet(&c), <, 905);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dasher/flat-is-exactly-flat", test_flat_is_exactly_flat);
    g_test_add_func("/dasher/jumps", test_jumps);
    g_test_add_func("/dasher/slopes", test_slopes);
    g_test_add_func("/dasher/ledges-and-steps", test_ledges_and_steps);
    g_test_add_func("/dasher/one-way", test_one_way);
    g_test_add_func("/dasher/springs", test_springs);
    g_test_add_func("/dasher/loop", test_loop);
    g_test_add_func("/dasher/rays", test_rays);
    g_test_add_func("/dasher/start-is-on-the-ground", test_start_is_on_the_ground);
    g_test_add_func("/dasher/no-edge-is-crossed", test_no_edge_is_crossed);
    g_test_add_func("/dasher/no-fall-through-a-line", test_no_fall_through_a_line);
    return g_test_run();
}
