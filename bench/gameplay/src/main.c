/* Runs the course and times each part of a step. With -D COURSE_FPS=N it draws the run too. */
#include "assets.h"
#include "course.h"

#include <dn/dn.h>

#ifndef COURSE_FPS
#define COURSE_FPS 0
#endif

_Static_assert(COURSE_SURFACE_ICE == 1 && COURSE_SURFACE_STRIPE == 2,
               "numbered as they are listed");

static Course course;
static const DnMesh *cube;
static uint32_t total[PART_COUNT], peak[PART_COUNT];

static void make_cube(void)
{
    DnVec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] =
            dn_vec3_sub((DnVec3){ (i & 1) << 17, (i & 2) << 16, (i & 4) << 15 }, DN_VEC3(1, 1, 1));
    DnQuad quads[] = { { .corners = { 0, 4, 6, 2 } }, { .corners = { 1, 3, 7, 5 } },
                       { .corners = { 0, 1, 5, 4 } }, { .corners = { 2, 6, 7, 3 } },
                       { .corners = { 0, 2, 3, 1 } }, { .corners = { 4, 5, 7, 6 } } };
    for (int i = 0; i < 6; i++)
        quads[i].colour = DN_RGB(28, 22, 4);
    DN_CHECK(dn_mesh_make(&(DnMeshDesc){ corners, .quads = quads, .vertex_count = 8,
                                         .quad_count = 6, .lighting = DN_LIGHTING_FLAT },
                          &cube));
}

static void draw_box(const DnActor *actor, DnView *view, const DnMatrix *pose)
{
    DnMatrix box = *pose;
    dn_matrix_scale(&box, actor->half_size);
    dn_mesh_draw(view, cube, &box);
}

static void draw(DnFrame *frame, DnLevel *level)
{
    DnCamera camera = { .far = DN_FIX(60) };
    dn_follow_aim(&course.follow, DN_FIXED_ONE, &camera);
    DnView *view = dn_level_draw(frame, level, &camera);
    dn_actors_draw(course.actors, view, DN_FIXED_ONE);
    DnMatrix pose;
    dn_sprinter_pose(&course.hero, DN_FIXED_ONE, &pose);
    dn_matrix_translate(&pose, DN_VEC3(0, 0.5, 0));
    dn_matrix_scale(&pose, DN_VEC3(0.3, 0.5, 0.2));
    dn_mesh_draw(view, cube, &pose);
}

static void step(void)
{
    for (int part = 0; part < PART_COUNT; part++) {
        uint32_t start = dn_cycles();
        course_step_part(&course, part);
        uint32_t cycles = dn_cycles() - start;
        total[part] += cycles;
        peak[part] = cycles > peak[part] ? cycles : peak[part];
    }
    course_record(&course);
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = COURSE_FPS ? 60 / dn_max(COURSE_FPS, 1) : 0 }));
    DnLevel *level;
    DN_CHECK(dn_level_open(ASSET_COURSE, &level));
    make_cube();
    course.draw_box = draw_box;
    DN_CHECK(course_start(&course, level, dn_arena_scene(DN_RAM_HIGH)));
    while (COURSE_FPS && course.step < COURSE_STEPS) {
        DnFrame *frame = dn_frame_begin();
        while (course.step < COURSE_STEPS && dn_frame_tick(frame))
            step();
        draw(frame, level);
        dn_frame_end(frame);
    }
    while (course.step < COURSE_STEPS)
        step();

    static const char *const names[] = { "dn_actors_step", "dn_sprinter_step", "dn_actors_touch",
                                         "dn_follow_step" };
    for (int part = 0; part < PART_COUNT; part++)
        dn_log("%s | %u | %u", names[part], total[part] / COURSE_STEPS, peak[part]);
    dn_log("collision: %u", (unsigned)(uintptr_t)dn_level_collision(level));
    dn_log("hash: %u", course.hash);
    return 0;
}
