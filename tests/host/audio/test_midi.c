/* Reading MIDI files, and turning them into notes and changes. */
#include "compile/audio/score.h"
#include "support/midi_writer.h"

#include <math.h>

#define SONG(...) midi_write((const MidiMessage[]){ __VA_ARGS__, { 0 } })

static Midi *parse(GBytes *file)
{
    g_autoptr(GError) error = NULL;
    Midi *midi = midi_parse(file, "song.mid", 1000, &error);
    g_assert_no_error(error);
    g_bytes_unref(file);
    return midi;
}

static Score *perform(GBytes *file)
{
    g_autoptr(Midi) midi = parse(file);
    g_autoptr(Synth) synth = synth_new(NULL, SYNTH_DRY, NULL);
    return score_from_midi(midi, synth);
}

static void assert_note(const Score *score, guint index, int key, double start, double end)
{
    const Note *note = &g_array_index(score->notes, Note, index);
    g_assert_cmpint(note->key, ==, key);
    g_assert_cmpfloat_with_epsilon(note->start * TICK_SECONDS, start, 0.003);
    g_assert_cmpfloat_with_epsilon(note->end * TICK_SECONDS, end, 0.003);
}

static int last_value(const Score *score, int channel, DnControl control)
{
    int value = G_MININT;
    for (guint i = 0; i < score->changes->len; i++) {
        const Change *change = &g_array_index(score->changes, Change, i);
        if (change->channel == channel && change->control == control)
            value = change->value;
    }
    return value;
}

static void test_tempo_and_running_status(void)
{
    g_autoptr(Score) score =
        perform(SONG({ 100, "90 3C 40" }, { 200, "3E 40" }, { 300, "FF 51 03 0F 42 40" },
                     { 400, "3C 00" }, { 500, "FF 2F 00" }));
    g_assert_cmpuint(score->notes->len, ==, 2);
    assert_note(score, 0, 0x3C, 0.1, 0.5);
    assert_note(score, 1, 0x3E, 0.2, 0.7);
}

static void test_smpte_time(void)
{
    GByteArray *file = g_bytes_unref_to_array(SONG({ 0, "90 3C 40" }, { 4000, "FF 2F 00" }));
    file->data[12] = (guint8)-25;
    file->data[13] = 80;
    g_autoptr(Midi) midi = parse(g_byte_array_free_to_bytes(file));
    g_assert_cmpfloat_with_epsilon(midi->length, 2, 1e-9);
}

static void test_loop_points(void)
{
    g_autoptr(Midi) marked =
        parse(SONG({ 0, "90 3C 40" }, { 250, "FF 06 09 6C 6F 6F 70 53 74 61 72 74" },
                   { 750, "FF 06 07 6C 6F 6F 70 45 6E 64" }, { 900, "FF 2F 00" }));
    g_assert_cmpfloat_with_epsilon(marked->loop_start, 0.25, 1e-9);
    g_assert_cmpfloat_with_epsilon(marked->loop_end, 0.75, 1e-9);
    g_autoptr(Midi) controlled =
        parse(SONG({ 0, "90 3C 40" }, { 400, "B0 6F 00" }, { 900, "FF 2F 00" }));
    g_assert_cmpfloat_with_epsilon(controlled->loop_start, 0.4, 1e-9);
    g_assert_cmpfloat_with_epsilon(controlled->loop_end, 0.9, 1e-9);
}

static void test_pedals(void)
{
    g_autoptr(Score) score = perform(
        SONG({ 0, "B0 40 7F" }, { 0, "90 3C 40" }, { 100, "80 3C 00" }, { 300, "90 3E 40" },
             { 400, "B0 40 00" }, { 450, "B0 42 7F" }, { 500, "80 3E 00" }, { 500, "90 40 40" },
             { 600, "80 40 00" }, { 800, "B0 42 00" }, { 900, "FF 2F 00" }));
    assert_note(score, 0, 0x3C, 0, 0.4);
    assert_note(score, 1, 0x3E, 0.3, 0.8);
    assert_note(score, 2, 0x40, 0.5, 0.6);
}

static void test_controllers(void)
{
    g_autoptr(Score) score =
        perform(SONG({ 0, "91 3C 40" }, { 0, "B1 65 00" }, { 0, "B1 64 00" }, { 0, "B1 06 0C" },
                     { 10, "E1 00 00" }, { 20, "B1 07 7F" }, { 20, "B1 0B 40" }, { 30, "B1 0A 00" },
                     { 40, "B1 01 7F" }));
    g_assert_cmpint(last_value(score, 1, DN_CONTROL_PITCH), ==, -DN_PITCH_OCTAVE);
    g_assert_cmpint(last_value(score, 1, DN_CONTROL_LOSS), ==, 2 * DN_LOSS_HALF);
    g_assert_cmpint(last_value(score, 1, DN_CONTROL_PAN), ==, -DN_PAN_SIDE);
    g_assert_cmpint(last_value(score, 1, DN_CONTROL_VIBRATO), ==, 5);
    g_assert_cmpint(last_value(score, 0, DN_CONTROL_PITCH), ==, 0);
}

/* Channel 10 always, and channel 11 once a Roland message makes it a rhythm part. */
static void test_drum_channels(void)
{
    g_autoptr(Score) score = perform(SONG({ 0, "99 24 40" }, { 0, "9A 24 40" },
                                          { 10, "F0 0A 41 10 42 12 40 1A 15 02 0F F7" },
                                          { 20, "CA 00" }, { 30, "9A 26 40" }));
    for (guint i = 0; i < 3; i++)
        g_assert_cmpint(note_is_drum(&g_array_index(score->notes, Note, i)), ==, i != 1);
}

static void test_damage(void)
{
    g_autoptr(GBytes) whole =
        SONG({ 0, "C0 05" }, { 0, "F0 05 7E 7F 09 01 F7" }, { 9, "90 3C 40" }, { 200, "3E 40" },
             { 300, "FF 51 03 0F 42 40" }, { 400, "E0 00 10" }, { 500, "FF 2F 00" });
    gsize size = g_bytes_get_size(whole);
    for (gsize cut = 0; cut < size; cut++) {
        g_autoptr(GBytes) part = g_bytes_new(g_bytes_get_data(whole, NULL), cut);
        g_autoptr(GError) error = NULL;
        g_assert_null(midi_parse(part, "song.mid", 1000, &error));
        g_assert_true(g_str_has_prefix(error->message, "song.mid: error: "));
    }
    for (int round = 0; round < 20000; round++) {
        guint8 *data = g_memdup2(g_bytes_get_data(whole, NULL), size);
        for (int i = 0; i < 3; i++)
            data[g_test_rand_int_range(4, (int)size)] = g_test_rand_int();
        g_autoptr(GBytes) damaged = g_bytes_new_take(data, size);
        g_autoptr(GError) error = NULL;
        g_autoptr(Midi) midi = midi_parse(damaged, "song.mid", 1000, &error);
        g_assert_true(midi ? midi->length >= 0 && midi->length <= 1000 : error != NULL);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/midi/tempo-and-running-status", test_tempo_and_running_status);
    g_test_add_func("/midi/smpte-time", test_smpte_time);
    g_test_add_func("/midi/loop-points", test_loop_points);
    g_test_add_func("/midi/pedals", test_pedals);
    g_test_add_func("/midi/controllers", test_controllers);
    g_test_add_func("/midi/drum-channels", test_drum_channels);
    g_test_add_func("/midi/damage", test_damage);
    return g_test_run();
}
