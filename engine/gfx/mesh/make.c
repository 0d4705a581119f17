/* Lays out a game's own vertices and quads as format/mesh.h, in two passes: to measure, to fill. */
#include "format/mesh.h"

#include <dn/mesh.h>
#include <string.h>

enum {
    MIN_UNIT_LOG2 = -8,
    RGB_PIXEL = 0x8000,
    NO_SLOT = 0xFF,
    /* A batch is one of these kinds: textured or not, two-sided or not, RGB or palette. */
    KIND_TEXTURED = 1,
    KIND_TWO_SIDED = 2,
    KIND_PALETTE = 4,
    KIND_COUNT = 8,
};

#define MAX_COORDINATE DN_FIX(8000)

typedef struct Maker {
    const DnMeshDesc *desc;
    DnVec3 centre;
    int unit_log2;
    const DnVec3 *normals; /* NULL unless the lighting is smooth. */
    uint8_t *slots;        /* Each vertex's number in the part at hand, or NO_SLOT. */
    DnMesh *mesh;          /* NULL while measuring. */
    uint32_t size;
} Maker;

/* A stretch of the quads, and the vertices that they use. */
typedef struct Part {
    const DnQuad *quads;
    int quad_count, vertex_count;
    uint16_t vertices[DN_PART_MAX_VERTICES];
} Part;

static bool is_valid(const DnMeshDesc *desc)
{
    if (!desc->positions || !desc->quads || !desc->quad_count ||
        (unsigned)desc->lighting > DN_LIGHTING_SMOOTH)
        return false;
    for (int i = 0; i < desc->quad_count; i++) {
        for (int corner = 0; corner < 4; corner++) {
            if (desc->quads[i].corners[corner] >= desc->vertex_count)
                return false;
        }
    }
    for (int i = 0; i < desc->vertex_count; i++) {
        DnVec3 p = desc->positions[i];
        if (dn_min(dn_min(p.x, p.y), p.z) < -MAX_COORDINATE ||
            dn_max(dn_max(p.x, p.y), p.z) > MAX_COORDINATE)
            return false;
    }
    return true;
}

typedef struct Box {
    DnVec3 low, high;
} Box;

static void box_add(Box *box, DnVec3 p)
{
    box->low =
        (DnVec3){ dn_min(box->low.x, p.x), dn_min(box->low.y, p.y), dn_min(box->low.z, p.z) };
    box->high =
        (DnVec3){ dn_max(box->high.x, p.x), dn_max(box->high.y, p.y), dn_max(box->high.z, p.z) };
}

static DnVec3 box_centre(const Box *box)
{
    return dn_vec3_lerp(box->low, box->high, DN_FIXED_HALF);
}

static int32_t to_units(DnFixed metres, int unit_log2)
{
    return unit_log2 > 0 ? ((metres >> (unit_log2 - 1)) + 1) >> 1 : metres * (1 << -unit_log2);
}

static void choose_units(Maker *maker)
{
    const DnMeshDesc *desc = maker->desc;
    Box box = { desc->positions[0], desc->positions[0] };
    for (int i = 1; i < desc->vertex_count; i++)
        box_add(&box, desc->positions[i]);
    maker->centre = box_centre(&box);
    DnVec3 half = dn_vec3_sub(box.high, maker->centre);
    int64_t reach = (int64_t)dn_max(dn_max(half.x, half.y), half.z) << -MIN_UNIT_LOG2;
    for (maker->unit_log2 = MIN_UNIT_LOG2; reach >= DN_MESH_MAX_COORD; reach >>= 1)
        maker->unit_log2++;
}

static DnVec3 position_in_units(const Maker *maker, int vertex)
{
    DnVec3 p = dn_vec3_sub(maker->desc->positions[vertex], maker->centre);
    return (DnVec3){ to_units(p.x, maker->unit_log2), to_units(p.y, maker->unit_log2),
                     to_units(p.z, maker->unit_log2) };
}

static DnMeshVector narrow(DnVec3 v)
{
    return (DnMeshVector){ (int16_t)v.x, (int16_t)v.y, (int16_t)v.z };
}

static DnMeshVector narrow_normal(DnVec3 unit)
{
    enum { DIVISOR = DN_FIXED_ONE / DN_MESH_NORMAL_ONE };
    return narrow((DnVec3){ unit.x / DIVISOR, unit.y / DIVISOR, unit.z / DIVISOR });
}

static DnVec3 quad_normal(const Maker *maker, const DnQuad *quad)
{
    DnVec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = position_in_units(maker, quad->corners[i]);
    DnVec3 u = dn_vec3_sub(corners[2], corners[0]);
    DnVec3 v = dn_vec3_sub(corners[3], corners[1]);
    /* In whole units, each below 32767, so the cross product is exact. */
    return dn_vec3_normalize(
        (DnVec3){ u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x });
}

static void sum_normals(const Maker *maker, DnVec3 *normals)
{
    for (int i = 0; i < maker->desc->quad_count; i++) {
        const DnQuad *quad = &maker->desc->quads[i];
        /* Shortened, so that any number of them add up. */
        DnVec3 normal = dn_vec3_scale(quad_normal(maker, quad), DN_FIXED_ONE / 4);
        for (int j = 0; j < 4; j++) {
            if (quad->corners[j] != quad->corners[(j + 1) % 4])
                normals[quad->corners[j]] = dn_vec3_add(normals[quad->corners[j]], normal);
        }
    }
}

/* Takes quads from `first` on until the part is full. Leaves their vertices in `slots`. */
static void gather_part(Maker *maker, int first, Part *part)
{
    part->quads = &maker->desc->quads[first];
    part->vertex_count = 0;
    int limit = dn_min(maker->desc->quad_count - first, DN_PART_MAX_FACES);
    for (part->quad_count = 0; part->quad_count < limit; part->quad_count++) {
        const uint16_t *corners = part->quads[part->quad_count].corners;
        int missing = 0;
        for (int i = 0; i < 4; i++)
            missing += maker->slots[corners[i]] == NO_SLOT;
        if (part->vertex_count + missing > DN_PART_MAX_VERTICES)
            return;
        for (int i = 0; i < 4; i++) {
            if (maker->slots[corners[i]] == NO_SLOT) {
                maker->slots[corners[i]] = (uint8_t)part->vertex_count;
                part->vertices[part->vertex_count++] = corners[i];
            }
        }
    }
}

static int kind_of(const DnQuad *quad)
{
    const DnTexture *texture = quad->texture;
    int colour_mode = texture ? texture->mode & DN_MODE_COLOUR_MASK : 0;
    bool rgb = texture ? colour_mode == DN_MODE_TABLE_16 || colour_mode == DN_MODE_RGB
                       : quad->colour & RGB_PIXEL;
    return (texture ? KIND_TEXTURED : 0) | (quad->two_sided ? KIND_TWO_SIDED : 0) |
           (rgb ? 0 : KIND_PALETTE);
}

static DnShading shading_of(const DnMeshDesc *desc, int kind)
{
    if (kind & KIND_PALETTE)
        return DN_SHADING_NONE;
    if (desc->colours)
        return desc->lighting ? DN_SHADING_PAINTED_LIT : DN_SHADING_PAINTED;
    if (desc->lighting == DN_LIGHTING_FLAT)
        return kind & KIND_TEXTURED ? DN_SHADING_FLAT_GOURAUD : DN_SHADING_FLAT;
    return desc->lighting ? DN_SHADING_SMOOTH : DN_SHADING_NONE;
}

static void *at(const Maker *maker, uint32_t offset)
{
    return (char *)maker->mesh + offset;
}

static void fill_face(const Maker *maker, const DnMeshPart *out, int index, const DnQuad *quad,
                      DnShading shading)
{
    DnMeshFace *face = (DnMeshFace *)at(maker, out->faces) + index;
    DnMeshPlane *plane = (DnMeshPlane *)at(maker, out->planes) + index;
    DnTexture look = quad->texture
                         ? *quad->texture
                         : (DnTexture){ .mode = DN_MODE_UNTEXTURED, .colour = quad->colour };
    *face = (DnMeshFace){ .mode = look.mode |
                                  (shading >= DN_SHADING_FLAT_GOURAUD ? DN_MODE_GOURAUD : 0),
                          .colour = look.colour,
                          .texture = look.texture,
                          .size = look.size };
    DnMeshVector normal = plane->normal = narrow_normal(quad_normal(maker, quad));
    int32_t distance = INT32_MAX;
    for (int i = 0; i < 4; i++) {
        int vertex = quad->corners[-i & 3]; /* VDP1's corners run clockwise. */
        face->corners[i] = maker->slots[vertex] * DN_MESH_CORNER_STRIDE;
        if (out->paint)
            ((DnGouraud *)at(maker, out->paint))[index].corners[i] = maker->desc->colours[vertex];
        DnVec3 p = position_in_units(maker, vertex);
        distance = dn_min(distance, normal.x * p.x + normal.y * p.y + normal.z * p.z);
    }
    plane->distance = (int16_t)(distance / DN_MESH_NORMAL_ONE);
}

static void fill_batches(const Maker *maker, const Part *part, DnMeshPart *out)
{
    DnMeshBatch *batches = at(maker, out->batches);
    int index = 0;
    for (int kind = 0; index < part->quad_count; kind++) {
        DnShading shading = shading_of(maker->desc, kind);
        int first = index;
        for (int i = 0; i < part->quad_count; i++) {
            if (kind_of(&part->quads[i]) == kind)
                fill_face(maker, out, index++, &part->quads[i], shading);
        }
        if (index == first)
            continue;
        batches[out->batch_count++] = (DnMeshBatch){
            .face_count = (uint8_t)(index - first),
            .shading = shading,
            .command = kind & KIND_TEXTURED ? DN_CMD_TEXTURED_QUAD : DN_CMD_POLYGON,
            .flags = kind & KIND_TWO_SIDED ? DN_BATCH_TWO_SIDED : 0,
        };
    }
}

/* In whole units, rounded up. */
static int32_t radius_about(const DnMeshVector *positions, int count, DnVec3 centre)
{
    int64_t largest = 0;
    for (const DnMeshVector *p = positions; p < positions + count; p++) {
        DnVec3 way = { p->x - centre.x, p->y - centre.y, p->z - centre.z };
        int64_t squared = dn_vec3_dot_wide(way, way);
        largest = squared > largest ? squared : largest;
    }
    return dn_sqrt_wide((uint64_t)largest) + 1;
}

static void fill_vertices(const Maker *maker, const Part *part, DnMeshPart *out)
{
    DnMeshVector *positions = at(maker, out->positions);
    DnVec3 first = position_in_units(maker, part->vertices[0]);
    Box box = { first, first };
    for (int i = 0; i < part->vertex_count; i++) {
        DnVec3 position = position_in_units(maker, part->vertices[i]);
        positions[i] = narrow(position);
        box_add(&box, position);
        if (out->normals)
            ((DnMeshVector *)at(maker, out->normals))[i] =
                narrow_normal(dn_vec3_normalize(maker->normals[part->vertices[i]]));
    }
    out->centre = narrow(box_centre(&box));
    out->radius = (uint16_t)radius_about(positions, part->vertex_count, box_centre(&box));
    int64_t radius = radius_about(positions, part->vertex_count, (DnVec3){ 0 });
    radius = (radius << (maker->unit_log2 - MIN_UNIT_LOG2) >> -MIN_UNIT_LOG2) + 1;
    maker->mesh->radius = dn_max(maker->mesh->radius, (int32_t)radius);
}

static uint32_t reserve(Maker *maker, uint32_t size)
{
    uint32_t offset = (maker->size + DN_MESH_ALIGN - 1) & -DN_MESH_ALIGN;
    maker->size = offset + size;
    return offset;
}

static DnMeshPart lay_out_part(Maker *maker, const Part *part)
{
    DnMeshPart out = { .vertex_count = (uint8_t)part->vertex_count,
                       .face_count = (uint8_t)part->quad_count };
    out.batches = reserve(maker, KIND_COUNT * sizeof(DnMeshBatch));
    out.planes = reserve(maker, part->quad_count * sizeof(DnMeshPlane));
    out.positions = reserve(maker, part->vertex_count * sizeof(DnMeshVector));
    if (maker->normals) {
        out.vertex_shade = DN_VERTEX_SHADE_LIGHT;
        out.normals = reserve(maker, part->vertex_count * sizeof(DnMeshVector));
    }
    out.faces = reserve(maker, part->quad_count * sizeof(DnMeshFace));
    if (maker->desc->colours)
        out.paint = reserve(maker, part->quad_count * sizeof(DnGouraud));
    return out;
}

/* Returns the number of parts. */
static int make_parts(Maker *maker)
{
    int count = 0;
    Part part;
    for (int first = 0; first < maker->desc->quad_count; first += part.quad_count, count++) {
        gather_part(maker, first, &part);
        DnMeshPart out = lay_out_part(maker, &part);
        if (maker->mesh) {
            fill_vertices(maker, &part, &out);
            fill_batches(maker, &part, &out);
            maker->mesh->parts[count] = out;
        }
        for (int i = 0; i < part.vertex_count; i++)
            maker->slots[part.vertices[i]] = NO_SLOT;
    }
    return count;
}

static bool prepare(Maker *maker, DnArena *arena)
{
    const DnMeshDesc *desc = maker->desc;
    maker->slots = dn_arena_alloc(arena, desc->vertex_count);
    if (!maker->slots)
        return false;
    memset(maker->slots, NO_SLOT, desc->vertex_count);
    if (desc->lighting != DN_LIGHTING_SMOOTH && !(desc->lighting && desc->colours))
        return true;
    maker->normals = desc->normals;
    if (desc->normals)
        return true;
    DnVec3 *normals = DN_NEW(arena, DnVec3, desc->vertex_count);
    if (normals)
        sum_normals(maker, normals);
    maker->normals = normals;
    return normals != NULL;
}

/* Runs one pass, whose working memory goes after what the arena holds and is given back. */
static int run_pass(Maker *maker, DnArena *arena)
{
    DnArenaMark mark = dn_arena_mark(arena);
    int parts = prepare(maker, arena) ? make_parts(maker) : 0;
    dn_arena_rewind(arena, mark);
    return parts;
}

DnResult dn_mesh_make(const DnMeshDesc *desc, const DnMesh **out)
{
    *out = NULL;
    if (!is_valid(desc))
        return DN_ERR_ARGUMENT;
    DnArena *arena = desc->arena ? desc->arena : dn_arena_scene(DN_RAM_HIGH);
    DnArenaMark mark = dn_arena_mark(arena);
    Maker maker = { .desc = desc };
    choose_units(&maker);

    int parts = run_pass(&maker, arena);
    uint32_t header = sizeof(DnMesh) + parts * sizeof(DnMeshPart);
    maker.mesh =
        parts ? dn_arena_alloc_aligned(arena, header + DN_MESH_ALIGN + maker.size, DN_MESH_ALIGN)
              : NULL;
    if (!maker.mesh)
        return DN_ERR_NO_RAM;
    *maker.mesh = (DnMesh){
        .magic = DN_MESH_MAGIC,
        .version = DN_MESH_VERSION,
        .part_count = (uint16_t)parts,
        .centre = { maker.centre.x, maker.centre.y, maker.centre.z },
        .face_count = desc->quad_count,
        .unit_log2 = maker.unit_log2,
    };
    maker.size = header;
    if (!run_pass(&maker, arena)) {
        dn_arena_rewind(arena, mark);
        return DN_ERR_NO_RAM;
    }
    *out = maker.mesh;
    return DN_OK;
}
