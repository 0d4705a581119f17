#include "compile/texture/look.h"

/* Halving a texture is free while it adds less error than this, a third of a 5-bit step. */
#define UNSEEN_ERROR 6.0F
/* Corner colours closer than this are one colour on the console. */
#define FLAT_SPREAD 6
/* The share of a texel that shows its neighbour's colour, for each halving. */
#define DRIFT 0.03F

typedef float Texel __attribute__((vector_size(16)));

typedef struct Grid {
    int width, height;
    Texel *texels; /* From 0 to 255, times alpha. */
} Grid;

static Vec2 vec2_lerp(Vec2 a, Vec2 b, float t)
{
    return (Vec2){ a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t };
}

static Colour bilinear(const Rgba corners[4], float s, float t)
{
    return colour_lerp(colour_lerp(colour_from_rgba(corners[0]), colour_from_rgba(corners[3]), t),
                       colour_lerp(colour_from_rgba(corners[1]), colour_from_rgba(corners[2]), t),
                       s);
}

static float length_of(float x, float y)
{
    return sqrtf(x * x + y * y);
}

float look_source_texels(const Look *look, int axis)
{
    static const int sides[2][2][2] = { { { 0, 1 }, { 3, 2 } }, { { 0, 3 }, { 1, 2 } } };
    const Image *image = look->material->image;
    float most = 0;
    for (int i = 0; image && i < 2; i++) {
        Vec2 from = look->uv[sides[axis][i][0]];
        Vec2 to = look->uv[sides[axis][i][1]];
        most = fmaxf(most, length_of((to.x - from.x) * (float)image->width,
                                     (to.y - from.y) * (float)image->height));
    }
    return most;
}

/* The part of a quad's side, from 0 to 1, that one texel shows. */
typedef struct Cover {
    float middle, width;
} Cover;

/*
 * VDP1 enlarges a texture with its first and last texels at half size. Only where texels are the
 * source's own pixels is that ignored: crisp pixel art is worth half a texel of drift.
 */
static void find_covers(const Look *look, int axis, int count, Cover *covers)
{
    bool own_pixels = fabsf(look_source_texels(look, axis) - (float)count) < 0.25F;
    for (int i = 0; i < count; i++) {
        float from = (float)i / (float)count;
        float to = (float)(i + 1) / (float)count;
        if (!own_pixels && count > 1) {
            from = fmaxf(((float)i - 0.5F) / (float)(count - 1), 0);
            to = fminf(((float)i + 0.5F) / (float)(count - 1), 1);
        }
        covers[i] = (Cover){ (from + to) / 2, to - from };
    }
}

Image *look_bake(const Look *look, int width, int height)
{
    if (look->picture)
        return image_resize(look->picture, width, height);
    static const Rgba white[4] = { { 255, 255, 255, 255 },
                                   { 255, 255, 255, 255 },
                                   { 255, 255, 255, 255 },
                                   { 255, 255, 255, 255 } };
    bool tinted = memcmp(look->colour, white, sizeof white) != 0;
    const Vec2 *uv = look->uv;
    Cover columns[TEXTURE_MAX_SIDE];
    Cover rows[TEXTURE_MAX_SIDE];
    find_covers(look, 0, width, columns);
    find_covers(look, 1, height, rows);
    Image *image = image_new(width, height);
    Rgba *out = image->pixels;
    for (int y = 0; y < height; y++) {
        float t = rows[y].middle;
        Vec2 left = vec2_lerp(uv[0], uv[3], t);
        Vec2 right = vec2_lerp(uv[1], uv[2], t);
        for (int x = 0; x < width; x++) {
            float s = columns[x].middle;
            Vec2 texel = { columns[x].width, rows[y].width };
            Vec2 top = vec2_lerp(uv[0], uv[1], s);
            Vec2 bottom = vec2_lerp(uv[3], uv[2], s);
            Vec2 footprint = {
                length_of((right.x - left.x) * texel.x, (bottom.x - top.x) * texel.y),
                length_of((right.y - left.y) * texel.x, (bottom.y - top.y) * texel.y)
            };
            Colour colour = material_sample(look->material, vec2_lerp(left, right, s), footprint);
            *out++ =
                colour_to_rgba(tinted ? colour_mul(colour, bilinear(look->colour, s, t)) : colour);
        }
    }
    return image;
}

static guint64 hash_turned(const Image *image, const guint16 *codes, guint turn)
{
    const guint64 multiplier = G_GUINT64_CONSTANT(0x9E3779B97F4A7C15);
    Walk walk = turn_walk(turn, image->width, image->height);
    guint64 hash = (guint64)walk.width;
    for (int y = 0; y < walk.height; y++) {
        const guint16 *row = codes + walk.origin + (gssize)y * walk.down;
        for (int x = 0; x < walk.width; x++)
            hash = ((hash << 23 | hash >> 41) + row[(gssize)x * walk.across] + 1) * multiplier;
    }
    return hash | 1;
}

static void find_hash(Look *look, const Image *image)
{
    guint16 codes[TEXTURE_MAX_SIDE * TEXTURE_MAX_SIDE];
    for (int i = 0; i < image->width * image->height; i++)
        codes[i] = rgba_is_hole(image->pixels[i]) ? 0x8000 : rgba_to_rgb555(image->pixels[i]);
    for (guint turn = 0; turn < TURN_COUNT; turn++) {
        guint64 hash = hash_turned(image, codes, turn);
        if (hash > look->hash) {
            look->hash = hash;
            look->hash_turn = turn;
        }
    }
}

static float square(Texel texel)
{
    texel *= texel;
    return texel[0] + texel[1] + texel[2] + texel[3];
}

static Texel texel_from_rgba(Rgba c)
{
    return (Texel){ c.r, c.g, c.b, 255 } * ((float)c.a / 255);
}

static Rgba texel_to_rgba(Texel texel)
{
    texel /= 255;
    return colour_to_rgba((Colour){ texel[0], texel[1], texel[2], texel[3] });
}

/* From -1 to 1 across a row or column. */
static float centred(int index, int count)
{
    return (float)(2 * index + 1) / (float)count - 1;
}

/* The terms 1, s, t and st are orthogonal on a grid, so least squares finds each alone. */
static void fit_corners(Look *look, const Grid *grid, bool flat_only)
{
    Texel sums[4] = { 0 };
    Texel norms = { 0 };
    for (int y = 0; y < grid->height; y++) {
        for (int x = 0; x < grid->width; x++) {
            float s = centred(x, grid->width);
            float t = centred(y, grid->height);
            Texel terms = { 1, s, t, s * t };
            for (int i = 0; i < 4; i++)
                sums[i] += grid->texels[y * grid->width + x] * terms[i];
            norms += terms * terms;
        }
    }
    Texel mean = sums[0] / norms[0];
    look->average = texel_to_rgba(mean * (255 / MAX(mean[3], 1e-3F)));
    look->average.a = colour_channel_to_byte(mean[3] / 255);
    Texel along_s = sums[1] / norms[1];
    Texel along_t = sums[2] / norms[2];
    Texel twist = sums[3] / norms[3];
    const Texel slopes[4] = { -along_s - along_t + twist, along_s - along_t - twist,
                              along_s + along_t + twist, -along_s + along_t - twist };
    float spread = 0;
    for (int i = 0; i < 4 * 3; i++)
        spread = MAX(spread, 2 * fabsf(slopes[i / 3][i % 3]));
    bool flat = flat_only || look->has_holes || spread < FLAT_SPREAD;
    for (int i = 0; i < 4; i++) {
        look->corners[i] = flat ? look->average : texel_to_rgba(mean + slopes[i]);
        look->corners[i].a = rgba_is_hole(look->average) ? 0 : 255;
    }
}

static void measure_plain_error(Look *look, const Grid *grid)
{
    Texel corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = texel_from_rgba(look->corners[i]);
    float sum = 0;
    look->plain_peak = 0;
    for (int y = 0; y < grid->height; y++) {
        float t = (centred(y, grid->height) + 1) / 2;
        Texel left = corners[0] + (corners[3] - corners[0]) * t;
        Texel right = corners[1] + (corners[2] - corners[1]) * t;
        for (int x = 0; x < grid->width; x++) {
            Texel drawn = left + (right - left) * ((centred(x, grid->width) + 1) / 2);
            float error = square(grid->texels[y * grid->width + x] - drawn);
            sum += error;
            look->plain_peak = MAX(look->plain_peak, error);
        }
    }
    look->plain_error = sum / (float)(grid->width * grid->height);
}

/* The index of the first texel of pair `i`, when pairing along x (0) or y (1). */
static int pair_start(const Grid *grid, int axis, int i)
{
    return axis ? i + i / grid->width * grid->width : 2 * i;
}

static float halving_error(const Grid *grid, int axis)
{
    int pairs = grid->width * grid->height / 2;
    float sum = 0;
    for (int i = 0; i < pairs; i++) {
        const Texel *first = &grid->texels[pair_start(grid, axis, i)];
        sum += square(first[0] - first[axis ? grid->width : 1]);
    }
    return sum / (float)(4 * pairs);
}

/* The mean squared step from each texel to the next along x (0) or y (1). */
static float neighbour_error(const Grid *grid, int axis)
{
    int step = axis ? grid->width : 1;
    float sum = 0;
    for (int y = 0; y < grid->height - axis; y++)
        for (int x = 0; x < grid->width - !axis; x++)
            sum += square(grid->texels[y * grid->width + x] -
                          grid->texels[y * grid->width + x + step]);
    return sum / (float)(grid->width * grid->height);
}

static void halve(Grid *grid, int axis)
{
    for (int i = 0; i < grid->width * grid->height / 2; i++) {
        const Texel *first = &grid->texels[pair_start(grid, axis, i)];
        grid->texels[i] = (first[0] + first[axis ? grid->width : 1]) / 2;
    }
    *(axis ? &grid->height : &grid->width) /= 2;
}

static void make_thumb(Look *look, Grid grid)
{
    look->detail = 0;
    while (grid.width * grid.height > THUMB_TEXELS) {
        int axis = grid.height > grid.width;
        look->detail += halving_error(&grid, axis);
        halve(&grid, axis);
    }
    Texel mean = { 0 };
    for (int i = 0; i < THUMB_TEXELS; i++) {
        look->thumb.texels[i] = texel_to_rgba(grid.texels[i]);
        mean += grid.texels[i] / THUMB_TEXELS;
    }
    float variance = 0;
    for (int i = 0; i < THUMB_TEXELS; i++)
        variance += square(grid.texels[i] - mean) / THUMB_TEXELS;
    memcpy(look->mean, &mean, sizeof look->mean);
    look->contrast = sqrtf(variance);
}

static void add_step(Look *look, Step step)
{
    if (look->step_count == 1 && step.error < UNSEEN_ERROR)
        look->step_count = 0;
    look->steps[look->step_count++] = step;
}

/* Halves whichever side loses less, down to the least that VRAM can hold. */
static void add_smaller_steps(Look *look, Grid grid, float error)
{
    add_step(look, (Step){ grid.width, grid.height, error });
    while (grid.width * grid.height > THUMB_TEXELS) {
        float losses[2] = { grid.width > TEXTURE_MIN_WIDTH ? halving_error(&grid, 0) : INFINITY,
                            grid.height > 1 ? halving_error(&grid, 1) : INFINITY };
        int axis = losses[1] < losses[0];
        halve(&grid, axis);
        error += losses[axis];
        /* Larger texels drift further, which blocky pictures show though halving loses nothing. */
        if (axis == 0 || grid.height > 1)
            error += DRIFT * neighbour_error(&grid, axis);
        add_step(look, (Step){ grid.width, grid.height, error });
    }
}

/* Sizes too costly to study. Pictures hold about as much in each octave as in the next. */
static float add_larger_steps(Look *look, const Grid *grid)
{
    float loss = MAX((halving_error(grid, 0) + halving_error(grid, 1)) / 2, UNSEEN_ERROR);
    Step step = { look->width, look->height, 0 };
    while (step.width * step.height > grid->width * grid->height) {
        look->steps[look->step_count++] = step;
        *(step.height > step.width ? &step.height : &step.width) /= 2;
        step.error += loss;
    }
    return step.error;
}

static Grid grid_from_image(const Image *image, Texel *texels)
{
    for (int i = 0; i < image->width * image->height; i++)
        texels[i] = texel_from_rgba(image->pixels[i]);
    return (Grid){ image->width, image->height, texels };
}

void look_study(Look *look, float texel_limit, bool flat_only)
{
    int width = look->width;
    int height = look->height;
    while ((float)(width * height) > MAX(texel_limit, THUMB_TEXELS))
        *(height > width ? &height : &width) /= 2;
    g_autoptr(Image) image = look_bake(look, width, height);
    look->has_holes = image_has_holes(image);
    look->hash = 0;
    if (width == look->width && height == look->height)
        find_hash(look, image);

    Texel texels[TEXTURE_MAX_SIDE * TEXTURE_MAX_SIDE];
    Grid grid = grid_from_image(image, texels);
    fit_corners(look, &grid, flat_only);
    measure_plain_error(look, &grid);
    look->step_count = 0;
    float unstudied = add_larger_steps(look, &grid);
    add_smaller_steps(look, grid, unstudied);
    make_thumb(look, grid_from_image(image, texels));
    look->detail += unstudied;
    look->plain_error += unstudied;
}
