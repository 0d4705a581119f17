#include <string.h>

#include "base/file.h"
#include "disc/boot_code.h"
#include "disc/check.h"
#include "disc/sector.h"
#include "format/disc.h"
#include "sample_disc.h"
#include "support/console.h"

enum { DATA_SECTORS = 450, RAW = SECTOR_RAW_SIZE, COOKED = DN_DISC_SECTOR_SIZE };

#define DATA_TRACK "FILE \"data.iso\" BINARY\nTRACK 01 MODE1/2048\nINDEX 01 00:00:00\n"
#define AUDIO_TRACK                                                                                \
    "FILE \"music.bin\" BINARY\nTRACK 02 AUDIO\nPREGAP 00:02:00\nINDEX 01 00:00:00\n"

static char *sample;
static guint8 data[DATA_SECTORS * COOKED]; /* Of the sample's first track. */

static void put(const char *name, const void *bytes, gsize size)
{
    g_autofree char *path = sample_beside(sample, name);
    folder_remove(path);
    g_assert_true(
        g_file_set_contents_full(path, bytes, size, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

/* The rules that are broken or warned of, or the error. */
static char *verdict(const char *sheet)
{
    g_autofree char *path = sample_beside(sample, "test.cue");
    g_autoptr(GError) error = NULL;
    put("test.cue", sheet, strlen(sheet));
    g_autoptr(DiscImage) image = disc_image_open(path, &error);
    if (!image)
        return g_strdup(strstr(error->message, "test.cue") + strlen("test.cue"));
    g_autoptr(GArray) findings = disc_check(image, BOOT_CODE_SHA256);
    GString *rules = g_string_new(NULL);
    for (guint i = 0; i < findings->len; i++) {
        const Finding *finding = &g_array_index(findings, Finding, i);
        if (finding->severity != SEVERITY_NOTE)
            g_string_append_printf(rules, "%s%s", rules->len ? " " : "", finding->rule);
    }
    return g_string_free(rules, FALSE);
}

static void assert_verdict(const char *sheet, const char *expected)
{
    g_autofree char *found = verdict(sheet);
    g_assert_cmpstr(found, ==, expected);
}

static void passes_sound_discs(void)
{
    g_autofree char *ours = file_read_text(sample, NULL);
    assert_verdict(ours, "");
    put("data.iso", data, sizeof data);
    assert_verdict(DATA_TRACK AUDIO_TRACK, "");
    assert_verdict("\xEF\xBB\xBFREM from Windows\r\nfile C:\\Rips\\DATA.ISO binary\r\n\ttrack 1 "
                   "mode1/2048\r\n  TITLE \"A\"\r\nindex 1 0:0:0\r\n\r\n"
                   "FILE \"music.bin\" BINARY\r\nTRACK 02 AUDIO\r\nINDEX 00 00:00:00\r\n"
                   "INDEX 01 00:02:00\r\nINDEX 02 00:03:00",
                   "");
    /* A pause may lie at the end of the file before. */
    assert_verdict(DATA_TRACK AUDIO_TRACK "TRACK 03 AUDIO\nINDEX 00 00:04:00\n"
                                          "FILE music.bin BINARY\nINDEX 01 00:00:00\n",
                   "");
}

static void catches_broken_tracks(void)
{
    put("data.iso", data, sizeof data);
    assert_verdict(DATA_TRACK, "audio-track");
    assert_verdict(DATA_TRACK "FILE music.bin BINARY\nTRACK 02 AUDIO\nINDEX 01 00:00:00", "pause");
    assert_verdict(DATA_TRACK AUDIO_TRACK "FLAGS DCP PRE", "pre-emphasis");
    assert_verdict(DATA_TRACK AUDIO_TRACK "POSTGAP 60:00:00\nFILE music.bin BINARY\n"
                                          "TRACK 03 AUDIO\nPREGAP 03:00:00\nINDEX 01 00:00:00",
                   "disc-length");
    assert_verdict(DATA_TRACK "FILE music.bin BINARY\nTRACK 02 AUDIO\nINDEX 00 00:00:00\n"
                              "INDEX 01 00:02:01",
                   "track-length");
    assert_verdict(DATA_TRACK AUDIO_TRACK "FILE data.iso BINARY\nTRACK 03 MODE1/2048\n"
                                          "PREGAP 00:02:00\nINDEX 01 00:00:00",
                   "track-order audio-track");
    assert_verdict("FILE music.bin BINARY\nTRACK 01 AUDIO\nINDEX 01 00:00:00", "first-track");
    assert_verdict("FILE data.iso BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00", "sector-size");
    assert_verdict("FILE game.bin BINARY\nTRACK 01 MODE1/2048\nINDEX 01 00:00:00", "sector-size");
    put("data.iso", data, sizeof data - 1);
    assert_verdict(DATA_TRACK AUDIO_TRACK, "whole-sectors");
    put("data.iso", data, 100 * COOKED);
    assert_verdict(DATA_TRACK AUDIO_TRACK, "track-length postgap");
    assert_verdict(DATA_TRACK "POSTGAP 00:02:00\n" AUDIO_TRACK, "track-length");
}

static void catches_broken_sectors(void)
{
    const struct {
        guint offset;
        const char *rule;
    } faults[] = { { 3, "sector-header" }, { 14, "sector-header" }, { 15, "sector-header" },
                   { 100, "edc-ecc" },     { 0x810, "edc-ecc" },    { 0x81C, "edc-ecc" },
                   { RAW - 1, "edc-ecc" } };
    g_autofree guint8 *raw = g_malloc((gsize)DATA_SECTORS * RAW);
    for (gsize sector = 0; sector < DATA_SECTORS; sector++)
        sector_encode(raw + sector * RAW, sector, data + sector * COOKED);
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        raw[(DATA_SECTORS - 1) * RAW + faults[i].offset] ^= 4;
        put("raw.bin", raw, (gsize)DATA_SECTORS * RAW);
        raw[(DATA_SECTORS - 1) * RAW + faults[i].offset] ^= 4;
        assert_verdict("FILE raw.bin BINARY\nTRACK 01 MODE1/2352\nINDEX 01 00:00:00\n" AUDIO_TRACK,
                       faults[i].rule);
    }
}

static gsize record_of(const char *name)
{
    return (guint8 *)memmem(data, sizeof data, name, strlen(name)) - data - 33;
}

static void catches_broken_data(void)
{
#define BYTES(text) text, sizeof(text) - 1
    gsize program = record_of("0.BIN;1"), apple = record_of("APPLE.DAT;1");
    const struct {
        gsize offset;
        const char *bytes;
        gsize size;
        const char *rule;
    } faults[] = {
        { 0x05, BYTES("X"), "hardware-id" },
        { 0x10, BYTES("ACME"), "header-text" },
        { 0x2A, BYTES("1.0"), "header-text" },
        { 0x34, BYTES("13"), "header-text" },
        { 0x40, BYTES("    "), "header-text" },
        { 0x70, BYTES("\0"), "header-text" },
        { 0x41, BYTES("K"), "area-block" },
        { 0xE48, BYTES("?"), "area-block" },
        { 0xE2, BYTES("\0"), "header-size" },
        { 0x200, BYTES("\1"), "boot-code" },
        { 0xF0, BYTES("\x06\x00\x28\x00"), "load-address" },
        { 0xF0, BYTES("\x06\x0F\xE0\x00"), "load-address" },
        { 16 * COOKED + 1, BYTES("X"), "volume" },
        { program + 10, BYTES("\0\0\0\0\0\0\0\0"), "first-file" },
        { apple, BYTES("\5"), "folder" },
        { apple + 2, BYTES("\0"), "byte-orders" },
        { apple + 10, BYTES("\0\0\x10\0\0\x10\0\0"), "extent" },
        { apple + 25, BYTES("\x80"), "single-extent" },
        { apple + 34, BYTES("p"), "file-name" },
        { apple + 33, BYTES("F"), "record-order" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(faults); i++) {
        g_autofree guint8 *spoilt = g_memdup2(data, sizeof data);
        memcpy(spoilt + faults[i].offset, faults[i].bytes, faults[i].size);
        put("data.iso", spoilt, sizeof data);
        assert_verdict(DATA_TRACK AUDIO_TRACK, faults[i].rule);
    }
}

static void names_faults_in_sheets(void)
{
    static const char *const cases[][2] = {
        { "", ": error: has no TRACK" },
        { "TRACK 01 AUDIO", ":1: error: TRACK comes before" },
        { "FILE \"gone.bin\" BINARY", ":1: error: 'gone.bin' is not beside" },
        { "FILE \"data.iso\"", ":1: error: FILE needs a name and a type" },
        { "FILE data.iso WAVE", ":1: error: '" },
        { "FILE data.iso BINARY\nTRACK 01 MODE1/2048", ":2: error: track 1 has no INDEX 01" },
        { DATA_TRACK "TRACK 03 AUDIO", ":4: error: tracks count from" },
        { DATA_TRACK "TRACK 02 CDG", ":4: error: 'CDG' is not a type" },
        { DATA_TRACK "INDEX 02 00:00:75", ":4: error: '00:00:75' is not a time" },
        { DATA_TRACK "INDEX 01 00:00:10", ":4: error: a track's indexes" },
        { DATA_TRACK "INDEX 02 00:01:00\nINDEX 03 00:00:10", ":5: error: 00:00:10 is earlier" },
        { DATA_TRACK "TRACK 02 AUDIO\nINDEX 01 09:00:00", ":5: error: 09:00:00 is past the end" },
        { DATA_TRACK "hello", ":4: error: 'HELLO' is not a command" },
    };
    put("data.iso", data, sizeof data);
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *found = verdict(cases[i][0]);
        assert_contains(found, cases[i][1]);
    }
}

/* The sanitizers do most of the asserting. */
static void survives_random_damage(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    enum { SIZE = 48 * COOKED };
    const gsize targets[] = { 0, 16 * COOKED, record_of("0.BIN;1") - 68 };
    for (int round = 0; round < 300; round++) {
        g_autofree guint8 *spoilt = g_memdup2(data, SIZE);
        g_autofree char *sheet = g_strdup(DATA_TRACK AUDIO_TRACK);
        for (int i = 0; i < 6; i++)
            spoilt[targets[round % 3] + g_rand_int_range(random, 0, 256)] = g_rand_int(random);
        if (round % 2)
            sheet[g_rand_int_range(random, 0, strlen(sheet))] = "019 \n\":"[round % 7];
        put("data.iso", spoilt, round % 5 ? SIZE : g_rand_int_range(random, 0, SIZE));
        g_autofree char *found = verdict(sheet);
        g_assert_cmpstr(found, !=, ""); /* It is too short, if nothing else. */
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    sample = sample_disc_write("sample", NULL);
    g_autoptr(DiscImage) image = disc_image_open(sample, NULL);
    g_assert_true(disc_image_read(image, 0, data, sizeof data));
    g_autoptr(GBytes) music = sample_bytes(450 * RAW, 0);
    put("music.bin", g_bytes_get_data(music, NULL), g_bytes_get_size(music));

    g_test_add_func("/check/passes-sound-discs", passes_sound_discs);
    g_test_add_func("/check/catches-broken-tracks", catches_broken_tracks);
    g_test_add_func("/check/catches-broken-sectors", catches_broken_sectors);
    g_test_add_func("/check/catches-broken-data", catches_broken_data);
    g_test_add_func("/check/names-faults-in-sheets", names_faults_in_sheets);
    g_test_add_func("/check/survives-random-damage", survives_random_damage);
    return g_test_run();
}
