/* Turns a model and plays its clips, until the pad takes over. */
#include "assets.h"

#include <dn/dn.h>

#define TURN_A_TICK DN_DEGREES(0.6)
#define STEER_A_TICK DN_DEGREES(2)
#define ZOOM_A_TICK DN_FIX(0.02)
#define FADE_SECONDS DN_FIX(0.2)
/* Left alone, a clip repeats for at least this long. */
#define CLIP_SECONDS DN_FIX(2.5)
/* In radii of the model's sphere. */
#define START_DISTANCE DN_FIX(3.1)
/* The sphere holds every clip, so it is loose round any one of several. */
#define START_DISTANCE_WITH_CLIPS DN_FIX(2.4)
#define NEAREST DN_FIX(1.1)
#define FARTHEST DN_FIX(40)

enum { CLIP_ROW = 1, HELP_ROW = 26, NAME_COLUMNS = 28 };

typedef struct Viewer {
    DnAnimator animator;
    DnAngle yaw, pitch;
    DnFixed distance;
    DnFixed clip_time;
    bool steered, paused;
} Viewer;

static void start_clip(Viewer *viewer, int step, DnFixed fade)
{
    const DnModel *model = viewer->animator.model;
    int count = dn_model_clip_count(model);
    int clip = (viewer->animator.track.clip + step + count) % count;
    dn_animator_play(&viewer->animator, clip, &(DnPlay){ .fade = fade });
    viewer->clip_time = 0;
    dn_text_clear_rows(CLIP_ROW, 1);
    if (count > 1)
        dn_text_print(2, CLIP_ROW, DN_TEXT_YELLOW, "%d/%d %.*s", clip + 1, count, NAME_COLUMNS,
                      dn_model_clip_name(model, clip));
}

static void show_by_itself(Viewer *viewer, DnFixed seconds)
{
    const DnAnimator *animator = &viewer->animator;
    viewer->yaw += TURN_A_TICK;
    viewer->clip_time += seconds;
    DnFixed length = dn_model_clip_seconds(animator->model, animator->track.clip);
    bool at_clip_end = animator->track.time + seconds >= length;
    if (dn_model_clip_count(animator->model) > 1 && at_clip_end &&
        viewer->clip_time + seconds >= CLIP_SECONDS)
        start_clip(viewer, 1, FADE_SECONDS);
    viewer->clip_time = dn_min(viewer->clip_time, CLIP_SECONDS);
}

static void steer(Viewer *viewer, const DnPad *pad)
{
    const int32_t steepest = DN_DEGREES(85);
    viewer->yaw += dn_fixed_mul(pad->x, STEER_A_TICK);
    viewer->pitch =
        dn_clamp((int16_t)viewer->pitch - dn_fixed_mul(pad->y, STEER_A_TICK), -steepest, steepest);
    DnFixed zoom = DN_FIXED_ONE + dn_fixed_mul(pad->left_trigger - pad->right_trigger, ZOOM_A_TICK);
    viewer->distance = dn_clamp(dn_fixed_mul(viewer->distance, zoom), NEAREST, FARTHEST);
    if (pad->pressed & (DN_BUTTON_A | DN_BUTTON_B))
        start_clip(viewer, pad->pressed & DN_BUTTON_A ? 1 : -1, viewer->paused ? 0 : FADE_SECONDS);
    if (pad->pressed & DN_BUTTON_C)
        viewer->paused = !viewer->paused;
}

static void tick(Viewer *viewer)
{
    const DnPad *pad = dn_pad(DN_PORT_1);
    DnFixed seconds = DN_FIXED_ONE / dn_ticks_per_second();
    if (pad->pressed & DN_BUTTON_START)
        viewer->steered = viewer->paused = false;
    else if (pad->pressed || pad->x || pad->y)
        viewer->steered = true;
    if (viewer->steered)
        steer(viewer, pad);
    else
        show_by_itself(viewer, seconds);
    if (!viewer->paused)
        dn_animator_advance(&viewer->animator, seconds);
}

static void draw(DnFrame *frame, const Viewer *viewer)
{
    /* Whatever the file's units, the model is drawn at a size that suits the camera's numbers. */
    DnSphere bounds = dn_model_bounds(viewer->animator.model);
    DnFixed scale = dn_fixed_div(DN_FIX(8), dn_clamp(bounds.radius, DN_FIX(0.1), DN_FIX(500)));
    DnFixed radius = dn_fixed_mul(bounds.radius, scale);
    DnMatrix transform = DN_MATRIX_IDENTITY;
    dn_matrix_rotate_x(&transform, viewer->pitch);
    dn_matrix_rotate_y(&transform, viewer->yaw);
    dn_matrix_scale(&transform, (DnVec3){ scale, scale, scale });
    dn_matrix_translate(&transform, dn_vec3_negate(bounds.centre));

    DnCamera camera = { .position.z = dn_fixed_mul(radius, viewer->distance),
                        .fov = DN_DEGREES(55),
                        .near = radius / 16 };
    dn_model_draw(dn_view_begin(frame, &camera), &viewer->animator, &transform);
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    const DnModel *model;
    DN_CHECK(dn_model_find(ASSET_SUBJECT, &model));
    dn_vdp2_set_back_gradient(DN_RGB(4, 6, 12), DN_RGB(13, 16, 21));
    dn_light_set(&(DnLight){ .direction = DN_VEC3(0.45, -0.7, -0.55),
                             .colour = DN_RGB(18, 18, 17),
                             .ambient = DN_RGB(9, 9, 11),
                             .wrap = DN_FIX(0.4) });
    dn_text_put(DN_TEXT_CENTRE, HELP_ROW, DN_TEXT_GREY,
                dn_model_clip_count(model) > 1 ? "Pad turn  L/R zoom  A/B clip  C hold"
                                               : "Pad turn  L/R zoom  C hold");

    Viewer viewer = { .animator = dn_animator_make(model),
                      .yaw = DN_DEGREES(10),
                      .pitch = DN_DEGREES(15),
                      .distance = dn_model_clip_count(model) > 1 ? START_DISTANCE_WITH_CLIPS
                                                                 : START_DISTANCE };
    start_clip(&viewer, 0, 0);
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            tick(&viewer);
        draw(frame, &viewer);
        dn_frame_end(frame);
    }
}
