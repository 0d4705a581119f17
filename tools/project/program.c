#include "project/program.h"

#include <jansson.h>

#include "base/error.h"
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "format/memory_map.h"
#include "project/generate.h"
#include "project/ninja.h"

#define GENERATED_SOURCE "generated/project.c"

enum { MAX_FOLDER_DEPTH = 16 };

static gboolean is_source(const char *path)
{
    return g_str_has_suffix(path, ".c") || g_str_has_suffix(path, ".S") ||
           g_str_has_suffix(path, ".s");
}

/* Hidden files are editors' and macOS's. The depth limit ends loops of links. */
static void list_folder(GPtrArray *files, const char *folder, int depth)
{
    g_auto(GStrv) names = folder_list(folder);
    for (char **name = names; *name && depth < MAX_FOLDER_DEPTH; name++) {
        if (**name == '.')
            continue;
        char *path = g_build_filename(folder, *name, NULL);
        g_ptr_array_add(files, path);
        list_folder(files, path, depth + 1);
    }
}

static char *source_root(const Project *project, const char *name)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    return g_canonicalize_filename(slashed, project->folder);
}

GPtrArray *program_list_files(const Project *project, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (const char *const *name = option_words(project->options, "sources"); *name; name++) {
        char *root = source_root(project, *name);
        g_ptr_array_add(files, root);
        if (option_given(project->options, "sources") && !g_file_test(root, G_FILE_TEST_EXISTS)) {
            option_fail(project->options, "sources", error, "'%s' does not exist", *name);
            return NULL;
        }
        list_folder(files, root, 0);
    }
    gboolean any = FALSE;
    for (guint i = 0; i < files->len; i++) {
        any |= is_source(files->pdata[i]);
        if (strpbrk(files->pdata[i], "\r\n")) {
            fail(error, files->pdata[i], "its path holds a line break; rename it");
            return NULL;
        }
    }
    if (!any) {
        fail(error, project->folder,
             "this is no game, as there is no C file in its '%s'; name a game's folder or an asset "
             "file, or start a game with `dione new`",
             option_text(project->options, "sources"));
        return NULL;
    }
    return g_steal_pointer(&files);
}

gboolean program_check_defines(const char *const *defines, GError **error)
{
    for (; defines && *defines; defines++) {
        g_autofree char *name = g_strndup(*defines, strcspn(*defines, "="));
        if (!is_identifier(name) || strpbrk(*defines, "\r\n"))
            return fail(error, "dione", "-D takes NAME=VALUE on one line, with a C name; not '%s'",
                        *defines);
    }
    return TRUE;
}

static void add_kit_flag(GStrvBuilder *words, const char *flag, const char *name,
                         const char *suffix)
{
    g_autofree char *path = kit_path(name);
    g_autofree char *word = g_strconcat(flag, path, suffix, NULL);
    g_strv_builder_add(words, word);
}

static void add_flag(GStrvBuilder *words, const char *flag, const char *value, const char *suffix)
{
    g_autofree char *word = g_strconcat(flag, value, suffix, NULL);
    g_strv_builder_add(words, word);
}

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

static gboolean add_split(GStrvBuilder *words, const char *text)
{
    g_auto(GStrv) split = NULL;
    if (!g_shell_parse_argv(text, NULL, &split, NULL))
        return FALSE;
    g_strv_builder_addv(words, (const char **)split);
    return TRUE;
}

/* The compiler and its flags. */
static GStrv make_command(const Project *project, const BuildRequest *request, const char *work,
                          GError **error)
{
    g_autofree char *flags_file = kit_path("engine/cflags");
    g_autofree char *flags = file_read_text(flags_file, error);
    if (!flags)
        return NULL;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    add_kit_flag(words, "", "bin/sh-elf-gcc", "");
    add_split(words, flags);
    g_strv_builder_add(words, "-Werror=implicit-function-declaration");
    add_folders(words, project, work);
    /* With -pg each function starts with a trap, which the engine uses to check the stack. */
    if (request->debug)
        g_strv_builder_add_many(words, "-DDN_DEBUG=1", "-pg", NULL);
    const char *own_flags = option_text(project->options, "cflags");
    if (own_flags && *own_flags && !add_split(words, own_flags)) {
        option_fail(project->options, "cflags", error, "a quote is not closed");
        return NULL;
    }
    for (const char *const *define = request->defines; define && *define; define++)
        add_flag(words, "-D", *define, "");
    return g_strv_builder_end(words);
}

static char *object_name(const char *source)
{
    g_autofree char *stem = path_stem(source);
    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_MD5, source, -1);
    return g_strdup_printf("objects/%.64s-%.8s.o", stem, hash);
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
        g_autofree char *object = object_name(sources->pdata[i]);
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

static GBytes *make_compile_commands(GStrv command, const GPtrArray *sources, const char *work)
{
    json_t *list = json_array();
    for (guint i = 0; i < sources->len; i++) {
        json_t *arguments = json_array();
        for (char **word = command; *word; word++)
            json_array_append_new(arguments, json_string(*word));
        json_array_append_new(arguments, json_string("-c"));
        json_array_append_new(arguments, json_string(sources->pdata[i]));
        json_array_append_new(list, json_pack("{s:s, s:s, s:o}", "directory", work, "file",
                                              sources->pdata[i], "arguments", arguments));
    }
    char *text = json_dumps(list, JSON_INDENT(2));
    json_decref(list);
    return g_bytes_new_take(text, strlen(text));
}

static gboolean is_backdated(const char *path, gint64 last_build)
{
    FileTimes times = file_times(path);
    return times.changed >= last_build && times.modified < last_build;
}

/*
 * Ninja sees only newer files, so it would miss a source put back from a backup, or an engine
 * that was built before this game but installed after it.
 */
static gboolean forget_if_backdated(const GPtrArray *files, const char *library, const char *work,
                                    GError **error)
{
    g_autofree char *marker = g_build_filename(work, "last-build", NULL);
    g_autofree char *objects = g_build_filename(work, "objects", NULL);
    gint64 last_build = file_times(marker).modified;
    gboolean backdated = is_backdated(library, last_build);
    for (guint i = 0; i < files->len; i++)
        backdated |= is_backdated(files->pdata[i], last_build);
    if (backdated)
        folder_remove(objects);
    return file_write(marker, "", 0, error);
}

static gboolean update_text(const char *work, const char *name, const char *text, GError **error)
{
    g_autofree char *path = g_build_filename(work, name, NULL);
    return file_update(path, text, strlen(text), error);
}

static GBytes *read_product(const char *work, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(work, name, NULL);
    return file_read(path, error);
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
    g_autoptr(GPtrArray) sources = g_ptr_array_new();
    for (guint i = 0; i < files->len; i++) {
        if (is_source(files->pdata[i]) &&
            !g_ptr_array_find_with_equal_func(sources, files->pdata[i], g_str_equal, NULL))
            g_ptr_array_add(sources, files->pdata[i]);
    }
    g_ptr_array_add(sources, GENERATED_SOURCE);

    g_autofree char *script = kit_path("engine/core/link.ld");
    g_autofree char *library = kit_path(request->debug ? "lib/debug.a" : "lib/release.a");
    g_autoptr(GString) build_file = make_build_file(command, sources, script, library);
    g_autofree char *generated = generate_source(project, generate_stamp(header));
    gboolean built;
    if (!forget_if_backdated(files, library, work, error) ||
        !update_text(work, "generated/assets.h", header, error) ||
        !update_text(work, GENERATED_SOURCE, generated, error) ||
        !update_text(work, "build.ninja", build_file->str, error) ||
        !ninja_run(work, &built, error))
        return NULL;
    if (!built) {
        fail(error, project->folder, "the game's code did not build; the cause is above");
        return NULL;
    }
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
