/* Whatever a file does to the library that reads it, and however a build ends. */
#include "base/file.h"
#include "base/guard.h"
#include "support/command.h"
#include "support/damage.h"
#include "support/scratch.h"

#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

typedef int Work(const void *data, const char *path);

/* In a child process, under a cap of 2 GB if `is_capped`. The text is what it wrote as errors. */
static Called call_apart(Work *work, const void *data, const char *path, gboolean is_capped)
{
    g_autofree char *log = g_strconcat(path, ".log", NULL);
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        dup2(open(log, O_WRONLY | O_CREAT | O_TRUNC, 0666), STDERR_FILENO);
        g_log_set_always_fatal(G_LOG_LEVEL_ERROR);
        g_log_set_default_handler(g_log_default_handler, NULL);
        if (is_capped)
            setrlimit(RLIMIT_AS, &(struct rlimit){ 2000000000, 2000000000 });
        _exit(work(data, path));
    }
    int status;
    char *text;
    g_assert_cmpint(waitpid(child, &status, 0), ==, child);
    g_assert_true(g_file_get_contents(log, &text, NULL, NULL));
    g_test_queue_free(text);
    return (Called){ WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), text };
}

static int read_file(const void *format, const char *path)
{
    g_autoptr(GError) error = NULL;
    if (((const Format *)format)->read(path, &error))
        return EXIT_SUCCESS;
    fprintf(stderr, "%s\n", error->message);
    return EXIT_FAILURE;
}

static void check_damaged(const Format *format, const char *path)
{
    Called called = call_apart(read_file, format, path, TRUE);
    g_autofree char *folder = g_path_get_dirname(path);
    const char *line_end = strchr(called.text, '\n');
    gboolean is_named = g_str_has_prefix(called.text, folder) && strstr(called.text, ": error: ") &&
                        line_end && (!line_end[1] || strstr(line_end, ": note: "));
    if (called.status == 0 ? !*called.text : called.status == 1 && is_named)
        return;
    g_autofree char *kept = test_output_path(format->name);
    rename(path, kept);
    g_test_fail_printf("%s gave status %d and: %s", kept, called.status, called.text);
    g_test_message("%s gave status %d and: %s", kept, called.status, called.text);
}

static void damage_is_read_or_named(const void *format)
{
    damage_each(format, g_test_thorough() ? 500 : 40, check_damaged);
}

static int recurse(int depth)
{
    volatile char frame[256] = { (char)depth };
    return depth < 0 ? 0 : recurse(depth + 1) + frame[0];
}

/* What a library might do. */
static int misbehave(const void *how, const char *path)
{
    guard_blame(path);
    g_autoptr(Guard) guard = g_str_equal(how, "later") ? NULL : guard_begin(path, "model", 0);
    if (guard)
        fputs("A library's chatter.\n", stderr);
    if (g_str_equal(how, "recurse"))
        return recurse(0);
    if (g_str_equal(how, "allocate"))
        return *(volatile char *)g_malloc0((gsize)3 << 30);
    for (volatile gboolean spins = g_str_equal(how, "spin"); spins;)
        continue;
    for (int i = 0; g_str_equal(how, "grow") && i < 2000; i++)
        for (volatile char *block = g_malloc(1 << 20), *end = block + (1 << 20); block < end;
             block += 4096)
            *block = 1;
    abort();
}

static void a_library_that_misbehaves_is_stopped(void)
{
    const char *const cases[][2] = {
        { "abort", "reading it crashed" },   { "recurse", "reading it crashed" },
        { "allocate", "ran out of memory" }, { "spin", "takes too long" },
        { "grow", "more than 1.75 GiB" },    { "later", "Dione crashed" },
    };
    const char *path = scratch_path(scratch_folder(), "a.fbx");
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        Called called = call_apart(misbehave, cases[i][0], path, !g_str_equal(cases[i][0], "grow"));
        g_assert_true(g_str_has_prefix(called.text, path));
        assert_contains(called.text, cases[i][1]);
        g_assert_cmpint(called.status, ==, 1);
    }
}

/* Assimp follows this node into itself until the stack ends. */
static void a_model_that_crashes_assimp_is_named(void)
{
    const char *folder = scratch_folder();
    const char *model = scratch_text(
        folder, "loop.dae",
        "<COLLADA version='1.4.1'><library_nodes><node id='a'><instance_node "
        "url='#a'/></node></library_nodes>"
        "<library_visual_scenes><visual_scene id='s'><node><instance_node "
        "url='#a'/></node></visual_scene>"
        "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>");
    DIONE_REFUSES("loop.dae: error: the model is damaged", "build", model, "-o",
                  scratch_path(folder, "out"));
}

static char *disc_hash(const char *game)
{
    g_autoptr(GBytes) cue = file_read(scratch_path(game, "build/game.cue"), NULL);
    g_autoptr(GBytes) bin = file_read(scratch_path(game, "build/game.bin"), NULL);
    return g_strdup_printf("%x %x", g_bytes_hash(cue), g_bytes_hash(bin));
}

static guint count_outputs(const char *game)
{
    g_auto(GStrv) names = folder_list(scratch_path(game, "build"));
    return g_strv_length(names);
}

/* A pipe in the place of a draft holds the build at that moment, whatever the machine's speed. */
static void interrupt_at(const char *game, const char *draft, int signal_number)
{
    const char *pipe = scratch_path(game, draft);
    g_assert_cmpint(mkfifo(pipe, 0666), ==, 0);
    g_autoptr(GSubprocessLauncher) launcher = tied_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_SILENCE);
    g_autoptr(GSubprocess) build = g_subprocess_launcher_spawn(
        launcher, NULL, g_test_get_filename(G_TEST_BUILT, "dione", NULL), "build", game, NULL);
    struct pollfd written = { open(pipe, O_RDONLY | O_NONBLOCK), .events = POLLIN };
    g_assert_cmpint(poll(&written, 1, DISPLAY_PATIENCE_SECONDS * 1000), ==, 1);
    g_subprocess_send_signal(build, signal_number);
    g_subprocess_wait(build, NULL, NULL);
    g_assert_false(g_subprocess_get_successful(build));
    close(written.fd);
    g_assert_cmpint(unlink(pipe), ==, 0);
}

static void a_stopped_build_leaves_the_old_disc(void)
{
    const char *game = scratch_folder();
    scratch_text(game, "src/main.c", "int main(void) { return 0; }\n");
    scratch_text(game, "dione.ini", "data note = note.txt\n");
    scratch_text(game, "note.txt", "one");
    DIONE_SUCCEEDS("build", game);
    g_autofree char *old = disc_hash(game);
    guint outputs = count_outputs(game);

    g_autoptr(GBytes) longer = mixed_bytes(1, 800 << 10, 0);
    scratch_bytes(game, "note.txt", longer);
    interrupt_at(game, "build/game.bin.draft", SIGKILL);
    const char *const drafts[] = { "build/game.bin.draft", "build/game.cue.draft" };
    for (gsize i = 0; i < G_N_ELEMENTS(drafts); i++) {
        g_assert_cmpint(symlink("/dev/full", scratch_path(game, drafts[i])), ==, 0);
        DIONE_REFUSES("No space left on device", "build", game);
    }
    g_autofree char *kept = disc_hash(game);
    g_assert_cmpstr(kept, ==, old);

    scratch_text(game, drafts[0], "What a killed build left.");
    DIONE_SUCCEEDS("build", game);
    DIONE_SUCCEEDS("check", scratch_path(game, "build/game.cue"));
    g_assert_cmpuint(count_outputs(game), ==, outputs);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_set_nonfatal_assertions();
    for (const Format *format = formats; format->name; format++) {
        g_autofree char *name = g_strconcat("/hard-input/", format->name, NULL);
        if (!format->is_ours)
            g_test_add_data_func(name, format, damage_is_read_or_named);
    }
    g_test_add_func("/hard-input/guard", a_library_that_misbehaves_is_stopped);
    g_test_add_func("/hard-input/assimp", a_model_that_crashes_assimp_is_named);
    g_test_add_func("/hard-input/stopped-build", a_stopped_build_leaves_the_old_disc);
    return g_test_run();
}
