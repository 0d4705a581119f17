#include "sim/actor_pool.h"

#include "sim/maths.h"

#include <string.h>

/* A cell is 8 m along x and z; or in a 2D world, 256 pixels along x and y. */
typedef struct Cell {
    int column, row;
} Cell;

static Cell cell_at(const DnActors *actors, DnVec3 point, DnFixed shift)
{
    return actors->desc.map ? (Cell){ (point.x + shift) >> 24, (point.y + shift) >> 24 }
                            : (Cell){ (point.x + shift) >> 19, (point.z + shift) >> 19 };
}

/* The most that an actor in a cell may reach beyond it. */
static DnFixed small_reach(const DnActors *actors)
{
    return actors->desc.map ? DN_FIX(128) : DN_FIX(8);
}

static bool allocate(DnActors *actors)
{
    const DnActorsDesc *desc = &actors->desc;
    size_t state_words = (desc->state_size + sizeof(int64_t) - 1) / sizeof(int64_t);
    DnActorPool *pool = actors->pool = DN_NEW(desc->arena, DnActorPool, 1);
    DnActor *slots = DN_NEW(desc->arena, DnActor, desc->capacity);
    DnActorId *due = DN_NEW(desc->arena, DnActorId, desc->capacity);
    DnSolid *solids = DN_NEW(desc->arena, DnSolid, desc->solids);
    int64_t *states = DN_NEW(desc->arena, int64_t, state_words * desc->capacity);
    if (!pool || !slots || !due || !solids || !states)
        return false;
    pool->slots = slots;
    pool->due = due;
    pool->step = 2; /* So that a new actor was neither awake nor touched in the last. */
    for (int i = desc->capacity - 1; i >= 0; i--) {
        slots[i] = (DnActor){ .id = { (uint16_t)i, 1 },
                              .state = states + state_words * i,
                              .next = pool->free };
        pool->free = &slots[i];
    }
    for (int i = 0; i < desc->solids; i++) {
        solids[i].next = pool->free_solids;
        pool->free_solids = &solids[i];
    }
    return true;
}

DnResult dn_actors_make(const DnActorsDesc *desc, DnActors **out)
{
    DnArenaMark mark = dn_arena_mark(desc->arena);
    DnActors *actors = *out = DN_NEW(desc->arena, DnActors, 1);
    if (!actors)
        return DN_ERR_NO_RAM;
    actors->desc = *desc;
    actors->desc.capacity = (uint16_t)dn_or_default(desc->capacity, 256);
    actors->desc.solids = (uint16_t)dn_or_default(desc->solids, 32);
    actors->desc.state_size = (uint16_t)dn_or_default(desc->state_size, 16);
    actors->desc.wake_distance =
        dn_or_default(desc->wake_distance, desc->map ? DN_FIX(256) : DN_FIX(50));
    actors->world.level = desc->level ? dn_level_collision(desc->level) : NULL;
    if (allocate(actors))
        return DN_OK;
    dn_arena_rewind(desc->arena, mark);
    *out = NULL;
    return DN_ERR_NO_RAM;
}

static DnActorGrid *grid_of(const DnActor *actor)
{
    bool steps = actor->behaviour->step || actor->behaviour->is_solid;
    return &actor->actors->pool->grids[steps ? DN_ACTORS_STEPPING : DN_ACTORS_STILL];
}

static void unfile(DnActor *actor)
{
    if (!actor->link)
        return;
    *actor->link = actor->next;
    if (actor->next) {
        actor->next->link = actor->link;
        return;
    }
    DnActorGrid *grid = grid_of(actor);
    uintptr_t cell = ((uintptr_t)actor->link - (uintptr_t)grid->cells) / sizeof(DnActor *);
    if (cell < (uintptr_t)DN_GRID_SIDE * DN_GRID_SIDE)
        grid->filled[cell / DN_GRID_SIDE] &= ~(1U << cell % DN_GRID_SIDE);
}

/* Along each axis: its box, which if solid may be turned, and what it draws. */
static DnFixed extent_of(const DnActor *actor)
{
    DnVec3 half = actor->half_size;
    DnFixed across = actor->solid ? half.x + half.z : dn_max(half.x, half.z);
    return dn_max(dn_max(across, half.y), dn_actor_draw_radius(actor));
}

void dn_actor_refile(DnActor *actor)
{
    DnVec3 way = dn_vec3_sub(actor->position, actor->last_position);
    actor->reach = extent_of(actor) + actor->roam +
                   dn_max(dn_abs(way.y), dn_max(dn_abs(way.x), dn_abs(way.z)));
    DnActorGrid *grid = grid_of(actor);
    Cell cell = cell_at(actor->actors, actor->position, 0);
    int row = cell.row & (DN_GRID_SIDE - 1), column = cell.column & (DN_GRID_SIDE - 1);
    bool is_small = actor->reach <= small_reach(actor->actors) && !actor->behaviour->never_sleeps;
    DnActor **list = is_small ? &grid->cells[row][column] : &grid->large;
    if (actor->link == list)
        return;
    unfile(actor);
    if (is_small)
        grid->filled[row] |= 1U << column;
    actor->link = list;
    actor->next = *list;
    if (actor->next)
        actor->next->link = &actor->next;
    *list = actor;
}

/* A bit for each column from `first` to `last`, round the grid. */
static uint32_t columns_between(int first, int last)
{
    if (last - first >= DN_GRID_SIDE - 1)
        return UINT32_MAX;
    uint32_t from = UINT32_MAX << (first & (DN_GRID_SIDE - 1));
    uint32_t to = (2U << (last & (DN_GRID_SIDE - 1))) - 1;
    return from & to ? from & to : from | to;
}

void dn_actors_visit(const DnActors *actors, DnActorGroup group, DnVec3 point, DnFixed reach,
                     DnActorVisitor visit, void *data)
{
    const DnActorGrid *grid = &actors->pool->grids[group];
    const DnVec3 box = { reach, reach, reach };
    for (DnActor *actor = grid->large; actor; actor = actor->next)
        if (actor->behaviour->never_sleeps ||
            dn_within_box(actor->position, point, box, actor->reach))
            visit(actor, data);
    reach += small_reach(actors);
    Cell first = cell_at(actors, point, -reach), last = cell_at(actors, point, reach);
    uint32_t columns = columns_between(first.column, last.column);
    int bottom = dn_min(last.row, first.row + DN_GRID_SIDE - 1);
    for (int z = first.row; z <= bottom; z++) {
        DnActor *const *cell = grid->cells[z & (DN_GRID_SIDE - 1)];
        for (uint32_t bits = grid->filled[z & (DN_GRID_SIDE - 1)] & columns; bits;
             bits >>= 1, cell++) {
            for (; !(bits & 0xF); bits >>= 4)
                cell += 4;
            for (DnActor *actor = bits & 1 ? *cell : NULL; actor; actor = actor->next)
                if (dn_within_box(actor->position, point, box, actor->reach))
                    visit(actor, data);
        }
    }
}

void dn_actor_place(DnActor *actor, DnVec3 position, DnAngle yaw)
{
    actor->position = actor->last_position = position;
    actor->yaw = actor->last_yaw = yaw;
    if (actor->solid) {
        actor->solid->half_size = actor->half_size;
        dn_solid_place(actor->solid, position, yaw);
    }
    dn_actor_refile(actor);
}

DnResult dn_actor_spawn_from(DnActors *actors, const DnActor *model, DnActor **out)
{
    const DnBehaviour *behaviour = model->behaviour;
    DnActorPool *pool = actors->pool;
    DnActor *actor = pool->free;
    if (out)
        *out = NULL;
    if (behaviour->state_size > actors->desc.state_size)
        return DN_ERR_ARGUMENT;
    if (!actor || (behaviour->is_solid && !pool->free_solids))
        return DN_ERR_FULL;
    pool->free = actor->next;
    actors->count++;
    DnActorId id = actor->id;
    *actor = (DnActor){ .half_size = model->half_size,
                        .behaviour = behaviour,
                        .actors = actors,
                        .state = memset(actor->state, 0, actors->desc.state_size),
                        .id = id,
                        .entity = model->entity };
    if (behaviour->is_solid) {
        actor->solid = pool->free_solids;
        pool->free_solids = actor->solid->next;
        *actor->solid = (DnSolid){ .surface = behaviour->surface };
    }
    dn_actor_place(actor, model->position, model->yaw);
    DnResult result = behaviour->start ? behaviour->start(actor) : DN_OK;
    if (!dn_actor_find(actors, id))
        return result;
    if (result != DN_OK) {
        dn_actor_remove(actor);
        return result;
    }
    dn_actor_place(actor, actor->position, actor->yaw);
    if (out)
        *out = actor;
    return DN_OK;
}

DnResult dn_actor_spawn(DnActors *actors, const DnBehaviour *behaviour, DnVec3 position,
                        DnAngle yaw, DnActor **out)
{
    const DnActor model = { position, yaw, behaviour->half_size, .behaviour = behaviour,
                            .entity = -1 };
    return dn_actor_spawn_from(actors, &model, out);
}

static void free_solid(DnActors *actors, DnSolid *solid)
{
    DnSolid **link = &actors->world.solids;
    while (*link && *link != solid)
        link = &(*link)->next;
    if (*link)
        *link = solid->next;
    solid->next = actors->pool->free_solids;
    actors->pool->free_solids = solid;
}

void dn_actor_remove(DnActor *actor)
{
    DnActors *actors = actor->actors;
    if (!actor->behaviour)
        return;
    if (actor->solid)
        free_solid(actors, actor->solid);
    unfile(actor);
    actor->behaviour = NULL;
    actor->id.generation = actor->id.generation == UINT16_MAX ? 1 : actor->id.generation + 1;
    actor->next = actors->pool->free;
    actors->pool->free = actor;
    actors->count--;
}

DnActor *dn_actor_find(const DnActors *actors, DnActorId id)
{
    if (id.index >= actors->desc.capacity)
        return NULL;
    DnActor *actor = &actors->pool->slots[id.index];
    return actor->behaviour && actor->id.generation == id.generation ? actor : NULL;
}
