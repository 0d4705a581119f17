#include "compile/level/pack.h"

#include "base/parallel.h"
#include "compile/backdrop/floor.h"
#include "compile/backdrop/sky.h"
#include "compile/level/quads.h"

#define FLOOR_PICTURE_SIDE 256
#define PLAIN_FLOOR_REPEAT 8.0F /* Metres. */

typedef struct SkyBake {
    Image *panorama;
    const Rays *rays;
    Vec3 eye;
} SkyBake;

static void bake_sky_row(gsize row, void *data)
{
    const SkyBake *bake = data;
    Image *panorama = bake->panorama;
    for (int x = 0; x < panorama->width; x++) {
        Vec3 direction = panorama_direction(((float)x + 0.5F) / (float)panorama->width,
                                            ((float)row + 0.5F) / (float)panorama->height);
        Ray ray = ray_along(bake->eye, direction, INFINITY);
        RayHit hit;
        if (!rays_first_hit(bake->rays, ray, &hit))
            continue;
        float width = hit.distance * (float)(2 * G_PI) / (float)panorama->width;
        Colour colour = rays_colour(bake->rays, hit.polygon, ray_point(ray, hit.distance), width);
        colour.a = 1;
        panorama->pixels[row * (gsize)panorama->width + (gsize)x] = colour_to_rgba(colour);
    }
}

/* Faces with no picture and no colours only mark where the sky shows. */
static GArray *painted_sky(const LevelSource *source)
{
    GArray *painted = polygons_new();
    for (guint i = 0; i < source->sky->len; i++) {
        const Polygon *polygon = polygons_at(source->sky, i);
        if (scene_material(source->scene, polygon->material)->image ||
            memcmp(&polygon->corners[0].colour, &RGBA_WHITE, sizeof(Rgba)) != 0)
            g_array_append_val(painted, *polygon);
    }
    return painted;
}

static Image *make_panorama(const LevelSource *source, const Options *options, GError **error)
{
    Image *panorama = sky_panorama(option_text(options, "sky"), options, error);
    if (!panorama || option_given(options, "sky"))
        return panorama;
    g_autoptr(GArray) painted = painted_sky(source);
    if (painted->len > 0) {
        g_autoptr(Rays) rays = rays_new(painted, source->scene->materials);
        parallel_for("baking the sky", (gsize)panorama->height, bake_sky_row,
                     &(SkyBake){ panorama, rays, box_centre(source->region) });
    }
    return panorama;
}

/* One repeat of the ground plane's texture, lit as the ground beside the level is. */
static Image *bake_ground(const LevelSource *source, const Lighting *lighting, FloorDesc *desc)
{
    const Polygon *sheet = polygons_at(source->ground.polygons, 0);
    const Corner *corner = &sheet->corners[0];
    const Material *material = scene_material(source->scene, source->ground.material);
    Vec3 gradient[2];
    polygon_uv_gradients(sheet, gradient);
    /* Repeats to a metre along x and z; the texture may lie either way round. */
    float along_x = MAX(fabsf(gradient[0].x), fabsf(gradient[1].x));
    float along_z = MAX(fabsf(gradient[0].z), fabsf(gradient[1].z));
    bool tiles = material->image && along_x > 0 && along_z > 0;
    desc->size = tiles ? (Vec2){ 1 / along_x, 1 / along_z }
                       : (Vec2){ PLAIN_FLOOR_REPEAT, PLAIN_FLOOR_REPEAT };
    desc->origin = (Vec2){ 0, 0 };
    desc->height = source->ground.height;

    Vec3 open_ground = vec3_add(source->scene->bounds.max, vec3(64, 0, 64));
    open_ground.y = desc->height;
    Vec3 light =
        material->unlit ? vec3(1, 1, 1) : lighting_at(lighting, open_ground, vec3(0, 1, 0), 1);
    light = vec3_mul(light, rgba_to_vec3(corner->colour));

    const float step = 1.0F / FLOOR_PICTURE_SIDE;
    Image *picture = image_new(FLOOR_PICTURE_SIDE, FLOOR_PICTURE_SIDE);
    for (int y = 0; y < FLOOR_PICTURE_SIDE; y++) {
        for (int x = 0; x < FLOOR_PICTURE_SIDE; x++) {
            Vec3 point = vec3(((float)x + 0.5F) * step * desc->size.x, corner->position.y,
                              ((float)y + 0.5F) * step * desc->size.y);
            Vec3 offset = vec3_sub(point, corner->position);
            Vec2 uv = { corner->uv.x + vec3_dot(offset, gradient[0]),
                        corner->uv.y + vec3_dot(offset, gradient[1]) };
            Colour colour = material_sample(material, uv, (Vec2){ step, step });
            picture->pixels[y * FLOOR_PICTURE_SIDE + x] = colour_to_rgba(
                (Colour){ colour.r * light.x, colour.g * light.y, colour.b * light.z, 1 });
        }
    }
    return picture;
}

static gboolean pack_floor(Packer *packer, const LevelSource *source, const Lighting *lighting,
                           GError **error)
{
    const Options *options = asset_options(packer->build);
    FloorDesc desc = floor_desc_from_options(options);
    g_autoptr(Image) picture = NULL;
    if (option_given(options, "floor")) {
        picture = image_load(option_text(options, "floor"), error);
        if (!picture)
            return FALSE;
        desc.height = desc.height * source->scale + source->from_file.origin.y;
    } else if (source->ground.polygons->len > 0) {
        picture = bake_ground(source, lighting, &desc);
    } else {
        return TRUE;
    }
    desc.picture = picture;
    packer->header.floor = packer_link(packer, packer->high, 4);
    return floor_compile(packer->build, &desc, packer->high, error);
}

gboolean pack_backdrops(Packer *packer, const LevelSource *source, const Lighting *lighting,
                        GError **error)
{
    const Options *options = asset_options(packer->build);
    if (!option_bool(options, "backdrops"))
        return TRUE;
    g_autoptr(Image) panorama = make_panorama(source, options, error);
    if (!panorama || !pack_floor(packer, source, lighting, error))
        return FALSE;
    if (packer->header.floor)
        sky_add_haze(panorama);
    packer->header.sky = packer_link(packer, packer->high, 4);
    return sky_compile(packer->build, panorama, packer->high, error);
}
