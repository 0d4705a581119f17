/*
 * glTF's container. Assimp 5.2 drops extras, WebP images and lamps that nodes share, and confuses
 * nodes of one name, so we keep the JSON and hand it a copy with only geometry and animation.
 */
#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "import/source.h"

#define OTHER_VERSION "this is not glTF 2; export it again as that"

enum { GLB_VERSION_OFFSET = 4, GLB_HEADER_SIZE = 12, GLB_CHUNK_HEADER_SIZE = 8 };

typedef struct Chunk {
    const guint8 *bytes;
    gsize size;
} Chunk;

json_t *gltf_element(const Source *source, const char *array, const json_t *index)
{
    if (!json_is_integer(index))
        return NULL;
    return json_array_get(json_object_get(source->gltf, array), (size_t)json_integer_value(index));
}

json_t *gltf_named(const Source *source, const char *array, const char *name)
{
    guint64 index;
    if (!g_ascii_string_to_unsigned(name, 10, 0, G_MAXINT, &index, NULL))
        return NULL;
    return json_array_get(json_object_get(source->gltf, array), index);
}

static gsize get_size(const json_t *object, const char *key)
{
    return (gsize)json_integer_value(json_object_get(object, key));
}

const guint8 *gltf_view(const Source *source, const json_t *view, gsize *size)
{
    *size = get_size(view, "byteLength");
    return view ? source->data->data + get_size(view, "byteOffset") : NULL;
}

GBytes *gltf_data_uri(const char *uri)
{
    const char *comma = g_str_has_prefix(uri, "data:") ? strchr(uri, ',') : NULL;
    if (!comma)
        return NULL;
    gsize size;
    guint8 *bytes = g_base64_decode(comma + 1, &size);
    return g_bytes_new_take(bytes, size);
}

char *gltf_uri_name(const char *uri)
{
    char *name = g_uri_unescape_string(uri, NULL);
    return name ? name : g_strdup(uri);
}

static gsize read_le32(const guint8 *bytes)
{
    guint32 value;
    memcpy(&value, bytes, sizeof value);
    return GUINT32_FROM_LE(value);
}

static bool take_chunk(Chunk *rest, Chunk *chunk)
{
    if (rest->size < GLB_CHUNK_HEADER_SIZE ||
        read_le32(rest->bytes) > rest->size - GLB_CHUNK_HEADER_SIZE)
        return false;
    *chunk = (Chunk){ rest->bytes + GLB_CHUNK_HEADER_SIZE, read_le32(rest->bytes) };
    rest->bytes += GLB_CHUNK_HEADER_SIZE + chunk->size;
    rest->size -= GLB_CHUNK_HEADER_SIZE + chunk->size;
    return true;
}

static bool split_glb(Chunk file, Chunk *json, Chunk *binary)
{
    if (file.size < GLB_HEADER_SIZE)
        return false;
    Chunk rest = { file.bytes + GLB_HEADER_SIZE, file.size - GLB_HEADER_SIZE };
    return take_chunk(&rest, json) && (rest.size == 0 || take_chunk(&rest, binary));
}

static GBytes *read_buffer(const char *path, const json_t *buffer, Chunk binary, GError **error)
{
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (!uri)
        return g_bytes_new_static(binary.bytes, binary.size);
    GBytes *embedded = gltf_data_uri(uri);
    if (embedded)
        return embedded;
    g_autofree char *name = gltf_uri_name(uri);
    g_autofree char *found = path_find_beside(path, name);
    if (found)
        return file_read(found, error);
    fail(error, path, "its geometry is in '%s', which does not exist; put that file beside it",
         name);
    return NULL;
}

static void pad_to_four(GByteArray *bytes, guint8 filler)
{
    while (bytes->len % 4)
        g_byte_array_append(bytes, &filler, 1);
}

/* Puts all buffers in source->data, and points the views there. */
static gboolean join_buffers(Source *source, const char *path, Chunk binary, GError **error)
{
    size_t index;
    json_t *item;
    json_array_foreach(json_object_get(source->gltf, "buffers"), index, item)
    {
        g_autoptr(GBytes) bytes = read_buffer(path, item, binary, error);
        if (!bytes)
            return FALSE;
        gsize size = get_size(item, "byteLength");
        if (size > g_bytes_get_size(bytes))
            return fail(error, path,
                        "its geometry is cut short (%zu bytes of %zu); export it again",
                        g_bytes_get_size(bytes), size);
        if (source->data->len + size > FILE_SIZE_LIMIT)
            return fail(error, path, "its buffers are over %d MiB; simplify it",
                        FILE_SIZE_LIMIT >> 20);
        json_object_set_new(item, "start", json_integer(source->data->len));
        g_byte_array_append(source->data, g_bytes_get_data(bytes, NULL), (guint)size);
        pad_to_four(source->data, 0);
    }
    json_array_foreach(json_object_get(source->gltf, "bufferViews"), index, item)
    {
        const json_t *buffer = gltf_element(source, "buffers", json_object_get(item, "buffer"));
        gsize offset = get_size(item, "byteOffset");
        gsize room = get_size(buffer, "byteLength");
        if (!buffer || offset > room || get_size(item, "byteLength") > room - offset)
            return fail(error, path, "buffer view %zu is outside its buffer; export it again",
                        index);
        offset += get_size(buffer, "start");
        json_object_set_new(item, "buffer", json_integer(0));
        json_object_set_new(item, "byteOffset", json_integer((json_int_t)offset));
    }
    return TRUE;
}

static gboolean check_features(const json_t *gltf, const char *path, GError **error)
{
    static const char *const compressions[] = { "KHR_draco_mesh_compression",
                                                "EXT_meshopt_compression", "KHR_mesh_quantization",
                                                "KHR_texture_basisu", NULL };
    const char *version =
        json_string_value(json_object_get(json_object_get(gltf, "asset"), "version"));
    if (!version || version[0] != '2')
        return fail(error, path, OTHER_VERSION);
    size_t index;
    const json_t *name;
    json_array_foreach(
        json_object_get(gltf, "extensionsRequired"), index,
        name) if (json_is_string(name) &&
                  g_strv_contains(
                      compressions,
                      json_string_value(name))) return fail(error, path,
                                                            "it is compressed with %s; export it "
                                                            "without compression",
                                                            json_string_value(name));
    const json_t *accessor;
    /* Assimp divides by the count. */
    json_array_foreach(json_object_get(gltf, "accessors"), index,
                       accessor) if (json_integer_value(json_object_get(accessor, "count")) <=
                                     0) return fail(error, path,
                                                    "accessor %zu is empty; export the model again "
                                                    "without empty meshes or clips",
                                                    index);
    if (json_array_size(json_object_get(gltf, "meshes")) == 0)
        return fail(error, path, "the model has no faces; export it again with its meshes");
    return TRUE;
}

static json_t *index_name(size_t index)
{
    return json_sprintf("%zu", index);
}

static json_t *copy_for_assimp(const Source *source)
{
    static const char *const unwanted[] = {
        "images",     "textures",       "samplers",          "cameras",
        "extensions", "extensionsUsed", "extensionsRequired"
    };
    json_t *copy = json_deep_copy(source->gltf);
    for (guint i = 0; i < G_N_ELEMENTS(unwanted); i++)
        json_object_del(copy, unwanted[i]);
    json_object_set_new(copy, "buffers",
                        json_pack("[{sI}]", "byteLength", (json_int_t)source->data->len));
    json_t *materials = json_object_get(copy, "materials");
    for (size_t i = 0; i < json_array_size(materials); i++)
        json_array_set_new(materials, i, json_pack("{so}", "name", index_name(i)));
    size_t index;
    json_t *node;
    json_array_foreach(json_object_get(copy, "nodes"), index, node)
    {
        json_object_set_new(node, "name", index_name(index));
        json_object_del(node, "camera");
        json_object_del(node, "extensions");
    }
    return copy;
}

static void append_le32(GByteArray *out, guint32 value)
{
    value = GUINT32_TO_LE(value);
    g_byte_array_append(out, (const guint8 *)&value, sizeof value);
}

static void append_chunk(GByteArray *out, const char *type, const GByteArray *contents)
{
    append_le32(out, contents->len);
    g_byte_array_append(out, (const guint8 *)type, 4);
    g_byte_array_append(out, contents->data, contents->len);
}

static GByteArray *make_glb(const Source *source)
{
    json_auto_t *copy = copy_for_assimp(source);
    char *text = json_dumps(copy, JSON_COMPACT);
    g_autoptr(GByteArray) json = g_byte_array_new_take((guint8 *)text, strlen(text));
    pad_to_four(json, ' ');
    GByteArray *glb = g_byte_array_append(g_byte_array_new(), (const guint8 *)"glTF", 4);
    append_le32(glb, 2);
    append_le32(glb, GLB_HEADER_SIZE + 2 * GLB_CHUNK_HEADER_SIZE + json->len + source->data->len);
    append_chunk(glb, "JSON", json);
    append_chunk(glb, "BIN", source->data);
    return glb;
}

static void index_samplers(json_t *clip)
{
    json_t *index = json_pack("{s{}s{}s{}s{}}", "translation", "rotation", "scale", "weights");
    size_t number;
    json_t *channel;
    json_array_foreach(json_object_get(clip, "channels"), number, channel)
    {
        int sampler = 0;
        int node = 0;
        const char *property = NULL;
        if (json_unpack(channel, "{si s{si ss}}", "sampler", &sampler, "target", "node", &node,
                        "path", &property) != 0)
            continue;
        g_autofree char *name = g_strdup_printf("%d", node);
        json_object_set(json_object_get(index, property), name,
                        json_array_get(json_object_get(clip, "samplers"), sampler));
    }
    json_object_set_new(clip, GLTF_SAMPLER_INDEX, index);
}

gboolean gltf_read(Scene *scene, GBytes *bytes, GError **error)
{
    Source *source = scene->source;
    Chunk json = { g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes) };
    Chunk binary = { 0 };
    g_autofree char *text = NULL;
    if (json.size >= 4 && memcmp(json.bytes, "glTF", 4) == 0) {
        if (json.size >= GLB_HEADER_SIZE && json.bytes[GLB_VERSION_OFFSET] != 2)
            return fail(error, scene->path, OTHER_VERSION);
        if (!split_glb(json, &json, &binary))
            return fail(error, scene->path, "the model is cut short; export or copy it again");
    } else {
        text = file_read_text(scene->path, error);
        if (!text)
            return FALSE;
        json = (Chunk){ (const guint8 *)text, strlen(text) };
    }
    json_error_t cause;
    source->gltf = json_loadb((const char *)json.bytes, json.size, JSON_DISABLE_EOF_CHECK, &cause);
    if (!source->gltf)
        return fail_at(error, scene->path, text ? (guint)MAX(cause.line, 0) : 0,
                       "the model is damaged or cut short (%s); export it again", cause.text);
    source->data = g_byte_array_new();
    if (!check_features(source->gltf, scene->path, error) ||
        !join_buffers(source, scene->path, binary, error))
        return FALSE;
    g_autoptr(GByteArray) glb = make_glb(source);
    source->assimp = assimp_read(scene->path, glb->data, glb->len, "glb", error);
    const json_t *clips = json_object_get(source->gltf, "animations");
    for (size_t i = 0; i < json_array_size(clips); i++)
        index_samplers(json_array_get(clips, i));
    return source->assimp != NULL;
}
