#include "saturn/cd_block.h"

#include "saturn/sh2.h"

#define CD_HIRQ DN_REG16(0x25890008)
#define CD_HIRQ_MASK DN_REG16(0x2589000C)
#define CD_CR(index) DN_REG16(0x25890018 + 4 * (index))
#define CD_SECTOR_DATA DN_REG32(0x25818000)
#define CD_TABLE_DATA DN_REG16(0x25898000)

#define ANSWER_TIMEOUT DN_MILLISECONDS(20)
#define FLAG_TIMEOUT DN_MILLISECONDS(200)
#define DISC_TIMEOUT DN_MILLISECONDS(20000)
#define POLL_INTERVAL DN_MILLISECONDS(3)

/* Keeps any 6.7 ms within the block's limit of 30 commands, and any 16.7 ms within 60. */
#define PACE_PERIOD DN_MICROSECONDS(7140) /* 6,700 by the quicker clock of the wide modes. */
#define PACE_COMMANDS 15

enum {
    HIRQ_ANSWERED = 0x001,
    HIRQ_DATA_READY = 0x002,
    HIRQ_DISC_CHANGED = 0x020,
    HIRQ_SELECTOR_DONE = 0x040,
    HIRQ_HOST_DONE = 0x080,
    HIRQ_FILE_DONE = 0x200,
};

enum {
    GET_STATUS = 0x00,
    GET_HARDWARE = 0x01,
    GET_TOC = 0x02,
    GET_SESSION = 0x03,
    INITIALISE = 0x04,
    END_TRANSFER = 0x06,
    PLAY = 0x10,
    SEEK = 0x11,
    CONNECT_DRIVE = 0x30,
    SET_FILTER_RANGE = 0x40,
    SET_FILTER_MODE = 0x44,
    RESET_SELECTOR = 0x48,
    GET_SECTOR_COUNT = 0x51,
    GET_SECTOR_INFO = 0x54,
    SET_SECTOR_LENGTH = 0x60,
    DELETE_SECTORS = 0x62,
    TAKE_SECTORS = 0x63,
    ABORT_FILE = 0x75,
    AUTHENTICATE = 0xE0,
};

enum {
    STATUS_REJECTED = 0xFF,
    STATUS_WAIT = 0x80,
    STATUS_STATE = 0x0F,
    POSITION_IS_FAD = 0x800000,
    POSITION_UNCHANGED = 0xFFFFFF,
    FIELD_MASK = 0xFFFFFF,
    PLAY_FOR_EVER = 0x0F,
    FILTER_BY_RANGE = 0x40,
    NO_FILTER = 0xFF,
    RESET_EVERYTHING = 0xFC,
    ECC_5_RETRY_15 = 0x050F,
    TOC_TRACKS = 99,
    TOC_LEAD_OUT = 101,
    TOC_DATA_TRACK = 0x40000000, /* Also set in an unused entry. */
    TRACK_PAUSE = 150,
};

/* CR1 to CR4: every command and answer is two halves, each a byte and a 24-bit field. */
typedef struct Message {
    uint32_t first, second;
} Message;

static struct {
    DnCdState state;
    bool watching_lid;
    uint32_t period_start;
    int period_commands;
} block;

static Message message(uint32_t command, uint32_t field, uint32_t selector, uint32_t second_field)
{
    return (Message){ command << 24 | field, selector << 24 | second_field };
}

static bool await(uint16_t flag, uint32_t timeout)
{
    uint32_t deadline = dn_cycles() + timeout;
    while (!(CD_HIRQ & flag)) {
        if (dn_cycles_reached(deadline))
            return CD_HIRQ & flag;
    }
    return true;
}

static void pace(void)
{
    while (block.period_commands >= PACE_COMMANDS) {
        if (dn_cycles() - block.period_start >= PACE_PERIOD)
            block.period_commands = 0;
    }
    uint32_t now = dn_cycles();
    if (now - block.period_start >= PACE_PERIOD) {
        block.period_start = now;
        block.period_commands = 0;
    }
    block.period_commands++;
}

static uint32_t read_half(int index)
{
    uint32_t high = CD_CR(index);
    return high << 16 | CD_CR(index + 1);
}

/* Sends `request`, and waits for its answer and then for `flag`, if any. `answer` may be NULL. */
static DnResult send(Message request, uint16_t flag, Message *answer)
{
    pace();
    uint32_t status = dn_interrupts_disable();
    /* A loader may have cleared the flag, so its absence is no failure. */
    await(HIRQ_ANSWERED, ANSWER_TIMEOUT);
    CD_HIRQ = ~(HIRQ_ANSWERED | flag);
    CD_CR(0) = request.first >> 16;
    CD_CR(1) = request.first;
    CD_CR(2) = request.second >> 16;
    CD_CR(3) = request.second;
    bool answered = await(HIRQ_ANSWERED, ANSWER_TIMEOUT);
    Message reply;
    reply.first = read_half(0);
    reply.second = read_half(2);
    dn_interrupts_restore(status);

    if (answer)
        *answer = reply;
    uint32_t code = reply.first >> 24;
    if (!answered)
        return DN_ERR_TIMEOUT;
    if (code == STATUS_REJECTED)
        return DN_ERR_DISC;
    block.state = code & STATUS_STATE;
    if (code & STATUS_WAIT)
        return DN_BUSY;
    return !flag || await(flag, FLAG_TIMEOUT) ? DN_OK : DN_ERR_TIMEOUT;
}

static DnResult set_selector(uint32_t command, uint32_t field, int selector, uint32_t second_field)
{
    return send(message(command, field, selector, second_field), HIRQ_SELECTOR_DONE, NULL);
}

static DnResult end_transfer(uint16_t flag)
{
    return send(message(END_TRANSFER, 0, 0, 0), flag, NULL);
}

static DnResult send_until_accepted(Message request)
{
    uint32_t deadline = dn_cycles() + DISC_TIMEOUT;
    DnResult result;
    while ((result = send(request, 0, NULL)) != DN_OK && !dn_cycles_reached(deadline))
        dn_delay(POLL_INTERVAL);
    return result;
}

DnResult dn_cd_init(void)
{
    CD_HIRQ_MASK = 0;
    DnResult result = send_until_accepted(message(GET_HARDWARE, 0, 0, 0));
    if (result != DN_OK)
        return result;

    /* Whatever a loader left unfinished; these may have nothing to do. */
    send(message(ABORT_FILE, 0, 0, 0), 0, NULL);
    end_transfer(0);

    result = send(message(INITIALISE, 0, 0, ECC_5_RETRY_15), 0, NULL);
    if (result == DN_OK)
        result = set_selector(RESET_SELECTOR, RESET_EVERYTHING << 16, 0, 0);
    if (result == DN_OK)
        result = set_selector(SET_SECTOR_LENGTH, 0, 0, 0);

    CD_HIRQ = (uint16_t)~HIRQ_DISC_CHANGED;
    block.watching_lid = !(CD_HIRQ & HIRQ_DISC_CHANGED);
    return result;
}

DnResult dn_cd_authenticate(void)
{
    /* The answer is "wait" until the table of contents has been read, which a seek would cancel. */
    DnResult result = send_until_accepted(message(GET_SESSION, 0, 0, 0));
    CD_HIRQ = (uint16_t)~HIRQ_FILE_DONE;
    if (result == DN_OK)
        result = send_until_accepted(message(AUTHENTICATE, 0, 0, 0));
    if (result != DN_OK)
        return result;
    return await(HIRQ_FILE_DONE, DISC_TIMEOUT) ? DN_OK : DN_ERR_TIMEOUT;
}

DnCdState dn_cd_state(void)
{
    return block.state;
}

bool dn_cd_disc_changed(void)
{
    return block.watching_lid && CD_HIRQ & HIRQ_DISC_CHANGED;
}

DnResult dn_cd_position(uint32_t *fad)
{
    Message answer;
    DnResult result = send(message(GET_STATUS, 0, 0, 0), 0, &answer);
    *fad = answer.second & FIELD_MASK;
    return result;
}

DnResult dn_cd_find_audio_track(int track, uint32_t *fad, uint32_t *count)
{
    if (track < 1 || track > TOC_TRACKS)
        return DN_ERR_NOT_FOUND;
    DnResult result = send(message(GET_TOC, 0, 0, 0), HIRQ_DATA_READY, NULL);
    if (result != DN_OK)
        return result;
    uint32_t toc[TOC_LEAD_OUT + 1];
    for (size_t i = 0; i < DN_COUNT_OF(toc); i++) {
        uint32_t high = CD_TABLE_DATA;
        toc[i] = high << 16 | CD_TABLE_DATA;
    }
    result = end_transfer(0);

    if (toc[track - 1] & TOC_DATA_TRACK)
        return DN_ERR_NOT_FOUND;
    bool is_last = track == TOC_TRACKS || toc[track] == UINT32_MAX;
    *fad = toc[track - 1] & FIELD_MASK;
    *count = ((is_last ? toc[TOC_LEAD_OUT] : toc[track] - TRACK_PAUSE) & FIELD_MASK) - *fad;
    return result;
}

static DnResult play(uint32_t fad, uint32_t count, uint32_t mode)
{
    return send(message(PLAY, POSITION_IS_FAD | fad, mode, POSITION_IS_FAD | count), 0, NULL);
}

DnResult dn_cd_play_data(int partition, uint32_t fad, uint32_t count)
{
    DnResult result = set_selector(SET_FILTER_RANGE, fad, partition, count);
    if (result == DN_OK)
        result = set_selector(SET_FILTER_MODE, FILTER_BY_RANGE << 16, partition, 0);
    /* Connected last, so that no sector of an earlier play slips in. */
    if (result == DN_OK)
        result = play(fad, count, 0);
    return result == DN_OK ? set_selector(CONNECT_DRIVE, 0, partition, 0) : result;
}

DnResult dn_cd_play_audio(uint32_t fad, uint32_t count, bool repeat)
{
    return play(fad, count, repeat ? PLAY_FOR_EVER : 0);
}

DnResult dn_cd_disconnect(void)
{
    return set_selector(CONNECT_DRIVE, 0, NO_FILTER, 0);
}

DnResult dn_cd_pause(void)
{
    return send(message(SEEK, POSITION_UNCHANGED, 0, 0), 0, NULL);
}

DnResult dn_cd_count(int partition, uint32_t *count)
{
    Message answer;
    DnResult result = send(message(GET_SECTOR_COUNT, 0, partition, 0), 0, &answer);
    *count = (uint16_t)answer.second;
    return result;
}

DnResult dn_cd_sector_fad(int partition, uint32_t index, uint32_t *fad)
{
    Message answer;
    DnResult result = send(message(GET_SECTOR_INFO, index, partition, 0), 0, &answer);
    *fad = answer.first & FIELD_MASK;
    return result;
}

static void copy_to_ram(uint32_t *to, uint32_t words)
{
    for (uint32_t lines = words / 4; lines; lines--, to += 4) {
        to[0] = CD_SECTOR_DATA;
        to[1] = CD_SECTOR_DATA;
        to[2] = CD_SECTOR_DATA;
        to[3] = CD_SECTOR_DATA;
    }
}

/* The SCSP takes only 16-bit stores. */
static void copy_to_chip(volatile uint16_t *to, uint32_t words)
{
    for (; words; words--, to += 2) {
        uint32_t word = CD_SECTOR_DATA;
        to[0] = word >> 16;
        to[1] = word;
    }
}

DnResult dn_cd_take(int partition, uint32_t count, void *destination)
{
    DnResult result = send(message(TAKE_SECTORS, 0, partition, count), HIRQ_DATA_READY, NULL);
    if (result != DN_OK) {
        end_transfer(0);
        return result;
    }
    if (dn_bus_of(dn_bus_address(destination)) == DN_BUS_B)
        copy_to_chip(dn_uncached(destination), count * DN_CD_SECTOR_SIZE / 4);
    else
        copy_to_ram(destination, count * DN_CD_SECTOR_SIZE / 4);
    return end_transfer(HIRQ_HOST_DONE);
}

DnResult dn_cd_drop(int partition, uint32_t first, uint32_t count)
{
    return send(message(DELETE_SECTORS, first, partition, count), HIRQ_HOST_DONE, NULL);
}

DnResult dn_cd_clear(int partition)
{
    return set_selector(RESET_SELECTOR, 0, partition, 0);
}

DnResult dn_cd_read(uint32_t lba, uint32_t count, void *destination)
{
    DnResult result = dn_cd_clear(0);
    if (result == DN_OK && count > 0)
        result = dn_cd_play_data(0, lba + DN_CD_FAD_OF_LBA_0, count);

    uint32_t deadline = dn_cycles() + DISC_TIMEOUT;
    for (uint32_t done = 0, ready; result == DN_OK && done < count; done += ready) {
        dn_delay(POLL_INTERVAL);
        result = dn_cd_count(0, &ready);
        if (result == DN_OK && ready > 0) {
            result = dn_cd_take(0, ready, (uint8_t *)destination + done * DN_CD_SECTOR_SIZE);
            deadline = dn_cycles() + DISC_TIMEOUT;
        } else if (dn_cycles_reached(deadline)) {
            result = DN_ERR_TIMEOUT;
        }
    }
    return result;
}
