/* Reads the files that test_files.c puts beside it: NOISE, in which byte n is noise(n), and many.
 */
#include "assets.h"
#include "saturn/field.h"
#include <dn/dn.h>
#include <string.h>

#define SPARE_VRAM ((volatile uint16_t *)0x25C70000)

static DnFile file;

static void check(const uint8_t *bytes, uint32_t offset, uint32_t size)
{
    for (uint32_t i = 0; i < size; i++)
        DN_ASSERT(bytes[i] == (uint8_t)((offset + i) * 2654435761U >> 24), "byte %u", offset + i);
}

static void find_by_name(void)
{
    char name[] = NOISE_FILE;
    DN_CHECK(dn_file_find(name, &file));
    for (char *letter = name; *letter; letter++)
        *letter |= *letter >= 'A' && *letter <= 'Z' ? 'a' - 'A' : 0;
    DnFile same;
    DN_CHECK(dn_file_find(name, &same));
    DN_ASSERT(same.sector == file.sector && same.size == file.size);
    name[strlen(name) - 1] = '\0';
    DN_ASSERT(dn_file_find(name, &same) == DN_ERR_NOT_FOUND);
    DN_ASSERT(dn_file_find("", &same) == DN_ERR_NOT_FOUND);

    void *data;
    uint32_t size;
    DN_CHECK(dn_file_load(SMALL_239_FILE, NULL, &data, &size));
    DN_ASSERT(size == 3 && memcmp(data, "239", 3) == 0);
    DN_CHECK(dn_file_load(SMALL_0_FILE, NULL, &data, &size));
    DN_ASSERT(size == 1 && memcmp(data, "0", 1) == 0);
    DN_ASSERT(dn_file_load(NOISE_FILE, dn_arena_frame(), &data, NULL) == DN_ERR_NO_RAM);
}

static uint8_t *load_whole(void)
{
    void *data;
    DN_CHECK(dn_file_find(NOISE_FILE, &file));
    uint32_t start = dn_field_count();
    DN_CHECK(dn_file_load(NOISE_FILE, dn_arena_scene(DN_RAM_LOW), &data, NULL));
    dn_log("fields for the whole file: %u", dn_field_count() - start);
    check(data, 0, file.size);
    return data;
}

static void read_parts(uint8_t *buffer)
{
    DN_CHECK(dn_file_read(file, 2047, buffer + 1, 9000));
    check(buffer + 1, 2047, 9000);
    DN_CHECK(dn_file_read(file, 2, (void *)(SPARE_VRAM + 1), 9000));
    for (int i = 0; i < 4500; i++)
        ((uint16_t *)buffer)[i] = SPARE_VRAM[1 + i];
    check(buffer, 2, 9000);
}

/* The reader has filled the drive's buffer before the other read needs some of it. */
static void read_beside_a_reader(uint8_t *buffer)
{
    static DnReader reader;
    DN_CHECK(dn_reader_open(&reader, file, 0, file.size));
    for (int field = 0; field < 100; field++)
        dn_field_wait();
    read_parts(buffer);
    DN_CHECK(dn_reader_read(&reader, NULL, 150000));
    DN_CHECK(dn_reader_read(&reader, buffer, 100000));
    check(buffer, 150000, 100000);
    dn_reader_close(&reader);
}

static void load_while_drawing(uint8_t *buffer)
{
    DnLoad load;
    dn_load_start(&load, file, 100, buffer, 200000);
    int frames = 0, halfway = 0;
    uint32_t start = dn_field_count();
    for (; dn_load_result(&load) == DN_BUSY; frames++) {
        dn_frame_end(dn_frame_begin());
        halfway += dn_load_progress(&load) < DN_FIXED_HALF;
    }
    dn_log("frames: %d, to halfway: %d, fields: %u", frames, halfway, dn_field_count() - start);
    DN_CHECK(dn_load_result(&load));
    check(buffer, 100, 200000);
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    find_by_name();
    uint8_t *buffer = load_whole();
    read_beside_a_reader(buffer);
    load_while_drawing(buffer);
    dn_vdp2_set_back_colour(DN_RGB(0, 31, 0));
    for (;;)
        dn_frame_end(dn_frame_begin());
}
