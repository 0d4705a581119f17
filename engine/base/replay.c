/*
 * A recording is the magic, then codes. A port number is followed by that port's new sample, and
 * STEPS + n makes n steps pass. The first step is not played: it is the state before the start.
 */
#include <dn/replay.h>

#include "base/pads.h"
#include <string.h>

static const char magic[4] = "DNR1";

enum { STEPS = 0x80, STEPS_MAX = 0x7F, CHANGE_SIZE = 1 + sizeof(DnPadSample) };

static struct {
    uint8_t *buffer;
    size_t capacity, size;
    bool active, full;
    DnPadSample samples[DN_PORT_COUNT];
} recorder;

static struct {
    const uint8_t *next, *end;
    int steps_left;
    DnPadSample samples[DN_PORT_COUNT];
} player;

static bool has_changed(const DnPadSample *samples, int port)
{
    return memcmp(&samples[port], &recorder.samples[port], sizeof *samples) != 0;
}

static void record_step(const DnPadSample *samples, bool first)
{
    size_t changes = 0;
    for (int port = 0; port < DN_PORT_COUNT; port++)
        changes += has_changed(samples, port);
    if (!first && changes == 0 && recorder.buffer[recorder.size - 1] < STEPS + STEPS_MAX) {
        recorder.buffer[recorder.size - 1]++;
        return;
    }
    recorder.full = recorder.size + changes * CHANGE_SIZE + 1 > recorder.capacity;
    if (recorder.full)
        return;

    for (int port = 0; port < DN_PORT_COUNT; port++) {
        if (has_changed(samples, port)) {
            recorder.samples[port] = samples[port];
            recorder.buffer[recorder.size] = (uint8_t)port;
            memcpy(recorder.buffer + recorder.size + 1, &samples[port], sizeof *samples);
            recorder.size += CHANGE_SIZE;
        }
    }
    recorder.buffer[recorder.size++] = STEPS + 1;
}

static void play_step(void)
{
    if (player.steps_left == 0) {
        for (; *player.next < STEPS; player.next += CHANGE_SIZE)
            memcpy(&player.samples[*player.next], player.next + 1, sizeof(DnPadSample));
        player.steps_left = *player.next++ - STEPS;
    }
    player.steps_left--;
}

static void filter(DnPadSample samples[DN_PORT_COUNT])
{
    if (dn_replay_active()) {
        play_step();
        memcpy(samples, player.samples, sizeof player.samples);
    }
    if (recorder.active && !recorder.full)
        record_step(samples, false);
    if (!recorder.active && !dn_replay_active())
        dn_pads_set_filter(NULL);
}

void dn_record_start(void *buffer, size_t capacity)
{
    memset(&recorder, 0, sizeof recorder);
    recorder.buffer = buffer;
    recorder.capacity = capacity;
    recorder.active = true;
    recorder.full = capacity < sizeof magic;
    if (recorder.full)
        return;
    memcpy(buffer, magic, sizeof magic);
    recorder.size = sizeof magic;
    record_step(dn_pads_samples(), true);
    dn_pads_set_filter(filter);
}

DnResult dn_record_stop(size_t *size)
{
    *size = recorder.size;
    recorder.active = false;
    return recorder.full ? DN_ERR_FULL : DN_OK;
}

static bool is_well_formed(const uint8_t *bytes, size_t size)
{
    if (size < sizeof magic || memcmp(bytes, magic, sizeof magic) != 0)
        return false;
    for (size_t at = sizeof magic; at < size;) {
        if (bytes[at] > STEPS)
            at++;
        else if (bytes[at] < DN_PORT_COUNT && size - at > CHANGE_SIZE && bytes[at + 1] <= DN_PAD_3D)
            at += CHANGE_SIZE;
        else
            return false;
    }
    return true;
}

DnResult dn_replay_start(const void *recording, size_t size)
{
    dn_replay_stop();
    if (!is_well_formed(recording, size))
        return DN_ERR_FORMAT;
    player.next = (const uint8_t *)recording + sizeof magic;
    player.end = (const uint8_t *)recording + size;
    if (dn_replay_active()) {
        play_step();
        dn_pads_force(player.samples);
        dn_pads_set_filter(filter);
    }
    return DN_OK;
}

bool dn_replay_active(void)
{
    return player.steps_left > 0 || player.next != player.end;
}

void dn_replay_stop(void)
{
    memset(&player, 0, sizeof player);
}
