/*
 * A CD block and a clock for the code above saturn/cd_block.h. Unlike an emulator's, this drive
 * seeks as slowly as the manual says and can go wrong. Every longword of a sector is its address.
 */
#pragma once

#include "saturn/cd_block.h"
#include "saturn/dma.h"
#include "saturn/field.h"
#include "saturn/timer.h"
#include <glib.h>

#define FIELD_TIME (DN_CYCLES_PER_SECOND / 60)
#define SECTOR_TIME (DN_CYCLES_PER_SECOND / 150)

enum { PARTITIONS = 24, AUDIO_FAD = 100000, AUDIO_SECTORS = 600 };

typedef enum Fault { FAULT_ERROR, FAULT_STALL, FAULT_SKIP, FAULT_COUNT } Fault;

static struct {
    uint64_t now, next_sector_time, next_field_time;
    DnCdState state;
    uint32_t fad, first_fad, end_fad;
    bool audio, repeat, lid_opened;
    int connection; /* Negative: none. */
    GQueue partitions[PARTITIONS];
    int seeks, audio_sectors;

    uint32_t bad_fad;
    Fault fault;
    int faults_left;

    DnFieldTask *tasks[4];
    int task_count, locks;
} fake;

static uint32_t fake_buffered(void)
{
    uint32_t total = 0;
    for (int i = 0; i < PARTITIONS; i++)
        total += fake.partitions[i].length;
    return total;
}

static void fake_read_sector(void)
{
    fake.state = DN_CD_PLAYING;
    if (fake.audio) {
        fake.audio_sectors++;
    } else if (fake_buffered() == DN_CD_BUFFER_SECTORS) {
        return;
    } else if (fake.fad == fake.bad_fad && fake.faults_left > 0) {
        fake.faults_left--;
        if (fake.fault != FAULT_SKIP) {
            fake.state = fake.fault == FAULT_ERROR ? DN_CD_ERROR : DN_CD_RETRYING;
            return;
        }
    } else if (fake.connection >= 0) {
        g_queue_push_tail(&fake.partitions[fake.connection], GUINT_TO_POINTER(fake.fad));
    }
    if (++fake.fad == fake.end_fad && fake.repeat)
        fake.fad = fake.first_fad;
    if (fake.fad == fake.end_fad)
        fake.state = DN_CD_PAUSED;
}

void dn_delay(uint32_t cycles)
{
    fake.now += cycles;
    while ((fake.state == DN_CD_SEEKING || fake.state == DN_CD_PLAYING) &&
           fake.next_sector_time <= fake.now) {
        fake_read_sector();
        fake.next_sector_time += fake.audio ? 2 * SECTOR_TIME : SECTOR_TIME;
    }
    if (fake.now >= fake.next_field_time && fake.locks == 0) {
        fake.next_field_time += FIELD_TIME;
        fake.locks++;
        for (int i = 0; i < fake.task_count; i++)
            fake.tasks[i]->run();
        fake.locks--;
    }
}

uint32_t dn_cycles(void)
{
    return (uint32_t)fake.now;
}

void dn_field_task_add(DnFieldTask *task)
{
    for (int i = 0; i < fake.task_count; i++) {
        if (fake.tasks[i] == task)
            return;
    }
    fake.tasks[fake.task_count++] = task;
}

void dn_field_tasks_lock(void)
{
    fake.locks++;
}

void dn_field_tasks_unlock(void)
{
    fake.locks--;
}

void dn_dma_copy(volatile void *destination, const void *source, size_t size)
{
    memcpy((void *)destination, source, size);
}

/* A field task could otherwise come between a command and its answer. */
static DnResult fake_command(void)
{
    g_assert_cmpint(fake.locks, >, 0);
    return DN_OK;
}

DnResult dn_cd_init(void)
{
    fake.state = DN_CD_PAUSED;
    fake.connection = -1;
    return DN_OK;
}

DnCdState dn_cd_state(void)
{
    return fake.state;
}

bool dn_cd_disc_changed(void)
{
    return fake.lid_opened;
}

DnResult dn_cd_position(uint32_t *fad)
{
    *fad = fake.fad;
    return fake_command();
}

DnResult dn_cd_find_audio_track(int track, uint32_t *fad, uint32_t *count)
{
    *fad = AUDIO_FAD;
    *count = AUDIO_SECTORS;
    return track == 2 ? fake_command() : DN_ERR_NOT_FOUND;
}

DnResult dn_cd_play_audio(uint32_t fad, uint32_t count, bool repeat)
{
    fake.audio = true;
    fake.repeat = repeat;
    fake.fad = fake.first_fad = fad;
    fake.end_fad = fad + count;
    fake.state = DN_CD_SEEKING;
    fake.next_sector_time = fake.now + DN_MILLISECONDS(500);
    fake.seeks++;
    return fake_command();
}

DnResult dn_cd_play_data(int partition, uint32_t fad, uint32_t count)
{
    dn_cd_play_audio(fad, count, false);
    fake.audio = false;
    fake.connection = partition;
    return DN_OK;
}

DnResult dn_cd_disconnect(void)
{
    fake.connection = -1;
    return fake_command();
}

DnResult dn_cd_pause(void)
{
    fake.state = DN_CD_PAUSED;
    return fake_command();
}

DnResult dn_cd_count(int partition, uint32_t *count)
{
    *count = fake.partitions[partition].length;
    return fake_command();
}

DnResult dn_cd_sector_fad(int partition, uint32_t index, uint32_t *fad)
{
    g_assert_cmpuint(index, <, fake.partitions[partition].length);
    *fad = GPOINTER_TO_UINT(g_queue_peek_nth(&fake.partitions[partition], index));
    return fake_command();
}

DnResult dn_cd_drop(int partition, uint32_t first, uint32_t count)
{
    g_assert_cmpuint(first + count, <=, fake.partitions[partition].length);
    while (count--)
        g_queue_pop_nth(&fake.partitions[partition], first);
    return fake_command();
}

DnResult dn_cd_take(int partition, uint32_t count, void *destination)
{
    uint32_t *word = destination;
    for (uint32_t sector = 0; sector < count; sector++) {
        uint32_t fad;
        dn_cd_sector_fad(partition, sector, &fad);
        for (int i = 0; i < DN_CD_SECTOR_SIZE / 4; i++)
            *word++ = (fad - DN_CD_FAD_OF_LBA_0) * DN_CD_SECTOR_SIZE + 4 * i;
    }
    return dn_cd_drop(partition, 0, count);
}

DnResult dn_cd_clear(int partition)
{
    g_queue_clear(&fake.partitions[partition]);
    return fake_command();
}
