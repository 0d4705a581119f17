/* A Spelling is the usual statement, a line end, and then the lines as they were written. */
#include "terrain/level_text.h"

#include "terrain/words.h"

#define INDENT "    "

enum { CHUNK_SIZE = 4096 };

const FlagWord flag_words[] = {
    { "ghost", EDGE_GHOST },     { "only-a", EDGE_NOT_B }, { "only-b", EDGE_NOT_A },
    { "one-way", EDGE_ONE_WAY }, { "bare", EDGE_BARE },    { 0 },
};

static void append_flags(GString *out, guint flags)
{
    for (const FlagWord *flag = flag_words; flag->word; flag++) {
        if ((flags & flag->flags) == flag->flags) {
            g_string_append_printf(out, " %s", flag->word);
            flags &= ~flag->flags;
        }
    }
}

void spell_version(GString *out)
{
    g_string_printf(out, TERRAIN_SIGNATURE " %d", TERRAIN_FILE_VERSION);
}

void spell_profile(GString *out, const TerrainLevel *level)
{
    g_string_assign(out, "profile ");
    words_append_quoted(out, level->profile);
}

void spell_size(GString *out, const TerrainLevel *level)
{
    g_string_printf(out, "size %d %d", level->width, level->height);
}

void spell_shape(GString *out, const TerrainShape *shape)
{
    g_string_assign(out, shape->open ? "\nline" : "\nshape");
    append_flags(out, shape->flags);
}

void spell_hole(GString *out)
{
    g_string_assign(out, "hole");
}

void spell_point(GString *out, const TerrainPoint *point)
{
    g_string_printf(out, INDENT "%d %d", point->x, point->y);
    if (point->in_x || point->in_y)
        g_string_append_printf(out, " in %d %d", point->in_x, point->in_y);
    if (point->out_x || point->out_y)
        g_string_append_printf(out, " out %d %d", point->out_x, point->out_y);
    append_flags(out, point->flags);
}

void spell_object(GString *out, const TerrainObject *object)
{
    g_string_printf(out, "\nobject %s %d %d", object->type, object->x, object->y);
}

void spell_property(GString *out, const TerrainProperty *property)
{
    g_string_printf(out, INDENT "%s = ", property->key);
    words_append_quoted(out, property->value);
}

static const char *statement_of(const GString *usual)
{
    return usual->str + strspn(usual->str, "\n ");
}

/* GLib's own interning drops memory as its table grows. */
const char *spelling_intern(const char *text)
{
    static GMutex lock;
    static GStringChunk *texts;
    g_mutex_lock(&lock);
    texts = texts ? texts : g_string_chunk_new(CHUNK_SIZE);
    const char *kept = g_string_chunk_insert_const(texts, text);
    g_mutex_unlock(&lock);
    return kept;
}

Spelling spelling_new(const GString *usual, const char *written, gsize length)
{
    if (usual->len == length && memcmp(usual->str, written, length) == 0)
        return NULL;
    g_autofree char *both = g_strdup_printf("%s\n%.*s", statement_of(usual), (int)length, written);
    return spelling_intern(both);
}

typedef struct Writer {
    GString *out, *usual;
} Writer;

/* A statement that has changed keeps its comments and its indent. */
static void emit(const Writer *writer, Spelling spelling)
{
    GString *out = writer->out;
    if (out->len)
        g_string_append_c(out, '\n');
    if (!spelling) {
        g_string_append(out, writer->usual->str);
        return;
    }
    const char *statement = statement_of(writer->usual), *written = strchr(spelling, '\n') + 1;
    if (g_str_has_prefix(spelling, statement) && spelling + strlen(statement) + 1 == written) {
        g_string_append(out, written);
        return;
    }
    const char *line = strrchr(spelling, '\n') + 1;
    g_string_append_len(out, written, line + strspn(line, " \t") - written);
    g_string_append(out, statement);
    g_string_append(out, line + words_comment_start(line));
}

static void write_header(const Writer *writer, const TerrainLevel *level)
{
    spell_version(writer->usual);
    emit(writer, level->version_spelling);
    for (int i = 0; i < 2; i++) {
        bool size = i != level->size_first;
        (size ? spell_size : spell_profile)(writer->usual, level);
        emit(writer, size ? level->size_spelling : level->profile_spelling);
    }
}

static void write_shape(const Writer *writer, const TerrainShape *shape)
{
    spell_shape(writer->usual, shape);
    emit(writer, shape->spelling);
    for (guint c = 0; c < shape->contours->len; c++) {
        const TerrainContour *contour = shape->contours->pdata[c];
        if (c > 0) {
            spell_hole(writer->usual);
            emit(writer, contour->spelling);
        }
        for (guint i = 0; i < contour->points->len; i++) {
            spell_point(writer->usual, terrain_point(contour->points, i));
            emit(writer, terrain_point(contour->points, i)->spelling);
        }
    }
}

static void write_object(const Writer *writer, const TerrainObject *object)
{
    spell_object(writer->usual, object);
    emit(writer, object->spelling);
    for (guint i = 0; i < object->properties->len; i++) {
        const TerrainProperty *property = &g_array_index(object->properties, TerrainProperty, i);
        spell_property(writer->usual, property);
        emit(writer, property->spelling);
    }
}

char *terrain_level_format(const TerrainLevel *level)
{
    g_autoptr(GString) usual = g_string_new(NULL);
    Writer writer = { g_string_new(NULL), usual };
    write_header(&writer, level);
    guint shapes = 0;
    for (guint i = 0; i <= level->objects->len; i++) {
        const TerrainObject *object = i < level->objects->len ? level->objects->pdata[i] : NULL;
        for (; shapes < level->shapes->len; shapes++) {
            const TerrainShape *shape = level->shapes->pdata[shapes];
            if (object && object->line && object->line < shape->line)
                break;
            write_shape(&writer, shape);
        }
        if (object)
            write_object(&writer, object);
    }
    g_string_append(writer.out, level->ending ? level->ending : "\n");
    return g_string_free(writer.out, FALSE);
}
