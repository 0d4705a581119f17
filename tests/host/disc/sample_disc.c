#include "sample_disc.h"

#include "support/console.h"

GBytes *sample_bytes(gsize size, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    guint8 *data = g_malloc(size);
    for (gsize i = 0; i < size; i++)
        data[i] = g_rand_int(random);
    return g_bytes_new_take(data, size);
}

char *sample_disc_write(const char *name, GBytes *boot_code)
{
    g_autoptr(GBytes) program = sample_bytes(SAMPLE_PROGRAM_SIZE, 1);
    g_autoptr(GBytes) zebra = sample_bytes(4096, 2);
    g_autoptr(GBytes) apple = sample_bytes(1, 3);
    g_autoptr(GBytes) empty = sample_bytes(0, 0);
    g_autoptr(GBytes) music = sample_bytes(SAMPLE_MUSIC_SIZE, 4);
    g_autoptr(GBytes) jingle = sample_bytes(400, 5);
    const DiscFile files[] = { { "ZEBRA.DAT", zebra }, { "APPLE.DAT", apple }, { "EMPTY", empty } };
    DiscDesc desc = { .title = "Café \"one\"\n",
                      .program = program,
                      .files = files,
                      .file_count = G_N_ELEMENTS(files),
                      .audio_tracks = (GBytes *[]){ music, jingle },
                      .audio_track_count = 2,
                      .boot_code = boot_code };
    g_autofree char *folder = test_output_path(name);
    char *cue = g_build_filename(folder, "game.cue", NULL);
    g_autoptr(GError) error = NULL;
    disc_write(&desc, cue, NULL, &error);
    g_assert_no_error(error);
    return cue;
}

char *sample_beside(const char *path, const char *name)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return g_build_filename(folder, name, NULL);
}
