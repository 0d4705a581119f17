/* The console's collision code on the compiler's meshes. `-m thorough` sweeps the whole corpus. */
#include "host/sim/worlds.h"
#include "sim/maths.h"
#include "sim/sweep.h"

#include <dn/walker.h>

static void rays_agree_with_the_source(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_auto(World) world = cluttered_room(random);
    int different = 0;
    for (int i = 0; i < 2000; i++) {
        Ray ray = ray_along(sketch_point_in(random, (Box){ vec3(-11, 1, -11), vec3(11, 5, 11) }),
                            sketch_direction(random), 60);
        RayHit expected;
        DnHit hit;
        g_assert_true(rays_first_hit(world.source->rays, ray, &expected));
        g_assert_true(dn_collision_ray(world.sim.level, to_fixed(ray.origin),
                                       to_fixed(ray_point(ray, 60)), &hit));
        /* Rounding the corners moves what is met at a glancing angle, or at an edge. */
        different += vec3_distance(real(hit.point), ray_point(ray, expected.distance)) > 0.05F ||
                     vec3_dot(real(hit.normal), expected.normal) < 0.99F;
    }
    g_assert_cmpint(different, <, 20);
}

/* Follows each move in its own steps, and checks each. Returns how many slid. */
static int check_sweeps(const World *world, GRand *random, int count)
{
    int slid = 0;
    for (int done = 0; done < count;) {
        float radius = (float)g_rand_double_range(random, 0.15, 0.8);
        DnVec3 centre = to_fixed(sketch_point_in(random, world->source->region));
        if (dn_collision_overlap(world->sim.level, centre, DN_FIX(radius), NULL))
            continue;
        for (int move = 0; move < 8; move++, done++) {
            Vec3 step = vec3_scale(sketch_direction(random), radius * 0.49F);
            for (int i = g_rand_int_range(random, 1, 12); i > 0; i--) {
                DnSlide slide = dn_world_slide(&world->sim, centre, DN_FIX(radius), to_fixed(step));
                g_assert_false(dn_collision_ray(world->sim.level, centre, slide.centre, NULL));
                g_assert_false(dn_collision_overlap(world->sim.level, slide.centre,
                                                    DN_FIX(radius - 0.005), NULL));
                slid += slide.touched;
                centre = slide.centre;
            }
        }
    }
    return slid;
}

static DnVec3 point_by_surface(const World *world, GRand *random, DnFixed radius)
{
    for (;;) {
        DnVec3 point = clear_point(world, random, world->source->region, radius);
        DnVec3 far = dn_vec3_add(point, to_fixed(vec3_scale(sketch_direction(random), 30)));
        DnHit hit;
        if (!dn_world_ray(&world->sim, point, far, &hit))
            continue;
        point = dn_vec3_add(hit.point, dn_vec3_scale(hit.normal, radius + DN_FIX(0.1)));
        if (!dn_world_overlap(&world->sim, point, radius, NULL))
            return point;
    }
}

/* Makes a move again stride by stride: it must end at `end`, and no stride may cross a face. */
static void assert_went_round(const World *world, DnVec3 centre, DnFixed radius, DnVec3 move,
                              DnVec3 end)
{
    DnSweep sweep;
    int strides = dn_sweep_begin(&sweep, &world->sim, centre, radius, move);
    DnVec3 stride = dn_divided(move, strides);
    for (bool is_free = true; is_free && strides > 0; strides--, centre = sweep.centre) {
        is_free = dn_sweep_stride(&sweep, &stride);
        g_assert_false(dn_world_ray(&world->sim, centre, sweep.centre, NULL));
    }
    g_assert_cmpmem(&centre, sizeof centre, &end, sizeof end);
}

/* Moves of up to ten times a sprinter's top speed. Returns how many slid. */
static int check_fast_sweeps(const World *world, GRand *random, int count)
{
    int slid = 0;
    DnVec3 centre = { 0 };
    DnFixed radius = 0;
    for (int done = 0; done < count; done++) {
        if (done % 16 == 0) {
            radius = DN_FIX(0.3) + g_rand_int_range(random, 0, DN_FIX(0.3));
            centre = point_by_surface(world, random, radius);
        }
        float length = (float)g_rand_double_range(random, 0, 10 * 20.0 / 60);
        DnVec3 move = to_fixed(vec3_scale(sketch_direction(random), length));
        DnSlide slide = dn_world_slide(&world->sim, centre, radius, move);
        g_assert_false(dn_world_overlap(&world->sim, slide.centre, radius - DN_FIX(0.005), NULL));
        if (dn_world_ray(&world->sim, centre, slide.centre, NULL))
            assert_went_round(world, centre, radius, move, slide.centre);
        slid += slide.touched;
        centre = slide.centre;
    }
    return slid;
}

static void spheres_stay_out_of_solids(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(World) world = cluttered_room(random);
    g_assert_cmpint(check_sweeps(&world, random, 1000), >, 500);
    g_assert_cmpint(check_fast_sweeps(&world, random, 1000), >, 300);
}

static void spheres_stay_out_of_a_real_level(const void *name)
{
    LevelSource *source = sketch_corpus(name);
    if (!source)
        return;
    g_auto(World) world = world_of(source);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int count = g_test_thorough() ? 125000 : 3000;
    int slid = check_fast_sweeps(&world, random, count);
    g_test_message("%d sweeps, of which %d touched something", count, slid);
    g_assert_cmpint(slid, >, count / 10);
}

static void nothing_leaves_a_closed_room_at_any_speed(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(World) world = cluttered_room(random);
    DnVec3 centre = DN_VEC3(0, 3, 0);
    while (dn_collision_overlap(world.sim.level, centre, DN_FIX(0.3), NULL))
        centre.x += DN_FIXED_HALF;
    float travelled = 0;
    for (int i = 0; i < 300; i++) {
        DnVec3 move = to_fixed(
            vec3_scale(sketch_direction(random), (float)g_rand_double_range(random, 0, 40)));
        DnVec3 next = dn_world_slide(&world.sim, centre, DN_FIX(0.3), move).centre;
        travelled += vec3_distance(real(centre), real(next));
        centre = next;
        g_assert_true(box_holds((Box){ vec3(-11.71F, 0.29F, -11.71F), vec3(11.71F, 5.71F, 11.71F) },
                                real(centre)));
    }
    g_assert_cmpfloat(travelled, >, 1000);
}

static void spheres_slide_along_creases(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "gutter", "stone");
    sketch_quad(sketch, vec3(0, 0, 10), vec3(2, 5, 0), vec3(0, 0, -20));
    sketch_quad(sketch, vec3(0, 0, -10), vec3(-2, 5, 0), vec3(0, 0, 20));
    g_auto(World) world = world_sketched(sketch);
    DnSlide slide = dn_world_slide(&world.sim, DN_VEC3(0.1, 3, 0), DN_FIX(0.5), DN_VEC3(0, -5, 5));
    g_assert_true(slide.touched);
    g_assert_cmpfloat_with_epsilon(real(slide.centre).z, 5, 0.05);
    g_assert_cmpfloat_with_epsilon(real(slide.centre).y, 0.5 * hypot(2, 5) / 2, 0.02);
}

static void names_decide_what_is_solid(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "room", "stone");
    sketch_room(sketch, (Box){ vec3(-10, 0, -10), vec3(10, 4, 10) });
    sketch_object(sketch, "barrier", "clip");
    sketch_box(sketch, (Box){ vec3(3, 0, -1), vec3(4, 3, 1) });
    sketch_object(sketch, "curtain_nonsolid", "cloth");
    sketch_box(sketch, (Box){ vec3(-4, 0, -1), vec3(-3, 3, 1) });
    g_auto(World) world = world_sketched(sketch);
    DnHit hit;
    g_assert_true(dn_collision_ray(world.sim.level, DN_VEC3(0, 1, 0), DN_VEC3(20, 1, 0), &hit));
    g_assert_cmpint(hit.distance, ==, DN_FIX(3));
    g_assert_true(dn_collision_ray(world.sim.level, DN_VEC3(0, 1, 0), DN_VEC3(-20, 1, 0), &hit));
    g_assert_cmpint(hit.distance, ==, DN_FIX(10));
}

/* Walks at 4 m/s for `ticks`, and returns the highest that its feet came. */
static float walk(DnWalker *walker, const World *world, Vec3 way, bool jump, int ticks)
{
    float highest = -INFINITY;
    for (int i = 0; i < ticks; i++) {
        dn_walker_step(walker, &world->sim, to_fixed(vec3_scale(way, 4)), jump && i == 0, TICK);
        highest = MAX(highest, real(walker->position).y);
    }
    return highest;
}

static void walkers_climb_steps_but_not_walls(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "room", "stone");
    sketch_room(sketch, (Box){ vec3(-10, 0, -10), vec3(10, 6, 10) });
    for (int i = 1; i <= 4; i++)
        sketch_box(sketch, (Box){ vec3((float)i, 0, -1), vec3(10, 0.25F * (float)i, 1) });
    sketch_box(sketch, (Box){ vec3(-10, 0, -1), vec3(-3, 1, 1) });
    sketch_box(sketch, (Box){ vec3(-1, 1.4F, 3), vec3(1, 6, 4) });
    g_auto(World) world = world_sketched(sketch);

    DnWalker walker = dn_walker_make(&(DnWalkerDesc){ .position = DN_VEC3(0, 2, 0) });
    walk(&walker, &world, vec3(0, 0, 0), false, 60);
    g_assert_true(walker.on_ground);
    g_assert_cmpfloat_with_epsilon(real(walker.position).y, 0, 0.005);
    g_assert_cmpfloat_with_epsilon(walk(&walker, &world, vec3(0, 0, 0), true, 60), 1.2, 0.02);

    walk(&walker, &world, vec3(0, 0, 1), false, 90); /* Into a beam at head height. */
    g_assert_cmpfloat_with_epsilon(real(walker.position).z, 3 - 0.35, 0.02);
    walk(&walker, &world, vec3(0, 0, -1), false, 40);
    walk(&walker, &world, vec3(1, 0, 0), false, 90);
    g_assert_cmpfloat_with_epsilon(real(walker.position).y, 1, 0.005);
    g_assert_cmpfloat_with_epsilon(real(walker.position).x, 6, 0.1);

    walk(&walker, &world, vec3(-1, 0, 0), false, 200); /* Down again, to a ledge. */
    g_assert_cmpfloat_with_epsilon(real(walker.position).x, -3 + 0.35, 0.02);
    walk(&walker, &world, vec3(-1, 0, 0), true, 60);
    g_assert_cmpfloat_with_epsilon(real(walker.position).y, 1, 0.005);
}

static void names_decide_surface_types(void)
{
    static const char *const names[][2] = {
        { "slice", "stone" }, { "pond", "Thin_Ice.002" }, { "HotCoals", "ice" }, { "coals", "hot" }
    };
    static const int expected[] = { 0, SURFACE_ICE, SURFACE_HOT_COALS, 0 };
    GString *sketch = sketch_new();
    for (int i = 0; i < 4; i++) {
        sketch_object(sketch, names[i][0], names[i][1]);
        sketch_box(sketch, (Box){ vec3(4.0F * (float)i, -4, -2), vec3(4.0F * (float)i + 4, 0, 2) });
    }
    g_auto(World) world = world_sketched(sketch);
    for (int i = 0; i < 4; i++) {
        DnHit hit;
        g_assert_true(
            dn_world_ray(&world.sim, DN_VEC3(4 * i + 1, 1, 0), DN_VEC3(4 * i + 1, -1, 0), &hit));
        g_assert_cmpint(hit.surface, ==, expected[i]);
        g_assert_true(dn_world_overlap(&world.sim, DN_VEC3(4 * i + 1, 0.2, 0), DN_FIX(0.3), &hit));
        g_assert_cmpint(hit.surface, ==, expected[i]);
    }
}

/* A thin wall crosses the sphere's place in one step, and must leave it in front. */
static void fast_solids_never_pass_through(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int i = 0; i < 500; i++) {
        DnSolid wall = { .half_size = DN_VEC3(4, 4, 0.01) };
        DnWorld world = { .solids = &wall };
        DnAngle yaw = (DnAngle)g_rand_int(random);
        DnFixed radius = g_rand_int_range(random, DN_FIX(0.1), DN_FIX(0.9));
        DnVec3 way = dn_facing(yaw),
               end = dn_vec3_scale(way, g_rand_int_range(random, 0, DN_FIX(20)));
        dn_solid_place(&wall, dn_vec3_scale(way, -g_rand_int_range(random, DN_FIX(3), DN_FIX(20))),
                       yaw);
        dn_solid_move(&wall, end, yaw);
        DnPush push = dn_world_push(&world, to_fixed(sketch_direction(random)), radius, NULL);
        DnFixed ahead = dn_vec3_dot(dn_vec3_sub(push.centre, end), way);
        g_assert_false(push.crushed);
        g_assert_cmpint(ahead, >, radius);
        DnHit hit;
        g_assert_true(dn_world_ray(&world, push.centre,
                                   dn_vec3_sub(push.centre, dn_vec3_scale(way, DN_FIX(3))), &hit));
        g_assert_true(hit.solid == &wall);
        g_assert_cmpint(ABS(hit.distance - ahead), <, DN_FIX(0.02));
    }
}

static void solids_carry_riders(void)
{
    DnSolid deck = { .half_size = DN_VEC3(3, 0.25, 3), .surface = 7 };
    World world = { .sim.solids = &deck };
    dn_solid_place(&deck, DN_VEC3(0, -0.25, 0), 0);
    DnWalker walker = dn_walker_make(&(DnWalkerDesc){ .position = DN_VEC3(2, 0.1, 0) });
    walk(&walker, &world, vec3(0, 0, 0), false, 20);
    for (int i = 0; i < 16; i++) {
        dn_solid_move(&deck, dn_vec3_add(deck.centre, DN_VEC3(2, i < 8 ? 1 : -2, 0)),
                      deck.yaw + DN_QUARTER_TURN / 16);
        walk(&walker, &world, vec3(0, 0, 0), false, 1);
        g_assert_true(walker.riding == &deck && walker.surface == 7 && !walker.crushed);
    }
    g_assert_cmpfloat(vec3_distance(real(walker.position), vec3(32, -8, -2)), <, 0.05);
}

static void crushing_is_reported(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    GString *sketch = sketch_new();
    sketch_object(sketch, "room", "stone");
    sketch_room(sketch, (Box){ vec3(-10, 0, -10), vec3(10, 9, 10) });
    g_auto(World) world = world_sketched(sketch);
    DnSolid press = { .half_size = DN_VEC3(2, 1, 2) };
    world.sim.solids = &press;
    for (int i = 0; i < 100; i++) {
        DnFixed gap = g_rand_int_range(random, DN_FIX(-2), DN_FIX(2));
        dn_solid_place(&press, DN_VEC3(0, 7, 0), 0);
        dn_solid_move(&press, (DnVec3){ 0, gap + DN_FIXED_ONE, 0 }, 0);
        DnPush push = dn_world_push(&world.sim, DN_VEC3(0, 3, 0), DN_FIXED_HALF, NULL);
        if (ABS(gap - DN_FIXED_ONE) > DN_FIX(0.01))
            g_assert_cmpint(push.crushed, ==, gap < DN_FIXED_ONE);
        g_assert_cmpint(push.centre.y, >, DN_FIX(0.495));
        /* A game that forgives it must not leave the player stuck. */
        for (int j = 0; j < 40; j++)
            push.centre =
                dn_world_slide(&world.sim, push.centre, DN_FIXED_HALF, DN_VEC3(0.1, 0, 0)).centre;
        g_assert_cmpint(push.centre.x, >, DN_FIX(3));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/collision/rays", rays_agree_with_the_source);
    g_test_add_func("/collision/sweeps", spheres_stay_out_of_solids);
    static const char *const corpus[] = {
        "trenchbroom_garden/garden.obj", "crocotile_map/map.obj", "crocotile_map/map_col.obj",
        "cube2_dutility/dutility.obj",   "n64_avanto/map.glb",    "tetra3d_shapes/shapes.glb",
        "truck_town/town_model.gltf",    "voxel_world/scene.glb"
    };
    for (guint i = 0; i < (g_test_thorough() ? G_N_ELEMENTS(corpus) : 1); i++) {
        g_autofree char *path = g_strconcat("/collision/corpus/", corpus[i], NULL);
        g_test_add_data_func(path, corpus[i], spheres_stay_out_of_a_real_level);
    }
    g_test_add_func("/collision/surfaces", names_decide_surface_types);
    g_test_add_func("/solids/push", fast_solids_never_pass_through);
    g_test_add_func("/solids/carry", solids_carry_riders);
    g_test_add_func("/solids/crush", crushing_is_reported);
    g_test_add_func("/collision/any-speed", nothing_leaves_a_closed_room_at_any_speed);
    g_test_add_func("/collision/creases", spheres_slide_along_creases);
    g_test_add_func("/collision/names", names_decide_what_is_solid);
    g_test_add_func("/collision/walker", walkers_climb_steps_but_not_walls);
    return g_test_run();
}
