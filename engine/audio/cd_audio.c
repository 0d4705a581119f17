/* Plays a CD audio track: the drive does the work, and the sound chip's DSP sets the level. */
#include "audio/player.h"
#include "saturn/drive.h"
#include "saturn/scsp.h"

static DnResult start(const DnSong *song, DnFile file, bool loop)
{
    (void)file;
    return dn_drive_audio_play(song->track, loop ? song->loop_end : song->end, song->loop_start,
                               loop);
}

static DnMusicState update(void)
{
    DnDriveAudio state = dn_drive_audio_state();
    if (state == DN_DRIVE_AUDIO_STOPPED)
        return DN_MUSIC_STOPPED;
    return state == DN_DRIVE_AUDIO_PLAYING ? DN_MUSIC_PLAYING : DN_MUSIC_WAITING;
}

static void stop(void)
{
    dn_scsp_set_cd_loss(DN_LOSS_SILENT);
    dn_drive_audio_stop();
}

const DnPlayer dn_cd_player = { start, update, dn_scsp_set_cd_loss, dn_drive_audio_pause, stop };
