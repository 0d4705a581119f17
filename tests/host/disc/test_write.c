#include <string.h>

#include "base/file.h"
#include "disc/boot_code.h"
#include "disc/image.h"
#include "disc/sector.h"
#include "format/disc.h"
#include "sample_disc.h"
#include "support/console.h"
#include "support/display.h"

static GBytes *read_beside(const char *cue, const char *name)
{
    g_autofree char *path = sample_beside(cue, name);
    GBytes *bytes = file_read(path, NULL);
    g_assert_nonnull(bytes);
    return bytes;
}

static void lays_out_tracks(void)
{
    g_autofree char *cue = sample_disc_write("tracks", NULL);
    g_autofree char *sheet = file_read_text(cue, NULL);
    g_assert_cmpstr(sheet, ==,
                    "FILE \"game.bin\" BINARY\n"
                    "  TRACK 01 MODE1/2352\n    INDEX 01 00:00:00\n"
                    "  TRACK 02 AUDIO\n    INDEX 00 00:06:00\n    INDEX 01 00:08:00\n"
                    "  TRACK 03 AUDIO\n    INDEX 00 00:13:26\n    INDEX 01 00:15:26\n");
    g_autoptr(GBytes) bin = read_beside(cue, "game.bin");
    g_autoptr(GBytes) music = sample_bytes(SAMPLE_MUSIC_SIZE, 4);
    g_autoptr(GBytes) track = g_bytes_new_from_bytes(bin, 600 * SECTOR_RAW_SIZE, SAMPLE_MUSIC_SIZE);
    g_assert_true(g_bytes_equal(track, music));
    g_assert_cmpuint(g_bytes_get_size(bin), ==, (450 + 150 + 401 + 150 + 300) * SECTOR_RAW_SIZE);
    const char *title = (const char *)g_bytes_get_data(bin, NULL) + SECTOR_DATA_OFFSET +
                        offsetof(DnDiscHeader, title);
    g_assert_cmpmem(title, 14, "Cafe \"one\"    ", 14);
}

static void is_reproducible(void)
{
    g_autofree char *first = sample_disc_write("first", NULL);
    g_usleep(G_USEC_PER_SEC);
    g_setenv("TZ", "XXX-9", TRUE);
    tzset();
    g_autofree char *second = sample_disc_write("second", NULL);
    g_autoptr(GBytes) a = read_beside(first, "game.bin");
    g_autoptr(GBytes) b = read_beside(second, "game.bin");
    g_assert_true(g_bytes_equal(a, b));
}

static guint listed_sector(const char *listing, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("LSN +(\\d+)\\].* %s\\n", name);
    g_auto(GStrv) parts = g_regex_split_simple(pattern, listing, 0, 0);
    g_assert_cmpuint(g_strv_length(parts), ==, 3);
    return g_ascii_strtoull(parts[1], NULL, 10);
}

static void assert_lists_files(const char *const *command, const guint8 *track)
{
    g_autofree char *listing = NULL;
    g_assert_cmpint(run_program(NULL, command, &listing), ==, 0);
    assert_contains(listing, "SEGA SEGASATURN");
    gsize program = listed_sector(listing, "0.bin");
    g_assert_cmpuint(listed_sector(listing, "zebra.dat"), ==, program + 3);
    g_assert_cmpuint(listed_sector(listing, "apple.dat"), ==, program + 5);
    g_autoptr(GBytes) expected = sample_bytes(SAMPLE_PROGRAM_SIZE, 1);
    g_assert_cmpmem(track + program * DN_DISC_SECTOR_SIZE, SAMPLE_PROGRAM_SIZE,
                    g_bytes_get_data(expected, NULL), SAMPLE_PROGRAM_SIZE);
}

/* iso-info takes only 2048-byte sectors; cd-info, of the same library, takes the cue sheet. */
static void is_read_by_iso_info(void)
{
    g_autofree char *cue = sample_disc_write("iso-info", NULL);
    g_autofree char *iso = sample_beside(cue, "track.iso");
    g_autoptr(DiscImage) image = disc_image_open(cue, NULL);
    gsize size = (gsize)disc_image_track(image, 0)->length * DN_DISC_SECTOR_SIZE;
    g_autofree guint8 *track = g_malloc(size);
    g_assert_true(disc_image_read(image, 0, track, size) && file_write(iso, track, size, NULL));
    assert_lists_files(ARGUMENTS("iso-info", "-l", "-i", iso), track);
    assert_lists_files(ARGUMENTS("cd-info", "--no-device-info", "--iso9660", "-c", cue), track);
}

static gsize size_as_chd(const char *cue, const char *chd)
{
    g_assert_cmpint(
        run_program(NULL, ARGUMENTS("chdman", "createcd", "-f", "-c", "cdzl", "-i", cue, "-o", chd),
                    NULL),
        ==, 0);
    g_autoptr(GBytes) bytes = file_read(chd, NULL);
    return g_bytes_get_size(bytes);
}

/* chdman drops a sector's parity only if it works out the same bytes itself. */
static void is_read_by_chdman(void)
{
    g_autofree char *cue = sample_disc_write("chdman", NULL);
    g_autofree char *chd = sample_beside(cue, "game.chd");
    g_autofree char *back = sample_beside(cue, "back.cue");
    g_autofree char *bin_path = sample_beside(cue, "game.bin");
    gsize size = size_as_chd(cue, chd);
    g_assert_cmpint(
        run_program(NULL, ARGUMENTS("chdman", "extractcd", "-i", chd, "-o", back), NULL), ==, 0);
    g_autoptr(GBytes) bin = read_beside(cue, "game.bin");
    g_autoptr(GBytes) extracted = read_beside(cue, "back.bin");
    g_assert_true(g_bytes_equal(bin, extracted));

    g_autofree guint8 *spoilt = g_memdup2(g_bytes_get_data(bin, NULL), g_bytes_get_size(bin));
    for (gsize sector = 1; sector <= 450; sector++)
        spoilt[sector * SECTOR_RAW_SIZE - 1] ^= 1;
    g_assert_true(file_write(bin_path, spoilt, g_bytes_get_size(bin), NULL));
    g_assert_cmpuint(size_as_chd(cue, chd), >, size + 450 * 20);
}

/* Dividing a sector and its EDC by ECMA-130's (x^16 + x^15 + x^2 + 1)(x^16 + x^2 + x + 1), one
 * factor at a time, leaves nothing. */
static void has_valid_edc(void)
{
    g_autoptr(GBytes) data = sample_bytes(DN_DISC_SECTOR_SIZE, 9);
    guint8 raw[SECTOR_RAW_SIZE];
    sector_encode(raw, 75 * 60 * 12 + 75 * 32 + 56, g_bytes_get_data(data, NULL));
    g_assert_cmpmem(raw + 12, 4, "\x12\x34\x56\x01", 4);
    const guint32 factors[] = { 0x18005, 0x10007 };
    for (gsize i = 0; i < G_N_ELEMENTS(factors); i++) {
        guint32 remainder = 0;
        for (guint bit = 0; bit < 0x814 * 8; bit++) {
            remainder = remainder << 1 | (raw[bit / 8] >> bit % 8 & 1);
            remainder ^= remainder >> 16 ? factors[i] : 0;
        }
        g_assert_cmphex(remainder, ==, 0);
    }
}

static void assert_refused(DiscDesc desc, const char *cause)
{
    g_autofree char *folder = test_output_path("refused");
    g_autofree char *cue = g_build_filename(folder, "game.cue", NULL);
    g_autoptr(GBytes) program = sample_bytes(4, 0);
    g_autoptr(GError) error = NULL;
    desc.program = desc.program ? desc.program : program;
    g_assert_false(disc_write(&desc, cue, NULL, &error));
    assert_contains(error->message, cause);
    g_auto(GStrv) left = folder_list(folder);
    g_assert_null(left[0]);
}

static void refuses_what_cannot_be(void)
{
    g_autoptr(GBytes) large = g_bytes_new_take(g_malloc0(8 << 20), 8 << 20);
    GBytes *tracks[DISC_MAX_AUDIO_TRACKS + 1];
    for (gsize i = 0; i < G_N_ELEMENTS(tracks); i++)
        tracks[i] = large;
    g_autoptr(GBytes) small = sample_bytes(4, 0);
    const DiscFile files[] = {
        { "lower.txt", small }, { "0.A", small }, { "A", small }, { "A", small }
    };
    assert_refused((DiscDesc){ .program = large }, "the program has");
    assert_refused((DiscDesc){ .files = files, .file_count = 1 }, "8.3");
    assert_refused((DiscDesc){ .files = files + 1, .file_count = 1 }, "booted in place");
    assert_refused((DiscDesc){ .files = files + 2, .file_count = 2 }, "same name");
    assert_refused((DiscDesc){ .audio_tracks = tracks, .audio_track_count = 90 }, "63 minutes");
    assert_refused((DiscDesc){ .audio_tracks = tracks, .audio_track_count = 99 }, "too many");
}

static void assert_imports(const char *path, GBytes *code, const char *hash)
{
    g_autofree char *kept_path = boot_code_path();
    g_autoptr(GBytes) kept = NULL;
    folder_remove(kept_path);
    g_assert_true(boot_code_load(hash, &kept, NULL));
    g_assert_null(kept);
    g_assert_true(boot_code_import(path, hash, NULL));
    g_assert_true(boot_code_load(hash, &kept, NULL));
    g_assert_true(g_bytes_equal(kept, code));
}

/* Random bytes, with their own hash, stand in for Sega's. */
static void takes_boot_code_by_its_hash(void)
{
    g_autoptr(GBytes) code = sample_bytes(DN_DISC_BOOT_CODE_SIZE, 7);
    g_autofree char *hash = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, code);
    g_autofree char *cue = sample_disc_write("boot-code", code);
    g_autofree char *bin = sample_beside(cue, "game.bin");
    g_autofree char *header = sample_beside(cue, "IP.BIN");
    assert_imports(cue, code, hash);
    assert_imports(bin, code, hash);

    g_autoptr(DiscImage) image = disc_image_open(cue, NULL);
    guint8 start[DN_DISC_HEADER_MAX_SIZE];
    g_assert_true(disc_image_read(image, 0, start, sizeof start));
    const gsize sizes[] = { DN_DISC_AREA_BLOCKS_OFFSET + 140, sizeof start };
    for (gsize i = 0; i < G_N_ELEMENTS(sizes); i++) {
        g_assert_true(file_write(header, start, sizes[i], NULL));
        assert_imports(header, code, hash);
    }

    g_autoptr(GError) wrong = NULL;
    g_autoptr(GError) short_file = NULL;
    g_autoptr(GError) damaged = NULL;
    g_autoptr(GBytes) kept = NULL;
    g_assert_false(boot_code_import(cue, BOOT_CODE_SHA256, &wrong));
    assert_contains(wrong->message, "not Sega's boot code");
    g_assert_true(file_write(header, start, 0, NULL));
    g_assert_false(boot_code_import(header, hash, &short_file));
    assert_contains(short_file->message, "does not start as a Saturn disc");
    g_assert_false(boot_code_load(BOOT_CODE_SHA256, &kept, &damaged));
    g_assert_true(boot_code_load(hash, &kept, NULL)); /* The refusals left it alone. */
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *data_home = test_output_path("data");
    g_setenv("XDG_DATA_HOME", data_home, TRUE);
    g_test_add_func("/disc/lays-out-tracks", lays_out_tracks);
    g_test_add_func("/disc/is-reproducible", is_reproducible);
    g_test_add_func("/disc/is-read-by-iso-info", is_read_by_iso_info);
    g_test_add_func("/disc/is-read-by-chdman", is_read_by_chdman);
    g_test_add_func("/disc/has-valid-edc", has_valid_edc);
    g_test_add_func("/disc/refuses-what-cannot-be", refuses_what_cannot_be);
    g_test_add_func("/disc/takes-boot-code-by-its-hash", takes_boot_code_by_its_hash);
    return g_test_run();
}
