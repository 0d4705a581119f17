#include "stage.h"

#include "assets.h"

enum { QUIETEST_SHOWN = 150, DRUM_CHANNEL = 9 };

#define PIPE_RADIUS 6 /* Metres. */
#define PIPE_SPACING DN_DEGREES(4.6)
#define PIPE_AT_REST DN_FIX(0.25)

typedef struct Pipe {
    uint32_t serial;
    DnFixed height;
    int colour;
} Pipe;

static struct {
    const DnMesh *cabinet, *tubes, *trim, *record, *sign, *pipe, *saucer;
} meshes;

static Pipe pipes[DN_VOICE_COUNT];
static int voices_in_use;
static DnFixed aside, beat;
static DnAngle sway, record_angle;

void stage_load(void)
{
    DN_CHECK(dn_mesh_find(ASSET_CABINET, &meshes.cabinet));
    DN_CHECK(dn_mesh_find(ASSET_TUBES, &meshes.tubes));
    DN_CHECK(dn_mesh_find(ASSET_TRIM, &meshes.trim));
    DN_CHECK(dn_mesh_find(ASSET_RECORD, &meshes.record));
    DN_CHECK(dn_mesh_find(ASSET_SIGN, &meshes.sign));
    DN_CHECK(dn_mesh_find(ASSET_PIPE, &meshes.pipe));
    DN_CHECK(dn_mesh_find(ASSET_SAUCER, &meshes.saucer));
    dn_vdp2_set_back_gradient(DN_RGB(0, 0, 4), DN_RGB(9, 3, 13));
}

/* A pipe shoots up at each new sound, and sinks: slowly while the sound is held. */
static void step_pipe(Pipe *pipe, DnVoiceMeter voice)
{
    bool held = voice.use != DN_VOICE_IDLE && !voice.released;
    DnFixed full = dn_max(voice.level - QUIETEST_SHOWN, 10) * DN_FIX(0.04);
    DnFixed rest = held ? full / 2 : PIPE_AT_REST;
    pipe->height += (rest - pipe->height) / (held ? 32 : 12);
    if (!held || voice.serial == pipe->serial)
        return;
    *pipe = (Pipe){ voice.serial, full, voice.use == DN_VOICE_MUSIC ? 1 + voice.channel % 7 : 0 };
    if (voice.use == DN_VOICE_EFFECT || voice.channel == DRUM_CHANNEL)
        beat = DN_FIXED_ONE;
}

void stage_step(bool menu_open)
{
    aside += ((menu_open ? DN_FIXED_ONE + 7 : -7) - aside) / 8;
    aside = dn_clamp(aside, 0, DN_FIXED_ONE);
    sway += DN_DEGREES(0.35);
    beat -= beat / 8;
    if (dn_music_state() == DN_MUSIC_PLAYING)
        record_angle -= DN_DEGREES(4.5);
    voices_in_use = 0;
    for (int i = 0; i < DN_VOICE_COUNT; i++) {
        DnVoiceMeter voice = dn_voice_meter(i);
        step_pipe(&pipes[i], voice);
        voices_in_use += voice.use != DN_VOICE_IDLE;
    }
}

DnFixed stage_aside(void)
{
    return aside;
}

int stage_voices_in_use(void)
{
    return voices_in_use;
}

static DnCamera place_camera(void)
{
    DnAngle round = (DnAngle)(dn_sin(sway) / 22);
    DnFixed distance = dn_fixed_lerp(DN_FIX(6.6), DN_FIX(6.0), aside);
    DnCamera camera = {
        .position = { dn_fixed_mul(distance, dn_sin(round)), DN_FIX(1.7),
                      dn_fixed_mul(distance, dn_cos(round)) },
        .yaw = round,
        .pitch = (DnAngle)dn_fixed_lerp(DN_DEGREES(4), 0, aside),
    };
    DnVec3 right = { dn_cos(round), 0, -dn_sin(round) };
    camera.position = dn_vec3_sub(camera.position, dn_vec3_scale(right, 2 * aside));
    dn_sound_set_listener(camera.position, right);
    return camera;
}

static void draw_at(DnView *view, const DnMesh *mesh, DnVec3 position, DnAngle yaw, DnAngle roll,
                    DnStyle style)
{
    DnMatrix transform;
    dn_matrix_from_pose(&transform, position, yaw, 0, roll);
    dn_mesh_draw_styled(view, mesh, &transform, &style);
}

static void draw_pipes(DnView *view)
{
    static const int8_t tints[8][3] = {
        { 15, 15, 15 }, { 15, 9, -12 }, { 15, -8, 2 },  { -10, 12, 15 },
        { 5, -6, 15 },  { -8, 15, -4 }, { 15, 0, -14 }, { -8, 1, 15 },
    };
    static const int8_t dim[3] = { -6, -10, 2 };
    for (int i = 0; i < DN_VOICE_COUNT; i++) {
        /* The first voices are the busiest, so they go either side of the cabinet. */
        int place = (i / 2 + 3) * (i % 2 ? 1 : -1);
        DnAngle angle = (DnAngle)(place * PIPE_SPACING);
        DnVec3 foot = { PIPE_RADIUS * dn_sin(angle), 0, DN_FIX(1) - PIPE_RADIUS * dn_cos(angle) };
        DnMatrix transform;
        dn_matrix_from_pose(&transform, foot, -angle, 0, 0);
        dn_matrix_scale(&transform, (DnVec3){ DN_FIXED_ONE, pipes[i].height, DN_FIXED_ONE });
        bool at_rest = pipes[i].height < PIPE_AT_REST + DN_FIX(0.05);
        const int8_t *tint = at_rest ? dim : tints[pipes[i].colour];
        DnStyle style = { .tint = { tint[0], tint[1], tint[2] } };
        dn_mesh_draw_styled(view, meshes.pipe, &transform, &style);
    }
}

static void draw_cabinet(DnView *view)
{
    const DnVec3 origin = { 0 };
    int8_t glow = (int8_t)(dn_fixed_round(9 * beat) + 1);
    int8_t hue = (int8_t)dn_fixed_round(5 * dn_sin(4 * sway));
    dn_shadow_draw(view, &(DnShadow){ .radius = DN_FIX(1.5), .ground = DN_GROUND_VDP2 });
    draw_at(view, meshes.cabinet, origin, 0, 0, (DnStyle){ 0 });
    draw_at(view, meshes.record, DN_VEC3(0, 2.06, 0.52), 0, record_angle,
            (DnStyle){ .depth_bias = DN_FIX(0.5) });
    draw_at(view, meshes.tubes, origin, 0, 0,
            (DnStyle){ .tint = { glow, glow + hue, glow - hue }, .depth_bias = DN_FIX(0.6) });
    draw_at(view, meshes.trim, origin, 0, 0, (DnStyle){ .depth_bias = DN_FIX(0.9) });
}

void stage_draw(DnFrame *frame, const Jukebox *jukebox)
{
    DnCamera camera = place_camera();
    DnView *view = dn_view_begin(frame, &camera);
    if (jukebox->sky) {
        dn_sky_draw(view, jukebox->sky);
        dn_floor_draw(frame, view, jukebox->floor);
    }
    draw_pipes(view);
    draw_cabinet(view);
    if (aside < DN_FIX(0.9))
        draw_at(view, meshes.sign, (DnVec3){ 0, DN_FIX(3.5) + 3 * aside, DN_FIX(0.6) }, camera.yaw,
                0, (DnStyle){ 0 });
    if (dn_voice_playing(jukebox->saucer))
        draw_at(view, meshes.saucer, jukebox_saucer_position(jukebox), 16 * sway, DN_DEGREES(8),
                (DnStyle){ 0 });
}
