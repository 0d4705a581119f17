#include "import/outline.h"

#include "base/error.h"
#include "base/file.h"
#include "base/guard.h"
#include "base/path.h"
#include "import/image.h"

#include <librsvg/rsvg.h>
#include <potracelib.h>

/* Only newer versions of librsvg define this for their own type. */
typedef RsvgHandle Svg;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Svg, g_object_unref)

enum {
    PREVIEW_SIDE = 512,
    BAND_AREA = 8 << 20,
    WORD_BITS = 8 * sizeof(potrace_word),
    SPECK_AREA = 8,
    MIN_CONTRAST = 24,
};

/* Potrace's own 1.0 puts corners in wide curves. */
static const double corner_threshold = 1.15;

/* Which pixels are solid. */
typedef struct Ink {
    int threshold; /* Of brightness; 0 if opacity alone decides. */
    bool is_dark;
} Ink;

static int brightness(Rgba c)
{
    return (2 * c.r + 5 * c.g + c.b) / 8;
}

static Ink choose_ink(const Image *image)
{
    gsize area = (gsize)image->width * image->height, holes = 0;
    int darkest = 255, lightest = 0;
    for (gsize i = 0; i < area; i++) {
        holes += rgba_is_hole(image->pixels[i]);
        darkest = MIN(darkest, brightness(image->pixels[i]));
        lightest = MAX(lightest, brightness(image->pixels[i]));
    }
    /* A page's own border may leave a line of clear pixels. */
    if (holes > area / 100 || lightest - darkest < MIN_CONTRAST)
        return (Ink){ 0 };
    int threshold = (darkest + lightest + 1) / 2, light = 0;
    for (int x = 0; x < image->width; x++)
        light += brightness(image->pixels[x]) >= threshold;
    return (Ink){ threshold, .is_dark = light * 2 >= image->width };
}

static potrace_bitmap_t bitmap_make(int width, int height)
{
    int stride = (width + WORD_BITS - 1) / WORD_BITS;
    return (potrace_bitmap_t){ width, height, stride,
                               g_new0(potrace_word, (gsize)stride * height) };
}

static void bitmap_fill(potrace_bitmap_t *bitmap, int top, const Image *band, Ink ink)
{
    const Rgba *pixel = band->pixels;
    for (int y = top; y < top + band->height; y++) {
        potrace_word *row = bitmap->map + (gsize)y * bitmap->dy;
        for (int x = 0; x < band->width; x++, pixel++)
            if (!rgba_is_hole(*pixel) && (brightness(*pixel) < ink.threshold) == ink.is_dark)
                row[x / WORD_BITS] |= (potrace_word)1 << (WORD_BITS - 1 - x % WORD_BITS);
    }
}

static double enlargement(double width, double height)
{
    return ceil(OUTLINE_MIN_SIDE / MAX(width, height));
}

static gboolean read_picture(const char *path, potrace_bitmap_t *bitmap, float *scale,
                             GError **error)
{
    g_autoptr(Image) image = image_load(path, error);
    if (!image)
        return FALSE;
    *bitmap = bitmap_make(image->width, image->height);
    *scale = (float)enlargement(image->width, image->height);
    bitmap_fill(bitmap, 0, image, choose_ink(image));
    return TRUE;
}

static gboolean fail_drawing(GError **error, const char *path, GError *cause)
{
    return fail(error, path, "the drawing cannot be read (%s); save it again as plain SVG",
                g_strstrip(g_strdelimit(cause->message, "\n", ' ')));
}

/* Some rows of the drawing, at the size of `page`. */
static Image *render_band(RsvgHandle *svg, RsvgRectangle page, int top, int rows, GError **error)
{
    g_autoptr(Image) band = image_new((int)page.width, rows);
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (guint8 *)band->pixels, CAIRO_FORMAT_ARGB32, band->width, rows, band->width * 4);
    cairo_t *cairo = cairo_create(surface);
    cairo_translate(cairo, 0, -top);
    gboolean drawn = rsvg_handle_render_document(svg, cairo, &page, error);
    cairo_destroy(cairo);
    cairo_surface_destroy(surface);
    for (gsize i = 0; i < (gsize)band->width * rows; i++) {
        guint32 argb;
        memcpy(&argb, &band->pixels[i], sizeof argb);
        band->pixels[i] = (Rgba){ argb >> 16, argb >> 8, argb, argb >> 24 };
    }
    return drawn ? g_steal_pointer(&band) : NULL;
}

static RsvgRectangle scale_page(RsvgRectangle page, double scale)
{
    return (RsvgRectangle){ 0, 0, MAX(round(page.width * scale), 1),
                            MAX(round(page.height * scale), 1) };
}

static RsvgRectangle measure_page(RsvgHandle *svg)
{
    RsvgRectangle page = { 0 };
    gboolean has_view_box;
    if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &page.width, &page.height))
        return page;
    rsvg_handle_get_intrinsic_dimensions(svg, NULL, NULL, NULL, NULL, &has_view_box, &page);
    if (has_view_box)
        return page;
    RsvgRectangle ink = { 0 }, room = { 0, 0, OUTLINE_MIN_SIDE, OUTLINE_MIN_SIDE };
    rsvg_handle_get_geometry_for_layer(svg, NULL, &room, &ink, NULL, NULL);
    return (RsvgRectangle){ 0, 0, ink.x + ink.width, ink.y + ink.height };
}

static gboolean render_page(RsvgHandle *svg, RsvgRectangle page, potrace_bitmap_t *bitmap,
                            GError **error)
{
    double side = MAX(page.width, page.height);
    RsvgRectangle small = scale_page(page, PREVIEW_SIDE / side);
    g_autoptr(Image) preview = render_band(svg, small, 0, (int)small.height, error);
    if (!preview)
        return FALSE;
    Ink ink = choose_ink(preview);
    double most = MIN(OUTLINE_MAX_SIDE / side, sqrt(OUTLINE_MAX_AREA / page.width / page.height));
    page = scale_page(page, MIN(enlargement(page.width, page.height), most));
    *bitmap = bitmap_make((int)page.width, (int)page.height);
    int rows = BAND_AREA / bitmap->w;
    for (int top = 0; top < bitmap->h; top += rows) {
        g_autoptr(Image) band = render_band(svg, page, top, MIN(rows, bitmap->h - top), error);
        if (!band)
            return FALSE;
        bitmap_fill(bitmap, top, band, ink);
    }
    return TRUE;
}

/* Librsvg draws it, so strokes, text, clones and clipping all count as they look. */
static gboolean read_drawing(const char *path, potrace_bitmap_t *bitmap, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    if (!bytes)
        return FALSE;
    gsize size;
    const guint8 *data = g_bytes_get_data(bytes, &size);
    if (size == 0)
        return fail(error, path, "the drawing is empty; save it again");
    g_autoptr(Guard) guard = guard_begin(path, "drawing", size + 10 * GUARD_BYTES_A_SECOND);
    g_autoptr(GError) cause = NULL;
    g_autoptr(Svg) svg = rsvg_handle_new_from_data(data, size, &cause);
    if (!svg)
        return fail_drawing(error, path, cause);
    rsvg_handle_set_dpi(svg, 96);
    RsvgRectangle page = measure_page(svg);
    if (!(page.width > 0 && page.height > 0 && isnormal(page.width * page.height)))
        return fail(error, path, "the drawing's page has no size; give it a width and a height");
    return render_page(svg, page, bitmap, &cause) || fail_drawing(error, path, cause);
}

static Vec2 offset(potrace_dpoint_t to, potrace_dpoint_t from, float scale)
{
    return (Vec2){ (float)(to.x - from.x) * scale, (float)(to.y - from.y) * scale };
}

/* Potrace's pieces run from the middle of one side of a polygon to the middle of the next. */
static void add_ring(GArray *points, const potrace_path_t *ring, float scale)
{
    const potrace_curve_t *curve = &ring->curve;
    const potrace_dpoint_t origin = { 0 };
    guint first = points->len;
    for (int i = 0; i < curve->n; i++) {
        int next = (i + 1) % curve->n;
        const potrace_dpoint_t *piece = curve->c[i];
        bool curve_ends = curve->tag[i] == POTRACE_CURVETO;
        bool curve_begins = curve->tag[next] == POTRACE_CURVETO;
        OutlinePoint corner = { .at = offset(piece[1], origin, scale) };
        OutlinePoint joint = { .at = offset(piece[2], origin, scale) };
        if (curve_ends)
            joint.in = offset(piece[1], piece[2], scale);
        else
            g_array_append_val(points, corner);
        if (curve_begins)
            joint.out = offset(curve->c[next][0], piece[2], scale);
        if (curve_ends || curve_begins)
            g_array_append_val(points, joint);
    }
    g_array_index(points, OutlinePoint, first).begins_ring = true;
    g_array_index(points, OutlinePoint, first).is_hole = ring->sign == '-';
}

static GArray *trace(const char *path, const potrace_bitmap_t *bitmap, float scale)
{
    g_autoptr(Guard) guard = guard_begin(path, "picture", (guint64)bitmap->w * bitmap->h / 8);
    potrace_param_t *settings = potrace_param_default();
    settings->turdsize = (int)(SPECK_AREA / scale / scale);
    settings->alphamax = corner_threshold;
    settings->opttolerance = 0.5 / scale;
    potrace_state_t *traced = potrace_trace(settings, bitmap);
    if (!traced || traced->status != POTRACE_STATUS_OK)
        abort(); /* It has no memory, which the guard reports. */
    GArray *points = g_array_new(FALSE, FALSE, sizeof(OutlinePoint));
    for (const potrace_path_t *ring = traced->plist; ring; ring = ring->next)
        add_ring(points, ring, scale);
    potrace_state_free(traced);
    potrace_param_free(settings);
    return points;
}

GArray *outline_load(const char *path, Vec2 *size, GError **error)
{
    potrace_bitmap_t bitmap = { 0 };
    float scale = 1;
    gboolean read = path_has_extension(path, "svg svgz")
                        ? read_drawing(path, &bitmap, error)
                        : read_picture(path, &bitmap, &scale, error);
    g_autoptr(GArray) points = read ? trace(path, &bitmap, scale) : NULL;
    *size = (Vec2){ (float)bitmap.w * scale, (float)bitmap.h * scale };
    g_free(bitmap.map);
    if (!points)
        return NULL;
    if (points->len == 0)
        fail(error, path, "it shows nothing solid; draw the ground on a clear or plain background");
    else if (points->len > OUTLINE_MAX_POINTS)
        fail(error, path,
             "its outline has %u points, and the limit is %d; use a plainer silhouette",
             points->len, OUTLINE_MAX_POINTS);
    else
        return g_steal_pointer(&points);
    return NULL;
}
