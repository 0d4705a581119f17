#include "compile/texture/align.h"

#include "base/order.h"
#include "compile/texture/look.h"

enum { TRANSPOSING_TURN = 4 };

/* What the quads that show one texture would gain, and lose, if it were transposed. */
typedef struct Vote {
    float gain, loss;
    float worth; /* Of a second copy, for each byte. */
    int copy;    /* That copy, or -1. */
} Vote;

static guint turn_of(const Paint *paint)
{
    return paint->order[0] + (paint->mirrored ? FIRST_MIRRORED_TURN : 0);
}

static float gain_of(const Paint *paint, float request_gain)
{
    return turn_transposes(turn_of(paint)) ? -request_gain : request_gain;
}

static void turn_paint(Paint *paint, guint turn)
{
    turn = turn_then(turn_of(paint), turn);
    memcpy(paint->order, turn_corners[turn], sizeof paint->order);
    paint->mirrored = turn >= FIRST_MIRRORED_TURN;
}

static Texture transposed(const Texture *texture)
{
    Walk walk = turn_walk(TRANSPOSING_TURN, texture->width, texture->height);
    Texture copy = { walk.width,
                     walk.height,
                     texture->palette,
                     texture->cut_out,
                     g_malloc_n(walk.width, walk.height),
                     image_new(walk.width, walk.height) };
    for (int i = 0; i < walk.width * walk.height; i++) {
        int from = walk.origin + i % walk.width * walk.across + i / walk.width * walk.down;
        copy.indices[i] = texture->indices[from];
        copy.picture->pixels[i] = texture->picture->pixels[from];
    }
    return copy;
}

static int worthiest_first(const void *first, const void *second)
{
    const Vote *a = *(Vote *const *)first, *b = *(Vote *const *)second;
    return ORDER(b->worth, a->worth);
}

static gsize transposed_bytes(const Texture *texture, const TextureOptions *limits)
{
    return limits->cost(texture->height, texture->width, limits->user);
}

/* Returns false if there is no room. */
static bool transpose_in_place(TextureSet *set, Texture *texture, const TextureOptions *limits)
{
    gsize bytes = set->bytes - limits->cost(texture->width, texture->height, limits->user) +
                  transposed_bytes(texture, limits);
    if (bytes > limits->budget)
        return false;
    Texture turned = transposed(texture);
    g_free(texture->indices);
    image_free(texture->picture);
    *texture = turned;
    set->bytes = bytes;
    return true;
}

/* Gives every texture the way that most of its quads want. */
static void follow_majorities(TextureSet *set, Vote *votes, const float *gains,
                              const TextureOptions *limits)
{
    g_autofree bool *is_turned = g_new0(bool, set->texture_count);
    for (guint i = 0; i < set->texture_count; i++) {
        Texture *texture = &set->textures[i];
        is_turned[i] = texture->height >= TEXTURE_MIN_WIDTH && votes[i].gain > votes[i].loss &&
                       transpose_in_place(set, texture, limits);
        if (is_turned[i])
            votes[i].gain = votes[i].loss;
    }
    for (guint i = 0; i < set->paint_count; i++) {
        Paint *paint = &set->paints[i];
        if (paint->texture == PAINT_NO_TEXTURE && gain_of(paint, gains[i]) > 0)
            turn_paint(paint, 1);
        else if (paint->texture != PAINT_NO_TEXTURE && is_turned[paint->texture])
            turn_paint(paint, TRANSPOSING_TURN);
    }
}

static void serve_minorities(TextureSet *set, Vote *votes, const float *gains,
                             const TextureOptions *limits)
{
    g_autoptr(GPtrArray) queue = g_ptr_array_new();
    for (guint i = 0; i < set->texture_count; i++) {
        if (votes[i].gain <= 0 || set->textures[i].height < TEXTURE_MIN_WIDTH)
            continue;
        votes[i].worth = votes[i].gain / (float)transposed_bytes(&set->textures[i], limits);
        g_ptr_array_add(queue, &votes[i]);
    }
    g_ptr_array_sort(queue, worthiest_first);
    set->textures = g_renew(Texture, set->textures, set->texture_count + queue->len);
    for (guint i = 0; i < queue->len && set->texture_count < limits->max_count; i++) {
        Vote *vote = queue->pdata[i];
        const Texture *texture = &set->textures[vote - votes];
        if (set->bytes + transposed_bytes(texture, limits) > limits->budget)
            continue;
        set->bytes += transposed_bytes(texture, limits);
        vote->copy = (int)set->texture_count;
        set->textures[set->texture_count++] = transposed(texture);
    }
    for (guint i = 0; i < set->paint_count; i++) {
        Paint *paint = &set->paints[i];
        if (paint->texture != PAINT_NO_TEXTURE && votes[paint->texture].copy >= 0 &&
            gain_of(paint, gains[i]) > 0) {
            paint->texture = votes[paint->texture].copy;
            turn_paint(paint, TRANSPOSING_TURN);
        }
    }
}

void texture_set_align(TextureSet *set, const float *gains, const TextureOptions *limits)
{
    g_autofree Vote *votes = g_new(Vote, set->texture_count);
    for (guint i = 0; i < set->texture_count; i++)
        votes[i] = (Vote){ .copy = -1 };
    for (guint i = 0; i < set->paint_count; i++) {
        const Paint *paint = &set->paints[i];
        if (paint->texture == PAINT_NO_TEXTURE)
            continue;
        float gain = gain_of(paint, gains[i]);
        votes[paint->texture].gain += MAX(gain, 0);
        votes[paint->texture].loss += MAX(-gain, 0);
    }
    follow_majorities(set, votes, gains, limits);
    serve_minorities(set, votes, gains, limits);
}
