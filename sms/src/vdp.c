#include "vdp.h"

#define MODE_4 0x06                /* Register 0. */
#define MODE_VBLANK_INTERRUPT 0xA0 /* Register 1; its top bit is always set. */
#define MODE_SCREEN_ON 0x40
#define MODE_REGISTER 0x0100
#define VRAM_SIZE 0x4000

uint8_t sms_vdp_hidden_pixels[2];
bool sms_vdp_is_on;

/* The first Master System's VDP uses the tables' spare address bits as masks, so they are all set.
 */
static const uint8_t registers[] = {
    MODE_4, MODE_VBLANK_INTERRUPT,
    0xFF, /* The map is at SMS_MAP_ADDRESS. */
    0xFF,   0xFF,
    0xFF, /* The sprite table is at SMS_SPRITE_Y_ADDRESS. */
    0xFF, /* Sprites' tiles start at SMS_FIRST_SPRITE_TILE. */
    0x00, /* The border has the sprites' colour 0. */
    0x00, /* No scrolling across, */
    0x00, /* or down. */
    0xFF, /* No line interrupts. */
};

void sms_vdp_start(void)
{
    sms_vdp_hidden_pixels[0] = 8 * VDP_HIDDEN_COLUMNS;
    sms_vdp_hidden_pixels[1] = 8 * VDP_HIDDEN_ROWS;
    (void)PORT_VDP_CONTROL; /* A BIOS may have left half a command. */
    for (uint8_t i = 0; i < (uint8_t)sizeof registers; i++) {
        PORT_VDP_CONTROL = registers[i];
        PORT_VDP_CONTROL = VDP_WRITE_REGISTER >> 8 | i;
    }
    vdp_command(VDP_WRITE_VRAM);
    for (uint16_t i = VRAM_SIZE; i > 0; i--)
        PORT_VDP_DATA = 0;
}

void sms_vdp_switch_off(void)
{
    INSTRUCTIONS("di");
    vdp_command(VDP_WRITE_REGISTER | MODE_REGISTER | MODE_VBLANK_INTERRUPT);
    sms_vdp_is_on = false;
}

void sms_vdp_switch_on(void)
{
    vdp_command(VDP_WRITE_REGISTER | MODE_REGISTER | MODE_VBLANK_INTERRUPT | MODE_SCREEN_ON);
    sms_vdp_is_on = true;
}

/* SDCC never uses OTIR. It passes `size` in A and `data` in DE. */
void sms_vdp_send(uint8_t size, const void *data) __naked
{
    (void)size;
    (void)data;
    INSTRUCTIONS("ex de, hl\n ld b, a\n ld c, #_PORT_VDP_DATA\n otir\n ret");
}

void sms_vdp_send_tiles(uint16_t first, const uint8_t *tiles, uint16_t count)
{
    vdp_command(VDP_WRITE_VRAM | first * SMS_TILE_BYTES);
    for (; count > 0; count--, tiles += SMS_TILE_BYTES)
        sms_vdp_send(SMS_TILE_BYTES, tiles);
}
