#include "gfx/lens.h"
#include "gfx/project.h"

#include <dn/assert.h>
#include <stddef.h>

#define DEFAULT_FOV DN_DEGREES(70)
#define MIN_FOV DN_DEGREES(20)
#define MAX_FOV DN_DEGREES(140)
#define DEFAULT_NEAR DN_FIX(0.1)
#define MAX_FAR DN_FIX(8000)

static DnView views[DN_MAX_VIEWS];
static int view_count;

DnView *dn_views(int *count)
{
    *count = view_count;
    return views;
}

void dn_views_reset(void)
{
    view_count = 0;
}

void dn_camera_look_at(DnCamera *camera, DnVec3 target)
{
    DnVec3 way = dn_vec3_sub(target, camera->position);
    camera->yaw = dn_atan2(-way.x, -way.z);
    camera->pitch = dn_atan2(way.y, dn_vec3_length((DnVec3){ way.x, 0, way.z }));
}

static DnViewport fit_viewport(DnViewport port)
{
    if (!port.width)
        return (DnViewport){ 0, 0, dn_screen_width(), dn_screen_height() };
    int left = dn_clamp(port.x, 0, dn_screen_width() - 1);
    int top = dn_clamp(port.y, 0, dn_screen_height() - 1);
    int right = dn_clamp(port.x + port.width, left + 1, dn_screen_width());
    int bottom = dn_clamp(port.y + port.height, top + 1, dn_screen_height());
    return (DnViewport){ (int16_t)left, (int16_t)top, (int16_t)(right - left),
                         (int16_t)(bottom - top) };
}

static DnAngle fit_fov(DnAngle fov)
{
    return (DnAngle)(fov ? dn_clamp(fov, MIN_FOV, MAX_FOV) : DEFAULT_FOV);
}

int dn_camera_focal_length(const DnCamera *camera)
{
    DnViewport port = fit_viewport(camera->viewport);
    /* The fisheye is perspective at half the angle and twice the focal length. */
    int parts = camera->fisheye ? 4 : 2;
    DnAngle angle = (DnAngle)(fit_fov(camera->fov) / parts);
    DnFixed side = port.width * (camera->fisheye ? DN_FIXED_HALF / 2 : DN_FIXED_HALF);
    int length = dn_fixed_round(dn_mul_div(side, dn_cos(angle), dn_sin(angle)));
    return dn_max(length, camera->fisheye ? dn_lens_shortest_focal_length(port) : 1);
}

static void set_matrices(DnView *view)
{
    const DnCamera *camera = &view->camera;
    /* Half a turn of pitch and the opposite roll make the pose's -y and -z into view space's. */
    DnMatrix pose;
    dn_matrix_from_pose(&pose, camera->position, camera->yaw, camera->pitch + DN_HALF_TURN,
                        -camera->roll);
    dn_matrix_invert_rigid(&view->matrix, &pose);

    for (int j = 0; j < 3; j++) {
        enum { TO_8_24 = 256, FOCAL_DIVISOR = DN_PROJECT_NUMERATOR / TO_8_24 };
        view->projection[DN_ROW_X][j] = view->matrix.m[0][j] * view->focal_length / FOCAL_DIVISOR;
        view->projection[DN_ROW_Y][j] = view->matrix.m[1][j] * view->focal_length / FOCAL_DIVISOR;
        view->projection[DN_ROW_Z][j] = view->matrix.m[2][j] * TO_8_24;
    }
}

/* The plane through the eye and a side of the viewport, a pixel out for rounding. */
static void set_side(int focal_length, int half_size, DnFixed *across, DnFixed *ahead)
{
    DnAngle angle = dn_atan2(half_size + 1, focal_length);
    *across = dn_cos(angle);
    *ahead = dn_sin(angle);
}

DnView *dn_view_begin(DnFrame *frame, const DnCamera *camera)
{
    DN_ASSERT(view_count < DN_MAX_VIEWS, "a frame can have %d views", DN_MAX_VIEWS);
    DnView *view = &views[view_count++];

    view->frame = frame;
    view->camera = *camera;
    view->camera.fov = fit_fov(camera->fov);
    view->camera.near = camera->near > 0 ? camera->near : DEFAULT_NEAR;
    view->camera.far = camera->far > 0 ? dn_min(camera->far, MAX_FAR) : MAX_FAR;
    DnViewport port = view->camera.viewport = fit_viewport(camera->viewport);
    bool whole_screen = port.width == dn_screen_width() && port.height == dn_screen_height();
    view->mode = whole_screen ? 0 : DN_MODE_USER_CLIP;
    view->coarseness = DN_FIXED_ONE;

    view->focal_length = dn_camera_focal_length(&view->camera);
    view->half_width = (port.width + 1) / 2;
    view->half_height = (port.height + 1) / 2;
    dn_lens_fit(view);
    set_side(view->focal_length, view->seen_width, &view->side_x, &view->side_xz);
    set_side(view->focal_length, view->seen_height, &view->side_y, &view->side_yz);
    set_matrices(view);
    dn_light_apply(view);

    view->only_run = (DnChain){ 0 };
    view->only_group = NULL;
    view->runs = &view->only_run;
    view->groups = &view->only_group;
    view->slot_count = 1;
    view->placer = NULL;
    return view;
}

DnCommand dn_view_clip_command(const DnView *view)
{
    DnViewport port = view->camera.viewport;
    DnPoint last = { (int16_t)(port.x + port.width - 1), (int16_t)(port.y + port.height - 1) };
    return (DnCommand){ .control = DN_CMD_USER_CLIP,
                        .corners = { { port.x, port.y }, [2] = last } };
}

const DnCamera *dn_view_camera(const DnView *view)
{
    return &view->camera;
}

const DnMatrix *dn_view_matrix(const DnView *view)
{
    return &view->matrix;
}

bool dn_view_sees(const DnView *view, DnVec3 centre, DnFixed radius)
{
    return dn_view_classify(view, dn_matrix_point(&view->matrix, centre), radius) != DN_HIDDEN;
}

bool dn_view_project(const DnView *view, DnVec3 point, int *x, int *y)
{
    DnVec3 seen = dn_matrix_point(&view->matrix, point);
    if (seen.z < view->camera.near)
        return false;
    DnFixed focal_length = dn_fixed_from_int(view->focal_length);
    int across = dn_fixed_floor(dn_mul_div(seen.x, focal_length, seen.z));
    int down = dn_fixed_floor(dn_mul_div(seen.y, focal_length, seen.z));
    if (dn_abs(across) > DN_GUARD_BAND || dn_abs(down) > DN_GUARD_BAND)
        return false;
    DnFixed factor = DN_FIXED_ONE;
    if (view->lens_rate)
        factor = 2 * dn_lens_factor(view->lens_rate, (int16_t)across, (int16_t)down);
    *x = dn_view_origin(view).x + dn_fixed_round(across * factor);
    *y = dn_view_origin(view).y + dn_fixed_round(down * factor);
    return true;
}
