/* Shows the yard in each of the scenes of scenes.h; A steps to the next. */
#include "assets.h"
#include "scenes.h"

#include <dn/dn.h>
#include <dn/level.h>
#include <dn/walker.h>

/* A blue card, half a metre square, that stands on its origin and faces +z. */
static const DnMesh *make_card(void)
{
    static const DnVec3 positions[] = { { DN_FIX(-0.25), DN_FIX(0.5), 0 },
                                        { DN_FIX(-0.25), 0, 0 },
                                        { DN_FIX(0.25), 0, 0 },
                                        { DN_FIX(0.25), DN_FIX(0.5), 0 } };
    static const DnQuad quad = { { 0, 1, 2, 3 }, .colour = DN_RGB(0, 0, 31), .two_sided = true };
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_make(
        &(DnMeshDesc){ .positions = positions, .vertex_count = 4, .quads = &quad, .quad_count = 1 },
        &mesh));
    return mesh;
}

static void log_entities(const DnLevel *level)
{
    for (int i = 0; i < dn_level_entity_count(level); i++) {
        DnEntity entity = dn_level_entity(level, i);
        dn_log("%s '%s' trigger=%d x=%d..%d speed=%d patrol=%d says %s", entity.type, entity.name,
               entity.is_trigger, dn_fixed_round(entity.min.x), dn_fixed_round(entity.max.x),
               dn_fixed_round(dn_level_entity_number(level, i, "speed", 0, DN_FIX(7))),
               dn_fixed_round(dn_level_entity_number(level, i, "patrol", 1, 0)),
               dn_level_entity_text(level, i, "says", 0, "nothing"));
    }
}

/* Falls to the floor, and walks until the wall stops it. */
static void log_walk(const DnLevel *level)
{
    DnWalker walker = dn_walker_make(&(DnWalkerDesc){ .position = DN_VEC3(0.5, 1, -2) });
    for (int step = 0; step < 60; step++)
        dn_walker_step(&walker, &(DnWorld){ .level = dn_level_collision(level) }, DN_VEC3(0, 0, -4),
                       false, DN_FIXED_ONE / 60);
    dn_log("walked to y=%d z=%d cm", dn_fixed_round(walker.position.y * 100),
           dn_fixed_round(walker.position.z * 100));
}

static DnVec3 from_centimetres(const int at[3])
{
    return (DnVec3){ dn_mul_div(at[0], DN_FIXED_ONE, 100), dn_mul_div(at[1], DN_FIXED_ONE, 100),
                     dn_mul_div(at[2], DN_FIXED_ONE, 100) };
}

static void draw(DnFrame *frame, DnLevel *level, const DnMesh *card, const TestScene *scene,
                 DnViewport viewport)
{
    DnLevelSettings *settings = dn_level_settings(level);
    settings->style = scene->style;
    settings->flat_light = scene->flat_light;
    for (int i = 0; i < 4; i++)
        settings->lamps[i] = (DnLamp){ { DN_FIX(3) * i - DN_FIX(4.5), DN_FIX(0.3), 0 },
                                       scene->lamps ? DN_FIX(1.8) : 0,
                                       DN_RGB(15, 0, 0) };
    DnCamera camera = { .position = from_centimetres(scene->eye),
                        .yaw = scene->yaw * DN_FIXED_ONE / 360,
                        .pitch = scene->pitch * DN_FIXED_ONE / 360,
                        .fov = DN_DEGREES(90),
                        .far = dn_fixed_from_int(scene->far),
                        .fisheye = scene->fisheye,
                        .viewport = viewport };
    DnView *view = dn_level_draw(frame, level, &camera);
    /* A row of them, so that some lie across the tree's planes. */
    for (int i = -CARDS / 2; scene->card[2] && i <= CARDS / 2; i++) {
        DnMatrix pose;
        dn_matrix_from_pose(&pose, from_centimetres(scene->card), 0, 0, 0);
        dn_matrix_translate(&pose, (DnVec3){ i * DN_FIXED_HALF, 0, 0 });
        dn_mesh_draw(view, card, &pose);
    }
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = DN_20_FPS }));
    dn_vdp2_set_back_colour(DN_RGB(31, 0, 31));
    DnLevel *level;
    DN_CHECK(dn_level_open(ASSET_YARD, &level));
    dn_level_settings(level)->least_distance = DN_FIX(100);
    dn_level_settings(level)->detail = DN_FIX(2);
    log_entities(level);
    log_walk(level);
    DnLevel *post;
    DN_CHECK(dn_level_open(ASSET_POST, &post));
    log_entities(post);
    const DnMesh *card = make_card();

    for (unsigned scene = 0;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            scene += (dn_pad(DN_PORT_1)->pressed & DN_BUTTON_A) && scene + 1 < SCENE_COUNT;
        if (scene == SPLIT_SCREEN) {
            draw(frame, level, card, &test_scenes[CARD_BEFORE_WALL],
                 (DnViewport){ 0, 0, 320, 112 });
            draw(frame, level, card, &test_scenes[LAMPS_OFF], (DnViewport){ 0, 112, 320, 112 });
        } else {
            draw(frame, level, card, &test_scenes[scene], (DnViewport){ 0 });
        }
        dn_frame_end(frame);
    }
}
