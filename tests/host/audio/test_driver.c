/* Effects, sequences and streams against a model of the chip and drive that checks their rules. */
#include "audio/audio.h"
#include "format/music.h"
#include "saturn/drive.h"
#include "saturn/field.h"
#include "saturn/scsp.h"

#include <dn/file.h>
#include <dn/music.h>
#include <dn/sound.h>
#include <glib.h>
#include <math.h>

enum { BLIP = 1, HUM, LONG, SEQUENCE, STREAM, ASSET_COUNT };
enum { BLIP_TICKS = 20, TICKS_PER_FIELD = 3, STREAM_BLOCKS = 120, NOTE_COUNT = 400 };

/* ---- The chip ---- */

typedef struct Slot {
    DnScspPatch patch;
    gboolean keyed, wanted, cut;
    guint silent_from; /* Tick. */
    int loss, pan;
    guint32 speed, position; /* 1/256 samples. */
} Slot;

static Slot slots[DN_SOUND_VOICES];
static guint now, starts;
static GArray *note_ticks;
static void (*run_tick)(uint32_t elapsed);
static guint16 sound_ram[DN_SOUND_RAM_SIZE / 2];
static gboolean reverb_on;

void dn_scsp_key_on(int slot, const DnScspPatch *patch)
{
    g_assert_false(slots[slot].keyed);
    g_assert_cmpuint(now, >=, slots[slot].silent_from);
    slots[slot].patch = *patch;
    slots[slot].wanted = TRUE;
}

void dn_scsp_key_off(int slot, bool cut)
{
    slots[slot].wanted = FALSE;
    slots[slot].silent_from = cut ? now + 1 : G_MAXUINT;
}

void dn_scsp_apply_keys(void)
{
    for (Slot *slot = slots; slot < slots + DN_SOUND_VOICES; slot++) {
        if (slot->wanted && !slot->keyed) {
            slot->position = 0;
            starts++;
            if (note_ticks && slot->patch.reverb)
                g_array_append_val(note_ticks, now);
        }
        slot->keyed = slot->wanted;
    }
}

void dn_scsp_set_address(int slot, uint32_t address)
{
    g_assert_cmpint(slots[slot].loss, ==, DN_LOSS_SILENT);
    slots[slot].patch.wave.address = address;
}

uint32_t dn_scsp_set_pitch(int slot, int pitch)
{
    return slots[slot].speed = (guint32)(65536 * exp2((double)pitch / DN_PITCH_OCTAVE));
}

void dn_scsp_set_loss(int slot, int loss)
{
    g_assert_true(loss >= 0 && loss <= DN_LOSS_SILENT);
    slots[slot].loss = loss;
}

void dn_scsp_set_pan(int slot, int steps)
{
    g_assert_cmpint(abs(steps), <=, DN_SCSP_PAN_STEPS);
    if (slots[slot].keyed)
        g_assert_cmpint(abs(steps - slots[slot].pan), <=, 1);
    slots[slot].pan = steps;
}

void dn_scsp_set_vibrato(int slot G_GNUC_UNUSED, int depth G_GNUC_UNUSED)
{
}

void dn_scsp_start_ticks(void (*tick)(uint32_t elapsed))
{
    run_tick = tick;
}

uint32_t dn_scsp_lock(void)
{
    return 0;
}

void dn_scsp_unlock(uint32_t lock G_GNUC_UNUSED)
{
}

volatile uint16_t *dn_scsp_ram(uint32_t address)
{
    g_assert_false(reverb_on);
    return &sound_ram[address / 2];
}

void dn_scsp_start_dsp(void)
{
}

void dn_scsp_set_cd_loss(int loss G_GNUC_UNUSED)
{
}

void dn_scsp_set_reverb(bool on)
{
    reverb_on = on;
}

/* ---- The drive: each sample of a stream is the number of its block, from 1 ---- */

static DnDriveStreamDesc source;
static guint sectors_taken;
static gboolean drive_stalled;
static DnFieldTask *field_task;

DnResult dn_file_find(const char *name G_GNUC_UNUSED, DnFile *out)
{
    *out = (DnFile){ 0 };
    return DN_OK;
}

DnResult dn_drive_open(const DnDriveStreamDesc *desc, DnDriveStream **out)
{
    source = *desc;
    sectors_taken = 0;
    *out = (DnDriveStream *)&source;
    return DN_OK;
}

uint32_t dn_drive_available(const DnDriveStream *stream G_GNUC_UNUSED)
{
    return drive_stalled ? 0 : source.count - sectors_taken;
}

DnResult dn_drive_take(DnDriveStream *stream, void *destination, uint32_t max, uint32_t *count)
{
    *count = MIN(max, dn_drive_available(stream));
    for (guint i = 0; i < *count * DN_STREAM_BLOCK_SAMPLES; i++)
        ((guint16 *)destination)[i] = (sectors_taken + i / DN_STREAM_BLOCK_SAMPLES) / 2 + 1;
    sectors_taken += *count;
    return DN_OK;
}

void dn_drive_close(DnDriveStream *stream G_GNUC_UNUSED)
{
}

DnResult dn_drive_audio_play(int track G_GNUC_UNUSED, uint32_t count G_GNUC_UNUSED,
                             uint32_t loop_start G_GNUC_UNUSED, bool loop G_GNUC_UNUSED)
{
    return DN_ERR_NOT_FOUND;
}

void dn_drive_audio_pause(bool paused G_GNUC_UNUSED)
{
}

void dn_drive_audio_stop(void)
{
}

DnDriveAudio dn_drive_audio_state(void)
{
    return DN_DRIVE_AUDIO_STOPPED;
}

void dn_field_task_add(DnFieldTask *task)
{
    field_task = task;
}

void dn_field_tasks_lock(void)
{
}

void dn_field_tasks_unlock(void)
{
}

/* ---- The assets ---- */

static const DnSoundHeader sounds[] = {
    [BLIP] = { .wave = { .end = BLIP_TICKS * DN_SOUND_TICK_SAMPLES } },
    [HUM] = { .wave = { .end = 100, .flags = DN_WAVE_LOOP } },
    [LONG] = { .chunk_count = 5, .wave = { .address = 0x2000, .end = 15000 }, .guard = 2028 },
};

static struct {
    DnSong song;
    DnTone tone;
    guint16 events[2 + 4 * NOTE_COUNT];
} sequence;

static const DnSong stream = {
    .kind = DN_SONG_STREAM, .end = STREAM_BLOCKS, .channels = 2, .pitch = -DN_PITCH_OCTAVE
};

static gboolean unloaded[ASSET_COUNT];

DnResult dn_asset_find(DnAssetId id, uint32_t magic, uint16_t version G_GNUC_UNUSED, DnAsset *out)
{
    *out = (DnAsset){ 0 };
    if (unloaded[id])
        return DN_ERR_NOT_LOADED;
    if ((magic == DN_SOUND_MAGIC) != (id < SEQUENCE))
        return DN_ERR_FORMAT;
    out->low = id == STREAM     ? (const void *)&stream
               : id == SEQUENCE ? (const void *)&sequence
                                : &sounds[id];
    return DN_OK;
}

/* Random notes, at most 20 held at once. Returns the tick of each, which the caller frees. */
static GArray *compose(void)
{
    GArray *ticks = g_array_new(FALSE, FALSE, sizeof(guint));
    guint16 *event = sequence.events;
    *event++ = DN_CONTROL_REVERB << DN_EVENT_CONTROL_SHIFT;
    *event++ = 1;
    for (guint i = 0, at = 0; i < NOTE_COUNT; i++) {
        g_array_append_val(ticks, at);
        guint wait = g_test_rand_int_range(2, 9);
        *event++ = DN_EVENT_NOTE;
        *event++ = 0;
        *event++ = g_test_rand_int_range(1, 38);
        *event++ = DN_EVENT_WAIT | wait;
        at += wait;
    }
    sequence.song = (DnSong){ .kind = DN_SONG_SEQUENCE, .tone_count = 1 };
    sequence.song.end = sequence.song.loop_end = event - sequence.events;
    sequence.tone = (DnTone){ .wave = sounds[HUM].wave, .release = DN_ENVELOPE_RELEASE(0, 14) };
    return ticks;
}

/* ---- Running ---- */

static void (*listen)(const Slot *slot, guint32 sample);

static void run_ticks(guint count)
{
    while (count--) {
        for (Slot *slot = slots; slot < slots + DN_SOUND_VOICES; slot++)
            for (int part = 0; slot->keyed && part < 4; part++) {
                const DnWave *wave = &slot->patch.wave;
                while ((wave->flags & DN_WAVE_LOOP) && slot->position >> 8 >= wave->end)
                    slot->position -= (wave->end - wave->loop_start) << 8;
                if (listen && slot->loss < DN_LOSS_SILENT)
                    listen(slot, wave->address / 2 + (slot->position >> 8));
                slot->position += slot->speed / 4;
            }
        now++;
        run_tick(1);
        if (field_task && now % TICKS_PER_FIELD == 0)
            field_task->run();
    }
}

static int keyed_slots(void)
{
    int count = 0;
    for (int slot = 0; slot < DN_SOUND_VOICES; slot++)
        count += slots[slot].keyed;
    return count;
}

static DnVoice play(DnAssetId sound, DnSoundDesc desc)
{
    DnVoice voice;
    g_assert_cmpint(dn_sound_play(sound, &desc, &voice), ==, DN_OK);
    return voice;
}

/* Every test ends here: nothing may be left playing. */
static void finish(void)
{
    listen = NULL;
    dn_sound_stop_all();
    run_ticks(2);
    g_assert_cmpint(keyed_slots(), ==, 0);
    for (int i = 0; i < DN_VOICE_COUNT; i++)
        g_assert_cmpint(dn_voice_meter(i).use, ==, DN_VOICE_IDLE);
}

/* ---- Tests ---- */

static void test_units(void)
{
    for (int i = 0; i < 2000; i++) {
        DnFixed ratio = (DnFixed)exp2(g_test_rand_double_range(8, 22));
        double octaves = log2(ratio / 65536.0);
        g_assert_cmpfloat_with_epsilon(dn_pitch_from_ratio(ratio), octaves * DN_PITCH_OCTAVE, 0.7);
        g_assert_cmpfloat_with_epsilon(dn_loss_from_volume(ratio), -octaves * DN_LOSS_HALF, 0.51);
    }
}

static void test_no_trigger_is_lost(void)
{
    guint triggers = 0;
    starts = 0;
    for (int field = 0; field < 500; field++) {
        for (int i = g_test_rand_int_range(0, 12); i > 0; i--, triggers++)
            play(BLIP, (DnSoundDesc){ .pitch = g_test_rand_int_range(DN_FIX(0.1), DN_FIX(2)) });
        run_ticks(TICKS_PER_FIELD);
    }
    g_assert_cmpuint(starts, ==, triggers);
    run_ticks(10 * BLIP_TICKS + 2);
    g_assert_cmpint(keyed_slots(), ==, 0);
    finish();
}

static void test_priorities(void)
{
    DnVoice hum = play(HUM, (DnSoundDesc){ 0 }), low = play(BLIP, (DnSoundDesc){ .priority = -1 });
    DnVoice oldest = play(BLIP, (DnSoundDesc){ 0 });
    for (int i = 3; i < DN_VOICE_COUNT; i++)
        play(BLIP, (DnSoundDesc){ 0 });
    g_assert_cmpint(dn_sound_play(LONG, &(DnSoundDesc){ .priority = -1 }, NULL), ==,
                    DN_ERR_NO_VOICE);
    g_assert_true(dn_voice_playing(low));
    play(BLIP, (DnSoundDesc){ 0 });
    g_assert_true(!dn_voice_playing(low) && dn_voice_playing(oldest));
    DnVoice newest = play(BLIP, (DnSoundDesc){ 0 });
    g_assert_true(!dn_voice_playing(oldest) && dn_voice_playing(hum));
    dn_voice_stop(oldest);
    g_assert_true(dn_voice_playing(newest));
    finish();
}

/* The chip's rules hold whatever a game does. */
static void test_any_calls(void)
{
    DnVoice voices[64] = { 0 };
    for (int i = 0; i < 20000; i++) {
        DnVoice *voice = &voices[g_test_rand_int_range(0, G_N_ELEMENTS(voices))];
        DnVec3 place = { g_test_rand_int(), g_test_rand_int() >> 10, g_test_rand_int() >> 10 };
        place.x >>= g_test_rand_int_range(0, 16);
        DnFixed any = place.x;
        DnSoundDesc desc = { any, place.y, any, (gint8)place.z, i % 50 == 0, any };
        switch (g_test_rand_int_range(0, 8)) {
        case 0:
            dn_sound_play(g_test_rand_int_range(BLIP, LONG + 1), &desc, voice);
            break;
        case 1:
            dn_sound_play_at(g_test_rand_int_range(BLIP, LONG + 1), place, &desc, voice);
            break;
        case 2:
            dn_voice_stop(*voice);
            break;
        case 3:
            dn_voice_set_volume(*voice, any);
            dn_voice_set_position(*voice, place);
            break;
        case 4:
            dn_voice_set_pan(*voice, any);
            dn_voice_set_pitch(*voice, MIN(any, DN_FIX(32)));
            break;
        case 5:
            dn_sound_set_listener(place, DN_VEC3(0, 0, 1));
            break;
        default:
            run_ticks(1);
        }
    }
    dn_sound_set_listener(DN_VEC3(0, 0, 0), DN_VEC3(1, 0, 0));
    finish();
}

static const Slot *only_slot(void)
{
    run_ticks(60);
    g_assert_cmpint(keyed_slots(), ==, 1);
    const Slot *slot = slots;
    while (!slot->keyed)
        slot++;
    return slot;
}

static void test_position(void)
{
    DnVoice voice;
    g_assert_cmpint(dn_sound_play_at(HUM, DN_VEC3(0, 0, -2), NULL, &voice), ==, DN_OK);
    g_assert_cmpint(only_slot()->loss, ==, DN_LOSS_HALF);
    dn_voice_set_position(voice, DN_VEC3(0, 0, -6));
    g_assert_cmpint(only_slot()->loss, ==, 2 * DN_LOSS_HALF + 2);
    dn_sound_set_listener(DN_VEC3(5, 0, -6), DN_VEC3(1, 0, 0));
    g_assert_cmpint(only_slot()->pan, <, -4);
    dn_sound_set_listener(DN_VEC3(5, 0, -6), DN_VEC3(-1, 0, 0));
    g_assert_cmpint(only_slot()->pan, >, 4);
    dn_voice_set_position(voice, DN_VEC3(40, 0, 40));
    g_assert_cmpint(only_slot()->loss, ==, DN_LOSS_SILENT);
    finish();
}

static void test_volume_of_all_effects(void)
{
    play(HUM, (DnSoundDesc){ 0 });
    int loss = only_slot()->loss;
    dn_sound_set_volume(DN_FIX(0.25));
    g_assert_cmpint(only_slot()->loss, ==, loss + 2 * DN_LOSS_HALF);
    finish();
    play(HUM, (DnSoundDesc){ 0 });
    g_assert_cmpint(only_slot()->loss, ==, loss + 2 * DN_LOSS_HALF);
    dn_sound_set_volume(DN_FIXED_ONE);
    g_assert_cmpint(only_slot()->loss, ==, loss);
    finish();
}

static guint32 heard_up_to;

/* Within a chunk, samples must follow on; at any other time a slot may read only a guard. */
static void hear_long_sound(const Slot *slot, guint32 sample)
{
    const DnSoundHeader *sound = &sounds[LONG];
    guint32 stride = sound->wave.end + sound->guard;
    guint32 from_guard = (sample - sound->wave.address / 2 + sound->guard) % (1U << 31);
    g_assert_cmpuint(from_guard, <, sound->chunk_count * stride + sound->guard);
    if (from_guard % stride < sound->guard)
        return;
    guint32 place = from_guard / stride * sound->wave.end + from_guard % stride - sound->guard;
    g_assert_cmpint(abs((int)(place - heard_up_to)), <=, (int)(slot->speed >> 8) + 256);
    heard_up_to = place;
}

static void test_long_sound(void)
{
    listen = hear_long_sound;
    DnVoice voice = play(LONG, (DnSoundDesc){ 0 });
    while (dn_voice_playing(voice)) {
        dn_voice_set_pitch(voice, g_test_rand_int_range(DN_FIX(0.3), DN_FIX(4)));
        run_ticks(g_test_rand_int_range(1, 9));
    }
    g_assert_cmpuint(heard_up_to, >, 5 * 15000 - 256);
    finish();
}

static void test_sequence_keeps_time_under_effects(void)
{
    g_autoptr(GArray) written = compose();
    note_ticks = g_array_new(FALSE, FALSE, sizeof(guint));
    g_assert_cmpint(dn_music_play(SEQUENCE, NULL), ==, DN_OK);
    guint first = now + 1;
    while (dn_music_state() != DN_MUSIC_STOPPED) {
        play(HUM, (DnSoundDesc){ .priority = INT8_MAX });
        run_ticks(1);
    }
    g_assert_cmpuint(note_ticks->len, ==, NOTE_COUNT);
    for (guint i = 0; i < NOTE_COUNT; i++)
        g_assert_cmpuint(
            g_array_index(note_ticks, guint, i) - first - g_array_index(written, guint, i), <=, 1);
    g_clear_pointer(&note_ticks, g_array_unref);
    finish();
}

static void test_unloading_stops(void)
{
    g_array_unref(compose());
    g_assert_cmpint(dn_music_play(SEQUENCE, &(DnMusicDesc){ .loop = true }), ==, DN_OK);
    DnVoice kept = play(HUM, (DnSoundDesc){ 0 }), dropped = play(LONG, (DnSoundDesc){ 0 });
    run_ticks(20);
    unloaded[LONG] = unloaded[SEQUENCE] = TRUE;
    dn_audio_drop_unloaded();
    g_assert_true(dn_voice_playing(kept) && !dn_voice_playing(dropped));
    g_assert_cmpint(dn_music_state(), ==, DN_MUSIC_STOPPED);
    only_slot();
    unloaded[LONG] = unloaded[SEQUENCE] = FALSE;
    finish();
}

static void hear_stream(const Slot *slot, guint32 sample)
{
    if (slot->pan < 0) {
        g_assert_cmpuint(sound_ram[sample] - heard_up_to, <=, 1);
        heard_up_to = sound_ram[sample];
    }
}

/* No block is skipped, and no stale one heard, however the drive stalls. */
static void test_stream_survives_stalls(void)
{
    for (int round = 0; round < 10; round++) {
        heard_up_to = 0;
        listen = hear_stream;
        g_assert_cmpint(dn_music_play(STREAM, NULL), ==, DN_OK);
        while (dn_music_state() != DN_MUSIC_STOPPED) {
            drive_stalled = g_test_rand_int_range(0, 4) == 0;
            run_ticks(g_test_rand_int_range(1, 80));
        }
        g_assert_cmpuint(heard_up_to, ==, STREAM_BLOCKS);
        finish();
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dn_audio_start();
    g_test_add_func("/audio/units", test_units);
    g_test_add_func("/audio/no-trigger-is-lost", test_no_trigger_is_lost);
    g_test_add_func("/audio/priorities", test_priorities);
    g_test_add_func("/audio/any-calls", test_any_calls);
    g_test_add_func("/audio/position", test_position);
    g_test_add_func("/audio/volume", test_volume_of_all_effects);
    g_test_add_func("/audio/long-sound", test_long_sound);
    g_test_add_func("/audio/sequence-keeps-time", test_sequence_keeps_time_under_effects);
    g_test_add_func("/audio/unloading-stops", test_unloading_stops);
    g_test_add_func("/audio/stream-survives-stalls", test_stream_survives_stalls);
    return g_test_run();
}
