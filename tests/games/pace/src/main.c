/*
 * Shows each frame's number twice, in a polygon and in the back screen. Holding A makes the master
 * too slow for any rate, B does the same to VDP1, and C ties up the slave. X, Y and Z set the rate.
 */
#include "saturn/timer.h"

#include <dn/dn.h>

enum { TICKS_PER_SECOND = 30, HEAVY_QUADS = 18 };

static DnCommand band(int16_t top, int16_t bottom, uint16_t colour)
{
    return (DnCommand){ .control = DN_CMD_POLYGON,
                        .mode = DN_MODE_UNTEXTURED,
                        .colour = colour,
                        .corners = { { 0, top }, { 319, top }, { 319, bottom }, { 0, bottom } } };
}

static void dawdle(void *unused)
{
    (void)unused;
    dn_delay(DN_MILLISECONDS(500));
}

static void obey(const DnPad *pad)
{
    if (pad->pressed & DN_BUTTON_X)
        dn_frame_set_rate(DN_60_FPS);
    if (pad->pressed & DN_BUTTON_Y)
        dn_frame_set_rate(DN_30_FPS);
    if (pad->pressed & DN_BUTTON_Z)
        dn_frame_set_rate(DN_20_FPS);
    if (pad->pressed & DN_BUTTON_C)
        dn_job_start(dawdle, NULL);
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .ticks_per_second = TICKS_PER_SECOND }));
    const DnPad *pad = dn_pad(DN_PORT_1);
    for (int ticks = 0;;) {
        DnFrame *frame = dn_frame_begin();
        for (; dn_frame_tick(frame); ticks++)
            obey(pad);
        if (pad->held & DN_BUTTON_A)
            dn_delay(DN_MILLISECONDS(58));
        for (int i = 0; pad->held & DN_BUTTON_B && i < HEAVY_QUADS; i++)
            *dn_vdp1_commands(frame, DN_LAYER_BACK, 1) = band(0, 199, DN_RGB(31, 0, 31));

        uint16_t colour = DN_RGB(0, dn_frame_number(frame) % 32, 0);
        dn_vdp2_set_back_colour(colour);
        DnCommand picture = band(0, 199, colour);
        dn_vdp1_sort(dn_view_begin(frame, &(DnCamera){ 0 }), DN_VEC3(0, 0, -1), &picture, NULL);
        dn_frame_count(frame, "ticks", ticks);
        dn_frame_count(frame, "blend", dn_frame_blend(frame));
        dn_frame_end(frame);
    }
}
