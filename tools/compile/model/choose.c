/* Reads the options that name a model's clips, events and attachment points. */
#include "compile/model/motion.h"
#include "format/model.h"

#define MAX_POINTS 64
/* More empties than this are the leavings of an exporter, not sockets. */
#define MAX_UNASKED_POINTS 8
/* A series whose last frame is within this many of its largest steps from its first is a cycle. */
#define CYCLE_STEPS 2

/* Matches without regard to case if nothing matches exactly. -1 if nothing does. */
static int find_name(const GPtrArray *names, const char *name)
{
    int found = -1;
    for (guint i = names->len; i-- > 0;)
        if (g_ascii_strcasecmp(names->pdata[i], name) == 0 &&
            (found < 0 || g_str_equal(names->pdata[i], name)))
            found = (int)i;
    return found;
}

static gboolean fail_unknown(const Motion *motion, const char *option, const char *what,
                             const char *name, const GPtrArray *names, GError **error)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < names->len; i++)
        if (*(const char *)names->pdata[i])
            g_string_append_printf(list, "%s%s", list->len ? ", " : "",
                                   (const char *)names->pdata[i]);
    return option_fail(motion->figure->options, option, error,
                       "the model has no %s '%s'; it has %s", what, name,
                       list->len ? list->str : "none");
}

static void add_clip(Motion *motion, const char *name, Clip clip)
{
    clip.name = g_strdup(name);
    clip.events = g_array_new(FALSE, FALSE, sizeof(Event));
    g_array_append_val(motion->clips, clip);
}

static float farthest_move(const Pose *from, const Pose *to)
{
    float farthest = 0;
    for (guint i = 0; i < from->vertex_count; i++)
        farthest = MAX(farthest, vec3_distance(from->positions[i], to->positions[i]));
    return farthest;
}

/* A walk cycle's files leave out the frame that repeats the first; its clip needs it. */
static void add_series_clip(Motion *motion, const char *name, guint first, guint count)
{
    Pose *const *frames = (Pose *const *)motion->frames->pdata + first;
    float step = 0;
    for (guint i = 1; i < count; i++)
        step = MAX(step, farthest_move(frames[i - 1], frames[i]));
    float gap = farthest_move(frames[count - 1], frames[0]);
    guint samples = count + (gap > 0 && gap <= CYCLE_STEPS * step && count > 2);
    add_clip(motion, name,
             (Clip){ .source = POSE_REST,
                     .first_frame = first,
                     .frame_count = count,
                     .sample_count = samples,
                     .seconds =
                         (float)((samples - 1) / option_number(motion->figure->options, "fps")) });
}

static gboolean choose_series_clips(Motion *motion, GError **error)
{
    const Options *options = motion->figure->options;
    const char *const *words = option_words(options, "clips");
    if (!*words)
        add_series_clip(motion, "all", 0, motion->frames->len);
    g_autoptr(GRegex) range = g_regex_new("^(.*\\S)\\s+([0-9]+)\\s*-\\s*([0-9]+)$", 0, 0, NULL);
    for (; *words; words++) {
        g_auto(GStrv) parts = g_regex_split(range, *words, 0);
        guint64 first;
        guint64 last;
        if (g_strv_length(parts) < 4 ||
            !g_ascii_string_to_unsigned(parts[2], 10, 1, motion->frames->len, &first, NULL) ||
            !g_ascii_string_to_unsigned(parts[3], 10, first, motion->frames->len, &last, NULL))
            return option_fail(
                options, "clips", error,
                "'%s' is not a name and a range of this series' frames, like 'walk 1-%u'", *words,
                motion->frames->len);
        add_series_clip(motion, parts[1], (guint)first - 1, (guint)(last - first) + 1);
    }
    return TRUE;
}

/* Unnamed clips, and those of one name, are told apart by their place in the file. */
static GPtrArray *name_clips(const Scene *scene)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < scene->clip_count; i++) {
        const char *name = scene_clip_name(scene, i);
        bool usable = *name && find_name(names, name) < 0;
        g_ptr_array_add(names, usable ? g_utf8_make_valid(name, -1)
                                      : g_strdup_printf("%s %u", *name ? name : "clip", i + 1));
    }
    return names;
}

static void add_scene_clip(Motion *motion, const GPtrArray *names, guint index)
{
    add_clip(motion, names->pdata[index],
             (Clip){ .source = (int)index,
                     .seconds = scene_clip_seconds(motion->figure->scene, index) });
}

static gboolean choose_scene_clips(Motion *motion, GError **error)
{
    const char *const *words = option_words(motion->figure->options, "clips");
    g_autoptr(GPtrArray) names = name_clips(motion->figure->scene);
    for (guint i = 0; !*words && i < names->len; i++)
        add_scene_clip(motion, names, i);
    for (; *words; words++) {
        int index = find_name(names, *words);
        if (index < 0)
            return fail_unknown(motion, "clips", "clip", *words, names, error);
        add_scene_clip(motion, names, (guint)index);
    }
    if (motion->clips->len == 0)
        add_clip(motion, "rest", (Clip){ .source = POSE_REST });
    return TRUE;
}

static gboolean add_event(Motion *motion, const GPtrArray *clip_names, const char *word,
                          GError **error)
{
    const Options *options = motion->figure->options;
    g_auto(GStrv) parts =
        g_regex_split_simple("^(.*\\S)\\s+in\\s+(.*\\S)\\s+at\\s+([0-9]+)$", word, 0, 0);
    if (g_strv_length(parts) < 4)
        return option_fail(options, "events", error,
                           "'%s' is not an event, a clip and a frame, like 'step in walk at 6'",
                           word);
    int index = find_name(clip_names, parts[2]);
    if (index < 0)
        return fail_unknown(motion, "events", "chosen clip", parts[2], clip_names, error);
    Clip *clip = motion_clip(motion, (guint)index);
    double fps = option_number(options, "fps");
    guint64 last = (guint64)llround(clip->seconds * fps) + 1;
    guint64 frame;
    if (!g_ascii_string_to_unsigned(parts[3], 10, 1, last, &frame, NULL))
        return option_fail(options, "events", error,
                           "at %g fps, '%s' has frames 1 to %u; choose one of those, or set 'fps'",
                           fps, clip->name, (guint)last);
    if (find_name(motion->event_names, parts[1]) < 0)
        g_ptr_array_add(motion->event_names, g_strdup(parts[1]));
    if (motion->event_names->len > DN_MODEL_MAX_EVENTS)
        return option_fail(options, "events", error, "a model can have %d event names at most",
                           DN_MODEL_MAX_EVENTS);
    Event event = { MIN((float)((double)(frame - 1) / fps), clip->seconds),
                    (guint)find_name(motion->event_names, parts[1]) };
    g_array_append_val(clip->events, event);
    return TRUE;
}

static gboolean choose_events(Motion *motion, GError **error)
{
    const Options *options = motion->figure->options;
    g_autoptr(GPtrArray) clip_names = g_ptr_array_new();
    for (guint i = 0; i < motion->clips->len; i++) {
        char *name = motion_clip(motion, i)->name;
        if (find_name(clip_names, name) >= 0)
            return option_fail(options, "clips", error, "the clip '%s' is named twice; remove one",
                               name);
        g_ptr_array_add(clip_names, name);
    }
    for (const char *const *word = option_words(options, "events"); *word; word++)
        if (!add_event(motion, clip_names, *word, error))
            return FALSE;
    return TRUE;
}

static gboolean choose_points(Motion *motion, GError **error)
{
    const Scene *scene = motion->figure->scene;
    const Options *options = motion->figure->options;
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < scene->nodes->len; i++) {
        const Node *node = scene_node(scene, i);
        g_ptr_array_add(names, node->name);
        if (node->is_empty && *node->name && !option_given(options, "points"))
            g_array_append_val(motion->points, i);
    }
    if (motion->points->len > MAX_UNASKED_POINTS) {
        asset_note(motion->figure->build,
                   "its %u empties are not kept as attachment points; name some in 'points'",
                   motion->points->len);
        g_array_set_size(motion->points, 0);
    }
    for (const char *const *word = option_words(options, "points"); *word; word++) {
        int node = find_name(names, *word);
        if (node < 0)
            return fail_unknown(motion, "points", "bone or object", *word, names, error);
        if (motion->points->len == MAX_POINTS)
            return option_fail(options, "points", error, "a model can have %d points at most",
                               MAX_POINTS);
        g_array_append_val(motion->points, node);
    }
    return TRUE;
}

gboolean motion_choose(Motion *motion, GError **error)
{
    return (motion->frames->len ? choose_series_clips(motion, error)
                                : choose_scene_clips(motion, error)) &&
           choose_events(motion, error) && choose_points(motion, error);
}
