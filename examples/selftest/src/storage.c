#include <dn/probe.h>
#include <string.h>

#include "assets.h"
#include "checks.h"

#ifndef PATTERN_SEED
#define PATTERN_SEED 1 /* Any other makes the checks of the chips' memories fail. */
#endif

enum { PATTERN_BYTES = 16384, COLOUR_BYTES = 512 };

/* Every disc starts with its header, and has this many sectors. */
Finding check_drive(void)
{
    enum { KIB = 256 };
    const DnFile start_of_disc = { .sector = 0, .size = KIB * 1024 };
    DnArena *arena = dn_arena_scene(DN_RAM_LOW);
    DnArenaMark mark = dn_arena_mark(arena);
    char *buffer = dn_arena_alloc(arena, start_of_disc.size);
    DnLoad load;
    uint32_t start = dn_cycles();
    dn_load_start(&load, start_of_disc, 0, buffer, start_of_disc.size);
    while (dn_load_progress(&load) == 0 && dn_load_result(&load) == DN_BUSY) {
    }
    uint32_t found = dn_cycles();
    DnResult result = dn_load_wait(&load);
    int reading = dn_max(milliseconds(dn_cycles() - found), 1);
    bool is_header = memcmp(buffer, "SEGA SEGASATURN ", 16) == 0;
    dn_arena_rewind(arena, mark);
    if (result != DN_OK)
        return finding_of_error(result);
    if (!is_header)
        return finding(false, "wrong data");
    return finding(true, "%d ms, %d KiB/s", milliseconds(found - start), KIB * 1000 / reading);
}

/* From the drive, through LZ4 and its checksums, and by DMA to each chip. */
Finding check_loading(void)
{
    uint32_t start = dn_cycles();
    DnResult result = dn_scene_load(SCENE_PATTERNS);
    if (result != DN_OK)
        return finding_of_error(result);
    return finding(true, "a scene in %d ms", milliseconds(dn_cycles() - start));
}

static Finding check_pattern(DnProbe memory, uint32_t address, uint32_t size)
{
    uint32_t state = PATTERN_SEED;
    for (uint32_t at = address; at < address + size; at += 2) {
        uint16_t found = dn_probe_word(memory, at), wanted = pattern_next(&state);
        if (found != wanted)
            return finding(false, "%05X %04X not %04X", at, found, wanted);
    }
    return finding(true, "%u bytes match", size);
}

Finding check_vdp1_ram(void)
{
    return check_pattern(DN_PROBE_VDP1, VDP1_ADDRESS, PATTERN_BYTES);
}

Finding check_vdp2_ram(void)
{
    return check_pattern(DN_PROBE_VDP2, VDP2_ADDRESS, PATTERN_BYTES);
}

Finding check_colour_ram(void)
{
    return check_pattern(DN_PROBE_COLOUR, COLOUR_ADDRESS, COLOUR_BYTES);
}

Finding check_sound_ram(void)
{
    return check_pattern(DN_PROBE_SOUND, SOUND_ADDRESS, PATTERN_BYTES);
}

/* It only reads: the memory holds the owner's saved games. A flat battery is no fault of ours. */
Finding check_backup_space(void)
{
    DnSaveSpace space;
    DnResult result = dn_save_space(DN_SAVE_INTERNAL, 0, &space);
    if (result == DN_ERR_SAVE_UNFORMATTED)
        return finding(true, "not formatted");
    return result == DN_OK ? finding(true, "%u blocks free", space.free_blocks)
                           : finding_of_error(result);
}

Finding check_backup_writing(void)
{
    static const DnSaveDesc save = { .name = "DIONETST", .comment = "Self-test" };
    static const char written[] = "Dione's self-test";
    char read[sizeof written] = "";
    DnResult result = dn_save_write(&save, written, sizeof written);
    if (result == DN_OK)
        result = dn_save_read(&save, read, sizeof read, NULL);
    DnResult removal = dn_save_delete(&save);
    if (result != DN_OK || removal != DN_OK)
        return finding_of_error(result != DN_OK ? result : removal);
    bool same = memcmp(read, written, sizeof read) == 0;
    return finding(same, same ? "wrote, read, erased" : "wrong data");
}
