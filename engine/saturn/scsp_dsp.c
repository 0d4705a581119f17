/*
 * The sound chip's DSP. It scales CD audio finely, which the mixer does only in steps of 6 dB, and
 * reverberates: two all-pass filters feed four delay lines that are mixed into each other.
 *
 * Everything here is a weighted sum that goes to an output or into a delay line, so the program is
 * assembled from a table of sums.
 */
#include "saturn/scsp.h"

#include "saturn/scsp_registers.h"
#include "saturn/timer.h"

#include <dn/fixed.h>

/* An instruction is four words. */
enum { WORD_TEMP, WORD_INPUT, WORD_OUTPUT, WORD_ADDRESS };
enum {
    INPUT_TIMES_COEFFICIENT = 0x8000 | 1 << 13,
    INPUT_SOURCE_SHIFT = 6,
    INPUT_KEEP_READ = 0x0020, /* With the number of the register that keeps it. */
    OUTPUT_WRITE_MEMORY = 0x4000,
    OUTPUT_READ_MEMORY = 0x2000,
    OUTPUT_WRITE = 0x1000,
    OUTPUT_NUMBER_SHIFT = 8,
    OUTPUT_NEW_SUM = 0x0002,
    OUTPUT_ADD_TO_SUM = 0x0001,
    ADDRESS_COEFFICIENT_SHIFT = 9,
    ADDRESS_NUMBER_SHIFT = 2,

    CD_GAIN_STRIDE = 512, /* In one sample; more would click. */

    RING_16K_WORDS = 1 << 7,
    RING_UNIT = 8192,
    FLOAT_ZERO = 0x6000, /* Delay lines hold the DSP's own 16-bit floats. */
};

/* Sources: the taps, which are read from the delay lines first, and the chip's inputs. */
enum { PASS_1, PASS_2, DIFFUSED, A, A2, B, B2, C, C2, D, D2, TAP_COUNT };
enum { SEND = 0x20, CD_LEFT = 0x30, CD_RIGHT };

/* Where each line starts, in samples. The lengths are primes, so that echoes do not coincide. */
enum {
    LINE_PASS_1 = 0,
    LINE_PASS_2 = LINE_PASS_1 + 223 + 1,
    LINE_DIFFUSED = LINE_PASS_2 + 557 + 1,
    LINE_A = LINE_DIFFUSED + 1 + 1,
    LINE_B = LINE_A + 1607 + 2,
    LINE_C = LINE_B + 2053 + 2,
    LINE_D = LINE_C + 2617 + 2,
    LINES_END = LINE_D + 3251 + 2,
};

/* The four long lines are tapped twice, a sample apart: the mean of the two damps the treble. */
static const uint16_t taps[TAP_COUNT] = {
    LINE_PASS_2 - 1, LINE_DIFFUSED - 1, LINE_A - 1, LINE_B - 2,    LINE_B - 1,    LINE_C - 2,
    LINE_C - 1,      LINE_D - 2,        LINE_D - 1, LINES_END - 2, LINES_END - 1,
};

#define GAIN(value) ((int16_t)((value)*32767))
#define PASS 0.6
#define PASSED (1 - PASS * PASS)
#define FED_BACK (0.72 / 4) /* A Hadamard matrix halves, and so does the mean. */
#define WET 0.44
#define PAIR(tap, sign)                                                                            \
    { tap, GAIN((sign)*FED_BACK) },                                                                \
    {                                                                                              \
        (tap) + 1, GAIN((sign)*FED_BACK)                                                           \
    }
#define MIXED(b, c, d)                                                                             \
    {                                                                                              \
        { DIFFUSED, GAIN(0.5) }, PAIR(A, 1), PAIR(B, b), PAIR(C, c), PAIR(D, d)                    \
    }

typedef struct Sum {
    bool to_line;
    uint16_t target; /* The start of a line, or an output. */
    struct {
        uint8_t source;
        int16_t gain; /* 0 ends the list. */
    } terms[9];
} Sum;

/* These come first, so coefficients 0 and 1 are the volume. They start at next to nothing. */
static const Sum cd_sums[] = {
    { false, SCSP_OUTPUT_CD, { { CD_LEFT, 1 } } },
    { false, SCSP_OUTPUT_CD + 1, { { CD_RIGHT, 1 } } },
};

static const Sum reverb_sums[] = {
    { true, LINE_PASS_1, { { SEND, GAIN(1) }, { PASS_1, GAIN(PASS) } } },
    { true,
      LINE_PASS_2,
      { { SEND, GAIN(-PASS) }, { PASS_1, GAIN(PASSED) }, { PASS_2, GAIN(PASS) } } },
    { true,
      LINE_DIFFUSED,
      { { SEND, GAIN(PASS *PASS) }, { PASS_1, GAIN(-PASS *PASSED) }, { PASS_2, GAIN(PASSED) } } },
    { true, LINE_A, MIXED(1, 1, 1) },
    { true, LINE_B, MIXED(-1, 1, -1) },
    { true, LINE_C, MIXED(1, -1, -1) },
    { true, LINE_D, MIXED(-1, -1, 1) },
    { false, SCSP_OUTPUT_REVERB, { { A, GAIN(WET) }, { D, GAIN(-WET) } } },
    { false, SCSP_OUTPUT_REVERB + 1, { { B, GAIN(WET) }, { C, GAIN(WET) } } },
};

typedef struct Assembler {
    uint16_t step, coefficient, address;
} Assembler;

static Assembler after_cd;
static bool reverb_on;

static void emit(Assembler *as, uint16_t input, uint16_t output, uint16_t address)
{
    volatile uint16_t *words = &SCSP_DSP_PROGRAM[as->step++ * SCSP_DSP_STEP_WORDS];
    words[WORD_ADDRESS] = address;
    words[WORD_INPUT] = input;
    words[WORD_OUTPUT] = output;
}

static uint16_t new_address(Assembler *as, uint16_t sample)
{
    SCSP_DSP_ADDRESSES[as->address] = sample;
    return (uint16_t)(as->address++ << ADDRESS_NUMBER_SHIFT);
}

/* Memory is open to the DSP only on odd steps. */
static void align_for_memory(Assembler *as, size_t steps_before)
{
    if ((as->step + steps_before) % 2 == 0)
        emit(as, 0, 0, 0);
}

/* A read arrives two steps later. */
static void emit_taps(Assembler *as)
{
    for (int tap = 0; tap <= TAP_COUNT; tap++) {
        align_for_memory(as, 0);
        uint16_t keep = tap > 0 ? INPUT_KEEP_READ | (tap - 1) : 0;
        if (tap < TAP_COUNT)
            emit(as, keep, OUTPUT_READ_MEMORY, new_address(as, taps[tap]));
        else
            emit(as, keep, 0, 0);
    }
}

static void emit_sum(Assembler *as, const Sum *sum)
{
    size_t count = 0;
    while (count < DN_COUNT_OF(sum->terms) && sum->terms[count].gain)
        count++;
    if (sum->to_line)
        align_for_memory(as, count);
    for (size_t i = 0; i < count; i++) {
        SCSP_DSP_COEFFICIENTS[as->coefficient] = (uint16_t)sum->terms[i].gain;
        emit(as, INPUT_TIMES_COEFFICIENT | sum->terms[i].source << INPUT_SOURCE_SHIFT,
             i ? OUTPUT_ADD_TO_SUM : OUTPUT_NEW_SUM,
             (uint16_t)(as->coefficient++ << ADDRESS_COEFFICIENT_SHIFT));
    }
    if (sum->to_line)
        emit(as, 0, OUTPUT_WRITE_MEMORY, new_address(as, sum->target));
    else
        emit(as, 0, OUTPUT_WRITE | sum->target << OUTPUT_NUMBER_SHIFT, 0);
}

void dn_scsp_start_dsp(void)
{
    SCSP_DSP_RING = RING_16K_WORDS | DN_SOUND_RAM_WORK / RING_UNIT;
    for (size_t i = 0; i < DN_COUNT_OF(cd_sums); i++)
        emit_sum(&after_cd, &cd_sums[i]);
    uint32_t lock = dn_scsp_lock();
    for (int slot = 0; slot < SCSP_OUTPUTS_USED; slot++)
        SCSP_SLOTS[slot].mix |= scsp_dsp_return(slot);
    dn_scsp_unlock(lock);
}

void dn_scsp_set_cd_loss(int loss)
{
    /* The curve of a slot's level: straight within each halving. */
    uint32_t steps = (uint32_t)dn_clamp(loss, 0, DN_LOSS_SILENT);
    int32_t wanted = (int32_t)((32767 - steps % DN_LOSS_HALF * 1024) >> steps / DN_LOSS_HALF);
    static int32_t gain;
    while (gain != wanted) {
        gain += dn_clamp(wanted - gain, -CD_GAIN_STRIDE, CD_GAIN_STRIDE);
        scsp_fill(SCSP_DSP_COEFFICIENTS, (uint16_t)gain, DN_COUNT_OF(cd_sums));
        if (gain != wanted)
            dn_delay(DN_CYCLES_PER_SECOND / DN_SOUND_CHIP_RATE);
    }
}

void dn_scsp_set_reverb(bool on)
{
    if (on == reverb_on)
        return;
    reverb_on = on;
    Assembler as = after_cd;
    if (on) {
        scsp_fill(dn_scsp_ram(DN_SOUND_RAM_WORK), FLOAT_ZERO,
                  (DN_SOUND_RAM_SIZE - DN_SOUND_RAM_WORK) / 2);
        emit_taps(&as);
        for (size_t i = 0; i < DN_COUNT_OF(reverb_sums); i++)
            emit_sum(&as, &reverb_sums[i]);
    } else {
        /* From the end, so that nothing is heard of a program that is half gone. */
        for (int word = SCSP_DSP_STEPS * SCSP_DSP_STEP_WORDS; word > as.step * SCSP_DSP_STEP_WORDS;)
            SCSP_DSP_PROGRAM[--word] = 0;
        scsp_fill(&SCSP_DSP_OUTPUTS[SCSP_OUTPUT_REVERB], 0, 2);
    }
}
