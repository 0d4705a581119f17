#include "gfx/level/sight.h"

enum { SLOPE_ONE = 1 << 14 };

/* A sight line, as two planes that meet in it. Each is sheared along the line's longest axis. */
typedef struct Line {
    const int32_t *point, *eye;
    struct Side {
        int16_t normal[3], magnitude[3];
        int32_t offset;
    } sides[2];
} Line;

bool dn_level_face_sees(const DnMeshVector *vertices, const DnLevelFace *face,
                        const int32_t point[3])
{
    const DnMeshVector *a = dn_corner_position(vertices, face->corners[0]),
                       *b = dn_corner_position(vertices, face->corners[1]);
    const DnMeshVector *c = dn_corner_position(vertices, face->corners[2]),
                       *d = dn_corner_position(vertices, face->corners[3]);
    /* The compiler's cells are far smaller than a level, so the diagonals fit 16 bits. */
    const int16_t u[3] = { (int16_t)(c->x - a->x), (int16_t)(c->y - a->y), (int16_t)(c->z - a->z) };
    const int16_t v[3] = { (int16_t)(d->x - b->x), (int16_t)(d->y - b->y), (int16_t)(d->z - b->z) };
    const int32_t normal[3] = { u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2],
                                u[0] * v[1] - u[1] * v[0] };
    const int32_t offset[3] = { 4 * point[0] - (a->x + b->x + c->x + d->x),
                                4 * point[1] - (a->y + b->y + c->y + d->y),
                                4 * point[2] - (a->z + b->z + c->z + d->z) };
    return dn_dot3_wide(normal, offset) > 0;
}

static void line_between(Line *line, const int32_t eye[3], const int32_t point[3])
{
    *line = (Line){ .point = point, .eye = eye };
    int along = 0;
    for (int axis = 1; axis < 3; axis++)
        if (dn_abs(eye[axis] - point[axis]) > dn_abs(eye[along] - point[along]))
            along = axis;
    struct Side *side = line->sides;
    for (int across = 0; across < 3; across++) {
        if (across == along)
            continue;
        int32_t slope =
            dn_mul_div(point[across] - eye[across], SLOPE_ONE, (eye[along] - point[along]) | 1);
        slope = dn_clamp(slope, -SLOPE_ONE, SLOPE_ONE);
        side->normal[across] = side->magnitude[across] = SLOPE_ONE;
        side->normal[along] = (int16_t)slope;
        side->magnitude[along] = (int16_t)dn_abs(slope);
        side->offset =
            (int32_t)(-(uint32_t)point[across] * SLOPE_ONE - (uint32_t)point[along] * slope);
        side++;
    }
}

static bool meets_box(const Line *line, const DnLevelNode *node)
{
    for (const struct Side *side = line->sides; side < line->sides + 2; side++) {
        const int16_t *factors = side->normal, *box = node->centre;
        int32_t height = dn_mac3(side->offset, &factors, &box);
        if (dn_abs(height) > dn_mac3(0, &factors, &box))
            return false;
    }
    return true;
}

/* Gives the corners' heights above one of the planes, and returns whether they lie across it. */
DN_INLINE bool straddles(const struct Side *side, const DnMeshVector *vertices,
                         const DnLevelFace *face, int32_t heights[4])
{
    int32_t all = -1, any = 0;
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        const int16_t *normal = side->normal;
        heights[i] =
            dn_project_row(side->offset, &normal, dn_corner_position(vertices, face->corners[i]));
        all &= heights[i];
        any |= heights[i];
    }
    return (all ^ any) < 0;
}

__attribute__((noinline)) static bool meets_face(const Line *line, const DnMeshVector *vertices,
                                                 const DnLevelFace *face)
{
    int32_t at[2][4];
    for (int which = 0; which < 2; which++)
        if (!straddles(&line->sides[which], vertices, face, at[which]))
            return false;
    bool left = false, right = false;
    for (int i = 0, last = 3; i < 4; last = i++) {
        int64_t turn = (int64_t)at[0][last] * at[1][i] - (int64_t)at[1][last] * at[0][i];
        left |= turn > 0;
        right |= turn < 0;
    }
    return !(left && right) && !dn_level_face_sees(vertices, face, line->point) &&
           dn_level_face_sees(vertices, face, line->eye);
}

bool dn_level_hides(DnLevelPass *pass, int first, int end, const int32_t point[3], int32_t depth)
{
    if (pass->sight_allowance <= 0)
        return false;
    Line line;
    line_between(&line, pass->eye, point);
    for (const DnLevelItem *item = &pass->items[first]; item < &pass->items[end]; item++) {
        if (item->nearest > depth || item->layer_count == 0 || !meets_box(&line, item->node))
            continue;
        const DnLevelCluster *cluster = item->cluster;
        pass->sight_allowance -= cluster->face_count;
        const DnLevelFace *faces = dn_level_follow(pass->level, cluster->data);
        const DnMeshVector *vertices = (const DnMeshVector *)(faces + cluster->face_count);
        const uint8_t *facings = (const uint8_t *)(vertices + cluster->vertex_count);
        /* Few get past the first test, which needs no stack. */
        for (int i = 0; i < cluster->face_count; i++)
            if (facings[i] & item->facings &&
                straddles(&line.sides[0], vertices, &faces[i], (int32_t[4]){ 0 }) &&
                faces[i].flags & DN_FACE_OPAQUE && meets_face(&line, vertices, &faces[i]))
                return true;
    }
    return false;
}
