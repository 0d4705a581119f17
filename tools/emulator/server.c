#include "emulator/server.h"

#include <stddef.h>

#include "base/bytes.h"
#include "emulator/state.h"

enum {
    LEAST_GROWTH = 8 << 10, /* A part may grow by this, and by as much as it has. */
    SPARE_SHARE = 4,        /* [always] and the scene each take this part of the spare RAM. */
};

#define FIELD(name) (DN_MAILBOX_ADDRESS + offsetof(DnMailbox, assets.name))

typedef struct Slot {
    guint32 offset[2], room[2];
} Slot;

/* [always], or the scene. */
typedef struct Loaded {
    Edition *edition; /* What the console holds; NULL until it holds any. */
    guint scene;
    guint32 images[2];
    GArray *slots; /* By asset. */
} Loaded;

struct Server {
    Edition *edition;
    Loaded loaded[2];
    gboolean stale;
};

Server *server_new(Edition *edition)
{
    Server *server = g_new0(Server, 1);
    server->edition = edition_ref(edition);
    for (int i = 0; i < 2; i++)
        server->loaded[i].slots = g_array_new(FALSE, TRUE, sizeof(Slot));
    return server;
}

void server_free(Server *server)
{
    for (int i = 0; i < 2; i++) {
        g_clear_pointer(&server->loaded[i].edition, edition_unref);
        g_array_unref(server->loaded[i].slots);
    }
    edition_unref(server->edition);
    g_free(server);
}

static guint32 part_size(const EditionAsset *asset, DnMemory ram)
{
    GBytes *part = edition_part(asset, ram);
    return part ? g_bytes_get_size(part) : 0;
}

/* What [always] takes, every scene loses. */
static guint32 room_to_share(const Edition *edition, guint id, DnMemory ram)
{
    guint32 spare = edition_scene(edition, id)->spare[ram];
    for (guint other = 0; id == 0 && other < edition->scenes->len; other++)
        spare = MIN(spare, edition_scene(edition, other)->spare[ram]);
    return spare / SPARE_SHARE;
}

/* Gives each part its place in one image, and returns the image's size. */
static guint32 lay_out(const Edition *edition, Loaded *loaded, DnMemory ram)
{
    const EditionScene *scene = edition_scene(edition, loaded->scene);
    double wanted = 1;
    for (guint i = 0; i < scene->assets->len; i++)
        if (edition_part(edition_asset(scene, i), ram))
            wanted += LEAST_GROWTH + part_size(edition_asset(scene, i), ram);
    double share = MIN(room_to_share(edition, loaded->scene, ram) / wanted, 1);

    guint32 end = ram == DN_MEMORY_HIGH ? scene->assets->len * sizeof(DnAssetEntry) : 0;
    for (guint i = 0; i < scene->assets->len; i++) {
        Slot *slot = &g_array_index(loaded->slots, Slot, i);
        guint32 size = part_size(edition_asset(scene, i), ram);
        slot->offset[ram] = DN_NO_PART;
        if (!edition_part(edition_asset(scene, i), ram))
            continue;
        slot->offset[ram] = round_up(end, DN_ASSET_ALIGNMENT);
        slot->room[ram] = size + (guint32)((LEAST_GROWTH + size) * share);
        end = slot->offset[ram] + slot->room[ram];
    }
    return round_up(end, DN_ASSET_ALIGNMENT);
}

static gboolean fits(const EditionAsset *asset, const Slot *slot)
{
    for (DnMemory ram = DN_MEMORY_HIGH; ram <= DN_MEMORY_LOW; ram++) {
        gboolean has_part = edition_part(asset, ram) != NULL;
        if (has_part != (slot->offset[ram] != DN_NO_PART) ||
            (has_part && part_size(asset, ram) > slot->room[ram]))
            return FALSE;
    }
    return TRUE;
}

static gboolean has_changed(const Loaded *loaded, const Edition *edition, guint index)
{
    return !g_str_equal(edition_asset(edition_scene(loaded->edition, loaded->scene), index)->digest,
                        edition_asset(edition_scene(edition, loaded->scene), index)->digest);
}

char *server_change(Server *server, Edition *edition)
{
    if (!g_str_equal(edition->fixed, server->edition->fixed))
        return g_strdup("the code, its constants, a sound or some data changed");
    for (const Loaded *loaded = server->loaded; loaded < server->loaded + 2; loaded++) {
        for (guint i = 0; i < loaded->slots->len; i++) {
            const EditionAsset *asset = edition_asset(edition_scene(edition, loaded->scene), i);
            if (!fits(asset, &g_array_index(loaded->slots, Slot, i)))
                return g_strdup_printf("'%s' outgrew its place in memory", asset->name);
            server->stale |= loaded->edition && has_changed(loaded, edition, i);
        }
    }
    edition_unref(server->edition);
    server->edition = edition_ref(edition);
    return NULL;
}

static void write_asset(State *state, const Loaded *loaded, const EditionAsset *asset, guint index)
{
    static const MemoryId chips[DN_MEMORY_COUNT] = { [DN_MEMORY_VDP1] = MEMORY_VDP1_VRAM,
                                                     [DN_MEMORY_VDP2] = MEMORY_VDP2_VRAM,
                                                     [DN_MEMORY_COLOUR] = MEMORY_COLOUR_RAM,
                                                     [DN_MEMORY_SOUND] = MEMORY_SOUND_RAM };
    const Slot *slot = &g_array_index(loaded->slots, Slot, index);
    for (guint i = 0; i < asset->pieces->len; i++) {
        const EditionPiece *piece = &g_array_index(asset->pieces, EditionPiece, i);
        guint32 address = piece->memory <= DN_MEMORY_LOW
                              ? loaded->images[piece->memory] + slot->offset[piece->memory]
                              : memories[chips[piece->memory]].address + piece->address;
        state_write(state, address, g_bytes_get_data(piece->bytes, NULL),
                    g_bytes_get_size(piece->bytes));
    }
    g_autoptr(GByteArray) entry = g_byte_array_new();
    put_asset_entry(entry, &(DnAssetEntry){ asset->id,
                                            asset->version,
                                            asset->magic,
                                            { slot->offset[0], slot->offset[1] },
                                            { part_size(asset, 0), part_size(asset, 1) } });
    state_write(state, loaded->images[DN_MEMORY_HIGH] + index * entry->len, entry->data,
                entry->len);
}

static void bring_up_to_date(State *state, Loaded *loaded, Edition *edition, GString *replaced)
{
    for (guint i = 0; i < loaded->slots->len; i++) {
        if (loaded->edition && !has_changed(loaded, edition, i))
            continue;
        const EditionAsset *asset = edition_asset(edition_scene(edition, loaded->scene), i);
        write_asset(state, loaded, asset, i);
        if (loaded->edition)
            g_string_append_printf(replaced, "%s%s", replaced->len ? ", " : "", asset->name);
    }
    g_clear_pointer(&loaded->edition, edition_unref);
    loaded->edition = edition_ref(edition);
}

/* The chips' memories can only be reached through a state. */
static gboolean fill(Server *server, Machine *machine, GString *replaced, GError **error)
{
    g_autoptr(GBytes) before = machine_save_state(machine, error);
    g_autoptr(State) state = before ? state_unpack(before, error) : NULL;
    if (!state)
        return FALSE;
    for (Loaded *loaded = server->loaded; loaded < server->loaded + 2; loaded++)
        if (loaded->images[DN_MEMORY_HIGH])
            bring_up_to_date(state, loaded, server->edition, replaced);
    server->stale = FALSE;
    g_autoptr(GBytes) after = state_pack(state);
    return machine_load_state(machine, after, error);
}

static void unload(Loaded *loaded)
{
    g_clear_pointer(&loaded->edition, edition_unref);
    g_array_set_size(loaded->slots, 0);
    loaded->images[DN_MEMORY_HIGH] = 0;
}

static void begin_scene(Server *server, LiveMemory *memory, guint id)
{
    Loaded *loaded = &server->loaded[id != 0];
    unload(loaded);
    unload(&server->loaded[1]);
    const EditionScene *scene = edition_scene(server->edition, id);
    loaded->scene = id;
    g_array_set_size(loaded->slots, scene->assets->len);
    for (DnMemory ram = DN_MEMORY_HIGH; ram <= DN_MEMORY_LOW; ram++)
        live_memory_write_u32(memory, FIELD(ram_size) + ram * sizeof(guint32),
                              lay_out(server->edition, loaded, ram));
    live_memory_write_u32(memory, FIELD(vdp1_free_end), scene->vdp1_free_end);
}

gboolean server_answer(Server *server, Machine *machine, const DnMailboxAssets *mailbox,
                       GString *replaced, GError **error)
{
    LiveMemory *memory = machine->memory;
    /* A game may have scribbled on its mailbox. */
    DnAssetsQuestion question =
        mailbox->scene < server->edition->scenes->len ? mailbox->question : DN_ASK_NOTHING;
    if (question == DN_ASK_SIZES)
        begin_scene(server, memory, mailbox->scene);
    if (question == DN_ASK_SCENE)
        memcpy(server->loaded[mailbox->scene != 0].images, mailbox->images, sizeof mailbox->images);
    if ((question == DN_ASK_SCENE || question == DN_ASK_CHANGES) &&
        !fill(server, machine, replaced, error))
        return FALSE;
    live_memory_write_u32(memory, FIELD(question), DN_ASK_NOTHING);
    live_memory_write_u32(memory, FIELD(served), TRUE);
    /* The game clears it, once it has taken the change. */
    if (server->stale)
        live_memory_write_u32(memory, FIELD(stale), TRUE);
    return TRUE;
}
