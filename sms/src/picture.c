#include <string.h>

#include "update.h"
#include "vdp.h"

#define HALF_COLUMNS (SMS_MAP_COLUMNS / 2)
#define HALF_ROWS (SMS_MAP_ROWS / 2)

static void send_cell(uint16_t cell)
{
    PORT_VDP_DATA = (uint8_t)cell;
    PORT_VDP_DATA = cell >> 8;
}

/* Left to right, and then back again with each tile flipped. */
static void send_mirrored_row(const uint16_t *cells, uint16_t flip)
{
    for (uint8_t i = 0; i < HALF_COLUMNS; i++)
        send_cell(*cells++ ^ flip);
    for (uint8_t i = 0; i < HALF_COLUMNS; i++)
        send_cell(*--cells ^ flip ^ SMS_CELL_FLIP_X);
}

static void send_mirrored(const uint16_t *cells)
{
    for (uint8_t i = 0; i < HALF_ROWS; i++, cells += HALF_COLUMNS)
        send_mirrored_row(cells, 0);
    for (uint8_t i = 0; i < HALF_ROWS; i++)
        send_mirrored_row(cells -= HALF_COLUMNS, SMS_CELL_FLIP_Y);
}

void sms_picture_show(const SmsPicture *picture)
{
    sms_vdp_switch_off();
    sms_text_upload(); /* So that text written earlier does not appear over this picture. */
    sms_vdp_send_tiles(0, picture->tiles, picture->tile_count);
    vdp_command(VDP_WRITE_VRAM | SMS_MAP_ADDRESS);
    if (picture->mirrored)
        send_mirrored(picture->cells);
    else
        for (uint8_t row = 0; row < SMS_MAP_ROWS; row++)
            sms_vdp_send(SMS_MAP_COLUMNS * sizeof(uint16_t),
                         picture->cells + row * SMS_MAP_COLUMNS);
    memcpy(sms_palette_edit(SMS_BACKGROUND_PALETTE), picture->palette,
           SMS_PALETTE_COLOURS * sizeof(SmsColour));
}
