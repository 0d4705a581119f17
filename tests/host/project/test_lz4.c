/* The console's LZ4 decoder against liblz4. Buffers are exact, so any overrun is caught. */
#include <lz4.h>
#include <lz4hc.h>

#include "base/lz4.h"
#include "support/scratch.h"

static GBytes *pack(GBytes *plain, gboolean hard)
{
    int size = (int)g_bytes_get_size(plain), room = LZ4_compressBound(size);
    const char *data = g_bytes_get_data(plain, NULL);
    g_autofree char *block = g_malloc(room);
    return g_bytes_new(block, hard ? LZ4_compress_HC(data, block, size, room, 0)
                                   : LZ4_compress_default(data, block, size, room));
}

static void unpacks_what_liblz4_packs(void)
{
    for (guint32 seed = 1; seed <= 400; seed++) {
        gsize size = seed <= 40 ? seed : seed * seed % 20000 + 1;
        g_autoptr(GBytes) plain = mixed_bytes(seed, size, (int)(seed % 11) * 10);
        g_autoptr(GBytes) block = pack(plain, seed % 2);
        const guint8 *in = g_bytes_get_data(block, NULL);
        gsize in_size = g_bytes_get_size(block);
        g_autofree guint8 *out = g_malloc(size + 1);
        g_assert_true(dn_lz4_unpack(in, in_size, out, size));
        g_assert_cmpmem(out, size, g_bytes_get_data(plain, NULL), size);
        g_assert_false(dn_lz4_unpack(in, in_size, out + 2, size - 1));
        g_assert_false(dn_lz4_unpack(in, in_size, out, size + 1));
        g_assert_false(dn_lz4_unpack(in, in_size - 1, out + 1, size));
    }
}

static void damage_stays_inside_the_buffers(void)
{
    enum { SIZE = 700 };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint refused = 0, agreed = 0;
    for (guint32 seed = 1; seed <= 5000; seed++) {
        g_autoptr(GBytes) plain = mixed_bytes(seed % 50, SIZE, 70);
        gsize in_size;
        g_autofree guint8 *in = g_bytes_unref_to_data(pack(plain, FALSE), &in_size);
        for (guint hits = 1 + seed % 3; hits > 0; hits--)
            in[g_rand_int(random) % in_size] = seed % 4 ? g_rand_int(random) : 0xFF;
        g_autofree guint8 *ours = g_malloc(SIZE);
        char theirs[SIZE];
        if (!dn_lz4_unpack(in, in_size, ours, SIZE)) {
            refused++;
        } else if (LZ4_decompress_safe((char *)in, theirs, (int)in_size, SIZE) == SIZE) {
            g_assert_cmpmem(ours, SIZE, theirs, SIZE);
            agreed++;
        }
    }
    g_assert_cmpuint(refused, >, 500);
    g_assert_cmpuint(agreed, >, 500);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/lz4/unpacks-what-liblz4-packs", unpacks_what_liblz4_packs);
    g_test_add_func("/lz4/damage-stays-inside-the-buffers", damage_stays_inside_the_buffers);
    return g_test_run();
}
