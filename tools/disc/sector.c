#include "disc/sector.h"

#include <string.h>

#include "format/disc.h"

enum {
    ADDRESS_OFFSET = 12,
    EDC_OFFSET = 0x810,
    P_PARITY_OFFSET = 0x81C,
    FIELD_POLYNOMIAL = 0x11D,
};

#define EDC_POLYNOMIAL 0xD8018001U /* Reflected. */

static const guint8 sync_pattern[ADDRESS_OFFSET] = { 0,   255, 255, 255, 255, 255,
                                                     255, 255, 255, 255, 255, 0 };

typedef struct Tables {
    guint32 edc[256];
    guint8 times_2[256], over_3[256]; /* In GF(256). */
} Tables;

static gpointer make_tables(G_GNUC_UNUSED gpointer unused)
{
    static Tables tables;
    for (guint i = 0; i < 256; i++) {
        guint32 edc = i;
        for (int bit = 0; bit < 8; bit++)
            edc = edc >> 1 ^ (edc & 1 ? EDC_POLYNOMIAL : 0);
        tables.edc[i] = edc;
        tables.times_2[i] = i << 1 ^ (i & 0x80 ? FIELD_POLYNOMIAL : 0);
        tables.over_3[i ^ tables.times_2[i]] = i;
    }
    return &tables;
}

/* Appends two Reed-Solomon bytes for each of `vectors` vectors of `length` bytes. Vectors come in
 * pairs, one for each byte of a word; they start `pair_step` apart and wrap around. */
static void add_parity(const Tables *tables, guint8 *bytes, guint vectors, guint length,
                       guint pair_step, guint element_step)
{
    guint size = vectors * length;
    for (guint vector = 0; vector < vectors; vector++) {
        guint at = vector / 2 * pair_step + vector % 2;
        guint8 weighted = 0, sum = 0;
        for (guint i = 0; i < length; i++) {
            sum ^= bytes[at];
            weighted = tables->times_2[weighted ^ bytes[at]];
            at += element_step;
            at -= at >= size ? size : 0;
        }
        guint8 first = tables->over_3[tables->times_2[weighted] ^ sum];
        bytes[size + vector] = first;
        bytes[size + vectors + vector] = first ^ sum;
    }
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

    guint32 edc = 0;
    for (guint i = 0; i < EDC_OFFSET; i++)
        edc = edc >> 8 ^ tables->edc[(edc ^ raw[i]) & 0xFF];
    edc = GUINT32_TO_LE(edc);
    memset(raw + EDC_OFFSET, 0, P_PARITY_OFFSET - EDC_OFFSET);
    memcpy(raw + EDC_OFFSET, &edc, sizeof edc);

    add_parity(tables, raw + ADDRESS_OFFSET, 86, 24, 2, 86);  /* P: columns. */
    add_parity(tables, raw + ADDRESS_OFFSET, 52, 43, 86, 88); /* Q: diagonals. */
}
