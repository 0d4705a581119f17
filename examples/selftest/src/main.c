/* Runs each check in turn, and leaves the results on one screen, to be photographed. */
#include <stdarg.h>
#include <stdio.h>

#include "assets.h"
#include "checks.h"
#include "drawing.h"

static const struct {
    const char *name;
    Check *run;
} checks[] = {
    { "Master SH-2", check_master },        { "Slave SH-2", check_slave },
    { "High RAM", check_high_ram },         { "Low RAM", check_low_ram },
    { "Field", check_field_timing },        { "CD seek,read", check_drive },
    { "Load by DMA", check_loading },       { "VDP1 RAM", check_vdp1_ram },
    { "VDP2 RAM", check_vdp2_ram },         { "Colour RAM", check_colour_ram },
    { "Sound RAM", check_sound_ram },       { "SCSP effect", check_effect },
    { "SCSP MIDI", check_sequence },        { "SCSP stream", check_stream },
    { "CD audio", check_cd_audio },         { "Backup RAM", check_backup_space },
    { "VDP1 pixels", check_drawing },       { "VDP1 cycles", check_fill_rate },
    { "Tori, flat", check_flat_tori },      { "Tori,texture", check_textured_tori },
    { "Tori,Gouraud", check_gouraud_tori },
};

enum { CHECK_COUNT = DN_COUNT_OF(checks) };
enum { NAME_COLUMN = 1, VERDICT_COLUMN = 15, DETAIL_COLUMN = 20 };
enum { TITLE_ROW = 1, FIRST_ROW = 2, PAD_ROW = FIRST_ROW + CHECK_COUNT, HELP_ROW = 26 };

static int failures;

Finding finding(bool passed, const char *format, ...)
{
    Finding found = { .passed = passed };
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(found.detail, sizeof found.detail, format, arguments);
    va_end(arguments);
    return found;
}

Finding finding_of_error(DnResult result)
{
    return finding(false, "%s", dn_result_name(result) + sizeof "DN_" - 1);
}

/* The row is on the screen before its check starts, so a photograph of a hang shows where it is. */
static void run_check(int row, const char *name, Check *check)
{
    dn_text_clear_rows(row, 1);
    dn_text_put(NAME_COLUMN, row, DN_TEXT_WHITE, name);
    dn_text_put(VERDICT_COLUMN, row, DN_TEXT_YELLOW, "....");
    dn_frame_end(dn_frame_begin());
    dn_frame_flush();

    Finding found = check();
    const char *verdict = found.passed ? "pass" : "FAIL";
    failures += !found.passed;
    dn_text_put(VERDICT_COLUMN, row, found.passed ? DN_TEXT_GREEN : DN_TEXT_RED, verdict);
    dn_text_put(DETAIL_COLUMN, row, DN_TEXT_CYAN, found.detail);
    dn_log("%s: %s: %s", name, verdict, found.detail);
}

static void show_verdict(void)
{
    if (failures > 0)
        dn_text_print(DETAIL_COLUMN, TITLE_ROW, DN_TEXT_RED, "%d FAILED  ", failures);
    else
        dn_text_put(DETAIL_COLUMN, TITLE_ROW, DN_TEXT_GREEN, "ALL PASSED");
    dn_log("failures: %d", failures);
}

static void show_pad(const DnPad *pad)
{
    static const char *const kinds[] = { "none", "pad ", "3D  " };
    static const char buttons[] = "LZYXRBCAS" DN_TEXT_UP DN_TEXT_DOWN DN_TEXT_LEFT DN_TEXT_RIGHT;
    dn_text_put(VERDICT_COLUMN, PAD_ROW, DN_TEXT_GREEN, kinds[pad->kind]);
    for (int i = 0; buttons[i]; i++)
        dn_text_print(DETAIL_COLUMN + i, PAD_ROW,
                      pad->held & DN_BUTTON_L << i ? DN_TEXT_YELLOW : DN_TEXT_BLUE, "%c",
                      buttons[i]);
}

/* VDP2 is judged by eye: its sky and floor show below a panel that keeps the text clear. */
static void draw_backdrop(DnFrame *frame)
{
    const DnSky *sky;
    const DnFloor *floor;
    if (dn_sky_find(ASSET_NIGHT, &sky) != DN_OK || dn_floor_find(ASSET_GRID, &floor) != DN_OK)
        return;
    DnCamera camera = { .position = DN_VEC3(0, 1, 0),
                        .pitch = DN_DEGREES(21),
                        .yaw = (DnAngle)(dn_frame_number(frame) * 16) };
    DnView *view = dn_view_begin(frame, &camera);
    dn_sky_draw(view, sky);
    dn_floor_draw(frame, view, floor);

    const uint16_t top = DN_RGB(16, 17, 22), bottom = DN_RGB(16, 15, 15);
    DnCommand *panel = draw_box(frame, DN_LAYER_FRONT, (DnViewport){ 4, 4, 312, 8 * PAD_ROW + 6 },
                                DN_RGB(1, 1, 4));
    dn_vdp1_shade(frame, panel, &(DnGouraud){ { top, top, bottom, bottom } });
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_vdp2_set_back_gradient(DN_RGB(1, 2, 10), DN_RGB(1, 0, 3));
    dn_text_put(NAME_COLUMN, TITLE_ROW, DN_TEXT_YELLOW, "DIONE SELF-TEST");
    for (int i = 0; i < CHECK_COUNT; i++)
        run_check(FIRST_ROW + i, checks[i].name, checks[i].run);
    show_verdict();
    dn_text_put(NAME_COLUMN, PAD_ROW, DN_TEXT_WHITE, "SMPC, port 1");
    dn_text_put(DN_TEXT_CENTRE, HELP_ROW, DN_TEXT_WHITE, "L+R: write and erase a test save");
    dn_frame_end(dn_frame_begin());
    dn_frame_flush();
    if (dn_scene_load(SCENE_RESULTS) != DN_OK) /* The results matter more: go on. */
        dn_text_put(DN_TEXT_CENTRE, HELP_ROW - 1, DN_TEXT_RED, "The backdrop did not load");

    const uint16_t both = DN_BUTTON_L | DN_BUTTON_R;
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        const DnPad *pad = dn_pad(DN_PORT_1);
        bool wants_save = false;
        while (dn_frame_tick(frame))
            wants_save |= (pad->held & both) == both && pad->pressed & both;
        show_pad(pad);
        draw_backdrop(frame);
        dn_frame_end(frame);
        if (wants_save) {
            run_check(HELP_ROW, "Backup write", check_backup_writing);
            show_verdict();
        }
    }
}
