#include "emulator/vdp1_list.h"

#include <string.h>

#include "base/bytes.h"

enum { MAX_COMMANDS = 2 * DN_VDP1_VRAM_SIZE / sizeof(DnCommand) };

static DnCommand read_command(const guint8 *bytes)
{
    guint16 words[sizeof(DnCommand) / 2];
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        words[i] = get_u16(bytes + 2 * i);
    DnCommand command;
    memcpy(&command, words, sizeof command);
    return command;
}

GArray *vdp1_list_follow(const guint8 *vram)
{
    GArray *list = g_array_new(FALSE, FALSE, sizeof(ListedCommand));
    guint32 offset = 0, return_offset = 0;
    while (list->len < MAX_COMMANDS) {
        offset &= DN_VDP1_VRAM_SIZE - sizeof(DnCommand);
        ListedCommand entry = { offset, read_command(vram + offset) };
        g_array_append_val(list, entry);
        if (entry.command.control & DN_CMD_END)
            break;
        offset += sizeof(DnCommand);
        guint link = entry.command.control & DN_CMD_LINK_MASK;
        if (link == DN_CMD_CALL && !return_offset)
            return_offset = offset;
        if (link == DN_CMD_CALL || link == DN_CMD_JUMP) {
            offset = entry.command.link * DN_VDP1_ADDRESS_UNIT;
        } else if (link == DN_CMD_RETURN && return_offset) {
            offset = return_offset;
            return_offset = 0;
        }
    }
    return list;
}

static void append_paint(GString *text, const DnCommand *command)
{
    static const char *const depths[] = { "bank-16",  "table-16", "bank-64", "bank-128",
                                          "bank-256", "rgb",      "bad-6",   "bad-7" };
    if (vdp1_command_is_textured(command))
        g_string_append_printf(text, " texture=%05X %dx%d %s%s%s%s",
                               command->texture * DN_VDP1_ADDRESS_UNIT, vdp1_texture_width(command),
                               vdp1_texture_height(command),
                               depths[(command->mode & DN_MODE_COLOUR_MASK) / DN_MODE_TABLE_16],
                               command->control & DN_CMD_FLIP_X ? " flip-x" : "",
                               command->control & DN_CMD_FLIP_Y ? " flip-y" : "",
                               command->mode & DN_MODE_OPAQUE ? "" : " cut-out");
    g_string_append_printf(text, " colour=%04X", command->colour);
}

static void append_modes(GString *text, const DnCommand *command, const guint8 *vram)
{
    static const char *const blends[] = { "", " shadow", " half-bright", " half-transparent" };
    static const struct {
        guint bit;
        const char *name;
    } flags[] = {
        { DN_MODE_CHECKERBOARD, " checkerboard" }, { DN_MODE_USER_CLIP, " user-clip" },
        { DN_MODE_CLIP_OUTSIDE, " outside" },      { DN_MODE_NO_PRECLIP, " no-preclip" },
        { DN_MODE_FAST_SHRINK, " fast-shrink" },   { DN_MODE_SET_MSB, " set-msb" },
    };
    if (command->mode & DN_MODE_GOURAUD) {
        const guint8 *table = vram + command->gouraud * DN_VDP1_ADDRESS_UNIT;
        for (int i = 0; i < 4; i++)
            g_string_append_printf(text, "%s%04X", i ? "," : " gouraud=", get_u16(table + 2 * i));
    }
    g_string_append(text, blends[command->mode & DN_MODE_BLEND_MASK]);
    if (!(command->mode & DN_MODE_NO_END_CODES))
        g_string_append(text, " end-codes");
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++)
        if (command->mode & flags[i].bit)
            g_string_append(text, flags[i].name);
}

static void append_command(GString *text, const DnCommand *command, const guint8 *vram)
{
    static const struct {
        const char *name, *corners;
    } kinds[DN_CMD_KIND_MASK + 1] = {
        [DN_CMD_SPRITE] = { "sprite", "A" },
        [DN_CMD_SCALED_SPRITE] = { "scaled-sprite", "ABC" },
        [DN_CMD_TEXTURED_QUAD] = { "textured-quad", "ABCD" },
        [DN_CMD_POLYGON] = { "polygon", "ABCD" },
        [DN_CMD_POLYLINE] = { "polyline", "ABCD" },
        [DN_CMD_LINE] = { "line", "AB" },
        [DN_CMD_USER_CLIP] = { "user-clip", "AC" },
        [DN_CMD_SYSTEM_CLIP] = { "system-clip", "C" },
        [DN_CMD_LOCAL_ORIGIN] = { "local-origin", "A" },
    };
    guint kind = command->control & DN_CMD_KIND_MASK;
    if (!vdp1_command_is_run(command)) {
        g_string_append(text, command->control & DN_CMD_END ? "end" : "skip");
        return;
    }
    if (!kinds[kind].name) {
        g_string_append_printf(text, "undefined-%u", kind);
        return;
    }
    g_string_append(text, kinds[kind].name);
    for (const char *corner = kinds[kind].corners; *corner; corner++)
        g_string_append_printf(text, " (%d,%d)", command->corners[*corner - 'A'].x,
                               command->corners[*corner - 'A'].y);
    if (kind < DN_CMD_USER_CLIP) {
        append_paint(text, command);
        append_modes(text, command, vram);
    }
}

char *vdp1_list_text(const GArray *list, const guint8 *vram)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < list->len; i++) {
        const ListedCommand *entry = &g_array_index(list, ListedCommand, i);
        g_string_append_printf(text, "%05X ", entry->offset);
        append_command(text, &entry->command, vram);
        g_string_append_c(text, '\n');
    }
    return g_string_free(text, FALSE);
}
