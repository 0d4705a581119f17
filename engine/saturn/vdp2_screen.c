/* Video modes. */
#include "saturn/vdp2.h"

enum { WIDE = 352, HEIGHT_STEP = 16, NTSC_MOST_LINES = 240, PAL_MOST_LINES = 256 };

DnScreen dn_the_screen = { DN_SCREEN_WIDTH, DN_SCREEN_HEIGHT, 0, 0 };

bool dn_vdp2_choose_screen(int width, int height)
{
    bool doubled = width > WIDE, interlaced = height > PAL_MOST_LINES;
    int across = width ? width >> doubled : DN_SCREEN_WIDTH;
    int down = height ? height >> interlaced : DN_SCREEN_HEIGHT;
    if ((width | height) % 2 || (across != DN_SCREEN_WIDTH && across != WIDE) ||
        (down != DN_SCREEN_HEIGHT && down != NTSC_MOST_LINES && down != PAL_MOST_LINES))
        return false;
    down = dn_min(down, dn_vdp2_is_pal() ? PAL_MOST_LINES : NTSC_MOST_LINES);
    dn_the_screen = (DnScreen){ across, down, doubled, interlaced };
    return true;
}

uint16_t dn_vdp2_screen_mode(void)
{
    DnScreen screen = dn_screen();
    return (screen.width == WIDE ? DN_TVMD_WIDE : 0) | (screen.x_shift ? DN_TVMD_DOUBLE_WIDTH : 0) |
           (screen.height - DN_SCREEN_HEIGHT) / HEIGHT_STEP << DN_TVMD_HEIGHT_SHIFT |
           (screen.y_shift ? DN_TVMD_DOUBLE_HEIGHT : 0);
}
