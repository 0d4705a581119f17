/* Sheets that are nothing but equal cells. */
#include "import/sheet/sheet.h"

enum {
    MIN_CELL = 6,
    MAX_CELL_ASPECT = 3,
    /* Figures may touch a little: a border may part 1 in this many of the pixels of a mean line. */
    TOUCH_PARTS = 12,
    /* Fewer cells than this must divide the image exactly. */
    MIN_UNEVEN_CELLS = 3,
};

/* The image seen along one axis. */
typedef struct Profile {
    int length;
    gsize *ink;   /* Opaque pixels in the lines before each. */
    gsize *joins; /* Opaque pixels of each line with an opaque neighbour in the line before. */
} Profile;

static void profile_clear(Profile *profile)
{
    g_free(profile->ink);
    g_free(profile->joins);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Profile, profile_clear)

static Profile profile_of(const Image *image, bool across)
{
    int length = across ? image->width : image->height;
    Profile profile = { length, g_new0(gsize, length + 1), g_new0(gsize, length) };
    const Rgba *pixel = image->pixels;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, pixel++) {
            int line = across ? x : y;
            if (rgba_is_hole(*pixel))
                continue;
            profile.ink[line + 1]++;
            profile.joins[line] += line > 0 && !rgba_is_hole(pixel[across ? -1 : -image->width]);
        }
    }
    for (int i = 0; i < length; i++)
        profile.ink[i + 1] += profile.ink[i];
    return profile;
}

static int border(int length, int cells, int index)
{
    return (length * index + cells / 2) / cells;
}

/* Every cell must hold something, but for a few at the end. */
static bool parts_cleanly(const Profile *profile, int cells)
{
    gsize total = profile->ink[profile->length];
    int used = 0;
    for (int i = 0; i < cells; i++) {
        int start = border(profile->length, cells, i), end = border(profile->length, cells, i + 1);
        bool empty = profile->ink[end] == profile->ink[start];
        if (profile->joins[start] * TOUCH_PARTS * profile->length > total || (!empty && used < i))
            return false;
        used += !empty;
    }
    bool even = profile->length % cells == 0;
    return even ? used >= 2 && 2 * used >= cells : used == cells && cells >= MIN_UNEVEN_CELLS;
}

static int count_cells(const Image *image, bool across)
{
    g_auto(Profile) profile = profile_of(image, across);
    int uneven = 1;
    for (int cells = profile.length / MIN_CELL; cells > 1; cells--) {
        if (!parts_cleanly(&profile, cells))
            continue;
        if (profile.length % cells == 0 && 2 * cells > uneven)
            return cells;
        uneven = MAX(uneven, cells);
    }
    return uneven;
}

Grid grid_guess(const Image *image)
{
    Grid grid = { count_cells(image, true), count_cells(image, false), .width = 0 };
    int width = image->width / grid.columns, height = image->height / grid.rows;
    /* Long thin cells are the words or lines of a caption. */
    bool likely = MAX(width, height) <= MAX_CELL_ASPECT * MIN(width, height);
    return likely ? grid : (Grid){ .columns = 1, .rows = 1 };
}

gsize grid_cuts(const Image *image, int columns, int rows)
{
    gsize cuts = 0;
    for (int i = 1; i < columns; i++) {
        const Rgba *pixel = image->pixels + border(image->width, columns, i);
        for (int y = 0; y < image->height; y++, pixel += image->width)
            cuts += !rgba_is_hole(pixel[0]) && !rgba_is_hole(pixel[-1]);
    }
    for (int i = 1; i < rows; i++) {
        const Rgba *pixel = image->pixels + (gsize)border(image->height, rows, i) * image->width;
        for (int x = 0; x < image->width; x++, pixel++)
            cuts += !rgba_is_hole(pixel[0]) && !rgba_is_hole(pixel[-image->width]);
    }
    return cuts;
}

/* Where a cell starts along one axis, and its size. */
static int cell_span(Grid grid, int length, int cells, int cell, int index, int *size)
{
    if (cell) {
        *size = cell;
        return grid.margin + index * (cell + grid.spacing);
    }
    int room = length - 2 * grid.margin + grid.spacing;
    *size = room / cells - grid.spacing;
    return grid.margin + border(room, cells, index);
}

gboolean sheet_add_grid(Sheet *sheet, const Image *image, Grid grid, guint count, GError **error)
{
    for (int i = 0; i < (int)count; i++) {
        PixelBox cell;
        cell.x =
            cell_span(grid, image->width, grid.columns, grid.width, i % grid.columns, &cell.width);
        cell.y =
            cell_span(grid, image->height, grid.rows, grid.height, i / grid.columns, &cell.height);
        if (!sheet_add_frame(sheet, image, cell, error))
            return FALSE;
    }
    return TRUE;
}
