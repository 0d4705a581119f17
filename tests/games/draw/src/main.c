/*
 * Still pictures for tests/console/test_draw.c; A moves on to the next. The focal length is 160, so
 * a metre is 16 pixels at the depth of 10 m where most things are.
 */
#include "slider.h"

#include <dn/dn.h>

#ifndef FIRST_PICTURE
#define FIRST_PICTURE 0
#endif

#define RED DN_RGB(31, 0, 0)
#define GREEN DN_RGB(0, 31, 0)
#define BLUE DN_RGB(0, 0, 31)
#define YELLOW DN_RGB(31, 31, 0)
#define WHITE DN_RGB(31, 31, 31)
#define GREY DN_RGB(16, 16, 16)

static const DnCamera camera = { .fov = DN_DEGREES(90) };
static DnTexture quarters, holed;

/* Red, green above blue, yellow; `holed` has a hole for the red. */
static void make_textures(void)
{
    static const uint16_t table[16] = { RED, GREEN, BLUE, YELLOW };
    uint8_t pairs[8][4];
    for (int y = 0; y < 8; y++) {
        for (int x = 0; x < 4; x++)
            pairs[y][x] = (uint8_t)(0x11 * (y / 4 * 2 + x / 2));
    }
    DnTextureDesc desc = { pairs, 8, 8, DN_MODE_TABLE_16, .table = table };
    DN_CHECK(dn_texture_make(&desc, &quarters));
    desc.cut_out = true;
    DN_CHECK(dn_texture_make(&desc, &holed));
}

/* Two metres across, facing +z. */
static const DnMesh *square(DnQuad quad, DnLighting lighting, const uint16_t *colours)
{
    const DnVec3 positions[] = { DN_VEC3(-1, 1, 0), DN_VEC3(-1, -1, 0), DN_VEC3(1, -1, 0),
                                 DN_VEC3(1, 1, 0) };
    for (int i = 0; i < 4; i++)
        quad.corners[i] = (uint16_t)i;
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_make(
        &(DnMeshDesc){ positions, NULL, colours, &quad, 4, 1, lighting, dn_arena_frame() }, &mesh));
    return mesh;
}

static const DnMesh *plain(uint16_t colour)
{
    return square((DnQuad){ .colour = colour }, DN_LIGHTING_NONE, NULL);
}

static DnMatrix pose(DnVec3 position, DnAngle yaw, DnAngle pitch, DnFixed scale)
{
    DnMatrix matrix;
    dn_matrix_from_pose(&matrix, position, yaw, pitch, 0);
    dn_matrix_scale(&matrix, (DnVec3){ scale, scale, scale });
    return matrix;
}

static void draw(DnView *view, const DnMesh *mesh, DnMatrix matrix)
{
    dn_mesh_draw(view, mesh, &matrix);
}

/* Cell n is centred on pixel (48 + 48 * (n % 5), 48 + 48 * (n / 5)). */
static DnMatrix cell(int n, DnAngle yaw)
{
    DnVec3 position = { DN_FIX(-7) + n % 5 * DN_FIX(3), DN_FIX(4) - n / 5 * DN_FIX(3),
                        DN_FIX(-10) };
    return pose(position, yaw, 0, DN_FIXED_ONE);
}

static void draw_shadings(DnFrame *frame)
{
    static const uint16_t corners[] = { RED, RED, BLUE, BLUE };
    static const uint16_t dim[] = { DN_RGB(8, 8, 8), DN_RGB(8, 8, 8), DN_RGB(8, 8, 8),
                                    DN_RGB(8, 8, 8) };
    const DnQuad grey = { .colour = GREY };
    const DnQuad textured = { .texture = &quarters };
    DnView *view = dn_view_begin(frame, &camera);
    draw(view, plain(GREEN), cell(0, 0));
    draw(view, square(grey, DN_LIGHTING_FLAT, NULL), cell(1, 0));
    draw(view, square(grey, DN_LIGHTING_SMOOTH, NULL), cell(2, 0));
    draw(view, square(grey, DN_LIGHTING_NONE, corners), cell(3, 0));
    draw(view, square(grey, DN_LIGHTING_SMOOTH, dim), cell(4, 0));

    draw(view, square(textured, DN_LIGHTING_NONE, NULL), cell(5, 0));
    draw(view, square(textured, DN_LIGHTING_FLAT, NULL), cell(6, 0));
    draw(view, square((DnQuad){ .texture = &holed }, DN_LIGHTING_NONE, NULL), cell(7, 0));
    draw(view, plain(GREEN), cell(8, DN_HALF_TURN));
    draw(view, square((DnQuad){ .colour = GREY, .two_sided = true }, DN_LIGHTING_FLAT, NULL),
         cell(9, DN_HALF_TURN));

    DnMatrix mirrored = cell(10, 0);
    dn_matrix_scale(&mirrored, DN_VEC3(-1, 1, 1));
    draw(view, square(textured, DN_LIGHTING_NONE, NULL), mirrored);
    draw(view, square((DnQuad){ .colour = DN_RGB(28, 10, 2) }, DN_LIGHTING_FLAT, NULL),
         cell(11, 0));
    DnMatrix tinted = cell(12, 0);
    dn_mesh_draw_styled(view, square(grey, DN_LIGHTING_SMOOTH, NULL), &tinted,
                        &(DnStyle){ .tint = { -20, 3, 17 } });
    draw(view, square(grey, DN_LIGHTING_FLAT, NULL), cell(13, DN_DEGREES(-60)));
    DnMatrix squashed = cell(14, 0);
    dn_matrix_scale(&squashed, DN_VEC3(1, 0.5, 3));
    draw(view, square(grey, DN_LIGHTING_FLAT, NULL), squashed);
}

/* Squares of 32 pixels, from 10 cm away to a kilometre. */
static void draw_scales(DnFrame *frame)
{
    static const DnFixed scales[] = { DN_FIX(0.0125), DN_FIX(0.125), DN_FIX(1), DN_FIX(10),
                                      DN_FIX(100) };
    DnView *view = dn_view_begin(frame, &camera);
    for (int i = 0; i < 5; i++) {
        DnMatrix place = cell(5 + i, 0);
        DnVec3 half_pixel = DN_VEC3(0.03125, -0.03125, 0);
        DnVec3 position = dn_vec3_add(dn_matrix_column(&place, 3), half_pixel);
        draw(view, plain(GREEN), pose(dn_vec3_scale(position, scales[i]), 0, 0, scales[i]));
    }
}

static void fill(DnCommand *command, int x, int y, int width, int height, uint16_t colour)
{
    int16_t left = (int16_t)x;
    int16_t top = (int16_t)y;
    int16_t right = (int16_t)(x + width - 1);
    int16_t bottom = (int16_t)(y + height - 1);
    *command = (DnCommand){
        .control = DN_CMD_POLYGON,
        .mode = DN_MODE_UNTEXTURED,
        .colour = colour,
        .corners = { { left, top }, { right, top }, { right, bottom }, { left, bottom } },
    };
}

/* Concentric, each nearer one 8 pixels smaller all round, and submitted out of order. */
static void draw_order(DnFrame *frame)
{
    fill(dn_vdp1_commands(frame, DN_LAYER_FRONT, 1), 152, 104, 16, 16, DN_RGB(7, 0, 0));
    DnView *view = dn_view_begin(frame, &camera);
    draw(view, plain(DN_RGB(3, 0, 0)), pose(DN_VEC3(0, 0, -10.25), 0, 0, DN_FIX(2.5625)));
    draw(view, plain(DN_RGB(6, 0, 0)), pose(DN_VEC3(0, 0, -1), 0, 0, DN_FIX(0.1)));
    draw(view, plain(DN_RGB(2, 0, 0)), pose(DN_VEC3(0, 0, -300), 0, 0, DN_FIX(90)));
    dn_billboard_draw(view,
                      &(DnBillboard){ DN_VEC3(0, 0, -10), DN_FIX(4), .colour = DN_RGB(4, 0, 0) });
    DnCommand sorted;
    fill(&sorted, 136, 88, 48, 48, DN_RGB(5, 0, 0));
    dn_vdp1_sort(view, DN_VEC3(0, 0, -9.75), &sorted, NULL);
    fill(dn_vdp1_commands(frame, DN_LAYER_BACK, 1), 104, 56, 112, 112, DN_RGB(1, 0, 0));

    draw(view, plain(GREEN), cell(0, 0));
    DnMatrix behind = pose(DN_VEC3(-7.7, 4.4, -11), 0, 0, DN_FIXED_HALF);
    dn_mesh_draw_styled(view, plain(YELLOW), &behind, &(DnStyle){ .depth_bias = DN_FIX(2) });
}

/* Each view is filled by a wall that reaches far beyond it. */
static void draw_split(DnFrame *frame)
{
    static const uint16_t colours[] = { RED, GREEN, YELLOW };
    for (int i = 0; i < 3; i++) {
        DnCamera quarter = camera;
        quarter.viewport = (DnViewport){ (int16_t)(i % 2 * 160), (int16_t)(i / 2 * 112), 160, 112 };
        DnView *view = dn_view_begin(frame, &quarter);
        draw(view, plain(colours[i]), pose(DN_VEC3(0, 0, -10), 0, 0, DN_FIX(14)));
        draw(view, plain(WHITE), pose(DN_VEC3(0, 0, -5), 0, 0, DN_FIXED_HALF));
    }
    fill(dn_vdp1_commands(frame, DN_LAYER_FRONT, 1), 150, 102, 20, 20, BLUE);
}

/* A floor from 40 m behind the camera to 40 m ahead, and a textured wall past its left ear. */
static void draw_clipped(DnFrame *frame)
{
    static const uint16_t far_to_near[] = { RED, BLUE, BLUE, RED };
    DnView *view = dn_view_begin(frame, &camera);
    draw(view, square((DnQuad){ .colour = GREY }, DN_LIGHTING_NONE, far_to_near),
         pose(DN_VEC3(0, -2, 0), 0, DN_DEGREES(-90), DN_FIX(40)));
    draw(view, square((DnQuad){ .texture = &quarters }, DN_LIGHTING_NONE, NULL),
         pose(DN_VEC3(-1, 0, -0.5), DN_DEGREES(90), 0, DN_FIX(1.5)));
}

/* 800 small squares for a list of 500, the farthest first; then the HUD. */
static void draw_crowd(DnFrame *frame)
{
    static DnVec3 positions[40 * 4];
    static DnQuad quads[40];
    static const DnMesh *row;
    for (int i = 0; !row && i < 40 * 4; i++) {
        positions[i] = (DnVec3){ (i / 4 - 20) * DN_FIXED_HALF + (i & 2 ? DN_FIX(0.3) : 0),
                                 (i + 1) & 2 ? DN_FIX(-0.3) : 0, 0 };
        quads[i / 4].corners[i % 4] = (uint16_t)i;
        quads[i / 4].colour = GREEN;
    }
    if (!row)
        DN_CHECK(dn_mesh_make(&(DnMeshDesc){ positions, .quads = quads, 40 * 4, 40 }, &row));
    DnView *view = dn_view_begin(frame, &camera);
    DnFixed scale = DN_FIX(50);
    for (int i = 0; i < 20; i++, scale = scale / 3 * 2) {
        DnVec3 position = { 0, DN_FIX(6) - i * DN_FIXED_HALF, DN_FIX(-10) };
        draw(view, row, pose(dn_vec3_scale(position, scale), 0, 0, scale));
    }
    fill(dn_vdp1_commands(frame, DN_LAYER_FRONT, 1), 0, 200, 320, 24, YELLOW);
}

/* From above: an RGB ground on the left half, the back screen on the right. */
static void draw_shadows(DnFrame *frame)
{
    DnCamera above = { DN_VEC3(0, 10, 0), .pitch = DN_DEGREES(-90), .fov = camera.fov };
    DnView *view = dn_view_begin(frame, &above);
    DnMatrix ground = pose(DN_VEC3(-7, 0, 0), 0, DN_DEGREES(-90), DN_FIX(7));
    dn_mesh_draw_styled(view, plain(DN_RGB(20, 30, 10)), &ground,
                        &(DnStyle){ .depth_bias = DN_FIX(-7) });
    for (int i = 0; i < 4; i++) {
        DnVec3 position = { 0, 0, DN_FIX(-4.5) + i * DN_FIX(3) };
        dn_shadow_draw(view, &(DnShadow){ position, DN_FIXED_ONE, (DnGround)i });
    }
}

static void draw_sprites(DnFrame *frame)
{
    DnView *view = dn_view_begin(frame, &camera);
    for (int i = 0; i < 4; i++) {
        DnMatrix place = cell(i, 0);
        dn_billboard_draw(view, &(DnBillboard){ dn_matrix_column(&place, 3), DN_FIX(2),
                                                .texture = &quarters, .flipped = i == 1,
                                                .spin = i == 2 ? DN_QUARTER_TURN : 0,
                                                .standing = i == 3 });
    }

    /* Thrown from (-4, -4) at 4 m/s right and up, they are at (0, -2) after a second. */
    static DnParticles *pool;
    if (!pool) {
        DN_CHECK(dn_particles_make(&(DnParticlesDesc){ .gravity = DN_VEC3(0, -4, 0),
                                                       .sizes = { DN_FIX(0.5), DN_FIX(0.5) },
                                                       .colours = { YELLOW } },
                                   &pool));
        dn_particles_emit(pool, &(DnBurst){ .lifetime = DN_FIX(1000), .count = 20 });
        dn_particles_emit(pool,
                          &(DnBurst){ DN_VEC3(5, 0, -10), .lifetime = DN_FIX(0.9), .count = 56 });
        dn_particles_emit(pool, &(DnBurst){ DN_VEC3(-4, -4, -10), DN_VEC3(4, 4, 0), DN_FIX(0.5),
                                            DN_FIX(2), 200 });
        for (int step = 0; step < 64; step++)
            dn_particles_advance(pool, DN_FIXED_ONE / 64);
        dn_log("particles alive %d", dn_particles_alive(pool));
    }
    dn_particles_draw(view, pool);
}

/* Small squares at 0, 20, 40 and 55 degrees to the right, in red 10 to 13; spots to the left. */
static void draw_fisheye(DnFrame *frame)
{
    static const DnAngle angles[] = { 0, DN_DEGREES(20), DN_DEGREES(40), DN_DEGREES(55) };
    DnView *view = dn_view_begin(frame, &(DnCamera){ .fov = DN_DEGREES(116), .fisheye = true });
    for (int i = 0; i < 4; i++) {
        DnVec3 position = { 10 * dn_sin(angles[i]), 0, -10 * dn_cos(angles[i]) };
        draw(view, plain(DN_RGB(10 + i, 0, 0)), pose(position, -angles[i], 0, DN_FIX(0.125)));
        position.x = -position.x;
        if (i)
            dn_billboard_draw(view, &(DnBillboard){ position, DN_FIX(0.25), .colour = GREEN });
    }
}

static void draw_slider(DnView *view, DnAnimator animator, DnMatrix matrix)
{
    dn_model_draw(view, &animator, &matrix);
}

static DnAnimator slid(DnFixed seconds)
{
    DnAnimator animator = dn_animator_make(slider_model());
    dn_animator_advance(&animator, seconds);
    return animator;
}

static void draw_models(DnFrame *frame)
{
    DnView *view = dn_view_begin(frame, &camera);
    draw_slider(view, slid(0), cell(0, 0));
    draw_slider(view, slid(DN_FIX(0.75)), cell(2, 0));
    draw_slider(view, slid(0), cell(4, DN_HALF_TURN));

    DnAnimator fading = slid(DN_FIX(0.25));
    dn_animator_play(&fading, 1, &(DnPlay){ .fade = DN_FIX(0.5) });
    dn_animator_advance(&fading, DN_FIX(0.25));
    draw_slider(view, fading, cell(5, 0));
    DnMatrix mirrored = cell(7, 0);
    dn_matrix_scale(&mirrored, DN_VEC3(-1, 1, 1));
    draw_slider(view, slid(DN_FIX(0.75)), mirrored);

    /* Tiny, far enough for the simpler version; and lying below, across the near plane. */
    draw_slider(view, slid(0), pose(DN_VEC3(70, 10, -100), 0, 0, DN_FIXED_ONE));
    draw_slider(view, slid(0), pose(DN_VEC3(0, -2, 0), 0, DN_DEGREES(-90), DN_FIX(4)));
    draw_slider(view, slid(0), pose(DN_VEC3(0, 2, 0), 0, DN_DEGREES(-90), DN_FIX(4)));
}

/* More draws than the frame arena holds. */
static void draw_too_many(DnFrame *frame)
{
    const DnMesh *green = plain(GREEN);
    DnView *view = dn_view_begin(frame, &camera);
    DnMatrix place = pose(DN_VEC3(0, 0, -10), 0, 0, DN_FIX(0.125));
    for (int i = 0; i < 400; i++)
        dn_mesh_draw(view, green, &place);
}

static void draw_everywhere(DnFrame *frame)
{
    fill(dn_vdp1_commands(frame, DN_LAYER_BACK, 1), 0, 0, 320, 224, WHITE);
    dn_show_timing_bars(true);
}

static void draw_nothing(DnFrame *frame)
{
    (void)frame;
    dn_show_timing_bars(false);
}

int main(void)
{
    static void (*const pictures[])(DnFrame *) = {
        draw_nothing, draw_shadings, draw_scales,     draw_order,   draw_split,
        draw_clipped, draw_crowd,    draw_shadows,    draw_sprites, draw_fisheye,
        draw_models,  draw_too_many, draw_everywhere, draw_nothing,
    };
    DN_CHECK(dn_init(NULL));
    dn_vdp2_set_back_colour(DN_RGB(4, 6, 8));
    dn_light_set(&(DnLight){ DN_VEC3(0, 0, -1), DN_RGB(24, 20, 10), DN_RGB(4, 4, 4), 0 });
    make_textures();
    for (unsigned picture = FIRST_PICTURE;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame))
            picture += dn_pad(DN_PORT_1)->pressed == DN_BUTTON_A;
        pictures[picture % DN_COUNT_OF(pictures)](frame);
        dn_frame_count(frame, "picture", (int32_t)picture);
        dn_frame_count(frame, "dropped", (int32_t)dn_frame_stats(0).dropped);
        dn_frame_end(frame);
    }
}
