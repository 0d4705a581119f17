#include "slider.h"

#include "format/model.h"

enum { METRE = 4096, UNIT_LOG2 = 4, ONE = DN_MESH_NORMAL_ONE };

/* Three columns of two vertices; the middle one is there twice, as at a crease. */
typedef struct Key {
    DnMeshVector positions[6];
    uint8_t normals[8 + 2];
} Key;

typedef struct Detail {
    _Alignas(DN_MESH_ALIGN) uint32_t header[sizeof(DnMesh) / sizeof(uint32_t)];
    DnMeshPart part;
    DnMeshBatch batches[2];
    uint8_t sources[2];
    DnMeshFace faces[2];
} Detail;

typedef struct Slider {
    DnModel model;
    DnModelDetail details[2];
    DnModelClip clips[2];
    DnModelStep steps[3];
    DnMeshVector normals[2];
    Key keys[3];
    Detail meshes[2];
} Slider;

#define AT(field) offsetof(Slider, field)

static Key make_key(int x, int y, uint8_t normal)
{
    Key key;
    for (int i = 0; i < 6; i++)
        key.positions[i] = (DnMeshVector){ (int16_t)((x + i / 2 - 1) * METRE),
                                           (int16_t)((y + 1 - i % 2 * 2) * METRE), 0 };
    for (size_t i = 0; i < sizeof key.normals; i++)
        key.normals[i] = normal;
    return key;
}

static void make_detail(Detail *detail, bool lit)
{
    enum { V = DN_MESH_CORNER_STRIDE };
    uint16_t colour = lit ? DN_RGB(16, 16, 16) : DN_RGB(31, 0, 0);
    *detail = (Detail){
        .part = { .radius = 3 * METRE,
                  .vertex_count = 8,
                  .copy_count = 2,
                  .face_count = 2,
                  .batch_count = 2,
                  .vertex_shade = DN_VERTEX_SHADE_LIGHT,
                  .normals = offsetof(Key, normals),
                  .faces = offsetof(Detail, faces),
                  .batches = offsetof(Detail, batches) },
        .batches = { { 1, lit ? DN_SHADING_SMOOTH : DN_SHADING_NONE, DN_CMD_POLYGON, 0 },
                     { 1, lit ? DN_SHADING_FLAT : DN_SHADING_NONE, DN_CMD_POLYGON,
                       DN_BATCH_COUNTER_CLOCKWISE } },
        .sources = { 2, 3 },
        .faces = { { { 0, 6 * V, 7 * V, 1 * V },
                     DN_MODE_UNTEXTURED | (lit ? DN_MODE_GOURAUD : 0),
                     .colour = colour },
                   { { 2 * V, 3 * V, 5 * V, 4 * V }, DN_MODE_UNTEXTURED, .colour = colour } },
    };
    *(DnMesh *)detail = (DnMesh){ DN_MESH_MAGIC,       DN_MESH_VERSION, 1,
                                  .radius = DN_FIX(3), .face_count = 2, .unit_log2 = UNIT_LOG2 };
}

const DnModel *slider_model(void)
{
    static Slider slider = {
        .model = { DN_MODEL_MAGIC, DN_MODEL_VERSION, .key_count = 3, .detail_count = 2,
                   .clip_count = 2, .details = AT(details), .clips = AT(clips),
                   .normals = AT(normals) },
        .details = { { AT(meshes[0]), AT(keys), sizeof(Key), 0 },
                     { AT(meshes[1]), AT(keys), sizeof(Key), DN_FIX(0.5) } },
        .clips = { { .steps = AT(steps), .step_count = 2 },
                   { .steps = AT(steps[2]), .step_count = 1 } },
        .steps = { { 0, DN_FIXED_ONE, 0 }, { DN_FIXED_ONE, 0, 1 }, { 0, 0, 2 } },
        .normals = { { 0, 0, ONE }, { ONE, 0, 0 } },
    };
    slider.keys[0] = make_key(0, 0, 0);
    slider.keys[1] = make_key(1, 0, 1);
    slider.keys[2] = make_key(0, -1, 0);
    make_detail(&slider.meshes[0], true);
    make_detail(&slider.meshes[1], false);
    return &slider.model;
}
