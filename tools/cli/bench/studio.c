/* How soon the editor has redrawn after a point is dragged. */
#include "base/order.h"
#include "base/vec.h"
#include "cli/bench/bench.h"
#include "studio/commands.h"

#include <time.h>

enum { POINTS = 10000, WIDTH = 16384, HEIGHT = 2048, CANVAS_WIDTH = 1280, CANVAS_HEIGHT = 720 };
enum { MOVES = 100, DRAG_RADIUS = 60 };

static double cpu_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

/* A long island with a rolling top and bottom. Every second point is a curve's. */
static void add_island(GArray *points, Area area, int count)
{
    for (int i = 0; i < count; i++) {
        int half = count / 2, step = i < half ? i : count - 1 - i;
        int x = area.left + step * (area.right - area.left) / (half - 1);
        int y =
            (i < half ? area.top : area.bottom) + (int)(40 * sin(x / 170.0) + 12 * sin(x / 37.0));
        int handle = i % 2 * (i < half ? 1 : -1) * (area.right - area.left) / half / 3;
        g_array_append_vals(points, &(TerrainPoint){ x, y, -handle, .out_x = handle }, 1);
    }
}

/* Four storeys of islands: all one shape, or a hundred. */
static TerrainLevel *make_level(const char *profile, bool is_one_shape)
{
    TerrainLevel *level = terrain_level_new(WIDTH, HEIGHT);
    g_free(level->profile);
    level->profile = g_strdup(profile);
    int columns = is_one_shape ? 1 : 25, islands = 4 * columns, width = WIDTH / columns;
    for (int i = 0; i < islands; i++) {
        int left = i % columns * width, top = 160 + i / columns * HEIGHT / 4;
        bool begins = i == 0 || !is_one_shape;
        if (begins)
            g_ptr_array_add(level->shapes, terrain_shape_new(false));
        TerrainShape *shape = level->shapes->pdata[level->shapes->len - 1];
        add_island(begins ? terrain_shape_points(shape, 0) : terrain_shape_add_contour(shape),
                   (Area){ left + 32, top, left + width - 32, top + 280 }, POINTS / islands);
    }
    return level;
}

static void time_drag(Editor *editor, cairo_t *cairo, const char *what, float zoom)
{
    const TerrainLevel *level = editor->document->level;
    Item point = pick_point(level, NULL, (Vec2){ WIDTH / 2.0F, 160 + HEIGHT / 4.0F }, WIDTH).item;
    editor_do(editor, "fit");
    editor->view.zoom = zoom ? zoom : editor->view.zoom;
    view_centre(&editor->view, item_position(level, point));
    Vec2 start = view_to_screen(&editor->view, item_position(level, point));
    editor_press(editor, start, 0, 1);
    editor_paint(editor, cairo, G_MAXINT64);
    float times[MOVES];
    for (int i = 0; i < MOVES; i++) {
        float radius = DRAG_RADIUS * MIN(editor->view.zoom, 1) + 4, angle = (float)i / 8;
        double began = cpu_milliseconds();
        editor_point(editor, vec2_add(start, (Vec2){ radius * cosf(angle), radius * sinf(angle) }),
                     0);
        editor_paint(editor, cairo, G_MAXINT64);
        times[i] = (float)(cpu_milliseconds() - began);
    }
    double began = cpu_milliseconds();
    editor_release(editor);
    double released = cpu_milliseconds();
    g_assert(g_strcmp0(history_peek(editor->document->history, HISTORY_BACK), "Move") == 0);
    editor_do(editor, "undo");
    editor_paint(editor, cairo, G_MAXINT64);
    qsort(times, MOVES, sizeof *times, compare_floats);
    bench_row("%s | %s | %.0f%% | %.1f | %.1f | %.1f | %.1f", what,
              editor->document->level->profile, editor->view.zoom * 100, times[MOVES / 2],
              times[MOVES - 1], released - began, cpu_milliseconds() - released);
}

static gboolean time_level(cairo_t *cairo, const char *profile, bool is_one_shape, GError **error)
{
    g_autoptr(TerrainLevel) level = make_level(profile, is_one_shape);
    g_autofree char *text = terrain_level_format(level);
    g_autofree char *path = g_build_filename(bench_scratch(), "drag." TERRAIN_EXTENSION, NULL);
    Document *document =
        g_file_set_contents(path, text, -1, error) ? document_open(path, error) : NULL;
    g_autoptr(Editor) editor = document ? editor_new(document, error) : NULL;
    if (!editor)
        return FALSE;
    editor_resize(editor, CANVAS_WIDTH, CANVAS_HEIGHT);
    time_drag(editor, cairo, is_one_shape ? "1" : "100", 1);
    time_drag(editor, cairo, is_one_shape ? "1" : "100", 0);
    return TRUE;
}

BENCH_SECTION(studio, 75, "The terrain editor")
{
    bench_text(
        "A point is dragged through %d places in a level of %s points and %s x %s pixels, at "
        "full size and with the whole level in view. A move is all that the editor does for "
        "one: it snaps, decorates what has changed, and paints a %s x %d canvas with its edges "
        "and points. GTK's copy of that to the screen is not counted. Times are milliseconds "
        "of CPU, summed over threads.",
        MOVES, bench_number(POINTS), bench_number(WIDTH), bench_number(HEIGHT),
        bench_number(CANVAS_WIDTH), CANVAS_HEIGHT);
    bench_table("Shapes | Profile | Zoom | Median move | Slowest move | Letting go | Undo");
    cairo_surface_t *canvas =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, CANVAS_WIDTH, CANVAS_HEIGHT);
    cairo_t *cairo = cairo_create(canvas);
    gboolean done =
        time_level(cairo, "hills", false, error) && time_level(cairo, "hills", true, error) &&
        time_level(cairo, "works", true, error) && time_level(cairo, "forest", true, error);
    cairo_destroy(cairo);
    cairo_surface_destroy(canvas);
    return done;
}
