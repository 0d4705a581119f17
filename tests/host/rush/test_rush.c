/*
 * examples/rush: its rules on the PC, and the same runs on the console. After a change to a level
 * or to the rules, `RUSH_RECORD=1 scripts/test rush` records the runs anew.
 */
#include "host/rush/autopilot.h"
#include "host/rush/rules.h"

#include "base/pads.h"
#include "host/sim/worlds.h"
#include "project/project.h"
#include "support/console.h"
#include "support/scratch.h"

#include <dn/replay.h>
#include <unistd.h>

#define GAME "examples/rush"

enum { LEVELS = 3, QUICKEST_LEVEL = 2, RECORDED_TRIES = 12 };

static const World *level_of(int number)
{
    static World worlds[LEVELS];
    World *world = &worlds[number - 1];
    if (!world->source) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Project) project = project_read(GAME, &error);
        g_assert_no_error(error);
        g_autofree char *name = g_strdup_printf("level%d", number);
        const ProjectAsset *asset = project_find_asset(project, name);
        *world = world_as_built(asset->path, asset->options);
    }
    return world;
}

/* It lasts until the next. */
static Game *new_game(const World *level, Mode mode)
{
    static Game game;
    static guint8 memory[1 << 17] DN_ALIGNED(8);
    static DnArena arena;
    arena = dn_arena_make(memory, sizeof memory);
    g_assert_cmpint(game_start(&game, level, mode, FIRST_LIVES, &arena), ==, DN_OK);
    return &game;
}

static char *run_path(int level, Mode mode)
{
    return g_strdup_printf(GAME "/runs/%s%d.replay", mode == MODE_ALONE ? "solo" : "race", level);
}

static const Game *play_recording(int level, Mode mode)
{
    g_autofree char *path = run_path(level, mode), *recording = NULL;
    gsize size;
    g_assert_true(g_file_get_contents(path, &recording, &size, NULL));
    Game *game = new_game(level_of(level), mode);
    g_assert_cmpint(dn_replay_start(recording, size), ==, DN_OK);
    while (dn_replay_active() && game->outcome == OUTCOME_OPEN) {
        dn_pads_advance();
        game_step(game, (const DnPad *[]){ dn_pad(DN_PORT_1), dn_pad(DN_PORT_2) });
    }
    dn_replay_stop();
    return game;
}

static void record(int level, Mode mode)
{
    /* The quickest of several has the fewest stumbles. */
    g_autoptr(GArray) moves = NULL;
    for (guint32 seed = 0; seed < RECORDED_TRIES; seed++) {
        g_autoptr(GArray) found = search_run(level_of(level), mode, false, seed);
        if (found && (!moves || found->len < moves->len)) {
            g_clear_pointer(&moves, g_array_unref);
            moves = g_steal_pointer(&found);
        }
    }
    g_assert_nonnull(moves);
    g_autoptr(GBytes) run = recording_of(moves);
    g_autofree char *path = run_path(level, mode);
    g_assert_true(g_file_set_contents(path, g_bytes_get_data(run, NULL),
                                      (gssize)g_bytes_get_size(run), NULL));
}

static void recorded_runs_finish(const void *data)
{
    int level = GPOINTER_TO_INT(data);
    for (Mode mode = MODE_ALONE; mode <= MODE_RACE; mode += MODE_RACE) {
        if (g_getenv("RUSH_RECORD"))
            record(level, mode);
        const Game *game = play_recording(level, mode);
        g_assert_cmpint(game->outcome, ==, OUTCOME_CLEARED);
        g_test_message("level %d, final state: %08X", level, game_hash(game));
        for (const Hero *hero = game->heroes; hero < game->heroes + game->hero_count; hero++) {
            g_test_message("level %d, player %d of %d: %d s, %d of %d gems, %d enemies", level,
                           hero->player + 1, game->hero_count, hero->time / STEPS_A_SECOND,
                           hero->found, game->gems.total, hero->pops);
            g_assert_cmpint(hero->state, ==, HERO_FINISHED);
            g_assert_cmpint(hero->time, >, STEPS(30)); /* It is the demo. */
        }
    }
}

static void a_dpad_finishes(const void *level)
{
    g_autoptr(GArray) moves = search_run(level_of(GPOINTER_TO_INT(level)), MODE_ALONE, true, 0);
    g_assert_nonnull(moves);
}

/* A hero who is put there, and then left alone, must come to no harm. */
static void springs_and_checkpoints_lead_to_ground(const void *number)
{
    const World *level = level_of(GPOINTER_TO_INT(number));
    int relics = 0, failures = 0;
    for (int i = 0; i < dn_level_entity_count(level); i++) {
        DnEntity entity = dn_level_entity(level, i);
        relics += strcmp(entity.type, "relic") == 0;
        if (strcmp(entity.type, "spring") != 0 && strcmp(entity.type, "checkpoint") != 0)
            continue;
        Game *game = new_game(level, MODE_ALONE);
        Hero *hero = game->heroes;
        hero->home = (Place){ entity.position, entity.yaw };
        hero_appear(hero, game);
        while (game->step < STEPS(5))
            game_step(game, (const DnPad *[]){ &(DnPad){ 0 }, NULL });
        if (hero->deaths > 0 && ++failures)
            g_test_message("%s is deadly", entity.name);
    }
    g_assert_cmpint(failures, ==, 0);
    g_assert_cmpint(relics, ==, RELICS_A_LEVEL);
}

/* A copy of the game that is quicker to build: the other levels and the music are stand-ins. */
static const char *game_with_only(int level)
{
    static const char *const folders[] = { "art", "hud", "music", "runs", "sounds", "src" };
    const char *copy = scratch_folder();
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *folder = g_build_filename(GAME, folders[i], NULL);
        g_autofree char *target = g_canonicalize_filename(folder, NULL);
        g_assert_cmpint(symlink(target, scratch_path(copy, folders[i])), ==, 0);
    }
    g_autofree char *text = NULL, *others = g_strdup_printf("level[^%d].glb", level);
    g_assert_true(g_file_get_contents(GAME "/dione.ini", &text, NULL, NULL));
    g_autoptr(GRegex) levels = g_regex_new(others, 0, 0, NULL);
    g_autoptr(GRegex) songs = g_regex_new("\\w+\\.mid", 0, 0, NULL);
    g_autofree char *fewer = g_regex_replace(levels, text, -1, 0, "goal.glb", 0, NULL);
    g_autofree char *quieter = g_regex_replace(songs, fewer, -1, 0, "over.mid", 0, NULL);
    scratch_text(copy, "dione.ini", quieter);
    return copy;
}

static void assert_console_agrees(const char *game, int level, Mode mode, int fps, gboolean pal)
{
    g_autofree char *text =
        g_strdup_printf("RUSH_TRIAL=%d RUSH_RACE=%d RUSH_FPS=%d", level, mode == MODE_RACE, fps);
    g_auto(GStrv) defines = g_strsplit(text, " ", 0);
    g_autoptr(Run) run =
        play(&(Play){ game, (const char *const *)defines, .run = { .fields = 12000, .pal = pal } });
    g_assert_cmpuint(game_hash(play_recording(level, mode)), ==, logged_number(run, "cleared: "));
}

/* `-m thorough` takes every level, and draws the runs at each rate, which needs about an hour. */
static void console_and_host_agree(const void *data)
{
    int level = GPOINTER_TO_INT(data);
    if (level != QUICKEST_LEVEL && !g_test_thorough()) {
        g_test_skip("use -m thorough");
        return;
    }
    const char *game = game_with_only(level);
    assert_console_agrees(game, level, MODE_ALONE, 0, FALSE);
    if (!g_test_thorough())
        return;
    assert_console_agrees(game, level, MODE_RACE, 30, FALSE);
    assert_console_agrees(game, level, MODE_ALONE, 60, TRUE);
    for (int fields = 1; fields <= 3; fields++)
        assert_console_agrees(game, level, MODE_ALONE, 60 / fields, FALSE);
}

static GString *random_script(guint fields)
{
    static const char *const buttons[] = { "up", "up", "up", "up", "down", "left", "right",
                                           "a",  "a",  "b",  "c",  "l",    "r" };
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    GString *script = g_string_new(NULL);
    for (guint field = 0; field < fields; field += g_rand_int_range(random, 1, 12))
        g_string_append_printf(script, "%u p%d press %s for %d\n", field,
                               g_rand_int_range(random, 1, 3),
                               g_rand_int_range(random, 0, 60) == 0
                                   ? "start"
                                   : buttons[g_rand_int_range(random, 0, G_N_ELEMENTS(buttons))],
                               g_rand_int_range(random, 1, 60));
    return script;
}

enum { SECOND = 60, HALF_AN_HOUR = 30 * 60 * SECOND }; /* Fields. */

/* Loading, and joining a level part of the way along, show no frames and are not play. */
static gboolean has_played_enough(const Run *run, const void *data)
{
    guint *played = (guint *)data, count = run->frames->len;
    *played += count > 0 && run->fields - run_frame(run, count - 1)->field < SECOND / 4;
    return *played >= HALF_AN_HOUR;
}

static void half_an_hour_of_random_input(void)
{
    enum { MOST_FIELDS = 2 * HALF_AN_HOUR };
    if (!g_test_thorough()) {
        g_test_skip("it takes about an hour: use -m thorough");
        return;
    }
    guint played = 0, longest_gap = 0;
    g_autoptr(GString) script = random_script(MOST_FIELDS);
    RunDesc how = {
        .fields = MOST_FIELDS, .output = stdout, .is_done = has_played_enough, .data = &played
    };
    g_autoptr(Run) run =
        play(&(Play){ GAME, DEFINES("RUSH_SOAK=1"), .script = script->str, .run = how });
    for (guint i = 1; i < run->frames->len; i++)
        longest_gap = MAX(longest_gap, run_frame(run, i)->field - run_frame(run, i - 1)->field);
    g_test_message("%u frames in %u fields, at most %u apart", run->frames->len, run->fields,
                   longest_gap);
    g_assert_cmpuint(played, >=, HALF_AN_HOUR);
    g_assert_cmpuint(longest_gap, <, 30 * SECOND); /* Loading a race, and joining it at its end. */

    /* Each level must leave as much memory as it did the first time. */
    gint64 free_memory[LEVELS + 1] = { 0 };
    g_auto(GStrv) lines = g_strsplit(run->log->str, "\n", 0);
    for (char **line = lines; *line; line++) {
        if (!g_str_has_prefix(*line, "played "))
            continue;
        gint64 *first = &free_memory[g_ascii_digit_value((*line)[strlen("played ")])];
        gint64 now = g_ascii_strtoll(strrchr(*line, ' '), NULL, 10);
        *first = *first ? *first : now;
        g_assert_cmpint(now, ==, *first);
    }
    for (int level = 1; level <= LEVELS; level++)
        g_assert_cmpint(free_memory[level], >, 0);
}

static void add_for_levels(const char *name, GTestDataFunc test)
{
    for (int level = 1; level <= LEVELS; level++) {
        g_autofree char *path = g_strdup_printf("/rush/level%d/%s", level, name);
        g_test_add_data_func(path, GINT_TO_POINTER(level), test);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_for_levels("recorded-runs", recorded_runs_finish);
    add_for_levels("dpad", a_dpad_finishes);
    add_for_levels("springs", springs_and_checkpoints_lead_to_ground);
    add_for_levels("same-state", console_and_host_agree);
    g_test_add_func("/rush/soak", half_an_hour_of_random_input);
    return g_test_run();
}
