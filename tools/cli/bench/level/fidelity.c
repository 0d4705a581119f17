#include "cli/bench/level/fidelity.h"

#include "base/bytes.h"
#include "base/error.h"
#include "cli/bench/level/reference.h"
#include "cli/bench/level/shown.h"
#include "compile/level/tour.h"
#include "compile/level/winding.h"
#include "format/vdp1.h"

#define SURFACE_PIXELS 2.0F  /* A quad is the true surface if it passes within this of it, */
#define SURFACE_METRES 0.02F /* or this. */

enum { FIELDS_A_FRAME = 2, BUFFER_WIDTH = 512, BUFFER_HEIGHT = 256, RGB_PIXEL = 0x8000 };

/*
 * The first shot is for a frame's list, just after VDP1 starts on it, and the second for its
 * picture. A late frame upsets the timing of a pair, which is then taken again.
 */
gboolean photographer_watch(const Run *run, const void *data)
{
    Photographer *photographer = (Photographer *)data;
    guint count = run->frames->len;
    if (count < 2 || run_frame(run, count - 1)->field != run->fields ||
        run->fields < photographer->due_field)
        return FALSE;
    if (run->fields == photographer->due_field &&
        run_frame(run, count - 2)->field + FIELDS_A_FRAME == run->fields)
        photographer->taken++;
    if (photographer->taken < FIDELITY_FRAMES && run->fields >= (2 * photographer->taken + 1) *
                                                                    photographer->fields /
                                                                    (2 * FIDELITY_FRAMES)) {
        photographer->due_field = run->fields + 2 * FIELDS_A_FRAME;
        script_add_command(photographer->script, run->fields + FIELDS_A_FRAME, "shot", NULL);
        script_add_command(photographer->script, photographer->due_field, "shot", NULL);
    }
    return FALSE;
}

typedef struct Frame {
    Camera camera;
    float clear; /* The depth at which the fading band begins. */
    const GArray *faces;
    const guint16 *buffer;
    const GdkPixbuf *picture;
    TracedPixel *traced;
    int *shown;
} Frame;

static bool is_at(const CompiledFace *face, const TracedPixel *traced)
{
    if (isinf(traced->depth))
        return false;
    Vec3 normal = vec3_normalize(face_area_vector(face));
    Box bounds = box_empty();
    float low = INFINITY, high = -INFINITY; /* A quad may be bent. */
    for (int i = 0; i < 4; i++) {
        float height = vec3_dot(normal, vec3_sub(face->corners[i], traced->point));
        low = MIN(low, height);
        high = MAX(high, height);
        bounds = box_include(bounds, face->corners[i]);
    }
    float tolerance = MAX(SURFACE_PIXELS * traced->depth / FOCAL_LENGTH, SURFACE_METRES);
    /* Seen from the side, a quad's last pixel spans much of the next quad in its plane. */
    return low <= tolerance && high >= -tolerance &&
           box_holds(box_grown(bounds, tolerance + box_length(bounds)), traced->point);
}

/* Where the line of sight meets the face, within the face's own range of depths. */
static float shown_depth(const Frame *frame, const CompiledFace *face, int x, int y)
{
    Ray ray = camera_ray(&frame->camera, (Vec2){ (float)x + 0.5F, (float)y + 0.5F });
    Vec3 normal = face_area_vector(face);
    float distance =
        vec3_dot(normal, vec3_sub(face->corners[0], ray.origin)) / vec3_dot(normal, ray.direction);
    float depth = distance * vec3_dot(ray.direction, frame->camera.forward);
    float nearest = INFINITY, farthest = 0;
    for (int i = 0; i < 4; i++) {
        nearest = MIN(nearest, camera_depth(&frame->camera, face->corners[i]));
        farthest = MAX(farthest, camera_depth(&frame->camera, face->corners[i]));
    }
    return fmaxf(nearest, fminf(depth, farthest));
}

/* The pixel and its eight neighbours: VDP1 rounds corners, and draws all that an edge touches. */
static const TracedPixel *neighbour(const Frame *frame, int x, int y, int which)
{
    return &frame->traced[CLAMP(y + which / 3 - 1, 0, SCREEN_HEIGHT - 1) * SCREEN_WIDTH +
                          CLAMP(x + which % 3 - 1, 0, SCREEN_WIDTH - 1)];
}

static Verdict judge_undrawn(const Frame *frame, int x, int y)
{
    bool is_solid = true, is_cut_out = true;
    for (int i = 0; i < 9; i++) {
        const TracedPixel *near = neighbour(frame, x, y, i);
        bool is_there = near->depth < frame->clear && !near->is_ground;
        is_solid &= is_there && near->is_solid;
        is_cut_out &= is_there;
    }
    return is_solid ? VERDICT_BACKGROUND : is_cut_out ? VERDICT_CUT_OUT : VERDICT_RIGHT;
}

static Verdict judge(const Frame *frame, int x, int y)
{
    const TracedPixel *traced = &frame->traced[y * SCREEN_WIDTH + x];
    bool is_sky = isinf(traced->depth);
    if (!is_sky && traced->depth >= frame->clear)
        return VERDICT_FADING;
    if (frame->buffer[y * BUFFER_WIDTH + x] == 0)
        return is_sky ? VERDICT_SKY : judge_undrawn(frame, x, y);

    int index = frame->shown[y * SCREEN_WIDTH + x];
    if (index == SHOWN_NOTHING) /* VDP1 drew a pixel beyond the edge that we found. */
        return is_sky ? VERDICT_SKY : VERDICT_RIGHT;
    if (index == SHOWN_UNKNOWN)
        return VERDICT_UNKNOWN;
    const CompiledFace *face = &g_array_index(frame->faces, CompiledFace, index);
    float depth = shown_depth(frame, face, x, y);
    if (is_sky && depth >= frame->clear)
        return VERDICT_FADING;
    for (int i = 0; i < 9; i++)
        if (is_at(face, neighbour(frame, x, y, i)))
            return is_sky ? VERDICT_SKY : VERDICT_RIGHT;
    if (depth < traced->depth)
        return VERDICT_OUT_OF_PLACE;
    return traced->is_solid ? VERDICT_HIDDEN : VERDICT_CUT_OUT;
}

/* The emulator's pictures have each 5-bit channel times 8. */
static Rgba console_colour(const GdkPixbuf *picture, int x, int y)
{
    const guint8 *rgb = gdk_pixbuf_read_pixels(picture) + y * gdk_pixbuf_get_rowstride(picture) +
                        x * gdk_pixbuf_get_n_channels(picture);
    return (Rgba){ rgb[0] | rgb[0] >> 5, rgb[1] | rgb[1] >> 5, rgb[2] | rgb[2] >> 5, 255 };
}

static Rgba verdict_colour(Verdict verdict, int error)
{
    static const Rgba colours[VERDICT_COUNT] = {
        [VERDICT_SKY] = { 0, 0, 60, 255 },
        [VERDICT_FADING] = { 0, 50, 50, 255 },
        [VERDICT_BACKGROUND] = { 255, 0, 255, 255 },
        [VERDICT_HIDDEN] = { 255, 0, 0, 255 },
        [VERDICT_OUT_OF_PLACE] = { 255, 200, 0, 255 },
        [VERDICT_CUT_OUT] = { 0, 200, 0, 255 },
        [VERDICT_UNKNOWN] = { 0, 160, 255, 255 },
    };
    guint8 grey = (guint8)MIN(3 * error, 255);
    return verdict == VERDICT_RIGHT ? (Rgba){ grey, grey, grey, 255 } : colours[verdict];
}

static Image *compare(const Frame *frame, Fidelity *fidelity)
{
    Image *sheet = image_new(3 * SCREEN_WIDTH, SCREEN_HEIGHT);
    for (int i = 0; i < SCREEN_PIXELS; i++) {
        int x = i % SCREEN_WIDTH, y = i / SCREEN_WIDTH;
        Rgba got = console_colour(frame->picture, x, y),
             wanted = colour_to_rgba(frame->traced[i].colour);
        wanted.a = 255;
        int error = abs(got.r - wanted.r) + abs(got.g - wanted.g) + abs(got.b - wanted.b);
        Verdict verdict = judge(frame, x, y);
        fidelity->pixels[verdict]++;
        if (verdict >= VERDICT_RIGHT)
            fidelity->colour_error += error / 3.0;
        Rgba *row = &sheet->pixels[y * sheet->width];
        row[x] = got;
        row[x + SCREEN_WIDTH] = wanted;
        row[x + 2 * SCREEN_WIDTH] = verdict_colour(verdict, error / 3);
    }
    fidelity->frames++;
    return sheet;
}

static guint32 mailbox_word(const State *state, gsize offset)
{
    guint8 bytes[4] = { 0 };
    state_read(state, DN_MAILBOX_ADDRESS + (guint32)offset, bytes, sizeof(bytes));
    return get_u32(bytes);
}

/* Of VDP1's two frame buffers, the one that the picture shows: they may be about to swap. */
static guint16 *displayed_buffer(const State *state, const GdkPixbuf *picture)
{
    const gsize size = sizeof(guint16) * BUFFER_WIDTH * BUFFER_HEIGHT;
    const guint8 *buffers = state_variable(state, "VDP1", "&FB[0][0]", 2 * size);
    if (!buffers)
        return NULL;
    g_autofree guint16 *both = g_memdup2(buffers, 2 * size);
    guint agreeing[2] = { 0, 0 };
    for (int i = 0; i < SCREEN_PIXELS; i++) {
        int x = i % SCREEN_WIDTH, y = i / SCREEN_WIDTH;
        guint16 pixel = RGB_PIXEL | rgba_to_rgb555(console_colour(picture, x, y));
        for (int which = 0; which < 2; which++)
            agreeing[which] += both[(which * BUFFER_HEIGHT + y) * BUFFER_WIDTH + x] == pixel;
    }
    return g_memdup2(buffers + (agreeing[1] > agreeing[0] ? size : 0), size);
}

typedef struct Judge {
    const Run *run;
    const LevelSource *source;
    const Lighting *lighting;
    const GArray *tour;
    Fidelity *fidelity;
} Judge;

/* NULL unless the first state holds the list of the frame that the second shows. */
static Image *compare_pair(const Judge *judge, const State *listed, const State *displayed,
                           const GdkPixbuf *picture)
{
    const Run *run = judge->run;
    guint number = mailbox_word(listed, offsetof(DnMailbox, lists_sent)) - 1;
    g_autofree guint16 *buffer = displayed_buffer(displayed, picture);
    if (!buffer || number >= run->frames->len ||
        mailbox_word(displayed, offsetof(DnMailbox, frames_written)) != number + 1)
        return NULL;

    const gint32 *counters = run_frame(run, number)->stats.counters;
    Camera camera = camera_from_pose(
        tour_pose(judge->tour, (float)counters[run_counter(run, "tour_time")] / 65536));
    g_autoptr(GArray) faces = compiled_faces(run, listed);
    g_autofree guint8 *vram = g_malloc(DN_VDP1_VRAM_SIZE);
    state_read(listed, memories[MEMORY_VDP1_VRAM].address, vram, DN_VDP1_VRAM_SIZE);
    /* While it is on its way to VRAM, the list is whole only in work RAM. */
    state_read(listed, mailbox_word(listed, offsetof(DnMailbox, list_address)), vram,
               DN_LIST_SIZE(DN_LIST_DEFAULT_QUADS));
    g_autofree int *shown = g_new(int, SCREEN_PIXELS);
    shown_faces(vram, faces, &camera, shown);
    g_autofree TracedPixel *traced = reference_trace(judge->source, judge->lighting, &camera);
    float clear = (float)counters[run_counter(run, "clear_cm")] / 100;
    return compare(&(Frame){ camera, clear, faces, buffer, picture, traced, shown },
                   judge->fidelity);
}

gboolean fidelity_measure(const Run *run, const LevelSource *source, const GArray *tour,
                          const char *pictures, Fidelity *fidelity, GError **error)
{
    *fidelity = (Fidelity){ 0 };
    g_autoptr(Lighting) lighting = lighting_new(source, NULL);
    Judge judge = { run, source, lighting, tour, fidelity };
    for (guint i = 0; i + 1 < run->shots->len && fidelity->frames < FIDELITY_FRAMES; i += 2) {
        const Shot *pair = &g_array_index(run->shots, Shot, i);
        g_autoptr(State) listed = state_unpack(pair[0].state, error);
        g_autoptr(State) displayed = listed ? state_unpack(pair[1].state, error) : NULL;
        if (!displayed)
            return FALSE;
        g_autoptr(Image) sheet = compare_pair(&judge, listed, displayed, pair[1].picture);
        g_autofree char *path =
            pictures ? g_strdup_printf("%s-%02u.png", pictures, fidelity->frames) : NULL;
        if (sheet && path && !image_save_png(sheet, path, error))
            return FALSE;
    }
    return fidelity->frames > 0 || fail(error, source->scene->path, "no frame could be compared");
}

double fidelity_judged(const Fidelity *fidelity)
{
    double sum = 0;
    for (int verdict = VERDICT_RIGHT; verdict < VERDICT_COUNT; verdict++)
        sum += fidelity->pixels[verdict];
    return sum;
}
