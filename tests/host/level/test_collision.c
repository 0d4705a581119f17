/* The console's collision code on the compiler's meshes, against rays at the source. */
#include "compile/level/collision.h"
#include "host/level/sketch.h"

#include <dn/walker.h>

#define UNIT (1.0F / 256)
#define TICK (DN_FIXED_ONE / 60)

typedef struct World {
    LevelSource *source;
    GByteArray *bytes;
    const DnCollision *collision;
} World;

static World world_of(LevelSource *source)
{
    float moved;
    GByteArray *bytes = collision_compile(source, (Lattice){ .unit = UNIT }, 400000, &moved);
    return (World){ source, bytes, (const DnCollision *)bytes->data };
}

static void world_clear(World *world)
{
    level_source_free(world->source);
    g_byte_array_unref(world->bytes);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(World, world_clear)

static World world_sketched(GString *sketch)
{
    g_autoptr(Options) options = sketch_options("scale", "1", "up", "y", NULL);
    return world_of(sketch_load(sketch, options));
}

static DnVec3 fixed(Vec3 v)
{
    return (DnVec3){ DN_FIX(v.x), DN_FIX(v.y), DN_FIX(v.z) };
}

static Vec3 real(DnVec3 v)
{
    return vec3_scale(vec3((float)v.x, (float)v.y, (float)v.z), 1.0F / DN_FIXED_ONE);
}

/* A closed room, with boxes that pass through each other and sheets that lean together. */
static World cluttered_room(GRand *random)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "room", "stone");
    Box room = { vec3(-12, 0, -12), vec3(12, 6, 12) };
    sketch_room(sketch, room);
    for (int i = 0; i < 40; i++) {
        Vec3 at = sketch_point_in(random, room);
        sketch_box(
            sketch,
            (Box){ at, vec3_add(at, sketch_point_in(random, (Box){ .max = vec3(2, 2, 2) })) });
        sketch_quad(sketch, sketch_point_in(random, room), vec3_scale(sketch_direction(random), 4),
                    vec3_scale(sketch_direction(random), 3));
    }
    return world_sketched(sketch);
}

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
        g_assert_true(
            dn_collision_ray(world.collision, fixed(ray.origin), fixed(ray_point(ray, 60)), &hit));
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
        DnVec3 centre = fixed(sketch_point_in(random, world->source->region));
        if (dn_collision_overlap(world->collision, centre, DN_FIX(radius), NULL))
            continue;
        for (int move = 0; move < 8; move++, done++) {
            Vec3 step = vec3_scale(sketch_direction(random), radius * 0.49F);
            for (int i = g_rand_int_range(random, 1, 12); i > 0; i--) {
                DnSlide slide =
                    dn_collision_slide(world->collision, centre, DN_FIX(radius), fixed(step));
                g_assert_false(dn_collision_ray(world->collision, centre, slide.centre, NULL));
                g_assert_false(dn_collision_overlap(world->collision, slide.centre,
                                                    DN_FIX(radius - 0.005), NULL));
                slid += slide.touched;
                centre = slide.centre;
            }
        }
    }
    return slid;
}

static void spheres_stay_out_of_solids(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    g_auto(World) world = cluttered_room(random);
    g_assert_cmpint(check_sweeps(&world, random, 2000), >, 1000);
}

static void spheres_stay_out_of_a_real_level(void)
{
    LevelSource *source = sketch_corpus("trenchbroom_garden/garden.obj");
    if (!source)
        return;
    g_auto(World) world = world_of(source);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_assert_cmpint(check_sweeps(&world, random, 3000), >, 200);
}

static void nothing_leaves_a_closed_room_at_any_speed(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    g_auto(World) world = cluttered_room(random);
    DnVec3 centre = DN_VEC3(0, 3, 0);
    while (dn_collision_overlap(world.collision, centre, DN_FIX(0.3), NULL))
        centre.x += DN_FIXED_HALF;
    float travelled = 0;
    for (int i = 0; i < 300; i++) {
        DnVec3 move =
            fixed(vec3_scale(sketch_direction(random), (float)g_rand_double_range(random, 0, 40)));
        DnVec3 next = dn_collision_slide(world.collision, centre, DN_FIX(0.3), move).centre;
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
    DnSlide slide =
        dn_collision_slide(world.collision, DN_VEC3(0.1, 3, 0), DN_FIX(0.5), DN_VEC3(0, -5, 5));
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
    g_assert_true(dn_collision_ray(world.collision, DN_VEC3(0, 1, 0), DN_VEC3(20, 1, 0), &hit));
    g_assert_cmpint(hit.distance, ==, DN_FIX(3));
    g_assert_true(dn_collision_ray(world.collision, DN_VEC3(0, 1, 0), DN_VEC3(-20, 1, 0), &hit));
    g_assert_cmpint(hit.distance, ==, DN_FIX(10));
}

/* Walks at 4 m/s for `ticks`, and returns the highest that its feet came. */
static float walk(DnWalker *walker, const World *world, Vec3 way, bool jump, int ticks)
{
    float highest = -INFINITY;
    for (int i = 0; i < ticks; i++) {
        dn_walker_step(walker, world->collision, fixed(vec3_scale(way, 4)), jump && i == 0, TICK);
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

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/collision/rays", rays_agree_with_the_source);
    g_test_add_func("/collision/sweeps", spheres_stay_out_of_solids);
    g_test_add_func("/collision/sweeps-in-corpus", spheres_stay_out_of_a_real_level);
    g_test_add_func("/collision/any-speed", nothing_leaves_a_closed_room_at_any_speed);
    g_test_add_func("/collision/creases", spheres_slide_along_creases);
    g_test_add_func("/collision/names", names_decide_what_is_solid);
    g_test_add_func("/collision/walker", walkers_climb_steps_but_not_walls);
    return g_test_run();
}
