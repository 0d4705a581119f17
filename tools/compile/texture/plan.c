/*
 * Puts a price on a byte, in weighted error, and raises it until the textures fit. At any price
 * each look takes the cheapest of: plain colour, a texture of its own at some size, or a similar
 * one.
 */
#include "compile/texture/plan.h"

#include "base/parallel.h"

/* Limits on one search for a similar texture, which keep the whole plan linear. */
#define MAX_SCANNED 384
#define MAX_COMPARED 32
/* Another's fine detail is less wrong to the eye than its squared error says. */
#define BORROWED_DETAIL 0.4F
#define SHARING_ROUNDS 9
#define SIZING_ROUNDS 24
/* Prices are searched between these powers of two of the mean weight. */
#define LOWEST_PRICE (-24.0F)
#define HIGHEST_PRICE 24.0F

/* What a search needs to pass over a leader without comparing pictures. */
typedef struct Leader {
    float brightness;
    float mean[4];
    float contrast, detail;
    guint look;
} Leader;

typedef struct Plan {
    const Look *const *looks;
    guint count;
    const TextureOptions *options;
    Choice *choices;
    float *gains; /* For each leader: the weighted error that its texture removes. */
    gsize (*costs)[MAX_STEPS];
    GArray *leaders; /* Darkest first. */
    float mean_weight;
} Plan;

typedef struct Match {
    int leader;
    guint turn;
    float error;
} Match;

static Leader leader_of(const Plan *plan, guint index)
{
    const Look *look = plan->looks[index];
    Leader leader = { .contrast = look->contrast, .detail = look->detail, .look = index };
    memcpy(leader.mean, look->mean, sizeof leader.mean);
    /* The length of the mean along the grey axis, so that its square bounds the error. */
    leader.brightness = (look->mean[0] + look->mean[1] + look->mean[2]) / sqrtf(3);
    return leader;
}

static guint leader_position(const GArray *leaders, float brightness)
{
    guint low = 0;
    guint high = leaders->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(leaders, Leader, middle).brightness < brightness)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static float least_error(const Leader *a, const Leader *b)
{
    float error = (a->contrast - b->contrast) * (a->contrast - b->contrast);
    for (int i = 0; i < 4; i++)
        error += (a->mean[i] - b->mean[i]) * (a->mean[i] - b->mean[i]);
    return error;
}

static float thumb_error(const Thumb *a, const Thumb *b)
{
    const guint8 *first = (const guint8 *)a;
    const guint8 *second = (const guint8 *)b;
    int sum = 0;
    for (gsize i = 0; i < sizeof *a; i++) {
        gint16 difference = (gint16)(first[i] - second[i]);
        sum += difference * difference;
    }
    return (float)sum / THUMB_TEXELS;
}

static void turn_thumb(const Thumb *thumb, Thumb turned[TURN_COUNT])
{
    for (guint turn = 0; turn < TURN_COUNT; turn++) {
        Walk walk = turn_walk(turn, THUMB_SIDE, THUMB_SIDE);
        for (int y = 0; y < THUMB_SIDE; y++)
            for (int x = 0; x < THUMB_SIDE; x++)
                turned[turn].texels[y * THUMB_SIDE + x] =
                    thumb->texels[walk.origin + x * walk.across + y * walk.down];
    }
}

/* Improves on `best` if some leader can, trying those of like brightness first. */
static Match find_similar(const Plan *plan, guint index, Match best)
{
    const Leader own = leader_of(plan, index);
    const Leader *leaders = (const Leader *)plan->leaders->data;
    guint above = leader_position(plan->leaders, own.brightness);
    guint below = above;
    Thumb turned[TURN_COUNT];
    int compared = 0;
    for (int scanned = 0; scanned < MAX_SCANNED && compared < MAX_COMPARED; scanned++) {
        float up =
            above < plan->leaders->len ? leaders[above].brightness - own.brightness : INFINITY;
        float down = below > 0 ? own.brightness - leaders[below - 1].brightness : INFINITY;
        if (MIN(up, down) * MIN(up, down) + BORROWED_DETAIL * own.detail >= best.error)
            break;
        const Leader *other = up <= down ? &leaders[above++] : &leaders[--below];
        const Look *look = plan->looks[other->look];
        float detail = BORROWED_DETAIL * (own.detail + other->detail);
        if (detail + least_error(&own, other) >= best.error ||
            look->has_holes > plan->looks[index]->has_holes)
            continue;
        if (compared++ == 0)
            turn_thumb(&plan->looks[index]->thumb, turned);
        for (guint turn = 0; turn < TURN_COUNT; turn++) {
            float error = detail + thumb_error(&turned[turn], &look->thumb);
            if (error < best.error)
                best = (Match){ (int)other->look, turn, error };
        }
    }
    return best;
}

/* The step with the least weighted error plus price, and that sum. */
static float best_step(const Plan *plan, guint index, float weight, float price, guint *step)
{
    const Look *look = plan->looks[index];
    float least = INFINITY;
    for (guint i = 0; i < look->step_count; i++) {
        float total = weight * look->steps[i].error + price * (float)plan->costs[index][i];
        if (total < least) {
            least = total;
            *step = i;
        }
    }
    return least;
}

/*
 * Many faint looks may together deserve a texture that none does alone. So each pays only a share
 * of the price, spread evenly from 0 to 1, and of many alike one finds it worth leading.
 */
static float share_of_price(guint index)
{
    const double golden = 0.6180339887498949;
    return (float)(1 - fmod(index * golden, 1) * 0.98);
}

static void follow(Plan *plan, guint index, Match match)
{
    const Look *look = plan->looks[index];
    plan->choices[index].leader = match.leader;
    plan->choices[index].turn = match.turn;
    if (match.leader == PLAN_PLAIN)
        return;
    plan->choices[match.leader].weight += look->weight;
    plan->gains[match.leader] += look->weight * (look->plain_error - match.error);
}

static void forget_followers(Plan *plan)
{
    memset(plan->gains, 0, plan->count * sizeof *plan->gains);
    for (guint i = 0; i < plan->count; i++)
        plan->choices[i].weight = 0;
}

static void choose_leaders(Plan *plan, float price)
{
    g_array_set_size(plan->leaders, 0);
    forget_followers(plan);
    for (guint i = 0; i < plan->count; i++) {
        const Look *look = plan->looks[i];
        guint step;
        float alone =
            best_step(plan, i, look->weight, price * share_of_price(i), &step) / look->weight;
        Match match = look->plain_error < alone ? (Match){ PLAN_PLAIN, 0, look->plain_error }
                                                : (Match){ (int)i, 0, alone };
        match = find_similar(plan, i, match);
        if (match.leader == (int)i) {
            Leader leader = leader_of(plan, i);
            g_array_insert_val(plan->leaders, leader_position(plan->leaders, leader.brightness),
                               leader);
            match.error = 0;
        }
        follow(plan, i, match);
    }
}

/* Returns whether they fit. A leader that is not worth its smallest texture gets step MAX_STEPS. */
static bool choose_sizes(Plan *plan, float price)
{
    gsize bytes = 0;
    guint textures = 0;
    for (guint i = 0; i < plan->leaders->len; i++) {
        guint index = g_array_index(plan->leaders, Leader, i).look;
        Choice *choice = &plan->choices[index];
        const Look *look = plan->looks[index];
        /* Followers' gains already allow for detail that is not their own. */
        float spared = (choice->weight - look->weight) * BORROWED_DETAIL * 2 * look->detail;
        if (best_step(plan, index, choice->weight, price, &choice->step) >
            plan->gains[index] + spared) {
            choice->step = MAX_STEPS;
            continue;
        }
        bytes += plan->costs[index][choice->step];
        textures++;
    }
    return bytes <= plan->options->budget && textures <= plan->options->max_count;
}

static bool share_and_size(Plan *plan, float price)
{
    choose_leaders(plan, price);
    return choose_sizes(plan, price);
}

/* Leaves the plan as `fits` makes it at about the lowest price that works. */
static void search_price(Plan *plan, bool (*fits)(Plan *, float), int rounds)
{
    float low = LOWEST_PRICE;
    float high = HIGHEST_PRICE;
    bool last_fitted = false;
    for (int round = 0; round < rounds; round++) {
        float middle = (low + high) / 2;
        last_fitted = fits(plan, plan->mean_weight * exp2f(middle));
        *(last_fitted ? &high : &low) = middle;
    }
    if (!last_fitted && !fits(plan, plan->mean_weight * exp2f(high)))
        fits(plan, G_MAXFLOAT);
}

static void drop_unworthy_leaders(Plan *plan)
{
    guint kept = 0;
    for (guint i = 0; i < plan->leaders->len; i++) {
        Leader leader = g_array_index(plan->leaders, Leader, i);
        if (plan->choices[leader.look].step < MAX_STEPS)
            g_array_index(plan->leaders, Leader, kept++) = leader;
        else
            plan->choices[leader.look].leader = PLAN_PLAIN;
    }
    g_array_set_size(plan->leaders, kept);
}

typedef struct Rematch {
    const Plan *plan;
    Match *matches;
} Rematch;

static void rematch(gsize index, void *data)
{
    const Rematch *job = data;
    Match plain = { PLAN_PLAIN, 0, job->plan->looks[index]->plain_error };
    job->matches[index] = job->plan->choices[index].leader == (int)index
                              ? (Match){ (int)index, 0, 0 }
                              : find_similar(job->plan, (guint)index, plain);
}

/* A follower may prefer a leader that came after it, or have lost its own. */
static void settle_followers(Plan *plan)
{
    drop_unworthy_leaders(plan);
    g_autofree Match *matches = g_new0(Match, plan->count);
    parallel_for(NULL, plan->count, rematch, &(Rematch){ plan, matches });
    forget_followers(plan);
    for (guint i = 0; i < plan->count; i++)
        follow(plan, i, matches[i]);
}

Choice *plan_textures(const Look *const *looks, guint count, const TextureOptions *options)
{
    g_autofree float *gains = g_new(float, count);
    g_autofree gsize(*costs)[MAX_STEPS] = g_malloc0_n(count, sizeof *costs);
    g_autoptr(GArray) leaders = g_array_new(FALSE, FALSE, sizeof(Leader));
    Plan plan = { looks, count, options, g_new(Choice, count), gains, costs, leaders, 0 };
    gsize wanted = 0;
    for (guint i = 0; i < count; i++) {
        for (guint step = 0; step < looks[i]->step_count; step++)
            costs[i][step] = options->cost(looks[i]->steps[step].width,
                                           looks[i]->steps[step].height, options->user);
        wanted += costs[i][0];
        plan.mean_weight += looks[i]->weight / (float)count;
        plan.choices[i] = (Choice){ .leader = (int)i, .weight = looks[i]->weight };
    }
    if (wanted <= options->budget && count <= options->max_count)
        return plan.choices;

    search_price(&plan, share_and_size, SHARING_ROUNDS);
    settle_followers(&plan);
    search_price(&plan, choose_sizes, SIZING_ROUNDS);
    settle_followers(&plan);
    return plan.choices;
}
