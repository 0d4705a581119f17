/* VDP2's access patterns, against the rules restated here in the manual's own form. */
#include "saturn/vdp2_cycles.h"

#include <glib.h>

enum { NO_NAMES = -1 };

typedef struct Layer {
    bool shown;
    int name_bank; /* NO_NAMES: a 512x256 bitmap. */
    int character_bank, depth, reduction;
} Layer;

typedef struct Screen {
    Layer layers[4];
    bool high_resolution;
    int rotation_bank; /* Of RBG0's characters, from 1; 0: none. */
} Screen;

static DnVdp2Registers registers_for(const Screen *screen)
{
    DnVdp2Registers registers = { .tvmd = screen->high_resolution ? 2 : 0, .ramctl = 0x1300 };
    if (screen->rotation_bank) {
        registers.bgon = 0x10;
        registers.ramctl |= 3 << 2 * (screen->rotation_bank - 1);
    }
    for (int n = 0; n < 4; n++) {
        const Layer *layer = &screen->layers[n];
        bool bitmap = layer->name_bank == NO_NAMES;
        registers.bgon |= layer->shown << n;
        if (n < 2) {
            registers.chctla |= (layer->depth << 4 | bitmap << 1) << 8 * n;
            registers.zmctl |= layer->reduction << 8 * n;
        } else {
            registers.chctlb |= layer->depth << (4 * n - 7);
        }
        if (bitmap)
            registers.mpofn |= layer->character_bank << 4 * n;
        else /* Eight pages of two-word names to a bank. */
            registers.mpn[n][0] = registers.mpn[n][1] = 0x0808 * layer->name_bank;
    }
    return registers;
}

static bool plan(const Screen *screen, DnVdp2Registers *registers)
{
    uint8_t banks[4];
    for (int n = 0; n < 4; n++)
        banks[n] = 1 << screen->layers[n].character_bank;
    *registers = registers_for(screen);
    return dn_vdp2_plan_cycles(registers, banks);
}

/* The numbers of the slots that hold `code`, as digits. */
static char *slots_of(const Screen *screen, uint32_t pattern, unsigned code)
{
    GString *slots = g_string_new("");
    for (int slot = 0; slot < (screen->high_resolution ? 4 : 8); slot++) {
        if ((pattern >> (28 - 4 * slot) & 15) == code)
            g_string_append_c(slots, (char)('0' + slot));
    }
    return g_string_free(slots, FALSE);
}

static void assert_legal(const Screen *screen, const DnVdp2Registers *registers)
{
    static const char *const allowed[2][8] = {
        { "0124567", "0123567", "012367", "01237", "0123", "123", "23", "3" },
        { "012", "123", "023", "013" },
    };
    unsigned name_banks = 0;
    for (int n = 0; n < 4; n++) {
        const Layer *layer = &screen->layers[n];
        if (!layer->shown)
            continue;
        g_autofree char *characters =
            slots_of(screen, registers->cyc[layer->character_bank], 4 + n);
        g_assert_cmpuint(strlen(characters), ==, 1 << layer->depth << layer->reduction);
        g_assert_cmpint(layer->character_bank + 1, !=, screen->rotation_bank);
        if (layer->name_bank == NO_NAMES)
            continue;
        g_autofree char *names = slots_of(screen, registers->cyc[layer->name_bank], n);
        g_assert_cmpuint(strlen(names), ==, 1 << layer->reduction);
        g_assert_cmpint(layer->name_bank + 1, !=, screen->rotation_bank);
        g_assert_cmpuint(strspn(characters, allowed[screen->high_resolution][names[0] - '0']), ==,
                         strlen(characters));
        name_banks |= 1 << layer->name_bank;
    }
    g_assert_true((name_banks & 5) != 5 && (name_banks & 10) != 10);
}

static void test_random_screens(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    int planned = 0;
    for (int i = 0; i < 20000; i++) {
        Screen screen = { .high_resolution = i % 4 == 0,
                          .rotation_bank = i % 3 ? 0 : g_rand_int_range(random, 1, 5) };
        for (int n = 0; n < 4; n++) {
            screen.layers[n] = (Layer){ .shown = g_rand_int_range(random, 0, 3) };
            screen.layers[n].name_bank = g_rand_int_range(random, n < 2 ? NO_NAMES : 0, 4);
            screen.layers[n].character_bank = g_rand_int_range(random, 0, 4);
            screen.layers[n].depth = g_rand_boolean(random);
            screen.layers[n].reduction = n < 2 && g_rand_int_range(random, 0, 4) == 0;
        }
        DnVdp2Registers registers;
        if (plan(&screen, &registers)) {
            assert_legal(&screen, &registers);
            planned++;
        }
    }
    g_assert_cmpint(planned, >, 4000);
}

/* A layer of cells for each pair of banks and each depth; form 0 is hidden. */
enum { FORMS = 1 + 4 * 4 * 2 };

static Layer layer_of_form(int form)
{
    return form-- ? (Layer){ true, form % 4, form / 4 % 4, form / 16, 0 } : (Layer){ 0 };
}

/* Enough reads in each bank, and names where they may be. */
static bool might_fit(const Screen *screen)
{
    int reads[4] = { 0 };
    unsigned name_banks = 0;
    for (const Layer *layer = screen->layers; layer < screen->layers + 4; layer++) {
        reads[layer->name_bank] += layer->shown;
        reads[layer->character_bank] += layer->shown << layer->depth;
        name_banks |= layer->shown << layer->name_bank;
    }
    for (int bank = 0; bank < 4; bank++) {
        if (reads[bank] > (bank + 1 == screen->rotation_bank ? 0 : screen->high_resolution ? 4 : 8))
            return false;
    }
    return !(name_banks & name_banks >> 2);
}

static void check_in_each_mode(Screen screen)
{
    for (int mode = 0; mode < 4; mode++) {
        screen.high_resolution = mode & 1;
        screen.rotation_bank = mode & 2;
        DnVdp2Registers registers;
        bool planned = might_fit(&screen) && plan(&screen, &registers);
        if (planned)
            assert_legal(&screen, &registers);
        /* With eight reads a bank, the order of slots is never what rules a set out. */
        g_assert_true(screen.high_resolution || planned == might_fit(&screen));
    }
}

/* Layers of these depths are interchangeable, so their order is left out. */
static void test_every_set_of_cell_layers(void)
{
    for (int a = 0; a < FORMS; a++) {
        for (int b = a; b < FORMS; b++) {
            for (int c = b; c < FORMS; c++) {
                for (int d = c; d < FORMS; d++)
                    check_in_each_mode(
                        (Screen){ .layers = { layer_of_form(a), layer_of_form(b), layer_of_form(c),
                                              layer_of_form(d) } });
            }
        }
    }
}

static void test_full_banks(void)
{
    const Layer small = { true, 0, 0, 0, 0 };
    const Layer deep = { true, 0, 2, 1, 0 };
    const Screen fitting[] = { { .layers = { small, small, small, small } },
                               { .layers = { deep, deep, deep, deep } },
                               { .layers = { small, small }, .high_resolution = true } };
    DnVdp2Registers registers;
    for (gsize i = 0; i < G_N_ELEMENTS(fitting); i++) {
        g_assert_true(plan(&fitting[i], &registers));
        assert_legal(&fitting[i], &registers);
    }
    g_assert_false(
        plan(&(Screen){ .layers = { { true, 0, 0, 1, 0 }, small, small, small } }, &registers));
}

static void test_each_rule_fires(void)
{
    const Layer layer = { true, 0, 2, 1, 0 };
    const struct {
        Screen screen;
        uint32_t patterns[4];
        const char *rule;
    } cases[] = {
        { { .layers = { layer } }, { 0x0FFFFFFF, ~0U, 0x44FFFFFF, ~0U }, NULL },
        { { .layers = { layer } }, { ~0U, 0x0FFFFFFF, 0x44FFFFFF, ~0U }, "too few name" },
        { { .layers = { layer } }, { 0x0FFFFFFF, ~0U, 0x4FFFFFFF, ~0U }, "too few character" },
        { { .layers = { layer } }, { 0x0FFFFFFF, ~0U, 0x4FF4FFFF, ~0U }, "out of step" },
        { { .layers = { layer } }, { 0x0FFFFFFE, ~0U, 0x44FFFFFF, ~0U }, "CPU slots" },
        { { .layers = { layer }, .rotation_bank = 3 },
          { 0x0FFFFFFF, ~0U, 0x44FFFFFF, ~0U },
          "RBG0" },
        { { .layers = { layer }, .high_resolution = true },
          { 0x0FFFFFFF, ~0U, 0xFFFF44FF, ~0U },
          "too few character" },
        { { .layers = { layer, { true, 2, 2, 0, 0 } } },
          { 0x0FFFFFFF, ~0U, 0x4415FFFF, ~0U },
          "both A0 and B0" },
        { { .layers = { { true, 0, 2, 1, 1 }, [2] = { true, 0, 0, 0, 0 } } },
          { 0x0026FFFF, ~0U, 0x444F4FFF, ~0U },
          "rules out" },
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        DnVdp2Registers registers = registers_for(&cases[i].screen);
        memcpy(registers.cyc, cases[i].patterns, sizeof registers.cyc);
        const char *rule = dn_vdp2_broken_rule(&registers);
        if (!rule || !cases[i].rule || !strstr(rule, cases[i].rule))
            g_assert_cmpstr(rule, ==, cases[i].rule);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cycles/random-screens", test_random_screens);
    g_test_add_func("/cycles/every-set-of-cell-layers", test_every_set_of_cell_layers);
    g_test_add_func("/cycles/full-banks", test_full_banks);
    g_test_add_func("/cycles/each-rule-fires", test_each_rule_fires);
    return g_test_run();
}
