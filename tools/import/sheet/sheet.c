#include "import/sheet/sheet.h"

#include "base/error.h"

static void frame_clear(void *frame)
{
    image_free(((SheetFrame *)frame)->picture);
}

static void clip_clear(void *pointer)
{
    SheetClip *clip = pointer;
    g_free(clip->name);
    g_free(clip->next);
}

Sheet *sheet_new(const char *path)
{
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){ .path = g_strdup(path),
                      .frames = g_array_new(FALSE, FALSE, sizeof(SheetFrame)),
                      .clips = g_array_new(FALSE, FALSE, sizeof(SheetClip)),
                      .events = g_ptr_array_new_with_free_func(g_free),
                      .boxes = g_ptr_array_new_with_free_func(g_free) };
    g_array_set_clear_func(sheet->frames, frame_clear);
    g_array_set_clear_func(sheet->clips, clip_clear);
    return sheet;
}

void sheet_free(Sheet *sheet)
{
    g_array_unref(sheet->frames);
    g_array_unref(sheet->clips);
    g_ptr_array_unref(sheet->events);
    g_ptr_array_unref(sheet->boxes);
    g_free(sheet->path);
    g_free(sheet);
}

SheetFrame *sheet_add_frame(Sheet *sheet, const Image *image, PixelBox area, GError **error)
{
    sheet->pixels += (gsize)area.width * area.height;
    if (sheet->frames->len == DN_SPRITE_MAX_FRAMES)
        fail(error, sheet->path, "a sprite has at most %d frames; split it in two",
             DN_SPRITE_MAX_FRAMES);
    else if (MAX(area.width, area.height) > DN_SPRITE_MAX_SIDE)
        fail(error, sheet->path,
             "a frame of %dx%d is over %d pixels a side; give its 'grid', or make it a 'map'",
             area.width, area.height, DN_SPRITE_MAX_SIDE);
    else if (sheet->pixels > SHEET_MAX_PIXELS)
        fail(error, sheet->path, "its frames have over %d million pixels; scale them down",
             SHEET_MAX_PIXELS >> 20);
    else {
        SheetFrame frame = { image_crop(image, area), .cell_width = area.width,
                             .cell_height = area.height };
        g_array_append_val(sheet->frames, frame);
        return sheet_frame(sheet, sheet->frames->len - 1);
    }
    return NULL;
}

SheetClip *sheet_add_clip(Sheet *sheet, const char *name, guint first, guint last, GError **error)
{
    guint number = sheet->clips->len;
    if (number == DN_SPRITE_MAX_CLIPS) {
        fail(error, sheet->path, "a sprite has at most %d clips; split it in two",
             DN_SPRITE_MAX_CLIPS);
        return NULL;
    }
    int same = sheet_find_clip(sheet, name);
    bool usable = *name && (same < 0 || !g_str_equal(sheet_clip(sheet, same)->name, name));
    SheetClip clip = { usable ? g_strdup(name)
                              : g_strdup_printf("%s %u", *name ? name : "clip", number + 1),
                       .first = first, .last = last };
    g_array_append_val(sheet->clips, clip);
    return sheet_clip(sheet, number);
}

int sheet_find_clip(const Sheet *sheet, const char *name)
{
    int found = -1;
    for (guint i = sheet->clips->len; i-- > 0;) {
        const char *own = sheet_clip(sheet, i)->name;
        if (g_ascii_strcasecmp(own, name) == 0 && (found < 0 || g_str_equal(own, name)))
            found = (int)i;
    }
    return found;
}

static int number_of(GPtrArray *names, const char *name, guint limit)
{
    guint index;
    if (g_ptr_array_find_with_equal_func(names, name, g_str_equal, &index))
        return (int)index;
    if (names->len == limit)
        return -1;
    g_ptr_array_add(names, g_strdup(name));
    return (int)names->len - 1;
}

int sheet_event(Sheet *sheet, const char *name)
{
    return number_of(sheet->events, name, DN_SPRITE_MAX_EVENTS);
}

int sheet_box(Sheet *sheet, const char *name)
{
    return number_of(sheet->boxes, name, DN_SPRITE_MAX_BOXES);
}

bool sheet_clip_set_ending(SheetClip *clip, const char *words)
{
    g_auto(GStrv) parts = g_regex_split_simple("^\\s*(?:(loop|once)|then\\s+(.*\\S))\\s*$", words,
                                               G_REGEX_CASELESS, 0);
    if (g_strv_length(parts) < 3)
        return false;
    g_free(clip->next);
    clip->next = *parts[1] ? NULL : g_strdup(parts[2]);
    if (g_ascii_strcasecmp(parts[1], "loop") == 0)
        clip->passes = 0;
    else if (!clip->passes)
        clip->passes = clip->ping_pong ? 2 : 1;
    return true;
}

Image *image_crop(const Image *image, PixelBox area)
{
    Image *part = image_new(area.width, area.height);
    int left = MAX(area.x, 0), right = MIN(area.x + area.width, image->width);
    for (int y = MAX(area.y, 0); left < right && y < MIN(area.y + area.height, image->height); y++)
        memcpy(part->pixels + (gsize)(y - area.y) * area.width + (left - area.x),
               image->pixels + (gsize)y * image->width + left, (right - left) * sizeof(Rgba));
    return part;
}

PixelBox image_ink(const Image *image)
{
    int left = image->width, top = image->height, right = 0, bottom = 0;
    const Rgba *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            if (rgba_is_hole(*pixel++))
                continue;
            left = MIN(left, x);
            right = MAX(right, x + 1);
            top = MIN(top, y);
            bottom = y + 1;
        }
    }
    return right ? (PixelBox){ left, top, right - left, bottom - top } : (PixelBox){ 0 };
}
