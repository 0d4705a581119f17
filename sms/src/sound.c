#include <sms/sound.h>

#include "ports.h"

#define SELECT 0x80
#define SELECT_VOLUME 0x10
#define CHANNEL_SHIFT 5

void sms_tone(uint8_t channel, uint16_t pitch, uint8_t volume)
{
    uint8_t select = SELECT | channel << CHANNEL_SHIFT;
    PORT_SOUND = select | (pitch & 0x0F);
    PORT_SOUND = pitch >> 4 & 0x3F;
    PORT_SOUND = select | SELECT_VOLUME | (~volume & 0x0F); /* The chip counts attenuation. */
}
