/* A sprite's frames and clips, from whatever form the artist keeps them in. */
#pragma once

#include "format/sprite.h"
#include "import/image.h"

enum { SHEET_MAX_PIXELS = 64 << 20 /* In all frames together. */ };

typedef struct PixelBox {
    int x, y, width, height;
} PixelBox;

/* Positions count from the top left of the frame's cell: the canvas that the artist drew on. */
typedef struct SheetFrame {
    Image *picture;
    int x, y; /* Of the picture. */
    int cell_width, cell_height;
    bool has_pivot;
    int pivot_x, pivot_y;
    guint milliseconds;                  /* 0 if the file does not say. */
    guint32 events;                      /* A bit for each of Sheet.events. */
    PixelBox boxes[DN_SPRITE_MAX_BOXES]; /* For each of Sheet.boxes; a width of 0 is none. */
} SheetFrame;

typedef struct SheetClip {
    char *name;
    guint first, last;
    bool reverse, ping_pong;
    bool skip_blanks;
    guint passes; /* 0: for ever. There and back are two. */
    char *next;   /* The name of the clip that follows the last pass, or NULL. */
} SheetClip;

typedef struct Sheet {
    char *path;
    GArray *frames;            /* Of SheetFrame. */
    GArray *clips;             /* Of SheetClip. */
    GPtrArray *events, *boxes; /* Names. */
    gsize pixels;
} Sheet;

Sheet *sheet_new(const char *path);
void sheet_free(Sheet *sheet);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sheet, sheet_free)

static inline SheetFrame *sheet_frame(const Sheet *sheet, guint index)
{
    return &g_array_index(sheet->frames, SheetFrame, index);
}

static inline SheetClip *sheet_clip(const Sheet *sheet, guint index)
{
    return &g_array_index(sheet->clips, SheetClip, index);
}

/* Adds a copy of `area`, which is inside `image`, as a whole cell. NULL beyond the limits. */
SheetFrame *sheet_add_frame(Sheet *sheet, const Image *image, PixelBox area, GError **error);

/* Adds a looping clip. A name that is taken gets a number. NULL beyond the limit. */
SheetClip *sheet_add_clip(Sheet *sheet, const char *name, guint first, guint last, GError **error);

/* Matches without regard to case if nothing matches exactly. -1 if nothing does. */
int sheet_find_clip(const Sheet *sheet, const char *name);

/* The number of an event or box, which is added if it is new; -1 if there are too many. */
int sheet_event(Sheet *sheet, const char *name);
int sheet_box(Sheet *sheet, const char *name);

/* Sets how a clip ends from "loop", "once" or "then NAME". False for other words. */
bool sheet_clip_set_ending(SheetClip *clip, const char *words);

/* A copy of `area`; what lies outside the image is transparent. */
Image *image_crop(const Image *image, PixelBox area);

/* The least box round the pixels that are no holes; all zero if there are none. */
PixelBox image_ink(const Image *image);

/* ---- Aseprite's JSON, which TexturePacker writes too ---- */

/* Whether the file is JSON with a list of frames. */
bool sheet_is_json(const char *path);

/* The JSON file that lies beside an image and describes it, as a new string; or NULL. */
char *sheet_json_beside(const char *image_path);

Sheet *sheet_read_json(const char *path, GError **error);

/* Adds the pictures of an animated GIF; nothing if the file is no such thing. */
gboolean sheet_add_animation(Sheet *sheet, const char *path, GError **error);

/* ---- Grids ---- */

typedef struct Grid {
    int columns, rows;
    int width, height;   /* Of a cell. 0: the image's, shared out as evenly as can be. */
    int margin, spacing; /* Round the cells, and between them. */
} Grid;

/* The finest grid that parts the image's figures without cutting them; 1 x 1 if there is none. */
Grid grid_guess(const Image *image);

/* Pairs of opaque neighbours that a grid with no margin or spacing would part. */
gsize grid_cuts(const Image *image, int columns, int rows);

/* Adds the first `count` cells, row by row. */
gboolean sheet_add_grid(Sheet *sheet, const Image *image, Grid grid, guint count, GError **error);
