#include "compile/level/shade.h"

#include "base/parallel.h"
#include "compile/level/detail.h"

/* Cosines between normals: below which a simplified surface keeps a crease, and two are one. */
#define CREASE 0.7F
#define SAME_NORMAL 0.9995F

/* A change in the light that passes unseen at a detail's own distance. */
#define UNSEEN_STEP 0.06F
#define MOST_POSTPONEMENT 2.5F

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

/* How far the light in the middle of a quad is from what the next finer detail has there. */
static float light_step(const Job *job, const Quad *quad, const Vec3 corners[4], float radius)
{
    Corner middle = quad_at(quad, 0.5F, 0.5F);
    Vec3 step =
        lighting_at(job->lighting, middle.position, vec3_normalize(middle.normal), radius / 2);
    for (int i = 0; i < 4; i++)
        step = vec3_sub(step, vec3_scale(corners[i], 0.25F));
    return fabsf(step.x + step.y + step.z) / 3;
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

    float steps = 0, area = 1e-6F;
    for (guint i = 0; i < cluster->quads->len; i++) {
        const Quad *quad = quads_at(cluster->quads, i);
        Look *look = &cluster->looks[i];
        Vec3 light[4];
        for (int j = 0; j < 4; j++) {
            Sample sample = { vertices[i][j], corner_normal(cluster->quads, vertices, i, j),
                              vec3(1, 1, 1) };
            const Sample *known = find_sample(samples, sample.vertex, sample.normal);
            if (known) {
                sample = *known;
            } else if (look->glow < 1) {
                sample.light =
                    lighting_at(job->lighting, quad->corners[j].position, sample.normal, radius);
                g_array_append_val(samples, sample);
            }
            light[j] = sample.light;
            look->light[j] = vec3_mul(vec3_lerp(sample.light, vec3(1, 1, 1), look->glow),
                                      rgba_to_vec3(quad->corners[j].colour));
        }
        /* Only a large quad can hide a shadow. */
        if (cluster->detail > 0 && look->glow < 1 && quad_area(quad) > radius * radius / 2)
            steps += powf(light_step(job, quad, light, radius), 2) * quad_area(quad);
        area += quad_area(quad);
    }
    /* Where shadows would change shape, the change waits until they are smaller on the screen. */
    cluster->distance = detail_distance(cluster->detail) *
                        CLAMP(sqrtf(steps / area) / UNSEEN_STEP, 1, MOST_POSTPONEMENT);
}

void tree_light(Branch *tree, const Lighting *lighting, float finest_cell)
{
    g_autoptr(GPtrArray) clusters = tree_clusters(tree);
    parallel_for("baking light", clusters->len, light_cluster,
                 &(Job){ clusters, lighting, finest_cell });
}
