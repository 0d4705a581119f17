/* Overlay panels. A sheet's rows are wholes, left and right halves, top and bottom ones, quarters.
 */
#include "terrain/canvas.h"

enum { TOP_LEFT = 1, TOP_RIGHT = 2, BOTTOM_LEFT = 4, BOTTOM_RIGHT = 8, CORNERS = 15 };

/* Largest first. */
static const struct Piece {
    guint corners;
    int row;
} pieces[] = {
    { CORNERS, 0 },
    { TOP_LEFT | TOP_RIGHT, 2 },
    { BOTTOM_LEFT | BOTTOM_RIGHT, 2 },
    { TOP_LEFT | BOTTOM_LEFT, 1 },
    { TOP_RIGHT | BOTTOM_RIGHT, 1 },
    { TOP_LEFT, 3 },
    { TOP_RIGHT, 3 },
    { BOTTOM_LEFT, 3 },
    { BOTTOM_RIGHT, 3 },
};

static Area piece_area(Area cell, guint corners)
{
    int x = cell.left + (cell.right - cell.left) / 2, y = cell.top + (cell.bottom - cell.top) / 2;
    return (Area){ corners & (TOP_LEFT | BOTTOM_LEFT) ? cell.left : x,
                   corners & (TOP_LEFT | TOP_RIGHT) ? cell.top : y,
                   corners & (TOP_RIGHT | BOTTOM_RIGHT) ? cell.right : x,
                   corners & (BOTTOM_LEFT | BOTTOM_RIGHT) ? cell.bottom : y };
}

static bool all_inside(const Canvas *canvas, Area area)
{
    for (int y = area.top; y < area.bottom; y++) {
        if (memchr(canvas_mask_at(canvas, area.left, y), 0, area.right - area.left))
            return false;
    }
    return true;
}

static void draw_cell(const Canvas *canvas, const ProfileLayer *layer, Area cell, int variant)
{
    guint fitting = 0;
    for (guint corner = TOP_LEFT; corner <= BOTTOM_RIGHT; corner <<= 1) {
        if (all_inside(canvas, area_grow(piece_area(cell, corner), layer->margin)))
            fitting |= corner;
    }
    const Art *sheet = &layer->art[ART_BODY];
    for (const struct Piece *piece = pieces; fitting; piece++) {
        if ((fitting & piece->corners) != piece->corners)
            continue;
        fitting &= ~piece->corners;
        Area place = piece_area(cell, piece->corners);
        int row = sheet->height > layer->height ? piece->row : 0;
        canvas_stamp(canvas, layer, sheet, variant * layer->width + place.left - cell.left,
                     row * layer->height + place.top - cell.top, place);
    }
}

void draw_panels(const Canvas *canvas, const ProfileLayer *layer)
{
    Area area = canvas->area;
    int width = layer->width, height = layer->height;
    for (int top = area.top - wrap(area.top - layer->offset_y, height); top < area.bottom;
         top += height) {
        for (int left = area.left - wrap(area.left - layer->offset_x, width); left < area.right;
             left += width) {
            int variant = layer_variant(layer, divide_down(left - layer->offset_x, width),
                                        divide_down(top - layer->offset_y, height));
            if (variant >= 0)
                draw_cell(canvas, layer, (Area){ left, top, left + width, top + height }, variant);
        }
    }
}
