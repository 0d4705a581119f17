/* Times the engine's basic calls. Each line of the log is "name | cycles". */
#include <dn/cycles.h>
#include <dn/dn.h>
#include <dn/save.h>
#include <stdio.h>
#include <string.h>

enum { ROUNDS = 256, INPUTS = 16, BLOCK = 4096 };

static DnVec3 vectors[INPUTS];
static DnMatrix matrix, product;
static uint8_t source[BLOCK + 4] DN_ALIGNED(16), destination[BLOCK] DN_ALIGNED(16);
static volatile size_t block_size = BLOCK, small_size = 32;
static uint32_t loop_cycles;

/* Makes the compiler produce a value that nothing uses. */
#define KEEP(value) __asm__ volatile("" : : "r"(value) : "memory")

/* The statement sees varied inputs as `v`. The best of several tries has had no interrupt. */
#define TIME(name, rounds, statement)                                                              \
    do {                                                                                           \
        uint32_t best = UINT32_MAX;                                                                \
        for (int attempt = 0; attempt < 5; attempt++) {                                            \
            uint32_t start = dn_cycles();                                                          \
            for (unsigned round = 0; round < (rounds); round++) {                                  \
                const DnVec3 *v = &vectors[round % INPUTS];                                        \
                KEEP(v);                                                                           \
                statement;                                                                         \
            }                                                                                      \
            uint32_t cycles = (dn_cycles() - start) / (rounds);                                    \
            best = cycles < best ? cycles : best;                                                  \
        }                                                                                          \
        report(name, best);                                                                        \
    } while (0)

static void report(const char *name, uint32_t cycles)
{
    if (name)
        dn_log("%s | %u", name, cycles - loop_cycles);
    else
        loop_cycles = cycles;
}

DN_INLINE void keep_vector(DnVec3 v)
{
    KEEP(v.x);
    KEEP(v.y);
    KEEP(v.z);
}

static void time_maths(void)
{
    TIME("`dn_fixed_mul`", ROUNDS, KEEP(dn_fixed_mul(v->x, v->y)));
    TIME("`dn_fixed_div`", ROUNDS, KEEP(dn_fixed_div(v->x, v->y)));
    TIME("`dn_sin`", ROUNDS, KEEP(dn_sin((DnAngle)v->x)));
    TIME("`dn_atan2`", ROUNDS, KEEP(dn_atan2(v->y, v->x)));
    TIME("`dn_fixed_sqrt`", ROUNDS, KEEP(dn_fixed_sqrt(dn_abs(v->x))));
    TIME("`dn_vec3_dot`", ROUNDS, KEEP(dn_vec3_dot(*v, vectors[0])));
    TIME("`dn_vec3_cross`", ROUNDS, keep_vector(dn_vec3_cross(*v, vectors[0])));
    TIME("`dn_vec3_normalize`", ROUNDS / 4, keep_vector(dn_vec3_normalize(*v)));
    TIME("`dn_matrix_from_pose`", ROUNDS / 4,
         dn_matrix_from_pose(&matrix, *v, (DnAngle)v->x, (DnAngle)v->y, 0));
    TIME("`dn_matrix_rotate_x`", ROUNDS / 4, dn_matrix_rotate_x(&matrix, (DnAngle)v->x));
    TIME("`dn_matrix_point`", ROUNDS, keep_vector(dn_matrix_point(&matrix, *v)));
    TIME("`dn_matrix_multiply`", ROUNDS / 4, dn_matrix_multiply(&product, &matrix, &matrix));
}

static void time_library(void)
{
    TIME("`memcpy`, 32 bytes", ROUNDS, memcpy(destination, source, small_size));
    TIME("`memcpy`, 4 KiB", 4, memcpy(destination, source, block_size));
    TIME("`memcpy`, 4 KiB from an odd address", 4, memcpy(destination, source + 1, block_size));
    TIME("`memset`, 4 KiB", 4, memset(destination, 0, block_size));
    TIME("`snprintf` of \"SCORE %06d\"", 32,
         snprintf((char *)destination, small_size, "SCORE %06d", dn_abs(v->x) >> 4));
}

static void do_nothing(void *unused)
{
    (void)unused;
}

/* Spins for 60 fields, and adds up the gaps in which something else had the CPU. */
static uint32_t interrupt_cycles_per_field(void)
{
    enum { LONGEST_PASS = 128 };
    uint32_t stolen = 0, start = dn_cycles();
    for (uint32_t now = start; now - start < DN_CYCLES_PER_SECOND;) {
        uint32_t gap = dn_cycles() - now;
        stolen += gap > LONGEST_PASS ? gap : 0;
        now += gap;
    }
    return stolen / 60;
}

static void time_system(void)
{
    TIME("An empty job, started and awaited", 32, dn_job_wait(dn_job_start(do_nothing, NULL)));
    TIME("`dn_input_step`, no pad changed", 32, dn_input_step());
    dn_log("All interrupts of an idle field | %u", interrupt_cycles_per_field());

    static const DnSaveDesc save = { .name = "BENCH" };
    TIME("`dn_save_write`, 1 KiB, on Dione's boot ROM", 1,
         DN_CHECK(dn_save_write(&save, source, 1024)));
}

/* Any sectors will do, and every disc has this many. */
static void time_drive(void)
{
    const DnFile start_of_disc = { .sector = 0, .size = 512 * 1024 };
    void *buffer = dn_arena_alloc(dn_arena_scene(DN_RAM_LOW), start_of_disc.size);
    DnLoad load;
    uint32_t start = dn_cycles();
    dn_load_start(&load, start_of_disc, 0, buffer, start_of_disc.size);
    while (dn_load_progress(&load) == 0) {
    }
    dn_log("All interrupts of a field during a background load | %u", interrupt_cycles_per_field());
    DN_CHECK(dn_load_wait(&load));
    dn_log("KiB a second: %d",
           dn_mul_div(512, DN_CYCLES_PER_SECOND, (int32_t)(dn_cycles() - start)));
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    for (int i = 0; i < INPUTS; i++)
        vectors[i] = (DnVec3){ (i - 7) * 90001, 500009 - i * 77777, i * i * 3001 };
    TIME(NULL, ROUNDS, (void)0);
    time_maths();
    time_library();
    time_system();
    time_drive();
    return 0;
}
