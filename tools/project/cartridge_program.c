#include "base/error.h"
#include "base/kit.h"
#include "compile/sms/rom.h"
#include "project/cartridge.h"
#include "project/ninja.h"
#include "project/sources.h"

enum { CODE_ADDRESS = 0x80 }; /* After the interrupts' entries. */
enum { STACK_SIZE = 256 };

static gboolean add_common_flags(GStrvBuilder *words, const Project *project,
                                 const BuildRequest *request, int kind, GError **error)
{
    g_autofree char *number = g_strdup_printf("%d", kind);
    add_flag(words, "-DSMS_ROM=", number, "");
    add_flag(words, "-Igenerated/", rom_kinds[kind].name, "");
    for (const char *const *name = option_words(project->options, "sources"); *name; name++) {
        g_autofree char *root = source_root(project, *name);
        g_autofree char *parent = g_path_get_dirname(root);
        add_flag(words, "-I", is_source(root) ? parent : root, "");
    }
    add_kit_flag(words, "-I", "sms/include", "");
    add_kit_flag(words, "-I", NULL, "");
    if (request->debug)
        g_strv_builder_add(words, "-DDN_DEBUG=1");
    return add_game_flags(words, project, request, error);
}

GBytes *cartridge_compile_commands(const Project *project, const BuildRequest *request,
                                   const GPtrArray *files, const char *work, int kind)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "cc", "-std=c11", "-funsigned-char", NULL);
    add_common_flags(words, project, request, kind, NULL);
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_autoptr(GPtrArray) sources = sources_among(files);
    return make_compile_commands(command, sources, work);
}

/* Warnings 110 and 126 are about code that a test of SMS_ROM leaves out. */
static gboolean put_compiler(GString *out, const Project *project, const BuildRequest *request,
                             int kind, GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "sdcc", "--codeseg", "GAME", "--constseg", "GAME",
                            "--disable-warning", "110", "--disable-warning", "126", NULL);
    if (!add_kit_flags(words, "sms/cflags", error) ||
        !add_common_flags(words, project, request, kind, error))
        return FALSE;
    g_auto(GStrv) command = g_strv_builder_end(words);
    g_string_append_printf(out, "rule compile%d\n  command =", kind);
    for (char **word = command; *word; word++)
        ninja_put_word(out, *word);
    g_string_append(out,
                    " -Wp-MD,$out.d,-MT,$out -c $in -o $out\n  depfile = $out.d\n  deps = gcc\n");
    return TRUE;
}

static void put_steps(GString *out, const GPtrArray *sources, int kind)
{
    const char *name = rom_kinds[kind].name;
    g_autofree char *ending = g_strdup_printf("-%s.rel", name);
    g_autofree char *assets = g_strdup_printf("generated/%s/assets.c", name);
    g_autoptr(GString) link = g_string_new(NULL);
    for (guint i = 0; i <= sources->len; i++) {
        const char *source = i < sources->len ? sources->pdata[i] : assets;
        g_autofree char *object = object_name(source, ending);
        g_string_append_printf(
            out, g_str_has_suffix(source, ".c") ? "build %s: compile%d" : "build %s: assemble",
            object, kind);
        ninja_put_path(out, source);
        g_string_append_c(out, '\n');
        ninja_put_path(link, object);
    }
    g_string_append_printf(out,
                           "build %s.ihx | %s.noi: link objects/crt0.rel%s objects/sms.lib\n"
                           "build %s.raw: unpack %s.ihx\n",
                           name, name, link->str, name, name);
}

/* The linker reads its file names from a list that has no quoting, so it gets copies. */
static GString *start_build_file(const char *start, const char *library)
{
    GString *out = g_string_new(NINJA_PREAMBLE);
    g_string_append_printf(
        out,
        "rule copy\n  command = cp $in $out\n"
        "rule assemble\n  command = sdasz80 -o $out $in\n"
        "rule link\n  command = sdcc -mz80 --no-std-crt0 --code-loc %d --data-loc %d $in -o $out\n"
        "rule unpack\n  command = makebin -p -s 262144 $in $out\n"
        "build objects/crt0.rel: copy",
        CODE_ADDRESS, SMS_DATA_ADDRESS);
    ninja_put_path(out, start);
    g_string_append(out, "\nbuild objects/sms.lib: copy");
    ninja_put_path(out, library);
    g_string_append_c(out, '\n');
    return out;
}

static gboolean write_assets(const char *work, const Cartridge *cartridge, GError **error)
{
    g_autofree char *folder =
        g_build_filename(work, "generated", rom_kinds[cartridge->kind].name, NULL);
    return update_text(folder, "assets.h", cartridge->assets->header->str, error) &&
           update_text(folder, "assets.c", cartridge->assets->source->str, error);
}

/* Lines are like "DEF _main 0x1A2B". */
int cartridge_symbol(GBytes *symbols, const char *name)
{
    g_autofree char *start = g_strdup_printf("DEF %s ", name);
    const char *line = strstr(g_bytes_get_data(symbols, NULL), start);
    return line ? (int)g_ascii_strtoull(line + strlen(start), NULL, 16) : -1;
}

static gboolean read_program(const Project *project, const char *work, Cartridge *cartridge,
                             GError **error)
{
    const RomKind *kind = &rom_kinds[cartridge->kind];
    g_autofree char *symbols_name = g_strconcat(kind->name, ".noi", NULL);
    g_autofree char *raw_name = g_strconcat(kind->name, ".raw", NULL);
    cartridge->symbols = read_product(work, symbols_name, error);
    g_autoptr(GBytes) raw = cartridge->symbols ? read_product(work, raw_name, error) : NULL;
    if (!raw)
        return FALSE;
    cartridge->program_size = g_bytes_get_size(raw);
    cartridge->ram_size = cartridge_symbol(cartridge->symbols, "s__HEAP") - SMS_DATA_ADDRESS;
    int cloud = cartridge_symbol(cartridge->symbols, SMS_CLOUD_SYMBOL);
    cartridge->ram_room = (cloud >= 0 ? cloud : SMS_STACK_ADDRESS - STACK_SIZE) - SMS_DATA_ADDRESS;
    if (cartridge->program_size > SMS_HEADER_ADDRESS)
        return fail(error, project->folder,
                    "its code and assets take %u bytes of the %s ROM's %d; remove some",
                    cartridge->program_size, kind->name, SMS_HEADER_ADDRESS);
    if (cartridge->ram_size > cartridge->ram_room)
        return fail(
            error, project->folder,
            "its variables take %u bytes, and the console has room for %u; make fixed tables const",
            cartridge->ram_size, cartridge->ram_room);
    cartridge->image = rom_make(raw, cartridge->kind, cloud >= 0);
    return TRUE;
}

gboolean cartridge_link(const Project *project, const BuildRequest *request, const GPtrArray *files,
                        const char *work, GArray *cartridges, GError **error)
{
    g_autofree char *sdcc = g_find_program_in_path("sdcc");
    if (!sdcc)
        return fail(error, "sdcc", "is not installed; install the package 'sdcc'");
    g_autofree char *start = kit_path("lib/crt0.rel");
    g_autofree char *library = kit_path("lib/sms.lib");
    g_autoptr(GPtrArray) sources = sources_among(files);
    g_autoptr(GString) build_file = start_build_file(start, library);
    for (guint i = 0; i < cartridges->len; i++) {
        const Cartridge *cartridge = &g_array_index(cartridges, Cartridge, i);
        if (!put_compiler(build_file, project, request, cartridge->kind, error) ||
            !write_assets(work, cartridge, error))
            return FALSE;
        put_steps(build_file, sources, cartridge->kind);
    }
    if (!forget_if_backdated(files, library, work, error) ||
        !update_text(work, "build.ninja", build_file->str, error) ||
        !run_build(project, work, error))
        return FALSE;
    for (guint i = 0; i < cartridges->len; i++)
        if (!read_program(project, work, &g_array_index(cartridges, Cartridge, i), error))
            return FALSE;
    return TRUE;
}
