#include "emulator/cartridge.h"

#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"

enum {
    VRAM_SIZE = 0x4000,
    MIN_ROM_SIZE = 8 << 10,
    MAX_ROM_SIZE = 1 << 20,
    COPIER_HEADER_SIZE = 512,
    BUTTONS = 1 << PAD_UP | 1 << PAD_DOWN | 1 << PAD_LEFT | 1 << PAD_RIGHT | 1 << PAD_A |
              1 << PAD_B | 1 << PAD_START,
};

Console console_of_file(const char *path)
{
    if (path_has_extension(path, "gg"))
        return CONSOLE_GAME_GEAR;
    return path_has_extension(path, "sms") ? CONSOLE_MASTER_SYSTEM : CONSOLE_SATURN;
}

static gboolean check_rom(const char *path, GError **error)
{
    g_autoptr(GBytes) rom = file_read(path, error);
    if (!rom)
        return FALSE;
    gsize size = g_bytes_get_size(rom) & ~(gsize)COPIER_HEADER_SIZE;
    return (size > 0 && size <= MAX_ROM_SIZE && size % MIN_ROM_SIZE == 0) ||
           fail(error, path,
                "is not a whole ROM: it has %zu bytes, not a multiple of 8 KiB up to 1 MiB; "
                "build or copy it again",
                g_bytes_get_size(rom));
}

static gboolean check_action(const Script *script, const Action *action, guint players,
                             GError **error)
{
    if (action->kind != ACTION_HOLD && action->kind != ACTION_RELEASE &&
        action->kind != ACTION_SHOT)
        return fail_at(error, script->name, action->line,
                       "this needs a Saturn; a cartridge takes press, hold, release and shot");
    if (action->player >= players)
        return fail_at(error, script->name, action->line, "this console has no pad for p%u",
                       action->player + 1);
    if (action->kind == ACTION_HOLD && action->buttons & ~BUTTONS)
        return fail_at(error, script->name, action->line,
                       "this console's buttons are up, down, left, right, 1, 2 and start or pause");
    return TRUE;
}

gboolean cartridge_check_run(const RunDesc *desc, const Script *script, GError **error)
{
    const struct {
        gboolean given;
        const char *name;
    } saturn_only[] = {
        { desc->pal, "--pal" },
        { desc->bios != NULL, "--bios" },
        { desc->saves != NULL, "--saves" },
        { desc->players != 0, "--players" },
        { desc->analogue_pads, "--3d-pad" },
        { desc->profile, "--profile" },
        { desc->debugger != NULL, "--debugger" },
    };
    for (size_t i = 0; i < G_N_ELEMENTS(saturn_only); i++)
        if (saturn_only[i].given)
            return fail(error, desc->rom, "%s is only for Saturn games; leave it out",
                        saturn_only[i].name);
    guint players = console_of_file(desc->rom) == CONSOLE_GAME_GEAR ? 1 : 2;
    for (guint i = 0; i < script->actions->len; i++)
        if (!check_action(script, &g_array_index(script->actions, Action, i), players, error))
            return FALSE;
    return check_rom(desc->rom, error);
}

const guint8 *cartridge_ram(const State *state)
{
    return state_variable(state, "MAIN", "RAM", SMS_RAM_SIZE);
}

const guint8 *cartridge_vram(const State *state)
{
    return state_variable(state, "VDP", "vram", VRAM_SIZE);
}

gboolean cartridge_status(const State *state, SmsStatus *status)
{
    memcpy(status, cartridge_ram(state) + SMS_STATUS_ADDRESS % SMS_RAM_SIZE, sizeof *status);
    status->updates = GUINT16_FROM_LE(status->updates);
    return GUINT16_FROM_LE(status->magic) == SMS_STATUS_MAGIC;
}

gboolean cartridge_left_eye_is_next(const State *state)
{
    return cartridge_ram(state)[SMS_SHUTTER_ADDRESS % SMS_RAM_SIZE] & SMS_SHUTTER_LEFT_OPEN;
}

/* The counter repeats six values in the blank, and those are taken as the later. */
static guint lines_since_interrupt(guint8 counter)
{
    enum { FIRST_REPEATED = 0xD5, REPEATS = SMS_NTSC_LINES - 256 };
    guint line = counter + (counter >= FIRST_REPEATED ? REPEATS : 0);
    return (line + SMS_NTSC_LINES - SMS_PICTURE_LINES - 1) % SMS_NTSC_LINES + 1;
}

void cartridge_note_update(Run *run)
{
    SmsStatus status;
    if (!cartridge_status(run->state, &status) || status.updates == (guint16)run->frames->len)
        return;
    RunFrame frame = { .field = run->fields, .stats = { .fields = 1, .quads = status.sprites } };
    if (run->frames->len > 0) {
        frame.stats.fields = run->fields - run_frame(run, run->frames->len - 1)->field;
        frame.stats.master_cycles = SMS_LINE_CYCLES * (status.late_fields * SMS_NTSC_LINES +
                                                       lines_since_interrupt(status.ready_line));
    }
    g_array_append_val(run->frames, frame);
}

static guint8 brightness(const guint8 *rgb)
{
    return (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) >> 8;
}

/* In grey, as a coloured thing would be bright to one eye and dark to the other. */
static GdkPixbuf *make_anaglyph(GdkPixbuf *left, GdkPixbuf *right)
{
    GdkPixbuf *both = gdk_pixbuf_copy(right);
    for (int y = 0; y < gdk_pixbuf_get_height(both); y++) {
        guint8 *to = gdk_pixbuf_get_pixels(both) + y * gdk_pixbuf_get_rowstride(both);
        const guint8 *from = gdk_pixbuf_get_pixels(left) + y * gdk_pixbuf_get_rowstride(left);
        for (int x = 0; x < gdk_pixbuf_get_width(both); x++, to += 3, from += 3) {
            to[1] = to[2] = brightness(to);
            to[0] = brightness(from);
        }
    }
    return both;
}

GdkPixbuf *stereo_join(GdkPixbuf *left, GdkPixbuf *right, Stereo stereo)
{
    if (stereo == STEREO_ANAGLYPH)
        return make_anaglyph(left, right);
    int width = gdk_pixbuf_get_width(left), height = gdk_pixbuf_get_height(left);
    GdkPixbuf *pair = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 2 * width, height);
    gdk_pixbuf_copy_area(left, 0, 0, width, height, pair, 0, 0);
    gdk_pixbuf_copy_area(right, 0, 0, width, height, pair, width, 0);
    return pair;
}
