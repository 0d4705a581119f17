/* Finds and reads a profile's file. */
#include "terrain/profile_layers.h"

#include "base/error.h"
#include "base/file.h"
#include "base/kit.h"
#include "base/path.h"
#include "terrain/level.h"
#include "terrain/words.h"

#define MOST_BACKDROP_RISE 0.25

enum { SHORTEST_SCREEN = 224, TALLEST_SCREEN = 256 }; /* Without interlace. */
enum { PROFILE_VERSION = 1, MAX_BACKDROP_SIDE = 1024 };

static const OptionSpec own_options[] = {
    { "version", OPTION_INT, "1", .min = 1, PROFILE_VERSION },
    { "colours", OPTION_INT, "255", .min = 2, 255 },
    { .name = "sky", OPTION_COLOUR, "#5890E0" },
    { 0 },
};

typedef struct Section {
    LayerKind kind;
    ProfileLayer *layer; /* Once loaded; NULL for a backdrop. */
    char *name;
    guint line;
    Options *options;
} Section;

typedef struct ProfileText {
    const char *path;
    GPtrArray *files;
    Options *options;
    Section sections[PROFILE_MAX_LAYERS];
    guint count, line;
} ProfileText;

static void profile_text_clear(ProfileText *text)
{
    options_free(text->options);
    for (guint i = 0; i < text->count; i++) {
        g_free(text->sections[i].name);
        options_free(text->sections[i].options);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProfileText, profile_text_clear)

static int find_section(const ProfileText *text, const char *name)
{
    for (guint i = 0; *name && i < text->count; i++) {
        if (g_ascii_strcasecmp(text->sections[i].name, name) == 0)
            return (int)i;
    }
    return -1;
}

static gboolean read_heading(ProfileText *text, char *words, GError **error)
{
    bool closed = g_str_has_suffix(words, "]");
    words[strlen(words) - closed] = '\0';
    char *name = g_strstrip(words + 1);
    const char *kind_name = words_take(&name);
    LayerKind kind = 0;
    while (kind < LAYER_KINDS && g_ascii_strcasecmp(kind_name, layer_kind_names[kind]) != 0)
        kind++;
    if (!closed || kind == LAYER_KINDS)
        return fail_at(error, text->path, text->line,
                       "a layer starts with [KIND] or [KIND NAME]; the kinds are: base, edge, "
                       "pillars, panels, props, shadow, backdrop");
    if (text->count == PROFILE_MAX_LAYERS)
        return fail_at(error, text->path, text->line, "a profile may have at most %d layers",
                       PROFILE_MAX_LAYERS);
    if (find_section(text, name) >= 0)
        return fail_at(error, text->path, text->line,
                       "there is already a layer '%.80s'; rename this one", name);
    text->sections[text->count++] =
        (Section){ kind, NULL, g_strdup(name), text->line, layer_options_new(kind) };
    return TRUE;
}

static gboolean read_line(ProfileText *text, const char *line, GError **error)
{
    g_autofree char *words = words_of_line(line);
    char *key, *value;
    if (!*words)
        return TRUE;
    if (*words == '[')
        return read_heading(text, words, error);
    if (!words_split_setting(words, &key, &value))
        return fail_at(error, text->path, text->line, "expected 'OPTION = VALUE' or a [layer]");
    Options *options = text->count ? text->sections[text->count - 1].options : text->options;
    if (!options_set(options, key, value, text->path, text->line, error))
        return FALSE;
    /* A file's option reads as its path; the editor watches those. */
    if (text->files && g_file_test(option_text(options, key), G_FILE_TEST_IS_REGULAR))
        g_ptr_array_add(text->files, g_strdup(option_text(options, key)));
    return TRUE;
}

static gboolean read_text(ProfileText *text, GError **error)
{
    g_autofree char *contents = file_read_text(text->path, error);
    for (char *rest = contents, *line; (line = strsep(&rest, "\n"));) {
        text->line++;
        if (!read_line(text, line, error))
            return FALSE;
    }
    return contents &&
           (text->count > 0 ||
            fail(error, text->path, "the profile has no layers; add [base], with 'image = FILE'"));
}

static gboolean load_backdrop(Profile *profile, const Options *options, GError **error)
{
    if (profile->backdrop_count == PROFILE_MAX_BACKDROPS)
        return option_fail(options, "image", error, "a profile may have at most %d backdrops",
                           PROFILE_MAX_BACKDROPS);
    Image *image = image_load(option_text(options, "image"), error);
    if (!image)
        return FALSE;
    profile->backdrops[profile->backdrop_count++] =
        (Backdrop){ image, option_number(options, "speed") };
    if (MAX(image->width, image->height) > MAX_BACKDROP_SIDE)
        return option_fail(options, "image", error,
                           "the picture is %d by %d, and may be at most %d a side", image->width,
                           image->height, MAX_BACKDROP_SIDE);
    picture_reduce(image);
    return TRUE;
}

static gboolean load_sections(Profile *profile, ProfileText *text, GError **error)
{
    for (Section *section = text->sections; section < text->sections + text->count; section++) {
        const char *needed = section->kind == LAYER_SHADOW ? "of" : "image";
        if (!option_given(section->options, needed))
            return fail_at(error, text->path, section->line, "this layer needs '%s = %s'", needed,
                           section->kind == LAYER_SHADOW ? "LAYER" : "FILE");
        if (section->kind != LAYER_BACKDROP) {
            section->layer = &profile->layers[profile->layer_count++];
            section->layer->kind = section->kind;
        }
        if (!(section->layer ? layer_load(section->layer, section->options, error)
                             : load_backdrop(profile, section->options, error)))
            return FALSE;
    }
    return TRUE;
}

static gboolean link_shadows(const ProfileText *text, GError **error)
{
    for (const Section *section = text->sections; section < text->sections + text->count;
         section++) {
        if (section->kind != LAYER_SHADOW)
            continue;
        int found = find_section(text, option_text(section->options, "of"));
        const ProfileLayer *caster = found >= 0 ? text->sections[found].layer : NULL;
        if (!caster || caster->kind == LAYER_SHADOW)
            return option_fail(section->options, "of", error,
                               "it must name a layer that is no shadow or backdrop, as 'plates' "
                               "names [panels plates]");
        ProfileLayer *layer = section->layer;
        layer->caster = caster;
        layer->on = caster->on;
        layer->extent = caster->extent + MAX(ABS(layer->offset_x), ABS(layer->offset_y));
    }
    return TRUE;
}

static void measure_reach(Profile *profile)
{
    for (guint i = 0; i < profile->layer_count; i++) {
        const ProfileLayer *layer = &profile->layers[i];
        bool props = (layer->caster ? layer->caster : layer)->kind == LAYER_PROPS;
        int offset = layer->caster ? layer->extent - layer->caster->extent : 0;
        profile->extent = MAX(profile->extent, layer->extent);
        profile->mask_margin = MAX(profile->mask_margin, props ? offset : layer->extent);
    }
}

static char *stock_path(const char *name)
{
    g_autofree char *file = g_strdup_printf("profiles/%s/%s." PROFILE_EXTENSION, name, name);
    g_autofree char *path = kit_path(file);
    return g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&path) : NULL;
}

GStrv profile_stock_names(void)
{
    g_autofree char *folder = kit_path("profiles");
    return folder_list(folder);
}

static char *find_profile(const char *name, const char *level_path, GError **error)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    char *path = terrain_is_name(lower) ? stock_path(lower) : NULL;
    if (path || (path = path_find_beside(level_path, name)))
        return path;
    g_auto(GStrv) names = profile_stock_names();
    g_autofree char *stock = g_strjoinv(", ", names);
    fail(error, level_path,
         "there is no profile '%.200s'; give the path of a ." PROFILE_EXTENSION
         " file from the level's folder, or one of: %s",
         name, stock);
    return NULL;
}

Profile *profile_load(const char *name, const char *level_path, GPtrArray *files, GError **error)
{
    g_autofree char *path = find_profile(name, level_path, error);
    if (!path)
        return NULL;
    if (files)
        g_ptr_array_add(files, g_strdup(path));
    g_auto(ProfileText)
        text = { path, files,
                 .options = options_new((const OptionSpec *const[]){ own_options, NULL }) };
    g_autoptr(Profile) profile = g_atomic_rc_box_new0(Profile);
    if (!read_text(&text, error) || !load_sections(profile, &text, error) ||
        !link_shadows(&text, error))
        return NULL;
    measure_reach(profile);
    profile->sky = rgba_from_rgb555(rgba_to_rgb555(option_rgba(text.options, "sky")));
    profile_choose_colours(profile, (guint)option_int(text.options, "colours"));
    return g_steal_pointer(&profile);
}

Profile *profile_ref(Profile *profile)
{
    return g_atomic_rc_box_acquire(profile);
}

static void profile_clear(void *pointer)
{
    Profile *profile = pointer;
    for (guint i = 0; i < profile->layer_count; i++) {
        for (int role = 0; role < ART_ROLES; role++)
            g_free(profile->layers[i].art[role].texels);
    }
    for (guint i = 0; i < profile->backdrop_count; i++)
        image_free(profile->backdrops[i].picture);
}

void profile_unref(Profile *profile)
{
    if (profile)
        g_atomic_rc_box_release_full(profile, profile_clear);
}

const ProfilePalette *profile_palette(const Profile *profile)
{
    return &profile->palette;
}

Rgba profile_sky(const Profile *profile)
{
    return profile->sky;
}

double backdrop_rise(const Backdrop *backdrop, int level_height)
{
    double spare = MAX(backdrop->picture->height - TALLEST_SCREEN, 0);
    return MIN(spare / MAX(level_height - SHORTEST_SCREEN, 1), MOST_BACKDROP_RISE);
}

const Backdrop *profile_backdrop(const Profile *profile, guint index)
{
    return index < profile->backdrop_count ? &profile->backdrops[index] : NULL;
}
