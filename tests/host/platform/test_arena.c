#include "stops.h"
#include <dn/arena.h>
#include <dn/assert.h>

enum { SIZE = 1000 };

/* Each byte records who has it, so that any overlap shows. */
static void test_pair_never_overlaps(void)
{
    g_autoptr(GRand) rng = g_rand_new_with_seed(1);
    g_autofree uint8_t *memory = g_malloc0(SIZE);
    DnArena arenas[2];
    dn_arena_make_pair(&arenas[0], &arenas[1], memory, SIZE);
    for (int round = 0; round < 20000; round++) {
        int side = g_rand_boolean(rng);
        DnArena *arena = &arenas[side];
        size_t size = g_rand_int_range(rng, 0, 90), alignment = 1 << g_rand_int_range(rng, 0, 6);
        size_t available = dn_arena_available(arena);
        g_assert_cmpuint(available + dn_arena_used(&arenas[0]) + dn_arena_used(&arenas[1]), ==,
                         SIZE);

        uint8_t *block = dn_arena_alloc_aligned(arena, size, alignment);
        if (block) {
            g_assert_cmpuint((uintptr_t)block % alignment, ==, 0);
            for (size_t i = 0; i < size; i++) {
                g_assert_cmpint(block[i], ==, 0);
                block[i] = 1 + side;
            }
            continue;
        }
        g_assert_cmpuint(size + alignment - 1, >, available);
        g_assert_cmpuint(dn_arena_available(arena), ==, available);
        dn_arena_reset(arena);
        for (size_t i = 0; i < SIZE; i++)
            memory[i] = memory[i] == 1 + side ? 0 : memory[i];
    }
}

static void test_rewind(void)
{
    uint64_t memory[8];
    memset(memory, 0xFF, sizeof memory);
    DnArena arena = dn_arena_make(memory, sizeof memory);
    g_assert_nonnull(dn_arena_alloc(&arena, 1));
    DnArenaMark mark = dn_arena_mark(&arena);
    uint64_t *rest = DN_NEW(&arena, uint64_t, 7);
    g_assert_true(rest == memory + 1 && rest[6] == 0);
    g_assert_null(dn_arena_alloc(&arena, 1));
    dn_arena_rewind(&arena, mark);
    g_assert_true(DN_NEW(&arena, uint64_t, 7) == rest);
}

static void test_huge_sizes_fail(void)
{
    uint64_t memory[8];
    DnArena rising, falling;
    dn_arena_make_pair(&rising, &falling, memory, sizeof memory);
    g_assert_null(dn_arena_alloc(&rising, SIZE_MAX));
    g_assert_null(dn_arena_alloc(&falling, SIZE_MAX));
    g_assert_null(DN_NEW(&rising, uint64_t, SIZE_MAX / 8 + 2));
    g_assert_null(dn_arena_alloc(dn_arena_frame(), 1));
}

static void test_stale_mark_stops(void)
{
    DnArena arena = dn_arena_make(&(uint64_t){ 0 }, 8);
    ASSERT_STOPS(dn_arena_rewind(&arena, 4), "*assertion failed: *: the mark was already freed\n");
}

static void test_check_names_the_error(void)
{
    ASSERT_STOPS(DN_CHECK(DN_ERR_DISC),
                 "*test_arena.c:*: in test_check_names_the_error: *(the disc cannot be read)\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/arena/pair-never-overlaps", test_pair_never_overlaps);
    g_test_add_func("/arena/rewind", test_rewind);
    g_test_add_func("/arena/huge-sizes-fail", test_huge_sizes_fail);
    g_test_add_func("/arena/stale-mark-stops", test_stale_mark_stops);
    g_test_add_func("/assert/check-names-the-error", test_check_names_the_error);
    return g_test_run();
}
