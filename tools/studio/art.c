#include "studio/art.h"

#include "base/file.h"

static char *stamp_files(const GPtrArray *files)
{
    GString *stamps = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *stamp = file_stamp(files->pdata[i]);
        g_string_append_printf(stamps, "%s\n", stamp);
    }
    return g_string_free(stamps, FALSE);
}

static char *key_of(const Document *document)
{
    return g_strconcat(document_name(document), "\n", document->level->profile, NULL);
}

/* Takes `profile`. */
static void use(Art *art, const TerrainLevel *level, Profile *profile)
{
    g_clear_pointer(&art->decor, decor_free);
    g_clear_pointer(&art->profile, profile_unref);
    art->profile = profile;
    art->profiles++;
    art->decor = decor_new(level, profile);
    if (art->picture)
        picture_spoil(art->picture, (Area){ 0, 0, art->width, art->height });
}

static void load(Art *art, const Document *document)
{
    g_clear_error(&art->fault);
    g_ptr_array_set_size(art->files, 0);
    Profile *profile =
        profile_load(document->level->profile, document_name(document), art->files, &art->fault);
    g_free(art->stamps);
    g_free(art->key);
    art->stamps = stamp_files(art->files);
    art->key = key_of(document);
    if (profile)
        use(art, document->level, profile);
}

Art *art_new(const Document *document, GError **error)
{
    Art *art = g_new0(Art, 1);
    art->files = g_ptr_array_new_with_free_func(g_free);
    load(art, document);
    if (!art->profile) {
        Profile *stock = profile_load(PROFILE_DEFAULT, document_name(document), NULL, error);
        if (!stock) {
            art_free(art);
            return NULL;
        }
        use(art, document->level, stock);
    }
    art_follow(art, document);
    return art;
}

void art_free(Art *art)
{
    g_clear_pointer(&art->picture, picture_free);
    g_clear_pointer(&art->decor, decor_free);
    g_clear_pointer(&art->profile, profile_unref);
    g_clear_error(&art->fault);
    g_ptr_array_unref(art->files);
    g_free(art->key);
    g_free(art->stamps);
    g_free(art);
}

void art_follow(Art *art, const Document *document)
{
    const TerrainLevel *level = document->level;
    g_autofree char *key = key_of(document);
    if (!g_str_equal(key, art->key))
        load(art, document);
    if (level->width != art->width || level->height != art->height) {
        g_clear_pointer(&art->picture, picture_free);
        art->picture = picture_new(art->width = level->width, art->height = level->height);
    }
    if (art->revision != document->revision)
        picture_spoil(art->picture, decor_update(art->decor, level));
    art->revision = document->revision;
}

bool art_poll(Art *art, const Document *document)
{
    g_autofree char *stamps = stamp_files(art->files);
    /* What was missing may turn up under a name that is not in the list. */
    if (g_str_equal(stamps, art->stamps) && !art->fault)
        return false;
    load(art, document);
    return true;
}
