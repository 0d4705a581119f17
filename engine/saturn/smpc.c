#include "saturn/smpc.h"

#include "saturn/field.h"
#include "saturn/interrupt.h"
#include "saturn/sh2.h"
#include <dn/assert.h>

#define SMPC_IREG(index) DN_REG8(0x20100001 + 2 * (index))
#define SMPC_COMREG DN_REG8(0x2010001F)
#define SMPC_OREG(index) DN_REG8(0x20100021 + 2 * (index))
#define SMPC_SR DN_REG8(0x20100061)
#define SMPC_SF DN_REG8(0x20100063)
#define SMPC_IOSEL DN_REG8(0x2010007D)
#define SMPC_EXLE DN_REG8(0x2010007F)

/* The SMPC has its own work after V-blank-in. Commands stay clear of the next one too. */
#define QUIET_TIME DN_MICROSECONDS(320) /* 300 by the quicker clock of the wide modes. */
#define LATEST_START DN_MILLISECONDS(14)
#define TIMEOUT DN_MILLISECONDS(200)

enum {
    SF_BUSY = 0x01,
    SR_MORE_DATA = 0x20,
    IREG0_STATUS = 0x01,
    IREG0_BREAK = 0x40,
    IREG0_CONTINUE = 0x80, /* Toggled for each further part. */
    IREG1_PORTS_AT_ONCE = 0x0A,
    IREG2_REPORT = 0xF0,
    OREG_COUNT = 32,
    /* Two multitaps, each a status byte and six devices of up to 16 bytes. */
    REPORT_MAX = 7 * OREG_COUNT,
};

static struct {
    size_t (*receive)(const uint8_t *report, size_t size);
    volatile bool collecting;
    uint8_t continue_bit;
    size_t size;
    size_t significant; /* Of the last report. */
    uint8_t report[REPORT_MAX];
} ports;

static bool is_busy(void)
{
    return SMPC_SF & SF_BUSY;
}

static bool may_issue(void)
{
    uint32_t age = dn_field_age();
    return dn_field_count() > 0 && age > QUIET_TIME && age < LATEST_START && !is_busy();
}

static void claim(void)
{
    DN_RULE("smpc-master", dn_cpu() == DN_CPU_MASTER, "the slave issued a command");
    DN_RULE("smpc-timing", dn_field_age() >= QUIET_TIME,
            "a command was issued within 300 microseconds of V-blank-in");
    DN_RULE("smpc-overlap", !is_busy(), "a command was issued before the last one ended");
    SMPC_SF = SF_BUSY;
}

void dn_smpc_issue(DnSmpcCommand command)
{
    claim();
    SMPC_COMREG = command;
}

static void issue_report(uint8_t status_wanted, uint8_t ports_wanted)
{
    claim();
    SMPC_IREG(0) = status_wanted;
    SMPC_IREG(1) = ports_wanted;
    SMPC_IREG(2) = IREG2_REPORT;
    SMPC_COMREG = DN_SMPC_REPORT;
}

/* The caller holds the field tasks off, so that no request for the ports comes between. */
static DnResult run(DnSmpcCommand command)
{
    DN_RULE("smpc-masked", !dn_interrupts_masked(), "a command waited with interrupts masked");
    uint32_t deadline = dn_cycles() + TIMEOUT;
    bool issued = false;
    while (!issued || is_busy()) {
        if (dn_cycles_reached(deadline))
            return DN_ERR_TIMEOUT;
        uint32_t status = dn_interrupts_disable();
        if (!issued && !ports.collecting && may_issue()) {
            if (command == DN_SMPC_REPORT)
                issue_report(IREG0_STATUS, 0);
            else
                dn_smpc_issue(command);
            issued = true;
        }
        /* The SMPC itself gives up a report that lasts this long. */
        if (dn_field_age() > LATEST_START && !is_busy())
            ports.collecting = false;
        dn_interrupts_restore(status);
    }
    return DN_OK;
}

DnResult dn_smpc_command(DnSmpcCommand command)
{
    dn_field_tasks_lock();
    DnResult result = run(command);
    dn_field_tasks_unlock();
    return result;
}

/* A report that nobody collects any more ends at V-blank-in. */
void dn_smpc_stop_slave_at_exit(void)
{
    dn_interrupt_poll_vblank_in();
    dn_delay(2 * QUIET_TIME);
    if (!is_busy())
        dn_smpc_issue(DN_SMPC_SLAVE_OFF);
    dn_delay(QUIET_TIME);
}

static uint8_t read_decimal(int index)
{
    uint8_t digits = SMPC_OREG(index);
    return (digits >> 4) * 10 + (digits & 0xF);
}

DnResult dn_smpc_read_clock(DnSmpcClock *clock)
{
    dn_field_tasks_lock();
    DnResult result = run(DN_SMPC_REPORT);
    *clock = (DnSmpcClock){
        .year = read_decimal(1) * 100 + read_decimal(2),
        .month = SMPC_OREG(3) & 0xF,
        .day = read_decimal(4),
        .hour = read_decimal(5),
        .minute = read_decimal(6),
        .second = read_decimal(7),
    };
    dn_field_tasks_unlock();
    return result;
}

/* Collection starts at V-blank-out and ends with interrupts. */
static void request_ports(void)
{
    uint32_t status = dn_interrupts_disable();
    if (may_issue()) {
        ports.collecting = true;
        ports.continue_bit = 0;
        ports.size = 0;
        issue_report(0, IREG1_PORTS_AT_ONCE);
    }
    dn_interrupts_restore(status);
}

/* Most fields bring no news, and finding that out takes only a few slow reads. */
static bool is_same_report(void)
{
    if (ports.size > 0 || ports.significant == 0 || ports.significant >= OREG_COUNT)
        return false;
    for (size_t i = 0; i < ports.significant; i++) {
        if (SMPC_OREG(i) != ports.report[i])
            return false;
    }
    return true;
}

static void take_report_part(void)
{
    if (!ports.collecting || is_same_report()) {
        ports.collecting = false;
        return;
    }
    ports.significant = 0;
    uint8_t *part = ports.report + ports.size;
    for (int i = 0; i < OREG_COUNT; i++)
        part[i] = SMPC_OREG(i);
    ports.size += OREG_COUNT;

    if (SMPC_SR & SR_MORE_DATA) {
        if (ports.size < REPORT_MAX) {
            ports.continue_bit ^= IREG0_CONTINUE;
            SMPC_IREG(0) = ports.continue_bit;
            return;
        }
        SMPC_IREG(0) = ports.continue_bit | IREG0_BREAK;
    }
    ports.collecting = false;
    ports.significant = ports.receive(ports.report, ports.size);
}

void dn_smpc_poll_ports(size_t (*receive)(const uint8_t *report, size_t size))
{
    static DnFieldTask task = { .run = request_ports };
    /* A loader may have left the ports under the CPU's direct control. */
    SMPC_IOSEL = 0;
    SMPC_EXLE = 0;
    ports.receive = receive;
    dn_interrupt_set(DN_INTERRUPT_SMPC, take_report_part);
    dn_field_task_add(&task);
}
