/* Model files as people really save them, and as they get damaged. */
#include "base/file.h"
#include "import/pose.h"
#include "support/console.h"
#include "support/models.h"

#define SQUARE "v 0 0 0\nv 1.5 0 0\nv 1.5 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
#define FACE "f 1/1 2/2 3/3 4/4\n"
#define TEXTURED "mtllib a.mtl\n" SQUARE "usemtl moss\n" FACE

static void write_letter(const char *folder, const char *name)
{
    g_autoptr(Image) letter = lettered_image();
    g_assert_true(image_save_png(letter, write_model_file(folder, name, ""), NULL));
}

static const Scene *load(const char *path)
{
    g_autoptr(GError) error = NULL;
    Scene *scene = scene_load(path, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)scene_free, scene);
    return scene;
}

static void assert_refused(const char *path, const char *message)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(scene_load(path, &error));
    assert_contains(error->message, message);
    g_assert_null(strchr(error->message, '\n'));
}

static guint16 colour_at_origin(const Scene *scene)
{
    const Polygon *polygon = &g_array_index(scene->polygons, Polygon, 0);
    Corner middle = corner_lerp(&polygon->corners[1], &polygon->corners[2], 0.5F);
    g_assert_cmpfloat(vec3_length(polygon->corners[0].position), ==, 0);
    Vec2 uv = corner_lerp(&polygon->corners[0], &middle, 0.05F).uv;
    return rgba_to_rgb555(colour_to_rgba(
        material_sample(scene_material(scene, polygon->material), uv, (Vec2){ 0, 0 })));
}

enum { BLUE = 0x7C00, YELLOW = 0x03FF };

static void test_untidy_obj(void)
{
    static const char *const pairs[][2] = {
        { TEXTURED, "newmtl moss\nKd 0.2 0.2 0.2\nmap_Kd art/mö ss.png\n" },
        { "\xEF\xBB\xBFv 0 0 0\r\nv 1,5 0 0\r\nv 1,5 1 0 # here\r\nv\t0 1 0\r\nvt 0 0\r\nvt 1 "
          "0\r\nvt 1 1\r\nvt 0 1\r\n"
          "mtllib A.MTL\r\nusemtl moss \r\nf -4/-4 -3/-3 \\\r\n-2/-2 -1/-1",
          "\xEF\xBB\xBFnewmtl moss\r\n  map_kd C:\\Users\\Art\\Mö ss.PNG\r\n" },
        { "mtllib old name.mtl\n" SQUARE "usemtl Material #1\n" FACE,
          "newmtl unused\nmap_Kd gone.png\nnewmtl Material #1\nmap_Kd -bm 1 -clamp on art/mö "
          "ss.png\n" },
    };
    const char *folder = model_folder();
    write_letter(folder, "art/mö ss.png");
    for (guint i = 0; i < G_N_ELEMENTS(pairs); i++) {
        write_model_file(folder, "a.mtl", pairs[i][1]);
        const Scene *scene = load(write_model_file(folder, "a.obj", pairs[i][0]));
        g_assert_cmpuint(scene->polygons->len, ==, 2);
        g_assert_cmpfloat(scene->bounds.max.x, ==, 1.5);
        g_assert_cmphex(colour_at_origin(scene), ==, BLUE);
    }
    write_model_file(folder, "a.mtl", "newmtl moss\nmap_Kd -o 0.75 0 0 -s 2 2 1 art/mö ss.png\n");
    g_assert_cmphex(colour_at_origin(load(write_model_file(folder, "a.obj", TEXTURED))), ==,
                    YELLOW);
}

static void test_companion_image(void)
{
    const char *folder = model_folder();
    const char *path = write_model_file(folder, "goat_walk.obj", SQUARE FACE);
    g_assert_null(scene_material(load(path), 0)->image);
    write_letter(folder, "tiles.png");
    g_assert_cmpstr(scene_material(load(path), 0)->image_name, ==, "tiles.png");
    write_letter(folder, "goat.png");
    g_assert_cmpstr(scene_material(load(path), 0)->image_name, ==, "goat.png");
}

static void test_bad_obj(void)
{
    const char *folder = model_folder();
    assert_refused(write_model_file(folder, "a.obj", ""), "a.obj: error: the file is empty");
    assert_refused(write_model_file(folder, "a.obj", SQUARE), "has no faces");
    assert_refused(write_model_file(folder, "a.obj", SQUARE "f 1/1 2/2 3/"), "a.obj:9: error:");
    assert_refused(write_model_file(folder, "a.obj", SQUARE "f 1/1 2/2 3/3"),
                   "ends before its last faces");
    assert_refused(write_model_file(folder, "a.obj", SQUARE "f 1 2 5\n"),
                   "a vertex that is not there");
    assert_refused(write_model_file(folder, "a.obj", "v 1 nan 2\n" SQUARE FACE), "a.obj:1: error:");
    const char *path = write_model_file(folder, "a.obj", TEXTURED);
    assert_refused(path, "a.obj:1: error: its materials are in 'a.mtl', which does not exist");
    write_model_file(folder, "a.mtl", "newmtl moss\nmap_Kd moss.png\n");
    assert_refused(path, "a.mtl:2: error: material 'moss' names 'moss.png', which does not exist");
    write_model_file(folder, "moss.png", "\x89PNG\r\n");
    assert_refused(path, "moss.png: error: the image cannot be read");
    write_model_file(folder, "a.mtl", "newmtl moss\nmap_Kd textures/blank\n");
    g_assert_true(scene_material(load(path), 0)->placeholder);
}

static void test_series(void)
{
    const char *folder = model_folder();
    write_model_file(folder, "f_0.obj",
                     "mtllib f_0.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3\nf 1 3 4\n");
    const char *named =
        write_model_file(folder, "f_1.obj",
                         "mtllib f_1.mtl\nv 0 0 1\nv 1 0 1\nv 1 1 1\nv 0 1 1\nf 2 3 4\nf 2 4 1\n");
    write_model_file(folder, "f_2.obj", "v 0 0 2\nv 1 0 2\nv 1 1 2\nv 0 1 2\nf 4 1 2 3\n");
    const Scene *scene = load(named);
    g_autoptr(GPtrArray) frames = scene_series(scene, NULL);
    g_assert_cmpuint(frames->len, ==, 3);
    for (guint i = 0; i < 3 * 6; i++) {
        guint frame = i / 6;
        const Corner *corner = &g_array_index(scene->polygons, Polygon, i % 2).corners[i % 3];
        Vec3 position = ((const Pose *)frames->pdata[frame])->positions[corner->vertex];
        g_assert_cmpfloat(
            vec3_distance(position, vec3(corner->position.x, corner->position.y, (float)frame)), ==,
            0);
    }
    write_model_file(folder, "f_2.obj", "v 0 0 2\n");
    g_autoptr(GError) error = NULL;
    g_assert_null(scene_series(scene, &error));
    assert_contains(error->message, "f_2.obj: error: this frame has 1 vertices");
    write_model_file(folder, "f_0.obj", "v 0 0 2\nv 0 0 0\n");
    g_autoptr(GPtrArray) none = scene_series(scene, NULL);
    g_assert_cmpuint(none->len, ==, 0);
}

static void test_gltf_poses(void)
{
    json_auto_t *json = arm_gltf();
    const Scene *scene = load(write_model_json(model_folder(), "arm.gltf", json));
    g_assert_cmpuint(scene->clip_count, ==, ARM_CLIPS);
    const Node *hand = scene_node(scene, scene->nodes->len - 1);
    g_assert_cmpstr(json_string_value(json_object_get(hand->extras, "holds")), ==, "sword");
    g_assert_true(hand->is_empty);
    for (int clip = 0; clip < ARM_CLIPS; clip++) {
        for (int step = 0; step <= 8; step++) {
            float seconds = (float)step * ARM_SECONDS / 8;
            g_autoptr(Pose) pose = scene_pose(scene, clip, seconds);
            for (int i = 0; i < ARM_VERTICES; i++)
                g_assert_cmpfloat(vec3_distance(pose->positions[i], arm_point(clip, seconds, i)), <,
                                  1e-4);
            g_assert_cmpfloat(vec3_distance(pose->nodes[scene->nodes->len - 1].origin,
                                            arm_point(clip, seconds, ARM_HAND)),
                              <, 1e-4);
        }
    }
}

static void test_mirrored_nodes_face_outward(void)
{
    json_auto_t *json = arm_gltf();
    json_object_del(json, "animations");
    json_object_set_new(json, "scenes", json_pack("[{s[i]}]", "nodes", 0));
    json_object_del(json, "skins");
    json_object_set_new(
        json, "nodes",
        json_pack("[{si s[iii] s[iii]}]", "mesh", 0, "scale", -2, 1, 1, "translation", 5, 0, 0));
    const Scene *scene = load(write_model_json(model_folder(), "arm.gltf", json));
    g_assert_cmpfloat_with_epsilon(scene->bounds.max.x, 5.4, 1e-5);
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = &g_array_index(scene->polygons, Polygon, i);
        g_assert_cmpfloat(
            vec3_dot(polygon->normal, vec3_sub(polygon_centre(polygon), vec3(5, 1, 0))), >, 0);
    }
}

static void test_gltf_materials(void)
{
    const char *folder = model_folder();
    write_letter(folder, "a b.png");
    json_auto_t *json = arm_gltf();
    json_auto_t *more =
        json_loads("{\"images\": [{\"uri\": \"a%20b.png\"}], \"textures\": [{\"extensions\": "
                   "{\"EXT_texture_webp\": {\"source\": 0}}}],"
                   " \"materials\": [{\"doubleSided\": true, \"pbrMetallicRoughness\": "
                   "{\"baseColorFactor\": [0.214, 1, 1, 1],"
                   " \"baseColorTexture\": {\"index\": 0, \"extensions\": "
                   "{\"KHR_texture_transform\": {\"offset\": [0.25, 0.5]}}}}}]}",
                   0, NULL);
    json_object_update(json, more);
    json_t *primitive = json_array_get(
        json_object_get(json_array_get(json_object_get(json, "meshes"), 0), "primitives"), 0);
    json_object_set_new(primitive, "material", json_integer(0));
    const char *path = write_model_json(folder, "arm.gltf", json);
    const Material *material = scene_material(load(path), 0);
    g_assert_true(material->two_sided);
    g_assert_cmpint(material->image->width, ==, 32);
    g_assert_cmpfloat_with_epsilon(material->colour.r, 0.5, 0.002);
    folder_remove(write_model_file(folder, "a b.png", ""));
    assert_refused(path, "names 'a b.png', which does not exist");
}

static void test_every_truncation_is_refused(void)
{
    json_auto_t *json = arm_gltf();
    g_autofree char *text = json_dumps(json, JSON_COMPACT);
    const char *folder = model_folder();
    for (gsize length = strlen(text) - 1; length > 97; length -= 97) {
        text[length] = '\0';
        assert_refused(write_model_file(folder, "arm.gltf", text), "cut short");
    }
    json_object_set_new(json_array_get(json_object_get(json, "accessors"), 7), "count",
                        json_integer(0));
    assert_refused(write_model_json(folder, "arm.gltf", json), "accessor 7 is empty");
    assert_refused(write_model_file(folder, "arm.glb", "glTF\2"), "cut short");
}

static void test_corpus(void)
{
    static const struct {
        const char *name;
        guint materials_with_images;
    } files[] = {
        { "levels/truck_town/town_model.gltf", 2 },
        { "levels/n64_avanto/map.glb", 12 },
        { "levels/cube2_dutility/dutility.obj", 25 },
        { "levels/crocotile_map/map.obj", 1 },
        { "levels/tetra3d_shapes/shapes.glb", 2 },
        { "characters/blockbench_frog/models/gltf_frog.gltf", 1 },
    };
    for (guint i = 0; i < G_N_ELEMENTS(files); i++) {
        const char *path = corpus_model(files[i].name);
        if (!path)
            return;
        const Scene *scene = load(path);
        guint count = 0;
        for (guint j = 0; j < scene->materials->len; j++)
            count += scene_material(scene, j)->image && scene_material(scene, j)->image->width > 1;
        g_assert_cmpuint(count, ==, files[i].materials_with_images);
    }
}

static void test_untidy_collada(void)
{
    static const char model[] =
        "<?xml version='1.0' encoding='%s'?>\r\n<COLLADA version='1.4.1'>"
        "<library_effects><effect id='e'><profile_COMMON><technique><lambert><diffuse>"
        "<color>\r\n  0 0.5 1 1\r\n</color>"
        "</diffuse></lambert></technique></profile_COMMON></effect></library_effects>"
        "<library_materials><material id='m' name='mö&amp;ss'><instance_effect url='#e'/>"
        "</material></library_materials>"
        "<library_geometries><geometry id='g'><mesh><source id='s'>"
        "<float_array id='a' count='9'> 0 0 0\n 1.5 0 0\n 0 1 0 </float_array>"
        "<technique_common><accessor source='#a' count='3' stride='3'><param name='X'/>"
        "<param name='Y'/><param name='Z'/></accessor></technique_common></source>"
        "<vertices id='v'><input semantic='POSITION' source='#s'/></vertices>"
        "<triangles count='1' material='m'><input semantic='VERTEX' source='#v' offset='0'/>"
        "<p> 0 1 2 </p></triangles></mesh></geometry></library_geometries>"
        "<library_visual_scenes><visual_scene id='w'><node><instance_geometry url='#g'/></node>"
        "</visual_scene></library_visual_scenes>"
        "<scene><instance_visual_scene url='#w'/></scene></COLLADA>";
    static const char *const encodings[] = { "UTF-8", "UTF-16", "ISO-8859-1" };
    for (guint i = 0; i < G_N_ELEMENTS(encodings); i++) {
        g_autofree char *text = g_strdup_printf(model, encodings[i]);
        gsize size;
        g_autofree char *bytes = g_convert(text, -1, encodings[i], "UTF-8", NULL, &size, NULL);
        const char *path = write_model_file(model_folder(), "a.dae", "");
        g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
        const Scene *scene = load(path);
        g_assert_cmpfloat(scene->bounds.max.x, ==, 1.5F);
        g_assert_cmpstr(scene_material(scene, 0)->name, ==, "mö&ss");
        g_assert_cmpfloat(scene_material(scene, 0)->colour.g, ==, 0.5F);
    }
}

static void test_old_glb(void)
{
    assert_refused(write_model_file(model_folder(), "a.glb", "glTF\1 and the rest"), "not glTF 2");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/import/untidy-obj", test_untidy_obj);
    g_test_add_func("/import/untidy-collada", test_untidy_collada);
    g_test_add_func("/import/old-glb", test_old_glb);
    g_test_add_func("/import/companion-image", test_companion_image);
    g_test_add_func("/import/bad-obj", test_bad_obj);
    g_test_add_func("/import/series", test_series);
    g_test_add_func("/import/gltf-poses", test_gltf_poses);
    g_test_add_func("/import/mirrored-nodes-face-outward", test_mirrored_nodes_face_outward);
    g_test_add_func("/import/gltf-materials", test_gltf_materials);
    g_test_add_func("/import/every-truncation-is-refused", test_every_truncation_is_refused);
    g_test_add_func("/import/corpus", test_corpus);
    return g_test_run();
}
