#include "checks.h"

/* Sums with known answers, through the multiplier, the divider and the MAC registers. */
typedef struct Sums {
    uint32_t seed;
    int wrong;
    uint32_t cycles;
} Sums;

enum { ROUNDS = 2000 };

static void do_sums(void *data)
{
    Sums *sums = data;
    uint32_t start = dn_cycles();
    sums->wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
        int a = 1 + pattern_next(&sums->seed) % 100, b = pattern_next(&sums->seed) % 100 - 50;
        DnFixed x = dn_fixed_from_int(a), y = dn_fixed_from_int(b);
        sums->wrong += dn_fixed_mul(x, y) != dn_fixed_from_int(a * b);
        sums->wrong += dn_fixed_div(dn_fixed_from_int(a * b), x) != y;
        sums->wrong +=
            dn_vec3_dot((DnVec3){ x, y, x }, (DnVec3){ y, y, -y }) != dn_fixed_from_int(b * b);
    }
    sums->cycles = dn_cycles() - start;
}

static Finding judge_sums(const Sums *sums)
{
    if (sums->wrong != 0)
        return finding(false, "%d sums wrong", sums->wrong);
    return finding(true, "%u cycles a round", sums->cycles / ROUNDS);
}

Finding check_master(void)
{
    Sums sums = { .seed = 1 };
    do_sums(&sums);
    return judge_sums(&sums);
}

/* Twice, so that a cache that kept the first round's data would show. */
Finding check_slave(void)
{
    static Sums slave, master;
    for (uint32_t seed = 1; seed <= 2; seed++) {
        slave = master = (Sums){ .seed = seed };
        DnJob job = dn_job_start(do_sums, &slave);
        do_sums(&master);
        uint32_t start = dn_cycles();
        while (!dn_job_done(job))
            if (dn_cycles() - start > DN_CYCLES_PER_SECOND)
                return finding(false, "no answer");
        dn_job_wait(job);
        if (slave.seed != master.seed)
            return finding(false, "stale cache");
    }
    return judge_sums(&slave);
}

/* All that is free. It is far larger than the cache, so the reading does reach the memory. */
static Finding check_ram(DnRam ram)
{
    DnArena *arena = dn_arena_scene(ram);
    DnArenaMark mark = dn_arena_mark(arena);
    size_t count = dn_arena_available(arena) / sizeof(uint32_t) - 8;
    volatile uint32_t *words = dn_arena_alloc(arena, count * sizeof(uint32_t));
    const uint32_t step = 0x9E3779B9;
    uint32_t start = dn_cycles(), value = 0;
    for (size_t i = 0; i < count; i++)
        words[i] = value += step;
    size_t good = 0;
    for (value = step; good < count && words[good] == value; value += step)
        good++;
    uint32_t cycles = dn_cycles() - start;
    dn_arena_rewind(arena, mark);
    if (good < count)
        return finding(false, "bad at %08X", (unsigned)(uintptr_t)&words[good]);
    return finding(true, "%u KiB in %d ms", (unsigned)(count / 256), milliseconds(cycles));
}

Finding check_high_ram(void)
{
    return check_ram(DN_RAM_HIGH);
}

Finding check_low_ram(void)
{
    return check_ram(DN_RAM_LOW);
}

/* The SH-2's timer against the video's interrupts. */
Finding check_field_timing(void)
{
    enum { SETTLING = 4, FIELDS = 16 };
    uint32_t start = 0, now = 0;
    for (int i = 0; i <= SETTLING + FIELDS; i++) {
        DnFrame *frame = dn_frame_begin();
        now = dn_cycles();
        start = i == SETTLING ? now : start;
        dn_frame_end(frame);
    }
    int cycles = (int)(now - start) / FIELDS, rate = dn_fields_per_second();
    int expected = DN_CYCLES_PER_SECOND / rate;
    return finding(dn_abs(cycles - expected) < expected / 50, "%s %d cycles",
                   rate == 50 ? "PAL" : "NTSC", cycles);
}
