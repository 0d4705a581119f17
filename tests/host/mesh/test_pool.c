/* The texture pool, judged by what VDP1 would draw from its answers. */
#include "compile/texture/align.h"
#include "compile/texture/look.h"
#include "support/models.h"

#include <stdlib.h>

static const Vec2 unit_square[4] = { { 0, 0 }, { 1, 0 }, { 1, 1 }, { 0, 1 } };

static Material material_of(Image *image)
{
    g_test_queue_destroy((GDestroyNotify)image_free, image);
    image_make_mipmaps(image);
    return (
        Material){ .colour = { 1, 1, 1, 1 }, .image = image, .cut_out = image_has_holes(image) };
}

static TextureRequest patch(const Material *material, guint turn, Vec2 origin, float side)
{
    TextureRequest request = { .material = material, .weight = 1 };
    for (int i = 0; i < 4; i++) {
        Vec2 corner = unit_square[turn_corners[turn][i]];
        request.uv[i] = (Vec2){ origin.x + corner.x * side, origin.y + corner.y * side };
    }
    return request;
}

static Vec2 blend_uv(const Vec2 uv[4], const guint8 order[4], float s, float t)
{
    const float weights[4] = { (1 - s) * (1 - t), s * (1 - t), s * t, (1 - s) * t };
    Vec2 sum = { 0, 0 };
    for (int i = 0; i < 4; i++)
        sum = (Vec2){ sum.x + uv[order[i]].x * weights[i], sum.y + uv[order[i]].y * weights[i] };
    return sum;
}

/* As VDP1 steps through no more texels than pixels: the two at the ends get half a share. */
static int texel_at(int pixel, int pixels, int texels)
{
    return (2 * pixel * (texels - 1) + pixels - 1) / (2 * (pixels - 1));
}

/* The RMS difference, of 255, between a square drawn at the size of its source and the request's
 * material. */
static float drawn_error(const TextureSet *set, guint index, const TextureRequest *request)
{
    const Vec2 *uvs = request->uv;
    int pixels = (int)lroundf(hypotf(uvs[1].x - uvs[0].x, uvs[1].y - uvs[0].y) *
                              (float)request->material->image->width);
    const Paint *paint = &set->paints[index];
    float sum = 0;
    for (int y = 0; y < pixels; y++) {
        for (int x = 0; x < pixels; x++) {
            Vec2 uv = blend_uv(request->uv, paint->order, ((float)x + 0.5F) / (float)pixels,
                               ((float)y + 0.5F) / (float)pixels);
            Rgba wanted = colour_to_rgba(material_sample(request->material, uv, (Vec2){ 0, 0 }));
            Rgba drawn = paint->colour[0];
            if (paint->texture != PAINT_NO_TEXTURE) {
                const Texture *texture = &set->textures[paint->texture];
                guint8 texel =
                    texture->indices[texel_at(y, pixels, texture->height) * texture->width +
                                     texel_at(x, pixels, texture->width)];
                drawn = texture->cut_out && texel == 0
                            ? (Rgba){ 0 }
                            : set->palettes[texture->palette].colours[texel];
            }
            Vec3 gap = vec3((float)(wanted.r - drawn.r), (float)(wanted.g - drawn.g),
                            (float)(wanted.b - drawn.b));
            sum += vec3_dot(gap, gap) / 3 + (float)abs(wanted.a - drawn.a) * 255;
        }
    }
    return sqrtf(sum / (float)(pixels * pixels));
}

static void test_turns_compose(void)
{
    for (guint first = 0; first < TURN_COUNT; first++) {
        g_assert_cmpuint(turn_then(first, turn_inverse(first)), ==, 0);
        for (guint second = 0; second < TURN_COUNT; second++)
            for (int i = 0; i < 4; i++)
                g_assert_cmpuint(turn_corners[turn_then(first, second)][i], ==,
                                 turn_corners[first][turn_corners[second][i]]);
    }
}

static Image *turned_copy(const Image *image, guint turn)
{
    Walk walk = turn_walk(turn, image->width, image->height);
    Image *copy = image_new(walk.width, walk.height);
    for (int y = 0; y < walk.height; y++)
        for (int x = 0; x < walk.width; x++)
            copy->pixels[y * walk.width + x] =
                image->pixels[walk.origin + x * walk.across + y * walk.down];
    return copy;
}

/* Turned UVs, on turned images, in other repeats. */
static void test_all_turns_share_one_texture(void)
{
    g_autoptr(Image) letter = lettered_image();
    g_autoptr(TexturePool) pool = texture_pool_new();
    Material materials[TURN_COUNT];
    TextureRequest requests[TURN_COUNT * TURN_COUNT];
    for (guint i = 0; i < TURN_COUNT; i++)
        materials[i] = material_of(turned_copy(letter, i));
    for (guint i = 0; i < G_N_ELEMENTS(requests); i++) {
        requests[i] =
            patch(&materials[i / TURN_COUNT], i % TURN_COUNT, (Vec2){ (float)i - 30, 2 }, 1);
        g_assert_cmpuint(texture_pool_add(pool, &requests[i]), ==, i);
    }
    const TextureSet *set = texture_pool_solve(pool, &(TextureOptions){ .budget = 65536 });
    g_assert_cmpuint(set->texture_count, ==, 1);
    for (guint i = 0; i < G_N_ELEMENTS(requests); i++) {
        const guint8 *order = set->paints[i].order;
        g_assert_cmpfloat(drawn_error(set, i, &requests[i]), ==, 0);
        g_assert_cmpint(set->paints[i].mirrored, ==, order[1] != (order[0] + 1) % 4);
    }
}

static gsize texel_bytes(int width, int height, G_GNUC_UNUSED void *unused)
{
    return (gsize)width * height / 2;
}

/* Quads that show one picture in every turn, and want its rows either way. */
static void test_rows_run_as_wanted(void)
{
    Material material = material_of(lettered_image());
    for (guint copies = 1; copies <= 2; copies++) {
        g_autoptr(TexturePool) pool = texture_pool_new();
        TextureRequest requests[2 * TURN_COUNT];
        float gains[G_N_ELEMENTS(requests)];
        for (guint i = 0; i < G_N_ELEMENTS(requests); i++) {
            requests[i] = patch(&material, i / 2, (Vec2){ 0, 0 }, 1);
            texture_pool_add(pool, &requests[i]);
            /* The odd ones care more, and all want the rows down the picture. */
            gains[i] = (turn_transposes(i / 2) ? -1.0F : 1.0F) * (i % 2 ? 2.0F : -1.0F);
        }
        TextureOptions limits = { .budget = 65536, .max_count = 9, .cost = texel_bytes };
        TextureSet *set = texture_pool_solve(pool, &limits);
        limits.budget = copies * set->bytes;
        texture_set_align(set, gains, &limits);
        g_assert_cmpuint(set->texture_count, ==, copies);
        g_assert_cmpuint(set->bytes, ==, limits.budget);
        for (guint i = 0; i < G_N_ELEMENTS(requests); i++) {
            const guint8 *order = set->paints[i].order;
            bool is_turned = order[0] / 2 != order[1] / 2;
            g_assert_cmpint(is_turned == (gains[i] > 0), ==, copies == 2 || i % 2);
            g_assert_cmpfloat(drawn_error(set, i, &requests[i]), ==, 0);
            g_assert_cmpint(set->paints[i].mirrored, ==, order[1] != (order[0] + 1) % 4);
        }
    }
}

static void test_plain_patches_need_no_texture(void)
{
    Image *ramp = image_new(64, 64);
    for (int i = 0; i < 64 * 64; i++)
        ramp->pixels[i] = (Rgba){ (guint8)(i % 64 * 4), 100, 0, 255 };
    Material gradient = material_of(ramp);
    Material letter = material_of(lettered_image());
    TextureRequest requests[] = { patch(&letter, 0, (Vec2){ 0, 0 }, 0.1F),
                                  patch(&gradient, 2, (Vec2){ 0.25F, 0 }, 0.5F) };
    g_autoptr(TexturePool) pool = texture_pool_new();
    texture_pool_add(pool, &requests[0]);
    texture_pool_add(pool, &requests[1]);
    const TextureSet *set = texture_pool_solve(pool, &(TextureOptions){ .budget = 65536 });
    g_assert_cmpuint(set->texture_count, ==, 0);
    g_assert_false(set->paints[0].gouraud);
    g_assert_cmphex(rgba_to_rgb555(set->paints[0].colour[0]), ==, 0x001F);
    g_assert_true(set->paints[1].gouraud);
    g_assert_cmpfloat_with_epsilon(set->paints[1].colour[0].r, 190, 3);
    g_assert_cmpfloat_with_epsilon(set->paints[1].colour[1].r, 62, 3);

    set = texture_pool_solve(pool, &(TextureOptions){ .budget = 65536, .flat_only = true });
    g_assert_cmpuint(set->texture_count, ==, 1);
    g_assert_cmpfloat(drawn_error(set, 1, &requests[1]), <, 3);
}

static void test_cut_outs(void)
{
    Image *image = lettered_image();
    memset(image->pixels, 0, sizeof(Rgba) * 32 * 16);
    Material material = material_of(image);
    TextureRequest requests[] = { patch(&material, 1, (Vec2){ 0, 0 }, 1),
                                  patch(&material, 0, (Vec2){ 0, 0 }, 0.5F),
                                  patch(&material, 0, (Vec2){ 0, 0.5F }, 0.5F) };
    g_autoptr(TexturePool) pool = texture_pool_new();
    for (guint i = 0; i < G_N_ELEMENTS(requests); i++)
        texture_pool_add(pool, &requests[i]);
    const TextureSet *set =
        texture_pool_solve(pool, &(TextureOptions){ .budget = 65536, .palettes = 1 });
    g_assert_cmpfloat(drawn_error(set, 0, &requests[0]), ==, 0);
    g_assert_true(set->paints[1].invisible);
    g_assert_cmpfloat(drawn_error(set, 2, &requests[2]), ==, 0);
    g_assert_false(set->textures[set->paints[2].texture].cut_out);
}

static Image *blotches(GRand *random)
{
    g_autoptr(Image) coarse = image_new(24, 24);
    for (int i = 0; i < 24 * 24; i++) {
        guint32 bits = g_rand_int(random);
        coarse->pixels[i] =
            (Rgba){ (guint8)bits, (guint8)bits / 2 + (guint8)(bits >> 8) / 4, 40, 255 };
    }
    return image_resize(coarse, 128, 128);
}

static gsize cost_with_mipmaps(int width, int height, G_GNUC_UNUSED void *unused)
{
    return (gsize)(width * height * 2 / 3) + 40;
}

static void test_budgets_are_met_and_spent(void)
{
    enum { COUNT = 300 };
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    Material material = material_of(blotches(random));
    g_autoptr(TexturePool) pool = texture_pool_new();
    TextureRequest requests[COUNT];
    for (guint i = 0; i < COUNT; i++) {
        float u = (float)g_rand_double(random);
        requests[i] =
            patch(&material, i % TURN_COUNT, (Vec2){ u, (float)g_rand_double(random) }, 0.25F);
        requests[i].weight = i < COUNT / 10 ? 50 : 1;
        texture_pool_add(pool, &requests[i]);
    }
    float last_error = INFINITY;
    for (gsize budget = 0; budget < 200000; budget = budget * 5 + 3000) {
        const TextureSet *set = texture_pool_solve(
            pool,
            &(TextureOptions){
                .budget = budget, .palettes = 4, .flat_only = true, .cost = cost_with_mipmaps });
        gsize bytes = 0;
        for (guint i = 0; i < set->texture_count; i++)
            bytes += cost_with_mipmaps(set->textures[i].width, set->textures[i].height, NULL);
        g_assert_cmpuint(bytes, ==, set->bytes);
        g_assert_cmpuint(bytes, <=, budget);
        g_assert_cmpuint(bytes, >=, budget * 9 / 10);
        g_assert_cmpuint(set->palette_count, <=, 4);
        float errors[2] = { 0 };
        for (guint i = 0; i < COUNT; i++)
            errors[i >= COUNT / 10] += drawn_error(set, i, &requests[i]);
        g_assert_cmpfloat(errors[0] + errors[1], <, last_error);
        g_assert_true(budget == 0 || errors[0] * 9 < errors[1]);
        last_error = errors[0] + errors[1];
    }
    g_assert_cmpuint(texture_pool_solve(pool, &(TextureOptions){ .budget = 99999, .max_count = 20 })
                         ->texture_count,
                     <=, 20);
}

static void test_similar_pictures_share_only_when_short(void)
{
    enum { COUNT = 16 };
    g_autoptr(Image) letter = lettered_image();
    g_autoptr(TexturePool) pool = texture_pool_new();
    Material materials[COUNT];
    TextureRequest requests[COUNT];
    for (guint i = 0; i < COUNT; i++) {
        Image *picture = turned_copy(letter, i % TURN_COUNT);
        picture->pixels[32 * i + 5] = (Rgba){ 0, 0, 0, 255 };
        materials[i] = material_of(picture);
        requests[i] = patch(&materials[i], 0, (Vec2){ 0, 0 }, 1);
        texture_pool_add(pool, &(TextureRequest){ .picture = picture, .weight = 1 });
    }
    g_assert_cmpuint(texture_pool_solve(pool, &(TextureOptions){ .budget = 65536, .colours = 256 })
                         ->texture_count,
                     ==, COUNT);
    const TextureSet *set = texture_pool_solve(pool, &(TextureOptions){ .budget = 512 });
    for (guint i = 0; i < COUNT; i++)
        g_assert_cmpfloat(drawn_error(set, i, &requests[i]), <, 15);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/pool/turns-compose", test_turns_compose);
    g_test_add_func("/pool/all-turns-share-one-texture", test_all_turns_share_one_texture);
    g_test_add_func("/pool/plain-patches-need-no-texture", test_plain_patches_need_no_texture);
    g_test_add_func("/pool/rows-run-as-wanted", test_rows_run_as_wanted);
    g_test_add_func("/pool/cut-outs", test_cut_outs);
    g_test_add_func("/pool/budgets-are-met-and-spent", test_budgets_are_met_and_spent);
    g_test_add_func("/pool/similar-pictures-share-only-when-short",
                    test_similar_pictures_share_only_when_short);
    return g_test_run();
}
