/* For the viewer: a way past what there is to see on a map that is largely blank. */
#include "compile/map/job.h"

#include <math.h>

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 224, MOST_SIGHTS = 64, FEWEST_CELLS = 32 };

/* What is drawn on one screenful of the map. */
typedef struct Sight {
    double sum[2]; /* Of the cells' places. */
    guint cells;
} Sight;

static bool moves_with_world(const MapLayerSource *layer)
{
    return layer->parallax[0] == 1 && layer->parallax[1] == 1;
}

static void count_cells(const LayerJob *layer, MapRegion bounds, Sight *sights, int columns)
{
    const CellSet *set = layer->set;
    for (int row = 0; row < set->size[1]; row++) {
        for (int column = 0; column < set->size[0]; column++) {
            int x = layer->source->origin[0] + column * DN_CELL_SIDE - bounds.x;
            int y = layer->source->origin[1] + row * DN_CELL_SIDE - bounds.y;
            if (!(set->grid[row * set->size[0] + column] >> CELL_FLIP_BITS) || x < 0 || y < 0 ||
                x >= bounds.width || y >= bounds.height)
                continue;
            Sight *sight = &sights[y / SCREEN_HEIGHT * columns + x / SCREEN_WIDTH];
            *sight = (Sight){ { sight->sum[0] + bounds.x + x, sight->sum[1] + bounds.y + y },
                              sight->cells + 1 };
        }
    }
}

static double distance_to(const Sight *sight, const double from[2])
{
    return hypot(sight->sum[0] / sight->cells - from[0], sight->sum[1] / sight->cells - from[1]);
}

GArray *map_find_sights(const MapJob *job)
{
    MapRegion bounds = job->source->bounds;
    int columns = (bounds.width + SCREEN_WIDTH - 1) / SCREEN_WIDTH;
    int count = columns * ((bounds.height + SCREEN_HEIGHT - 1) / SCREEN_HEIGHT), blank = 0;
    g_autofree Sight *sights = g_new0(Sight, count);
    for (guint i = 0; i < job->layer_count; i++)
        if (moves_with_world(job->layers[i].source))
            count_cells(&job->layers[i], bounds, sights, columns);
    for (int i = 0; i < count; i++)
        blank += sights[i].cells == 0;

    GArray *way = g_array_new(FALSE, FALSE, sizeof(double[2]));
    double at[2] = { bounds.x, bounds.y + bounds.height };
    while (blank > count / 4 && way->len < MOST_SIGHTS) {
        Sight *next = NULL;
        for (Sight *sight = sights; sight < sights + count; sight++)
            if (sight->cells >= FEWEST_CELLS &&
                (!next || distance_to(sight, at) < distance_to(next, at)))
                next = sight;
        if (!next)
            break;
        for (int axis = 0; axis < 2; axis++)
            at[axis] = round(next->sum[axis] / next->cells);
        g_array_append_vals(way, at, 1);
        next->cells = 0;
    }
    return way;
}
