/* Measures what sound takes from a game, as the work that the game no longer gets done. */
#include "assets.h"

#include <dn/dn.h>

enum { FIELDS = 240, SETTLING_FIELDS = 90, FIELD_CYCLES = DN_CYCLES_PER_SECOND / 60 };

typedef struct Load {
    const char *name;
    DnAssetId song;
    bool loops, placed; /* Loops fill the voices that are left. */
    int trigger_every;  /* Fields. */
} Load;

static const Load loads[] = {
    { .name = "loops", .loops = true },
    { .name = "triggers", .trigger_every = 1 },
    { .name = "placed", .loops = true, .placed = true },
    { .name = "sequence", .song = ASSET_SEQUENCE, .trigger_every = 6 },
    { .name = "track", .song = ASSET_TRACK, .loops = true },
    { .name = "stream", .song = ASSET_STREAM, .loops = true },
};

/* Twice the size of the cache, so that the driver always starts cold, as it does in a game. */
static volatile uint32_t memory[2048];

static void work(void)
{
    static unsigned next;
    for (int line = 0; line < 32; line++, next += 4)
        (void)memory[next % DN_COUNT_OF(memory)];
}

static void act(const Load *load, int field)
{
    if (load->trigger_every && field % load->trigger_every == 0)
        dn_sound_play(ASSET_BELL, &(DnSoundDesc){ .volume = DN_FIX(0.05) }, NULL);
    if (load->placed) {
        DnAngle angle = (DnAngle)(field * DN_DEGREES(1));
        dn_sound_set_listener((DnVec3){ 8 * dn_sin(angle), 0, 0 },
                              (DnVec3){ dn_cos(angle), 0, dn_sin(angle) });
    }
}

static uint32_t work_done(const Load *load, int fields)
{
    uint32_t count = 0;
    uint32_t start = dn_cycles();
    for (int field = 0; field < fields; field++) {
        act(load, field);
        for (; dn_cycles() - start < (uint32_t)(field + 1) * FIELD_CYCLES; count++)
            work();
    }
    return count;
}

static int voices_in_use(void)
{
    int count = 0;
    for (int i = 0; i < DN_VOICE_COUNT; i++)
        count += dn_voice_meter(i).use != DN_VOICE_IDLE;
    return count;
}

static void start(const Load *load)
{
    dn_sound_stop_all();
    if (load->song)
        DN_CHECK(dn_music_play(load->song, NULL));
    while (dn_music_state() == DN_MUSIC_WAITING) {
    }
    DnSoundDesc quiet = { .volume = DN_FIX(0.1) };
    for (int i = 0; load->loops && voices_in_use() < DN_VOICE_COUNT; i++)
        DN_CHECK(load->placed ? dn_sound_play_at(ASSET_HUM,
                                                 (DnVec3){ (i - 16) * DN_FIXED_ONE, 0, DN_FIX(-5) },
                                                 &quiet, NULL)
                              : dn_sound_play(ASSET_HUM, &quiet, NULL));
    work_done(load, SETTLING_FIELDS);
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_log("silent work: %u", (unsigned)work_done(&(Load){ 0 }, FIELDS));
    for (const Load *load = loads; load < loads + DN_COUNT_OF(loads); load++) {
        start(load);
        dn_log("%s work: %u", load->name, (unsigned)work_done(load, FIELDS));
        dn_log("%s voices: %d", load->name, voices_in_use());
    }
    return 0;
}
