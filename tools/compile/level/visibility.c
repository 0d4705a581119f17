/*
 * A zone is the open air inside one axis-aligned box of the rooms' tree, and has one set. Which
 * rooms are air is only a guess, but a wrong one costs time alone: from a room in no zone,
 * everything is visible.
 */
#include "format/visibility.h"
#include "base/parallel.h"
#include "compile/level/sample.h"
#include "compile/level/shaft.h"
#include "compile/level/sight.h"
#include "compile/level/visibility_pack.h"
#include "compile/level/walk.h"

#define HEADROOM 4.0F    /* Metres above the level that are covered. */
#define HIGHEST_EYE 2.0F /* Above a floor. */
#define SHORTEST_BOX 2.5F
#define THINNEST_ROOM 0.1F /* Thinner rooms are judged by their neighbours. */
#define LEAST_GAIN 0.3F    /* The share of targets that must be hidden, on average, to pay. */
#define MOST_GROWTH 2.5F   /* Zones any larger would hide too little. */
#define WORK_LIMIT 2.4e8   /* Openings tried: about six seconds of one core. */

enum { BOX_COUNT = 2400, PROBES = 14, TRIAL_ZONES = 20 };

typedef struct Survey {
    const LevelSource *source;
    const Rooms *rooms;
    const Sight *sight;
    const Shafts *shafts;
    guint target_count;
    bool *is_air, *is_walked; /* By room. */
    GPtrArray *zones;         /* Each a GArray of room numbers. */
    guint8 *sets;
    gsize *work;
    guint real_count; /* Targets that are not empty. */
    guint stride;     /* Only every so many zones are looked from. */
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

/* Whether a camera is likely there: just over a floor, or indoors. */
static bool is_frequented(const Rays *rays, const Room *room)
{
    RayHit floor;
    if (!rays_first_hit(rays, ray_along(room->centre, vec3(0, -1, 0), INFINITY), &floor) ||
        floor.back)
        return false;
    RayHit ceiling;
    return room->bounds.min.y - (room->centre.y - floor.distance) < HIGHEST_EYE ||
           (rays_first_hit(rays, ray_along(room->centre, vec3(0, 1, 0), INFINITY), &ceiling) &&
            !ceiling.back);
}

/* Air sees the fronts of faces. */
static void probe_room(gsize index, void *data)
{
    Survey *survey = data;
    const Room *room = rooms_room(survey->rooms, (guint)index);
    Vec3 size = box_size(room->bounds);
    if (box_is_empty(room->bounds) ||
        room->volume < THINNEST_ROOM * MAX(size.x * size.z, MAX(size.x, size.z) * size.y))
        return;
    const Rays *rays = survey->source->rays;
    if (!is_frequented(rays, room))
        return;
    RayHit hit;
    int balance = 0;
    for (guint i = 0; i < PROBES; i++)
        if (rays_first_hit(rays, ray_along(room->centre, sample_sphere(i, PROBES), INFINITY), &hit))
            balance += hit.back ? -2 : 1;
    survey->is_air[index] = balance > 0;
}

/* Marks the rooms that hold a player's eye, leaving out ledges and small roofs. */
static void find_walked(Survey *survey)
{
    g_autoptr(GArray) stands = walk_survey(survey->source);
    g_autofree guint *area_sizes = g_new0(guint, stands->len);
    guint largest = 0;
    for (guint i = 0; i < stands->len; i++) {
        guint size = ++area_sizes[walk_stand(stands, i)->area];
        largest = MAX(largest, size);
    }
    for (guint i = 0; i < stands->len; i++) {
        const Stand *stand = walk_stand(stands, i);
        if (area_sizes[stand->area] < largest / 4)
            continue;
        const RoomNode *node = rooms_node(survey->rooms, 0);
        while (node->children[0])
            node = rooms_node(survey->rooms,
                              node->children[plane_height(node->plane, stand->eye) >= 0]);
        survey->is_air[node->first_room] = survey->is_walked[node->first_room] = true;
    }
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
    const GArray *zone = survey->zones->pdata[index * survey->stride];
    guint8 *set = survey->sets + index * DN_VISIBILITY_BYTES(survey->target_count);
    survey->work[index] = sight_from(survey->sight, zone, set);
    bool is_walked = false;
    for (guint i = 0; i < zone->len; i++)
        is_walked |= survey->is_walked[g_array_index(zone, guint, i)];
    survey->work[index] += shafts_refine(survey->shafts, zone, is_walked, set);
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
    for (float longest = MOST_GROWTH * length; length <= longest;) {
        gather_zones(survey, 0, length);
        if (survey->zones->len == 0)
            return;
        guint tried = look(survey, TRIAL_ZONES, NULL);
        double seen = bits_count(survey->sets, tried * DN_VISIBILITY_BYTES(survey->target_count));
        if (seen > (1 - LEAST_GAIN) * tried * survey->real_count)
            break;
        double work = 0;
        for (guint i = 0; i < tried; i++)
            work += (double)survey->work[i] * survey->stride;
        if (work <= WORK_LIMIT)
            return;
        length *= MAX(1.2F, sqrtf((float)(work / WORK_LIMIT)));
        g_ptr_array_set_size(survey->zones, 0);
    }
    g_ptr_array_set_size(survey->zones, 0);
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
    g_autoptr(GArray) presences = presences_find(rooms, source->scene, targets, count);
    g_autoptr(Sight) sight = sight_new(rooms, presences);
    g_autoptr(Shafts) shafts = shafts_new(source, rooms, presences, targets, count);
    g_autofree bool *is_air = g_new0(bool, rooms->rooms->len);
    g_autofree bool *is_walked = g_new0(bool, rooms->rooms->len);
    g_autoptr(GPtrArray) zones = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    Survey survey = { source, rooms, sight, shafts, count, is_air, is_walked, .zones = zones };
    parallel_for(NULL, rooms->rooms->len, probe_room, &survey);
    for (guint i = 0; i < count; i++)
        survey.real_count += !box_is_empty(targets[i].box);
    find_walked(&survey);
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
