/* A song: CD audio, a stream or a sequence, behind one header. */
#include "base/bytes.h"
#include "base/file.h"
#include "compile/audio/song.h"
#include "compile/audio/source.h"

#define MAX_SECONDS (30 * 60)

static const OptionSpec music_options[] = {
    { "as", OPTION_CHOICE, .choices = "cd stream sequence" }, /* As DnSongKind. */
    { "rate", OPTION_INT, .preset = "22050", .min = 8000, .max = DN_SOUND_CHIP_RATE },
    { "mono", OPTION_BOOL, .preset = "no" },
    { "voices", OPTION_INT, .preset = "24", .min = 1, .max = DN_SOUND_VOICES },
    { 0 },
};

static void put_song(GByteArray *out, const DnSong *song)
{
    put_u32(out, DN_MUSIC_MAGIC);
    put_u16(out, DN_MUSIC_VERSION);
    put_u16(out, song->kind);
    put_u32(out, song->end);
    put_u32(out, song->loop_start);
    put_u32(out, song->loop_end);
    put_u16(out, song->loss);
    put_u16(out, song->track);
    put_u32(out, song->loop_entry);
    put_u16(out, song->channels);
    put_u16(out, song->pitch);
    put_u16(out, song->sectors_per_second);
    put_bytes(out, song->file, sizeof song->file);
    put_u16(out, song->tone_count);
    g_assert(out->len == sizeof *song);
}

static gboolean compile_recorded(AssetBuild *build, DnSong *song, GError **error)
{
    g_autoptr(Recording) recording = source_recording(build, MAX_SECONDS, error);
    if (!recording)
        return FALSE;
    if (song->kind == DN_SONG_CD)
        return song_compile_cd(build, recording, song, error);
    song_compile_stream(build, recording, song);
    return TRUE;
}

static gboolean compile_sequence(AssetBuild *build, GBytes *file, DnSong *song, GByteArray *body,
                                 GError **error)
{
    if (!midi_recognise(file))
        return option_fail(asset_options(build), "as", error,
                           "only a MIDI file can be a sequence; use 'cd' or 'stream'");
    g_autoptr(Midi) midi = source_midi(build, file, MAX_SECONDS, error);
    return midi && song_compile_sequence(build, midi, song, body, error);
}

static gboolean compile_music(AssetBuild *build, GError **error)
{
    g_autoptr(GBytes) file = file_read(asset_path(build), error);
    if (!file)
        return FALSE;
    const Options *options = asset_options(build);
    DnSong song = { .kind = midi_recognise(file) ? DN_SONG_SEQUENCE : DN_SONG_CD };
    if (option_given(options, "as"))
        song.kind = option_int(options, "as");

    g_autoptr(GByteArray) body = g_byte_array_new();
    if (song.kind == DN_SONG_SEQUENCE ? !compile_sequence(build, file, &song, body, error)
                                      : !compile_recorded(build, &song, error))
        return FALSE;
    g_autoptr(GByteArray) out = g_byte_array_new();
    put_song(out, &song);
    put_bytes(out, body->data, body->len);
    return asset_store(build, DN_MEMORY_LOW, out->data, out->len, error);
}

const AssetKind music_kind = {
    .name = "music",
    .extensions = SOUND_FILE_EXTENSIONS " mid midi rmi mod s3m xm it mptm",
    .viewer = "audio",
    .magic = DN_MUSIC_MAGIC,
    .version = DN_MUSIC_VERSION,
    .fit = ASSET_ELASTIC,
    .memories = 1 << DN_MEMORY_SOUND,
    .options = (const OptionSpec *const[]){ music_options, source_options, NULL },
    .compile = compile_music,
};
