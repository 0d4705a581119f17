/* saturn/interrupt.h: the SCU's interrupts, which all go to the master. */
#pragma once

#include <stdint.h>

/** Bit numbers in the SCU's mask; the vector is 0x40 more. */
typedef enum DnInterrupt {
    DN_INTERRUPT_VBLANK_IN,
    DN_INTERRUPT_VBLANK_OUT,
    DN_INTERRUPT_HBLANK_IN,
    DN_INTERRUPT_TIMER_0,
    DN_INTERRUPT_TIMER_1,
    DN_INTERRUPT_DSP_END,
    DN_INTERRUPT_SOUND,
    DN_INTERRUPT_SMPC,
    DN_INTERRUPT_LIGHT_GUN,
    DN_INTERRUPT_DMA_2_END,
    DN_INTERRUPT_DMA_1_END,
    DN_INTERRUPT_DMA_0_END,
    DN_INTERRUPT_DMA_ILLEGAL,
    DN_INTERRUPT_DRAW_END,
    DN_INTERRUPT_COUNT,
} DnInterrupt;

/** An ordinary C function. It runs with interrupts masked: be brief, and do not use the divider. */
typedef void (*DnInterruptHandler)(void);

/**
 * Sets the one handler of `source` and unmasks it; NULL masks it. The SMPC's and DMA's are taken
 * by their drivers. The two V-blank handlers are the frame loop's: others use a field task.
 */
void dn_interrupt_set(DnInterrupt source, DnInterruptHandler handler);

/** The SH-2's own timer interrupts through this vector, which the SCU does not use. */
#define DN_ALARM_VECTOR 0x4E

/** Stops the SCU's timers and DSP, and masks every source but V-blank-in. Start-up does this. */
void dn_interrupt_init(void);

/** Masks every source for good. */
void dn_interrupt_stop(void);

/** After dn_interrupt_stop: waits for the next V-blank-in, or for as long as a field lasts. */
void dn_interrupt_poll_vblank_in(void);

/** For the vector table: serves `source`, with interrupts masked. */
void dn_interrupt_dispatch(DnInterrupt source);
