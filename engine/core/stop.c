#include "core/stop.h"

#include "base/port.h"
#include "core/crash_screen.h"
#include "core/mailbox.h"
#include "saturn/bios.h"
#include "saturn/field.h"
#include "saturn/sh2.h"
#include <dn/assert.h>
#include <string.h>

/* How long a stopped slave waits for the master to notice, and the host to see an exit. */
#define NOTICE_TIME DN_MILLISECONDS(100)
/* One whole field must show the crash screen before the host takes its picture. */
#define SCREEN_TIME DN_MILLISECONDS(45)

#define GUARD 0x57AC6A2DU
#define CRASH ((DnMailboxCrash *)&DN_MAILBOX->crash)

enum {
    /* A large frame can step over one guard word, so they are spread over a stack's last bytes. */
    GUARD_WORDS = 4,
    GUARD_SPACING = 68,
    VECTOR_ILLEGAL = 4,
    VECTOR_ILLEGAL_SLOT = 6,
    VECTOR_ADDRESS = 9,
    VECTOR_DMA_ADDRESS = 10,
    VECTOR_TRAP = 32,
    VECTOR_STACK_CHECK = 33,
};

static struct {
    uint8_t claimed;   /* The first CPU to stop writes the report. */
    uint8_t presented; /* The first CPU to get here shows it. */
    uint8_t ending;    /* A DnMailboxState, set once the report is whole. */
} stop_state;

#define STOP dn_uncached((volatile __typeof__(stop_state) *)&stop_state)

static _Noreturn void halt(void)
{
    for (;;)
        dn_signal_wait();
}

static _Noreturn void present(void)
{
    dn_interrupts_disable();
    if (!dn_try_lock(&stop_state.presented))
        halt();
    dn_machine_quiet();
    if (STOP->ending == DN_MAILBOX_CRASHED) {
        dn_crash_screen_show(CRASH);
        dn_delay(SCREEN_TIME);
    }
    DN_MAILBOX->state = STOP->ending;
    if (STOP->ending == DN_MAILBOX_CRASHED || dn_cpu() == DN_CPU_SLAVE)
        halt();
    dn_delay(NOTICE_TIME);
    dn_bios_exit_to_player();
}

/* The master should present, since its interrupts would otherwise redraw the screen. */
static _Noreturn void finish(DnMailboxState ending)
{
    DN_BARRIER();
    STOP->ending = ending;
    if (dn_cpu() == DN_CPU_SLAVE)
        dn_delay(NOTICE_TIME);
    present();
}

/* Returns only to the first caller. A later one may be the first again, failing as it reports. */
static void claim(void)
{
    dn_interrupts_disable();
    if (dn_try_lock(&stop_state.claimed))
        return;
    dn_delay(NOTICE_TIME / 2);
    if (STOP->ending == DN_MAILBOX_RUNNING)
        STOP->ending = DN_MAILBOX_CRASHED;
    if (STOP->presented) {
        dn_delay(NOTICE_TIME);
        DN_MAILBOX->state = STOP->ending;
    }
    finish(STOP->ending);
}

void dn_exit(int status)
{
    claim();
    DN_MAILBOX->exit_status = status;
    finish(DN_MAILBOX_EXITED);
}

void dn_port_fail(const DnFailure *failure)
{
    claim();
    CRASH->cpu = dn_cpu();
    CRASH->pc = failure->return_address;
    CRASH->line = failure->line;
    /* A path says most at its end. */
    size_t length = strlen(failure->file), room = sizeof CRASH->file - 1;
    strncpy(CRASH->file, failure->file + (length > room ? length - room : 0), room);
    strncpy(CRASH->function, failure->function, sizeof CRASH->function - 1);
    strncpy(CRASH->message, failure->cause, sizeof CRASH->message - 1);
    finish(DN_MAILBOX_CRASHED);
}

static uint32_t stack_bottom(DnCpu cpu)
{
    return cpu == DN_CPU_MASTER ? DN_MASTER_STACK_BOTTOM : DN_SLAVE_STACK_BOTTOM;
}

static volatile uint32_t *guard_word(DnCpu cpu, int index)
{
    return dn_uncached((volatile uint32_t *)(stack_bottom(cpu) + index * GUARD_SPACING));
}

static bool has_overflowed(DnCpu cpu, uint32_t stack_pointer)
{
    bool overflowed = stack_pointer < stack_bottom(cpu);
    for (int i = 0; i < GUARD_WORDS; i++)
        overflowed |= *guard_word(cpu, i) != GUARD;
    return overflowed;
}

static const char *describe(uint32_t vector)
{
    switch (vector) {
    case VECTOR_ILLEGAL:
    case VECTOR_ILLEGAL_SLOT:
        return "illegal instruction: a jump through a bad pointer, or overwritten code";
    case VECTOR_ADDRESS:
        return "address error: a word or longword at a misaligned address";
    case VECTOR_DMA_ADDRESS:
        return "address error in the SH-2's DMA controller";
    case VECTOR_TRAP:
        return "trap instruction";
    default:
        return "unexpected interrupt";
    }
}

void dn_crash_exception(uint32_t vector, const DnRegisters *registers)
{
    claim();
    CRASH->cpu = dn_cpu();
    CRASH->vector = vector;
    CRASH->pr = registers->pr;
    memcpy(CRASH->r, registers->r, sizeof CRASH->r);

    uint32_t stack_pointer = registers->r[15];
    if (stack_pointer % 4 == 0 && dn_bus_of(stack_pointer) == DN_BUS_HIGH_RAM) {
        const uint32_t *stacked = (const uint32_t *)stack_pointer;
        CRASH->pc = stacked[0];
        CRASH->sr = stacked[1];
        CRASH->r[15] += 2 * sizeof *stacked;
    }
    bool overflowed = vector == VECTOR_STACK_CHECK || has_overflowed(dn_cpu(), stack_pointer);
    strncpy(CRASH->message, overflowed ? "stack overflow" : describe(vector),
            sizeof CRASH->message - 1);
    finish(DN_MAILBOX_CRASHED);
}

static void watch(void)
{
    if (STOP->ending != DN_MAILBOX_RUNNING)
        present();
    if (has_overflowed(DN_CPU_MASTER, (uintptr_t)__builtin_frame_address(0)))
        DN_PANIC("stack overflow on the master; a --debug build names the function");
    if (has_overflowed(DN_CPU_SLAVE, DN_SLAVE_STACK_TOP))
        DN_PANIC("stack overflow on the slave; a --debug build names the function");
}

void dn_stop_init(void)
{
    static DnFieldTask task = { .run = watch };
    for (int i = 0; i < GUARD_WORDS; i++)
        *guard_word(DN_CPU_MASTER, i) = *guard_word(DN_CPU_SLAVE, i) = GUARD;
    dn_field_task_add(&task);
}
