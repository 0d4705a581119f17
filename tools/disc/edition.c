#include "disc/edition.h"

#include "base/bytes.h"

static GArray *new_array(guint size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, size);
    g_array_set_clear_func(array, clear);
    return array;
}

static void piece_clear(void *piece)
{
    g_bytes_unref(((EditionPiece *)piece)->bytes);
}

static void asset_clear(void *data)
{
    EditionAsset *asset = data;
    g_free(asset->name);
    g_free(asset->digest);
    g_array_unref(asset->pieces);
}

static void scene_clear(void *scene)
{
    g_array_unref(((EditionScene *)scene)->assets);
}

static void edition_clear(void *data)
{
    Edition *edition = data;
    g_free(edition->fixed);
    g_array_unref(edition->scenes);
}

Edition *edition_new(char *fixed)
{
    Edition *edition = g_rc_box_new(Edition);
    edition->fixed = fixed;
    edition->scenes = new_array(sizeof(EditionScene), scene_clear);
    return edition;
}

static EditionScene *last_scene(const Edition *edition)
{
    return edition_scene(edition, edition->scenes->len - 1);
}

void edition_add_scene(Edition *edition, EditionScene scene)
{
    scene.assets = new_array(sizeof(EditionAsset), asset_clear);
    g_array_append_val(edition->scenes, scene);
}

void edition_add_asset(Edition *edition, EditionAsset asset)
{
    asset.pieces = new_array(sizeof(EditionPiece), piece_clear);
    g_array_append_val(last_scene(edition)->assets, asset);
}

void edition_add_piece(Edition *edition, EditionPiece piece)
{
    const EditionScene *scene = last_scene(edition);
    g_array_append_val(edition_asset(scene, scene->assets->len - 1)->pieces, piece);
}

Edition *edition_ref(Edition *edition)
{
    return g_rc_box_acquire(edition);
}

void edition_unref(Edition *edition)
{
    g_rc_box_release_full(edition, edition_clear);
}

static GVariant *pack_asset(const EditionAsset *asset)
{
    GVariantBuilder pieces = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uuay)"));
    for (guint i = 0; i < asset->pieces->len; i++) {
        const EditionPiece *piece = &g_array_index(asset->pieces, EditionPiece, i);
        g_variant_builder_add(
            &pieces, "(uu@ay)", piece->memory, piece->address,
            g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, piece->bytes, TRUE));
    }
    return g_variant_new("(ssqqua(uuay))", asset->name, asset->digest, asset->id, asset->version,
                         asset->magic, &pieces);
}

GVariant *edition_pack(const Edition *edition)
{
    GVariantBuilder scenes = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(uuua(ssqqua(uuay)))"));
    for (guint id = 0; id < edition->scenes->len; id++) {
        const EditionScene *scene = edition_scene(edition, id);
        GVariantBuilder assets = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ssqqua(uuay))"));
        for (guint i = 0; i < scene->assets->len; i++)
            g_variant_builder_add_value(&assets, pack_asset(edition_asset(scene, i)));
        g_variant_builder_add(&scenes, "(uuua(ssqqua(uuay)))", scene->spare[0], scene->spare[1],
                              scene->vdp1_free_end, &assets);
    }
    return g_variant_new(EDITION_TYPE, edition->fixed, &scenes);
}

static void unpack_assets(Edition *edition, GVariantIter *assets)
{
    EditionAsset asset;
    GVariantIter *pieces;
    while (g_variant_iter_next(assets, "(ssqqua(uuay))", &asset.name, &asset.digest, &asset.id,
                               &asset.version, &asset.magic, &pieces)) {
        edition_add_asset(edition, asset);
        EditionPiece piece;
        GVariant *bytes;
        while (g_variant_iter_loop(pieces, "(uu@ay)", &piece.memory, &piece.address, &bytes)) {
            piece.bytes = g_variant_get_data_as_bytes(bytes);
            edition_add_piece(edition, piece);
        }
        g_variant_iter_free(pieces);
    }
}

Edition *edition_unpack(GVariant *packed)
{
    char *fixed;
    g_autoptr(GVariantIter) scenes = NULL;
    g_variant_get(packed, EDITION_TYPE, &fixed, &scenes);
    Edition *edition = edition_new(fixed);
    EditionScene scene;
    GVariantIter *assets;
    while (g_variant_iter_loop(scenes, "(uuua(ssqqua(uuay)))", &scene.spare[0], &scene.spare[1],
                               &scene.vdp1_free_end, &assets)) {
        edition_add_scene(edition, scene);
        unpack_assets(edition, assets);
    }
    return edition;
}

GBytes *edition_part(const EditionAsset *asset, DnMemory ram)
{
    for (guint i = 0; i < asset->pieces->len; i++)
        if (g_array_index(asset->pieces, EditionPiece, i).memory == ram)
            return g_array_index(asset->pieces, EditionPiece, i).bytes;
    return NULL;
}

void put_asset_entry(GByteArray *out, const DnAssetEntry *entry)
{
    put_u16(out, entry->id);
    put_u16(out, entry->version);
    put_u32(out, entry->magic);
    for (int ram = DN_MEMORY_HIGH; ram <= DN_MEMORY_LOW; ram++)
        put_u32(out, entry->offset[ram]);
    for (int ram = DN_MEMORY_HIGH; ram <= DN_MEMORY_LOW; ram++)
        put_u32(out, entry->size[ram]);
}
