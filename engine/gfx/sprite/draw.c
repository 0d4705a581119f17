#include "gfx/sprite/paint.h"
#include "gfx/sprite/stream.h"

#include <dn/assert.h>

/* A piece of this size that touches the screen is within VDP1's coordinates. */
enum { MAX_DRAWN_PIXELS = 640 };

#define MAX_SCALE DN_FIX(64)
#define SAFE_SCALE DN_FIX(1.6) /* No piece is then too large. */

_Static_assert((int)DN_FLIP_X == DN_CMD_FLIP_X && (int)DN_FLIP_Y == DN_CMD_FLIP_Y,
               "a flip is a command's bits");

/* Pixels of the screen; `right` and `bottom` are outside. */
typedef struct Area {
    int32_t left, top, right, bottom;
} Area;

typedef struct Pose {
    int32_t x, y; /* The pivot's pixel. */
    uint32_t flip;
    DnVec2 scale; /* Positive. */
} Pose;

static const DnSpriteStyle plain;

DnResult dn_sprite_find(DnAssetId asset, const DnSprite **out)
{
    DnAsset found;
    DnResult result = dn_asset_find(asset, DN_SPRITE_MAGIC, DN_SPRITE_VERSION, &found);
    *out = found.high;
    return result;
}

/* In pixels from the pivot. */
DN_INLINE Area area_of(const DnSpritePiece *piece, uint32_t flip)
{
    DnSpriteBox box = piece->box;
    int left = flip & DN_FLIP_X ? -box.x - box.width : box.x;
    int top = flip & DN_FLIP_Y ? -box.y - box.height : box.y;
    return (Area){ left, top, left + box.width, top + box.height };
}

DN_INLINE Area area_move(Area area, int x, int y)
{
    return (Area){ area.left + x, area.top + y, area.right + x, area.bottom + y };
}

DN_INLINE bool shows(const DnCanvas *canvas, Area area)
{
    return area.left < canvas->right && area.right > canvas->left && area.top < canvas->bottom &&
           area.bottom > canvas->top;
}

/* VDP1 saves four cycles a line if it need not look for lines to skip. */
DN_INLINE uint32_t clip_mode(const DnCanvas *canvas, Area area)
{
    bool inside = area.left >= canvas->left && area.right <= canvas->right &&
                  area.top >= canvas->top && area.bottom <= canvas->bottom;
    return inside ? DN_MODE_NO_PRECLIP << 16 : 0;
}

/* Adds a command with all but its corners. NULL if it does not show or there is no room. */
static DnCommandWords *add_piece(DnCanvas *canvas, const DnSprite *sprite,
                                 const DnSpritePiece *piece, const DnSpriteStyle *style,
                                 uint32_t control, const Area *area)
{
    if (!shows(canvas, *area))
        return NULL;
    uint32_t texture = piece->texture;
    if (sprite->slot_count &&
        !(texture = dn_sprite_stream(sprite, piece, dn_frame_number(canvas->frame)))) {
        dn_list_drop(1);
        return NULL;
    }
    uint32_t paint = dn_style_paints(style) ? dn_sprite_paint(canvas, sprite, style)
                                            : dn_sprite_plain_paint(canvas, sprite);
    DnCommandWords *command = dn_canvas_add(canvas, control);
    if (command) {
        command->mode_colour = paint | clip_mode(canvas, *area);
        command->texture_size = texture << 16 | piece->size;
    }
    return command;
}

DN_INLINE int32_t scaled(int32_t pixels, DnFixed scale)
{
    return (int32_t)((dn_mul_wide(pixels, scale) + DN_FIXED_HALF) >> 16);
}

/* Pieces that meet still do. */
static Area scaled_area(const DnSpritePiece *piece, const Pose *pose)
{
    Area area = area_of(piece, pose->flip);
    if (pose->scale.x == DN_FIXED_ONE && pose->scale.y == DN_FIXED_ONE)
        return area;
    return (Area){ scaled(area.left, pose->scale.x), scaled(area.top, pose->scale.y),
                   scaled(area.right, pose->scale.x), scaled(area.bottom, pose->scale.y) };
}

static void draw_upright(DnCanvas *canvas, const DnSprite *sprite, const DnSpritePiece *piece,
                         const DnSpriteStyle *style, const Pose *pose, Area area)
{
    area = area_move(area, pose->x, pose->y);
    if (canvas->halved) {
        area = (Area){ dn_canvas_pixel(canvas, area.left, DN_FLIP_X),
                       dn_canvas_pixel(canvas, area.top, DN_FLIP_Y),
                       dn_canvas_pixel(canvas, area.right, DN_FLIP_X),
                       dn_canvas_pixel(canvas, area.bottom, DN_FLIP_Y) };
        if (area.left == area.right || area.top == area.bottom)
            return;
    }
    bool natural = DN_TEXTURE_SIZE(area.right - area.left, 0) == (piece->size & 0xFF00) &&
                   (area.right - area.left) % 8 == 0 &&
                   area.bottom - area.top == (piece->size & 0xFF);
    uint32_t control = (natural ? DN_CMD_SPRITE : DN_CMD_SCALED_SPRITE) | pose->flip;
    DnCommandWords *command = add_piece(canvas, sprite, piece, style, control, &area);
    if (!command)
        return;
    command->corners[0] = dn_pack_point(area.left, area.top);
    command->corners[2] = dn_pack_point(area.right - 1, area.bottom - 1);
}

/* VDP1's corners are pixels, so it is the centres of the corner pixels that turn. */
static void draw_turned(DnCanvas *canvas, const DnSprite *sprite, const DnSpritePiece *piece,
                        const DnSpriteStyle *style, const Pose *pose, Area area)
{
    /* Lengths are in halves of pixels. Corner A may be far from the pivot, but the others are near
     * A. */
    DnFixed sine = dn_sin(style->turn), cosine = dn_cos(style->turn);
    int32_t left = 2 * area.left + 1, top = 2 * area.top + 1;
    int64_t x = dn_mul_wide(left, cosine) - dn_mul_wide(top, sine);
    int64_t y = dn_mul_wide(left, sine) + dn_mul_wide(top, cosine);
    int32_t width = 2 * (area.right - area.left - 1), height = 2 * (area.bottom - area.top - 1);
    int32_t base_x = 2 * pose->x + dn_fixed_from_wide(x),
            base_y = 2 * pose->y + dn_fixed_from_wide(y);
    DnVec2 corner = { (uint16_t)x, (uint16_t)y };
    DnVec2 side = { width * cosine, width * sine }, next_side = { -height * sine, height * cosine };
    Area reach = { INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN };
    uint32_t corners[4];
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        int32_t column =
            dn_canvas_pixel(canvas, (base_x + dn_fixed_floor(corner.x)) >> 1, DN_FLIP_X);
        int32_t row = dn_canvas_pixel(canvas, (base_y + dn_fixed_floor(corner.y)) >> 1, DN_FLIP_Y);
        reach = (Area){ dn_min(reach.left, column), dn_min(reach.top, row),
                        dn_max(reach.right, column + 1), dn_max(reach.bottom, row + 1) };
        corners[i] = dn_pack_point(column, row);
        DnVec2 step = i % 2 ? next_side : side;
        corner = i < 2 ? dn_vec2_add(corner, step) : dn_vec2_sub(corner, step);
    }
    DnCommandWords *command =
        add_piece(canvas, sprite, piece, style, DN_CMD_TEXTURED_QUAD | pose->flip, &reach);
    for (int i = 0; command && i < 4; i++)
        command->corners[i] = corners[i];
}

/* Shrinks the pose until the piece, which is its frame's largest, is one that VDP1 can draw. */
static void limit_scale(Pose *pose, const DnSpritePiece *piece, bool turned)
{
    int32_t width = scaled(piece->box.width, pose->scale.x);
    int32_t height = scaled(piece->box.height, pose->scale.y);
    int32_t pixels = dn_max(width, height) + (turned ? dn_min(width, height) / 2 : 0);
    if (pixels > MAX_DRAWN_PIXELS)
        pose->scale = dn_vec2_scale(pose->scale, dn_fixed_div(MAX_DRAWN_PIXELS, pixels));
}

DnVec2 dn_style_scale(const DnSpriteStyle *style)
{
    DnFixed x = style->scale.x ? dn_clamp(style->scale.x, -MAX_SCALE, MAX_SCALE) : DN_FIXED_ONE;
    DnFixed y = style->scale.y ? dn_clamp(style->scale.y, -MAX_SCALE, MAX_SCALE) : dn_abs(x);
    return (DnVec2){ style->flip & DN_FLIP_X ? -x : x, style->flip & DN_FLIP_Y ? -y : y };
}

__attribute__((noinline)) static void draw_posed(DnCanvas *canvas, const DnSprite *sprite,
                                                 const DnSpritePiece *piece, int x, int y,
                                                 const DnSpriteStyle *style)
{
    DnVec2 scale = dn_style_scale(style);
    Pose pose;
    pose.x = x;
    pose.y = y;
    pose.flip = (scale.x < 0 ? DN_FLIP_X : 0) | (scale.y < 0 ? DN_FLIP_Y : 0);
    pose.scale = (DnVec2){ dn_abs(scale.x), dn_abs(scale.y) };
    if (dn_max(pose.scale.x, pose.scale.y) > SAFE_SCALE)
        limit_scale(&pose, piece, style->turn);
    const DnSpritePiece *next = &sprite->pieces[piece->next];
    for (int left = piece->more; left >= 0; left--, piece = next++) {
        Area area = scaled_area(piece, &pose);
        if (area.left >= area.right || area.top >= area.bottom)
            continue;
        if (style->turn)
            draw_turned(canvas, sprite, piece, style, &pose, area);
        else
            draw_upright(canvas, sprite, piece, style, &pose, area);
    }
}

/* Takes what dn_sprite_draw does, so that it is a jump from there. */
__attribute__((noinline)) static void draw_any(DnCanvas *canvas, const DnSprite *sprite, int frame,
                                               DnVec2 position, const DnSpriteStyle *style)
{
    DN_ASSERT((unsigned)frame < sprite->frame_count, "the sprite has no frame %d", frame);
    const DnSpritePiece *piece = &sprite->pieces[frame];
    int x = dn_fixed_floor(position.x) + canvas->x;
    int y = dn_fixed_floor(position.y) + canvas->y;
    style = style ? style : &plain;
    bool resized = style->scale.x | style->scale.y | canvas->halved;
    int reach = sprite->reach;
    if (!piece->size ||
        (!resized && !shows(canvas, (Area){ x - reach, y - reach, x + reach, y + reach })))
        return;
    if (resized || style->turn || piece->more || sprite->shrink) {
        draw_posed(canvas, sprite, piece, x, y, style);
        return;
    }
    uint32_t flip = style->flip & (DN_FLIP_X | DN_FLIP_Y);
    Area area = area_move(area_of(piece, flip), x, y);
    DnCommandWords *command = add_piece(canvas, sprite, piece, style, DN_CMD_SPRITE | flip, &area);
    if (command)
        command->corners[0] = dn_pack_point(area.left, area.top);
}

/*
 * Most sprites are one resident texture, at most flipped, wholly in sight or wholly out of it. This
 * does only those, and calls nothing.
 */
DN_INLINE bool draw_simply(DnCanvas *canvas, const DnSprite *sprite, int frame, DnVec2 position,
                           uint32_t flip)
{
    if ((unsigned)frame >= sprite->simple_frames || canvas->halved)
        return false;
    const DnSpritePiece *piece = &sprite->pieces[frame];
    int width = piece->box.width;
    int left = dn_fixed_floor(position.x) + canvas->x +
               (flip & DN_FLIP_X ? -piece->box.x - width : piece->box.x);
    if (left < canvas->left || left + width > canvas->right)
        return left >= canvas->right || left + width <= canvas->left;
    int height = piece->box.height;
    int top = dn_fixed_floor(position.y) + canvas->y +
              (flip & DN_FLIP_Y ? -piece->box.y - height : piece->box.y);
    if (top < canvas->top || top + height > canvas->bottom)
        return top >= canvas->bottom || top + height <= canvas->top;
    DnCommandWords *command = canvas->room;
    if (command == canvas->room_end || !height)
        return !height;
    command->corners[0] = dn_pack_point(left, top);
    command->texture_size = *(const uint32_t *)&piece->texture;
    command->mode_colour = dn_sprite_plain_paint(canvas, sprite) | DN_MODE_NO_PRECLIP << 16;
    dn_canvas_link(canvas, command, DN_CMD_SPRITE | flip);
    return true;
}

DN_HOT(sprite)
void dn_sprite_draw(DnCanvas *canvas, const DnSprite *sprite, int frame, DnVec2 position,
                    const DnSpriteStyle *style)
{
    bool done = !style
                    ? draw_simply(canvas, sprite, frame, position, 0)
                    : !(style->scale.x | style->scale.y | style->turn) && !dn_style_paints(style) &&
                          draw_simply(canvas, sprite, frame, position,
                                      style->flip & (DN_FLIP_X | DN_FLIP_Y));
    if (!done)
        draw_any(canvas, sprite, frame, position, style);
}
