#include "emulator/capture.h"

#include <lzo/lzo1x.h>
#include <string.h>

#include "base/bytes.h"
#include "base/error.h"
#include "emulator/state.h"

enum {
    ATOM_HEADER_SIZE = 8,
    FRAME_HEADER_SIZE = 2, /* Before the CamStudio codec's LZO data. */
    HRES_WIDE = 1,
    HRES_DOUBLE = 2,
    INTERLACE_DOUBLE = 3,
};

typedef struct Span {
    const guint8 *start;
    gsize size;
} Span;

/* In Mednafen's QuickTime file each field's picture is followed by its sound. */
struct CaptureFile {
    GMappedFile *file;
    guint width, height, fields;
    Span index, sizes, offsets;
    guint offset_size;
};

gboolean video_mode_of_state(const Settings *settings, GBytes *packed, VideoMode *mode,
                             GError **error)
{
    if (settings->rom) {
        *mode = settings_captured_size(settings);
        return TRUE;
    }
    g_autoptr(State) state = state_unpack(packed, error);
    if (!state)
        return FALSE;
    const guint8 *across = state_variable(state, "VDP2", "HRes", 1);
    const guint8 *down = state_variable(state, "VDP2", "VRes", 1);
    const guint8 *interlace = state_variable(state, "VDP2", "InterlaceMode", 1);
    if (!across || !down || !interlace)
        return fail(error, "mednafen", "does not save its video mode; use Mednafen 1.29");
    mode->width = (*across & HRES_WIDE ? 352 : 320) * (*across & HRES_DOUBLE ? 2 : 1);
    mode->height = (224 + 16 * MIN(*down, 2)) * (*interlace == INTERLACE_DOUBLE ? 2 : 1);
    return TRUE;
}

/* The contents of the first atom of `type`; empty if there is none. */
static Span find_atom(Span parent, const char *type)
{
    while (parent.size >= 2 * ATOM_HEADER_SIZE) {
        guint64 size = get_u32(parent.start);
        if (size == 1)
            size = (guint64)get_u32(parent.start + 8) << 32 | get_u32(parent.start + 12);
        if (size < ATOM_HEADER_SIZE || size > parent.size)
            break;
        if (memcmp(parent.start + 4, type, 4) == 0)
            return (Span){ parent.start + ATOM_HEADER_SIZE, size - ATOM_HEADER_SIZE };
        parent = (Span){ parent.start + size, parent.size - size };
    }
    return (Span){ 0 };
}

static Span whole_file(const CaptureFile *capture)
{
    return (Span){ (const guint8 *)g_mapped_file_get_contents(capture->file),
                   g_mapped_file_get_length(capture->file) };
}

CaptureFile *capture_open(Machine *machine, GError **error)
{
    machine_stop(machine);
    g_autofree char *path = process_movie_path(machine->process);
    GMappedFile *file = g_mapped_file_new(path, FALSE, error);
    if (!file)
        return NULL;
    g_autoptr(CaptureFile) capture = g_new0(CaptureFile, 1);
    capture->file = file;
    capture->width = settings_captured_size(&machine->settings).width;
    capture->height = settings_captured_size(&machine->settings).height;
    capture->index = find_atom(whole_file(capture), "moov");

    Span tables = capture->index;
    for (const char *type = "trakmdiaminfstbl"; *type; type += 4)
        tables = find_atom(tables, type);
    capture->sizes = find_atom(tables, "stsz");
    capture->offset_size = find_atom(tables, "co64").size ? 8 : 4;
    capture->offsets = find_atom(tables, capture->offset_size == 8 ? "co64" : "stco");
    capture->fields =
        capture->offsets.size && capture->sizes.size ? get_u32(capture->offsets.start + 4) : 0;
    if (capture->fields < machine->fields_run || lzo_init() != LZO_E_OK) {
        fail(error, path, "Mednafen could not finish its recording; is the disk full?");
        return NULL;
    }
    return g_steal_pointer(&capture);
}

void capture_free(CaptureFile *capture)
{
    g_mapped_file_unref(capture->file);
    g_free(capture);
}

static Span find_picture(const CaptureFile *capture, guint field)
{
    if (field == capture->fields)
        return (Span){ capture->index.start - ATOM_HEADER_SIZE, 0 };
    const guint8 *entry = capture->offsets.start + 8 + (gsize)field * capture->offset_size;
    guint64 offset = get_u32(entry);
    if (capture->offset_size == 8)
        offset = offset << 32 | get_u32(entry + 4);
    return (Span){ whole_file(capture).start + offset,
                   get_u32(capture->sizes.start + 12 + (gsize)field * 4) };
}

GdkPixbuf *capture_picture(const CaptureFile *capture, guint field, VideoMode mode)
{
    Span packed = find_picture(capture, field);
    lzo_uint size = (gsize)capture->width * capture->height * 3;
    g_autofree guint8 *upside_down_bgr = g_malloc0(size);
    lzo1x_decompress_safe(packed.start + FRAME_HEADER_SIZE, packed.size - FRAME_HEADER_SIZE,
                          upside_down_bgr, &size, NULL);

    guint x_step = capture->width / mode.width, y_step = MAX(capture->height / mode.height, 1);
    mode.height = MIN(mode.height, capture->height);
    guint left = (capture->width - mode.width * x_step) / 2;
    guint top = (capture->height - mode.height * y_step) / 2;
    GdkPixbuf *picture = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, mode.width, mode.height);
    for (guint y = 0; y < mode.height; y++) {
        guint8 *to = gdk_pixbuf_get_pixels(picture) + y * gdk_pixbuf_get_rowstride(picture);
        const guint8 *from = upside_down_bgr +
                             ((capture->height - 1 - top - y * y_step) * capture->width + left) * 3;
        for (guint x = 0; x < mode.width; x++, from += 3 * x_step)
            for (int channel = 2; channel >= 0; channel--)
                *to++ = from[channel];
    }
    return picture;
}

const guint8 *capture_sound(const CaptureFile *capture, guint field, gsize *size)
{
    Span picture = find_picture(capture, field);
    const guint8 *sound = picture.start + picture.size;
    *size = find_picture(capture, field + 1).start - sound;
    return sound;
}
