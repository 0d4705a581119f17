/* Panoramas: from an artist's picture of any shape, or generated. */
#include "compile/backdrop/sky.h"

#include "compile/backdrop/clouds.h"

#define DEGREE ((float)G_PI / 180)

/* A picture this wide for its height goes once round; a narrower one repeats. */
#define PANORAMA_ASPECT 1.9F
/* One this wide is too low to hold the ground as well. */
#define SKY_ONLY_ASPECT 2.5F
#define REPEAT_DEGREES 75.0F /* How high a repeated picture may reach. */
#define EDGE_DEGREES 10.0F   /* Over which a picture's edge fades into its mean colour. */
#define HAZE_DEGREES 5.0F

const OptionSpec sky_options[] = {
    { "zenith", OPTION_COLOUR, .preset = "#2458C0" },
    { "haze", OPTION_COLOUR, .preset = "#C4DCF0" },
    { "clouds", OPTION_NUMBER, .preset = "0.45", .min = 0, .max = 1 },
    { "cloud-seed", OPTION_INT, .preset = "1" },
    { "horizon", OPTION_NUMBER, .min = 0, .max = 1 },
    { 0 },
};

Vec3 panorama_direction(float u, float v)
{
    float azimuth = (u - 0.5F) * 360 * DEGREE;
    float level = sinf(v * 180 * DEGREE);
    return vec3(level * sinf(azimuth), cosf(v * 180 * DEGREE), -level * cosf(azimuth));
}

static Colour row_mean(const Image *image, int y)
{
    Colour mean = { 0 };
    for (int x = 0; x < image->width; x++)
        mean = colour_lerp(mean, colour_from_rgba(image->pixels[y * image->width + x]),
                           1.0F / (float)(x + 1));
    return mean;
}

static void fade_row(Image *image, int y, Colour towards, float amount)
{
    for (Rgba *pixel = &image->pixels[y * image->width];
         pixel < &image->pixels[(y + 1) * image->width]; pixel++)
        *pixel = colour_to_rgba(colour_lerp(colour_from_rgba(*pixel), towards, amount));
}

static void haze_with(Image *panorama, Colour haze)
{
    for (int y = 0; y < panorama->height; y++) {
        float degrees = 90 - 180 * ((float)y + 1) / (float)panorama->height;
        float amount = CLAMP(1 - degrees / HAZE_DEGREES, 0, 1);
        fade_row(panorama, y, haze, amount * amount);
    }
}

void sky_add_haze(Image *panorama)
{
    haze_with(panorama, row_mean(panorama, MAX(panorama->height / 2 - 1, 0)));
}

static Colour option_colour(const Options *options, const char *name)
{
    int rgb = option_int(options, name);
    return colour_from_rgba((Rgba){ rgb >> 16, rgb >> 8, rgb, 255 });
}

/* Draws `strip`, mirrored at every other repeat, from row `top`, over what `panorama` holds. */
static void paste_around(Image *panorama, const Image *strip, int repeats, int top)
{
    float edge_rows = MIN(EDGE_DEGREES / 180 * PANORAMA_HEIGHT, (float)strip->height / 4);
    int start = repeats > 1 ? (PANORAMA_WIDTH + strip->width) / 2 : 0;
    for (int y = 0; y < PANORAMA_HEIGHT; y++) {
        int row = CLAMP(y - top, 0, strip->height - 1);
        for (int x = 0; x < PANORAMA_WIDTH; x++) {
            int column = (x + start) % (2 * strip->width);
            column = MIN(column, 2 * strip->width - 1 - column);
            Colour over = colour_from_rgba(strip->pixels[row * strip->width + column]);
            Rgba *pixel = &panorama->pixels[y * PANORAMA_WIDTH + x];
            *pixel = colour_to_rgba(colour_lerp(colour_from_rgba(*pixel), over, over.a));
            pixel->a = 255;
        }
    }
    if (top > 0) {
        Colour mean = row_mean(panorama, top);
        for (int y = 0; y < MIN(top + (int)edge_rows, PANORAMA_HEIGHT / 2); y++)
            fade_row(panorama, y, mean, MIN(1 - (float)(y - top) / edge_rows, 1));
    }
    for (int y = top + strip->height; y < PANORAMA_HEIGHT; y++)
        fade_row(panorama, y, row_mean(panorama, y), 1);
}

static void paste_picture(Image *panorama, const Image *picture, const Options *options)
{
    float aspect = (float)picture->width / (float)picture->height;
    int repeats = 1;
    while (aspect < PANORAMA_ASPECT && 360 / aspect / (float)repeats > REPEAT_DEGREES &&
           repeats < 64)
        repeats *= 2;
    int width = PANORAMA_WIDTH / repeats;
    int height = CLAMP((int)lroundf((float)width / aspect), 1, PANORAMA_HEIGHT);
    g_autoptr(Image) strip = image_resize(picture, width, height);

    double horizon = repeats == 1 && aspect < SKY_ONLY_ASPECT ? 0.5 : 1;
    if (option_given(options, "horizon"))
        horizon = option_number(options, "horizon");
    paste_around(panorama, strip, repeats, PANORAMA_HEIGHT / 2 - (int)lround(horizon * height));
}

Image *sky_panorama(const char *path, const Options *options, GError **error)
{
    g_autoptr(Image) picture = path ? image_load(path, error) : NULL;
    if (path && !picture)
        return NULL;
    Weather weather = {
        .zenith = option_colour(options, "zenith"),
        .haze = option_colour(options, "haze"),
        .cover = (float)option_number(options, "clouds"),
        .seed = option_int(options, "cloud-seed"),
    };
    /* The generated sky shows through a picture's transparent parts. */
    Image *panorama = image_new(PANORAMA_WIDTH, PANORAMA_HEIGHT);
    if (!picture || image_has_holes(picture))
        clouds_paint(panorama, &weather);
    if (picture)
        paste_picture(panorama, picture, options);
    if (picture && option_given(options, "haze"))
        haze_with(panorama, weather.haze);
    return panorama;
}
