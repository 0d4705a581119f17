#include "ui.h"

#include "assets.h"

enum { ROW_HEIGHT = 14, MARGIN = 4 };

static uint16_t stick_directions(const DnPad *pad)
{
    return (pad->y > DN_FIXED_HALF    ? DN_BUTTON_UP
            : pad->y < -DN_FIXED_HALF ? DN_BUTTON_DOWN
                                      : 0) |
           (pad->x > DN_FIXED_HALF    ? DN_BUTTON_RIGHT
            : pad->x < -DN_FIXED_HALF ? DN_BUTTON_LEFT
                                      : 0);
}

uint16_t ui_pressed(void)
{
    static uint16_t last_directions;
    const DnPad *first = dn_pad_live(DN_PORT_1), *second = dn_pad_live(DN_PORT_2);
    uint16_t directions = stick_directions(first) | stick_directions(second);
    uint16_t pressed = first->pressed | second->pressed | (directions & ~last_directions);
    last_directions = directions;
    return pressed;
}

bool menu_step(Menu *menu, uint16_t pressed)
{
    if (pressed & UI_CONFIRM) {
        dn_sound_play(ASSET_SFX_SELECT, NULL, NULL);
        return true;
    }
    if (pressed & (DN_BUTTON_UP | DN_BUTTON_DOWN)) {
        menu->chosen =
            (menu->chosen + (pressed & DN_BUTTON_UP ? menu->count - 1 : 1)) % menu->count;
        dn_sound_play(ASSET_SFX_MOVE, NULL, NULL);
    }
    return false;
}

int menu_row_y(int y, int row)
{
    return y + MARGIN + row * ROW_HEIGHT + 1;
}

void menu_draw(const Menu *menu, int x, int y, int width)
{
    ui_panel(x, y, width, dn_max(menu->count * ROW_HEIGHT + 2 * MARGIN, 32));
    ui_plate(x - 6, menu_row_y(y, menu->chosen) - 1, width + 9, ROW_HEIGHT - 1, PLATE_ORANGE);
    for (int row = 0; row < menu->count; row++)
        ui_small(x + 8, menu_row_y(y, row), DN_ALIGN_LEFT, row == menu->chosen ? UI_WHITE : UI_SKY,
                 menu->rows[row]);
}
