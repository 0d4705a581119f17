/*
 * The list is double-buffered: the CPUs build one copy in work RAM while VDP1 draws the other from
 * its own memory. DMA moves it across once VDP1 is done, so neither ever stalls the other, and VRAM
 * is left to textures.
 */
#include "core/present.h"

#include "format/mailbox.h"
#include "saturn/dma.h"
#include "saturn/field.h"
#include "saturn/interrupt.h"
#include "saturn/sh2.h"
#include "saturn/timer.h"
#include "saturn/vdp1.h"
#include "saturn/vdp2.h"

#include <dn/vdp1.h>
#include <string.h>

enum {
    NTSC_LINES = 263,
    PAL_LINES = 313,
    CYCLES_PER_LINE = 1708,
    WIDE_CYCLES_PER_LINE = 1820,
    LINES_BEFORE_DRAWING = 2, /* Of each frame, lost to the swap. */
    RECORDS = 16,             /* The history, and the frames on their way. */
};

typedef enum ListState { LIST_NONE, LIST_SENDING, LIST_READY } ListState;

/* Of the frame buffer that is not on the screen. */
typedef enum BufferState {
    BUFFER_FREE,
    BUFFER_DRAWING,
    BUFFER_DRAWN,
    BUFFER_SWAP_REQUESTED,
    BUFFER_SWAPPING,
} BufferState;

typedef struct Record {
    DnFrameStats stats;
    DnFrameRate rate;
    int32_t counters[DN_MAILBOX_COUNTERS];
} Record;

static volatile ListState list_state;
static volatile BufferState buffer_state;
static volatile uint32_t frames_sent, frames_shown, late_fields;
static volatile bool in_blank = true;
static uint32_t swap_field, send_time, draw_time, transfer_cycles;
static int lines_per_field, cycles_per_line, erased_lines;
static Record records[RECORDS];
static int32_t counters[DN_MAILBOX_COUNTERS];

static DnMailbox *const mailbox = (DnMailbox *)DN_MAILBOX_ADDRESS;

/* The record of the frame that is being drawn or waits to be shown. */
static Record *hidden_frame(void)
{
    return &records[frames_shown % RECORDS];
}

static void start_drawing_if_ready(void)
{
    if (buffer_state != BUFFER_FREE || list_state != LIST_READY)
        return;
    buffer_state = BUFFER_DRAWING;
    list_state = LIST_NONE;
    draw_time = dn_cycles();
    dn_vdp1_start();
}

static void request_swap_if_due(void)
{
    bool due = dn_field_count() + 1 - swap_field >= hidden_frame()->rate;
    if (buffer_state == BUFFER_DRAWN && due && !in_blank && dn_vdp1_request_swap())
        buffer_state = BUFFER_SWAP_REQUESTED;
}

static void publish(const Record *record)
{
    DnMailboxFrame *row = &mailbox->frames[frames_shown % DN_MAILBOX_FRAMES];
    row->fields = record->stats.fields;
    row->quads = record->stats.quads;
    row->master_cycles = record->stats.master_cycles;
    row->slave_cycles = record->stats.slave_cycles;
    row->vdp1_cycles = record->stats.vdp1_cycles;
    memcpy(row->counters, record->counters, sizeof row->counters);
    DN_BARRIER();
    mailbox->frames_written = ++frames_shown;
}

static void on_list_sent(void)
{
    if (list_state != LIST_SENDING)
        return;
    transfer_cycles = dn_cycles() - send_time;
    list_state = LIST_READY;
    mailbox->list_address = DN_VDP1_VRAM_ADDRESS;
    start_drawing_if_ready();
}

static void on_draw_end(void)
{
    if (buffer_state != BUFFER_DRAWING)
        return;
    if (DN_DEBUG)
        dn_vdp1_check_release();
    hidden_frame()->stats.vdp1_cycles = dn_cycles() - draw_time;
    buffer_state = BUFFER_DRAWN;
    request_swap_if_due();
}

static void on_blank(void)
{
    in_blank = true;
    if (buffer_state != BUFFER_SWAP_REQUESTED)
        return;
    buffer_state = BUFFER_SWAPPING;
    dn_vdp2_latch();

    Record *record = hidden_frame();
    record->stats.fields = frames_shown ? dn_field_count() - swap_field : record->rate;
    late_fields += record->stats.fields - record->rate;
    swap_field = dn_field_count();
    publish(record);
}

static void on_field_top(void)
{
    in_blank = false;
    if (buffer_state == BUFFER_SWAPPING) {
        dn_vdp1_finish_swap();
        buffer_state = BUFFER_FREE;
        start_drawing_if_ready();
    }
    request_swap_if_due();
}

void dn_present_init(void)
{
    dn_vdp2_init();
    lines_per_field = dn_vdp2_is_pal() ? PAL_LINES : NTSC_LINES;
    cycles_per_line = dn_screen_width() > DN_SCREEN_WIDTH ? WIDE_CYCLES_PER_LINE : CYCLES_PER_LINE;
    erased_lines = dn_vdp1_erased_lines(dn_screen_width(), lines_per_field - dn_screen_height());
    dn_vdp1_init(dn_screen_width(), dn_screen_height());
    dn_dma_on_end(DN_DMA_0, on_list_sent);
    dn_interrupt_set(DN_INTERRUPT_DRAW_END, on_draw_end);
    dn_interrupt_set(DN_INTERRUPT_VBLANK_IN, on_blank);
    dn_interrupt_set(DN_INTERRUPT_TIMER_0, on_field_top);

    /* Entering manual mode swaps once, which would cut off a list that had begun. */
    dn_field_wait();
    dn_field_wait();
    dn_vdp1_probe();
}

int dn_present_first_dirty_line(uint32_t number)
{
    /* Both buffers start with whatever the boot screen left. */
    return number < 2 ? 0 : dn_min(erased_lines, dn_screen_height());
}

/* The waits spin on cached variables, which keeps them off the bus. */
void dn_present_wait_shown(uint32_t frames)
{
    while (frames_sent - frames_shown > frames) {
    }
}

void dn_vdp1_wait(void)
{
    /* In this order, as a list passes from the one state to the other. */
    while (list_state != LIST_NONE) {
    }
    while (buffer_state == BUFFER_DRAWING) {
    }
}

static void start_transfer(DnListExtent list)
{
    static DnDmaEntry table[2] DN_ALIGNED(32);
    char *vram = (char *)DN_VDP1_VRAM_ADDRESS;
    table[0] = dn_dma_entry(vram, dn_list_image, list.commands_end);
    table[1] = dn_dma_entry(vram + list.tables_start, dn_list_image + list.tables_start,
                            list.size - list.tables_start);
    list_state = LIST_SENDING;
    mailbox->list_address = (uintptr_t)dn_list_image;
    mailbox->lists_sent = frames_sent;
    send_time = dn_cycles();
    dn_dma_start_table(DN_DMA_0, table, list.tables_start < list.size ? 2 : 1);
}

void dn_present_send(DnListExtent list, const DnFrameStats *stats, DnFrameRate rate)
{
    Record *record = &records[frames_sent % RECORDS];
    record->stats = *stats;
    record->rate = rate;
    memcpy(record->counters, counters, sizeof counters);
    uint32_t blank =
        (lines_per_field - dn_screen_height() + LINES_BEFORE_DRAWING) * cycles_per_line;
    record->stats.cpu_budget = rate * lines_per_field * cycles_per_line;
    record->stats.vdp1_budget = record->stats.cpu_budget - dn_max(blank, transfer_cycles);

    dn_vdp1_wait();
    if (DN_DEBUG)
        dn_vdp1_check_list(dn_list_image, list.size, list.commands_end);
    dn_vdp2_commit();
    frames_sent++;
    start_transfer(list);
}

uint32_t dn_present_late_fields(void)
{
    return late_fields;
}

int dn_fields_per_second(void)
{
    return lines_per_field == PAL_LINES ? 50 : 60;
}

DnFrameStats dn_frame_stats(int age)
{
    uint32_t shown = frames_shown;
    if ((uint32_t)age >= DN_FRAME_HISTORY || (uint32_t)age >= shown)
        return (DnFrameStats){ 0 };
    DN_BARRIER();
    return records[(shown - 1 - age) % RECORDS].stats;
}

DnFrameStats dn_frame_stats_early(void)
{
    return frames_sent ? records[(frames_sent - 1) % RECORDS].stats : (DnFrameStats){ 0 };
}

void dn_frame_count(DnFrame *frame, const char *name, int32_t value)
{
    (void)frame;
    for (int i = 0; i < DN_MAILBOX_COUNTERS; i++) {
        char *column = mailbox->counter_names[i];
        if (!*column)
            strncpy(column, name, DN_MAILBOX_COUNTER_NAME_SIZE - 1);
        if (strncmp(column, name, DN_MAILBOX_COUNTER_NAME_SIZE - 1) == 0) {
            counters[i] = value;
            return;
        }
    }
}
