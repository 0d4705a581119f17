/* The frame loop: rates, the fixed step, late frames, and the debug checks of lists. */
#include "support/console.h"

enum { TICKS_PER_SECOND = 30, STRETCH = 36, SETTLING = 12 };

typedef struct Stretch {
    guint fewest_fields, most_fields;
    double ticks_per_field;
} Stretch;

static double game_time(const Run *run, const RunFrame *frame)
{
    return frame->stats.counters[run_counter(run, "ticks")] +
           frame->stats.counters[run_counter(run, "blend")] / 65536.0;
}

/* The frames of one stretch of the script, once its change has reached the screen. */
static Stretch measure(const Run *run, guint index)
{
    Stretch stretch = { .fewest_fields = G_MAXUINT };
    const RunFrame *first = NULL;
    const RunFrame *last = NULL;
    for (guint i = 0; i < run->frames->len; i++) {
        const RunFrame *frame = run_frame(run, i);
        if (frame->field < index * STRETCH + SETTLING || frame->field >= (index + 1) * STRETCH)
            continue;
        stretch.fewest_fields = MIN(stretch.fewest_fields, frame->stats.fields);
        stretch.most_fields = MAX(stretch.most_fields, frame->stats.fields);
        if (last)
            g_assert_cmpuint(frame->field - last->field, ==, frame->stats.fields);
        first = first ? first : frame;
        last = frame;
    }
    g_assert_true(first != last);
    stretch.ticks_per_field =
        (game_time(run, last) - game_time(run, first)) / (last->field - first->field);
    return stretch;
}

static void test_rates(gconstpointer is_pal)
{
    g_autoptr(Run) run =
        play(&(Play){ "pace", .script = "36 press y\n72 press z\n108 hold x\n116 press c\n",
                      .run = { .fields = 4 * STRETCH, .pal = is_pal != NULL } });
    const guint rates[] = { 1, 2, 3, 1 }; /* The last with the slave busy throughout. */
    for (guint i = 0; i < G_N_ELEMENTS(rates); i++) {
        Stretch stretch = measure(run, i);
        g_assert_cmpuint(stretch.fewest_fields, ==, rates[i]);
        g_assert_cmpuint(stretch.most_fields, ==, rates[i]);
        g_assert_cmpfloat_with_epsilon(stretch.ticks_per_field,
                                       TICKS_PER_SECOND / (is_pal ? 50.0 : 60.0), 1e-4);
    }
}

static void test_late_frames_are_held_whole(void)
{
    g_autoptr(GString) script = g_string_new("0 hold a\n");
    for (int field = 1; field < 3 * STRETCH; field++) {
        g_string_append_printf(script, "%d shot\n", field);
        if (field % STRETCH == 0)
            g_string_append(script, field == STRETCH ? "+0 release\n+0 hold b\n" : "+0 release\n");
    }
    g_autoptr(Run) run = play(&(Play){ "pace", .script = script->str, .run.fields = 3 * STRETCH });

    /* The polygon is drawn last, and shows the same frame number as VDP2 does below it. */
    for (guint i = 0; i < run->shots->len; i++) {
        GdkPixbuf *picture = shot_picture(run, i);
        g_assert_cmpuint(count_pixels(picture, pixel_at(picture, 0, 223)), ==, 320 * 224);
    }
    for (guint i = 0; i < 2; i++) {
        Stretch late = measure(run, i);
        g_assert_cmpuint(late.fewest_fields, >=, 3);
        g_assert_cmpfloat_with_epsilon(late.ticks_per_field, 0.5, 0.06);
    }
    g_assert_cmpuint(measure(run, 2).most_fields, ==, 1);
}

static const char *const rules[] = {
    NULL,
    "vdp1-coordinates",
    "vdp1-untextured-mode",
    "vdp1-texture-size",
    "vdp1-alignment",
    "vdp1-vram-range",
    "vdp1-fast-shrink",
    "vdp1-colour-mode",
    "vdp1-user-clip",
    "vdp1-command",
    "vdp1-unused-bits",
    "vdp1-link",
    "vdp1-nested-call",
    "vdp1-vram-in-use",
    "vdp1-list-start",
};

static void test_rule(gconstpointer data)
{
    guint rule = GPOINTER_TO_UINT(data);
    g_autoptr(GString) script = g_string_new(rule ? "0 hold" : "");
    for (guint bit = 0; bit < 4; bit++) {
        if (rule >> bit & 1)
            g_string_append_printf(script, " %c", "abcx"[bit]);
    }
    g_autoptr(Run) run = play(&(Play){ "vdp1_rules", .debug = TRUE, .script = script->str,
                                       .run.fields = 30, .may_fail = rule != 0 });
    if (rule)
        assert_contains(run->crash, rules[rule]);
    else
        g_assert_cmpuint(run->frames->len, >=, 10);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/frame/rates/ntsc", NULL, test_rates);
    g_test_add_data_func("/frame/rates/pal", "pal", test_rates);
    g_test_add_func("/frame/late", test_late_frames_are_held_whole);
    for (guint i = 0; i < G_N_ELEMENTS(rules); i++) {
        g_autofree char *path = g_strconcat("/frame/rule/", i ? rules[i] : "none-broken", NULL);
        g_test_add_data_func(path, GUINT_TO_POINTER(i), test_rule);
    }
    return g_test_run();
}
