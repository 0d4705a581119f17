/* Finds where rooms meet, and how much of each such wall the faces in it leave open. */
#include "compile/level/rooms.h"

#include "base/order.h"

#define ROUNDING 1e-4F /* Metres. */
#define NO_ROOM G_MAXUINT

enum { MAX_PIECES = 200 }; /* A wall in more pieces than this keeps them all open. */

/* Sums over a room's walls. */
typedef struct Measure {
    double area, volume, centre[3];
} Measure;

typedef struct Cover {
    const Polygon *polygon;
    Box bounds;
    bool hides[2]; /* Whether it stops sight into the room behind, and in front. */
} Cover;

typedef struct Connector {
    Rooms *rooms;
    const Scene *scene;
    const GPtrArray *faces;
    Measure *measures;
    GArray *path;      /* Plane: those above the current node, facing it. */
    GArray *covers;    /* Cover: the faces in its plane. */
    GArray *pieces[2]; /* Winding: scratch. */
    Plane plane;
} Connector;

static Plane edge_plane(const Polygon *polygon, guint edge)
{
    Vec3 from = polygon->corners[edge].position;
    Vec3 to = polygon->corners[(edge + 1) % polygon->count].position;
    Vec3 outwards = vec3_normalize(vec3_cross(vec3_sub(to, from), polygon->normal));
    return (Plane){ outwards, vec3_dot(outwards, from) + ROOMS_TOLERANCE };
}

/* Appends the parts of `piece` that the polygon with these edges does not cover. */
static void subtract(const Winding *piece, const Plane *edges, guint count, GArray *out)
{
    for (guint i = 0; i < count; i++) {
        if (winding_side(piece, edges[i], 0) == SIDE_FRONT) {
            g_array_append_vals(out, piece, 1);
            return;
        }
    }
    Winding rest = *piece;
    for (guint i = 0; i < count; i++) {
        if (!(winding_side(&rest, edges[i], ROUNDING) & SIDE_FRONT))
            continue;
        Winding outside = rest;
        if (winding_clip(&outside, edges[i]))
            g_array_append_val(out, outside);
        if (!winding_clip(&rest, plane_flipped(edges[i])))
            return;
    }
}

static Box open_bounds(Connector *connector, const Winding *wall, int towards)
{
    GArray *pieces = connector->pieces[0], *next = connector->pieces[1];
    g_array_append_vals(g_array_set_size(pieces, 0), wall, 1);
    Box bounds = winding_bounds(wall);
    for (guint c = 0; c < connector->covers->len && pieces->len && pieces->len < MAX_PIECES; c++) {
        const Cover *cover = &g_array_index(connector->covers, Cover, c);
        if (!cover->hides[towards] || box_is_empty(box_common(cover->bounds, bounds)))
            continue;
        Plane edges[POLYGON_MAX_CORNERS];
        for (guint i = 0; i < cover->polygon->count; i++)
            edges[i] = edge_plane(cover->polygon, i);
        g_array_set_size(next, 0);
        for (guint i = 0; i < pieces->len; i++)
            subtract(&g_array_index(pieces, Winding, i), edges, cover->polygon->count, next);
        GArray *spare = pieces;
        pieces = next;
        next = spare;
    }
    Box open = box_empty();
    for (guint i = 0; i < pieces->len; i++)
        open = box_union(open, winding_bounds(&g_array_index(pieces, Winding, i)));
    return open;
}

static void measure(Connector *connector, guint index, const Winding *wall, float outward_distance)
{
    Room *room = rooms_room(connector->rooms, index);
    room->bounds = box_union(room->bounds, winding_bounds(wall));
    Measure *sums = &connector->measures[index];
    double area = winding_area(wall);
    sums->area += area;
    sums->volume += area * outward_distance / 3;
    for (int p = 0; p < wall->count; p++)
        for (int i = 0; i < 3; i++)
            sums->centre[i] += area * wall->points[p].axis[i] / wall->count;
}

static void add_wall(Connector *connector, const Winding *wall, const guint rooms[2])
{
    for (int side = 0; side < 2; side++) {
        if (rooms[side] == NO_ROOM)
            continue;
        Plane outwards = side ? plane_flipped(connector->plane) : connector->plane;
        measure(connector, rooms[side], wall, outwards.distance);
        if (rooms[!side] == NO_ROOM)
            continue;
        Opening opening = { rooms[side], rooms[!side], outwards,
                            open_bounds(connector, wall, !side) };
        if (!box_is_empty(opening.bounds))
            g_array_append_val(connector->rooms->openings, opening);
    }
}

/* Cuts `wall` by the trees behind and in front of it; -1 stands for the outside. */
static void share_out(Connector *connector, const Winding *wall, int behind, int in_front)
{
    int nodes[2] = { behind, in_front };
    guint rooms[2] = { NO_ROOM, NO_ROOM };
    for (int side = 0; side < 2; side++) {
        if (nodes[side] < 0)
            continue;
        const RoomNode *node = rooms_node(connector->rooms, nodes[side]);
        rooms[side] = node->first_room;
        if (!node->children[0])
            continue;
        Side lies = winding_side(wall, node->plane, ROUNDING);
        for (int child = 0; child < 2; child++) {
            Winding part = *wall;
            nodes[side] = node->children[child];
            if (lies == SIDE_BOTH
                    ? winding_clip(&part, child ? node->plane : plane_flipped(node->plane))
                    : lies != (child ? SIDE_BACK : SIDE_FRONT))
                share_out(connector, &part, nodes[0], nodes[1]);
        }
        return;
    }
    add_wall(connector, wall, rooms);
}

static void gather_covers(Connector *connector, const GPtrArray *faces)
{
    g_array_set_size(connector->covers, 0);
    for (guint i = 0; i < faces->len; i++) {
        const Polygon *polygon = faces->pdata[i];
        bool two_sided = scene_material(connector->scene, polygon->material)->two_sided;
        float facing = vec3_dot(polygon->normal, connector->plane.normal);
        /* A splinter can be near the plane and yet stand across it. */
        if (fabsf(facing) < 0.9F)
            continue;
        Cover cover = { polygon,
                        box_grown(polygon_bounds(polygon), 2 * ROOMS_TOLERANCE),
                        { two_sided || facing > 0, two_sided || facing < 0 } };
        g_array_append_val(connector->covers, cover);
    }
}

static void connect_node(Connector *connector, int index)
{
    const RoomNode *node = rooms_node(connector->rooms, index);
    if (!node->children[0])
        return;
    GArray *path = connector->path;
    Winding wall;
    bool exists = winding_from_plane(&wall, node->plane, node->box);
    for (guint i = 0; exists && i < path->len; i++)
        exists = winding_clip(&wall, g_array_index(path, Plane, i));
    if (exists) {
        connector->plane = node->plane;
        gather_covers(connector, connector->faces->pdata[index]);
        share_out(connector, &wall, node->children[0], node->children[1]);
    }
    for (int side = 0; side < 2; side++) {
        Plane facing = side ? node->plane : plane_flipped(node->plane);
        g_array_append_val(path, facing);
        connect_node(connector, node->children[side]);
        g_array_set_size(path, path->len - 1);
    }
}

static void add_outer_walls(Connector *connector)
{
    Box bounds = rooms_node(connector->rooms, 0)->box;
    for (int i = 0; i < 6; i++) {
        bool upper = i >= 3;
        Winding wall;
        connector->plane = plane_on_axis(i % 3, (upper ? bounds.max : bounds.min).axis[i % 3]);
        if (winding_from_plane(&wall, connector->plane, bounds))
            share_out(connector, &wall, upper ? 0 : -1, upper ? -1 : 0);
    }
}

static int compare_openings(gconstpointer first, gconstpointer second)
{
    const Opening *a = first, *b = second;
    return ORDER(a->from, b->from);
}

void rooms_connect(Rooms *rooms, const Scene *scene, const GPtrArray *faces)
{
    g_autofree Measure *measures = g_new0(Measure, rooms->rooms->len);
    g_autoptr(GArray) path = g_array_new(FALSE, FALSE, sizeof(Plane));
    g_autoptr(GArray) covers = g_array_new(FALSE, FALSE, sizeof(Cover));
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(Winding));
    g_autoptr(GArray) spare = g_array_new(FALSE, FALSE, sizeof(Winding));
    Connector connector = {
        rooms, scene, faces, measures, path, covers, .pieces = { pieces, spare }
    };
    add_outer_walls(&connector);
    connect_node(&connector, 0);

    g_array_sort(rooms->openings, compare_openings);
    for (guint i = rooms->openings->len; i-- > 0;) {
        Room *room = rooms_room(rooms, g_array_index(rooms->openings, Opening, i).from);
        room->first_opening = i;
        room->opening_count++;
    }
    for (guint r = 0; r < rooms->rooms->len; r++) {
        Room *room = rooms_room(rooms, r);
        room->volume = (float)MAX(measures[r].volume, 0);
        for (int i = 0; i < 3 && measures[r].area > 0; i++)
            room->centre.axis[i] = (float)(measures[r].centre[i] / measures[r].area);
    }
}
