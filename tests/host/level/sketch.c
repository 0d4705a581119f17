#include "host/level/sketch.h"

#include "base/file.h"
#include "compile/level/generated.h"

#include <string.h>

GString *sketch_new(void)
{
    return g_string_new("mtllib sketch.mtl\n");
}

void sketch_object(GString *sketch, const char *name, const char *material)
{
    g_string_append_printf(sketch, "o %s\nusemtl %s\n", name, material);
}

void sketch_quad(GString *sketch, Vec3 corner, Vec3 across, Vec3 up)
{
    for (int i = 0; i < 4; i++) {
        Vec3 at = vec3_add(corner,
                           vec3_add(vec3_scale(across, i == 1 || i == 2), vec3_scale(up, i >= 2)));
        g_string_append_printf(sketch, "v %.4f %.4f %.4f\n", at.x, at.y, at.z);
    }
    g_string_append(sketch, "f -4 -3 -2 -1\n");
}

void sketch_floor(GString *sketch, float half_width, float height)
{
    sketch_quad(sketch, vec3(-half_width, height, -half_width), vec3(0, 0, 2 * half_width),
                vec3(2 * half_width, 0, 0));
}

static void add_sides(GString *sketch, Box box, bool inwards, const Transform *place)
{
    for (int side = 0; side < 6; side++) {
        int w = side % 3, u = (w + 1) % 3, v = (w + 2) % 3;
        Vec3 corner = box.min, edges[2] = { 0 };
        corner.axis[w] = (side < 3 ? box.min : box.max).axis[w];
        bool turned = (side < 3) != inwards;
        edges[turned].axis[u] = box_size(box).axis[u];
        edges[!turned].axis[v] = box_size(box).axis[v];
        sketch_quad(sketch, transform_point(place, corner), transform_direction(place, edges[0]),
                    transform_direction(place, edges[1]));
    }
}

static const Transform as_is = { .axis = { { .x = 1 }, { .y = 1 }, { .z = 1 } } };

void sketch_box(GString *sketch, Box box)
{
    add_sides(sketch, box, false, &as_is);
}

void sketch_room(GString *sketch, Box box)
{
    add_sides(sketch, box, true, &as_is);
}

void sketch_village(GString *sketch, const Transform *place)
{
    place = place ? place : &as_is;
    sketch_object(sketch, "village", "stone");
    sketch_quad(sketch, transform_point(place, vec3(-20, 0, -20)),
                transform_direction(place, vec3(0, 0, 40)),
                transform_direction(place, vec3(40, 0, 0)));
    for (int z = -15; z < 15; z += 12)
        for (int x = -15; x < 15; x += 12)
            add_sides(sketch,
                      (Box){ vec3((float)x, 0, (float)z), vec3((float)x + 5, 3, (float)z + 4) },
                      false, place);
}

static char *new_folder(void)
{
    char *folder = g_dir_make_tmp("dione-sketch-XXXXXX", NULL);
    g_assert_nonnull(folder);
    return folder;
}

LevelSource *sketch_load_text(const char *file_name, const char *text, const Options *options,
                              GError **error)
{
    g_autoptr(GString) materials = g_string_new(NULL);
    for (const char *at = text; (at = strstr(at, "usemtl ")); at++)
        g_string_append_printf(materials, "newmtl %.*s\nKd 0.65 0.65 0.65\n",
                               (int)strcspn(at + 7, "\n"), at + 7);
    g_autofree char *folder = new_folder();
    g_autofree char *library = g_build_filename(folder, "sketch.mtl", NULL);
    g_autofree char *path = g_build_filename(folder, file_name, NULL);
    g_assert_true(file_write(library, materials->str, materials->len, NULL));
    g_assert_true(file_write(path, text, strlen(text), NULL));
    LevelSource *source = level_source_load(path, options, error);
    folder_remove(folder);
    return source;
}

LevelSource *sketch_load(GString *sketch, const Options *options)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_string_free(sketch, FALSE);
    LevelSource *source = sketch_load_text("sketch.obj", text, options, &error);
    g_assert_no_error(error);
    return source;
}

Options *sketch_options(const char *name, ...)
{
    static const OptionSpec *const tables[] = { level_source_options, lighting_options, NULL };
    Options *options = options_new(tables);
    va_list rest;
    va_start(rest, name);
    for (; name; name = va_arg(rest, const char *))
        g_assert_true(options_set(options, name, va_arg(rest, const char *), "dione.ini", 1, NULL));
    va_end(rest);
    return options;
}

static LevelSource *load(const char *path)
{
    g_autoptr(GError) error = NULL;
    LevelSource *source = level_source_load(path, NULL, &error);
    g_assert_no_error(error);
    return source;
}

LevelSource *sketch_maze(int side, guint32 seed)
{
    g_autofree char *folder = new_folder();
    g_autofree char *path = generate_maze(folder, side, seed, NULL);
    LevelSource *source = load(path);
    folder_remove(folder);
    return source;
}

LevelSource *sketch_hills(int side)
{
    g_autofree char *folder = new_folder();
    g_autofree char *path = generate_hills(folder, side, NULL);
    LevelSource *source = load(path);
    folder_remove(folder);
    return source;
}

LevelSource *sketch_corpus(const char *name)
{
    const char *corpus = g_getenv("DIONE_CORPUS");
    g_autofree char *path = corpus ? g_build_filename(corpus, "levels", name, NULL) : NULL;
    if (path && g_file_test(path, G_FILE_TEST_EXISTS))
        return load(path);
    g_test_skip_printf("%s is not in $DIONE_CORPUS", name);
    return NULL;
}

Vec3 sketch_point_in(GRand *random, Box box)
{
    Vec3 point;
    for (int i = 0; i < 3; i++)
        point.axis[i] = (float)g_rand_double_range(random, box.min.axis[i], box.max.axis[i]);
    return point;
}

Vec3 sketch_direction(GRand *random)
{
    return vec3_normalize(sketch_point_in(random, (Box){ vec3(-1, -1, -1), vec3(1, 1, 1) }));
}
