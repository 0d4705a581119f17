/* Plays one sound or song. Until a button is pressed, a sound repeats and a song loops. */
#include "assets.h"
#include "meters.h"

enum { TITLE_ROW = 3, STATUS_ROW = 5, HELP_ROW = 21, SILENCE_BETWEEN = 30 /* Steps. */ };

#define PITCH_STEP DN_FIX(1.059463) /* A semitone. */
#define PAN_STEP DN_FIX(0.25)
#define VOLUME_STEP DN_FIX(0.125)

static int direction(const DnPad *pad, DnButton less, DnButton more)
{
    return !!(pad->pressed & more) - !!(pad->pressed & less);
}

/* ---- A sound ---- */

static DnSoundDesc sound = { .pitch = DN_FIXED_ONE };
static DnVoice voice;

static void step_sound(const DnPad *pad)
{
    static bool touched;
    static int silent_steps;
    touched |= pad->pressed != 0;
    silent_steps = dn_voice_playing(voice) ? 0 : silent_steps + 1;

    int higher = direction(pad, DN_BUTTON_DOWN, DN_BUTTON_UP);
    if (higher > 0 && sound.pitch < DN_FIX(3.9))
        sound.pitch = dn_fixed_mul(sound.pitch, PITCH_STEP);
    if (higher < 0 && sound.pitch > DN_FIX(0.26))
        sound.pitch = dn_fixed_div(sound.pitch, PITCH_STEP);
    sound.pan = dn_clamp(sound.pan + PAN_STEP * direction(pad, DN_BUTTON_LEFT, DN_BUTTON_RIGHT),
                         -DN_FIXED_ONE, DN_FIXED_ONE);
    dn_voice_set_pitch(voice, sound.pitch);
    dn_voice_set_pan(voice, sound.pan);
    if ((pad->pressed & DN_BUTTON_A) || (!touched && silent_steps == SILENCE_BETWEEN))
        DN_CHECK(dn_sound_play(ASSET_SUBJECT, &sound, &voice));
    if (pad->pressed & DN_BUTTON_B)
        dn_sound_stop_all();
    dn_text_print(DN_TEXT_CENTRE, STATUS_ROW, DN_TEXT_WHITE, " pitch %s   pan %5s   %2d voices ",
                  dn_fixed_text(sound.pitch, 2).text, dn_fixed_text(sound.pan, 2).text,
                  meters_voices_in_use());
}

/* ---- A song ---- */

static DnResult play_song(void)
{
    return dn_music_play(ASSET_SUBJECT, &(DnMusicDesc){ .loop = true });
}

static void step_song(const DnPad *pad)
{
    static const char *const states[] = { "stopped", "seeking", "playing", "paused " };
    static DnFixed volume = DN_FIXED_ONE;
    if (pad->pressed & DN_BUTTON_A)
        DN_CHECK(play_song());
    if (pad->pressed & DN_BUTTON_B)
        dn_music_stop(DN_FIX(2));
    if (pad->pressed & DN_BUTTON_START)
        dn_music_pause(dn_music_state() != DN_MUSIC_PAUSED);
    int louder = direction(pad, DN_BUTTON_DOWN, DN_BUTTON_UP);
    if (louder) {
        volume = dn_clamp(volume + louder * VOLUME_STEP, 0, DN_FIXED_ONE);
        dn_music_fade(volume, 0);
    }
    int seconds = dn_fixed_floor(dn_music_time());
    dn_text_print(DN_TEXT_CENTRE, STATUS_ROW, DN_TEXT_WHITE, "%s %2d:%02d  vol %3d%%  %2d voices",
                  states[dn_music_state()], seconds / 60, seconds % 60,
                  dn_fixed_round(100 * volume), meters_voices_in_use());
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_vdp2_set_back_gradient(DN_RGB(0, 0, 3), DN_RGB(4, 2, 12));
    DnResult started = play_song();
    bool is_song = started != DN_ERR_FORMAT;
    DN_CHECK(is_song ? started : dn_sound_play(ASSET_SUBJECT, &sound, &voice));
    dn_text_put(DN_TEXT_CENTRE, TITLE_ROW, DN_TEXT_YELLOW, is_song ? "M U S I C" : "S O U N D");
    dn_text_put(DN_TEXT_CENTRE, HELP_ROW, DN_TEXT_CYAN,
                is_song ? "A restart    B fade out\n\nSTART pause    " DN_TEXT_UP DN_TEXT_DOWN
                          " volume"
                        : "A play    B stop\n\n" DN_TEXT_UP DN_TEXT_DOWN
                          " pitch    " DN_TEXT_LEFT DN_TEXT_RIGHT " pan");
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
            meters_step();
            (is_song ? step_song : step_sound)(dn_pad(DN_PORT_1));
        }
        meters_draw(frame);
        dn_frame_end(frame);
    }
}
