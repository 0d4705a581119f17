/* Nothing that a ray can see is culled, and enough is culled to pay. */
#include "compile/level/tour.h"
#include "compile/level/visibility.h"
#include "gfx/level/visibility.h"
#include "host/level/sketch.h"

enum { EYES = 400, RAYS = 100 };

/*
 * Makes each `group` neighbouring polygons a target, every fifth of which is only a box. Returns
 * the mean share that is hidden on the tour.
 */
static double check(const LevelSource *source, guint group, gsize max_bytes)
{
    const GArray *polygons = source->scene->polygons;
    guint count = (polygons->len + group - 1) / group;
    g_autofree VisibilityTarget *targets = g_new(VisibilityTarget, count);
    g_autoptr(GPtrArray) owned = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    for (guint t = 0; t < count; t++) {
        GArray *own = polygons_new();
        g_ptr_array_add(owned, own);
        targets[t] = (VisibilityTarget){ box_empty(), t % 5 == 4 ? NULL : own };
        for (guint p = t * group; p < MIN((t + 1) * group, polygons->len); p++) {
            g_array_append_vals(own, rays_polygon(source->rays, p), 1);
            targets[t].box =
                box_union(targets[t].box, polygon_bounds(rays_polygon(source->rays, p)));
        }
    }
    g_autoptr(GByteArray) packed = visibility_compile(source, targets, count, max_bytes);
    g_assert_cmpuint(packed->len, <=, max_bytes);
    const DnVisibilityTree *tree = (const DnVisibilityTree *)packed->data;

    g_autoptr(GRand) random = g_rand_new_with_seed(group);
    g_autoptr(GArray) tour = tour_plan(source);
    g_autofree guint8 *bits = g_malloc(DN_VISIBILITY_BYTES(count));
    double hidden = 0;
    for (guint e = 0; e < tour->len + EYES; e++) {
        /* Anywhere at all: in walls, under floors and outside too. */
        Vec3 eye = e < tour->len ? g_array_index(tour, Pose, e).position
                                 : sketch_point_in(random, box_grown(source->region, 1));
        dn_visibility_unpack(tree, dn_visibility_find(tree, to_fixed(eye)), bits);
        for (guint t = 0; t < count && e < tour->len; t++)
            hidden += !dn_visibility_has(bits, t);
        for (int r = 0; r < RAYS; r++) {
            /* Aiming at targets finds the far, small and barely seen ones. */
            Vec3 aim = sketch_point_in(
                random, box_grown(targets[g_rand_int_range(random, 0, (gint32)count)].box, 0.01F));
            Ray ray = ray_along(eye, vec3_normalize(vec3_sub(aim, eye)), INFINITY);
            ray.skip_backs = ray.skip_glass = true;
            RayHit hit;
            if (rays_first_hit(source->rays, ray, &hit))
                g_assert_true(dn_visibility_has(bits, hit.polygon / group));
        }
    }
    return hidden / count / tour->len;
}

static void test_maze(void)
{
    g_autoptr(LevelSource) source = sketch_maze(9, 3);
    g_assert_cmpfloat(check(source, 2, VISIBILITY_DEFAULT_BYTES), >, 0.5);
}

static void test_small_budgets(void)
{
    g_autoptr(LevelSource) source = sketch_maze(7, 4);
    g_assert_cmpfloat(check(source, 2, 3000), >, 0.3);
    g_assert_cmpfloat(check(source, 2, 16), ==, 0);
}

/* Sloping one-sided sheets through each other, in a room: nothing is sealed or square. */
static void test_soups(void)
{
    for (guint32 seed = 1; seed <= 2; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        GString *sketch = sketch_new();
        Box room = { vec3(-8, 0, -8), vec3(8, 4, 8) };
        sketch_object(sketch, "soup", "stone");
        sketch_room(sketch, room);
        for (int i = 0; i < 16; i++) {
            Vec3 corner = sketch_point_in(random, room),
                 across = vec3_scale(sketch_direction(random), 7);
            corner.y = -0.5F;
            across.y = 0;
            Vec3 up = vec3_add(vec3(0, 4.5F, 0), sketch_direction(random));
            sketch_quad(sketch, corner, across, up);
            sketch_box(sketch,
                       box_grown(box_include(box_empty(), sketch_point_in(random, room)), 0.2F));
        }
        g_autoptr(Options) options = sketch_options("scale", "1", "up", "y", NULL);
        g_autoptr(LevelSource) source = sketch_load(sketch, options);
        g_assert_cmpfloat(check(source, 2, VISIBILITY_DEFAULT_BYTES), >, 0.25);
    }
}

static void test_glass_hides_nothing(void)
{
    g_autoptr(LevelSource) source = sketch_maze(7, 4);
    for (guint i = 0; i < source->scene->materials->len; i++) {
        Material *material = &g_array_index(source->scene->materials, Material, i);
        material->translucent = g_str_equal(material->name, "wall");
    }
    rays_free(source->rays);
    source->rays = rays_new(source->scene->polygons, source->scene->materials);
    g_assert_cmpfloat(check(source, 2, VISIBILITY_DEFAULT_BYTES), <, 0.4);
}

static void test_hills(void)
{
    g_autoptr(LevelSource) source = sketch_hills(10);
    check(source, 2, VISIBILITY_DEFAULT_BYTES);
}

static void test_corpus(void)
{
    g_autoptr(LevelSource) source = sketch_corpus("crocotile_map/map.obj");
    if (source)
        check(source, 2, VISIBILITY_DEFAULT_BYTES);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/visibility/maze", test_maze);
    g_test_add_func("/visibility/small-budgets", test_small_budgets);
    g_test_add_func("/visibility/soups", test_soups);
    g_test_add_func("/visibility/glass-hides-nothing", test_glass_hides_nothing);
    g_test_add_func("/visibility/hills", test_hills);
    g_test_add_func("/visibility/corpus", test_corpus);
    return g_test_run();
}
