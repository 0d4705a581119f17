/* Text, a layer of its own, sprite blending and the queue. A moves on a stage; B breaks a rule. */
#include "format/vdp2.h"

#include <dn/dn.h>

enum { NAMES = 0x4000, CHARACTERS = 0x40000, RED_ENTRY = 5, FLOOD = 0x60000 };

static void show_text(void)
{
    dn_text_set_colour(DN_TEXT_RED, DN_RGB(31, 0, 0), DN_RGB(31, 0, 0));
    dn_text_set_colour(DN_TEXT_GREEN, DN_RGB(0, 31, 0), DN_RGB(0, 31, 0));
    dn_text_put(2, 3, DN_TEXT_RED, DN_TEXT_BLOCK "\n " DN_TEXT_BLOCK);
    dn_text_put(-2, 6, DN_TEXT_GREEN, "ab" DN_TEXT_BLOCK);
    dn_text_put(39, 6, DN_TEXT_GREEN, DN_TEXT_BLOCK "a long way off the right of the screen");
    dn_text_put(0, -1, DN_TEXT_GREEN, "above");
    dn_text_put(0, 28, DN_TEXT_GREEN, "below");
    dn_text_put(DN_TEXT_CENTRE, 27, DN_TEXT_GREEN, DN_TEXT_BLOCK DN_TEXT_BLOCK);
    dn_text_print(0, 10, DN_TEXT_WHITE, "%03d%s", 42, "!");
    dn_text_put(0, 11, DN_TEXT_WHITE, "042!");
}

/* Red 8x8 squares, 8 pixels in from the left, on NBG1. */
static void show_layer(void)
{
    dn_text_clear();
    *dn_vdp2_queue_colours(256 + 3, 1) = DN_RGB(31, 0, 0);
    dn_vdp2_queue_fill(CHARACTERS + 32, 0x3333, 32);
    dn_vdp2_queue_fill(NAMES, 1, 2);
    DnVdp2LayerDesc desc = { .address = NAMES,
                             .characters = CHARACTERS,
                             .one_word_names = true,
                             .first_colour = 256,
                             .priority = 3 };
    DN_CHECK(dn_vdp2_show_layer(DN_NBG1, &desc));
    dn_vdp2_scroll_layer(DN_NBG1, DN_FIX(-8), 0);
    desc.depth = DN_VDP2_RGB;
    DN_ASSERT(dn_vdp2_show_layer(DN_NBG2, &desc) == DN_ERR_ARGUMENT);
    desc.depth = DN_VDP2_16_COLOURS;
    desc.address = NAMES + 2 * DN_VDP2_BANK_BYTES;
    DN_ASSERT(dn_vdp2_show_layer(DN_NBG2, &desc) == DN_ERR_NO_VRAM);
    dn_vdp2_set_back_gradient(DN_RGB(0, 0, 0), DN_RGB(0, 0, 31));
}

static void draw_blend_steps(DnFrame *frame)
{
    *dn_vdp2_queue_colours(0, 1) = DN_RGB(0, 31, 0);
    *dn_vdp2_queue_colours(RED_ENTRY, 1) = DN_RGB(31, 0, 0);
    DnCommand *command = dn_vdp1_commands(frame, DN_LAYER_FRONT, DN_PIXEL_BLEND_STEPS + 1);
    for (int i = 0; i <= DN_PIXEL_BLEND_STEPS; i++, command++) {
        int16_t x = 16 * i;
        *command = (DnCommand){
            .control = DN_CMD_POLYGON,
            .mode = DN_MODE_UNTEXTURED,
            .colour = i < DN_PIXEL_BLEND_STEPS ? DN_PIXEL_BLEND(i) | RED_ENTRY : DN_PIXEL_SOLID,
            .corners = { { x, 100 }, { x + 15, 100 }, { x + 15, 115 }, { x, 115 } },
        };
    }
}

/* More than the queue holds, in sizes that make it wrap everywhere; the last write must win. */
static void flood_queue(uint32_t number)
{
    for (uint32_t i = 0; i < number % 9; i++) {
        dn_vdp2_set_back_colour(DN_RGB(31, 0, 0));
        dn_vdp2_queue_vram(FLOOD, 2 * ((number * 911 + i * 1543) % (DN_VDP2_QUEUE_BYTES / 2)));
    }
    dn_vdp2_set_back_colour(DN_RGB(1, 2, 3));
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_vdp2_set_back_colour(DN_RGB(0, 0, 16));
    show_text();
    for (int stage = 0;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
            uint16_t pressed = dn_pad(DN_PORT_1)->pressed;
            if (pressed & DN_BUTTON_B)
                dn_vdp2_registers()->cyc[3] = 0xFFFFFFF3;
            if ((pressed & DN_BUTTON_A) && ++stage == 1)
                show_layer();
        }
        if (stage == 0)
            draw_blend_steps(frame);
        if (stage == 2)
            flood_queue(dn_frame_number(frame));
        if (stage == 3)
            dn_vdp2_set_colour_offset(64, -999, 0);
        dn_frame_end(frame);
    }
}
