#include "gfx/level/pace.h"

#include "format/vdp1_costs.h"
#include "gfx/level/cluster.h"
#include "saturn/sh2.h"

#define TYPICAL_SLOWNESS DN_FIX(2.1)

enum { SAMPLE_EVERY = 8 };

void dn_pace_sample(DnPace *pace, const DnCommand *commands, int count)
{
    /* By address, so that a short run counts no more than its share. */
    int first = (int)(-((uintptr_t)commands / sizeof *commands) % SAMPLE_EVERY);
    for (int i = first; i < count; i += SAMPLE_EVERY) {
        const DnCommand *command = &commands[i];
        if (command->control & DN_CMD_SKIP)
            continue;
        const DnPoint *at = command->corners;
        int32_t lines = dn_line_steps(&at[0], &at[3]) + 1;
        int32_t pixels = dn_abs(at[1].x - at[0].x) + dn_abs(at[1].y - at[0].y) + 1;
        int32_t texels = 0;
        if ((command->control & DN_CMD_KIND_MASK) == DN_CMD_TEXTURED_QUAD)
            texels = (command->size >> 8) * 8;
        if (dn_line_steps(&at[0], &at[1]) < texels)
            texels = (int32_t)((uint32_t)texels / 2);
        int32_t emulated = DN_COST_COMMAND + DN_COST_COLOUR_TABLE +
                           lines * (DN_COST_LINE + pixels * DN_COST_PIXEL);
        int32_t shading =
            command->mode & DN_MODE_GOURAUD ? pixels * DN_COST_CONSOLE_GOURAUD_PIXEL : 0;
        DnPaceSample *sample = dn_uncached(&pace->samples[dn_cpu()]);
        sample->emulated += emulated;
        sample->console +=
            emulated + lines * (DN_COST_CONSOLE_LINE + texels * DN_COST_CONSOLE_TEXEL + shading);
    }
}

DnFixed dn_pace_update(DnPace *pace)
{
    DnPaceSample *samples = dn_uncached(&pace->samples[0]);
    int32_t emulated = samples[0].emulated + samples[1].emulated;
    if (pace->slowness == 0)
        pace->slowness = TYPICAL_SLOWNESS;
    if (emulated > 0)
        pace->slowness = dn_fixed_lerp(
            pace->slowness, dn_fixed_div(samples[0].console + samples[1].console, emulated),
            DN_FIXED_ONE / 5);
    samples[0] = samples[1] = (DnPaceSample){ 0 };
    return pace->slowness;
}
