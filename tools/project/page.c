#include "project/page.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "base/file.h"
#include "base/order.h"
#include "compile/memory.h"

enum { SHEET_WIDTH = 512, SHEET_MAX_HEIGHT = 4096, GAP = 2 };

static const char style[] =
    "body{margin:0 auto;padding:24px;max-width:1080px;background:#14161f;color:#dde1ee;"
    "font:15px/1.45 system-ui,sans-serif}"
    "h1{margin:0}h1 small,.dim{color:#98a0ba;font-weight:400}"
    "h2{margin-top:36px;border-bottom:1px solid #30354a}h3{margin:0}a{color:inherit}"
    ".memory{display:grid;grid-template-columns:8em 1fr "
    "15em;gap:12px;align-items:center;margin:5px 0}"
    ".memory>:last-child{text-align:right}"
    ".bar{position:relative;height:22px;background:#232738;border-radius:3px;overflow:hidden}"
    ".bar i{position:absolute;height:100%;min-width:1px;box-shadow:inset -1px 0 #14161f80}"
    "table{width:100%;margin-top:16px;border-collapse:collapse;font-variant-numeric:tabular-nums}"
    "td,th{padding:2px 8px;text-align:right}tr>:first-child{text-align:left}"
    "tr:nth-child(even){background:#1b1e2b}"
    "b{display:inline-block;width:11px;height:11px;margin-right:8px;border-radius:2px}"
    "section{margin:12px 0;padding:12px 16px;background:#1b1e2b;border-radius:6px;overflow-x:auto}"
    "ul{margin:6px 0;padding-left:20px}"
    "img{display:block;margin-top:8px;image-rendering:pixelated;"
    "background:repeating-conic-gradient(#232738 0 25%,#2b3045 0 50%) 0 0/16px 16px}";

/* As printf, but escapes the arguments. */
G_GNUC_PRINTF(2, 3) static void put(GString *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(page, text);
}

GString *page_begin(const char *title)
{
    GString *page = g_string_new("<!DOCTYPE html>\n<html lang=\"en\"><meta charset=\"utf-8\">\n"
                                 "<meta name=\"viewport\" content=\"width=device-width\">\n");
    put(page, "<title>%s: memory</title>\n", title);
    g_string_append_printf(page, "<style>%s</style>\n", style);
    put(page, "<h1>%s <small>where its memory went</small></h1>\n", title);
    return page;
}

void page_heading(GString *page, const char *heading)
{
    put(page, "<h2>%s</h2>\n", heading);
}

/* Assets get hues a golden angle apart, in the order listed; the engine's parts are grey. */
static char *colour_of(const char *owner, GHashTable *assets)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(assets, owner));
    return number ? g_strdup_printf("hsl(%u,62%%,%u%%)", number * 137 % 360, 52 + number % 3 * 7)
                  : g_strdup_printf("hsl(226,12%%,%u%%)", 36 + g_str_hash(owner) % 5 * 6);
}

/* With no owner, anyone's. */
static guint32 bytes_of(const PageMemory *memory, const char *owner)
{
    guint32 bytes = 0;
    for (guint i = 0; i < memory->blocks->len; i++) {
        const PageBlock *block = &g_array_index(memory->blocks, PageBlock, i);
        bytes += !owner || g_str_equal(block->owner, owner) ? block->end - block->start : 0;
    }
    return bytes;
}

static void put_bar(GString *page, const PageMemory *memory, GHashTable *assets)
{
    put(page, "<div class=\"memory\"><span>%s</span><div class=\"bar\">", memory->name);
    for (guint i = 0; i < memory->blocks->len; i++) {
        const PageBlock *block = &g_array_index(memory->blocks, PageBlock, i);
        g_autofree char *colour = colour_of(block->owner, assets);
        g_autofree char *size = memory_format_size(block->end - block->start);
        put(page, "<i style=\"left:%.2f%%;width:%.2f%%;background:%s\" title=\"%s: %s\"></i>",
            100.0 * block->start / memory->size, 100.0 * (block->end - block->start) / memory->size,
            colour, block->owner, size);
    }
    g_autofree char *used = memory_format_size(bytes_of(memory, NULL));
    g_autofree char *size = memory_format_size(memory->size);
    put(page, "</div><span>%s <span class=\"dim\">of %s</span></span></div>\n", used, size);
}

typedef struct Row {
    const char *owner;
    double share; /* Of each memory, added up. */
} Row;

static int compare_rows(const void *a, const void *b)
{
    const Row *first = a, *second = b;
    return ORDER(second->share, first->share);
}

static GArray *list_rows(const PageMemory *memories, guint count)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (const PageMemory *memory = memories; memory < memories + count; memory++) {
        for (guint i = 0; i < memory->blocks->len; i++) {
            Row row = { g_array_index(memory->blocks, PageBlock, i).owner, 0 };
            if (!g_hash_table_add(seen, (void *)row.owner))
                continue;
            for (guint j = 0; j < count; j++)
                row.share += (double)bytes_of(&memories[j], row.owner) / memories[j].size;
            g_array_append_val(rows, row);
        }
    }
    g_array_sort(rows, compare_rows);
    return rows;
}

static void put_row(GString *page, const char *owner, const PageMemory *memories, guint count,
                    GHashTable *assets)
{
    g_autofree char *colour = colour_of(owner, assets);
    put(page, "<tr><td><b style=\"background:%s\"></b>", colour);
    if (g_hash_table_contains(assets, owner))
        put(page, "<a href=\"#%s\">%s</a>", owner, owner);
    else
        put(page, "<span class=\"dim\">%s</span>", owner);
    for (guint i = 0; i < count; i++) {
        guint32 bytes = bytes_of(&memories[i], owner);
        g_autofree char *size = memory_format_size(bytes);
        put(page, "<td>%s", bytes ? size : "");
    }
    put(page, "\n");
}

void page_memories(GString *page, const char *heading, PageMemory *memories, guint count,
                   GHashTable *assets)
{
    page_heading(page, heading);
    for (guint i = 0; i < count; i++)
        put_bar(page, &memories[i], assets);
    put(page, "<table><tr><th>Largest first");
    for (guint i = 0; i < count; i++)
        put(page, "<th>%s", memories[i].name);
    g_autoptr(GArray) rows = list_rows(memories, count);
    for (guint i = 0; i < rows->len; i++)
        put_row(page, g_array_index(rows, Row, i).owner, memories, count, assets);
    put(page, "</table>\n");
    for (guint i = 0; i < count; i++)
        g_clear_pointer(&memories[i].blocks, g_array_unref);
}

static int compare_heights(const void *a, const void *b)
{
    return (*(Image *const *)b)->height - (*(Image *const *)a)->height;
}

/* Lays pictures out in rows until the sheet is full, and returns how many. With no `sheet`, it only
 * measures. */
static guint lay_out(Image *const *pictures, guint count, Image *sheet, int *width, int *height)
{
    int x = 0, y = 0;
    guint placed = 0;
    for (*width = *height = 0; placed < count && *height < SHEET_MAX_HEIGHT; placed++) {
        const Image *picture = pictures[placed];
        if (x > 0 && x + picture->width > SHEET_WIDTH) {
            x = 0;
            y = *height + GAP;
        }
        for (int row = 0; sheet && row < picture->height; row++)
            memcpy(sheet->pixels + (y + row) * sheet->width + x,
                   picture->pixels + row * picture->width, picture->width * sizeof(Rgba));
        *width = MAX(*width, x + picture->width);
        *height = MAX(*height, y + picture->height);
        x += picture->width + GAP;
    }
    return placed;
}

static void put_image(GString *page, const Image *image, const char *name)
{
    g_autoptr(GdkPixbuf) pixbuf = gdk_pixbuf_new_from_data(
        (const guchar *)image->pixels, GDK_COLORSPACE_RGB, TRUE, 8, image->width, image->height,
        image->width * (int)sizeof(Rgba), NULL, NULL);
    g_autofree char *png = NULL;
    gsize size = 0;
    gdk_pixbuf_save_to_buffer(pixbuf, &png, &size, "png", NULL, NULL);
    g_autofree char *text = g_base64_encode((const guchar *)png, size);
    put(page, "<img alt=\"%s, as the console shows it\" width=\"%d\" src=\"data:image/png;base64,",
        name, image->width * (image->width <= SHEET_WIDTH ? 2 : 1));
    g_string_append_printf(page, "%s\">\n", text);
}

static void put_pictures(GString *page, const char *name, const GPtrArray *pictures)
{
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)pictures, NULL, NULL);
    g_ptr_array_sort(sorted, compare_heights);
    for (guint done = 0; done < sorted->len;) {
        Image *const *rest = (Image *const *)sorted->pdata + done;
        int width, height;
        lay_out(rest, sorted->len - done, NULL, &width, &height);
        g_autoptr(Image) sheet = image_new(MAX(width, 1), MAX(height, 1));
        done += lay_out(rest, sorted->len - done, sheet, &width, &height);
        put_image(page, sheet, name);
    }
}

void page_asset(GString *page, const char *name, const char *about, const GPtrArray *notes,
                const GPtrArray *pictures)
{
    put(page, "<section id=\"%s\"><h3>%s <span class=\"dim\">%s</span></h3>\n<ul>", name, name,
        about);
    for (guint i = 0; i < notes->len; i++)
        put(page, "<li>%s\n", (const char *)notes->pdata[i]);
    put(page, "</ul>");
    put_pictures(page, name, pictures);
    put(page, "</section>\n");
}

gboolean page_write(GString *page, const char *path, GError **error)
{
    g_string_append(page, "</html>\n");
    return file_write(path, page->str, page->len, error);
}
