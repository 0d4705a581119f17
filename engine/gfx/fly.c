#include <dn/fly.h>

#define SPEED DN_FIX(6) /* Metres a second. */
#define HURRY 4
#define TURN DN_DEGREES(90) /* A second. */
#define STEEPEST DN_DEGREES(80)

static int axis(const DnPad *pad, DnButton positive, DnButton negative)
{
    return !!(pad->held & positive) - !!(pad->held & negative);
}

void dn_camera_fly(DnCamera *camera, const DnPad *pad, DnFixed seconds)
{
    int32_t turn = dn_fixed_mul(TURN, seconds);
    int pitch = (int16_t)camera->pitch + turn * axis(pad, DN_BUTTON_Y, DN_BUTTON_B);
    camera->pitch = (DnAngle)dn_clamp(pitch, -STEEPEST, STEEPEST);
    camera->yaw -= (DnAngle)dn_fixed_mul(turn, pad->x);

    DnFixed step = dn_fixed_mul(SPEED, seconds) * (pad->held & DN_BUTTON_C ? HURRY : 1);
    DnMatrix pose;
    dn_matrix_from_pose(&pose, camera->position, camera->yaw, 0, 0);
    camera->position = dn_matrix_point(&pose, (DnVec3){ step * axis(pad, DN_BUTTON_R, DN_BUTTON_L),
                                                        step * axis(pad, DN_BUTTON_X, DN_BUTTON_A),
                                                        -dn_fixed_mul(step, pad->y) });
}
