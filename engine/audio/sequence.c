/* Plays a sequence's events from the tick. */
#include "audio/audio.h"
#include "audio/player.h"
#include "audio/voices.h"

typedef struct Channel {
    DnVoiceGroup group;
    int16_t loss;
    uint8_t reverb;
} Channel;

static Channel channels[DN_SEQUENCE_CHANNELS];

static struct {
    const DnTone *tones;
    const uint16_t *next, *end;
    const uint16_t *loop_start; /* NULL to play once. */
    int32_t wait;               /* Ticks until `next`. */
    int loss;
    uint32_t started_at;
} sequence;

static void play_note(const uint16_t *event)
{
    Channel *channel = &channels[event[0] >> DN_EVENT_NOTE_CHANNEL_SHIFT & 0xF];
    const DnTone *tone = &sequence.tones[event[0] % DN_SEQUENCE_MAX_TONES];
    DnSlots claimed = dn_voices_claim(1, &channel->group, DN_RANK_MUSIC);
    int slot = dn_slots_take(&claimed);
    DnVoiceState *voice = &dn_voices[slot];
    voice->patch = (DnScspPatch){
        .wave = tone->wave,
        .rates = tone->rates,
        .release = tone->release,
        .reverb = channel->reverb,
    };
    voice->pitch =
        (int16_t)dn_fixed_round((int8_t)(event[1] >> 8) * DN_FIX(DN_PITCH_OCTAVE / 12.0));
    voice->loss = event[1] & 0xFF;
    voice->pan = tone->pan;
    dn_voice_count_down(slot, event[2], dn_voice_release);
}

static void update_loss(Channel *channel)
{
    channel->group.loss = (int16_t)(channel->loss + sequence.loss);
    dn_voices_remix(channel->group.slots);
}

static void set_control(Channel *channel, DnControl control, int16_t value)
{
    DnVoiceGroup *group = &channel->group;
    switch (control) {
    case DN_CONTROL_PITCH:
        group->pitch = value;
        dn_voices_retune(group->slots);
        break;
    case DN_CONTROL_VIBRATO:
        group->vibrato = (uint8_t)value;
        dn_voices_retune(group->slots);
        break;
    case DN_CONTROL_LOSS:
        channel->loss = value;
        update_loss(channel);
        break;
    case DN_CONTROL_PAN:
        group->pan = value;
        dn_voices_remix(group->slots);
        break;
    default:
        channel->reverb = (uint8_t)value;
    }
}

/* The compiler puts a wait in every loop. */
static void run_events(uint32_t elapsed)
{
    const uint16_t *event = sequence.next;
    sequence.wait -= (int32_t)elapsed;
    while (sequence.wait <= 0) {
        if (event == sequence.end) {
            if (!sequence.loop_start) {
                sequence.wait = 0;
                break;
            }
            event = sequence.loop_start;
        }
        if (*event & DN_EVENT_NOTE) {
            play_note(event);
            event += 3;
        } else if (*event & DN_EVENT_WAIT) {
            sequence.wait += *event++ & DN_EVENT_MAX_WAIT;
        } else {
            set_control(&channels[*event % DN_SEQUENCE_CHANNELS], *event >> DN_EVENT_CONTROL_SHIFT,
                        (int16_t)event[1]);
            event += 2;
        }
    }
    sequence.next = event;
}

static DnSlots slots_in_use(void)
{
    DnSlots slots = 0;
    for (int i = 0; i < DN_SEQUENCE_CHANNELS; i++)
        slots |= channels[i].group.slots;
    return slots;
}

static void pause(bool paused)
{
    uint32_t lock = dn_scsp_lock();
    dn_audio_on_tick(DN_AUDIO_MUSIC, paused ? NULL : run_events);
    dn_voices_end(slots_in_use());
    dn_scsp_unlock(lock);
}

static DnResult start(const DnSong *song, DnFile file, bool loop)
{
    (void)file;
    sequence.tones = (const DnTone *)(song + 1);
    const uint16_t *events = (const uint16_t *)(sequence.tones + song->tone_count);
    sequence.next = events;
    sequence.end = events + (loop ? song->loop_end : song->end);
    sequence.loop_start = loop ? events + song->loop_start : NULL;
    sequence.wait = 1;
    for (int i = 0; i < DN_SEQUENCE_CHANNELS; i++)
        channels[i] = (Channel){ .group = { .loss = (int16_t)sequence.loss, .channel = i } };
    sequence.started_at = dn_audio_ticks();
    pause(false);
    return DN_OK;
}

static DnMusicState update(void)
{
    /* Not before a stream's voices have left the memory that it takes over. */
    if (dn_audio_ticks() - sequence.started_at > 2)
        dn_scsp_set_reverb(true);
    uint32_t lock = dn_scsp_lock();
    bool ended = sequence.next == sequence.end && !sequence.wait && !slots_in_use();
    dn_scsp_unlock(lock);
    return ended ? DN_MUSIC_STOPPED : DN_MUSIC_PLAYING;
}

static void set_loss(int loss)
{
    uint32_t lock = dn_scsp_lock();
    sequence.loss = loss;
    for (int i = 0; i < DN_SEQUENCE_CHANNELS; i++)
        update_loss(&channels[i]);
    dn_scsp_unlock(lock);
}

/* The reverberation is left to die away. */
static void stop(void)
{
    pause(true);
}

const DnPlayer dn_sequence_player = { start, update, set_loss, pause, stop };
