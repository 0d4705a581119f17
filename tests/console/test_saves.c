#include "base/file.h"
#include "base/kit.h"
#include "support/console.h"
#include "support/yabause.h"

enum { BACKUP_SIZE = 0x8000 };

static Run *play_in_mednafen(const char *saves, guint expected_run)
{
    Run *run = play(&(Play){ "saves", .run = { .fields = 2, .saves = saves } });
    g_assert_cmpint(logged_number(run, "run number"), ==, expected_run);
    return run;
}

static gboolean is_green(GdkPixbuf *picture, gpointer unused)
{
    (void)unused;
    return (pixel_at(picture, 160, 112) & RGB5(0, 31, 31)) == RGB5(0, 31, 0);
}

static void play_in_yabause(YabauseDesc desc, guint expected_run)
{
    desc.is_ready = is_green;
    g_autoptr(GdkPixbuf) picture = yabause_run(&desc);
    assert_pixel(picture, 160, 112, RGB5(expected_run, 31, 0));
}

/* Yabause's file has the memory's bytes at its odd offsets. */
static void convert(const char *path, gboolean to_yabause)
{
    g_autoptr(GBytes) file = file_read(path, NULL);
    g_assert_cmpuint(g_bytes_get_size(file), ==, to_yabause ? BACKUP_SIZE : 2 * BACKUP_SIZE);
    const guint8 *bytes = g_bytes_get_data(file, NULL);
    g_autofree guint8 *converted = g_malloc0(2 * BACKUP_SIZE);
    for (int i = 0; i < BACKUP_SIZE; i++)
        converted[to_yabause ? 2 * i + 1 : i] = bytes[to_yabause ? i : 2 * i + 1];
    g_assert_true(file_write(path, converted, to_yabause ? 2 * BACKUP_SIZE : BACKUP_SIZE, NULL));
}

static void test_each_bios_reads_the_other(void)
{
    g_autofree char *saves = test_output_path("backup.bin");
    g_autoptr(BuildResult) game = play_build(&(Play){ .game = "saves" });
    run_free(play_in_mednafen(saves, 1));
    convert(saves, TRUE);
    play_in_yabause((YabauseDesc){ .cue = game->cue, .saves = saves }, 2);
    convert(saves, FALSE);
    run_free(play_in_mednafen(saves, 3));
}

/* Mednafen's slot holds the cartridge that its cache emulation needs, so both run in Yabause. */
static void test_cartridge(void)
{
    g_autofree char *cartridge = test_output_path("cartridge.bin");
    g_autofree char *rom = kit_path("boot.bin");
    g_autoptr(BuildResult) game =
        play_build(&(Play){ "saves", DEFINES("DEVICE=DN_SAVE_CARTRIDGE") });
    play_in_yabause((YabauseDesc){ .cue = game->cue, .cartridge = cartridge }, 1);
    play_in_yabause((YabauseDesc){ .cue = game->cue, .cartridge = cartridge, .bios = rom }, 2);
    play_in_yabause((YabauseDesc){ .cue = game->cue, .cartridge = cartridge }, 3);
}

static void test_unformatted(void)
{
    g_autofree char *saves = test_output_path("blank.bin");
    g_autofree char *rubbish = g_strnfill(BACKUP_SIZE, '\xA5');
    g_assert_true(file_write(saves, rubbish, BACKUP_SIZE, NULL));
    g_autoptr(Run) run = play_in_mednafen(saves, 1);
    assert_logged(run, "DN_ERR_SAVE_UNFORMATTED");
}

/* The game starts again afterwards, and must find the save that was being written. */
static void test_lid_waits_for_the_save(void)
{
    g_autoptr(Run) run =
        play(&(Play){ "saves", DEFINES("FOR_EVER=1"), .script = "2 tray open\n30 tray close\n" });
    assert_logged(run, "saving 1\ndione: the lid was opened; leaving for the CD player\nfound 1\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/saves/unformatted", test_unformatted);
    g_test_add_func("/saves/lid-waits-for-the-save", test_lid_waits_for_the_save);
    g_test_add_func("/saves/each-bios-reads-the-other", test_each_bios_reads_the_other);
    g_test_add_func("/saves/cartridge", test_cartridge);
    return g_test_run();
}
