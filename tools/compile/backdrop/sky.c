/* From a panorama to a bitmap of as few rows as show it, and the `sky` kind of asset. */
#include "compile/backdrop/sky.h"

#include "base/bytes.h"
#include "compile/backdrop/palette.h"
#include "compile/texture/show.h"
#include "format/backdrop.h"

G_STATIC_ASSERT(PANORAMA_WIDTH == DN_SKY_WIDTH && PANORAMA_HEIGHT == DN_SKY_ELEVATIONS);

/* Rows are joined even with room to spare while that adds less squared error than this a texel. */
#define INVISIBLE_ERROR 3.0F

/* Neighbouring elevations that share a row. */
typedef struct Band {
    int first, count;
    float weight;    /* How much it is looked at. */
    float join_cost; /* Of joining the next band. */
    Vec3 *mean;      /* A row of colours, 0 to 255. */
} Band;

static float join_cost(const Band *a, const Band *b)
{
    float sum = 0;
    for (int x = 0; x < DN_SKY_WIDTH; x++) {
        Vec3 difference = vec3_sub(a->mean[x], b->mean[x]);
        sum += vec3_dot(difference, difference);
    }
    return sum / DN_SKY_WIDTH * a->weight * b->weight / (a->weight + b->weight);
}

static void join_next(Band *bands, int *count, int index)
{
    Band *band = &bands[index];
    float share = band[1].weight / (band->weight + band[1].weight);
    for (int x = 0; x < DN_SKY_WIDTH; x++)
        band->mean[x] = vec3_lerp(band->mean[x], band[1].mean[x], share);
    band->weight += band[1].weight;
    band->count += band[1].count;
    memmove(band + 1, band + 2, (--*count - index - 1) * sizeof *band);
    for (int i = MAX(index - 1, 0); i <= index && i + 1 < *count; i++)
        bands[i].join_cost = join_cost(&bands[i], &bands[i + 1]);
}

/* Joins the most alike rows until they fit. Returns how many are left. */
static int join_rows(Band *bands)
{
    int count = DN_SKY_ELEVATIONS;
    for (int i = 0; i + 1 < count; i++)
        bands[i].join_cost = join_cost(&bands[i], &bands[i + 1]);
    while (count > 1) {
        int best = 0;
        for (int i = 1; i + 1 < count; i++)
            best = bands[i].join_cost < bands[best].join_cost ? i : best;
        if (count <= DN_SKY_MAX_ROWS && bands[best].join_cost > INVISIBLE_ERROR)
            break;
        join_next(bands, &count, best);
    }
    return count;
}

/* Cameras mostly look near the horizon, and the ground hides what is below it. */
static float attention(int elevation)
{
    Vec3 direction = panorama_direction(0, ((float)elevation + 0.5F) / DN_SKY_ELEVATIONS);
    float level = 1 - direction.y * direction.y;
    return (0.05F + level * level) * (direction.y < -0.1F ? 0.3F : 1);
}

/*
 * Dithering breaks the bands that five bits a channel leave in a gradient. It is too weak to move
 * an exact colour, and is left out of tall rows, where it would make stripes.
 */
static Rgba band_colour(const Band *band, int x, int row)
{
    static const float offsets[2][2] = { { -3, 1 }, { 3, -1 } };
    float offset = band->count <= 2 ? offsets[row % 2][x % 2] : 0;
    Vec3 colour = vec3_scale(vec3_add(band->mean[x], vec3(offset, offset, offset)), 1.0F / 255);
    return colour_to_rgba((Colour){ colour.x, colour.y, colour.z, 1 });
}

static Image *make_bitmap(const Image *panorama, guint8 rows[DN_SKY_ELEVATIONS])
{
    g_autofree Vec3 *colours = g_new(Vec3, DN_SKY_WIDTH * DN_SKY_ELEVATIONS);
    for (int i = 0; i < DN_SKY_WIDTH * DN_SKY_ELEVATIONS; i++)
        colours[i] = vec3(panorama->pixels[i].r, panorama->pixels[i].g, panorama->pixels[i].b);
    Band bands[DN_SKY_ELEVATIONS];
    for (int y = 0; y < DN_SKY_ELEVATIONS; y++)
        bands[y] = (Band){ y, 1, attention(y), 0, &colours[y * DN_SKY_WIDTH] };

    Image *bitmap = image_new(DN_SKY_WIDTH, join_rows(bands));
    for (int row = 0; row < bitmap->height; row++) {
        memset(&rows[bands[row].first], row, bands[row].count);
        for (int x = 0; x < DN_SKY_WIDTH; x++)
            bitmap->pixels[row * DN_SKY_WIDTH + x] = band_colour(&bands[row], x, row);
    }
    return bitmap;
}

static guint16 mean_colour(const Palette *palette, const guint8 *row)
{
    g_autoptr(Image) line = image_new(DN_SKY_WIDTH, 1);
    for (int x = 0; x < DN_SKY_WIDTH; x++)
        line->pixels[x] = palette->colours[row[x]];
    g_autoptr(Image) mean = image_resize(line, 1, 1);
    return rgba_to_rgb555(mean->pixels[0]);
}

gboolean sky_compile(AssetBuild *build, const Image *panorama, GByteArray *out, GError **error)
{
    g_autoptr(Image) sized = image_resize(panorama, PANORAMA_WIDTH, PANORAMA_HEIGHT);
    guint8 rows[DN_SKY_ELEVATIONS];
    g_autoptr(Image) bitmap = make_bitmap(sized, rows);
    gsize size = (gsize)bitmap->width * bitmap->height;

    guint32 address;
    guint32 colour_address;
    if (!asset_reserve_within(build, DN_MEMORY_VDP2, size, DN_SKY_WIDTH, DN_SKY_VRAM,
                              DN_SKY_VRAM + size, &address, error) ||
        !asset_reserve(build, DN_MEMORY_COLOUR, 2 * DN_SKY_COLOURS, 2 * DN_SKY_COLOURS,
                       &colour_address, error))
        return FALSE;

    Palette palette = palette_best_for(bitmap, DN_SKY_COLOURS);
    g_autofree guint8 *texels = g_malloc(size);
    palette_remap(&palette, bitmap, texels);
    show_indices(build, &palette, texels, bitmap->width, bitmap->height);
    guint16 haze = mean_colour(&palette, &texels[rows[DN_SKY_ELEVATIONS / 2] * DN_SKY_WIDTH]);
    guint first_colour = colour_address / 2;
    for (gsize i = 0; i < size; i++)
        texels[i] += first_colour % 256;
    asset_upload(build, DN_MEMORY_VDP2, address, texels, size);

    g_autoptr(GByteArray) colours = g_byte_array_new();
    palette_put(colours, &palette, DN_SKY_COLOURS);
    asset_upload(build, DN_MEMORY_COLOUR, colour_address, colours->data, colours->len);

    put_u32(out, DN_SKY_MAGIC);
    put_u16(out, DN_SKY_VERSION);
    put_u16(out, first_colour - first_colour % 256);
    put_u16(out, haze);
    put_u16(out, 0);
    put_bytes(out, rows, sizeof rows);
    asset_note(build, "sky of %d x %d texels in %u colours", bitmap->width, bitmap->height,
               palette.count);
    return TRUE;
}

static gboolean compile_sky_asset(AssetBuild *build, GError **error)
{
    g_autoptr(Image) panorama = sky_panorama(asset_path(build), asset_options(build), error);
    g_autoptr(GByteArray) out = g_byte_array_new();
    return panorama && sky_compile(build, panorama, out, error) &&
           asset_store(build, DN_MEMORY_HIGH, out->data, out->len, error);
}

const AssetKind sky_kind = {
    .name = "sky",
    .file_optional = true,
    .memories = 1 << DN_MEMORY_VDP2,
    .magic = DN_SKY_MAGIC,
    .version = DN_SKY_VERSION,
    .options = (const OptionSpec *const[]){ sky_options, NULL },
    .compile = compile_sky_asset,
};
