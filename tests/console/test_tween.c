/* examples/tween, field by field, against a floating-point model of what it should show. */
#include <math.h>
#include <string.h>

#include "base/file.h"
#include "emulator/cartridge.h"
#include "project/cartridge.h"
#include "support/console.h"

#define SMS_ROM tested_rom
static int tested_rom;
#include "examples/tween/src/tuning.h"

enum { POINTS = 36, SHAPES = 10, MORPH_STEPS = 48, MORPH_UPDATES = POINTS + MORPH_STEPS };

static const char *const shape_names[SHAPES] = { "PLANET", "CUBE", "HELIX", "GLOBE",  "JACK",
                                                 "TORUS",  "GEM",  "KNOT",  "SADDLE", "HOURGLASS" };

typedef struct Blob {
    double x, y, z; /* The middle, in the picture's pixels. Only the model knows z. */
    guint tile, side;
} Blob;

/* What the VDP holds after a field. */
typedef struct Field {
    SmsStatus status;
    gboolean left_eye;
    Blob blobs[SMS_SPRITES];
    guint count;
    guint8 palette[2 * SMS_PALETTE_COLOURS];
} Field;

static const BuildResult *tween(void)
{
    static BuildResult *built;
    return built ? built : (built = play_build(&(Play){ .game = "examples/tween" }));
}

/* Four sprites in a square, with tiles in a row, are one large blob. */
static void read_blobs(const guint8 *vram, Field *field)
{
    const guint8 *y = vram + SMS_SPRITE_Y_ADDRESS, *pairs = vram + SMS_SPRITE_X_ADDRESS;
    for (guint i = 0; i < SMS_SPRITES && y[i] != SMS_SPRITE_LIST_END;) {
        const guint8 *pair = pairs + 2 * i;
        gboolean large = i + 3 < SMS_SPRITES && y[i + 1] == y[i] && y[i + 3] == y[i] + 8 &&
                         pair[6] == pair[0] + 8 && pair[7] == pair[1] + 3;
        guint side = large ? 16 : 8;
        field->blobs[field->count++] =
            (Blob){ pair[0] + side / 2.0, y[i] + 1 + side / 2.0, 0, pair[1], side };
        i += large ? 4 : 1;
    }
}

static gboolean keep_field(const Run *run, const void *fields)
{
    Field field = { 0 };
    if (run->frames->len > 0 && cartridge_status(run->state, &field.status)) {
        field.left_eye = cartridge_left_eye_is_next(run->state);
        read_blobs(cartridge_vram(run->state), &field);
        memcpy(field.palette, state_variable(run->state, "VDP", "cram", sizeof field.palette),
               sizeof field.palette);
        g_array_append_val((GArray *)fields, field);
    }
    return FALSE;
}

static Run *run_rom(int rom, const char *text, RunDesc desc)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Script) script = script_new("script");
    g_assert_true(script_add_text(script, text, NULL));
    tested_rom = rom;
    desc.rom = tween()->roms[rom];
    desc.script = script;
    Run *run = run_disc(&desc, &error);
    g_assert_no_error(error);
    return run;
}

static GArray *watch(int rom, const char *script, guint count)
{
    GArray *fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_autoptr(Run) run =
        run_rom(rom, script, (RunDesc){ .fields = count, .is_done = keep_field, .data = fields });
    g_assert_cmpuint(fields->len, ==, count + 1);
    return fields;
}

#define FIELD(fields, index) (&g_array_index(fields, Field, index))

/* The model. */

typedef struct Shapes {
    double points[SHAPES][POINTS][3];
} Shapes;

static Shapes read_shapes(int rom)
{
    static const char *const lists[] = { "dev/sms.noi", "dev/sms-3d.noi", "dev/gg.noi" };
    g_autofree char *folder = g_path_get_dirname(tween()->roms[rom]);
    g_autofree char *path = g_build_filename(folder, lists[rom], NULL);
    g_autoptr(GBytes) symbols = file_read(path, NULL);
    g_autoptr(GBytes) image = file_read(tween()->roms[rom], NULL);
    const guint8 *bytes = g_bytes_get_data(image, NULL);
    Shapes shapes;
    for (int i = 0; i < SHAPES; i++) {
        g_autofree char *name = g_strconcat("_ASSET_", shape_names[i], NULL);
        const guint8 *shape = bytes + cartridge_symbol(symbols, name);
        g_assert_cmpuint(shape[0], ==, POINTS);
        const gint8 *points = (const gint8 *)bytes + (shape[1] | shape[2] << 8);
        for (int j = 0; j < 3 * POINTS; j++)
            shapes.points[i][j / 3][j % 3] = points[j];
    }
    return shapes;
}

typedef struct Moment {
    int shape, morph_steps; /* Taken toward `shape` from the one before. */
    guint yaw, pitch;
    int eye; /* -1 for the left, 1 for the right, 0 without glasses. */
} Moment;

static double radians(guint angle)
{
    return (angle & 0xFFC0) * 2 * G_PI / 65536;
}

static Blob model_point(const Shapes *shapes, Moment moment, int index)
{
    const double *from = shapes->points[(moment.shape + SHAPES - 1) % SHAPES][index];
    const double *to = shapes->points[moment.shape % SHAPES][index];
    double share =
               (1 - cos(G_PI * CLAMP(moment.morph_steps - index, 0, MORPH_STEPS) / MORPH_STEPS)) /
               2,
           p[3];
    for (int axis = 0; axis < 3; axis++)
        p[axis] = from[axis] + (to[axis] - from[axis]) * share;
    double a = radians(moment.yaw), b = radians(moment.pitch);
    double x = p[0] * cos(a) + p[2] * sin(a), depth = p[2] * cos(a) - p[0] * sin(a);
    double y = p[1] * cos(b) - depth * sin(b), z = p[1] * sin(b) + depth * cos(b);
    double scale = FOCAL_LENGTH / (DISTANCE - z), eye = moment.eye * EYE_OFFSET;
    return (Blob){ 128 + (x - eye) * scale + eye * FOCAL_LENGTH / (DISTANCE + 128.0),
                   96 - y * scale, .z = z };
}

static const double PIXEL_TOLERANCE = 2, DEPTH_TOLERANCE = 5;
static double worst_error;

static double miss(const Blob *shown, const Blob *wanted)
{
    return fmax(fabs(shown->x - wanted->x), fabs(shown->y - wanted->y));
}

static int compare_nearness(const void *a, const void *b)
{
    return (((const Blob *)a)->z < ((const Blob *)b)->z) -
           (((const Blob *)a)->z > ((const Blob *)b)->z);
}

/* Kuhn's matching: a blob may be any point that is at its place and about as near as its rank. */
static gboolean assign(const Field *field, const Blob *model, int rank, double tolerance,
                       int *owners, guint64 *tried)
{
    for (int i = 0; i < POINTS; i++) {
        if (*tried >> i & 1 || miss(&field->blobs[rank], &model[i]) > tolerance ||
            fabs(model[i].z - model[rank].z) > DEPTH_TOLERANCE)
            continue;
        *tried |= (guint64)1 << i;
        if (owners[i] < 0 || assign(field, model, owners[i], tolerance, owners, tried)) {
            owners[i] = rank;
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean matches(const Field *field, const Blob *model, double tolerance)
{
    int owners[POINTS];
    memset(owners, -1, sizeof owners);
    for (int rank = 0; rank < POINTS; rank++)
        if (!assign(field, model, rank, tolerance, owners, &(guint64){ 0 }))
            return FALSE;
    return TRUE;
}

static void assert_shows(const Field *field, const Shapes *shapes, Moment moment)
{
    g_assert_cmpuint(field->count, ==, POINTS);
    Blob model[POINTS];
    for (int i = 0; i < POINTS; i++)
        model[i] = model_point(shapes, moment, i);
    qsort(model, POINTS, sizeof *model, compare_nearness);
    while (worst_error < 2 * PIXEL_TOLERANCE && !matches(field, model, worst_error))
        worst_error += 1.0 / 32;
    g_assert_cmpfloat(worst_error, <=, PIXEL_TOLERANCE);
    for (int rank = 1; rank < POINTS; rank++) /* Tiles run from the farthest blob to the nearest. */
        g_assert_cmpuint(field->blobs[rank].tile, <=, field->blobs[rank - 1].tile);
}

static Moment steady(guint fields, int shape)
{
    return (Moment){ shape, MORPH_UPDATES, fields * START_YAW_SPEED, fields * START_PITCH_SPEED,
                     0 };
}

/* The tests. */

static void assert_in_vblank(const Field *field)
{
    g_assert_cmpuint(field->status.upload_line, >, SMS_PICTURE_LINES);
}

/* A press in field n is read at its end, and so is in the update that field n + 2 shows. */
static void test_tour(const void *data)
{
    enum { STAY = MORPH_UPDATES + 16 };
    int rom = GPOINTER_TO_INT(data), pace = rom == SMS_ROM_GLASSES ? 2 : 1;
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 0; i < SHAPES; i++)
        g_string_append_printf(script, "%d press 1\n", (i * STAY + 10) * pace - 1);
    g_autoptr(GArray) fields = watch(rom, script->str, (SHAPES * STAY + 10) * pace);
    Shapes shapes = read_shapes(rom);
    worst_error = 0;
    guint64 tiles_seen = 0;
    for (guint i = 0; i < fields->len; i++) {
        const Field *field = FIELD(fields, i);
        int update = (int)i / pace, since = update - 11;
        g_assert_cmpuint(field->status.updates, ==, update + 1); /* None is ever late. */
        assert_in_vblank(field);
        Moment moment = steady((update + 1) * pace, since < 0 ? 0 : since / STAY + 1);
        moment.morph_steps = since < 0 ? MORPH_UPDATES : since % STAY + 1;
        if (rom == SMS_ROM_GLASSES) {
            g_assert_cmpint(field->left_eye, ==, i % 2 == 0);
            moment.eye = field->left_eye ? -1 : 1;
        }
        assert_shows(field, &shapes, moment);
        for (guint j = 0; j < field->count; j++)
            tiles_seen |= (guint64)1 << field->blobs[j].tile % 64;
    }
    g_assert_cmpint(__builtin_popcountll(tiles_seen), >=, 16);
    g_test_message("the worst blob was %.2f pixels from the model", worst_error);
}

static void test_disparity(void)
{
    g_autoptr(GArray) fields = watch(SMS_ROM_GLASSES, "", 61);
    for (guint i = 0; i < fields->len; i += 2) {
        const Blob *left = FIELD(fields, i)->blobs, *right = FIELD(fields, i + 1)->blobs;
        g_assert_true(FIELD(fields, i)->left_eye);
        for (int rank = 0; rank < POINTS; rank++) {
            g_assert_cmpfloat(left[rank].y, ==, right[rank].y);
            g_assert_cmpfloat(left[rank].x, >=,
                              right[rank].x); /* Crossed: in front of the screen. */
            if (rank > 0)
                g_assert_cmpfloat(left[rank].x - right[rank].x, <=,
                                  left[rank - 1].x - right[rank - 1].x);
        }
        g_assert_cmpfloat(left[0].x - right[0].x, >=, left[POINTS - 1].x - right[POINTS - 1].x + 4);
    }
}

static void test_freeze(const void *data)
{
    g_autoptr(GArray) fields = watch(GPOINTER_TO_INT(data), "9 press 2\n39 press 2", 60);
    Shapes shapes = read_shapes(tested_rom);
    for (guint i = 0; i < fields->len; i++)
        assert_shows(FIELD(fields, i), &shapes, steady(i + 1 - (CLAMP(i, 10, 40) - 10), 0));
}

static void test_speeds(const void *data)
{
    static const struct {
        const char *button;
        int yaw, pitch;
    } pushes[] = { { "right", 1, 0 }, { "left", -1, 0 }, { "down", 0, 1 }, { "up", 0, -1 } };
    enum { HELD = 40 };
    g_autoptr(GString) script = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(pushes); i++)
        g_string_append_printf(script, "%u press %s for %d\n", i * HELD, pushes[i].button,
                               HELD - 10 * (i % 2 == 0));
    g_autoptr(GArray) fields = watch(GPOINTER_TO_INT(data), script->str, 4 * HELD);
    Shapes shapes = read_shapes(tested_rom);
    Moment moment = steady(0, 0);
    int yaw_speed = START_YAW_SPEED, pitch_speed = START_PITCH_SPEED;
    for (int i = 0; i < (int)fields->len; i++) {
        int push = (i - 2) / HELD;
        if (i >= 2 && (push % 2 == 1 || (i - 2) % HELD < HELD - 10)) {
            yaw_speed += SPEED_STEP * pushes[push].yaw;
            pitch_speed += SPEED_STEP * pushes[push].pitch;
        }
        moment.yaw += yaw_speed;
        moment.pitch += pitch_speed;
        assert_shows(FIELD(fields, i), &shapes, moment);
    }
}

static void test_shapes_change_by_themselves(void)
{
    g_autoptr(GArray) fields = watch(SMS_ROM_GAME_GEAR, "", SHOW_FIELDS + MORPH_UPDATES);
    Shapes shapes = read_shapes(tested_rom);
    assert_shows(FIELD(fields, SHOW_FIELDS - 1), &shapes, steady(SHOW_FIELDS, 0));
    assert_shows(FIELD(fields, fields->len - 1), &shapes, steady(fields->len, 1));
}

/* Morphs that are cut short must still end exactly on the last shape. */
static void test_hasty_presses(void)
{
    g_autoptr(GArray) fields =
        watch(SMS_ROM_MASTER_SYSTEM, "0 press 1\n20 press 1\n70 press 1", 160);
    Shapes shapes = read_shapes(tested_rom);
    assert_shows(FIELD(fields, 160), &shapes, steady(161, 3));
}

static void test_plasma(const void *data)
{
    enum { FIELDS_PER_ENTRY = 4 };
    int rom = GPOINTER_TO_INT(data), size = rom == SMS_ROM_GAME_GEAR ? 2 : 1;
    g_autoptr(GArray) fields = watch(rom, "", 40);
    for (guint i = FIELDS_PER_ENTRY; i < fields->len; i++) {
        const guint8 *now = FIELD(fields, i)->palette,
                     *before = FIELD(fields, i - FIELDS_PER_ENTRY)->palette;
        g_assert_cmpmem(now, 15 * size, before + size, 15 * size);
        g_assert_cmpint(memcmp(now, before, 16 * size), !=, 0);
    }
    /* The corners are clear of blobs, and of the captions' lines. */
    g_autoptr(Run) run = run_rom(rom, "", (RunDesc){ .fields = 20, .shot = TRUE });
    GdkPixbuf *picture = shot_picture(run, 0);
    int width = gdk_pixbuf_get_width(picture), height = gdk_pixbuf_get_height(picture);
    g_assert_cmpint(width, ==, rom == SMS_ROM_GAME_GEAR ? 160 : 256);
    guint changes = 0;
    for (int y = 8; y < 28; y++) {
        for (int x = 0; x < 32; x++) {
            assert_pixel(picture, width - 1 - x, y, pixel_at(picture, x, y));
            assert_pixel(picture, x, height - 1 - y, pixel_at(picture, x, y));
            assert_pixel(picture, width - 1 - x, height - 1 - y, pixel_at(picture, x, y));
            changes += pixel_at(picture, x, y) != pixel_at(picture, x + 1, y);
        }
    }
    g_assert_cmpuint(changes, >, 20);
}

/* Whichever eye is next, a pair is the left eye's field and then the right's. */
static void test_stereo_shots(void)
{
    const char *script = "20 shot\n21 shot\n22 shot\n23 shot";
    g_autoptr(Run) fields = run_rom(SMS_ROM_GLASSES, script, (RunDesc){ .fields = 24 });
    g_autoptr(Run) pairs =
        run_rom(SMS_ROM_GLASSES, script, (RunDesc){ .fields = 24, .stereo = STEREO_PAIR });
    g_autoptr(Run) anaglyphs =
        run_rom(SMS_ROM_GLASSES, script, (RunDesc){ .fields = 24, .stereo = STEREO_ANAGLYPH });
    for (guint i = 0; i < 2; i++) {
        GdkPixbuf *left = shot_picture(fields, 2 * i), *right = shot_picture(fields, 2 * i + 1);
        g_autoptr(GdkPixbuf) left_half =
            gdk_pixbuf_new_subpixbuf(shot_picture(pairs, i), 0, 0, 256, 192);
        g_autoptr(GdkPixbuf) right_half =
            gdk_pixbuf_new_subpixbuf(shot_picture(pairs, i), 256, 0, 256, 192);
        g_assert_cmpuint(count_differences(left, right, 0), >, 500);
        g_assert_cmpuint(count_differences(left, left_half, 0), ==, 0);
        g_assert_cmpuint(count_differences(right, right_half, 0), ==, 0);
        for (int at = 0; at < 256 * 192; at++) {
            int x = at % 256, y = at / 256;
            guint32 both = pixel_at(shot_picture(anaglyphs, i), x, y);
            if (pixel_at(left, x, y) == RGB5(31, 31, 31))
                g_assert_cmphex(both >> 16, ==, 31);
            if (pixel_at(right, x, y) == RGB5(31, 31, 31))
                g_assert_cmphex(both & 0xFFFF, ==, RGB5(0, 31, 31));
        }
    }
}

static void test_headers(void)
{
    static const char *const names[] = { "/tween.sms", "/tween-3d.sms", "/tween.gg" };
    for (int rom = 0; rom < SMS_ROM_KINDS; rom++) {
        g_assert_true(g_str_has_suffix(tween()->roms[rom], names[rom]));
        g_autoptr(GBytes) image = file_read(tween()->roms[rom], NULL);
        gsize size;
        const guint8 *bytes = g_bytes_get_data(image, &size);
        g_assert_cmpuint(size, ==, 0x10000);
        g_assert_cmpmem(bytes + 0x7FF0, 8, "TMR SEGA", 8);
        g_assert_cmphex(bytes[0x7FFF], ==, rom == SMS_ROM_GAME_GEAR ? 0x7E : 0x4E);
        guint16 sum = 0;
        for (gsize i = 0; i < size; i++)
            sum += i < 0x7FF0 || i >= 0x8000 ? bytes[i] : 0;
        g_assert_cmphex(bytes[0x7FFA] | bytes[0x7FFB] << 8, ==, sum);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    const void *sms = GINT_TO_POINTER(SMS_ROM_MASTER_SYSTEM),
               *gg = GINT_TO_POINTER(SMS_ROM_GAME_GEAR);
    g_test_add_func("/tween/headers", test_headers);
    g_test_add_data_func("/tween/tour/sms", sms, test_tour);
    g_test_add_data_func("/tween/tour/gg", gg, test_tour);
    g_test_add_data_func("/tween/tour/glasses", GINT_TO_POINTER(SMS_ROM_GLASSES), test_tour);
    g_test_add_func("/tween/disparity", test_disparity);
    g_test_add_data_func("/tween/freeze/sms", sms, test_freeze);
    g_test_add_data_func("/tween/freeze/gg", gg, test_freeze);
    g_test_add_data_func("/tween/speeds/sms", sms, test_speeds);
    g_test_add_data_func("/tween/speeds/gg", gg, test_speeds);
    g_test_add_func("/tween/shapes-change-by-themselves", test_shapes_change_by_themselves);
    g_test_add_func("/tween/hasty-presses", test_hasty_presses);
    g_test_add_data_func("/tween/plasma/sms", sms, test_plasma);
    g_test_add_data_func("/tween/plasma/gg", gg, test_plasma);
    g_test_add_func("/tween/stereo-shots", test_stereo_shots);
    return g_test_run();
}
