#include "cli/run_cartridge.h"

#include "base/error.h"
#include "compile/sms/rom.h"
#include "emulator/cartridge.h"

BuildResult *run_take_rom(const char *path)
{
    BuildResult *game = g_new0(BuildResult, 1);
    game->inputs = g_ptr_array_new();
    if (console_of_file(path) == CONSOLE_GAME_GEAR) {
        game->roms[SMS_ROM_GAME_GEAR] = g_strdup(path);
    } else { /* Nothing in a ROM says whether it uses the glasses. */
        game->roms[SMS_ROM_MASTER_SYSTEM] = g_strdup(path);
        game->roms[SMS_ROM_GLASSES] = g_strdup(path);
    }
    return game;
}

static gboolean parse_stereo(const char *text, Stereo *stereo, GError **error)
{
    *stereo = g_ascii_strcasecmp(text, "pair") == 0 ? STEREO_PAIR : STEREO_ANAGLYPH;
    return *stereo == STEREO_PAIR || g_ascii_strcasecmp(text, "anaglyph") == 0 ||
           fail(error, "dione", "--stereo is 'pair' or 'anaglyph', not '%s'", text);
}

static int first_rom(const BuildResult *game)
{
    int kind = 0;
    while (!game->roms[kind])
        kind++;
    return kind;
}

gboolean run_choose_rom(const BuildResult *game, const char *rom, const char *stereo, RunDesc *desc,
                        GError **error)
{
    if (game->cue)
        return (!rom && !stereo) ||
               fail(error, "dione",
                    "--rom and --stereo are for cartridges, and this is a Saturn disc");
    if (stereo && !parse_stereo(stereo, &desc->stereo, error))
        return FALSE;
    int kind = stereo ? SMS_ROM_GLASSES : first_rom(game);
    if (rom && (kind = rom_kind_find(rom)) < 0)
        return fail(error, "dione", "--rom is " ROM_KIND_NAMES ", not '%s'", rom);
    if (stereo && kind != SMS_ROM_GLASSES)
        return fail(error, "dione", "--stereo needs the ROM for the glasses; leave --rom out");
    desc->rom = game->roms[kind];
    return desc->rom || fail(error, "dione", "the game has no '%s' ROM; add that to its 'roms'",
                             rom_kinds[kind].name);
}
