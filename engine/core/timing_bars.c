/* One bar for each processor, on a dark track that stands for its budget. */
#include "core/timing_bars.h"

#include <dn/vdp1.h>

enum {
    BAR_COUNT = 3,
    LEFT = 16,
    TOP = DN_SCREEN_HEIGHT - 24,
    BAR_HEIGHT = 3,
    BAR_PITCH = 4,
    BUDGET_WIDTH = 200,
    LONGEST_BAR = DN_SCREEN_WIDTH - 2 * LEFT,
};

static bool shown;

void dn_show_timing_bars(bool show)
{
    shown = show;
}

static DnCommand rectangle(int x, int y, int width, int height, uint16_t colour)
{
    int16_t left = (int16_t)x;
    int16_t top = (int16_t)y;
    int16_t right = (int16_t)(x + width - 1);
    int16_t bottom = (int16_t)(y + height - 1);
    return (DnCommand){
        .control = DN_CMD_POLYGON,
        .mode = DN_MODE_UNTEXTURED,
        .colour = colour,
        .corners = { { left, top }, { right, top }, { right, bottom }, { left, bottom } },
    };
}

static DnCommand bar(int row, uint32_t cycles, uint32_t budget, uint16_t colour)
{
    int width = dn_mul_div((int32_t)cycles, BUDGET_WIDTH, dn_max((int32_t)budget, 1));
    return rectangle(LEFT, TOP + row * BAR_PITCH, dn_clamp(width, 1, LONGEST_BAR), BAR_HEIGHT,
                     colour);
}

void dn_timing_bars_draw(DnFrame *frame)
{
    DnCommand *commands = shown ? dn_vdp1_commands(frame, DN_LAYER_FRONT, 1 + BAR_COUNT) : NULL;
    if (!commands)
        return;
    DnFrameStats stats = dn_frame_stats(0);
    commands[0] =
        rectangle(LEFT - 1, TOP - 1, BUDGET_WIDTH + 2, BAR_COUNT * BAR_PITCH + 1, DN_RGB(3, 3, 3));
    commands[1] = bar(0, stats.master_cycles, stats.cpu_budget, DN_RGB(31, 6, 6));
    commands[2] = bar(1, stats.slave_cycles, stats.cpu_budget, DN_RGB(6, 31, 6));
    commands[3] = bar(2, stats.vdp1_cycles, stats.vdp1_budget, DN_RGB(8, 14, 31));
}
