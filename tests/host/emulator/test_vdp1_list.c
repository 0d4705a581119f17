#include "base/bytes.h"
#include "emulator/vdp1_list.h"

#define BOX(left, top, right, bottom)                                                              \
    .corners = { { left, top }, { right, top }, { right, bottom }, { left, bottom } }

/* What `command` adds to a list that clips to the screen. */
static Vdp1Time time_of(DnCommand command)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(ListedCommand));
    const ListedCommand entries[] = { { 0, { DN_CMD_SYSTEM_CLIP, BOX(0, 0, 319, 223) } },
                                      { 0, command } };
    g_array_append_vals(list, entries, 2);
    Vdp1Time time = vdp1_list_time(list);
    return (Vdp1Time){ time.emulated - 16, time.console - 16 };
}

static guint surcharge(DnCommand command)
{
    return time_of(command).console - time_of(command).emulated;
}

/* Means of 200 quads, timed in Mednafen. */
static void matches_measured_quads(void)
{
    static const struct {
        int side;
        guint16 control, mode;
        double cycles;
    } quads[] = {
        { 4, DN_CMD_POLYGON, 0, 83 },
        { 32, DN_CMD_POLYGON, 0, 1616 },
        { 16, DN_CMD_POLYGON, DN_MODE_NO_PRECLIP, 448 },
        { 16, DN_CMD_POLYGON, DN_MODE_HALF_TRANSPARENT, 2032 },
        { 8, DN_CMD_TEXTURED_QUAD, DN_MODE_TABLE_16 | DN_MODE_GOURAUD, 208 },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(quads); i++) {
        int last = quads[i].side - 1;
        Vdp1Time time =
            time_of((DnCommand){ quads[i].control, .mode = quads[i].mode, BOX(0, 0, last, last) });
        g_assert_cmpfloat_with_epsilon(time.emulated, quads[i].cycles, 1.5);
    }
}

static void charges_for_texels_on_a_console(void)
{
    DnCommand quad = { DN_CMD_TEXTURED_QUAD, .size = DN_TEXTURE_SIZE(64, 64), BOX(0, 0, 15, 15) };
    g_assert_cmpuint(surcharge(quad), ==, 16 * (16 + 64 * 1.25));
    quad.mode = DN_MODE_FAST_SHRINK;
    g_assert_cmpuint(surcharge(quad), ==, 16 * (16 + 32 * 1.25));
    quad.size = DN_TEXTURE_SIZE(8, 8);
    g_assert_cmpuint(surcharge(quad), ==, 16 * (16 + 8 * 1.25));
    quad = (DnCommand){ DN_CMD_POLYGON, .mode = DN_MODE_GOURAUD, BOX(0, 0, 15, 15) };
    g_assert_cmpfloat_with_epsilon(surcharge(quad), 16 * (16 + 16 * 0.9), 1);
}

static void charges_for_hidden_pixels(void)
{
    DnCommand entering = { DN_CMD_POLYGON, BOX(-304, 0, 15, 0) };
    g_assert_cmpuint(time_of(entering).emulated, ==, 16 + 12 + 18); /* It is drawn backwards. */
    entering.mode = DN_MODE_NO_PRECLIP;
    g_assert_cmpuint(time_of(entering).emulated, ==, 16 + 8 + 380);
    g_assert_cmpuint(time_of((DnCommand){ DN_CMD_POLYGON, BOX(0, -10, 99, -1) }).emulated, ==,
                     16 + 10 * 12);
}

static void follows_links(void)
{
    g_autoptr(GByteArray) vram = g_byte_array_new();
    put_zeros(vram, DN_VDP1_VRAM_SIZE);
    const guint16 commands[][3] = { { 0x00, DN_CMD_CALL | DN_CMD_SKIP, 0x80 / 8 },
                                    { 0x80, DN_CMD_RETURN | DN_CMD_LOCAL_ORIGIN, 0 },
                                    { 0x20, DN_CMD_JUMP | DN_CMD_SYSTEM_CLIP, 0x60 / 8 },
                                    { 0x60, DN_CMD_END, 0 } };
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++)
        patch_u32(vram, commands[i][0], (guint32)commands[i][1] << 16 | commands[i][2]);
    g_autoptr(GArray) list = vdp1_list_follow(vram->data);
    g_autofree char *text = vdp1_list_text(list, vram->data);
    g_assert_cmpstr(text, ==,
                    "00000 skip\n00080 local-origin (0,0)\n00020 system-clip (0,0)\n00060 end\n");

    patch_u16(vram, 0x60, DN_CMD_JUMP);
    g_autoptr(GArray) endless = vdp1_list_follow(vram->data);
    g_assert_cmpuint(endless->len, ==, 32768);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/vdp1-list/matches-measured-quads", matches_measured_quads);
    g_test_add_func("/vdp1-list/charges-for-texels-on-a-console", charges_for_texels_on_a_console);
    g_test_add_func("/vdp1-list/charges-for-hidden-pixels", charges_for_hidden_pixels);
    g_test_add_func("/vdp1-list/follows-links", follows_links);
    return g_test_run();
}
