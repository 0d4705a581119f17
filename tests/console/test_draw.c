/* The renderer's pixels. tests/games/draw has the pictures, and one run takes them all. */
#include "support/console.h"
#include "support/yabause.h"

#include <math.h>

typedef enum Picture {
    FIRST,
    SHADINGS,
    SCALES,
    ORDER,
    SPLIT,
    CLIPPED,
    CROWD,
    SHADOWS,
    SPRITES,
    FISHEYE,
    MODELS,
    TOO_MANY,
    EVERYWHERE,
    NOTHING,
    PICTURE_COUNT,
} Picture;

enum { FIELDS_EACH = 16, SCREEN_PIXELS = 320 * 224 };

#define BACK RGB5(4, 6, 8)
#define RED RGB5(31, 0, 0)
#define GREEN RGB5(0, 31, 0)
#define BLUE RGB5(0, 0, 31)
#define YELLOW RGB5(31, 31, 0)
#define WHITE RGB5(31, 31, 31)
#define LIT RGB5(24, 20, 10)

static Run *the_run(void)
{
    static Run *run;
    if (run)
        return run;
    g_autoptr(GString) script = g_string_new("0 shot\n");
    for (int i = 1; i < PICTURE_COUNT; i++)
        g_string_append_printf(script, "+1 press a\n+%d shot\n", FIELDS_EACH - 1);
    run = play(&(Play){ "draw", .debug = TRUE, .script = script->str,
                        .run.fields = PICTURE_COUNT * FIELDS_EACH });
    return run;
}

static GdkPixbuf *picture_of(Picture picture)
{
    return shot_picture(the_run(), picture);
}

static guint32 in_cell(GdkPixbuf *picture, int cell, int x, int y)
{
    return pixel_at(picture, 48 + 48 * (cell % 5) + x, 48 + 48 * (cell / 5) + y);
}

#define assert_cell(picture, cell, colour) g_assert_cmphex(in_cell(picture, cell, 0, 0), ==, colour)

static void assert_quarters(GdkPixbuf *picture, int cell, const guint32 colours[4])
{
    for (int i = 0; i < 4; i++)
        g_assert_cmphex(in_cell(picture, cell, i % 2 ? 8 : -8, i / 2 ? 8 : -8), ==, colours[i]);
}

static void test_colours(void)
{
    GdkPixbuf *picture = picture_of(SHADINGS);
    assert_cell(picture, 0, GREEN);
    assert_cell(picture, 1, LIT);
    assert_cell(picture, 2, LIT);
    g_assert_cmphex(in_cell(picture, 3, -15, 0) >> 16, >=, 29);
    g_assert_cmphex(in_cell(picture, 3, 15, 0) & 31, >=, 29);
    assert_cell(picture, 4, RGB5(16, 12, 2));
    assert_cell(picture, 11, RGB5(31, 14, 0));
    assert_cell(picture, 12, RGB5(4, 23, 27));
    assert_cell(picture, 13, RGB5(14, 12, 7)); /* The cosine is a half. */
    assert_cell(picture, 14, LIT);
}

static void test_textures(void)
{
    GdkPixbuf *picture = picture_of(SHADINGS);
    assert_quarters(picture, 5, (guint32[]){ RED, GREEN, BLUE, YELLOW });
    assert_quarters(picture, 6,
                    (guint32[]){ RGB5(31, 4, 0), RGB5(8, 31, 0), RGB5(8, 4, 25), YELLOW });
    assert_quarters(picture, 7, (guint32[]){ BACK, GREEN, BLUE, YELLOW });
    assert_quarters(picture, 10, (guint32[]){ GREEN, RED, YELLOW, BLUE });
}

static void test_sides(void)
{
    assert_cell(picture_of(SHADINGS), 8, BACK);
    assert_cell(picture_of(SHADINGS), 9, RGB5(4, 4, 4));
}

static void test_every_scale_lands_on_the_same_pixels(void)
{
    GdkPixbuf *picture = picture_of(SCALES);
    g_assert_cmpuint(count_pixels(picture, GREEN), ==, 5 * 33 * 33);
    for (int cell = 5; cell < 10; cell++) {
        g_assert_cmphex(in_cell(picture, cell, -16, -16), ==, GREEN);
        g_assert_cmphex(in_cell(picture, cell, 16, 16), ==, GREEN);
    }
}

static void test_order(void)
{
    GdkPixbuf *picture = picture_of(ORDER);
    for (int ring = 0; ring < 8; ring++)
        assert_pixel(picture, 100 + 8 * ring, 112, ring ? RGB5(ring, 0, 0) : BACK);
    assert_cell(picture, 0, YELLOW);
}

static void test_viewports(void)
{
    GdkPixbuf *picture = picture_of(SPLIT);
    const guint32 colours[] = { RED, GREEN, YELLOW, BACK };
    for (int i = 0; i < 4; i++) {
        int left = i % 2 * 160;
        int top = i / 2 * 112;
        assert_pixel(picture, left + 159, top + 30, colours[i]);
        assert_pixel(picture, left, top + 30, colours[i]);
        assert_pixel(picture, left + 30, top, colours[i]);
        assert_pixel(picture, left + 30, top + 111, colours[i]);
        assert_pixel(picture, left + 80, top + 56, i < 3 ? WHITE : BACK);
    }
    g_assert_cmpuint(count_pixels(picture, BLUE), ==, 20 * 20);
}

static void test_clipping(void)
{
    GdkPixbuf *picture = picture_of(CLIPPED);
    /* The floor's far edge is 8 pixels below the horizon, and all red. */
    assert_pixel(picture, 200, 118, BACK);
    g_assert_cmpuint(pixel_at(picture, 200, 121) >> 16, >=, 30);
    /* At the screen's foot it is 2.9 m away, where it is 54% red. */
    g_assert_cmpint(ABS((int)(pixel_at(picture, 200, 223) >> 16) - 17), <=, 1);
    g_assert_cmphex(pixel_at(picture, 319, 223), !=, BACK);
    /* The wall ends 80 pixels left of the centre, with the texture's right side. */
    assert_pixel(picture, 76, 50, GREEN);
    assert_pixel(picture, 84, 50, BACK);
}

static const RunFrame *last_frame_of(Picture picture)
{
    const Run *run = the_run();
    const RunFrame *last = NULL;
    for (guint i = 0; i < run->frames->len; i++) {
        if (run_frame(run, i)->stats.counters[run_counter(run, "picture")] == (int)picture)
            last = run_frame(run, i);
    }
    g_assert_nonnull(last);
    return last;
}

static void test_full_list_drops_the_farthest(void)
{
    GdkPixbuf *picture = picture_of(CROWD);
    g_assert_cmpuint(count_pixels(picture, YELLOW), ==, 320 * 24);
    /* Twelve rows fit. The two CPUs may finish the last of them and the next in either order. */
    for (int row = 0; row < 20; row++) {
        if (row != 7 && row != 8)
            assert_pixel(picture, 162, 18 + 8 * row, row < 7 ? BACK : GREEN);
    }
    const RunFrame *frame = last_frame_of(CROWD);
    g_assert_cmpfloat_with_epsilon(frame->stats.quads, 490, 13);
    g_assert_cmpfloat_with_epsilon(frame->stats.counters[run_counter(the_run(), "dropped")],
                                   801 - 490, 13);
}

static void test_full_frame_arena_keeps_what_it_has(void)
{
    assert_pixel(picture_of(TOO_MANY), 160, 112, GREEN);
    const DnMailboxFrame *stats = &last_frame_of(TOO_MANY)->stats;
    g_assert_cmpuint(stats->quads, >=, 250);
    g_assert_cmpuint(stats->quads, <, 400);
}

static void test_shadows(void)
{
    GdkPixbuf *picture = picture_of(SHADOWS);
    const guint32 ground = RGB5(20, 30, 10);
    const guint32 on_ground[] = { ground / 2, ground / 2, ground };
    const guint32 on_back[] = { BACK / 2, BACK, BACK / 2 };
    for (int i = 0; i < 3; i++) {
        assert_pixel(picture, 152, 40 + 48 * i, on_ground[i]);
        assert_pixel(picture, 168, 40 + 48 * i, on_back[i]);
    }
    g_assert_cmpuint(count_pixels(picture, ground / 4 & 0x070707), ==, 0);
    g_assert_cmpfloat_with_epsilon(count_pixels(picture, 0), G_PI * 16 * 16 / 2, 20);
}

static void test_billboards(void)
{
    GdkPixbuf *picture = picture_of(SPRITES);
    assert_quarters(picture, 0, (guint32[]){ RED, GREEN, BLUE, YELLOW });
    assert_quarters(picture, 1, (guint32[]){ GREEN, RED, YELLOW, BLUE });
    assert_quarters(picture, 2, (guint32[]){ BLUE, RED, YELLOW, GREEN });
    assert_quarters(picture, 3, (guint32[]){ BLUE, YELLOW, BACK, BACK });
}

static void test_particles(void)
{
    /* The first burst was displaced and the second has died. */
    g_assert_cmpint(logged_number(the_run(), "particles alive "), ==, 200);
    g_assert_cmpuint(last_frame_of(SPRITES)->stats.quads, ==, 4 + 200);
    GdkPixbuf *picture = picture_of(SPRITES);
    assert_pixel(picture, 160, 144, YELLOW);
    assert_pixel(picture, 167, 144, YELLOW);
    assert_pixel(picture, 176, 144, BACK);
    assert_pixel(picture, 240, 144, BACK);
}

static void test_fisheye(void)
{
    const double degrees[] = { 0, 20, 40, 55 };
    for (int i = 0; i < 4; i++) {
        int x = (int)(160 * tan(degrees[i] * G_PI / 360) / tan(58 * G_PI / 360));
        assert_pixel(picture_of(FISHEYE), 160 + x, 112, RGB5(10 + i, 0, 0));
        if (i)
            assert_pixel(picture_of(FISHEYE), 159 - x, 112, GREEN);
    }
}

/* The slider is two metres square, with its centre at (x, y) pixels from a cell's. */
static void assert_slider(GdkPixbuf *picture, int cell, int x, int y)
{
    for (int i = 0; i < 4; i++) {
        int across = i == 0 ? 1 : i == 1 ? -1 : 0;
        int down = i == 2 ? 1 : i == 3 ? -1 : 0;
        g_assert_cmphex(in_cell(picture, cell, x + 15 * across, y + 15 * down), !=, BACK);
        g_assert_cmphex(in_cell(picture, cell, x + 18 * across, y + 18 * down), ==, BACK);
    }
}

static void test_models(void)
{
    GdkPixbuf *picture = picture_of(MODELS);
    assert_slider(picture, 0, 0, 0);
    assert_slider(picture, 2, 12, 0);
    assert_cell(picture, 4, BACK);
    assert_slider(picture, 5, 4, 8);
    assert_slider(picture, 7, -12, 0);

    /* The left half is smooth and the right flat. Three quarters through, the cosine is 1/4. */
    for (int side = -8; side <= 8; side += 16) {
        g_assert_cmphex(in_cell(picture, 0, side, 0), ==, LIT);
        g_assert_cmphex(in_cell(picture, 2, 12 + side, 0), ==, RGB5(8, 7, 5));
    }
    assert_pixel(picture, 272, 96, RED);

    /* The one below ends 80 pixels under the horizon; the one above shows its back. */
    assert_pixel(picture, 100, 190, BACK);
    assert_pixel(picture, 100, 194, RGB5(4, 4, 4));
    assert_pixel(picture, 220, 223, RGB5(4, 4, 4));
    assert_pixel(picture, 100, 10, BACK);
}

static void test_timing_bars(void)
{
    GdkPixbuf *picture = picture_of(EVERYWHERE);
    const DnMailboxFrame *stats = &last_frame_of(EVERYWHERE)->stats;
    /* Each is 3 pixels high, and 200 long for a whole budget. */
    g_assert_cmpfloat_with_epsilon(count_pixels(picture, RGB5(31, 6, 6)) / 3.0,
                                   stats->master_cycles * 200.0 / (263 * 1708), 2);
    g_assert_cmpuint(count_pixels(picture, RGB5(6, 31, 6)), ==, 3);
    g_assert_cmpfloat_with_epsilon(count_pixels(picture, RGB5(8, 14, 31)) / 3.0,
                                   stats->vdp1_cycles * 200.0 / (222 * 1708), 2);
}

static void test_erasing(void)
{
    g_assert_cmpuint(count_pixels(picture_of(FIRST), BACK), ==, SCREEN_PIXELS);
    g_assert_cmpuint(count_pixels(picture_of(EVERYWHERE), BACK), ==, 0);
    g_assert_cmpuint(count_pixels(picture_of(NOTHING), BACK), ==, SCREEN_PIXELS);
}

static void test_no_holes_from_any_angle(void)
{
    enum { SHOTS = 60, FIELDS_APART = 3 };
    g_autoptr(GString) script = g_string_new("");
    for (int i = 0; i < SHOTS; i++)
        g_string_append_printf(script, "%d shot\n", i * FIELDS_APART);
    g_autoptr(Run) run = play(&(Play){ "tumble", .debug = TRUE, .script = script->str,
                                       .run.fields = SHOTS * FIELDS_APART });
    for (int i = 0; i < SHOTS; i++)
        g_assert_cmpuint(count_pixels(shot_picture(run, i), BLUE), <=, SCREEN_PIXELS / 2000);
}

/* The two step along edges and through Gouraud levels a little differently. */
enum { YABAUSE_TOLERANCE = 2, YABAUSE_STRAY_PIXELS = SCREEN_PIXELS / 100 };

static gboolean is_alike(GdkPixbuf *picture, void *reference)
{
    return count_differences(picture, reference, YABAUSE_TOLERANCE) <= YABAUSE_STRAY_PIXELS;
}

static void test_yabause_draws_the_same(void)
{
    const Play still = { "draw", DEFINES("FIRST_PICTURE=1"), .run = { .fields = 8, .shot = TRUE } };
    g_autoptr(Run) run = play(&still);
    g_autoptr(BuildResult) disc = play_build(&still);
    GdkPixbuf *reference = shot_picture(run, 0);
    g_assert_cmpuint(count_pixels(reference, BACK), <, SCREEN_PIXELS - 10 * YABAUSE_STRAY_PIXELS);
    g_autoptr(GdkPixbuf) picture =
        yabause_run(&(YabauseDesc){ .cue = disc->cue, .is_ready = is_alike, .data = reference });
    g_assert_cmpuint(count_differences(picture, reference, YABAUSE_TOLERANCE), <=,
                     YABAUSE_STRAY_PIXELS);
}

static void test_tori_show_the_right_faces(void)
{
    /* From a floating-point model of the scene: the mean over its 256 frames, for 8 tori. */
    const double front_faces = 503.2;
    enum { WARM_UP_FRAMES = 3, FRAMES = 256 };
    g_autofree char *game = g_test_build_filename(G_TEST_DIST, "bench", "tori", NULL);
    g_autoptr(Run) run = play(&(Play){ game, DEFINES("TORI_COUNT=8"), .run.fields = FRAMES + 8 });
    g_assert_cmpuint(run->frames->len, >=, WARM_UP_FRAMES + FRAMES);
    double quads = 0;
    for (guint i = 0; i < FRAMES; i++)
        quads += run_frame(run, WARM_UP_FRAMES + i)->stats.quads;
    g_assert_cmpfloat_with_epsilon(quads / FRAMES, front_faces, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/draw/colours", test_colours);
    g_test_add_func("/draw/textures", test_textures);
    g_test_add_func("/draw/sides", test_sides);
    g_test_add_func("/draw/scales", test_every_scale_lands_on_the_same_pixels);
    g_test_add_func("/draw/order", test_order);
    g_test_add_func("/draw/viewports", test_viewports);
    g_test_add_func("/draw/clipping", test_clipping);
    g_test_add_func("/draw/full-list", test_full_list_drops_the_farthest);
    g_test_add_func("/draw/full-arena", test_full_frame_arena_keeps_what_it_has);
    g_test_add_func("/draw/shadows", test_shadows);
    g_test_add_func("/draw/billboards", test_billboards);
    g_test_add_func("/draw/particles", test_particles);
    g_test_add_func("/draw/fisheye", test_fisheye);
    g_test_add_func("/draw/models", test_models);
    g_test_add_func("/draw/timing-bars", test_timing_bars);
    g_test_add_func("/draw/erasing", test_erasing);
    g_test_add_func("/draw/no-holes", test_no_holes_from_any_angle);
    g_test_add_func("/draw/yabause", test_yabause_draws_the_same);
    g_test_add_func("/draw/tori", test_tori_show_the_right_faces);
    return g_test_run();
}
