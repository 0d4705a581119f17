/* saturn/field.h: the video field as a clock, and work that runs once in each. Master only. */
#pragma once

#include <stdint.h>

/** V-blank-ins since start-up; it has advanced when the V-blank-in handler runs. */
uint32_t dn_field_count(void);

/** Waits for the next V-blank-in, without using the bus. */
void dn_field_wait(void);

typedef struct DnFieldTask {
    void (*run)(void);
    struct DnFieldTask *next; /* Private. */
} DnFieldTask;

/**
 * Runs `task` about 0.35 ms after each V-blank-in, however late the game's frame is. Tasks
 * interrupt the game but never each other, and run with interrupts on, so they may take
 * milliseconds and wait for DMA. They may not use the divider. `task` must last for ever; adding
 * it again does nothing.
 */
void dn_field_task_add(DnFieldTask *task);

/**
 * Holds tasks off while the game touches their data. Nests, and may be used inside a task. Tasks
 * that fell due run at the last unlock.
 */
void dn_field_tasks_lock(void);
void dn_field_tasks_unlock(void);

/** Cycles since V-blank-in was served. */
uint32_t dn_field_age(void);

/* For the interrupts: V-blank-in, and the alarm that it sets. */
void dn_field_begin(void);
void dn_field_alarm(void);
