#include <dn/sound.h>

#include "audio/audio.h"
#include "audio/relay.h"
#include "audio/space.h"

#include <stddef.h>

_Static_assert(DN_VOICE_COUNT == DN_SOUND_VOICES, "a meter for each slot");

enum {
    HEADROOM = DN_LOSS_HALF / 2, /* The pan law takes as much again from the middle. */
    MAX_VOLUME = 2 * DN_FIXED_ONE,
    DEFAULT_RANGE = DN_FIX(48),
};

/* Kept at the lowest slot of the voice's team. */
typedef struct Effect {
    DnSource source;
    DnFixed volume;
    DnAssetId asset;
} Effect;

typedef struct Mix {
    int16_t loss, pan;
} Mix;

static Effect effects[DN_SOUND_VOICES];
static DnVoiceGroup group = { .loss = HEADROOM };
static DnEars ears = { .right = { .x = DN_FIXED_ONE } };
static DnSlots placed, moved, moves_in_hand;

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

static Mix placed_mix(const Effect *effect)
{
    DnHeard heard = dn_source_hear(&effect->source, &ears);
    return plain_mix(dn_fixed_mul(effect->volume, heard.gain), heard.pan);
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

/* One in each tick, in turn, so that the cost has a limit however many there are. */
static void follow_moves(uint32_t elapsed)
{
    (void)elapsed;
    if (!(moves_in_hand &= placed & group.slots)) {
        moves_in_hand = moved & placed & group.slots;
        moved = 0;
    }
    if (moves_in_hand) {
        int slot = dn_slots_take(&moves_in_hand);
        apply_mix(dn_voices[slot].team, placed_mix(&effects[slot]));
    }
}

void dn_voice_set_volume(DnVoice voice, DnFixed volume)
{
    int slot = slot_of(voice);
    volume = dn_clamp(volume, 0, MAX_VOLUME);
    uint32_t lock = dn_scsp_lock();
    DnSlots team = team_of(voice);
    if (team)
        effects[slot].volume = volume;
    if (team & placed)
        moved |= team;
    else
        apply_mix(team, (Mix){ (int16_t)dn_loss_from_volume(volume), dn_voices[slot].pan });
    dn_scsp_unlock(lock);
}

void dn_voice_set_pan(DnVoice voice, DnFixed pan)
{
    uint32_t lock = dn_scsp_lock();
    DnSlots team = team_of(voice);
    placed &= ~team;
    apply_mix(team, plain_mix(effects[slot_of(voice)].volume, pan));
    dn_scsp_unlock(lock);
}

void dn_voice_set_position(DnVoice voice, DnVec3 position)
{
    int slot = slot_of(voice);
    uint32_t lock = dn_scsp_lock();
    if (team_of(voice)) {
        effects[slot].source.position = position;
        placed |= dn_slot_bits[slot];
        moved |= dn_slot_bits[slot];
    }
    dn_scsp_unlock(lock);
}

void dn_sound_set_listener(DnVec3 position, DnVec3 right)
{
    uint32_t lock = dn_scsp_lock();
    ears = (DnEars){ position, right };
    moved = placed;
    dn_scsp_unlock(lock);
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

static bool is_unloaded(DnAssetId playing, DnAssetId unused)
{
    (void)unused;
    const DnSoundHeader *sound;
    return find_sound(playing, &sound) != DN_OK;
}

static bool is_same(DnAssetId playing, DnAssetId id)
{
    return playing == id;
}

static void stop_if(bool (*matches)(DnAssetId playing, DnAssetId id), DnAssetId id)
{
    uint32_t lock = dn_scsp_lock();
    for (DnSlots slots = group.slots; slots;) {
        int slot = dn_slots_take(&slots);
        slots &= ~dn_voices[slot].team;
        if (matches(effects[slot].asset, id))
            dn_voice_end(slot);
    }
    dn_scsp_unlock(lock);
}

static void drop_unloaded(void)
{
    stop_if(is_unloaded, 0);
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
    dn_audio_on_tick(DN_AUDIO_EFFECTS, follow_moves);
    dn_audio_on_unload(DN_AUDIO_EFFECTS, drop_unloaded);

    Effect effect = {
        .source = dn_source_make(position ? *position : ears.position,
                                 desc->range > 0 ? desc->range : DEFAULT_RANGE),
        .volume = desc->volume ? dn_clamp(desc->volume, 0, MAX_VOLUME) : DN_FIXED_ONE,
        .asset = id,
    };
    Mix mix = position ? placed_mix(&effect) : plain_mix(effect.volume, desc->pan);
    int pitch = desc->pitch ? dn_pitch_from_ratio(desc->pitch) : 0;
    bool loops = sound->wave.flags & DN_WAVE_LOOP;
    uint16_t rank = (uint16_t)(DN_RANK_RELEASED + 1 + 2 * (desc->priority - INT8_MIN) + loops);

    uint32_t lock = dn_scsp_lock();
    if (desc->restart)
        stop_if(is_same, id);
    DnSlots team = dn_voices_claim(sound->chunk_count ? 2 : 1, &group, rank);
    if (team) {
        set_up_voices(team, sound);
        apply_mix(team, mix);
        apply_pitch(team, pitch);
        int slot = dn_slots_take(&(DnSlots){ team });
        effects[slot] = effect;
        placed = (placed & ~team) | (position ? dn_slot_bits[slot] : 0);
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
