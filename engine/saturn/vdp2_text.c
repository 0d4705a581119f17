/* Text on a layer. Each colour is a palette: a shade for each row of a glyph, then its shadow. */
#include "saturn/vdp2_text.h"

#include "format/vdp2.h"
#include "saturn/font.h"
#include "saturn/vdp2.h"
#include "saturn/vdp2_layers.h"

#define RGB(red, green, blue) ((blue) << 10 | (green) << 5 | (red))

enum {
    ROW_BYTES = 64 * 2,
    GLYPH_BYTES = 32,
    PALETTE_SIZE = 16,
    FIRST_SHADE = 1,
    SHADOW = FIRST_SHADE + DN_FONT_ROWS,
    SHADOW_COLOUR = RGB(1, 1, 3),
    FIRST_COLOUR = DN_CRAM_RESERVED & ~255,
    FIRST_PALETTE = (DN_CRAM_RESERVED - FIRST_COLOUR) / PALETTE_SIZE,
    FIRST_GLYPH = DN_VDP2_FONT / GLYPH_BYTES % 1024,
    BLANK = FIRST_GLYPH + ' ',
};

static DnVdp2Layer preferred = DN_NBG3;
static int32_t refused_layers = -1; /* BGON when no layer could be had. */

static const uint16_t stock_colours[DN_TEXT_COLOURS][2] = {
    [DN_TEXT_WHITE] = { RGB(31, 31, 31), RGB(24, 26, 30) },
    [DN_TEXT_GREY] = { RGB(24, 24, 26), RGB(16, 17, 20) },
    [DN_TEXT_YELLOW] = { RGB(31, 31, 20), RGB(31, 22, 3) },
    [DN_TEXT_ORANGE] = { RGB(31, 25, 11), RGB(30, 12, 2) },
    [DN_TEXT_RED] = { RGB(31, 16, 14), RGB(28, 4, 5) },
    [DN_TEXT_GREEN] = { RGB(23, 31, 18), RGB(5, 24, 8) },
    [DN_TEXT_CYAN] = { RGB(24, 31, 31), RGB(6, 23, 29) },
    [DN_TEXT_BLUE] = { RGB(19, 24, 31), RGB(8, 12, 30) },
};

/* Bit n of a byte becomes bit 4 n. */
static uint32_t spread(uint32_t bits)
{
    bits = (bits | bits << 12) & 0x000F000F;
    bits = (bits | bits << 6) & 0x03030303;
    return (bits | bits << 3) & 0x11111111;
}

void dn_vdp2_text_glyph(int glyph, uint32_t rows[DN_FONT_ROWS])
{
    unsigned above = 0;
    for (int y = 0; y < DN_FONT_ROWS; y++) {
        unsigned ink = dn_font[glyph][y];
        unsigned shadow = (ink >> 1 | above | above >> 1) & ~ink;
        rows[y] = spread(ink) * (FIRST_SHADE + y) | spread(shadow) * SHADOW;
        above = ink;
    }
}

static void make_palette(uint16_t *palette, uint16_t top, uint16_t bottom)
{
    palette[0] = 0;
    for (int y = 0; y < DN_FONT_ROWS; y++)
        palette[FIRST_SHADE + y] = dn_vdp2_mix_colours(top, bottom, y, DN_FONT_ROWS - 1);
    palette[SHADOW] = SHADOW_COLOUR;
}

void dn_vdp2_text_load(void)
{
    for (int glyph = 0; glyph < DN_FONT_GLYPHS; glyph++) {
        uint32_t rows[DN_FONT_ROWS];
        dn_vdp2_text_glyph(glyph, rows);
        dn_vdp2_write_vram(DN_VDP2_FONT + glyph * GLYPH_BYTES, rows, sizeof rows);
    }
    for (int colour = 0; colour < DN_TEXT_COLOURS; colour++) {
        uint16_t palette[SHADOW + 1];
        make_palette(palette, stock_colours[colour][0], stock_colours[colour][1]);
        dn_vdp2_write_colours(DN_CRAM_RESERVED + colour * PALETTE_SIZE, palette, SHADOW + 1);
    }
    dn_vdp2_fill(DN_VDP2_VRAM_ADDRESS + DN_VDP2_TEXT_NAMES, BLANK,
                 DN_VDP2_FONT - DN_VDP2_TEXT_NAMES);
}

static uint16_t name_of(DnTextColour colour, char character)
{
    return (FIRST_PALETTE + colour % DN_TEXT_COLOURS) << 12 |
           (FIRST_GLYPH + dn_glyph_of(character));
}

static uint32_t cell_offset(int column, int row)
{
    return DN_VDP2_TEXT_NAMES + row * ROW_BYTES + 2 * column;
}

static bool borrow(DnVdp2Layer layer)
{
    DnVdp2LayerDesc desc = dn_vdp2_text_desc();
    if (dn_vdp2_layer_is_shown(layer) || dn_vdp2_show_layer(layer, &desc) != DN_OK)
        return false;
    dn_vdp2_yield_layer(layer);
    DnPoint origin = dn_text_origin();
    dn_vdp2_scroll_layer(layer, dn_fixed_from_int(-origin.x), dn_fixed_from_int(-origin.y));
    return true;
}

bool dn_vdp2_text_show(void)
{
    if (dn_vdp2_yielding_layers())
        return true;
    /* At high resolution a layer's letters would be too small to read. */
    if (dn_screen().x_shift || dn_screen().y_shift || refused_layers == dn_vdp2_shadow()->bgon)
        return false;
    bool shown = borrow(preferred) || borrow(DN_NBG3);
    refused_layers = shown ? -1 : dn_vdp2_shadow()->bgon;
    return shown;
}

void dn_vdp2_text_prefer(DnVdp2Layer layer)
{
    preferred = layer;
    refused_layers = -1;
    for (DnVdp2Layer other = DN_NBG0; other <= DN_NBG3; other++) {
        if (other != layer && dn_vdp2_yielding_layers() & (1 << other))
            dn_vdp2_hide_layer(other);
    }
}

void dn_vdp2_text_queue(int column, int row, DnTextColour colour, const char *text, int length)
{
    uint16_t *names = dn_vdp2_queue_vram(cell_offset(column, row), 2 * length);
    for (int i = 0; i < length; i++)
        names[i] = name_of(colour, text[i]);
}

void dn_vdp2_text_queue_clear(int first_row, int rows)
{
    for (int row = first_row; row < first_row + rows; row++)
        dn_vdp2_queue_fill(cell_offset(0, row), BLANK, 2 * DN_TEXT_COLUMNS);
}

void dn_vdp2_text_queue_palette(DnTextColour colour, uint16_t top, uint16_t bottom)
{
    uint32_t first = DN_CRAM_RESERVED + colour % DN_TEXT_COLOURS * PALETTE_SIZE;
    make_palette(dn_vdp2_queue_colours(first, SHADOW + 1), top, bottom);
}

void dn_vdp2_text_take_over(uint16_t back_colour)
{
    DnVdp2Setup setup = { 0 };
    DnVdp2Registers *registers = &setup.registers;
    dn_vdp2_reset(registers, dn_vdp2_is_wide() ? DN_TVMD_WIDE : 0);
    dn_vdp2_text_load();
    dn_vdp2_write_vram(DN_VDP2_BACK_COLOURS, &back_colour, sizeof back_colour);

    DnVdp2LayerDesc desc = dn_vdp2_text_desc();
    dn_vdp2_describe_layer(&setup, DN_NBG3, &desc);
    registers->pris[0] = 0; /* Hides whatever VDP1 holds. */
    (void)dn_vdp2_plan(&setup);
    dn_vdp2_write_registers(registers);
    dn_vdp2_poll_vblank();
    dn_vdp2_write_mode(registers->tvmd);
}

int dn_vdp2_text_write_now(int column, int row, DnTextColour colour, const char *text)
{
    for (int x = column; *text && row < DN_TEXT_ROWS; text++) {
        if (*text == '\n' || x >= DN_TEXT_COLUMNS - 1) {
            x = column;
            row++;
        }
        if (*text != '\n')
            dn_vdp2_fill(DN_VDP2_VRAM_ADDRESS + cell_offset(x++, row), name_of(colour, *text), 2);
    }
    return row + 1;
}
