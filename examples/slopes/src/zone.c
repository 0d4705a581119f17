#include "zone.h"

#include <stdio.h>

#ifndef RECORD
#define RECORD 0
#endif

#ifndef PACE
#define PACE 1
#endif

#define FADE_SECONDS DN_FIX(0.4)
#define PAUSE_DARKNESS DN_FIX(0.35)

/* Steps from the start, and from the goal or a loss. */
enum { NAME_LEAVES = 100, TALLY_SHOWS = 70, TALLY_COUNTS = 130, TALLY_ENDS = 300, LOSS_ENDS = 70 };
enum { GAME_OVER_ENDS = 240, COUNTING_STEPS = 90, TICK_STEPS = 4 };
enum { PAR_SECONDS = 120, POINTS_A_SECOND = 50, POINTS_A_CELL = 1000 };

typedef struct Session {
    const Zone *zone;
    Stage stage;
    Driver driver;
    Follower follower;
    bool paused, leaving;
    int time_bonus, energy_bonus;
    Play play;
} Session;

static bool quitting;

bool next_step(DnFrame *frame)
{
    static int owed;
    if (owed > 0) {
        owed--;
        dn_input_step();
        return true;
    }
    bool due = dn_frame_tick(frame);
    owed = due ? PACE - 1 : 0;
    return due;
}

static void quit(void)
{
    quitting = true;
}

static void leave(Session *session)
{
    if (!session->leaving)
        dn_fade_to(-DN_FIXED_ONE, FADE_SECONDS);
    session->leaving = true;
}

/* Moves a step's share of a bonus to the score. */
static void count_down(Session *session, int *bonus, int steps_left)
{
    int points = steps_left > 1 ? *bonus / steps_left / 10 * 10 : *bonus;
    *bonus -= points;
    session->play.tally.score += points;
}

static void celebrate(Session *session)
{
    const Play *play = &session->play;
    int steps = play->steps_since_outcome;
    if (steps == 0) {
        int spare = dn_max(PAR_SECONDS - play->tally.steps / STEPS_A_SECOND, 0);
        session->time_bonus = spare * POINTS_A_SECOND;
        session->energy_bonus = play->hero.energy * POINTS_A_CELL;
        dn_music_stop(DN_FIX(0.8));
    }
    if (steps == TALLY_SHOWS)
        DN_CHECK(dn_music_play(ASSET_CLEAR_TUNE, NULL));
    int steps_left = TALLY_COUNTS + COUNTING_STEPS - steps;
    if (steps >= TALLY_COUNTS && steps_left > 0) {
        count_down(session, &session->time_bonus, steps_left);
        count_down(session, &session->energy_bonus, steps_left);
        if (steps % TICK_STEPS == 0)
            dn_sound_play(ASSET_TICK, NULL, NULL);
    }
    if (steps == TALLY_ENDS)
        leave(session);
}

static void step(Session *session)
{
    Play *play = &session->play;
    const DnPad *pad = dn_pad(DN_PORT_1);
    if (session->driver == AS_DEMO && dn_pad_live(DN_PORT_1)->pressed)
        quit();
    if (quitting)
        leave(session);
    bool unplugged = pad->unplugged && !session->paused;
    if ((pad->pressed & DN_BUTTON_START || unplugged) && play->outcome == PLAYING &&
        session->driver == BY_PLAYER && !session->leaving) {
        session->paused = !session->paused;
        dn_music_pause(session->paused);
        dn_blackout(session->paused ? PAUSE_DARKNESS : 0, FADE_SECONDS / 2);
    }
    if (session->paused)
        return;
    play_step(play, pad);
    follower_step(&session->follower, play);
    sound_cues(play);
    if (play->outcome == WON)
        celebrate(session);
    if (play->outcome == LOST &&
        play->steps_since_outcome == (play->tally.lives > 1 ? LOSS_ENDS : GAME_OVER_ENDS))
        leave(session);
}

static void draw_tally(DnCanvas *canvas, const Session *session)
{
    int steps = session->play.steps_since_outcome - TALLY_SHOWS;
    write_text(canvas, LARGE, DN_ALIGN_CENTRE, GOLD, 224 + slide(steps), 62, "WELL RUN!");
    const char *const names[] = { "TIME BONUS", "CELL BONUS" };
    const int bonuses[] = { session->time_bonus, session->energy_bonus };
    for (int i = 0; i < 2; i++) {
        int x = 162 + slide(steps - 12 - 8 * i), y = 92 + 14 * i;
        write_text(canvas, SMALL, DN_ALIGN_LEFT, SKY, x, y, names[i]);
        write_number(canvas, SMALL, DN_ALIGN_RIGHT, WHITE, x + 124, y, bonuses[i], 1);
    }
}

static void draw_captions(DnCanvas *canvas, const Session *session)
{
    const Play *play = &session->play;
    if (session->paused) {
        write_text(canvas, LARGE, DN_ALIGN_CENTRE, GOLD, 160, 62, "PAUSE");
        write_controls(canvas, 160, 92);
    } else if (play->steps < 2 * NAME_LEAVES) {
        int x = 160 + slide(play->steps - 10) - slide(NAME_LEAVES + 24 - play->steps);
        write_text(canvas, LARGE, DN_ALIGN_CENTRE, GOLD, x, 62, session->zone->name);
    }
    if (play->outcome == WON)
        draw_tally(canvas, session);
    if (play->outcome == LOST && play->tally.lives == 1)
        write_text(canvas, LARGE, DN_ALIGN_CENTRE, WHITE,
                   160 + slide(play->steps_since_outcome - LOSS_ENDS), 84, "GAME OVER");
    if (session->driver == AS_DEMO && play->steps & 32)
        write_text(canvas, SMALL, DN_ALIGN_CENTRE, WHITE, 160, 14, "DEMO - PRESS START");
}

static void draw(DnFrame *frame, const Session *session)
{
    const Play *play = &session->play;
    DnFixed blend = session->paused ? DN_FIXED_ONE : dn_frame_blend(frame);
    DnCamera2 camera = follower_camera(&session->follower, play, blend);
    dn_map_draw(frame, session->stage.map, camera);
    draw_world(frame, play, camera, blend);
    draw_panel(frame, play);
    draw_captions(dn_canvas_begin(frame, NULL), session);
}

static void play_one_life(Session *session, Tally tally)
{
    play_start(&session->play, session->stage.terrain, tally);
    session->follower = follower_make(&session->play);
    session->leaving = session->paused = false;
    DN_CHECK(dn_music_play(session->zone->tune, &(DnMusicDesc){ .loop = true }));
    dn_fade_to(0, FADE_SECONDS);
    while (!session->leaving || dn_fade_is_busy()) {
        DnFrame *frame = dn_frame_begin();
        while (next_step(frame))
            step(session);
        draw(frame, session);
        dn_frame_count(frame, "step", session->leaving ? 0 : session->play.steps);
        dn_frame_end(frame);
    }
    dn_music_stop(0);
    dn_blackout(0, 0);
}

static void start_input(const Zone *zone, Driver driver, void *buffer, size_t capacity)
{
    if (driver == BY_PLAYER) {
        if (RECORD)
            dn_record_start(buffer, capacity);
        return;
    }
    const void *run;
    uint32_t size;
    DN_CHECK(dn_data_find(zone->run, &run, &size));
    DN_CHECK(dn_replay_start(run, size));
}

bool zone_play(int number, Driver driver, Tally *tally)
{
    static Session session;
    static uint8_t recording[RECORD ? 16384 : 1];
    char heading[24];
    snprintf(heading, sizeof heading, "ZONE %d", number + 1);
    session.zone = &zones[number];
    session.stage = zone_load(session.zone, heading, session.zone->name);
    session.driver = driver;
    tally->steps = 0;
    tally->has_checkpoint = quitting = false;
    dn_input_on_reset_chord(quit);
    start_input(session.zone, driver, recording, sizeof recording);
    do {
        play_one_life(&session, *tally);
        *tally = session.play.tally;
        tally->lives -= session.play.outcome == LOST;
    } while (session.play.outcome == LOST && tally->lives && driver == BY_PLAYER && !quitting);

    dn_replay_stop();
    dn_input_on_reset_chord(NULL);
    size_t size;
    if (RECORD && driver == BY_PLAYER && dn_record_stop(&size) == DN_OK)
        dn_log_bytes(recording, size);
    bool won = session.play.outcome == WON && !quitting;
    if (won)
        dn_log("zone %d cleared in %d steps", number + 1, tally->steps);
    return won;
}
