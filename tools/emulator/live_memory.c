#include "emulator/live_memory.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "emulator/state.h"

enum {
    LIVE_MEMORIES = MEMORY_VDP1_VRAM + 1,
    MARK_SIZE = 8,
    MARKED_SIZE = 1 << 16, /* So one look in this many bytes cannot miss. */
    STAT_END_DATA = 46,    /* See proc(5). */
    STAT_STATE = 3,
};

static const char marks[LIVE_MEMORIES][MARK_SIZE + 1] = { "Dione:hi", "Dione:lo", "Dione:v1" };

struct LiveMemory {
    int file;
    off_t places[LIVE_MEMORIES];
};

/* Mednafen's memories are zeroed static arrays, which follow its initialised data. */
static off_t find_static_arrays(GPid process)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/stat", process);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return 0;
    g_auto(GStrv) fields = g_strsplit(strrchr(text, ')') + 2, " ", -1);
    if (g_strv_length(fields) <= STAT_END_DATA - STAT_STATE)
        return 0;
    return g_ascii_strtoll(fields[STAT_END_DATA - STAT_STATE], NULL, 10);
}

static off_t find_mark(int file, off_t start, const char *mark)
{
    char sample[2 * MARK_SIZE];
    off_t at = start + MARKED_SIZE / 2;
    do {
        at += MARKED_SIZE / 2;
        if (pread(file, sample, sizeof sample, at) != sizeof sample)
            return 0;
    } while (!memmem(sample, sizeof sample, mark, MARK_SIZE));

    gsize size = MARKED_SIZE + sizeof sample;
    g_autofree char *before = g_malloc(size);
    if (pread(file, before, size, at - MARKED_SIZE) != (gssize)size)
        return 0;
    return at - MARKED_SIZE + ((char *)memmem(before, size, mark, MARK_SIZE) - before);
}

/* Returns the bytes that the marks replace. */
static guint8 *mark_memories(State *state)
{
    guint8 *replaced = g_malloc((gsize)LIVE_MEMORIES * MARKED_SIZE);
    for (MemoryId id = 0; id < (MemoryId)LIVE_MEMORIES; id++) {
        guint8 *bytes = state_variable(state, memories[id].section, memories[id].variable, 0);
        memcpy(replaced + id * MARKED_SIZE, bytes, MARKED_SIZE);
        for (gsize i = 0; i < MARKED_SIZE; i += MARK_SIZE)
            memcpy(bytes + i, marks[id], MARK_SIZE);
    }
    return replaced;
}

static gboolean find_and_unmark(LiveMemory *memory, GPid process, const guint8 *replaced,
                                GError **error)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/mem", process);
    memory->file = g_open(path, O_RDWR | O_CLOEXEC, 0);
    if (memory->file < 0)
        return fail(error, "mednafen",
                    "its memory cannot be read (%s); the sysctl kernel.yama.ptrace_scope must be "
                    "0 or 1",
                    g_strerror(errno));
    off_t start = find_static_arrays(process);
    for (int id = 0; id < LIVE_MEMORIES; id++) {
        off_t place = memory->places[id] = find_mark(memory->file, start, marks[id]);
        if (!place ||
            pwrite(memory->file, replaced + id * MARKED_SIZE, MARKED_SIZE, place) != MARKED_SIZE)
            return fail(error, "mednafen",
                        "keeps the console's memory where Dione cannot find it; "
                        "use Mednafen 1.29");
    }
    return TRUE;
}

LiveMemory *live_memory_open(GPid process, Netplay *netplay, GBytes *packed, GError **error)
{
    g_autoptr(State) state = state_unpack(packed, error);
    if (!state)
        return NULL;
    g_autofree guint8 *replaced = mark_memories(state);
    g_autoptr(GBytes) marked = state_pack(state);
    if (!netplay_load_state(netplay, marked))
        return NULL;
    LiveMemory *memory = g_new0(LiveMemory, 1);
    if (!find_and_unmark(memory, process, replaced, error))
        g_clear_pointer(&memory, live_memory_free);
    return memory;
}

void live_memory_free(LiveMemory *memory)
{
    if (memory->file >= 0)
        close(memory->file);
    g_free(memory);
}

static off_t place_of(const LiveMemory *memory, guint32 address, gsize size)
{
    MemoryId id;
    gsize offset;
    if (!memory_find(address, size, &id, &offset) || id >= (MemoryId)LIVE_MEMORIES)
        return 0;
    return memory->places[id] + (off_t)offset;
}

gboolean live_memory_read(LiveMemory *memory, guint32 address, void *data, gsize size)
{
    gsize odd = address % 2, whole_size = (odd + size + 1) / 2 * 2;
    off_t place = place_of(memory, address - odd, whole_size);
    if (!place)
        return FALSE;
    g_autofree guint8 *words = g_malloc(whole_size);
    if (pread(memory->file, words, whole_size, place) != (gssize)whole_size)
        return FALSE;
    memory_copy_out(words, odd, data, size);
    return TRUE;
}

gboolean live_memory_write_u32(LiveMemory *memory, guint32 address, guint32 value)
{
    const guint16 words[] = { value >> 16, value };
    off_t place = place_of(memory, address, sizeof words);
    return place && pwrite(memory->file, words, sizeof words, place) == sizeof words;
}
