/* Shots, movies and sound.
 *
 * Mednafen records every field or none, and is much faster with none. So a shot is kept as a save
 * state, and afterwards a second Mednafen, which records, runs one field from each. */
#include "base/bytes.h"
#include "emulator/cartridge.h"
#include "emulator/session.h"

/* Of any three fields, two are a left eye and the right eye that goes with it. */
static guint fields_per_shot(const Session *session)
{
    return session->desc->stereo ? 3 : 1;
}

gboolean session_take_shot(Session *session, const char *path, GError **error)
{
    GBytes *state = machine_save_state(session->machine, error);
    if (!state)
        return FALSE;
    Shot shot = { .field = session->run->fields, .path = g_strdup(path), .state = state };
    g_array_append_val(session->run->shots, shot);
    return TRUE;
}

static CaptureFile *expose(const Session *session, const Shot *shots, guint count, GError **error)
{
    Settings settings = session->settings;
    settings.window = FALSE;
    settings.saves = NULL;
    settings.capture = CAPTURE_PICTURES;
    g_autoptr(Machine) machine = machine_start(&settings, error);
    if (!machine)
        return NULL;
    for (guint i = 0; i < count; i++) {
        if (!machine_load_state(machine, shots[i].state, error))
            return NULL;
        for (guint field = 0; field < fields_per_shot(session); field++)
            if (!machine_run_field(machine, &(Controls){ 0 }, NULL, error))
                return NULL;
    }
    return capture_open(machine, error);
}

static GdkPixbuf *develop(const Session *session, const CaptureFile *capture, guint field,
                          GBytes *packed, GError **error)
{
    VideoMode mode;
    if (!video_mode_of_state(&session->settings, packed, &mode, error))
        return NULL;
    if (!session->desc->stereo)
        return capture_picture(capture, field, mode);
    g_autoptr(State) state = state_unpack(packed, error);
    if (!state)
        return NULL;
    field += !cartridge_left_eye_is_next(state);
    g_autoptr(GdkPixbuf) left = capture_picture(capture, field, mode);
    g_autoptr(GdkPixbuf) right = capture_picture(capture, field + 1, mode);
    return stereo_join(left, right, session->desc->stereo);
}

gboolean session_develop_shots(Session *session, GError **error)
{
    guint count = session->run->shots->len - session->shots_developed;
    if (count == 0)
        return TRUE;
    Shot *shots = &g_array_index(session->run->shots, Shot, session->shots_developed);
    session->shots_developed += count;
    g_autoptr(CaptureFile) capture = expose(session, shots, count, error);
    if (!capture)
        return FALSE;
    for (guint i = 0; i < count; i++) {
        shots[i].picture =
            develop(session, capture, i * fields_per_shot(session), shots[i].state, error);
        if (!shots[i].picture || (shots[i].path && !shot_write(&shots[i], shots[i].path, error)))
            return FALSE;
    }
    return TRUE;
}

gboolean session_start_recording(Session *session, GError **error)
{
    session->first_captured = session->machine->fields_run;
    if (!session->movie)
        return TRUE;
    g_autoptr(GBytes) state = machine_save_state(session->machine, error);
    return state && video_mode_of_state(&session->settings, state, &session->movie_mode, error);
}

static gboolean collect_field(Session *session, const CaptureFile *capture, guint field,
                              GError **error)
{
    gsize size;
    const guint8 *sound = capture_sound(capture, field, &size);
    for (gsize i = 0; session->desc->sound && i + 1 < size; i += 2)
        g_array_append_vals(session->run->sound, &(gint16){ get_u16(sound + i) }, 1);
    if (!session->movie)
        return TRUE;
    g_autoptr(GdkPixbuf) picture = capture_picture(capture, field, session->movie_mode);
    return movie_add_field(session->movie, picture, sound, size, error);
}

gboolean session_collect_recording(Session *session, GError **error)
{
    if (!session->settings.capture || !session->counting)
        return TRUE;
    g_autoptr(CaptureFile) capture = capture_open(session->machine, error);
    if (!capture)
        return FALSE;
    for (guint field = session->first_captured; field < session->machine->fields_run; field++)
        if (!collect_field(session, capture, field, error))
            return FALSE;
    session->first_captured = 0;
    return TRUE;
}
