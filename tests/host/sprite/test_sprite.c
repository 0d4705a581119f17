/* Sheets and their options, through the compiler, as the sequencer then plays them. */
#include "base/file.h"
#include "compile/job.h"
#include "format/endian.h"
#include "import/sheet/sheet.h"
#include "support/compiling.h"
#include "support/scratch.h"

#include <dn/sequencer.h>

extern const AssetKind sprite_kind, font_kind;

#define TICK (DN_FIXED_ONE / 60)

#define FRAME(x, ms)                                                                               \
    "{'frame':{'x':" #x ",'y':0,'w':16,'h':16},'spriteSourceSize':{'x':4,'y':8,'w':16,'h':16},"    \
    "'sourceSize':{'w':32,'h':24},'duration':" #ms "}"

static const char aseprite[] =
    "{'frames':{'h 9':" FRAME(0, 100) ",'h 10':" FRAME(16, 50) ",'h 11':" FRAME(
        32,
        50) ","
            "'h 12':" FRAME(
                48,
                200) "},\n"
                     "'meta':{'image':'C:\\\\art\\\\Strip.PNG','size':{'w':64,'h':16},'frameTags':["
                     "\n"
                     "{'name':'idle','from':0,'to':1,'direction':'forward','data':'needs work'},\n"
                     "{'name':'back','from':1,'to':3,'direction':'reverse','repeat':'2'},\n"
                     "{'name':'sway','from':0,'to':3,'direction':'pingpong'},\n"
                     "{'name':'bow','from':0,'to':2,'direction':'pingpong_reverse','repeat':'2'},\n"
                     "{'name':'slash','from':2,'to':3,'direction':'forward','data':'then idle'}],\n"
                     "'layers':[{'name':'a','cels':[{'frame':0,'data':'step'},{'frame':3,'data':'"
                     "hit, step'}]}],\n"
                     "'slices':[{'name':'body','keys':[{'frame':0,'bounds':{'x':6,'y':8,'w':10,'h':"
                     "16},"
                     "'pivot':{'x':4,'y':16}}]},\n"
                     "{'name':'attack','keys':[{'frame':3,'bounds':{'x':90,'y':0,'w':5,'h':5}},"
                     "{'frame':2,'bounds':{'x':20,'y':10,'w':12,'h':4}}]}]}}\n";

/* Round figures of differing sizes in cells of equal size. */
static Image *figures(int columns, int rows, int width, int height, int count)
{
    Image *image = image_new(width, height);
    double across = (double)width / columns, down = (double)height / rows;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int cell = (int)(y / down) * columns + (int)(x / across);
            double distance = hypot(fmod(x, across) / across - 0.5, fmod(y, down) / down - 0.5);
            if (cell < count && distance < 0.25 + cell % 3 * 0.07)
                image->pixels[y * width + x] = (Rgba){ (guint8)(cell * 8), 90, 200, 255 };
        }
    }
    return image;
}

static const char *save(const char *folder, const char *name, Image *image)
{
    const char *path = scratch_path(folder, name);
    g_assert_true(image_save_png(image, path, NULL));
    image_free(image);
    return path;
}

static const char *strip_in(const char *folder)
{
    return save(folder, "strip.png", figures(4, 1, 64, 16, 4));
}

static const char *sheet_in(const char *folder)
{
    strip_in(folder);
    g_autofree char *text = g_strdelimit(g_strdup(aseprite), "'", '"');
    return scratch_text(folder, "strip.json", text);
}

static const DnSprite *compile(const char *path, const char *const *options)
{
    g_autoptr(GError) error = NULL;
    AssetOutput *output = asset_compile_alone(&sprite_kind, path, options, &error);
    g_assert_no_error(error);
    g_test_queue_destroy((GDestroyNotify)asset_output_free, output);
    return g_bytes_get_data(asset_output_find(output, ASSET_ITEM_STORE, DN_MEMORY_HIGH)->bytes,
                            NULL);
}

/* `frames` has a digit for each step; a full stop says that the clip then holds. */
static void assert_plays(const DnSprite *sprite, const char *clip, const char *frames)
{
    DnSequencer sequencer = dn_sequencer_make(sprite, dn_sprite_find_clip(sprite, clip));
    g_autoptr(GString) seen = g_string_new(NULL);
    while (seen->len < strlen(frames)) {
        g_string_append_c(seen, sequencer.finished ? '.' : (char)('0' + sequencer.frame));
        dn_sequencer_advance(&sequencer, sequencer.left);
    }
    g_assert_cmpstr(seen->str, ==, frames);
}

static void assert_rect(DnRect seen, DnRect wanted)
{
    g_assert_cmpmem(&seen, sizeof seen, &wanted, sizeof wanted);
}

static void test_tags(void)
{
    const char *folder = scratch_folder();
    const DnSprite *sprite = compile(sheet_in(folder), NULL);
    assert_plays(sprite, "idle", "01010");
    assert_plays(sprite, "back", "321321..");
    assert_plays(sprite, "sway", "012321012");
    assert_plays(sprite, "bow", "21012.");
    assert_plays(sprite, "slash", "230101");
    g_assert_cmpint(dn_sprite_find_clip(sprite, "fly"), ==, -1);
    /* The image alone leads to its JSON. */
    assert_plays(compile(scratch_path(folder, "strip.png"), OPTIONS("clips=Idle once")), "idle",
                 "01.");
}

static void test_timing(void)
{
    const DnSprite *sprite = compile(sheet_in(scratch_folder()), NULL);
    guint32 step = 1U << dn_sprite_find_event(sprite, "step");
    guint32 hit = 1U << dn_sprite_find_event(sprite, "hit");
    DnSequencer sequencer = dn_sequencer_make(sprite, dn_sprite_find_clip(sprite, "idle"));
    for (int tick = 1; tick < 1000; tick++) {
        guint32 events = dn_sequencer_advance(&sequencer, TICK);
        g_assert_cmpint(sequencer.frame, ==, tick % 9 >= 6);
        g_assert_cmphex(events, ==, tick == 1 || tick % 9 == 0 ? step : 0);
    }
    dn_sequencer_play(&sequencer, dn_sprite_find_clip(sprite, "slash"));
    dn_sequencer_then(&sequencer, DN_HOLD);
    g_assert_cmphex(dn_sequencer_advance(&sequencer, DN_FIX(100)), ==, hit | step);
    dn_sequencer_keep(&sequencer, sequencer.clip);
    g_assert_true(sequencer.finished);
    g_assert_cmphex(dn_sequencer_advance(&sequencer, TICK), ==, 0);
    dn_sequencer_then(&sequencer, 0);
    g_assert_cmphex(dn_sequencer_advance(&sequencer, TICK), ==, step);
    g_assert_false(sequencer.finished);
}

static void test_steps_of_any_size_agree(void)
{
    const DnSprite *sprite = compile(sheet_in(scratch_folder()), NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int round = 0; round < 500; round++) {
        DnSequencer whole = dn_sequencer_make(sprite, round % dn_sprite_clip_count(sprite));
        DnSequencer parts = whole;
        DnFixed total = 0;
        guint32 events = 0;
        for (int i = g_rand_int_range(random, 1, 20); i > 0; i--) {
            DnFixed seconds = g_rand_int_range(random, 0, DN_FIX(0.1));
            events |= dn_sequencer_advance(&parts, seconds);
            total += seconds;
        }
        g_assert_cmphex(dn_sequencer_advance(&whole, total), ==, events);
        g_assert_true(whole.clip == parts.clip && whole.step == parts.step &&
                      whole.left == parts.left && whole.finished == parts.finished);
    }
}

static void test_slices(void)
{
    const DnSprite *sprite = compile(sheet_in(scratch_folder()), NULL);
    int body = dn_sprite_find_box(sprite, "body"), attack = dn_sprite_find_box(sprite, "attack");
    DnVec2 feet = DN_VEC2(100, 50);
    assert_rect(dn_sprite_box(sprite, 3, body, feet, DN_FLIP_NONE), DN_RECT(96, 34, 10, 16));
    assert_rect(dn_sprite_box(sprite, 2, attack, feet, DN_FLIP_NONE), DN_RECT(110, 36, 12, 4));
    assert_rect(dn_sprite_box(sprite, 2, attack, feet, DN_FLIP_X | DN_FLIP_Y),
                DN_RECT(78, 60, 12, 4));
    g_assert_true(dn_rect_is_empty(dn_sprite_box(sprite, 1, attack, feet, DN_FLIP_NONE)));
    g_assert_true(dn_rect_is_empty(dn_sprite_box(sprite, 3, attack, feet, DN_FLIP_NONE)));
    /* Figures of radius 6, centred at 12, 16 of the canvas. */
    assert_rect(dn_sprite_bounds(sprite), DN_RECT(-4, -14, 13, 13));
}

static void test_options(void)
{
    const DnSprite *sprite = compile(
        strip_in(scratch_folder()),
        OPTIONS("pivot=feet", "fps=10", "durations=500 in run fast at 2",
                "clips=run fast 1-3, hurt 3-4 reverse then run fast, nod 2-4 ping-pong once",
                "events=thud in hurt at 2", "offsets=1 -2 at 4",
                "boxes=body 2 2 8 14, fist 12 4 4 4 in hurt at 2"));
    assert_plays(sprite, "hurt", "320120");
    assert_plays(sprite, "nod", "12321.");
    g_assert_cmpint(dn_sprite_clip_seconds(sprite, 0), ==, 42 * TICK);
    g_assert_cmpint(dn_sprite_clip_seconds(sprite, 2), ==, 30 * TICK);
    DnSequencer hurt = dn_sequencer_make(sprite, 1);
    g_assert_cmphex(dn_sequencer_advance(&hurt, 0), ==, 1);
    assert_rect(dn_sequencer_box(&hurt, 1, DN_VEC2(0, 0), DN_FLIP_NONE), DN_RECT(5, -14, 4, 4));
    assert_rect(dn_sprite_box(sprite, 0, 0, DN_VEC2(0, 0), DN_FLIP_NONE), DN_RECT(-6, -14, 8, 14));
}

static void test_numbered(void)
{
    const char *folder = scratch_folder();
    for (int i = 1; i <= 13; i++) {
        g_autofree char *name =
            g_strdup_printf(i <= 3 ? "Jump %d.png" : "walk_%d.png", i <= 3 ? i : i - 3);
        save(folder, name, figures(1, 1, 20 + i, 20, 1));
    }
    const char *path = scratch_path(folder, "Jump 2.png");
    assert_plays(compile(path, NULL), "all", "0120");
    g_assert_cmpint(dn_sprite_frame_count(compile(path, OPTIONS("frames=1"))), ==, 1);
    const DnSprite *both = compile(path, OPTIONS("with=WALK_1.png", "clips=jump then walk"));
    assert_plays(both, "Jump", "0123456789:;<3");
}

static void test_gif(void)
{
#define PICTURE(hundredths, codes)                                                                 \
    "\x21\xF9\4\0" hundredths "\0\0\0,\0\0\0\0\1\0\1\0\0\2\2" codes "\1\0"
    static const char gif[] = "GIF89a\1\0\1\0\x80\0\0\xFF\0\0\0\0\xFF" PICTURE("\x0A", "\x44")
        PICTURE("\x14", "\x4C") PICTURE("\x05", "\x44") ";";
    g_autoptr(GBytes) bytes = g_bytes_new_static(gif, sizeof gif - 1);
    const DnSprite *sprite = compile(scratch_bytes(scratch_folder(), "a.gif", bytes), NULL);
    assert_plays(sprite, "all", "0120");
    g_assert_cmpint(dn_sprite_clip_seconds(sprite, 0), ==, 21 * TICK);
    g_assert_cmpint(DN_BIG(sprite->colour_count), ==, 3);
}

static void test_grid_guess(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int round = 0; round < 60; round++) {
        int columns = g_rand_int_range(random, 3, 10), rows = g_rand_int_range(random, 1, 6);
        int side = g_rand_int_range(random, 12, 40), spare = g_rand_int_range(random, 0, 3);
        int missing = rows > 1 ? g_rand_int_range(random, 0, columns) : 0;
        g_autoptr(Image) image =
            figures(columns, rows, columns * side + spare, rows * side, columns * rows - missing);
        Grid grid = grid_guess(image);
        g_assert_cmpint(grid.columns, ==, columns);
        g_assert_cmpint(grid.rows, ==, rows);
    }
    g_autoptr(Image) one = figures(1, 1, 64, 64, 1);
    g_assert_cmpint(grid_guess(one).columns * grid_guess(one).rows, ==, 1);
}

static void test_too_large_for_memory(void)
{
    Image *image = image_new(1280, 1024);
    for (int i = 0; i < 1280 * 1024; i++)
        image->pixels[i] = (Rgba){ (guint8)(i / 1280 % 5 * 60), (guint8)(i % 1277 / 5), 0, 255 };
    const char *path = save(scratch_folder(), "huge.png", image);
    const DnSprite *shrunk = compile(path, OPTIONS("grid=127x128"));
    g_assert_cmpint(DN_BIG(shrunk->shrink), ==, 1);
    assert_rect(dn_sprite_bounds(shrunk), DN_RECT(-63, -64, 127, 128));
    assert_refused(&sprite_kind, path, OPTIONS("grid=127x128", "stream=no"), "VDP1");
}

static void test_bad_options(void)
{
    static const char *const cases[][2] = {
        { "grid=16", "like 16x24" },
        { "grid=99x8", "holds no cell" },
        { "frames=100", "cannot hold" },
        { "pivot=middle", "give centre" },
        { "clips=run 2-9", "frames 1 to 4" },
        { "clips=run", "no clip 'run'" },
        { "clips=a 1 then b", "leads to" },
        { "events=step", "is not like" },
        { "events=step in x at 1", "no clip 'x'; it has all" },
        { "durations=0", "1 to 65535" },
        { "boxes=a 1 2 -3 4", "negative" },
        { "offsets=9000 0", "from its pivot" },
        { "with=none.png", "there is no" },
    };
    const char *path = strip_in(scratch_folder());
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(&sprite_kind, path, OPTIONS(cases[i][0]), cases[i][1]);
    assert_refused(&font_kind, path, OPTIONS("grid=16x16", "characters=ABCDE"), "has 4 cells");
}

static void test_bad_files(void)
{
    const char *folder = scratch_folder(), *path = sheet_in(folder);
    save(folder, "strip.png", figures(4, 1, 60, 16, 4));
    assert_refused(&sprite_kind, path, NULL, "export the two together");
    assert_refused(&sprite_kind, scratch_text(folder, "a.json", ""), NULL, "damaged");
    assert_refused(&sprite_kind, scratch_text(folder, "a.json", "[]"), NULL, "lists no frames");
    assert_refused(&sprite_kind, scratch_text(folder, "a.json", "{\"frames\":[1]}"), NULL,
                   "missing");
    assert_refused(&sprite_kind, scratch_text(folder, "a.aseprite", "x"), NULL, "Export Sprite");
    assert_refused(&font_kind, save(folder, "a.png", image_new(128, 48)), NULL, "blank");
}

static void test_mutations(void)
{
    static const char *const words[] = {
        "-1", "0", "99999999", "1e300", "null", "[]", "3", "\"\""
    };
    const char *folder = scratch_folder();
    g_autofree char *clean = file_read_text(sheet_in(folder), NULL);
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    guint built = 0, rounds = 300;
    for (guint round = 0; round < rounds; round++) {
        g_autoptr(GString) text = g_string_new(clean);
        for (int i = 0; i < 3; i++) {
            int start = g_rand_int_range(random, 0, (int)text->len);
            start += round % 8 ? (int)strcspn(text->str + start, "0123456789") : 0;
            g_string_erase(text, start, (gssize)strspn(text->str + start, "0123456789"));
            g_string_insert(text, start, words[g_rand_int_range(random, 0, G_N_ELEMENTS(words))]);
        }
        g_autoptr(GError) error = NULL;
        const char *path = scratch_text(folder, "mutant.json", text->str);
        g_autoptr(AssetOutput) output = asset_compile_alone(&sprite_kind, path, NULL, &error);
        g_assert_true(output ? !error : g_str_has_prefix(error->message, path));
        built += output != NULL;
    }
    g_assert_true(built > rounds / 20 && built < rounds);
}

static void test_mutated_options(void)
{
    static const char *const rules[] = { "clips=a 1-2 ping-pong then b, b 4 once",
                                         "boxes=a 1 2 3 4 in all at 2-3",
                                         "events=a in all at 4",
                                         "offsets=1 -2 at 3",
                                         "durations=50 at 1-4",
                                         "pivot=3 4",
                                         "grid=16x16" };
    const char *path = strip_in(scratch_folder()), alphabet[] = "0123456789 -,a";
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (guint round = 0; round < 200; round++) {
        g_autofree char *rule = g_strdup(rules[round % G_N_ELEMENTS(rules)]);
        char *value = strchr(rule, '=') + 1;
        for (int i = 0; i < 2; i++)
            value[g_rand_int_range(random, 0, (int)strlen(value))] =
                alphabet[g_rand_int_range(random, 0, sizeof alphabet - 1)];
        g_autoptr(GError) error = NULL;
        g_autoptr(AssetOutput) output =
            asset_compile_alone(&sprite_kind, path, OPTIONS(rule), &error);
        g_assert_true(!output != !error);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sprite/tags", test_tags);
    g_test_add_func("/sprite/timing", test_timing);
    g_test_add_func("/sprite/steps-of-any-size-agree", test_steps_of_any_size_agree);
    g_test_add_func("/sprite/slices", test_slices);
    g_test_add_func("/sprite/options", test_options);
    g_test_add_func("/sprite/numbered", test_numbered);
    g_test_add_func("/sprite/gif", test_gif);
    g_test_add_func("/sprite/grid-guess", test_grid_guess);
    g_test_add_func("/sprite/too-large-for-memory", test_too_large_for_memory);
    g_test_add_func("/sprite/bad-options", test_bad_options);
    g_test_add_func("/sprite/bad-files", test_bad_files);
    g_test_add_func("/sprite/mutations", test_mutations);
    g_test_add_func("/sprite/mutated-options", test_mutated_options);
    return g_test_run();
}
