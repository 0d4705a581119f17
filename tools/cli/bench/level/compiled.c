#include "cli/bench/level/compiled.h"

#include "base/bytes.h"
#include "cli/bench/bench.h"
#include "format/level.h"

/* The level's structs are big-endian. */
#define U16(field) get_u16(&(field))
#define U32(field) get_u32(&(field))

typedef struct Reader {
    const State *state;
    guint32 high, low;
    DnLevelHeader header;
} Reader;

static void fetch(const Reader *reader, DnLink link, gsize offset, void *data, gsize size)
{
    guint32 base = link & DN_LINK_IN_LOW_RAM ? reader->low : reader->high;
    if (!state_read(reader->state, base + (link & ~DN_LINK_IN_LOW_RAM) + (guint32)offset, data,
                    size))
        g_error("the level links to outside the console's memory");
}

static void add_cluster(const Reader *reader, const DnLevelCluster *cluster, int leaf, GArray *out)
{
    DnLevelFace faces[DN_LEVEL_CLUSTER_FACES];
    gint16 vertices[DN_LEVEL_CLUSTER_VERTICES][3];
    gsize face_bytes = cluster->face_count * sizeof(*faces);
    fetch(reader, U32(cluster->data), 0, faces, face_bytes);
    fetch(reader, U32(cluster->data), face_bytes, vertices,
          cluster->vertex_count * sizeof(*vertices));
    guint8 facings[DN_LEVEL_CLUSTER_FACES];
    fetch(reader, U32(cluster->data), face_bytes + cluster->vertex_count * sizeof(*vertices),
          facings, cluster->face_count);
    double unit = 1 << U16(reader->header.unit_log2);
    for (guint f = 0; f < cluster->face_count; f++) {
        CompiledFace face = { .leaf = leaf,
                              .facing = facings[f],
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

static Reader reader_make(const Run *run, const State *state)
{
    Reader reader = { state, (guint32)bench_logged(run, "high part: "),
                      .low = (guint32)bench_logged(run, "low part: ") };
    fetch(&reader, 0, 0, &reader.header, sizeof(reader.header));
    return reader;
}

DnVisibilityTree *compiled_visibility(const Run *run, const State *state)
{
    Reader reader = reader_make(run, state);
    DnLink link = U32(reader.header.visibility);
    if (!link)
        return NULL;
    /* Its size is not stored; it ends before low RAM does. */
    const Memory *low = &memories[MEMORY_LOW_RAM];
    gsize size = low->size - (reader.low + (link & ~DN_LINK_IN_LOW_RAM)) % low->size;
    DnVisibilityTree *tree = g_malloc(size);
    fetch(&reader, link, 0, tree, size);
    return tree;
}

GArray *compiled_faces(const Run *run, const State *state)
{
    Reader reader = reader_make(run, state);
    GArray *faces = g_array_new(FALSE, FALSE, sizeof(CompiledFace));
    for (guint n = 0; n < U16(reader.header.node_count); n++) {
        DnLevelNode node;
        fetch(&reader, U32(reader.header.nodes), n * sizeof(node), &node, sizeof(node));
        for (guint c = 0; c < node.cluster_count; c++) {
            DnLevelCluster cluster;
            fetch(&reader, U32(reader.header.clusters),
                  (U16(node.first_cluster) + c) * sizeof(cluster), &cluster, sizeof(cluster));
            add_cluster(&reader, &cluster, node.above || c > 0 ? -1 : U16(node.first_leaf), faces);
        }
    }
    return faces;
}
