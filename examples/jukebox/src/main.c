/* Music of each kind, effects, loading in the background, saved settings and pads. */
#include "assets.h"
#include "menu.h"
#include "stage.h"

enum { STEPS_PER_SECOND = 60, IDLE_BEFORE_DEMO = 3 * STEPS_PER_SECOND, PROMPT_ROW = 24 };

typedef enum Screen { SCREEN_TITLE, SCREEN_MENU, SCREEN_DEMO } Screen;

static Jukebox jukebox;
static Menu menu;
static Screen screen;
static int steps_on_screen;
static Settings before_demo;

static void show_title(void);

static void show(Screen next)
{
    screen = next;
    steps_on_screen = 0;
    menu = (Menu){ 0 };
    /* On the title screen the chord leaves the game. */
    dn_input_on_reset_chord(next == SCREEN_TITLE ? NULL : show_title);
}

static void show_title(void)
{
    dn_replay_stop();
    dn_sound_stop_all();
    if (screen == SCREEN_DEMO)
        jukebox_apply(&jukebox, before_demo);
    show(SCREEN_TITLE);
}

static void start_demo(void)
{
    const void *recording;
    uint32_t size;
    DN_CHECK(dn_data_find(ASSET_DEMO, &recording, &size));
    DN_CHECK(dn_replay_start(recording, size));
    before_demo = jukebox.settings;
    show(SCREEN_DEMO);
}

static uint16_t pressed_on_any(const DnPad *(*pad)(DnPort))
{
    uint16_t pressed = 0;
    for (DnPort port = 0; port < DN_PORT_COUNT; port++)
        pressed |= pad(port)->pressed;
    return pressed;
}

static void step(void)
{
    uint16_t by_player = pressed_on_any(dn_pad_live);
    steps_on_screen++;
    if (screen != SCREEN_TITLE && !(screen == SCREEN_DEMO && by_player))
        menu_step(&menu, &jukebox, pressed_on_any(dn_pad));

    if (screen == SCREEN_DEMO && (by_player || !dn_replay_active()))
        show_title();
    if (screen == SCREEN_TITLE && (by_player & (DN_BUTTON_START | DN_BUTTON_A | DN_BUTTON_C))) {
        dn_sound_play(ASSET_COIN, NULL, NULL);
        show(SCREEN_MENU);
    } else if (screen == SCREEN_TITLE && steps_on_screen == IDLE_BEFORE_DEMO) {
        start_demo();
    }
    jukebox_step(&jukebox);
    stage_step(screen != SCREEN_TITLE);
}

static void draw(DnFrame *frame)
{
    dn_text_clear();
    stage_draw(frame, &jukebox);
    menu_draw(frame, &menu, &jukebox, stage_aside());
    bool blink = steps_on_screen % STEPS_PER_SECOND < 40;
    if (screen == SCREEN_TITLE && blink)
        dn_text_put(DN_TEXT_CENTRE, PROMPT_ROW, DN_TEXT_YELLOW, "PRESS START");
    if (screen == SCREEN_DEMO && blink)
        dn_text_put(DN_TEXT_COLUMNS - 6, 2, DN_TEXT_YELLOW, "DEMO");
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .ticks_per_second = STEPS_PER_SECOND }));
    stage_load();
    jukebox_start(&jukebox);
    for (;;) {
        jukebox_poll_load(&jukebox);
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step();
        draw(frame);
        dn_frame_end(frame);
    }
}
