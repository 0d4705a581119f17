/* Breaks the rule that the held buttons number (A 1, B 2, C 4, X 8), or none. A debug build. */
#include "saturn/vdp1.h"

#include <dn/dn.h>

static void spoil(DnCommand *commands, int rule)
{
    DnCommand *sprite = &commands[0];
    DnCommand *polygon = &commands[1];
    switch (rule) {
    case 1:
        polygon->corners[3].x = 1024;
        break;
    case 2:
        polygon->mode = 0;
        break;
    case 3:
        sprite->size = DN_TEXTURE_SIZE(8, 0);
        break;
    case 4:
        sprite->texture++;
        break;
    case 5:
        sprite->texture = 0x400;
        break;
    case 6:
        sprite->mode = DN_MODE_RGB | DN_MODE_FAST_SHRINK;
        break;
    case 7:
        sprite->mode |= DN_MODE_COLOUR_MASK;
        break;
    case 8:
        *polygon = (DnCommand){ .control = DN_CMD_USER_CLIP, .corners[2] = { 320, 10 } };
        break;
    case 9:
        polygon->control = 3;
        break;
    case 10:
        polygon->mode |= 0x2000;
        break;
    case 11:
        polygon->control |= DN_CMD_JUMP; /* To the start of the list. */
        break;
    case 12:
        polygon->control |= DN_CMD_CALL;
        break;
    default:
        break;
    }
}

int main(void)
{
    static const uint16_t texels[8 * 8];
    DN_CHECK(dn_init(NULL));
    const DnTextureDesc desc = { texels, 8, 8, .colour_mode = DN_MODE_RGB };
    DnTexture used;
    DnTexture spare;
    DN_CHECK(dn_texture_make(&desc, &used));
    DN_CHECK(dn_texture_make(&desc, &spare));
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
        }
        int held = dn_pad(DN_PORT_1)->held;
        int rule = (held & DN_BUTTON_A ? 1 : 0) + (held & DN_BUTTON_B ? 2 : 0) +
                   (held & DN_BUTTON_C ? 4 : 0) + (held & DN_BUTTON_X ? 8 : 0);
        DnCommand *commands = dn_vdp1_commands(frame, DN_LAYER_FRONT, 2);
        commands[0] =
            (DnCommand){ DN_CMD_SPRITE, 0, used.mode, 0, used.texture, .size = used.size };
        commands[1] = (DnCommand){ DN_CMD_POLYGON, 0, DN_MODE_UNTEXTURED,
                                   .corners = { { 0, 0 }, { 319, 0 }, { 319, 223 }, { 0, 223 } } };
        spoil(commands, rule);
        /* The engine's own lists always start rightly. */
        if (rule == 14)
            dn_vdp1_check_list(&commands[1], sizeof *commands, sizeof *commands);
        dn_frame_end(frame);

        dn_vdp1_write(spare.texture * DN_VDP1_ADDRESS_UNIT, texels, sizeof texels);
        if (rule != 13)
            dn_vdp1_wait();
        dn_vdp1_write(used.texture * DN_VDP1_ADDRESS_UNIT, texels, sizeof texels);
    }
}
