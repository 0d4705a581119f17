/* Video modes. */
#include <dn/screen.h>

DnScreen dn_the_screen = { DN_SCREEN_WIDTH, DN_SCREEN_HEIGHT, 0, 0 };
