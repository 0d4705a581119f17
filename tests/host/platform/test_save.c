/* The engine's saves on the boot ROM's backup library, over a memory whose power can be cut. */
// NOLINTBEGIN(bugprone-suspicious-include)
#include "bootrom/backup_file.c"
#include "bootrom/backup_library.c"
#include "storage/save.c"
#include "storage/save_image.c"
// NOLINTEND(bugprone-suspicious-include)

#include "base/lifetimes.h"
#include <glib.h>

enum { INTERNAL_SIZE = 0x8000, CARTRIDGE_SIZE = 0x80000, OTHERS = 5, SAVE_MAX = 1800 };

static struct {
    uint8_t internal[INTERNAL_SIZE];
    uint8_t cartridge[CARTRIDGE_SIZE];
    bool has_cartridge, reset_disabled;
    int64_t writes_left; /* Later ones are lost. */
} machine;

static GRand *rng;
static const DnSaveDesc game = { .name = "TEST", .comment = "A long comment", .version = 3 };

bool backup_medium_find(uint32_t device, BackupMedium *medium)
{
    *medium = device == 0 ? (BackupMedium){ (uintptr_t)machine.internal, 512, 64 }
                          : (BackupMedium){ (uintptr_t)machine.cartridge, 1024, 512 };
    return device == 0 || (device == 1 && machine.has_cartridge);
}

static uint8_t *byte_at(const BackupMedium *medium, uint32_t offset)
{
    g_assert(offset < medium->blocks * medium->block_size);
    return (uint8_t *)medium->base + offset;
}

uint8_t backup_medium_get(const BackupMedium *medium, uint32_t offset)
{
    return *byte_at(medium, offset);
}

void backup_medium_put(const BackupMedium *medium, uint32_t offset, uint8_t value)
{
    if (machine.writes_left-- > 0)
        *byte_at(medium, offset) = value;
}

const DnBackupLibrary *dn_backup_open(DnBackupMemory *memory)
{
    machine.reset_disabled = true;
    memory->devices[0].unit = 1;
    memory->devices[1].unit = machine.has_cartridge ? 2 : 0;
    return &backup_library;
}

void dn_backup_close(void)
{
    machine.reset_disabled = false;
}

DnResult dn_smpc_read_clock(DnSmpcClock *clock)
{
    *clock = (DnSmpcClock){ .year = 1996, .month = 3, .day = 2, .hour = 13, .minute = 5 };
    return DN_OK;
}

typedef struct Bytes {
    uint32_t size;
    uint8_t data[SAVE_MAX];
} Bytes;

static Bytes any_bytes(uint32_t size)
{
    Bytes bytes = { .size = size };
    for (uint32_t i = 0; i < size; i++)
        bytes.data[i] = (uint8_t)g_rand_int(rng);
    return bytes;
}

static void start_blank(void)
{
    memset(&machine, 0xA5, sizeof machine);
    machine.has_cartridge = machine.reset_disabled = false;
    machine.writes_left = INT64_MAX;
}

static void start_formatted(void)
{
    start_blank();
    g_assert_cmpint(dn_save_format(DN_SAVE_INTERNAL), ==, DN_OK);
}

static DnBackupFile other_file(int index, uint32_t size)
{
    DnBackupFile file = { .size = size };
    g_snprintf(file.name, sizeof file.name, "OTHER_%05d", index);
    return file;
}

static void write_other(int index, const Bytes *bytes)
{
    DnBackupFile file = other_file(index, bytes->size);
    g_assert_cmpint(backup_library.write(0, &file, bytes->data, 1), ==, DN_BACKUP_OK);
}

/* Leaves only small gaps free, so that a save's blocks are scattered between others'. */
static void fill_with_gaps(Bytes others[OTHERS])
{
    for (int i = 0; i < OTHERS; i++) {
        Bytes gap = any_bytes(g_rand_int_range(rng, 700, 900));
        others[i] = any_bytes(g_rand_int_range(rng, 0, SAVE_MAX));
        write_other(OTHERS + i, &gap);
        write_other(i, &others[i]);
    }
    DnBackupStatus status;
    backup_library.status(0, 1, &status);
    DnBackupFile filler = other_file(2 * OTHERS, status.free_size);
    g_assert_cmpint(backup_library.write(0, &filler, machine.cartridge, 1), ==, DN_BACKUP_OK);
    for (int i = 0; i < OTHERS; i++)
        g_assert_cmpint(backup_library.remove(0, other_file(OTHERS + i, 0).name), ==, DN_BACKUP_OK);
}

static void assert_others_whole(const Bytes others[OTHERS])
{
    for (int i = 0; i < OTHERS; i++)
        g_assert_cmpint(backup_library.verify(0, other_file(i, 0).name, others[i].data), ==, 0);
}

static bool save_is(const DnSaveDesc *desc, const Bytes *expected)
{
    Bytes found;
    DnSaveInfo info;
    DnResult result = dn_save_read(desc, found.data, sizeof found.data, &info);
    if (!expected)
        return result == DN_ERR_NOT_FOUND;
    return result == DN_OK && info.size == expected->size &&
           memcmp(found.data, expected->data, sizeof found.data) == 0;
}

static void save(const Bytes *bytes)
{
    g_assert_cmpint(dn_save_write(&game, bytes->data, bytes->size), ==, DN_OK);
}

/* Cuts the power after each write in turn, then lets the save finish. */
static void cut_every_write(const Bytes *old, const Bytes *new, const Bytes others[OTHERS])
{
    g_autofree uint8_t *before = g_memdup2(machine.internal, INTERNAL_SIZE);
    for (int64_t writes = 0;; writes++) {
        memcpy(machine.internal, before, INTERNAL_SIZE);
        machine.writes_left = writes;
        DnResult result = dn_save_write(&game, new->data, new->size);
        bool finished = machine.writes_left >= 0;
        machine.writes_left = INT64_MAX;

        g_assert_true(save_is(&game, finished ? new : old));
        g_assert_cmpint(result == DN_OK, ==, finished);
        assert_others_whole(others);
        if (writes % 97 == 0) {
            save(new);
            g_assert_true(save_is(&game, new));
        }
        if (finished)
            return;
    }
}

static void test_power_cut(void)
{
    static const uint32_t sizes[] = { 100, 0, 1000, 7, 300 };
    Bytes others[OTHERS], old;
    start_formatted();
    fill_with_gaps(others);
    for (size_t i = 0; i < G_N_ELEMENTS(sizes); i++) {
        Bytes new = any_bytes(sizes[i]);
        cut_every_write(i ? &old : NULL, &new, others);
        old = new;
    }
    g_assert_cmpint(backup_library.verify(0, other_file(2 * OTHERS, 0).name, machine.cartridge), ==,
                    DN_BACKUP_OK);
}

static void test_power_cut_while_deleting(void)
{
    Bytes first = any_bytes(10), second = any_bytes(10);
    start_formatted();
    save(&first);
    save(&second);
    machine.writes_left = 1;
    dn_save_delete(&game);
    machine.writes_left = INT64_MAX;
    g_assert_true(save_is(&game, &second));
    g_assert_cmpint(dn_save_delete(&game), ==, DN_OK);
    g_assert_cmpint(dn_save_delete(&game), ==, DN_ERR_NOT_FOUND);
}

static void test_every_size_on_both_devices(void)
{
    start_formatted();
    DnSaveDesc desc = { .name = "SIZES", .device = DN_SAVE_CARTRIDGE };
    g_assert_cmpint(dn_save_write(&desc, "", 1), ==, DN_ERR_SAVE_NO_DEVICE);
    machine.has_cartridge = true;
    g_assert_cmpint(dn_save_format(DN_SAVE_CARTRIDGE), ==, DN_OK);
    for (uint32_t size = 0; size < 1100; size++) {
        Bytes bytes = any_bytes(size);
        desc.device = size % 3 ? DN_SAVE_INTERNAL : DN_SAVE_CARTRIDGE;
        g_assert_cmpint(dn_save_write(&desc, bytes.data, size), ==, DN_OK);
        g_assert_true(save_is(&desc, &bytes));
    }
    g_assert_false(machine.reset_disabled);
    g_assert_cmpuint(dn_arena_used(dn_arena_scene(DN_RAM_LOW)), ==, 0);
}

static void test_layout(void)
{
    start_formatted();
    save(&(Bytes){ .size = 10 });
    g_autoptr(GDateTime) from = g_date_time_new_utc(1980, 1, 1, 0, 0, 0);
    g_autoptr(GDateTime) to = g_date_time_new_utc(1996, 3, 2, 13, 5, 0);
    uint32_t date = GUINT32_TO_BE(g_date_time_difference(to, from) / G_TIME_SPAN_MINUTE);
    g_assert_cmpmem(machine.internal + 48, 16, "BackUpRam Format", 16);
    g_assert_cmpmem(machine.internal + 128, 26, "\x80\0\0\0TEST_____DA\1A long com", 26);
    g_assert_cmpmem(machine.internal + 128 + 26, 4, &date, 4);
    g_assert_cmpmem(machine.internal + 128 + 30, 8, "\0\0\0\36\0\3\0\0", 8);
}

static void test_never_formats_unasked(void)
{
    start_blank();
    machine.writes_left = 0;
    g_assert_cmpint(dn_save_write(&game, "", 1), ==, DN_ERR_SAVE_UNFORMATTED);
    g_assert_cmpint(dn_save_read(&game, NULL, 0, NULL), ==, DN_ERR_SAVE_UNFORMATTED);
    g_assert_cmpint(machine.writes_left, ==, 0);
    start_formatted();
    g_assert_cmpint(dn_save_format(DN_SAVE_INTERNAL), ==, DN_ERR_STATE);
}

static void test_full(void)
{
    Bytes bytes = any_bytes(200);
    DnSaveSpace space;
    start_formatted();
    save(&bytes);
    save(&bytes);
    g_assert_cmpint(dn_save_space(DN_SAVE_INTERNAL, 200, &space), ==, DN_OK);
    g_assert_cmpuint(space.free_blocks + space.needed_blocks, ==, 510);
    g_assert_cmpint(dn_save_write(&game, machine.cartridge, 29400), ==, DN_ERR_SAVE_FULL);
    g_assert_cmpint(dn_save_write(&game, machine.cartridge, 40000), ==, DN_ERR_SAVE_FULL);
    g_assert_true(save_is(&game, &bytes));
    g_assert_cmpint(backup_library.list(0, "TEST", 0, NULL), ==, -2);
}

static void test_versions_and_names(void)
{
    start_formatted();
    save(&(Bytes){ .size = 8 });
    char data[8] = "kept";
    DnSaveInfo info;
    g_assert_cmpint(dn_save_read(&game, data, 7, NULL), ==, DN_ERR_SAVE_VERSION);
    g_assert_cmpint(dn_save_read(&(DnSaveDesc){ .name = "TEST" }, data, 8, &info), ==,
                    DN_ERR_SAVE_VERSION);
    g_assert_true(info.version == 3 && info.size == 8 && strcmp(data, "kept") == 0);
    g_assert_true(save_is(&(DnSaveDesc){ .name = "TES" }, NULL));

    const char *bad_names[] = { NULL, "", "test", "TEST_", "NINE_LONG", "A B" };
    for (size_t i = 0; i < G_N_ELEMENTS(bad_names); i++)
        g_assert_cmpint(dn_save_write(&(DnSaveDesc){ .name = bad_names[i] }, "", 1), ==,
                        DN_ERR_ARGUMENT);
}

/* Whichever byte goes bad, a read gives one of the last two saves, and others come to no harm. */
static void test_damage(void)
{
    Bytes first = any_bytes(150), second = any_bytes(150), other = any_bytes(99);
    start_formatted();
    save(&first);
    save(&second);
    write_other(0, &other);
    g_autofree uint8_t *before = g_memdup2(machine.internal, INTERNAL_SIZE);
    int fallbacks = 0;
    for (int offset = 2 * 64; offset < 10 * 64; offset++) {
        memcpy(machine.internal, before, INTERNAL_SIZE);
        machine.internal[offset] ^= 1 << g_rand_int_range(rng, 0, 7);
        fallbacks += save_is(&game, &first);
        g_assert_true(save_is(&game, &second) || save_is(&game, &first));
        DnResult result = dn_save_write(&game, other.data, other.size);
        g_assert_true(result == DN_ERR_SAVE_DAMAGED || save_is(&game, &other));
        g_assert_cmpint(backup_library.verify(0, other_file(0, 0).name, other.data), ==, 0);
    }
    g_assert_cmpint(fallbacks, >=, 150);

    memcpy(machine.internal, before, INTERNAL_SIZE);
    machine.internal[2 * 64 + 34] = machine.internal[6 * 64 + 34] = 0xFF; /* Both block lists. */
    g_assert_cmpint(dn_save_read(&game, first.data, 150, NULL), ==, DN_ERR_SAVE_DAMAGED);
    save(&second);
    g_assert_true(save_is(&game, &second));
}

int main(int argc, char **argv)
{
    static uint64_t low_ram[0x4000];
    dn_lifetimes_set_memory(DN_RAM_LOW, low_ram, sizeof low_ram);
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GRand) seeded = g_rand_new_with_seed(1);
    rng = seeded;
    g_test_add_func("/save/layout", test_layout);
    g_test_add_func("/save/every-size-on-both-devices", test_every_size_on_both_devices);
    g_test_add_func("/save/power-cut", test_power_cut);
    g_test_add_func("/save/power-cut-while-deleting", test_power_cut_while_deleting);
    g_test_add_func("/save/never-formats-unasked", test_never_formats_unasked);
    g_test_add_func("/save/full", test_full);
    g_test_add_func("/save/versions-and-names", test_versions_and_names);
    g_test_add_func("/save/damage", test_damage);
    return g_test_run();
}
