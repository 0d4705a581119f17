#include "core/present.h"
#include "core/reload.h"
#include "core/scenes.h"
#include "core/system.h"
#include "core/timing_bars.h"
#include "format/memory_map.h"
#include "gfx/list/compose.h"
#include "gfx/list/queue.h"
#include "gfx/map/end_frame.h"
#include "gfx/palette/end_frame.h"
#include "gfx/text.h"
#include "saturn/clock.h"
#include "saturn/scsp.h"
#include "saturn/timer.h"
#include "saturn/vdp2.h"

#include <dn/arena.h>
#include <dn/assert.h>
#include <dn/pad.h>
#include <dn/vdp1.h>
#include <string.h>

enum {
    DEFAULT_TICKS_PER_SECOND = 60,
    MAX_TICKS_PER_SECOND = 240,
    DEFAULT_FRAME_ARENA_SIZE = 48 * 1024,
    LONGEST_FRAMES_PER_SECOND = 5,
};

struct DnFrame {
    uint32_t number;
    bool open;
    DnFrameRate rate;
    int ticks_per_second;
    /*
     * How far the frame is ahead of the last step. A field adds ticks_per_second and a step takes
     * away the fields in a second, so nothing is ever rounded.
     */
    int lead;
    int fields; /* Since the previous frame. */
    uint32_t late_fields_seen;
    uint32_t busy_since; /* Moved on by each wait. */
};

static DnFrame the_frame;

static bool is_rate(DnFrameRate rate)
{
    return rate >= DN_60_FPS && rate <= DN_20_FPS;
}

static void quicken_clock(void)
{
    extern char dn_low_free[]; /* From link.ld. */
    dn_clock_quicken();
    memset((void *)DN_LOW_RAM_START, 0, (uintptr_t)dn_low_free - DN_LOW_RAM_START);
}

DnResult dn_init(const DnConfig *config)
{
    DnConfig chosen = config ? *config : (DnConfig){ 0 };
    DnFrameRate rate = chosen.frame_rate ? chosen.frame_rate : DN_60_FPS;
    if (the_frame.rate || !is_rate(rate) || chosen.ticks_per_second > MAX_TICKS_PER_SECOND ||
        !dn_vdp2_choose_screen(chosen.screen_width, chosen.screen_height))
        return DN_ERR_ARGUMENT;
    if (dn_screen_width() > DN_SCREEN_WIDTH)
        quicken_clock();

    DnResult result = dn_system_init(chosen.frame_arena_size ? chosen.frame_arena_size
                                                             : DEFAULT_FRAME_ARENA_SIZE);
    if (result != DN_OK)
        return result;
    the_frame.rate = rate;
    the_frame.ticks_per_second =
        chosen.ticks_per_second ? chosen.ticks_per_second : DEFAULT_TICKS_PER_SECOND;
    dn_present_init();
    dn_scsp_init();
    dn_light_set(NULL);
    return dn_scene_init();
}

/* Time follows the frames that are shown, not the clock, so that it is even while they are. */
static void advance_time(DnFrame *frame)
{
    uint32_t late = dn_present_late_fields() - frame->late_fields_seen;
    frame->late_fields_seen += late;
    bool stalled =
        (frame->rate + late) * LONGEST_FRAMES_PER_SECOND > (uint32_t)dn_fields_per_second();
    frame->fields = (int)(frame->rate + (stalled ? 0 : late));
    /* A game that skips dn_frame_tick, as in a pause, is not owed those steps. */
    frame->lead = dn_min(frame->lead, dn_fields_per_second() - 1);
    frame->lead += frame->fields * frame->ticks_per_second;
}

DnFrame *dn_frame_begin(void)
{
    DnFrame *frame = &the_frame;
    DN_ASSERT(frame->rate, "call dn_init before dn_frame_begin");
    DN_ASSERT(!frame->open, "call dn_frame_end before the next dn_frame_begin");
    frame->open = true;

    uint32_t arrived = dn_cycles();
    dn_present_wait_shown(1);
    dn_reload_poll();
    frame->busy_since = frame->number ? frame->busy_since + (dn_cycles() - arrived) : dn_cycles();

    advance_time(frame);
    dn_arena_reset(dn_arena_frame());
    dn_compose_begin();
    return frame;
}

bool dn_frame_tick(DnFrame *frame)
{
    if (frame->lead < dn_fields_per_second())
        return false;
    frame->lead -= dn_fields_per_second();
    dn_input_step();
    return true;
}

DnFixed dn_frame_blend(const DnFrame *frame)
{
    /* With a whole number of steps in every frame there is nothing to smooth, and no need to lag.
     */
    int second = dn_fields_per_second();
    if ((int)frame->rate * frame->ticks_per_second % second == 0 && frame->lead == 0)
        return DN_FIXED_ONE;
    return dn_fixed_div(dn_min(frame->lead, second), second);
}

DnFixed dn_frame_seconds(const DnFrame *frame)
{
    return dn_fixed_div(frame->fields, dn_fields_per_second());
}

uint32_t dn_frame_number(const DnFrame *frame)
{
    return frame->number;
}

void dn_frame_start_drawing(DnFrame *frame)
{
    DN_ASSERT(frame == &the_frame && frame->open, "call dn_frame_begin first");
    dn_work_start();
}

static void finish_effects(DnFrame *frame)
{
    if (dn_text_end_frame)
        dn_text_end_frame(frame);
    if (dn_palette_end_frame)
        dn_palette_end_frame(dn_frame_seconds(frame));
    if (dn_fade_end_frame)
        dn_fade_end_frame(dn_frame_seconds(frame));
}

void dn_frame_end(DnFrame *frame)
{
    DN_ASSERT(frame == &the_frame && frame->open, "call dn_frame_begin before dn_frame_end");
    finish_effects(frame);
    dn_timing_bars_draw(frame);
    DnComposed composed = dn_compose_end(dn_present_first_dirty_line(frame->number));
    uint32_t composed_at = dn_cycles();
    if (dn_map_end_frame)
        composed.slave_cycles += dn_map_end_frame();
    DnListExtent list = composed.list;
    DnFrameStats stats = {
        .number = frame->number,
        .quads = composed.quads,
        .dropped = list.dropped,
        .list_bytes = list.commands_end + list.size - list.tables_start,
        .list_capacity = list.size,
        .master_cycles = composed_at - frame->busy_since - composed.master_wait_cycles,
        .slave_cycles = composed.slave_cycles,
    };
    dn_vdp1_wait();
    /* The transfer stalls the master, and so counts towards the next frame. */
    frame->busy_since = dn_cycles();
    dn_present_send(list, &stats, frame->rate);
    frame->number++;
    frame->open = false;
}

void dn_frame_flush(void)
{
    dn_present_wait_shown(0);
}

void dn_frame_set_rate(DnFrameRate rate)
{
    DN_ASSERT(is_rate(rate), "%d is not a DnFrameRate", rate);
    the_frame.rate = rate;
}

int dn_ticks_per_second(void)
{
    return the_frame.ticks_per_second;
}
