/* Palette effects, over a colour RAM that is only an array. */
#include "format/vdp2.h"
#include "gfx/palette/effects.h"
#include "gfx/palette/end_frame.h"
#include "saturn/vdp2.h"

#include <glib.h>

enum { WHITE = 0x7FFF };

static uint16_t chip[DN_CRAM_COLOURS];
static uint32_t written;
static void (*flush)(void);

uint16_t *dn_vdp2_queue_colours(uint32_t first, uint32_t count)
{
    g_assert_cmpuint(first + count, <=, DN_CRAM_COLOURS);
    written += count;
    return &chip[first];
}

uint16_t dn_vdp2_read_colour(uint32_t entry)
{
    return chip[entry];
}

void dn_vdp2_before_flush(void (*prepare)(void))
{
    flush = prepare;
}

static void load_scene(void)
{
    if (flush)
        flush();
    for (int i = 0; i < DN_CRAM_COLOURS; i++)
        chip[i] = i;
}

static void run_frames(int count, int per_second)
{
    for (written = 0; count--;)
        dn_palette_end_frame(DN_FIXED_ONE / per_second);
}

static void assert_untouched(void)
{
    for (int i = 0; i < DN_CRAM_COLOURS; i++)
        g_assert_cmpint(chip[i], ==, i);
}

static void test_mix(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < 5000; i++) {
        uint16_t from = g_rand_int(random), to = g_rand_int(random), weight = i % 33;
        uint16_t mixed = dn_colour_mix(from, to, weight);
        for (int shift = 0; shift < 15; shift += 5)
            g_assert_cmpint(
                mixed >> shift & 31, ==,
                ((from >> shift & 31) * (32 - weight) + (to >> shift & 31) * weight + 16) / 32);
    }
}

static void test_blend(gconstpointer rate)
{
    const int per_second = GPOINTER_TO_INT(rate);
    const DnPalette palette = { 27, 40 };
    load_scene();
    g_assert_cmpint(dn_palette_blend(palette, WHITE, DN_FIXED_ONE, DN_FIXED_ONE), ==, DN_OK);
    run_frames(per_second / 2, per_second);
    g_assert_cmphex(chip[32], ==, 16 << 10 | 16 << 5 | 16);
    run_frames(per_second / 2, per_second);
    for (int i = 26; i < 68; i++)
        g_assert_cmphex(chip[i], ==, i == 26 || i == 67 ? i : WHITE);
    run_frames(5, per_second);
    g_assert_cmpuint(written, ==, 0);

    dn_palette_blend(palette, WHITE, 0, 0);
    run_frames(1, per_second);
    assert_untouched();
}

static void test_flash_shows_in_full(void)
{
    load_scene();
    dn_palette_flash((DnPalette){ 0, DN_CRAM_COLOURS }, WHITE, DN_FIX(0.1));
    run_frames(1, 60);
    g_assert_cmphex(chip[0] & chip[2047], ==, WHITE);
    run_frames(6, 60);
    assert_untouched();
}

static void test_cycle_by_colour(void)
{
    load_scene();
    chip[300] = 10; /* The same colour, in another of a layer's palettes. */
    const uint16_t colours[] = { 10, 0x8000 | 50, 20 };
    DnCycleDesc desc = { { 0, 512 }, colours, 3, .speed = DN_FIX(16) };
    g_assert_cmpint(dn_palette_cycle(&desc), ==, DN_OK);
    run_frames(4, 64);
    g_assert_cmpuint(written, ==, 4);
    g_assert_true(chip[10] == 50 && chip[300] == 50 && chip[50] == 20 && chip[20] == 10);
    /* A blend works on what the cycle shows. */
    dn_palette_blend((DnPalette){ 10, 1 }, 0, DN_FIXED_HALF, 0);
    run_frames(4, 64);
    g_assert_true(chip[10] == 10 && chip[300] == 20);

    dn_palette_stop((DnPalette){ 10, 1 });
    run_frames(1, 64);
    g_assert_cmpint(chip[300], ==, 10);
    chip[300] = 300;
    assert_untouched();
    desc.palette.first = 1000;
    g_assert_cmpint(dn_palette_cycle(&desc), ==, DN_ERR_NOT_FOUND);
}

static void test_cycle_by_place(void)
{
    load_scene();
    dn_palette_cycle(&(DnCycleDesc){ { 4, 3 }, .speed = DN_FIX(64), .bounces = true });
    dn_palette_cycle(&(DnCycleDesc){ { 64, 100 }, .speed = DN_FIX(-64) });
    dn_palette_set((DnPalette){ 200, 2 }, (const uint16_t[]){ 0, 16 });
    dn_palette_cycle(&(DnCycleDesc){ { 200, 2 }, .speed = DN_FIX(8), .smooth = true });
    const int bounced[] = { 5, 6, 5, 4, 5 };
    for (int step = 0; step < 5; step++) {
        run_frames(1, 64);
        g_assert_cmpint(chip[4], ==, bounced[step]);
        g_assert_cmpint(chip[64], ==, 163 - step);
        g_assert_cmpint(chip[200], ==, 2 * (step + 1));
    }
    dn_palette_stop((DnPalette){ 5, 1 });
    run_frames(1, 64);
    g_assert_true(chip[4] == 4 && chip[64] == 158);
}

static void test_a_new_scene_ends_effects(void)
{
    load_scene();
    dn_palette_cycle(&(DnCycleDesc){ .palette = { 4, 30 } });
    dn_palette_blend((DnPalette){ 20, 500 }, WHITE, DN_FIXED_HALF, 0);
    run_frames(20, 60);
    flush();
    assert_untouched();
    chip[20] = 777;
    uint16_t colour;
    dn_palette_get((DnPalette){ 20, 1 }, &colour);
    g_assert_cmpint(colour, ==, 777);
}

static void test_limits(void)
{
    load_scene();
    g_assert_cmpint(dn_palette_blend((DnPalette){ 2040, 9 }, 0, 0, 0), ==, DN_ERR_ARGUMENT);
    g_assert_cmpint(dn_palette_cycle(&(DnCycleDesc){ .palette = { 9, 1 } }), ==, DN_ERR_ARGUMENT);
    for (int i = 0; i <= DN_PALETTE_BLENDS; i++) {
        DnPalette palette = { 2 * i, 2 };
        DnResult wanted = i < DN_PALETTE_BLENDS ? DN_OK : DN_ERR_FULL;
        g_assert_cmpint(dn_palette_blend(palette, 0, DN_FIXED_ONE, 0), ==, wanted);
        g_assert_cmpint(dn_palette_cycle(&(DnCycleDesc){ .palette = palette }), ==, wanted);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/palette/mix", test_mix);
    g_test_add_data_func("/palette/blend/ntsc", GINT_TO_POINTER(60), test_blend);
    g_test_add_data_func("/palette/blend/pal", GINT_TO_POINTER(50), test_blend);
    g_test_add_func("/palette/flash-shows-in-full", test_flash_shows_in_full);
    g_test_add_func("/palette/cycle-by-colour", test_cycle_by_colour);
    g_test_add_func("/palette/cycle-by-place", test_cycle_by_place);
    g_test_add_func("/palette/a-new-scene-ends-effects", test_a_new_scene_ends_effects);
    g_test_add_func("/palette/limits", test_limits);
    return g_test_run();
}
