/* MTL files. Assimp ignores a texture's scale and offset, and cannot say which line is at fault. */
#include "base/error.h"
#include "base/file.h"
#include "import/source.h"
#include "import/statement.h"

#define PLAIN_GREY ((Colour){ 0.8F, 0.8F, 0.8F, 1 })

typedef struct MtlEntry {
    char *name, *file, *image, *mask;
    guint image_line;
    Colour colour, emission;
    float opacity;
    bool clamped;
    UvMap map;
} MtlEntry;

static void entry_clear(gpointer data)
{
    MtlEntry *entry = data;
    g_free(entry->name);
    g_free(entry->file);
    g_free(entry->image);
    g_free(entry->mask);
}

GArray *mtl_new(void)
{
    GArray *mtl = g_array_new(FALSE, FALSE, sizeof(MtlEntry));
    g_array_set_clear_func(mtl, entry_clear);
    return mtl;
}

static char *skip_word(char *text)
{
    text += strcspn(text, " ");
    return text + strspn(text, " ");
}

/* Reads the options before an image's name, and returns a copy of the name, or NULL. */
static char *read_map(char *cursor, UvMap *map, bool *clamped)
{
    float scale[3] = { 1, 1 };
    float offset[3] = { 0 };
    float ignored[3];
    while (cursor[0] == '-' && *skip_word(cursor)) {
        float *numbers = g_str_has_prefix(cursor, "-s ")   ? scale
                         : g_str_has_prefix(cursor, "-o ") ? offset
                                                           : ignored;
        *clamped |= g_str_has_prefix(cursor, "-clamp on");
        cursor = skip_word(cursor);
        guint count = 0;
        while (count < 3 && take_number(&cursor, &numbers[count]))
            count++;
        if (count == 0)
            cursor = skip_word(cursor);
    }
    /* The file's v runs up the image, and ours down. */
    *map = (UvMap){ .u = { scale[0], 0 },
                    .v = { 0, scale[1] },
                    .offset = { offset[0], 1 - scale[1] - offset[1] } };
    gsize length = strlen(cursor);
    if (length > 2 && cursor[0] == '"' && cursor[length - 1] == '"')
        return g_strndup(cursor + 1, length - 2);
    return length ? g_strdup(cursor) : NULL;
}

static bool read_colour(Statement *statement, Colour *colour)
{
    float rgb[3];
    guint count = statement_numbers(statement, rgb, 3);
    if (count == 1)
        rgb[1] = rgb[2] = rgb[0];
    else if (count != 3)
        return false;
    *colour = (Colour){ CLAMP(rgb[0], 0, 1), CLAMP(rgb[1], 0, 1), CLAMP(rgb[2], 0, 1), 1 };
    return true;
}

static bool is_keyword(const Statement *statement, const char *keyword)
{
    return g_ascii_strcasecmp(statement->keyword, keyword) == 0;
}

static bool read_property(MtlEntry *entry, Statement *statement)
{
    if (is_keyword(statement, "Kd"))
        return read_colour(statement, &entry->colour);
    if (is_keyword(statement, "Ke"))
        return read_colour(statement, &entry->emission);
    if (is_keyword(statement, "d")) {
        statement_numbers(statement, &entry->opacity, 1);
    } else if (is_keyword(statement, "map_Kd")) {
        g_free(entry->image);
        entry->image = read_map(statement->rest, &entry->map, &entry->clamped);
        entry->image_line = statement->line;
    } else if (is_keyword(statement, "map_d")) {
        g_free(entry->mask);
        entry->mask = read_map(statement->rest, &(UvMap){ 0 }, &(bool){ false });
    }
    return true;
}

gboolean mtl_read(Source *source, const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return FALSE;
    GArray *mtl = source->mtl;
    source->has_mtl_file = true;
    MtlEntry *entry = NULL;
    for (Statement statement = { .next = text }; statement_next(&statement);) {
        if (is_keyword(&statement, "newmtl")) {
            MtlEntry fresh = { .name = g_strdup(statement.rest),
                               .file = g_strdup(path),
                               .colour = PLAIN_GREY,
                               .opacity = 1,
                               .map = UV_MAP_IDENTITY };
            g_array_append_val(mtl, fresh);
            entry = &g_array_index(mtl, MtlEntry, mtl->len - 1);
        } else if (entry && !read_property(entry, &statement)) {
            return fail_at(error, path, statement.line,
                           "'%s' needs red, green and blue as three numbers", statement.keyword);
        }
    }
    return TRUE;
}

static const MtlEntry *find_entry(const GArray *mtl, const char *name)
{
    const MtlEntry *other_case = NULL;
    for (guint i = 0; i < mtl->len; i++) {
        const MtlEntry *entry = &g_array_index(mtl, MtlEntry, i);
        if (g_str_equal(entry->name, name))
            return entry;
        if (g_ascii_strcasecmp(entry->name, name) == 0)
            other_case = entry;
    }
    return other_case;
}

/* What Assimp and Blender call the material of faces that have none. */
static bool means_no_material(const char *name)
{
    static const char *const names[] = { AI_DEFAULT_MATERIAL_NAME, "None", "(null)", "default",
                                         NULL };
    return g_strv_contains(names, name);
}

gboolean mtl_material(Scene *scene, const char *name, Material *material, UvMap *map,
                      GError **error)
{
    material->name = g_strdup(name);
    material->colour = PLAIN_GREY;
    const MtlEntry *entry = find_entry(scene->source->mtl, name);
    if (!entry) {
        if (!scene->source->has_mtl_file || means_no_material(name))
            return TRUE;
        return fail(error, scene->path,
                    "it uses the material '%s', which its MTL file lacks; export both again", name);
    }
    /* Exporters write a meaningless Kd beside an image. */
    material->colour = entry->image ? colour_from_rgba(RGBA_WHITE) : entry->colour;
    material->emission = entry->emission;
    material->translucent = entry->opacity > 0 && entry->opacity < 1;
    material->colour.a = material->translucent ? entry->opacity : 1;
    if (!entry->image)
        return TRUE;
    *map = entry->map;
    material->wrap[0] = material->wrap[1] = entry->clamped ? WRAP_CLAMP : WRAP_REPEAT;
    ImageUse use = { .file = entry->file,
                     .line = entry->image_line,
                     .name = entry->image,
                     .mask = entry->mask,
                     .cutoff = 0.5F,
                     .blended = true };
    if (!material_attach_image(scene, material, &use, error))
        return FALSE;
    material->two_sided = material->cut_out;
    return TRUE;
}
