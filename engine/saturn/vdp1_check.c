/* The rules for command lists that a console enforces and emulators forgive. Debug builds only. */
#include "saturn/vdp1.h"

#include <dn/assert.h>
#include <string.h>

enum {
    GRANULE = 32, /* Textures and look-up tables start on one. */
    GRANULES = DN_VDP1_VRAM_SIZE / GRANULE,
    TABLE_SIZE = 32,
    BUS_ADDRESS_MASK = 0x07FFFFFF,
    MODE_UNUSED_BITS = 0x6000,
    CONTROL_UNUSED_BITS = 0x00C0,
    SIZE_UNUSED_BITS = 0xC000,
};

static uint8_t in_use[DN_DEBUG ? GRANULES / 8 : 1];
static volatile bool drawing;

typedef struct Walk {
    size_t list_size, commands_end;
    DnPoint system_clip;
    bool has_system_clip, has_origin, has_user_clip;
} Walk;

static void mark(uint32_t offset, uint32_t size)
{
    uint32_t end = (offset + size + GRANULE - 1) / GRANULE;
    for (uint32_t i = offset / GRANULE; DN_DEBUG && i < end;) {
        bool whole_byte = i % 8 == 0 && i + 8 <= end;
        in_use[i / 8] |= whole_byte ? 0xFF : 1 << i % 8;
        i += whole_byte ? 8 : 1;
    }
}

static void check_data(const Walk *walk, const char *what, uint32_t address, uint32_t size)
{
    uint32_t offset = address * DN_VDP1_ADDRESS_UNIT;
    DN_RULE("vdp1-alignment", offset % GRANULE == 0, "the %s at 0x%X is not on 32 bytes", what,
            offset);
    DN_RULE("vdp1-vram-range",
            offset + size <= (offset < walk->list_size ? walk->commands_end : DN_VDP1_VRAM_SIZE),
            "the %s at 0x%X (%u bytes) is in the list's free room, or leaves VRAM", what, offset,
            size);
    mark(offset, size);
}

static void check_texture(const Walk *walk, const DnCommand *command)
{
    uint32_t width = (command->size >> 8) * 8;
    uint32_t height = command->size & 0xFF;
    uint32_t colour_mode = command->mode & DN_MODE_COLOUR_MASK;
    DN_RULE("vdp1-texture-size", width && height && !(command->size & SIZE_UNUSED_BITS),
            "a texture of %ux%u is not within 8x1 to 504x255", width, height);
    DN_RULE("vdp1-colour-mode", colour_mode <= DN_MODE_RGB, "mode 0x%04X has no such colour mode",
            command->mode);
    DN_RULE("vdp1-fast-shrink",
            !(command->mode & DN_MODE_FAST_SHRINK) || (command->mode & DN_MODE_NO_END_CODES),
            "DN_MODE_FAST_SHRINK needs DN_MODE_NO_END_CODES");

    check_data(walk, "texture", command->texture, dn_texture_bytes(colour_mode, width, height));
    if (colour_mode == DN_MODE_TABLE_16)
        check_data(walk, "look-up table", command->colour, TABLE_SIZE);
}

static void check_point(DnPoint point)
{
    DN_RULE("vdp1-coordinates",
            point.x >= DN_VDP1_COORD_MIN && point.x <= DN_VDP1_COORD_MAX &&
                point.y >= DN_VDP1_COORD_MIN && point.y <= DN_VDP1_COORD_MAX,
            "(%d, %d) is outside -1024 to 1023", point.x, point.y);
}

/* A bit for each corner that the command reads. */
static int corners_read(const DnCommand *command)
{
    switch (command->control & DN_CMD_KIND_MASK) {
    case DN_CMD_SPRITE:
        return 0x1;
    case DN_CMD_SCALED_SPRITE:
        return command->control & DN_CMD_ZOOM_POINT_MASK ? 0x3 : 0x5;
    case DN_CMD_LINE:
        return 0x3;
    default:
        return 0xF;
    }
}

static void check_drawing(const Walk *walk, const DnCommand *command, bool textured)
{
    DN_RULE("vdp1-list-start", walk->has_system_clip && walk->has_origin,
            "a list must set the system clip and the local origin before it draws");
    DN_RULE("vdp1-unused-bits",
            !(command->control & CONTROL_UNUSED_BITS) && !(command->mode & MODE_UNUSED_BITS),
            "control 0x%04X or mode 0x%04X sets one", command->control, command->mode);
    DN_RULE("vdp1-user-clip", walk->has_user_clip || !(command->mode & DN_MODE_USER_CLIP),
            "DN_MODE_USER_CLIP is used before any DN_CMD_USER_CLIP");
    for (int i = 0, read = corners_read(command); read; i++, read >>= 1) {
        if (read & 1)
            check_point(command->corners[i]);
    }
    if (command->mode & DN_MODE_GOURAUD)
        mark(command->gouraud * DN_VDP1_ADDRESS_UNIT, sizeof(DnGouraud));
    if (textured) {
        check_texture(walk, command);
        return;
    }
    DN_RULE("vdp1-untextured-mode",
            (command->mode & (DN_MODE_UNTEXTURED | DN_MODE_COLOUR_MASK)) == DN_MODE_UNTEXTURED,
            "a polygon or line needs DN_MODE_UNTEXTURED and no colour mode, not 0x%04X",
            command->mode);
}

static void check_user_clip(const Walk *walk, DnPoint first, DnPoint last)
{
    DN_RULE("vdp1-user-clip",
            first.x >= 0 && first.y >= 0 && first.x <= last.x && first.y <= last.y &&
                last.x <= walk->system_clip.x && last.y <= walk->system_clip.y,
            "(%d, %d) to (%d, %d) is reversed or leaves the system clip", first.x, first.y, last.x,
            last.y);
}

static void check_command(Walk *walk, const DnCommand *command)
{
    int kind = command->control & DN_CMD_KIND_MASK;
    if (kind <= DN_CMD_TEXTURED_QUAD) {
        check_drawing(walk, command, true);
    } else if (kind >= DN_CMD_POLYGON && kind <= DN_CMD_LINE) {
        check_drawing(walk, command, false);
    } else if (kind == DN_CMD_USER_CLIP) {
        check_user_clip(walk, command->corners[0], command->corners[2]);
        walk->has_user_clip = true;
    } else if (kind == DN_CMD_SYSTEM_CLIP) {
        walk->system_clip = command->corners[2];
        walk->has_system_clip = true;
    } else {
        DN_RULE("vdp1-command", kind == DN_CMD_LOCAL_ORIGIN, "there is no command %d", kind);
        check_point(command->corners[0]);
        walk->has_origin = true;
    }
}

/* The offset of the command after the one at `offset`. `back` is where a call returns, or 0. */
static uint32_t follow(const DnCommand *command, uint32_t offset, uint32_t *back)
{
    uint32_t next = offset + sizeof *command;
    switch (command->control & DN_CMD_LINK_MASK) {
    case DN_CMD_CALL:
        DN_RULE("vdp1-nested-call", !*back, "the command at 0x%X calls from within a call", offset);
        *back = next;
        return command->link * DN_VDP1_ADDRESS_UNIT;
    case DN_CMD_JUMP:
        return command->link * DN_VDP1_ADDRESS_UNIT;
    case DN_CMD_RETURN:
        DN_RULE("vdp1-link", *back, "the command at 0x%X returns without a call", offset);
        next = *back;
        *back = 0;
        return next;
    default:
        return next;
    }
}

void dn_vdp1_check_list(const void *image, size_t size, size_t commands_end)
{
    memset(in_use, 0, sizeof in_use);
    mark(0, size);
    Walk walk = { .list_size = size, .commands_end = commands_end };
    uint32_t offset = 0;
    uint32_t back = 0;
    for (int steps = 0;; steps++) {
        DN_RULE("vdp1-link", offset % sizeof(DnCommand) == 0 && offset < size && steps < GRANULES,
                "the list leaves its memory, or never ends, at 0x%X", offset);
        const DnCommand *command = (const DnCommand *)((const char *)image + offset);
        if (command->control & DN_CMD_END)
            break;
        if (!(command->control & DN_CMD_SKIP))
            check_command(&walk, command);
        offset = follow(command, offset, &back);
    }
    drawing = true;
}

void dn_vdp1_check_release(void)
{
    drawing = false;
}

void dn_vdp1_check_write(const volatile void *destination, size_t size)
{
    uint32_t offset = ((uintptr_t)destination - DN_VDP1_VRAM_ADDRESS) & BUS_ADDRESS_MASK;
    if (!DN_DEBUG || !drawing)
        return;
    for (uint32_t i = offset / GRANULE; i < GRANULES && i * GRANULE < offset + size; i++) {
        DN_RULE("vdp1-vram-in-use", !(in_use[i / 8] & 1 << i % 8),
                "VDP1 is drawing from offset 0x%X; call dn_vdp1_wait first", i * GRANULE);
    }
}
