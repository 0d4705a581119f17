/* What holds for the decorator on any shapes. */
#include "samples.h"
#include "terrain/decor.h"

enum { SIDE = 320, MARGIN = 64, WHOLE = SIDE + 2 * MARGIN };

static const Area whole = { -MARGIN, -MARGIN, SIDE + MARGIN, SIDE + MARGIN };

static Profile *stock(const char *name)
{
    g_autoptr(GError) error = NULL;
    Profile *profile = profile_load(name, "a.terrain", NULL, &error);
    g_assert_no_error(error);
    return profile;
}

static guint8 *render(const Decor *decor, Area area)
{
    gsize width = area.right - area.left;
    guint8 *pixels = g_malloc(width * (area.bottom - area.top));
    decor_render_indices(decor, area, pixels, width);
    return pixels;
}

static void test_any_area_is_the_same(const void *name)
{
    g_autoptr(Profile) profile = stock(name);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 25; round++) {
        g_autoptr(TerrainLevel) level = sample_random_level(random, SIDE, 15);
        g_autoptr(Decor) decor = decor_new(level, profile);
        g_autofree guint8 *expected = render(decor, whole), *pieced = g_malloc(WHOLE * WHOLE);
        int step = g_rand_int_range(random, 30, 130);
        for (int y = 0; y < WHOLE; y += step) {
            for (int x = 0; x < WHOLE; x += step) {
                Area piece = { x - MARGIN, y - MARGIN, x - MARGIN + step, y - MARGIN + step };
                decor_render_indices(decor, area_intersect(piece, whole), &pieced[y * WHOLE + x],
                                     WHOLE);
            }
        }
        g_assert_cmpmem(pieced, WHOLE * WHOLE, expected, WHOLE * WHOLE);
    }
}

/* A long ragged strip, so that most of it is far from any one point. */
static TerrainShape *strip(GRand *random, int length)
{
    TerrainShape *shape = terrain_shape_new(g_rand_int_range(random, 0, 6) == 0);
    for (int i = 0; i < 40; i++) {
        TerrainPoint point = { .x = (i < 20 ? i : 39 - i) * length / 20 +
                                    g_rand_int_range(random, 0, 120),
                               .y = (i < 20 ? 0 : 60) + g_rand_int_range(random, 0, 100),
                               .out_x = i % 3 ? 0 : 30 };
        g_array_append_val(terrain_shape_points(shape, 0), point);
    }
    return shape;
}

static void edit(TerrainLevel *level, GRand *random)
{
    TerrainShape *shape = level->shapes->pdata[0];
    GArray *points = terrain_shape_points(shape, 0);
    guint index = g_rand_boolean(random) ? 0 : g_rand_int_range(random, 0, (int)points->len);
    TerrainPoint point = *terrain_point(points, index);
    point.x += g_rand_int_range(random, -50, 50);
    point.y += g_rand_int_range(random, -50, 50);
    switch (g_rand_int_range(random, 0, 5)) {
    case 0:
        g_array_remove_index(points, index);
        break;
    case 1:
        g_array_insert_val(points, index, point);
        break;
    case 2:
        g_ptr_array_insert(level->shapes, 1, sample_shape(random, 128, 15));
        break;
    default:
        *terrain_point(points, index) = point;
    }
}

static void test_edits_stay_local(const void *name)
{
    const Area all = { 0, -32, 2048, 192 };
    g_autoptr(Profile) profile = stock(name);
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 4; round++) {
        g_autoptr(TerrainLevel) level = terrain_level_new(all.right, all.bottom);
        g_ptr_array_add(level->shapes, strip(random, all.right));
        g_autoptr(Decor) decor = decor_new(level, profile);
        g_autofree guint8 *before = render(decor, all);
        for (int step = 0; step < 5; step++) {
            edit(level, random);
            Area dirty = decor_update(decor, level);
            g_assert_cmpint(dirty.right - dirty.left, <, 800);
            g_autoptr(Decor) fresh = decor_new(level, profile);
            guint8 *after = render(step % 2 ? fresh : decor, all);
            for (int i = 0; i < all.right * (all.bottom - all.top); i++) {
                int x = i % all.right, y = i / all.right + all.top;
                if (before[i] != after[i])
                    g_assert_true(area_overlaps(dirty, (Area){ x, y, x + 1, y + 1 }));
            }
            g_free(before);
            before = after;
        }
        g_assert_true(area_is_empty(decor_update(decor, level)));
    }
}

static void assert_near_is_complete(const Geometry *geometry, Area area)
{
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(guint));
    geometry_near(geometry, area, near);
    guint found = 0;
    for (guint i = 0; i < geometry->count; i++) {
        if (area_overlaps(segment_area(&geometry->segments[i]), area))
            g_assert_cmpuint(g_array_index(near, guint, found++), ==, i);
    }
    g_assert_cmpuint(found, ==, near->len);
}

/* With a ray to the left, where the geometry's own goes up. They may differ only on an edge. */
static bool inside_by_brute_force(const Geometry *geometry, double x, double y)
{
    bool inside = false;
    for (guint i = 0; i < geometry->count; i++) {
        Vec2 a = geometry->segments[i].from, b = geometry->segments[i].to;
        inside ^= (a.y <= y) != (b.y <= y) && a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y) < x;
    }
    return inside && !geometry->open;
}

static void test_geometry(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    g_autofree guint8 *mask = g_malloc(WHOLE * WHOLE);
    for (int round = 0; round < 300; round++) {
        g_autoptr(TerrainShape) shape = sample_shape(random, SIDE, 0);
        g_autoptr(Geometry) geometry = geometry_new(shape);
        for (guint i = 0; i < geometry->count; i++) {
            const Segment *s = &geometry->segments[i];
            float length = hypotf(s->to.x - s->from.x, s->to.y - s->from.y);
            g_assert_true(length > 0 && length < SEGMENT_MAX_LENGTH + 0.01);
            if (s->next != SEGMENT_NONE)
                g_assert_cmpmem(&s->to, sizeof(Vec2), &geometry->segments[s->next].from,
                                sizeof(Vec2));
        }
        geometry_mask(geometry, whole, mask);
        for (int probe = 0; probe < 50; probe++) {
            int x = g_rand_int_range(random, -MARGIN, SIDE),
                y = g_rand_int_range(random, -MARGIN, SIDE);
            assert_near_is_complete(geometry, (Area){ x, y, x + 1 + 3 * probe, y + 70 });
            g_assert_cmpint(mask[(y + MARGIN) * WHOLE + x + MARGIN], ==,
                            geometry_contains(geometry, (Vec2){ x + 0.5F, y + 0.5F }));
            Vec2 odd = { x + 0.3137F, y + 0.7219F };
            g_assert_cmpint(geometry_contains(geometry, odd), ==,
                            inside_by_brute_force(geometry, odd.x, odd.y));
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terrain/geometry", test_geometry);
    static const char *const names[] = { "hills", "works", "forest" };
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *same = g_strconcat("/terrain/decor/any-area-is-the-same/", names[i], NULL);
        g_autofree char *local = g_strconcat("/terrain/decor/edits-stay-local/", names[i], NULL);
        g_test_add_data_func(same, names[i], test_any_area_is_the_same);
        g_test_add_data_func(local, names[i], test_edits_stay_local);
    }
    return g_test_run();
}
