#include "compile/level/sight.h"

#include "base/order.h"

#include <string.h>

#define TINY 1e-7F

enum { OCTANTS = 8, WORD_BITS = 64 };

/* The ranges of |x|/|y|, |y|/|z| and |z|/|x| over a bundle of directions. */
typedef struct Slopes {
    float low[3], high[3];
} Slopes;

struct Sight {
    const Rooms *rooms;
    GArray *presences;
    guint *first_presence; /* For each room, and one more. */
    guint8 *octants;       /* For each opening, those whose lines can pass it. */
    /* An order in which lines of each octant meet the rooms, exact across axis-aligned cuts. */
    guint *room_at[OCTANTS], *rank_of[OCTANTS];
};

static int compare_presences(gconstpointer first, gconstpointer second)
{
    const Presence *a = first, *b = second;
    return ORDER(a->room, b->room);
}

static void index_presences(Sight *sight)
{
    guint room_count = sight->rooms->rooms->len;
    g_array_sort(sight->presences, compare_presences);
    sight->first_presence = g_new0(guint, room_count + 1);
    for (guint i = 0; i < sight->presences->len; i++)
        sight->first_presence[g_array_index(sight->presences, Presence, i).room + 1]++;
    for (guint r = 0; r < room_count; r++)
        sight->first_presence[r + 1] += sight->first_presence[r];
}

static Vec3 octant_signs(int octant)
{
    return vec3(octant & 1 ? -1 : 1, octant & 2 ? -1 : 1, octant & 4 ? -1 : 1);
}

static void rank_rooms(Sight *sight, int octant, int index, guint *rank)
{
    const RoomNode *node = rooms_node(sight->rooms, index);
    if (!node->children[0]) {
        sight->rank_of[octant][node->first_room] = *rank;
        sight->room_at[octant][(*rank)++] = node->first_room;
        return;
    }
    bool first = vec3_dot(node->plane.normal, octant_signs(octant)) < 0;
    rank_rooms(sight, octant, node->children[first], rank);
    rank_rooms(sight, octant, node->children[!first], rank);
}

Sight *sight_new(const Rooms *rooms, const GArray *presences)
{
    Sight *sight = g_new(Sight, 1);
    *sight = (Sight){ .rooms = rooms,
                      .presences = g_array_copy((GArray *)presences),
                      .octants = g_new0(guint8, rooms->openings->len) };
    index_presences(sight);
    for (int octant = 0; octant < OCTANTS; octant++) {
        sight->room_at[octant] = g_new(guint, rooms->rooms->len);
        sight->rank_of[octant] = g_new(guint, rooms->rooms->len);
        rank_rooms(sight, octant, 0, &(guint){ 0 });
        for (guint i = 0; i < rooms->openings->len; i++) {
            Vec3 normal = g_array_index(rooms->openings, Opening, i).plane.normal;
            Vec3 along = vec3_mul(normal, octant_signs(octant));
            if (along.x > 0 || along.y > 0 || along.z > 0)
                sight->octants[i] |= 1 << octant;
        }
    }
    return sight;
}

void sight_free(Sight *sight)
{
    for (int octant = 0; octant < OCTANTS; octant++) {
        g_free(sight->room_at[octant]);
        g_free(sight->rank_of[octant]);
    }
    g_array_unref(sight->presences);
    g_free(sight->first_presence);
    g_free(sight->octants);
    g_free(sight);
}

typedef struct Sweep {
    const Sight *sight;
    Box eyes;
    int octant;
    Slopes *slopes;   /* By rank. */
    guint8 *reached;  /* By rank: one more than the last octant to get there. */
    guint64 *waiting; /* A bit for each rank whose slopes have grown. */
    guint first_word; /* No bit is set before this. */
    gsize work;
} Sweep;

/* Keeps the directions that lead from the eyes to `box`; false if there are none. */
static inline bool narrow(const Sweep *sweep, const Box *box, Slopes *slopes)
{
    float least[3], most[3];
    for (int i = 0; i < 3; i++) {
        float low = box->min.axis[i] - sweep->eyes.max.axis[i];
        float high = box->max.axis[i] - sweep->eyes.min.axis[i];
        bool mirrored = sweep->octant >> i & 1;
        least[i] = MAX(mirrored ? -high : low, TINY);
        most[i] = mirrored ? -low : high;
        if (most[i] <= TINY)
            return false;
    }
    bool any = true;
    for (int i = 0, j = 1; i < 3; i++, j = (j + 1) % 3) {
        slopes->low[i] = MAX(slopes->low[i], least[i] / most[j]);
        slopes->high[i] = MIN(slopes->high[i], most[i] / least[j]);
        any &= slopes->low[i] <= slopes->high[i];
    }
    /* The three slopes of one direction multiply to 1. */
    return any && slopes->low[0] * slopes->low[1] * slopes->low[2] <= 1 &&
           slopes->high[0] * slopes->high[1] * slopes->high[2] >= 1;
}

static inline void arrive(Sweep *sweep, guint room, const Slopes *slopes)
{
    guint rank = sweep->sight->rank_of[sweep->octant][room];
    Slopes *known = &sweep->slopes[rank];
    bool grew = sweep->reached[rank] != sweep->octant + 1;
    if (grew)
        *known = *slopes;
    for (int i = 0; i < 3; i++) {
        grew |= slopes->low[i] < known->low[i] || slopes->high[i] > known->high[i];
        known->low[i] = MIN(known->low[i], slopes->low[i]);
        known->high[i] = MAX(known->high[i], slopes->high[i]);
    }
    if (grew) {
        sweep->reached[rank] = (guint8)(sweep->octant + 1);
        sweep->waiting[rank / WORD_BITS] |= (guint64)1 << rank % WORD_BITS;
        sweep->first_word = MIN(sweep->first_word, rank / WORD_BITS);
    }
}

static void cross_room(Sweep *sweep, guint rank, guint8 *bits)
{
    const Sight *sight = sweep->sight;
    guint index = sight->room_at[sweep->octant][rank];
    for (guint i = sight->first_presence[index]; i < sight->first_presence[index + 1]; i++) {
        const Presence *presence = &g_array_index(sight->presences, Presence, i);
        Slopes slopes = sweep->slopes[rank];
        guint8 *byte = &bits[presence->target / 8], bit = 1 << presence->target % 8;
        if (!(*byte & bit) && narrow(sweep, &presence->bounds, &slopes))
            *byte |= bit;
    }
    const Room *room = rooms_room(sight->rooms, index);
    const Opening *openings = room_openings(sight->rooms, room);
    sweep->work += room->opening_count;
    for (guint i = 0; i < room->opening_count; i++) {
        Slopes slopes = sweep->slopes[rank];
        if ((sight->octants[room->first_opening + i] >> sweep->octant & 1) &&
            box_reach(sweep->eyes, plane_flipped(openings[i].plane)) >= 0 &&
            narrow(sweep, &openings[i].bounds, &slopes))
            arrive(sweep, openings[i].to, &slopes);
    }
}

gsize sight_from(const Sight *sight, const GArray *starts, guint8 *bits)
{
    static const Slopes every = { { 0, 0, 0 }, { INFINITY, INFINITY, INFINITY } };
    guint room_count = sight->rooms->rooms->len, words = room_count / WORD_BITS + 1;
    g_autofree Slopes *slopes = g_new0(Slopes, room_count);
    g_autofree guint8 *reached = g_new0(guint8, room_count);
    g_autofree guint64 *waiting = g_new0(guint64, words);
    Sweep sweep = { sight, box_empty(), .slopes = slopes, .reached = reached, .waiting = waiting };
    for (guint i = 0; i < starts->len; i++) {
        const Room *room = rooms_room(sight->rooms, g_array_index(starts, guint, i));
        sweep.eyes = box_union(sweep.eyes, box_grown(room->bounds, ROOMS_SLACK));
    }
    for (sweep.octant = 0; sweep.octant < OCTANTS; sweep.octant++) {
        for (guint i = 0; i < starts->len; i++)
            arrive(&sweep, g_array_index(starts, guint, i), &every);
        while (sweep.first_word < words) {
            guint64 *word = &waiting[sweep.first_word];
            if (!*word) {
                sweep.first_word++;
                continue;
            }
            guint rank = sweep.first_word * WORD_BITS + (guint)__builtin_ctzll(*word);
            *word &= *word - 1;
            cross_room(&sweep, rank, bits);
        }
    }
    return sweep.work;
}
