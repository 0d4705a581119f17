/* Logs every change of every pad. X on pad 1 ends a recording of the run so far, and replays it. */
#include <dn/dn.h>
#include <dn/replay.h>
#include <string.h>

static uint8_t recording[2000];
static DnPad shown[DN_PORT_COUNT];
static uint32_t history;

static void note_chord(void)
{
    dn_log("chord");
    dn_input_on_reset_chord(NULL);
}

static void log_changes(DnPort port)
{
    const DnPad *pad = dn_pad(port);
    DnPad *before = &shown[port];
    if (pad->kind != before->kind)
        dn_log("%d kind %d%s%s", port, pad->kind, pad->plugged ? " plugged" : "",
               pad->unplugged ? " unplugged" : "");
    if (pad->pressed | pad->released)
        dn_log("%d held %04X +%04X -%04X", port, pad->held, pad->pressed, pad->released);
    if (pad->kind == DN_PAD_3D && (pad->x != before->x || pad->y != before->y))
        dn_log("%d stick %s %s", port, dn_fixed_text(pad->x, 1).text,
               dn_fixed_text(pad->y, 1).text);
    *before = *pad;
    history = history * 31 + pad->held + pad->pressed + pad->x + pad->y;
}

static void step(void)
{
    static uint32_t recorded_history;
    for (DnPort port = 0; port < DN_PORT_COUNT; port++)
        log_changes(port);

    if (recorded_history && !dn_replay_active()) {
        dn_log("the replay was %s", history == recorded_history ? "exact" : "different");
        dn_exit(0);
    }
    if (!recorded_history && dn_pad(DN_PORT_1)->pressed & DN_BUTTON_X) {
        size_t size;
        DN_CHECK(dn_record_stop(&size));
        DN_CHECK(dn_replay_start(recording, size));
        dn_frame_set_rate(DN_20_FPS);
        recorded_history = history;
        history = 0;
    }
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_log("started");
    dn_input_on_reset_chord(note_chord);
    dn_record_start(recording, sizeof recording);
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            step();
        dn_frame_end(frame);
    }
}
