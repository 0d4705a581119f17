#include "core/mailbox.h"

#include "base/port.h"
#include "saturn/sh2.h"
#include <dn/fixed.h>
#include <dn/log.h>
#include <string.h>

/* Over three PAL fields: the host empties the ring after each. */
#define PATIENCE DN_MILLISECONDS(70)

enum { PIECE_MAX = DN_LOG_LINE_MAX + 1 };

static volatile uint8_t log_lock;
static volatile bool nobody_listens;

void dn_mailbox_init(void)
{
    memset((void *)DN_MAILBOX, 0, sizeof *DN_MAILBOX);
    DN_BARRIER();
    DN_MAILBOX->magic = DN_MAILBOX_MAGIC;
}

static bool append_if_room(const char *text, size_t length)
{
    uint32_t written = DN_MAILBOX->log_written;
    if (written + length - DN_MAILBOX->log_read > DN_MAILBOX_LOG_SIZE &&
        !*dn_uncached(&nobody_listens))
        return false;
    for (size_t i = 0; i < length; i++)
        DN_MAILBOX->log[written++ % DN_MAILBOX_LOG_SIZE] = text[i];
    DN_MAILBOX->log_written = written;
    return true;
}

static bool try_append(const char *text, size_t length)
{
    bool appended = false;
    uint32_t status = dn_interrupts_disable();
    if (dn_try_lock(&log_lock)) {
        appended = append_if_room(text, length);
        *dn_uncached(&log_lock) = 0;
    }
    dn_interrupts_restore(status);
    return appended;
}

void dn_port_log(const char *text, size_t length)
{
    for (size_t piece; length; text += piece, length -= piece) {
        piece = dn_min(length, PIECE_MAX);
        uint32_t deadline = dn_cycles() + PATIENCE;
        uint32_t taken = DN_MAILBOX->log_read;
        while (!try_append(text, piece)) {
            /* The other CPU may keep the ring full while the host is busy emptying it. */
            if (taken != DN_MAILBOX->log_read) {
                taken = DN_MAILBOX->log_read;
                deadline = dn_cycles() + PATIENCE;
            }
            if (dn_cycles_reached(deadline))
                *dn_uncached(&nobody_listens) = true;
            dn_delay(DN_MICROSECONDS(20));
        }
    }
}
