/*
 * Plays PCM from the disc. The drive reads seconds ahead into the CD block's own buffer, so sound
 * RAM holds only a short ring for each channel, which is topped up each field.
 *
 * A slot can start only at the start of its ring. To go on after a pause or a stalled drive, it
 * runs muted up to the block where it stopped.
 */
#include "audio/player.h"
#include "audio/voices.h"
#include "saturn/drive.h"

enum {
    RING_BLOCKS = 7,
    RING_SAMPLES = RING_BLOCKS * DN_STREAM_BLOCK_SAMPLES,
    RING_SPACING = (DN_SOUND_RAM_SIZE - DN_SOUND_RAM_WORK) / 2,
    /* Voices hear of a block this early, in time to fall silent if it is missing. */
    WARNING_SAMPLES = 2 * DN_SOUND_TICK_SAMPLES,
};
_Static_assert(2 * (RING_SAMPLES + 1) <= RING_SPACING, "two rings fit the work area");

static DnVoiceGroup group;

/* Blocks are counted from the start of playing, through all loops. */
static struct {
    DnDriveStream *source;
    uint32_t end; /* Block. */
    int channels, pitch;
    int write_channel, write_place;
    volatile uint32_t written;
    volatile uint32_t next; /* The first block that has not begun. */
    volatile int next_place;
    volatile int muted_blocks;
} stream;

static uint32_t ring_address(int channel, int place)
{
    return DN_SOUND_RAM_WORK + channel * RING_SPACING + place * DN_SECTOR_SIZE;
}

static int place_after(int place)
{
    return place + 1 == RING_BLOCKS ? 0 : place + 1;
}

static void set_muted(bool muted)
{
    for (DnSlots slots = group.slots; slots;)
        dn_voices[dn_slots_take(&slots)].muted = muted;
    dn_voices_remix(group.slots);
}

static void begin_block(void)
{
    stream.next++;
    stream.next_place = place_after(stream.next_place);
}

static void near_next_block(int slot)
{
    if (stream.muted_blocks && --stream.muted_blocks) {
        /* Still on the way. */
    } else if (stream.next == stream.written) {
        dn_voice_end(slot);
    } else {
        begin_block();
        if (dn_voices[slot].muted)
            set_muted(false);
    }
    dn_voice_count_down(slot, DN_STREAM_BLOCK_SAMPLES << 8, near_next_block);
}

static void start_voices(void)
{
    uint32_t lock = dn_scsp_lock();
    DnSlots slots = dn_voices_claim(stream.channels, &group, DN_RANK_MUSIC);
    for (int channel = 0; slots; channel++) {
        int slot = dn_slots_take(&slots);
        DnVoiceState *voice = &dn_voices[slot];
        voice->patch = dn_plain_patch((DnWave){
            .address = ring_address(channel, 0),
            .end = RING_SAMPLES,
            .pitch = (int16_t)stream.pitch,
            .flags = DN_WAVE_LOOP,
        });
        voice->pitch = voice->loss = 0;
        voice->pan = (int16_t)(stream.channels == 1 ? 0 : channel ? DN_PAN_SIDE : -DN_PAN_SIDE);
        voice->counts_samples = true;
        voice->muted = stream.next_place != 0;
        if (channel == 0)
            dn_voice_count_down(slot, (DN_STREAM_BLOCK_SAMPLES - WARNING_SAMPLES) << 8,
                                near_next_block);
    }
    stream.muted_blocks = stream.next_place;
    if (!stream.muted_blocks)
        begin_block();
    dn_scsp_unlock(lock);
}

/* The block before `next` is playing, and the one before that may not quite have ended. */
static bool ring_is_full(void)
{
    return stream.written == stream.end || stream.written - stream.next >= RING_BLOCKS - 2;
}

static DnResult fill_ring(void)
{
    while (!ring_is_full() && dn_drive_available(stream.source)) {
        volatile uint16_t *block =
            dn_scsp_ram(ring_address(stream.write_channel, stream.write_place));
        uint32_t count;
        DnResult result = dn_drive_take(stream.source, (void *)block, 1, &count);
        if (result != DN_OK || !count)
            return result;
        if (stream.write_place == 0)
            block[RING_SAMPLES] = block[0];
        if (++stream.write_channel == stream.channels) {
            stream.write_channel = 0;
            stream.write_place = place_after(stream.write_place);
            stream.written++;
        }
    }
    /* Taking nothing still reports a failed drive. */
    return ring_is_full() ? DN_OK : dn_drive_take(stream.source, NULL, 0, &(uint32_t){ 0 });
}

static DnMusicState update(void)
{
    if (fill_ring() != DN_OK)
        return DN_MUSIC_STOPPED;
    if (!*(volatile DnSlots *)&group.slots) {
        if (stream.next == stream.end)
            return DN_MUSIC_STOPPED;
        if (!ring_is_full())
            return DN_MUSIC_WAITING;
        start_voices();
    }
    return stream.muted_blocks ? DN_MUSIC_WAITING : DN_MUSIC_PLAYING;
}

static DnResult start(const DnSong *song, DnFile file, bool loop)
{
    dn_scsp_set_reverb(false);
    stream.end = loop ? UINT32_MAX : song->end;
    stream.channels = song->channels;
    stream.pitch = song->pitch;
    stream.written = stream.next = 0;
    stream.write_channel = stream.write_place = stream.next_place = 0;
    DnDriveStreamDesc desc = {
        .sector = file.sector + (loop ? song->loop_entry * song->channels : 0),
        .count = (loop ? song->loop_end : song->end) * song->channels,
        .loop_start = song->loop_start * song->channels,
        .loop = loop,
        .rate = song->sectors_per_second,
    };
    return dn_drive_open(&desc, &stream.source);
}

static void set_loss(int loss)
{
    uint32_t lock = dn_scsp_lock();
    group.loss = (int16_t)loss;
    dn_voices_remix(group.slots);
    dn_scsp_unlock(lock);
}

/* update() starts the voices again. */
static void pause(bool paused)
{
    uint32_t lock = dn_scsp_lock();
    if (paused)
        dn_voices_end(group.slots);
    dn_scsp_unlock(lock);
}

static void stop(void)
{
    pause(true);
    dn_drive_close(stream.source);
    stream.source = NULL;
}

const DnPlayer dn_stream_player = { start, update, set_loss, pause, stop };
