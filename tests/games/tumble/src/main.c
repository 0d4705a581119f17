/*
 * A debug build that checks its own lists. Each frame is a random camera somewhere inside a closed,
 * randomly stretched box of many parts, so any pixel of the back screen is a hole in the renderer.
 */
#include <dn/dn.h>

enum { CELLS = 12, SIDE_VERTICES = (CELLS + 1) * (CELLS + 1), SIDE_QUADS = CELLS * CELLS };

static uint32_t seed = 1;

static int32_t random_within(int32_t low, int32_t high)
{
    seed = seed * 1664525 + 1013904223;
    return low + dn_fixed_mul(high - low, (DnFixed)(seed >> 16));
}

static DnAngle random_angle(void)
{
    return (DnAngle)random_within(0, 65535);
}

/* From -1 to 1 each way, facing inwards. */
static const DnMesh *make_box(DnLighting lighting)
{
    static DnVec3 positions[6 * SIDE_VERTICES];
    static DnQuad quads[6 * SIDE_QUADS];
    for (int i = 0; i < 6 * SIDE_VERTICES; i++) {
        int side = i / SIDE_VERTICES;
        int sign = side < 3 ? 1 : -1;
        DnFixed point[3];
        point[side % 3] = -sign * DN_FIXED_ONE;
        point[(side + 1) % 3] = sign * (i % (CELLS + 1) * DN_FIX(2) / CELLS - DN_FIXED_ONE);
        point[(side + 2) % 3] = i % SIDE_VERTICES / (CELLS + 1) * DN_FIX(2) / CELLS - DN_FIXED_ONE;
        positions[i] = (DnVec3){ point[0], point[1], point[2] };
    }
    for (int i = 0; i < 6 * SIDE_QUADS; i++) {
        int first =
            i / SIDE_QUADS * SIDE_VERTICES + i % SIDE_QUADS / CELLS * (CELLS + 1) + i % CELLS;
        quads[i] = (DnQuad){ { first, first + 1, first + CELLS + 2, first + CELLS + 1 },
                             .colour = DN_RGB(20 + i % 11, 20 + i % 7, 16) };
    }
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_make(
        &(DnMeshDesc){ positions, .quads = quads, 6 * SIDE_VERTICES, 6 * SIDE_QUADS, lighting },
        &mesh));
    return mesh;
}

static void draw_inside(DnFrame *frame, const DnMesh *box)
{
    static const DnFixed sizes[] = { DN_FIX(0.5), DN_FIX(4), DN_FIX(50) };
    DnFixed size = sizes[random_within(0, 3)];
    DnMatrix transform;
    DnVec3 place = { random_within(DN_FIX(-3000), DN_FIX(3000)), 0, DN_FIX(2000) };
    dn_matrix_from_pose(&transform, place, random_angle(), random_angle(), 0);
    dn_matrix_scale(&transform, (DnVec3){ random_within(size, 2 * size),
                                          random_within(0, 2) ? size : -size, size });

    DnFixed eye[3];
    for (int i = 0; i < 3; i++)
        eye[i] = random_within(DN_FIX(-0.95), DN_FIX(0.95));
    DnCamera camera = { dn_matrix_point(&transform, (DnVec3){ eye[0], eye[1], eye[2] }),
                        .near = size / 100 };
    camera.yaw = random_angle();
    camera.pitch = random_angle();
    camera.roll = random_angle();
    camera.fov = (DnAngle)random_within(DN_DEGREES(20), DN_DEGREES(140));
    dn_mesh_draw(dn_view_begin(frame, &camera), box, &transform);
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_vdp2_set_back_colour(DN_RGB(0, 0, 31));
    const DnMesh *boxes[] = { make_box(DN_LIGHTING_FLAT), make_box(DN_LIGHTING_SMOOTH) };
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        draw_inside(frame, boxes[dn_frame_number(frame) % 2]);
        dn_frame_end(frame);
    }
}
