#include "gfx/list/compose.h"

#include "gfx/effects/spot.h"
#include "gfx/list/queue.h"
#include "gfx/list/sort.h"

#include <dn/assert.h>
#include <dn/vdp1.h>
#include <string.h>

/* The engine's own commands, at the start of the list. */
enum {
    OWN_SYSTEM_CLIP,
    OWN_BACK_ORIGIN,
    OWN_ERASE,
    OWN_FRONT_ORIGIN,
    OWN_END,
    OWN_VIEWS, /* A user clip and an origin for each. */
    OWN_COUNT = OWN_VIEWS + 2 * DN_MAX_VIEWS,
};

_Static_assert(OWN_COUNT * sizeof(DnCommand) + DN_SPOT_BYTES <= DN_LIST_SIZE(0),
               "the list has room for them");

static DnChain layers[2];
uint32_t dn_layer_quads, dn_list_generation;

DnResult dn_list_resize(int quads)
{
    if (quads < DN_LIST_MIN_QUADS || quads > DN_LIST_MAX_QUADS)
        return DN_ERR_ARGUMENT;
    uint32_t size = DN_LIST_SIZE(quads) - DN_SPOT_BYTES;
    if (!dn_list_allocate(size))
        return DN_ERR_NO_RAM;
    dn_spot_upload(size);
    dn_compose_begin();
    return DN_OK;
}

void dn_compose_begin(void)
{
    dn_work_reset();
    dn_list_reset(OWN_COUNT);
    dn_views_reset();
    layers[DN_LAYER_BACK] = layers[DN_LAYER_FRONT] = (DnChain){ 0 };
    dn_layer_quads = 0;
    dn_list_generation++;
}

DnCommand *dn_vdp1_commands(DnFrame *frame, DnLayer layer, int count)
{
    (void)frame;
    DN_ASSERT(layer == DN_LAYER_BACK || layer == DN_LAYER_FRONT, "%d is not a DnLayer", layer);
    DnRoom room;
    if (count < 0 || count > 2 * DN_LIST_MAX_QUADS || !dn_list_take(count + 1, 0, &room))
        return NULL;
    dn_list_wait_writable();
    /* A last command of our own carries the link, so the caller may overwrite all of theirs. */
    DnCommand *commands = memset(room.commands, 0, count * sizeof *commands);
    commands[count].control = DN_CMD_SKIP;
    dn_chain_append(&layers[layer], dn_chain_of(commands, count + 1));
    dn_layer_quads += count;
    return commands;
}

bool dn_vdp1_shade(DnFrame *frame, DnCommand *command, const DnGouraud *table)
{
    (void)frame;
    DnRoom room;
    if (!dn_list_take(0, 1, &room))
        return false;
    *room.tables = *table;
    command->gouraud = dn_list_address(room.tables);
    command->mode |= DN_MODE_GOURAUD;
    return true;
}

/* Fills one of the commands that take at most two points. */
static DnCommandWords *set_own(int index, uint32_t control, uint32_t a, uint32_t c)
{
    DnCommandWords *command = (DnCommandWords *)dn_list_image + index;
    command->control_link = control << 16;
    command->mode_colour = command->texture_size = 0;
    command->corners[0] = a;
    command->corners[2] = c;
    return command;
}

static DnChain begin_list(int first_dirty_line)
{
    int right = dn_screen_width() - 1, bottom = dn_screen_height() - 1;
    set_own(OWN_SYSTEM_CLIP, DN_CMD_SYSTEM_CLIP, 0, dn_pack_point(right, bottom));
    set_own(OWN_BACK_ORIGIN, DN_CMD_LOCAL_ORIGIN, 0, 0);

    uint32_t control = DN_CMD_POLYGON | (first_dirty_line > bottom ? DN_CMD_SKIP : 0);
    DnCommandWords *erase = set_own(OWN_ERASE, control, dn_pack_point(0, first_dirty_line),
                                    dn_pack_point(right, bottom));
    erase->mode_colour = (uint32_t)(DN_MODE_UNTEXTURED | DN_MODE_NO_PRECLIP) << 16;
    erase->corners[1] = dn_pack_point(right, first_dirty_line);
    erase->corners[3] = dn_pack_point(0, bottom);
    return dn_chain_of(erase, 1);
}

static void append_view(DnChain *list, const DnView *view, int index)
{
    DnCommand *clip = (DnCommand *)dn_list_image + OWN_VIEWS + 2 * index;
    *clip = dn_view_clip_command(view);
    DnPoint origin = dn_view_origin(view);
    set_own(OWN_VIEWS + 2 * index + 1, DN_CMD_LOCAL_ORIGIN, dn_pack_point(origin.x, origin.y), 0);
    dn_chain_append(list, dn_chain_of(clip, 2));
    for (int slot = view->slot_count - 1; slot >= 0; slot--) {
        dn_chain_append(list, view->runs[slot]);
        if (view->groups[slot])
            dn_sort_collect(view->groups[slot], list);
    }
}

DnComposed dn_compose_end(int first_dirty_line)
{
    dn_list_wait_writable();
    DnWorkDone done = dn_work_finish();

    DnChain list = begin_list(first_dirty_line);
    dn_chain_append(&list, layers[DN_LAYER_BACK]);
    int view_count;
    const DnView *views = dn_views(&view_count);
    for (int i = 0; i < view_count; i++)
        append_view(&list, &views[i], i);
    dn_chain_append(&list, dn_chain_of(set_own(OWN_FRONT_ORIGIN, DN_CMD_LOCAL_ORIGIN, 0, 0), 1));
    dn_chain_append(&list, layers[DN_LAYER_FRONT]);
    dn_chain_append(&list, dn_chain_of(set_own(OWN_END, DN_CMD_END, 0, 0), 1));

    return (DnComposed){ dn_list_extent(), done.quads + dn_layer_quads, done.slave_cycles,
                         done.master_wait_cycles };
}
