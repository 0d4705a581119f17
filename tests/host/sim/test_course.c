/* One scripted run, on the console and on the PC. It is a host test so as to link the simulation.
 */
#include "bench/gameplay/src/course.c" /* NOLINT(bugprone-suspicious-include) */
#include "host/sim/worlds.h"
#include "support/console.h"

#define GAME "bench/gameplay"

enum { COLLISION_BYTES = 8192 };

static Course run_on_host(const Run *console)
{
    static guint8 collision[COLLISION_BYTES] DN_ALIGNED(4), memory[1 << 17] DN_ALIGNED(8);
    /* The mesh is the console's own. It may lie near the end of its RAM. */
    guint32 address = (guint32)logged_number(console, "collision: "), size = 0;
    while (size < sizeof collision &&
           state_read(console->state, address + size, collision + size, 4))
        size += 4;
    g_assert_cmpuint(size, >, 0);
    g_autoptr(Options) options = sketch_options("scale", "1", "up", "y", NULL);
    g_autoptr(LevelSource) source = level_source_load(GAME "/course.obj", options, NULL);
    World world = { source, .sim.level = (const DnCollision *)collision };
    DnArena arena = dn_arena_make(memory, sizeof memory);
    Course course = { 0 };
    g_assert_cmpint(course_start(&course, &world, &arena), ==, DN_OK);
    while (course.step < COURSE_STEPS) {
        for (int part = 0; part < PART_COUNT; part++)
            course_step_part(&course, part);
        course_record(&course);
        Vec3 at = real(course.hero.body.centre);
        /* Even in the loop, nothing forces the camera in. */
        g_assert_cmpfloat(vec3_distance(at, real(course.follow.eye)), >, 4);
        if (course.step % 60 == 0)
            g_test_message("%d: at %.2f %.2f %.2f, %d m/s", course.step, at.x, at.y, at.z,
                           dn_fixed_round(course.hero.speed));
    }
    return course;
}

/* `-m thorough` draws the run too, at 16.7 frames a second on PAL, which must change nothing. */
static void console_and_host_agree(void)
{
    g_autoptr(Run) run =
        play(&(Play){ GAME, DEFINES(g_test_thorough() ? "COURSE_FPS=20" : "COURSE_FPS=0"),
                      .run = { .state = TRUE, .pal = g_test_thorough() } });
    Course course = run_on_host(run);
    g_assert_cmpuint(course.hash, ==, (guint32)logged_number(run, "hash: "));
    g_assert_cmpint(course.gems, ==, 8);
    g_assert_cmpint(course.steps_upside_down, >, 5);
    g_assert_cmpint(course.steps_riding, >, 60);
    g_assert_cmpint(course.goals, ==, 1);
    g_assert_cmpuint(course.surfaces, ==, 7);
    g_assert_true(course.hero.on_ground);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/course/same-state", console_and_host_agree);
    return g_test_run();
}
