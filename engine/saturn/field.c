#include "saturn/field.h"

#include "saturn/sh2.h"
#include <dn/assert.h>

/* Just past the time in which the SMPC must be left alone, so that a task can ask for the pads. */
#define TASK_DELAY DN_MICROSECONDS(350)

static volatile uint32_t count;
static volatile uint32_t began;

static DnFieldTask *tasks;
static volatile int locks;
static volatile bool tasks_due;

uint32_t dn_field_count(void)
{
    return count;
}

uint32_t dn_field_age(void)
{
    uint32_t start = began;
    return dn_cycles() - start;
}

void dn_field_wait(void)
{
    DN_DEBUG_ASSERT(!dn_interrupts_masked(), "no field can begin while interrupts are masked");
    /* This CPU writes the count, so the loop stays in its cache. */
    for (uint32_t seen = count; count == seen;) {
    }
    DN_BARRIER();
}

void dn_field_task_add(DnFieldTask *task)
{
    dn_field_tasks_lock();
    DnFieldTask **link = &tasks;
    while (*link && *link != task)
        link = &(*link)->next;
    if (!*link) {
        task->next = NULL;
        *link = task;
    }
    dn_field_tasks_unlock();
}

void dn_field_tasks_lock(void)
{
    locks++;
    DN_BARRIER();
}

static void run_tasks(void)
{
    tasks_due = false;
    for (DnFieldTask *task = tasks; task; task = task->next)
        task->run();
}

void dn_field_tasks_unlock(void)
{
    DN_BARRIER();
    if (locks == 1 && tasks_due && !dn_interrupts_masked())
        run_tasks();
    locks--;
}

void dn_field_begin(void)
{
    count++;
    began = dn_cycles();
    dn_timer_set_alarm(TASK_DELAY);
}

void dn_field_alarm(void)
{
    dn_timer_clear_alarm();
    tasks_due = true;
    dn_field_tasks_lock();
    dn_interrupt_count_depth(1);
    dn_interrupts_enable();
    dn_field_tasks_unlock();
    dn_interrupts_disable();
    dn_interrupt_count_depth(-1);
}
