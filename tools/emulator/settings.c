#include "emulator/settings.h"

#include <SDL_scancode.h>

#include "format/sms.h"

enum { NTSC_LINES = 240, PAL_LINES = 256, USUAL_LINES = 224, KEYBOARD_PLAYERS = 2 };
enum { SATURN_CAPTURE_WIDTH = 704, MASTER_SYSTEM_BORDER_LINES = 24 };

#define KEY(name) SDL_SCANCODE_##name

/* Keys go by their place on a US keyboard. The directions move a 3D pad's stick too. */
static const struct {
    const char *button, *axis;
    SDL_Scancode keys[KEYBOARD_PLAYERS];
} key_map[] = {
    { "up", "analog_up", { KEY(UP), KEY(I) } },
    { "down", "analog_down", { KEY(DOWN), KEY(K) } },
    { "left", "analog_left", { KEY(LEFT), KEY(J) } },
    { "right", "analog_right", { KEY(RIGHT), KEY(L) } },
    { "a", NULL, { KEY(Z), KEY(V) } },
    { "b", NULL, { KEY(X), KEY(B) } },
    { "c", NULL, { KEY(C), KEY(N) } },
    { "x", NULL, { KEY(A), KEY(F) } },
    { "y", NULL, { KEY(S), KEY(G) } },
    { "z", NULL, { KEY(D), KEY(H) } },
    { "ls", NULL, { KEY(Q), KEY(R) } },
    { "rs", NULL, { KEY(W), KEY(T) } },
    { "start", NULL, { KEY(RETURN), KEY(SPACE) } },
};

/* What a Master System and a Game Gear call the buttons of key_map that they have. */
static const struct {
    const char *saturn, *master_system, *game_gear;
} names_8_bit[] = {
    { "up", "up", "up" },          { "down", "down", "down" },  { "left", "left", "left" },
    { "right", "right", "right" }, { "a", "fire1", "button1" }, { "b", "fire2", "button2" },
    { "start", "pause", "Start" },
};

const char *settings_module(const Settings *settings)
{
    static const char *const modules[] = { "ss", "sms", "gg" };
    return modules[settings->ports.console];
}

const char *settings_describe_keys(Console console)
{
    if (console != CONSOLE_SATURN)
        return "The arrows are the pad, Z and X are buttons 1 and 2, and Enter is Pause or Start.\n"
               "Esc quits, and Alt+Enter fills the screen.\n";
    return "          move    A B C  X Y Z  L R  Start\n"
           "Player 1  arrows  Z X C  A S D  Q W  Enter\n"
           "Player 2  I J K L V B N  F G H  R T  Space\n"
           "Esc quits, Alt+Enter fills the screen, F10 is the reset button.\n";
}

static void set_keys(GString *file, guint player, const char *device)
{
    for (size_t i = 0; i < G_N_ELEMENTS(key_map); i++) {
        const char *inputs[] = { key_map[i].button, key_map[i].axis };
        int count = key_map[i].axis && g_str_equal(device, "3dpad") ? 2 : 1;
        for (int j = 0; j < count; j++)
            g_string_append_printf(file, "ss.input.port%u.%s.%s keyboard 0x0 %d\n", player + 1,
                                   device, inputs[j], key_map[i].keys[player]);
    }
}

static void set_8_bit_keys(GString *file)
{
    for (size_t i = 0; i < G_N_ELEMENTS(key_map); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(names_8_bit); j++) {
            if (!g_str_equal(key_map[i].button, names_8_bit[j].saturn))
                continue;
            g_string_append_printf(file, "gg.input.builtin.gamepad.%s keyboard 0x0 %d\n",
                                   names_8_bit[j].game_gear, key_map[i].keys[0]);
            for (guint player = 0; player < KEYBOARD_PLAYERS; player++)
                g_string_append_printf(file, "sms.input.port%u.gamepad.%s keyboard 0x0 %d\n",
                                       player + 1, names_8_bit[j].master_system,
                                       key_map[i].keys[player]);
        }
    }
}

static void set_controls(GString *file, const Ports *ports)
{
    static const char *const devices[] = { "none", "gamepad", "3dpad" };
    /* These would take a player's key, or move the console behind our back. */
    static const char *const unbound[] = { "togglenetview", "power", "save_state", "load_state",
                                           "insert_eject_disk" };
    for (guint i = 0; i < 2; i++)
        g_string_append_printf(file, "ss.input.sport%u.multitap %d\n", i + 1, ports->multitap[i]);
    for (guint i = 0; i < PADS_MAX; i++) {
        g_string_append_printf(file, "ss.input.port%u %s\n", i + 1, devices[ports->kinds[i]]);
        g_string_append_printf(file, "ss.input.port%u.3dpad.mode.defpos analog\n", i + 1);
        if (i < KEYBOARD_PLAYERS && ports->kinds[i] != PAD_NONE)
            set_keys(file, i, devices[ports->kinds[i]]);
    }
    if (ports->console != CONSOLE_SATURN)
        set_8_bit_keys(file);
    for (size_t i = 0; i < G_N_ELEMENTS(unbound); i++)
        g_string_append_printf(file, "command.%s \n", unbound[i]);
}

static guint all_lines(const Settings *settings)
{
    return settings->pal ? PAL_LINES : NTSC_LINES;
}

/* Lines that nobody will see are not worth drawing. */
static guint drawn_lines(const Settings *settings)
{
    if (settings->capture & CAPTURE_PICTURES)
        return all_lines(settings);
    return settings->window ? USUAL_LINES : 2;
}

VideoMode settings_captured_size(const Settings *settings)
{
    if (settings->ports.console == CONSOLE_SATURN)
        return (VideoMode){ SATURN_CAPTURE_WIDTH, 2 * drawn_lines(settings) };
    return settings->ports.console == CONSOLE_GAME_GEAR ? (VideoMode){ 160, 144 }
                                                        : (VideoMode){ 256, SMS_PICTURE_LINES };
}

static void set_video(GString *file, const Settings *settings)
{
    guint lines = drawn_lines(settings);
    guint first = settings->window ? (all_lines(settings) - lines) / 2 : 0;
    const char *module = settings_module(settings);
    const char *standard = settings->pal ? "p" : "";
    g_string_append_printf(file, "ss.slstart%s %u\nss.slend%s %u\n", standard, first, standard,
                           first + lines - 1);
    g_string_append_printf(file, "sms.slstart %d\nsms.slend %d\n", MASTER_SYSTEM_BORDER_LINES,
                           MASTER_SYSTEM_BORDER_LINES + SMS_PICTURE_LINES - 1);
    if (settings->capture)
        g_string_append(file, "ss.correct_aspect 0\n"
                              "qtrecord.vcodec cscd\n"
                              "qtrecord.w_double_threshold 0\n"
                              "qtrecord.h_double_threshold 0\n");
    else
        g_string_append(file, "ss.h_overscan 0\n");
    if (!settings->window)
        g_string_append_printf(file,
                               "video.driver softfb\n"
                               "video.blit_timesync 0\n"
                               "%s.xscale 1\n"
                               "%s.yscale 1\n",
                               module, module);
    g_string_append_printf(file, "video.frameskip 0\n%s.videoip 0\n", module);
}

char *settings_file(const Settings *settings)
{
    /* Without a version, Mednafen takes the file for an old one and rewrites the keys. */
    GString *file = g_string_new(";VERSION 1.29.0\n"
                                 "netplay.host 127.0.0.1\n"
                                 "ss.bios_jp bios.rom\n"
                                 "ss.bios_na_eu bios.rom\n"
                                 "ss.bios_sanity 0\n"
                                 "filesys.path_firmware .\n"
                                 "filesys.path_sav .\n"
                                 "filesys.fname_sav console.%x\n"
                                 "filesys.untrusted_fip_check 0\n");
    g_string_append_printf(file, "ss.region_default %s\n", settings->pal ? "eu" : "na");
    g_string_append_printf(file, "ss.smpc.autortc %d\n", settings->window);
    g_string_append_printf(file, "sound %d\nsound.driver %s\nsound.rate %d\n",
                           settings->window || settings->capture & CAPTURE_SOUND,
                           settings->window ? "sdl" : "dummy", CAPTURE_SAMPLE_RATE);
    set_video(file, settings);
    set_controls(file, &settings->ports);
    return g_string_free(file, FALSE);
}
