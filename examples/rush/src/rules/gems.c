#include "game.h"
#include "space.h"

#include <string.h>

#define PICKING_REACH DN_FIX(1.15)
#define MAGNET_REACH DN_FIX(3.5)

enum { MOST_NEAR = 8 };

static bool is_gem(const DnEntity *entity)
{
    return strcmp(entity->type, "gem") == 0;
}

/* Gems come row by row, so a bunch is as many in a row as fit its reach. Returns how many. */
static int make_bunch(Bunch *bunch, const DnVec3 *places, int most)
{
    DnVec3 low = places[0], high = low;
    int count = 1;
    for (; count < dn_min(most, BUNCH_GEMS); count++) {
        DnVec3 at = places[count];
        if (!is_within(at, low, 2 * BUNCH_REACH) || !is_within(at, high, 2 * BUNCH_REACH))
            break;
        low = (DnVec3){ dn_min(low.x, at.x), dn_min(low.y, at.y), dn_min(low.z, at.z) };
        high = (DnVec3){ dn_max(high.x, at.x), dn_max(high.y, at.y), dn_max(high.z, at.z) };
    }
    uint8_t all = (uint8_t)((1 << count) - 1);
    *bunch = (Bunch){ dn_vec3_lerp(low, high, DN_FIXED_HALF),
                      dn_vec3_length(dn_vec3_sub(high, low)) / 2,
                      places,
                      { all, all } };
    return count;
}

DnResult gems_load(Gems *gems, const DnLevel *level, DnArena *arena)
{
    int entities = dn_level_entity_count(level);
    DnVec3 *places = DN_NEW(arena, DnVec3, entities);
    if (!places)
        return DN_ERR_NO_RAM;
    for (int i = 0; i < entities; i++) {
        DnEntity entity = dn_level_entity(level, i);
        if (is_gem(&entity))
            places[gems->total++] = entity.position;
    }
    for (int i = 0; i < gems->total; gems->bunch_count++)
        i += make_bunch(&(Bunch){ 0 }, &places[i], gems->total - i);
    gems->bunches = DN_NEW(arena, Bunch, gems->bunch_count + 1);
    gems->cells = DN_NEW(arena, Cell, gems->bunch_count + 1);
    if (!gems->bunches || !gems->cells)
        return DN_ERR_NO_RAM;
    for (int i = 0, first = 0; i < gems->bunch_count; i++) {
        Bunch *bunch = &gems->bunches[i];
        first += make_bunch(bunch, &places[first], gems->total - first);
        gems->cells[i] = (Cell){ (int16_t)dn_fixed_floor(bunch->centre.x),
                                 (int16_t)dn_fixed_floor(bunch->centre.z) };
    }
    return DN_OK;
}

int gems_near(const Gems *gems, DnVec3 point, DnFixed reach, Bunch **found, int capacity)
{
    reach += BUNCH_REACH;
    int left = dn_fixed_floor(point.x - reach), top = dn_fixed_floor(point.z - reach);
    unsigned side = (unsigned)dn_fixed_floor(2 * reach) + 1;
    int count = 0;
    const Cell *cells = gems->cells, *end = cells + gems->bunch_count;
    for (const Cell *cell = cells; cell < end; cell++)
        if ((unsigned)(cell->x - left) <= side && (unsigned)(cell->z - top) <= side &&
            count < capacity)
            found[count++] = &gems->bunches[cell - cells];
    return count;
}

int gems_side(const Game *game, int player)
{
    return game->mode == MODE_RACE ? player : 0;
}

static void pick_gems(Game *game, Hero *hero)
{
    DnVec3 centre = hero->sprinter.body.centre;
    DnFixed reach = hero->is_metal ? MAGNET_REACH : PICKING_REACH;
    Bunch *near[MOST_NEAR];
    for (int i = gems_near(&game->gems, centre, reach, near, MOST_NEAR); i-- > 0;) {
        uint8_t *left = &near[i]->left[gems_side(game, hero->player)];
        const DnVec3 *place = near[i]->places;
        for (unsigned bit = 1; bit <= *left; bit <<= 1, place++) {
            if ((*left & bit) && is_within(*place, centre, reach)) {
                *left ^= bit;
                hero_add_gems(hero, game, 1);
                game_cue(game, CUE_GEM, hero, *place);
            }
        }
    }
}

void gems_step(Game *game)
{
    for (int i = 0; i < game->hero_count; i++) {
        if (game->heroes[i].state == HERO_PLAYING)
            pick_gems(game, &game->heroes[i]);
        if (game->gems.spills[i].left)
            spill_step(&game->gems.spills[i], game);
    }
}
