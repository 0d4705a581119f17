/* Tours a terrain until a button is pressed; then the pad plays it. */
#include "assets.h"
#include "tour.h"

#include <dn/dn.h>
#include <string.h>

/* Each of these can be set with -D. */
#ifndef TERRAIN_PACE /* Of the tour, in pixels a step along each axis. */
#define TERRAIN_PACE 3
#endif
#ifndef TERRAIN_STRAIGHT /* As Tour.straight. */
#define TERRAIN_STRAIGHT 0
#endif
#ifndef TERRAIN_PLAY /* Start with the hero, not the tour. */
#define TERRAIN_PLAY 0
#endif

#define STEP DN_FIX(1.0 / 60)
#define CALM_SPEED DN_FIX(160)
#define OBJECT_REACH DN_FIX(32)

enum { CAPTION_STEPS = 240, CAPTION_ROW = 2, SPRING_STEPS = 12 };

typedef struct Viewer {
    const DnTerrain *terrain;
    DnMap *picture;
    const DnSprite *spring, *marker;
    Tour tour;
    DnVec2 focus_before;
    bool playing;
    DnDasher hero;
    DnSequencer clip;
    int steps, caption_steps, spring_steps;
    uint32_t hero_cycles;
} Viewer;

static void restart(Viewer *viewer)
{
    viewer->hero = dn_dasher_make(dn_terrain_start(viewer->terrain), DN_DASHER_RADIUS);
}

static void set_playing(Viewer *viewer, bool playing)
{
    viewer->playing = playing;
    restart(viewer);
    viewer->focus_before = viewer->tour.focus = viewer->hero.position;
    dn_text_clear();
    if (playing)
        dn_text_put(DN_TEXT_CENTRE, CAPTION_ROW, DN_TEXT_WHITE,
                    DN_TEXT_LEFT DN_TEXT_RIGHT " run  " DN_TEXT_DOWN " roll  A jump\n"
                                               "X restart  START tour");
    viewer->caption_steps = CAPTION_STEPS;
}

static void play(Viewer *viewer, const DnPad *pad)
{
    DnDasher *hero = &viewer->hero;
    uint32_t start = dn_cycles();
    dn_dasher_step(hero, viewer->terrain, dn_dasher_input(pad), STEP);
    viewer->hero_cycles = dn_cycles() - start;
    viewer->spring_steps =
        hero->events & DN_DASHER_SPRUNG ? SPRING_STEPS : dn_max(viewer->spring_steps - 1, 0);
    if (hero->events & DN_DASHER_FELL || pad->pressed & DN_BUTTON_X)
        restart(viewer);
    dn_sequencer_keep(&viewer->clip, hero->rolling ? HERO_CLIP_ROLL : HERO_CLIP_RIDE);
    viewer->clip.speed = dn_fixed_div(dn_vec2_length(hero->velocity), CALM_SPEED);
    dn_sequencer_advance(&viewer->clip, STEP);
    if (viewer->caption_steps > 0 && --viewer->caption_steps == 0)
        dn_text_clear();
}

static void step(Viewer *viewer, const DnPad *pad)
{
    viewer->steps++;
    if (pad->pressed & (viewer->playing ? DN_BUTTON_START : DN_BUTTON_ANY))
        set_playing(viewer, !viewer->playing);
    viewer->focus_before = viewer->tour.focus;
    if (viewer->playing)
        play(viewer, pad);
    else
        tour_step(&viewer->tour, viewer->terrain);
}

/* Objects of the game's own types show as gems. */
static void draw_objects(const Viewer *viewer, DnCanvas *canvas, DnCamera2 camera)
{
    DnRect seen = dn_rect_grow(dn_camera2_view(camera, dn_screen_size()), OBJECT_REACH);
    int glint = viewer->steps / 6 % dn_sprite_frame_count(viewer->marker);
    for (int i = 0, count = dn_terrain_entity_count(viewer->terrain); i < count; i++) {
        DnEntity object = dn_terrain_entity(viewer->terrain, i);
        DnVec2 position = dn_vec3_xy(object.position);
        if (!dn_rect_contains(seen, position))
            continue;
        if (strcmp(object.type, "spring") == 0) {
            DnAngle angle =
                (DnAngle)(dn_terrain_entity_number(viewer->terrain, i, "angle", 0) / 360);
            dn_sprite_draw(canvas, viewer->spring,
                           viewer->spring_steps > 0 && viewer->hero.spring == i, position,
                           &(DnSpriteStyle){ .turn = angle });
        } else if (strcmp(object.type, "start") != 0 && strcmp(object.type, "switch") != 0) {
            dn_sprite_draw(canvas, viewer->marker, glint, position, NULL);
        }
    }
}

static void draw(const Viewer *viewer, DnFrame *frame)
{
    const DnDasher *hero = &viewer->hero;
    DnFixed blend = dn_frame_blend(frame);
    DnVec2 centre = viewer->playing ? dn_dasher_centre(hero, blend)
                                    : dn_vec2_lerp(viewer->focus_before, viewer->tour.focus, blend);
    DnCamera2 camera;
    if (viewer->playing || !dn_map_start(viewer->picture, &camera))
        camera = dn_camera2_centred(centre, dn_screen_size(), dn_terrain_bounds(viewer->terrain));
    dn_map_draw(frame, viewer->picture, camera);
    dn_frame_count(frame, "camera_x", dn_fixed_floor(camera.position.x));
    dn_frame_count(frame, "camera_y", dn_fixed_floor(camera.position.y));
    dn_frame_count(frame, "hero_cycles", (int32_t)viewer->hero_cycles);
    if (!viewer->playing)
        return;
    DnCanvas *canvas = dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = camera });
    draw_objects(viewer, canvas, camera);
    dn_sprite_draw(canvas, viewer->clip.sprite, viewer->clip.frame, centre,
                   &(DnSpriteStyle){ .flip = hero->facing_left ? DN_FLIP_X : DN_FLIP_NONE,
                                     .turn = hero->rolling ? 0 : hero->angle });
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    Viewer viewer = { .tour = { .velocity = DN_VEC2(TERRAIN_PACE, TERRAIN_PACE),
                                .straight = TERRAIN_STRAIGHT } };
    const DnSprite *hero;
    DN_CHECK(dn_terrain_open(ASSET_SUBJECT, &viewer.terrain, &viewer.picture));
    DN_CHECK(dn_sprite_find(ASSET_HERO, &hero));
    DN_CHECK(dn_sprite_find(ASSET_SPRING, &viewer.spring));
    DN_CHECK(dn_sprite_find(ASSET_MARKER, &viewer.marker));
    viewer.clip = dn_sequencer_make(hero, HERO_CLIP_RIDE);
    set_playing(&viewer, TERRAIN_PLAY);

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step(&viewer, dn_pad(DN_PORT_1));
        draw(&viewer, frame);
        dn_frame_end(frame);
    }
}
