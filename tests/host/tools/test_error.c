#include "base/error.h"

static void names_file_and_line(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_false(fail_at(&error, "crypt.mtl", 14, "no texture '%s'", "moss"));
    g_assert_cmpstr(error->message, ==, "crypt.mtl:14: error: no texture 'moss'");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/error/names-file-and-line", names_file_and_line);
    return g_test_run();
}
