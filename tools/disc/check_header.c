/* The rules for the header, the boot code and the area blocks. */
#include <string.h>

#include "disc/boot_code.h"
#include "disc/check.h"
#include "disc/header.h"

static void check_text(Check *check, Severity severity, const char *name, const char *field,
                       gsize size, const char *pattern, const char *advice)
{
    g_autofree char *text = g_strndup(field, size);
    g_autofree char *shown = g_strescape(text, NULL);
    if (strlen(text) < size || !g_regex_match_simple(pattern, text, G_REGEX_RAW, 0))
        check_report(check, severity, "header-text", "the header's %s is '%s'; %s", name,
                     g_strchomp(shown), advice);
}

#define CHECK_TEXT(severity, name, field, ...)                                                     \
    check_text(check, severity, name, field, sizeof(field), __VA_ARGS__)

static void check_texts(Check *check, const DnDiscHeader *header)
{
    CHECK_TEXT(SEVERITY_ERROR, "maker", header->maker, "^SEGA (TP [ -~]*|ENTERPRISES)\\z",
               "it must be 'SEGA TP ' and a code, padded with spaces");
    CHECK_TEXT(SEVERITY_ERROR, "list of areas", header->areas, "^ *[JTUBKAEL][JTUBKAEL ]*\\z",
               "it must be some of J, T, U and E, padded with spaces");
    CHECK_TEXT(SEVERITY_WARNING, "product number", header->product, "^[!-~][ -~]*\\z",
               "it should be ASCII, padded with spaces");
    CHECK_TEXT(SEVERITY_WARNING, "version", header->version, "^V\\d\\.\\d{3}\\z",
               "it should be like V1.000");
    CHECK_TEXT(SEVERITY_WARNING, "date", header->date, "^\\d{4}(0[1-9]|1[0-2])[0-3]\\d\\z",
               "it should be YYYYMMDD");
    CHECK_TEXT(SEVERITY_WARNING, "disc number", header->device, "^CD-\\d+/\\d+ *\\z",
               "it should be like CD-1/1");
    CHECK_TEXT(SEVERITY_WARNING, "list of peripherals", header->peripherals, "^[A-Z]+ *\\z",
               "it should be letters such as J, padded with spaces");
    CHECK_TEXT(SEVERITY_WARNING, "title", header->title, "^[ -~]*[!-~][ -~]*\\z",
               "it should be ASCII, padded with spaces");
}

static gboolean has_block(const guint8 *start, const guint8 *block)
{
    const guint8 *at = start + DN_DISC_AREA_BLOCKS_OFFSET;
    /* Every block starts with the same branch. */
    for (; at < start + DN_DISC_HEADER_MIN_SIZE && memcmp(at, block, sizeof(guint32)) == 0;
         at += DN_DISC_AREA_BLOCK_SIZE)
        if (memcmp(at, block, DN_DISC_AREA_BLOCK_SIZE) == 0)
            return TRUE;
    return FALSE;
}

static void check_area_blocks(Check *check, const DnDiscHeader *header, const guint8 *start)
{
    for (gsize i = 0; i < sizeof header->areas; i++) {
        guint8 block[DN_DISC_AREA_BLOCK_SIZE];
        if (header_area_block(header->areas[i], block) && !has_block(start, block))
            BROKEN("area-block", "the header names area %c, but has no area block for it at 0x%X",
                   header->areas[i], DN_DISC_AREA_BLOCKS_OFFSET);
    }
}

static void check_boot_code(Check *check, const guint8 *code, const char *sha256)
{
    static const guint8 absent[DN_DISC_BOOT_CODE_SIZE];
    if (boot_code_matches(code, sha256))
        check_report(check, SEVERITY_NOTE, "has-boot-code",
                     "the disc carries Sega's boot code, which a retail BIOS demands");
    else if (memcmp(code, absent, sizeof absent) == 0)
        check_report(check, SEVERITY_NOTE, "no-boot-code",
                     "the disc has no Sega boot code: Dione's boot ROM starts it, a retail BIOS "
                     "will not (see 'dione boot-code')");
    else
        BROKEN("boot-code", "the boot code at 0x%X is not Sega's, or is damaged",
               DN_DISC_BOOT_CODE_OFFSET);
}

void check_header(Check *check, const char *boot_code_sha256)
{
    guint8 start[DN_DISC_HEADER_MIN_SIZE];
    DnDiscHeader header;
    if (!disc_image_read(check->image, 0, start, sizeof start) ||
        memcmp(start, DN_DISC_HARDWARE_ID, sizeof header.hardware) != 0) {
        BROKEN("hardware-id", "the disc does not begin with '%s', so it is no Saturn disc",
               DN_DISC_HARDWARE_ID);
        return;
    }
    memcpy(&header, start, sizeof header);
    check_texts(check, &header);
    check_area_blocks(check, &header, start);
    check_boot_code(check, start + DN_DISC_BOOT_CODE_OFFSET, boot_code_sha256);

    guint32 size = GUINT32_FROM_BE(header.size);
    check->load_address = GUINT32_FROM_BE(header.first_read_address);
    if (size < DN_DISC_HEADER_MIN_SIZE || size > DN_DISC_HEADER_MAX_SIZE || size % 4 != 0)
        BROKEN("header-size",
               "the header gives its size as 0x%X; it must be a multiple of 4 from "
               "0x%X to 0x%X",
               size, DN_DISC_HEADER_MIN_SIZE, DN_DISC_HEADER_MAX_SIZE);
    else
        check->header_size = size;
}
