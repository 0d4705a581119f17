/* Squared slivers must be quicker for VDP1, and lie where they did. */
#include "emulator/vdp1_list.h"
#include "gfx/level/slivers.h"

#include <stdbool.h>

enum { THICKNESS = 3 };

static double cycles(DnCommand command)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(ListedCommand));
    g_array_append_val(list, ((ListedCommand){ .command = command }));
    return vdp1_list_time(list).emulated;
}

static DnCommand squared(DnCommand command)
{
    dn_square_slivers(&command, 1, THICKNESS);
    return command;
}

/* A floor's or a wall's cell, nearly edge on, with any corner first. */
static DnCommand random_sliver(DnPoint wanted[4])
{
    int width = g_test_rand_int_range(30, 90), shear = g_test_rand_int_range(30, 90);
    int rise = g_test_rand_int_range(1, THICKNESS + 1), first = g_test_rand_int_range(0, 4);
    const int along[4] = { 0, width, width + shear, shear }, across[4] = { 0, 0, rise, rise };
    bool is_wall = g_test_rand_bit();
    DnCommand command = { DN_CMD_POLYGON, .mode = DN_MODE_UNTEXTURED };
    for (int i = 0; i < 4; i++) {
        int16_t at = (int16_t)along[i], up = (int16_t)across[i];
        int16_t end = (int16_t)(i == 1 || i == 2 ? width + shear : 0);
        command.corners[(first + i) % 4] = is_wall ? (DnPoint){ up, at } : (DnPoint){ at, up };
        wanted[i] = is_wall ? (DnPoint){ up, end } : (DnPoint){ end, up };
    }
    return command;
}

static void slivers_become_their_bounds(void)
{
    for (int round = 0; round < 200; round++) {
        DnPoint wanted[4];
        DnCommand before = random_sliver(wanted), after = squared(before);
        g_assert_cmpfloat(cycles(after), <, cycles(before) / 2);
        for (int i = 0; i < 4; i++) {
            int found = 0;
            for (int j = 0; j < 4; j++)
                found += after.corners[j].x == wanted[i].x && after.corners[j].y == wanted[i].y;
            g_assert_cmpint(found, ==, 1);
        }
    }
}

static void other_quads_stay(void)
{
    static const DnCommand others[] = {
        { .corners = { { 0, 0 }, { 60, 0 }, { 100, THICKNESS + 1 }, { 40, THICKNESS + 1 } } },
        { .corners = { { 0, 0 }, { 60, 0 }, { 66, 2 }, { 6, 2 } } }, /* It is quick already. */
    };
    for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
        DnCommand after = squared(others[i]);
        g_assert_cmpmem(after.corners, sizeof after.corners, others[i].corners,
                        sizeof after.corners);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/slivers/squared", slivers_become_their_bounds);
    g_test_add_func("/slivers/others", other_quads_stay);
    return g_test_run();
}
