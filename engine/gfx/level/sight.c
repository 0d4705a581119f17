#include "gfx/level/sight.h"

/* A sight line, sheared so that it runs along its longest axis. */
typedef struct Line {
    const int32_t *point, *eye;
    int along, across[2];
    DnFixed slopes[2];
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

static Line line_between(const int32_t eye[3], const int32_t point[3])
{
    Line line = { point, eye, .along = 0 };
    for (int axis = 1; axis < 3; axis++)
        if (dn_abs(eye[axis] - point[axis]) > dn_abs(eye[line.along] - point[line.along]))
            line.along = axis;
    line.across[0] = line.along == 0 ? 1 : 0;
    line.across[1] = line.along == 2 ? 1 : 2;
    for (int i = 0; i < 2; i++)
        line.slopes[i] = dn_fixed_div(eye[line.across[i]] - point[line.across[i]],
                                      eye[line.along] - point[line.along]);
    return line;
}

/* How far a position is to the side of the line, along its first or second other axis. */
DN_INLINE int32_t aside(const Line *line, const int16_t *position, int which)
{
    int axis = line->across[which];
    return position[axis] - line->point[axis] -
           dn_fixed_mul(position[line->along] - line->point[line->along], line->slopes[which]);
}

static bool meets_box(const Line *line, const DnLevelNode *node)
{
    int32_t length = node->half_size[line->along];
    for (int i = 0; i < 2; i++)
        if (dn_abs(aside(line, node->centre, i)) >
            node->half_size[line->across[i]] + dn_fixed_mul(length, dn_abs(line->slopes[i])))
            return false;
    return true;
}

static bool meets_face(const Line *line, const DnMeshVector *vertices, const DnLevelFace *face)
{
    int32_t at[2][4];
    for (int which = 0; which < 2; which++) {
        int32_t *side = at[which];
        for (int i = 0; i < 4; i++)
            side[i] = aside(line, &dn_corner_position(vertices, face->corners[i])->x, which);
        if ((side[0] & side[1] & side[2] & side[3]) < 0 ||
            (side[0] | side[1] | side[2] | side[3]) >= 0)
            return false;
    }
    bool left = false, right = false;
    for (int i = 0, last = 3; i < 4; last = i++) {
        int64_t turn = (int64_t)at[0][last] * at[1][i] - (int64_t)at[1][last] * at[0][i];
        left |= turn > 0;
        right |= turn < 0;
    }
    return !(left && right) && !dn_level_face_sees(vertices, face, line->point) &&
           dn_level_face_sees(vertices, face, line->eye);
}

bool dn_level_hides(const DnLevelPass *pass, int first, int end, const int32_t point[3],
                    int32_t depth)
{
    Line line = line_between(pass->eye, point);
    for (const DnLevelItem *item = &pass->items[first]; item < &pass->items[end]; item++) {
        if (item->nearest > depth || item->layer_count == 0 || !meets_box(&line, item->node))
            continue;
        const DnLevelCluster *cluster = item->cluster;
        const DnLevelFace *faces = dn_level_follow(pass->level, cluster->data);
        const DnMeshVector *vertices = (const DnMeshVector *)(faces + cluster->face_count);
        const uint8_t *facings = (const uint8_t *)(vertices + cluster->vertex_count);
        for (int i = 0; i < cluster->face_count; i++)
            if ((facings[i] & item->facings) && (faces[i].flags & DN_FACE_OPAQUE) &&
                meets_face(&line, vertices, &faces[i]))
                return true;
    }
    return false;
}
