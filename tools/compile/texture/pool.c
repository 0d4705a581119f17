/* Takes requests, and recognises those for the same patch. */
#include "compile/texture/solve.h"

/* A side may be this much short of the texels wanted before it doubles. */
#define SIZE_SLACK 1.2F
#define UV_STEPS_PER_TEXEL 4

struct TexturePool {
    GArray *looks;
    GArray *requests;          /* Link */
    GHashTable *look_by_patch; /* A PatchKey in GBytes to an index. */
    TextureSet set;
};

typedef struct PatchKey {
    const Image *image;
    Rgba tint;
    guint32 flags;
    gint32 uv[4][2];
    Rgba colour[4];
} PatchKey;

static void look_clear(gpointer look)
{
    image_free(((Look *)look)->picture);
}

TexturePool *texture_pool_new(void)
{
    TexturePool *pool = g_new0(TexturePool, 1);
    pool->looks = g_array_new(FALSE, FALSE, sizeof(Look));
    g_array_set_clear_func(pool->looks, look_clear);
    pool->requests = g_array_new(FALSE, FALSE, sizeof(Link));
    pool->look_by_patch =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    return pool;
}

void texture_set_clear(TextureSet *set)
{
    for (guint i = 0; i < set->texture_count; i++) {
        g_free(set->textures[i].indices);
        image_free(set->textures[i].picture);
    }
    g_free(set->paints);
    g_free(set->textures);
    g_free(set->palettes);
    *set = (TextureSet){ 0 };
}

void texture_pool_free(TexturePool *pool)
{
    if (!pool)
        return;
    texture_set_clear(&pool->set);
    g_array_unref(pool->looks);
    g_array_unref(pool->requests);
    g_hash_table_unref(pool->look_by_patch);
    g_free(pool);
}

int texture_side(float wanted)
{
    int side = TEXTURE_MIN_WIDTH;
    while (side < TEXTURE_MAX_SIDE && (float)side * SIZE_SLACK < wanted)
        side *= 2;
    return side;
}

/* The source's own texels get no slack: dropping a few would smear pixel art. */
static int choose_side(float wanted, float in_source)
{
    return MIN(texture_side(wanted > 0 ? wanted : INFINITY),
               texture_side(in_source * SIZE_SLACK * 0.99F));
}

/* How many whole repeats can come off a coordinate without changing what it shows. */
static float repeats_before(float coordinate, Wrap wrap)
{
    float period = wrap == WRAP_MIRROR ? 2 : 1;
    return wrap == WRAP_CLAMP ? 0 : period * floorf(coordinate / period + 1e-3F);
}

static Look patch_look(const TextureRequest *request, guint turn)
{
    static const Rgba unset[4];
    bool white = memcmp(request->colour, unset, sizeof unset) == 0;
    Vec2 least = request->uv[0];
    for (int i = 1; i < 4; i++)
        least = (Vec2){ MIN(least.x, request->uv[i].x), MIN(least.y, request->uv[i].y) };
    Look look = { .material = request->material, .flat_only = request->flat_only };
    for (int i = 0; i < 4; i++) {
        guint from = turn_corners[turn][i];
        look.uv[i] =
            (Vec2){ request->uv[from].x - repeats_before(least.x, look.material->wrap[0]),
                    request->uv[from].y - repeats_before(least.y, look.material->wrap[1]) };
        look.colour[i] = white ? RGBA_WHITE : request->colour[from];
        look.colour[i].a = 255;
    }
    return look;
}

static gint32 uv_code(float coordinate, int texels)
{
    return (gint32)lrintf(CLAMP(coordinate * (float)(texels * UV_STEPS_PER_TEXEL), -1e9F, 1e9F));
}

static PatchKey patch_key(const Look *look, guint turn)
{
    const Material *material = look->material;
    PatchKey key = { material->image,
                     colour_to_rgba(material->colour),
                     material->wrap[0] | material->wrap[1] << 2 | material->cut_out << 4 |
                         look->flat_only << 5,
                     { { 0 } },
                     { { 0 } } };
    for (int i = 0; i < 4; i++) {
        guint from = turn_corners[turn][i];
        key.uv[i][0] = uv_code(look->uv[from].x, material->image ? material->image->width : 0);
        key.uv[i][1] = uv_code(look->uv[from].y, material->image ? material->image->height : 0);
        key.colour[i] = look->colour[from];
    }
    return key;
}

/* Patches that differ only by a turn and whole repeats are one look, and are baked once. */
static Link add_patch(TexturePool *pool, const TextureRequest *request)
{
    Look upright = patch_look(request, 0);
    PatchKey least = patch_key(&upright, 0);
    Link link = { pool->looks->len, 0 };
    for (guint turn = 1; turn < TURN_COUNT; turn++) {
        PatchKey key = patch_key(&upright, turn);
        if (memcmp(&key, &least, sizeof key) < 0) {
            least = key;
            link.turn = turn;
        }
    }
    g_autoptr(GBytes) key = g_bytes_new(&least, sizeof least);
    gpointer known;
    if (g_hash_table_lookup_extended(pool->look_by_patch, key, NULL, &known)) {
        link.look = GPOINTER_TO_UINT(known);
    } else {
        g_hash_table_insert(pool->look_by_patch, g_steal_pointer(&key),
                            GUINT_TO_POINTER(link.look));
        Look look = patch_look(request, link.turn);
        g_array_append_val(pool->looks, look);
    }
    Look *look = &g_array_index(pool->looks, Look, link.look);
    bool across = turn_transposes(link.turn);
    int width = choose_side(across ? request->height : request->width, look_source_texels(look, 0));
    int height =
        choose_side(across ? request->width : request->height, look_source_texels(look, 1));
    look->width = MAX(look->width, width);
    look->height = MAX(look->height, height);
    return link;
}

static Link add_picture(TexturePool *pool, const TextureRequest *request)
{
    Look look = { .flat_only = request->flat_only,
                  .width = choose_side(request->width, (float)request->picture->width),
                  .height = choose_side(request->height, (float)request->picture->height) };
    look.picture = image_resize(request->picture, look.width, look.height);
    g_array_append_val(pool->looks, look);
    return (Link){ pool->looks->len - 1, 0 };
}

guint texture_pool_add(TexturePool *pool, const TextureRequest *request)
{
    Link link = request->picture ? add_picture(pool, request) : add_patch(pool, request);
    g_array_index(pool->looks, Look, link.look).weight += MAX(request->weight, 1e-12F);
    g_array_append_val(pool->requests, link);
    return pool->requests->len - 1;
}

TextureSet *texture_pool_solve(TexturePool *pool, const TextureOptions *options)
{
    texture_set_clear(&pool->set);
    solve_looks(pool->looks, pool->requests, options, &pool->set);
    return &pool->set;
}
