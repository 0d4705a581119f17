/* Plays a sprite's clips in turn, until the pad takes over. */
#include "assets.h"

#include <dn/dn.h>

/* Left alone, a clip plays for at least this long. */
#define CLIP_SECONDS DN_FIX(2.5)
#define TURN_A_TICK DN_DEGREES(2)
#define ZOOM_A_TICK DN_FIX(0.02)
#define STAGE DN_RECT(8, 28, 304, 164)
#define LARGEST_ZOOM DN_FIX(8)
#define SMALLEST_ZOOM DN_FIX(0.1)

enum { CLIP_ROW = 1, FRAME_COLUMN = 29, HELP_ROW = 25, NAME_COLUMNS = 20, LARGEST_FIT = 4 };

typedef struct Viewer {
    DnSequencer sequencer;
    int clip;
    DnFixed clip_time;
    DnSpriteStyle style;
    bool steered, paused, boxes;
} Viewer;

/* Whole multiples keep pixel art crisp. */
static DnFixed zoom_to_fit(const DnSprite *sprite)
{
    DnVec2 size = dn_rect_size(dn_sprite_bounds(sprite)), room = dn_rect_size(STAGE);
    DnFixed zoom = dn_min(dn_fixed_div(room.x, size.x), dn_fixed_div(room.y, size.y));
    if (zoom >= DN_FIXED_ONE)
        return dn_fixed_from_int(dn_min(dn_fixed_floor(zoom), LARGEST_FIT));
    bool fits_screen = size.x <= DN_FIX(DN_SCREEN_WIDTH) && size.y <= DN_FIX(DN_SCREEN_HEIGHT);
    return fits_screen ? DN_FIXED_ONE : zoom;
}

static void start_clip(Viewer *viewer, int step)
{
    const DnSprite *sprite = viewer->sequencer.sprite;
    int count = dn_sprite_clip_count(sprite);
    viewer->clip = (viewer->clip + step + count) % count;
    viewer->clip_time = 0;
    dn_sequencer_play(&viewer->sequencer, viewer->clip);
    dn_text_clear_rows(CLIP_ROW, 1);
    if (count > 1)
        dn_text_print(2, CLIP_ROW, DN_TEXT_YELLOW, "%d/%d %.*s", viewer->clip + 1, count,
                      NAME_COLUMNS, dn_sprite_clip_name(sprite, viewer->clip));
}

static void reset(Viewer *viewer)
{
    viewer->style = (DnSpriteStyle){ .scale.x = zoom_to_fit(viewer->sequencer.sprite) };
    viewer->steered = viewer->paused = false;
}

static void steer(Viewer *viewer, const DnPad *pad)
{
    DnSpriteStyle *style = &viewer->style;
    DnFixed zoom = DN_FIXED_ONE + dn_fixed_mul(pad->right_trigger - pad->left_trigger, ZOOM_A_TICK);
    style->scale.x = dn_clamp(dn_fixed_mul(style->scale.x, zoom), SMALLEST_ZOOM, LARGEST_ZOOM);
    style->turn += dn_fixed_mul(pad->x, TURN_A_TICK);
    if (pad->pressed & (DN_BUTTON_A | DN_BUTTON_B))
        start_clip(viewer, pad->pressed & DN_BUTTON_A ? 1 : -1);
    if (pad->pressed & DN_BUTTON_C)
        viewer->paused = !viewer->paused;
    if (pad->pressed & DN_BUTTON_X)
        style->flip ^= DN_FLIP_X;
    if (pad->pressed & DN_BUTTON_Y)
        viewer->boxes = !viewer->boxes;
    if (pad->pressed & DN_BUTTON_Z && viewer->paused)
        dn_sequencer_advance(&viewer->sequencer, viewer->sequencer.left);
}

static void play(Viewer *viewer, DnFixed seconds)
{
    DnSequencer *sequencer = &viewer->sequencer;
    dn_sequencer_then(sequencer, DN_HOLD);
    dn_sequencer_advance(sequencer, seconds);
    viewer->clip_time = dn_min(viewer->clip_time + seconds, CLIP_SECONDS);
    if (sequencer->finished && !viewer->steered && viewer->clip_time == CLIP_SECONDS)
        start_clip(viewer, 1);
    else if (sequencer->finished)
        dn_sequencer_play(sequencer, viewer->clip);
}

static void tick(Viewer *viewer)
{
    const DnPad *pad = dn_pad(DN_PORT_1);
    if (pad->pressed & DN_BUTTON_START)
        reset(viewer);
    else if (pad->pressed || pad->x)
        viewer->steered = true;
    steer(viewer, pad);
    if (!viewer->paused)
        play(viewer, DN_FIXED_ONE / dn_ticks_per_second());
}

static void outline(DnCanvas *canvas, DnRect box, uint16_t colour)
{
    DnRect inner = dn_rect_grow(box, -DN_FIXED_ONE);
    dn_canvas_fill(canvas, (DnRect){ box.min, { box.max.x, inner.min.y } }, colour);
    dn_canvas_fill(canvas, (DnRect){ box.min, { inner.min.x, box.max.y } }, colour);
    dn_canvas_fill(canvas, (DnRect){ { box.min.x, inner.max.y }, box.max }, colour);
    dn_canvas_fill(canvas, (DnRect){ { inner.max.x, box.min.y }, box.max }, colour);
}

static void draw_boxes(DnCanvas *canvas, const Viewer *viewer, DnVec2 pivot)
{
    static const uint16_t colours[] = { DN_RGB(6, 31, 8), DN_RGB(31, 6, 6), DN_RGB(8, 20, 31),
                                        DN_RGB(31, 28, 4) };
    DnFixed zoom = viewer->style.scale.x;
    for (int i = 0; i < dn_sprite_box_count(viewer->sequencer.sprite); i++) {
        DnRect box = dn_sequencer_box(&viewer->sequencer, i, DN_VEC2(0, 0), viewer->style.flip);
        DnRect zoomed = { dn_vec2_scale(box.min, zoom), dn_vec2_scale(box.max, zoom) };
        if (!dn_rect_is_empty(box))
            outline(canvas, dn_rect_move(zoomed, pivot), colours[i % DN_COUNT_OF(colours)]);
    }
    dn_canvas_fill(canvas, dn_rect_move(DN_RECT(-3, 0, 7, 1), pivot), DN_RGB(31, 31, 31));
    dn_canvas_fill(canvas, dn_rect_move(DN_RECT(0, -3, 1, 7), pivot), DN_RGB(31, 31, 31));
}

static void draw(DnFrame *frame, const Viewer *viewer)
{
    const DnSequencer *sequencer = &viewer->sequencer;
    DnVec2 middle =
        dn_vec2_scale(dn_rect_centre(dn_sprite_bounds(sequencer->sprite)), viewer->style.scale.x);
    middle.x = viewer->style.flip ? -middle.x : middle.x;
    DnVec2 pivot = dn_vec2_sub(dn_rect_centre(STAGE), middle);
    DnCanvas *canvas = dn_canvas_begin(frame, NULL);
    dn_sprite_draw(canvas, sequencer->sprite, sequencer->frame, pivot, &viewer->style);
    if (viewer->boxes && !viewer->style.turn)
        draw_boxes(canvas, viewer, pivot);
    dn_text_print(FRAME_COLUMN, CLIP_ROW, DN_TEXT_GREY, "%4d/%d", sequencer->frame + 1,
                  dn_sprite_frame_count(sequencer->sprite));
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    const DnSprite *sprite;
    DN_CHECK(dn_sprite_find(ASSET_SUBJECT, &sprite));
    dn_vdp2_set_back_gradient(DN_RGB(4, 6, 12), DN_RGB(13, 16, 21));
    dn_text_put(DN_TEXT_CENTRE, HELP_ROW, DN_TEXT_WHITE,
                "Pad turn  L/R zoom  A/B clip  X flip\nY boxes  C hold  Z next frame");

    Viewer viewer = { .sequencer = dn_sequencer_make(sprite, 0),
                      .boxes = dn_sprite_box_count(sprite) > 0 };
    reset(&viewer);
    start_clip(&viewer, 0);
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            tick(&viewer);
        draw(frame, &viewer);
        dn_frame_end(frame);
    }
}
