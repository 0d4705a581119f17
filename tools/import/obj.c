/* Checks an OBJ file line by line, where Assimp would guess, and then lets it read the geometry. */
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "import/series.h"
#include "import/source.h"
#include "import/statement.h"

#include <assimp/cimport.h>

typedef enum List { POSITIONS, UVS, NORMALS, LIST_COUNT } List;

typedef struct Obj {
    const char *path;
    Source *source;       /* Takes the materials; may be NULL. */
    GPtrArray *positions; /* The `v` lines of another file, to use in place of this one's. */
    GString *clean;
    gint64 counts[LIST_COUNT];
    gint64 last_position_used;
    guint triangles;
} Obj;

static gboolean damaged(const Obj *obj, const Statement *statement, const char *cause,
                        GError **error)
{
    return fail_at(error, obj->path, statement->line,
                   "%s, so the model is damaged or cut short; export it again", cause);
}

static gboolean check_vertex(Obj *obj, Statement *statement, List list, GError **error)
{
    float numbers[3];
    guint needed = list == UVS ? 1 : 3;
    if (statement_numbers(statement, numbers, needed) < needed)
        return damaged(obj, statement, "this line lacks a number", error);
    obj->counts[list]++;
    return TRUE;
}

/* Reads "7", "7/2", "7//3" or "7/2/3". Returns a bit for each list named, or 0 if it is wrong. */
static guint check_corner(Obj *obj, const char **cursor)
{
    guint lists = 0;
    for (List list = POSITIONS; list < LIST_COUNT; list++) {
        if (g_ascii_isdigit(**cursor) || **cursor == '-') {
            gint64 index = g_ascii_strtoll(*cursor, (char **)cursor, 10);
            index += index < 0 ? obj->counts[list] + 1 : 0;
            if (index < 1 || index > obj->counts[list])
                return 0;
            if (list == POSITIONS)
                obj->last_position_used = MAX(obj->last_position_used, index);
            lists |= 1U << list;
        }
        if (**cursor != '/')
            break;
        ++*cursor;
    }
    return **cursor == '\0' || **cursor == ' ' ? lists : 0;
}

static gboolean check_face(Obj *obj, const Statement *statement, GError **error)
{
    guint corners = 0;
    guint form = 0;
    for (const char *cursor = statement->rest; *cursor; cursor += strspn(cursor, " "), corners++) {
        guint lists = check_corner(obj, &cursor);
        if (!(lists & 1U << POSITIONS) || (form && lists != form))
            return damaged(obj, statement, "this face names a vertex that is not there", error);
        form = lists;
    }
    if (corners < 3)
        return damaged(obj, statement, "this face has fewer than three corners", error);
    obj->triangles += corners - 2;
    return obj->triangles <= SCENE_MAX_POLYGONS || fail_too_many_polygons(obj->path, error);
}

static gboolean read_library(Obj *obj, const Statement *statement, GError **error)
{
    g_autofree char *found = path_find_beside(obj->path, statement->rest);
    if (found)
        return mtl_read(obj->source, found, error);
    /* The line may list several files, or predate a renaming of the pair. */
    g_autofree char *stem = path_stem(obj->path);
    g_autofree char *twin = g_strconcat(stem, ".mtl", NULL);
    g_auto(GStrv) names = g_strsplit(statement->rest, " ", -1);
    for (char **name = names; *name; name++) {
        g_autofree char *path = path_find_beside(obj->path, *name);
        if (path && !mtl_read(obj->source, path, error))
            return FALSE;
    }
    if (obj->source->has_mtl_file)
        return TRUE;
    found = path_find_beside(obj->path, twin);
    if (found)
        return mtl_read(obj->source, found, error);
    g_auto(GStrv) frames = series_list(obj->path);
    if (g_strv_length(frames) > 1)
        return TRUE; /* People tidy away the identical MTL that Blender writes for each frame. */
    return fail_at(
        error, obj->path, statement->line,
        "its materials are in '%s', which does not exist; put that file beside the model, "
        "or delete this line",
        statement->rest);
}

static gboolean take_statement(Obj *obj, Statement *statement, GError **error)
{
    static const char *const vertex_keywords[LIST_COUNT] = { "v", "vt", "vn" };
    static const char *const kept[] = { "v", "vt", "vn", "f", "o", "g", "usemtl", NULL };
    if (g_str_equal(statement->keyword, "mtllib") && obj->source && *statement->rest)
        return read_library(obj, statement, error);
    if (!g_strv_contains(kept, statement->keyword))
        return TRUE;
    for (List list = POSITIONS; list < LIST_COUNT; list++)
        if (g_str_equal(statement->keyword, vertex_keywords[list]) &&
            !check_vertex(obj, statement, list, error))
            return FALSE;
    if (g_str_equal(statement->keyword, "f") && !check_face(obj, statement, error))
        return FALSE;
    const char *rest = statement->rest;
    if (obj->positions && g_str_equal(statement->keyword, "v") &&
        obj->counts[POSITIONS] <= obj->positions->len)
        rest = obj->positions->pdata[obj->counts[POSITIONS] - 1];
    g_string_append(obj->clean, statement->keyword);
    g_string_append_c(obj->clean, ' ');
    g_string_append(obj->clean, rest);
    g_string_append_c(obj->clean, '\n');
    return TRUE;
}

static const struct aiScene *read_geometry(Obj *obj, GError **error)
{
    g_autofree char *text = file_read_text(obj->path, error);
    if (!text)
        return NULL;
    bool ends_mid_line = !g_str_has_suffix(text, "\n");
    g_autoptr(GString) clean = g_string_new("# Assimp refuses very short files.\n");
    obj->clean = clean;
    Statement statement = { .next = text };
    while (statement_next(&statement))
        if (!take_statement(obj, &statement, error))
            return NULL;
    if (obj->triangles == 0)
        fail(error, obj->path, "the model has no faces, or is cut short; export it again");
    else if (ends_mid_line && obj->last_position_used < obj->counts[POSITIONS])
        damaged(obj, &statement, "the file ends before its last faces", error);
    else
        return assimp_read(obj->path, clean->str, clean->len, "obj", error);
    return NULL;
}

gboolean obj_read(Scene *scene, GError **error)
{
    scene->source->mtl = mtl_new();
    scene->source->assimp =
        read_geometry(&(Obj){ .path = scene->path, .source = scene->source }, error);
    return scene->source->assimp != NULL;
}

guint obj_count_vertices(const char *path)
{
    g_autofree char *text = file_read_text(path, NULL);
    guint count = 0;
    for (Statement statement = { .next = text }; text && statement_next(&statement);)
        count += g_str_equal(statement.keyword, "v");
    return count;
}

const struct aiScene *obj_read_frame(const char *faces_path, const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return NULL;
    g_autoptr(GPtrArray) positions = g_ptr_array_new();
    Obj frame = { .path = path };
    for (Statement statement = { .next = text }; statement_next(&statement);) {
        if (!g_str_equal(statement.keyword, "v"))
            continue;
        if (!check_vertex(&frame, &statement, POSITIONS, error))
            return NULL;
        g_ptr_array_add(positions, statement.rest);
    }
    Obj obj = { .path = faces_path, .positions = positions };
    const struct aiScene *assimp = read_geometry(&obj, error);
    if (!assimp || obj.counts[POSITIONS] == positions->len)
        return assimp;
    aiReleaseImport(assimp);
    fail(error, path,
         "this frame has %u vertices but '%s' has %d; export the series again with Keep Vertex "
         "Order",
         positions->len, faces_path, (int)obj.counts[POSITIONS]);
    return NULL;
}
