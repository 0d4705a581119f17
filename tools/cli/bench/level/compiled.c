#include "cli/bench/level/compiled.h"

#include "base/bytes.h"
#include "format/level.h"

/* The level's structs are big-endian. */
#define U16(field) get_u16(&(field))
#define U32(field) get_u32(&(field))

typedef struct Reader {
    const State *state;
    guint32 high, low;
    DnLevelHeader header;
} Reader;

static void fetch(const Reader *reader, DnLevelLink link, gsize offset, void *data, gsize size)
{
    guint32 base = link & DN_LEVEL_IN_LOW_RAM ? reader->low : reader->high;
    if (!state_read(reader->state, base + (link & ~DN_LEVEL_IN_LOW_RAM) + (guint32)offset, data,
                    size))
        g_error("the level links to outside the console's memory");
}

static void add_cluster(const Reader *reader, const DnLevelCluster *cluster, GArray *out)
{
    DnLevelFace faces[DN_LEVEL_CLUSTER_FACES];
    gint16 vertices[DN_LEVEL_CLUSTER_VERTICES][3];
    gsize face_bytes = cluster->face_count * sizeof(*faces);
    fetch(reader, U32(cluster->data), 0, faces, face_bytes);
    fetch(reader, U32(cluster->data), face_bytes, vertices,
          cluster->vertex_count * sizeof(*vertices));
    double unit = 1 << U16(reader->header.unit_log2);
    for (guint f = 0; f < cluster->face_count; f++) {
        CompiledFace face = { .detail = cluster->detail,
                              .is_plain = U16(faces[f].paint) & DN_FACE_PLAIN };
        for (int c = 0; c < 4; c++) {
            const gint16 *vertex = vertices[faces[f].corners[c] / 2 + DN_LEVEL_MIDDLE_VERTEX];
            for (int i = 0; i < 3; i++)
                face.corners[c].axis[i] = (float)(((gint32)U32(reader->header.origin[i]) +
                                                   (gint16)U16(vertex[i]) * unit) /
                                                  65536);
        }
        g_array_append_val(out, face);
    }
}

GArray *compiled_faces(const State *state, guint32 high, guint32 low)
{
    Reader reader = { state, high, .low = low };
    fetch(&reader, 0, 0, &reader.header, sizeof(reader.header));
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(CompiledFace));
    for (guint n = 0; n < U16(reader.header.node_count); n++) {
        DnLevelNode node;
        fetch(&reader, U32(reader.header.nodes), n * sizeof(node), &node, sizeof(node));
        for (guint c = 0; c < node.cluster_count; c++) {
            DnLevelCluster cluster;
            fetch(&reader, U32(reader.header.clusters),
                  (U16(node.first_cluster) + c) * sizeof(cluster), &cluster, sizeof(cluster));
            add_cluster(&reader, &cluster, faces);
        }
    }
    return faces;
}
