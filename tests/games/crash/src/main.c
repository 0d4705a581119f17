/* Goes wrong in the way that -D FAULT names. Tests find lines by their comments. */
#include "saturn/dma.h"
#include "saturn/field.h"
#include "saturn/interrupt.h"
#include "saturn/smpc.h"
#include <dn/dn.h>

#ifndef FAULT
#define FAULT fail_assertion
#endif

#define SPARE_VRAM ((volatile void *)0x25C70000)
#define CASE(name) __attribute__((noinline)) void name(__attribute__((unused)) void *data)

static volatile int lives = -1;
static volatile uintptr_t odd_address = 0x06010001;
static uint32_t words[2];

CASE(fail_assertion)
{
    DN_ASSERT(lives >= 0, "the player has %d lives", lives); /* fail_assertion */
}

CASE(fail_check)
{
    DnFile file;
    DN_CHECK(dn_file_find("MISSING.DAT", &file)); /* fail_check */
}

CASE(misalign)
{
    *(volatile uint32_t *)odd_address = 1; /* misalign */
    /* The exception comes a little late, and must still find the CPU in this function. */
    __asm__ volatile("nop\n\tnop\n\tnop" ::: "memory");
}

CASE(run_data)
{
    __asm__ volatile(".word 0xFFFF");
}

static int descend(volatile int *above)
{
    volatile int frame[10] = { *above };
    return lives ? descend(frame) + frame[1] : 0;
}

CASE(recurse)
{
    lives = descend(&lives);
}

CASE(overflow_briefly)
{
    volatile char large[26000];
    for (size_t i = 0; i < sizeof large; i++)
        large[i] = 0;
}

CASE(exit_with_5)
{
    dn_exit(5);
}

CASE(dma_from_low_ram)
{
    dn_dma_start(DN_DMA_1, SPARE_VRAM, dn_arena_alloc(dn_arena_scene(DN_RAM_LOW), 8), 8);
}

static void start_dma(void)
{
    dn_dma_start(DN_DMA_1, SPARE_VRAM, words, sizeof words);
}

static void start_dma_twice(void)
{
    start_dma();
    start_dma();
}

static void start_dma_and_wait(void)
{
    start_dma();
    dn_dma_wait(DN_DMA_1);
}

static void issue_command(void)
{
    dn_smpc_issue(DN_SMPC_RESET_ENABLE);
}

static void run_command(void)
{
    dn_smpc_command(DN_SMPC_RESET_ENABLE);
}

CASE(dma_once)
{
    start_dma();
}

CASE(dma_twice_in_a_handler)
{
    dn_interrupt_set(DN_INTERRUPT_VBLANK_OUT, start_dma_twice);
}

CASE(dma_wait_in_a_handler)
{
    dn_interrupt_set(DN_INTERRUPT_VBLANK_OUT, start_dma_and_wait);
}

CASE(dma_odd_copy)
{
    dn_dma_copy(SPARE_VRAM, words, 3);
}

CASE(smpc_once)
{
    issue_command();
}

CASE(smpc_at_vblank_in)
{
    dn_interrupt_set(DN_INTERRUPT_VBLANK_IN, issue_command);
}

/* The pads are being read then. */
CASE(smpc_at_vblank_out)
{
    dn_interrupt_set(DN_INTERRUPT_VBLANK_OUT, issue_command);
}

CASE(smpc_wait_in_a_handler)
{
    dn_interrupt_set(DN_INTERRUPT_VBLANK_OUT, run_command);
}

static void divide(void)
{
    lives = dn_fixed_div(lives, 3);
}

CASE(divide_in_a_task)
{
    static DnFieldTask task = { .run = divide };
    dn_field_task_add(&task);
}

int main(void)
{
#ifndef BEFORE_INIT
    DN_CHECK(dn_init(NULL));
    dn_frame_end(dn_frame_begin());
#endif
#ifdef ON_SLAVE
    dn_job_start(FAULT, NULL);
#else
    FAULT(NULL);
#endif
    for (int field = 0; field < 10; field++)
        dn_field_wait();
    return 0;
}
