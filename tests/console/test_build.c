/* `dione new` and `dione build` as a user calls them. */
#include <glib/gstdio.h>
#include <jansson.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <utime.h>

#include "base/file.h"
#include "support/console.h"
#include "support/scratch.h"

typedef struct Outcome {
    int status;
    const char *out, *err;
} Outcome;

#define COMMAND(...) ((const char *const[]){ __VA_ARGS__, NULL })
#define DIONE(...)                                                                                 \
    spawn(NULL, COMMAND(g_test_get_filename(G_TEST_BUILT, "dione", NULL), __VA_ARGS__))

static Outcome spawn(GSpawnChildSetupFunc setup, const char *const *command)
{
    char *out, *err;
    int status;
    g_assert_true(g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH, setup, NULL, &out,
                               &err, &status, NULL));
    g_test_queue_free(out);
    g_test_queue_free(err);
    return (Outcome){ WIFEXITED(status) ? WEXITSTATUS(status) : -1, out, err };
}

static void assert_succeeds(Outcome outcome)
{
    if (outcome.status != 0)
        g_error("status %d: %s", outcome.status, outcome.err);
}

static void assert_fails(Outcome outcome, const char *message)
{
    assert_contains(outcome.err, message);
    g_assert_cmpint(outcome.status, ==, 1);
}

static const char *disc_hash(const char *game)
{
    g_autoptr(GBytes) bin = file_read(scratch_path(game, "build/game.bin"), NULL);
    char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_MD5, bin);
    g_test_queue_free(hash);
    return hash;
}

static const char main_source[] = "#include <dn/dn.h>\n"
                                  "#include \"assets.h\"\n"
                                  "#include \"word.h\"\n"
                                  "int main(void)\n"
                                  "{\n"
                                  "    const void *note;\n"
                                  "    DN_CHECK(dn_init(NULL));\n"
                                  "    DN_CHECK(dn_data_find(ASSET_NOTE, &note, NULL));\n"
                                  "    dn_log(\"%s %s %.3s\", WORD, GIVEN, (const char *)note);\n"
                                  "    return 0;\n"
                                  "}\n";

static const char *write_game(const char *name)
{
    const char *game = scratch_path(scratch_folder(), name);
    scratch_text(game, "dione.ini", "title = Test\ndata note = note.txt\n");
    scratch_text(game, "note.txt", "one");
    scratch_text(game, "src/word.h",
                 "#ifndef GIVEN\n#define GIVEN \"-\"\n#endif\n#define WORD \"old\"\n");
    scratch_text(game, "src/main.c", main_source);
    return game;
}

static void a_new_game_plays(void)
{
    const char *game = scratch_path(scratch_folder(), "My # game");
    assert_succeeds(DIONE("new", game));
    assert_fails(DIONE("new", game), "in the new game's way");
    assert_fails(DIONE("new", game, "--template", "../bench"), "3d, sms, terrain");
    Outcome built = DIONE("build", game);
    assert_succeeds(built);
    g_assert_null(strstr(built.err, "warning"));
    g_assert_true(g_regex_match_simple("\nThis disc [^\n]*boot[^\n]*\n$", built.out, 0, 0));

    g_auto(GStrv) names = folder_list(scratch_path(game, "build"));
    g_assert_cmpstrv(
        names, ((const char *[]){ "compile_commands.json", "dev", "game.bin", "game.cue", NULL }));
    json_t *commands = json_load_file(scratch_path(game, "build/compile_commands.json"), 0, NULL);
    g_assert_cmpstr(json_string_value(json_object_get(json_array_get(commands, 0), "file")), ==,
                    scratch_path(game, "src/main.c"));
    json_decref(commands);
    g_autoptr(GBytes) bin = file_read(scratch_path(game, "build/game.bin"), NULL);
    g_assert_nonnull(memmem(g_bytes_get_data(bin, NULL), 256, "My # game", 9));

    Outcome played = DIONE("run", game, "--headless", "--fields", "70", "--input",
                           scratch_text(game, "input.txt", "0 hold up\n"));
    assert_succeeds(played);
    assert_contains(played.out, "gems: 1\n");
}

static void any_folder_gives_the_same_disc(void)
{
    const char *plain = write_game("plain");
    const char *awkward = write_game("Zoë's \"game\" $HOME: a|b=c #1 `id`");
    assert_succeeds(DIONE("build", plain));
    g_setenv("DIONE_THREADS", "3", TRUE);
    assert_succeeds(DIONE("build", awkward));
    g_unsetenv("DIONE_THREADS");
    g_assert_cmpstr(disc_hash(plain), ==, disc_hash(awkward));

    scratch_text(awkward, "src/word.h", "#define WORD \"new\"\n");
    Outcome played =
        DIONE("run", awkward, "--headless", "--fields", "9", "-DGIVEN=\"it's $HOME; `id`\"");
    assert_contains(played.out, "new it's $HOME; `id` one\n");
}

static void rebuilds_follow_every_change(void)
{
    const char *game = write_game("game");
    const char *bin = scratch_path(game, "build/game.bin");
    assert_succeeds(DIONE("build", game));
    const char *first = disc_hash(game);
    g_autofree char *stamp = file_stamp(bin);
    assert_succeeds(DIONE("build", scratch_path(game, "dione.ini")));
    g_autofree char *second_stamp = file_stamp(bin);
    g_assert_cmpstr(stamp, ==, second_stamp);

    /* As when a backup is put back: new contents, with an old date. */
    const char *header =
        scratch_text(game, "src/word.h", "#define WORD \"new\"\n#define GIVEN \"+\"\n");
    g_assert_cmpint(g_utime(header, &(struct utimbuf){ 1000, 1000 }), ==, 0);
    scratch_text(game, "note.txt", "two");
    assert_contains(DIONE("run", game, "--headless", "--fields", "9").out, "new + two\n");

    scratch_text(game, "src/word.h", "#define WORD \"old\"\n#define GIVEN \"-\"\n");
    scratch_text(game, "note.txt", "one");
    assert_succeeds(DIONE("build", game));
    g_assert_cmpstr(disc_hash(game), ==, first);
    scratch_text(game, "build/game.bin", "spoilt");
    assert_succeeds(DIONE("build", game));
    g_assert_cmpstr(disc_hash(game), ==, first);
}

static void limit_file_size(void *unused G_GNUC_UNUSED)
{
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 1 << 20, 1 << 20 });
}

static void failures_leave_the_old_disc(void)
{
    const char *game = write_game("game");
    assert_succeeds(DIONE("build", game));
    const char *good = disc_hash(game);

    scratch_text(game, "note.txt", "two");
    const char *dione = g_test_get_filename(G_TEST_BUILT, "dione", NULL);
    assert_fails(spawn(limit_file_size, COMMAND(dione, "build", game)), "File too large");

    scratch_text(game, "src/more.c", "int broken = ;\n");
    Outcome outcome = DIONE("build", game);
    assert_fails(outcome, "src/more.c:1:14: error");
    g_assert_null(strstr(outcome.err, "-ffreestanding"));

    scratch_text(game, "src/more.c", "");
    g_autoptr(GBytes) huge = g_bytes_new_take(g_malloc0(2 << 20), 2 << 20);
    scratch_bytes(game, "note.txt", huge);
    assert_fails(DIONE("build", game), "note.txt: error: no room in low RAM for 'note'");
    g_assert_cmpstr(disc_hash(game), ==, good);
    g_auto(GStrv) names = folder_list(scratch_path(game, "build"));
    g_assert_cmpuint(g_strv_length(names), ==, 4);
}

static void bad_commands_make_nothing(void)
{
    const char *game = write_game("game");
    const char *out = scratch_path(game, "out");
    assert_fails(DIONE("frob"), "there is no command 'frob'");
    assert_fails(DIONE("build", "--frob"), "see `dione build --help`");
    assert_fails(DIONE("build", game, game), "too many arguments");
    assert_fails(DIONE("build", scratch_path(game, "gone"), "-o", out), "no such game folder");
    assert_fails(DIONE("build", scratch_folder(), "-o", out), "this is no game");
    assert_fails(DIONE("build", scratch_path(game, "note.txt"), "-o", out), "obj");
    assert_fails(DIONE("build", scratch_text(game, "empty.obj", ""), "-o", out),
                 "empty.obj: error");
    assert_fails(DIONE("build", scratch_path(game, "empty.obj"), "--as", "frob", "-o", out),
                 "the kinds are");
    assert_fails(DIONE("build", game, "--as", "level", "-o", out), "for a lone file");
    assert_fails(DIONE("build", game, "-D", "1=2", "-o", out), "-D takes NAME=VALUE");
    assert_fails(DIONE("build", game, "-o", scratch_path(game, "note.txt")), "must be a folder");
    g_assert_false(g_file_test(out, G_FILE_TEST_EXISTS));

    scratch_text(game, "dione.ini", "data note = game.bin\n");
    scratch_text(game, "game.bin", "precious");
    assert_fails(DIONE("build", game, "-o", game), "the disc would replace it");
}

static void an_installed_kit_gives_the_same_disc(void)
{
    const char *prefix = scratch_path(scratch_folder(), "a prefix");
    const char *game = write_game("game");
    assert_succeeds(DIONE("build", game));
    const char *expected = disc_hash(game);
    assert_succeeds(spawn(NULL, COMMAND("scripts/install", prefix)));
    g_assert_cmpstr(spawn(NULL, COMMAND("find", prefix, "-lname", "*/build/*", "-o", "-lname",
                                        "*/.cache/*", "-o", "-xtype", "l"))
                        .out,
                    ==, "");
    folder_remove(scratch_path(game, "build"));
    Outcome played = spawn(NULL, COMMAND(scratch_path(prefix, "bin/dione"), "run", game,
                                         "--headless", "--fields", "9"));
    assert_contains(played.out, "old - one\n");
    g_assert_cmpstr(disc_hash(game), ==, expected);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/build/a-new-game-plays", a_new_game_plays);
    g_test_add_func("/build/any-folder-gives-the-same-disc", any_folder_gives_the_same_disc);
    g_test_add_func("/build/rebuilds-follow-every-change", rebuilds_follow_every_change);
    g_test_add_func("/build/failures-leave-the-old-disc", failures_leave_the_old_disc);
    g_test_add_func("/build/bad-commands-make-nothing", bad_commands_make_nothing);
    g_test_add_func("/build/an-installed-kit-gives-the-same-disc",
                    an_installed_kit_gives_the_same_disc);
    return g_test_run();
}
