/* `dione-studio`: the terrain editor's program, which `dione studio` starts. */
#include <gtk/gtk.h>

int main(void)
{
    return gtk_init_check() ? EXIT_SUCCESS : EXIT_FAILURE;
}
