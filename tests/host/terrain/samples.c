#include "samples.h"

TerrainLevel *sample_level(const char *body)
{
    g_autofree char *text =
        g_strconcat("dione terrain 1\nprofile hills\nsize 1024 1024\n", body, NULL);
    g_autoptr(GError) error = NULL;
    TerrainLevel *level = terrain_level_parse(text, "sample.terrain", &error);
    g_assert_no_error(error);
    return level;
}

static bool one_in(GRand *random, int count)
{
    return g_rand_int_range(random, 0, count) == 0;
}

static void add_points(GArray *points, GRand *random, int side, guint flags)
{
    /* A coarse grid makes points coincide, and edges lie along one another. */
    int grid = one_in(random, 3) ? side / 4 : 1;
    for (int count = g_rand_int_range(random, 0, 10); count > 0; count--) {
        TerrainPoint point = { .x = g_rand_int_range(random, 0, side / grid + 1) * grid,
                               .y = g_rand_int_range(random, 0, side / grid + 1) * grid };
        if (points->len && one_in(random, 3))
            point.y = terrain_point(points, points->len - 1)->y;
        if (points->len && one_in(random, 4))
            point.x = terrain_point(points, points->len - 1)->x + g_rand_int_range(random, 0, 2);
        int *handles[] = { &point.in_x, &point.in_y, &point.out_x, &point.out_y };
        for (int i = one_in(random, 3) ? 0 : 4; i < 4; i++)
            *handles[i] = g_rand_int_range(random, -side / 3, side / 3);
        point.flags = one_in(random, 5) ? g_rand_int(random) & flags : 0;
        g_array_append_val(points, point);
    }
}

TerrainShape *sample_shape(GRand *random, int side, guint flags)
{
    TerrainShape *shape = terrain_shape_new(one_in(random, 5));
    shape->flags = one_in(random, 5) ? g_rand_int(random) & flags : 0;
    add_points(terrain_shape_points(shape, 0), random, side, flags);
    while (!shape->open && one_in(random, 4))
        add_points(terrain_shape_add_contour(shape), random, side, flags);
    return shape;
}

TerrainLevel *sample_random_level(GRand *random, int side, guint flags)
{
    TerrainLevel *level = terrain_level_new(side, side);
    for (int count = g_rand_int_range(random, 1, 4); count > 0; count--)
        g_ptr_array_add(level->shapes, sample_shape(random, side, flags));
    return level;
}

char *sample_mutation(GRand *random, const char *text)
{
    static const char alphabet[] = "0123456789-#=\"[], \t\nax.";
    GString *out = g_string_new(text);
    for (int edits = g_rand_int_range(random, 1, 4); edits > 0 && out->len > 1; edits--) {
        int at = g_rand_int_range(random, 0, (int)out->len - 1);
        int length = g_rand_int_range(random, 1, MIN(40, (int)out->len - at));
        char letter = alphabet[g_rand_int_range(random, 0, sizeof alphabet - 1)];
        if (one_in(random, 20))
            g_string_truncate(out, at);
        else if (one_in(random, 6))
            g_string_erase(out, at, length);
        else if (one_in(random, 6))
            g_string_insert_len(out, at, out->str + at, length);
        else if (one_in(random, 2))
            g_string_insert_c(out, at, letter);
        else
            out->str[at] = letter;
    }
    return g_string_free(out, FALSE);
}
