#include "compile/level/paint.h"

#include "base/parallel.h"
#include "compile/level/detail.h"
#include "compile/level/winding.h"

/* A coarse cell is about this many pixels across when it first shows. */
#define COARSE_CELL_TEXELS 32.0F
#define LARGEST_BAKED_SIDE 32
#define TINT_REACH 0.02F
#define REGION_MARGIN 8.0F
#define OUTSIDE_WEIGHT 0.15F
#define FLOOR_WEIGHT 5.0F /* Of the finest, which players see from a step away. */

typedef struct Job {
    Cluster *cluster;
    float density, weight; /* Texels to a metre; how much a square metre shows. */
    Image **pictures;      /* By quad; NULL unless it is baked. */
} Job;

typedef struct Painting {
    const LevelSource *source;
    GArray *jobs;
} Painting;

static float material_glow(const Material *material)
{
    const Colour *emission = &material->emission;
    return material->unlit ? 1 : MIN(1, MAX(emission->r, MAX(emission->g, emission->b)));
}

/* Finds the source's surface near a point of a simplified quad, nearest first. */
static bool find_source(const Rays *rays, Vec3 point, Vec3 normal, float reach, bool fill_holes,
                        RayHit *hit, Vec3 *found)
{
    for (int eighths = 1; eighths <= 16; eighths *= 4) {
        float within = reach * (float)eighths / 8;
        Ray ray = ray_along(vec3_add(point, vec3_scale(normal, within)), vec3_scale(normal, -1),
                            2 * within);
        ray.skip_backs = true;
        ray.fill_holes = fill_holes;
        if (rays_first_hit(rays, ray, hit)) {
            *found = ray_point(ray, hit->distance);
            return true;
        }
    }
    return false;
}

static Image *bake_picture(const Quad *quad, const Job *job, const LevelSource *source, float *glow)
{
    Vec2 extent = quad_extent(quad);
    int width = CLAMP((int)ceilf(extent.x * job->density), 2, LARGEST_BAKED_SIDE);
    int height = CLAMP((int)ceilf(extent.y * job->density), 2, LARGEST_BAKED_SIDE);
    float texel = sqrtf(quad_area(quad) / (float)(width * height));
    float reach = 2 * detail_error(job->cluster->detail);
    Image *picture = image_new(width, height);
    Colour mean = { 0.5F, 0.5F, 0.5F, 1 };
    int hits = 0;
    *glow = 0;
    for (int i = 0; i < width * height; i++) {
        int row = i / width;
        Vec3 point = quad_at(quad, ((float)(i % width) + 0.5F) / (float)width,
                             ((float)row + 0.5F) / (float)height)
                         .position;
        RayHit hit;
        if (!find_source(source->rays, point, quad->normal, reach, false, &hit, &point))
            continue;
        Colour colour = rays_colour(source->rays, hit.polygon, point, texel);
        colour.a = 1;
        picture->pixels[i] = colour_to_rgba(colour);
        float share = 1 / (float)++hits;
        guint material = rays_polygon(source->rays, hit.polygon)->material;
        mean = colour_lerp(mean, colour, share);
        *glow += (material_glow(scene_material(source->scene, material)) - *glow) * share;
    }
    for (int i = 0; i < width * height; i++)
        if (picture->pixels[i].a == 0)
            picture->pixels[i] = colour_to_rgba(mean);
    return picture;
}

static void find_tints(Quad *quad, const Rays *rays)
{
    /* Just inside each corner, so that a ray meets this face and not its neighbour. */
    static const float at[4][2] = {
        { 0.02F, 0.02F }, { 0.98F, 0.02F }, { 0.98F, 0.98F }, { 0.02F, 0.98F }
    };
    for (int i = 0; i < 4; i++) {
        Vec3 point = quad_at(quad, at[i][0], at[i][1]).position;
        RayHit hit;
        if (find_source(rays, point, quad->normal, TINT_REACH, true, &hit, &point))
            quad->corners[i].colour = rays_corner(rays, hit.polygon, point).colour;
    }
}

static void prepare_cluster(gsize index, void *data)
{
    const Painting *painting = data;
    Job *job = &g_array_index(painting->jobs, Job, index);
    Cluster *cluster = job->cluster;
    cluster->looks = g_new0(Look, cluster->quads->len);
    job->pictures = g_new0(Image *, cluster->quads->len);
    for (guint i = 0; i < cluster->quads->len; i++) {
        Quad *quad = quads_at(cluster->quads, i);
        Look *look = &cluster->looks[i];
        if (quad->tag & TAG_TINTED)
            find_tints(quad, painting->source->rays);
        if (quad->tag & TAG_BAKED) {
            job->pictures[i] = bake_picture(quad, job, painting->source, &look->glow);
        } else {
            const Material *material = scene_material(painting->source->scene, quad->material);
            look->glow = material_glow(material);
            look->translucent = material->translucent;
        }
    }
}

static void request_textures(const Job *job, const LevelSource *source, TexturePool *pool)
{
    for (guint i = 0; i < job->cluster->quads->len; i++) {
        const Quad *quad = quads_at(job->cluster->quads, i);
        Vec2 extent = quad_extent(quad);
        bool near = box_holds(box_grown(source->region, REGION_MARGIN), quad->corners[0].position);
        float weight = !near                                     ? OUTSIDE_WEIGHT
                       : job->weight == 1 && quad_is_floor(quad) ? FLOOR_WEIGHT
                                                                 : 1;
        TextureRequest request = {
            .picture = job->pictures[i],
            .width = MAX(extent.x * job->density, 1),
            .height = MAX(extent.y * job->density, 1),
            .weight = MAX(quad_area(quad), 1e-4F) * job->weight * weight,
        };
        /* Vertex colours go into the light instead, so that they do not stop quads sharing. */
        if (!request.picture)
            request.material = scene_material(source->scene, quad->material);
        for (int corner = 0; corner < 4; corner++)
            request.uv[corner] = quad->corners[corner].uv;
        job->cluster->looks[i].paint = texture_pool_add(pool, &request);
        job->cluster->looks[i].weight = request.weight;
        g_clear_pointer(&job->pictures[i], image_free);
    }
    g_free(job->pictures);
}

void tree_paint(Branch *tree, const LevelSource *source, float density, TexturePool *pool)
{
    g_autoptr(GArray) jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_autoptr(GPtrArray) branches = tree_branches(tree);
    for (guint i = 0; i < branches->len; i++) {
        const Branch *branch = branches->pdata[i];
        for (guint j = 0; j < branch->clusters->len; j++) {
            Job job = { branch_cluster(branch, j), density, 1, NULL };
            /*
             * Each doubling of distance fills about as much of the screen, less what is hidden. The
             * finest clusters serve for about three of them.
             */
            if (j > 0 || branch->child[0]) {
                job.density = MIN(density, COARSE_CELL_TEXELS / detail_cell(job.cluster->detail));
                job.weight = 0.5F * powf(0.6F, (float)job.cluster->detail);
            }
            g_array_append_val(jobs, job);
        }
    }
    parallel_for("baking distant textures", jobs->len, prepare_cluster,
                 &(Painting){ source, jobs });
    for (guint i = 0; i < jobs->len; i++)
        request_textures(&g_array_index(jobs, Job, i), source, pool);
}
