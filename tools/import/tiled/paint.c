/* Paints stamps as Tiled does without smoothing: each pixel takes the texel under its middle. */
#include "import/tiled/tile_map.h"

#include <math.h>

/* Breaks ties as Tiled does: a picture half a pixel on starts at the next pixel. */
#define NUDGE (1.0 / 4096)

typedef struct Turn {
    double cosine, sine;
} Turn;

static Turn turn_of(const Stamp *stamp)
{
    if (stamp->rotation == 0)
        return (Turn){ 1, 0 };
    double angle = stamp->rotation * G_PI / 180;
    Turn turn = { cos(angle), sin(angle) };
    return fmodf(stamp->rotation, 90) == 0 ? (Turn){ round(turn.cosine), round(turn.sine) } : turn;
}

PixelBox stamp_box(const Stamp *stamp)
{
    Turn turn = turn_of(stamp);
    PixelBox box;
    for (int axis = 0; axis < 2; axis++) {
        double half =
            (fabs(turn.cosine) * stamp->size[axis] + fabs(turn.sine) * stamp->size[!axis]) / 2;
        const double far = 4 * TILE_MAP_REACH;
        box.min[axis] = (int)floor(CLAMP(stamp->centre[axis] - half + 0.5, -far, far));
        box.max[axis] = (int)floor(CLAMP(stamp->centre[axis] + half + 0.5, -far, far));
    }
    return box;
}

static const Tile *frame_at(const Tile *tile, guint time)
{
    guint64 period = 0;
    for (guint i = 0; i < tile->frame_count; i++)
        period += tile->durations[i];
    if (!period)
        return tile;
    guint frame = 0;
    for (guint64 left = time % period; left >= tile->durations[frame]; frame++)
        left -= tile->durations[frame];
    return tile->frames[frame];
}

static guint8 times(guint a, guint b)
{
    guint product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

static inline void paint_pixel(Rgba *under, Rgba over, const Rgba *tint)
{
    if (tint)
        over = (Rgba){ times(over.r, tint->r), times(over.g, tint->g), times(over.b, tint->b),
                       times(over.a, tint->a) };
    if (over.a == 255) {
        *under = over;
    } else if (over.a) {
        guint rest = 255 - over.a;
        *under =
            (Rgba){ times(over.r, over.a) + times(under->r, rest),
                    times(over.g, over.a) + times(under->g, rest),
                    times(over.b, over.a) + times(under->b, rest), over.a + times(under->a, rest) };
    }
}

void stamp_paint(const Stamp *stamp, guint time, Rgba tint, PixelBox box, Rgba *pixels)
{
    const Tile *tile = frame_at(stamp->tile, time);
    if (!(stamp->size[0] > 0 && stamp->size[1] > 0) || !tile->width || !tile->height)
        return;
    PixelBox own = stamp_box(stamp);
    Turn turn = turn_of(stamp);
    double scale_u = (stamp->flips[0] ? -tile->width : tile->width) / (double)stamp->size[0];
    double scale_v = (stamp->flips[1] ? -tile->height : tile->height) / (double)stamp->size[1];
    double u_step = turn.cosine * scale_u, v_step = -turn.sine * scale_v;
    const Rgba *tinting = (tint.r & tint.g & tint.b & tint.a) == 255 ? NULL : &tint;
    const Rgba *texels = tile->image->pixels + (gsize)tile->y * tile->image->width + tile->x;
    int left = MAX(own.min[0], box.min[0]), right = MIN(own.max[0], box.max[0]);

    for (int y = MAX(own.min[1], box.min[1]); y < MIN(own.max[1], box.max[1]); y++) {
        /* From the stamp's own first pixel, so that the box makes no difference. */
        double across = own.min[0] + 0.5 - NUDGE - stamp->centre[0],
               down = y + 0.5 - NUDGE - stamp->centre[1];
        double first_u = (across * turn.cosine + down * turn.sine) * scale_u + tile->width / 2.0;
        double first_v = (down * turn.cosine - across * turn.sine) * scale_v + tile->height / 2.0;
        Rgba *row = pixels + (gsize)(y - box.min[1]) * (box.max[0] - box.min[0]);
        for (int x = left; x < right; x++) {
            double u = first_u + (x - own.min[0]) * u_step, v = first_v + (x - own.min[0]) * v_step;
            if (u >= 0 && v >= 0 && u < tile->width && v < tile->height)
                paint_pixel(&row[x - box.min[0]], texels[(int)v * tile->image->width + (int)u],
                            tinting);
        }
    }
}
