/* The JSON that Aseprite's "Export Sprite Sheet" writes, as a hash or an array. */
#include "import/sheet/sheet.h"

#include "base/error.h"
#include "base/file.h"
#include "base/guard.h"
#include "base/path.h"

#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

enum { MAX_JSON_BYTES = 32 << 20, MAX_PASSES = 255 };

#define EXPORT_AGAIN "export the sheet again"

static json_t *load(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    if (!text)
        return NULL;
    gsize size = strlen(text);
    if (size > MAX_JSON_BYTES) {
        fail(error, path, "a sheet's JSON is at most %d MiB", MAX_JSON_BYTES >> 20);
        return NULL;
    }
    g_autoptr(Guard) guard = guard_begin(path, "sheet", size);
    json_error_t cause;
    json_t *root = json_loads(text, 0, &cause);
    if (!root) {
        g_autofree char *said = g_utf8_make_valid(cause.text, -1);
        fail_at(error, path, MAX(cause.line, 0), "the JSON is damaged (%s); " EXPORT_AGAIN, said);
    }
    return root;
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

/* Numbers are kept small enough to add without care; whoever uses one checks its range. */
static int number_of(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    double number = json_is_string(value) ? g_ascii_strtod(text_of(object, key), NULL)
                                          : json_number_value(value);
    return isnan(number) ? 0 : (int)lround(CLAMP(number, -(1 << 20), 1 << 20));
}

static PixelBox box_of(const json_t *object, const char *key)
{
    const json_t *box = json_object_get(object, key);
    return (PixelBox){ number_of(box, "x"), number_of(box, "y"), number_of(box, "w"),
                       number_of(box, "h") };
}

static bool has_frames(const json_t *root)
{
    const json_t *frames = json_object_get(root, "frames");
    return json_array_size(frames) || json_object_size(frames);
}

bool sheet_is_json(const char *path)
{
    g_autoptr(json_t) root = load(path, NULL);
    return has_frames(root);
}

/* The image that the JSON names, or else the one with its own name: both are often renamed. */
static char *find_image(const char *path, const json_t *root)
{
    const char *named = text_of(json_object_get(root, "meta"), "image");
    char *found = *named ? path_find_beside(path, named) : NULL;
    g_autofree char *stem = path_stem(path);
    g_autofree char *twin = g_strconcat(stem, ".png", NULL);
    return found ? found : path_find_beside(path, twin);
}

char *sheet_json_beside(const char *image_path)
{
    g_autofree char *stem = path_stem(image_path);
    g_autofree char *name = g_strconcat(stem, ".json", NULL);
    g_autofree char *path = path_find_beside(image_path, name);
    if (!path)
        return NULL;
    /* One that cannot be read is returned, so that its fault is reported. */
    g_autoptr(json_t) root = load(path, NULL);
    if (root && !has_frames(root))
        return NULL;
    g_autofree char *described = root ? find_image(path, root) : g_strdup(image_path);
    g_autofree char *theirs = described ? path_resolve(described) : NULL;
    g_autofree char *ours = path_resolve(image_path);
    return g_strcmp0(theirs, ours) == 0 ? g_steal_pointer(&path) : NULL;
}

/* TexturePacker stores some frames turned a quarter clockwise. */
static void turn_back(SheetFrame *frame)
{
    g_autoptr(Image) turned = frame->picture;
    Image *upright = frame->picture = image_new(turned->height, turned->width);
    for (gsize y = 0; y < (gsize)upright->height; y++) {
        for (gsize x = 0; x < (gsize)upright->width; x++)
            upright->pixels[y * upright->width + x] =
                turned->pixels[(x + 1) * turned->width - 1 - y];
    }
    frame->cell_width = upright->width;
    frame->cell_height = upright->height;
}

static void place_in_cell(SheetFrame *frame, const json_t *entry)
{
    PixelBox trimmed = box_of(entry, "spriteSourceSize"), cell = box_of(entry, "sourceSize");
    /* Aseprite's inner padding surrounds the trimmed picture. */
    frame->x = trimmed.width ? trimmed.x - (frame->cell_width - trimmed.width) / 2 : 0;
    frame->y = trimmed.height ? trimmed.y - (frame->cell_height - trimmed.height) / 2 : 0;
    if (cell.width > 0 && cell.height > 0) {
        frame->cell_width = cell.width;
        frame->cell_height = cell.height;
    }
    const json_t *pivot = json_object_get(entry, "pivot");
    frame->has_pivot = json_is_object(pivot);
    double x = json_number_value(json_object_get(pivot, "x"));
    double y = json_number_value(json_object_get(pivot, "y"));
    frame->pivot_x = (int)(CLAMP(x, -16, 16) * frame->cell_width);
    frame->pivot_y = (int)(CLAMP(y, -16, 16) * frame->cell_height);
}

static gboolean read_frame(Sheet *sheet, const Image *image, const json_t *entry, GError **error)
{
    PixelBox area = box_of(entry, "frame");
    bool turned = json_is_true(json_object_get(entry, "rotated"));
    if (turned)
        area = (PixelBox){ area.x, area.y, area.height, area.width };
    if (!json_is_object(json_object_get(entry, "frame")))
        return fail(error, sheet->path, "frame %u does not say where it is; " EXPORT_AGAIN,
                    sheet->frames->len + 1);
    if (area.x < 0 || area.y < 0 || area.width < 0 || area.height < 0 ||
        area.x + area.width > image->width || area.y + area.height > image->height)
        return fail(error, sheet->path,
                    "frame %u (%dx%d at %d, %d) leaves the %dx%d image; export the image and the "
                    "JSON together",
                    sheet->frames->len + 1, area.width, area.height, area.x, area.y, image->width,
                    image->height);
    SheetFrame *frame = sheet_add_frame(sheet, image, area, error);
    if (!frame)
        return FALSE;
    if (turned)
        turn_back(frame);
    place_in_cell(frame, entry);
    frame->milliseconds = CLAMP(number_of(entry, "duration"), 0, DN_SPRITE_MAX_MILLISECONDS);
    return TRUE;
}

static gboolean read_frames(Sheet *sheet, json_t *root, GError **error)
{
    g_autofree char *image_path = find_image(sheet->path, root);
    if (!image_path)
        return fail(error, sheet->path, "its image '%.200s' is missing; put it beside this file",
                    text_of(json_object_get(root, "meta"), "image"));
    g_autoptr(Image) image = image_load(image_path, error);
    if (!image)
        return FALSE;
    PixelBox size = box_of(json_object_get(root, "meta"), "size");
    if (size.width && size.height && (size.width != image->width || size.height != image->height))
        return fail(error, sheet->path,
                    "it describes an image of %dx%d, but '%s' is %dx%d; export the two together",
                    size.width, size.height, image_path, image->width, image->height);
    json_t *frames = json_object_get(root, "frames");
    for (size_t i = 0; i < json_array_size(frames); i++) {
        if (!read_frame(sheet, image, json_array_get(frames, i), error))
            return FALSE;
    }
    /* Jansson keeps an object's members in the file's order. */
    for (void *at = json_object_iter(frames); at; at = json_object_iter_next(frames, at)) {
        if (!read_frame(sheet, image, json_object_iter_value(at), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_tag(Sheet *sheet, const json_t *tag, GError **error)
{
    int first = number_of(tag, "from"), last = number_of(tag, "to");
    if (first < 0 || last < first || last >= (int)sheet->frames->len)
        return fail(error, sheet->path,
                    "the tag '%.80s' has frames %d to %d, but there are %u; export all frames, "
                    "without \"Ignore Empty\"",
                    text_of(tag, "name"), first + 1, last + 1, sheet->frames->len);
    SheetClip *clip = sheet_add_clip(sheet, text_of(tag, "name"), first, last, error);
    if (!clip)
        return FALSE;
    clip->reverse = g_str_has_suffix(text_of(tag, "direction"), "reverse");
    clip->ping_pong = g_str_has_prefix(text_of(tag, "direction"), "pingpong");
    clip->passes = CLAMP(number_of(tag, "repeat"), 0, MAX_PASSES);
    /* Any other user data is the artist's own. */
    sheet_clip_set_ending(clip, text_of(tag, "data"));
    return TRUE;
}

static gboolean read_cel(Sheet *sheet, const json_t *cel, GError **error)
{
    guint frame = (guint)number_of(cel, "frame");
    g_auto(GStrv) names = g_strsplit(text_of(cel, "data"), ",", -1);
    for (char **name = names; *name && frame < sheet->frames->len; name++) {
        if (!*g_strstrip(*name))
            continue;
        int event = sheet_event(sheet, *name);
        if (event < 0)
            return fail(error, sheet->path,
                        "its cels' user data name over %d events; clear some, such as '%.80s'",
                        DN_SPRITE_MAX_EVENTS, *name);
        sheet_frame(sheet, frame)->events |= 1U << event;
    }
    return TRUE;
}

/* A key lasts until the next, whatever their order in the file. NULL before the first. */
static const json_t **keys_by_frame(const Sheet *sheet, const json_t *slice)
{
    const json_t *keys = json_object_get(slice, "keys");
    const json_t **by_frame = g_new0(const json_t *, sheet->frames->len);
    for (size_t i = 0; i < json_array_size(keys); i++) {
        guint frame = (guint)number_of(json_array_get(keys, i), "frame");
        if (frame < sheet->frames->len)
            by_frame[frame] = json_array_get(keys, i);
    }
    for (guint i = 1; i < sheet->frames->len; i++)
        by_frame[i] = by_frame[i] ? by_frame[i] : by_frame[i - 1];
    return by_frame;
}

static void set_pivot(SheetFrame *frame, const json_t *key)
{
    PixelBox bounds = box_of(key, "bounds"), pivot = box_of(key, "pivot");
    bool given = json_object_get(key, "pivot");
    frame->has_pivot = true;
    frame->pivot_x = bounds.x + (given ? pivot.x : bounds.width / 2);
    frame->pivot_y = bounds.y + (given ? pivot.y : bounds.height / 2);
}

static gboolean read_slice(Sheet *sheet, const json_t *slice, GError **error)
{
    const char *name = text_of(slice, "name");
    bool is_pivot = g_ascii_strcasecmp(name, "pivot") == 0;
    int box = is_pivot ? 0 : sheet_box(sheet, *name ? name : "slice");
    if (box < 0)
        return fail(error, sheet->path, "a sprite has at most %d slices; remove '%.80s'",
                    DN_SPRITE_MAX_BOXES, name);
    g_autofree const json_t **keys = keys_by_frame(sheet, slice);
    for (guint i = 0; i < sheet->frames->len; i++) {
        SheetFrame *frame = sheet_frame(sheet, i);
        PixelBox bounds = box_of(keys[i], "bounds");
        if (bounds.width <= 0 || bounds.height <= 0)
            continue;
        if (is_pivot || (!frame->has_pivot && json_object_get(keys[i], "pivot")))
            set_pivot(frame, keys[i]);
        /* Aseprite has no way to hide a slice for a while but to drag it off the canvas. */
        if (!is_pivot && bounds.x < frame->cell_width && bounds.x + bounds.width > 0 &&
            bounds.y < frame->cell_height && bounds.y + bounds.height > 0)
            frame->boxes[box] = bounds;
    }
    return TRUE;
}

static gboolean read_each(Sheet *sheet, const json_t *object, const char *key,
                          gboolean (*read)(Sheet *, const json_t *, GError **), GError **error)
{
    const json_t *list = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!read(sheet, json_array_get(list, i), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_layer(Sheet *sheet, const json_t *layer, GError **error)
{
    return read_each(sheet, layer, "cels", read_cel, error);
}

Sheet *sheet_read_json(const char *path, GError **error)
{
    g_autoptr(json_t) root = load(path, error);
    if (!root)
        return NULL;
    if (!has_frames(root)) {
        fail(error, path, "it lists no frames; in Aseprite use File > Export Sprite Sheet");
        return NULL;
    }
    g_autoptr(Sheet) sheet = sheet_new(path);
    g_autoptr(Guard) guard = guard_begin(path, "sheet", MAX_JSON_BYTES);
    const json_t *meta = json_object_get(root, "meta");
    bool read = read_frames(sheet, root, error) &&
                read_each(sheet, meta, "frameTags", read_tag, error) &&
                read_each(sheet, meta, "layers", read_layer, error) &&
                read_each(sheet, meta, "slices", read_slice, error);
    return read ? g_steal_pointer(&sheet) : NULL;
}
