#include "compile/level/detail.h"
#include "compile/level/fit.h"
#include "compile/level/winding.h"
#include "format/level.h"
#include "host/level/shapes.h"

/* What a pixel would show, and what it should. */
typedef struct Pixel {
    Vec3 eye, direction;
    float drawn, nearest;
} Pixel;

static const Cluster *cluster_for(const Branch *branch, guint detail)
{
    const Cluster *found = branch->child[0] ? NULL : branch_cluster(branch, 0);
    for (guint i = 0; i < branch->clusters->len; i++)
        if (branch_cluster(branch, i)->detail <= detail)
            found = branch_cluster(branch, i);
    return found;
}

/* Draws as the console does: far side first. With `random`, each part takes any detail. */
static void paint(const Branch *branch, Pixel *pixel, GRand *random)
{
    const Cluster *cluster = cluster_for(branch, random ? g_rand_int_range(random, 0, 4) : 0);
    if (!cluster) {
        bool above = pixel->eye.axis[branch->axis] >= branch->split;
        paint(branch->child[!above], pixel, random);
        paint(branch->child[above], pixel, random);
        return;
    }
    guint count = cluster->quads->len;
    const guint8 *order = NULL;
    if (cluster->orders.indices) {
        Vec3 centre = box_centre(quads_bounds(cluster->quads));
        int octant = (pixel->eye.x >= centre.x) + 2 * (pixel->eye.y >= centre.y) +
                     4 * (pixel->eye.z >= centre.z);
        order = cluster->orders.indices->data + (gsize)cluster->orders.of_octant[octant] * count;
    }
    for (guint i = 0; i < count; i++) {
        const Quad *quad = quads_at(cluster->quads, order ? order[i] : i);
        float distance = shapes_hit(quad, pixel->eye, pixel->direction);
        if (isfinite(distance))
            pixel->drawn = distance;
        pixel->nearest = MIN(pixel->nearest, distance);
    }
}

static GArray *boxes_on_a_floor(GRand *random)
{
    GArray *quads = quads_new();
    shapes_add_boxes(quads, random, 40, 10);
    for (int x = -12; x < 12; x += 4)
        for (int z = -12; z < 12; z += 4)
            shapes_add_quad(quads, vec3(x, 0, z), vec3(x, 0, z + 4), vec3(x + 4, 0, z + 4),
                            vec3(x + 4, 0, z));
    return quads;
}

static void keeps_the_surface_within_limits(void)
{
    g_autoptr(GArray) materials = shapes_materials();
    for (guint32 seed = 0; seed < 4; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        GArray *quads = boxes_on_a_floor(random);
        float area = quads_area(quads), kept = 0;
        g_autoptr(Branch) tree = tree_build(quads, materials, 0);
        g_autoptr(GPtrArray) clusters = tree_clusters(tree);
        for (guint i = 0; i < clusters->len; i++) {
            const Cluster *cluster = clusters->pdata[i];
            g_autoptr(Welder) vertices = cluster_vertices(cluster->quads, NULL);
            g_assert_cmpuint(cluster->quads->len, <=, DN_LEVEL_CLUSTER_FACES);
            g_assert_cmpuint(welder_count(vertices), <=, DN_LEVEL_CLUSTER_VERTICES);
            kept += quads_area(cluster->quads);
        }
        g_assert_cmpfloat_with_epsilon(kept, area, area / 1000);
    }
}

static void copes_with_quads_in_one_place(void)
{
    g_autoptr(GArray) materials = shapes_materials();
    GArray *quads = quads_new();
    for (int i = 0; i < 100; i++)
        shapes_add_box(quads, (Box){ vec3(0, 0, 0), vec3(1, 1, 1) });
    g_autoptr(Branch) tree = tree_build(quads, materials, 0);
    g_autoptr(GPtrArray) clusters = tree_clusters(tree);
    guint count = 0;
    for (guint i = 0; i < clusters->len; i++)
        count += ((Cluster *)clusters->pdata[i])->quads->len;
    g_assert_cmpuint(count, ==, 600);
}

/* The share of random sight lines on which the last quad drawn is not the nearest. */
static double wrong_share(const Branch *tree, GRand *random)
{
    int wrong = 0, seen = 0;
    while (seen < 1500) {
        Vec3 eye = shapes_random_point(random, 14), target = shapes_random_point(random, 10);
        eye.y = fabsf(eye.y) / 3 + 0.5F;
        target.y /= 8;
        Pixel pixel = { eye, vec3_normalize(vec3_sub(target, eye)), INFINITY, INFINITY };
        paint(tree, &pixel, NULL);
        seen += isfinite(pixel.nearest);
        wrong += pixel.drawn > pixel.nearest + 0.05F;
    }
    return (double)wrong / seen;
}

static void order_clusters(Branch *tree)
{
    g_autoptr(GPtrArray) clusters = tree_clusters(tree);
    for (guint i = 0; i < clusters->len; i++) {
        Cluster *cluster = clusters->pdata[i];
        cluster->orders =
            orders_find(cluster->quads, box_centre(quads_bounds(cluster->quads)), 0, OCTANTS);
    }
}

static void draws_the_nearest_quad_last(void)
{
    g_autoptr(GArray) materials = shapes_materials();
    for (guint32 seed = 0; seed < 2; seed++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(Branch) tree = tree_build(boxes_on_a_floor(random), materials, 0);
        g_assert_cmpfloat(wrong_share(tree, random), >, 0.05);
        order_clusters(tree);
        double wrong = wrong_share(tree, random);
        g_test_message("wrong on %.2f%% of sight lines", wrong * 100);
        g_assert_cmpfloat(wrong, <, 0.01);
    }
}

/* An eighth of a turn about y, so that no plane of the tree can lie between a wall and a window. */
static Vec3 aslant(Vec3 point)
{
    return vec3((point.x + point.z) / sqrtf(2), point.y, (point.z - point.x) / sqrtf(2));
}

static void add_panel(GArray *quads, Vec3 corner, float side)
{
    shapes_add_quad(quads, aslant(corner), aslant(vec3_add(corner, vec3(side, 0, 0))),
                    aslant(vec3_add(corner, vec3(side, side, 0))),
                    aslant(vec3_add(corner, vec3(0, side, 0))));
}

static void draws_windows_over_their_walls(void)
{
    const float gap = 0.01F;
    g_autoptr(GArray) materials = shapes_materials();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GArray *quads = quads_new();
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            add_panel(quads, vec3((float)(4 * column), (float)(4 * row), 0), 4);
    /* So many that the tree's planes follow them, and cross the wall's quads. */
    for (int row = 0; row < 17; row++)
        for (int column = 0; column < 17; column++)
            add_panel(quads, vec3(0.1F + 0.7F * (float)column, 0.1F + 0.7F * (float)row, gap),
                      0.4F);
    g_autoptr(Branch) tree = tree_build(quads, materials, 0);
    order_clusters(tree);
    int wrong = 0;
    for (int i = 0; i < 4000; i++) {
        Vec3 target = vec3_add(shapes_random_point(random, 6), vec3(6, 6, 0));
        target.z = 0;
        Vec3 eye = vec3_add(target, vec3_add(shapes_random_point(random, 10), vec3(0, 0, 15)));
        Pixel pixel = { aslant(eye), aslant(vec3_normalize(vec3_sub(target, eye))), INFINITY,
                        INFINITY };
        paint(tree, &pixel, NULL);
        wrong += pixel.drawn > pixel.nearest + gap / 2;
    }
    g_assert_cmpint(wrong, <, 4);
}

static guint quads_at_detail(const Branch *branch, guint detail)
{
    const Cluster *cluster = cluster_for(branch, detail);
    return cluster ? cluster->quads->len
                   : quads_at_detail(branch->child[0], detail) +
                         quads_at_detail(branch->child[1], detail);
}

static Branch *hills_with_details(void)
{
    g_autoptr(GArray) materials = shapes_materials();
    GArray *quads = quads_new();
    shapes_add_hills(quads, 48, 0.5F);
    Branch *tree = tree_build(quads, materials, 0);
    tree_add_details(tree, materials, 1, 1, 0);
    return tree;
}

static void details_are_fewer_close_and_without_cracks(void)
{
    g_autoptr(Branch) tree = hills_with_details();
    g_assert_cmpuint(quads_at_detail(tree, 3), <, quads_at_detail(tree, 0) / 3);

    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 1500; i++) {
        Vec3 eye = vec3_add(shapes_random_point(random, 8), vec3(12, 20, 12));
        Vec3 down = vec3_normalize(vec3_add(shapes_random_point(random, 0.1F), vec3(0, -1, 0)));
        Pixel fine = { eye, down, INFINITY, INFINITY }, mixed = fine;
        paint(tree, &fine, NULL);
        paint(tree, &mixed, random);
        g_assert_cmpfloat_with_epsilon(mixed.nearest, fine.nearest, 2 * detail_error(3));
    }
}

static void a_sheet_with_its_own_back_keeps_its_size(void)
{
    g_autoptr(GArray) materials = shapes_materials();
    g_autoptr(GArray) loop = quads_new();
    for (int i = 0; i < 24; i++) {
        float from = (float)(i * G_PI / 12), to = (float)((i + 1) * G_PI / 12);
        Vec3 a = vec3(0, 4 * sinf(from), 4 * cosf(from)), b = vec3(0, 4 * sinf(to), 4 * cosf(to));
        Vec3 c = vec3_add(b, vec3(2, 0, 0)), d = vec3_add(a, vec3(2, 0, 0));
        shapes_add_quad(loop, a, b, c, d);
        shapes_add_quad(loop, d, c, b, a);
    }
    for (guint detail = 1; detail <= 4; detail++) {
        g_autoptr(GArray) coarse =
            quads_simplify(loop, (SimplifyOptions){ materials, 1, 16, detail_error(detail) });
        g_assert_cmpfloat(quads_area(coarse), >, 0.7F * quads_area(loop));
    }
}

static void fits_a_budget_by_dropping_fine_detail(void)
{
    g_autoptr(Branch) tree = hills_with_details();
    gsize whole = tree_bytes(tree);
    tree_fit(tree, whole);
    g_assert_cmpuint(tree_bytes(tree), ==, whole);
    tree_fit(tree, whole / 2);
    g_assert_cmpuint(tree_bytes(tree), <=, whole / 2);
    g_assert_cmpuint(tree_bytes(tree), >, whole / 3);
}

static void a_folded_quad_keeps_its_ridge_when_cut(void)
{
    g_autoptr(GArray) materials = shapes_materials();
    g_autoptr(GArray) whole = quads_new();
    shapes_add_quad(whole, vec3(0, 0.4F, 0), vec3(0, 0, 8), vec3(8, 0.4F, 8), vec3(8, 0, 0));
    for (int split = 1; split < 8; split++) {
        g_autoptr(GArray) pieces = quads_new();
        quad_split(quads_at(whole, 0), materials, plane_on_axis(0, (float)split), pieces, pieces);
        for (int step = 0; step < 8; step++) {
            Vec3 above_ridge = vec3((float)step + 0.5F, 1, (float)step + 0.51F);
            float drop = INFINITY;
            for (guint i = 0; i < pieces->len; i++)
                drop = MIN(drop, shapes_hit(quads_at(pieces, i), above_ridge, vec3(0, -1, 0)));
            g_assert_cmpfloat_with_epsilon(drop, 0.6, 0.01);
        }
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tree/keeps-the-surface", keeps_the_surface_within_limits);
    g_test_add_func("/tree/quads-in-one-place", copes_with_quads_in_one_place);
    g_test_add_func("/tree/folded-quad", a_folded_quad_keeps_its_ridge_when_cut);
    g_test_add_func("/tree/drawing-order", draws_the_nearest_quad_last);
    g_test_add_func("/tree/windows", draws_windows_over_their_walls);
    g_test_add_func("/tree/details", details_are_fewer_close_and_without_cracks);
    g_test_add_func("/tree/sheet", a_sheet_with_its_own_back_keeps_its_size);
    g_test_add_func("/tree/fit", fits_a_budget_by_dropping_fine_detail);
    return g_test_run();
}
