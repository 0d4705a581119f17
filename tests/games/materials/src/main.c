/* Shows each scene's meshes 96 pixels across, on black. A moves on to the next scene. */
#include "assets.h"

#include <dn/dn.h>

#define DISTANCE 32 /* Metres: far enough for the view to be nearly parallel. */

enum { RADIUS_PIXELS = 48 };

/* Centres the mesh on a cell of a grid of three by two, and faces it to the camera. */
static void draw(DnView *view, DnAssetId asset, int cell, int bank)
{
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_find(asset, &mesh));
    const DnCamera *camera = dn_view_camera(view);
    DnFixed pixel = DN_FIX(DISTANCE) / dn_camera_focal_length(camera);
    DnFixed radius = RADIUS_PIXELS * pixel;
    DnMatrix place;
    dn_matrix_from_pose(&place, camera->position, camera->yaw, camera->pitch, 0);
    /* The quarter pixel keeps corners clear of rounding either way. */
    dn_matrix_translate(&place,
                        (DnVec3){ (cell % 3 - 1) * 104 * pixel + pixel / 4,
                                  (cell < 3 ? 56 : -56) * pixel - pixel / 4, DN_FIX(-DISTANCE) });
    dn_matrix_scale(&place, (DnVec3){ radius, radius, radius });
    dn_mesh_draw_styled(view, mesh, &place, &(DnStyle){ .bank = bank });
}

static void draw_scene(DnFrame *frame, DnSceneId scene, const DnReflection *reflection)
{
    DnCamera camera = { .fov = DN_DEGREES(12) };
    if (dn_pad(DN_PORT_1)->held & DN_BUTTON_B) {
        camera.yaw = DN_DEGREES(90);
        camera.pitch = DN_DEGREES(45);
    }
    DnView *view = dn_view_begin(frame, &camera);
    if (scene == SCENE_LARGE) {
        draw(view, ASSET_SQUARE, 0, 0);
        draw(view, ASSET_TRIANGLE, 1, 0);
        draw(view, ASSET_BALL, 2, 0);
    } else if (scene == SCENE_SMALL) {
        draw(view, ASSET_BALL_16, 4, 0);
        draw(view, ASSET_BALL_8, 1, 0);
        draw(view, ASSET_GHOST, 2, 0);
        draw(view, ASSET_METAL, 3, 0);
        draw(view, ASSET_METAL, 0, 1);
    } else {
        dn_reflection_follow(reflection, view);
        draw(view, ASSET_STREAMED, 0, 0);
    }
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_light_set(&(DnLight){ .direction = DN_VEC3(-1, 0, 0) });
    for (DnSceneId scene = SCENE_LARGE; scene <= SCENE_STREAMED; scene++) {
        DN_CHECK(dn_scene_load(scene));
        const DnReflection *reflection = 0;
        if (scene == SCENE_STREAMED)
            DN_CHECK(dn_reflection_find(ASSET_WIDE, &reflection));
        for (bool next = false; !next;) {
            DnFrame *frame = dn_frame_begin();
            while (dn_frame_tick(frame))
                next |= !!(dn_pad(DN_PORT_1)->pressed & DN_BUTTON_A);
            draw_scene(frame, scene, reflection);
            dn_frame_end(frame);
        }
    }
    return 0;
}
