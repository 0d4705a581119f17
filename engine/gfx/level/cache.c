/*
 * A cluster in low RAM takes half as long again to draw, and stays in view for many frames. So it
 * is copied into a ring in high RAM, and its link changed until the ring comes round again.
 */
#include "gfx/level/level.h"

#include <string.h>

static uint32_t cluster_size(const DnLevelCluster *cluster)
{
    int last_order = 0;
    for (size_t i = 0; i < sizeof cluster->orders; i++)
        last_order = dn_max(last_order, dn_max(cluster->orders[i] >> 4, cluster->orders[i] & 0xF));
    return cluster->face_count * (sizeof(DnLevelFace) + 2 + last_order) +
           cluster->vertex_count * sizeof(DnMeshVector);
}

static DnLevelCopy *copy_at(DnLevelCache *cache, uint32_t offset)
{
    return (DnLevelCopy *)((char *)(cache + 1) + offset);
}

/* Makes one free block of `size` bytes at `cache->next`, which has that many after it. */
static DnLevelCopy *make_room(const DnLevel *level, DnLevelCache *cache, uint32_t size)
{
    uint32_t end = cache->next;
    while (end < cache->next + size) {
        const DnLevelCopy *old = copy_at(cache, end);
        if (old->home)
            ((DnLevelCluster *)level->clusters)[old->cluster].data = old->home;
        end += old->size;
    }
    if (end > cache->next + size)
        *copy_at(cache, cache->next + size) = (DnLevelCopy){ .size = end - cache->next - size };
    return copy_at(cache, cache->next);
}

void dn_level_cache_cluster(const DnLevel *level, int index)
{
    DnLevelCache *cache = (DnLevelCache *)dn_level_follow(level, level->header->cache);
    DnLevelCluster *cluster = (DnLevelCluster *)&level->clusters[index];
    if (!(cluster->data & DN_LINK_IN_LOW_RAM))
        return;
    uint32_t data_size = (cluster_size(cluster) + DN_LEVEL_ALIGNMENT - 1) & -DN_LEVEL_ALIGNMENT;
    uint32_t size = sizeof(DnLevelCopy) + data_size;
    if (cache->next + size > cache->size)
        cache->next = 0;
    DnLevelCopy *copy = make_room(level, cache, size);
    *copy = (DnLevelCopy){ .size = size, .home = cluster->data, .cluster = (uint32_t)index };
    memcpy(copy + 1, dn_level_follow(level, cluster->data), data_size);
    cluster->data = (DnLink)((const char *)(copy + 1) - (const char *)level->header);
    cache->next += size;
}
