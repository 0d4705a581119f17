#include "support/midi_writer.h"

#include "base/bytes.h"

enum { PULSES_PER_BEAT = 500 };

GBytes *midi_write(const MidiMessage *messages)
{
    GByteArray *out = g_byte_array_new();
    put_bytes(out, "MThd\0\0\0\6\0\0\0\1", 12);
    put_u16(out, PULSES_PER_BEAT);
    put_bytes(out, "MTrk\0\0\0\0", 8);
    guint start = out->len;
    for (guint pulse = 0; messages->bytes; pulse = messages++->pulse) {
        guint delta = messages->pulse - pulse;
        for (int shift = 21; shift > 0; shift -= 7)
            if (delta >> shift)
                put_u8(out, 0x80 | delta >> shift);
        put_u8(out, delta & 0x7F);
        for (char *next = (char *)messages->bytes; *next;)
            put_u8(out, g_ascii_strtoull(next, &next, 16));
    }
    patch_u32(out, start - 4, out->len - start);
    return g_byte_array_free_to_bytes(out);
}
