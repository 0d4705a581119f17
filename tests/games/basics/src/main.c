/* Start-up, both CPUs, DMA and the field clock. A failed assertion fails the test. */
#include "maths_digest.h"
#include "saturn/dma.h"
#include "saturn/field.h"
#include "saturn/sh2.h"
#include "saturn/smpc.h"
#include <dn/dn.h>
#include <stdio.h>
#include <string.h>

#define SPARE_VRAM ((volatile uint16_t *)0x25C70000)

enum { WORDS = 5000, LINES = 400 };

static uint16_t high_words[WORDS] DN_ALIGNED(4);
static DN_LOW_RAM uint16_t low_words[WORDS] DN_ALIGNED(4);
static volatile int initialised = 7;

static void check_start_up(void)
{
    DN_ASSERT(initialised == 7);
    for (int i = 0; i < WORDS; i++)
        DN_ASSERT(high_words[i] == 0 && low_words[i] == 0);
    DN_ASSERT(dn_bus_of((uintptr_t)low_words) == DN_BUS_LOW_RAM);

    /* Using every free byte must harm nothing. */
    for (DnRam ram = DN_RAM_HIGH; ram <= DN_RAM_LOW; ram++) {
        DnArena *arena = dn_arena_scene(ram);
        size_t size = dn_arena_available(arena);
        DN_ASSERT(size > 800000);
        memset(dn_arena_alloc(arena, size), 0xEE, size);
        DN_ASSERT(!dn_arena_alloc(dn_arena_program(ram), 1));
        dn_arena_reset(arena);
    }
}

static void check_copies(void)
{
    uint8_t from[48], to[48];
    for (size_t i = 0; i < sizeof from; i++)
        from[i] = (uint8_t)(i + 1);
    for (volatile int skew = 0; skew < 16; skew++) {
        memset(to, 0, sizeof to);
        memcpy(to + skew / 4, from + skew % 4, 37 + skew / 8);
        for (int i = 0; i < 44; i++)
            DN_ASSERT(to[skew / 4 + i] == (i < 37 + skew / 8 ? from[skew % 4 + i] : 0));
    }
    printf("%s %lld %-4x|", "formats", -(1LL << 40), 0xABu);
    puts("end");
    dn_log_bytes(from, 17);
}

static void digest_job(void *digest)
{
    DN_ASSERT(dn_cpu() == DN_CPU_SLAVE);
    *(uint32_t *)digest = maths_digest();
}

static void double_job(void *number)
{
    *(int *)number *= 2;
}

static void cache_ram_job(void *number)
{
    dn_cache_set_mode(DN_CACHE_2K_RAM);
    volatile int *cache_ram = DN_CACHE_RAM;
    cache_ram[DN_CACHE_RAM_SIZE / 4 - 1] = *(int *)number;
    dn_cache_purge();
    *(int *)number = cache_ram[DN_CACHE_RAM_SIZE / 4 - 1] + 1;
    dn_cache_set_mode(DN_CACHE_4K);
}

static void log_job(void *name)
{
    for (int line = 0; line < LINES; line++)
        dn_log("%s says line %d", (const char *)name, line);
}

static void check_slave(void)
{
    uint32_t digest = 0;
    DnJob job = dn_job_start(digest_job, &digest);
    DN_ASSERT(!dn_job_done(job) && !dn_job_idle());
    DN_ASSERT(maths_digest() == MATHS_DIGEST);
    dn_job_wait(job);
    DN_ASSERT(digest == MATHS_DIGEST && dn_job_idle());

    /* Each CPU has the number in its cache when the other changes it. */
    int number = 0;
    for (int round = 0; round < 5; round++) {
        number++;
        dn_job_wait(dn_job_start(double_job, &number));
    }
    DN_ASSERT(number == 62, "%d", number);

    /* More than the queue holds. */
    for (int i = 0; i < 20; i++)
        dn_job_start(double_job, &number);
    dn_job_wait(dn_job_start(cache_ram_job, &number));
    DN_ASSERT(number == (62 << 20) + 1);

    job = dn_job_start(log_job, "slave");
    log_job("master");
    dn_job_wait(job);
}

static void check_upload(const uint16_t *source, int offset, int words)
{
    SPARE_VRAM[offset + words] = 0x1234;
    dn_dma_copy(SPARE_VRAM + offset, source, 2 * words);
    for (int i = 0; i < words; i++)
        DN_ASSERT(SPARE_VRAM[offset + i] == source[i], "word %d", i);
    DN_ASSERT(SPARE_VRAM[offset + words] == 0x1234);
}

static void check_dma(void)
{
    for (int i = 0; i < WORDS; i++) {
        high_words[i] = (uint16_t)(i * 7);
        low_words[i] = (uint16_t)(i * 11);
    }
    check_upload(high_words, 0, WORDS - 1);
    check_upload(low_words, 0, WORDS);
    check_upload(high_words + 1, 0, 300);
    check_upload(high_words, 1, 300);

    static DnDmaEntry table[2] DN_ALIGNED(32);
    table[0] = dn_dma_entry(SPARE_VRAM, high_words + 100, 8);
    table[1] = dn_dma_entry(SPARE_VRAM + 4, high_words + 200, 8000);
    dn_dma_start_table(DN_DMA_1, table, 2);
    dn_dma_wait(DN_DMA_1);
    dn_dma_start(DN_DMA_1, high_words, (const void *)SPARE_VRAM, 16);
    dn_dma_wait(DN_DMA_1);
    dn_cache_purge_range(high_words, 16);
    DN_ASSERT(high_words[3] == 103 * 7 && high_words[4] == 200 * 7 && high_words[8] == 8 * 7);
    DN_ASSERT(SPARE_VRAM[4003] == 4199 * 7);
}

static volatile int task_runs;

static void count_run(void)
{
    task_runs++;
}

static void check_fields(void)
{
    static DnFieldTask task = { .run = count_run };
    dn_field_wait();
    dn_field_task_add(&task);
    uint32_t start = dn_cycles();
    for (int field = 0; field < 20; field++)
        dn_field_wait();
    dn_log("cycles in a field: %u", (dn_cycles() - start) / 20);
    DN_ASSERT(task_runs == 20, "%d", task_runs);

    dn_field_tasks_lock();
    dn_field_wait();
    dn_field_wait();
    DN_ASSERT(task_runs == 20);
    dn_field_tasks_unlock();
    DN_ASSERT(task_runs == 21);

    DnSmpcClock clock;
    DN_CHECK(dn_smpc_read_clock(&clock));
    DN_ASSERT(clock.year > 1990 && clock.month >= 1 && clock.month <= 12 && clock.second < 60);
}

int main(void)
{
    check_start_up();
    check_copies();
    DN_CHECK(dn_init(NULL));
    check_slave();
    check_dma();
    check_fields();
    dn_log("all checked");
    return 42;
}
