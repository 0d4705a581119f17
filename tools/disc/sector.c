#include "disc/sector.h"

#include <string.h>

#include "format/disc.h"

enum {
    ADDRESS_OFFSET = 12,
    EDC_OFFSET = 0x810,
    P_PARITY_OFFSET = 0x81C,
    FIELD_POLYNOMIAL = 0x11D,
    MOST_VECTORS = 96, /* P has 86; this is a multiple of 16. */
};

#define EDC_POLYNOMIAL 0xD8018001U /* Reflected. */

static const guint8 sync_pattern[ADDRESS_OFFSET] = { 0,   255, 255, 255, 255, 255,
                                                     255, 255, 255, 255, 255, 0 };

typedef struct Tables {
    guint32 edc[8][256]; /* By how many bytes follow, so that eight are taken at once. */
    guint8 times_2[256], over_3[256]; /* In GF(256). */
} Tables;

static gpointer make_tables(G_GNUC_UNUSED gpointer unused)
{
    static Tables tables;
    for (guint i = 0; i < 256; i++) {
        guint32 edc = i;
        for (int bit = 0; bit < 8; bit++)
            edc = edc >> 1 ^ (edc & 1 ? EDC_POLYNOMIAL : 0);
        tables.edc[0][i] = edc;
        tables.times_2[i] = i << 1 ^ (i & 0x80 ? FIELD_POLYNOMIAL : 0);
        tables.over_3[i ^ tables.times_2[i]] = i;
    }
    for (guint later = 1; later < 8; later++)
        for (guint i = 0; i < 256; i++)
            tables.edc[later][i] =
                tables.edc[later - 1][i] >> 8 ^ tables.edc[0][tables.edc[later - 1][i] & 0xFF];
    return &tables;
}

/* Appends two Reed-Solomon bytes for each of `vectors` vectors of `length` bytes. Vectors come in
 * pairs, one for each byte of a word; they start `pair_step` apart and wrap around. */
static void add_parity(const Tables *tables, guint8 *bytes, guint vectors, guint length,
                       guint pair_step, guint element_step)
{
    guint size = vectors * length;
    guint8 weighted[MOST_VECTORS] = { 0 }, sums[MOST_VECTORS] = { 0 },
           elements[MOST_VECTORS] = { 0 };
    for (guint i = 0; i < length; i++) {
        for (guint vector = 0, at = i * element_step % size; vector < vectors; vector += 2) {
            memcpy(elements + vector, bytes + at, 2);
            at += pair_step;
            at -= at >= size ? size : 0;
        }
        /* All vectors at once and without tables, which the compiler turns into SIMD. */
        for (guint vector = 0; vector < MOST_VECTORS; vector++) {
            guint8 next = weighted[vector] ^ elements[vector];
            sums[vector] ^= elements[vector];
            weighted[vector] =
                (guint8)(next + next) ^ ((gint8)next < 0 ? FIELD_POLYNOMIAL & 0xFF : 0);
        }
    }
    for (guint vector = 0; vector < vectors; vector++) {
        guint8 first = tables->over_3[tables->times_2[weighted[vector]] ^ sums[vector]];
        bytes[size + vector] = first;
        bytes[size + vectors + vector] = first ^ sums[vector];
    }
}

static guint32 find_edc(const Tables *tables, const guint8 *raw)
{
    const guint32(*edc_of)[256] = tables->edc;
    guint32 edc = 0;
    for (const guint8 *at = raw; at < raw + EDC_OFFSET; at += 8)
        edc = edc_of[7][(at[0] ^ edc) & 0xFF] ^ edc_of[6][(at[1] ^ edc >> 8) & 0xFF] ^
              edc_of[5][(at[2] ^ edc >> 16) & 0xFF] ^ edc_of[4][at[3] ^ edc >> 24] ^
              edc_of[3][at[4]] ^ edc_of[2][at[5]] ^ edc_of[1][at[6]] ^ edc_of[0][at[7]];
    return edc;
}

static guint8 bcd(guint value)
{
    return value / 10 << 4 | value % 10;
}

Msf msf_from_sectors(guint32 sectors)
{
    guint seconds = sectors / SECTORS_PER_SECOND;
    return (Msf){ seconds / 60, seconds % 60, sectors % SECTORS_PER_SECOND };
}

gboolean sector_has_sync(const guint8 *raw)
{
    return memcmp(raw, sync_pattern, sizeof sync_pattern) == 0;
}

void sector_encode(guint8 raw[SECTOR_RAW_SIZE], guint32 sector, const guint8 *data)
{
    static GOnce once = G_ONCE_INIT;
    const Tables *tables = g_once(&once, make_tables, NULL);

    Msf time = msf_from_sectors(sector + DN_DISC_FAD_OF_SECTOR_0);
    const guint8 address[] = { bcd(time.minutes), bcd(time.seconds), bcd(time.frames), 1 };
    memcpy(raw, sync_pattern, sizeof sync_pattern);
    memcpy(raw + ADDRESS_OFFSET, address, sizeof address);
    memcpy(raw + SECTOR_DATA_OFFSET, data, DN_DISC_SECTOR_SIZE);

    guint32 edc = GUINT32_TO_LE(find_edc(tables, raw));
    memset(raw + EDC_OFFSET, 0, P_PARITY_OFFSET - EDC_OFFSET);
    memcpy(raw + EDC_OFFSET, &edc, sizeof edc);

    add_parity(tables, raw + ADDRESS_OFFSET, 86, 24, 2, 86);  /* P: columns. */
    add_parity(tables, raw + ADDRESS_OFFSET, 52, 43, 86, 88); /* Q: diagonals. */
}
