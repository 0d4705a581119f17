/* Both sides of an asset's compilation: compile/asset.h and compile/job.h. */
#include "compile/job.h"

#include "base/error.h"
#include "base/guard.h"
#include "base/inputs.h"
#include "base/progress.h"
#include "format/disc.h"

enum { SHARE_ALIGNMENT = 32, LAST_TRACK = 99 };

typedef enum Topic {
    ASK_SHARE,
    ASK_RESERVE,
    ASK_STORE,
    ASK_TRACK,
    ASK_GAP_START,
    ASK_GAP_END,
    ASK_KIND
} Topic;

#define NO_ROOM G_MAXUINT32

/* All that a compiler learns of its scene goes through these, so that a cache can ask again. */
typedef struct Question {
    guint32 topic;
    MemoryRequest request;
    guint32 answer;
} Question;

struct AssetBuild {
    AssetJob job;
    AssetOutput *output;
    GArray *questions;
    guint track_count;
};

static guint32 answer_share(const AssetJob *job, DnMemory memory)
{
    guint32 used = memory_used(job->map, memory, job->name);
    guint32 left = job->budget[memory] - MIN(used, job->budget[memory]);
    return MIN(left / SHARE_ALIGNMENT * SHARE_ALIGNMENT, memory_largest_gap(job->map, memory));
}

static guint32 answer_track(AssetBuild *build)
{
    g_autofree char *text = g_strdup_printf("%s %u", build->job.name, build->track_count++);
    const char *name = g_intern_string(text);
    guint index = build->job.tracks->len;
    if (!g_ptr_array_find(build->job.tracks, name, &index))
        g_ptr_array_add(build->job.tracks, (void *)name);
    return DN_DISC_FIRST_AUDIO_TRACK + index;
}

static guint32 answer(AssetBuild *build, Topic topic, MemoryRequest request)
{
    guint32 address;
    switch (topic) {
    case ASK_SHARE:
        return answer_share(&build->job, request.memory);
    case ASK_TRACK:
        return answer_track(build);
    case ASK_GAP_START:
        return memory_next_gap(build->job.map, request.memory, request.start).start;
    case ASK_GAP_END:
        return memory_next_gap(build->job.map, request.memory, request.start).end;
    case ASK_KIND:
        return memory_has_kind(build->job.map, request.key);
    default:
        if (!memory_take(build->job.map, request, build->job.name, &address))
            return NO_ROOM;
        /* Work RAM is placed on the console, so the compiler must not come to depend on where. */
        return topic == ASK_STORE ? 0 : address;
    }
}

static guint32 ask(AssetBuild *build, Topic topic, MemoryRequest request)
{
    Question question = { topic, request, answer(build, topic, request) };
    g_array_append_val(build->questions, question);
    return question.answer;
}

/* Takes the item's text and bytes. */
static void add(AssetBuild *build, AssetItem item)
{
    g_array_append_val(build->output->items, item);
}

const char *asset_path(const AssetBuild *build)
{
    return build->job.path;
}

static const char *source_of(const AssetBuild *build)
{
    return build->job.path ? build->job.path : "dione";
}

const char *asset_name(const AssetBuild *build)
{
    return build->job.name;
}

const Options *asset_options(const AssetBuild *build)
{
    return build->job.options;
}

gsize asset_share(AssetBuild *build, DnMemory memory)
{
    return ask(build, ASK_SHARE, (MemoryRequest){ .memory = memory });
}

static guint32 hash_key(const char *key)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    digest[2 * sizeof(guint32)] = '\0';
    return g_ascii_strtoull(digest, NULL, 16) | 1;
}

gboolean asset_reserve_shared(AssetBuild *build, DnMemory memory, const char *key, gsize size,
                              gsize alignment, guint32 start, guint32 end, guint32 *address,
                              GError **error)
{
    g_assert(memory >= DN_MEMORY_VDP1);
    /* The chips take 16-bit writes only. */
    MemoryRequest request = { memory, MIN(size + size % 2, G_MAXINT32), MAX(alignment, 2), start,
                              end,    key ? hash_key(key) : 0 };
    *address = ask(build, ASK_RESERVE, request);
    return *address != NO_ROOM ||
           memory_fail(build->job.map, memory, size, build->job.name, source_of(build), error);
}

gboolean asset_reserve_within(AssetBuild *build, DnMemory memory, gsize size, gsize alignment,
                              guint32 start, guint32 end, guint32 *address, GError **error)
{
    return asset_reserve_shared(build, memory, NULL, size, alignment, start, end, address, error);
}

gboolean asset_reserve(AssetBuild *build, DnMemory memory, gsize size, gsize alignment,
                       guint32 *address, GError **error)
{
    return asset_reserve_within(build, memory, size, alignment, 0, memory_size(memory), address,
                                error);
}

gboolean asset_next_gap(AssetBuild *build, DnMemory memory, guint32 from, guint32 *start,
                        guint32 *end)
{
    MemoryRequest request = { .memory = memory, .start = from };
    *start = ask(build, ASK_GAP_START, request);
    *end = ask(build, ASK_GAP_END, request);
    return *start < *end;
}

gboolean asset_is_beside(AssetBuild *build, const char *kind_name)
{
    return ask(build, ASK_KIND, (MemoryRequest){ .key = hash_key(kind_name) }) != 0;
}

void asset_upload(AssetBuild *build, DnMemory memory, guint32 address, const void *data, gsize size)
{
    g_assert(memory >= DN_MEMORY_VDP1 && address % 2 == 0 && address + size <= memory_size(memory));
    if (size > 0)
        add(build,
            (AssetItem){ ASSET_ITEM_UPLOAD, memory, address, NULL, g_bytes_new(data, size) });
}

gboolean asset_store(AssetBuild *build, DnMemory memory, const void *data, gsize size,
                     GError **error)
{
    g_assert(memory <= DN_MEMORY_LOW &&
             !asset_output_find(build->output, ASSET_ITEM_STORE, memory));
    MemoryRequest request = { memory, MIN(size, G_MAXINT32), DN_ASSET_ALIGNMENT,
                              .end = memory_size(memory) };
    if (ask(build, ASK_STORE, request) == NO_ROOM)
        return memory_fail(build->job.map, memory, size, build->job.name, source_of(build), error);
    add(build, (AssetItem){ ASSET_ITEM_STORE, memory, .bytes = g_bytes_new(data, size) });
    return TRUE;
}

const char *asset_add_file(AssetBuild *build, const char *extension, GBytes *contents)
{
    char *name = g_strdup_printf("%s.%.3s", build->job.disc_stem, extension);
    add(build, (AssetItem){ ASSET_ITEM_FILE, .text = name, .bytes = g_bytes_ref(contents) });
    return name;
}

gboolean asset_add_track(AssetBuild *build, GBytes *samples, guint *number, GError **error)
{
    *number = ask(build, ASK_TRACK, (MemoryRequest){ 0 });
    if (*number > LAST_TRACK)
        return fail(error, source_of(build), "a disc holds at most %d audio tracks",
                    LAST_TRACK - 1);
    add(build, (AssetItem){ ASSET_ITEM_TRACK, .value = *number, .bytes = g_bytes_ref(samples) });
    return TRUE;
}

void asset_add_notice(AssetBuild *build, const char *file_name, const char *text)
{
    add(build, (AssetItem){ ASSET_ITEM_NOTICE, .text = g_path_get_basename(file_name),
                            .bytes = g_bytes_new(text, strlen(text)) });
}

void asset_show(AssetBuild *build, const Image *picture)
{
    gsize count = (gsize)picture->width * picture->height;
    guint16 *pixels = g_new(guint16, count);
    for (gsize i = 0; i < count; i++)
        pixels[i] =
            rgba_is_hole(picture->pixels[i]) ? 0 : 0x8000 | rgba_to_rgb555(picture->pixels[i]);
    add(build, (AssetItem){ ASSET_ITEM_PICTURE, .value = picture->width,
                            .bytes = g_bytes_new_take(pixels, count * sizeof *pixels) });
}

void asset_define(AssetBuild *build, const char *name, gint32 value)
{
    add(build, (AssetItem){ ASSET_ITEM_DEFINE, .value = value, .text = g_strdup(name) });
}

void asset_note(AssetBuild *build, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(build, (AssetItem){ ASSET_ITEM_NOTE, .text = g_strdup_vprintf(format, arguments) });
    va_end(arguments);
}

static void item_clear(void *pointer)
{
    AssetItem *item = pointer;
    g_free(item->text);
    g_bytes_unref(item->bytes);
}

AssetOutput *asset_output_new(void)
{
    AssetOutput *output = g_new0(AssetOutput, 1);
    output->items = g_array_new(FALSE, FALSE, sizeof(AssetItem));
    g_array_set_clear_func(output->items, item_clear);
    return output;
}

void asset_output_free(AssetOutput *output)
{
    if (!output)
        return;
    g_array_unref(output->items);
    g_bytes_unref(output->questions);
    g_clear_pointer(&output->inputs, g_ptr_array_unref);
    g_free(output->digest);
    g_free(output);
}

const AssetItem *asset_output_find(const AssetOutput *output, AssetItemType type, DnMemory memory)
{
    for (guint i = 0; i < output->items->len; i++) {
        const AssetItem *item = &g_array_index(output->items, AssetItem, i);
        if (item->type == type && (type > ASSET_ITEM_STORE || item->memory == memory))
            return item;
    }
    return NULL;
}

AssetOutput *asset_job_run(const AssetJob *job, GError **error)
{
    g_autoptr(AssetOutput) output = asset_output_new();
    g_autoptr(GArray) questions = g_array_new(FALSE, FALSE, sizeof(Question));
    AssetBuild build = { .job = *job, .output = output, .questions = questions };
    g_autofree char *subject = g_path_get_basename(job->path ? job->path : job->name);
    progress_set_subject(subject);
    inputs_begin();
    if (job->path)
        inputs_note_file(job->path);
    guard_blame(job->path);
    gboolean compiled = job->kind->compile(&build, error);
    guard_blame(NULL);
    output->inputs = inputs_end();
    memory_add_kind(job->map, hash_key(job->kind->name));
    progress_set_subject(NULL);
    output->questions = g_bytes_new(questions->data, questions->len * sizeof(Question));
    return compiled ? g_steal_pointer(&output) : NULL;
}

static gboolean answers_match(const AssetJob *job, GBytes *questions)
{
    AssetBuild build = { .job = *job };
    gsize size;
    const char *data = g_bytes_get_data(questions, &size);
    for (Question question; size >= sizeof question; size -= sizeof question) {
        memcpy(&question, data, sizeof question);
        data += sizeof question;
        if (answer(&build, question.topic, question.request) != question.answer)
            return FALSE;
    }
    return TRUE;
}

gboolean asset_job_replay(const AssetJob *job, GBytes *questions)
{
    guint track_count = job->tracks->len;
    if (answers_match(job, questions)) {
        memory_add_kind(job->map, hash_key(job->kind->name));
        return TRUE;
    }
    memory_release(job->map, job->name);
    g_ptr_array_set_size(job->tracks, (int)track_count);
    return FALSE;
}

AssetOutput *asset_compile_alone(const AssetKind *kind, const char *path,
                                 const char *const *settings, GError **error)
{
    g_autoptr(Options) options = options_new(kind->options);
    if (!options_set_all(options, settings, error))
        return NULL;
    g_autoptr(MemoryMap) map = memory_map_new();
    g_autoptr(GPtrArray) tracks = g_ptr_array_new();
    AssetJob job = { kind, "subject", path, "SUBJECT", options, .map = map, .tracks = tracks };
    for (int memory = 0; memory < DN_MEMORY_COUNT; memory++)
        job.budget[memory] = memory_size(memory);
    return asset_job_run(&job, error);
}
