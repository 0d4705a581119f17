#include "jukebox.h"

#include "assets.h"

const Song songs[SONG_COUNT] = {
    { "Ring Road", "sequence", ASSET_RING_ROAD },
    { "Ice Cliffs", "stream", ASSET_ICE_CLIFFS },
    { "Perihelion", "CD audio", ASSET_PERIHELION },
};

static const struct {
    DnSceneId scene;
    DnAssetId sky, floor;
} places[PLACE_COUNT] = {
    { SCENE_NIGHT, ASSET_NIGHT_SKY, ASSET_GRID },
    { SCENE_DAWN, ASSET_DAWN_SKY, ASSET_TERRACE },
};

static const DnSaveDesc save = { .name = "JUKEBOX", .comment = "Settings", .version = 1 };

/* ---- Music ---- */

void jukebox_play(Jukebox *jukebox, int song)
{
    jukebox->settings.song = (uint8_t)song;
    DN_CHECK(dn_music_play(songs[song].asset, &(DnMusicDesc){ .loop = true }));
}

void jukebox_set_volume(Jukebox *jukebox, int volume)
{
    jukebox->settings.volume = (uint8_t)dn_clamp(volume, 0, MAX_VOLUME);
    dn_music_fade(jukebox->settings.volume * DN_FIXED_ONE / MAX_VOLUME, DN_FIX(0.2));
}

/* ---- Effects ---- */

DnVec3 jukebox_saucer_position(const Jukebox *jukebox)
{
    DnAngle angle = jukebox->saucer_angle;
    return (DnVec3){ 3 * dn_sin(angle) / 2, DN_FIX(3.3) + dn_sin(3 * angle) / 4,
                     2 * dn_cos(angle) };
}

void jukebox_toggle_saucer(Jukebox *jukebox)
{
    if (dn_voice_playing(jukebox->saucer)) {
        dn_voice_stop(jukebox->saucer);
        return;
    }
    DnSoundDesc hum = { .priority = 1, .range = DN_FIX(60) };
    dn_sound_play_at(ASSET_SAUCER_HUM, jukebox_saucer_position(jukebox), &hum, &jukebox->saucer);
}

/* A run up a pentatonic scale and from left to right, a voice for each note. */
static void play_chord_note(int note)
{
    static const DnFixed scale[] = { DN_FIX(1), DN_FIX(1.125), DN_FIX(1.25), DN_FIX(1.5),
                                     DN_FIX(1.667) };
    int degree = note / 2;
    DnSoundDesc desc = {
        .pitch = scale[degree % 5] << degree / 5 >> 3,
        .pan = (2 * note - DN_VOICE_COUNT) * DN_FIXED_ONE / DN_VOICE_COUNT,
        .volume = DN_FIX(0.3),
    };
    dn_sound_play(ASSET_COIN, &desc, NULL);
}

void jukebox_step(Jukebox *jukebox)
{
    jukebox->saucer_angle += DN_DEGREES(1.3);
    dn_voice_set_position(jukebox->saucer, jukebox_saucer_position(jukebox));
    if (jukebox->chord_notes_left)
        play_chord_note(DN_VOICE_COUNT - jukebox->chord_notes_left--);
}

/* ---- Loading in the background ---- */

static void find_backdrop(Jukebox *jukebox)
{
    DN_CHECK(dn_sky_find(places[jukebox->settings.place].sky, &jukebox->sky));
    DN_CHECK(dn_floor_find(places[jukebox->settings.place].floor, &jukebox->floor));
}

void jukebox_go_to(Jukebox *jukebox, int place)
{
    jukebox->settings.place = (uint8_t)place;
}

/* A load that has begun is seen through, and then followed by another if need be. */
void jukebox_poll_load(Jukebox *jukebox)
{
    DnSceneId wanted = places[jukebox->settings.place].scene;
    if (jukebox->loading) {
        DnResult result = dn_scene_poll();
        if (result == DN_BUSY)
            return;
        DN_CHECK(result);
        jukebox->loading = false;
    }
    if (dn_scene_current() == wanted) {
        find_backdrop(jukebox);
        return;
    }
    jukebox->sky = NULL;
    jukebox->floor = NULL;
    jukebox->loading = true;
    DN_CHECK(dn_scene_begin(wanted));
}

/* ---- Saved settings ---- */

void jukebox_apply(Jukebox *jukebox, Settings settings)
{
    jukebox_set_volume(jukebox, settings.volume);
    jukebox_go_to(jukebox, settings.place % PLACE_COUNT);
    jukebox_play(jukebox, settings.song % SONG_COUNT);
}

void jukebox_save(Jukebox *jukebox)
{
    DnResult result = dn_save_write(&save, &jukebox->settings, sizeof jukebox->settings);
    jukebox->message = result == DN_OK ? "saved" : dn_result_text(result);
}

void jukebox_restore(Jukebox *jukebox)
{
    Settings settings;
    DnResult result = dn_save_read(&save, &settings, sizeof settings, NULL);
    if (result == DN_OK)
        jukebox_apply(jukebox, settings);
    jukebox->message = result == DN_OK              ? "restored"
                       : result == DN_ERR_NOT_FOUND ? "nothing is saved yet"
                                                    : dn_result_text(result);
}

void jukebox_start(Jukebox *jukebox)
{
    *jukebox = (Jukebox){ .settings = { .volume = MAX_VOLUME } };
    /* Whatever keeps this from working, the defaults stand. */
    dn_save_read(&save, &jukebox->settings, sizeof jukebox->settings, NULL);
    DN_CHECK(dn_scene_load(places[jukebox->settings.place % PLACE_COUNT].scene));
    jukebox_apply(jukebox, jukebox->settings);
}
