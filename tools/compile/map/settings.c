#include "compile/map/settings.h"

#include "base/error.h"
#include "import/tiled/document.h"

#include <math.h>

#define SEPARATORS "-_ "

typedef struct Reading {
    const TileLayer *layer;
    const char *path;
    GError *error; /* The first. */
} Reading;

static gboolean is_same_name(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, SEPARATORS);
        b += strspn(b, SEPARATORS);
        if (g_ascii_tolower(*a) != g_ascii_tolower(*b) || !*a)
            return !*a && !*b;
    }
}

const json_t *property_find(const json_t *properties, const char *name)
{
    json_t *object = (json_t *)properties;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        if (is_same_name(json_object_iter_key(at), name))
            return json_object_iter_value(at);
    }
    return NULL;
}

static void complain(Reading *reading, const char *name, const char *wanted)
{
    if (!reading->error)
        fail(&reading->error, reading->path, "the property '%s' of layer '%.80s' must be %s", name,
             reading->layer->name, wanted);
}

static double read_number(Reading *reading, const char *name, double preset, int low, int high)
{
    const json_t *value = property_find(reading->layer->properties, name);
    double number = value ? value_number(value, NAN) : preset;
    if (number >= low && number <= high)
        return number;
    g_autofree char *wanted = g_strdup_printf("a number from %d to %d", low, high);
    complain(reading, name, wanted);
    return preset;
}

static gboolean read_flag(Reading *reading, const char *name, gboolean preset)
{
    const json_t *value = property_find(reading->layer->properties, name);
    if (value && value_flag(value, FALSE) != value_flag(value, TRUE))
        complain(reading, name, "a bool");
    return value_flag(value, preset);
}

/* Many games have a "depth" of their own that is a number: that one is theirs. */
static MapDepth read_depth(Reading *reading)
{
    static const char *const words[] = { "far", "back", "middle", "front" };
    const json_t *value = property_find(reading->layer->properties, "depth");
    if (!json_is_string(value) || !isnan(value_number(value, NAN)))
        return MAP_DEPTH_BACK;
    for (int i = 0; i < (int)G_N_ELEMENTS(words); i++) {
        if (is_same_name(json_string_value(value), words[i]))
            return MAP_DEPTH_FAR + i;
    }
    complain(reading, "depth", "far, back, middle or front");
    return MAP_DEPTH_BACK;
}

static void read_cycle(Reading *reading, const char *name, MapCycle *cycle)
{
    const json_t *value = property_find(reading->layer->properties, name);
    if (!value)
        return;
    g_auto(GStrv) words =
        g_strsplit_set(json_is_string(value) ? json_string_value(value) : "", " ,\n\t", -1);
    gboolean is_good = TRUE;
    for (char **word = words; *word && is_good; word++) {
        g_autoptr(json_t) text = json_string(*word);
        Rgba colour;
        is_good =
            !**word || (cycle->count < DN_MAP_CYCLE_COLOURS && tile_map_colour(text, &colour));
        if (**word && is_good)
            cycle->colours[cycle->count++] = rgba_to_rgb555(colour);
    }
    if (!is_good || cycle->count < 2)
        complain(reading, name, "a string of 2 to 32 colours, like \"#2040a0 #4060c0\"");
    g_autofree char *speed = g_strconcat(name, "-speed", NULL);
    cycle->speed =
        read_number(reading, speed, read_number(reading, "cycle-speed", 8, -240, 240), -240, 240);
}

gboolean layer_settings_read(const TileLayer *layer, const char *path, MapLayerSource *source,
                             gboolean *separate, GError **error)
{
    static const char *const cycles[DN_MAP_LAYER_CYCLES] = { "cycle", "cycle-2", "cycle-3",
                                                             "cycle-4" };
    Reading reading = { layer, path, NULL };
    *source = (MapLayerSource){ 0 };
    memcpy(source->parallax, layer->parallax, sizeof source->parallax);
    source->transparency = 1 - layer->opacity;
    source->repeats[0] = read_flag(&reading, "repeat-x", layer->repeats[0]);
    source->repeats[1] = read_flag(&reading, "repeat-y", layer->repeats[1]);
    source->depth = read_depth(&reading);
    source->additive = read_flag(&reading, "additive", layer->additive);
    source->drift[0] = read_number(&reading, "drift-x", 0, -4000, 4000);
    source->drift[1] = read_number(&reading, "drift-y", 0, -4000, 4000);
    source->wave_height[0] = read_number(&reading, "wave-x", 0, -127, 127);
    source->wave_height[1] =
        read_number(&reading, "wave-y", 0, -DN_MAP_MAX_REACH, DN_MAP_MAX_REACH);
    source->wave_length = read_number(&reading, "wave-length", 64, 2, 4096);
    source->wave_speed = read_number(&reading, "wave-speed", 0.5, -30, 30);
    source->line_reach = (int)ceil(read_number(&reading, "line-scroll", 0, 0, DN_MAP_MAX_SIDE));
    source->bitmap = read_flag(&reading, "bitmap", FALSE);
    for (int i = 0; i < DN_MAP_LAYER_CYCLES; i++)
        read_cycle(&reading, cycles[i], &source->cycles[i]);
    *separate = read_flag(&reading, "separate", FALSE);
    if (reading.error)
        g_propagate_error(error, reading.error);
    return reading.error == NULL;
}

static gboolean pairs_match(const double a[2], const double b[2])
{
    return a[0] == b[0] && a[1] == b[1];
}

gboolean layer_settings_match(const MapLayerSource *a, const MapLayerSource *b)
{
    for (int i = 0; i < DN_MAP_LAYER_CYCLES; i++) {
        const MapCycle *one = &a->cycles[i], *other = &b->cycles[i];
        if (one->count != other->count || one->speed != other->speed ||
            memcmp(one->colours, other->colours, sizeof one->colours) != 0)
            return FALSE;
    }
    return pairs_match(a->parallax, b->parallax) && pairs_match(a->drift, b->drift) &&
           pairs_match(a->wave_height, b->wave_height) && a->wave_length == b->wave_length &&
           a->wave_speed == b->wave_speed && a->line_reach == b->line_reach &&
           a->repeats[0] == b->repeats[0] && a->repeats[1] == b->repeats[1] &&
           a->depth == b->depth && a->additive == b->additive && a->bitmap == b->bitmap;
}
