#include "core/crash_screen.h"

#include "saturn/vdp2_text.h"
#include <dn/fixed.h>
#include <stdio.h>
#include <string.h>

enum {
    BACK_COLOUR = 9 << 10 | 2 << 5 | 2,
    MARGIN = 2,
    WIDTH = DN_TEXT_COLUMNS - 2 * MARGIN,
    REGISTERS_PER_ROW = 3,
    REGISTER_WIDTH = WIDTH / REGISTERS_PER_ROW,
};

/* Breaks lines between words where it can. Returns the next free row. */
static int write_paragraph(int row, DnTextColour colour, const char *text)
{
    while (*text && row < DN_TEXT_ROWS) {
        size_t length = strcspn(text, "\n");
        if (length > WIDTH) {
            for (length = WIDTH; length > 0 && text[length] != ' ';)
                length--;
            length = length ? length : WIDTH;
        }
        char line[WIDTH + 1];
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        dn_vdp2_text_write_now(MARGIN, row++, colour, line);
        text += length;
        text += *text == ' ' || *text == '\n';
    }
    return row;
}

static void write_register(int first_row, int index, const char *name, uint32_t value)
{
    int column = MARGIN + index % REGISTERS_PER_ROW * (REGISTER_WIDTH + 1) - 1;
    int row = first_row + index / REGISTERS_PER_ROW;
    char digits[9];
    snprintf(digits, sizeof digits, "%08X", value);
    dn_vdp2_text_write_now(column + 3 - (int)strlen(name), row, DN_TEXT_CYAN, name);
    dn_vdp2_text_write_now(column + 4, row, DN_TEXT_GREY, digits);
}

static void write_registers(int row, const DnMailboxCrash *crash)
{
    write_register(row, 0, "PC", crash->pc);
    write_register(row, 1, "PR", crash->pr);
    write_register(row, 2, "SR", crash->sr);
    for (int i = 0; i < (int)DN_COUNT_OF(crash->r); i++) {
        char name[4];
        snprintf(name, sizeof name, "R%d", i);
        write_register(row + 2, i, name, crash->r[i]);
    }
}

static void write_place(int row, const DnMailboxCrash *crash)
{
    char text[sizeof crash->file + sizeof crash->function + 32];
    snprintf(text, sizeof text, "in %s\nat %s:%u", crash->function, crash->file, crash->line);
    write_paragraph(row, DN_TEXT_CYAN, text);
}

void dn_crash_screen_show(const DnMailboxCrash *crash)
{
    dn_vdp2_text_take_over(BACK_COLOUR);
    int row = write_paragraph(2, DN_TEXT_YELLOW,
                              crash->cpu ? "THE SLAVE SH-2 HAS STOPPED" : "THE GAME HAS STOPPED");
    row = write_paragraph(row + 1, DN_TEXT_WHITE, crash->message) + 1;
    if (crash->line)
        write_place(row, crash);
    else
        write_registers(row, crash);
}
