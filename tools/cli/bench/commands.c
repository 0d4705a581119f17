/* How long each command takes on the PC. */
#include "base/file.h"
#include "cli/bench/bench.h"
#include "cli/bench/stopwatch.h"
#include "project/template.h"

enum { LARGE_DATA_MIB = 200, MANY_ASSETS = 4000, MANY_SOURCES = 50 };

static gboolean change_code(const char *name, GError **error)
{
    const char *path = bench_path("%s/src/main.c", name);
    g_autofree char *text = file_read_text(path, error);
    g_autofree char *changed = g_strconcat("int one_more_variable = 1;\n", text, NULL);
    return text && bench_write(path, changed, error);
}

static gboolean time_template(const char *name, GError **error)
{
    const char *game = bench_path("%s", name);
    Timing first, changed, same;
    if (!template_copy(name, game, error) || !time_dione(WORDS("build", game), 0, &first, error) ||
        !change_code(name, error) || !time_dione(WORDS("build", game), 0, &changed, error) ||
        !time_dione(WORDS("build", game), 0, &same, error))
        return FALSE;
    bench_row("`%s` | %.2f (%.2f) | %.2f (%.2f) | %.2f (%.2f)", name, first.seconds,
              first.cpu_seconds, changed.seconds, changed.cpu_seconds, same.seconds,
              same.cpu_seconds);
    return TRUE;
}

BENCH_SECTION(builds, 70, "Building a game")
{
    bench_text("`dione build` on each game that `dione new` makes, in seconds from the command's "
               "start to its "
               "end. In brackets are CPU seconds, with the compiler's.");
    bench_table("Template | The first build | After a change to one line | With no change");
    g_auto(GStrv) names = template_names();
    for (char **name = names; *name; name++)
        if (!time_template(*name, error))
            return FALSE;
    return TRUE;
}

static gboolean row(const char *input, int status, const char *const *arguments, GError **error)
{
    Timing timing;
    if (!time_dione(arguments, status, &timing, error))
        return FALSE;
    bench_row("`%s` | %s | %.2f | %.2f | %.0f", arguments[0], input, timing.seconds,
              timing.cpu_seconds, timing.megabytes);
    return TRUE;
}

static gboolean time_small_things(GError **error)
{
    const char *game = bench_path("small"), *cue = bench_path("small/build/game.cue"),
               *cartridge = bench_path("cartridge");
    return row("Only starting", 0, WORDS("--version"), error) &&
           row("Only starting", 0, WORDS("studio", "--help"), error) &&
           row("", 0, WORDS("bios", bench_path("bios.bin")), error) &&
           row("The 3D template", 0, WORDS("new", game), error) &&
           row("That game, with `--report`", 0,
               WORDS("build", game, "--report", bench_path("small.html")), error) &&
           row("Its disc", 0, WORDS("check", cue), error) &&
           row("Its disc, which has none", 1, WORDS("boot-code", cue), error) &&
           row("It, headless, to its first frame and a shot", 0,
               WORDS("run", game, "--headless", "--fields", "1", "--shot", bench_path("a.png")),
               error) &&
           row("It, for 600 fields", 0, WORDS("run", game, "--headless", "--fields", "600"),
               error) &&
           template_copy("sms", cartridge, error) &&
           time_dione(WORDS("build", cartridge), 0, &(Timing){ 0 }, error) &&
           row("The Master System template, for 600 fields", 0,
               WORDS("run", cartridge, "--headless", "--fields", "600"), error);
}

static gboolean time_large_disc(GError **error)
{
    const char *game = bench_path("large"), *cue = bench_path("large/build/game.cue"),
               *code = bench_path("large/src/main.c");
    return bench_write_noise(bench_path("large/film.bin"), (gsize)LARGE_DATA_MIB << 20, error) &&
           bench_write(bench_path("large/dione.ini"), "data film = film.bin\n  memory = disc\n",
                       error) &&
           bench_write(code, "int main(void) { return 0; }\n", error) &&
           row("A disc of 200 MiB", 0, WORDS("build", game), error) &&
           row("The same, with no change", 0, WORDS("build", game), error) &&
           bench_write(code, "int main(void) { return 1; }\n", error) &&
           row("The same, after a change to its code", 0, WORDS("build", game), error) &&
           row("That disc", 0, WORDS("check", cue), error) &&
           row("That disc, which has none", 1, WORDS("boot-code", cue), error) &&
           row("That disc, until its program ends", 1, WORDS("run", game, "--headless"), error);
}

static gboolean time_many_files(GError **error)
{
    const char *game = bench_path("many");
    g_autoptr(GString) project = g_string_new(NULL);
    for (int i = 0; i < MANY_ASSETS; i++) {
        if (i % 20 == 0)
            g_string_append_printf(project, "[scene s%d]\n", i);
        g_string_append_printf(project, "data d%d = art/%d.txt\n", i, i);
        g_autofree char *code =
            g_strdup_printf("int %s%.0d(void) { return 0; }\n", i ? "f" : "main", i);
        if (!bench_write(bench_path("many/art/%d.txt", i), code, error) ||
            (i < MANY_SOURCES && !bench_write(bench_path("many/src/%d.c", i), code, error)))
            return FALSE;
    }
    return bench_write(bench_path("many/dione.ini"), project->str, error) &&
           row("4,000 assets in 200 scenes, and 50 C files", 0, WORDS("build", game), error) &&
           row("The same, with no change", 0, WORDS("build", game), error) &&
           row("The same, with `--report`", 0,
               WORDS("build", game, "--report", bench_path("many.html")), error);
}

static gboolean time_lone_files(GError **error)
{
    static const struct {
        const char *kind, *file;
        gboolean in_corpus;
    } files[] = {
        { "model", "templates/3d/art/ship.obj", FALSE },
        { "model", "props/sketchfab_tree/scene.gltf", TRUE },
        { "level", "examples/courtyard/art/courtyard.glb", FALSE },
        { "sprite", "templates/2d/art/hero.png", FALSE },
        { "sprite", "sprites/explosion/explosion.png", TRUE },
        { "map", "templates/2d/art/level.tmx", FALSE },
        { "map", "tilemaps/kenney_ladders/tiled_maps/map_with_ladders.json", TRUE },
        { "terrain", "templates/terrain/art/level.terrain", FALSE },
        { "sound", "examples/jukebox/sounds/coin.wav", FALSE },
        { "music", "examples/jukebox/music/ring_road.mid", FALSE },
        { "music", "audio/xm_pekka_kana/song09.xm", TRUE },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        if (files[i].in_corpus && !g_getenv("DIONE_CORPUS"))
            continue;
        g_autofree char *path =
            files[i].in_corpus ? bench_corpus(files[i].file) : kit_path(files[i].file);
        g_autofree char *title = g_strdup_printf("A lone %s: `%s`", files[i].kind, files[i].file);
        if (path &&
            !row(title, 0,
                 WORDS("build", path, "--as", files[i].kind, "-o", bench_path("lone-%zu", i)),
                 error))
            return FALSE;
    }
    return TRUE;
}

BENCH_SECTION(commands, 71, "Every command")
{
    bench_text("Each command, once, on small and large inputs. CPU seconds include those of the "
               "compiler and the "
               "emulator; memory is the most that one process held. Builds start with nothing "
               "cached. Files outside "
               "`examples/` and `templates/` are other people's, from `DIONE_CORPUS`, and are left "
               "out without it.");
    bench_table("Command | Input | Seconds | CPU seconds | MiB");
    return time_small_things(error) && time_lone_files(error) && time_large_disc(error) &&
           time_many_files(error);
}
