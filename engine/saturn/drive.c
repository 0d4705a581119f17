#include "saturn/drive.h"

#include "saturn/cd_block.h"
#include "saturn/drive_audio.h"
#include "saturn/field.h"
#include "saturn/timer.h"
#include <dn/fixed.h>
#include <stddef.h>

/* Long enough for the disc to spin up and for the block's own retries. */
#define STALL_TIMEOUT DN_MILLISECONDS(5000)
/* How long one file keeps the drive from another that has nothing to work on. */
#define TURN DN_MILLISECONDS(1500)
#define WAIT_INTERVAL DN_MILLISECONDS(2)

enum {
    FILE_STREAMS = 5,
    TIMED = FILE_STREAMS, /* The index, and so the partition, of the stream with a rate. */
    STREAM_COUNT,
    RATE_MAX = 100,
    ATTEMPTS = 4,
    /* Sectors. The rest of the buffer takes what arrives between two looks at the drive. */
    SHARED_ROOM = DN_CD_BUFFER_SECTORS - 8,
    TIMED_ROOM = 160,
    /* Sectors taken at a time, between which the field tasks may run. */
    BATCH = 8,
};

struct DnDriveStream {
    DnDriveStreamDesc desc;
    bool open;
    bool filling; /* From when it runs low until it has filled its room. */
    uint8_t failures;
    DnResult result;
    /* Counted on through loops. The sectors between the two are in the partition. */
    uint32_t taken;
    volatile uint32_t arrived;
};

/* A run is one play command, which feeds one stream. */
static struct {
    DnResult health;
    void (*on_lid_open)(void);
    int open_count;
    DnDriveStream streams[STREAM_COUNT];
    DnDriveStream *running;
    uint32_t run_end; /* What `arrived` will be. */
    uint32_t run_start_time, progress_time;
    int last_file;
} drive = { .health = DN_ERR_STATE };

static int partition_of(const DnDriveStream *stream)
{
    return (int)(stream - drive.streams);
}

/* Where the stream's nth sector is, counted from its first. */
static uint32_t place_of(const DnDriveStream *stream, uint32_t nth)
{
    const DnDriveStreamDesc *desc = &stream->desc;
    if (nth < desc->count)
        return nth;
    return desc->loop_start + (nth - desc->count) % (desc->count - desc->loop_start);
}

static uint32_t fad_of(const DnDriveStream *stream, uint32_t nth)
{
    return DN_CD_FAD_OF_LBA_0 + stream->desc.sector + place_of(stream, nth);
}

static bool is_unfinished(const DnDriveStream *stream)
{
    return stream->open && stream->result == DN_OK &&
           (stream->desc.loop || stream->arrived < stream->desc.count);
}

uint32_t dn_drive_available(const DnDriveStream *stream)
{
    return stream->arrived - stream->taken;
}

static uint32_t room_of(const DnDriveStream *stream)
{
    if (stream->desc.rate)
        return TIMED_ROOM;
    uint32_t others = 0;
    for (int i = 0; i < FILE_STREAMS; i++)
        others += drive.streams[i].open && &drive.streams[i] != stream;
    return (drive.streams[TIMED].open ? SHARED_ROOM - TIMED_ROOM : SHARED_ROOM) / (others + 1);
}

/* A timed stream keeps enough for a slow seek, or for two when its loop is about to turn. */
static uint32_t low_mark_of(const DnDriveStream *stream)
{
    uint32_t rate = stream->desc.rate;
    if (!rate)
        return room_of(stream) / 2;
    bool turns = stream->desc.loop && stream->desc.count - place_of(stream, stream->arrived) < rate;
    return turns ? rate * 3 / 2 : rate * 7 / 8 + 1;
}

static bool wants_data(DnDriveStream *stream)
{
    if (!is_unfinished(stream))
        return false;
    uint32_t available = dn_drive_available(stream);
    stream->filling =
        stream->filling ? available < room_of(stream) : available <= low_mark_of(stream);
    return stream->filling;
}

/* Forgets what the stream has buffered, so that it is read again, or gives up. */
static void recover(DnDriveStream *stream, DnResult cause)
{
    if (drive.running == stream) {
        dn_cd_disconnect();
        dn_cd_pause();
        drive.running = NULL;
    }
    dn_cd_clear(partition_of(stream));
    stream->arrived = stream->taken;
    if (++stream->failures >= ATTEMPTS)
        stream->result = cause == DN_ERR_TIMEOUT ? DN_ERR_TIMEOUT : DN_ERR_DISC;
}

static DnResult count_arrivals(DnDriveStream *stream)
{
    uint32_t count;
    DnResult result = dn_cd_count(partition_of(stream), &count);
    if (result == DN_OK && stream->taken + count != stream->arrived) {
        stream->arrived = stream->taken + count;
        drive.progress_time = dn_cycles();
    }
    return result;
}

static void end_run(void)
{
    DnDriveStream *stream = drive.running;
    DnResult result = dn_cd_disconnect();
    if (result == DN_OK)
        result = count_arrivals(stream);
    if (result != DN_OK)
        recover(stream, result);
    drive.running = NULL;
}

static void watch_run(void)
{
    DnDriveStream *stream = drive.running;
    DnResult result = count_arrivals(stream);
    if (result == DN_OK && stream->arrived >= drive.run_end) {
        end_run();
        return;
    }
    if (result == DN_OK && dn_cd_state() >= DN_CD_ERROR)
        result = DN_ERR_DISC;
    if (result == DN_OK && dn_cycles() - drive.progress_time > STALL_TIMEOUT)
        result = DN_ERR_TIMEOUT;
    if (result == DN_OK)
        return;

    /* What came before the bad sector is good: the attempt counts once that has been taken. */
    if (dn_drive_available(stream) > 0) {
        end_run();
        dn_cd_pause();
    } else {
        recover(stream, result);
    }
}

/* Rooms shrink as streams open, so a file that read far ahead gives its last sectors back. */
static void trim(DnDriveStream *file)
{
    uint32_t room = room_of(file), available = dn_drive_available(file);
    if (available <= room)
        return;
    DnResult result = dn_cd_drop(partition_of(file), room, available - room);
    if (result == DN_OK)
        file->arrived = file->taken + room;
    else
        recover(file, result);
}

static void start_run(DnDriveStream *stream)
{
    dn_drive_audio_yield();
    for (int i = 0; i < FILE_STREAMS; i++) {
        if (drive.streams[i].open)
            trim(&drive.streams[i]);
    }
    if (!stream->desc.rate)
        drive.last_file = partition_of(stream);

    uint32_t count = stream->desc.count - place_of(stream, stream->arrived);
    drive.running = stream;
    drive.run_end = stream->arrived + count;
    drive.run_start_time = drive.progress_time = dn_cycles();
    DnResult result = dn_cd_play_data(partition_of(stream), fad_of(stream, stream->arrived), count);
    if (result != DN_OK)
        recover(stream, result);
}

static DnDriveStream *choose(void)
{
    if (wants_data(&drive.streams[TIMED]))
        return &drive.streams[TIMED];

    DnDriveStream *current = drive.running && wants_data(drive.running) ? drive.running : NULL;
    if (current && dn_cycles() - drive.run_start_time < TURN)
        return current;
    for (int i = 0, file = drive.last_file; i < FILE_STREAMS; i++) {
        file = file + 1 < FILE_STREAMS ? file + 1 : 0;
        DnDriveStream *stream = &drive.streams[file];
        if (wants_data(stream) && (!current || dn_drive_available(stream) == 0))
            return stream;
    }
    return current;
}

static bool has_no_disc(void)
{
    return dn_cd_state() == DN_CD_OPEN || dn_cd_state() == DN_CD_NO_DISC || dn_cd_disc_changed();
}

static void lose_disc(void)
{
    drive.health = DN_ERR_DISC_OPEN;
    drive.running = NULL;
    for (int i = 0; i < STREAM_COUNT; i++)
        drive.streams[i].result = DN_ERR_DISC_OPEN;
    drive.on_lid_open();
}

/* Returns whether any stream has more to come. */
static bool update(void)
{
    bool unfinished = false;
    for (int i = 0; drive.open_count > 0 && i < STREAM_COUNT; i++)
        unfinished |= is_unfinished(&drive.streams[i]);
    if (drive.running)
        watch_run();
    if (drive.health == DN_OK && has_no_disc())
        lose_disc();
    if (!unfinished)
        return false;

    DnDriveStream *next = choose();
    if (next != drive.running) {
        if (drive.running)
            end_run();
        if (next)
            start_run(next);
        else
            dn_cd_pause();
    }
    return true;
}

static void field_task(void)
{
    if (!update() && drive.health == DN_OK)
        dn_drive_audio_update();
}

void dn_drive_init(void (*on_lid_open)(void))
{
    static DnFieldTask task = { .run = field_task };
    drive.on_lid_open = on_lid_open;
    drive.health = dn_cd_init();
    /* A program sent to a development cartridge runs without a disc. */
    if (drive.health == DN_OK && has_no_disc())
        drive.health = DN_ERR_DISC_OPEN;
    dn_field_task_add(&task);
}

static DnDriveStream *find_unused(bool timed)
{
    for (int i = timed ? TIMED : 0; i < (timed ? STREAM_COUNT : FILE_STREAMS); i++) {
        if (!drive.streams[i].open)
            return &drive.streams[i];
    }
    return NULL;
}

DnResult dn_drive_open(const DnDriveStreamDesc *desc, DnDriveStream **out)
{
    *out = NULL;
    if (desc->loop_start >= desc->count || desc->rate > RATE_MAX)
        return DN_ERR_ARGUMENT;

    dn_field_tasks_lock();
    DnDriveStream *stream = find_unused(desc->rate > 0);
    DnResult result = stream ? drive.health : DN_ERR_FULL;
    if (result == DN_OK) {
        *stream = (DnDriveStream){ .desc = *desc, .open = true };
        *out = stream;
        drive.open_count++;
        update();
    }
    dn_field_tasks_unlock();
    return result;
}

/* A drive that skipped or repeated a sector must not pass it off as the right one. */
static DnResult check_address(const DnDriveStream *stream, uint32_t index)
{
    uint32_t fad;
    DnResult result = dn_cd_sector_fad(partition_of(stream), index, &fad);
    return result == DN_OK && fad != fad_of(stream, stream->taken + index) ? DN_ERR_DISC : result;
}

static uint32_t take_batch(DnDriveStream *stream, void *destination, uint32_t max)
{
    uint32_t count = dn_min(dn_drive_available(stream), max < BATCH ? max : BATCH);
    if (count == 0 || stream->result != DN_OK)
        return 0;

    DnResult result = check_address(stream, 0);
    if (result == DN_OK && count > 1)
        result = check_address(stream, count - 1);
    if (result == DN_OK) {
        result = destination ? dn_cd_take(partition_of(stream), count, destination)
                             : dn_cd_drop(partition_of(stream), 0, count);
    }
    if (result != DN_OK) {
        recover(stream, result);
        return 0;
    }
    stream->taken += count;
    stream->failures = 0;
    return count;
}

DnResult dn_drive_take(DnDriveStream *stream, void *destination, uint32_t max, uint32_t *count)
{
    uint32_t batch;
    *count = 0;
    do {
        uint8_t *next = destination ? (uint8_t *)destination + *count * DN_CD_SECTOR_SIZE : NULL;
        dn_field_tasks_lock();
        batch = take_batch(stream, next, max - *count);
        dn_field_tasks_unlock();
        *count += batch;
    } while (batch == BATCH);
    return stream->result;
}

void dn_drive_wait(void)
{
    dn_delay(WAIT_INTERVAL);
    dn_field_tasks_lock();
    update();
    dn_field_tasks_unlock();
}

void dn_drive_close(DnDriveStream *stream)
{
    if (!stream)
        return;
    dn_field_tasks_lock();
    if (drive.running == stream) {
        end_run();
        dn_cd_pause();
    }
    if (dn_drive_available(stream) > 0)
        dn_cd_clear(partition_of(stream));
    stream->open = false;
    drive.open_count--;
    dn_field_tasks_unlock();
}
