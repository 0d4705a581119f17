/* A model of VDP1's drawing time. It sweeps each quad with lines from edge AD to edge BC, as the
 * chip does, and counts what each line costs. End codes, which can only save time, are ignored. */
#include <math.h>
#include <stdlib.h>

#include "emulator/vdp1_list.h"
#include "format/vdp1_costs.h"

enum { READ_BACK_FACTOR = 6 }; /* For a pixel that reads the frame buffer. */

typedef struct Point {
    int axis[2];
} Point;

typedef struct Area {
    Point min, max;
} Area;

typedef struct Model {
    Area system_clip, user_clip;
    Point origin;
    double emulated, surcharge; /* In parts of DN_COST_CYCLE. */
} Model;

static Point corner_of(const DnCommand *command, int index, Point origin)
{
    return (Point){ { command->corners[index].x + origin.axis[0],
                      command->corners[index].y + origin.axis[1] } };
}

static int span(Point a, Point b, int axis)
{
    return abs(b.axis[axis] - a.axis[axis]);
}

static int length_of(Point a, Point b)
{
    return MAX(span(a, b, 0), span(a, b, 1));
}

static gboolean is_beyond_one_edge(Area area, Point a, Point b)
{
    for (int i = 0; i < 2; i++)
        if (MAX(a.axis[i], b.axis[i]) < area.min.axis[i] ||
            MIN(a.axis[i], b.axis[i]) > area.max.axis[i])
            return TRUE;
    return FALSE;
}

/* A line pays from its start, even off screen, until it leaves the area that it has entered. */
static double share_walked(Area area, Point a, Point b)
{
    double enter = 0, leave = 1;
    for (int i = 0; i < 2; i++) {
        double change = b.axis[i] - a.axis[i];
        double low = area.min.axis[i] - 0.5 - a.axis[i], high = area.max.axis[i] + 0.5 - a.axis[i];
        if (change == 0 && (low > 0 || high < 0))
            return 1;
        if (change != 0) {
            enter = fmax(enter, (change > 0 ? low : high) / change);
            leave = fmin(leave, (change > 0 ? high : low) / change);
        }
    }
    return enter <= leave ? leave : 1;
}

static double count_texels(const DnCommand *command, int length)
{
    int width = vdp1_command_is_textured(command) ? vdp1_texture_width(command) : 0;
    return command->mode & DN_MODE_FAST_SHRINK && length + 1 < width ? width / 2.0 : width;
}

/* Lines that fill a shape plot an extra pixel at each sideways step, so as to leave no holes. */
static void add_line(Model *model, const DnCommand *command, Point a, Point b, gboolean fills)
{
    guint mode = command->mode;
    gboolean inside_user_clip =
        (mode & (DN_MODE_USER_CLIP | DN_MODE_CLIP_OUTSIDE)) == DN_MODE_USER_CLIP;
    Area area = inside_user_clip ? model->user_clip : model->system_clip;
    model->emulated += DN_COST_LINE;
    model->surcharge += DN_COST_CONSOLE_LINE;
    if (!(mode & DN_MODE_NO_PRECLIP)) {
        model->emulated += DN_COST_PRECLIP;
        if (is_beyond_one_edge(area, a, b))
            return;
        if (a.axis[1] == b.axis[1] && is_beyond_one_edge(area, a, a)) {
            Point start = b;
            b = a;
            a = start;
        }
    }
    double share = share_walked(area, a, b);
    double pixels = share * (1 + (fills ? span(a, b, 0) + span(a, b, 1) : length_of(a, b)));
    gboolean reads_back = mode & (DN_MODE_SHADOW | DN_MODE_SET_MSB); /* Or half-transparent. */
    model->emulated += pixels * DN_COST_PIXEL * (reads_back ? READ_BACK_FACTOR : 1);
    model->surcharge += share * count_texels(command, length_of(a, b)) * DN_COST_CONSOLE_TEXEL;
    if (mode & DN_MODE_GOURAUD)
        model->surcharge += pixels * DN_COST_CONSOLE_GOURAUD_PIXEL;
}

static Point along(Point from, Point to, int step, int steps)
{
    for (int i = 0; i < 2 && steps > 0; i++)
        from.axis[i] += (int)lrint((double)(to.axis[i] - from.axis[i]) * step / steps);
    return from;
}

static void add_quad(Model *model, const DnCommand *command, const Point corners[4])
{
    if (command->mode & DN_MODE_GOURAUD)
        model->emulated += 4 * DN_COST_GOURAUD_CORNER;
    if (vdp1_command_is_textured(command) &&
        (command->mode & DN_MODE_COLOUR_MASK) == DN_MODE_TABLE_16)
        model->emulated += DN_COST_COLOUR_TABLE;
    int steps = MAX(length_of(corners[0], corners[3]), length_of(corners[1], corners[2]));
    for (int step = 0; step <= steps; step++)
        add_line(model, command, along(corners[0], corners[3], step, steps),
                 along(corners[1], corners[2], step, steps), TRUE);
}

/* A zoom point of 1, 2 or 3 puts corner A at the start, middle or end of the size in corner B. */
static Area scaled_sprite_area(const DnCommand *command, Point origin)
{
    Area area = { corner_of(command, 0, origin), corner_of(command, 2, origin) };
    Point size = corner_of(command, 1, (Point){ 0 });
    for (int i = 0; i < 2; i++) {
        int zoom_point = (command->control & DN_CMD_ZOOM_POINT_MASK) >> (8 + 2 * i) & 3;
        if (zoom_point > 0) {
            area.min.axis[i] -= size.axis[i] * (zoom_point - 1) / 2;
            area.max.axis[i] = area.min.axis[i] + size.axis[i];
        }
    }
    return area;
}

static void add_sprite(Model *model, const DnCommand *command, Area area)
{
    add_quad(model, command,
             (Point[]){ area.min,
                        { { area.max.axis[0], area.min.axis[1] } },
                        area.max,
                        { { area.min.axis[0], area.max.axis[1] } } });
}

static void add_outline(Model *model, const DnCommand *command, const Point corners[4], int lines)
{
    for (int i = 0; i < lines; i++) {
        model->emulated += command->mode & DN_MODE_GOURAUD ? 2 * DN_COST_GOURAUD_CORNER : 0;
        add_line(model, command, corners[i], corners[(i + 1) % 4], FALSE);
    }
}

static void add_command(Model *model, const DnCommand *command)
{
    guint kind = command->control & DN_CMD_KIND_MASK;
    Point corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = corner_of(command, i, kind < DN_CMD_USER_CLIP ? model->origin : (Point){ 0 });
    Point last_texel = { { corners[0].axis[0] + MAX(vdp1_texture_width(command), 1) - 1,
                           corners[0].axis[1] + MAX(vdp1_texture_height(command), 1) - 1 } };
    if (kind == DN_CMD_SPRITE)
        add_sprite(model, command, (Area){ corners[0], last_texel });
    else if (kind == DN_CMD_SCALED_SPRITE)
        add_sprite(model, command, scaled_sprite_area(command, model->origin));
    else if (kind <= DN_CMD_POLYGON)
        add_quad(model, command, corners);
    else if (kind < DN_CMD_USER_CLIP)
        add_outline(model, command, corners, kind == DN_CMD_LINE ? 1 : 4);
    else if (kind == DN_CMD_USER_CLIP)
        model->user_clip = (Area){ corners[0], corners[2] };
    else if (kind == DN_CMD_SYSTEM_CLIP)
        model->system_clip.max = corners[2];
    else if (kind == DN_CMD_LOCAL_ORIGIN)
        model->origin = corners[0];
}

Vdp1Time vdp1_list_time(const GArray *list)
{
    Model model = { .system_clip.max = { { DN_VDP1_COORD_MAX, DN_VDP1_COORD_MAX } } };
    double limit = (double)G_MAXINT32 * DN_COST_CYCLE;
    for (guint i = 0; i < list->len && model.emulated + model.surcharge < limit; i++) {
        const DnCommand *command = &g_array_index(list, ListedCommand, i).command;
        model.emulated += DN_COST_COMMAND;
        if (vdp1_command_is_run(command))
            add_command(&model, command);
    }
    return (Vdp1Time){ fmin(model.emulated, limit) / DN_COST_CYCLE,
                       fmin(model.emulated + model.surcharge, limit) / DN_COST_CYCLE };
}
