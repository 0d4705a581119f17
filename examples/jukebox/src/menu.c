#include "menu.h"

#include "assets.h"
#include "panel.h"
#include "stage.h"

enum { PAGE_MUSIC, PAGE_SOUNDS, PAGE_SYSTEM, PAGE_PADS, PAGE_COUNT };
enum { ROW_PAUSE = SONG_COUNT, ROW_FADE, ROW_VOLUME };
enum { ROW_COIN, ROW_LASER, ROW_BELL, ROW_CHORD, ROW_SAUCER };
enum { ROW_TRAVEL, ROW_SAVE, ROW_RESTORE };
enum { MAX_ROWS = 6 };

/* In characters. */
enum { LEFT = 2, WIDTH = 15, TITLE_ROW = 3, FIRST_ROW = 6, HINT_ROW = 19, STATUS_ROW = 25 };

typedef struct Item {
    const char *label, *hint;
} Item;

typedef struct Page {
    const char *title;
    int rows;
    Item items[MAX_ROWS];
} Page;

static const Page pages[PAGE_COUNT] = {
    { "MUSIC",
      6,
      { { "Ring Road", "MIDI, played by\nthe sound chip" },
        { "Ice Cliffs", "Streamed from\nthe disc" },
        { "Perihelion", "A CD audio\ntrack" },
        { "Pause", "And go on" },
        { "Fade out", "In two seconds" },
        { "Volume", DN_TEXT_LEFT " softer\n" DN_TEXT_RIGHT " louder" } } },
    { "SOUNDS",
      5,
      { { "Coin", "A plain effect" },
        { "Laser", "At another\npitch each time" },
        { "Bell", "A long sound" },
        { "32 voices", "The music keeps\nthose it needs" },
        { "Saucer", "A loop that\nmoves in 3D" } } },
    { "SYSTEM",
      3,
      { { "Travel", "Loads while the\nmusic plays" },
        { "Save", "Song, volume\nand place" },
        { "Restore", "From backup\nmemory" } } },
    { .title = "PADS" },
};

/* ---- Input ---- */

static void choose_music(Jukebox *jukebox, int row)
{
    if (row < SONG_COUNT)
        jukebox_play(jukebox, row);
    else if (row == ROW_PAUSE)
        dn_music_pause(dn_music_state() != DN_MUSIC_PAUSED);
    else if (row == ROW_FADE)
        dn_music_stop(DN_FIX(2));
}

static void choose_sound(Jukebox *jukebox, int row)
{
    if (row == ROW_COIN)
        dn_sound_play(ASSET_COIN, NULL, NULL);
    else if (row == ROW_LASER)
        dn_sound_play(ASSET_LASER,
                      &(DnSoundDesc){ .pitch = DN_FIXED_ONE + dn_sin(7 * jukebox->saucer_angle) / 4,
                                      .restart = true },
                      NULL);
    else if (row == ROW_BELL)
        dn_sound_play(ASSET_BELL, NULL, NULL);
    else if (row == ROW_CHORD)
        jukebox->chord_notes_left = DN_VOICE_COUNT;
    else
        jukebox_toggle_saucer(jukebox);
}

static void choose_system(Jukebox *jukebox, int row)
{
    if (row == ROW_TRAVEL)
        jukebox_go_to(jukebox, (jukebox->settings.place + 1) % PLACE_COUNT);
    else if (row == ROW_SAVE)
        jukebox_save(jukebox);
    else
        jukebox_restore(jukebox);
}

static int direction(uint16_t pressed, DnButton less, DnButton more)
{
    return !!(pressed & more) - !!(pressed & less);
}

void menu_step(Menu *menu, Jukebox *jukebox, uint16_t pressed)
{
    static void (*const choose[PAGE_COUNT])(Jukebox *, int) = { choose_music, choose_sound,
                                                                choose_system };
    int rows = pages[menu->page].rows;
    int turn = direction(pressed, DN_BUTTON_L, DN_BUTTON_R);
    int down = rows ? direction(pressed, DN_BUTTON_UP, DN_BUTTON_DOWN) : 0;
    int louder = direction(pressed, DN_BUTTON_LEFT, DN_BUTTON_RIGHT);
    if (turn || down) {
        jukebox->message = NULL;
        dn_sound_play(ASSET_CURSOR, &(DnSoundDesc){ .volume = DN_FIX(0.4) }, NULL);
    }
    if (turn)
        *menu = (Menu){ .page = (menu->page + turn + PAGE_COUNT) % PAGE_COUNT };
    else if (down)
        menu->row = (menu->row + down + rows) % rows;
    else if (louder && menu->page == PAGE_MUSIC)
        jukebox_set_volume(jukebox, jukebox->settings.volume + louder);
    else if (rows && (pressed & (DN_BUTTON_A | DN_BUTTON_C)))
        choose[menu->page](jukebox, menu->row);
}

/* ---- Drawing ---- */

static DnViewport cells(int column, int row, int width, int height, int margin)
{
    return (DnViewport){ 8 * column - margin, 8 * row - margin, 8 * width + 2 * margin,
                         8 * height + 2 * margin };
}

static void draw_items(DnFrame *frame, const Menu *menu, const Jukebox *jukebox)
{
    const Page *page = &pages[menu->page];
    panel_draw_highlight(frame, cells(LEFT, FIRST_ROW + 2 * menu->row, WIDTH, 1, 3));
    for (int row = 0; row < page->rows; row++) {
        bool playing = menu->page == PAGE_MUSIC && row == jukebox->settings.song;
        dn_text_put(LEFT + 1, FIRST_ROW + 2 * row, playing ? DN_TEXT_YELLOW : DN_TEXT_WHITE,
                    page->items[row].label);
    }
    if (menu->page == PAGE_MUSIC)
        panel_draw_gauge(frame, cells(LEFT + 8, FIRST_ROW + 2 * ROW_VOLUME, 6, 1, -1),
                         jukebox->settings.volume * DN_FIXED_ONE / MAX_VOLUME);
    dn_text_put(LEFT, HINT_ROW, DN_TEXT_CYAN, page->items[menu->row].hint);
}

static void draw_pad(DnPort port, int row)
{
    static const char *const kinds[] = { "empty", "pad", "3D" };
    static const char symbols[] = "LZYXRBCAS" DN_TEXT_UP DN_TEXT_DOWN DN_TEXT_LEFT DN_TEXT_RIGHT;
    const DnPad *pad = dn_pad(port);
    char held[sizeof symbols] = { 0 };
    for (int bit = 0, count = 0; symbols[bit] && count < 8; bit++)
        if (pad->held & DN_BUTTON_L << bit)
            held[count++] = symbols[bit];
    dn_text_print(LEFT, row, DN_TEXT_WHITE, "%d%c %s", port % 2 + 1, 'A' + port / 2,
                  kinds[pad->kind]);
    dn_text_put(LEFT + 7, row, DN_TEXT_YELLOW, held);
    if (pad->kind == DN_PAD_3D && !pad->held)
        dn_text_print(LEFT + 6, row, DN_TEXT_GREEN, "%4d %4d", dn_fixed_round(100 * pad->x),
                      dn_fixed_round(100 * pad->y));
}

static void draw_pads(void)
{
    int row = FIRST_ROW;
    for (int port = DN_PORT_1; port <= DN_PORT_2; port++)
        for (int socket = 0; socket < DN_PORT_COUNT / 2; socket++)
            if (socket == 0 || dn_pad(DN_PORT_TAP(port, socket))->kind != DN_PAD_NONE)
                draw_pad(DN_PORT_TAP(port, socket), row++);
    dn_text_put(LEFT, HINT_ROW, DN_TEXT_CYAN, "Plug in pads or\na multitap");
}

static void draw_status(DnFrame *frame, const Jukebox *jukebox)
{
    static const char *const states[] = { "stopped", "seeking", NULL, "paused" };
    const Song *song = &songs[jukebox->settings.song];
    const char *state = states[dn_music_state()];
    int seconds = dn_fixed_floor(dn_music_time());
    if (jukebox->message) {
        dn_text_put(DN_TEXT_CENTRE, STATUS_ROW, DN_TEXT_ORANGE, jukebox->message);
    } else if (jukebox->loading) {
        dn_text_put(LEFT, STATUS_ROW, DN_TEXT_ORANGE, "Loading");
        panel_draw_gauge(frame, cells(LEFT + 8, STATUS_ROW, 28, 1, -1), dn_scene_progress());
    } else {
        dn_text_put(LEFT, STATUS_ROW, DN_TEXT_YELLOW, song->title);
        dn_text_print(LEFT + 11, STATUS_ROW, DN_TEXT_WHITE, "%-8s %2d:%02d  %2d voices",
                      state ? state : song->kind, seconds / 60 % 100, seconds % 60,
                      stage_voices_in_use());
    }
}

void menu_draw(DnFrame *frame, const Menu *menu, const Jukebox *jukebox, DnFixed shown)
{
    DnViewport side = cells(LEFT, TITLE_ROW, WIDTH, HINT_ROW + 2 - TITLE_ROW, 6);
    DnViewport bottom = cells(LEFT, STATUS_ROW, DN_TEXT_COLUMNS - 2 * LEFT, 1, 6);
    side.x -= dn_fixed_round((DN_FIXED_ONE - shown) * 150);
    bottom.y += dn_fixed_round((DN_FIXED_ONE - shown) * 40);
    panel_draw(frame, side);
    panel_draw(frame, bottom);
    if (shown < DN_FIX(0.98))
        return;

    dn_text_put(LEFT, TITLE_ROW, DN_TEXT_GREY, DN_TEXT_LEFT "L           R" DN_TEXT_RIGHT);
    dn_text_put(LEFT + 5, TITLE_ROW, DN_TEXT_ORANGE, pages[menu->page].title);
    if (menu->page == PAGE_PADS)
        draw_pads();
    else
        draw_items(frame, menu, jukebox);
    draw_status(frame, jukebox);
}
