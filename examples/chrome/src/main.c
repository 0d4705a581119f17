/* A gallery of palette materials. Left alone, it walks round each room and on to the next. */
#include "assets.h"
#include "gallery.h"

#define RING_RADIUS DN_FIX(2.1)
#define SPACING (65536 / MAX_EXHIBITS)
#define PLINTH_HEIGHT DN_FIX(0.7)
#define NEAREST DN_FIX(4)
#define FARTHEST DN_FIX(9)
#define LIGHT_BEARING DN_DEGREES(35) /* From the camera, so that every exhibit is well lit. */
#define CLIP_FADE DN_FIX(0.25)

enum {
    SECOND = 60, /* Simulation steps. */
    LINGER = 4 * SECOND,
    PATIENCE = 20 * SECOND, /* After the last button, before the tour goes on. */
    FADE_STEP = 16,
    DARK = 256,
    CAPTION_ROW = 24,
};

typedef struct Visit {
    const Room *room;
    const DnReflection *reflection;
    DnAnimator animators[MAX_EXHIBITS];
    int count;
    int focus;   /* The exhibit to stand before. */
    int steps;   /* In this room. */
    int waiting; /* Steps until the tour takes over again. */
    int action;  /* Chooses the clip and the bank. */
    int leaving; /* Rooms to move on by once the screen is dark. */
    int darkness;
    DnAngle bearing;
    DnFixed distance;
} Visit;

/* For a value that is at most one out of range. */
static int wrap(int value, int count)
{
    return value < 0 ? count - 1 : value < count ? value : 0;
}

static void focus_on(Visit *visit, int exhibit)
{
    visit->focus = wrap(exhibit, visit->count);
    dn_text_clear_rows(CAPTION_ROW, 1);
    dn_text_put(DN_TEXT_CENTRE, CAPTION_ROW, DN_TEXT_WHITE,
                visit->room->exhibits[visit->focus].caption);
}

static void enter(Visit *visit, const Room *room)
{
    *visit = (Visit){
        .room = room, .waiting = visit->waiting, .darkness = DARK, .distance = DN_FIX(5.3)
    };
    DN_CHECK(dn_scene_load(room->scene));
    if (room->reflection)
        DN_CHECK(dn_reflection_find(room->reflection, &visit->reflection));
    for (; visit->count < MAX_EXHIBITS && room->exhibits[visit->count].asset; visit->count++) {
        const DnModel *model;
        DN_CHECK(dn_model_find(room->exhibits[visit->count].asset, &model));
        visit->animators[visit->count] = dn_animator_make(model);
    }
    dn_text_clear();
    dn_text_print(DN_TEXT_CENTRE, 1, DN_TEXT_YELLOW, "%d/%d  %s", (int)(room - rooms) + 1,
                  room_count, room->title);
    dn_text_put(DN_TEXT_CENTRE, 26, DN_TEXT_CYAN,
                DN_TEXT_LEFT DN_TEXT_RIGHT " turn  " DN_TEXT_UP DN_TEXT_DOWN
                                           " zoom  A act  L/R room");
    focus_on(visit, 0);
}

static void act(Visit *visit)
{
    visit->action++;
    for (DnAnimator *it = visit->animators; it < visit->animators + visit->count; it++) {
        int clips = dn_model_clip_count(it->model);
        if (clips > 1)
            dn_animator_play(it, visit->action % clips, &(DnPlay){ .fade = CLIP_FADE });
    }
}

static void obey(Visit *visit, const DnPad *pad)
{
    if (pad->pressed & (DN_BUTTON_LEFT | DN_BUTTON_RIGHT))
        focus_on(visit, visit->focus + (pad->pressed & DN_BUTTON_LEFT ? -1 : 1));
    if (pad->pressed & (DN_BUTTON_L | DN_BUTTON_R))
        visit->leaving = pad->pressed & DN_BUTTON_L ? -1 : 1;
    if (pad->pressed & DN_BUTTON_A)
        act(visit);
    visit->distance = dn_clamp(visit->distance - pad->y / 16, NEAREST, FARTHEST);
}

static void tour(Visit *visit)
{
    if (visit->steps >= visit->room->seconds * SECOND)
        visit->leaving = 1;
    else if (visit->steps % LINGER == 0)
        focus_on(visit, visit->focus + 1);
    else if (visit->steps % (LINGER / 2) == SECOND)
        act(visit);
}

static void step(Visit *visit, const DnPad *pad)
{
    visit->steps++;
    visit->waiting = pad->held ? PATIENCE : dn_max(visit->waiting - 1, 0);
    if (visit->waiting)
        obey(visit, pad);
    else
        tour(visit);
    /* The sway keeps reflections moving. */
    DnAngle wanted = visit->focus * SPACING + dn_sin(visit->steps * 200) / 40;
    visit->bearing = dn_angle_lerp(visit->bearing, wanted, DN_FIX(0.05));
    visit->darkness =
        dn_clamp(visit->darkness + (visit->leaving ? FADE_STEP : -FADE_STEP), 0, DARK);
    for (int i = 0; i < visit->count; i++)
        dn_animator_advance(&visit->animators[i], DN_FIXED_ONE / SECOND);
}

static DnVec3 on_ring(DnAngle bearing, DnFixed radius, DnFixed height)
{
    return (DnVec3){ dn_fixed_mul(dn_sin(bearing), radius), height,
                     dn_fixed_mul(dn_cos(bearing), radius) };
}

static void draw_exhibit(DnView *view, const Visit *visit, int index, const DnMesh *plinth)
{
    const Exhibit *exhibit = &visit->room->exhibits[index];
    DnAngle bearing = index * SPACING;
    DnVec3 position = on_ring(bearing, RING_RADIUS, 0);
    dn_shadow_draw(view, &(DnShadow){ position, DN_FIX(0.95), DN_GROUND_VDP2 });

    DnMatrix place;
    dn_matrix_from_pose(&place, position, bearing, 0, 0);
    /* The camera stays above the plinths, so each is wholly behind what stands on it. */
    dn_mesh_draw_styled(view, plinth, &place, &(DnStyle){ .depth_bias = DN_FIX(-1) });

    position.y = PLINTH_HEIGHT;
    DnAngle turn = exhibit->sways ? dn_sin(visit->steps * 300) / 9 : visit->steps * 240;
    dn_matrix_from_pose(&place, position, visit->bearing + turn, 0, 0);
    DnStyle style = { .bank = exhibit->banks ? visit->action % exhibit->banks : 0 };
    dn_model_draw_styled(view, &visit->animators[index], &place, &style);
}

static DnView *begin_view(DnFrame *frame, const Visit *visit)
{
    DnCamera camera = { .position = on_ring(visit->bearing, visit->distance, DN_FIX(2)) };
    dn_camera_look_at(&camera, DN_VEC3(0, 1.05, 0));
    dn_light_set(&(DnLight){
        .direction = dn_vec3_negate(on_ring(visit->bearing - LIGHT_BEARING, DN_FIX(5), DN_FIX(3))),
        .colour = DN_RGB(20, 20, 18),
        .ambient = DN_RGB(7, 7, 10),
        .wrap = DN_FIX(0.3),
    });
    return dn_view_begin(frame, &camera);
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    const DnSky *sky;
    const DnFloor *floor;
    const DnMesh *plinth;
    DN_CHECK(dn_sky_find(ASSET_SKY, &sky));
    DN_CHECK(dn_floor_find(ASSET_MARBLE, &floor));
    DN_CHECK(dn_mesh_find(ASSET_PLINTH, &plinth));

    Visit visit = { 0 };
    enter(&visit, &rooms[0]);
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step(&visit, dn_pad(DN_PORT_1));

        DnView *view = begin_view(frame, &visit);
        dn_sky_draw(view, sky);
        dn_floor_draw(frame, view, floor);
        if (visit.reflection)
            dn_reflection_follow(visit.reflection, view);
        for (int i = 0; i < visit.count; i++)
            draw_exhibit(view, &visit, i, plinth);
        dn_vdp2_set_colour_offset(-visit.darkness, -visit.darkness, -visit.darkness);
        dn_frame_end(frame);

        if (visit.leaving && visit.darkness == DARK)
            enter(&visit, &rooms[wrap(visit.room - rooms + visit.leaving, room_count)]);
    }
}
