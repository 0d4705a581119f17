#include "studio/picture.h"

#include "base/parallel.h"

enum { CELL = 128, SIZES = 7, BATCH = 16, STALE = SIZES };

struct Picture {
    int width, height, columns, rows;
    cairo_surface_t *sizes[SIZES]; /* The system gives memory only to the rows that are written. */
    guint8 *freshest;              /* For each cell, the first size that is up to date. */
    guint resume;                  /* So that a long drag does not starve the later cells. */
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
    picture->freshest = g_new(guint8, picture->columns * picture->rows);
    memset(picture->freshest, STALE, picture->columns * picture->rows);
    return picture;
}

void picture_free(Picture *picture)
{
    for (int size = 0; size < SIZES; size++)
        cairo_surface_destroy(picture->sizes[size]);
    g_free(picture->freshest);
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

void picture_spoil(Picture *picture, Area area)
{
    Area cells = cells_of(picture, area);
    for (int row = cells.top; row < cells.bottom; row++)
        memset(picture->freshest + row * picture->columns + cells.left, STALE,
               cells.right - cells.left);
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

/* In place, two channels at a time. */
static void halve(guint32 *pixels, int side)
{
    const guint32 mask = 0x00FF00FF;
    for (int y = 0; y < side / 2; y++)
        for (int x = 0; x < side / 2; x++) {
            const guint32 *above = pixels + 2 * y * CELL + 2 * x, *below = above + CELL;
            guint32 even =
                (above[0] & mask) + (above[1] & mask) + (below[0] & mask) + (below[1] & mask);
            guint32 odd = (above[0] >> 8 & mask) + (above[1] >> 8 & mask) + (below[0] >> 8 & mask) +
                          (below[1] >> 8 & mask);
            pixels[y * CELL + x] = (even >> 2 & mask) | (odd >> 2 & mask) << 8;
        }
}

static void store(cairo_surface_t *surface, int column, int row, const guint32 *pixels, int side)
{
    guint8 *data = cairo_image_surface_get_data(surface);
    gsize stride = cairo_image_surface_get_stride(surface), bytes = side * sizeof *pixels;
    for (int y = 0; data && y < side; y++)
        memcpy(data + (row * side + y) * stride + column * bytes, pixels + y * CELL, bytes);
}

static void decorate_cell(gsize index, void *data)
{
    const Batch *batch = data;
    Picture *picture = batch->picture;
    int column = (int)batch->cells[index] % picture->columns;
    int row = (int)batch->cells[index] / picture->columns;
    Rgba colours[CELL * CELL];
    guint32 pixels[CELL * CELL];
    decor_render(batch->decor, column * CELL, row * CELL, &(Image){ CELL, CELL, colours, NULL });
    for (int i = 0; i < CELL * CELL; i++)
        pixels[i] = to_cairo(colours[i]);
    for (int size = 0; size < SIZES; size++) {
        if (size >= batch->size)
            store(picture->sizes[size], column, row, pixels, CELL >> size);
        halve(pixels, CELL >> size);
    }
    picture->freshest[batch->cells[index]] = (guint8)batch->size;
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
    Batch batch = { picture, decor, .size = size_for(view) };
    while (left > 0 && g_get_monotonic_time() - began < patience) {
        for (batch.count = 0; left > 0 && batch.count < BATCH; left--) {
            guint n = picture->resume = (picture->resume + 1) % total;
            guint cell = (cells.top + n % height) * picture->columns + cells.left + n / height;
            if (picture->freshest[cell] > batch.size)
                batch.cells[batch.count++] = cell;
        }
        parallel_for(NULL, batch.count, decorate_cell, &batch);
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
