#include "compile/audio/bank.h"

#include "base/order.h"
#include "base/parallel.h"

#include <math.h>

#define PROBE_SECONDS 0.12
#define LONGEST_SAMPLE 4.0
#define VELOCITY_STEP 8

/* From the best down. A grade serves if the budget gives each of its tones `bytes`. */
typedef struct Grade {
    int span;
    gsize bytes;
    ToneQuality quality;
} Grade;

static const Grade grades[] = {
    { 2, 40000, { .max_rate = 44100, .max_16_bit_rate = 44100 } },
    { 3, 16000, { .max_rate = 32000, .max_16_bit_rate = 22050 } },
    { 5, 8000, { .max_rate = 32000, .max_16_bit_rate = 11025 } },
    { 7, 4500, { .max_rate = 22050, .max_16_bit_rate = 8000 } },
    { 11, 2500, { .max_rate = 22050 } },
    { 16, 1200, { .max_rate = 16000 } },
    { 24, 600, { .max_rate = 11025 } },
    { 36, 0, { .max_rate = 8000 } },
};

/* What a note shares with those that sound alike. */
static guint32 identity(Preset preset, int key, int velocity)
{
    return (guint32)(preset.bank & 0x3FF) << 21 | preset.program << 14 | key << 7 | velocity;
}

static int by_preset_and_key(const void *a, const void *b)
{
    const Note *first = *(Note *const *)a, *second = *(Note *const *)b;
    guint32 x = identity(first->preset, first->key, 0),
            y = identity(second->preset, second->key, 0);
    return ORDER(x, y);
}

/* ---- Probes: short recordings that tell how loud a note is ---- */

typedef struct Probe {
    double level;
    NoteTraits traits;
} Probe;

typedef struct Prober {
    Synth *synth;
    GHashTable *probes;
} Prober;

static const Probe *probe(Prober *prober, Preset preset, int key, int velocity)
{
    void *id = GUINT_TO_POINTER(identity(preset, key, velocity));
    Probe *found = g_hash_table_lookup(prober->probes, id);
    if (found)
        return found;
    found = g_new0(Probe, 1);
    SynthNote note = { preset, key, velocity, PROBE_SECONDS, PROBE_SECONDS };
    g_autoptr(Recording) sound = synth_render_note(prober->synth, &note, &found->traits);
    for (gsize i = 0; i < 2 * sound->frames; i++)
        found->level += sound->samples[i] * sound->samples[i];
    found->level = sqrt(found->level / (double)sound->frames);
    g_hash_table_insert(prober->probes, id, found);
    return found;
}

/* Between the velocities that are probed, the level goes with the square. */
static double note_level(Prober *prober, Preset preset, int key, int velocity)
{
    int probed = velocity | (VELOCITY_STEP - 1);
    return probe(prober, preset, key, probed)->level * pow((double)velocity / probed, 2);
}

/* ---- Sharing tones between keys ---- */

static double note_seconds(const Note *note)
{
    return (note->end - note->start) * TICK_SECONDS;
}

/* The tone for some notes of one preset, sorted by key. It suits best those that are heard most. */
static Tone describe_tone(Note *const *notes, guint count, Prober *prober)
{
    Tone tone = { .preset = notes[0]->preset };
    double key = 0, velocity = 0, hold = 0;
    for (guint i = 0; i < count; i++) {
        const Note *note = notes[i];
        double level = note_level(prober, note->preset, note->key, note->velocity);
        double heard = 1e-12 + level * note->channel_gain * MIN(note_seconds(note) + 0.2, 2);
        tone.weight += heard;
        key += heard * note->key;
        velocity += heard * note->velocity;
        hold += heard * note_seconds(note);
        tone.longest_hold = MAX(tone.longest_hold, note_seconds(note));
    }
    tone.key = (int)lround((2 * key / tone.weight + notes[0]->key + notes[count - 1]->key) / 4);
    tone.velocity = (int)lround(velocity / tone.weight);
    tone.usual_hold = hold / tone.weight;
    return tone;
}

static gboolean can_share(const Note *lowest, const Note *note, int span, Prober *prober)
{
    if (identity(lowest->preset, 0, 0) != identity(note->preset, 0, 0))
        return FALSE;
    if (note->key == lowest->key)
        return TRUE;
    const Probe *sound = probe(prober, note->preset, note->key, 127);
    return !note_is_drum(note) && note->key - lowest->key <= span && sound->traits.follows_key &&
           sound->level > 0 && probe(prober, lowest->preset, lowest->key, 127)->level > 0;
}

static void spread_weights(GArray *tones)
{
    double sum = 0;
    for (guint i = 0; i < tones->len; i++)
        sum += g_array_index(tones, Tone, i).weight;
    for (guint i = 0; i < tones->len; i++) {
        Tone *tone = &g_array_index(tones, Tone, i);
        tone->weight = CLAMP(pow(tone->weight * tones->len / sum, 0.25), 0.5, 2);
    }
}

static void group_notes(GArray *tones, GPtrArray *sorted, int span, Prober *prober)
{
    g_array_set_size(tones, 0);
    Note **notes = (Note **)sorted->pdata;
    for (guint first = 0, end = 0; first < sorted->len; first = end) {
        for (; end < sorted->len && can_share(notes[first], notes[end], span, prober); end++)
            notes[end]->tone = tones->len;
        Tone tone = describe_tone(notes + first, end - first, prober);
        g_array_append_val(tones, tone);
    }
    spread_weights(tones);
}

/* ---- Fitting ---- */

static gsize bank_size(const GArray *tones, const ToneQuality *quality)
{
    gsize size = 0;
    for (guint i = 0; i < tones->len; i++)
        size += tone_size(&g_array_index(tones, Tone, i), quality);
    return size;
}

/* Sets the length of the samples to the longest that fits, and says whether any does. */
static gboolean fit_length(const GArray *tones, ToneQuality *quality, gsize budget)
{
    double fits = 0, too_long = LONGEST_SAMPLE;
    for (int i = 0; i < 16; i++) {
        quality->seconds = (fits + too_long) / 2;
        *(bank_size(tones, quality) <= budget ? &fits : &too_long) = quality->seconds;
    }
    quality->seconds = fits;
    return bank_size(tones, quality) <= budget;
}

static ToneQuality record_best_grade(Bank *bank, GPtrArray *sorted, Prober *prober, gsize budget)
{
    for (const Grade *grade = grades;; grade++) {
        gboolean last = grade->bytes == 0;
        bank->span = grade->span;
        group_notes(bank->tones, sorted, grade->span, prober);
        if (bank->tones->len * grade->bytes > budget)
            continue;
        for (guint i = 0; i < bank->tones->len; i++)
            tone_record(&g_array_index(bank->tones, Tone, i), prober->synth);
        ToneQuality quality = grade->quality;
        if (fit_length(bank->tones, &quality, budget) || last)
            return quality;
    }
}

typedef struct Making {
    GArray *tones;
    ToneQuality quality;
} Making;

static void make_tone(gsize index, void *data)
{
    Making *making = data;
    tone_make(&g_array_index(making->tones, Tone, index), &making->quality);
}

static void set_gains(Score *score, const GArray *tones, Prober *prober)
{
    for (guint i = 0; i < score->notes->len; i++) {
        Note *note = &g_array_index(score->notes, Note, i);
        const Tone *tone = &g_array_index(tones, Tone, note->tone);
        double level = note_level(prober, note->preset, note->key, note->velocity);
        double recorded = probe(prober, tone->preset, tone->key, tone->velocity)->level;
        /* A slow attack may not have begun within a probe. */
        double by_velocity = pow((double)note->velocity / tone->velocity, 2);
        note->gain =
            tone->gain * (recorded > 0 ? CLAMP(level / recorded, by_velocity / 4, by_velocity * 4)
                                       : by_velocity);
    }
}

Bank *bank_make(Score *score, Synth *synth, gsize budget)
{
    Bank *bank = g_new0(Bank, 1);
    bank->tones = g_array_new(FALSE, FALSE, sizeof(Tone));
    g_array_set_clear_func(bank->tones, (GDestroyNotify)tone_clear);
    g_autoptr(GHashTable) probes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    Prober prober = { synth, probes };
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    for (guint i = 0; i < score->notes->len; i++)
        g_ptr_array_add(sorted, &g_array_index(score->notes, Note, i));
    g_ptr_array_sort(sorted, by_preset_and_key);

    Making making = { bank->tones, record_best_grade(bank, sorted, &prober, budget) };
    parallel_for("Making tones", bank->tones->len, make_tone, &making);
    set_gains(score, bank->tones, &prober);
    return bank;
}

void bank_free(Bank *bank)
{
    g_array_unref(bank->tones);
    g_free(bank);
}
