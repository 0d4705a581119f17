#include "compile/sprite/write.h"

#include "base/bytes.h"
#include "base/error.h"
#include "format/vdp2.h"

enum { MAX_REACH = 8192 };

#define SET_16(field, value) patch_u16(out, offsetof(DnSprite, field), value)
/* Points a field at what is put next. */
#define BEGIN(field) patch_u32(out, offsetof(DnSprite, field), put_align(out, 4))

static bool put_box(GByteArray *out, PixelBox box)
{
    if (!box.width || !box.height)
        box = (PixelBox){ 0 };
    put_u16(out, box.x);
    put_u16(out, box.y);
    put_u16(out, box.width);
    put_u16(out, box.height);
    return MIN(box.x, box.y) >= -MAX_REACH &&
           MAX(box.x + box.width, box.y + box.height) <= MAX_REACH;
}

static bool put_pieces(GByteArray *out, const Texels *texels)
{
    bool near = true;
    double reach = 0;
    for (guint i = 0; i < texels->pieces->len; i++) {
        const Piece *piece = &g_array_index(texels->pieces, Piece, i);
        guint texture = piece->texture;
        if (piece->size && !texels->slot_count)
            texture = (texels->address + g_array_index(texels->offsets, guint32, texture)) /
                      DN_VDP1_ADDRESS_UNIT;
        near &= put_box(out, piece->box);
        put_u16(out, texture);
        put_u16(out, piece->size);
        put_u16(out, piece->more);
        put_u16(out, piece->next);
        PixelBox box = piece->box;
        reach = fmax(reach, hypot(MAX(-box.x, box.x + box.width), MAX(-box.y, box.y + box.height)));
    }
    SET_16(reach, (guint32)reach + 1);
    return near;
}

static bool put_boxes(GByteArray *out, const Sheet *sheet)
{
    bool near = true;
    SET_16(box_count, sheet->boxes->len);
    BEGIN(boxes);
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SheetFrame *frame = sheet_frame(sheet, i);
        for (guint j = 0; j < sheet->boxes->len; j++) {
            PixelBox box = frame->boxes[j];
            near &= put_box(out, (PixelBox){ box.x - frame->pivot_x, box.y - frame->pivot_y,
                                             box.width, box.height });
        }
    }
    return near;
}

static void set_bounds(GByteArray *out, const Sheet *sheet)
{
    int left = G_MAXINT, top = G_MAXINT, right = G_MININT, bottom = G_MININT;
    for (guint i = 0; i < sheet->frames->len; i++) {
        const SheetFrame *frame = sheet_frame(sheet, i);
        PixelBox ink = image_ink(frame->picture);
        int x = ink.x + frame->x - frame->pivot_x, y = ink.y + frame->y - frame->pivot_y;
        if (!ink.width)
            continue;
        left = MIN(left, x);
        top = MIN(top, y);
        right = MAX(right, x + ink.width);
        bottom = MAX(bottom, y + ink.height);
    }
    if (left > right)
        return;
    SET_16(bounds.x, left);
    SET_16(bounds.y, top);
    SET_16(bounds.width, right - left);
    SET_16(bounds.height, bottom - top);
}

static void put_colours(GByteArray *out, const SpriteColours *colours)
{
    SET_16(mode, colours_mode(colours) | DN_MODE_NO_END_CODES);
    SET_16(colour, colours->first | DN_PIXEL_SOLID);
    SET_16(colour_count, colours->palette.count);
    SET_16(bank_size, colours->bank_size);
    SET_16(first_tint, colours->first_tint);
    SET_16(tint_count, colours->tint_count);
}

static void put_streaming(GByteArray *out, const Texels *texels)
{
    SET_16(slot_count, texels->slot_count);
    SET_16(first_slot, texels->address / DN_VDP1_ADDRESS_UNIT);
    SET_16(slot_size, texels->largest / DN_VDP1_ADDRESS_UNIT);
    BEGIN(sources);
    for (guint i = 0; i < texels->offsets->len; i++) {
        put_u32(out, g_array_index(texels->offsets, guint32, i));
        put_u32(out, 0);
    }
    BEGIN(slots);
    put_zeros(out, texels->slot_count * sizeof(DnSpriteSlot));
    if (texels->in_high_ram) {
        BEGIN(own_texels);
        put_bytes(out, texels->bytes->data, texels->bytes->len);
    }
}

/* Appends a name, and points the word at `reference` to it. */
static void put_name(GByteArray *out, gsize reference, const char *name)
{
    patch_u32(out, reference, out->len);
    put_bytes(out, name, strlen(name) + 1);
}

static void put_timeline(GByteArray *out, const Sheet *sheet, const Timeline *timeline)
{
    BEGIN(steps);
    for (guint i = 0; i < timeline->steps->len; i++) {
        const Step *step = &g_array_index(timeline->steps, Step, i);
        /* Rounded down as a game's step is, so that 100 ms are six sixtieths and not seven. */
        double sixtieths = step->seconds * 60;
        bool whole = fabs(sixtieths - round(sixtieths)) < 0.045 && sixtieths > 0.5;
        put_u32(out, whole ? (guint32)lround(sixtieths) * (65536 / 60)
                           : (guint32)lround(step->seconds * 65536));
        put_u32(out, step->events);
        put_u16(out, step->frame);
        put_u16(out, 0);
    }
    SET_16(clip_count, timeline->stretches->len);
    SET_16(event_count, sheet->events->len);
    BEGIN(clips);
    gsize clips = out->len;
    for (guint i = 0; i < timeline->stretches->len; i++) {
        const Stretch *stretch = &g_array_index(timeline->stretches, Stretch, i);
        put_u32(out, 0);
        put_u16(out, stretch->first_step);
        put_u16(out, stretch->step_count);
        put_u16(out, stretch->next);
        put_u16(out, 0);
    }
    BEGIN(names);
    gsize names = out->len;
    put_zeros(out, (sheet->events->len + sheet->boxes->len) * sizeof(guint32));
    for (guint i = 0; i < sheet->clips->len; i++)
        put_name(out, clips + i * sizeof(DnSpriteClip), sheet_clip(sheet, i)->name);
    for (guint i = 0; i < sheet->events->len; i++, names += sizeof(guint32))
        put_name(out, names, sheet->events->pdata[i]);
    for (guint i = 0; i < sheet->boxes->len; i++, names += sizeof(guint32))
        put_name(out, names, sheet->boxes->pdata[i]);
}

GByteArray *sprite_write(const Sheet *sheet, const Timeline *timeline, const SpriteColours *colours,
                         const Texels *texels, GError **error)
{
    g_autoptr(GByteArray) out = g_byte_array_new();
    put_zeros(out, sizeof(DnSprite));
    patch_u32(out, offsetof(DnSprite, magic), DN_SPRITE_MAGIC);
    SET_16(version, DN_SPRITE_VERSION);
    SET_16(frame_count, sheet->frames->len);
    bool simple = !texels->shrink && !texels->slot_count && texels->most_pieces == 1;
    SET_16(simple_frames, simple ? sheet->frames->len : 0);
    SET_16(shrink, texels->shrink);
    if (!put_pieces(out, texels) || !put_boxes(out, sheet)) {
        fail(error, sheet->path, "a frame or box reaches over %d pixels from its pivot; move it",
             MAX_REACH);
        return NULL;
    }
    set_bounds(out, sheet);
    put_colours(out, colours);
    if (texels->slot_count)
        put_streaming(out, texels);
    if (timeline)
        put_timeline(out, sheet, timeline);
    put_align(out, 4);
    return g_steal_pointer(&out);
}
