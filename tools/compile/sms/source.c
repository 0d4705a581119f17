/* Writes assets as C. */
#include "compile/sms/job.h"

enum { NUMBERS_ON_A_LINE = 32 };

static char *own_prefix(const RomJob *job)
{
    return job->item ? g_strdup_printf("asset_%u_", job->result->items->len) : g_strdup("sprite_");
}

void rom_put_array(RomJob *job, const char *type, const char *part, const void *data, guint count,
                   guint size)
{
    GString *out = job->result->source;
    g_autofree char *prefix = own_prefix(job);
    g_string_append_printf(out, "static const %s %s%s[] = {", type, prefix, part);
    for (guint i = 0; i < count; i++)
        g_string_append_printf(out, "%s%u,", i % NUMBERS_ON_A_LINE ? "" : "\n    ",
                               size == 1 ? ((const guint8 *)data)[i] : ((const guint16 *)data)[i]);
    g_string_append(out, count > 0 ? "\n};\n" : " 0 };\n");
    if (job->item)
        job->item->rom_bytes += (gsize)count * size;
}

void rom_put_palette(RomJob *job, const TilePalette *palette)
{
    guint16 codes[SMS_PALETTE_COLOURS];
    for (guint i = 0; i < SMS_PALETTE_COLOURS; i++)
        codes[i] = tile_colour_code(palette->colours[i], job->game_gear);
    rom_put_array(job, "SmsColour", "palette", codes, SMS_PALETTE_COLOURS, sizeof *codes);
}

void rom_put_asset(RomJob *job, const char *type, gsize bytes, const char *format, ...)
{
    g_autoptr(GString) value = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(value, format, arguments);
    va_end(arguments);
    g_autofree char *prefix = own_prefix(job);
    g_string_replace(value, "@", prefix, 0);
    g_autofree char *name = g_ascii_strup(job->asset->name, -1);
    g_string_append_printf(job->result->header, "extern const %s ASSET_%s[];\n", type, name);
    g_string_append_printf(job->result->source, "const %s ASSET_%s[] = { %s };\n\n", type, name,
                           value->str);
    job->item->rom_bytes += bytes;
}

void rom_define(RomJob *job, const char *suffix, guint value)
{
    g_autofree char *name = g_ascii_strup(job->asset->name, -1);
    g_string_append_printf(job->result->header, "#define %s_%s %u\n", name, suffix, value);
}
