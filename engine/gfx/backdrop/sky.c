/*
 * The sky is a bitmap on NBG0. Yaw scrolls it. A table gives each line its row, which bends the
 * panorama into perspective, and its zoom, which draws the meridians together overhead.
 */
#include "gfx/backdrop/sky.h"

#include "format/backdrop.h"
#include "gfx/view.h"
#include "saturn/vdp2_layers.h"

#include <dn/assert.h>
#include <dn/backdrop.h>

enum {
    SPAN = 16,                      /* Lines between exact samples; the rest are interpolated. */
    TEXEL_PER_ANGLE = DN_SKY_WIDTH, /* 16.16 texels. */
    ELEVATION_SHIFT = 22,           /* From Sample.from_zenith to an index of DnSky.rows. */
    /* A line's zoom is exact this many pixels from the centre. At 128 it never exceeds 2. */
    FIT_PIXELS = 128,
    ZOOM_DROPPED_BITS = 0xFF,
};

/* All that the table depends on. */
typedef struct Shape {
    int32_t pitch, focal_length, centre_x;
} Shape;

typedef struct Sample {
    uint32_t from_zenith; /* An angle, with 16 more bits. */
    int32_t x_step;
} Sample;

static const DnSky *shown;
static uint32_t shown_edition;
static Shape table_shape;

DnResult dn_sky_find(DnAssetId asset, const DnSky **out)
{
    DnAsset found;
    DnResult result = dn_asset_find(asset, DN_SKY_MAGIC, DN_SKY_VERSION, &found);
    *out = found.high;
    return result;
}

uint16_t dn_haze_colour(void)
{
    return dn_vdp2_lease_is_renewed(DN_NBG0) ? shown->haze : dn_vdp2_back_colour();
}

static void show(const DnSky *sky)
{
    DN_ASSERT(!dn_screen().x_shift && !dn_screen().y_shift,
              "a sky cannot be shown at high resolution");
    DnVdp2LayerDesc desc = dn_vdp2_sky_desc(sky->first_colour);
    DN_CHECK(dn_vdp2_show_layer(DN_NBG0, &desc));
    shown = sky;
    shown_edition = dn_assets_edition();
    table_shape = (Shape){ 0 };
}

/* The line `y` pixels below the view's centre, whose ray goes `ahead` over the ground. */
static Sample sample_line(const Shape *shape, int y, DnFixed ahead)
{
    DnFixed down = dn_fixed_from_int(y) + DN_FIXED_HALF;
    DnAngle below_centre = dn_atan2(down, dn_fixed_from_int(shape->focal_length));
    DnAngle across = dn_atan2(dn_fixed_from_int(FIT_PIXELS), dn_abs(ahead));
    return (Sample){ (uint32_t)(DN_QUARTER_TURN - shape->pitch + below_centre) << 16,
                     across * (TEXEL_PER_ANGLE / FIT_PIXELS) };
}

/* Fills up to SPAN lines. `x` is the texel at pixel `centre_x`. */
__attribute__((noinline)) static void interpolate(DnVdp2Line *line, int count, const uint8_t *rows,
                                                  const Sample ends[2], DnFixed x, int centre_x)
{
    uint32_t angle = ends[0].from_zenith;
    uint32_t angle_step = (ends[1].from_zenith - angle) / SPAN;
    int32_t x_step = ends[0].x_step;
    int32_t x_step_change = (ends[1].x_step - x_step) / SPAN;
    do {
        /* Past a pole the picture runs back the way it came. */
        uint32_t folded = (int32_t)angle < 0 ? ~angle : angle;
        int32_t zoom = x_step & ~ZOOM_DROPPED_BITS;
        *line++ = (DnVdp2Line){ x - centre_x * zoom, rows[folded >> ELEVATION_SHIFT] << 16, zoom };
        angle += angle_step;
        x_step += x_step_change;
    } while (--count);
}

static void queue_table(const DnView *view, const DnSky *sky, const Shape *shape, DnFixed x)
{
    const DnViewport *viewport = &view->camera.viewport;
    DnVdp2Line *lines = dn_vdp2_queue_vram(DN_VDP2_SKY_LINES + viewport->y * sizeof *lines,
                                           viewport->height * sizeof *lines);
    DnFixed sine = dn_sin(shape->pitch);
    DnFixed ahead = shape->focal_length * dn_cos(shape->pitch) - view->half_height * sine;
    Sample ends[2] = { [1] = sample_line(shape, -view->half_height, ahead) };
    for (int y = 0; y < viewport->height; y += SPAN) {
        ahead += SPAN * sine;
        ends[0] = ends[1];
        ends[1] = sample_line(shape, y + SPAN - view->half_height, ahead);
        interpolate(&lines[y], dn_min(SPAN, viewport->height - y), sky->rows, ends, x,
                    shape->centre_x);
    }
}

void dn_sky_draw(const DnView *view, const DnSky *sky)
{
    const DnCamera *camera = &view->camera;
    if (camera->viewport.height <= 0)
        return;
    if (sky != shown || shown_edition != dn_assets_edition() || !dn_vdp2_layer_is_leased(DN_NBG0))
        show(sky);
    dn_vdp2_lease_layer(DN_NBG0);

    Shape shape = { (int16_t)camera->pitch, view->focal_length,
                    camera->viewport.x + view->half_width };
    DnFixed x = (DnAngle)(DN_HALF_TURN - camera->yaw) * TEXEL_PER_ANGLE;
    if (camera->viewport.height < dn_screen_height()) {
        /* Views share the scroll register, so each has its yaw in the table. */
        dn_vdp2_scroll_layer(DN_NBG0, 0, 0);
        queue_table(view, sky, &shape, x);
        table_shape = (Shape){ 0 };
        return;
    }
    dn_vdp2_scroll_layer(DN_NBG0, x, 0);
    if (shape.pitch != table_shape.pitch || shape.focal_length != table_shape.focal_length ||
        shape.centre_x != table_shape.centre_x) {
        queue_table(view, sky, &shape, 0);
        table_shape = shape;
    }
}
