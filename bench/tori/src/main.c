/*
 * Rotating tori of 128 vertices and 128 quads, drawn through the public mesh calls on both SH-2s.
 * The score is the largest TORI_COUNT at which no frame is late. README.md gives the rules.
 */
#include <dn/dn.h>

#ifndef TORI_COUNT
#define TORI_COUNT 34
#endif
#ifndef TORI_MODE
#define TORI_MODE 1
#endif
#ifndef TORI_FIELDS
#define TORI_FIELDS 1
#endif

enum { MODE_FLAT, MODE_TEXTURED, MODE_GOURAUD };
enum { RINGS = 16, SIDES = 8, VERTICES = RINGS * SIDES, MAJOR_RADIUS = 13, MINOR_RADIUS = 5 };
enum { GRID_COLUMNS = 8, GRID_CELLS = 40, WARM_UP_FRAMES = 3 };
enum { TEXTURE_SIDE = 8, FIRST_COLOUR = 256 };

_Static_assert(TORI_MODE >= MODE_FLAT && TORI_MODE <= MODE_GOURAUD, "TORI_MODE is 0, 1 or 2");
_Static_assert(TORI_FIELDS == 1 || TORI_FIELDS == 2, "TORI_FIELDS is 1 or 2");

static DnTexture make_texture(void)
{
    static const uint16_t colours[] = { DN_RGB(31, 0, 0), DN_RGB(0, 31, 0), DN_RGB(0, 0, 31),
                                        DN_RGB(31, 31, 31) };
    dn_vdp2_write_colours(FIRST_COLOUR + 1, colours, DN_COUNT_OF(colours));

    uint8_t pairs[TEXTURE_SIDE][TEXTURE_SIDE / 2];
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        for (int pair = 0; pair < TEXTURE_SIDE / 2; pair++)
            pairs[y][pair] = (uint8_t)(0x11 * (1 + (pair + y / 2) % 4));
    }
    DnTexture texture;
    DN_CHECK(dn_texture_make(&(DnTextureDesc){ .texels = pairs,
                                               .width = TEXTURE_SIDE,
                                               .height = TEXTURE_SIDE,
                                               .colour_mode = DN_MODE_BANK_16,
                                               .first_colour = FIRST_COLOUR },
                             &texture));
    return texture;
}

static uint16_t vertex_number(int ring, int side)
{
    return (uint16_t)(ring % RINGS * SIDES + side % SIDES);
}

static const DnMesh *make_torus(void)
{
    static const DnLighting lighting[] = { DN_LIGHTING_FLAT, DN_LIGHTING_NONE, DN_LIGHTING_SMOOTH };
    static DnVec3 positions[VERTICES];
    static DnVec3 normals[VERTICES];
    static DnQuad quads[VERTICES];
    static DnTexture texture;
    texture = make_texture();

    for (int i = 0; i < VERTICES; i++) {
        int u = i / SIDES;
        int v = i % SIDES;
        DnAngle t = (DnAngle)(u * (65536 / RINGS));
        DnAngle p = (DnAngle)(v * (65536 / SIDES));
        DnVec3 outward = { dn_cos(t), dn_sin(t), 0 };
        normals[i] = dn_vec3_scale(outward, dn_cos(p));
        normals[i].z = dn_sin(p);
        positions[i] = dn_vec3_add(dn_vec3_scale(outward, DN_FIX(MAJOR_RADIUS)),
                                   dn_vec3_scale(normals[i], DN_FIX(MINOR_RADIUS)));
        quads[i] = (DnQuad){
            .corners = { vertex_number(u, v), vertex_number(u + 1, v), vertex_number(u + 1, v + 1),
                         vertex_number(u, v + 1) },
            .texture = TORI_MODE == MODE_TEXTURED ? &texture : NULL,
            .colour = DN_RGB(16, 16, 16),
        };
    }
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_make(&(DnMeshDesc){ .positions = positions,
                                         .normals = normals,
                                         .quads = quads,
                                         .vertex_count = VERTICES,
                                         .quad_count = VERTICES,
                                         .lighting = lighting[TORI_MODE] },
                          &mesh));
    return mesh;
}

/* Rx(a) Ry(b), then the place on the grid. */
static void place_torus(DnMatrix *out, uint32_t i, uint32_t frame)
{
    DnAngle a = (DnAngle)(5000 * i + 256 * frame);
    DnAngle b = (DnAngle)(9000 * i + 512 * frame);
    DnFixed sin_a = dn_sin(a);
    DnFixed cos_a = dn_cos(a);
    DnFixed sin_b = dn_sin(b);
    DnFixed cos_b = dn_cos(b);
    int cell = (int)(i % GRID_CELLS);
    DnFixed x = dn_fixed_from_int(38 * (cell % GRID_COLUMNS) - 133);
    DnFixed y = dn_fixed_from_int(42 * (cell / GRID_COLUMNS) - 84);
    DnFixed z = dn_fixed_from_int(256 + 2 * (int)(i / GRID_CELLS));
    *out = (DnMatrix){ {
        { cos_b, 0, sin_b, x },
        { dn_fixed_mul(sin_a, sin_b), cos_a, -dn_fixed_mul(sin_a, cos_b), y },
        { -dn_fixed_mul(cos_a, sin_b), sin_a, dn_fixed_mul(cos_a, cos_b), z },
    } };
}

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = TORI_FIELDS }));
    dn_vdp2_set_back_colour(DN_RGB(0, 0, 8));
    dn_light_set(&(DnLight){ .direction = DN_VEC3(1, 1, 1),
                             .colour = DN_RGB(31, 31, 31),
                             .ambient = DN_RGB(0, 0, 0),
                             .wrap = DN_FIXED_ONE });
    const DnMesh *torus = make_torus();
    /* Turned so that the world is view space; 64 degrees is a focal length of 256. */
    const DnCamera camera = { .pitch = DN_HALF_TURN, .fov = DN_DEGREES(64) };

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        DnView *view = dn_view_begin(frame, &camera);
        uint32_t n = dn_frame_number(frame) - WARM_UP_FRAMES;
        for (uint32_t i = 0; i < TORI_COUNT; i++) {
            DnMatrix transform;
            place_torus(&transform, i, n);
            dn_mesh_draw(view, torus, &transform);
        }
        dn_frame_end(frame);
    }
}
