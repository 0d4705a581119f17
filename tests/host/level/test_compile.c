/* The whole level compiler, on files at the edges of what it must take. */
#include "base/bytes.h"
#include "compile/job.h"
#include "format/level.h"
#include "host/level/sketch.h"
#include "support/scratch.h"

extern const AssetKind level_kind;

/* Frees the sketch. */
static AssetOutput *compile(GString *sketch)
{
    const char *folder = scratch_folder();
    scratch_text(folder, "sketch.mtl", "newmtl stone\nKd 0.6 0.6 0.6\n");
    const char *path = scratch_text(folder, "sketch.obj", sketch->str);
    g_string_free(sketch, TRUE);
    g_autoptr(GError) error = NULL;
    AssetOutput *output = asset_compile_alone(
        &level_kind, path, (const char *const[]){ "backdrops=no", "scale=1", NULL }, &error);
    g_assert_no_error(error);
    return output;
}

static GBytes *part(const AssetOutput *output, DnMemory memory)
{
    return asset_output_find(output, ASSET_ITEM_STORE, memory)->bytes;
}

/* Checks that every cluster lies in its part and names only its own vertices. Counts the faces. */
static guint check_clusters(const AssetOutput *output)
{
    const guint8 *high = g_bytes_get_data(part(output, DN_MEMORY_HIGH), NULL);
    const guint8 *nodes = high + get_u32(high + offsetof(DnLevelHeader, nodes));
    const DnLevelCluster *cluster =
        (const DnLevelCluster *)(high + get_u32(high + offsetof(DnLevelHeader, clusters)));
    guint faces = 0;
    for (guint i = 0; i < get_u16(high + offsetof(DnLevelHeader, node_count)); i++) {
        for (int j = ((const DnLevelNode *)nodes)[i].cluster_count; j > 0; j--, cluster++) {
            guint32 link = get_u32(&cluster->data);
            GBytes *bytes =
                part(output, link & DN_LINK_IN_LOW_RAM ? DN_MEMORY_LOW : DN_MEMORY_HIGH);
            const DnLevelFace *first = g_bytes_get_region(
                bytes, sizeof *first, link & ~DN_LINK_IN_LOW_RAM, cluster->face_count);
            g_assert_nonnull(first);
            g_assert_cmpuint(cluster->face_count, >, 0);
            for (int k = 0; k < 4 * cluster->face_count; k++)
                g_assert_cmpint(first[k / 4].corners[k % 4], <,
                                DN_LEVEL_CORNER(cluster->vertex_count));
            faces += cluster->face_count;
        }
    }
    return faces;
}

static GString *village(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "village", "stone");
    sketch_floor(sketch, 10, 0);
    for (int i = -2; i <= 2; i++)
        sketch_box(sketch,
                   (Box){ vec3(3.3F * (float)i, -1, (float)i), vec3(3.3F * (float)i + 2, 3, 4) });
    return sketch;
}

static void gives_the_same_bytes_twice(void)
{
    g_autoptr(AssetOutput) first = compile(village());
    g_autoptr(AssetOutput) second = compile(village());
    g_assert_cmpuint(check_clusters(first), >, 400);
    g_assert_true(g_bytes_equal(part(first, DN_MEMORY_HIGH), part(second, DN_MEMORY_HIGH)));
    g_assert_true(g_bytes_equal(part(first, DN_MEMORY_LOW), part(second, DN_MEMORY_LOW)));
}

static void takes_one_face(const void *data)
{
    const Vec3 *sides = data;
    GString *sketch = sketch_new();
    sketch_object(sketch, "sheet", "stone");
    sketch_quad(sketch, vec3(0, 0, 0), sides[0], sides[1]);
    g_autoptr(AssetOutput) output = compile(sketch);
    g_assert_cmpuint(check_clusters(output), >, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    static const Vec3 tiny[2] = { { .z = 0.05F }, { .x = 0.05F } };
    static const Vec3 wall[2] = { { .x = 3 }, { .y = 3 } };
    static const Vec3 ribbon[2] = { { .z = 0.2F }, { .x = 3000 } };
    g_test_add_func("/level-compiler/repeatable", gives_the_same_bytes_twice);
    g_test_add_data_func("/level-compiler/tiny", tiny, takes_one_face);
    g_test_add_data_func("/level-compiler/lone-wall", wall, takes_one_face);
    g_test_add_data_func("/level-compiler/ribbon", ribbon, takes_one_face);
    return g_test_run();
}
