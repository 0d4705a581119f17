#include <stdatomic.h>

#include "base/bytes.h"
#include "base/file.h"
#include "base/parallel.h"
#include "base/path.h"
#include "support/console.h"
#include "support/scratch.h"

static void bytes_are_big_endian(void)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    put_u8(out, 1);
    g_assert_cmpuint(put_align(out, 2), ==, 2);
    put_u16(out, -2);
    put_u32(out, 0);
    put_fixed(out, -1.5);
    put_fixed(out, 1e9);
    patch_u32(out, 4, 0x01020304);
    g_assert_cmpmem(out->data, out->len, "\1\0\xFF\xFE\1\2\3\4\xFF\xFE\x80\0\x7F\xFF\xFF\xFF", 16);
    g_assert_cmphex(get_u32(out->data + 3), ==, 0xFE010203);
}

#define LITERAL(text) g_bytes_new_static(text, sizeof(text) - 1)

static void text_reads_alike_however_saved(void)
{
    const char *folder = scratch_folder();
    GBytes *forms[] = {
        LITERAL("a\né\n"),
        LITERAL("\xEF\xBB\xBF"
                "a\r\né\r\n"),
        LITERAL("a\ré\r"),
        LITERAL("\xFF\xFE"
                "a\0\r\0\n\0\xE9\0\n\0"),
        LITERAL("\xFE\xFF\0a\0\n\0\xE9\0\n"),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(forms); i++) {
        g_autofree char *text = file_read_text(scratch_bytes(folder, "t", forms[i]), NULL);
        g_assert_cmpstr(text, ==, "a\né\n");
        g_bytes_unref(forms[i]);
    }
    g_autoptr(GError) error = NULL;
    g_assert_null(file_read_text(scratch_text(folder, "t", "a\ncaf\xE9\n"), &error));
    assert_contains(error->message, "t:2: error: this is not UTF-8");
    g_clear_error(&error);
    g_assert_null(file_read(folder, &error));
    assert_contains(error->message, "this is a folder");
}

static void paths_are_forgiven(void)
{
    const char *folder = scratch_folder();
    const char *moss = scratch_text(folder, "Tex/Mössy wall.PNG", "");
    const char *names[] = {
        "Tex/Mössy wall.PNG",           ".\\tex\\MÖSSY WALL.png",
        "tex//Mo\xCC\x88ssy wall.png",  "C:\\Users\\ann\\tex\\mössy wall.png",
        "/home/ann/Tex/Mössy wall.PNG", moss,
    };
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *found = path_find(folder, names[i]);
        g_assert_cmpstr(found, ==, moss);
    }
    g_assert_null(path_find(folder, "Tex"));
    g_assert_null(path_find(folder, "Tex/other.png"));
    g_assert_null(path_find(folder, ""));

    const char *exact = scratch_text(folder, "Tex/mössy wall.png", "");
    g_autofree char *found = path_find(folder, "tex/mössy wall.png");
    g_assert_cmpstr(found, ==, exact);
}

static void count_inner(gsize index, void *total)
{
    atomic_fetch_add((atomic_uint *)total, index);
}

static void count_outer(gsize index, void *totals)
{
    parallel_for(NULL, 5, count_inner, (atomic_uint *)totals + index);
}

static void loops_visit_each_index_once(void)
{
    static atomic_uint totals[3001];
    g_setenv("DIONE_THREADS", "5", TRUE);
    parallel_for(NULL, 0, count_outer, totals);
    parallel_for("counting", G_N_ELEMENTS(totals), count_outer, totals);
    for (gsize i = 0; i < G_N_ELEMENTS(totals); i++)
        g_assert_cmpuint(atomic_load(&totals[i]), ==, 0 + 1 + 2 + 3 + 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/base/bytes-are-big-endian", bytes_are_big_endian);
    g_test_add_func("/base/text-reads-alike-however-saved", text_reads_alike_however_saved);
    g_test_add_func("/base/paths-are-forgiven", paths_are_forgiven);
    g_test_add_func("/base/loops-visit-each-index-once", loops_visit_each_index_once);
    return g_test_run();
}
