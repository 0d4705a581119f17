#include "terrain/level_text.h"

#include "base/error.h"
#include "base/file.h"
#include "terrain/words.h"

typedef struct Reader {
    TerrainLevel *level;
    const char *path;
    guint line, points;
    const char *written, *written_end; /* This statement's line, with the comments above it. */
    GString *usual;
    bool has_version, has_profile, has_size;
    TerrainShape *shape; /* What points belong to, or NULL. */
    TerrainObject *object;
    GError **error;
} Reader;

#define refuse(reader, ...) fail_at((reader)->error, (reader)->path, (reader)->line, __VA_ARGS__)

static bool is(const char *word, const char *wanted)
{
    return g_ascii_strcasecmp(word, wanted) == 0;
}

/* Call it after the statement's spell_ function. */
static Spelling spelling(const Reader *reader)
{
    return spelling_new(reader->usual, reader->written,
                        (gsize)(reader->written_end - reader->written));
}

static gboolean take_pair(Reader *reader, char **rest, int *x, int *y)
{
    for (int i = 0; i < 2; i++) {
        const char *word = words_take(rest);
        gint64 number;
        if (!g_ascii_string_to_signed(word, 10, -TERRAIN_MAX_COORDINATE, TERRAIN_MAX_COORDINATE,
                                      &number, NULL))
            return refuse(reader,
                          "expected two whole numbers of pixels, from -%d to %d, with a space "
                          "between; found '%.40s'",
                          TERRAIN_MAX_COORDINATE, TERRAIN_MAX_COORDINATE, word);
        *(i ? y : x) = (int)number;
    }
    return TRUE;
}

static gboolean expect_end(Reader *reader, const char *rest)
{
    return !*rest ||
           refuse(reader, "'%.40s' means nothing here; remove it, or put ' # ' before it", rest);
}

static gboolean add_flag(Reader *reader, const char *word, guint *flags)
{
    for (const FlagWord *flag = flag_words; flag->word; flag++) {
        if (is(word, flag->word)) {
            *flags |= flag->flags;
            return TRUE;
        }
    }
    return refuse(reader,
                  "'%.40s' is no mark of an edge; the marks are: only-a, only-b, ghost, one-way, "
                  "bare",
                  word);
}

static gboolean read_version(Reader *reader, char *rest)
{
    guint64 version;
    if (!is(words_take(&rest), "dione") || !is(words_take(&rest), "terrain") ||
        !g_ascii_string_to_unsigned(rest, 10, 1, G_MAXINT, &version, NULL))
        return refuse(reader,
                      "this is no terrain level: one starts with '" TERRAIN_SIGNATURE " %d'",
                      TERRAIN_FILE_VERSION);
    if (version > TERRAIN_FILE_VERSION)
        return refuse(reader,
                      "the level is of version %d, and this Dione reads up to %d; update it",
                      (int)version, TERRAIN_FILE_VERSION);
    reader->has_version = true;
    spell_version(reader->usual);
    reader->level->version_spelling = spelling(reader);
    return TRUE;
}

static gboolean read_header(Reader *reader, const char *keyword, char *rest)
{
    TerrainLevel *level = reader->level;
    if (is(keyword, "profile") && !reader->has_profile && *rest) {
        reader->has_profile = true;
        g_free(level->profile);
        level->profile = g_strdup(words_unquote(rest));
        spell_profile(reader->usual, level);
        level->profile_spelling = spelling(reader);
        return TRUE;
    }
    if (!is(keyword, "size") || reader->has_size)
        return refuse(reader, "expected '%s' here",
                      reader->has_profile ? "size WIDTH HEIGHT" : "profile NAME");
    if (!take_pair(reader, &rest, &level->width, &level->height))
        return FALSE;
    reader->has_size = true;
    level->size_first = !reader->has_profile;
    spell_size(reader->usual, level);
    level->size_spelling = spelling(reader);
    return expect_end(reader, rest);
}

static gboolean read_shape(Reader *reader, bool open, char *rest)
{
    TerrainShape *shape = reader->shape = terrain_shape_new(open);
    reader->object = NULL;
    g_ptr_array_add(reader->level->shapes, shape);
    shape->line = reader->line;
    while (*rest) {
        if (!add_flag(reader, words_take(&rest), &shape->flags))
            return FALSE;
    }
    spell_shape(reader->usual, shape);
    shape->spelling = spelling(reader);
    return TRUE;
}

static TerrainContour *last_contour(const TerrainShape *shape)
{
    return shape->contours->pdata[shape->contours->len - 1];
}

static gboolean read_hole(Reader *reader, const char *rest)
{
    if (!reader->shape || reader->shape->open)
        return refuse(reader, "a 'hole' must follow the points of a 'shape'");
    terrain_shape_add_contour(reader->shape);
    spell_hole(reader->usual);
    last_contour(reader->shape)->spelling = spelling(reader);
    return expect_end(reader, rest);
}

static gboolean read_point(Reader *reader, char *rest)
{
    if (!reader->shape)
        return refuse(reader, "a point must follow a 'shape', a 'line' or a 'hole'");
    TerrainPoint point = { 0 };
    gboolean good = take_pair(reader, &rest, &point.x, &point.y);
    while (good && *rest) {
        const char *word = words_take(&rest);
        if (is(word, "in"))
            good = take_pair(reader, &rest, &point.in_x, &point.in_y);
        else if (is(word, "out"))
            good = take_pair(reader, &rest, &point.out_x, &point.out_y);
        else
            good = add_flag(reader, word, &point.flags);
    }
    spell_point(reader->usual, &point);
    point.spelling = spelling(reader);
    g_array_append_val(last_contour(reader->shape)->points, point);
    reader->points++;
    return good;
}

static gboolean check_name(Reader *reader, const char *name)
{
    return terrain_is_name(name) ||
           refuse(reader, "'%.80s' cannot be a name; use 1 to 64 of A-Z, a-z, 0-9, - and _", name);
}

static gboolean read_object(Reader *reader, char *rest)
{
    const char *type = words_take(&rest);
    int x = 0, y = 0;
    if (!check_name(reader, type) || !take_pair(reader, &rest, &x, &y))
        return FALSE;
    TerrainObject *object = reader->object = terrain_object_new(type, x, y);
    reader->shape = NULL;
    g_ptr_array_add(reader->level->objects, object);
    object->line = reader->line;
    spell_object(reader->usual, object);
    object->spelling = spelling(reader);
    return expect_end(reader, rest);
}

static gboolean read_property(Reader *reader, const char *key, const char *value)
{
    if (!reader->object)
        return refuse(reader, "a property must follow an 'object'");
    if (!check_name(reader, key))
        return FALSE;
    if (terrain_object_get(reader->object, key))
        return refuse(reader, "'%s' is set twice; remove one", key);
    terrain_object_set(reader->object, key, value);
    GArray *properties = reader->object->properties;
    TerrainProperty *property = &g_array_index(properties, TerrainProperty, properties->len - 1);
    spell_property(reader->usual, property);
    property->spelling = spelling(reader);
    return TRUE;
}

static gboolean read_statement(Reader *reader, char *text)
{
    char *key, *value;
    if (!reader->has_version)
        return read_version(reader, text);
    if (!reader->has_profile || !reader->has_size) {
        const char *keyword = words_take(&text);
        return read_header(reader, keyword, text);
    }
    if (words_split_setting(text, &key, &value))
        return read_property(reader, key, value);
    if (!g_ascii_isalpha(*text))
        return read_point(reader, text);
    const char *keyword = words_take(&text);
    if (is(keyword, "shape") || is(keyword, "line"))
        return read_shape(reader, is(keyword, "line"), text);
    if (is(keyword, "hole"))
        return read_hole(reader, text);
    if (is(keyword, "object"))
        return read_object(reader, text);
    return refuse(reader, "expected 'shape', 'line', 'hole', 'object' or a point; found '%.40s'",
                  keyword);
}

/* Reading stops here, and the check says which limit it was. */
static bool too_large(const Reader *reader)
{
    return reader->points > TERRAIN_MAX_POINTS || reader->level->shapes->len > TERRAIN_MAX_SHAPES ||
           reader->level->objects->len > TERRAIN_MAX_OBJECTS ||
           (reader->shape && reader->shape->contours->len > TERRAIN_MAX_POINTS) ||
           (reader->object && reader->object->properties->len > TERRAIN_MAX_PROPERTIES);
}

TerrainLevel *terrain_level_parse(const char *text, const char *path, GError **error)
{
    g_autoptr(TerrainLevel) level = terrain_level_new(0, 0);
    g_autoptr(GString) usual = g_string_new(NULL);
    Reader reader = { level, path, .written = text, .usual = usual, .error = error };
    if (strnlen(text, TERRAIN_MAX_FILE + 1) > TERRAIN_MAX_FILE) {
        fail(error, path, "a level's file may have up to %d MiB; split it", TERRAIN_MAX_FILE >> 20);
        return NULL;
    }
    for (const char *end; *text && !too_large(&reader); text = end + (*end != '\0')) {
        end = strchrnul(text, '\n');
        reader.line++;
        g_autofree char *line = g_strndup(text, (gsize)(end - text));
        g_autofree char *words = words_of_line(line);
        if (!*words)
            continue;
        reader.written_end = end;
        if (!read_statement(&reader, words))
            return NULL;
        reader.written = end + 1;
    }
    if (!reader.has_profile || !reader.has_size) {
        fail(error, path,
             "the level is empty or cut short: it must start with '" TERRAIN_SIGNATURE
             " %d', 'profile NAME' and 'size WIDTH HEIGHT'",
             TERRAIN_FILE_VERSION);
        return NULL;
    }
    if (!terrain_level_check(level, path, error))
        return NULL;
    level->ending = spelling_intern(reader.written_end);
    return g_steal_pointer(&level);
}

TerrainLevel *terrain_level_read(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    return text ? terrain_level_parse(text, path, error) : NULL;
}
