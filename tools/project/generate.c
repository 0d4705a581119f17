#include "project/generate.h"

#include "base/error.h"
#include "project/bundle.h"

typedef struct Header {
    GString *text;
    GHashTable *names;
} Header;

/* "hero", "clip Run.001" gives HERO_CLIP_RUN_001. */
static char *make_identifier(const char *prefix, const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *plain = g_utf8_normalize(valid, -1, G_NORMALIZE_NFKD);
    GString *identifier = g_string_new(prefix);
    gboolean parted = TRUE;
    for (const char *c = plain; *c; c = g_utf8_next_char(c)) {
        if (g_ascii_isalnum(*c) || *c == '_') {
            g_string_append_printf(identifier, "%s%c", parted ? "_" : "", *c);
            parted = FALSE;
        } else if (!g_unichar_ismark(g_utf8_get_char(c))) {
            parted = TRUE;
        }
    }
    return g_string_free(g_string_ascii_up(identifier), FALSE);
}

/* Names that come out alike are numbered. */
static void define(Header *header, const char *prefix, const char *name, const char *value)
{
    g_autofree char *base = make_identifier(prefix, name);
    char *identifier = g_strdup(base);
    for (guint n = 2; g_hash_table_contains(header->names, identifier); n++) {
        g_free(identifier);
        identifier = g_strdup_printf("%s_%u", base, n);
    }
    g_hash_table_add(header->names, identifier);
    g_string_append_printf(header->text, "#define %s %s\n", identifier, value);
}

static void define_number(Header *header, const char *prefix, const char *name, gint32 number)
{
    g_autofree char *value = g_strdup_printf(number < 0 ? "(%d)" : "%d", number);
    define(header, prefix, name, value);
}

static void define_ids(Header *header, const Project *project)
{
    for (guint i = 1; i < project->scenes->len; i++)
        define_number(header, "SCENE", ((ProjectScene *)project->scenes->pdata[i])->name,
                      (gint32)i);
    for (guint i = 0; i < project->assets->len; i++) {
        const ProjectAsset *asset = project->assets->pdata[i];
        define_number(header, "ASSET", asset->name, (gint32)asset->id);
    }
}

static void define_constants(Header *header, const ProjectAsset *asset, const AssetOutput *output)
{
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        if (item->type == ASSET_ITEM_DEFINE) {
            define_number(header, asset->name, item->text, (gint32)item->value);
        } else if (item->type == ASSET_ITEM_FILE) {
            g_autofree char *quoted = g_strdup_printf("\"%s\"", item->text);
            define(header, asset->name, "file", quoted);
        }
    }
}

static char *list_constants(const AssetOutput *output)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        if (item->type == ASSET_ITEM_DEFINE)
            g_string_append_printf(list, "%s %u\n", item->text, item->value);
    }
    return g_string_free(list, FALSE);
}

static gboolean define_all_constants(Header *header, const Plan *plan, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint s = 0; s < plan->scenes->len; s++) {
        const PlannedScene *planned = plan->scenes->pdata[s];
        for (guint a = 0; a < planned->outputs->len; a++) {
            ProjectAsset *asset = planned->scene->assets->pdata[a];
            g_autofree char *constants = list_constants(planned->outputs->pdata[a]);
            const char *earlier = g_hash_table_lookup(seen, asset);
            if (earlier && !g_str_equal(earlier, constants))
                return fail(error, plan->project->file,
                            "the constants of '%s' would differ between its scenes; move it to "
                            "[always], or list it under a new name in '%s'",
                            asset->name, planned->scene->name);
            if (!earlier)
                define_constants(header, asset, planned->outputs->pdata[a]);
            g_hash_table_insert(seen, asset, g_steal_pointer(&constants));
        }
    }
    return TRUE;
}

char *generate_header(const Plan *plan, GError **error)
{
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) text =
        g_string_new("/* Written by `dione build` from " PROJECT_FILE ". */\n#pragma once\n\n");
    Header header = { text, names };
    define_ids(&header, plan->project);
    if (!define_all_constants(&header, plan, error))
        return NULL;
    return g_strdup(text->str);
}

char *generate_source(const Project *project, guint32 stamp)
{
    return g_strdup_printf("/* Written by `dione build`. */\n"
                           "#include \"format/scene.h\"\n\n"
                           "const DnGame dn_game = { 0x%08X, %u, %u };\n",
                           stamp, bundle_count(project),
                           project_quads(project, project->scenes->pdata[0]));
}

guint32 generate_stamp(const char *header)
{
    return g_str_hash(header);
}
