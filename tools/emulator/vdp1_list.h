/* VDP1's command lists, read from a copy of its memory. */
#pragma once

#include <glib.h>

#include "format/vdp1.h"

typedef struct ListedCommand {
    guint32 offset;    /* In VRAM. */
    DnCommand command; /* In the host's byte order. */
} ListedCommand;

/* The commands in the order that VDP1 fetches them, with skipped ones and the end,
 * as an array of ListedCommand. `vram` has DN_VDP1_VRAM_SIZE bytes. A loop is cut short. */
GArray *vdp1_list_follow(const guint8 *vram);

/* One line a command. */
char *vdp1_list_text(const GArray *list, const guint8 *vram);

/* SH-2 cycles that drawing takes. */
typedef struct Vdp1Time {
    guint32 emulated; /* At Mednafen's prices: a check on the model. */
    guint32 console;  /* With the costs that are reported from consoles: an estimate. */
} Vdp1Time;

Vdp1Time vdp1_list_time(const GArray *list);

static inline gboolean vdp1_command_is_run(const DnCommand *command)
{
    return !(command->control & (DN_CMD_SKIP | DN_CMD_END));
}

static inline gboolean vdp1_command_is_textured(const DnCommand *command)
{
    return (command->control & DN_CMD_KIND_MASK) < DN_CMD_POLYGON;
}

static inline int vdp1_texture_width(const DnCommand *command)
{
    return (command->size >> 8 & 0x3F) * 8;
}

static inline int vdp1_texture_height(const DnCommand *command)
{
    return command->size & 0xFF;
}
