#include "project/html_report.h"

#include "compile/sms/rom.h"
#include "project/cartridge.h"
#include "project/page.h"

#define ASSETS_HEADING "What each asset became, and what was reduced to fit"

static GHashTable *number_assets(const Project *project)
{
    GHashTable *numbers = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < project->assets->len; i++)
        g_hash_table_insert(numbers, ((ProjectAsset *)project->assets->pdata[i])->name,
                            GUINT_TO_POINTER(i + 1));
    return numbers;
}

static PageMemory new_memory(const char *name, guint32 size)
{
    return (PageMemory){ name, size, g_array_new(FALSE, FALSE, sizeof(PageBlock)) };
}

static void add_block(PageMemory *memory, guint32 start, guint32 end, const char *owner)
{
    if (end > start)
        g_array_append_vals(memory->blocks, &(PageBlock){ start, end, owner }, 1);
}

/* Without its folder, which would say where the game was built. */
static char *describe(const ProjectAsset *asset, const char *place)
{
    g_autofree char *file = asset->path ? g_filename_display_basename(asset->path) : NULL;
    return g_strconcat(asset->kind->name, file ? " from " : "", file ? file : "",
                       place ? ", in " : NULL, place, NULL);
}

/* Discs. */

static void put_scene(GString *page, const PlannedScene *planned, gboolean is_always,
                      GHashTable *assets)
{
    PageMemory memories[DN_MEMORY_COUNT];
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++) {
        memories[memory] = new_memory(memory_name(memory), memory_size(memory));
        const GArray *blocks = planned->map->blocks[memory];
        for (guint i = 0; i < blocks->len; i++) {
            const MemoryBlock *block = &g_array_index(blocks, MemoryBlock, i);
            add_block(&memories[memory], block->start, block->end, block->owner);
        }
    }
    g_autofree char *heading = g_strconcat("Scene ", planned->scene->name, NULL);
    page_memories(page, is_always ? "Always in memory" : heading, memories, DN_MEMORY_COUNT,
                  assets);
}

static Image *picture_of(const AssetItem *item)
{
    gsize size;
    const guint8 *bytes = g_bytes_get_data(item->bytes, &size);
    Image *picture = image_new((int)item->value, (int)(size / sizeof(guint16) / item->value));
    for (int i = 0; i < picture->width * picture->height; i++) {
        guint16 code;
        memcpy(&code, bytes + i * sizeof code, sizeof code);
        picture->pixels[i] = code ? rgba_from_rgb555(code) : (Rgba){ 0 };
    }
    return picture;
}

/* An asset that is in several scenes is shown once for each form that it takes. */
static void put_output(GString *page, const ProjectAsset *asset, const AssetOutput *output,
                       const char *scene, GHashTable *shown)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    g_autoptr(GPtrArray) pictures = g_ptr_array_new_with_free_func((GDestroyNotify)image_free);
    GString *form = g_string_new(asset->name);
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        if (item->type == ASSET_ITEM_NOTE) {
            g_ptr_array_add(notes, item->text);
            g_string_append_printf(form, " %s", item->text);
        } else if (item->type == ASSET_ITEM_PICTURE && item->value > 0) {
            g_ptr_array_add(pictures, picture_of(item));
            g_string_append_printf(form, " %x", g_bytes_hash(item->bytes));
        }
    }
    g_autofree char *about = describe(asset, scene);
    if (g_hash_table_add(shown, g_string_free(form, FALSE)))
        page_asset(page, asset->name, about, notes, pictures);
}

gboolean html_report_write(const Plan *plan, const char *path, GError **error)
{
    g_autoptr(GString) page = page_begin(option_text(plan->project->options, "title"));
    g_autoptr(GHashTable) assets = number_assets(plan->project);
    for (guint i = 0; i < plan->scenes->len; i++)
        put_scene(page, plan->scenes->pdata[i], i == 0, assets);
    page_heading(page, ASSETS_HEADING);
    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < plan->scenes->len; i++) {
        const PlannedScene *planned = plan->scenes->pdata[i];
        for (guint j = 0; j < planned->outputs->len; j++)
            put_output(page, planned->scene->assets->pdata[j], planned->outputs->pdata[j],
                       i ? planned->scene->name : NULL, shown);
    }
    return page_write(page, path, error);
}

/* Cartridges. */

static void put_cartridge(GString *page, const Cartridge *cartridge, GHashTable *assets)
{
    guint colour_size = cartridge->kind == SMS_ROM_GAME_GEAR ? 2 : 1,
          palette_size = SMS_PALETTE_COLOURS * colour_size;
    PageMemory memories[] = { new_memory("ROM", SMS_HEADER_ADDRESS),
                              new_memory("RAM", cartridge->ram_room),
                              new_memory("tiles", SMS_TILES * SMS_TILE_BYTES),
                              new_memory("colour RAM", 2 * palette_size) };
    guint32 rom = cartridge->program_size, resident = SMS_TILES * SMS_TILE_BYTES;
    const RomItem *largest_picture = NULL;
    guint sprite_colours = 0;
    for (guint i = 0; i < cartridge->assets->items->len; i++) {
        const RomItem *item = &g_array_index(cartridge->assets->items, RomItem, i);
        add_block(&memories[0], rom - item->rom_bytes, rom, item->name);
        rom -= item->rom_bytes;
        if (item->palette.first > 0) {
            add_block(&memories[2], resident - item->tiles->len * SMS_TILE_BYTES, resident,
                      item->name);
            resident -= item->tiles->len * SMS_TILE_BYTES;
            sprite_colours = item->palette.first + item->palette.count;
        } else if (item->tiles->len > (largest_picture ? largest_picture->tiles->len : 0)) {
            largest_picture = item;
        }
    }
    add_block(&memories[0], 0, rom, "the program");
    add_block(&memories[1], 0, cartridge->ram_size, "the program");
    add_block(&memories[3], palette_size, palette_size + sprite_colours * colour_size,
              "all sprites and the font");
    if (largest_picture) { /* One is shown at a time. */
        add_block(&memories[2], 0, largest_picture->tiles->len * SMS_TILE_BYTES,
                  largest_picture->name);
        add_block(&memories[3], 0, largest_picture->palette.count * colour_size,
                  largest_picture->name);
    }
    page_memories(page, rom_kinds[cartridge->kind].title, memories, G_N_ELEMENTS(memories), assets);
}

static void put_item(GString *page, const Project *project, const RomItem *item, gboolean game_gear)
{
    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    g_ptr_array_add(notes, item->note);
    g_autofree char *about =
        g_strdup_printf("%s, for the %s", project_find_asset(project, item->name)->kind->name,
                        rom_kinds[game_gear ? SMS_ROM_GAME_GEAR : SMS_ROM_MASTER_SYSTEM].title);
    page_asset(page, item->name, about, notes, item->pictures);
}

gboolean html_report_write_for_cartridges(const Project *project, const GArray *cartridges,
                                          const char *path, GError **error)
{
    g_autoptr(GString) page = page_begin(option_text(project->options, "title"));
    g_autoptr(GHashTable) assets = number_assets(project);
    const Cartridge *first = &g_array_index(cartridges, Cartridge, 0),
                    *last = first + cartridges->len - 1;
    for (const Cartridge *cartridge = first; cartridge <= last; cartridge++)
        put_cartridge(page, cartridge, assets);
    page_heading(page, ASSETS_HEADING);
    for (guint i = 0; i < first->assets->items->len; i++) {
        const RomItem *item = &g_array_index(first->assets->items, RomItem, i);
        put_item(page, project, item, first->kind == SMS_ROM_GAME_GEAR);
        if (last != first && last->kind == SMS_ROM_GAME_GEAR && item->pictures->len > 0)
            put_item(page, project, &g_array_index(last->assets->items, RomItem, i), TRUE);
    }
    return page_write(page, path, error);
}
