#include <jansson.h>
#include <math.h>

#include "base/file.h"
#include "support/console.h"
#include "support/display.h"
#include "support/yabause.h"

#define GAME "runner"
#define BACK RGB5(2, 4, 8)
#define MARKER RGB5(0, 0, 31)

static void assert_shows_scene(GdkPixbuf *picture)
{
    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, 320);
    g_assert_cmpint(gdk_pixbuf_get_height(picture), ==, 224);
    assert_pixel(picture, 0, 0, RGB5(31, 0, 0));
    assert_pixel(picture, 319, 223, RGB5(0, 31, 0));
    g_assert_cmpuint(count_pixels(picture, RGB5(31, 0, 0)), ==, 40 * 20);
    g_assert_cmpuint(count_pixels(picture, RGB5(0, 31, 0)), ==, 40 * 20);
}

static void counts_from_the_first_frame(void)
{
    for (int pal = 0; pal < 2; pal++) {
        g_autoptr(Run) run = play(&(Play){ GAME, .script = "0 shot\n0 hold right",
                                           .run = { .fields = 20, .shot = TRUE, .pal = pal } });
        assert_logged(run, pal ? "hello, Dione\n50 fields" : "hello, Dione\n60 fields");
        g_assert_cmpuint(run->fields, ==, 20);
        g_assert_cmpuint(run->frames->len, ==, 21);
        assert_shows_scene(shot_picture(run, 0));
        assert_pixel(shot_picture(run, 0), 8, 210, MARKER);

        int x = run_frame(run, 20)->stats.counters[run_counter(run, "marker x")];
        g_assert_cmpint(x, >, 20);
        assert_pixel(shot_picture(run, 1), x - 1, 210, BACK);
        assert_pixel(shot_picture(run, 1), x, 210, MARKER);
    }
}

static void boot_rom_leaves_dirt(void)
{
    g_autoptr(Run) run = play(&(Play){ GAME, DEFINES("BARE=1"), .run.state = TRUE });
    g_assert_cmpint(run->end, ==, RUN_EXITED);
    g_assert_cmpuint(run->boot_fields, <, 150);
    for (MemoryId id = 0; id < MEMORY_COUNT; id++)
        g_assert_cmphex(memory_u32(run, memories[id].address + memories[id].size / 2), !=, 0);
}

static void loses_no_log(void)
{
    g_autoptr(Run) run = play(&(Play){ GAME, .script = "0 press c\n10 hold y", .may_fail = TRUE });
    g_assert_cmpint(run->exit_status, ==, 7);
    g_autoptr(GString) flood = g_string_new(NULL);
    for (int i = 0; i < 2000; i++)
        g_string_append_printf(flood, "flood %04d ........................................\n", i);
    g_assert_nonnull(strstr(run->log->str, flood->str));
}

static char *line_with(const char *comment)
{
    g_autofree char *source = file_read_text("tests/games/" GAME "/src/main.c", NULL);
    guint line = 1;
    for (const char *at = strstr(source, comment); at >= source; at--)
        line += *at == '\n';
    return g_strdup_printf("main.c:%u: ", line);
}

static void locates_crashes(void)
{
    g_autoptr(Run) assertion = play(&(Play){ GAME, .script = "0 hold x", .may_fail = TRUE });
    g_autofree char *assertion_line = line_with("The assertion.");
    assert_contains(assertion->crash, assertion_line);
    assert_contains(assertion->crash, "crash in obey: assertion failed");
    assert_contains(assertion->crash, "marker at 8");

    g_autoptr(Run) exception = play(&(Play){ GAME, .script = "0 hold z", .may_fail = TRUE });
    g_autofree char *store_line = line_with("The misaligned store.");
    assert_contains(exception->crash, store_line);
    assert_contains(exception->crash, "crash in store: ");
    assert_contains(exception->crash, "inlined in misbehave (");
    assert_contains(exception->crash, "slave CPU");

    g_autoptr(Run) null_call = play(&(Play){ GAME, .script = "0 hold l", .may_fail = TRUE });
    g_autofree char *call_line = line_with("The null call.");
    assert_contains(null_call->crash, call_line);

    g_autoptr(Run) hang = play(&(Play){ GAME, .script = "0 hold r", .run.fields = 40 });
    assert_contains(hang->stall, "the master is in obey (");
}

static void plugs_pads(void)
{
    g_autoptr(Run) run = play(&(Play){ GAME,
                                       .script = "0 p2 plug 3d\n"
                                                 "0 p2 stick -100 0\n"
                                                 "5 p2 triggers 50 0\n"
                                                 "10 p2 hold switch\n"
                                                 "15 p2 unplug\n"
                                                 "25 multitap 1\n"
                                                 "25 p3 plug pad\n"
                                                 "30 p3 hold l r start\n",
                                       .run.fields = 40 });
    assert_logged(run, "port 1 kind 2 held 0000 x -10 trigger 0\n");
    assert_logged(run, "port 1 kind 2 held 0000 x -10 trigger 5\n"
                       "port 1 kind 1 held 0000 x 0 trigger 0\n"
                       "port 1 kind 0");
    assert_logged(run, "port 4 kind 1 held 0888");
}

static void resets_and_opens_the_tray(void)
{
    g_autoptr(Run) reset = play(&(Play){ GAME, .script = "0 press reset", .run.fields = 130 });
    assert_contains(strstr(reset->log->str, "port 0"), "hello, Dione\n60 fields");
    g_autoptr(Run) opened = play(&(Play){ GAME, .script = "0 tray open", .run.fields = 20 });
    assert_logged(opened, "the lid was opened");
}

static void keeps_saves_only_when_asked(void)
{
    g_autofree char *saves = test_output_path("saves.bkr");
    const char *const paths[] = { saves, saves, NULL };
    const int visits[] = { 1, 2, 1 };
    for (gsize i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(Run) run = play(
            &(Play){ GAME, .script = "0 press b", .run = { .fields = 20, .saves = paths[i] } });
        g_assert_cmpint(logged_number(run, "visits "), ==, visits[i]);
    }
}

static void shows_variables_and_lists(void)
{
    g_autoptr(Run) run = play(&(Play){ GAME,
                                       .script = "0 print hero\n"
                                                 "0 print leader->grid[1][2]\n"
                                                 "0 watch main.c:marker_x\n"
                                                 "0 press right for 2\n"
                                                 "0 list",
                                       .run.fields = 10 });
    assert_logged(run,
                  "[0] hero = {position = {x = 1.5000, y = -2.0000, z = 0.0000}, mood = CROSS, "
                  "bias = -3, flag = 1, name = \"Dione\", grid = [[1, 2, 3], [4, 5, -6]]}\n"
                  "[0] leader->grid[1][2] = -6\n"
                  "[0] main.c:marker_x = 8\n");
    assert_logged(run, "marker_x = 10\n");
    g_assert_null(strstr(run->log->str, "marker_x = 11"));
    assert_logged(run, " polygon (0,0) (39,0) (39,19) (0,19) colour=801F\n");
    assert_logged(run, " gouraud=0000,7FFF,7FFF,0000\n");
    assert_logged(run, " 8x8 rgb flip-x");
}

/* The cycles in the table's row for `name`, with its indentation. */
static double profiled(const char *table, const char *name)
{
    g_autofree char *ending = g_strdup_printf("%%  %s\n", name);
    assert_contains(table, ending);
    const char *row = strstr(table, ending);
    while (row[-1] != '\n')
        row--;
    return g_ascii_strtod(row, NULL);
}

static double traced(const char *path, int track, const char *name)
{
    json_t *trace = json_load_file(path, 0, NULL), *event;
    g_assert_nonnull(trace);
    double microseconds = 0;
    size_t i;
    json_array_foreach(json_object_get(trace, "traceEvents"), i, event)
    {
        if (json_integer_value(json_object_get(event, "tid")) == track &&
            g_str_equal(json_string_value(json_object_get(event, "name")), name))
            microseconds += json_number_value(json_object_get(event, "dur"));
    }
    json_decref(trace);
    return microseconds;
}

static void profiles_both_cpus(void)
{
    enum { FIELDS = 100 };
    g_autofree char *trace = test_output_path("trace.json");
    g_autoptr(Run) run =
        play(&(Play){ GAME, .script = "0 hold down",
                      .run = { .fields = FIELDS, .profile = TRUE, .trace = trace } });
    const char *slave = strstr(run->profile, "Slave");
    g_test_message("%s", run->profile);
    g_assert_cmpfloat_with_epsilon(profiled(run->profile, "master_work"), 150000, 9000);
    g_assert_cmpfloat_with_epsilon(profiled(run->profile, "  inlined_work"), 100000, 6000);
    g_assert_cmpfloat_with_epsilon(profiled(slave, "slave_work"), 200000, 12000);
    g_assert_null(strstr(slave, "master_work"));
    g_assert_cmpfloat_with_epsilon(traced(trace, 2, "slave_work") * 26.87 / FIELDS, 200000, 12000);
}

static void models_vdp1_time(void)
{
    g_autoptr(Run) scene = play(&(Play){ GAME, .run = { .fields = 5, .estimate = TRUE } });
    g_autoptr(Run) tori = play(&(Play){ "bench/tori", DEFINES("TORI_COUNT=20", "TORI_MODE=2"),
                                        .run = { .fields = 20, .estimate = TRUE } });
    const Run *runs[] = { scene, tori };
    for (gsize i = 0; i < G_N_ELEMENTS(runs); i++) {
        for (guint n = 1; n < runs[i]->frames->len; n++) {
            const RunFrame *frame = run_frame(runs[i], n);
            g_assert_cmpfloat_with_epsilon(frame->vdp1_model, frame->stats.vdp1_cycles,
                                           0.03 * frame->stats.vdp1_cycles);
            g_assert_cmpuint(frame->vdp1_console, >, frame->vdp1_model);
        }
    }
}

static gboolean has_corners(GdkPixbuf *picture, G_GNUC_UNUSED void *data)
{
    return pixel_at(picture, 0, 0) == RGB5(31, 0, 0) && pixel_at(picture, 8, 210) == MARKER;
}

/* Yabause clips the last row and column, and puts the edges of magnified texels elsewhere. */
static void hide_known_differences(GdkPixbuf *ours, GdkPixbuf *theirs)
{
    gdk_pixbuf_copy_area(ours, 319, 0, 1, 224, theirs, 319, 0);
    gdk_pixbuf_copy_area(ours, 0, 223, 320, 1, theirs, 0, 223);
    for (int y = 10; y <= 73; y++) {
        for (int x = 80; x <= 181; x++) {
            gboolean is_centre = x < 150 ? x % 8 == 4 && y % 8 == 6 : x % 4 == 0 && y % 4 == 0;
            if (!is_centre)
                gdk_pixbuf_copy_area(ours, x, y, 1, 1, theirs, x, y);
        }
    }
}

static void looks_the_same_in_yabause(void)
{
    g_autoptr(BuildResult) game = play_build(&(Play){ .game = GAME });
    g_autoptr(Run) run = play(&(Play){ GAME, .run = { .fields = 1, .shot = TRUE } });
    g_autoptr(GdkPixbuf) theirs =
        yabause_run(&(YabauseDesc){ .cue = game->cue, .is_ready = has_corners });
    g_autofree char *path = test_output_path("yabause.png");
    gdk_pixbuf_save(theirs, path, "png", NULL, NULL);
    hide_known_differences(shot_picture(run, 0), theirs);
    g_assert_cmpuint(count_differences(shot_picture(run, 0), theirs, 1), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/runner/counts-from-the-first-frame", counts_from_the_first_frame);
    g_test_add_func("/runner/boot-rom-leaves-dirt", boot_rom_leaves_dirt);
    g_test_add_func("/runner/loses-no-log", loses_no_log);
    g_test_add_func("/runner/locates-crashes", locates_crashes);
    g_test_add_func("/runner/plugs-pads", plugs_pads);
    g_test_add_func("/runner/resets-and-opens-the-tray", resets_and_opens_the_tray);
    g_test_add_func("/runner/keeps-saves-only-when-asked", keeps_saves_only_when_asked);
    g_test_add_func("/runner/shows-variables-and-lists", shows_variables_and_lists);
    g_test_add_func("/runner/profiles-both-cpus", profiles_both_cpus);
    g_test_add_func("/runner/models-vdp1-time", models_vdp1_time);
    g_test_add_func("/runner/looks-the-same-in-yabause", looks_the_same_in_yabause);
    return g_test_run();
}
