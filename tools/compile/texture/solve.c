#include "compile/texture/solve.h"

#include "base/bytes.h"
#include "base/order.h"
#include "base/parallel.h"
#include "compile/texture/palette.h"
#include "compile/texture/plan.h"

#define DEFAULT_TOLERANCE 2
#define DEFAULT_PALETTES 32
/* A texel this many tolerances out is a feature, such as an eye, however small. */
#define PEAK_TOLERANCES 7
/* Texels to study in all, shared by weight, beyond the few that every look gets. */
#define STUDY_TEXELS 4e6F
#define LEAST_STUDY_TEXELS 256
#define TEXTURE_ALIGNMENT 32

/* One solving of a pool. */
typedef struct Solution {
    TextureOptions options;
    Look *looks; /* A copy, in which twins' weights are added up. */
    guint look_count;
    float texels_per_weight;
    Link *twins;          /* By look: the first that is equal to it. */
    GPtrArray *textured;  /* The looks that colours will not do for, heaviest first. */
    int *rank;            /* By look: where in `textured`, or -1. */
    Choice *choices;      /* By rank. */
    int *texture_of;      /* By rank. */
    GArray *leader_ranks; /* By texture. */
    TextureSet *set;
} Solution;

static void study(gsize index, void *data)
{
    const Solution *solution = data;
    Look *look = &solution->looks[index];
    look_study(look, MAX(look->weight * solution->texels_per_weight, LEAST_STUDY_TEXELS),
               solution->options.flat_only || look->flat_only);
}

static void study_looks(Solution *solution)
{
    double texels = 0;
    double weight = 0;
    for (guint i = 0; i < solution->look_count; i++) {
        texels += solution->looks[i].width * solution->looks[i].height;
        weight += solution->looks[i].weight;
    }
    solution->texels_per_weight =
        texels <= STUDY_TEXELS ? INFINITY : (float)(STUDY_TEXELS / weight);
    parallel_for("Baking textures", solution->look_count, study, solution);
}

static bool colour_will_do(const Look *look, float tolerance)
{
    float allowed = 3 * tolerance * tolerance;
    if (look->has_holes)
        return look->average.a == 0;
    return look->plain_error <= allowed &&
           look->plain_peak <= allowed * PEAK_TOLERANCES * PEAK_TOLERANCES;
}

static int heaviest_first(gconstpointer a, gconstpointer b)
{
    float difference = (*(const Look *const *)b)->weight - (*(const Look *const *)a)->weight;
    return ORDER(difference, 0);
}

static void list_textured_looks(Solution *solution)
{
    g_autoptr(GHashTable) by_hash = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < solution->look_count; i++) {
        Look *look = &solution->looks[i];
        solution->twins[i] = (Link){ i, 0 };
        solution->rank[i] = -1;
        if (colour_will_do(look, solution->options.tolerance))
            continue;
        Look *twin = look->hash ? g_hash_table_lookup(by_hash, &look->hash) : NULL;
        if (twin) {
            twin->weight += look->weight;
            solution->twins[i] =
                (Link){ (guint)(twin - solution->looks),
                        turn_then(look->hash_turn, turn_inverse(twin->hash_turn)) };
        } else {
            g_hash_table_insert(by_hash, &look->hash, look);
            g_ptr_array_add(solution->textured, look);
        }
    }
    g_ptr_array_sort(solution->textured, heaviest_first);
    for (guint i = 0; i < solution->textured->len; i++)
        solution->rank[(Look *)solution->textured->pdata[i] - solution->looks] = (int)i;
}

static void bake_texture(gsize index, void *data)
{
    const Solution *solution = data;
    Texture *texture = &solution->set->textures[index];
    const Look *look =
        solution->textured->pdata[g_array_index(solution->leader_ranks, guint, index)];
    texture->picture = look_bake(look, texture->width, texture->height);
    texture->cut_out = image_has_holes(texture->picture);
}

static void make_textures(Solution *solution)
{
    const TextureOptions *options = &solution->options;
    TextureSet *set = solution->set;
    set->textures = g_new(Texture, solution->textured->len);
    g_autofree float *weights = g_new(float, solution->textured->len);
    for (guint rank = 0; rank < solution->textured->len; rank++) {
        const Step *steps = ((const Look *)solution->textured->pdata[rank])->steps;
        const Choice *choice = &solution->choices[rank];
        set->wanted_bytes += options->cost(steps[0].width, steps[0].height, options->user);
        if (choice->leader != (int)rank)
            continue;
        Step size = steps[choice->step];
        set->bytes += options->cost(size.width, size.height, options->user);
        g_array_append_val(solution->leader_ranks, rank);
        solution->texture_of[rank] = (int)set->texture_count;
        weights[set->texture_count] = choice->weight;
        set->textures[set->texture_count++] =
            (Texture){ .width = size.width, .height = size.height };
    }
    parallel_for(NULL, set->texture_count, bake_texture, solution);
    palettes_share(set, weights, options);
}

static Paint paint_for(const Solution *solution, Link request)
{
    const Look *look = &solution->looks[request.look];
    Link twin = solution->twins[request.look];
    int rank = solution->rank[twin.look];
    const Choice *choice = rank >= 0 ? &solution->choices[rank] : NULL;
    Paint paint = { .texture = PAINT_NO_TEXTURE };
    guint turn = 0;
    if (choice && choice->leader != PLAN_PLAIN) {
        paint.texture = solution->texture_of[choice->leader];
        turn = turn_then(turn_then(request.turn, twin.turn), choice->turn);
    }
    bool plain = paint.texture == PAINT_NO_TEXTURE;
    memcpy(paint.order, turn_corners[turn], sizeof paint.order);
    paint.mirrored = turn >= FIRST_MIRRORED_TURN;
    paint.invisible = plain && rgba_is_hole(look->average);
    for (int i = 0; i < 4; i++) {
        paint.colour[turn_corners[request.turn][i]] = plain ? look->corners[i] : look->average;
        paint.gouraud |= plain && memcmp(&look->corners[i], &look->corners[0], sizeof(Rgba)) != 0;
    }
    return paint;
}

static gsize texel_cost(int width, int height, void *options)
{
    gsize texels = (gsize)width * height;
    return round_up(((const TextureOptions *)options)->colours > 16 ? texels : texels / 2,
                    TEXTURE_ALIGNMENT);
}

static void fill_in_defaults(TextureOptions *options)
{
    options->colours = options->colours > 16 ? 256 : 16;
    if (options->palettes == 0)
        options->palettes = options->colours > 16 ? 1 : DEFAULT_PALETTES;
    if (options->max_count == 0)
        options->max_count = G_MAXUINT;
    if (options->tolerance == 0)
        options->tolerance = DEFAULT_TOLERANCE;
    if (!options->cost) {
        options->cost = texel_cost;
        options->user = options;
    }
}

void solve_looks(const GArray *wanted, const GArray *requests, const TextureOptions *options,
                 TextureSet *set)
{
    guint count = wanted->len;
    g_autofree Look *looks = g_memdup2(wanted->data, count * sizeof(Look));
    g_autofree Link *twins = g_new(Link, count);
    g_autofree int *rank = g_new(int, count);
    g_autofree int *texture_of = g_new(int, count);
    g_autoptr(GPtrArray) textured = g_ptr_array_new();
    g_autoptr(GArray) leader_ranks = g_array_new(FALSE, FALSE, sizeof(guint));
    Solution solution = { .options = *options,
                          .looks = looks,
                          .look_count = count,
                          .twins = twins,
                          .textured = textured,
                          .rank = rank,
                          .texture_of = texture_of,
                          .leader_ranks = leader_ranks,
                          .set = set };
    fill_in_defaults(&solution.options);
    study_looks(&solution);
    list_textured_looks(&solution);
    g_autofree Choice *choices =
        plan_textures((const Look *const *)textured->pdata, textured->len, &solution.options);
    solution.choices = choices;
    make_textures(&solution);

    set->paint_count = requests->len;
    set->paints = g_new(Paint, requests->len);
    for (guint i = 0; i < requests->len; i++)
        set->paints[i] = paint_for(&solution, g_array_index(requests, Link, i));
}
