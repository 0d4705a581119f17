#include "compile/level/generated.h"

#include "base/file.h"
#include "import/image.h"

#define TEXTURE_METRES 2.0F
#define LOOP_CHANCE 0.15 /* That a room has a second way in. */

enum { TEXTURE_SIDE = 32, BRICK_WIDTH = 16, BRICK_HEIGHT = 8 };

static const char materials[] = "newmtl floor\nmap_Kd floor.png\nnewmtl wall\nmap_Kd wall.png\n";

static gboolean write_texture(const char *folder, const char *name, Vec3 colour, bool bricks,
                              GError **error)
{
    g_autoptr(Image) image = image_new(TEXTURE_SIDE, TEXTURE_SIDE);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int i = 0; i < TEXTURE_SIDE * TEXTURE_SIDE; i++) {
        int y = i / TEXTURE_SIDE, x = i + y / BRICK_HEIGHT * BRICK_WIDTH / 2;
        bool is_joint = bricks && (y % BRICK_HEIGHT == 0 || x % BRICK_WIDTH == 0);
        Vec3 tone =
            vec3_scale(colour, (float)g_rand_double_range(random, 0.8, 1) * (is_joint ? 0.5F : 1));
        image->pixels[i] = colour_to_rgba((Colour){ tone.x, tone.y, tone.z, 1 });
    }
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return image_save_png(image, path, error);
}

static char *write_level(const char *folder, const char *kind, int side, GString *faces,
                         GError **error)
{
    g_autofree char *path = g_strdup_printf("%s/%s%d.obj", folder, kind, side);
    g_autofree char *library = g_build_filename(folder, "generated.mtl", NULL);
    g_string_prepend(faces, "mtllib generated.mtl\n");
    gboolean written = write_texture(folder, "floor.png", vec3(0.45F, 0.65F, 0.3F), false, error) &&
                       write_texture(folder, "wall.png", vec3(0.8F, 0.55F, 0.4F), true, error) &&
                       file_write(library, materials, sizeof(materials) - 1, error) &&
                       file_write(path, faces->str, faces->len, error);
    return written ? g_steal_pointer(&path) : NULL;
}

/* Whole millimetres with an exponent need no decimal point, whatever the locale. */
static void add_corner(GString *text, Vec3 at, float u, float v)
{
    g_string_append_printf(text, "v %lde-3 %lde-3 %lde-3\nvt %lde-3 %lde-3\n", lrintf(at.x * 1000),
                           lrintf(at.y * 1000), lrintf(at.z * 1000),
                           lrintf(u / TEXTURE_METRES * 1000), lrintf(v / TEXTURE_METRES * 1000));
}

char *generate_hills(const char *folder, int side, GError **error)
{
    g_autoptr(GString) text = g_string_new("usemtl floor\n");
    for (int i = 0; i < (side + 1) * (side + 1); i++) {
        int row = i / (side + 1);
        float x = (float)(i % (side + 1)), z = (float)row;
        float height = 5 * sinf(x / 17) * cosf(z / 23) + 1.5F * sinf(x / 5.3F + z / 7.1F) +
                       0.3F * sinf(x / 1.9F) * sinf(z / 2.3F);
        add_corner(text, vec3(x, height, z), x, z);
    }
    for (int i = 0; i < side * side; i++) {
        int a = i + i / side + 1, b = a + side + 1;
        g_string_append_printf(text, "f %d/%d %d/%d %d/%d\nf %d/%d %d/%d %d/%d\n", a, a, b, b,
                               b + 1, b + 1, a, a, b + 1, b + 1, a + 1, a + 1);
    }
    return write_level(folder, "hills", side, text, error);
}

static void add_rectangle(GString *text, Vec3 corner, Vec3 across, Vec3 up)
{
    for (int i = 0; i < 4; i++) {
        Vec3 u = vec3_scale(across, i == 1 || i == 2), v = vec3_scale(up, i >= 2);
        add_corner(text, vec3_add(corner, vec3_add(u, v)), vec3_length(u), vec3_length(v));
    }
    g_string_append(text, "f -4/-4 -3/-3 -2/-2 -1/-1\n");
}

/* Each room opens to the west or the north, or sometimes both. */
static bool *dig(int side, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    bool *open = g_new0(bool, (gsize)side *side);
    for (int z = 1; z < side; z += 2) {
        for (int x = 1; x < side; x += 2) {
            bool west = z == 1 || (x > 1 && g_rand_boolean(random));
            bool both = g_rand_double(random) < LOOP_CHANCE;
            open[z * side + x] = true;
            open[z * side + x - 1] = x > 1 && (west || both);
            open[(z - 1) * side + x] = z > 1 && (!west || both);
        }
    }
    return open;
}

char *generate_maze(const char *folder, int side, guint32 seed, GError **error)
{
    g_autofree bool *open = dig(side, seed);
    g_autoptr(GString) text = g_string_new("usemtl floor\n");
    g_autoptr(GString) walls = g_string_new("usemtl wall\n");
    const Vec3 east = vec3(MAZE_CELL, 0, 0), south = vec3(0, 0, MAZE_CELL),
               up = vec3(0, MAZE_HEIGHT, 0);
    for (int i = 0; i < side * side; i++) {
        if (!open[i])
            continue;
        int row = i / side;
        Vec3 corner = vec3(MAZE_CELL * (float)(i % side), 0, MAZE_CELL * (float)row);
        Vec3 opposite = vec3_add(corner, vec3_add(east, south));
        add_rectangle(text, corner, south, east);
        add_rectangle(walls, vec3_add(corner, up), east, south);
        if (!open[i - side])
            add_rectangle(walls, corner, east, up);
        if (!open[i + side])
            add_rectangle(walls, opposite, vec3_scale(east, -1), up);
        if (!open[i - 1])
            add_rectangle(walls, vec3_add(corner, south), vec3_scale(south, -1), up);
        if (!open[i + 1])
            add_rectangle(walls, vec3_add(corner, east), south, up);
    }
    return write_level(folder, "maze", side, g_string_append(text, walls->str), error);
}
