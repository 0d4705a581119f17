/* Single commands among a view's meshes: raw ones, billboards and shadows. */
#include "format/vdp2.h"
#include "gfx/effects/spot.h"
#include "gfx/effects/sprite.h"

#include <dn/billboard.h>

typedef struct Sorted {
    DnCommand command;
    DnGouraud table;
    bool has_table;
    DnVec3 position;
    DnFixed depth;
} Sorted;

static void emit_sorted(DnWorker *worker, const void *data)
{
    const Sorted *sorted = data;
    DnRoom room;
    if (!dn_list_take(1, sorted->has_table, &room))
        return;
    DnCommand *command = (DnCommand *)room.commands;
    *command = sorted->command;
    command->mode |= worker->view->mode;
    if (sorted->has_table) {
        *room.tables = sorted->table;
        command->gouraud = dn_list_address(room.tables);
        command->mode |= DN_MODE_GOURAUD;
    }
    dn_sort_command(worker, room.commands, sorted->command.control & ~DN_CMD_LINK_MASK,
                    sorted->depth);
}

/* `command` is in the view's coordinates. */
static void submit(DnView *view, DnVec3 position, DnFixed depth, const DnCommand *command,
                   const DnGouraud *table)
{
    Sorted *sorted = dn_work_alloc(sizeof *sorted);
    if (!sorted) {
        dn_list_drop(1);
        return;
    }
    sorted->command = *command;
    sorted->has_table = table != NULL;
    if (table)
        sorted->table = *table;
    sorted->position = position;
    sorted->depth = depth;
    dn_work_sorted(view, &(DnSortedWork){ .function = emit_sorted,
                                          .data = sorted,
                                          .depth = depth,
                                          .quads = 1,
                                          .centre = &sorted->position });
}

static void move_corners(DnCommand *command, int x, int y)
{
    /* With a zoom point, B is a size. */
    int count = command->control & DN_CMD_ZOOM_POINT_MASK ? 1 : 4;
    for (int i = 0; i < count; i++) {
        command->corners[i].x = (int16_t)(command->corners[i].x + x);
        command->corners[i].y = (int16_t)(command->corners[i].y + y);
    }
}

void dn_vdp1_sort(DnView *view, DnVec3 position, const DnCommand *command, const DnGouraud *table)
{
    DnPoint origin = dn_view_origin(view);
    DnCommand moved = *command;
    move_corners(&moved, -origin.x, -origin.y);
    DnFixed depth = dn_clamp(dn_matrix_point(&view->matrix, position).z, 0, view->camera.far);
    submit(view, position, depth, &moved, table);
}

/* Turns an upright sprite, about (0, 0), into a quad. */
static void spin(DnCommand *command, DnAngle angle)
{
    DnPoint *corners = command->corners;
    corners[1] = (DnPoint){ corners[2].x, corners[0].y };
    corners[3] = (DnPoint){ corners[0].x, corners[2].y };
    DnFixed sine = dn_sin(angle);
    DnFixed cosine = dn_cos(angle);
    for (int i = 0; i < 4; i++) {
        DnPoint p = corners[i];
        corners[i] = (DnPoint){ (int16_t)dn_fixed_round(p.x * cosine - p.y * sine),
                                (int16_t)dn_fixed_round(p.x * sine + p.y * cosine) };
    }
    command->control = (command->control & ~DN_CMD_KIND_MASK) | DN_CMD_TEXTURED_QUAD;
}

static bool is_in_range(const DnCommand *command)
{
    for (int i = 0; i < 4; i++) {
        if (dn_max(dn_abs(command->corners[i].x), dn_abs(command->corners[i].y)) > DN_GUARD_BAND)
            return false;
    }
    return true;
}

void dn_billboard_draw(DnView *view, const DnBillboard *billboard)
{
    DnAnchor anchor;
    if (billboard->width <= 0 || !dn_anchor(view, billboard->position, &anchor))
        return;
    const DnTexture *texture = billboard->texture ? billboard->texture : &dn_spot;
    int width = dn_anchor_pixels(&anchor, billboard->width);
    int height = billboard->height ? dn_anchor_pixels(&anchor, billboard->height)
                                   : dn_texture_height_for(texture, width);
    int above = billboard->standing ? height : height / 2;
    if (!dn_anchor_shows(&anchor, view,
                         billboard->spin ? width / 2 + above : dn_max(width / 2, above)))
        return;

    DnCommand command = { .control =
                              DN_CMD_SCALED_SPRITE | (billboard->flipped ? DN_CMD_FLIP_X : 0) };
    dn_sprite_fill((DnCommandWords *)&command, texture, billboard->mode, -width / 2, -above, width,
                   height);
    if (billboard->spin)
        spin(&command, billboard->spin);
    move_corners(&command, anchor.x, anchor.y);
    uint16_t colour = dn_texture_takes_light(texture) ? billboard->colour : 0;
    if (is_in_range(&command))
        submit(view, billboard->position, anchor.depth - billboard->depth_bias, &command,
               colour ? &(DnGouraud){ { colour, colour, colour, colour } } : NULL);
}

/*
 * An upright ellipse, not a distorted sprite: those plot some pixels twice, which would darken them
 * twice. A disc shows as much of its length as the line of sight to it is steep.
 */
static bool shape_shadow(const DnView *view, const DnShadow *shadow, DnAnchor *anchor,
                         DnCommand *command)
{
    if (shadow->radius <= 0 || !dn_anchor(view, shadow->position, anchor))
        return false;
    DnFixed drop = view->camera.position.y - shadow->position.y;
    int width = dn_anchor_pixels(anchor, 2 * shadow->radius);
    if (drop <= 0 || !dn_anchor_shows(anchor, view, width / 2))
        return false;
    int height = dn_clamp(dn_mul_div(width, drop, anchor->depth), 1, width);
    dn_sprite_fill((DnCommandWords *)command, &dn_spot, 0, anchor->x - width / 2,
                   anchor->y - height / 2, width, height);
    return true;
}

/* Under every polygon, so that it lasts only where none is drawn. */
static void shadow_background(const DnView *view, DnCommand shape)
{
    DnCommand *commands = dn_vdp1_commands(view->frame, DN_LAYER_BACK, view->mode ? 2 : 1);
    if (!commands)
        return;
    if (view->mode)
        *commands++ = dn_view_clip_command(view);
    DnPoint origin = dn_view_origin(view);
    move_corners(&shape, origin.x, origin.y);
    shape.mode = DN_MODE_BANK_16 | DN_MODE_NO_END_CODES | view->mode;
    shape.colour = DN_PIXEL_SHADOW - DN_SPOT_TEXEL;
    *commands = shape;
}

void dn_shadow_draw(DnView *view, const DnShadow *shadow)
{
    DnAnchor anchor;
    DnCommand shape = { .control = DN_CMD_SCALED_SPRITE };
    if (!shape_shadow(view, shadow, &anchor, &shape))
        return;
    if (shadow->ground == DN_GROUND_RGB_OR_VDP2 || shadow->ground == DN_GROUND_VDP2)
        shadow_background(view, shape);
    if (shadow->ground == DN_GROUND_VDP2)
        return;
    static const DnGouraud black = { { 0 } };
    bool checkered = shadow->ground == DN_GROUND_ANY;
    shape.mode |= checkered ? DN_MODE_CHECKERBOARD : DN_MODE_SHADOW;
    submit(view, shadow->position, anchor.depth + shadow->radius, &shape,
           checkered ? &black : NULL);
}
