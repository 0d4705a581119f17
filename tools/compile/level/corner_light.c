#include "compile/level/shade.h"

#include "base/parallel.h"
#include "compile/level/detail.h"

/* Cosines between normals: below which a simplified surface keeps a crease, and two are one. */
#define CREASE 0.7F
#define SAME_NORMAL 0.9995F

typedef struct Job {
    GPtrArray *clusters;
    const Lighting *lighting;
    float finest_cell;
} Job;

typedef struct Sample {
    guint vertex;
    Vec3 normal, light;
} Sample;

/* Simplified quads have lost the file's normals, so those that meet at a vertex are averaged. */
static Vec3 corner_normal(const GArray *quads, const guint8 (*vertices)[4], guint index, int corner)
{
    const Quad *quad = quads_at(quads, index);
    if (!(quad->tag & TAG_BAKED))
        return quad->corners[corner].normal;
    Vec3 sum = vec3(0, 0, 0);
    for (guint i = 0; i < quads->len; i++) {
        const Quad *other = quads_at(quads, i);
        if (memchr(vertices[i], vertices[index][corner], 4) &&
            vec3_dot(other->normal, quad->normal) > CREASE)
            sum = vec3_add(sum, other->normal);
    }
    return vec3_normalize(sum);
}

static const Sample *find_sample(const GArray *samples, guint vertex, Vec3 normal)
{
    for (guint i = samples->len; i-- > 0;) {
        const Sample *sample = &g_array_index(samples, Sample, i);
        if (sample->vertex == vertex && vec3_dot(sample->normal, normal) > SAME_NORMAL)
            return sample;
    }
    return NULL;
}

static void light_cluster(gsize index, void *data)
{
    const Job *job = data;
    Cluster *cluster = job->clusters->pdata[index];
    guint8 vertices[G_MAXUINT8][4];
    g_autoptr(Welder) welder = cluster_vertices(cluster->quads, vertices);
    g_autoptr(GArray) samples = g_array_new(FALSE, FALSE, sizeof(Sample));
    /* Averaging over the cell makes a coarse corner agree with the fine ones round it. */
    float radius = MAX(job->finest_cell, detail_cell(cluster->detail)) / 2;

    for (guint i = 0; i < cluster->quads->len * 4; i++) {
        Look *look = &cluster->looks[i / 4];
        const Corner *corner = &quads_at(cluster->quads, i / 4)->corners[i % 4];
        Sample sample = { vertices[i / 4][i % 4],
                          corner_normal(cluster->quads, vertices, i / 4, (int)(i % 4)),
                          vec3(1, 1, 1) };
        const Sample *known = find_sample(samples, sample.vertex, sample.normal);
        if (known) {
            sample = *known;
        } else if (look->glow < 1) {
            sample.light = lighting_at(job->lighting, corner->position, sample.normal, radius);
            g_array_append_val(samples, sample);
        }
        look->light[i % 4] = vec3_mul(vec3_lerp(sample.light, vec3(1, 1, 1), look->glow),
                                      rgba_to_vec3(corner->colour));
    }
}

void tree_light(Branch *tree, const Lighting *lighting, float finest_cell)
{
    g_autoptr(GPtrArray) clusters = tree_clusters(tree);
    parallel_for("baking light", clusters->len, light_cluster,
                 &(Job){ clusters, lighting, finest_cell });
}
