#include <dn/path.h>
#include <string.h>

#define USUAL_SPEED DN_FIX(3)
#define PATH_PREFIX "path"

static int64_t square_distance(DnVec3 a, DnVec3 b)
{
    return dn_vec3_dot_wide(dn_vec3_sub(a, b), dn_vec3_sub(a, b));
}

static const char *nearest_path_type(const DnLevel *level, DnVec3 point)
{
    const char *type = PATH_PREFIX;
    int64_t least = INT64_MAX;
    for (int i = 0; i < dn_level_entity_count(level); i++) {
        DnEntity entity = dn_level_entity(level, i);
        if (strncmp(entity.type, PATH_PREFIX, strlen(PATH_PREFIX)) == 0 &&
            square_distance(entity.position, point) < least) {
            least = square_distance(entity.position, point);
            type = entity.type;
        }
    }
    return type;
}

DnResult dn_patrol_start(DnActor *actor)
{
    const DnActorsDesc *desc = &actor->actors->desc;
    if (actor->behaviour->state_size < sizeof(DnPatrol))
        return DN_ERR_ARGUMENT;
    if (!desc->level)
        return DN_ERR_NOT_FOUND;
    DnPatrol *patrol = actor->state;
    const char *type = NULL;
    patrol->speed = USUAL_SPEED;
    if (actor->entity >= 0) {
        type = dn_level_entity_text(desc->level, actor->entity, "path", 0, NULL);
        patrol->speed = dn_level_entity_number(desc->level, actor->entity, "speed", 0, USUAL_SPEED);
    }
    type = type ? type : nearest_path_type(desc->level, actor->position);
    DnResult result = dn_path_from_level(desc->level, type, desc->arena, &patrol->path);
    if (result != DN_OK)
        return result;
    const DnPathPoint *points = patrol->path.points, *nearest = points;
    for (const DnPathPoint *at = points; at < points + patrol->path.count; at++)
        if (square_distance(at->position, actor->position) <
            square_distance(nearest->position, actor->position))
            nearest = at;
    patrol->start = nearest->distance;
    /* Wherever it fell asleep, a player who comes near any part of the path must wake it. */
    actor->roam = dn_path_lap(&patrol->path) / 2;
    dn_patrol_step(actor);
    return DN_OK;
}

void dn_patrol_step(DnActor *actor)
{
    const DnPatrol *patrol = actor->state;
    DnFixed lap = dn_max(dn_path_lap(&patrol->path), 1);
    uint32_t lap_seconds = (uint32_t)dn_max(dn_fixed_div(lap, dn_abs(patrol->speed)), 1);
    DnFixed gone = dn_fixed_mul((DnFixed)(actor->actors->time % lap_seconds), patrol->speed);
    actor->position = dn_path_at(&patrol->path, patrol->start - lap + gone);
}
