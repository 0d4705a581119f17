/* The inside of a Mednafen save state: the whole console between two fields. */
#pragma once

#include <glib.h>

typedef struct State State;

/* A memory that Mednafen keeps as 16-bit words in the host's byte order. */
typedef struct Memory {
    guint32 address, size;
    const char *section, *variable;
} Memory;

typedef enum MemoryId {
    MEMORY_HIGH_RAM,
    MEMORY_LOW_RAM,
    MEMORY_VDP1_VRAM,
    MEMORY_VDP2_VRAM,
    MEMORY_COLOUR_RAM,
    MEMORY_SOUND_RAM,
    MEMORY_COUNT,
} MemoryId;

extern const Memory memories[MEMORY_COUNT];

/* Which memory holds all of these bytes, and where in it. Cached or uncached addresses. */
gboolean memory_find(guint32 address, gsize size, MemoryId *id, gsize *offset);

/* Copies bytes in the console's order out of `words`, from byte `offset` on. */
void memory_copy_out(const guint8 *words, gsize offset, void *data, gsize size);

State *state_unpack(GBytes *packed, GError **error);
GBytes *state_pack(const State *state);
void state_free(State *state);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(State, state_free)

/* A variable by Mednafen's names, such as "VDP2" and "RawRegs"; NULL unless it has at least `size`
 * bytes. Numbers are in the host's byte order. */
guint8 *state_variable(const State *state, const char *section, const char *name, gsize size);

/* Read and write the console's memory. FALSE outside those listed above. */
gboolean state_read(const State *state, guint32 address, void *data, gsize size);
gboolean state_write(State *state, guint32 address, const void *data, gsize size);
