/* Ground paths, movers, the fighter and projectiles. */
#include "sim/side/road_tiles.h"

#include <dn/fighter.h>
#include <dn/projectile.h>
#include <glib.h>
#include <math.h>

#define TICK (DN_FIXED_ONE / 60)
#define AT(x, y)                                                                                   \
    {                                                                                              \
        DN_FIX(x), DN_FIX(y)                                                                       \
    }
#define PATH(kind, ...)                                                                            \
    {                                                                                              \
        (const DnVec2[]){ __VA_ARGS__ }, sizeof((DnVec2[]){ __VA_ARGS__ }) / sizeof(DnVec2), kind, \
            .look = "ground"                                                                       \
    }
#define GROUND(...)                                                                                \
    make_ground((const DnGroundPath[]){ __VA_ARGS__ },                                             \
                sizeof((DnGroundPath[]){ __VA_ARGS__ }) / sizeof(DnGroundPath))
#define FLAT PATH(DN_GROUND_SOLID, AT(-1000, 0), AT(1000, 0))
#define assert_near(value, wanted, margin)                                                         \
    g_assert_cmpfloat_with_epsilon((value) / 65536.0, wanted, margin)

static const DnFighterInput rest = { 0 }, right = { .x = DN_FIXED_ONE }, leap = { .jump = true };

static guint8 memory[1 << 17] DN_ALIGNED(8);

static const DnGround2 *make_ground(const DnGroundPath *paths, int count)
{
    DnArena arena = dn_arena_make(memory, sizeof memory);
    const DnGround2 *ground;
    g_assert_cmpint(dn_ground_make(&(DnGroundDesc){ paths, count, .arena = &arena }, &ground), ==,
                    DN_OK);
    return ground;
}

/* Returns the highest that the feet came. */
static DnFixed hold(DnFighter *fighter, const DnGround2 *ground, DnFighterInput input, int steps)
{
    DnFixed highest = DN_FIXED_MAX;
    while (steps-- > 0) {
        dn_fighter_step(fighter, ground, input, TICK);
        highest = MIN(highest, fighter->mover.feet.y);
    }
    return highest;
}

static void test_slopes(void)
{
    /* Drawn from right to left, which must not matter. */
    const DnGround2 *ground =
        GROUND(PATH(DN_GROUND_SOLID, AT(700, -300), AT(600, 0), AT(400, 0), AT(400, -6),
                    AT(300, -6), AT(200, -100), AT(100, 0), AT(0, 0)));
    DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(20, -5));
    for (int i = 0; i < 400; i++) {
        hold(&fighter, ground, right, 1);
        g_assert_nonnull(fighter.mover.floor);
        double x = fighter.mover.feet.x / 65536.0;
        if (x > 120 && x < 190)
            assert_near(fighter.mover.feet.y, 100 - x, 0.1);
    }
    assert_near(fighter.mover.feet.x, 592, 0.5);
    g_assert_cmpint(fighter.stance, ==, DN_STANCE_STAND);
    /* Jumping at what is too steep gains nothing. */
    for (int i = 0; i < 5; i++) {
        hold(&fighter, ground, (DnFighterInput){ DN_FIXED_ONE, .jump = true }, 40);
        hold(&fighter, ground, right, 40);
    }
    assert_near(fighter.mover.feet.y, 0, 0.1);
}

static void test_jump_heights(void)
{
    const DnGround2 *ground = GROUND(FLAT);
    DnFixed last = 0;
    for (int held = 1; held <= 10; held += 3) {
        DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, 0));
        hold(&fighter, ground, leap, held);
        DnFixed top = hold(&fighter, ground, rest, 60);
        g_assert_cmpint(top, <, last - DN_FIX(5));
        if (held == 1)
            assert_near(top, -80.0 / 3 - 8, 1);
        last = top;
    }
    for (int rate = 20; rate <= 120; rate += 20) {
        DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, 0));
        DnFixed top = 0;
        for (int i = 0; i < 2 * rate; i++) {
            dn_fighter_step(&fighter, ground, leap, DN_FIXED_ONE / rate);
            top = MIN(top, fighter.mover.feet.y);
        }
        assert_near(top, -80, 0.6);
        /* Holding the button does not jump again. */
        g_assert_cmpint(fighter.stance, ==, DN_STANCE_STAND);
    }
}

static void test_grace(void)
{
    const DnGround2 *ground = GROUND(PATH(DN_GROUND_SOLID, AT(0, 0), AT(50, 0), AT(50, 900)));
    for (int late = 0; late < 10; late++) {
        DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(20, 0));
        while (fighter.mover.floor)
            hold(&fighter, ground, right, 1);
        hold(&fighter, ground, right, late);
        hold(&fighter, ground, leap, 1);
        g_assert_cmpint(fighter.events, ==, late <= 6 ? DN_FIGHTER_JUMPED : 0);
        hold(&fighter, ground, rest, 1);
        hold(&fighter, ground, leap, 1);
        g_assert_cmpint(fighter.events, ==, 0);
    }
    ground = GROUND(FLAT);
    for (int early = 20; early <= 200; early += 180) {
        DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, -300));
        while (fighter.mover.feet.y < -dn_fixed_from_int(early))
            hold(&fighter, ground, rest, 1);
        while (!fighter.mover.floor)
            hold(&fighter, ground, leap, 1);
        hold(&fighter, ground, leap, 1);
        g_assert_cmpint(fighter.stance, ==, early == 20 ? DN_STANCE_JUMP : DN_STANCE_STAND);
    }
}

static void test_headroom(void)
{
    const DnGround2 *ground = GROUND(FLAT, PATH(DN_GROUND_SOLID, AT(50, -200), AT(150, -200),
                                                AT(150, -42), AT(50, -42), AT(50, -200)));
    DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, 0));
    hold(&fighter, ground, right, 60);
    assert_near(fighter.mover.feet.x, 42, 0.1);
    hold(&fighter, ground, (DnFighterInput){ DN_FIXED_ONE, .down = true }, 60);
    assert_near(fighter.mover.feet.x, 92, 2);
    hold(&fighter, ground, leap, 20);
    g_assert_cmpint(fighter.stance, ==, DN_STANCE_CROUCH);
    while (dn_fighter_is_low(&fighter))
        hold(&fighter, ground, right, 1);
    assert_near(fighter.mover.feet.x, 160, 2);
}

static void test_ledges(void)
{
    const DnGround2 *ground =
        GROUND(FLAT, PATH(DN_GROUND_LEDGE, AT(-50, -50), AT(50, -50), AT(250, -200)),
               PATH(DN_GROUND_LEDGE, AT(-200, 0), AT(-100, 0)));
    DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(-150, 0));
    const DnFighterInput drop = { .down = true, .jump = true };
    g_assert_false(dn_mover_drop(&fighter.mover, ground));
    hold(&fighter, ground, right, 70);
    assert_near(fighter.mover.feet.x, -4, 3);
    hold(&fighter, ground, leap, 60);
    assert_near(fighter.mover.feet.y, -50, 0.1);
    hold(&fighter, ground, rest, 1);
    hold(&fighter, ground, drop, 60);
    assert_near(fighter.mover.feet.y, 0, 0.1);
    /* A jump along the slope, of any length, comes down on it. */
    for (int held = 1; held < 25; held++) {
        fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, -50));
        hold(&fighter, ground, right, 30);
        hold(&fighter, ground, (DnFighterInput){ DN_FIXED_ONE, .jump = true }, held);
        hold(&fighter, ground, right, 60 - held);
        g_assert_true(fighter.mover.floor == &ground->paths[1]);
    }
}

static void test_hanging(void)
{
    const DnGround2 *ground =
        GROUND(FLAT, PATH(DN_GROUND_BAR, AT(-20, -130), AT(50, -130), AT(100, -150)));
    DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, 0));
    hold(&fighter, ground, leap, 60);
    g_assert_cmpint(fighter.stance, ==, DN_STANCE_HANG);
    assert_near(fighter.mover.feet.y, -50, 0.1);
    hold(&fighter, ground, right, 30);
    g_assert_cmpint(fighter.stance, ==, DN_STANCE_SWING);
    hold(&fighter, ground, right, 200);
    assert_near(fighter.mover.feet.x, 99.5, 0.6);
    assert_near(fighter.mover.feet.y, -70, 0.5);
    assert_near(hold(&fighter, ground, leap, 90), -150, 1);
    g_assert_cmpint(fighter.stance, ==, DN_STANCE_HANG);

    DnFighter struck = fighter;
    dn_fighter_knock(&struck, DN_VEC2(-60, -100), DN_FIX(0.4));
    hold(&struck, ground, right, 20);
    g_assert_cmpint(struck.stance, ==, DN_STANCE_REEL);
    assert_near(struck.mover.feet.x, 79.5, 1);

    hold(&fighter, ground, rest, 1);
    hold(&fighter, ground, (DnFighterInput){ .down = true, .jump = true }, 60);
    assert_near(fighter.mover.feet.y, 0, 0.1);
}

static void test_blocking(void)
{
    const DnGround2 *ground = GROUND(FLAT);
    DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, 0));
    g_assert_false(dn_fighter_blocks(&fighter, DN_FIX(20)));
    hold(&fighter, ground, (DnFighterInput){ -DN_FIXED_ONE, .jump = true, .block = true }, 30);
    assert_near(fighter.mover.feet.x, 0, 0.01);
    g_assert_true(dn_fighter_blocks(&fighter, DN_FIX(-20)));
    g_assert_false(dn_fighter_blocks(&fighter, DN_FIX(20)));
}

enum { CAVE_POINTS = 24, ROCKS = 8, CAVE_RADIUS = 400 };

static DnFixed random_fixed(double low, double high)
{
    return (DnFixed)(g_random_double_range(low, high) * 65536);
}

/* A jagged ring round the origin, with loose lines of every use inside. */
static const DnGround2 *make_cave(void)
{
    DnVec2 points[CAVE_POINTS + 1], rocks[ROCKS][2];
    for (int i = 0; i < CAVE_POINTS; i++) {
        DnAngle angle = (DnAngle)(i * 0x10000 / CAVE_POINTS);
        points[i] =
            dn_vec2_scale((DnVec2){ dn_cos(angle), dn_sin(angle) }, random_fixed(150, CAVE_RADIUS));
    }
    points[CAVE_POINTS] = points[0];
    DnGroundPath paths[ROCKS + 1] = { { points, CAVE_POINTS + 1, DN_GROUND_SOLID,
                                        .look = "ground" } };
    for (int i = 0; i < ROCKS; i++) {
        int side = i % 2 ? 1 : -1;
        for (int end = 0; end < 2; end++)
            rocks[i][end] = (DnVec2){ side * random_fixed(20, 250), random_fixed(-200, 300) };
        paths[i + 1] = (DnGroundPath){ rocks[i], 2, .uses = 1 << i % 3 };
    }
    return make_ground(paths, ROCKS + 1);
}

static void assert_clear(const DnGround2 *ground, DnRect box)
{
    box = dn_rect_grow(box, -DN_FIX(0.001));
    const DnVec2 corners[] = {
        box.min, { box.max.x, box.min.y }, box.max, { box.min.x, box.max.y }
    };
    DnGroundHit hit;
    for (int i = 0; i < 4; i++)
        g_assert_false(dn_ground_ray(ground, corners[i], corners[(i + 1) % 4], &hit));
    g_assert_cmpint(dn_vec2_length(box.min), <, DN_FIX(CAVE_RADIUS));
}

static void test_never_inside(void)
{
    g_random_set_seed(1);
    for (int cave = 0; cave < 100; cave++) {
        const DnGround2 *ground = make_cave();
        DnFighter fighter = dn_fighter_make(NULL, ground, DN_VEC2(0, 0));
        DnFighterInput input = rest;
        for (int i = 0, still = 0; i < 2000; i++) {
            guint32 dice = g_random_int();
            if (dice % 16 == 0)
                input = (DnFighterInput){ random_fixed(-1, 1), (dice & 0x300) == 0, dice & 0x400,
                                          .block = false };
            if (dice % 101 == 0)
                dn_fighter_knock(&fighter,
                                 (DnVec2){ random_fixed(-9000, 9000), random_fixed(-3000, 900) },
                                 DN_FIX(0.2));
            DnVec2 before = fighter.mover.position;
            hold(&fighter, ground, input, 1);
            assert_clear(ground, dn_mover_box(&fighter.mover));
            /* Nor is it ever stuck where it cannot jump. */
            bool stays = !memcmp(&before, &fighter.mover.position, sizeof before);
            still = stays && fighter.stance == DN_STANCE_FALL ? still + 1 : 0;
            g_assert_cmpint(still, <, 5);
        }
    }
}

static void test_triggers(void)
{
    const DnTrigger triggers[] = { { AT(200, -30), "b", 1 },
                                   { AT(100, 4), "a", 0 },
                                   { AT(150, -110), "up", 2 } };
    const DnGroundPath paths[] = { FLAT, PATH(DN_GROUND_LEDGE, AT(120, -100), AT(180, -100)) };
    DnArena arena = dn_arena_make(memory, sizeof memory);
    const DnGround2 *ground;
    g_assert_cmpint(dn_ground_make(&(DnGroundDesc){ paths, 2, triggers, 3, &arena }, &ground), ==,
                    DN_OK);
    const struct {
        DnVec2 from, to;
        const char *names;
    } moves[] = { { AT(0, 0), AT(300, 0), "ab" },
                  { AT(300, -150), AT(0, -150), "aupb" },
                  { AT(99, 0), AT(100, 0), "a" },
                  { AT(100, 0), AT(101, 0), "" },
                  { AT(0, 80), AT(300, 80), "" } };
    for (guint i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_autoptr(GString) names = g_string_new(NULL);
        for (const DnTrigger *at = NULL;
             (at = dn_ground_crossed(ground, moves[i].from, moves[i].to, at));)
            g_string_append(names, at->name);
        g_assert_cmpstr(names->str, ==, moves[i].names);
    }
}

static void test_refusals(void)
{
    const DnGroundPath paths[] = { FLAT, PATH(DN_GROUND_SOLID, AT(0, 0)),
                                   PATH(DN_GROUND_SOLID, AT(-20000, 0), AT(20000, 0)) };
    const DnGround2 *ground;
    for (int i = 0; i < 3; i++) {
        DnArena arena = dn_arena_make(memory, i ? sizeof memory : 200);
        g_assert_cmpint(dn_ground_make(&(DnGroundDesc){ &paths[i], 1, .arena = &arena }, &ground),
                        ==, i ? DN_ERR_ARGUMENT : DN_ERR_NO_RAM);
        g_assert_null(ground);
        g_assert_cmpuint(dn_arena_used(&arena), ==, 0);
    }
    DnFighter fighter = dn_fighter_make(NULL, make_ground(NULL, 0), DN_VEC2(0, 0));
    /* With no ground at all it falls for ever. */
    hold(&fighter, make_ground(NULL, 0), right, 30000);
    g_assert_cmpint(fighter.mover.feet.y, >, DN_FIX(DN_GROUND_EXTENT));
}

static void test_projectiles(void)
{
    const DnGround2 *ground = GROUND(FLAT, PATH(DN_GROUND_SOLID, AT(500, -500), AT(500, 0)));
    const DnProjectileKind bolt = { .half_size = AT(2, 2) },
                           axe = { .gravity = DN_FIX(600), .pull = DN_FIX(90), .pierces = true };
    DnProjectile items[2];
    DnProjectiles list = { items, 2, 0 };
    dn_projectile_throw(&list, &bolt, 1, DN_VEC2(0, -20), DN_VEC2(20000, 0));
    dn_projectile_throw(&list, &axe, 2, DN_VEC2(0, -20),
                        dn_projectile_lob(&axe, DN_VEC2(-200, -50), DN_FIX(1)));
    g_assert_null(dn_projectile_throw(&list, &bolt, 1, DN_VEC2(0, 0), DN_VEC2(0, 0)));
    dn_projectiles_step(&list, ground, TICK);
    dn_projectiles_step(&list, ground, TICK);
    g_assert_cmpint(items[0].fate, ==, DN_PROJECTILE_HIT_PATH);
    assert_near(items[0].position.x, 500, 0.1);
    g_assert_null(dn_projectiles_hit(&list, 1, DN_RECT(510, -30, 4, 20)));
    g_assert_null(dn_projectiles_hit(&list, 2, DN_RECT(400, -30, 1, 20)));
    g_assert_true(dn_projectiles_hit(&list, 1, DN_RECT(400, -30, 1, 20)) == &items[0]);
    g_assert_null(dn_projectiles_hit(&list, 1, DN_RECT(400, -30, 1, 20)));
    int hits = 0;
    for (int i = 2; i < 60; i++) {
        dn_projectiles_step(&list, ground, TICK);
        hits += dn_projectiles_hit(&list, 2, DN_RECT(-120, -200, 30, 200)) != NULL;
    }
    g_assert_cmpint(hits, ==, 1);
    g_assert_cmpint(list.count, ==, 1);
    assert_near(items[0].position.x, -200, 0.5);
    assert_near(items[0].position.y, -70, 0.5);
}

static void test_bounces_stay_in(void)
{
    const DnProjectileKind ball = { .gravity = DN_FIX(900),
                                    .bounce = DN_FIX(0.8),
                                    .lifetime = DN_FIX(10) };
    g_random_set_seed(2);
    for (int cave = 0; cave < 30; cave++) {
        const DnGround2 *ground = make_cave();
        DnProjectile items[8];
        DnProjectiles list = { items, 8, 0 };
        while (
            dn_projectile_throw(&list, &ball, 0, DN_VEC2(0, 0),
                                (DnVec2){ random_fixed(-3000, 3000), random_fixed(-3000, 3000) }))
            continue;
        for (int i = 0; i < 500; i++)
            dn_projectiles_step(&list, ground, TICK);
        g_assert_cmpint(list.count, ==, 8);
        for (int i = 0; i < list.count; i++)
            g_assert_cmpint(dn_vec2_length(items[i].position), <, DN_FIX(CAVE_RADIUS));
    }
}

/* The faces of a closed path's tiles cover its area. */
static void test_road_faces(void)
{
    const DnGround2 *ground = GROUND(PATH(DN_GROUND_SOLID, AT(0, 0), AT(0, 100), AT(256, 228),
                                          AT(256, -64), AT(128, 0), AT(0, 0)));
    DnRoadCut cut = { ground, "ground", DN_FIX(64), DN_FIX(32), 0 };
    DnRoadTile tiles[32];
    g_assert_cmpint(dn_road_cut(&cut, NULL), ==, 4 + 9 + 4 + 3);
    double area = 0;
    for (int i = 0, count = dn_road_cut(&cut, tiles); i < count; i++) {
        g_assert_cmpint(tiles[i].left, >=, tiles[MAX(i - 1, 0)].left);
        area += (tiles[i].to.x - tiles[i].from.x) / 65536.0 *
                (tiles[i].from_drop + tiles[i].to_drop) / 131072.0;
    }
    g_assert_cmpfloat_with_epsilon(area, 256 * 100 + 256 * 64 + 128 * 32, 1);
    cut.look = "other";
    g_assert_cmpint(dn_road_cut(&cut, NULL), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/side/slopes", test_slopes);
    g_test_add_func("/side/jump-heights", test_jump_heights);
    g_test_add_func("/side/grace", test_grace);
    g_test_add_func("/side/headroom", test_headroom);
    g_test_add_func("/side/ledges", test_ledges);
    g_test_add_func("/side/hanging", test_hanging);
    g_test_add_func("/side/blocking", test_blocking);
    g_test_add_func("/side/never-inside", test_never_inside);
    g_test_add_func("/side/triggers", test_triggers);
    g_test_add_func("/side/refusals", test_refusals);
    g_test_add_func("/side/projectiles", test_projectiles);
    g_test_add_func("/side/bounces-stay-in", test_bounces_stay_in);
    g_test_add_func("/side/road-faces", test_road_faces);
    return g_test_run();
}
