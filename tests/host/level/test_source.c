/* Roles, entities and framing. */
#include "compile/level/roles.h"
#include "host/level/sketch.h"

#include <string.h>

#define ORDINARY (ROLE_DRAWN | ROLE_SOLID)
#define assert_near(a, b) g_assert_cmpfloat(vec3_distance(a, b), <, 1e-3)

static void test_usual_names(void)
{
    static const struct {
        const char *name;
        guint role;
    } cases[] = {
        { "clip", ROLE_SOLID },
        { "common/PlayerClip", ROLE_SOLID },
        { "tools\\TOOLSNODRAW", ROLE_SOLID },
        { "Wall_collision.003", ROLE_SOLID },
        { "UCX_Wall", ROLE_SOLID },
        { "Ramp-colonly", ROLE_SOLID },
        { "sky", ROLE_SKY },
        { "sky1", ROLE_SKY },
        { "M_SkyBox_night", ROLE_SKY },
        { "trigger_once", ROLE_TRIGGER },
        { "DoorTrigger", ROLE_TRIGGER },
        { "ent_ring", ROLE_ENTITY },
        { "PlayerSpawn", ROLE_ENTITY },
        { "*water2", ROLE_DRAWN },
        { "Bush_no_collision", ROLE_DRAWN },
        { "NoClip", ROLE_DRAWN },
        { "common/hint", 0 },
        { "eclipse", ORDINARY },
        { "skyscraper", ORDINARY },
        { "Sky bridge", ORDINARY },
        { "sky_blue", ORDINARY },
        { "clipboard", ORDINARY },
        { "entity0_brush1", ORDINARY },
        { "water_tower", ORDINARY },
        { "spawn_room", ORDINARY },
        { "sky/bricks", ORDINARY },
        { "", ORDINARY },
        { "\xff\xfe", ORDINARY },
    };
    g_autoptr(RoleRules) rules = role_rules_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        if (role_of_name(rules, cases[i].name).role != cases[i].role)
            g_test_fail_printf("'%s' has role %u", cases[i].name,
                               role_of_name(rules, cases[i].name).role);
}

static void test_users_names(void)
{
    g_autoptr(Options) options =
        sketch_options("solid", "paper clip", "non-solid", "Gräser, tall grass", NULL);
    g_autoptr(RoleRules) rules = role_rules_new(options);
    g_assert_cmpuint(role_of_name(rules, "BigPaperClip").role, ==, ORDINARY);
    g_assert_cmpuint(role_of_name(rules, "clip").role, ==, ROLE_SOLID);
    g_assert_cmpuint(role_of_name(rules, "GRA\xcc\x88SER_2").role, ==, ROLE_DRAWN);
    g_assert_cmpuint(role_of_name(rules, "tall_grass").role, ==, ROLE_DRAWN);
    g_assert_cmpuint(role_of_name(rules, "grass").role, ==, ORDINARY);
}

static void test_faces_and_markers(void)
{
    GString *sketch = sketch_new();
    sketch_village(sketch, NULL);
    sketch_object(sketch, "fence", "clip");
    sketch_box(sketch, (Box){ vec3(18, 0, 0), vec3(19, 9, 1) });
    sketch_object(sketch, "pickups", "ent_GoldRing");
    sketch_box(sketch, (Box){ vec3(4, 1, 4), vec3(5, 2, 5) });
    sketch_box(sketch, (Box){ vec3(6, 1, 4), vec3(7, 2, 5) });
    sketch_object(sketch, "trigger_exit.001", "stone");
    sketch_box(sketch, (Box){ vec3(-8, 0, -8), vec3(-6, 2, -5) });
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);

    g_assert_cmpuint(source->scene->polygons->len, ==, 2 + 9 * 12);
    g_assert_cmpuint(source->invisible->len, ==, 12);
    g_assert_cmpuint(source->entities->len, ==, 3);
    const Entity *entities = (const Entity *)source->entities->data;
    g_assert_cmpstr(entities[0].type, ==, "exit");
    g_assert_true(entities[0].is_trigger);
    assert_near(entities[0].bounds.max, vec3(-6, 2, -5));
    g_assert_cmpstr(entities[2].type, ==, "gold_ring");
    g_assert_false(entities[2].is_trigger);
    assert_near(entities[2].pose.position, vec3(6.5F, 1.5F, 4.5F));
}

static void test_gltf_entities(void)
{
    const float floor[] = { -20, 0, -20, -20, 0, 20, 20, 0, 0 };
    g_autofree char *buffer = g_base64_encode((const guchar *)floor, sizeof(floor));
    g_autofree char *text = g_strdup_printf(
        "{'asset':{'version':'2.0'},'scenes':[{'nodes':[0,1,2]}],'nodes':["
        "{'name':'Floor','mesh':0,'extras':{'addon':{'on':1},'editor__':2}},"
        "{'name':'Bat.002','translation':[1,2,3],'rotation':[0,0.7071068,0,0.7071068],'extras':{'"
        "speed':2.5}},"
        "{'name':'trigger_pit','translation':[5,0,0],'scale':[1,2,3]}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0}}]}],"
        "'accessors':[{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3','min':[-20,0,-"
        "20],'max':[20,0,20]}],"
        "'bufferViews':[{'buffer':0,'byteLength':36}],"
        "'buffers':[{'byteLength':36,'uri':'data:application/octet-stream;base64,%s'}]}",
        buffer);
    g_autoptr(Options) options = sketch_options("scale", "2", NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(LevelSource) source =
        sketch_load_text("a.gltf", g_strdelimit(text, "'", '"'), options, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(source->entities->len, ==, 2);
    const Entity *entities = (const Entity *)source->entities->data;
    g_assert_cmpstr(entities[0].type, ==, "bat");
    assert_near(entities[0].pose.position, vec3(2, 4, 6));
    assert_near(pose_forward(entities[0].pose), vec3(-1, 0, 0));
    g_assert_cmpfloat(json_number_value(json_object_get(entities[0].properties, "speed")), ==, 2.5);
    assert_near(entities[1].bounds.max, vec3(12, 4, 6));
}

static void test_all_hidden_is_drawn(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "collision", "stone");
    sketch_floor(sketch, 20, 0);
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);
    g_assert_cmpuint(source->scene->polygons->len, ==, 2);
}

static LevelSource *load_village(Transform place)
{
    GString *sketch = sketch_new();
    sketch_village(sketch, &place);
    return sketch_load(sketch, NULL);
}

static void test_scales(void)
{
    static const float units[] = { 0.01F, 1, 8, 32, 100, 1000 };
    for (guint i = 0; i < G_N_ELEMENTS(units); i++) {
        float k = units[i];
        g_autoptr(LevelSource) source =
            load_village((Transform){ .axis = { vec3(k, 0, 0), vec3(0, k, 0), vec3(0, 0, k) } });
        g_assert_cmpfloat(source->scale * k, >=, k == 1 ? 1 : 0.9);
        g_assert_cmpfloat(source->scale * k, <=, k == 1 ? 1 : 2.1);
        assert_near(level_source_camera(source, (double[]){ 20 * k, 3 * k, 20 * k, 0, 0 }).position,
                    source->region.max);
    }
}

static void test_z_up_and_far_away(void)
{
    g_autoptr(LevelSource) source = load_village(
        (Transform){ { vec3(1, 0, 0), vec3(0, 0, 1), vec3(0, -1, 0) }, vec3(50000, 0, 0) });
    assert_near(box_size(source->region), vec3(40, 3, 40));
    g_assert_cmpfloat(vec3_length(box_centre(source->region)), <, 2);
    g_assert_cmpfloat(rays_polygon(source->rays, 0)->normal.y, ==, 1);
}

static void test_sky_box_and_ground(void)
{
    GString *sketch = sketch_new();
    sketch_village(sketch, NULL);
    sketch_object(sketch, "Plane", "grass");
    sketch_floor(sketch, 900, -0.5F);
    sketch_object(sketch, "Cube", "blue");
    sketch_room(sketch, (Box){ vec3(-1000, -1000, -1000), vec3(1000, 1000, 1000) });
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);
    g_assert_cmpuint(source->sky->len, ==, 12);
    g_assert_cmpuint(source->ground.polygons->len, ==, 2);
    g_assert_cmpfloat(source->ground.height, ==, -0.5);
    g_assert_cmpfloat(source->scale, ==, 1);
    g_assert_cmpfloat(box_width(source->scene->bounds), <, 70);
}

static void test_hall_is_no_sky(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "hall", "stone");
    sketch_room(sketch, (Box){ vec3(-20, 0, -20), vec3(20, 20, 20) });
    sketch_box(sketch, (Box){ vec3(-2, 0, -2), vec3(2, 1, 2) });
    g_autoptr(LevelSource) source = sketch_load(sketch, NULL);
    g_assert_cmpuint(source->scene->polygons->len, ==, 24);
    g_assert_cmpuint(source->ground.polygons->len, ==, 0);
}

static void test_absurd_scale(void)
{
    g_autoptr(GString) sketch = sketch_new();
    sketch_village(sketch, NULL);
    g_autoptr(Options) options = sketch_options("scale", "1000", NULL);
    g_autoptr(GError) error = NULL;
    g_assert_null(sketch_load_text("big.obj", sketch->str, options, &error));
    g_assert_nonnull(strstr(error->message, "set 'scale'"));
}

static void test_corpus_scales(void)
{
    static const struct {
        const char *name;
        float scale;
    } cases[] = { { "voxel_world/scene_textured.glb", 10 },
                  { "trenchbroom_garden/garden.obj", 1 / 32.0F },
                  { "cube2_dutility/dutility.obj", 1 / 8.0F },
                  { "crocotile_map/map.obj", 1 },
                  { "n64_avanto/map_textured.glb", 1 } };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(LevelSource) source = sketch_corpus(cases[i].name);
        if (source)
            g_assert_cmpfloat_with_epsilon(source->from_file.axis[1].y, cases[i].scale, 1e-4);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/usual-names", test_usual_names);
    g_test_add_func("/source/users-names", test_users_names);
    g_test_add_func("/source/faces-and-markers", test_faces_and_markers);
    g_test_add_func("/source/gltf-entities", test_gltf_entities);
    g_test_add_func("/source/all-hidden-is-drawn", test_all_hidden_is_drawn);
    g_test_add_func("/source/scales", test_scales);
    g_test_add_func("/source/z-up-and-far-away", test_z_up_and_far_away);
    g_test_add_func("/source/sky-box-and-ground", test_sky_box_and_ground);
    g_test_add_func("/source/hall-is-no-sky", test_hall_is_no_sky);
    g_test_add_func("/source/absurd-scale", test_absurd_scale);
    g_test_add_func("/source/corpus-scales", test_corpus_scales);
    return g_test_run();
}
