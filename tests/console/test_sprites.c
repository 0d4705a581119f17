/* Sprites' pixels. tests/games/sprites has the pictures, and one run takes them all. */
#include "support/console.h"

#include <math.h>

typedef enum Picture {
    PLAIN,
    SCALED,
    EXTREME,
    PAINTED,
    BLENDED,
    TEXT,
    SPLIT,
    PRIORITIES,
    CROWDED,
    STREAMED,
    HERO,
    WIDE,
    PICTURE_COUNT,
} Picture;

enum { FIELDS_EACH = 30, HOLE = -1, HERO_SIDE = 96, HERO_COLUMNS = 10, HERO_FRAMES = 100 };
enum { CORPUS_FIELDS = 45 };
enum { CARD_WIDTH = 13, CARD_HEIGHT = 11, DEEP_SIDE = 16 };

#define BACK RGB5(4, 6, 8)
#define INK RGB5(31, 31, 31)

/* Each gives the pixels of the game's image of its name: an RGB5 colour, or HOLE. */
typedef int (*Art)(int x, int y);

static int card(int x, int y)
{
    int index = (x * 3 + y * 5 + x * y) % 15;
    return x == 2 && y == 1 ? HOLE : (int)RGB5(2 * index + 3, 30 - index, index % 4 * 8);
}

static int deep(int x, int y)
{
    return x + y == 0 ? HOLE : (int)RGB5(2 * x, 2 * y, 20);
}

/* The first pixel of each frame has its number. */
static int hero(int x, int y)
{
    int frame = y / HERO_SIDE * HERO_COLUMNS + x / HERO_SIDE;
    int index = (frame + x % HERO_SIDE / 8 * 3 + y % HERO_SIDE * 5) % 200;
    return RGB5(index % 32, index / 32, 31);
}

static int wide(int x, int y)
{
    return card(x % 17, y % 19);
}

static Run *the_run(void)
{
    static Run *run;
    if (run)
        return run;
    g_autoptr(GString) script = g_string_new("0 shot\n");
    for (int i = 1; i < PICTURE_COUNT; i++)
        g_string_append_printf(script, "+1 press a for 12\n+%d shot\n", FIELDS_EACH - 1);
    run = play(&(Play){ "sprites", .debug = TRUE, .script = script->str,
                        .run.fields = PICTURE_COUNT * FIELDS_EACH });
    return run;
}

/* What a picture should be. */
static guint32 expected[224][320];

static void expect_nothing(void)
{
    for (int i = 0; i < 320 * 224; i++)
        expected[i / 320][i % 320] = BACK;
}

static void expect_pixel(int x, int y, int colour)
{
    if (colour != HOLE && x >= 0 && x < 320 && y >= 0 && y < 224)
        expected[y][x] = colour;
}

static void expect_art(Art art, int from_x, int from_y, int side, int x, int y)
{
    for (int i = 0; i < side * side; i++)
        expect_pixel(x + i % side, y + i / side, art(from_x + i % side, from_y + i / side));
}

static void expect_block(int x, int y, int width, int height)
{
    for (int i = 0; i < width * height; i++)
        expect_pixel(x + i % width, y + i / width, INK);
}

static void expect_card(int frame, int x, int y, int flips, int quarter_turns)
{
    for (int i = 0; i < CARD_WIDTH * CARD_HEIGHT; i++) {
        int across = i % CARD_WIDTH - 4, down = i / CARD_WIDTH - 3;
        across = flips & 1 ? -1 - across : across;
        down = flips & 2 ? -1 - down : down;
        for (int turn = 0; turn < quarter_turns; turn++) {
            int old_across = across;
            across = -1 - down;
            down = old_across;
        }
        expect_pixel(x + across, y + down,
                     card(frame * CARD_WIDTH + i % CARD_WIDTH, i / CARD_WIDTH));
    }
}

static void assert_as_expected(Picture picture)
{
    for (int y = 0; y < 224; y++) {
        for (int x = 0; x < 320; x++) {
            guint32 seen = pixel_at(shot_picture(the_run(), picture), x, y);
            if (seen != expected[y][x])
                g_error("(%d, %d) is %06X, not %06X", x, y, seen, expected[y][x]);
        }
    }
}

static void test_plain(void)
{
    expect_nothing();
    expect_art(deep, 0, 0, DEEP_SIDE, 30, 30);
    for (int i = 0; i < 4; i++)
        expect_card(i % 2, 40 + 40 * i, 40, i, 0);
    expect_card(0, 0, 100, 0, 0);
    expect_card(0, 319, 223, 1, 0);
    for (int i = 1; i < 4; i++)
        expect_card(1, 40 + 40 * i, 100, 0, i);
    assert_as_expected(PLAIN);
}

static void test_scaled(void)
{
    GdkPixbuf *picture = shot_picture(the_run(), SCALED);
    int turned_right = 0;
    for (int i = 0; i < CARD_WIDTH * CARD_HEIGHT; i++) {
        int colour = card(i % CARD_WIDTH, i / CARD_WIDTH), row = i / CARD_WIDTH;
        guint32 wanted = colour == HOLE ? BACK : (guint32)colour;
        double x = i % CARD_WIDTH - 3.5, y = row - 2.5, sine = 0.5, cosine = sqrt(0.75);
        assert_pixel(picture, (int)(40 + 5 * x), (int)(40 + 5 * y), wanted);
        assert_pixel(picture, (int)(200 - 5 * x), (int)(40 + 3 * y), wanted);
        turned_right += pixel_at(picture, (int)(160 + 5 * (x * cosine - y * sine)),
                                 (int)(150 + 5 * (x * sine + y * cosine))) == wanted;
    }
    g_assert_cmpint(turned_right, ==, CARD_WIDTH * CARD_HEIGHT);
    g_assert_cmpuint(count_pixels(shot_picture(the_run(), EXTREME), BACK), <, 320 * 224);
}

static void assert_near(guint32 seen, double red, double green, double blue)
{
    g_assert_cmpfloat_with_epsilon(seen >> 16, red, 1.01);
    g_assert_cmpfloat_with_epsilon(seen >> 8 & 31, green, 1.01);
    g_assert_cmpfloat_with_epsilon(seen & 31, blue, 1.01);
}

/* Step 4 lets 17/32 through. */
static double mixed(double sprite, double behind)
{
    return floor((15 * sprite + 17 * behind) / 32);
}

static void test_painted(void)
{
    GdkPixbuf *picture = shot_picture(the_run(), PAINTED);
    for (int is_deep = 0; is_deep < 2; is_deep++) {
        guint32 own = is_deep ? deep(6, 6) : card(6, 6);
        double red = own >> 16, green = own >> 8 & 31, blue = own & 31;
        int y = is_deep ? 66 : 26;
        assert_near(pixel_at(picture, 26, y), red, 0, blue * 16 / 31);
        assert_pixel(picture, 66, y, INK);
        assert_near(pixel_at(picture, 106, y), (red + 31) / 2, green / 2, blue / 2);
        assert_near(pixel_at(picture, 146, y), mixed(red, 4), mixed(green, 6), mixed(blue, 8));
        g_assert_true((pixel_at(picture, 186, y) == BACK) != (pixel_at(picture, 187, y) == BACK));
        assert_near(pixel_at(picture, 226, y), mixed(red, 4), mixed(0, 6),
                    mixed(blue * 16 / 31, 8));
    }
    for (int i = 0; i < 32; i++)
        g_assert_cmpuint(count_pixels(picture, RGB5(i, 9, 31)), ==, CARD_WIDTH * CARD_HEIGHT - 1);
}

static void test_palette_effects(void)
{
    GdkPixbuf *picture = shot_picture(the_run(), BLENDED);
    g_assert_cmpuint(count_pixels(picture, RGB5(20, 30, 10)), ==, DEEP_SIDE * DEEP_SIDE - 1);
    g_assert_cmpuint(count_pixels(picture, RGB5(20, 0, 10)), ==, DEEP_SIDE * DEEP_SIDE - 1);
    assert_pixel(picture, 46, 6, (guint32)card(6, 6));
}

static void test_text(void)
{
    /* The letters are blocks 6, 2, 4 and 3 wide. A digit takes 6 + 1 pixels, and a blank 3. */
    expect_nothing();
    expect_block(22, 21, 2, 8);
    expect_block(27, 21, 6, 8);
    expect_block(37, 21, 4, 8);
    expect_block(45, 21, 3, 8);
    expect_block(20, 31, 6, 8);
    expect_block(191, 21, 4, 8);
    expect_block(196, 21, 4, 8);
    expect_block(190, 62, 8, 16);
    expect_block(200, 62, 12, 16);
    assert_as_expected(TEXT);
    assert_logged(the_run(), "size 11x30");
}

static void test_with_views(void)
{
    GdkPixbuf *picture = shot_picture(the_run(), SPLIT);
    for (int top = 0; top < 224; top += 112) {
        assert_pixel(picture, 102, top + 51, RGB5(0, 31, 0));
        assert_pixel(picture, 319, top + 53, RGB5(0, 31, 0));
        assert_pixel(picture, 160, top + 51, RGB5(31, 0, 0));
        assert_pixel(picture, 155, top + 65, (guint32)deep(5, 5));
    }
    assert_pixel(picture, 25, 111, (guint32)deep(5, 7));
    assert_pixel(picture, 25, 112, BACK);
    assert_pixel(picture, 65, 111, BACK);
    assert_pixel(picture, 65, 112, (guint32)deep(5, 8));
}

static void test_priorities(void)
{
    GdkPixbuf *picture = shot_picture(the_run(), PRIORITIES);
    assert_pixel(picture, 11, 19, (guint32)deep(3, 3));
    g_assert_cmphex(pixel_at(picture, 19, 19), !=, deep(11, 3));
    assert_pixel(picture, 35, 19, (guint32)deep(3, 3));
    g_assert_true(pixel_at(picture, 106, 106) == (guint32)card(6, 6) ||
                  pixel_at(picture, 107, 106) == (guint32)card(7, 6));
}

static void test_full_list(void)
{
    g_assert_cmpint(logged_number(the_run(), "drawn or dropped: "), ==, 1501);
}

static void expect_hero(int frame, int x, int y)
{
    expect_art(hero, frame % HERO_COLUMNS * HERO_SIDE, frame / HERO_COLUMNS * HERO_SIDE, HERO_SIDE,
               x, y);
}

static int first_hero_frame(Picture picture)
{
    guint32 colour = pixel_at(shot_picture(the_run(), picture), 0, 0);
    return (int)(colour >> 16) + 32 * (int)(colour >> 8 & 31);
}

/* The debug build also stops if a texture is overwritten while VDP1 may read it. */
static void test_streaming(void)
{
    expect_nothing();
    expect_hero(first_hero_frame(HERO), 0, 0);
    expect_hero(first_hero_frame(HERO) % 20, 100, 0);
    assert_as_expected(HERO);
    for (int i = 0; i < 6; i++)
        expect_hero((first_hero_frame(STREAMED) + i) % HERO_FRAMES, i % 3 * 100, i / 3 * 100);
    assert_as_expected(STREAMED);
}

static void test_pieces(void)
{
    expect_nothing();
    for (int i = 0; i < 600 * 400; i++)
        expect_pixel(449 - i % 600, i / 600 - 100, wide(i % 600, i / 600));
    assert_as_expected(WIDE);
}

static void test_corpus(gconstpointer name)
{
    const char *corpus = g_getenv("DIONE_CORPUS");
    if (!corpus) {
        g_test_skip("DIONE_CORPUS is not set");
        return;
    }
    g_autofree char *path = g_build_filename(corpus, "sprites", name, NULL);
    g_autoptr(Run) run =
        play(&(Play){ path, .kind = "sprite", .run = { .fields = CORPUS_FIELDS, .shot = TRUE } });
    g_assert_cmpuint(run->frames->len, >=, CORPUS_FIELDS);
    for (guint i = 0; i < run->frames->len; i++) {
        g_assert_cmpuint(run_frame(run, i)->stats.fields, ==, 1);
        g_assert_cmpuint(run_frame(run, i)->stats.quads, >, 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sprites/plain", test_plain);
    g_test_add_func("/sprites/scaled", test_scaled);
    g_test_add_func("/sprites/painted", test_painted);
    g_test_add_func("/sprites/palette-effects", test_palette_effects);
    g_test_add_func("/sprites/text", test_text);
    g_test_add_func("/sprites/with-views", test_with_views);
    g_test_add_func("/sprites/priorities", test_priorities);
    g_test_add_func("/sprites/full-list", test_full_list);
    g_test_add_func("/sprites/streaming", test_streaming);
    g_test_add_func("/sprites/pieces", test_pieces);
    static const char *const corpus[] = {
        "countandcolours/countAndColours.json",
        "deliveryman/16x16Deliveryman.json",
        "explosion/explosion.png",
        "godot_robot/robot.webp",
        "cyberpunk_parallax/cyberpunk_street_background.png",
        "cyberpunk_parallax/cyberpunk_street_midground.png",
        "cyberpunk_parallax/cyberpunk_street_foreground.png",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(corpus); i++) {
        g_autofree char *name = g_strconcat("/sprites/corpus/", corpus[i], NULL);
        g_test_add_data_func(name, corpus[i], test_corpus);
    }
    return g_test_run();
}
