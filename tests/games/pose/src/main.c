/*
 * Holds the model `subject` in one pose after another: each press of A moves on by a STEPS-th of
 * the clip, and B to the next clip.
 */
#include "assets.h"

#include <dn/dn.h>

enum { STEPS = 7 };

int main(void)
{
    DN_CHECK(dn_init(NULL));
    const DnModel *model;
    DN_CHECK(dn_model_find(ASSET_SUBJECT, &model));
    DnAnimator animator = dn_animator_make(model);
    DnCamera camera = { .position = DN_VEC3(0, 1, 4), .fov = DN_DEGREES(70) };
    dn_log("focal length: %d", dn_camera_focal_length(&camera));
    DnMatrix transform;
    dn_matrix_from_pose(&transform, DN_VEC3(0, 0, 0), DN_DEGREES(45), 0, 0);
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
            int clip = animator.track.clip;
            if (dn_pad(DN_PORT_1)->pressed & DN_BUTTON_A)
                dn_animator_advance(&animator, dn_model_clip_seconds(model, clip) / STEPS);
            if (dn_pad(DN_PORT_1)->pressed & DN_BUTTON_B)
                dn_animator_play(&animator, (clip + 1) % dn_model_clip_count(model), NULL);
        }
        dn_model_draw(dn_view_begin(frame, &camera), &animator, &transform);
        dn_frame_end(frame);
    }
}
