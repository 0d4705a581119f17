#include "project/report.h"

#include "compile/sms/rom.h"
#include "disc/disc.h"
#include "format/disc.h"
#include "project/cartridge.h"

enum { KIB = 1024 };

static void put_notes(GString *out, const Plan *plan)
{
    g_autoptr(GArray) notes = plan_items(plan, ASSET_ITEM_NOTE);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < notes->len; i++) {
        const PlannedItem *note = &g_array_index(notes, PlannedItem, i);
        g_autofree char *line = g_strdup_printf("%s: %s\n", note->asset->name, note->item->text);
        if (g_hash_table_add(seen, g_strdup(line)))
            g_string_append(out, line);
    }
    if (notes->len > 0)
        g_string_append_c(out, '\n');
}

static void put_amount(GString *out, guint32 bytes)
{
    g_string_append_printf(out, bytes > 0 && bytes < 10 * KIB ? "%12.1f" : "%12.0f",
                           (double)bytes / KIB);
}

static void put_table(GString *out, const Plan *plan, const Master *master)
{
    int width = (int)strlen("KiB in use");
    for (guint i = 0; i < plan->scenes->len; i++)
        width = MAX(width, (int)strlen(((PlannedScene *)plan->scenes->pdata[i])->scene->name));

    g_string_append_printf(out, "%-*s", width, "KiB in use");
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        g_string_append_printf(out, "%12s", memory_name(memory));
    g_string_append(out, "     to load\n");
    for (guint i = 0; i < plan->scenes->len; i++) {
        const PlannedScene *planned = plan->scenes->pdata[i];
        g_string_append_printf(out, "%-*s", width, planned->scene->name);
        for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
            put_amount(out, memory_used(planned->map, memory, NULL));
        put_amount(out, master->bundle_sizes[i]);
        g_string_append_c(out, '\n');
    }
    g_string_append_printf(out, "%-*s", width, "out of");
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        put_amount(out, memory_size(memory));
    g_string_append(out, "\n\n");
}

char *report_make(const Plan *plan, const Master *master, const char *cue)
{
    GString *out = g_string_new(NULL);
    put_notes(out, plan);
    put_table(out, plan, master);
    g_autofree char *size = memory_format_size((gsize)master->total_sectors * DN_DISC_SECTOR_SIZE);
    g_string_append_printf(out, "%s: %s, %.1f%% of a disc", cue, size,
                           100.0 * master->total_sectors / DISC_MAX_SECTORS);
    if (master->track_count > 0)
        g_string_append_printf(out, ", with %u audio track%s", master->track_count,
                               master->track_count == 1 ? "" : "s");
    g_string_append(out,
                    master->has_boot_code
                        ? "\nThis disc carries Sega's boot code, so a retail BIOS starts it too.\n"
                        : "\nThis disc is for Dione's boot ROM only; for a console or a retail "
                          "BIOS, see `dione boot-code --help`.\n");
    return g_string_free(out, FALSE);
}

char *report_make_for_cartridges(const GArray *cartridges, char *const *paths)
{
    GString *out = g_string_new(NULL);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Cartridge *first = &g_array_index(cartridges, Cartridge, 0),
                    *end = first + cartridges->len;
    for (guint i = 0; i < first->assets->items->len; i++) {
        for (const Cartridge *cartridge = first; cartridge < end; cartridge++) {
            const RomItem *item = &g_array_index(cartridge->assets->items, RomItem, i);
            if (g_hash_table_add(seen, g_strconcat(item->name, " ", item->note, NULL)))
                g_string_append_printf(out, "%s%s: %s\n", item->name,
                                       cartridge == first ? "" : ", on the Game Gear", item->note);
        }
    }
    g_string_append_printf(out, "%s%-12s%12s%12s%12s\n", out->len ? "\n" : "", "In use",
                           "ROM bytes", "RAM bytes", "tiles");
    for (const Cartridge *cartridge = first; cartridge < end; cartridge++)
        g_string_append_printf(out, "%-12s%12u%12u%12u\n", rom_kinds[cartridge->kind].name,
                               cartridge->program_size, cartridge->ram_size,
                               cartridge->assets->tile_count);
    g_string_append_printf(out, "%-12s%12d%12u%12d\n\n", "out of", SMS_HEADER_ADDRESS,
                           first->ram_room, SMS_TILES);
    for (const Cartridge *cartridge = first; cartridge < end; cartridge++)
        g_string_append_printf(out, "%s: %zu KiB, for the %s\n", paths[cartridge->kind],
                               g_bytes_get_size(cartridge->image) / KIB,
                               rom_kinds[cartridge->kind].title);
    return g_string_free(out, FALSE);
}
