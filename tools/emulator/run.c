#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "base/kit.h"
#include "disc/image.h"
#include "emulator/cartridge.h"
#include "emulator/session.h"
#include "format/bios.h"

enum {
    DEFAULT_PLAYERS = 2,
    BACKUP_MEMORY_SIZE = 32 << 10,
    SETTLING_FIELDS = 2, /* For a last picture to reach the screen. */
    STALL_FIELDS = 30,
    MAX_LOG_KEPT = 16 << 20,
};

volatile sig_atomic_t run_interrupted;

static void note_signal(int number)
{
    run_interrupted = number;
}

void run_catch_signals(void)
{
    const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        sigaction(numbers[i],
                  &(struct sigaction){ .sa_handler = note_signal, .sa_flags = SA_RESETHAND }, NULL);
}

static void echo(Session *session, const GString *text)
{
    FILE *output = session->desc->output;
    if (output && (fwrite(text->str, 1, text->len, output) != text->len || fflush(output) != 0))
        session->over = TRUE; /* Nobody reads it any more. */
    if (!output || session->run->log->len < MAX_LOG_KEPT)
        g_string_append_len(session->run->log, text->str, (gssize)text->len);
}

void session_print(Session *session, const char *format, ...)
{
    g_autoptr(GString) text = g_string_new(NULL);
    va_list arguments;
    va_start(arguments, format);
    g_string_vprintf(text, format, arguments);
    va_end(arguments);
    echo(session, text);
}

static void time_new_list(Session *session)
{
    guint32 sent = session->listener.mailbox.lists_sent;
    if (sent == session->lists_seen)
        return;
    session->lists_seen = sent;
    g_autofree guint8 *vram = g_malloc0(DN_VDP1_VRAM_SIZE);
    g_autoptr(GArray) list = session_read_list(session, vram);
    session->list_times[(sent - 1) % DN_MAILBOX_FRAMES] = vdp1_list_time(list);
}

static void keep_frames(Session *session, const GArray *frames)
{
    Run *run = session->run;
    for (guint i = 0; i < frames->len; i++) {
        guint number = session->listener.frames_read - frames->len + i;
        Vdp1Time *time = &session->list_times[number % DN_MAILBOX_FRAMES];
        RunFrame frame = { g_array_index(frames, DnMailboxFrame, i), run->fields, time->emulated,
                           time->console };
        g_array_append_val(run->frames, frame);
        *time = (Vdp1Time){ 0 };
    }
    for (int i = 0; i < DN_MAILBOX_COUNTERS; i++)
        if (!run->counter_names[i] && *session->listener.mailbox.counter_names[i])
            run->counter_names[i] = g_strdup(session->listener.mailbox.counter_names[i]);
}

static void listen_to_game(Session *session)
{
    Run *run = session->run;
    LiveMemory *memory = session->machine->memory;
    g_autoptr(GString) log = g_string_new(NULL);
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(DnMailboxFrame));
    listener_poll(&session->listener, memory, log, frames);
    echo(session, log);
    if (session->desc->estimate)
        time_new_list(session);
    keep_frames(session, frames);
    if (session->profile)
        profile_poll(session->profile, memory, session->counting, run->frames->len);

    const DnMailbox *mailbox = &session->listener.mailbox;
    if (run->end == RUN_STOPPED && mailbox->state == DN_MAILBOX_EXITED) {
        run->end = RUN_EXITED;
        run->exit_status = mailbox->exit_status;
    } else if (run->end == RUN_STOPPED && mailbox->state == DN_MAILBOX_CRASHED) {
        run->end = RUN_CRASHED;
        run->crash = listener_describe_crash(&session->listener, session->symbols);
        if (session->desc->on_crash)
            session->desc->on_crash(run->crash);
    }
}

/* These consoles' states are small enough to take after each field. */
static gboolean listen_to_cartridge(Session *session, GError **error)
{
    Run *run = session->run;
    g_autoptr(GBytes) state = machine_save_state(session->machine, error);
    g_clear_pointer(&run->state, state_free);
    if (!state || !(run->state = state_unpack(state, error)))
        return FALSE;
    cartridge_note_update(run);
    return TRUE;
}

static Controls gather_controls(Session *session)
{
    Controls controls = session->scripted;
    for (int i = 0; i < PADS_MAX; i++)
        pad_merge(&controls.pads[i], &session->keyboard.pads[i]);
    controls.reset_button |= session->keyboard.reset_button;
    if (session->controllers)
        controllers_read(session->controllers, &session->settings.ports, &controls);
    script_write_controls(session->run->input, session->run->fields, &session->previous, &controls);
    session->previous = controls;
    return controls;
}

/* Pads rest until field 0, so that a recording holds all that the game saw. */
static gboolean run_field(Session *session, GError **error)
{
    Run *run = session->run;
    Controls controls = session->counting ? gather_controls(session) : (Controls){ 0 };
    GError *cause = NULL;
    if (!machine_run_field(session->machine, &controls,
                           session->desc->window ? &session->keyboard : NULL, &cause)) {
        session->over = TRUE;
        if (cause)
            g_propagate_error(error, cause);
        return cause == NULL;
    }
    if (session->counting)
        run->fields++;
    else if (session->listener.mailbox.magic)
        run->load_fields++;
    else
        run->boot_fields++;
    if (session->desc->rom)
        return listen_to_cartridge(session, error) && session_reload(session, error);
    listen_to_game(session);
    return session_reload(session, error);
}

static gboolean is_time_to_count(const Session *session)
{
    const Run *run = session->run;
    if (session->desc->rom) /* Dione's runtime announces itself in the first field. */
        return run->frames->len > 0 || session->desc->from_start ||
               run->boot_fields >= RUN_BOOT_PATIENCE ||
               (run->state && !cartridge_status(run->state, &(SmsStatus){ 0 }));
    return run->frames->len > 0 || run->end != RUN_STOPPED || !session->desc->elf ||
           (session->desc->from_start && session->listener.mailbox.magic) ||
           run->boot_fields >= RUN_BOOT_PATIENCE || run->load_fields >= RUN_LOAD_PATIENCE;
}

/* A crash screen stays in its window until the user has seen it. */
static gboolean is_over(const Session *session)
{
    const RunDesc *desc = session->desc;
    const Run *run = session->run;
    return session->over || run_interrupted || run->outdated || run->end == RUN_EXITED ||
           (run->end == RUN_CRASHED && !desc->window) ||
           (desc->is_done && desc->is_done(run, desc->data)) ||
           (desc->fields > 0 && run->fields >= desc->fields);
}

static gboolean play(Session *session, GError **error)
{
    for (;;) {
        if (!session->counting && is_time_to_count(session)) {
            session->counting = TRUE;
            if (!session_start_recording(session, error))
                return FALSE;
        }
        if (session->counting && !session->over) {
            if (!session_do_due_actions(session, error))
                return FALSE;
            session_report_watches(session);
            if (session->desc->debugger)
                session_debug(session);
        }
        if (is_over(session))
            return TRUE;
        if (!run_field(session, error))
            return FALSE;
    }
}

static gboolean start_machine(Session *session, GBytes *state, GError **error)
{
    g_clear_pointer(&session->machine, machine_free);
    session->machine = machine_start(&session->settings, error);
    return session->machine &&
           (session->desc->rom || machine_attach(session->machine, state, error));
}

/* Mednafen cannot change pads while it runs, so another takes over from its state. */
gboolean session_change_ports(Session *session, const Ports *ports, GError **error)
{
    if (memcmp(ports, &session->settings.ports, sizeof *ports) == 0)
        return TRUE;
    script_write_ports(session->run->input, session->run->fields, &session->settings.ports, ports);
    session->settings.ports = *ports;
    session->keyboard = (Controls){ 0 };
    g_autoptr(GBytes) state = machine_save_state(session->machine, error);
    return state && session_collect_recording(session, error) &&
           start_machine(session, state, error);
}

static gboolean check_size(const char *path, gsize size, const char *what, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, error);
    return bytes && (g_bytes_get_size(bytes) == size ||
                     fail(error, path, "is not %s: it has %zu bytes, not %zu", what,
                          g_bytes_get_size(bytes), size));
}

static gboolean check_files(const Settings *settings, GError **error)
{
    g_autoptr(DiscImage) image = disc_image_open(settings->cue, error);
    if (!image || !check_size(settings->bios, DN_BIOS_SIZE, "a Saturn BIOS", error))
        return FALSE;
    if (!settings->saves)
        return TRUE;
    g_autofree char *folder = g_path_get_dirname(settings->saves);
    if (!g_file_test(settings->saves, G_FILE_TEST_EXISTS))
        return folder_make(folder, error);
    return check_size(settings->saves, BACKUP_MEMORY_SIZE, "a Saturn's backup memory", error);
}

static gboolean prepare(Session *session, GError **error)
{
    const RunDesc *desc = session->desc;
    double rate = fields_per_second(&session->settings);
    if (!(desc->rom ? cartridge_check_run(desc, session->script, error)
                    : check_files(&session->settings, error)) ||
        (desc->elf && !(session->symbols = symbols_open(desc->elf, error))) ||
        !script_prepare_ports(session->script, &session->settings.ports, error) ||
        !session_check_script(session, error) ||
        (desc->movie && !(session->movie = movie_new(desc->movie, rate, error))))
        return FALSE;
    if (desc->profile && !session->symbols)
        return fail(error, desc->cue, "a profile needs the game's folder, not just its disc");
    session->profile = desc->profile ? profile_new(session->symbols, rate) : NULL;
    session->server = desc->edition ? server_new(desc->edition) : NULL;
    session->controllers = desc->window ? controllers_open() : NULL;
    Ports usual = ports_for_players(DEFAULT_PLAYERS, PAD_DIGITAL);
    script_write_ports(session->run->input, 0, &usual, &session->settings.ports);
    return start_machine(session, NULL, error);
}

static gboolean has_stalled(const Session *session)
{
    const Run *run = session->run;
    return run->end == RUN_STOPPED && session->symbols &&
           (run->frames->len == 0 ||
            run->fields - run_frame(run, run->frames->len - 1)->field >= STALL_FIELDS);
}

static gboolean take_last_look(Session *session, GError **error)
{
    const RunDesc *desc = session->desc;
    if (!process_is_running(session->machine->process))
        return TRUE;
    gboolean stalled = has_stalled(session);
    if (!desc->rom && (desc->state || stalled)) {
        g_autoptr(GBytes) state = machine_save_state(session->machine, error);
        if (!state || !(session->run->state = state_unpack(state, error)))
            return FALSE;
    }
    if (stalled)
        session->run->stall = listener_describe_whereabouts(session->run->state, session->symbols);
    gboolean ended = session->run->end != RUN_STOPPED;
    for (int i = 0; ended && (desc->shot || desc->movie) && i < SETTLING_FIELDS; i++)
        if (!run_field(session, error))
            return FALSE;
    return !desc->shot || session_take_shot(session, NULL, error);
}

static gboolean finish(Session *session, GError **error)
{
    if (!session->machine)
        return fail(error, "mednafen", "could not be started again");
    if (!take_last_look(session, error) || !session_collect_recording(session, error))
        return FALSE;
    g_clear_pointer(&session->machine, machine_free);
    if (session->profile)
        session->run->profile = profile_table(session->profile);
    return session_develop_shots(session, error) &&
           (!session->movie || movie_finish(session->movie, error)) &&
           (!session->profile || !session->desc->trace ||
            profile_write_trace(session->profile, session->desc->trace, error));
}

static void watch_clear(gpointer watch)
{
    g_free(((Watch *)watch)->expression);
    g_free(((Watch *)watch)->value);
}

static void session_clear(Session *session)
{
    g_clear_pointer(&session->machine, machine_free);
    g_clear_pointer(&session->profile, profile_free);
    g_clear_pointer(&session->symbols, symbols_free);
    g_clear_pointer(&session->controllers, controllers_free);
    g_clear_pointer(&session->movie, movie_free);
    g_clear_pointer(&session->server, server_free);
    g_array_unref(session->watches);
}

Run *run_disc(const RunDesc *desc, GError **error)
{
    g_autofree char *boot_rom = kit_path("boot.bin");
    g_autoptr(Script) no_script = script_new("debugger");
    g_autoptr(Run) run = run_new();
    Session session = {
        .desc = desc,
        .run = run,
        .settings = { .cue = desc->cue,
                      .rom = desc->rom,
                      .bios = desc->bios ? desc->bios : boot_rom,
                      .saves = desc->saves,
                      .pal = desc->pal,
                      .window = desc->window,
                      .capture = desc->movie ? CAPTURE_PICTURES | CAPTURE_SOUND
                                             : (desc->sound ? CAPTURE_SOUND : CAPTURE_NOTHING),
                      .ports = ports_for_players(desc->players ? desc->players : DEFAULT_PLAYERS,
                                                 desc->analogue_pads ? PAD_3D : PAD_DIGITAL) },
        .script = desc->script ? desc->script : no_script,
        .watches = g_array_new(FALSE, FALSE, sizeof(Watch)),
    };
    run->console = desc->rom ? console_of_file(desc->rom) : CONSOLE_SATURN;
    session.settings.ports.console = run->console;
    g_array_set_clear_func(session.watches, watch_clear);
    gboolean done = prepare(&session, error) && play(&session, error) && finish(&session, error);
    session_clear(&session);
    return done ? g_steal_pointer(&run) : NULL;
}
