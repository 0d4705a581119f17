#include "gfx/level/level.h"

#include "format/visibility.h"

#include <dn/arena.h>

#define LEAST_DISTANCE DN_FIX(12)

bool dn_level_refresh(DnLevel *level)
{
    const DnLevelHeader *header = level->header;
    level->edition = dn_assets_edition();
    level->per_metre = (int32_t)(0x80000000U >> (header->unit_log2 - 1));
    level->nodes = dn_level_follow(level, header->nodes);
    level->clusters = dn_level_follow(level, header->clusters);
    for (int i = 0; i < DN_MAX_VIEWS; i++) {
        level->visible_sets[i] = DN_VISIBILITY_EVERYTHING;
        level->uncached[i] = -1;
    }
    if (header->leaf_count > level->visible_leaves) {
        level->visible =
            DN_NEW(dn_arena_scene(DN_RAM_HIGH), uint8_t, DN_MAX_VIEWS * header->leaf_count);
        level->visible_leaves = level->visible ? header->leaf_count : 0;
    }
    return level->visible;
}

DnResult dn_level_open(DnAssetId asset, DnLevel **out)
{
    *out = NULL;
    DnAsset parts;
    DnResult result = dn_asset_find(asset, DN_LEVEL_MAGIC, DN_LEVEL_VERSION, &parts);
    if (result != DN_OK)
        return result;
    DnLevel *level = DN_NEW(dn_arena_scene(DN_RAM_HIGH), DnLevel, 1);
    if (!level)
        return DN_ERR_NO_RAM;
    level->header = parts.high;
    level->parts = (DnParts){ parts.high, parts.low };
    if (!dn_level_refresh(level))
        return DN_ERR_NO_RAM;
    level->settings.least_distance = LEAST_DISTANCE;
    level->settings.flat_light = level->header->flat_light;
    level->governor = dn_governor_make();
    *out = level;
    return DN_OK;
}

static DnCamera camera_at(const DnLevelPose *pose)
{
    return (DnCamera){ .position = { pose->position[0], pose->position[1], pose->position[2] },
                       .yaw = pose->yaw,
                       .pitch = pose->pitch };
}

DnCamera dn_level_start(const DnLevel *level)
{
    return dn_level_tour(level, 0);
}

DnCamera dn_level_tour(const DnLevel *level, DnFixed seconds)
{
    const DnLevelPose *keys = dn_level_follow(level, level->header->tour);
    uint32_t count = level->header->tour_count;
    uint32_t time = (uint32_t)seconds % (uint32_t)dn_level_tour_seconds(level);
    time *= DN_LEVEL_TOUR_KEYS_PER_SECOND;
    DnCamera camera = camera_at(&keys[time >> 16]),
             next = camera_at(&keys[((time >> 16) + 1) % count]);
    DnFixed blend = (DnFixed)(time % DN_FIXED_ONE);
    camera.position = dn_vec3_lerp(camera.position, next.position, blend);
    camera.yaw = dn_angle_lerp(camera.yaw, next.yaw, blend);
    camera.pitch = dn_angle_lerp(camera.pitch, next.pitch, blend);
    return camera;
}

DnFixed dn_level_tour_seconds(const DnLevel *level)
{
    return level->header->tour_count * (DN_FIXED_ONE / DN_LEVEL_TOUR_KEYS_PER_SECOND);
}

DnVec3 dn_level_sunlight(const DnLevel *level)
{
    const int32_t *to_light = level->header->to_light;
    return (DnVec3){ -to_light[0], -to_light[1], -to_light[2] };
}

const DnCollision *dn_level_collision(const DnLevel *level)
{
    return level->header->collision ? dn_level_follow(level, level->header->collision) : NULL;
}

DnLevelSettings *dn_level_settings(DnLevel *level)
{
    return &level->settings;
}
