/* saturn/scsp_registers.h: the sound chip's registers (SCSP User's Manual, chapter 4). */
#pragma once

#include "saturn/sh2.h"

#define SCSP_RAM ((volatile uint16_t *)0x25A00000)

typedef struct ScspSlot {
    uint16_t control; /* Keys, loop, sample size and address bits 19 to 16. */
    uint16_t address;
    uint16_t loop_start;
    uint16_t loop_end;
    uint16_t rates;
    uint16_t release;
    uint16_t level;
    uint16_t modulation;
    uint16_t pitch;
    uint16_t lfo;
    uint16_t dsp_send;
    uint16_t mix; /* High byte: the slot's own output. Low byte: the DSP output of its number. */
    uint16_t unused[4];
} ScspSlot;

#define SCSP_SLOTS ((volatile ScspSlot *)0x25B00000)
#define SCSP_MASTER DN_REG16(0x25B00400)
#define SCSP_DSP_RING DN_REG16(0x25B00402)
#define SCSP_TIMER_A DN_REG16(0x25B00418)
#define SCSP_68000_INTERRUPT_ENABLE DN_REG16(0x25B0041E)
#define SCSP_INTERRUPT_ENABLE DN_REG16(0x25B0042A)
#define SCSP_INTERRUPT_RESET DN_REG16(0x25B0042E)
#define SCSP_DSP_COEFFICIENTS ((volatile uint16_t *)0x25B00700)
#define SCSP_DSP_ADDRESSES ((volatile uint16_t *)0x25B00780)
#define SCSP_DSP_PROGRAM ((volatile uint16_t *)0x25B00800)
#define SCSP_DSP_OUTPUTS ((volatile uint16_t *)0x25B00EC0)

enum {
    SCSP_CONTROL_APPLY_KEYS = 0x1000,
    SCSP_CONTROL_KEY_ON = 0x0800,
    SCSP_CONTROL_LOOP = 0x0020,
    SCSP_CONTROL_8_BIT = 0x0010,
    SCSP_CONTROL_ADDRESS = 0x000F,
    SCSP_RELEASE_NO_KEY_SCALING = 0x3C00,
    SCSP_MASTER_4_MBIT = 0x0200,
    SCSP_MASTER_FULL_VOLUME = 0x000F,
    SCSP_INTERRUPT_TIMER_A = 0x0040,
    SCSP_INTERRUPT_ALL = 0x07FF,

    /* In either byte of `mix`. */
    SCSP_MIX_FULL = 0xE0,
    SCSP_MIX_FADE_RIGHT = 0x10,
    SCSP_MIX_LEFT = 0x1F,
    SCSP_MIX_RIGHT = 0x0F,

    SCSP_DSP_STEPS = 128,
    SCSP_DSP_STEP_WORDS = 4,
    SCSP_DSP_OUTPUT_COUNT = 16,
};

static inline void scsp_fill(volatile uint16_t *words, uint16_t value, int count)
{
    while (count-- > 0)
        *words++ = value;
}

/* DSP outputs 0 to 3 are two stereo pairs. Their levels share a word with slots 0 to 3. */
enum { SCSP_OUTPUT_CD = 0, SCSP_OUTPUT_REVERB = 2, SCSP_OUTPUTS_USED = 4 };

static inline uint16_t scsp_dsp_return(int slot)
{
    if (slot >= SCSP_OUTPUTS_USED)
        return 0;
    return SCSP_MIX_FULL | (slot & 1 ? SCSP_MIX_RIGHT : SCSP_MIX_LEFT);
}
