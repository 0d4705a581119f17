/*
 * Counts its own runs in saves of several sizes, checking what the run before wrote, and then
 * shows the count as the red of a green screen, for a test that cannot read the log.
 */
#include <dn/dn.h>
#include <dn/save.h>
#include <stdio.h>
#include <string.h>

#ifndef DEVICE
#define DEVICE DN_SAVE_INTERNAL
#endif

/* With the header, 800 bytes would need 15 blocks, whose list ends exactly with the first. */
static const uint32_t sizes[] = { 4, 67, 800, 3000 };

static uint8_t pattern(uint32_t runs, uint32_t index)
{
    return (uint8_t)(index ? index * 37 + runs : runs);
}

static uint32_t count_run(uint32_t size)
{
    static uint8_t data[3000];
    char name[9];
    snprintf(name, sizeof name, "SIZE%u", size % 10000);
    const DnSaveDesc desc = { name, "Dione test", .version = 1, .device = DEVICE };

    DnSaveInfo info;
    DnResult result = dn_save_read(&desc, data, sizeof data, &info);
    uint32_t runs = 0;
    if (result != DN_ERR_NOT_FOUND) {
        DN_CHECK(result);
        DN_ASSERT(info.size == size && !info.other_copy_damaged);
        runs = data[0];
        for (uint32_t i = 0; i < size; i++)
            DN_ASSERT(data[i] == pattern(runs, i));
    }
    for (uint32_t i = 0; i < size; i++)
        data[i] = pattern(runs + 1, i);
    DN_CHECK(dn_save_write(&desc, data, size));
    return runs + 1;
}

#ifdef FOR_EVER
static void save_for_ever(void)
{
    static const DnSaveDesc desc = { .name = "FOR_EVER" };
    static uint32_t data[2000];
    if (dn_save_read(&desc, data, sizeof data, NULL) == DN_OK) {
        dn_log("found %u", data[0]);
        dn_exit(0);
    }
    dn_frame_end(dn_frame_begin());
    for (;;) {
        dn_log("saving %u", ++data[0]);
        DN_CHECK(dn_save_write(&desc, data, sizeof data));
    }
}
#endif

int main(void)
{
    DN_CHECK(dn_init(NULL));
#ifdef FOR_EVER
    save_for_ever();
#endif
    DnSaveSpace space;
    DnResult result = dn_save_space(DEVICE, 100, &space);
    dn_log("%s, %u free blocks of %u", dn_result_name(result), space.free_blocks, space.block_size);
    if (result == DN_ERR_SAVE_UNFORMATTED)
        DN_CHECK(dn_save_format(DEVICE));

    uint32_t runs = count_run(sizes[0]);
    for (size_t i = 1; i < DN_COUNT_OF(sizes); i++)
        DN_ASSERT(count_run(sizes[i]) == runs);
    dn_log("run number %u", runs);

    dn_vdp2_set_back_colour(DN_RGB(runs, 31, 0));
    for (;;)
        dn_frame_end(dn_frame_begin());
}
