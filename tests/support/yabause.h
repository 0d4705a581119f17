/* Runs a disc in Yabause, whose BIOS and hardware model are independent of ours and Mednafen's. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct YabauseDesc {
    const char *cue;
    /* The backup memory, read at the start and written at the end; may be NULL, or not exist yet.
     * Yabause's file is 64 KiB, with the memory's bytes at the odd offsets. */
    const char *saves;
    const char *cartridge; /* The same for a 4 Mbit backup cartridge. */
    const char *bios;      /* NULL: Yabause's built-in one. */
    /* Yabause runs by the clock, so it is watched until this accepts the 320x224 picture. */
    gboolean (*is_ready)(GdkPixbuf *picture, void *data);
    void *data;
} YabauseDesc;

/* The last picture seen, which `is_ready` may not have accepted if patience ran out. */
GdkPixbuf *yabause_run(const YabauseDesc *desc);
