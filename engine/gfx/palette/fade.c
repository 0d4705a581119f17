/* Effects on the whole picture, through VDP2's two colour offsets. */
#include "gfx/palette/end_frame.h"
#include "gfx/palette/ramp.h"
#include "saturn/vdp2_layers.h"

#include <dn/palette.h>

enum { FULL = 255, CHANNEL_BITS = 5, CHANNEL_MOST = 31 };

static DnRamp brightness, flash, blackout;
static uint16_t flash_colour;
static bool was_active;

void dn_fade_to(DnFixed level, DnFixed seconds)
{
    dn_ramp_aim(&brightness, dn_clamp(level, -DN_FIXED_ONE, DN_FIXED_ONE), seconds);
    if (seconds <= 0)
        brightness.value = brightness.goal;
    was_active = true;
}

bool dn_fade_is_busy(void)
{
    return dn_ramp_is_moving(&brightness);
}

void dn_flash(uint16_t colour, DnFixed seconds)
{
    flash = (DnRamp){ DN_FIXED_ONE, 0, seconds };
    flash_colour = colour;
}

void dn_blackout(DnFixed depth, DnFixed seconds)
{
    dn_ramp_aim(&blackout, dn_clamp(depth, 0, DN_FIXED_ONE), seconds);
    if (seconds <= 0)
        blackout.value = blackout.goal;
    was_active = true;
}

DnFixed dn_blackout_depth(void)
{
    return blackout.value;
}

void dn_fade_end_frame(DnFixed seconds)
{
    dn_ramp_step(&brightness, seconds);
    dn_ramp_step(&blackout, seconds);
    bool is_active = brightness.value || flash.value || blackout.value;
    if (!is_active && !was_active)
        return;
    was_active = is_active;

    int sprites[3], backgrounds[3];
    unsigned colour = flash_colour;
    for (int i = 0; i < 3; i++, colour >>= CHANNEL_BITS) {
        int channel = (int)(colour & CHANNEL_MOST) * FULL / CHANNEL_MOST;
        sprites[i] = dn_fixed_round(brightness.value * FULL + flash.value * channel);
        backgrounds[i] = sprites[i] - dn_fixed_round(blackout.value * FULL);
    }
    dn_vdp2_set_colour_offsets(sprites, backgrounds);
    /* Afterwards, so that its first frame is its brightest. */
    dn_ramp_step(&flash, seconds);
}
