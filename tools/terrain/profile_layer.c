/* From the options of one section of a profile to its layer. */
#include "terrain/profile_layers.h"

#include <stdio.h>

enum { MAX_ART_SIDE = 1024, MAX_DEPTH = 128, MAX_PIECE = 256, MAX_SHIFT = 64, PIECE_ROWS = 4 };

const char *const layer_kind_names[LAYER_KINDS] = { "base",  "edge",   "pillars", "panels",
                                                    "props", "shadow", "backdrop" };

/* The formatter would give each entry a line for each field. */
// clang-format off
#define CROP_OPTION(preset) { "crop", OPTION_CHOICE, preset, .choices = "none shape base" }
#define OFFSET_OPTION(preset, most) { "offset", OPTION_NUMBERS, preset, -(most), most, .count = 2 }

static const OptionSpec picture_options[] = {
    { .name = "image", OPTION_FILE },
    { .name = "on", OPTION_WORDS, "ground, platforms, scenery" },
    CROP_OPTION("none"),
    { 0 },
};

static const OptionSpec strip_options[] = {
    { "width", OPTION_INT, NULL, .min = 1, MAX_DEPTH },
    { "outside", OPTION_INT, "0", .max = MAX_DEPTH },
    { "min-length", OPTION_INT, "0", .max = MAX_PIECE },
    { 0 },
};

static const OptionSpec scatter_options[] = {
    { "size", OPTION_NUMBERS, NULL, 2, MAX_PIECE, .count = 2 },
    { "chance", OPTION_INT, "100", .max = 100 },
    { .name = "seed", OPTION_INT, "0" },
    { 0 },
};

static const OptionSpec base_options[] = { OFFSET_OPTION("0, 0", MAX_ART_SIDE), { 0 } };

static const OptionSpec edge_options[] = {
    { .name = "angles", OPTION_WORDS, "all" },
    { "follow", OPTION_CHOICE, "bend", .choices = "bend shear" },
    { .name = "left-cap", OPTION_FILE },
    { .name = "right-cap", OPTION_FILE },
    { "overhang", OPTION_INT, "0", .max = MAX_SHIFT },
    { .name = "outer-corner", OPTION_FILE },
    { .name = "inner-corner", OPTION_FILE },
    { 0 },
};

static const OptionSpec pillar_options[] = {
    { .name = "angles", OPTION_WORDS, "wall" },
    { .name = "top", OPTION_FILE },
    { .name = "bottom", OPTION_FILE },
    { "top-shift", OPTION_NUMBERS, "0, 0, 0", -MAX_SHIFT, MAX_SHIFT, .count = EDGE_KINDS },
    { "bottom-shift", OPTION_NUMBERS, "0, 0, 0", -MAX_SHIFT, MAX_SHIFT, .count = EDGE_KINDS },
    { 0 },
};

static const OptionSpec panel_options[] = {
    OFFSET_OPTION("0, 0", MAX_PIECE),
    { "margin", OPTION_INT, "0", .max = MAX_SHIFT },
    { 0 },
};

static const OptionSpec prop_options[] = {
    { .name = "angles", OPTION_WORDS, "-20 to 20" },
    { "spacing", OPTION_INT, "128", .min = 8, 4096 },
    { "sink", OPTION_INT, "2", .max = MAX_SHIFT },
    { "clearance", OPTION_INT, "8", .max = MAX_PIECE },
    { 0 },
};

static const OptionSpec shadow_options[] = {
    { .name = "of", OPTION_TEXT },
    OFFSET_OPTION("4, 4", MAX_SHIFT),
    { .name = "colour", OPTION_COLOUR, "#000000" },
    { "opacity", OPTION_INT, "50", .max = 100 },
    CROP_OPTION("base"),
    { 0 },
};

static const OptionSpec backdrop_options[] = {
    { .name = "image", OPTION_FILE },
    { "speed", OPTION_NUMBER, "0.25", .max = 1 },
    { 0 },
};
// clang-format on

Options *layer_options_new(LayerKind kind)
{
    static const OptionSpec *const tables[LAYER_KINDS][4] = {
        [LAYER_BASE] = { picture_options, base_options },
        [LAYER_EDGE] = { picture_options, strip_options, edge_options },
        [LAYER_PILLARS] = { picture_options, strip_options, pillar_options },
        [LAYER_PANELS] = { picture_options, scatter_options, panel_options },
        [LAYER_PROPS] = { picture_options, scatter_options, prop_options },
        [LAYER_SHADOW] = { shadow_options },
        [LAYER_BACKDROP] = { backdrop_options },
    };
    return options_new(tables[kind]);
}

static gboolean load_art(Art *art, const Options *options, const char *name, int most, bool upright,
                         GError **error)
{
    if (!option_given(options, name))
        return TRUE;
    g_autoptr(Image) image = image_load(option_text(options, name), error);
    if (!image)
        return FALSE;
    if (MAX(image->width, image->height) > most)
        return option_fail(options, name, error,
                           "the picture is %d by %d, and may be at most %d a side", image->width,
                           image->height, most);
    art->width = upright ? image->height : image->width;
    art->height = upright ? image->width : image->height;
    art->texels = g_new(Texel, art->width * art->height);
    for (int y = 0; y < art->height; y++) {
        for (int x = 0; x < art->width; x++)
            art->texels[y * art->width + x] = texel_from_rgba(
                image->pixels[upright ? x * image->width + y : y * image->width + x]);
    }
    return TRUE;
}

/* Takes the nearest rows, which keeps the artist's colours. */
static void stretch_art(Art *art, int height)
{
    g_autofree Texel *old = art->texels;
    art->texels = g_new(Texel, art->width * height);
    for (int y = 0; y < height; y++)
        memcpy(&art->texels[y * art->width],
               &old[(2 * y + 1) * art->height / (2 * height) * art->width],
               art->width * sizeof(Texel));
    art->height = height;
}

static bool add_angles(ProfileLayer *layer, const char *text)
{
    static const struct {
        const char *name;
        int from, to;
    } names[] = {
        { "all", 0, DEGREES },
        { "floor", -FLOOR_LIMIT, FLOOR_LIMIT },
        { "ceiling", 180 - FLOOR_LIMIT, 180 + FLOOR_LIMIT },
        { "right", FLOOR_LIMIT + 1, 179 - FLOOR_LIMIT },
        { "left", FLOOR_LIMIT - 179, -1 - FLOOR_LIMIT },
    };
    if (g_ascii_strcasecmp(text, "wall") == 0)
        return add_angles(layer, "left") && add_angles(layer, "right");
    int from = 1, to = 0, length = 0;
    // NOLINTNEXTLINE(cert-err34-c): four characters cannot overflow.
    if (sscanf(text, "%4d %*1[tT]%*1[oO] %4d%n", &from, &to, &length) != 2 || text[length])
        from = to + 1;
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        if (g_ascii_strcasecmp(text, names[i].name) == 0) {
            from = names[i].from;
            to = names[i].to;
        }
    }
    for (int angle = from; angle <= to; angle++)
        layer->angles[(angle % DEGREES + DEGREES) % DEGREES] = true;
    return from <= to;
}

static gboolean load_angles(ProfileLayer *layer, const Options *options, GError **error)
{
    for (const char *const *word = option_words(options, "angles"); *word; word++) {
        if (!add_angles(layer, *word))
            return option_fail(options, "angles", error,
                               "'%.40s' must be floor, wall, left, right, ceiling, all, or rising "
                               "degrees like '-30 to 30'",
                               *word);
    }
    return TRUE;
}

static gboolean load_shape_kinds(ProfileLayer *layer, const Options *options, GError **error)
{
    static const char *const names[] = { "ground", "platforms", "scenery", "lines" };
    for (const char *const *word = option_words(options, "on"); *word; word++) {
        guint kind = 0;
        while (kind < G_N_ELEMENTS(names) && g_ascii_strcasecmp(*word, names[kind]) != 0)
            kind++;
        if (kind == G_N_ELEMENTS(names))
            return option_fail(options, "on", error,
                               "'%.40s' must be ground, platforms, scenery or lines, with commas "
                               "between",
                               *word);
        layer->on |= 1U << kind;
    }
    return TRUE;
}

static gboolean load_strip(ProfileLayer *layer, const Options *options, GError **error)
{
    bool pillar = layer->kind == LAYER_PILLARS;
    const char *ends[] = { pillar ? "top" : "left-cap", pillar ? "bottom" : "right-cap" };
    Art *body = &layer->art[ART_BODY];
    int drawn = body->height, longest = 0, most_shift = 0, overrun = 0;
    int depth = option_given(options, "width") ? option_int(options, "width") : drawn;
    if (depth > MAX_DEPTH)
        return option_fail(options, "image", error,
                           "it is %d pixels across, and may be at most %d; crop it, or set 'width'",
                           depth, MAX_DEPTH);
    stretch_art(body, depth);
    for (int end = 0; end < 2; end++) {
        Art *cap = &layer->art[ART_START + end];
        if (!load_art(cap, options, ends[end], MAX_PIECE, pillar, error))
            return FALSE;
        if (cap->width && cap->height != drawn)
            return option_fail(options, ends[end], error, "it must be as %s as 'image': %d pixels",
                               pillar ? "wide" : "high", drawn);
        if (cap->width)
            stretch_art(cap, depth);
        for (int kind = 0; kind < EDGE_KINDS; kind++) {
            layer->shift[end][kind] =
                pillar ? (int)option_numbers(options, end ? "bottom-shift" : "top-shift")[kind]
                       : option_int(options, "overhang");
            overrun = MAX(overrun, layer->shift[end][kind]);
            most_shift = MAX(most_shift, ABS(layer->shift[end][kind]));
        }
        longest = MAX(longest, cap->width);
    }
    layer->sheared = pillar || option_int(options, "follow");
    layer->outside = MIN(option_int(options, "outside"), depth);
    layer->min_length = option_int(options, "min-length");
    layer->lookout = MAX(2 * (longest + most_shift), layer->min_length) + 1;
    layer->extent = depth + 3 * overrun + 10; /* An end goes on along its slope. */
    return load_angles(layer, options, error);
}

static gboolean load_corners(ProfileLayer *layer, const Options *options, GError **error)
{
    for (ArtRole role = ART_OUTER_CORNER; role <= ART_INNER_CORNER; role++) {
        Art *art = &layer->art[role];
        if (!load_art(art, options, role == ART_OUTER_CORNER ? "outer-corner" : "inner-corner",
                      MAX_DEPTH, false, error))
            return FALSE;
        layer->extent = MAX(layer->extent, MAX(art->width, art->height));
    }
    return TRUE;
}

static gboolean load_scatter(ProfileLayer *layer, const Options *options, GError **error)
{
    const Art *sheet = &layer->art[ART_BODY];
    bool sized = option_given(options, "size"), panels = layer->kind == LAYER_PANELS;
    int width = layer->width = sized ? (int)option_numbers(options, "size")[0] : sheet->width;
    int height = layer->height = sized ? (int)option_numbers(options, "size")[1] : sheet->height;
    if (MAX(width, height) > MAX_PIECE || MIN(width, height) < 2 || sheet->width % width != 0 ||
        (sheet->height != height && (!panels || sheet->height != PIECE_ROWS * height)))
        return option_fail(options, sized ? "size" : "image", error,
                           "the picture is %d by %d, but must be %s of variants of 'size', which "
                           "is 2 to %d a side",
                           sheet->width, sheet->height, panels ? "one or four rows" : "a row",
                           MAX_PIECE);
    layer->chance = option_int(options, "chance");
    layer->seed = (guint32)option_int(options, "seed");
    layer->margin = option_int(options, panels ? "margin" : "sink");
    layer->extent = MAX(width, height) + layer->margin + 1;
    if (panels)
        return TRUE;
    layer->sheared = true;
    layer->spacing = option_int(options, "spacing");
    layer->min_length = option_int(options, "clearance");
    layer->lookout = layer->min_length + 1;
    return load_angles(layer, options, error);
}

static void load_shadow(ProfileLayer *layer, const Options *options)
{
    Rgba colour = option_rgba(options, "colour");
    colour.a = (guint8)(option_int(options, "opacity") * 255 / 100);
    Texel tint = texel_from_rgba(colour);
    layer->art[ART_BODY] = (Art){ 1, 1, g_memdup2(&tint, sizeof tint) };
}

gboolean layer_load(ProfileLayer *layer, const Options *options, GError **error)
{
    layer->crop = (Crop)option_int(options, "crop");
    if (options_know(options, "offset")) {
        layer->offset_x = (int)option_numbers(options, "offset")[0];
        layer->offset_y = (int)option_numbers(options, "offset")[1];
    }
    if (layer->kind == LAYER_SHADOW) {
        load_shadow(layer, options);
        return TRUE;
    }
    if (!load_shape_kinds(layer, options, error) ||
        !load_art(&layer->art[ART_BODY], options, "image", MAX_ART_SIDE,
                  layer->kind == LAYER_PILLARS, error))
        return FALSE;
    switch (layer->kind) {
    case LAYER_EDGE:
        return load_strip(layer, options, error) && load_corners(layer, options, error);
    case LAYER_PILLARS:
        return load_strip(layer, options, error);
    default:
        return layer->kind == LAYER_BASE || load_scatter(layer, options, error);
    }
}
