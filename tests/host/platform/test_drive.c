/* The drive's owner, readers and background loads, on a slow and faulty drive. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "saturn/drive.c"
#include "saturn/drive_audio.c"
#include "storage/load.c"
#include "storage/reader.c"
// NOLINTEND(bugprone-suspicious-include)

#include "fake_cd_block.h"

enum { MEGABYTE = 1 << 20 };

static const DnFile big = { 1000, MEGABYTE }, other = { 5000, MEGABYTE };
static _Alignas(4) uint8_t memory[MEGABYTE + 4];
static int lid_calls;

static void count_lid_call(void)
{
    lid_calls++;
}

static void pass_fields(int count)
{
    for (int i = 0; i < count; i++)
        dn_delay(FIELD_TIME);
}

static double seconds_since(uint64_t then)
{
    return (double)(fake.now - then) / DN_CYCLES_PER_SECOND;
}

static void assert_contents(const uint8_t *bytes, DnFile file, uint32_t offset, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++) {
        uint32_t place = file.sector * DN_SECTOR_SIZE + offset + i, word = place & ~3U;
        if (bytes[i] != ((const uint8_t *)&word)[place % 4])
            g_error("byte %u from offset %u is wrong", i, offset);
    }
}

static void read_and_check(DnFile file, uint32_t offset, uint8_t *destination, uint32_t size)
{
    memset(destination, 0xEE, size + 1);
    g_assert_cmpint(dn_file_read(file, offset, destination, size), ==, DN_OK);
    assert_contents(destination, file, offset, size);
    g_assert_cmphex(destination[size], ==, 0xEE);
    g_assert_true(drive.streams[TIMED].open || queue || fake_buffered() == 0);
}

static void test_full_speed_with_one_seek(void)
{
    uint64_t then = fake.now;
    fake.seeks = 0;
    read_and_check(big, 0, memory, MEGABYTE);
    g_assert_cmpint(fake.seeks, ==, 1);
    g_assert_cmpfloat(seconds_since(then), <, 0.5 + 512 / 150.0 + 0.02);
}

static void test_any_range(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    for (int i = 0; i < 300; i++) {
        uint32_t offset = g_rand_int_range(rng, 0, 9) * 1024 + g_rand_int_range(rng, 0, 3);
        uint32_t size = g_rand_int_range(rng, 0, 9) * 1023 + g_rand_int_range(rng, 0, 9);
        read_and_check(big, offset, memory + i % 4, size);
    }
    g_assert_cmpint(dn_file_read(big, MEGABYTE, memory, 1), ==, DN_ERR_ARGUMENT);
    g_assert_cmpint(dn_file_read(big, 2, memory, UINT32_MAX), ==, DN_ERR_ARGUMENT);
}

/* The first reads ahead until it has the whole buffer, and must give some back. */
static void test_readers_take_turns(void)
{
    static DnReader readers[6];
    for (int i = 0; i < 5; i++) {
        g_assert_cmpint(dn_reader_open(&readers[i], i ? other : big, i, 700000), ==, DN_OK);
        pass_fields(200);
    }
    g_assert_cmpint(dn_reader_open(&readers[5], big, 0, 1), ==, DN_ERR_FULL);
    for (uint32_t offset = 0; offset < 700000; offset += 70000) {
        for (int i = 0; i < 5; i++) {
            g_assert_cmpint(dn_reader_read(&readers[i], NULL, 5000), ==, DN_OK);
            g_assert_cmpint(dn_reader_read(&readers[i], memory, 65000), ==, DN_OK);
            assert_contents(memory, i ? other : big, i + offset + 5000, 65000);
        }
    }
    for (int i = 0; i < 6; i++)
        dn_reader_close(&readers[i]);
}

static void test_faults(void)
{
    for (Fault fault = 0; fault < FAULT_COUNT; fault++) {
        for (uint32_t sector = 0; sector < 40; sector += 13) {
            fake.fault = fault;
            fake.bad_fad = DN_CD_FAD_OF_LBA_0 + big.sector + sector;
            fake.faults_left = 3;
            read_and_check(big, 0, memory, 40 * DN_SECTOR_SIZE);
            g_assert_cmpint(fake.faults_left, ==, 0);

            fake.faults_left = 100;
            DnResult result = dn_file_read(big, 0, memory, 40 * DN_SECTOR_SIZE);
            g_assert_true(result == DN_ERR_DISC ||
                          (result == DN_ERR_TIMEOUT && fault != FAULT_ERROR));
            g_assert_cmpint(fake.faults_left, >, 90);
        }
    }
    fake.faults_left = 0;
}

static void test_background_loads(void)
{
    DnLoad first, cancelled, last, empty;
    dn_load_start(&first, big, 3, memory, 500000);
    dn_load_start(&cancelled, big, 0, memory + 500000, 100);
    dn_load_start(&empty, big, 0, NULL, 0);
    dn_load_start(&last, other, 0, memory + 600001, 100000);
    dn_load_cancel(&cancelled);

    DnFixed progress = 0;
    for (int field = 0; dn_load_result(&first) == DN_BUSY; field++) {
        if (field == 60)
            read_and_check(other, 7, memory + 800000, 9000);
        pass_fields(1);
        g_assert_cmpint(dn_load_progress(&first), >=, progress);
        g_assert_cmpint(dn_load_progress(&first), <,
                        progress + DN_FIX(0.02) + (field == 60) * 65536);
        progress = dn_load_progress(&first);
    }
    g_assert_cmpint(progress, ==, DN_FIXED_ONE);
    g_assert_cmpint(dn_load_wait(&last), ==, DN_OK);
    g_assert_cmpint(dn_load_result(&empty), ==, DN_OK);
    g_assert_cmpint(dn_load_result(&cancelled), ==, DN_ERR_CANCELLED);
    assert_contents(memory, big, 3, 500000);
    assert_contents(memory + 600001, other, 0, 100000);
}

static struct {
    DnDriveStream *stream;
    DnDriveStreamDesc desc;
    uint32_t sixtieths, next;
} music;

/* Keeps no buffer of its own, so one late sector fails. */
static void play_music(void)
{
    if (!music.stream)
        return;
    for (music.sixtieths += music.desc.rate; music.sixtieths >= 60; music.sixtieths -= 60) {
        uint32_t sector[DN_SECTOR_SIZE / 4], count;
        g_assert_cmpint(dn_drive_take(music.stream, sector, 1, &count), ==, DN_OK);
        g_assert_cmpuint(count, ==, 1);
        g_assert_cmpuint(sector[0] / DN_SECTOR_SIZE, ==, music.desc.sector + music.next);
        music.next = music.next + 1 < music.desc.count ? music.next + 1 : music.desc.loop_start;
    }
}

static void test_music_has_no_gap(void)
{
    static DnFieldTask task = { .run = play_music };
    dn_field_task_add(&task);
    for (uint16_t rate = 11; rate <= 87; rate += 19) {
        music.desc = (DnDriveStreamDesc){ 20000, 700 + rate, 100, .loop = true, .rate = rate };
        music.next = music.sixtieths = 0;
        DnDriveStream *stream;
        g_assert_cmpint(dn_drive_open(&music.desc, &stream), ==, DN_OK);
        while (dn_drive_available(stream) == 0)
            pass_fields(1);
        music.stream = stream;

        uint64_t then = fake.now;
        read_and_check(big, 0, memory, MEGABYTE);
        g_test_message("at %u sectors a second, 1 MiB took %.1f s", rate, seconds_since(then));
        g_assert_cmpfloat(seconds_since(then), <, 35);
        pass_fields(3000);
        music.stream = NULL;
        dn_drive_close(stream);
    }
}

static void test_audio_gives_way_and_goes_on(void)
{
    g_assert_cmpint(dn_drive_audio_play(3, 0, 0, false), ==, DN_ERR_NOT_FOUND);
    g_assert_cmpint(dn_drive_audio_play(2, 300, 0, false), ==, DN_OK);
    pass_fields(100);
    g_assert_cmpint(dn_drive_audio_state(), ==, DN_DRIVE_AUDIO_PLAYING);
    read_and_check(big, 0, memory, 100000);
    g_assert_cmpint(dn_drive_audio_state(), ==, DN_DRIVE_AUDIO_WAITING);
    pass_fields(100);
    dn_drive_audio_pause(true);
    int heard = fake.audio_sectors;
    pass_fields(100);
    g_assert_cmpint(fake.audio_sectors, ==, heard);
    dn_drive_audio_pause(false);
    pass_fields(300);
    g_assert_cmpint(dn_drive_audio_state(), ==, DN_DRIVE_AUDIO_STOPPED);
    g_assert_cmpfloat_with_epsilon(fake.audio_sectors, 300, 4);

    g_assert_cmpint(dn_drive_audio_play(2, 0, 450, true), ==, DN_OK);
    pass_fields(1500);
    g_assert_true(fake.repeat && fake.first_fad == AUDIO_FAD + 450 &&
                  fake.end_fad == AUDIO_FAD + AUDIO_SECTORS);
    dn_drive_audio_stop();
    g_assert_cmpint(fake.state, ==, DN_CD_PAUSED);
}

static void test_lid(void)
{
    DnLoad load;
    dn_load_start(&load, big, 0, memory, MEGABYTE);
    pass_fields(50);
    fake.lid_opened = true;
    g_assert_cmpint(dn_load_wait(&load), ==, DN_ERR_DISC_OPEN);
    g_assert_cmpint(dn_file_read(big, 0, memory, 1), ==, DN_ERR_DISC_OPEN);
    g_assert_cmpint(lid_calls, ==, 1);
    fake.lid_opened = false;
    dn_drive_init(count_lid_call);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dn_drive_init(count_lid_call);
    g_test_add_func("/drive/full-speed-with-one-seek", test_full_speed_with_one_seek);
    g_test_add_func("/drive/any-range", test_any_range);
    g_test_add_func("/drive/readers-take-turns", test_readers_take_turns);
    g_test_add_func("/drive/faults", test_faults);
    g_test_add_func("/drive/background-loads", test_background_loads);
    g_test_add_func("/drive/music-has-no-gap", test_music_has_no_gap);
    g_test_add_func("/drive/audio-gives-way-and-goes-on", test_audio_gives_way_and_goes_on);
    g_test_add_func("/drive/lid", test_lid);
    return g_test_run();
}
