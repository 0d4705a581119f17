#include "emulator/listener.h"

#include <stddef.h>
#include <string.h>

enum {
    /* A return address is past the call and its delay slot. */
    CALL_SIZE = 4,
    /* After an address error, the CPU starts one more instruction. */
    ADDRESS_ERROR_OVERRUN = 4,
    PIPELINE_LEAD = 4, /* Of the PC over the instruction that runs. */
    VECTOR_ADDRESS_ERROR = 9,
};

static void swap_words(void *start, gsize size)
{
    for (guint32 *word = start; size > 0; size -= sizeof *word, word++)
        *word = GUINT32_FROM_BE(*word);
}

#define END_TEXT(text) ((text)[sizeof(text) - 1] = '\0')

/* A game may have scribbled on it, so no text is trusted to end. */
static gboolean read_mailbox(LiveMemory *memory, DnMailbox *mailbox)
{
    if (!live_memory_read(memory, DN_MAILBOX_ADDRESS, mailbox, sizeof *mailbox))
        return FALSE;
    swap_words(mailbox, offsetof(DnMailbox, counter_names));
    swap_words(&mailbox->crash, offsetof(DnMailboxCrash, file));
    for (int i = 0; i < DN_MAILBOX_COUNTERS; i++)
        END_TEXT(mailbox->counter_names[i]);
    END_TEXT(mailbox->crash.file);
    END_TEXT(mailbox->crash.function);
    END_TEXT(mailbox->crash.message);
    return mailbox->magic == DN_MAILBOX_MAGIC;
}

void listener_poll(Listener *listener, LiveMemory *memory, GString *log, GArray *frames)
{
    DnMailbox *mailbox = &listener->mailbox;
    if (!read_mailbox(memory, mailbox)) {
        *listener = (Listener){ 0 }; /* The console is starting, perhaps anew. */
        return;
    }
    for (guint32 unread = MIN(mailbox->log_written - mailbox->log_read, DN_MAILBOX_LOG_SIZE);
         unread > 0; unread--)
        g_string_append_c(log, mailbox->log[(mailbox->log_written - unread) % DN_MAILBOX_LOG_SIZE]);
    if (mailbox->log_read != mailbox->log_written)
        live_memory_write_u32(memory, DN_MAILBOX_ADDRESS + offsetof(DnMailbox, log_read),
                              mailbox->log_written);

    for (guint32 unread = MIN(mailbox->frames_written - listener->frames_read, DN_MAILBOX_FRAMES);
         unread > 0; unread--)
        g_array_append_val(frames,
                           mailbox->frames[(mailbox->frames_written - unread) % DN_MAILBOX_FRAMES]);
    listener->frames_read = mailbox->frames_written;
}

static guint32 culprit_address(const DnMailboxCrash *crash)
{
    if (crash->vector == 0)
        return crash->pc - CALL_SIZE;
    return crash->pc - (crash->vector == VECTOR_ADDRESS_ERROR ? ADDRESS_ERROR_OVERRUN : 0);
}

static GArray *locate(Symbols *symbols, guint32 address)
{
    return symbols ? symbols_locate(symbols, address) : g_array_new(FALSE, FALSE, sizeof(Place));
}

static void append_place(GString *text, const char *relation, const Place *place)
{
    g_string_append_printf(text, "  %s %s", relation, place->function);
    if (place->file && *place->file)
        g_string_append_printf(text, " (%s:%d)", place->file, place->line);
    g_string_append_c(text, '\n');
}

static void append_callers(GString *text, const GArray *places, guint first, const char *relation)
{
    for (guint i = first; i < places->len; i++)
        append_place(text, i == 0 ? relation : "inlined in", &g_array_index(places, Place, i));
}

static void append_exception(GString *text, const DnMailboxCrash *crash, const GArray *places,
                             Symbols *symbols)
{
    /* PR holds the caller, unless the function has made a call of its own since. */
    g_autoptr(GArray) callers = locate(symbols, crash->pr - CALL_SIZE);
    if (callers->len > 0 &&
        (places->len == 0 ||
         !g_str_equal(g_array_index(places, Place, places->len - 1).function,
                      g_array_index(callers, Place, callers->len - 1).function)))
        append_callers(text, callers, 0, "called from");
    g_string_append_printf(text, "  %s CPU: pc %08X  pr %08X  sr %08X\n",
                           crash->cpu ? "slave" : "master", crash->pc, crash->pr, crash->sr);
    for (guint i = 0; i < G_N_ELEMENTS(crash->r); i++)
        g_string_append_printf(text, "  r%-2u %08X%s", i, crash->r[i], i % 4 == 3 ? "\n" : "");
}

char *listener_describe_crash(const Listener *listener, Symbols *symbols)
{
    const DnMailboxCrash *crash = &listener->mailbox.crash;
    g_autoptr(GArray) places = locate(symbols, culprit_address(crash));
    if (places->len == 0) { /* A call through a bad pointer is the caller's fault. */
        g_array_unref(places);
        places = locate(symbols, crash->pr - CALL_SIZE);
    }
    Place place = { crash->function, crash->file, (int)crash->line };
    gboolean knows_itself = *crash->function != '\0';
    if (!knows_itself && places->len > 0)
        place = g_array_index(places, Place, 0);
    if (crash->line != 0)
        place = (Place){ place.function, crash->file, (int)crash->line };

    GString *text = g_string_new(NULL);
    if (place.file && *place.file)
        g_string_append_printf(text, "%s:%d: ", place.file, place.line);
    g_string_append_printf(text, "crash%s%s: %s\n", *place.function ? " in " : "", place.function,
                           crash->message);
    if (!knows_itself)
        append_callers(text, places, 1, NULL);
    if (crash->vector != 0)
        append_exception(text, crash, places, symbols);
    return g_string_free(text, FALSE);
}

char *listener_describe_whereabouts(const State *state, Symbols *symbols)
{
    static const char *const cpus[][2] = { { "SH2-M", "the master is in" },
                                           { "SH2-S", "the slave is in" } };
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(cpus); i++) {
        guint32 pc = 0;
        const guint8 *saved = state_variable(state, cpus[i][0], "PC", sizeof pc);
        if (saved)
            memcpy(&pc, saved, sizeof pc);
        g_autoptr(GArray) places = locate(symbols, pc - PIPELINE_LEAD);
        append_callers(text, places, 0, cpus[i][1]);
        if (places->len == 0 && i == 0)
            g_string_append_printf(text, "  the master is outside the program, at %08X\n", pc);
    }
    return g_string_free(text, FALSE);
}
