/* Each rule of examples/rush, on a flat floor with a few things on it. */
#include "host/rush/rules.h"

#include "host/sim/worlds.h"

enum { UP = DN_BUTTON_UP, JUMP = DN_BUTTON_A, BOOST = DN_BUTTON_B };

static World world;
static Game the_game;
static Hero *const first = &the_game.heroes[0], *const second = &the_game.heroes[1];

/* The floor is 200 m square, and the heroes start in its middle, facing -z. */
static void put(const char *type, float x, float y, float z, const char *properties)
{
    Entity entity = { g_strdup_printf("%s.%03u", type, world.source->entities->len), g_strdup(type),
                      .pose.position = vec3(x, y, z),
                      .properties = json_loads(properties ?: "{}", 0, NULL) };
    g_array_append_val(world.source->entities, entity);
}

static void new_floor(void)
{
    if (world.source)
        world_clear(&world);
    GString *sketch = sketch_new();
    sketch_object(sketch, "floor", "stone");
    sketch_floor(sketch, 100, 0);
    world = world_sketched(sketch);
    put("start", 0, 0, 0, NULL);
    put("path_line", 0, 0, 0, NULL);
    put("path_line", 0, 0, -90, NULL);
}

static void hold_both(int steps, uint16_t held, uint16_t held_by_second)
{
    DnPad pads[] = { { held, .y = held & UP ? DN_FIXED_ONE : 0 },
                     { held_by_second, .y = held_by_second & UP ? DN_FIXED_ONE : 0 } };
    for (; steps > 0; steps--) {
        the_game.cue_count = 0;
        game_step(&the_game, (const DnPad *[]){ &pads[0], &pads[1] });
    }
}

static void hold(double seconds, uint16_t held)
{
    hold_both(MAX(STEPS(seconds), 1), held, 0);
}

#define hold_until(condition, held)                                                                \
    for (int left = STEPS(20); !(condition); left--) {                                             \
        g_assert_cmpint(left, >, 0);                                                               \
        hold(0, held);                                                                             \
    }

static void begin(Mode mode, int lives)
{
    static guint8 memory[1 << 17] DN_ALIGNED(8);
    static DnArena arena;
    arena = dn_arena_make(memory, sizeof memory);
    g_assert_cmpint(game_start(&the_game, &world, mode, lives, &arena), ==, DN_OK);
    hold_both(COUNTDOWN_STEPS, UP, UP);
    g_assert_cmpint(first->sprinter.speed, ==, 0);
}

static Vec3 feet_of(const Hero *hero)
{
    return real(raised(hero->sprinter.body.centre, -HERO_RADIUS));
}

static void gems_scatter_and_come_back(void)
{
    new_floor();
    for (int i = 0; i < 110; i++)
        put("gem", 0, 0.6F, -3 - 0.5F * (float)i, NULL);
    put("gem", 3, 0.6F, -10, NULL);
    put("spikes", 0, 0, -70, NULL);
    begin(MODE_ALONE, 2);
    hold_until(first->state == HERO_REELING, UP);
    g_assert_cmpint(first->found, ==, 110);
    g_assert_cmpint(first->charge, ==, DN_FIXED_ONE);
    g_assert_cmpint(the_game.lives, ==, 3);
    g_assert_cmpint(first->gems, ==, 0);
    hold(1.2, 0);
    hold(0.9, UP);
    g_assert_cmpint(first->gems, >, 0);
    g_assert_cmpint(first->gems, <=, 55);
    hold(5, 0);
    g_assert_cmpuint(the_game.gems.spills[0].left, ==, 0);
}

static void lives_and_checkpoints(void)
{
    new_floor();
    put("checkpoint", 0, 0, -20, NULL);
    put("mine", 0, 0.5F, -70, NULL);
    begin(MODE_ALONE, 2);
    hold_until(first->state == HERO_DYING, UP);
    hold_until(first->state == HERO_PLAYING, 0);
    g_assert_cmpint(the_game.lives, ==, 1);
    g_assert_cmpfloat_with_epsilon(feet_of(first).z, -20, 0.01);
    hold_until(the_game.outcome == OUTCOME_LOST, UP);
}

static void metal_and_stars(void)
{
    new_floor();
    put("crate", 0, 0, -5, "{\"item\": \"metal\"}");
    put("gem", 3, 0.6F, -10, NULL);
    put("crawler", 0, 0, -20, NULL);
    put("crate", 0, 0, -30, "{\"item\": \"star\"}");
    put("spikes", 0, 0, -40, NULL);
    put("hopper", 0, 0, -80, "{\"range\": 0}");
    begin(MODE_ALONE, 1);
    hold_until(first->state == HERO_REELING, UP);
    g_assert_false(first->is_metal);
    g_assert_cmpint(first->gems, ==, 1);
    hold_until(first->invincible, UP);
    first->blinking = 0;
    while (feet_of(first).z > -90) {
        hold(0, UP);
        g_assert_cmpint(first->state, ==, HERO_PLAYING);
    }
}

static void boosting_spends_charge_and_beats_enemies(void)
{
    new_floor();
    put("crawler", 0, 0, -15, NULL);
    begin(MODE_ALONE, 1);
    hold_until(first->pops == 1, BOOST);
    g_assert_cmpint(first->sprinter.speed, ==, HERO_BOOST_SPEED);
    hold_until(!first->is_boosting, BOOST);
    g_assert_cmpint(first->charge, ==, 0);
}

static void dashes_cross_a_row_of_drones(void)
{
    new_floor();
    for (int i = 1; i <= 4; i++)
        put("drone", i % 2 ? 2 : -1, 2 + 0.5F * (float)i, -6 * (float)i, NULL);
    begin(MODE_ALONE, 1);
    hold(0.3, JUMP);
    for (int i = 1; i <= 4; i++) {
        hold(0.3, UP);
        hold_until(first->pops == i, UP | JUMP);
        g_assert_true(!first->sprinter.on_ground && first->state == HERO_PLAYING);
    }
}

static void springs_land_where_they_say(void)
{
    for (int boosts = 0; boosts < 2; boosts++) {
        new_floor();
        put("spring", 0.5F, 0, -10, "{\"move\": [20, 0, -9], \"height\": 7}");
        begin(MODE_ALONE, 1);
        hold_until(first->flight == FLIGHT_SPRING, boosts ? BOOST : UP);
        hold_until(first->sprinter.on_ground, UP);
        g_assert_cmpfloat(vec3_distance(feet_of(first), vec3(20.5F, 0, -19)), <, 0.5);
    }
}

static void switches_open_doors_and_start_lifts(void)
{
    new_floor();
    put("door", 0, 0, -10, "{\"channel\": 2}");
    begin(MODE_ALONE, 1);
    hold(2, UP);
    g_assert_cmpfloat(feet_of(first).z, >, -10);
    put("switch", 0, 0, -4, "{\"channel\": 2}");
    begin(MODE_ALONE, 1);
    hold(3, UP);
    g_assert_cmpfloat(feet_of(first).z, <, -15);

    new_floor();
    put("lift", 0, 0.05F, 0, "{\"channel\": 1, \"move\": [5, 4, 0], \"period\": 2}");
    begin(MODE_ALONE, 1);
    hold(1, 0);
    g_assert_cmpfloat(feet_of(first).y, <, 0.1);
    the_game.switched_at[1] = the_game.step;
    hold(1, 0);
    g_assert_cmpfloat(vec3_distance(feet_of(first), vec3(5, 4.05F, 0)), <, 0.05);
}

static void races_and_teams(void)
{
    for (Mode mode = MODE_TOGETHER; mode <= MODE_RACE; mode++) {
        new_floor();
        put("gem", -0.5F, 0.6F, -10, NULL);
        put("checkpoint", 0, 0, -20, NULL);
        put("goal", 0, 0, -60, NULL);
        begin(mode, 1);
        second->sprinter.body.centre.x = 0;
        hold_both(STEPS(2.5), 0, UP);
        g_assert_cmpint(game_leader(&the_game), ==, 1);
        g_assert_cmpint(first->home.feet.z, ==, mode == MODE_RACE ? 0 : DN_FIX(-20));
        hold_both(STEPS(2.5), UP, UP);
        g_assert_cmpint(second->state, ==, HERO_FINISHED);
        g_assert_cmpint(first->found, ==, mode == MODE_RACE);
        /* A race waits for the other. */
        hold(4, 0);
        g_assert_cmpint(the_game.outcome, ==, mode == MODE_RACE ? OUTCOME_OPEN : OUTCOME_CLEARED);
        hold_until(the_game.outcome == OUTCOME_CLEARED, UP);
        g_assert_cmpint(game_leader(&the_game), ==, 1);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/rush/gems", gems_scatter_and_come_back);
    g_test_add_func("/rush/lives", lives_and_checkpoints);
    g_test_add_func("/rush/items", metal_and_stars);
    g_test_add_func("/rush/boost", boosting_spends_charge_and_beats_enemies);
    g_test_add_func("/rush/dash", dashes_cross_a_row_of_drones);
    g_test_add_func("/rush/spring", springs_land_where_they_say);
    g_test_add_func("/rush/switch", switches_open_doors_and_start_lifts);
    g_test_add_func("/rush/two-players", races_and_teams);
    return g_test_run();
}
