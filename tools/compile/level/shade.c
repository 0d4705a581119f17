#include "compile/level/shade.h"

#include "format/level.h"

/* A colour of light wanted with one palette. */
typedef struct Wish {
    Shade shade;
    float weight;
    guint *answer;
} Wish;

/* Consecutive wishes of one palette that are to get the same shade. */
typedef struct Group {
    guint start, count;
    Vec3 mean;
    float error;
    int widest; /* The channel that varies most. */
} Group;

static Group group_make(const Wish *wishes, guint start, guint count)
{
    double weight = 0, sums[3] = { 0 }, squares[3] = { 0 };
    for (const Wish *wish = wishes + start; wish < wishes + start + count; wish++) {
        weight += wish->weight;
        for (int i = 0; i < 3; i++) {
            double value = wish->shade.light.axis[i];
            sums[i] += wish->weight * value;
            squares[i] += wish->weight * value * value;
        }
    }
    Group group = { .start = start, .count = count };
    double most = 0;
    for (int i = 0; i < 3; i++) {
        double error = squares[i] - sums[i] * sums[i] / weight;
        group.mean.axis[i] = (float)(sums[i] / weight);
        if (error > most) {
            most = error;
            group.widest = i;
        }
    }
    /* A spread of under a hundredth cannot show in five bits. */
    group.error = most > 1e-4 * weight ? (float)most : 0;
    return group;
}

static void split_group(GArray *groups, guint index, Wish *wishes)
{
    Group group = g_array_index(groups, Group, index);
    Wish *members = wishes + group.start;
    guint low = 0;
    for (guint i = 0; i < group.count; i++) {
        if (members[i].shade.light.axis[group.widest] <= group.mean.axis[group.widest]) {
            Wish swap = members[low];
            members[low++] = members[i];
            members[i] = swap;
        }
    }
    if (low == 0 || low == group.count) {
        g_array_index(groups, Group, index).error = 0;
        return;
    }
    Group high = group_make(wishes, group.start + low, group.count - low);
    g_array_index(groups, Group, index) = group_make(wishes, group.start, low);
    g_array_append_val(groups, high);
}

static int by_palette(const void *a, const void *b)
{
    return (int)((const Wish *)a)->shade.palette - (int)((const Wish *)b)->shade.palette;
}

/* Answers each wish with one of at most `most` shades, by always halving the worst group. */
static GArray *grant(GArray *wish_array, guint most)
{
    g_array_sort(wish_array, by_palette);
    Wish *wishes = (Wish *)wish_array->data;
    g_autoptr(GArray) groups = g_array_new(FALSE, FALSE, sizeof(Group));
    for (guint start = 0, end = 0; start < wish_array->len; start = end) {
        while (end < wish_array->len && wishes[end].shade.palette == wishes[start].shade.palette)
            end++;
        Group group = group_make(wishes, start, end - start);
        g_array_append_val(groups, group);
    }
    while (groups->len > 0 && groups->len < most) {
        guint worst = 0;
        for (guint i = 1; i < groups->len; i++)
            if (g_array_index(groups, Group, i).error > g_array_index(groups, Group, worst).error)
                worst = i;
        if (g_array_index(groups, Group, worst).error == 0)
            break;
        split_group(groups, worst, wishes);
    }

    GArray *shades = g_array_new(FALSE, FALSE, sizeof(Shade));
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = &g_array_index(groups, Group, i);
        Shade shade = { wishes[group->start].shade.palette, group->mean };
        g_array_append_val(shades, shade);
        for (guint j = 0; j < group->count; j++)
            *wishes[group->start + j].answer = i;
    }
    return shades;
}

Vec3 look_colour(const Look *look, const Paint *paint, int corner)
{
    return vec3_mul(rgba_to_vec3(paint->colour[corner]), look->light[corner]);
}

Vec3 look_mean_colour(const Look *look, const Paint *paint)
{
    Vec3 sum = vec3(0, 0, 0);
    for (int corner = 0; corner < 4; corner++)
        sum = vec3_add(sum, look_colour(look, paint, corner));
    return vec3_scale(sum, 0.25F);
}

static void wish_for(Look *look, const TextureSet *textures, GArray *textured, GArray *plain)
{
    const Paint *paint = &textures->paints[look->paint];
    Wish wish = { .weight = look->weight, .answer = &look->shade };
    if (paint->texture == PAINT_NO_TEXTURE) {
        wish.shade.light = look_mean_colour(look, paint);
        g_array_append_val(plain, wish);
        return;
    }
    wish.shade.palette = textures->textures[paint->texture].palette;
    for (int corner = 0; corner < 4; corner++)
        wish.shade.light = vec3_add(wish.shade.light, vec3_scale(look->light[corner], 0.25F));
    g_array_append_val(textured, wish);
}

Shades tree_shade(Branch *tree, const TextureSet *textures, guint banks, guint plains)
{
    g_autoptr(GArray) textured = g_array_new(FALSE, FALSE, sizeof(Wish));
    g_autoptr(GArray) plain = g_array_new(FALSE, FALSE, sizeof(Wish));
    g_autoptr(GPtrArray) clusters = tree_clusters(tree);
    for (guint i = 0; i < clusters->len; i++) {
        Cluster *cluster = clusters->pdata[i];
        for (guint j = 0; j < cluster->quads->len; j++)
            wish_for(&cluster->looks[j], textures, textured, plain);
    }
    Shades shades = { .near = grant(textured, DN_LEVEL_MAX_SHADES),
                      .plains = grant(plain, plains) };

    shades.near_to_far = g_new0(guint, shades.near->len);
    g_autoptr(GArray) far = g_array_new(FALSE, FALSE, sizeof(Wish));
    for (guint i = 0; i < shades.near->len; i++) {
        Wish wish = { g_array_index(shades.near, Shade, i), 0, &shades.near_to_far[i] };
        g_array_append_val(far, wish);
    }
    for (guint i = 0; i < textured->len; i++) {
        const Wish *wish = &g_array_index(textured, Wish, i);
        g_array_index(far, Wish, *wish->answer).weight += wish->weight;
    }
    shades.far = grant(far, banks);
    return shades;
}

void shades_clear(Shades *shades)
{
    g_clear_pointer(&shades->near, g_array_unref);
    g_clear_pointer(&shades->far, g_array_unref);
    g_clear_pointer(&shades->plains, g_array_unref);
    g_clear_pointer(&shades->near_to_far, g_free);
}
