/*
 * Lays a green checkerboard polygon over the floor's red square, or the sky's yellow spot, from a
 * camera that jumps about in every frame. Some frames are late. A steps through the stages.
 */
#include "assets.h"

#include <dn/dn.h>

typedef enum Stage { FLOOR_NEAR, FLOOR_FAR, FLOOR_SPLIT, SKY, SKY_SPLIT, HAZE, NOTHING } Stage;

#define GREEN DN_RGB(0, 31, 0)

static void draw_polygon(DnFrame *frame, const DnView *view, const DnVec3 corners[4])
{
    DnCommand *command = dn_vdp1_commands(frame, DN_LAYER_FRONT, 1);
    command->control = DN_CMD_POLYGON;
    command->mode = DN_MODE_UNTEXTURED | DN_MODE_CHECKERBOARD;
    command->colour = GREEN;
    for (int i = 0; i < 4; i++) {
        int x;
        int y;
        DN_ASSERT(dn_view_project(view, corners[i], &x, &y));
        command->corners[i] = (DnPoint){ x, y };
    }
}

static void draw_floor(DnFrame *frame, const DnFloor *floor, int distance, int altitude,
                       DnViewport viewport)
{
    const DnVec3 square[] = { DN_VEC3(32, -3, 64), DN_VEC3(64, -3, 64), DN_VEC3(64, -3, 96),
                              DN_VEC3(32, -3, 96) };
    uint32_t number = dn_frame_number(frame) + viewport.y;
    DnAngle bearing = number * DN_DEGREES(37);
    DnCamera camera = {
        .position = { DN_FIX(48) + distance * dn_sin(bearing),
                      dn_fixed_from_int(altitude + number % 5 * 6),
                      DN_FIX(80) + distance * dn_cos(bearing) },
        .fov = DN_DEGREES(60) + number % 3 * DN_DEGREES(10),
        .viewport = viewport,
    };
    dn_camera_look_at(&camera, DN_VEC3(48, -3, 80));
    camera.yaw += (number % 7 - 3) * DN_DEGREES(4);
    camera.pitch += number % 4 * DN_DEGREES(2);
    DnView *view = dn_view_begin(frame, &camera);
    dn_floor_draw(frame, view, floor);
    draw_polygon(frame, view, square);
}

static void draw_sky(DnFrame *frame, const DnSky *sky, DnViewport viewport, uint32_t number)
{
    const DnVec3 spot[] = { DN_VEC3(64, 40, -66), DN_VEC3(66, 40, -64), DN_VEC3(67, 36.5, -65),
                            DN_VEC3(65, 36.5, -67) };
    DnCamera camera = { .yaw = DN_DEGREES(-45) + (number % 5 - 2) * DN_DEGREES(5),
                        .pitch = DN_DEGREES(15) + number % 3 * DN_DEGREES(8),
                        .viewport = viewport };
    DnView *view = dn_view_begin(frame, &camera);
    dn_sky_draw(view, sky);
    draw_polygon(frame, view, spot);
}

static void be_late(void)
{
    for (volatile int i = 0; i < 60000; i++) {
    }
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    const DnSky *sky;
    const DnFloor *floor;
    DN_CHECK(dn_sky_find(ASSET_SKY, &sky));
    DN_CHECK(dn_floor_find(ASSET_FLOOR, &floor));
    dn_vdp2_set_back_colour(DN_RGB(3, 4, 5));

    for (Stage stage = FLOOR_NEAR;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            stage += !!(dn_pad(DN_PORT_1)->pressed & DN_BUTTON_A);
        uint32_t number = dn_frame_number(frame);
        if (stage == FLOOR_NEAR) {
            draw_floor(frame, floor, 75, 25, (DnViewport){ 0 });
        } else if (stage == FLOOR_FAR) {
            draw_floor(frame, floor, 150, 600, (DnViewport){ 0 });
        } else if (stage == FLOOR_SPLIT) {
            draw_floor(frame, floor, 150, 250, (DnViewport){ 0, 0, 320, 112 });
            draw_floor(frame, floor, 150, 250, (DnViewport){ 0, 112, 320, 112 });
        } else if (stage == SKY) {
            draw_sky(frame, sky, (DnViewport){ 0 }, number);
        } else if (stage == SKY_SPLIT) {
            draw_sky(frame, sky, (DnViewport){ 0, 0, 320, 112 }, number);
            draw_sky(frame, sky, (DnViewport){ 0, 112, 320, 112 }, number + 2);
        } else if (stage == HAZE) {
            DnView *view = dn_view_begin(frame, &(DnCamera){ .position = DN_VEC3(160, 200, 0) });
            dn_sky_draw(view, sky);
            dn_floor_draw(frame, view, floor);
        }
        if (number % 5 == 3)
            be_late();
        dn_frame_end(frame);
    }
}
