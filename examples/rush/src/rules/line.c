#include "line.h"

#include "space.h"

#define STEEP DN_FIX(0.64)     /* Of a normal's y. */
#define GUIDE_REACH DN_FIX(8)  /* Along the line, from steep ground. */
#define GROUND_REACH DN_FIX(1) /* From a point to the ground that it stands for. */
#define ASTRAY DN_FIX(12)

static bool is_on_steep_ground(const DnLevel *level, const DnPathPoint *point)
{
    DnHit hit;
    return dn_collision_overlap(dn_level_collision(level), point->position, GROUND_REACH, &hit) &&
           !hit.on_edge && dn_abs(hit.normal.y) < STEEP;
}

DnResult line_load(Line *line, const DnLevel *level, DnArena *arena)
{
    DnResult result = dn_path_from_level(level, "path_line", arena, &line->path);
    if (result != DN_OK || line->path.count < 2)
        return result != DN_OK ? result : DN_ERR_NOT_FOUND;
    const DnPathPoint *points = line->path.points;
    line->is_guided = DN_NEW(arena, bool, line->path.count);
    if (!line->is_guided)
        return DN_ERR_NO_RAM;
    for (int i = 0; i < line->path.count; i++)
        if (is_on_steep_ground(level, &points[i]))
            for (int j = 0; j < line->path.count; j++)
                line->is_guided[j] |= dn_abs(points[j].distance - points[i].distance) < GUIDE_REACH;
    return DN_OK;
}

static int nearer_point(const Line *line, int mark, int other, DnVec3 position)
{
    const DnPathPoint *points = line->path.points;
    return other >= 0 && other < line->path.count &&
                   square_gap(points[other].position, position) <
                       square_gap(points[mark].position, position)
               ? other
               : mark;
}

int line_follow(const Line *line, int mark, DnVec3 position, int step)
{
    /* One who has taken a short cut is found again by trying every point in turn. */
    if (!is_within(line->path.points[mark].position, position, ASTRAY))
        mark = nearer_point(line, mark, step % line->path.count, position);
    return nearer_point(line, mark, step & 1 ? mark + 1 : mark - 1, position);
}

int line_find(const Line *line, DnVec3 position)
{
    int mark = 0;
    for (int i = 1; i < line->path.count; i++)
        mark = nearer_point(line, mark, i, position);
    return mark;
}

DnFixed line_progress(const Line *line, int mark, DnVec3 position)
{
    const DnPathPoint *from = &line->path.points[dn_min(mark, line->path.count - 2)];
    int64_t along = dn_vec3_dot_wide(dn_vec3_sub(position, from->position),
                                     dn_vec3_sub(from[1].position, from->position));
    return from->distance + dn_divide_wide(along, dn_max(from[1].distance - from->distance, 1));
}

DnVec3 line_place(const Line *line, int mark, DnFixed progress)
{
    const DnPathPoint *points = line->path.points;
    mark = dn_clamp(mark - 1, 0, line->path.count - 2);
    while (mark < line->path.count - 2 && points[mark + 1].distance < progress)
        mark++;
    const DnPathPoint *from = &points[mark];
    DnFixed length = dn_max(from[1].distance - from->distance, 1);
    return dn_vec3_lerp(from->position, from[1].position,
                        dn_fixed_div(dn_clamp(progress - from->distance, 0, length), length));
}
