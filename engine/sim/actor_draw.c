#include "sim/actor_pool.h"

typedef struct Drawing {
    DnView *view;
    DnFixed blend;
} Drawing;

static void draw_if_seen(DnActor *actor, void *data)
{
    const Drawing *drawing = data;
    if (!actor->behaviour->draw)
        return;
    DnVec3 position = actor->position;
    DnAngle yaw = actor->yaw;
    if (actor->awake_step == actor->actors->pool->step) {
        position = dn_vec3_lerp(actor->last_position, position, drawing->blend);
        yaw = dn_angle_lerp(actor->last_yaw, yaw, drawing->blend);
    }
    if (!dn_view_sees(drawing->view, position, dn_actor_draw_radius(actor)))
        return;
    DnMatrix pose;
    dn_matrix_from_pose(&pose, position, yaw, 0, 0);
    actor->behaviour->draw(actor, drawing->view, &pose);
}

void dn_actors_draw(const DnActors *actors, DnView *view, DnFixed blend)
{
    /* The view's far corners are further off than `far`, by at most this much. */
    const DnCamera *camera = dn_view_camera(view);
    DnVec3 corner = { camera->viewport.width << 15, camera->viewport.height << 15,
                      dn_camera_focal_length(camera) << 16 };
    DnFixed slant = camera->fisheye ? DN_FIX(8) : dn_fixed_div(dn_vec3_length(corner), corner.z);
    DnFixed reach = dn_fixed_mul(dn_min(camera->far, dn_fixed_div(DN_FIX(16000), slant)), slant);
    for (int group = 0; group < DN_ACTOR_GROUPS; group++)
        dn_actors_visit(actors, group, camera->position, reach, draw_if_seen,
                        &(Drawing){ view, blend });
}
