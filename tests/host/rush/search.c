/* After a mishap it goes back a little, further each time, and plays on with another whim. */
#include "host/rush/autopilot.h"

#include "base/pads.h"

#include <dn/replay.h>

#define CLEAR_OF_TROUBLE DN_FIX(6) /* Metres past the last mishap. */

enum {
    SAVING_STEPS = 30,
    KEPT_SAVES = 32,
    PATIENCE_STEPS = STEPS(1.5),
    WAITING_STEPS = STEPS(12),
    MOST_TRIES = 600,
    GAME_BYTES = 96 * 1024,
};

/* All that changes. It holds pointers into itself, so copies only go back where they came from. */
typedef struct Moment {
    Game game;
    Pilot pilots[MOST_HEROES];
    DnPad pads[MOST_HEROES];
    DnFixed farthest[MOST_HEROES];
    int patience[MOST_HEROES];
    _Alignas(8) guint8 memory[GAME_BYTES];
} Moment;

static DnFixed progress_of(const Moment *now, int player)
{
    return line_progress(&now->game.line, dn_max(now->pilots[player].next - 1, 0),
                         now->game.heroes[player].sprinter.body.centre);
}

/* What went wrong for the player in the last step, or NULL. */
static const char *mishap(Moment *now, int player)
{
    const Hero *hero = &now->game.heroes[player];
    const Pilot *pilot = &now->pilots[player];
    if (hero->state == HERO_DYING || hero->state == HERO_REELING)
        return hero->state == HERO_DYING ? "dies" : "is hurt";
    if (hero->state == HERO_FINISHED || now->game.step < COUNTDOWN_STEPS)
        return NULL;
    if (now->game.outcome != OUTCOME_OPEN)
        return "is left behind";
    DnFixed progress = progress_of(now, player);
    if (progress > now->farthest[player] + DN_FIXED_ONE) {
        now->farthest[player] = progress;
        now->patience[player] = 0;
    }
    bool rests = pilot->is_waiting || pilot->whim.pause || !hero->sprinter.on_ground;
    now->patience[player] += rests ? 1 : WAITING_STEPS / PATIENCE_STEPS;
    return now->patience[player] > WAITING_STEPS ? "gets no further" : NULL;
}

static Whim choose_whim(GRand *random, int tries)
{
    Whim whim = { 0 };
    whim.aside = g_rand_boolean(random) ? 0 : g_rand_int_range(random, DN_FIX(-2), DN_FIX(2));
    whim.jump_lead = g_rand_int_range(random, DN_FIX(-0.5), DN_FIX(2.5));
    whim.saves_charge = g_rand_boolean(random);
    whim.spares_targets = g_rand_boolean(random);
    whim.ignores_gems = g_rand_int_range(random, 0, 4) > 0;
    if (g_rand_int_range(random, 0, 3) == 0)
        whim.hop = g_rand_int_range(random, 1, 60);
    /* Slowing down spoils a run, so it comes last. */
    if (tries > 25 && g_rand_boolean(random))
        whim.top_speed = g_rand_int_range(random, DN_FIX(6), HERO_TOP_SPEED);
    if (tries > 50 && g_rand_boolean(random))
        whim.pause = g_rand_int_range(random, 0, STEPS(3));
    return whim;
}

static void take_step(Moment *now, GArray *moves)
{
    Moves step = { 0 };
    for (int i = 0; i < now->game.hero_count; i++) {
        pilot_decide(&now->pilots[i], &now->game, &now->game.heroes[i]);
        step.pads[i] = now->pilots[i].sample;
        dn_pad_apply(&now->pads[i], &step.pads[i]);
    }
    g_array_append_val(moves, step);
    game_step(&now->game, (const DnPad *[]){ &now->pads[0], &now->pads[1] });
    now->game.cue_count = 0;
}

static void tell(const Moment *now, int player, const char *what)
{
    DnVec3 at = now->game.heroes[player].sprinter.body.centre;
    int entity = now->game.line.path.points[now->pilots[player].next].entity;
    g_test_message("player %d %s at %d %d %d after %d s, making for %s", player + 1, what,
                   dn_fixed_round(at.x), dn_fixed_round(at.y), dn_fixed_round(at.z),
                   now->game.heroes[player].time / STEPS_A_SECOND,
                   dn_level_entity(now->game.level, entity).name);
}

GArray *search_run(const DnLevel *level, Mode mode, bool uses_dpad, guint32 seed)
{
    g_autofree Moment *now = g_new0(Moment, 1), *saves = g_new(Moment, KEPT_SAVES);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(Moves));
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    DnArena arena = dn_arena_make(now->memory, sizeof now->memory);
    g_assert_cmpint(game_start(&now->game, level, mode, FIRST_LIVES, &arena), ==, DN_OK);
    DnFixed trouble[MOST_HEROES] = { 0 };
    int tries[MOST_HEROES] = { 0 }, newest = 0;
    for (int i = 0; i < MOST_HEROES; i++)
        now->pilots[i] = (Pilot){ .next = 1,
                                  .uses_dpad = uses_dpad,
                                  .thrift = g_rand_int_range(random, DN_FIX(0.3), DN_FIX(0.95)) };

    while (now->game.outcome == OUTCOME_OPEN) {
        int save = now->game.step / SAVING_STEPS;
        if (now->game.step % SAVING_STEPS == 0)
            saves[save % KEPT_SAVES] = *now;
        newest = dn_max(newest, save);
        take_step(now, moves);
        for (int i = 0; i < now->game.hero_count; i++) {
            const char *what = mishap(now, i);
            if (!what && progress_of(now, i) > trouble[i] + CLEAR_OF_TROUBLE &&
                now->game.heroes[i].sprinter.on_ground) {
                now->pilots[i].whim = (Whim){ .aside = i * DN_FIX(0.8) };
                tries[i] = 0;
            }
            if (!what)
                continue;
            if ((tries[i]++ == 0 || tries[i] == MOST_TRIES) && seed == 0)
                tell(now, i, what);
            if (tries[i] == MOST_TRIES)
                return NULL;
            trouble[i] = dn_max(trouble[i], progress_of(now, i));
            save -= g_rand_int_range(random, 1, 4 + dn_min(tries[i] / 6, 12));
            *now = saves[dn_max(save, dn_max(newest - KEPT_SAVES + 1, 0)) % KEPT_SAVES];
            now->pilots[i].whim = choose_whim(random, tries[i]);
            g_array_set_size(moves, (guint)now->game.step);
            break;
        }
    }
    return g_steal_pointer(&moves);
}

/* As the SMPC reports a 3D pad, or nothing. */
static void report_pad(GByteArray *report, const DnPadSample *pad)
{
    const guint8 bytes[] = { pad->kind == DN_PAD_3D,
                             0x16,
                             (guint8)~pad->buttons[0],
                             (guint8)~pad->buttons[1],
                             (guint8)(pad->x + 128),
                             (guint8)(pad->y + 128),
                             0,
                             0 };
    g_byte_array_append(report, bytes, bytes[0] ? sizeof bytes : 1);
}

GBytes *recording_of(const GArray *moves)
{
    size_t size = (moves->len + 2) * (MOST_HEROES * (sizeof(DnPadSample) + 1) + 1);
    void *recording = g_malloc(size);
    /* The first report lets the last recording's buttons go. */
    for (int step = -1; step < (int)moves->len; step++) {
        g_autoptr(GByteArray) report = g_byte_array_new();
        for (int i = 0; i < MOST_HEROES; i++)
            report_pad(report, &g_array_index(moves, Moves, dn_max(step, 0)).pads[i]);
        if (step == 0)
            dn_record_start(recording, size);
        dn_pads_receive(report->data, report->len);
        dn_pads_sample();
        dn_pads_advance();
    }
    g_assert_cmpint(dn_record_stop(&size), ==, DN_OK);
    return g_bytes_new_take(recording, size);
}
