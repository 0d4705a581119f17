/*
 * The floor is RBG0. The ray through a pixel is linear in x and y, so the chip can step it; a
 * coefficient for each line then stretches the ray until it meets the plane.
 */
#include "format/backdrop.h"
#include "gfx/backdrop/sky.h"
#include "gfx/view.h"
#include "saturn/sh2.h"
#include "saturn/vdp2.h"
#include "saturn/vdp2_layers.h"

#include <dn/assert.h>
#include <dn/backdrop.h>
#include <string.h>

enum {
    RAY_SCALE = 2,                    /* Longer rays keep one more bit in the chip's steps. */
    MAX_FAR_COEFFICIENT = DN_FIX(16), /* The whole disc is then 32 pixels wide. */
};

/* All that the coefficients depend on. */
typedef struct Shape {
    int32_t altitude, pitch, focal_length, top, height;
} Shape;

static const DnFloor *shown;
static const DnView *first_view; /* Of the frame being built. */
static bool is_split;
static uint32_t shown_edition;
static Shape table_shape;
static int32_t palette_haze;
static uint32_t drift[2]; /* 16.16 near texels; wraps. */

DnResult dn_floor_find(DnAssetId asset, const DnFloor **out)
{
    DnAsset found;
    DnResult result = dn_asset_find(asset, DN_FLOOR_MAGIC, DN_FLOOR_VERSION, &found);
    *out = found.high;
    return result;
}

static void show(const DnFloor *floor)
{
    DN_ASSERT(!dn_screen().x_shift && !dn_screen().y_shift,
              "a floor cannot be shown at high resolution");
    DnRotationDesc desc = dn_vdp2_floor_desc(floor->first_colour);
    DN_CHECK(dn_vdp2_show_rotation(&desc));
    shown = floor;
    is_split = false;
    shown_edition = dn_assets_edition();
    table_shape = (Shape){ 0 };
    palette_haze = -1;
    drift[0] = drift[1] = 0;
}

static void queue_palettes(const DnFloor *floor, uint16_t haze)
{
    uint16_t *colour =
        dn_vdp2_queue_colours(floor->first_colour, DN_FLOOR_PALETTES * DN_FLOOR_PALETTE_SIZE);
    for (int step = 0; step < DN_FLOOR_PALETTES; step++) {
        for (int i = 0; i < DN_FLOOR_PALETTE_SIZE; i++)
            *colour++ = dn_vdp2_mix_colours(floor->palette[i], haze, step, DN_FLOOR_PALETTES);
    }
}

static DnFixed greater_density(const DnFloor *floor)
{
    return dn_max(dn_abs(floor->density[0]), dn_abs(floor->density[1]));
}

static Shape shape_of(const DnView *view, const DnFloor *floor)
{
    const DnCamera *camera = &view->camera;
    return (Shape){ camera->position.y - floor->height, camera->pitch, view->focal_length,
                    camera->viewport.y, camera->viewport.height };
}

/* Fills a table for each picture. If they are one table, all is left to the far picture. */
static void fill_coefficients(const DnView *view, const DnFloor *floor, uint32_t *near,
                              uint32_t *far)
{
    const Shape whole = shape_of(view, floor), *shape = &whole;
    DnFixed density = greater_density(floor);
    int64_t reach = (int64_t)dn_abs(shape->altitude) * (density / RAY_SCALE);
    int32_t near_limit =
        near == far
            ? 0
            : dn_min(floor->near_step / RAY_SCALE,
                     dn_mul_div(floor->near_depth >> 16, density, RAY_SCALE * shape->focal_length));

    /* How far each line's ray goes towards the plane, which may be overhead. */
    int side = shape->altitude < 0 ? -1 : 1;
    DnFixed step = side * dn_cos(shape->pitch);
    DnFixed towards =
        step / 2 - step * view->half_height - side * shape->focal_length * dn_sin(shape->pitch);

    const int lines = dn_screen_height();
    int32_t far_scale = DN_FIXED_ONE >> floor->far_shift;
    int32_t far_limit = dn_fixed_div(MAX_FAR_COEFFICIENT, far_scale);
    uint32_t height = shape->height;
    for (int y = -shape->top; y < lines - shape->top; y++, near++, far++) {
        DnFixed line_towards = towards + y * step;
        if (line_towards <= 0 || (uint32_t)y >= height) {
            *near = *far = DN_ROTATION_SKIP;
            continue;
        }
        dn_divu_start((int32_t)(reach >> 32), (uint32_t)reach, line_towards);
        *near = *far = DN_ROTATION_SKIP; /* While the divider works. */
        int32_t coefficient = dn_divu_quotient();
        if (coefficient < near_limit)
            *near = coefficient;
        else if (coefficient < far_limit)
            *far = dn_fixed_mul(coefficient, far_scale);
    }
}

static void find_maps(const DnView *view, const DnFloor *floor, DnRotationMap maps[2])
{
    const DnCamera *camera = &view->camera;
    DnFixed sin_yaw = dn_sin(camera->yaw);
    DnFixed cos_yaw = dn_cos(camera->yaw);
    const DnFixed right[2] = { cos_yaw, -sin_yaw };
    const DnFixed ahead[2] = { -sin_yaw, -cos_yaw };
    const DnFixed eye[2] = { camera->position.x, camera->position.z };
    /* From the view's centre to the middle of the screen's first pixel. */
    DnFixed x = DN_FIXED_HALF - dn_fixed_from_int(camera->viewport.x + view->half_width);
    DnFixed y = DN_FIXED_HALF - dn_fixed_from_int(camera->viewport.y + view->half_height);

    DnRotationMap near = { .coefficients = DN_FLOOR_COEFFICIENTS };
    int32_t far_origin[2];
    for (int i = 0; i < 2; i++) {
        DnFixed scale = RAY_SCALE * dn_fixed_div(floor->density[i], greater_density(floor));
        DnFixed forward = dn_fixed_mul(ahead[i], scale);
        near.across[i] = dn_fixed_mul(right[i], scale);
        near.down[i] = dn_fixed_mul(forward, dn_sin(camera->pitch));
        near.start[i] = view->focal_length * dn_fixed_mul(forward, dn_cos(camera->pitch)) +
                        dn_fixed_mul(near.across[i], x) + dn_fixed_mul(near.down[i], y);

        uint32_t texel = (uint32_t)dn_fixed_mul(eye[i], floor->density[i]) -
                         (uint32_t)dn_fixed_mul(floor->origin[i], floor->density[i]) - drift[i];
        near.origin[i] = texel % dn_fixed_from_int(DN_FLOOR_PAGE_SIDE);
        far_origin[i] = dn_fixed_from_int(DN_FLOOR_FAR_SIDE / 2) +
                        ((texel >> floor->far_shift) & (dn_fixed_from_int(floor->far_period) - 1));
    }
    DnRotationMap far = near;
    far.origin[0] = far_origin[0];
    far.origin[1] = far_origin[1];
    far.coefficients = DN_FLOOR_COEFFICIENTS + dn_screen_height() * sizeof(uint32_t);
    maps[0] = near;
    maps[1] = far;
}

static uint32_t *queue_tables(void)
{
    return dn_vdp2_queue_vram(DN_FLOOR_COEFFICIENTS, 2 * dn_screen_height() * sizeof(uint32_t));
}

static void set_split(const DnFloor *floor, bool split)
{
    DnRotationDesc desc = dn_vdp2_floor_desc(floor->first_colour);
    dn_vdp2_split_rotation(&desc, split);
    is_split = split;
    table_shape = (Shape){ 0 };
}

static void draw_alone(const DnView *view, const DnFloor *floor)
{
    if (is_split)
        set_split(floor, false);
    Shape shape = shape_of(view, floor);
    if (memcmp(&shape, &table_shape, sizeof shape) != 0) {
        uint32_t *tables = queue_tables();
        fill_coefficients(view, floor, tables, tables + dn_screen_height());
        table_shape = shape;
    }
    DnRotationMap maps[2];
    find_maps(view, floor, maps);
    dn_vdp2_queue_rotation(&maps[0], &maps[1]);
}

/* The chip can follow two cameras, so each view gets one picture: the far one. */
static void draw_pair(const DnView *const views[2], const DnFloor *floor)
{
    set_split(floor, true);
    uint32_t *table = queue_tables();
    DnRotationMap maps[2][2];
    for (int i = 0; i < 2; i++, table += dn_screen_height()) {
        fill_coefficients(views[i], floor, table, table);
        find_maps(views[i], floor, maps[i]);
    }
    maps[0][1].coefficients = maps[0][0].coefficients;
    dn_vdp2_queue_rotation(&maps[0][1], &maps[1][1]);
}

void dn_floor_draw(const DnFrame *frame, const DnView *view, const DnFloor *floor)
{
    if (floor != shown || shown_edition != dn_assets_edition() || !dn_vdp2_layer_is_leased(DN_RBG0))
        show(floor);
    if (!dn_vdp2_lease_is_renewed(DN_RBG0)) {
        first_view = view;
        for (int i = 0; i < 2; i++)
            drift[i] += dn_fixed_mul(dn_fixed_mul(floor->flow[i], floor->density[i]),
                                     dn_frame_seconds(frame));
    }
    dn_vdp2_lease_layer(DN_RBG0);

    if (palette_haze != dn_haze_colour()) {
        palette_haze = dn_haze_colour();
        queue_palettes(floor, palette_haze);
    }
    const DnViewport *own = &view->camera.viewport, *first = &first_view->camera.viewport;
    if (own->y >= first->y + first->height || first->y >= own->y + own->height)
        draw_pair((const DnView *const[]){ first_view, view }, floor);
    else
        draw_alone(view, floor);
}
