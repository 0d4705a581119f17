#include "emulator/state.h"

#include <string.h>
#include <unistd.h>
#include <zlib.h>

#include "base/error.h"

enum { HEADER_SIZE = 32, SECTION_NAME_SIZE = 32, MAX_STATE_SIZE = 64 << 20 };

#define UNCACHED_BIT 0x20000000U

struct State {
    guint8 *data;
    gsize size;
};

const Memory memories[MEMORY_COUNT] = {
    [MEMORY_HIGH_RAM] = { 0x06000000, 0x100000, "MAIN", "WorkRAMH" },
    [MEMORY_LOW_RAM] = { 0x00200000, 0x100000, "MAIN", "WorkRAML" },
    [MEMORY_VDP1_VRAM] = { 0x05C00000, 0x80000, "VDP1", "VRAM" },
    [MEMORY_VDP2_VRAM] = { 0x05E00000, 0x80000, "VDP2", "VRAM" },
    [MEMORY_COLOUR_RAM] = { 0x05F00000, 0x1000, "VDP2", "CRAM" },
    [MEMORY_SOUND_RAM] = { 0x05A00000, 0x80000, "SCSP", "RAM" },
};

gboolean memory_find(guint32 address, gsize size, MemoryId *id, gsize *offset)
{
    for (*id = 0; *id < MEMORY_COUNT; ++*id) {
        *offset = (address & ~UNCACHED_BIT) - memories[*id].address;
        if (*offset < memories[*id].size && size <= memories[*id].size - *offset)
            return TRUE;
    }
    return FALSE;
}

void memory_copy_out(const guint8 *words, gsize offset, void *data, gsize size)
{
    gsize whole = offset % 2 == 0 && G_BYTE_ORDER == G_LITTLE_ENDIAN ? size / 2 * 2 : 0;
    swab(words + offset, data, (gssize)whole);
    for (gsize i = whole; i < size; i++)
        ((guint8 *)data)[i] = words[(offset + i) ^ (G_BYTE_ORDER == G_LITTLE_ENDIAN)];
}

static guint32 get_size(const guint8 *bytes)
{
    guint32 size;
    memcpy(&size, bytes, sizeof size);
    return GUINT32_FROM_LE(size);
}

State *state_unpack(GBytes *packed, GError **error)
{
    gsize packed_size;
    const guint8 *bytes = g_bytes_get_data(packed, &packed_size);
    uLongf size = packed_size > sizeof(guint32) ? MIN(get_size(bytes), MAX_STATE_SIZE) : 0;
    g_autoptr(State) state = g_new(State, 1);
    *state = (State){ g_malloc(size), size };
    gboolean valid = size > HEADER_SIZE && uncompress(state->data, &size, bytes + sizeof(guint32),
                                                      packed_size - sizeof(guint32)) == Z_OK;
    if (valid && state_variable(state, "VDP", "vram", 0) && state_variable(state, "MAIN", "RAM", 0))
        return g_steal_pointer(&state); /* A Master System or a Game Gear. */
    for (MemoryId id = 0; valid && id < MEMORY_COUNT; id++)
        valid = state_variable(state, memories[id].section, memories[id].variable,
                               memories[id].size) != NULL;
    if (valid)
        return g_steal_pointer(&state);
    fail(error, "mednafen", "has save states that Dione cannot read; use Mednafen 1.29");
    return NULL;
}

GBytes *state_pack(const State *state)
{
    uLongf size = compressBound(state->size);
    guint8 *packed = g_malloc(sizeof(guint32) + size);
    memcpy(packed, &(guint32){ GUINT32_TO_LE(state->size) }, sizeof(guint32));
    compress2(packed + sizeof(guint32), &size, state->data, state->size, Z_BEST_SPEED);
    return g_bytes_new_take(packed, sizeof(guint32) + size);
}

void state_free(State *state)
{
    g_free(state->data);
    g_free(state);
}

/* Sections and variables are both a name, a size and that many bytes. A variable's name has its
 * length before it. Narrows [*start, *end) to the entry's bytes. */
static gboolean find_entry(guint8 **start, guint8 **end, gboolean is_section, const char *name)
{
    for (guint8 *at = *start; at < *end;) {
        gsize name_size = is_section ? SECTION_NAME_SIZE : *at++;
        if ((gsize)(*end - at) < name_size + sizeof(guint32))
            return FALSE;
        gboolean found =
            strnlen((char *)at, name_size) == strlen(name) && memcmp(at, name, strlen(name)) == 0;
        gsize size = get_size(at + name_size);
        at += name_size + sizeof(guint32);
        if (size > (gsize)(*end - at))
            return FALSE;
        if (found) {
            *start = at;
            *end = at + size;
            return TRUE;
        }
        at += size;
    }
    return FALSE;
}

guint8 *state_variable(const State *state, const char *section, const char *name, gsize size)
{
    guint8 *start = state->data + HEADER_SIZE, *end = state->data + state->size;
    gboolean found =
        find_entry(&start, &end, TRUE, section) && find_entry(&start, &end, FALSE, name);
    return found && (gsize)(end - start) >= size ? start : NULL;
}

gboolean state_read(const State *state, guint32 address, void *data, gsize size)
{
    MemoryId id;
    gsize offset;
    if (!memory_find(address, size, &id, &offset))
        return FALSE;
    memory_copy_out(state_variable(state, memories[id].section, memories[id].variable, 0), offset,
                    data, size);
    return TRUE;
}

gboolean state_write(State *state, guint32 address, const void *data, gsize size)
{
    MemoryId id;
    gsize offset;
    if (!memory_find(address, size, &id, &offset))
        return FALSE;
    guint8 *words = state_variable(state, memories[id].section, memories[id].variable, 0);
    for (gsize i = 0; i < size; i++)
        words[(offset + i) ^ (G_BYTE_ORDER == G_LITTLE_ENDIAN)] = ((const guint8 *)data)[i];
    return TRUE;
}
