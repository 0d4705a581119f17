#include <dn/sound.h>

#include "audio/audio.h"
#include "audio/relay.h"

#include <stddef.h>

_Static_assert(DN_VOICE_COUNT == DN_SOUND_VOICES, "a meter for each slot");

enum {
    HEADROOM = DN_LOSS_HALF / 2, /* The pan law takes as much again from the middle. */
    NEAR_FRACTION = 16,
    DEFAULT_RANGE = DN_FIX(48),
};

/* Kept at the lowest slot of the voice's team. */
typedef struct Effect {
    DnVec3 position;
    DnFixed range, volume;
    DnAssetId asset;
    bool placed;
} Effect;

typedef struct Mix {
    int16_t loss, pan;
} Mix;

static Effect effects[DN_SOUND_VOICES];
static DnVoiceGroup group = { .loss = HEADROOM };
static DnVec3 ears, ears_right = { .x = DN_FIXED_ONE };

/* ---- Handles ---- */

static DnVoice handle_of(int slot)
{
    return dn_voices[slot].serial * DN_SOUND_VOICES + (uint32_t)slot;
}

static int slot_of(DnVoice voice)
{
    return (int)(voice % DN_SOUND_VOICES);
}

/* The slots of a voice that still plays, or 0. Under the lock. */
static DnSlots team_of(DnVoice voice)
{
    int slot = slot_of(voice);
    bool live = voice && (group.slots & dn_slot_bits[slot]) && handle_of(slot) == voice;
    return live ? dn_voices[slot].team : 0;
}

/* Fills `voices` with every effect that plays, and returns how many. */
static int list_voices(DnVoice voices[DN_SOUND_VOICES])
{
    int count = 0;
    uint32_t lock = dn_scsp_lock();
    for (DnSlots slots = group.slots; slots;) {
        int slot = dn_slots_take(&slots);
        slots &= ~dn_voices[slot].team;
        voices[count++] = handle_of(slot);
    }
    dn_scsp_unlock(lock);
    return count;
}

bool dn_voice_playing(DnVoice voice)
{
    uint32_t lock = dn_scsp_lock();
    bool playing = team_of(voice);
    dn_scsp_unlock(lock);
    return playing;
}

void dn_voice_stop(DnVoice voice)
{
    uint32_t lock = dn_scsp_lock();
    dn_voices_end(team_of(voice));
    dn_scsp_unlock(lock);
}

/* ---- Level and pan ---- */

static Mix plain_mix(DnFixed volume, DnFixed pan)
{
    pan = dn_clamp(pan, -DN_FIXED_ONE, DN_FIXED_ONE);
    return (Mix){ (int16_t)dn_loss_from_volume(volume),
                  (int16_t)dn_fixed_round(pan * DN_PAN_SIDE) };
}

static bool within(DnFixed a, DnFixed b, DnFixed range)
{
    return (a > b ? (uint32_t)a - (uint32_t)b : (uint32_t)b - (uint32_t)a) < (uint32_t)range;
}

/* The amplitude falls inversely with distance, lowered to reach nothing at the range. */
static Mix placed_mix(const Effect *effect)
{
    DnVec3 at = effect->position;
    DnFixed range = effect->range;
    if (!within(at.x, ears.x, range) || !within(at.y, ears.y, range) ||
        !within(at.z, ears.z, range))
        return plain_mix(0, 0);
    DnVec3 offset = dn_vec3_sub(at, ears);
    DnFixed distance = dn_max(dn_vec3_length(offset), range / NEAR_FRACTION + 1);
    DnFixed nearness = dn_fixed_div(range - distance, distance);
    DnFixed gain = dn_fixed_mul(nearness, DN_FIX(1.0 / (NEAR_FRACTION - 1)));
    /* The far ear still hears something. */
    DnFixed side = dn_mul_div(dn_vec3_dot(offset, ears_right), DN_FIX(0.85), distance);
    return plain_mix(dn_fixed_mul(effect->volume, gain), side);
}

static void apply_mix(DnSlots team, Mix mix)
{
    while (team) {
        int slot = dn_slots_take(&team);
        DnVoiceState *state = &dn_voices[slot];
        if (state->loss != mix.loss || state->pan != mix.pan)
            dn_voices_remix(dn_slot_bits[slot]);
        state->loss = mix.loss;
        state->pan = mix.pan;
    }
}

static void set_mix(DnVoice voice, Mix mix)
{
    uint32_t lock = dn_scsp_lock();
    apply_mix(team_of(voice), mix);
    dn_scsp_unlock(lock);
}

void dn_voice_set_volume(DnVoice voice, DnFixed volume)
{
    if (!dn_voice_playing(voice))
        return;
    Effect *effect = &effects[slot_of(voice)];
    effect->volume = dn_clamp(volume, 0, 2 * DN_FIXED_ONE);
    Mix unplaced = { (int16_t)dn_loss_from_volume(effect->volume), dn_voices[slot_of(voice)].pan };
    set_mix(voice, effect->placed ? placed_mix(effect) : unplaced);
}

void dn_voice_set_pan(DnVoice voice, DnFixed pan)
{
    if (!dn_voice_playing(voice))
        return;
    Effect *effect = &effects[slot_of(voice)];
    effect->placed = false;
    set_mix(voice, plain_mix(effect->volume, pan));
}

void dn_voice_set_position(DnVoice voice, DnVec3 position)
{
    if (!dn_voice_playing(voice))
        return;
    Effect *effect = &effects[slot_of(voice)];
    effect->placed = true;
    effect->position = position;
    set_mix(voice, placed_mix(effect));
}

void dn_sound_set_listener(DnVec3 position, DnVec3 right)
{
    ears = position;
    ears_right = right;
    DnVoice voices[DN_SOUND_VOICES];
    for (int i = list_voices(voices); i--;) {
        const Effect *effect = &effects[slot_of(voices[i])];
        if (effect->placed)
            set_mix(voices[i], placed_mix(effect));
    }
}

void dn_sound_set_volume(DnFixed volume)
{
    int loss = HEADROOM + dn_loss_from_volume(dn_min(volume, DN_FIXED_ONE));
    uint32_t lock = dn_scsp_lock();
    group.loss = (int16_t)loss;
    dn_voices_remix(group.slots);
    dn_scsp_unlock(lock);
}

/* ---- Pitch ---- */

static void apply_pitch(DnSlots team, int pitch)
{
    bool is_relay = team & (team - 1);
    dn_voices_retune(team);
    while (team)
        dn_voices[dn_slots_take(&team)].pitch =
            (int16_t)(is_relay ? dn_min(pitch, DN_RELAY_MAX_PITCH) : pitch);
}

void dn_voice_set_pitch(DnVoice voice, DnFixed pitch)
{
    int steps = dn_pitch_from_ratio(pitch);
    uint32_t lock = dn_scsp_lock();
    apply_pitch(team_of(voice), steps);
    dn_scsp_unlock(lock);
}

/* ---- Starting and stopping ---- */

void dn_sound_stop_all(void)
{
    uint32_t lock = dn_scsp_lock();
    dn_voices_end(group.slots);
    dn_scsp_unlock(lock);
}

static DnResult find_sound(DnAssetId id, const DnSoundHeader **sound)
{
    DnAsset asset;
    DnResult result = dn_asset_find(id, DN_SOUND_MAGIC, DN_SOUND_VERSION, &asset);
    *sound = asset.low;
    return result;
}

static void drop_unloaded(void)
{
    DnVoice voices[DN_SOUND_VOICES];
    const DnSoundHeader *sound;
    for (int i = list_voices(voices); i--;)
        if (find_sound(effects[slot_of(voices[i])].asset, &sound) != DN_OK)
            dn_voice_stop(voices[i]);
}

static void stop_playings(DnAssetId id)
{
    for (DnSlots slots = group.slots; slots;) {
        int slot = dn_slots_take(&slots);
        slots &= ~dn_voices[slot].team;
        if (effects[slot].asset == id)
            dn_voice_end(slot);
    }
}

static void set_up_voices(DnSlots team, const DnSoundHeader *sound)
{
    for (DnSlots slots = team; slots;) {
        int slot = dn_slots_take(&slots);
        dn_voices[slot].patch = dn_plain_patch(sound->wave);
        dn_voices[slot].counts_samples = true;
        if (!sound->chunk_count && !(sound->wave.flags & DN_WAVE_LOOP))
            dn_voice_count_down(slot, sound->wave.end << 8, dn_voice_end);
    }
    if (sound->chunk_count)
        dn_relay_start(team, sound);
}

static DnResult play(DnAssetId id, const DnVec3 *position, const DnSoundDesc *desc, DnVoice *out)
{
    static const DnSoundDesc defaults;
    desc = desc ? desc : &defaults;
    if (out)
        *out = 0;
    const DnSoundHeader *sound;
    DnResult result = find_sound(id, &sound);
    if (result != DN_OK)
        return result;
    dn_audio_start();
    dn_audio_on_unload(DN_AUDIO_EFFECTS, drop_unloaded);

    Effect effect = {
        .position = position ? *position : ears,
        .range = desc->range > 0 ? desc->range : DEFAULT_RANGE,
        .volume = desc->volume ? dn_clamp(desc->volume, 0, 2 * DN_FIXED_ONE) : DN_FIXED_ONE,
        .asset = id,
        .placed = position,
    };
    Mix mix = position ? placed_mix(&effect) : plain_mix(effect.volume, desc->pan);
    int pitch = desc->pitch ? dn_pitch_from_ratio(desc->pitch) : 0;
    bool loops = sound->wave.flags & DN_WAVE_LOOP;
    uint16_t rank = (uint16_t)(DN_RANK_RELEASED + 1 + 2 * (desc->priority - INT8_MIN) + loops);

    uint32_t lock = dn_scsp_lock();
    if (desc->restart)
        stop_playings(id);
    DnSlots team = dn_voices_claim(sound->chunk_count ? 2 : 1, &group, rank);
    if (team) {
        set_up_voices(team, sound);
        apply_mix(team, mix);
        apply_pitch(team, pitch);
        int slot = dn_slots_take(&(DnSlots){ team });
        effects[slot] = effect;
        if (out)
            *out = handle_of(slot);
    }
    dn_scsp_unlock(lock);
    return team ? DN_OK : DN_ERR_NO_VOICE;
}

DnResult dn_sound_play(DnAssetId sound, const DnSoundDesc *desc, DnVoice *out)
{
    return play(sound, NULL, desc, out);
}

DnResult dn_sound_play_at(DnAssetId sound, DnVec3 position, const DnSoundDesc *desc, DnVoice *out)
{
    return play(sound, &position, desc, out);
}

DnVoiceMeter dn_voice_meter(int index)
{
    DnVoiceMeter meter = { .use = DN_VOICE_IDLE };
    if (index < 0 || index >= DN_SOUND_VOICES)
        return meter;
    uint32_t lock = dn_scsp_lock();
    const DnVoiceState *state = &dn_voices[index];
    if (dn_voices_in_use() & dn_slot_bits[index]) {
        meter.use = state->group == &group ? DN_VOICE_EFFECT : DN_VOICE_MUSIC;
        meter.serial = state->serial;
        meter.released = state->rank == DN_RANK_RELEASED;
        meter.channel = state->group->channel;
        meter.level = (uint8_t)dn_clamp(DN_LOSS_SILENT - state->loss - state->group->loss, 0, 255);
    }
    dn_scsp_unlock(lock);
    return meter;
}
