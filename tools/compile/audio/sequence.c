/* A MIDI song as a bank in sound RAM, and tones and events in work RAM. */
#include "base/bytes.h"
#include "base/error.h"
#include "compile/audio/arrange.h"
#include "compile/audio/pcm.h"
#include "compile/audio/song.h"

#include <math.h>

/* ---- The bank ---- */

static void put_tone_samples(GByteArray *out, const Recording *sample)
{
    for (gsize i = 0; i <= sample->frames; i++)
        put_sample(out, pcm_sample(sample, i, 0, sample->has_loop), sample->is_8_bit);
    put_align(out, 2);
}

static void put_tone(GByteArray *out, const Tone *tone, guint32 address)
{
    const Recording *sample = tone->sample;
    const Envelope *envelope = &tone->envelope;
    put_wave(out, &(DnWave){
                      .address = address,
                      .loop_start = sample->loop_start,
                      .end = sample->frames,
                      .pitch = (gint16)pitch_from_rate(sample->rate),
                      .flags = (sample->is_8_bit ? DN_WAVE_8_BIT : 0) |
                               (sample->has_loop ? DN_WAVE_LOOP : 0),
                  });
    put_u16(out, DN_ENVELOPE_RATES(envelope->attack, envelope->decay, envelope->late_decay));
    put_u16(out, DN_ENVELOPE_RELEASE(envelope->knee, envelope->release));
    put_u16(out, lround(tone->pan * DN_PAN_SIDE));
    put_u16(out, 0);
}

static gboolean put_bank(AssetBuild *build, const Bank *bank, GByteArray *body, GError **error)
{
    g_autoptr(GByteArray) samples = g_byte_array_new();
    g_autofree guint32 *offsets = g_new(guint32, bank->tones->len);
    for (guint i = 0; i < bank->tones->len; i++) {
        offsets[i] = samples->len;
        put_tone_samples(samples, g_array_index(bank->tones, Tone, i).sample);
    }
    guint32 address;
    if (!asset_reserve(build, DN_MEMORY_SOUND, samples->len, 4, &address, error))
        return FALSE;
    asset_upload(build, DN_MEMORY_SOUND, address, samples->data, samples->len);
    for (guint i = 0; i < bank->tones->len; i++)
        put_tone(body, &g_array_index(bank->tones, Tone, i), address + offsets[i]);
    return TRUE;
}

/* ---- The events ---- */

typedef struct Writer {
    GByteArray *out;
    const Score *score;
    const Bank *bank;
    guint tick, next_note, next_change;
    guint used_channels; /* A bit for each. */
    int values[DN_SEQUENCE_CHANNELS][DN_CONTROL_COUNT];
} Writer;

static void wait_until(Writer *writer, guint tick)
{
    while (writer->tick < tick) {
        guint ticks = MIN(tick - writer->tick, DN_EVENT_MAX_WAIT);
        put_u16(writer->out, DN_EVENT_WAIT | ticks);
        writer->tick += ticks;
    }
}

static void put_control(Writer *writer, int channel, DnControl control)
{
    put_u16(writer->out, control << DN_EVENT_CONTROL_SHIFT | channel);
    put_u16(writer->out, writer->values[channel][control]);
}

static void put_change(Writer *writer, const Change *change)
{
    if (!(writer->used_channels & 1U << change->channel))
        return;
    wait_until(writer, change->tick);
    writer->values[change->channel][change->control] = change->value;
    put_control(writer, change->channel, change->control);
}

static void put_note(Writer *writer, const Note *note)
{
    if (note->end == note->start)
        return;
    int semitones = note->key - g_array_index(writer->bank->tones, Tone, note->tone).key;
    wait_until(writer, note->start);
    put_u16(writer->out, DN_EVENT_NOTE | note->channel << DN_EVENT_NOTE_CHANNEL_SHIFT | note->tone);
    put_u8(writer->out, semitones);
    put_u8(writer->out, CLAMP(lround(loss_from_gain(note->gain)), 0, DN_LOSS_SILENT));
    put_u16(writer->out, note->end - note->start);
}

/* Writes all that happens before `end`, waits until then, and returns the place reached. */
static guint32 write_until(Writer *writer, guint end)
{
    const GArray *notes = writer->score->notes, *changes = writer->score->changes;
    for (;;) {
        const Note *note = &g_array_index(notes, Note, writer->next_note);
        const Change *change = &g_array_index(changes, Change, writer->next_change);
        guint note_at = writer->next_note < notes->len ? note->start : G_MAXUINT;
        guint change_at = writer->next_change < changes->len ? change->tick : G_MAXUINT;
        if (MIN(note_at, change_at) >= end)
            break;
        if (change_at <= note_at) {
            put_change(writer, change);
            writer->next_change++;
        } else {
            put_note(writer, note);
            writer->next_note++;
        }
    }
    wait_until(writer, end);
    return writer->out->len / 2;
}

static void put_events(GByteArray *out, const Score *score, const Bank *bank, DnSong *song)
{
    Writer writer = { .out = out, .score = score, .bank = bank };
    for (guint i = 0; i < score->notes->len; i++)
        writer.used_channels |= 1U << g_array_index(score->notes, Note, i).channel;
    song->loop_start = write_until(&writer, score->loop_start);
    /* The song comes back here with whatever settings it had at its end. */
    for (int channel = 0; score->loop_start && channel < DN_SEQUENCE_CHANNELS; channel++)
        for (int control = 0; writer.used_channels & 1U << channel && control < DN_CONTROL_COUNT;
             control++)
            put_control(&writer, channel, control);
    song->loop_end = write_until(&writer, score->loop_end);
    song->end = write_until(&writer, score->end + 1);
}

/* A note's loss cannot be negative: moves what the loudest can spare to the song's. */
static double raise_notes(Score *score)
{
    double loudest = 1e-9;
    for (guint i = 0; i < score->notes->len; i++)
        loudest = MAX(loudest, g_array_index(score->notes, Note, i).gain);
    for (guint i = 0; i < score->notes->len; i++)
        g_array_index(score->notes, Note, i).gain /= loudest;
    return loudest;
}

gboolean song_compile_sequence(AssetBuild *build, const Midi *midi, DnSong *song, GByteArray *body,
                               GError **error)
{
    const Options *options = asset_options(build);
    /* Tones need a synthesiser that the song's controllers have never touched. */
    const char *soundfont = option_text(options, "soundfont");
    g_autoptr(Synth) follower = synth_new(soundfont, SYNTH_DRY, error);
    g_autoptr(Synth) synth = follower ? synth_new(soundfont, SYNTH_DRY, error) : NULL;
    if (!synth)
        return FALSE;
    g_autoptr(Score) score = score_from_midi(midi, follower);
    g_autoptr(Bank) bank = bank_make(score, synth, asset_share(build, DN_MEMORY_SOUND));
    if (bank->tones->len > DN_SEQUENCE_MAX_TONES)
        return fail(error, asset_path(build),
                    "it needs %u tones, and the limit is %d; use fewer "
                    "instruments, or 'as = stream'",
                    bank->tones->len, DN_SEQUENCE_MAX_TONES);
    Arrangement arrangement = arrange(score, bank, option_int(options, "voices"));
    if (!arrangement.voices)
        return fail(error, asset_path(build),
                    "the SoundFont has no sound for any of its notes; "
                    "name the SoundFont that it was written for");
    if (!put_bank(build, bank, body, error))
        return FALSE;

    song->tone_count = bank->tones->len;
    song->loss = (gint16)lround(loss_from_gain(arrangement.gain * raise_notes(score)));
    g_autoptr(GByteArray) events = g_byte_array_new();
    put_events(events, score, bank, song);
    put_bytes(body, events->data, events->len);
    asset_note(build, "sequenced, %.1f s, %u notes on %u voices, %u tones of up to %d keys each",
               midi->length, score->notes->len, arrangement.voices, bank->tones->len,
               bank->span + 1);
    if (arrangement.shortened)
        asset_note(build, "%u quiet notes end early for want of voices", arrangement.shortened);
    return TRUE;
}
