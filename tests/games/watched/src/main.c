/* A level with a mesh and a billboard in it. The pad walks, and A goes to the other scene. */
#include <dn/dn.h>

#include "assets.h"

static void draw_sign(DnView *view, DnAssetId asset, DnVec3 position)
{
    DnBillboard sign = { .position = position, .width = DN_FIX(1) };
    DN_CHECK(dn_texture_find(asset, &sign.texture, NULL));
    dn_billboard_draw(view, &sign);
}

static void play_yard(void)
{
    DnLevel *level;
    const DnMesh *post;
    DN_CHECK(dn_scene_load(SCENE_YARD));
    DN_CHECK(dn_level_open(ASSET_YARD, &level));
    DN_CHECK(dn_mesh_find(ASSET_POST, &post));
    dn_level_settings(level)->detail = DN_FIXED_ONE;
    dn_level_settings(level)->least_distance = DN_FIX(60);
    const DnWorld world = { .level = dn_level_collision(level) };
    DnWalker walker = dn_walker_make(&(DnWalkerDesc){ .position = DN_VEC3(0, 0, 3) });

    while (!(dn_pad(DN_PORT_1)->held & DN_BUTTON_A)) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
            DnVec3 velocity = { 4 * dn_pad(DN_PORT_1)->x, 0, 0 };
            dn_walker_step(&walker, &world, velocity, false, DN_FIXED_ONE / 60);
        }
        DnCamera camera = { dn_vec3_add(walker.position, DN_VEC3(0, 1.5, 0)), .far = DN_FIX(60) };
        DnView *view = dn_level_draw(frame, level, &camera);
        DnMatrix pose;
        dn_matrix_from_pose(&pose, DN_VEC3(-1, 0, -2), 0, 0, 0);
        dn_mesh_draw(view, post, &pose);
        draw_sign(view, ASSET_BADGE, DN_VEC3(2, 2, -2));
        dn_frame_end(frame);
    }
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = DN_30_FPS }));
    dn_log("first words");
    play_yard();
    DN_CHECK(dn_scene_load(SCENE_OTHER));
    dn_log("in the other scene");
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        DnView *view = dn_view_begin(frame, &(DnCamera){ 0 });
        draw_sign(view, ASSET_BADGE, DN_VEC3(-1, 0, -4));
        draw_sign(view, ASSET_SIGN, DN_VEC3(1, 0, -4));
        dn_frame_end(frame);
    }
}
