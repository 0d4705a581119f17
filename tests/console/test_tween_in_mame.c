/* A second emulator must draw the very picture that Mednafen does. */
#include "support/command.h"
#include "support/scratch.h"

enum { FIRST_FIELD = 70, LAST_FIELD = 110 }; /* Two seconds from power-on lie between these. */

/* The Mark III is a Master System that needs no BIOS. */
static GdkPixbuf *picture_in_mame(const char *rom, gboolean game_gear)
{
    const char *folder = scratch_folder();
    g_autoptr(GSubprocessLauncher) launcher = tied_launcher_new(0);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_setenv(launcher, "HOME", folder, TRUE);
    g_subprocess_launcher_setenv(launcher, "SDL_VIDEODRIVER", "dummy", TRUE);
    g_assert_cmpint(run_program(launcher,
                                ARGUMENTS("/usr/games/mame", game_gear ? "gamegear" : "sg1000m3",
                                          "-noreadconfig", "-cart", rom, "-video", "none", "-sound",
                                          "none", "-nothrottle", "-seconds_to_run", "2",
                                          "-snapshot_directory", ".", "-snapname", "shot"),
                                NULL),
                    ==, 0);
    g_autoptr(GdkPixbuf) screen = gdk_pixbuf_new_from_file(scratch_path(folder, "shot.png"), NULL);
    g_assert_nonnull(screen);
    return game_gear ? g_object_ref(screen) : gdk_pixbuf_new_subpixbuf(screen, 2, 16, 256, 192);
}

static void test_same_picture(const void *data)
{
    int kind = GPOINTER_TO_INT(data);
    g_autoptr(BuildResult) tween = play_build(&(Play){ .game = "examples/tween" });
    g_autoptr(GdkPixbuf) theirs = picture_in_mame(tween->roms[kind], kind == SMS_ROM_GAME_GEAR);
    g_autoptr(Script) script = script_new("shots");
    for (guint field = FIRST_FIELD; field <= LAST_FIELD; field++)
        script_add_command(script, field, "shot", NULL);
    g_autoptr(Run) run = run_disc(
        &(RunDesc){ .rom = tween->roms[kind], .script = script, .fields = LAST_FIELD }, NULL);
    guint least = G_MAXUINT, most = 0;
    for (guint i = 1; i < run->shots->len; i++) {
        g_autoptr(GdkPixbuf) ours = gdk_pixbuf_copy(shot_picture(run, i));
        if (kind == SMS_ROM_GAME_GEAR) /* MAME blends two fields, as the slow LCD does. */
            gdk_pixbuf_composite(shot_picture(run, i - 1), ours, 0, 0, 160, 144, 0, 0, 1, 1,
                                 GDK_INTERP_NEAREST, 128);
        guint differences = count_differences(theirs, ours, 2);
        least = MIN(least, differences);
        most = MAX(most, differences);
    }
    g_assert_cmpuint(least, ==, 0);
    g_assert_cmpuint(most, >, 1000);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/mame/sms", GINT_TO_POINTER(SMS_ROM_MASTER_SYSTEM), test_same_picture);
    g_test_add_data_func("/mame/glasses", GINT_TO_POINTER(SMS_ROM_GLASSES), test_same_picture);
    g_test_add_data_func("/mame/gg", GINT_TO_POINTER(SMS_ROM_GAME_GEAR), test_same_picture);
    return g_test_run();
}
