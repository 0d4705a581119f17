/* Compresses a grid by storing each square of it once. Every size of square is tried. */
#include "base/bytes.h"
#include "compile/map/job.h"

enum { MAX_BLOCKS = 1 << 16, BYTE_BLOCKS = 1 << 8 };

typedef struct Blocks {
    int side, across, down; /* The last two count the empty edge. */
    GArray *codes;          /* Of guint16. */
    guint count;
    guint16 *numbers;
} Blocks;

static void blocks_clear(Blocks *blocks)
{
    g_clear_pointer(&blocks->codes, g_array_unref);
    g_clear_pointer(&blocks->numbers, g_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Blocks, blocks_clear)

static guint number_bytes(const Blocks *blocks)
{
    return blocks->count > BYTE_BLOCKS ? 2 : 1;
}

static gsize bytes_of(const Blocks *blocks)
{
    return blocks->codes->len * sizeof(guint16) +
           ((gsize)blocks->across * number_bytes(blocks) + sizeof(DnLink)) * blocks->down;
}

/* `table` holds one more than each block's number. */
static guint file_block(Blocks *blocks, guint *table, guint mask, const guint16 *block)
{
    gsize cells = (gsize)blocks->side * blocks->side;
    guint32 hash = 0;
    for (gsize i = 0; i < cells; i++)
        hash = (hash ^ hash >> 15 ^ block[i]) * 0x9E3779B1U;
    guint at = (hash >> 8) & mask;
    for (; table[at]; at = (at + 1) & mask) {
        if (memcmp(&g_array_index(blocks->codes, guint16, (table[at] - 1) * cells), block,
                   cells * sizeof *block) == 0)
            return table[at] - 1;
    }
    g_array_append_vals(blocks->codes, block, cells);
    table[at] = ++blocks->count;
    return blocks->count - 1;
}

/* FALSE as soon as it would take `limit` bytes. */
static gboolean cut(Blocks *blocks, int side, const guint16 *codes, const int size[2], gsize limit)
{
    *blocks = (Blocks){ side, (size[0] - 1) / side + 2, (size[1] - 1) / side + 2,
                        .codes = g_array_new(FALSE, FALSE, sizeof(guint16)) };
    blocks->numbers = g_new(guint16, (gsize)blocks->across * blocks->down);
    guint mask = (2U << g_bit_storage(MIN(blocks->across * blocks->down, MAX_BLOCKS))) - 1;
    g_autofree guint *table = g_new0(guint, mask + 1);
    guint16 block[DN_BLOCK_MAX_SIDE * DN_BLOCK_MAX_SIDE] = { 0 };
    file_block(blocks, table, mask, block);
    for (int i = 0; i < blocks->across * blocks->down; i++) {
        int left = i % blocks->across * side, top = i / blocks->across * side;
        guint16 *cell = block;
        for (int y = top; y < top + side; y++) {
            for (int x = left; x < left + side; x++)
                *cell++ = x < size[0] && y < size[1] ? codes[(gsize)y * size[0] + x] : 0;
        }
        blocks->numbers[i] = file_block(blocks, table, mask, block);
        if (blocks->count > MAX_BLOCKS || bytes_of(blocks) >= limit)
            return FALSE;
    }
    return TRUE;
}

/* Rows are placed one by one, so that they can lie in either RAM; equal neighbours are one. */
static DnLink put_rows(MapJob *job, const Blocks *blocks)
{
    g_autoptr(GByteArray) links = g_byte_array_new();
    DnLink link = 0;
    for (int y = 0; y < blocks->down; y++) {
        const guint16 *numbers = blocks->numbers + (gsize)y * blocks->across;
        if (y == 0 ||
            memcmp(numbers, numbers - blocks->across, blocks->across * sizeof *numbers) != 0) {
            g_autoptr(GByteArray) row = g_byte_array_new();
            for (int x = 0; x < blocks->across; x++)
                (number_bytes(blocks) == 1 ? put_u8 : put_u16)(row, numbers[x]);
            link = map_put(job, DN_MEMORY_LOW, row->data, row->len);
        }
        put_u32(links, link);
    }
    return map_put(job, DN_MEMORY_HIGH, links->data, links->len);
}

void map_put_blocks(MapJob *job, const guint16 *codes, const int size[2], DnMapLayerData *data)
{
    /* Blocks of one cell always do, since codes have 16 bits. The likeliest sizes go first. */
    static const int sides[] = { 4, 2, 8, 3, 6, 5, 7, 1 };
    g_auto(Blocks) best = { 0 };
    for (gsize i = 0; i < G_N_ELEMENTS(sides); i++) {
        g_auto(Blocks) other = { 0 };
        if (cut(&other, sides[i], codes, size, best.side ? bytes_of(&best) : G_MAXSIZE)) {
            Blocks beaten = best;
            best = other;
            other = beaten;
        }
    }
    g_autoptr(GByteArray) blocks = g_byte_array_new();
    for (guint i = 0; best.codes && i < best.codes->len; i++)
        put_u16(blocks, g_array_index(best.codes, guint16, i));
    data->blocks = map_put(job, DN_MEMORY_LOW, blocks->data, blocks->len);
    data->rows = put_rows(job, &best);
    data->block_side = best.side;
    data->number_bytes = number_bytes(&best);
}
