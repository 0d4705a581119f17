#include "gfx/sprite/canvas.h"

#include "format/vdp2.h"

#include <dn/arena.h>
#include <dn/assert.h>
#include <dn/vdp2.h>

/* Taking room locks the list, so it is taken for several commands at once. */
enum { COMMANDS_AT_ONCE = 32, TOP_PRIORITY = 7 };

static bool has_second_priority;

static void place(DnCanvas *canvas, const DnCanvasDesc *desc)
{
    DnScreen screen = dn_screen();
    DnViewport port = desc->viewport;
    if (!port.width)
        port = (DnViewport){ 0, 0, screen.width, screen.height };
    canvas->halved = (screen.x_shift ? DN_FLIP_X : 0) | (screen.y_shift ? DN_FLIP_Y : 0);
    canvas->x = port.x * (1 + screen.x_shift) - dn_fixed_floor(desc->camera.position.x);
    canvas->y = port.y * (1 + screen.y_shift) - dn_fixed_floor(desc->camera.position.y);
    canvas->left = dn_max(port.x, 0);
    canvas->top = dn_max(port.y, 0);
    canvas->right = dn_min(port.x + port.width, screen.width);
    canvas->bottom = dn_min(port.y + port.height, screen.height);
}

/* Nothing overlaps such a canvas. */
static DnCanvas *blind(DnCanvas *canvas)
{
    canvas->left = canvas->top = INT32_MAX;
    canvas->right = canvas->bottom = INT32_MIN;
    return canvas;
}

DnCanvas *dn_canvas_begin(DnFrame *frame, const DnCanvasDesc *desc)
{
    static const DnCanvasDesc whole_screen;
    desc = desc ? desc : &whole_screen;
    DnCanvas *canvas = dn_arena_alloc(dn_arena_frame(), sizeof *canvas);
    DN_ASSERT(canvas, "the frame arena is full; raise DnConfig.frame_arena_size");
    *canvas = (DnCanvas){ .frame = frame };
    place(canvas, desc);
    if (canvas->left >= canvas->right || canvas->top >= canvas->bottom)
        return blind(canvas);
    DnCommand *first =
        dn_vdp1_commands(frame, desc->under_views ? DN_LAYER_BACK : DN_LAYER_FRONT, 1);
    if (!first) {
        /* The list stays full, so what is drawn counts as dropped. Those two were not drawing. */
        dn_list_drop(-2);
        return canvas;
    }
    dn_layer_quads--;

    /* dn_vdp1_commands puts a command of its own after ours, which leads on. */
    canvas->jump = DN_CMD_JUMP << 16 | dn_list_address(first + 1);
    canvas->newest = (DnCommandWords *)first;
    canvas->newest->control_link =
        canvas->jump | (desc->viewport.width ? DN_CMD_USER_CLIP : DN_CMD_SKIP) << 16;
    canvas->newest->corners[0] = dn_pack_point(canvas->left, canvas->top);
    canvas->newest->corners[2] = dn_pack_point(canvas->right - 1, canvas->bottom - 1);
    canvas->mode_colour = (desc->viewport.width ? DN_MODE_USER_CLIP << 16 : 0) |
                          (desc->second_priority && has_second_priority ? DN_PIXEL_BLEND(0) : 0);
    return canvas;
}

bool dn_canvas_take_room(DnCanvas *canvas)
{
    /* What is left over is wasted, so a canvas starts with little. */
    canvas->batch = dn_min(2 * canvas->batch + 2, COMMANDS_AT_ONCE);
    int count = dn_list_room() > 2 * COMMANDS_AT_ONCE && !dn_list_is_full() ? canvas->batch : 1;
    DnRoom room;
    if (!dn_list_take(count, 0, &room))
        return false;
    canvas->room = room.commands;
    canvas->room_end = room.commands + count;
    return true;
}

void dn_canvas_fill(DnCanvas *canvas, DnRect rect, uint16_t colour)
{
    int left = dn_max(dn_canvas_pixel(canvas, dn_fixed_floor(rect.min.x) + canvas->x, DN_FLIP_X),
                      canvas->left);
    int top = dn_max(dn_canvas_pixel(canvas, dn_fixed_floor(rect.min.y) + canvas->y, DN_FLIP_Y),
                     canvas->top);
    int right = dn_min(dn_canvas_pixel(canvas, dn_fixed_floor(rect.max.x) + canvas->x, DN_FLIP_X),
                       canvas->right);
    int bottom = dn_min(dn_canvas_pixel(canvas, dn_fixed_floor(rect.max.y) + canvas->y, DN_FLIP_Y),
                        canvas->bottom);
    if (left >= right || top >= bottom)
        return;
    DnCommandWords *command = dn_canvas_add(canvas, DN_CMD_POLYGON);
    if (!command)
        return;
    command->mode_colour =
        (DN_MODE_UNTEXTURED | DN_MODE_NO_PRECLIP) << 16 | DN_RGB(0, 0, 0) | colour;
    command->corners[0] = dn_pack_point(left, top);
    command->corners[1] = dn_pack_point(right - 1, top);
    command->corners[2] = dn_pack_point(right - 1, bottom - 1);
    command->corners[3] = dn_pack_point(left, bottom - 1);
}

void dn_sprite_set_priorities(int first, int second)
{
    DN_ASSERT(first >= 1 && first <= TOP_PRIORITY && second >= 0 && second <= TOP_PRIORITY,
              "priorities are 1 to 7, not %d and %d", first, second);
    has_second_priority = second != 0;
    /* VDP2 blends the pixels of one priority, and no pixel that shows has 0. */
    int blended = second ? 0 : first > 1 ? first - 1 : first + 1;
    DnVdp2Registers *registers = dn_vdp2_registers();
    registers->pris[0] = (uint16_t)((second | blended) << 8 | first);
    registers->spctl = (registers->spctl & ~(TOP_PRIORITY << DN_SPCTL_BLEND_PRIORITY_SHIFT)) |
                       blended << DN_SPCTL_BLEND_PRIORITY_SHIFT;
}

bool dn_sprites_can_blend(void)
{
    return !has_second_priority;
}
