/* A lettered texture must read right on the console however a face is mapped. */
#include "support/console.h"
#include "support/models.h"

enum { COLUMNS = 5, EYE_DISTANCE = 8 };

#define PITCH 3.1F
#define SIDE 2.8F
/* A pixel is judged only if the texture is one colour for this many pixels round it. */
#define MARGIN 1.6F

/* An outline in a unit square, and the map from that square to the file's UVs. */
typedef struct Sample {
    const char *name;
    Vec2 origin, along_x, along_y;
    int count;
    Vec2 outline[6];
} Sample;

#define SQUARE                                                                                     \
    4,                                                                                             \
    {                                                                                              \
        { 0, 0 }, { 1, 0 }, { 1, 1 },                                                              \
        {                                                                                          \
            0, 1                                                                                   \
        }                                                                                          \
    }

static const Sample samples[] = {
    { "upright", { 0, 0 }, { 1, 0 }, { 0, 1 }, SQUARE },
    { "quarter turn", { 1, 0 }, { 0, 1 }, { -1, 0 }, SQUARE },
    { "half turn", { 1, 1 }, { -1, 0 }, { 0, -1 }, SQUARE },
    { "three quarter turn", { 0, 1 }, { 0, -1 }, { 1, 0 }, SQUARE },
    { "mirrored", { 1, 0 }, { -1, 0 }, { 0, 1 }, SQUARE },
    { "upside down", { 0, 1 }, { 1, 0 }, { 0, -1 }, SQUARE },
    { "transposed", { 0, 0 }, { 0, 1 }, { 1, 0 }, SQUARE },
    { "tiled", { -3, 5 }, { 2, 0 }, { 0, 1.5F }, SQUARE },
    { "tiled off the grid", { 0.3F, -0.4F }, { -2.2F, 0 }, { 0, 1.5F }, SQUARE },
    { "askew", { 0.4F, -0.3F }, { 1.1F, 0.64F }, { -0.64F, 1.1F }, SQUARE },
    { "atlas", { 0.125F, 0.375F }, { 0.625F, 0 }, { 0, 0.5F }, SQUARE },
    { "triangle", { 0, 0 }, { 1, 0 }, { 0, 1 }, 3, { { 0, 0 }, { 1, 1 }, { 0, 1 } } },
    { "mirrored triangle",
      { 1, 0 },
      { -1, 0 },
      { 0, 1 },
      3,
      { { 0, 0.1F }, { 1, 0 }, { 0.6F, 1 } } },
    { "trapezoid",
      { 0, 0 },
      { 1, 0 },
      { 0, 1 },
      4,
      { { 0, 0 }, { 1, 0 }, { 0.7F, 1 }, { 0.2F, 1 } } },
    { "concave",
      { 0, 0 },
      { 1, 0 },
      { 0, 1 },
      6,
      { { 0, 0 }, { 0.6F, 0 }, { 0.6F, 0.5F }, { 1, 0.5F }, { 1, 1 }, { 0, 1 } } },
};

/* In the world, the bottom left of a sample's square. */
static Vec2 place_of(guint index)
{
    guint row = index / COLUMNS;
    return (Vec2){ ((float)(index % COLUMNS) - 2) * PITCH - SIDE / 2,
                   (1 - (float)row) * PITCH - SIDE / 2 };
}

static Vec2 uv_at(const Sample *sample, Vec2 point)
{
    return (Vec2){ sample->origin.x + point.x * sample->along_x.x + point.y * sample->along_y.x,
                   sample->origin.y + point.x * sample->along_x.y + point.y * sample->along_y.y };
}

static void write_samples(const char *folder, const Image *letter)
{
    g_autoptr(GString) text = g_string_new("mtllib faces.mtl\nusemtl letter\n");
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        for (int j = 0; j < samples[i].count; j++) {
            Vec2 point = samples[i].outline[j];
            g_string_append_printf(text, "v %f %f 0\nvt %f %f\n", place_of(i).x + point.x * SIDE,
                                   place_of(i).y + point.y * SIDE, uv_at(&samples[i], point).x,
                                   uv_at(&samples[i], point).y);
        }
        g_string_append(text, "f");
        for (int j = -samples[i].count; j < 0; j++)
            g_string_append_printf(text, " %d/%d", j, j);
        g_string_append(text, "\n");
    }
    write_model_file(folder, "faces.obj", text->str);
    write_model_file(folder, "faces.mtl", "newmtl letter\nmap_Kd letter.png\n");
    g_assert_true(image_save_png(letter, write_model_file(folder, "letter.png", ""), NULL));
}

static bool outline_holds(const Sample *sample, Vec2 point)
{
    bool inside = false;
    for (int i = 0; i < sample->count; i++) {
        Vec2 a = sample->outline[i];
        Vec2 b = sample->outline[(i + 1) % sample->count];
        inside ^= (a.y > point.y) != (b.y > point.y) &&
                  point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x);
    }
    return inside;
}

static guint32 true_colour(const Sample *sample, const Image *letter, Vec2 point)
{
    if (!outline_holds(sample, point))
        return 0;
    Vec2 uv = uv_at(sample, point);
    int x = (int)floorf(uv.x * 32) & 31;
    int y = 31 - ((int)floorf(uv.y * 32) & 31);
    Rgba texel = letter->pixels[y * 32 + x];
    return RGB5(texel.r >> 3, texel.g >> 3, texel.b >> 3);
}

static bool is_clear_cut(const Sample *sample, const Image *letter, Vec2 point, float margin)
{
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (true_colour(sample, letter,
                            (Vec2){ point.x + (float)dx * margin, point.y + (float)dy * margin }) !=
                true_colour(sample, letter, point))
                return false;
    return true;
}

/* Edges are filtered, so a colour is right if it is nearer to this than to any other in the image.
 */
static bool looks_like(guint32 drawn, guint32 wanted)
{
    return (drawn & RGB5(16, 16, 16)) == (wanted & RGB5(16, 16, 16));
}

static void check_sample(GdkPixbuf *picture, float pixels_a_metre, guint index, const Image *letter)
{
    const Sample *sample = &samples[index];
    float side = SIDE * pixels_a_metre;
    Vec2 corner = { 160 + place_of(index).x * pixels_a_metre,
                    112 - place_of(index).y * pixels_a_metre };
    int judged = 0;
    int white = 0;
    int wrong = 0;
    for (int y = (int)(corner.y - side); y < (int)corner.y; y++) {
        for (int x = (int)corner.x; x < (int)(corner.x + side); x++) {
            Vec2 point = { ((float)x - corner.x) / side, (corner.y - (float)y) / side };
            if (!is_clear_cut(sample, letter, point, MARGIN / side))
                continue;
            guint32 wanted = true_colour(sample, letter, point);
            judged++;
            white += wanted == RGB5(31, 31, 31);
            wrong += !looks_like(pixel_at(picture, x, y), wanted);
        }
    }
    g_test_message("%s: %d wrong of %d, %d of them in the letter", sample->name, wrong, judged,
                   white);
    g_assert_cmpint(white, >, 0);
    g_assert_cmpint(judged, >, 500);
    /* VDP1 draws slanted lines two pixels thick, which frays the edges on a trapezoid. */
    g_assert_cmpint(wrong, <=, judged / 100);
}

static void test_lettered(gconstpointer data)
{
    const char *const *variant = data;
    g_autofree char *folder = test_output_path(variant[0]);
    g_autoptr(Image) letter = lettered_image();
    write_samples(folder, letter);
    g_autofree char *assets =
        g_strdup_printf("%s subject = faces.obj\n  lighting = none\n  texels = 400\n  %s\n",
                        variant[1], variant[2]);
    write_model_project(folder, "lettered", assets);
    g_autoptr(Run) run = play(
        &(Play){ folder, DEFINES(g_str_equal(variant[1], "model") ? "AS_MODEL=1" : "AS_MODEL=0"),
                 .run = { .fields = 5, .shot = TRUE } });
    g_autofree char *shot = g_build_filename(folder, "shot.png", NULL);
    g_assert_true(shot_write(&g_array_index(run->shots, Shot, 0), shot, NULL));
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++)
        check_sample(shot_picture(run, 0),
                     (float)logged_number(run, "focal length: ") / EYE_DISTANCE, i, letter);
}

int main(int argc, char **argv)
{
    /* A name, the kind, and an option. */
    static const char *const variants[][3] = { { "mesh", "mesh", "" },
                                               { "256", "mesh", "colours = 256" },
                                               { "model", "model", "details = 1" } };
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(variants); i++) {
        g_autofree char *name = g_strconcat("/uv/", variants[i][0], NULL);
        g_test_add_data_func(name, variants[i], test_lettered);
    }
    return g_test_run();
}
