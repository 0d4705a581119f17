/*
 * A zone is the open air inside one axis-aligned box of the rooms' tree, and has one set. Which
 * rooms are air is only a guess, but a wrong one costs time alone: from a room in no zone,
 * everything is visible.
 */
#include "format/visibility.h"
#include "base/parallel.h"
#include "compile/level/sample.h"
#include "compile/level/sight.h"
#include "compile/level/visibility_pack.h"

#define HEADROOM 4.0F     /* Metres above the level that are covered. */
#define HIGHEST_EYE 16.0F /* Above a floor. */
#define SHORTEST_BOX 2.5F
#define THINNEST_ROOM 0.1F /* Thinner rooms are judged by their neighbours. */
#define LEAST_GAIN 0.15F   /* The share of targets that must be hidden, on average, to pay. */
#define WORK_LIMIT 2.5e8   /* Openings tried: about four seconds of one core. */

enum { BOX_COUNT = 4000, PROBES = 14, TRIAL_ZONES = 48 };

typedef struct Survey {
    const LevelSource *source;
    const Rooms *rooms;
    const Sight *sight;
    guint target_count;
    bool *is_air;
    GPtrArray *zones; /* Each a GArray of room numbers. */
    guint8 *sets;
    gsize *work;
    guint stride; /* Only every so many zones are looked from. */
} Survey;

/* The size at which the bounds fall into about BOX_COUNT boxes. */
static float choose_box_length(Box bounds)
{
    Vec3 size = box_size(bounds);
    float length = SHORTEST_BOX;
    while (MAX(size.x / length, 1) * MAX(size.y / length, 1) * MAX(size.z / length, 1) > BOX_COUNT)
        length *= 1.05F;
    return length;
}

/* Air is over a floor, and sees the fronts of faces. */
static void probe_room(gsize index, void *data)
{
    Survey *survey = data;
    const Room *room = rooms_room(survey->rooms, (guint)index);
    Vec3 size = box_size(room->bounds);
    if (box_is_empty(room->bounds) ||
        room->volume < THINNEST_ROOM * MAX(size.x * size.z, MAX(size.x, size.z) * size.y))
        return;
    const Rays *rays = survey->source->rays;
    RayHit hit;
    Ray down = ray_along(room->centre, vec3(0, -1, 0), HIGHEST_EYE + size.y / 2);
    if (!rays_first_hit(rays, down, &hit) || hit.back)
        return;
    int balance = 0;
    for (guint i = 0; i < PROBES; i++)
        if (rays_first_hit(rays, ray_along(room->centre, sample_sphere(i, PROBES), INFINITY), &hit))
            balance += hit.back ? -2 : 1;
    survey->is_air[index] = balance > 0;
}

static bool opens_into(const Rooms *rooms, guint from, guint to)
{
    const Room *room = rooms_room(rooms, from);
    for (guint i = 0; i < room->opening_count; i++)
        if (room_openings(rooms, room)[i].to == to)
            return true;
    return false;
}

/* The node's rooms of air, and those that join them with no face between. */
static GArray *gather_air(const Survey *survey, const RoomNode *node)
{
    GArray *air = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autofree bool *taken = g_memdup2(survey->is_air + node->first_room, node->room_count);
    for (guint r = node->first_room; r < node->first_room + node->room_count; r++)
        if (survey->is_air[r])
            g_array_append_val(air, r);
    for (guint next = 0; next < air->len; next++) {
        const Room *room = rooms_room(survey->rooms, g_array_index(air, guint, next));
        for (guint i = 0; i < room->opening_count; i++) {
            const Opening *opening = &room_openings(survey->rooms, room)[i];
            guint slot = opening->to - node->first_room;
            if (slot < node->room_count && !taken[slot] &&
                opens_into(survey->rooms, opening->to, opening->from)) {
                taken[slot] = true;
                g_array_append_val(air, opening->to);
            }
        }
    }
    return air;
}

static void gather_zones(Survey *survey, int index, float length)
{
    const RoomNode *node = rooms_node(survey->rooms, index);
    if (node->children[0] && box_length(node->box) > length) {
        gather_zones(survey, node->children[0], length);
        gather_zones(survey, node->children[1], length);
        return;
    }
    g_autoptr(GArray) air = gather_air(survey, node);
    if (air->len > 0)
        g_ptr_array_add(survey->zones, g_steal_pointer(&air));
}

static void look_from_zone(gsize index, void *data)
{
    Survey *survey = data;
    survey->work[index] =
        sight_from(survey->sight, survey->zones->pdata[index * survey->stride],
                   survey->sets + index * DN_VISIBILITY_BYTES(survey->target_count));
}

/* Looks from at most `most` zones, evenly spread. Returns how many. */
static guint look(Survey *survey, guint most, const char *step)
{
    survey->stride = (survey->zones->len - 1) / most + 1;
    guint count = (survey->zones->len - 1) / survey->stride + 1;
    g_free(survey->sets);
    survey->sets = g_malloc0_n(count, DN_VISIBILITY_BYTES(survey->target_count));
    survey->work = g_renew(gsize, survey->work, count);
    parallel_for(step, count, look_from_zone, survey);
    return count;
}

/* Makes the smallest zones that can be looked from in time; none if too little would be hidden. */
static void choose_zones(Survey *survey, float length)
{
    for (;;) {
        g_ptr_array_set_size(survey->zones, 0);
        gather_zones(survey, 0, length);
        if (survey->zones->len == 0)
            return;
        guint tried = look(survey, TRIAL_ZONES, NULL);
        double seen = bits_count(survey->sets, tried * DN_VISIBILITY_BYTES(survey->target_count));
        if (seen > (1 - LEAST_GAIN) * tried * survey->target_count) {
            g_ptr_array_set_size(survey->zones, 0);
            return;
        }
        double work = 0;
        for (guint i = 0; i < tried; i++)
            work += (double)survey->work[i] * survey->stride;
        if (work <= WORK_LIMIT || survey->zones->len == 1)
            return;
        length *= MAX(1.15F, cbrtf((float)(work / WORK_LIMIT)));
    }
}

GByteArray *visibility_compile(const LevelSource *source, const VisibilityTarget *targets,
                               guint count, gsize max_bytes)
{
    g_assert(count <= DN_VISIBILITY_MAX_TARGETS);
    if (count == 0)
        return visibility_pack(&(ZoneSets){ 0 }, max_bytes);
    Box bounds = source->scene->bounds;
    for (guint i = 0; i < count; i++)
        bounds = box_union(bounds, targets[i].box);
    bounds = box_grown(bounds, 0.5F);
    bounds.max.y += HEADROOM;

    float length = choose_box_length(bounds);
    g_autoptr(Rooms) rooms = rooms_new(source->scene, bounds, length);
    g_autoptr(Sight) sight = sight_new(rooms, source->scene, targets, count);
    g_autofree bool *is_air = g_new0(bool, rooms->rooms->len);
    g_autoptr(GPtrArray) zones = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Survey survey = { source, rooms, sight, count, is_air, .zones = zones };
    parallel_for(NULL, rooms->rooms->len, probe_room, &survey);
    choose_zones(&survey, length);
    if (zones->len > 0)
        look(&survey, zones->len, "finding what walls hide");

    g_autofree int *zone_of_room = g_new(int, rooms->rooms->len);
    for (guint r = 0; r < rooms->rooms->len; r++)
        zone_of_room[r] = NO_ZONE;
    for (guint z = 0; z < zones->len; z++) {
        const GArray *zone = zones->pdata[z];
        for (guint i = 0; i < zone->len; i++)
            zone_of_room[g_array_index(zone, guint, i)] = (int)z;
    }
    GByteArray *packed = visibility_pack(
        &(ZoneSets){ rooms, zone_of_room, zones->len, count, survey.sets }, max_bytes);
    g_free(survey.sets);
    g_free(survey.work);
    return packed;
}
