/* The Debian package, which holds what `make install` installs, unpacked away from the checkout. */
#include <unistd.h>

#include "base/file.h"
#include "support/console.h"
#include "support/display.h"
#include "support/scratch.h"

/* Runs a line of Bash in `folder`, which must succeed. The text lasts until the test ends. */
static const char *shell(const char *folder, gboolean as_stranger, const char *line)
{
    g_autoptr(GSubprocessLauncher) launcher = tied_launcher_new(0);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_autofree char *checkout = g_get_current_dir();
    g_subprocess_launcher_setenv(launcher, "CHECKOUT", checkout, TRUE);
    if (as_stranger) {
        g_autofree char *path = g_strconcat(folder, "/../root/usr/bin:/usr/bin:/bin", NULL);
        g_subprocess_launcher_setenv(launcher, "HOME", folder, TRUE);
        g_subprocess_launcher_setenv(launcher, "PATH", path, TRUE);
        g_subprocess_launcher_unsetenv(launcher, "XDG_CACHE_HOME");
        g_subprocess_launcher_unsetenv(launcher, "XDG_DATA_HOME");
    }
    const char *command[] = { "setpriv",
                              "--reuid=65534",
                              "--regid=65534",
                              "--clear-groups",
                              "bash",
                              "-eo",
                              "pipefail",
                              "-c",
                              line,
                              NULL };
    char *output;
    int status = run_program(launcher, command + (as_stranger && geteuid() == 0 ? 0 : 4), &output);
    g_test_queue_free(output);
    if (status != 0)
        g_error("`%s` ended with %d: %s", line, status, output);
    return output;
}

static void check_help(const char *home)
{
    assert_contains(shell(home, TRUE, "dione --version"), "dione 0.");
    g_auto(GStrv) commands =
        g_strsplit(shell(home, TRUE, "dione --help | sed -nE 's/^  ([a-z-]+) .*/\\1/p'"), "\n", -1);
    const char *manual =
        shell(home, TRUE, "zcat ../root/usr/share/man/man1/dione.1.gz | tr -d '\\\\'");
    g_assert_cmpuint(g_strv_length(commands), >, 8);
    for (char **command = commands; **command; command++) {
        g_autofree char *line = g_strdup_printf("dione %s --help", *command);
        g_autofree char *heading = g_strdup_printf(".SS \"dione %s ", *command);
        assert_contains(shell(home, TRUE, line), "Usage:");
        assert_contains(manual, heading);
    }
    assert_contains(manual, ".B --headless\n");
}

static void check_completion(const char *home, const char *words, const char *expected)
{
    g_autofree char *line = g_strdup_printf(
        ". ../root/usr/share/bash-completion/completions/dione; COMP_WORDS=(dione %s); "
        "COMP_CWORD=$((${#COMP_WORDS[@]} - 1));"
        "_dione dione \"${COMP_WORDS[-1]}\" \"${COMP_WORDS[-2]}\"; echo -n ${COMPREPLY[*]}",
        words);
    g_assert_cmpstr(shell(home, TRUE, line), ==, expected);
}

static void test_package(void)
{
    const char *folder = scratch_folder(), *home = scratch_path(folder, "home");
    const char *control = shell(
        folder, FALSE,
        "\"$CHECKOUT/scripts/deb\"; deb=$(ls -t \"$CHECKOUT\"/build/dione_*.deb | head -1);"
        "dpkg-deb -x \"$deb\" root; chmod 755 .; mkdir -m 777 home; dpkg-deb -f \"$deb\" Depends");
    assert_contains(control, "mednafen");
    assert_contains(control, "libgtk-4-1");
    g_assert_null(strstr(control, "-dev"));
    g_assert_cmpstr(
        shell(folder, FALSE, "find root -xtype l -o -lname \"$CHECKOUT/*\" -o -lname '*/.cache/*'"),
        ==, "");

    check_help(home);
    check_completion(home, "bu", "build");
    check_completion(home, "run --hea", "--headless");
    check_completion(home, "new x --template te", "terrain");
    check_completion(home, "run --as = sp", "sprite");

    /* This template needs a profile, as well as the engine and the compiler. */
    shell(home, TRUE,
          "dione new game --template terrain; dione run game --headless --fields 1 --shot a.png; "
          "test -s a.png");
    shell(home, TRUE, "dione new cartridge --template sms; dione build cartridge");
    const char *read = shell(
        home, TRUE,
        "for work in .cache/dione/work/*; do ninja -C $work -t deps; cat $work/build.ninja; done");
    assert_contains(read, "/root/usr/lib/dione/kit/engine/include/dn/dn.h");
    g_autofree char *checkout = g_get_current_dir();
    g_autofree char *kit = g_build_filename(checkout, "build", "kit", NULL);
    g_assert_null(strstr(read, kit));
    g_assert_null(strstr(read, "sh-elf-gcc-12/"));

    scratch_text(folder, "root/usr/bin/neighbour", "");
    shell(folder, FALSE, "\"$CHECKOUT/scripts/install\" --remove root/usr");
    g_assert_cmpstr(shell(folder, FALSE, "find root ! -type d"), ==, "root/usr/bin/neighbour\n");
    assert_contains(
        shell(folder, FALSE, "mkdir -p other/lib/dione; ! \"$CHECKOUT/scripts/install\" other"),
        "is in the way");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/install/package", test_package);
    return g_test_run();
}
