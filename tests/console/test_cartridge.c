/* The Master System and Game Gear runtime, and building and running such games. */
#include "base/file.h"
#include "emulator/cartridge.h"
#include "project/cartridge.h"
#include "support/command.h"
#include "support/scratch.h"

static Run *run_rom(const char *rom, const char *text, guint fields)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Script) script = script_new("script");
    g_assert_true(script_add_text(script, text, NULL));
    Run *run = run_disc(&(RunDesc){ .rom = rom, .script = script, .fields = fields }, &error);
    g_assert_no_error(error);
    return run;
}

static const guint8 *variable(const Run *run, const char *rom, const char *list, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(rom);
    g_autoptr(GBytes) symbols = file_read(scratch_path(folder, list), NULL);
    return cartridge_ram(run->state) + cartridge_symbol(symbols, name) % SMS_RAM_SIZE;
}

static void test_runtime(const void *data)
{
    static const char *const lists[] = { "dev/sms.noi", "dev/sms-3d.noi", "dev/gg.noi" };
    int kind = GPOINTER_TO_INT(data), left = kind == SMS_ROM_GAME_GEAR ? 48 : 0, top = left / 2;
    g_autoptr(BuildResult) game = play_build(&(Play){ .game = "cartridge" });
    const char *rom = game->roms[kind];
    g_autoptr(Run) run =
        run_rom(rom, left ? "2 press 2 up start" : "2 press 2 up pause\n2 p2 press 1 left", 21);

    g_assert_cmphex(variable(run, rom, lists[kind], "_pressed")[0], ==, 0xA1);
    g_assert_cmphex(variable(run, rom, lists[kind], "_pressed")[1], ==, left ? 0 : 0x14);
    g_assert_cmpuint(*variable(run, rom, lists[kind], "_texts_taken"), ==, 6);

    /* Even this upload ends before the picture starts. */
    for (guint fields = 4; fields < 8; fields++) {
        g_autoptr(Run) early = run_rom(rom, "", fields);
        SmsStatus status;
        g_assert_true(cartridge_status(early->state, &status));
        g_assert_cmpuint(status.upload_line, >, SMS_PICTURE_LINES);
        g_assert_cmpuint(status.sprites, ==, SMS_SPRITES);
    }

    /* A Game Gear's corners are well inside the VDP's picture, so nothing is cut off there. */
    const guint8 *vram = cartridge_vram(run->state), *y = vram + SMS_SPRITE_Y_ADDRESS,
                 *x = vram + SMS_SPRITE_X_ADDRESS;
    int cornered = left ? 8 : 3;
    g_assert_cmpint(x[0], ==, left ? left - 7 : 1);
    g_assert_cmpint((gint8)y[0], ==, top - 7 - 1);
    g_assert_cmpint(x[2 * cornered], ==, left + 40 - 7);
    g_assert_cmpint(y[cornered], ==, top + 24 - 7 - 1);

    const guint8 *cells =
        vram + SMS_MAP_ADDRESS + 2 * (top / 8 * SMS_MAP_COLUMNS + (256 - left) / 8 - 16);
    for (int i = 0; i < 16; i++)
        g_assert_cmpint((guint8)(cells[2 * i] - cells[2 * 3]), ==, "CUT AT THE EDGE?"[i] - ' ');
    g_assert_cmpint(cells[2 * 16] | cells[2 * 16 + 1], ==, 0);
}

static const char *file_hash(const char *path)
{
    g_autoptr(GBytes) bytes = file_read(path, NULL);
    g_assert_nonnull(bytes);
    char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bytes);
    g_test_queue_free(hash);
    return hash;
}

static void test_odd_folder_gives_the_same_rom(void)
{
    const char *plain = scratch_path(scratch_folder(), "plain"),
               *odd = scratch_path(scratch_folder(), "Zoë's $HOME \"game\"");
    DIONE_SUCCEEDS("new", plain, "--template", "sms");
    DIONE_SUCCEEDS("new", odd, "--template", "sms");
    DIONE_SUCCEEDS("build", plain);
    DIONE_SUCCEEDS("build", odd, "-DUNUSED=`exit 1`");
    g_assert_cmpstr(file_hash(scratch_path(plain, "build/plain.gg")), ==,
                    file_hash(scratch_path(odd, "build/Zoë's $HOME \"game\".gg")));

    DIONE_REFUSES("no 'sms-3d' ROM", "run", plain, "--stereo", "pair");
    DIONE_REFUSES("--rom is sms, sms-3d or gg", "run", plain, "--rom", "nes");
    const char *rom = scratch_path(plain, "build/plain.gg");
    DIONE_REFUSES("only for Saturn games", "run", rom, "--pal");
    DIONE_REFUSES("no pad for p2", "run", rom, "--input",
                  scratch_text(plain, "p2", "0 p2 press 1"));
    DIONE_REFUSES("this console's buttons", "run", rom, "--input",
                  scratch_text(plain, "c", "0 press c"));
    DIONE_REFUSES("not a whole ROM", "run", scratch_text(plain, "cut.sms", "TMR SEGA"));
}

static void test_refusals(void)
{
    static const struct {
        const char *project, *code, *message;
    } cases[] = {
        { "roms = sms gg", "", "with commas between them" },
        { "data d = dione.ini\nroms = sms", "", "move 'roms' above" },
        { "roms = sms\n[scene a]", "", "a cartridge has no scenes" },
        { "roms = sms\nlevel a = dione.ini", "", "a cartridge has no kind of asset 'level'" },
        { "roms = sms\npicture a = dione.ini", "", "dione.ini: error:" },
        { "roms = sms\nshape a = dione.ini", "", "dione.ini: error:" },
        { "roms = gg", "const char big[32000] = { 1 };", "bytes of the gg ROM's 32752" },
        { "roms = gg", "char big[7600];", "its variables take" },
        { "roms = gg", "int missing(void); int f(void) { return missing(); }", "did not build" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *game = scratch_folder();
        g_autofree char *code =
            g_strconcat(cases[i].code, "\nint main(void) { return 0; }\n", NULL);
        scratch_text(game, "dione.ini", cases[i].project);
        scratch_text(game, "src/main.c", code);
        DIONE_REFUSES(cases[i].message, "build", game);
        g_assert_false(g_file_test(scratch_path(game, "build"), G_FILE_TEST_EXISTS));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/cartridge/runtime/sms", GINT_TO_POINTER(SMS_ROM_MASTER_SYSTEM),
                         test_runtime);
    g_test_add_data_func("/cartridge/runtime/glasses", GINT_TO_POINTER(SMS_ROM_GLASSES),
                         test_runtime);
    g_test_add_data_func("/cartridge/runtime/gg", GINT_TO_POINTER(SMS_ROM_GAME_GEAR), test_runtime);
    g_test_add_func("/cartridge/odd-folder", test_odd_folder_gives_the_same_rom);
    g_test_add_func("/cartridge/refusals", test_refusals);
    return g_test_run();
}
