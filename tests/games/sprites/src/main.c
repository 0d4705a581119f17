/* The pictures of tests/console/test_sprites.c. A shows the next. */
#include "assets.h"

#include <dn/dn.h>

static const DnSprite *card, *deep;
static const DnFont *digits;

static const DnSprite *find(DnAssetId asset)
{
    const DnSprite *sprite;
    DN_CHECK(dn_sprite_find(asset, &sprite));
    return sprite;
}

static DnVec2 at(int x, int y)
{
    return dn_vec2_from_ints(x, y);
}

static void plain(DnFrame *frame)
{
    DnCanvas *under = dn_canvas_begin(frame, NULL);
    DnCanvas *canvas =
        dn_canvas_begin(frame, &(DnCanvasDesc){ .camera = { DN_VEC2(1000.7, -50) } });
    for (int i = 0; i < 4; i++)
        dn_sprite_draw(canvas, card, i % 2, at(1040 + 40 * i, -10),
                       &(DnSpriteStyle){ .flip = i * DN_FLIP_X });
    dn_sprite_draw(canvas, card, 0, at(1000, 50), NULL);
    dn_sprite_draw(canvas, card, 0, at(1319, 173), &(DnSpriteStyle){ .flip = DN_FLIP_X });
    dn_sprite_draw(canvas, card, 0, at(-30000, 30000), NULL);
    dn_sprite_draw(under, deep, 0, at(30, 30), NULL);
    for (int i = 1; i < 4; i++)
        dn_sprite_draw(canvas, card, 1, at(1040 + 40 * i, 50),
                       &(DnSpriteStyle){ .turn = i * DN_QUARTER_TURN });
}

static void scaled(DnFrame *frame)
{
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    dn_sprite_draw(canvas, card, 0, at(40, 40), &(DnSpriteStyle){ .scale = DN_VEC2(5, 0) });
    dn_sprite_draw(canvas, card, 0, at(200, 40), &(DnSpriteStyle){ .scale = DN_VEC2(-5, 3) });
    dn_sprite_draw(canvas, card, 0, at(160, 150),
                   &(DnSpriteStyle){ .scale = DN_VEC2(5, 0), .turn = DN_DEGREES(30) });
}

/* The debug build stops at any command that is out of VDP1's range. */
static void extreme(DnFrame *frame)
{
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    for (int i = 0; i < 12; i++)
        dn_sprite_draw(canvas, deep, 0, at(i % 4 * 300 - 600, i / 4 * 400 - 600),
                       &(DnSpriteStyle){ .scale = { i % 3 ? DN_FIXED_MAX : 1, 0 },
                                         .turn = (DnAngle)(dn_frame_number(frame) * i * 999) });
}

static void painted(DnFrame *frame)
{
    static const DnSpriteStyle styles[] = {
        { .tint = DN_RGB(31, 0, 16) },
        { .flash = DN_RGB(31, 31, 31), .flash_amount = 255 },
        { .flash = DN_RGB(31, 0, 0), .flash_amount = 128 },
        { .see_through = 4 },
        { .checkerboard = true },
        { .tint = DN_RGB(31, 0, 16), .see_through = 4 },
    };
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    for (int i = 0; i < (int)DN_COUNT_OF(styles); i++) {
        dn_sprite_draw(canvas, card, 0, at(24 + 40 * i, 23), &styles[i]);
        dn_sprite_draw(canvas, deep, 0, at(20 + 40 * i, 60), &styles[i]);
    }
    for (int i = 0; i < 32; i++)
        dn_sprite_draw(canvas, card, 0, at(4 + i % 16 * 16, 123 + i / 16 * 16),
                       &(DnSpriteStyle){ .flash = DN_RGB(i, 9, 31), .flash_amount = 255 });
}

/* Palette effects reach a sprite, and its tinted copies. */
static void blended(DnFrame *frame)
{
    DN_CHECK(dn_palette_blend(dn_sprite_palette(deep), DN_RGB(20, 30, 10), DN_FIXED_ONE, 0));
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    dn_sprite_draw(canvas, deep, 0, at(0, 0), NULL);
    dn_sprite_draw(canvas, deep, 0, at(20, 0), &(DnSpriteStyle){ .tint = DN_RGB(31, 0, 31) });
    dn_sprite_draw(canvas, card, 0, at(44, 3), NULL);
}

static void text(DnFrame *frame)
{
    dn_palette_stop(dn_sprite_palette(deep));
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    dn_font_print(canvas, digits, at(20, 20), NULL, "%d a?É\n0\xE2\x82", 10);
    dn_font_put(canvas, digits, at(200, 20), &(DnFontStyle){ DN_ALIGN_RIGHT, { 0 } }, "AA");
    dn_font_put(canvas, digits, at(200, 60),
                &(DnFontStyle){ DN_ALIGN_CENTRE, { .scale = DN_VEC2(2, 2) } }, "A0");
    DnVec2 size = dn_font_measure(digits, "0\nA1\n");
    dn_log("size %dx%d", dn_fixed_floor(size.x), dn_fixed_floor(size.y));
}

static void split(DnFrame *frame)
{
    for (int i = 0; i < 2; i++) {
        DnViewport port = { 0, (int16_t)(112 * i), 320, 112 };
        DnCanvas *over = dn_canvas_begin(frame, &(DnCanvasDesc){ .viewport = port });
        DnView *view = dn_view_begin(frame, &(DnCamera){ .viewport = port });
        dn_billboard_draw(view, &(DnBillboard){ DN_VEC3(0, 0, -2), DN_FIX(0.9), DN_FIX(0.9),
                                                .colour = DN_RGB(31, 0, 0) });
        DnCanvas *under =
            dn_canvas_begin(frame, &(DnCanvasDesc){ .viewport = port, .under_views = true });
        dn_canvas_fill(under, DN_RECT(100, 50, 400, 4), DN_RGB(0, 31, 0));
        dn_sprite_draw(over, deep, 0, at(150, 60), NULL);
        dn_sprite_draw(over, deep, 0, at(20 + 40 * i, i ? -8 : 104), NULL);
    }
}

/* The text layer is in front of the first priority. */
static void priorities(DnFrame *frame)
{
    dn_text_put(2, 2, DN_TEXT_RED, DN_TEXT_BLOCK DN_TEXT_BLOCK DN_TEXT_BLOCK DN_TEXT_BLOCK);
    dn_sprite_set_priorities(DN_PRIORITY_SPRITES, DN_PRIORITY_TEXT);
    DnCanvas *hud = dn_canvas_begin(frame, &(DnCanvasDesc){ .second_priority = true });
    dn_sprite_draw(dn_canvas_begin(frame, NULL), deep, 0, at(8, 16), NULL);
    dn_sprite_draw(hud, deep, 0, at(32, 16), NULL);
    dn_sprite_draw(hud, card, 0, at(104, 103), &(DnSpriteStyle){ .see_through = 3 });
}

static void crowded(DnFrame *frame)
{
    dn_text_clear();
    dn_sprite_set_priorities(DN_PRIORITY_SPRITES, 0);
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    for (int i = 0; i < 1500; i++)
        dn_sprite_draw(canvas, card, 0, at(i % 300, i / 8), NULL);
    dn_sprite_draw(dn_canvas_begin(frame, NULL), card, 0, at(0, 0), NULL);
    DnFrameStats stats = dn_frame_stats(0);
    if (stats.dropped)
        dn_log("drawn or dropped: %d", (int)(stats.quads + stats.dropped));
}

/* Six frames at once, all new in each frame, through a cache of four. */
static void streamed(DnFrame *frame)
{
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    for (int i = 0; i < 6; i++)
        dn_sprite_draw(canvas, find(ASSET_HERO), (dn_frame_number(frame) * 7 + i) % HERO_FRAMES,
                       at(i % 3 * 100, i / 3 * 100), NULL);
}

static void hero(DnFrame *frame)
{
    dn_sprite_draw(dn_canvas_begin(frame, NULL), find(ASSET_HERO),
                   dn_frame_number(frame) % HERO_FRAMES, at(0, 0), NULL);
    dn_sprite_draw(dn_canvas_begin(frame, NULL), find(ASSET_TWIN),
                   dn_frame_number(frame) % TWIN_FRAMES, at(100, 0), NULL);
}

static void wide(DnFrame *frame)
{
    dn_sprite_draw(dn_canvas_begin(frame, NULL), find(ASSET_WIDE), 0, at(450, -100),
                   &(DnSpriteStyle){ .flip = DN_FLIP_X });
}

int main(void)
{
    static void (*const pictures[])(DnFrame *) = { plain,   scaled,   extreme, painted,
                                                   blended, text,     split,   priorities,
                                                   crowded, streamed, hero,    wide };
    DN_CHECK(dn_init(NULL));
    card = find(ASSET_CARD);
    deep = find(ASSET_DEEP);
    DN_CHECK(dn_font_find(ASSET_DIGITS, &digits));
    dn_vdp2_set_back_colour(DN_RGB(4, 6, 8));
    for (unsigned picture = 0;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            picture += (dn_pad(DN_PORT_1)->pressed & DN_BUTTON_A) != 0;
        dn_frame_count(frame, "picture", picture);
        pictures[picture % DN_COUNT_OF(pictures)](frame);
        dn_frame_end(frame);
    }
}
