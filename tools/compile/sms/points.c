#include "compile/sms/points.h"

#include <meshoptimizer.h>

enum { SAMPLES = 4096, RELAXATIONS = 64, ORDERING_PASSES = 8 };

static const float FLAT_COSINE = 0.999F, GOLDEN_RATIO = 0.618034F;

/* Multiples of these cover a square more evenly than random numbers do. */
static const double EVEN_STEPS[2] = { 0.7548776662, 0.5698402910 };

/* The scene's triangles, joined where their corners lie at one place. */
typedef struct Welded {
    const Polygon *triangles;
    guint triangle_count, vertex_count;
    guint *indices; /* Three for each triangle. */
    Vec3 *vertices;
} Welded;

static Welded weld(const Scene *scene)
{
    Welded mesh = { (const Polygon *)(void *)scene->polygons->data,
                    .triangle_count = scene->polygons->len };
    guint corners = 3 * mesh.triangle_count;
    /* On a grid, so that rounding in the file does not part them. */
    float grid = vec3_length(box_size(scene->bounds)) / 65536;
    g_autofree gint32 *keys = g_new(gint32, 3 * corners);
    for (guint i = 0; i < corners; i++) {
        Vec3 offset = vec3_sub(mesh.triangles[i / 3].corners[i % 3].position, scene->bounds.min);
        for (int axis = 0; axis < 3; axis++)
            keys[3 * i + axis] = (gint32)lrintf(offset.axis[axis] / grid);
    }
    mesh.indices = g_new(guint, corners);
    mesh.vertex_count =
        meshopt_generateVertexRemap(mesh.indices, NULL, corners, keys, corners, 3 * sizeof *keys);
    mesh.vertices = g_new0(Vec3, mesh.vertex_count);
    for (guint i = 0; i < corners; i++)
        mesh.vertices[mesh.indices[i]] = mesh.triangles[i / 3].corners[i % 3].position;
    return mesh;
}

static guint find_root(guint *parents, guint vertex)
{
    while (parents[vertex] != vertex)
        vertex = parents[vertex] = parents[parents[vertex]];
    return vertex;
}

static gboolean take_pieces(const Welded *mesh, guint count, Vec3 *points)
{
    g_autofree guint *parents = g_new(guint, mesh->vertex_count);
    for (guint i = 0; i < mesh->vertex_count; i++)
        parents[i] = i;
    for (guint i = 0; i < 3 * mesh->triangle_count; i++) {
        guint root = find_root(parents, mesh->indices[i - i % 3]);
        parents[find_root(parents, mesh->indices[i])] = root;
    }
    g_autofree Box *boxes = g_new(Box, mesh->vertex_count);
    guint pieces = 0;
    for (guint i = 0; i < mesh->vertex_count; i++) {
        boxes[i] = box_empty();
        pieces += parents[i] == i;
    }
    if (pieces != count)
        return FALSE;
    for (guint i = 0; i < mesh->vertex_count; i++) {
        Box *box = &boxes[find_root(parents, i)];
        *box = box_include(*box, mesh->vertices[i]);
    }
    for (guint i = 0; i < mesh->vertex_count; i++)
        if (parents[i] == i)
            *points++ = box_centre(boxes[i]);
    return TRUE;
}

typedef struct Edge {
    guint faces, parts;
    Vec3 normal; /* Of its first face. */
    gboolean bent;
} Edge;

/* A square table, of which the half with from < to is used. */
static Edge *find_edges(const Welded *mesh)
{
    Edge *edges = g_new0(Edge, mesh->vertex_count * mesh->vertex_count);
    for (guint i = 0; i < 3 * mesh->triangle_count; i++) {
        guint a = mesh->indices[i], b = mesh->indices[i - i % 3 + (i + 1) % 3];
        Edge *edge = &edges[MIN(a, b) * mesh->vertex_count + MAX(a, b)];
        Vec3 normal = mesh->triangles[i / 3].normal;
        if (edge->faces++ == 0)
            edge->normal = normal;
        edge->bent |= vec3_dot(normal, edge->normal) < FLAT_COSINE;
        edge->parts = 1;
    }
    return edges;
}

/* Each further point goes to the edge where points are farthest apart. */
static gboolean take_outline(const Welded *mesh, guint count, Vec3 *points)
{
    guint corners = mesh->vertex_count;
    if (corners > count)
        return FALSE;
    g_autofree Edge *edges = find_edges(mesh);
    for (guint taken = corners; taken < count; taken++) {
        Edge *widest = NULL;
        float widest_gap = 0;
        for (guint i = 0; i < corners * corners; i++) {
            float length = vec3_distance(mesh->vertices[i / corners], mesh->vertices[i % corners]);
            if ((edges[i].bent || edges[i].faces == 1) && length / edges[i].parts > widest_gap) {
                widest = &edges[i];
                widest_gap = length / edges[i].parts;
            }
        }
        if (!widest)
            return FALSE;
        widest->parts++;
    }
    for (guint i = 0; i < corners; i++)
        *points++ = mesh->vertices[i];
    for (guint i = 0; i < corners * corners; i++)
        for (guint part = 1; part < edges[i].parts; part++)
            *points++ = vec3_lerp(mesh->vertices[i / corners], mesh->vertices[i % corners],
                                  (float)part / edges[i].parts);
    return TRUE;
}

static Vec3 *sample_surface(const Welded *mesh)
{
    double total = 0, passed = 0;
    for (guint i = 0; i < mesh->triangle_count; i++)
        total += polygon_area(&mesh->triangles[i]);
    Vec3 *samples = g_new(Vec3, SAMPLES);
    const Polygon *triangle = mesh->triangles, *last = triangle + mesh->triangle_count - 1;
    for (guint i = 0; i < SAMPLES; i++) {
        while (triangle < last && passed + polygon_area(triangle) < total * (i + 0.5) / SAMPLES)
            passed += polygon_area(triangle++);
        const Corner *corners = triangle->corners;
        Vec3 on_edge =
            vec3_lerp(corners[1].position, corners[2].position, (float)fmod(i * EVEN_STEPS[0], 1));
        samples[i] =
            vec3_lerp(corners[0].position, on_edge, sqrtf((float)fmod(i * EVEN_STEPS[1], 1)));
    }
    return samples;
}

static guint nearest(const Vec3 *points, guint count, Vec3 to)
{
    guint best = 0;
    float least = INFINITY;
    for (guint i = 0; i < count; i++) {
        Vec3 gap = vec3_sub(points[i], to);
        if (vec3_dot(gap, gap) < least) {
            least = vec3_dot(gap, gap);
            best = i;
        }
    }
    return best;
}

static void seed_far_apart(const Vec3 *samples, guint count, Vec3 *points)
{
    g_autofree float *gaps = g_new(float, SAMPLES);
    guint farthest = 0;
    for (guint taken = 0; taken < count; taken++) {
        points[taken] = samples[farthest];
        farthest = 0;
        for (guint i = 0; i < SAMPLES; i++) {
            gaps[i] = fminf(taken ? gaps[i] : INFINITY, vec3_distance(samples[i], points[taken]));
            farthest = gaps[i] > gaps[farthest] ? i : farthest;
        }
    }
}

/* Lloyd's method: each point moves to the middle of the surface that is nearest to it. */
static void take_surface(const Welded *mesh, guint count, Vec3 *points)
{
    g_autofree Vec3 *samples = sample_surface(mesh);
    seed_far_apart(samples, count, points);
    for (int pass = 0; pass < RELAXATIONS; pass++) {
        g_autofree Vec3 *sums = g_new0(Vec3, count);
        g_autofree guint *shares = g_new0(guint, count);
        for (guint i = 0; i < SAMPLES; i++) {
            guint owner = nearest(points, count, samples[i]);
            sums[owner] = vec3_add(sums[owner], samples[i]);
            shares[owner]++;
        }
        for (guint i = 0; i < count; i++)
            if (shares[i] > 0)
                points[i] = vec3_scale(sums[i], 1.0F / shares[i]);
    }
}

static float reach(const Vec3 *points, guint count, Vec3 centre)
{
    float radius = 0;
    for (guint i = 0; i < count; i++)
        radius = fmaxf(radius, vec3_distance(points[i], centre));
    return radius;
}

/* About the middle of the box or the mean, whichever lets the shape be larger. */
static void normalise(Vec3 *points, guint count)
{
    Box box = box_empty();
    Vec3 mean = { 0 };
    for (guint i = 0; i < count; i++) {
        box = box_include(box, points[i]);
        mean = vec3_add(mean, vec3_scale(points[i], 1.0F / count));
    }
    Vec3 centre =
        reach(points, count, mean) < reach(points, count, box_centre(box)) ? mean : box_centre(box);
    float radius = reach(points, count, centre);
    for (guint i = 0; i < count; i++)
        points[i] = vec3_scale(vec3_sub(points[i], centre), radius > 0 ? 1 / radius : 0);
}

/* Pairs the points with those of one spiral down a sphere. Then the points of any two shapes pair
 * up with near ones, and a morph does not pass through a heap in the middle. */
static void order_along_spiral(Vec3 *points, guint count)
{
    g_autofree Vec3 *spiral = g_new(Vec3, count);
    for (guint i = 0; i < count; i++) {
        float y = 1 - (2 * i + 1.0F) / count, radius = sqrtf(1 - y * y),
              angle = 2 * (float)G_PI * GOLDEN_RATIO * i;
        spiral[i] = vec3(radius * cosf(angle), y, radius * sinf(angle));
    }
    for (guint step = 0; step < ORDERING_PASSES * count * count; step++) {
        guint a = step % count, b = step / count % count;
        if (vec3_dot(vec3_sub(points[a], points[b]), vec3_sub(spiral[a], spiral[b])) < 0) {
            Vec3 first = points[a];
            points[a] = points[b];
            points[b] = first;
        }
    }
}

void points_from_scene(const Scene *scene, guint count, Vec3 *points)
{
    Welded mesh = weld(scene);
    if (!take_pieces(&mesh, count, points) && !take_outline(&mesh, count, points))
        take_surface(&mesh, count, points);
    g_free(mesh.indices);
    g_free(mesh.vertices);
    normalise(points, count);
    order_along_spiral(points, count);
}
