#include <dn/probe.h>

#include "checks.h"
#include "drawing.h"
#include "scene.h"

#ifndef PROOF_FRAMES
#define PROOF_FRAMES 64
#endif

DnCommand *draw_box(DnFrame *frame, DnLayer layer, DnViewport box, uint16_t colour)
{
    DnCommand *command = dn_vdp1_commands(frame, layer, 1);
    DN_ASSERT(command);
    int16_t right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    command->control |= DN_CMD_POLYGON;
    command->mode = DN_MODE_UNTEXTURED;
    command->colour = colour;
    command->corners[0] = (DnPoint){ box.x, box.y };
    command->corners[1] = (DnPoint){ right, box.y };
    command->corners[2] = (DnPoint){ right, bottom };
    command->corners[3] = (DnPoint){ box.x, bottom };
    return command;
}

static void paste(DnCommand *command, DnTexture texture)
{
    command->control = (command->control & DN_CMD_LINK_MASK) | DN_CMD_TEXTURED_QUAD;
    command->mode = texture.mode;
    command->colour = texture.colour;
    command->texture = texture.texture;
    command->size = texture.size;
}

/* Texel 1 on the left half and 2 on the right, through a look-up table. */
static DnTexture make_texture(void)
{
    static const uint16_t table[16] = { 0, DN_RGB(24, 8, 0), DN_RGB(0, 8, 24) };
    uint32_t rows[8];
    for (int y = 0; y < 8; y++)
        rows[y] = 0x11112222;
    DnTexture texture;
    DN_CHECK(dn_texture_make(&(DnTextureDesc){ rows, 8, 8, DN_MODE_TABLE_16, .table = table },
                             &texture));
    return texture;
}

enum { SWATCH = 16, SWATCHES = 5, SWATCH_TOP = 200, PALETTE_PIXEL = 0x0210 };

static DnCommand *draw_swatch(DnFrame *frame, int index, uint16_t colour)
{
    return draw_box(frame, DN_LAYER_FRONT,
                    (DnViewport){ index * SWATCH, SWATCH_TOP, SWATCH, SWATCH }, colour);
}

static void draw_swatches(DnFrame *frame, DnTexture texture)
{
    const uint16_t light = DN_RGB(20, 16, 12);
    const DnGouraud table = { { light, light, light, light } };
    draw_swatch(frame, 0, DN_RGB(3, 17, 29));
    paste(draw_swatch(frame, 1, 0), texture);
    dn_vdp1_shade(frame, draw_swatch(frame, 2, DN_RGB(10, 10, 10)), &table);
    dn_vdp1_shade(frame, draw_swatch(frame, 3, PALETTE_PIXEL), &table); /* As metal is drawn. */
    draw_swatch(frame, 4, DN_RGB(20, 0, 8));
    draw_swatch(frame, 4, DN_RGB(0, 20, 8))->mode |= DN_MODE_HALF_TRANSPARENT;
}

/* The buffers may swap before a frame is read, so it has several tries. */
Finding check_drawing(void)
{
    static const struct {
        const char *name;
        uint16_t pixel;
    } wanted[SWATCHES] = {
        { "flat", DN_RGB(3, 17, 29) },    { "texture", DN_RGB(0, 8, 24) },
        { "Gouraud", DN_RGB(14, 10, 6) }, { "palette", PALETTE_PIXEL + 4 },
        { "blend", DN_RGB(10, 10, 8) },
    };
    DnTexture texture = make_texture();
    int most_right = -1;
    uint16_t wrong_pixel = 0;
    for (int attempt = 0; attempt < 8 && most_right < SWATCHES; attempt++) {
        DnFrame *frame = dn_frame_begin();
        draw_swatches(frame, texture);
        dn_frame_end(frame);
        dn_vdp1_wait();
        int right = 0;
        uint16_t pixel = 0;
        while (right < SWATCHES &&
               (pixel = dn_probe_pixel(right * SWATCH + 12, SWATCH_TOP + 8)) == wanted[right].pixel)
            right++;
        wrong_pixel = right > most_right ? pixel : wrong_pixel;
        most_right = dn_max(most_right, right);
    }
    if (most_right < SWATCHES)
        return finding(false, "%s gave %04X", wanted[most_right].name, wrong_pixel);
    return finding(true, "%d modes match", SWATCHES);
}

enum { TIMED_QUADS = 100, TIMED_SIDE = 32 };

/* With no texture they are flat. */
static uint32_t cycles_per_quad(const DnTexture *texture, bool shaded)
{
    const DnGouraud table = { { DN_RGB(8, 8, 8), DN_RGB(12, 12, 12), DN_RGB(16, 16, 16),
                                DN_RGB(12, 12, 12) } };
    for (int i = 0; i < 5; i++) {
        DnFrame *frame = dn_frame_begin();
        for (int quad = 0; quad < TIMED_QUADS; quad++) {
            DnCommand *command =
                draw_box(frame, DN_LAYER_FRONT,
                         (DnViewport){ quad % 10 * TIMED_SIDE, 192, TIMED_SIDE, TIMED_SIDE },
                         DN_RGB(4, 4, 12));
            if (texture)
                paste(command, *texture);
            if (shaded)
                dn_vdp1_shade(frame, command, &table);
        }
        dn_frame_end(frame);
    }
    return dn_frame_stats(0).vdp1_cycles / TIMED_QUADS;
}

/* These are what Dione's estimate of a console's speed most needs. */
Finding check_fill_rate(void)
{
    DnTexture texture = make_texture();
    uint32_t flat = cycles_per_quad(NULL, false), textured = cycles_per_quad(&texture, false);
    uint32_t shaded = cycles_per_quad(&texture, true);
    return finding(flat > 0 && textured > 0 && shaded > 0, "F%u T%u G%u", flat, textured, shaded);
}

static bool holds_rate(const DnMesh *torus, int count, int frames)
{
    enum { PIPELINE = 5 }; /* Frames until the figures are those of this count. */
    static uint32_t step;
    for (int i = 0; i < PIPELINE + frames; i++) {
        DnFrame *frame = dn_frame_begin();
        tori_draw(frame, torus, (uint32_t)count, step++);
        dn_frame_end(frame);
        /* Two frames can appear while one is built, so both are looked at. */
        for (int age = 0; age < 2 && i >= PIPELINE; age++)
            if (dn_frame_stats(age).fields > 1 || dn_frame_stats(age).dropped > 0)
                return false;
    }
    return true;
}

/* A quick search finds about the most that show in every field; that must then hold for longer. */
static Finding check_tori(ToriMode mode)
{
    enum { GLANCE = 3 };
    const DnMesh *torus = tori_make_mesh(mode);
    tori_set_light();
    int count = 0;
    for (int more = 32; more > 0; more /= 2)
        count += holds_rate(torus, count + more, GLANCE) ? more : 0;
    while (count > 0 && !holds_rate(torus, count, PROOF_FRAMES))
        count--;
    return finding(count > 0, "%d at %d fps", count, dn_fields_per_second());
}

Finding check_flat_tori(void)
{
    return check_tori(TORI_FLAT);
}

Finding check_textured_tori(void)
{
    return check_tori(TORI_TEXTURED);
}

Finding check_gouraud_tori(void)
{
    return check_tori(TORI_GOURAUD);
}
