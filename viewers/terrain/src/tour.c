#include "tour.h"

#define SIGHT DN_FIX(4096) /* Pixels up and down that it looks for an edge. */
#define EYE_HEIGHT DN_FIX(20)

enum { EASING = 8 };

static bool look(const DnTerrain *terrain, DnVec2 from, DnFixed to_y, DnFixed *distance)
{
    DnTerrainHit hit;
    if (!dn_terrain_ray(terrain, DN_TERRAIN_A, from, (DnVec2){ from.x, to_y }, &hit))
        return false;
    *distance = hit.point.y - from.y;
    return true;
}

/* How far down the nearest edge in this column is. */
static DnFixed nearest_edge(const DnTerrain *terrain, DnVec2 from)
{
    DnFixed bottom = dn_terrain_bounds(terrain).max.y - DN_FIXED_ONE, down = 0, up = 0;
    bool below = look(terrain, from, from.y + dn_min(SIGHT, bottom - from.y), &down);
    bool above = look(terrain, from, dn_max(from.y - SIGHT, DN_FIXED_ONE), &up);
    return above && (!below || -up < down) ? up : down;
}

/* Turns back where the screen would leave the level. */
static void bounce(DnFixed *place, DnFixed *velocity, DnFixed screen, DnFixed level)
{
    DnFixed low = dn_min(screen, level) / 2, high = level - low;
    if (*place <= low || *place >= high)
        *velocity = *place <= low ? dn_abs(*velocity) : -dn_abs(*velocity);
    *place = dn_clamp(*place, low, high) + *velocity;
}

void tour_step(Tour *tour, const DnTerrain *terrain)
{
    DnVec2 size = dn_terrain_bounds(terrain).max, screen = dn_screen_size();
    bounce(&tour->focus.x, &tour->velocity.x, screen.x, size.x);
    /* A level that is taller than it is wide has no ground to follow across. */
    if (tour->straight || size.y > size.x) {
        bounce(&tour->focus.y, &tour->velocity.y, screen.y, size.y);
        return;
    }
    DnFixed most = dn_abs(tour->velocity.y);
    DnFixed gap = nearest_edge(terrain, (DnVec2){ tour->focus.x, tour->focus.y + EYE_HEIGHT });
    tour->focus.y += dn_clamp(gap / EASING, -most, most);
}
