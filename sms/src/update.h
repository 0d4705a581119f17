/* The parts of an update, as the frame loop and the interrupt see them. */
#pragma once

#include <sms/picture.h>

enum { EYE_LEFT, EYE_RIGHT };

/* As in the VDP's table. Without glasses there is only a left eye. sprite.s knows this layout. */
typedef struct SpriteList {
    uint8_t count;
    uint8_t y[SMS_SPRITES + 1];             /* The line above the sprite's first. */
    uint8_t x_and_tile[2][2 * SMS_SPRITES]; /* By eye. */
} SpriteList;

/* The list being filled; the interrupt shows the other. */
extern SpriteList *sms_sprite_list;

/* For the interrupt. */
void sms_sprites_swap(void);
void sms_sprites_upload(uint8_t eye);
void sms_palettes_upload(void);
void sms_text_upload(void);

void sms_pads_read(void);

/* Called by crt0.s. */
void sms_start(void);
void sms_interrupt(void);
