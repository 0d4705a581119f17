/* The sound chip's start-up: all of it that a silent game links. */
#include "saturn/scsp.h"

#include "saturn/scsp_registers.h"
#include "saturn/smpc.h"

enum {
    M68K_BRANCH_TO_SELF = 0x60FE,
    M68K_LOOP = DN_SOUND_RAM_ASSETS - 4,
    M68K_EXCEPTIONS = 48,
};

volatile uint16_t *dn_scsp_ram(uint32_t address)
{
    return &SCSP_RAM[address / 2];
}

/* The chip is only guaranteed to work while its 68000 runs (Sega's bulletin 51). */
static DnResult park_68000(void)
{
    DnResult result = dn_smpc_command(DN_SMPC_SOUND_OFF);
    if (result != DN_OK)
        return result;
    /* The first vector is the stack pointer, so the stack grows down from the loop. */
    for (int vector = 0; vector < M68K_EXCEPTIONS; vector++) {
        SCSP_RAM[2 * vector] = 0;
        SCSP_RAM[2 * vector + 1] = M68K_LOOP;
    }
    *dn_scsp_ram(M68K_LOOP) = M68K_BRANCH_TO_SELF;
    return dn_smpc_command(DN_SMPC_SOUND_ON);
}

static void stop_dsp(void)
{
    scsp_fill(SCSP_DSP_PROGRAM, 0, SCSP_DSP_STEPS * SCSP_DSP_STEP_WORDS);
    scsp_fill(SCSP_DSP_OUTPUTS, 0, SCSP_DSP_OUTPUT_COUNT);
}

static void silence_slots(void)
{
    for (volatile ScspSlot *slot = SCSP_SLOTS; slot < SCSP_SLOTS + DN_SOUND_VOICES; slot++) {
        scsp_fill(&slot->control, 0, offsetof(ScspSlot, unused) / 2);
        slot->release = SCSP_RELEASE_NO_KEY_SCALING | DN_RATE_FASTEST;
    }
    SCSP_SLOTS->control = SCSP_CONTROL_APPLY_KEYS;
}

DnResult dn_scsp_init(void)
{
    SCSP_MASTER = SCSP_MASTER_4_MBIT;
    /* A running DSP program may write anywhere, and a running 68000 may start anything again. */
    stop_dsp();
    DnResult result = park_68000();
    stop_dsp();
    silence_slots();
    SCSP_68000_INTERRUPT_ENABLE = 0;
    SCSP_INTERRUPT_ENABLE = 0;
    SCSP_INTERRUPT_RESET = SCSP_INTERRUPT_ALL;
    SCSP_MASTER = SCSP_MASTER_4_MBIT | SCSP_MASTER_FULL_VOLUME;
    return result;
}
