/* Actors in a 2D world, and state machines. */
#include <dn/actor2.h>
#include <dn/machine.h>
#include <glib.h>

enum { COUNT = 200 };

#define TICK (DN_FIXED_ONE / 64)

static guint8 memory[1 << 17] DN_ALIGNED(8);
static DnArena arena;

static DnActors *make_actors(void *game)
{
    arena = dn_arena_make(memory, sizeof memory);
    DnActors *actors;
    /* Only populating reads the map. */
    const DnActorsDesc desc = { .game = game, .arena = &arena, .map = (const DnMap *)memory };
    g_assert_cmpint(dn_actors_make(&desc, &actors), ==, DN_OK);
    return actors;
}

static void note_touch(DnActor *actor, int player G_GNUC_UNUSED, bool entered G_GNUC_UNUSED)
{
    *(int *)actor->state = 1;
}

static void note_draw(const DnActor *actor, DnCanvas *canvas G_GNUC_UNUSED,
                      DnVec2 centre G_GNUC_UNUSED)
{
    g_ptr_array_add(actor->actors->desc.game, (gpointer)actor);
}

static void idle(DnActor *actor G_GNUC_UNUSED)
{
}

static const DnBehaviour kinds[] = {
    { .half_size = { DN_FIX(40), DN_FIX(10), 0 },
      .touch = note_touch,
      .draw2 = note_draw,
      .order = 1 },
    { .half_size = { DN_FIX(150), DN_FIX(90), 0 },
      .step = idle,
      .touch = note_touch,
      .draw2 = note_draw,
      .order = -1 },
};

static DnVec2 random_point(void)
{
    return (DnVec2){ g_random_int_range(DN_FIX(-900), DN_FIX(900)),
                     g_random_int_range(DN_FIX(-900), DN_FIX(900)) };
}

static DnRect box_of(const DnActor *actor)
{
    DnVec2 centre = { actor->position.x, actor->position.y },
           half = { actor->half_size.x, actor->half_size.y };
    return (DnRect){ dn_vec2_sub(centre, half), dn_vec2_add(centre, half) };
}

static void assert_in_order(const GPtrArray *drawn)
{
    for (guint i = 1; i < drawn->len; i++) {
        const DnActor *a = drawn->pdata[i - 1], *b = drawn->pdata[i];
        g_assert_cmpint(a->behaviour->order * COUNT + a->id.index, <,
                        b->behaviour->order * COUNT + b->id.index);
    }
}

static void test_touch_and_draw(void)
{
    g_random_set_seed(1);
    g_autoptr(GPtrArray) drawn = g_ptr_array_new();
    DnActors *actors = make_actors(drawn);
    DnActor *all[COUNT];
    for (int i = 0; i < COUNT; i++)
        g_assert_cmpint(dn_actor_spawn2(actors, &kinds[i % 9 == 0], random_point(), &all[i]), ==,
                        DN_OK);
    DnBody body;
    actors->players[0] = &body;
    int touches = 0;
    for (int round = 0; round < 200; round++) {
        DnRect box =
            dn_rect_move(round % 2 ? DN_RECT(0, 0, 16, 70) : DN_RECT(0, 0, 60, 12), random_point());
        DnRect view = dn_rect_move(DN_RECT(0, 0, 320, 224), random_point());
        dn_body_place2(&body, box);
        dn_actors_step(actors, TICK);
        dn_actors_touch(actors);
        g_ptr_array_set_size(drawn, 0);
        dn_actors_draw2(actors, NULL, view, DN_FIXED_HALF);
        assert_in_order(drawn);
        g_assert_cmpuint(drawn->len, <, COUNT / 4);
        for (int i = 0; i < COUNT; i++) {
            int *touched = all[i]->state;
            g_assert_cmpint(*touched, ==, dn_rect_overlaps(box, box_of(all[i])));
            g_assert_true(!dn_rect_overlaps(view, box_of(all[i])) ||
                          g_ptr_array_find(drawn, all[i], NULL));
            touches += *touched;
            *touched = 0;
        }
    }
    g_assert_cmpint(touches, >, 50);
}

static const DnState waiting, leaving;

static void note_entry(DnActor *actor)
{
    ++*(int *)actor->actors->desc.game;
}

static const DnState *vanish(DnActor *actor)
{
    dn_actor_remove(actor);
    return &waiting;
}

static const DnState waiting = { note_entry, .seconds = 10 * TICK, .then = &leaving };
static const DnState leaving = { note_entry, .step = vanish };

static void think(DnActor *actor)
{
    dn_machine_step(actor->state, actor);
}

static void test_machine(void)
{
    static const DnBehaviour thinker = { .state_size = sizeof(DnMachine),
                                         .never_sleeps = true,
                                         .step = think };
    int entries = 0;
    DnActors *actors = make_actors(&entries);
    actors->players[0] = &(DnBody){ 0 };
    DnActor *actor;
    g_assert_cmpint(dn_actor_spawn2(actors, &thinker, DN_VEC2(0, 0), &actor), ==, DN_OK);
    dn_actors_step(actors, TICK);
    dn_machine_enter(actor->state, actor, &waiting);
    for (int step = 1; step <= 12; step++) {
        dn_actors_step(actors, TICK);
        g_assert_cmpint(entries, ==, step < 10 ? 1 : 2);
        g_assert_cmpint(actors->count, ==, step <= 10);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/actors2/touch-and-draw", test_touch_and_draw);
    g_test_add_func("/actors2/machine", test_machine);
    return g_test_run();
}
