/*
 * CROWD_COUNT Gouraud-lit characters of 185 quads at 60 fps. Each plays its own clip at its own
 * speed, and changes to the next every two seconds, by a cross-fade if CROWD_FADES.
 */
#include "assets.h"

#include <dn/dn.h>

#ifndef CROWD_COUNT
#define CROWD_COUNT 12
#endif
#ifndef CROWD_FADES
#define CROWD_FADES 1
#endif

enum { ACROSS = 6, FRAMES_PER_CLIP = 120 };

static void animate(DnAnimator *animator, uint32_t index, const DnFrame *frame)
{
    uint32_t clock = dn_frame_number(frame) + index * FRAMES_PER_CLIP / CROWD_COUNT;
    if (clock % FRAMES_PER_CLIP == 0 || dn_frame_number(frame) == 0) {
        uint32_t clip = (clock / FRAMES_PER_CLIP + index) % dn_model_clip_count(animator->model);
        dn_animator_play(
            animator, (int)clip,
            &(DnPlay){ .speed = DN_FIX(0.8) + (DnFixed)index * DN_FIX(0.04),
                       .fade = CROWD_FADES && dn_frame_number(frame) ? DN_FIX(0.25) : 0 });
    }
    dn_animator_advance(animator, dn_frame_seconds(frame));
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_vdp2_set_back_gradient(DN_RGB(6, 10, 20), DN_RGB(16, 18, 14));
    const DnModel *knight;
    DN_CHECK(dn_model_find(ASSET_KNIGHT, &knight));
    dn_log("characters: %d, quads in a character: %d", CROWD_COUNT, dn_model_quad_count(knight));
    static DnAnimator animators[CROWD_COUNT];
    for (int i = 0; i < CROWD_COUNT; i++)
        animators[i] = dn_animator_make(knight);

    DnCamera camera = { .position = DN_VEC3(0, 4, 7.5) };
    dn_camera_look_at(&camera, DN_VEC3(0, 1, -1));
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        DnView *view = dn_view_begin(frame, &camera);
        for (uint32_t i = 0; i < CROWD_COUNT; i++) {
            animate(&animators[i], i, frame);
            DnVec3 position = { (DnFixed)(i % ACROSS) * DN_FIX(1.5) - DN_FIX(3.75), 0,
                                (DnFixed)(i / ACROSS) * DN_FIX(-2.5) };
            DnMatrix transform;
            dn_matrix_from_pose(&transform, position,
                                (DnAngle)(9000 * i + 100 * dn_frame_number(frame)), 0, 0);
            dn_model_draw(view, &animators[i], &transform);
        }
        dn_frame_end(frame);
    }
}
