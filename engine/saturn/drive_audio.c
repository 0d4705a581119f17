#include "saturn/drive_audio.h"

#include "saturn/cd_block.h"
#include "saturn/drive.h"
#include "saturn/field.h"
#include <dn/compiler.h>

enum {
    /* Reads tend to come in bursts, and each return to the music costs a seek. */
    QUIET_FIELDS = 15,
    /* How long the drive may take to start playing before it is asked again. */
    PATIENCE_FIELDS = 240,
    /* Drives differ in the address that they report at the end. */
    END_TOLERANCE = 2,
};

static struct {
    bool wanted, paused, loop;
    bool has_pickup, audible;
    uint32_t position, loop_start, end; /* Frame addresses. */
    int quiet_fields_left;
    int silent_fields;
} audio;

static void release_pickup(void)
{
    if (audio.has_pickup)
        dn_cd_pause();
    audio.has_pickup = audio.audible = false;
}

void dn_drive_audio_yield(void)
{
    audio.has_pickup = audio.audible = false;
    audio.quiet_fields_left = QUIET_FIELDS;
}

static void start(void)
{
    bool repeat = audio.loop && audio.position == audio.loop_start;
    audio.has_pickup =
        dn_cd_play_audio(audio.position, audio.end - audio.position, repeat) == DN_OK;
    audio.silent_fields = 0;
}

static void follow(void)
{
    uint32_t fad;
    if (dn_cd_position(&fad) != DN_OK)
        return;
    audio.audible = dn_cd_state() == DN_CD_PLAYING;
    if (audio.audible) {
        audio.silent_fields = 0;
        if (fad < audio.end && (fad >= audio.position || fad >= audio.loop_start))
            audio.position = fad;
    } else if (dn_cd_state() == DN_CD_PAUSED &&
               fad + END_TOLERANCE - audio.end <= 2 * END_TOLERANCE) {
        audio.has_pickup = false;
        audio.wanted = audio.loop;
        audio.position = audio.loop_start;
    } else if (++audio.silent_fields > PATIENCE_FIELDS) {
        audio.has_pickup = false;
    }
}

void dn_drive_audio_update(void)
{
    if (audio.quiet_fields_left > 0) {
        audio.quiet_fields_left--;
        return;
    }
    if (audio.has_pickup)
        follow();
    if (audio.wanted && !audio.paused && !audio.has_pickup)
        start();
}

DnResult dn_drive_audio_play(int track, uint32_t count, uint32_t loop_start, bool loop)
{
    dn_field_tasks_lock();
    uint32_t fad, length;
    DnResult result = dn_cd_find_audio_track(track, &fad, &length);
    if (result == DN_OK) {
        count = count == 0 || count > length ? length : count;
        result = loop_start < count ? DN_OK : DN_ERR_ARGUMENT;
    }
    if (result == DN_OK) {
        release_pickup();
        audio.wanted = true;
        audio.paused = false;
        audio.loop = loop;
        audio.position = fad;
        audio.loop_start = fad + loop_start;
        audio.end = fad + count;
    }
    dn_field_tasks_unlock();
    return result;
}

void dn_drive_audio_pause(bool paused)
{
    dn_field_tasks_lock();
    audio.paused = paused;
    if (paused)
        release_pickup();
    dn_field_tasks_unlock();
}

void dn_drive_audio_stop(void)
{
    dn_field_tasks_lock();
    audio.wanted = false;
    release_pickup();
    dn_field_tasks_unlock();
}

DnDriveAudio dn_drive_audio_state(void)
{
    /* A field task changes these. */
    DN_BARRIER();
    if (!audio.wanted)
        return DN_DRIVE_AUDIO_STOPPED;
    if (audio.paused)
        return DN_DRIVE_AUDIO_PAUSED;
    return audio.audible ? DN_DRIVE_AUDIO_PLAYING : DN_DRIVE_AUDIO_WAITING;
}
