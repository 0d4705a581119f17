/*
 * Scenes unlike the tori, chosen by MESH_SCENE. The figure is the busier CPU's cycles a frame.
 * 0: one Gouraud-lit knot of 4,096 quads.
 * 1: 300 flat-lit cubes.
 * 2: 24 Gouraud-lit knots of 256 quads, each cut by the screen's edge.
 * 3: the large knot from inside, where it crosses the near plane.
 * 4: 256 particles.
 */
#include <dn/dn.h>

#ifndef MESH_SCENE
#define MESH_SCENE 0
#endif

enum { MAX_QUADS = 4096, CUBES = 300, CUBES_ACROSS = 20, EDGE_KNOTS = 24 };

static const DnCamera camera = { .fov = DN_DEGREES(64) };

/* A trefoil, 3 m in radius. */
static DnVec3 knot_point(DnAngle t)
{
    return (DnVec3){ dn_sin(t) + 2 * dn_sin(2 * t), dn_cos(t) - 2 * dn_cos(2 * t), -dn_sin(3 * t) };
}

static void make_ring(DnVec3 *positions, DnAngle t, int sides)
{
    DnVec3 centre = knot_point(t);
    DnVec3 along = dn_vec3_normalize(dn_vec3_sub(knot_point(t + 64), knot_point(t - 64)));
    DnVec3 out = dn_vec3_normalize(dn_vec3_cross(along, DN_VEC3(0, 0, 1)));
    DnVec3 up = dn_vec3_cross(along, out);
    for (int side = 0; side < sides; side++) {
        DnAngle p = (DnAngle)(side * 65536 / sides);
        DnVec3 way = dn_vec3_add(dn_vec3_scale(out, dn_cos(p)), dn_vec3_scale(up, dn_sin(p)));
        positions[side] = dn_vec3_add(centre, dn_vec3_scale(way, DN_FIXED_HALF));
    }
}

static const DnMesh *make_knot(int rings, int sides)
{
    static DN_LOW_RAM DnVec3 positions[MAX_QUADS];
    static DN_LOW_RAM DnQuad quads[MAX_QUADS];
    for (int ring = 0; ring < rings; ring++) {
        make_ring(&positions[ring * sides], (DnAngle)(ring * 65536 / rings), sides);
        int here = ring * sides;
        int next = (ring + 1) % rings * sides;
        for (int side = 0; side < sides; side++) {
            int round = (side + 1) % sides;
            quads[here + side] = (DnQuad){
                .corners = { here + side, here + round, next + round, next + side },
                .colour = ring * 12 / rings % 2 ? DN_RGB(28, 20, 8) : DN_RGB(10, 20, 28),
            };
        }
    }
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_make(&(DnMeshDesc){ .positions = positions,
                                         .quads = quads,
                                         .vertex_count = rings * sides,
                                         .quad_count = rings * sides,
                                         .lighting = DN_LIGHTING_SMOOTH },
                          &mesh));
    return mesh;
}

static const DnMesh *make_cube(void)
{
    static const uint16_t faces[6][4] = { { 0, 4, 6, 2 }, { 1, 3, 7, 5 }, { 0, 1, 5, 4 },
                                          { 2, 6, 7, 3 }, { 0, 2, 3, 1 }, { 4, 5, 7, 6 } };
    DnVec3 positions[8];
    for (int i = 0; i < 8; i++)
        positions[i] =
            (DnVec3){ i & 1 ? DN_FIX(0.25) : DN_FIX(-0.25), i & 2 ? DN_FIX(0.25) : DN_FIX(-0.25),
                      i & 4 ? DN_FIX(0.25) : DN_FIX(-0.25) };
    DnQuad quads[6];
    for (int i = 0; i < 6; i++)
        quads[i] = (DnQuad){ .corners = { faces[i][0], faces[i][1], faces[i][2], faces[i][3] },
                             .colour = DN_RGB(26 - 3 * i, 18, 11 + 3 * i) };
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_make(&(DnMeshDesc){ .positions = positions,
                                         .quads = quads,
                                         .vertex_count = 8,
                                         .quad_count = 6,
                                         .lighting = DN_LIGHTING_FLAT },
                          &mesh));
    return mesh;
}

static void draw_turning(DnView *view, const DnMesh *mesh, DnVec3 position, uint32_t turn)
{
    DnMatrix transform;
    dn_matrix_from_pose(&transform, position, (DnAngle)turn, (DnAngle)(turn / 2), 0);
    dn_mesh_draw(view, mesh, &transform);
}

static void draw_cubes(DnView *view, const DnMesh *cube, uint32_t turn)
{
    for (int row = 0; row < CUBES / CUBES_ACROSS; row++) {
        for (int column = 0; column < CUBES_ACROSS; column++, turn += 1000) {
            DnVec3 position = { column * DN_FIXED_ONE - DN_FIX(9.5), row * DN_FIXED_ONE - DN_FIX(7),
                                DN_FIX(-18) };
            draw_turning(view, cube, position, turn);
        }
    }
}

/* At 64 m the screen is 80 m by 56. */
static void draw_round_the_edge(DnView *view, const DnMesh *knot, uint32_t turn)
{
    for (int i = 0; i < EDGE_KNOTS; i++, turn += 5000) {
        int sign = i % 2 ? 1 : -1;
        DnFixed along = (i / 4 * 2 - 5) * DN_FIXED_ONE;
        DnVec3 position = i & 2 ? (DnVec3){ sign * DN_FIX(40), 4 * along, DN_FIX(-64) }
                                : (DnVec3){ 6 * along, sign * DN_FIX(28), DN_FIX(-64) };
        draw_turning(view, knot, position, turn);
    }
}

static void draw_fountain(DnView *view, DnFixed seconds)
{
    static DnParticles *pool;
    if (!pool)
        DN_CHECK(dn_particles_make(
            &(DnParticlesDesc){ .gravity = DN_VEC3(0, -6, 0),
                                .sizes = { DN_FIX(0.25), DN_FIX(0.05) },
                                .colours = { DN_RGB(31, 31, 20), DN_RGB(24, 4, 0) } },
            &pool));
    DnBurst burst = { .position = DN_VEC3(0, -3, -10),
                      .velocity = DN_VEC3(0, 7, 0),
                      .spread = DN_FIX(2),
                      .lifetime = DN_FIX(3),
                      .count = dn_particles_alive(pool) ? 4 : 256 };
    dn_particles_emit(pool, &burst);
    dn_particles_advance(pool, seconds);
    dn_particles_draw(view, pool);
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = DN_30_FPS }));
    dn_vdp2_set_back_gradient(DN_RGB(1, 1, 6), DN_RGB(8, 4, 10));
    const DnMesh *mesh = MESH_SCENE == 1   ? make_cube()
                         : MESH_SCENE == 2 ? make_knot(32, 8)
                                           : make_knot(256, 16);
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        DnView *view = dn_view_begin(frame, &camera);
        uint32_t turn = 400 * dn_frame_number(frame);
        if (MESH_SCENE == 0)
            draw_turning(view, mesh, DN_VEC3(0, 0, -10), turn);
        else if (MESH_SCENE == 1)
            draw_cubes(view, mesh, turn);
        else if (MESH_SCENE == 2)
            draw_round_the_edge(view, mesh, turn);
        else if (MESH_SCENE == 3)
            draw_turning(view, mesh, DN_VEC3(0, 0, -1.5), turn);
        else
            draw_fountain(view, dn_frame_seconds(frame));
        dn_frame_end(frame);
    }
}
