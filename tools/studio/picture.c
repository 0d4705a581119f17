#include "studio/picture.h"

#include "base/parallel.h"

enum { CELL = 128, SIZES = 7, BATCH = 16 };

typedef struct Cell {
    int finest;  /* This size and the smaller ones are up to date, */
    Area spoilt; /* except here, in the level's pixels. */
} Cell;

struct Picture {
    int width, height, columns, rows;
    cairo_surface_t *sizes[SIZES]; /* The system gives memory only to the rows that are written. */
    Cell *cells;
    guint resume; /* So that a long drag does not starve the later cells. */
};

typedef struct Batch {
    Picture *picture;
    const Decor *decor;
    int size;
    guint cells[BATCH], count;
} Batch;

Picture *picture_new(int width, int height)
{
    Picture *picture = g_new(Picture, 1);
    *picture =
        (Picture){ width, height, (width + CELL - 1) / CELL, .rows = (height + CELL - 1) / CELL };
    for (int size = 0; size < SIZES; size++)
        picture->sizes[size] = cairo_image_surface_create(
            CAIRO_FORMAT_ARGB32, picture->columns * CELL >> size, picture->rows * CELL >> size);
    picture->cells = g_new0(Cell, picture->columns * picture->rows);
    for (int i = 0; i < picture->columns * picture->rows; i++)
        picture->cells[i].finest = SIZES;
    return picture;
}

void picture_free(Picture *picture)
{
    for (int size = 0; size < SIZES; size++)
        cairo_surface_destroy(picture->sizes[size]);
    g_free(picture->cells);
    g_free(picture);
}

static Area cells_of(const Picture *picture, Area area)
{
    area = area_intersect(area, (Area){ 0, 0, picture->width, picture->height });
    if (area_is_empty(area))
        return (Area){ 0 };
    return (Area){ area.left / CELL, area.top / CELL, (area.right + CELL - 1) / CELL,
                   (area.bottom + CELL - 1) / CELL };
}

static Area cell_area(const Picture *picture, int index)
{
    int left = index % picture->columns * CELL, top = index / picture->columns * CELL;
    return (Area){ left, top, left + CELL, top + CELL };
}

void picture_spoil(Picture *picture, Area area)
{
    Area cells = cells_of(picture, area);
    for (int row = cells.top; row < cells.bottom; row++)
        for (int column = cells.left; column < cells.right; column++) {
            int index = row * picture->columns + column;
            Cell *cell = &picture->cells[index];
            cell->spoilt =
                area_union(cell->spoilt, area_intersect(area, cell_area(picture, index)));
        }
}

static guint32 to_cairo(Rgba c)
{
    return rgba_is_hole(c) ? 0 : 0xFFU << 24 | c.r << 16 | c.g << 8 | c.b;
}

cairo_surface_t *surface_from_image(const Image *image)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, image->width, image->height);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(surface);
    for (gsize i = 0; pixels && i < (gsize)image->width * image->height; i++)
        pixels[i] = to_cairo(image->pixels[i]);
    cairo_surface_mark_dirty(surface);
    return surface;
}

/* Rows of pixels. */
typedef struct Block {
    guint32 *pixels;
    gsize stride;
} Block;

/* From the top left of `area`, which is the level's. */
static Block block_at(const Picture *picture, int size, Area area)
{
    gsize stride = cairo_image_surface_get_stride(picture->sizes[size]) / sizeof(guint32);
    guint32 *pixels = (guint32 *)cairo_image_surface_get_data(picture->sizes[size]);
    return (Block){ pixels + (area.top >> size) * stride + (area.left >> size), stride };
}

/* Two channels at a time. It works in place too. */
static void halve(Block from, Block to, int width, int height)
{
    const guint32 mask = 0x00FF00FF;
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++) {
            const guint32 *above = from.pixels + 2 * y * from.stride + 2 * x,
                          *below = above + from.stride;
            guint32 even =
                (above[0] & mask) + (above[1] & mask) + (below[0] & mask) + (below[1] & mask);
            guint32 odd = (above[0] >> 8 & mask) + (above[1] >> 8 & mask) + (below[0] >> 8 & mask) +
                          (below[1] >> 8 & mask);
            to.pixels[y * to.stride + x] = (even >> 2 & mask) | (odd >> 2 & mask) << 8;
        }
}

static void decorate(const Batch *batch, Area area)
{
    int width = area.right - area.left, height = area.bottom - area.top;
    Rgba colours[CELL * CELL];
    guint32 pixels[CELL * CELL] = { 0 };
    Block kept = block_at(batch->picture, batch->size, area), scratch = { pixels, CELL };
    Block full = batch->size == 0 ? kept : scratch;
    decor_render(batch->decor, area.left, area.top, &(Image){ width, height, colours, NULL });
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            full.pixels[y * full.stride + x] = to_cairo(colours[y * width + x]);
    for (int size = 1; size <= batch->size; size++)
        halve(scratch, size == batch->size ? kept : scratch, width >> size, height >> size);
}

static void refresh_cell(gsize index, void *data)
{
    const Batch *batch = data;
    const Picture *picture = batch->picture;
    Cell *cell = &picture->cells[batch->cells[index]];
    Area whole = cell_area(picture, (int)batch->cells[index]), part = cell->spoilt;
    int odd = (1 << batch->size) - 1;
    part = (Area){ part.left & ~odd, part.top & ~odd, (part.right + odd) & ~odd,
                   (part.bottom + odd) & ~odd };
    decorate(batch, cell->finest > batch->size ? whole : part);
    for (int size = batch->size + 1; size < SIZES; size++)
        halve(block_at(picture, size - 1, whole), block_at(picture, size, whole), CELL >> size,
              CELL >> size);
    *cell = (Cell){ .finest = batch->size };
}

/* The smallest that has a pixel for each of the screen's. */
static int size_for(const View *view)
{
    int size = 0;
    while (size + 1 < SIZES && view->zoom * (float)(2 << size) <= 1)
        size++;
    return size;
}

bool picture_refresh(Picture *picture, const Decor *decor, const View *view, gint64 patience)
{
    gint64 began = g_get_monotonic_time();
    Area cells = cells_of(picture, view_area(view));
    guint height = cells.bottom - cells.top, left = height * (cells.right - cells.left),
          total = left;
    if (cairo_surface_status(picture->sizes[size_for(view)]) != CAIRO_STATUS_SUCCESS)
        g_error("there is no memory for the level's picture");
    Batch batch = { picture, decor, .size = size_for(view) };
    while (left > 0 && g_get_monotonic_time() - began < patience) {
        for (batch.count = 0; left > 0 && batch.count < BATCH; left--) {
            guint n = picture->resume = (picture->resume + 1) % total;
            guint cell = (cells.top + n % height) * picture->columns + cells.left + n / height;
            if (picture->cells[cell].finest > batch.size ||
                !area_is_empty(picture->cells[cell].spoilt))
                batch.cells[batch.count++] = cell;
        }
        parallel_for(NULL, batch.count, refresh_cell, &batch);
    }
    for (int size = batch.size; size < SIZES; size++)
        cairo_surface_mark_dirty(picture->sizes[size]);
    return left == 0;
}

void picture_paint(const Picture *picture, cairo_t *cairo, const View *view)
{
    int size = size_for(view);
    double scale = view->zoom * (float)(1 << size);
    cairo_save(cairo);
    cairo_translate(cairo, -view->left, -view->top);
    cairo_rectangle(cairo, 0, 0, roundf((float)picture->width * view->zoom),
                    roundf((float)picture->height * view->zoom));
    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, picture->sizes[size], 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo),
                             scale >= 1 ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
    cairo_fill(cairo);
    cairo_restore(cairo);
}
