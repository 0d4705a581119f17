/* Cells are parsed the cheapest way under the codes so far, and the codes made again from that. */
#include "compile/map/pack.h"

#include "base/bytes.h"
#include "base/order.h"
#include "compile/map/patterns.h"

enum {
    SYMBOLS = DN_PACK_ESCAPE + 1,
    TABLES = DN_PACK_RUN_KINDS + 256,
    WORD_BITS = 16,
    ROUNDS = 3,
    FIRST_GUESS_BITS = 4,
    SYMBOL_TOLL = 1, /* Bits that one symbol fewer to unpack is worth. */
    SHORTEST_RUN = 2,
};

typedef struct Code {
    guint counts[SYMBOLS];
    guint8 shares[SYMBOLS]; /* How many of the table's entries a symbol has. 0: it is escaped. */
    guint8 first[SYMBOLS];
    guint8 bits[SYMBOLS]; /* What it costs, escape and all. */
} Code;

typedef struct Step {
    guint16 symbol;
    guint8 length;
} Step;

typedef struct Writer {
    GByteArray *out; /* NULL only counts the symbols. */
    guint32 held;
    int count;
} Writer;

static guint length_of_share(guint share)
{
    return DN_PACK_PEEK_BITS + 1 - g_bit_storage(share);
}

/* Shares the table among the first `direct` symbols and the escape. Returns the bits in all. */
static guint64 share_table(Code *code, const guint16 *ranked, guint direct)
{
    guint16 members[DN_PACK_TABLE_SIZE];
    memcpy(members, ranked, direct * sizeof *members);
    members[direct] = DN_PACK_ESCAPE;
    memset(code->shares, 0, sizeof code->shares);
    code->counts[DN_PACK_ESCAPE] = 0;
    for (guint i = direct; i < DN_PACK_ESCAPE; i++)
        code->counts[DN_PACK_ESCAPE] += code->counts[ranked[i]];
    for (guint i = 0; i <= direct; i++)
        code->shares[members[i]] = 1;

    for (guint spare = DN_PACK_TABLE_SIZE - direct - 1; spare > 0;) {
        int best = -1;
        for (guint i = 0; i <= direct; i++) {
            guint16 symbol = members[i];
            if (code->shares[symbol] <= spare &&
                (best < 0 || (guint64)code->counts[symbol] * code->shares[best] >
                                 (guint64)code->counts[best] * code->shares[symbol]))
                best = symbol;
        }
        spare -= code->shares[best];
        code->shares[best] *= 2;
    }
    guint64 bits = (guint64)code->counts[DN_PACK_ESCAPE] * DN_PACK_SYMBOL_BITS;
    for (guint i = 0; i <= direct; i++)
        bits += (guint64)code->counts[members[i]] * length_of_share(code->shares[members[i]]);
    return bits;
}

static int commonest_first(const void *a, const void *b, void *counts)
{
    guint first = ((guint *)counts)[*(const guint16 *)a],
          second = ((guint *)counts)[*(const guint16 *)b];
    return ORDER(second, first);
}

static void make_code(Code *code)
{
    guint16 ranked[DN_PACK_ESCAPE];
    for (guint i = 0; i < DN_PACK_ESCAPE; i++)
        ranked[i] = i;
    g_qsort_with_data(ranked, DN_PACK_ESCAPE, sizeof *ranked, commonest_first, code->counts);
    guint best = 0;
    guint64 least = share_table(code, ranked, 0);
    for (guint direct = 1; direct < DN_PACK_TABLE_SIZE && code->counts[ranked[direct - 1]];
         direct++) {
        guint64 bits = share_table(code, ranked, direct);
        best = bits < least ? direct : best;
        least = MIN(least, bits);
    }
    share_table(code, ranked, best);

    guint next = 0;
    for (guint share = DN_PACK_TABLE_SIZE; share > 0; share /= 2) {
        for (guint symbol = 0; symbol < SYMBOLS; symbol++) {
            if (code->shares[symbol] == share) {
                code->first[symbol] = next;
                next += share;
            }
        }
    }
    for (guint symbol = 0; symbol < SYMBOLS; symbol++)
        code->bits[symbol] = code->shares[symbol] ? length_of_share(code->shares[symbol])
                                                  : length_of_share(code->shares[DN_PACK_ESCAPE]) +
                                                        DN_PACK_SYMBOL_BITS;
}

static guint length_symbol(int at, int length)
{
    return at + length == DN_CELL_PIXELS ? DN_PACK_TO_END : length;
}

/* Sets the best step from each pixel, working back from the last. */
static void parse(const Code *codes, const guint8 *pixels, const guint8 *pattern, Step *steps)
{
    guint costs[DN_CELL_PIXELS + 1] = { 0 };
    int runs[DN_PACK_RUN_KINDS] = { 0 };
    for (int at = DN_CELL_PIXELS - 1; at >= 0; at--) {
        guint8 before = at ? pixels[at - 1] : 0;
        const guint8 guesses[] = { pattern[at], at < DN_CELL_SIDE ? 0 : pixels[at - DN_CELL_SIDE],
                                   before };
        const Code *code = &codes[DN_PACK_RUN_KINDS + before];
        steps[at] = (Step){ pixels[at], 1 };
        costs[at] = code->bits[pixels[at]] + SYMBOL_TOLL + costs[at + 1];
        for (int kind = 0; kind < DN_PACK_RUN_KINDS; kind++) {
            int run = runs[kind] = pixels[at] == guesses[kind] ? runs[kind] + 1 : 0;
            if (run < SHORTEST_RUN)
                continue;
            guint cost = code->bits[DN_PACK_KEEP + kind] +
                         codes[kind].bits[length_symbol(at, run)] + 2 * SYMBOL_TOLL +
                         costs[at + run];
            if (cost < costs[at]) {
                costs[at] = cost;
                steps[at] = (Step){ DN_PACK_KEEP + kind, run };
            }
        }
    }
}

static void put_bits(Writer *writer, guint value, guint count)
{
    writer->held = writer->held << count | value;
    writer->count += (int)count;
    if (writer->count >= WORD_BITS) {
        writer->count -= WORD_BITS;
        put_u16(writer->out, writer->held >> writer->count);
    }
}

static void put_symbol(Writer *writer, Code *code, guint symbol)
{
    code->counts[symbol]++;
    if (!writer->out)
        return;
    guint coded = code->shares[symbol] ? symbol : DN_PACK_ESCAPE;
    put_bits(writer, code->first[coded] / code->shares[coded],
             length_of_share(code->shares[coded]));
    if (coded == DN_PACK_ESCAPE)
        put_bits(writer, symbol, DN_PACK_SYMBOL_BITS);
}

static void put_cell(GByteArray *out, Code *codes, const guint8 *pixels, const GByteArray *patterns,
                     guint pattern)
{
    Step steps[DN_CELL_PIXELS];
    parse(codes, pixels, patterns->data + (gsize)pattern * DN_CELL_PIXELS, steps);
    Writer writer = { .out = out };
    if (out)
        put_bits(&writer, pattern, DN_PACK_PATTERN_BITS);
    for (int at = 0; at < DN_CELL_PIXELS; at += steps[at].length) {
        put_symbol(&writer, &codes[DN_PACK_RUN_KINDS + (at ? pixels[at - 1] : 0)],
                   steps[at].symbol);
        if (steps[at].symbol >= DN_PACK_KEEP)
            put_symbol(&writer, &codes[steps[at].symbol - DN_PACK_KEEP],
                       length_symbol(at, steps[at].length));
    }
    if (writer.count)
        put_bits(&writer, 0, WORD_BITS - writer.count);
}

static void put_table(GByteArray *out, const Code *code)
{
    DnPackCode table[DN_PACK_TABLE_SIZE];
    for (guint symbol = 0; symbol < SYMBOLS; symbol++) {
        for (guint i = 0; i < code->shares[symbol]; i++) {
            int scale = DN_PACK_TABLE_SIZE / code->shares[symbol];
            table[code->first[symbol] + i] =
                (DnPackCode){ (gint8)(symbol < DN_PACK_KEEP ? scale : -scale), symbol };
        }
    }
    put_bytes(out, table, sizeof table);
}

static guint highest_pixel(const guint8 *const *cells, guint count)
{
    guint8 highest = 0;
    for (guint i = 0; i < count; i++) {
        for (int j = 0; j < DN_CELL_PIXELS; j++)
            highest = MAX(highest, cells[i][j]);
    }
    return highest;
}

PackedCells *pack_cells(const guint8 *const *cells, guint count, const guint8 *const *common,
                        guint common_count)
{
    g_autofree guint16 *chosen = g_new(guint16, count);
    PackedCells *packed = g_new(PackedCells, 1);
    *packed = (PackedCells){ g_byte_array_new(),
                             patterns_find(cells, count, common, common_count, chosen),
                             g_byte_array_new(), g_new0(guint, count + 1) };
    guint tables = DN_PACK_RUN_KINDS + highest_pixel(cells, count) + 1;
    g_autofree Code *codes = g_new0(Code, TABLES);
    for (guint i = 0; i < tables; i++)
        memset(codes[i].bits, FIRST_GUESS_BITS, sizeof codes[i].bits);
    for (int round = 0; round < ROUNDS; round++) {
        for (guint i = 0; i < count; i++)
            put_cell(NULL, codes, cells[i], packed->patterns, chosen[i]);
        for (guint i = 0; i < tables; i++) {
            make_code(&codes[i]);
            memset(codes[i].counts, 0, sizeof codes[i].counts);
        }
    }
    for (guint i = 0; i < count; i++) {
        put_cell(packed->data, codes, cells[i], packed->patterns, chosen[i]);
        packed->starts[i + 1] = packed->data->len;
    }
    for (guint i = 0; i < tables; i++)
        put_table(packed->codes, &codes[i]);
    return packed;
}

void packed_cells_free(PackedCells *packed)
{
    if (!packed)
        return;
    g_byte_array_unref(packed->codes);
    g_byte_array_unref(packed->patterns);
    g_byte_array_unref(packed->data);
    g_free(packed->starts);
    g_free(packed);
}
