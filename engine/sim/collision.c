#include "sim/collision.h"

#include "format/collision.h"
#include "format/endian.h"

#include <stddef.h>

/* A ray is asked in stretches, whose boxes are small however it slants. */
#define RAY_STRETCH DN_FIX(6)

/* In the mesh's units. */
typedef struct Bounds {
    int32_t min[3], max[3];
} Bounds;

typedef struct Mesh {
    const DnCollisionNode *nodes;
    const DnCollisionFace *faces;
    const int16_t (*vertices)[3];
    DnVec3 origin;
    DnFixed unit;
} Mesh;

static Mesh open_mesh(const DnCollision *world)
{
    const DnCollisionNode *nodes = (const DnCollisionNode *)(world + 1);
    const DnCollisionFace *faces = (const DnCollisionFace *)(nodes + DN_BIG(world->node_count));
    return (Mesh){ nodes,
                   faces,
                   (const int16_t(*)[3])(faces + DN_BIG(world->face_count)),
                   { DN_BIG(world->origin[0]), DN_BIG(world->origin[1]), DN_BIG(world->origin[2]) },
                   DN_BIG(world->unit) };
}

static Bounds bounds_between(const Mesh *mesh, DnVec3 a, DnVec3 b, DnFixed margin)
{
    const DnFixed from[3] = { a.x, a.y, a.z }, to[3] = { b.x, b.y, b.z };
    const DnFixed origin[3] = { mesh->origin.x, mesh->origin.y, mesh->origin.z };
    /* Exact, since the unit is a power of two. Halves cannot overflow. */
    const int32_t per_half = dn_divide_wide(1LL << 33, mesh->unit);
    Bounds bounds;
    for (int i = 0; i < 3; i++) {
        DnFixed low = (dn_min(from[i], to[i]) >> 1) - (origin[i] >> 1) - (margin >> 1);
        DnFixed high = (dn_max(from[i], to[i]) >> 1) - (origin[i] >> 1) + (margin >> 1);
        bounds.min[i] = (int32_t)(dn_mul_wide(low, per_half) >> 32) - 1;
        bounds.max[i] = (int32_t)(dn_mul_wide(high, per_half) >> 32) + 2;
    }
    return bounds;
}

DN_INLINE bool node_spans(const DnCollisionNode *node, const Bounds *bounds, int axis)
{
    return DN_BIG(node->min[axis]) <= bounds->max[axis] &&
           DN_BIG(node->max[axis]) >= bounds->min[axis];
}

DN_INLINE bool face_spans(const int16_t *const at[4], const Bounds *bounds, int axis)
{
    int32_t a = DN_BIG(at[0][axis]), b = DN_BIG(at[1][axis]), c = DN_BIG(at[2][axis]),
            d = DN_BIG(at[3][axis]), min = bounds->min[axis], max = bounds->max[axis];
    return (a >= min || b >= min || c >= min || d >= min) &&
           (a <= max || b <= max || c <= max || d <= max);
}

/* Not inlined, so that the walk keeps its bounds in registers. */
__attribute__((noinline)) static void visit_face(const Mesh *mesh, const DnCollisionFace *face,
                                                 const Bounds *bounds, DnTriangleVisitor visit,
                                                 void *data)
{
    const int16_t *const at[4] = { mesh->vertices[DN_BIG(face->corners[0])],
                                   mesh->vertices[DN_BIG(face->corners[1])],
                                   mesh->vertices[DN_BIG(face->corners[2])],
                                   mesh->vertices[DN_BIG(face->corners[3])] };
    if (!face_spans(at, bounds, 1) || !face_spans(at, bounds, 0) || !face_spans(at, bounds, 2))
        return;
    DnVec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = dn_vec3_add(mesh->origin, (DnVec3){ DN_BIG(at[i][0]) * mesh->unit,
                                                         DN_BIG(at[i][1]) * mesh->unit,
                                                         DN_BIG(at[i][2]) * mesh->unit });
    DnTriangle triangle;
    for (int i = 1; i < 3; i++)
        if (at[i] != at[i + 1] &&
            dn_triangle_make(&triangle, corners, &corners[i], &corners[i + 1])) {
            triangle.surface = (uint8_t)DN_BIG(face->surface);
            visit(&triangle, data);
        }
}

void dn_collision_visit(const DnCollision *world, DnVec3 a, DnVec3 b, DnFixed margin,
                        DnTriangleVisitor visit, void *data)
{
    Mesh mesh = open_mesh(world);
    Bounds bounds = bounds_between(&mesh, a, b, margin);
    const DnCollisionNode *waiting[DN_COLLISION_DEEPEST + 1], **top = waiting;
    *top++ = NULL;
    for (const DnCollisionNode *node = world->node_count ? mesh.nodes : NULL; node;) {
        if (!node_spans(node, &bounds, 0) || !node_spans(node, &bounds, 2) ||
            !node_spans(node, &bounds, 1)) {
            node = *--top;
        } else if (node->face_count == 0) {
            *top++ = &mesh.nodes[DN_BIG(node->first)];
            node++;
        } else {
            const DnCollisionFace *face = &mesh.faces[DN_BIG(node->first)];
            for (int left = DN_BIG(node->face_count); left > 0; left--)
                visit_face(&mesh, face++, &bounds, visit, data);
            node = *--top;
        }
    }
}

bool dn_collision_ground_nearer(const DnCollision *world, DnVec3 point, DnHit *best)
{
    DnFixed ground = DN_BIG(world->ground);
    if (ground == DN_COLLISION_NO_GROUND || dn_abs(point.y - ground) >= best->distance)
        return false;
    *best = (DnHit){ { point.x, ground, point.z },
                     { 0, point.y < ground ? -DN_FIXED_ONE : DN_FIXED_ONE, 0 },
                     .distance = dn_abs(point.y - ground) };
    return true;
}

typedef struct Question {
    DnVec3 from, direction, to;
    DnHit best;
    bool found;
} Question;

static void try_nearer(DnTriangle *triangle, void *data)
{
    Question *question = data;
    question->found |= dn_triangle_nearer(triangle, question->from, &question->best);
}

static bool answer(const Question *question, DnHit *hit)
{
    if (question->found && hit)
        *hit = question->best;
    return question->found;
}

bool dn_collision_overlap(const DnCollision *world, DnVec3 centre, DnFixed radius, DnHit *hit)
{
    Question question = { centre, .best.distance = dn_min(radius, DN_MOST_RADIUS) };
    question.found = dn_collision_ground_nearer(world, centre, &question.best);
    dn_collision_visit(world, centre, centre, question.best.distance, try_nearer, &question);
    return answer(&question, hit);
}

static void try_in_way(DnTriangle *triangle, void *data)
{
    Question *question = data;
    if (!dn_triangle_parts(triangle, &question->from, &question->to))
        return;
    question->found |=
        dn_triangle_in_way(triangle, question->from, question->direction, &question->best);
}

static void try_ground_in_way(const DnCollision *world, Question *question)
{
    DnFixed ground = DN_BIG(world->ground);
    if (ground == DN_COLLISION_NO_GROUND || question->direction.y == 0)
        return;
    DnFixed distance = dn_fixed_div(ground - question->from.y, question->direction.y);
    if (distance < 0 || distance >= question->best.distance)
        return;
    DnVec3 point = dn_vec3_add(question->from, dn_vec3_scale(question->direction, distance));
    DnFixed up = question->direction.y < 0 ? DN_FIXED_ONE : -DN_FIXED_ONE;
    question->best = (DnHit){ point, { 0, up, 0 }, .distance = distance };
    question->found = true;
}

bool dn_collision_ray(const DnCollision *world, DnVec3 from, DnVec3 to, DnHit *hit)
{
    DnVec3 way = dn_vec3_sub(to, from);
    Question question = { from, dn_vec3_normalize(way), to, .best.distance = dn_vec3_length(way) };
    try_ground_in_way(world, &question);
    DnVec3 start = from;
    for (DnFixed done = 0; done < question.best.distance;) {
        done = dn_min(done + RAY_STRETCH, question.best.distance);
        DnVec3 end = dn_vec3_add(from, dn_vec3_scale(question.direction, done));
        dn_collision_visit(world, start, end, 0, try_in_way, &question);
        start = end;
    }
    return answer(&question, hit);
}
