/* Barrow: the screens, and the way from one to the next. README.md lists the -D options. */
#include "panel.h"
#include "title.h"

#ifndef START_LEVEL
#define START_LEVEL 0 /* The title. */
#endif
#ifndef CHARACTER
#define CHARACTER 1
#endif
#ifndef RECORD
#define RECORD 0
#endif
#ifndef PLAYBACK
#define PLAYBACK 0
#endif

_Static_assert(START_LEVEL >= 0 && START_LEVEL <= LEVEL_COUNT, "START_LEVEL must be 1 or 2");
_Static_assert(CHARACTER >= 1 && CHARACTER <= CHARACTER_COUNT, "CHARACTER must be 1 or 2");

enum {
    IDLE_STEPS = 3 * STEPS_PER_SECOND,
    DEMO_STEPS = 45 * STEPS_PER_SECOND,
    LAST_WORDS_STEPS = 14 * STEPS_PER_SECOND,
    FADE_STEPS = 24,
    SETTLING_FRAMES = 5,
    RECORDING_SIZE = 32 * 1024,
    /* Steps in each frame, so that a test need not sit through the whole run. */
    HURRY = (PLAYBACK > 1) * PLAYBACK,
};

#define FADE_SECONDS (FADE_STEPS * STEP_SECONDS)

typedef enum Screen { SCREEN_TITLE, SCREEN_PLAY, SCREEN_PAUSE, SCREEN_LOST, SCREEN_WON } Screen;

static Game game;
static Title title = { .choice = CHARACTER - 1 };
static Screen screen;
static int steps_on_screen;
static bool is_demo;

/* The picture fades out, and `after_fade` is called once the wanted level is loaded. */
static void (*after_fade)(void);
static int fade_left;
static const Level *wanted_level;

static void leave_for(const Level *level, void (*arrive)(void))
{
    wanted_level = level;
    after_fade = arrive;
    fade_left = FADE_STEPS;
    dn_fade_to(-DN_FIXED_ONE, FADE_SECONDS);
    dn_music_stop(FADE_SECONDS);
}

static void go_to_title(void);

static void show(Screen next)
{
    screen = next;
    steps_on_screen = 0;
    dn_music_pause(next == SCREEN_PAUSE);
    dn_map_set_pace(game.stage.map, next == SCREEN_PAUSE ? 0 : DN_FIXED_ONE);
    /* On the title screen the chord leaves the game. */
    dn_input_on_reset_chord(next == SCREEN_TITLE ? NULL : go_to_title);
}

static void arrive_at_title(void)
{
    dn_replay_stop();
    is_demo = false;
    show(SCREEN_TITLE);
    stage_darken(&game.stage, 0, 0);
    title_open(&title);
}

static void go_to_title(void)
{
    leave_for(&levels[0], arrive_at_title);
}

static void arrive_in_level(void)
{
    show(SCREEN_PLAY);
    game_enter_level(&game);
    dn_log("level %d", (int)(game.stage.level - levels) + 1);
}

static void arrive_at_checkpoint(void)
{
    game_begin_life(&game);
}

static uint8_t recording[RECORD ? RECORDING_SIZE : 1];

static void arrive_in_new_game(void)
{
    game_new(&game, &characters[title.choice]);
    arrive_in_level();
    if (RECORD)
        dn_record_start(recording, sizeof recording);
}

static void arrive_in_demo(void)
{
    const void *run;
    uint32_t size;
    DN_CHECK(dn_data_find(ASSET_RUN, &run, &size));
    DN_CHECK(dn_replay_start(run, size));
    is_demo = true;
    game_new(&game, &characters[0]);
    arrive_in_level();
}

static void end_game(Screen ending)
{
    show(ending);
    if (ending == SCREEN_LOST)
        stage_darken(&game.stage, DN_FIX(0.7), DN_FIX(1.5));
    dn_log("%s with score %d, energy %d, lives %d", ending == SCREEN_WON ? "won" : "lost",
           game.score, game.hero.energy, game.lives);
    size_t size;
    if (RECORD && dn_record_stop(&size) == DN_OK)
        dn_log_bytes(recording, size);
    if (PLAYBACK)
        dn_exit(ending != SCREEN_WON);
}

static void step_title(const DnPad *pad)
{
    title_step(&title, pad);
    if (pad->held || pad->x)
        steps_on_screen = 0;
    if (pad->pressed & (DN_BUTTON_START | DN_BUTTON_A | DN_BUTTON_C)) {
        dn_sound_play(ASSET_CHIME, NULL, NULL);
        leave_for(&levels[0], arrive_in_new_game);
    } else if (steps_on_screen >= IDLE_STEPS) {
        leave_for(&levels[0], arrive_in_demo);
    }
}

static void step_play(const DnPad *pad)
{
    const Level *level = game.stage.level;
    game_step(&game, pad);
    if (game.outcome == OUTCOME_LEVEL_DONE && level < &levels[LEVEL_COUNT - 1])
        leave_for(level + 1, arrive_in_level);
    else if (game.outcome == OUTCOME_LEVEL_DONE)
        end_game(SCREEN_WON);
    else if (game.outcome == OUTCOME_FELL && --game.lives > 0)
        leave_for(level, arrive_at_checkpoint);
    else if (game.outcome == OUTCOME_FELL || (PLAYBACK && !dn_replay_active()))
        end_game(SCREEN_LOST);
    else if (is_demo && !PLAYBACK &&
             (steps_on_screen >= DEMO_STEPS || dn_pad_live(DN_PORT_1)->pressed))
        go_to_title();
    else if (pad->pressed & DN_BUTTON_START || pad->unplugged)
        show(SCREEN_PAUSE);
}

static void step_ending(const DnPad *pad)
{
    dn_sequencer_advance(&game.hero.look, STEP_SECONDS);
    if (pad->pressed & DN_BUTTON_START || steps_on_screen >= LAST_WORDS_STEPS)
        go_to_title();
}

static void step(void)
{
    const DnPad *pad = dn_pad(DN_PORT_1);
    steps_on_screen++;
    if (after_fade)
        fade_left--;
    else if (screen == SCREEN_TITLE)
        step_title(pad);
    else if (screen == SCREEN_PLAY)
        step_play(pad);
    else if (screen != SCREEN_PAUSE)
        step_ending(pad);
    else if (pad->pressed & DN_BUTTON_START)
        show(SCREEN_PLAY);
}

static void draw_words(DnCanvas *words)
{
    enum { HEADING_Y = 76, TEXT_Y = 96, FOOT_Y = 200 };
    if (screen == SCREEN_PAUSE) {
        panel_say(words, HEADING_Y, INK_GOLD, "PAUSE");
        panel_say(words, TEXT_Y, INK_WHITE,
                  "A THROW   B SWORD   C JUMP\nL OR R GUARD   DOWN CROUCH\nDOWN + C DROP");
    } else if (screen == SCREEN_LOST) {
        panel_say(words, HEADING_Y, INK_GOLD, "THE BARROW KEEPS YOU");
    } else if (screen == SCREEN_WON) {
        panel_say(words, HEADING_Y - 24, INK_GOLD, "THE KING SLEEPS AGAIN");
        panel_say(words, HEADING_Y - 8, INK_WHITE, "AND DAWN COMES TO THE MOOR");
    } else if (is_demo && !PLAYBACK && steps_on_screen % STEPS_PER_SECOND < 40) {
        panel_say(words, FOOT_Y, INK_GOLD, "DEMO - PRESS START");
    }
}

static void draw(DnFrame *frame)
{
    bool moves = screen == SCREEN_PLAY && !after_fade;
    if (screen != SCREEN_TITLE)
        game_draw(&game, frame, moves ? dn_frame_blend(frame) : DN_FIXED_ONE);
    DnCanvas *words = dn_canvas_begin(frame, &(DnCanvasDesc){ .second_priority = true });
    if (screen == SCREEN_TITLE) {
        title_draw(&title, &game.stage, frame, words);
        return;
    }
    panel_draw(words, &game);
    draw_words(words);
}

/* It takes no steps, so the length of a load is no part of a recording. */
static void show_loading(const Level *level)
{
    DnRect bar = DN_RECT(100, 118, 120, 2);
    DnFrame *frame = dn_frame_begin();
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    panel_say(canvas, 98, INK_GOLD, level->name);
    dn_canvas_fill(canvas, bar, DN_RGB(2, 2, 4));
    bar.max.x = dn_fixed_lerp(bar.min.x, bar.max.x, dn_scene_progress());
    dn_canvas_fill(canvas, bar, INK_GOLD);
    dn_frame_count(frame, "level", 0);
    dn_frame_end(frame);
}

static void load(const Level *level)
{
    dn_sound_stop_all();
    DN_CHECK(dn_scene_begin(level->scene));
    dn_fade_to(0, FADE_SECONDS);
    DnResult result;
    do
        show_loading(level);
    while ((result = dn_scene_poll()) == DN_BUSY);
    DN_CHECK(result);
    dn_fade_to(-DN_FIXED_ONE, FADE_SECONDS);
    show_loading(level);
    stage_open(&game.stage, level);
    while (dn_fade_is_busy())
        show_loading(level);
}

static void show_layers(bool shown)
{
    DnFrame *frame = dn_frame_begin();
    if (shown)
        dn_map_draw(frame, game.stage.map, screen == SCREEN_TITLE ? TITLE_VIEW : game.camera.now);
    dn_frame_end(frame);
}

static void arrive(void)
{
    void (*action)(void) = after_fade;
    after_fade = NULL;
    if (wanted_level != game.stage.level)
        load(wanted_level);
    action();
    /* While the picture is black, the level, the music and the layers each start in a frame. */
    for (int i = 0; i < SETTLING_FRAMES; i++)
        show_layers(false);
    show_layers(true);
    dn_fade_to(0, FADE_SECONDS);
}

static bool has_faded(void)
{
    return after_fade && fade_left <= 0;
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .ticks_per_second = STEPS_PER_SECOND }));
    dn_sprite_set_priorities(6, 7);
    wanted_level = &levels[START_LEVEL && !PLAYBACK ? START_LEVEL - 1 : 0];
    after_fade = PLAYBACK ? arrive_in_demo : START_LEVEL ? arrive_in_new_game : arrive_at_title;
    DN_CHECK(dn_scene_load(wanted_level->scene));
    stage_open(&game.stage, wanted_level);
    dn_fade_to(-DN_FIXED_ONE, 0);
    for (;;) {
        if (has_faded())
            arrive();
        DnFrame *frame = dn_frame_begin();
        for (int i = 0; i < HURRY && !has_faded(); i++) {
            dn_input_step();
            step();
        }
        while (!HURRY && !has_faded() && dn_frame_tick(frame))
            step();
        dn_frame_count(frame, "level", (int)(game.stage.level - levels) + 1);
        dn_frame_count(frame, "dropped", (int32_t)dn_frame_stats(0).dropped);
        draw(frame);
        dn_frame_end(frame);
    }
}
