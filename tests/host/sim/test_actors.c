/* Actors, against lists that are searched in full. */
#include "host/sim/worlds.h"

#include <dn/path.h>

enum { CAPACITY = 300 };

typedef struct Counts {
    int steps, draws, touches, entries;
} Counts;

static guint8 memory[1 << 17] DN_ALIGNED(8);
static DnArena arena;

static DnActors *make_actors(const World *world)
{
    arena = dn_arena_make(memory, sizeof memory);
    DnActors *actors;
    g_assert_cmpint(dn_actors_make(&(DnActorsDesc){ world, .capacity = CAPACITY, .state_size = 32,
                                                    .arena = &arena },
                                   &actors),
                    ==, DN_OK);
    return actors;
}

static Counts *counts(const DnActor *actor)
{
    return actor->state;
}

static void wander(DnActor *actor)
{
    counts(actor)->steps++;
    actor->position.x += DN_FIX(3);
}

static void count_draw(const DnActor *actor, DnView *view G_GNUC_UNUSED,
                       const DnMatrix *pose G_GNUC_UNUSED)
{
    counts(actor)->draws++;
}

static void count_touch(DnActor *actor, int player G_GNUC_UNUSED, bool entered)
{
    counts(actor)->touches++;
    counts(actor)->entries += entered;
}

static const DnBehaviour kinds[] = {
    { .half_size = { DN_FIX(0.2), DN_FIX(0.2), DN_FIX(0.2) },
      .draw_radius = DN_FIX(1),
      .touch = count_touch,
      .draw = count_draw },
    { .draw_radius = DN_FIX(1), .step = wander, .draw = count_draw },
    { .half_size = { DN_FIX(9), DN_FIX(9), DN_FIX(9) },
      .draw_radius = DN_FIX(30),
      .step = wander,
      .draw = count_draw },
    { .draw_radius = DN_FIX(1), .never_sleeps = true, .step = wander, .draw = count_draw },
};

static DnFixed box_distance(DnVec3 a, DnVec3 b)
{
    return MAX(ABS(a.x - b.x), MAX(ABS(a.y - b.y), ABS(a.z - b.z)));
}

static void handles_outlive_actors(void)
{
    DnActors *actors = make_actors(NULL);
    DnActor *actor;
    g_assert_null(dn_actor_find(actors, (DnActorId){ 0 }));
    for (int i = 0; i < CAPACITY; i++)
        g_assert_cmpint(dn_actor_spawn(actors, kinds, DN_VEC3(0, 0, 0), 0, &actor), ==, DN_OK);
    DnActorId id = actor->id;
    g_assert_cmpint(dn_actor_spawn(actors, kinds, DN_VEC3(0, 0, 0), 0, NULL), ==, DN_ERR_FULL);
    dn_actor_remove(actor);
    g_assert_cmpint(
        dn_actor_spawn(actors, &(DnBehaviour){ .state_size = 33 }, DN_VEC3(0, 0, 0), 0, NULL), ==,
        DN_ERR_ARGUMENT);
    g_assert_cmpint(dn_actor_spawn(actors,
                                   &(DnBehaviour){ .state_size = 32, .start = dn_patrol_start },
                                   DN_VEC3(0, 0, 0), 0, NULL),
                    ==, DN_ERR_NOT_FOUND);
    g_assert_cmpint(dn_actor_spawn(actors, kinds, DN_VEC3(0, 0, 0), 0, &actor), ==, DN_OK);
    g_assert_null(dn_actor_find(actors, id));
    g_assert_true(dn_actor_find(actors, actor->id) == actor);
    size_t used = dn_arena_used(&arena);
    g_assert_cmpint(dn_actors_make(&(DnActorsDesc){ .capacity = 60000, .arena = &arena }, &actors),
                    ==, DN_ERR_NO_RAM);
    g_assert_cmpuint(dn_arena_used(&arena), ==, used);
}

static void check_step(DnActors *actors, DnActor *const *all, const DnBody *players)
{
    DnFixed distances[CAPACITY];
    for (int i = 0; i < CAPACITY; i++) {
        *counts(all[i]) = (Counts){ 0 };
        distances[i] = MIN(box_distance(all[i]->position, players[0].centre),
                           box_distance(all[i]->position, players[1].centre));
    }
    dn_actors_step(actors, TICK);
    DnView view = { { players[0].centre, .far = DN_FIX(120), .viewport = { 0, 0, 320, 224 } } };
    dn_actors_draw(actors, &view, DN_FIXED_ONE);
    DnActorId found[CAPACITY];
    int near = dn_actors_near(actors, players[1].centre, DN_FIX(40), found, CAPACITY);
    for (int i = 0; i < CAPACITY; i++) {
        const DnBehaviour *kind = all[i]->behaviour;
        if (kind->step && (distances[i] <= DN_FIX(50) || kind->never_sleeps))
            g_assert_cmpint(counts(all[i])->steps, ==, 1);
        else if (distances[i] > DN_FIX(54) + kind->draw_radius)
            g_assert_cmpint(counts(all[i])->steps, ==, 0);
        g_assert_cmpint(counts(all[i])->draws, ==,
                        dn_view_sees(&view, all[i]->position, kind->draw_radius));
        near -= box_distance(all[i]->position, players[1].centre) <= DN_FIX(40) + kind->half_size.x;
    }
    g_assert_cmpint(near, ==, 0);
}

static void the_grid_misses_nothing(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(8);
    const Box land = { vec3(-300, -40, -300), vec3(300, 40, 300) };
    DnActors *actors = make_actors(NULL);
    DnActor *all[CAPACITY] = { 0 };
    DnBody players[2] = { 0 };
    for (int step = 0; step < 200; step++) {
        for (int i = 0; i < CAPACITY; i++) {
            if (all[i] && g_rand_int_range(random, 0, 20))
                continue;
            if (all[i])
                dn_actor_remove(all[i]);
            dn_actor_spawn(actors, &kinds[g_rand_int_range(random, 0, 4)],
                           to_fixed(sketch_point_in(random, land)), 0, &all[i]);
        }
        for (int i = 0; i < 2; i++) {
            players[i].centre = to_fixed(sketch_point_in(random, land));
            actors->players[i] = &players[i];
        }
        check_step(actors, all, players);
    }
}

static void fast_players_touch_what_they_pass(void)
{
    DnActors *actors = make_actors(NULL);
    DnActor *on_line, *beside;
    dn_actor_spawn(actors, kinds, DN_VEC3(10, 0, 10), 0, &on_line);
    dn_actor_spawn(actors, kinds, DN_VEC3(10, 0, 12), 0, &beside);
    DnBody player = { .radius = DN_FIXED_HALF };
    actors->players[3] = &player;
    static const int stops[] = { 30, 31, 10, 10, 10, 40, 41 };
    for (guint i = 0; i < G_N_ELEMENTS(stops); i++) {
        dn_actors_step(actors, TICK);
        player.last_centre = player.centre;
        player.centre = DN_VEC3(stops[i], 0, stops[i]);
        dn_actors_touch(actors);
    }
    g_assert_cmpint(counts(on_line)->touches, ==, 5);
    g_assert_cmpint(counts(on_line)->entries, ==, 2);
    g_assert_cmpint(counts(beside)->touches, ==, 0);
}

static void replace_neighbours(DnActor *actor)
{
    DnActors *actors = actor->actors;
    const DnBehaviour *behaviour = actor->behaviour;
    DnActorId found[3];
    for (int i = dn_actors_near(actors, DN_VEC3(0, 0, 0), DN_FIX(1), found, 3); i > 0; i--) {
        dn_actor_remove(dn_actor_find(actors, found[i - 1]));
        g_assert_cmpint(dn_actor_spawn(actors, behaviour, DN_VEC3(0, 0, 0), 0, NULL), ==, DN_OK);
    }
}

static void callbacks_may_remove_anything(void)
{
    static const DnBehaviour restless = { .is_solid = true, .step = replace_neighbours };
    DnActors *actors = make_actors(NULL);
    actors->players[0] = &(DnBody){ 0 };
    for (int i = 0; i < 32; i++)
        dn_actor_spawn(actors, &restless, DN_VEC3(0, 0, 0), 0, NULL);
    g_assert_cmpint(dn_actor_spawn(actors, &restless, DN_VEC3(0, 0, 0), 0, NULL), ==, DN_ERR_FULL);
    for (int i = 0; i < 20; i++) {
        dn_actors_step(actors, TICK);
        g_assert_cmpint(actors->count, ==, 32);
        g_assert_cmpint(actors->awake_count, ==, 32);
    }
}

static void patrols_keep_time_asleep(void)
{
    GString *sketch = sketch_new();
    sketch_object(sketch, "room", "stone");
    sketch_room(sketch, (Box){ vec3(-10, -2, -10), vec3(30, 9, 30) });
    static const char *const names[] = { "ent_path_a10", "ent_path_a1", "ent_path_a2", "ent_lift" };
    const Vec3 places[] = { vec3(6, 0, 9), vec3(0, 0, 0), vec3(6, 0, 0), vec3(0, 0, 1) };
    for (int i = 0; i < 4; i++) {
        sketch_object(sketch, names[i], "stone");
        sketch_box(sketch, box_grown((Box){ places[i], places[i] }, 0.5F));
    }
    g_auto(World) world = world_sketched(sketch);
    DnActors *actors = make_actors(&world);
    static const DnBehaviour lift = { "lift", .state_size = sizeof(DnPatrol), .is_solid = true,
                                      .start = dn_patrol_start, .step = dn_patrol_step };
    g_assert_cmpint(dn_actors_populate(actors, (const DnBehaviour *[]){ &lift, NULL }), ==, DN_OK);
    DnBody player = { .centre = DN_VEC3(500, 0, 0) };
    actors->players[0] = &player;
    dn_actors_step(actors, DN_FIX(3));
    g_assert_null(actors->world.solids);
    player.centre.x = 0;
    dn_actors_step(actors, DN_FIX(1));
    const DnSolid *solid = actors->world.solids;
    g_assert_cmpfloat(vec3_distance(real(solid->last_centre), vec3(6, 0, 6)), <, 0.01);
    dn_actors_step(actors, DN_FIX(5)); /* To the end, and most of the way back. */
    g_assert_cmpfloat(vec3_distance(real(solid->centre), vec3(3, 0, 0)), <, 0.01);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/actors/handles", handles_outlive_actors);
    g_test_add_func("/actors/grid", the_grid_misses_nothing);
    g_test_add_func("/actors/touch", fast_players_touch_what_they_pass);
    g_test_add_func("/actors/removal", callbacks_may_remove_anything);
    g_test_add_func("/actors/patrol", patrols_keep_time_asleep);
    return g_test_run();
}
