/* Fades, pauses and stops, which are the same for each kind of song. */
#include "audio/audio.h"
#include "audio/player.h"
#include "saturn/field.h"
#include "saturn/scsp.h"

#define TICKS_PER_SECOND DN_FIX((double)DN_SOUND_CHIP_RATE / DN_SOUND_TICK_SAMPLES)

enum {
    RAMP_SHIFT = 8, /* More fraction than DnFixed has, for slow fades. */
    RAMP_FULL = DN_FIXED_ONE << RAMP_SHIFT,
    QUICK_FADE = DN_FIX(0.05),
};

typedef struct Ramp {
    int32_t value, target, step;
} Ramp;

typedef enum Wish { WISH_PLAY, WISH_PAUSE, WISH_STOP } Wish;

static struct {
    const DnPlayer *player; /* NULL when stopped. */
    DnAssetId asset;
    DnMusicState state;
    Wish wish; /* A pause or stop takes effect once the gate has closed. */
    Ramp volume, gate;
    int song_loss, sent_loss;
    uint32_t updated_at, ticks_heard;
} music = { .volume = { RAMP_FULL, RAMP_FULL, 0 } };

static void ramp_to(Ramp *ramp, DnFixed target, DnFixed seconds)
{
    int32_t ticks = (int32_t)((int64_t)dn_max(seconds, 0) * TICKS_PER_SECOND >> 32);
    ramp->target = dn_clamp(target, 0, DN_FIXED_ONE) << RAMP_SHIFT;
    ramp->step = dn_abs(ramp->target - ramp->value) / dn_max(ticks, 1) + 1;
    if (!ticks)
        ramp->value = ramp->target;
}

static DnFixed ramp_advance(Ramp *ramp, uint32_t ticks)
{
    for (; ticks && ramp->value != ramp->target; ticks--)
        ramp->value += dn_clamp(ramp->target - ramp->value, -ramp->step, ramp->step);
    return ramp->value >> RAMP_SHIFT;
}

static void advance_fades(uint32_t ticks)
{
    /* A fade-in waits for the drive. */
    bool held = music.state == DN_MUSIC_WAITING && music.wish == WISH_PLAY;
    DnFixed gate = ramp_advance(&music.gate, held ? 0 : ticks);
    DnFixed volume = ramp_advance(&music.volume, ticks);
    int loss = music.song_loss + dn_loss_from_volume(dn_fixed_mul(gate, volume));
    if (music.player && loss != music.sent_loss)
        music.player->set_loss(loss);
    music.sent_loss = loss;
}

static void stop(void)
{
    if (music.player)
        music.player->stop();
    music.player = NULL;
    music.state = DN_MUSIC_STOPPED;
}

static void update(void)
{
    uint32_t ticks = dn_audio_ticks() - music.updated_at;
    music.updated_at += ticks;
    advance_fades(ticks);
    if (!music.player)
        return;
    if (music.state == DN_MUSIC_PLAYING)
        music.ticks_heard += ticks;
    if (music.state != DN_MUSIC_PAUSED)
        music.state = music.player->update();

    bool closed = music.gate.value == 0;
    if (music.state == DN_MUSIC_STOPPED || (music.wish == WISH_STOP && closed)) {
        stop();
    } else if (music.wish == WISH_PAUSE && closed && music.state != DN_MUSIC_PAUSED) {
        music.player->pause(true);
        music.state = DN_MUSIC_PAUSED;
    }
}

static DnResult find_song(DnAssetId id, const DnSong **song)
{
    DnAsset asset;
    DnResult result = dn_asset_find(id, DN_MUSIC_MAGIC, DN_MUSIC_VERSION, &asset);
    *song = asset.low;
    return result;
}

static void drop_unloaded(void)
{
    const DnSong *song;
    dn_field_tasks_lock();
    if (music.player == &dn_sequence_player && find_song(music.asset, &song) != DN_OK)
        stop();
    dn_field_tasks_unlock();
}

static void start_up(void)
{
    static DnFieldTask task;
    if (task.run)
        return;
    task.run = update;
    dn_audio_start();
    dn_scsp_start_dsp();
    dn_audio_on_unload(DN_AUDIO_MUSIC, drop_unloaded);
    music.updated_at = dn_audio_ticks();
    dn_field_task_add(&task);
}

DnResult dn_music_play(DnAssetId id, const DnMusicDesc *desc)
{
    static const DnPlayer *const players[DN_SONG_KINDS] = {
        [DN_SONG_CD] = &dn_cd_player,
        [DN_SONG_STREAM] = &dn_stream_player,
        [DN_SONG_SEQUENCE] = &dn_sequence_player,
    };
    static const DnMusicDesc defaults;
    desc = desc ? desc : &defaults;
    const DnSong *song;
    DnFile file = { 0 };
    DnResult result = find_song(id, &song);
    if (result == DN_OK && song->kind == DN_SONG_STREAM)
        result = dn_file_find(song->file, &file);
    if (result != DN_OK)
        return result;
    start_up();

    dn_field_tasks_lock();
    stop();
    music.player = players[song->kind];
    music.asset = id;
    music.state = DN_MUSIC_WAITING;
    music.wish = WISH_PLAY;
    music.song_loss = song->loss;
    music.sent_loss = INT32_MIN;
    music.ticks_heard = 0;
    music.gate.value = 0;
    ramp_to(&music.gate, DN_FIXED_ONE, desc->fade_in);
    advance_fades(0);
    result = music.player->start(song, file, desc->loop);
    if (result != DN_OK)
        stop();
    dn_field_tasks_unlock();
    return result;
}

void dn_music_stop(DnFixed fade_out)
{
    dn_field_tasks_lock();
    music.wish = WISH_STOP;
    ramp_to(&music.gate, 0, dn_max(fade_out, QUICK_FADE));
    dn_field_tasks_unlock();
}

void dn_music_pause(bool paused)
{
    dn_field_tasks_lock();
    if (music.player && music.wish == (paused ? WISH_PLAY : WISH_PAUSE)) {
        music.wish = paused ? WISH_PAUSE : WISH_PLAY;
        ramp_to(&music.gate, paused ? 0 : DN_FIXED_ONE, QUICK_FADE);
        if (music.state == DN_MUSIC_PAUSED) {
            music.player->pause(false);
            music.state = DN_MUSIC_WAITING;
        }
    }
    dn_field_tasks_unlock();
}

void dn_music_fade(DnFixed volume, DnFixed seconds)
{
    dn_field_tasks_lock();
    ramp_to(&music.volume, volume, music.player ? dn_max(seconds, QUICK_FADE) : seconds);
    dn_field_tasks_unlock();
}

DnMusicState dn_music_state(void)
{
    dn_field_tasks_lock();
    DnMusicState state = music.player && music.wish == WISH_PAUSE ? DN_MUSIC_PAUSED : music.state;
    dn_field_tasks_unlock();
    return state;
}

DnFixed dn_music_time(void)
{
    const uint64_t tick = ((uint64_t)DN_SOUND_TICK_SAMPLES << 32) / DN_SOUND_CHIP_RATE;
    dn_field_tasks_lock();
    uint32_t ticks = music.ticks_heard;
    dn_field_tasks_unlock();
    return (DnFixed)((ticks * tick >> 16) & INT32_MAX);
}
