#include "project/program.h"

#include "base/kit.h"
#include "format/memory_map.h"
#include "project/generate.h"
#include "project/ninja.h"
#include "project/sources.h"

#define GENERATED_SOURCE "generated/project.c"

/* The prefix maps keep this machine's paths out of __FILE__, and so off the disc. */
static void add_folders(GStrvBuilder *words, const Project *project, const char *work)
{
    g_strv_builder_add(words, "-Igenerated");
    add_flag(words, "-fdebug-prefix-map=", work, "=.");
    add_flag(words, "-fmacro-prefix-map=", project->folder, "/=");
    for (const char *const *name = option_words(project->options, "sources"); *name; name++) {
        g_autofree char *root = source_root(project, *name);
        g_autofree char *parent = g_path_get_dirname(root);
        add_flag(words, "-iquote", is_source(root) ? parent : root, "");
        add_flag(words, "-fmacro-prefix-map=", parent, "/=");
    }
    add_kit_flag(words, "-I", "engine/include", "");
    add_kit_flag(words, "-I", "engine/libc/include", "");
    add_kit_flag(words, "-I", NULL, "");
    add_kit_flag(words, "-idirafter", "engine", "");
    add_kit_flag(words, "-fmacro-prefix-map=", NULL, "/=");
}

/* The compiler and its flags. */
static GStrv make_command(const Project *project, const BuildRequest *request, const char *work,
                          GError **error)
{
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_kit_flag(words, "", "bin/sh-elf-gcc", "");
    if (!add_kit_flags(words, "engine/cflags", error))
        return NULL;
    g_strv_builder_add(words, "-Werror=implicit-function-declaration");
    add_folders(words, project, work);
    /* With -pg each function starts with a trap, which the engine uses to check the stack. */
    if (request->debug)
        g_strv_builder_add_many(words, "-DDN_DEBUG=1", "-pg", NULL);
    return add_game_flags(words, project, request, error) ? g_strv_builder_end(words) : NULL;
}

static GString *make_build_file(GStrv command, const GPtrArray *sources, const char *script,
                                const char *library)
{
    GString *out = g_string_new(NINJA_PREAMBLE "cc =");
    for (char **word = command; *word; word++)
        ninja_put_word(out, *word);
    g_string_append(out, "\nscript =");
    ninja_put_word(out, script);
    g_string_append(out,
                    "\nrule compile\n"
                    "  command = $cc -fdiagnostics-color=always -MD -MF $out.d -c $in -o $out\n"
                    "  depfile = $out.d\n"
                    "  deps = gcc\n"
                    "rule link\n"
                    "  command = $cc -nostdlib -T $script -Wl,--gc-sections $in -lgcc -o game.elf"
                    " && sh-elf-objcopy -O binary game.elf game.raw"
                    " && sh-elf-nm -P game.elf >game.symbols\n");
    g_autoptr(GString) link = g_string_new("build game.elf game.raw game.symbols: link");
    for (guint i = 0; i < sources->len; i++) {
        g_autofree char *object = object_name(sources->pdata[i], ".o");
        g_string_append_printf(out, "build %s: compile", object);
        ninja_put_path(out, sources->pdata[i]);
        g_string_append_c(out, '\n');
        ninja_put_path(link, object);
    }
    ninja_put_path(link, library);
    g_string_append(link, " |");
    ninja_put_path(link, script);
    g_string_append_printf(out, "%s\n", link->str);
    return out;
}

/* Lines are like "_dn_high_free B 6010000". */
static guint32 symbol_address(GBytes *symbols, const char *name)
{
    g_autofree char *start = g_strdup_printf("\n_%s ", name);
    const char *line = strstr(g_bytes_get_data(symbols, NULL), start);
    g_assert(line);
    return g_ascii_strtoull(line + strlen(start) + strlen("B "), NULL, 16);
}

static Program *read_program(const char *work, GError **error)
{
    g_autoptr(Program) program = g_new0(Program, 1);
    g_autoptr(GBytes) symbols = read_product(work, "game.symbols", error);
    program->elf = symbols ? read_product(work, "game.elf", error) : NULL;
    program->raw = program->elf ? read_product(work, "game.raw", error) : NULL;
    if (!program->raw)
        return NULL;
    program->size.high = symbol_address(symbols, "dn_high_free") - DN_PROGRAM_ADDRESS;
    program->size.low = symbol_address(symbols, "dn_low_free") - DN_LOW_RAM_START;
    return g_steal_pointer(&program);
}

Program *program_build(const Project *project, const BuildRequest *request, const GPtrArray *files,
                       const char *header, const char *work, GError **error)
{
    g_auto(GStrv) command = make_command(project, request, work, error);
    if (!command)
        return NULL;
    g_autoptr(GPtrArray) sources = sources_among(files);
    g_ptr_array_add(sources, GENERATED_SOURCE);

    g_autofree char *script = kit_path("engine/core/link.ld");
    g_autofree char *library = kit_path(request->debug ? "lib/debug.a" : "lib/release.a");
    g_autoptr(GString) build_file = make_build_file(command, sources, script, library);
    g_autofree char *generated = generate_source(project, generate_stamp(header));
    if (!forget_if_backdated(files, library, work, error) ||
        !update_text(work, "generated/assets.h", header, error) ||
        !update_text(work, GENERATED_SOURCE, generated, error) ||
        !update_text(work, "build.ninja", build_file->str, error) ||
        !run_build(project, work, error))
        return NULL;
    Program *program = read_program(work, error);
    if (program) {
        program->header = g_bytes_new(header, strlen(header));
        program->compile_commands = make_compile_commands(command, sources, work);
    }
    return program;
}

void program_free(Program *program)
{
    if (!program)
        return;
    g_bytes_unref(program->elf);
    g_bytes_unref(program->raw);
    g_bytes_unref(program->header);
    g_bytes_unref(program->compile_commands);
    g_free(program);
}
