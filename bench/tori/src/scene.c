#include "scene.h"

enum { RINGS = 16, SIDES = 8, VERTICES = RINGS * SIDES, MAJOR_RADIUS = 13, MINOR_RADIUS = 5 };
enum { GRID_COLUMNS = 8, GRID_CELLS = 40 };
enum { TEXTURE_SIDE = 8, FIRST_COLOUR = 256 };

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

const DnMesh *tori_make_mesh(ToriMode mode)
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
            .texture = mode == TORI_TEXTURED ? &texture : NULL,
            .colour = DN_RGB(16, 16, 16),
        };
    }
    const DnMesh *mesh;
    DN_CHECK(dn_mesh_make(&(DnMeshDesc){ .positions = positions,
                                         .normals = normals,
                                         .quads = quads,
                                         .vertex_count = VERTICES,
                                         .quad_count = VERTICES,
                                         .lighting = lighting[mode] },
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

void tori_set_light(void)
{
    dn_light_set(&(DnLight){ .direction = DN_VEC3(1, 1, 1),
                             .colour = DN_RGB(31, 31, 31),
                             .ambient = DN_RGB(0, 0, 0),
                             .wrap = DN_FIXED_ONE });
}

void tori_draw(DnFrame *frame, const DnMesh *torus, uint32_t count, uint32_t step)
{
    /* Turned so that the world is view space; 64 degrees is a focal length of 256. */
    static const DnCamera camera = { .pitch = DN_HALF_TURN, .fov = DN_DEGREES(64) };
    DnView *view = dn_view_begin(frame, &camera);
    for (uint32_t i = 0; i < count; i++) {
        DnMatrix transform;
        place_torus(&transform, i, step);
        dn_mesh_draw(view, torus, &transform);
    }
}
