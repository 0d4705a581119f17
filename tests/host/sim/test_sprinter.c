/* The momentum controller and the camera that follows it. */
#include "host/sim/worlds.h"

#include <dn/follow.h>

#define RADIUS DN_FIX(0.5)
#define FORWARD ((DnSprinterInput){ .y = DN_FIXED_ONE })
#define LET_GO ((DnSprinterInput){ 0 })

typedef struct Trip {
    float highest, least_up;
    int events, steps_in_air;
} Trip;

static Trip run(DnSprinter *hero, const World *world, DnSprinterInput input, int steps)
{
    Trip trip = { -INFINITY, 1, 0, 0 };
    for (int i = 0; i < steps; i++) {
        dn_sprinter_step(hero, &world->sim, input, TICK);
        trip.highest = MAX(trip.highest, real(hero->body.centre).y - 0.5F);
        trip.least_up = MIN(trip.least_up, real(hero->up).y);
        trip.events |= hero->events;
        trip.steps_in_air += !hero->on_ground;
    }
    return trip;
}

static DnSprinter standing(const World *world, DnVec3 feet, double speed)
{
    DnSprinter hero = dn_sprinter_make(feet, 0, RADIUS);
    run(&hero, world, LET_GO, 3);
    g_assert_true(hero.on_ground);
    dn_sprinter_launch(&hero, dn_vec3_scale(hero.forward, DN_FIX(speed)), 0);
    return hero;
}

/* A track 40 m wide along -z, from z = 60. At z = 0 it bends up by `bend` degrees, `count` times.
 */
static World track(int count, float length, float bend)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "track", "stone");
    Vec3 at = vec3(-20, 0, 60), along = vec3(0, 0, -60);
    for (int i = 1; i <= count + 1; i++) {
        sketch_quad(sketch, at, vec3(40, 0, 0), along);
        at = vec3_add(at, along);
        float angle = (float)i * bend * (float)G_PI / 180;
        along = vec3(0, sinf(angle) * length, -cosf(angle) * length);
    }
    return world_sketched(sketch);
}

static void runs_brakes_and_jumps(void)
{
    g_auto(World) world = track(1, 60, 0);
    DnSprinter hero = standing(&world, DN_VEC3(0, 0, 50), 0);
    g_assert_cmpint(run(&hero, &world, FORWARD, 100).steps_in_air, ==, 0);
    g_assert_cmpint(ABS(hero.speed - dn_sprinter_tuning.top_speed), <, DN_FIX(0.01));
    DnSprinter roller = hero;
    run(&roller, &world, (DnSprinterInput){ .roll = true }, 60);
    g_assert_cmpint(ABS(roller.speed - DN_FIX(18)), <, DN_FIX(0.1));
    g_assert_true(run(&hero, &world, (DnSprinterInput){ .y = -DN_FIXED_ONE }, 23).events ==
                  DN_SPRINTER_BRAKED);
    run(&hero, &world, LET_GO, 10);
    g_assert_cmpint(hero.speed, ==, 0);

    Trip held = run(&hero, &world, (DnSprinterInput){ .jump = true }, 90);
    g_assert_cmpfloat_with_epsilon(held.highest, 11.0 * 11 / (2 * 25), 0.02);
    g_assert_true(hero.on_ground && held.events == (DN_SPRINTER_JUMPED | DN_SPRINTER_LANDED));
    run(&hero, &world, LET_GO, 1);
    run(&hero, &world, (DnSprinterInput){ .jump = true }, 2);
    g_assert_cmpfloat_with_epsilon(run(&hero, &world, LET_GO, 60).highest, 0.68, 0.1);
    dn_sprinter_launch(&hero, DN_VEC3(0, 20, 0), 0);
    g_assert_cmpfloat_with_epsilon(run(&hero, &world, LET_GO, 120).highest, 8, 0.05);
}

static void loops_need_speed(void)
{
    g_auto(World) world = track(15, 1.25F, 18); /* Three quarters of a loop of radius 4. */
    for (int speed = 22; speed <= 60; speed += 2) {
        DnSprinter hero = standing(&world, DN_VEC3(0, 0, 1), speed);
        for (int i = 0; hero.up.z > DN_FIX(-0.9); i++) {
            g_assert_cmpint(run(&hero, &world, FORWARD, 1).steps_in_air, ==, 0);
            g_assert_cmpint(i, <, 120);
        }
        g_assert_cmpint(ABS(hero.body.centre.x), <, DN_FIX(0.1));
    }
    DnSprinter hero = standing(&world, DN_VEC3(0, 0, 1), 13);
    Trip trip = run(&hero, &world, (DnSprinterInput){ .roll = true }, 100);
    g_assert_cmpfloat(trip.least_up, >, -0.1);
    g_assert_cmpfloat(trip.least_up, <, 0.64);
    g_assert_cmpint(hero.velocity.z, >, DN_FIX(5)); /* It rolled back out. */
}

static void follows_hills_but_flies_off_ledges(void)
{
    g_auto(World) hill = track(2, 20, -20);
    for (int speed = 4; speed <= 32; speed += 4) {
        DnSprinter hero = standing(&hill, DN_VEC3(0, 0, 0.5), speed);
        g_assert_cmpint(run(&hero, &hill, (DnSprinterInput){ .roll = true }, 60).steps_in_air, ==,
                        0);
        g_assert_cmpint(hero.speed, >, DN_FIX(speed + 2));
    }
    DnSprinter hero = standing(&hill, DN_VEC3(0, -3.6, -10), 0);
    DnVec3 rest = hero.body.centre;
    run(&hero, &hill, LET_GO, 120);
    g_assert_cmpfloat(vec3_distance(real(rest), real(hero.body.centre)), <, 0.05);

    g_auto(World) cliff = track(1, 40, -90);
    for (int speed = 3; speed <= 60; speed += 3) {
        hero = standing(&cliff, DN_VEC3(0, 0, 0.2), speed);
        while (hero.on_ground)
            run(&hero, &cliff, (DnSprinterInput){ .roll = true }, 1);
        g_assert_cmpint(ABS(hero.velocity.y), <, DN_FIX(0.5));
        g_assert_true(run(&hero, &cliff, (DnSprinterInput){ .jump = true }, 1).events &
                      DN_SPRINTER_JUMPED);
    }
}

static void jumps_out_of_a_gutter(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "gutter", "stone");
    sketch_quad(sketch, vec3(0, 0, 10), vec3(2, 5, 0), vec3(0, 0, -20));
    sketch_quad(sketch, vec3(0, 0, -10), vec3(-2, 5, 0), vec3(0, 0, 20));
    g_auto(World) world = world_sketched(sketch);
    DnSprinter hero = dn_sprinter_make(DN_VEC3(0.1, 2, 0), 0, RADIUS);
    run(&hero, &world, LET_GO, 90);
    g_assert_cmpfloat(run(&hero, &world, (DnSprinterInput){ .jump = true }, 30).highest, >, 3);
    run(&hero, &world, FORWARD, 50);
    g_assert_cmpint(hero.body.centre.z, <, DN_FIX(-3));
}

static void leaves_a_slot_as_wide_as_itself(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "slot", "stone");
    sketch_quad(sketch, vec3(0.45F, 0, 10), vec3(0.1F, 5, 0), vec3(0, 0, -20));
    sketch_quad(sketch, vec3(-0.45F, 0, -10), vec3(-0.1F, 5, 0), vec3(0, 0, 20));
    g_auto(World) world = world_sketched(sketch);
    DnSprinter hero = dn_sprinter_make(DN_VEC3(0, 4, 0), 0, RADIUS);
    run(&hero, &world, LET_GO, 90);
    run(&hero, &world, FORWARD, 50);
    g_assert_cmpint(hero.body.centre.y, >, DN_FIX(2));
    g_assert_cmpint(hero.body.centre.z, <, DN_FIX(-3));
}

static void keeps_a_platforms_speed(void)
{
    DnSolid deck = { .half_size = DN_VEC3(1, 0.25, 1) };
    World world = { .sim.solids = &deck };
    dn_solid_place(&deck, DN_VEC3(0, -0.25, 0), 0);
    DnSprinter hero = standing(&world, DN_VEC3(0, 0, 0), 0);
    int events = 0;
    for (int i = 0; i < 100; i++) {
        dn_solid_move(&deck, dn_vec3_add(deck.centre, DN_VEC3(0.25, -0.05, 0)), 0);
        events |= run(&hero, &world, (DnSprinterInput){ .jump = i > 10 }, 1).events;
    }
    g_assert_cmpint(events, ==, DN_SPRINTER_JUMPED | DN_SPRINTER_LANDED);
    g_assert_true(hero.riding == &deck);
    g_assert_cmpint(ABS(hero.body.centre.x - deck.centre.x), <, DN_FIX(0.6));
}

static bool can_get_away(const DnSprinter *hero, const World *world)
{
    for (int way = 0; way < 16; way++) {
        DnSprinter copy = *hero;
        for (int i = 0; i < 90; i++) {
            run(&copy, world,
                (DnSprinterInput){ 0, DN_FIXED_ONE, way << 13, .jump = way >= 8 && i % 30 }, 1);
            if (vec3_distance(real(copy.body.centre), real(hero->body.centre)) > 0.5F)
                return true;
        }
    }
    return false;
}

/* Random input and launches of up to ten times top speed, at 60, 30 and 20 steps a second. */
static void never_tunnels_or_sticks(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_auto(World) world = cluttered_room(random);
    const Box room = { vec3(-11.51F, 0.49F, -11.51F), vec3(11.51F, 5.51F, 11.51F) };
    DnSprinterTuning tuning = dn_sprinter_tuning;
    tuning.speed_limit = DN_FIX(200);
    DnSprinter hero = dn_sprinter_make(DN_VEC3(0, 0, 0), 0, RADIUS);
    hero.body.centre = clear_point(&world, random, room, RADIUS);
    hero.tuning = &tuning;
    DnFollow follow = dn_follow_make(NULL, &world.sim, dn_follow_sprinter(&hero));
    for (int round = 0; round < (g_test_thorough() ? 3000 : 150); round++) {
        Vec3 stick = sketch_direction(random);
        DnSprinterInput input = { DN_FIX(stick.x), DN_FIX(stick.y), follow.yaw,
                                  g_rand_boolean(random), round % 5 == 0 };
        if (round % 4 == 0)
            dn_sprinter_launch(&hero,
                               to_fixed(vec3_scale(sketch_direction(random),
                                                   (float)g_rand_double_range(random, 0, 200))),
                               0);
        DnFixed seconds = TICK * (1 + round % 3);
        for (int i = 0; i < 20; i++) {
            dn_sprinter_step(&hero, &world.sim, input, seconds);
            dn_follow_step(&follow, &world.sim, dn_follow_sprinter(&hero), DN_FIX(stick.z),
                           seconds);
            g_assert_true(box_holds(room, real(hero.body.centre)));
            g_assert_false(dn_world_overlap(&world.sim, hero.body.centre, DN_FIX(0.495), NULL));
            g_assert_cmpfloat_with_epsilon(vec3_length(real(hero.forward)), 1, 0.01);
            g_assert_false(dn_world_overlap(&world.sim, follow.eye, DN_FIX(0.29), NULL));
            g_assert_false(dn_world_ray(&world.sim, hero.body.centre, follow.eye, NULL));
        }
        g_assert_true(can_get_away(&hero, &world));
    }
}

static void camera_comes_round_and_turns(void)
{
    const DnWorld empty = { 0 };
    DnFollowTarget target = { .heading = 0 };
    DnFollow follow = dn_follow_make(NULL, &empty, target);
    g_assert_cmpfloat(vec3_distance(real(follow.eye), vec3(0, 2, 5)), <, 0.01);
    target = (DnFollowTarget){ .heading = DN_HALF_TURN, .speed = DN_FIX(15) };
    for (int i = 0; i < 60; i++)
        dn_follow_step(&follow, &empty, target, 0, TICK);
    g_assert_cmpint(follow.yaw, ==, 0);
    target.heading = DN_QUARTER_TURN;
    for (int i = 0; i < 180; i++)
        dn_follow_step(&follow, &empty, target, 0, TICK);
    g_assert_cmpfloat(vec3_distance(real(follow.eye), vec3(5, 2, 0)), <, 0.1);
    for (int i = 0; i < 60; i++)
        dn_follow_step(&follow, &empty, target, i < 38 ? DN_FIXED_ONE : 0, TICK);
    g_assert_cmpfloat(vec3_distance(real(follow.eye), vec3(0, 2, 5)), <, 0.3);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sprinter/basics", runs_brakes_and_jumps);
    g_test_add_func("/sprinter/loops", loops_need_speed);
    g_test_add_func("/sprinter/hills", follows_hills_but_flies_off_ledges);
    g_test_add_func("/sprinter/gutter", jumps_out_of_a_gutter);
    g_test_add_func("/sprinter/slot", leaves_a_slot_as_wide_as_itself);
    g_test_add_func("/sprinter/platform", keeps_a_platforms_speed);
    g_test_add_func("/sprinter/random", never_tunnels_or_sticks);
    g_test_add_func("/follow/turning", camera_comes_round_and_turns);
    return g_test_run();
}
