/* Master System and Game Gear ROM images. */
#pragma once

#include <glib.h>

#include "format/sms.h"

typedef struct RomKind {
    const char *name;   /* In the project file, and for --rom. */
    const char *ending; /* Of its file's name. */
    const char *title;
} RomKind;

#define ROM_KIND_NAMES "sms, sms-3d or gg"

extern const RomKind rom_kinds[SMS_ROM_KINDS];

/* SMS_ROM_..., or -1. Letter case does not matter. */
int rom_kind_find(const char *name);

/* Pads a program of at most SMS_HEADER_ADDRESS bytes, and adds the header with its checksum. */
GBytes *rom_make(GBytes *program, int kind, gboolean with_products);
