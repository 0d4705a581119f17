/* Songs that are samples on the disc: CD audio tracks and streams. */
#include "base/bytes.h"
#include "compile/audio/pcm.h"
#include "compile/audio/song.h"

#include <math.h>

/* The drive seeks each time round a loop, so a short one gets a second, repeated copy. */
#define SHORTEST_STREAM_LOOP 4.0

/* Music leaves 6 dB for the effects. A recording that would clip is turned down. */
static int take_headroom(Recording *recording)
{
    float peak = recording_peak(recording);
    if (peak > 1)
        recording_scale(recording, 1 / peak);
    return DN_LOSS_HALF;
}

gboolean song_compile_cd(AssetBuild *build, const Recording *recording, DnSong *song,
                         GError **error)
{
    g_autoptr(Recording) track = pcm_resample(recording, DN_SOUND_CHIP_RATE, 0);
    song->loss = (gint16)take_headroom(track);
    recording_dip(track, 0);
    recording_dip(track, track->frames);
    gsize frames = round_up(track->frames, DN_CD_SECTOR_FRAMES);
    song->end = frames / DN_CD_SECTOR_FRAMES;
    song->loop_start = track->loop_start / DN_CD_SECTOR_FRAMES;
    song->loop_end = round_up(track->loop_end, DN_CD_SECTOR_FRAMES) / DN_CD_SECTOR_FRAMES;

    gint16 *samples = g_new(gint16, 2 * frames);
    for (gsize i = 0; i < 2 * frames; i++)
        samples[i] =
            GINT16_TO_LE(pcm_to_16_bit(pcm_sample(track, i / 2, i % track->channels, FALSE)));
    g_autoptr(GBytes) bytes = g_bytes_new_take(samples, 2 * frames * sizeof *samples);
    guint number;
    if (!asset_add_track(build, bytes, &number, error))
        return FALSE;
    song->track = number;
    asset_note(build, "CD audio track %u, %.1f s", number, (double)frames / DN_SOUND_CHIP_RATE);
    return TRUE;
}

/* Appends whole blocks, after `lead` frames of silence, and returns how many. */
static guint32 put_blocks(GByteArray *out, const Recording *stream, gsize lead)
{
    gsize frames = round_up(lead + stream->frames, DN_STREAM_BLOCK_SAMPLES);
    gint16 sector[DN_STREAM_BLOCK_SAMPLES];
    for (gsize first = 0; first < frames; first += DN_STREAM_BLOCK_SAMPLES)
        for (guint channel = 0; channel < stream->channels; channel++) {
            for (gsize i = 0, frame = first; i < DN_STREAM_BLOCK_SAMPLES; i++, frame++) {
                float sample = frame < lead ? 0 : pcm_sample(stream, frame - lead, channel, FALSE);
                sector[i] = GINT16_TO_BE(pcm_to_16_bit(sample));
            }
            put_bytes(out, sector, sizeof sector);
        }
    return frames / DN_STREAM_BLOCK_SAMPLES;
}

static Recording *repeat_loop(const Recording *in)
{
    gsize period = in->loop_end - in->loop_start;
    gsize frames = in->loop_start + round_up((gsize)(SHORTEST_STREAM_LOOP * in->rate), period);
    Recording *out = recording_new(frames, in->channels, in->rate);
    out->loop_start = in->loop_start;
    for (gsize i = 0; i < frames * in->channels; i++)
        out->samples[i] = pcm_sample(in, i / in->channels, i % in->channels, TRUE);
    return out;
}

void song_compile_stream(AssetBuild *build, const Recording *recording, DnSong *song)
{
    const Options *options = asset_options(build);
    g_autoptr(Recording) mono = option_bool(options, "mono") ? pcm_mono(recording) : NULL;
    recording = mono ? mono : recording;
    double period = (double)(recording->loop_end - recording->loop_start) / recording->rate;
    g_autoptr(Recording) repeated = period < SHORTEST_STREAM_LOOP ? repeat_loop(recording) : NULL;

    /* A slight change of rate, and silence in front, put both ends of the loop on blocks. */
    double rate = MIN(option_int(options, "rate"), recording->rate);
    g_autoptr(Recording) stream =
        pcm_resample(repeated ? repeated : recording, rate, DN_STREAM_BLOCK_SAMPLES);
    gsize lead = round_up(stream->loop_start, DN_STREAM_BLOCK_SAMPLES) - stream->loop_start;
    /* One channel is played in the middle, where the pan takes 3 dB already. */
    song->loss = (gint16)(take_headroom(stream) - (stream->channels == 1 ? DN_LOSS_HALF / 2 : 0));

    GByteArray *file = g_byte_array_new();
    if (repeated) {
        g_autoptr(Recording) once = pcm_resample(recording, stream->rate, 0);
        take_headroom(once);
        song->loop_entry = put_blocks(file, once, 0);
    }
    guint32 blocks = put_blocks(file, stream, lead);
    song->end = repeated ? song->loop_entry : blocks;
    song->loop_start = (lead + stream->loop_start) / DN_STREAM_BLOCK_SAMPLES;
    song->loop_end = (lead + stream->loop_end) / DN_STREAM_BLOCK_SAMPLES;
    song->channels = stream->channels;
    song->pitch = (gint16)pitch_from_rate(stream->rate);
    song->sectors_per_second =
        (guint16)ceil(stream->rate * stream->channels / DN_STREAM_BLOCK_SAMPLES);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
    g_strlcpy(song->file, asset_add_file(build, "PCM", bytes), sizeof song->file);
    asset_note(build, "streamed, %.1f s at %.0f Hz, %s",
               (double)recording->frames / recording->rate, rate,
               stream->channels == 1 ? "mono" : "stereo");
}
