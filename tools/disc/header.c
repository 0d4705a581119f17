#include "disc/header.h"

#include <string.h>

#define OUR_AREAS "JTUE"

/* The BIOS compares these texts, so their spelling is part of the format. */
static const struct {
    char letter;
    const char *text;
} areas[] = {
    { 'J', "For JAPAN." },          { 'T', "For TAIWAN and PHILIPINES." },
    { 'U', "For USA and CANADA." }, { 'B', "For BRAZIL." },
    { 'K', "For KOREA." },          { 'A', "For ASIA PAL area." },
    { 'E', "For EUROPE." },         { 'L', "For LATIN AMERICA." },
};

static void set_text(char *field, size_t size, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    memset(field, ' ', size);
    for (size_t i = 0; i < size && ascii[i]; i++)
        field[i] = g_ascii_isprint(ascii[i]) ? ascii[i] : ' ';
}

#define SET_TEXT(field, text) set_text(field, sizeof(field), text)

static const char *or_default(const char *text, const char *fallback)
{
    return text && *text ? text : fallback;
}

gboolean header_area_block(char letter, guint8 block[DN_DISC_AREA_BLOCK_SIZE])
{
    static const guint8 skip_text[] = { 0xA0, 0x0E, 0x00, 0x09 }; /* bra past the block; nop */
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        if (areas[i].letter == letter) {
            memcpy(block, skip_text, sizeof skip_text);
            set_text((char *)block + sizeof skip_text, DN_DISC_AREA_BLOCK_SIZE - sizeof skip_text,
                     areas[i].text);
            return TRUE;
        }
    }
    return FALSE;
}

static DnDiscHeader make_fields(const DiscDesc *desc)
{
    DnDiscHeader header = {
        .size = GUINT32_TO_BE(DN_DISC_HEADER_MIN_SIZE),
        .first_read_address = GUINT32_TO_BE(DN_DISC_PROGRAM_ADDRESS),
    };
    g_autofree char *maker = g_strconcat("SEGA TP ", or_default(desc->maker, "T-000"), NULL);
    SET_TEXT(header.hardware, DN_DISC_HARDWARE_ID);
    SET_TEXT(header.maker, maker);
    SET_TEXT(header.product, or_default(desc->product, "T-00000"));
    SET_TEXT(header.version, or_default(desc->version, "V1.000"));
    SET_TEXT(header.date, or_default(desc->date, "19970101"));
    SET_TEXT(header.device, "CD-1/1");
    SET_TEXT(header.areas, OUR_AREAS);
    SET_TEXT(header.peripherals, "JET"); /* Pad, 3D pad, multitap. */
    SET_TEXT(header.title, or_default(desc->title, "UNTITLED"));
    return header;
}

void header_make(const DiscDesc *desc, guint8 sectors[DN_DISC_HEADER_MAX_SIZE])
{
    memset(sectors, 0, DN_DISC_HEADER_MAX_SIZE);
    DnDiscHeader header = make_fields(desc);
    memcpy(sectors, &header, sizeof header);
    if (desc->boot_code)
        memcpy(sectors + DN_DISC_BOOT_CODE_OFFSET, g_bytes_get_data(desc->boot_code, NULL),
               MIN(g_bytes_get_size(desc->boot_code), DN_DISC_BOOT_CODE_SIZE));

    guint8 *code = sectors + DN_DISC_AREA_BLOCKS_OFFSET;
    for (const char *letter = OUR_AREAS; *letter; letter++, code += DN_DISC_AREA_BLOCK_SIZE)
        header_area_block(*letter, code);

    const guint32 enter_program[] = {
        GUINT32_TO_BE(0xD001402B), /* mov.l address, r0; jmp @r0 */
        GUINT32_TO_BE(0x00090009), /* nop; nop */
        GUINT32_TO_BE(DN_DISC_PROGRAM_ADDRESS),
    };
    memcpy(code, enter_program, sizeof enter_program);
}
