/* The sound chip's slots and timer. */
#include "saturn/scsp.h"

#include "saturn/interrupt.h"
#include "saturn/scsp_registers.h"
#include "saturn/timer.h"

#include <dn/fixed.h>
#include <dn/screen.h>

enum {
    ADDRESS_MASK = 0xFFFFF,
    PITCH_OCTAVE_SHIFT = 11,
    MIN_OCTAVE = -6, /* Below this a tick is no whole number of 1/256 samples. */
    MAX_OCTAVE = 5,
    LFO_6_HZ_TRIANGLE = 20 << 10 | 2 << 8,
    LFO_DEPTH_SHIFT = 5,
    TICK_CYCLES = (uint64_t)DN_CYCLES_PER_SECOND * DN_SOUND_TICK_SAMPLES / DN_SOUND_CHIP_RATE,
};

/* Reading the chip is slow. */
static uint16_t controls[DN_SOUND_VOICES];

static void set_control(int slot, uint16_t control)
{
    SCSP_SLOTS[slot].control = controls[slot] = control;
}

static uint16_t lfo_word(int depth)
{
    return (uint16_t)(LFO_6_HZ_TRIANGLE | depth << LFO_DEPTH_SHIFT);
}

void dn_scsp_key_on(int slot, const DnScspPatch *patch)
{
    volatile ScspSlot *registers = &SCSP_SLOTS[slot];
    const DnWave *wave = &patch->wave;
    registers->address = (uint16_t)wave->address;
    registers->loop_start = wave->loop_start;
    registers->loop_end = wave->end;
    registers->rates = patch->rates;
    registers->release = patch->release | SCSP_RELEASE_NO_KEY_SCALING;
    registers->lfo = lfo_word(patch->vibrato);
    registers->dsp_send = patch->reverb;
    set_control(slot, SCSP_CONTROL_KEY_ON | (wave->flags & DN_WAVE_LOOP ? SCSP_CONTROL_LOOP : 0) |
                          (wave->flags & DN_WAVE_8_BIT ? SCSP_CONTROL_8_BIT : 0) |
                          wave->address >> 16);
}

void dn_scsp_key_off(int slot, bool cut)
{
    if (cut)
        SCSP_SLOTS[slot].release = SCSP_RELEASE_NO_KEY_SCALING | DN_RATE_FASTEST;
    set_control(slot, controls[slot] & ~SCSP_CONTROL_KEY_ON);
}

void dn_scsp_apply_keys(void)
{
    SCSP_SLOTS->control = controls[0] | SCSP_CONTROL_APPLY_KEYS;
}

void dn_scsp_set_address(int slot, uint32_t address)
{
    SCSP_SLOTS[slot].address = (uint16_t)address;
    set_control(slot, (controls[slot] & ~SCSP_CONTROL_ADDRESS) | (address & ADDRESS_MASK) >> 16);
}

uint32_t dn_scsp_set_pitch(int slot, int pitch)
{
    static const uint16_t octave_speeds[] = { 1, 2, 4, 8, 16, 32, 64, 128, 256, 512, 1024, 2048 };
    uint32_t above = (uint32_t)dn_clamp(pitch - MIN_OCTAVE * DN_PITCH_OCTAVE, 0,
                                        (MAX_OCTAVE - MIN_OCTAVE + 1) * DN_PITCH_OCTAVE - 1);
    uint32_t octave = above / DN_PITCH_OCTAVE, x = above % DN_PITCH_OCTAVE;
    /* The chip's fraction is linear: 2^x - 1 by a cubic, good to 0.02%. */
    uint32_t fraction = (((x * 81 + 230 * 1024) / 256 * x + 713 * 4096) / 256 * x + 8192) / 16384;
    SCSP_SLOTS[slot].pitch = (((octave + MIN_OCTAVE) & 0xF) << PITCH_OCTAVE_SHIFT) | fraction;
    return (1024 + fraction) * octave_speeds[octave];
}

void dn_scsp_set_loss(int slot, int loss)
{
    SCSP_SLOTS[slot].level = (uint16_t)loss;
}

void dn_scsp_set_pan(int slot, int steps)
{
    int pan = steps < 0 ? SCSP_MIX_FADE_RIGHT - steps : steps;
    SCSP_SLOTS[slot].mix = (uint16_t)((SCSP_MIX_FULL | pan) << 8 | scsp_dsp_return(slot));
}

void dn_scsp_set_vibrato(int slot, int depth)
{
    SCSP_SLOTS[slot].lfo = lfo_word(depth);
}

/* ---- The tick ---- */

static void (*on_tick)(uint32_t elapsed);
static uint32_t tick_due; /* When the last one should have come, by dn_cycles. */

static void handle_timer(void)
{
    SCSP_INTERRUPT_RESET = SCSP_INTERRUPT_TIMER_A;
    /*
     * The chip counts no missed ticks, so judge them by the CPU's clock. An interrupt is never
     * early, so one that seems so corrects the estimate; creeping later covers the clocks' drift.
     */
    const int32_t tick = dn_screen_width() > DN_SCREEN_WIDTH ? TICK_CYCLES * 65 / 61 : TICK_CYCLES;
    int32_t late = (int32_t)(dn_cycles() - tick_due);
    uint32_t elapsed = 0;
    for (; late > tick - tick / 16; late -= tick)
        elapsed++;
    tick_due += elapsed * tick + (uint32_t)dn_min(late, tick / 256);
    if (elapsed)
        on_tick(elapsed);
}

void dn_scsp_start_ticks(void (*tick)(uint32_t elapsed))
{
    on_tick = tick;
    /* Left to wrap by itself, the 8-bit timer cannot drift from the slots. */
    SCSP_TIMER_A = 0;
    tick_due = dn_cycles();
    SCSP_INTERRUPT_RESET = SCSP_INTERRUPT_TIMER_A;
    SCSP_INTERRUPT_ENABLE = SCSP_INTERRUPT_TIMER_A;
    dn_interrupt_set(DN_INTERRUPT_SOUND, handle_timer);
}

uint32_t dn_scsp_lock(void)
{
    return dn_interrupts_disable();
}

void dn_scsp_unlock(uint32_t lock)
{
    dn_interrupts_restore(lock);
}
