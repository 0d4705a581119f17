#include "panel.h"

/* Shading is added to the colour, so on mid-grey the corners get just the colours given. */
static void draw_box(DnFrame *frame, int kind, DnViewport box, DnGouraud colours)
{
    DnCommand *command = dn_vdp1_commands(frame, DN_LAYER_FRONT, 1);
    if (!command)
        return;
    int16_t right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    command->control |= kind;
    command->mode = DN_MODE_UNTEXTURED;
    command->colour = DN_RGB(16, 16, 16);
    command->corners[0] = (DnPoint){ box.x, box.y };
    command->corners[1] = (DnPoint){ right, box.y };
    command->corners[2] = (DnPoint){ right, bottom };
    command->corners[3] = (DnPoint){ box.x, bottom };
    dn_vdp1_shade(frame, command, &colours);
}

static DnGouraud across(uint16_t left, uint16_t right)
{
    return (DnGouraud){ { left, right, right, left } };
}

static DnGouraud down(uint16_t top, uint16_t bottom)
{
    return (DnGouraud){ { top, top, bottom, bottom } };
}

void panel_draw(DnFrame *frame, DnViewport box)
{
    draw_box(frame, DN_CMD_POLYGON, box, down(DN_RGB(4, 3, 13), DN_RGB(0, 0, 4)));
    draw_box(frame, DN_CMD_POLYLINE, box, down(DN_RGB(16, 28, 31), DN_RGB(28, 8, 22)));
}

void panel_draw_highlight(DnFrame *frame, DnViewport box)
{
    draw_box(frame, DN_CMD_POLYGON, box, across(DN_RGB(26, 4, 16), DN_RGB(6, 2, 14)));
}

void panel_draw_gauge(DnFrame *frame, DnViewport box, DnFixed filled)
{
    draw_box(frame, DN_CMD_POLYGON, box, across(DN_RGB(2, 2, 6), DN_RGB(2, 2, 6)));
    box.width = (int16_t)dn_fixed_round(box.width * filled);
    if (box.width)
        draw_box(frame, DN_CMD_POLYGON, box, across(DN_RGB(4, 22, 31), DN_RGB(31, 28, 8)));
}
