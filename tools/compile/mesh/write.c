#include "compile/mesh/write.h"

#include "base/bytes.h"
#include "base/error.h"
#include "compile/texture/upload.h"

#include <stddef.h>

enum { FINEST_UNIT = -8, COARSEST_UNIT = 15, FIXED_BITS = 16, MAX_CENTRE = 16000 };

typedef struct Writer {
    GByteArray *out;
    guint start;
    const Detail *detail;
    const MeshSpace *space;
    Placings placings;
    bool keyed;
    guint key_size;
} Writer;

gboolean mesh_space_for(Box box, const char *path, MeshSpace *space, GError **error)
{
    *space = (MeshSpace){ box_centre(box), FINEST_UNIT };
    for (int i = 0; i < 3; i++)
        space->centre.axis[i] =
            ldexpf(roundf(ldexpf(space->centre.axis[i], FIXED_BITS)), -FIXED_BITS);
    for (; space->unit_log2 <= COARSEST_UNIT && vec3_length(space->centre) < MAX_CENTRE;
         space->unit_log2++) {
        Vec3 low = mesh_space_point(space, box.min);
        Vec3 high = mesh_space_point(space, box.max);
        if (-MIN(MIN(low.x, low.y), low.z) <= DN_MESH_MAX_COORD &&
            MAX(MAX(high.x, high.y), high.z) <= DN_MESH_MAX_COORD)
            return TRUE;
    }
    return fail(error, path,
                "its clips carry it kilometres from its origin; give it a smaller 'scale'");
}

Vec3 mesh_space_point(const MeshSpace *space, Vec3 point)
{
    Vec3 units =
        vec3_scale(vec3_sub(point, space->centre), ldexpf(1, FIXED_BITS - space->unit_log2));
    return vec3(roundf(units.x), roundf(units.y), roundf(units.z));
}

void put_vector(GByteArray *out, Vec3 vector)
{
    for (int i = 0; i < 3; i++)
        put_u16(out, (guint32)lroundf(vector.axis[i]));
}

void put_unit_vector(GByteArray *out, Vec3 direction)
{
    put_vector(out, vec3_scale(vec3_normalize(direction), DN_MESH_NORMAL_ONE));
}

guint part_key_size(const Part *part)
{
    guint normals = (part->vertex_normals ? part->vertices->len : 0) +
                    (part->face_normals ? part->face_count : 0);
    return part_position_count(part) * sizeof(DnMeshVector) + round_up(normals, 2);
}

static Vec3 vertex_units(const Writer *writer, guint pose, guint vertex)
{
    return mesh_space_point(
        writer->space, writer->placings.positions[pose * writer->detail->vertices->len + vertex]);
}

static Vec3 part_point(const Writer *writer, const Part *part, guint index)
{
    guint count = part->vertices->len;
    return vertex_units(writer, index / count, g_array_index(part->vertices, guint, index % count));
}

static float part_reach(const Writer *writer, const Part *part, Vec3 centre)
{
    float reach = 0;
    for (guint i = 0; i < part->vertices->len * writer->placings.count; i++)
        reach = MAX(reach, vec3_distance(part_point(writer, part, i), centre));
    return reach;
}

static void put_sphere(const Writer *writer, GByteArray *record, const Part *part)
{
    Box box = box_empty();
    for (guint i = 0; i < part->vertices->len * writer->placings.count; i++)
        box = box_include(box, part_point(writer, part, i));
    put_vector(record, box_centre(box));
    put_u16(record, (guint32)ceilf(part_reach(writer, part, box_centre(box))) + 1);
}

/* Aligns the mesh's end, and notes in the part's record that its next array starts there. */
static void begin_array(const Writer *writer, GByteArray *record, guint alignment)
{
    put_u32(record, put_align(writer->out, alignment) - writer->start);
}

static void put_plane(const Writer *writer, const Face *face)
{
    Vec3 normal = face->quad.normal;
    float distance = INFINITY;
    for (int i = 0; i < 4; i++)
        distance = MIN(distance, vec3_dot(normal, vertex_units(writer, 0, face->vertices[i])));
    put_unit_vector(writer->out, normal);
    put_u16(writer->out, (guint32)(gint32)floorf(distance));
}

static void put_rigid_geometry(const Writer *writer, GByteArray *record, const Part *part)
{
    begin_array(writer, record, 4);
    for (guint i = 0; i < part_position_count(part); i++)
        put_vector(writer->out, part_point(writer, part, i));
    if (part->vertex_normals)
        begin_array(writer, record, 4);
    else
        put_u32(record, 0);
    for (guint i = 0; part->vertex_normals && i < part->vertices->len; i++) {
        guint vertex = g_array_index(part->vertices, guint, i);
        put_unit_vector(writer->out,
                        g_array_index(writer->detail->vertices, Corner, vertex).normal);
    }
    begin_array(writer, record, sizeof(DnMeshPlane));
    for (guint i = 0; i < part->face_count; i++)
        put_plane(writer, part_face(writer->detail, part, i));
}

static void put_face(GByteArray *out, const Part *part, const Face *face)
{
    for (int i = 0; i < 4; i++) {
        guint number = 0;
        while (g_array_index(part->vertices, guint, number) != face->vertices[face->order[i]])
            number++;
        put_u16(out, number * DN_MESH_CORNER_STRIDE);
    }
    put_texture(out, face->fields);
}

/* Returns how many there are. */
static guint list_batches(const Writer *writer, const Part *part, DnMeshBatch *batches)
{
    guint count = 0;
    for (guint i = 0; i < part->face_count; i++) {
        DnMeshBatch batch = face_batch(part_face(writer->detail, part, i), writer->keyed);
        DnMeshBatch *last = count ? &batches[count - 1] : NULL;
        if (last && last->shading == batch.shading && last->command == batch.command &&
            last->flags == batch.flags)
            last->face_count++;
        else
            batches[count++] = batch;
    }
    return count;
}

static void put_paint(const Writer *writer, GByteArray *record, const Part *part)
{
    bool painted = false;
    for (guint i = 0; i < part->face_count; i++)
        painted |= part_face(writer->detail, part, i)->shading >= DN_SHADING_PAINTED;
    if (!painted) {
        put_u32(record, 0);
        return;
    }
    begin_array(writer, record, 4);
    for (guint i = 0; i < part->face_count * 4; i++) {
        const Face *face = part_face(writer->detail, part, i / 4);
        put_u16(writer->out, face->paint[face->order[i % 4]]);
    }
}

/* Appends its arrays to the mesh, and its DnMeshPart to `record`. */
static void put_part(Writer *writer, GByteArray *record, const Part *part)
{
    static const PaletteLook ordinary = { .vertex_shade = DN_VERTEX_SHADE_LIGHT };
    const PaletteLook *look = part_face(writer->detail, part, 0)->look;
    look = look ? look : &ordinary;
    DnMeshBatch batches[DN_PART_MAX_BATCHES];
    guint batch_count = list_batches(writer, part, batches);
    put_sphere(writer, record, part);
    put_u8(record, part->vertices->len);
    put_u8(record, part->face_count);
    put_u8(record, batch_count);
    put_u8(record, part->vertex_normals ? look->vertex_shade : DN_VERTEX_SHADE_NONE);
    put_bytes(record, look->shade_min, sizeof look->shade_min);
    put_bytes(record, look->shade_max, sizeof look->shade_max);
    if (writer->keyed) {
        put_u32(record, writer->key_size);
        put_u32(record, writer->key_size + part_position_count(part) * sizeof(DnMeshVector));
        put_u32(record, 0);
        writer->key_size += part_key_size(part);
    } else {
        put_rigid_geometry(writer, record, part);
    }
    begin_array(writer, record, DN_MESH_ALIGN);
    for (guint i = 0; i < part->face_count; i++)
        put_face(writer->out, part, part_face(writer->detail, part, i));
    begin_array(writer, record, 4);
    put_bytes(writer->out, batches, batch_count * sizeof *batches);
    put_bytes(writer->out, part->copied, part->copy_count);
    put_paint(writer, record, part);
    put_u8(record, part->copy_count);
    put_zeros(record, sizeof(DnMeshPart) - offsetof(DnMeshPart, unused));
}

void mesh_write(GByteArray *out, const Detail *detail, const MeshSpace *space, Placings placings,
                bool keyed)
{
    Writer writer = { out, out->len, detail, space, placings, keyed, 0 };
    float radius = 0;
    for (guint i = 0; i < detail->parts->len; i++)
        radius =
            MAX(radius, part_reach(&writer, &g_array_index(detail->parts, Part, i), vec3(0, 0, 0)));
    put_u32(out, DN_MESH_MAGIC);
    put_u16(out, DN_MESH_VERSION);
    put_u16(out, detail->parts->len);
    for (int i = 0; i < 3; i++)
        put_fixed(out, space->centre.axis[i]);
    put_u32(out, (guint32)ceil(ldexp(radius + 1, space->unit_log2)));
    put_u32(out, detail->faces->len);
    put_u32(out, (guint32)space->unit_log2);

    put_zeros(out, detail->parts->len * sizeof(DnMeshPart));
    g_autoptr(GByteArray) records = g_byte_array_new();
    for (guint i = 0; i < detail->parts->len; i++)
        put_part(&writer, records, &g_array_index(detail->parts, Part, i));
    if (records->len > 0)
        memcpy(out->data + writer.start + offsetof(DnMesh, parts), records->data, records->len);
}
