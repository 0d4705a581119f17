/* Box filtering: resizing, mipmaps and texture lookups. */
#include "import/image.h"

/* The most pixels that one lookup reads before it turns to a smaller mipmap. */
#define MAX_TAPS 20.0F
/* A point lookup's width in pixels: enough to have an area, too little to reach a neighbour. */
#define POINT_WIDTH 0.002F

typedef struct Span {
    float from, to;
} Span;

static int wrap_index(int index, int size, Wrap wrap)
{
    if ((guint)index < (guint)size)
        return index;
    if (wrap == WRAP_CLAMP)
        return index < 0 ? 0 : size - 1;
    int period = wrap == WRAP_MIRROR ? 2 * size : size;
    index = (index % period + period) % period;
    return index < size ? index : period - 1 - index;
}

static float span_cover(Span span, int pixel)
{
    return MIN(span.to, (float)pixel + 1) - MAX(span.from, (float)pixel);
}

static int floor_to_int(float value)
{
    return (int)value - (value < (float)(int)value);
}

static Colour box_mean(const Image *image, const Wrap wrap[2], Span across, Span down)
{
    Colour sum = { 0 };
    float area = 0;
    for (int y = floor_to_int(down.from); (float)y < down.to; y++) {
        const Rgba *row =
            image->pixels + (gsize)wrap_index(y, image->height, wrap[1]) * image->width;
        float height = span_cover(down, y);
        for (int x = floor_to_int(across.from); (float)x < across.to; x++) {
            Rgba pixel = row[wrap_index(x, image->width, wrap[0])];
            float cover = height * span_cover(across, x);
            float weight = cover * (float)pixel.a;
            sum.r += weight * (float)pixel.r;
            sum.g += weight * (float)pixel.g;
            sum.b += weight * (float)pixel.b;
            sum.a += weight;
            area += cover;
        }
    }
    if (sum.a <= 0)
        return (Colour){ 0 };
    float scale = 1 / (sum.a * 255);
    return (Colour){ sum.r * scale, sum.g * scale, sum.b * scale, sum.a / (area * 255) };
}

Image *image_resize(const Image *image, int width, int height)
{
    static const Wrap clamp[2] = { WRAP_CLAMP, WRAP_CLAMP };
    Image *resized = image_new(width, height);
    float step_x = (float)image->width / (float)width;
    float step_y = (float)image->height / (float)height;
    Rgba *out = resized->pixels;
    for (int y = 0; y < height; y++) {
        Span down = { (float)y * step_y, (float)(y + 1) * step_y };
        for (int x = 0; x < width; x++) {
            Span across = { (float)x * step_x, (float)(x + 1) * step_x };
            *out++ = colour_to_rgba(box_mean(image, clamp, across, down));
        }
    }
    return resized;
}

void image_make_mipmaps(Image *image)
{
    for (; image->width > 1 || image->height > 1; image = image->half)
        if (!image->half)
            image->half = image_resize(image, MAX(image->width / 2, 1), MAX(image->height / 2, 1));
}

/* Brings the centre near the origin first, where floats can still tell pixels apart. */
static Span pixel_span(float centre, float width, int size, Wrap wrap)
{
    if (wrap == WRAP_CLAMP || fabsf(centre) > 1e9F)
        centre = CLAMP(centre, -1, 2);
    else
        centre -= 2 * (float)floor_to_int(centre / 2);
    float half = MAX(width * (float)size, POINT_WIDTH) / 2;
    return (Span){ centre * (float)size - half, centre * (float)size + half };
}

Colour image_sample(const Image *image, const Wrap wrap[2], Vec2 uv, Vec2 footprint)
{
    float width = MIN(fabsf(footprint.x), 1);
    float height = MIN(fabsf(footprint.y), 1);
    while (image->half &&
           (width * (float)image->width + 1) * (height * (float)image->height + 1) > MAX_TAPS)
        image = image->half;
    return box_mean(image, wrap, pixel_span(uv.x, width, image->width, wrap[0]),
                    pixel_span(uv.y, height, image->height, wrap[1]));
}
