#include "compile/sms/rom.h"

#include <math.h>
#include <string.h>

enum {
    HEADER_SIZE = 16,
    CHECKSUM_OFFSET = 10,
    REGION_OFFSET = 15, /* The low four bits say how much the checksum covers. */
    REGION_MASTER_SYSTEM_EXPORT = 0x40,
    REGION_GAME_GEAR_INTERNATIONAL = 0x70,
    SIZE_32_KIB = 0xC,
    SIZE_64_KIB = 0xE,
    PROGRAM_SIZE = SMS_PRODUCTS_BANK * SMS_BANK_SIZE,
    PRODUCTS_SIZE = (SMS_FACTOR_ONE + 1) * 256,
};

const RomKind rom_kinds[SMS_ROM_KINDS] = {
    [SMS_ROM_MASTER_SYSTEM] = { "sms", ".sms", "Master System" },
    [SMS_ROM_GLASSES] = { "sms-3d", "-3d.sms", "3D glasses" },
    [SMS_ROM_GAME_GEAR] = { "gg", ".gg", "Game Gear" },
};

int rom_kind_find(const char *name)
{
    for (int kind = 0; kind < SMS_ROM_KINDS; kind++)
        if (g_ascii_strcasecmp(name, rom_kinds[kind].name) == 0)
            return kind;
    return -1;
}

static void write_products(guint8 *table)
{
    for (int factor = 0; factor <= SMS_FACTOR_ONE; factor++)
        for (int code = 0; code < 256; code++)
            *table++ = lrint((double)(gint8)code * factor / SMS_FACTOR_ONE);
}

/* A Master System's BIOS starts a cartridge only if it has this signature and the right sum. */
static void write_header(guint8 *rom, gsize size, int kind)
{
    guint8 *header = rom + SMS_HEADER_ADDRESS;
    memset(header, 0, HEADER_SIZE);
    guint sum = 0;
    for (gsize i = 0; i < size; i++)
        sum += rom[i];
    static const char signature[8] = "TMR SEGA";
    memcpy(header, signature, sizeof signature);
    header[CHECKSUM_OFFSET] = sum;
    header[CHECKSUM_OFFSET + 1] = sum >> 8;
    header[REGION_OFFSET] =
        (kind == SMS_ROM_GAME_GEAR ? REGION_GAME_GEAR_INTERNATIONAL : REGION_MASTER_SYSTEM_EXPORT) |
        (size > PROGRAM_SIZE ? SIZE_64_KIB : SIZE_32_KIB);
}

GBytes *rom_make(GBytes *program, int kind, gboolean with_products)
{
    g_assert(g_bytes_get_size(program) <= SMS_HEADER_ADDRESS);
    gsize size = PROGRAM_SIZE + (with_products ? PRODUCTS_SIZE : 0);
    guint8 *rom = memset(g_malloc(size), 0xFF, size);
    memcpy(rom, g_bytes_get_data(program, NULL), g_bytes_get_size(program));
    if (with_products)
        write_products(rom + PROGRAM_SIZE);
    write_header(rom, size, kind);
    return g_bytes_new_take(rom, size);
}
