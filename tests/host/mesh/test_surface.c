/* Merging, splitting and cutting must keep a surface's area and its look. */
#include "compile/surface/split.h"
#include "support/models.h"

enum { ROUNDS = 60, SIDE = 8 };

typedef struct Fixture {
    Image *image;
    GArray *materials, *polygons;
    GRand *random;
    Transform plane; /* Its first two axes span it. */
    float uv_angle;
} Fixture;

static void set_up(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    f->image = lettered_image();
    f->materials = g_array_new(FALSE, FALSE, sizeof(Material));
    g_array_append_val(f->materials, ((Material){ .image = f->image }));
    f->polygons = polygons_new();
    f->random = g_rand_new_with_seed(7);
    f->plane = (Transform){ .axis = { vec3(1, 0, 0), vec3(0, 1, 0), vec3(0, 0, 1) } };
}

static void tear_down(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    image_free(f->image);
    g_array_unref(f->materials);
    g_array_unref(f->polygons);
    g_rand_free(f->random);
}

static float between(Fixture *f, float low, float high)
{
    return (float)g_rand_double_range(f->random, low, high);
}

static Vec3 any_direction(Fixture *f)
{
    float x = between(f, -1, 1);
    float y = between(f, -1, 1);
    return vec3_normalize(vec3(x, y, between(f, -1, 1)));
}

static void start_anywhere(Fixture *f)
{
    g_array_set_size(f->polygons, 0);
    f->plane.axis[2] = any_direction(f);
    f->plane.axis[0] = vec3_normalize(vec3_cross(any_direction(f), f->plane.axis[2]));
    f->plane.axis[1] = vec3_cross(f->plane.axis[2], f->plane.axis[0]);
    f->plane.origin = vec3_scale(any_direction(f), 20);
    f->uv_angle = g_rand_boolean(f->random) ? 0 : between(f, 0, 6);
}

static Vec2 true_uv(const Fixture *f, Vec3 point)
{
    Vec3 offset = vec3_sub(point, f->plane.origin);
    float x = vec3_dot(offset, f->plane.axis[0]);
    float y = vec3_dot(offset, f->plane.axis[1]);
    return (Vec2){ x * cosf(f->uv_angle) - y * sinf(f->uv_angle),
                   x * sinf(f->uv_angle) + y * cosf(f->uv_angle) };
}

/* Each polygon's UVs are a different number of whole repeats out, as exporters leave them. */
static Polygon *add(Fixture *f, const Vec2 *points, guint count)
{
    Polygon polygon = { .tag = 5, .count = count, .normal = f->plane.axis[2] };
    float shift = (float)g_rand_int_range(f->random, -2, 2) * 4;
    for (guint i = 0; i < count; i++) {
        Vec3 position = transform_point(&f->plane, vec3(points[i].x, points[i].y, 0));
        Vec2 uv = true_uv(f, position);
        polygon.corners[i] =
            (Corner){ position, polygon.normal, { uv.x + shift, uv.y }, RGBA_WHITE, 0 };
    }
    g_array_append_val(f->polygons, polygon);
    return &g_array_index(f->polygons, Polygon, f->polygons->len - 1);
}

static void add_rectangle(Fixture *f, float x, float y, float width, float height)
{
    add(f, (Vec2[]){ { x, y }, { x + width, y }, { x + width, y + height } }, 3);
    add(f, (Vec2[]){ { x, y }, { x + width, y + height }, { x, y + height } }, 3);
}

static Polygon *add_round_polygon(Fixture *f)
{
    Vec2 points[POLYGON_MAX_CORNERS];
    guint count = (guint)g_rand_int_range(f->random, 3, POLYGON_MAX_CORNERS + 1);
    float width = between(f, 0.5F, 9);
    for (guint i = 0; i < count; i++) {
        float angle = ((float)i + between(f, 0, 0.6F)) * 2 * (float)G_PI / (float)count;
        points[i] = (Vec2){ width * cosf(angle), 5 * sinf(angle) };
    }
    return add(f, points, count);
}

/* Returns the area. */
static float check_outline(const Fixture *f, const Corner *corners, guint count)
{
    for (guint i = 0; i < count; i++) {
        Vec2 uv = true_uv(f, corners[i].position);
        g_assert_cmpfloat_with_epsilon(remainderf(uv.x - corners[i].uv.x, 1), 0, 0.002);
        g_assert_cmpfloat_with_epsilon(remainderf(uv.y - corners[i].uv.y, 1), 0, 0.002);
        g_assert_cmpfloat(corner_turn(&corners[i], &corners[(i + 1) % count],
                                      &corners[(i + 2) % count], f->plane.axis[2]),
                          >, -0.01);
    }
    float area = vec3_dot(corners_area_vector(corners, count), f->plane.axis[2]);
    g_assert_cmpfloat(area, >, 0);
    return area;
}

static float check_polygons(const Fixture *f, const GArray *polygons)
{
    float area = 0;
    for (guint i = 0; i < polygons->len; i++) {
        const Polygon *polygon = &g_array_index(polygons, Polygon, i);
        g_assert_cmpuint(polygon->tag, ==, 5);
        area += check_outline(f, polygon->corners, polygon->count);
    }
    return area;
}

static guint merged_count(const Fixture *f)
{
    g_autoptr(GArray) merged = surface_merge(f->polygons, f->materials, NULL);
    return merged->len;
}

static void test_merge_keeps_the_surface(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    for (int round = 0; round < ROUNDS; round++) {
        start_anywhere(f);
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                if (between(f, 0, 1) < 0.8F)
                    add_rectangle(f, (float)x, (float)y, 1, 1);
        g_autoptr(GArray) merged = surface_merge(f->polygons, f->materials, NULL);
        g_assert_cmpfloat_with_epsilon(check_polygons(f, merged), check_polygons(f, f->polygons),
                                       0.01);
        g_assert_cmpuint(merged->len, <, f->polygons->len / 4);
    }
}

/* No two of a pinwheel's five rectangles make a convex shape. */
static void test_merge_solves_a_pinwheel(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    start_anywhere(f);
    add_rectangle(f, 0, 0, 2, 1);
    add_rectangle(f, 2, 0, 1, 2);
    add_rectangle(f, 1, 2, 2, 1);
    add_rectangle(f, 0, 1, 1, 2);
    add_rectangle(f, 1, 1, 1, 1);
    g_autoptr(GArray) merged = surface_merge(f->polygons, f->materials, NULL);
    g_assert_cmpuint(merged->len, ==, 1);
    g_assert_cmpuint(g_array_index(merged, Polygon, 0).count, ==, 4);
}

static void test_merge_respects_differences(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    add_rectangle(f, 0, 0, 1, 1);
    Polygon *other = add(f, (Vec2[]){ { 1, 0 }, { 2, 0 }, { 2, 1 }, { 1, 1 } }, 4);
    const Polygon same = *other;
    g_assert_cmpuint(merged_count(f), ==, 1);
    other->tag++;
    g_assert_cmpuint(merged_count(f), ==, 2);
    *other = same;
    for (int i = 0; i < 4; i++)
        other->corners[i].uv.y += 0.5F;
    g_assert_cmpuint(merged_count(f), ==, 2);
    *other = same;
    other->corners[1].colour = (Rgba){ 0, 0, 0, 255 };
    g_assert_cmpuint(merged_count(f), ==, 2);
}

static void test_split(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    for (int round = 0; round < 10 * ROUNDS; round++) {
        start_anywhere(f);
        const Polygon *polygon = add_round_polygon(f);
        Plane plane = { any_direction(f), 0 };
        plane.distance = vec3_dot(plane.normal, f->plane.origin) + between(f, -3, 3);
        g_autoptr(GArray) front = polygons_new();
        g_autoptr(GArray) back = polygons_new();
        polygon_split(polygon, plane, 0.01F, front, back);
        g_assert_cmpfloat_with_epsilon(check_polygons(f, front) + check_polygons(f, back),
                                       polygon_area(polygon), 0.01);
        for (guint i = 0; i < front->len; i++)
            g_assert_false(polygon_side(&g_array_index(front, Polygon, i), plane, 0.011F) &
                           SIDE_BACK);
        for (guint i = 0; i < back->len; i++)
            g_assert_false(polygon_side(&g_array_index(back, Polygon, i), plane, 0.011F) &
                           SIDE_FRONT);
    }
}

static void test_cut_covers_within_size(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    for (int round = 0; round < 3 * ROUNDS; round++) {
        start_anywhere(f);
        const Polygon *polygon = add_round_polygon(f);
        float size = between(f, 0.7F, 6);
        g_autoptr(GArray) quads = surface_cut(f->polygons, f->materials, size);
        float area = 0;
        for (guint i = 0; i < quads->len; i++) {
            const Quad *quad = &g_array_index(quads, Quad, i);
            area += check_outline(f, quad->corners, quad_is_triangle(quad) ? 3 : 4);
            for (int j = 0; j < 4; j++)
                g_assert_cmpfloat(
                    vec3_distance(quad->corners[j].position, quad->corners[(j + 1) % 4].position),
                    <, size * 1.26F);
        }
        g_assert_cmpfloat_with_epsilon(area, polygon_area(polygon), 0.02);
    }
}

static guint count_whole_cells(const GArray *quads, float cell)
{
    guint whole = 0;
    for (guint i = 0; i < quads->len; i++) {
        bool on_grid = true;
        for (int j = 0; j < 4; j++) {
            Vec2 uv = g_array_index(quads, Quad, i).corners[j].uv;
            on_grid &= fabsf(remainderf(uv.x, cell)) + fabsf(remainderf(uv.y, cell)) < 0.001F;
        }
        whole += on_grid;
    }
    return whole;
}

static void test_cut_follows_the_repeats(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    /* It overhangs the grid by a sliver on the right and by half a cell at the top. */
    add(f, (Vec2[]){ { 0, 0 }, { 8.1F, 0 }, { 8.1F, 5 }, { 0, 5 } }, 4);
    g_autoptr(GArray) doubles = surface_cut(f->polygons, f->materials, 2.9F);
    g_assert_cmpuint(doubles->len, ==, 12);
    g_assert_cmpuint(count_whole_cells(doubles, 2), ==, 6);
    g_autoptr(GArray) halves = surface_cut(f->polygons, f->materials, 0.5F);
    g_assert_cmpuint(halves->len, ==, 160);
    g_assert_cmpuint(count_whole_cells(halves, 0.5F), ==, 150);
}

static void test_pairing_limits_the_fold(Fixture *f, G_GNUC_UNUSED gconstpointer unused)
{
    add_rectangle(f, 0, 0, 1, 1);
    Polygon *triangles = (Polygon *)f->polygons->data;
    triangles[1].corners[0].uv = triangles[0].corners[0].uv;
    triangles[1].corners[1].uv = triangles[0].corners[2].uv;
    triangles[1].corners[2].position.z = 0.2F; /* 0.28 radians. */
    g_autoptr(GArray) quads = surface_cut(f->polygons, f->materials, INFINITY);
    quads_pair(quads, 0.2F);
    g_assert_cmpuint(quads->len, ==, 2);
    quads_pair(quads, 0.3F);
    g_assert_cmpuint(quads->len, ==, 1);
    g_assert_false(quad_is_triangle(&g_array_index(quads, Quad, 0)));
}

#define ADD(name) g_test_add("/surface/" #name, Fixture, NULL, set_up, test_##name, tear_down)

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    ADD(merge_keeps_the_surface);
    ADD(merge_solves_a_pinwheel);
    ADD(merge_respects_differences);
    ADD(split);
    ADD(cut_covers_within_size);
    ADD(cut_follows_the_repeats);
    ADD(pairing_limits_the_fold);
    return g_test_run();
}
