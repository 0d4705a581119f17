/*
 * An edition is one build's scenes, unpacked, for the PC to put straight into a running game. It
 * passes as bytes from the process that builds to the one that runs.
 */
#pragma once

#include <glib.h>

#include "format/scene.h"

/* Bytes for one of the chips; or for work RAM, an asset's part there, with no address. */
typedef struct EditionPiece {
    guint32 memory, address;
    GBytes *bytes;
} EditionPiece;

typedef struct EditionAsset {
    char *name, *digest;
    guint16 id, version;
    guint32 magic;
    GArray *pieces; /* Of EditionPiece. */
} EditionAsset;

typedef struct EditionScene {
    guint32 spare[2]; /* Bytes of high and low RAM that nothing is planned for. */
    guint32 vdp1_free_end;
    GArray *assets; /* Of EditionAsset, by id. */
} EditionScene;

typedef struct Edition {
    char *fixed;    /* A digest of all that cannot change under a running game. */
    GArray *scenes; /* Of EditionScene, by id. */
} Edition;

/* These take what they are given. Each adds to the last scene or asset. */
Edition *edition_new(char *fixed);
void edition_add_scene(Edition *edition, EditionScene scene);
void edition_add_asset(Edition *edition, EditionAsset asset);
void edition_add_piece(Edition *edition, EditionPiece piece);

/* Editions are counted references. */
Edition *edition_ref(Edition *edition);
void edition_unref(Edition *edition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edition, edition_unref)

/* A scene's spare bytes and vdp1_free_end; an asset's fields; a piece's. */
#define EDITION_TYPE "(sa(uuua(ssqqua(uuay))))"

GVariant *edition_pack(const Edition *edition);
Edition *edition_unpack(GVariant *packed);

static inline EditionScene *edition_scene(const Edition *edition, guint id)
{
    return &g_array_index(edition->scenes, EditionScene, id);
}

static inline EditionAsset *edition_asset(const EditionScene *scene, guint index)
{
    return &g_array_index(scene->assets, EditionAsset, index);
}

/* The asset's part in high or low RAM, or NULL. */
GBytes *edition_part(const EditionAsset *asset, DnMemory ram);

/* Appends an entry of an asset table, as the console reads it. */
void put_asset_entry(GByteArray *out, const DnAssetEntry *entry);
