#include "format/model.h"

#include <dn/animator.h>
#include <glib.h>
#include <math.h>

enum { WALK, STILL };
enum { AT_START = 1, AT_QUARTER = 2, AT_END = 4 };

#define ONE DN_MESH_NORMAL_ONE
#define UPRIGHT .axes = { { ONE, 0, 0 }, { 0, ONE, 0 }, { 0, 0, ONE } }

/* "walk" lasts two seconds, through unevenly spaced keys; the hand's x tells the time. */
typedef struct Sample {
    DnModel model;
    DnModelClip clips[2];
    DnModelStep walk[4], still[1];
    DnModelEvent events[3];
    DnModelPoint points[5];
    uint32_t point_names[1], event_names[3];
    char names[6][8];
} Sample;

#define AT(field) offsetof(Sample, field)

static const Sample sample = {
    .model = { DN_MODEL_MAGIC, DN_MODEL_VERSION, .key_count = 5, .clip_count = 2, .point_count = 1,
               .event_count = 3, .clips = AT(clips), .points = AT(points),
               .point_names = AT(point_names), .event_names = AT(event_names) },
    .clips = { { AT(names[0]), AT(walk), AT(events), 4, 3 },
               { AT(names[1]), AT(still), AT(events), 1, 1 } },
    .walk = { { 0, DN_FIX(4), 0 },
              { DN_FIX(0.25), DN_FIX(0.8), 1 },
              { DN_FIX(1.5), DN_FIX(2), 2 },
              { DN_FIX(2), 0, 3 } },
    .still = { { 0, 0, 4 } },
    .events = { { 0, 0 }, { DN_FIX(0.5), 1 }, { DN_FIX(2), 2 } },
    .points = { { { 0 }, UPRIGHT },
                { { DN_FIX(0.25) }, UPRIGHT },
                { { DN_FIX(1.5) }, UPRIGHT },
                { { DN_FIX(2) }, UPRIGHT },
                { { 0, DN_FIX(8) }, .axes = { { 0, ONE, 0 }, { -ONE, 0, 0 }, { 0, 0, ONE } } } },
    .point_names = { AT(names[2]) },
    .event_names = { AT(names[3]), AT(names[4]), AT(names[5]) },
    .names = { "walk", "still", "hand", "start", "step", "end" },
};

static DnAnimator playing(int clip, DnPlay play)
{
    DnAnimator animator = dn_animator_make(&sample.model);
    dn_animator_play(&animator, clip, &play);
    return animator;
}

static double hand(const DnAnimator *animator, int row, int column)
{
    DnMatrix pose;
    dn_animator_point(animator, 0, &pose);
    return pose.m[row][column] / 65536.0;
}

static void test_names(void)
{
    g_assert_cmpint(dn_model_find_clip(&sample.model, "still"), ==, STILL);
    g_assert_cmpint(dn_model_find_clip(&sample.model, "stil"), ==, -1);
    g_assert_cmpint(dn_model_find_point(&sample.model, "hand"), ==, 0);
    g_assert_cmpint(dn_model_find_event(&sample.model, "end"), ==, 2);
    g_assert_cmpstr(dn_model_clip_name(&sample.model, WALK), ==, "walk");
    g_assert_cmpint(dn_model_clip_seconds(&sample.model, WALK), ==, DN_FIX(2));
}

/* Where in the clip a track is, after covering `travelled` seconds of it. */
static double expected_time(DnRepeat repeat, gboolean backwards, double travelled)
{
    double time = repeat == DN_ONCE   ? fmin(travelled, 2)
                  : repeat == DN_LOOP ? fmod(travelled, 2)
                                      : 2 - fabs(2 - fmod(travelled, 4));
    return backwards ? 2 - time : time;
}

/* How often it has been at `time` by then, starting place included. */
static int expected_visits(DnRepeat repeat, gboolean backwards, double travelled, double time)
{
    double first = backwards ? 2 - time : time;
    double period = repeat == DN_ONCE ? INFINITY : repeat == DN_LOOP ? 2 : 4;
    int visits = travelled >= first ? 1 + (int)((travelled - first) / period) : 0;
    if (repeat == DN_PING_PONG && first > 0 && first < 2)
        visits += (int)((travelled + first) / 4);
    return visits;
}

static void test_any_speed_and_frame_rate(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    for (int trial = 0; trial < 600; trial++) {
        DnRepeat repeat = trial % 3;
        gboolean backwards = trial % 2;
        /* Round steps land exactly on events and ends; the others try rounding. */
        gboolean round = trial % 4 < 2;
        DnFixed speed = round ? DN_FIXED_ONE : g_rand_int_range(random, 500, DN_FIX(3));
        DnAnimator animator = playing(WALK, (DnPlay){ repeat, backwards ? -speed : speed, 0, 0 });
        double travelled = 0;
        int visits[3] = { 0 };
        for (int frame = 0; frame < 100; frame++) {
            DnFixed seconds = round ? g_rand_int_range(random, 0, 3) * DN_FIX(0.25)
                                    : g_rand_int_range(random, 0, DN_FIX(0.25));
            uint32_t events = dn_animator_advance(&animator, seconds);
            travelled += speed / 65536.0 * seconds / 65536.0;
            double error =
                fabs(hand(&animator, 0, 3) - expected_time(repeat, backwards, travelled));
            g_assert_cmpfloat(repeat == DN_LOOP ? fmin(error, fabs(2 - error)) : error, <, 2e-4);
            for (int i = 0; i < 3; i++)
                visits[i] += (int)(events >> i & 1);
        }
        for (int i = 0; i < 3 && (round || i != 1 || repeat != DN_PING_PONG); i++)
            g_assert_cmpint(
                visits[i], ==,
                expected_visits(repeat, backwards, travelled, sample.events[i].time / 65536.0));
        g_assert_cmpint(dn_animator_finished(&animator), ==, repeat == DN_ONCE && travelled >= 2);
    }
}

static void test_long_steps_and_empty_clips(void)
{
    DnAnimator animator = playing(WALK, (DnPlay){ .start = DN_FIX(0.75) });
    g_assert_cmpuint(dn_animator_advance(&animator, DN_FIX(100)), ==,
                     AT_START | AT_QUARTER | AT_END);
    g_assert_cmpint(animator.track.time, ==, DN_FIX(0.75));

    animator = playing(STILL, (DnPlay){ 0 });
    g_assert_cmpuint(dn_animator_advance(&animator, DN_FIX(1)), ==, AT_START);
    g_assert_cmpuint(dn_animator_advance(&animator, DN_FIX(1)), ==, 0);
}

static void test_cross_fade(void)
{
    DnAnimator animator = playing(WALK, (DnPlay){ .start = DN_FIX(1) });
    dn_animator_play(&animator, STILL, &(DnPlay){ .fade = DN_FIX(1) });
    g_assert_cmpfloat_with_epsilon(hand(&animator, 0, 3), 1, 1e-3);

    dn_animator_advance(&animator, DN_FIX(0.5));
    g_assert_cmpfloat_with_epsilon(hand(&animator, 0, 3), 0.75, 1e-3);
    g_assert_cmpfloat_with_epsilon(hand(&animator, 1, 3), 4, 1e-3);
    /* Half way through a quarter turn, and still of length 1. */
    g_assert_cmpfloat_with_epsilon(hand(&animator, 0, 0), G_SQRT2 / 2, 1e-3);
    g_assert_cmpfloat_with_epsilon(hand(&animator, 0, 1), -G_SQRT2 / 2, 1e-3);

    dn_animator_advance(&animator, DN_FIX(0.6));
    g_assert_cmpfloat(hand(&animator, 1, 3), ==, 8);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/animator/names", test_names);
    g_test_add_func("/animator/any-speed", test_any_speed_and_frame_rate);
    g_test_add_func("/animator/long-steps", test_long_steps_and_empty_clips);
    g_test_add_func("/animator/cross-fade", test_cross_fade);
    return g_test_run();
}
