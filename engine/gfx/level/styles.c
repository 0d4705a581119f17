/* Debugging views and squared slivers rewrite finished commands, so other frames pay nothing. */
#include "gfx/level/cluster.h"
#include "gfx/level/slivers.h"

enum {
    KEPT_CONTROL = DN_CMD_SKIP | DN_CMD_LINK_MASK,
    KEPT_MODES = DN_MODE_USER_CLIP | DN_MODE_NO_PRECLIP
};

static void make_plain(DnCommand *command, uint16_t kind, uint16_t modes, uint16_t colour)
{
    command->control = (command->control & KEPT_CONTROL) | kind;
    command->mode = (command->mode & KEPT_MODES) | DN_MODE_UNTEXTURED | modes;
    command->colour = colour;
}

static void restyle(DnCommand *command, DnLevelStyle style, int detail)
{
    static const uint16_t detail_colours[4] = { DN_RGB(31, 31, 31), DN_RGB(8, 31, 8),
                                                DN_RGB(31, 28, 4), DN_RGB(31, 8, 8) };
    switch (style) {
    case DN_LEVEL_WIREFRAME:
        make_plain(command, DN_CMD_POLYLINE, 0, detail_colours[dn_min(detail, 3)]);
        break;
    case DN_LEVEL_SPRITES:
        if ((command->control & DN_CMD_KIND_MASK) == DN_CMD_TEXTURED_QUAD) {
            command->control = (command->control & KEPT_CONTROL) | DN_CMD_SPRITE;
            command->mode &= ~DN_MODE_NO_PRECLIP;
        }
        break;
    case DN_LEVEL_UNTEXTURED:
        make_plain(command, DN_CMD_POLYGON, command->mode & DN_MODE_GOURAUD, DN_RGB(18, 18, 18));
        break;
    case DN_LEVEL_OVERDRAW:
        make_plain(command, DN_CMD_POLYGON, DN_MODE_HALF_TRANSPARENT, DN_RGB(31, 20, 4));
        break;
    default:
        break;
    }
}

void dn_level_inspect(const DnClusterJob *job, DnCommandWords *commands, int count)
{
    if (job->pass->sliver_thickness)
        dn_square_slivers((DnCommand *)commands, count, job->pass->sliver_thickness);
    DnLevelStyle style = job->pass->level->settings.style;
    for (int i = 0; DN_UNLIKELY(style != DN_LEVEL_NORMAL) && i < count; i++)
        restyle((DnCommand *)&commands[i], style, job->item->cluster->detail);
    if (job->pass->pace)
        dn_pace_sample(job->pass->pace, (const DnCommand *)commands, count);
}

void dn_level_draw_overdraw_ground(DnWorker *worker, const void *data)
{
    const DnLevelPass *pass = data;
    DnRoom room;
    if (!dn_list_take(1, 0, &room))
        return;
    int16_t x = (int16_t)worker->view->half_width, y = (int16_t)worker->view->half_height;
    DnCommand *command = (DnCommand *)room.commands;
    *command = (DnCommand){ .mode = worker->view->mode,
                            .corners = { { -x, -y }, { x, -y }, { x, y }, { -x, y } } };
    make_plain(command, DN_CMD_POLYGON, 0, DN_RGB(0, 0, 6));
    pass->runs[pass->items[pass->item_count].slot] = dn_chain_of(command, 1);
    worker->quads++;
}
