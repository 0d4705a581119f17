/* Tours a level until a button is pressed; then the pad flies, or walks, through it. */
#include "assets.h"
#include "format/level.h"

#include <dn/dn.h>
#include <dn/fly.h>
#include <dn/level.h>
#include <dn/walker.h>

/* Each of these can be set with -D. */
#ifndef LEVEL_FPS
#define LEVEL_FPS 30
#endif
#ifndef LEVEL_DISTANCE /* Metres to see, no more and no less. 0: as far as the frame rate allows.  \
                        */
#define LEVEL_DISTANCE 0
#endif
#ifndef LEVEL_DETAIL /* As DnLevelSettings.detail. */
#define LEVEL_DETAIL 0
#endif
#ifndef LEVEL_VIEW /* An index into `views`. */
#define LEVEL_VIEW 0
#endif
#ifndef LEVEL_PACE /* Times as fast as a walk. */
#define LEVEL_PACE 1
#endif
#ifndef LEVEL_EMULATOR_PACE
#define LEVEL_EMULATOR_PACE 0
#endif
#ifndef LEVEL_SEE_ALL
#define LEVEL_SEE_ALL 0
#endif

#define CAPTION_SECONDS DN_FIX(5)
#define CAPTION_ROW 23
#define EYE_HEIGHT DN_FIX(1.6)
#define LOST_FALL DN_FIX(40) /* Metres a second: it has walked off the level. */

typedef struct View {
    const char *name;
    DnLevelStyle style;
    DnAngle fov;
    bool fisheye, flat_light, lamps, bars;
} View;

static const View views[] = {
    { "Normal", .style = DN_LEVEL_NORMAL },
    { "Moving lamps", .lamps = true },
    { "Flat light", .flat_light = true },
    { "Wide angle", .fov = DN_DEGREES(100) },
    { "Fisheye", .fov = DN_DEGREES(100), .fisheye = true },
    { "Wireframe", .style = DN_LEVEL_WIREFRAME },
    { "Plain sprites", .style = DN_LEVEL_SPRITES },
    { "Untextured", .style = DN_LEVEL_UNTEXTURED },
    { "Overdraw", .style = DN_LEVEL_OVERDRAW },
    { "Timing bars", .bars = true },
};

typedef enum Travel { TOURING, FLYING, WALKING, TRAVEL_COUNT } Travel;

typedef struct Viewer {
    DnLevel *level;
    DnCamera camera;
    DnFixed seconds, caption_seconds;
    unsigned view;
    Travel travel;
    DnWalker walker;
} Viewer;

static void stand_at_camera(Viewer *viewer)
{
    DnVec3 feet = dn_vec3_sub(viewer->camera.position, (DnVec3){ 0, EYE_HEIGHT, 0 });
    viewer->walker = dn_walker_make(&(DnWalkerDesc){ .position = feet });
}

static void change_mode(Viewer *viewer, const DnPad *pad)
{
    static const char *const help[TRAVEL_COUNT] = {
        "Any button: fly",
        DN_FLY_HELP "\nZ view  START walk",
        DN_TEXT_UP DN_TEXT_DOWN "walk " DN_TEXT_LEFT DN_TEXT_RIGHT "turn  L/R slide\n"
                                "A jump  Y/B look  C hurry\nZ view  START tour",
    };
    if (!(pad->pressed & (viewer->travel ? DN_BUTTON_START | DN_BUTTON_Z : DN_BUTTON_ANY)))
        return;
    if (pad->pressed & DN_BUTTON_Z)
        viewer->view = (viewer->view + 1) % DN_COUNT_OF(views);
    else
        viewer->travel =
            (viewer->travel + 1) % (dn_level_collision(viewer->level) ? TRAVEL_COUNT : WALKING);
    stand_at_camera(viewer);
    dn_text_clear();
    dn_text_put(DN_TEXT_CENTRE, CAPTION_ROW, DN_TEXT_YELLOW, views[viewer->view].name);
    dn_text_put(DN_TEXT_CENTRE, CAPTION_ROW + 1, DN_TEXT_WHITE, help[viewer->travel]);
    viewer->caption_seconds = CAPTION_SECONDS;
}

/* The pad steers as it does in flight, a little slower. */
static void walk(Viewer *viewer, const DnPad *pad, DnFixed seconds)
{
    DnVec3 from = viewer->camera.position;
    dn_camera_fly(&viewer->camera, pad, seconds);
    DnVec3 velocity = dn_vec3_scale(dn_vec3_sub(viewer->camera.position, from),
                                    dn_fixed_div(DN_FIX(0.75), seconds));
    dn_walker_step(&viewer->walker, &(DnWorld){ .level = dn_level_collision(viewer->level) },
                   velocity, pad->held & DN_BUTTON_A, seconds);
    viewer->camera.position = dn_vec3_add(viewer->walker.position, (DnVec3){ 0, EYE_HEIGHT, 0 });
    if (viewer->walker.rise < -LOST_FALL) {
        viewer->camera = dn_level_start(viewer->level);
        stand_at_camera(viewer);
    }
}

/* Four lamps circle a point ahead of the camera. */
static void move_lamps(DnLamp *lamps, const Viewer *viewer, bool on)
{
    static const uint16_t colours[] = { DN_RGB(15, 3, 0), DN_RGB(0, 14, 3), DN_RGB(2, 5, 15),
                                        DN_RGB(13, 11, 2) };
    DnMatrix pose;
    dn_matrix_from_pose(&pose, viewer->camera.position, viewer->camera.yaw, 0, 0);
    for (unsigned i = 0; i < DN_COUNT_OF(colours); i++) {
        DnAngle angle = (DnAngle)(viewer->seconds / 4 + i * DN_QUARTER_TURN);
        DnVec3 offset = { 3 * dn_cos(angle), DN_FIX(-0.8), 3 * dn_sin(angle) - DN_FIX(7) };
        lamps[i] = (DnLamp){ dn_matrix_point(&pose, offset), on ? DN_FIX(4) : 0, colours[i] };
    }
}

static void draw(Viewer *viewer, DnFrame *frame)
{
    const View *view = &views[viewer->view];
    DnLevelSettings *settings = dn_level_settings(viewer->level);
    settings->style = view->style;
    settings->flat_light = view->flat_light;
    move_lamps(settings->lamps, viewer, view->lamps);
    dn_show_timing_bars(view->bars);
    viewer->camera.fov = view->fov;
    viewer->camera.fisheye = view->fisheye;
    viewer->camera.far = DN_FIX(LEVEL_DISTANCE);
    dn_level_draw(frame, viewer->level, &viewer->camera);

    DnLevelStats stats = dn_level_stats(viewer->level);
    dn_frame_count(frame, "tour_time", viewer->seconds);
    dn_frame_count(frame, "distance_cm", dn_fixed_mul(stats.distance, 100));
    dn_frame_count(frame, "clear_cm", dn_fixed_mul(stats.clear, 100));
    dn_frame_count(frame, "detail_percent", dn_fixed_mul(stats.detail, 100));
    dn_frame_count(frame, "clusters", stats.clusters);
    dn_frame_count(frame, "faces", stats.faces);
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = 60 / LEVEL_FPS }));
    Viewer viewer = { .view = LEVEL_VIEW };
    DN_CHECK(dn_level_open(ASSET_SUBJECT, &viewer.level));
#ifdef LEVEL_LOG_PARTS /* For `dione bench fidelity`, which reads the level's quads from memory.   \
                        */
    DnAsset parts;
    DN_CHECK(dn_asset_find(ASSET_SUBJECT, DN_LEVEL_MAGIC, DN_LEVEL_VERSION, &parts));
    dn_log("high part: %u, low part: %u", (unsigned)parts.high, (unsigned)parts.low);
#endif
    DnLevelSettings *settings = dn_level_settings(viewer.level);
    settings->least_distance = dn_max(settings->least_distance, DN_FIX(LEVEL_DISTANCE));
    settings->detail = DN_FIX(LEVEL_DETAIL);
    settings->see_all = LEVEL_SEE_ALL;
    settings->emulator_pace = LEVEL_EMULATOR_PACE;
    viewer.camera = dn_level_start(viewer.level);

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            change_mode(&viewer, dn_pad(DN_PORT_1));

        DnFixed elapsed = dn_frame_seconds(frame);
        viewer.seconds = (viewer.seconds + elapsed * LEVEL_PACE) & DN_FIXED_MAX;
        if (viewer.travel == FLYING)
            dn_camera_fly(&viewer.camera, dn_pad(DN_PORT_1), elapsed);
        else if (viewer.travel == WALKING)
            walk(&viewer, dn_pad(DN_PORT_1), elapsed);
        else
            viewer.camera = dn_level_tour(viewer.level, viewer.seconds);
        if (viewer.caption_seconds > 0 && (viewer.caption_seconds -= elapsed) <= 0)
            dn_text_clear();
        draw(&viewer, frame);
        dn_frame_end(frame);
    }
}
