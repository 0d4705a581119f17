#include "compile/level/rooms.h"

#include "base/order.h"

#include <string.h>

enum {
    MAX_PLANES = 6000, /* Faces in the lesser planes beyond these hide nothing. */
    MAX_NODES = 200000,
    MAX_DEPTH = 120,
    CANDIDATES = 10,
    JUDGES = 200, /* How many fragments a candidate plane is tried against. */
};

typedef struct Fragment {
    const Polygon *polygon;
    float area;
    Winding winding;
} Fragment;

typedef struct Builder {
    Rooms *rooms;
    GPtrArray *faces;
    float longest_box;
} Builder;

static GArray *fragments_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Fragment));
}

/* 0 to 2, or -1 for a sloping face. */
static int facing_axis(const Fragment *fragment)
{
    Vec3 size = box_size(winding_bounds(&fragment->winding));
    for (int i = 0; i < 3; i++)
        if (size.axis[i] < ROOMS_TOLERANCE && fabsf(fragment->polygon->normal.axis[i]) > 0.99F)
            return i;
    return -1;
}

static Plane plane_of(const Fragment *fragment)
{
    int axis = facing_axis(fragment);
    if (axis >= 0)
        return plane_on_axis(axis, box_centre(winding_bounds(&fragment->winding)).axis[axis]);
    Vec3 normal = fragment->polygon->normal;
    return (Plane){ normal, vec3_dot(normal, fragment->winding.points[0]) };
}

typedef struct Wall {
    int axis;
    float position, area;
} Wall;

static int compare_walls(gconstpointer first, gconstpointer second)
{
    const Wall *a = first, *b = second;
    return a->axis != b->axis ? a->axis - b->axis : ORDER(a->position, b->position);
}

/* The plane that walls cover most of, near the middle of a long side; else the middle. */
static Plane choose_box_cut(const Builder *builder, const GArray *fragments, Box box)
{
    g_autoptr(GArray) walls = g_array_new(FALSE, FALSE, sizeof(Wall));
    for (guint i = 0; i < fragments->len; i++) {
        const Fragment *fragment = &g_array_index(fragments, Fragment, i);
        int axis = facing_axis(fragment);
        if (axis >= 0)
            g_array_append_vals(walls, &(Wall){ axis, plane_of(fragment).distance, fragment->area },
                                1);
    }
    g_array_sort(walls, compare_walls);

    Vec3 size = box_size(box);
    int longest = size.x == box_length(box) ? 0 : size.z == box_length(box) ? 2 : 1;
    Plane best = plane_on_axis(longest, box_centre(box).axis[longest]);
    float best_score = 0.02F;
    for (guint i = 0; i < walls->len;) {
        Wall wall = g_array_index(walls, Wall, i++);
        for (; i < walls->len; i++) {
            const Wall *next = &g_array_index(walls, Wall, i);
            if (next->axis != wall.axis || next->position > wall.position + ROOMS_TOLERANCE)
                break;
            wall.area += next->area;
        }
        float length = size.axis[wall.axis];
        float margin =
            MIN(wall.position - box.min.axis[wall.axis], box.max.axis[wall.axis] - wall.position);
        float covered = wall.area * length / (size.x * size.y * size.z);
        float score = covered * 2 * margin / box_length(box);
        if (score > best_score && length > builder->longest_box && margin > length / 8) {
            best_score = score;
            best = plane_on_axis(wall.axis, wall.position);
        }
    }
    return best;
}

static int larger_first(gconstpointer first, gconstpointer second)
{
    const Fragment *a = first, *b = second;
    return ORDER(b->area, a->area);
}

/* Of the largest fragments' planes, the one that holds most and cuts least. */
static Plane choose_face_cut(GArray *fragments)
{
    g_array_sort(fragments, larger_first);
    const Fragment *all = (const Fragment *)fragments->data;
    Plane best = plane_of(all);
    float best_score = 0;
    for (guint c = 0; c < MIN(fragments->len, CANDIDATES); c++) {
        Plane plane = plane_of(&all[c]);
        float area = 0, cuts = 0;
        for (guint i = 0; i < MIN(fragments->len, JUDGES); i++) {
            Side side = winding_side(&all[i].winding, plane, ROOMS_TOLERANCE);
            area += side == SIDE_ON ? all[i].area : 0;
            cuts += side == SIDE_BOTH ? 1 : 0;
        }
        if (area / (2 + cuts) > best_score) {
            best_score = area / (2 + cuts);
            best = plane;
        }
    }
    return best;
}

static void add_part(GArray *fragments, const Fragment *whole, Plane plane)
{
    Fragment part = *whole;
    if (winding_clip(&part.winding, plane)) {
        part.area = winding_area(&part.winding);
        g_array_append_val(fragments, part);
    }
}

static void divide(const GArray *fragments, Plane plane, GArray *sides[2], GPtrArray *in_plane)
{
    for (guint i = 0; i < fragments->len; i++) {
        const Fragment *fragment = &g_array_index(fragments, Fragment, i);
        Side side = winding_side(&fragment->winding, plane, ROOMS_TOLERANCE);
        if (side == SIDE_ON) {
            g_ptr_array_add(in_plane, (gpointer)fragment->polygon);
        } else if (side == SIDE_BOTH) {
            add_part(sides[0], fragment, plane_flipped(plane));
            add_part(sides[1], fragment, plane);
        } else {
            g_array_append_vals(sides[side == SIDE_FRONT], fragment, 1);
        }
    }
}

static Box box_beside(Box box, Plane plane, int side)
{
    for (int i = 0; i < 3; i++)
        if (plane.normal.axis[i] == 1 && plane.normal.axis[(i + 1) % 3] == 0 &&
            plane.normal.axis[(i + 2) % 3] == 0)
            (side ? &box.min : &box.max)->axis[i] = plane.distance;
    return box;
}

/* Frees `fragments`, and returns the node's index. */
static int build(Builder *builder, GArray *fragments, Box box, bool is_boxed, int depth)
{
    Rooms *rooms = builder->rooms;
    int index = (int)rooms->nodes->len;
    g_array_set_size(rooms->nodes, rooms->nodes->len + 1);
    GPtrArray *in_plane = g_ptr_array_new();
    g_ptr_array_add(builder->faces, in_plane);

    RoomNode node = { .box = box, .first_room = rooms->rooms->len, .is_boxed = is_boxed };
    bool cut_box = is_boxed && box_length(box) > builder->longest_box;
    if (cut_box || (fragments->len > 0 && depth < MAX_DEPTH && index < MAX_NODES)) {
        node.plane = cut_box ? choose_box_cut(builder, fragments, box) : choose_face_cut(fragments);
        GArray *sides[2] = { fragments_new(), fragments_new() };
        divide(fragments, node.plane, sides, in_plane);
        g_array_unref(fragments);
        for (int side = 0; side < 2; side++)
            node.children[side] =
                build(builder, sides[side], box_beside(box, node.plane, side), cut_box, depth + 1);
    } else {
        g_array_unref(fragments);
        g_array_append_vals(rooms->rooms, &(Room){ .bounds = box_empty() }, 1);
    }
    node.room_count = rooms->rooms->len - node.first_room;
    *rooms_node(rooms, index) = node;
    return index;
}

typedef struct PlaneUse {
    gint32 key[4];
    float area; /* Of all the faces with this key. */
    const Polygon *polygon;
} PlaneUse;

static int compare_keys(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, offsetof(PlaneUse, area));
}

static int most_used_first(gconstpointer first, gconstpointer second)
{
    const PlaneUse *a = first, *b = second;
    return ORDER(b->area, a->area);
}

static GArray *survey_planes(const Scene *scene)
{
    GArray *uses = g_array_new(FALSE, FALSE, sizeof(PlaneUse));
    for (guint i = 0; i < scene->polygons->len; i++) {
        const Polygon *polygon = &g_array_index(scene->polygons, Polygon, i);
        const Material *material = scene_material(scene, polygon->material);
        if (material->cut_out || material->translucent)
            continue;
        Vec3 normal = vec3_scale(polygon->normal, 64);
        PlaneUse use = { { lrintf(normal.x), lrintf(normal.y), lrintf(normal.z),
                           lrintf(vec3_dot(normal, polygon->corners[0].position)) },
                         polygon_area(polygon),
                         polygon };
        g_array_append_val(uses, use);
    }
    g_array_sort(uses, compare_keys);
    PlaneUse *all = (PlaneUse *)uses->data;
    for (guint i = 1; i < uses->len; i++)
        if (compare_keys(&all[i - 1], &all[i]) == 0)
            all[i].area += all[i - 1].area;
    for (guint i = uses->len; i-- > 1;)
        if (compare_keys(&all[i - 1], &all[i]) == 0)
            all[i - 1].area = all[i].area;
    g_array_sort(uses, most_used_first);
    return uses;
}

static GArray *choose_occluders(const Scene *scene)
{
    g_autoptr(GArray) uses = survey_planes(scene);
    GArray *fragments = fragments_new();
    for (guint i = 0, planes = 0; i < uses->len; i++) {
        const PlaneUse *use = &g_array_index(uses, PlaneUse, i);
        if (i > 0 && compare_keys(use - 1, use) != 0 && ++planes == MAX_PLANES)
            break;
        Fragment fragment = { .polygon = use->polygon, .area = polygon_area(use->polygon) };
        winding_from_polygon(&fragment.winding, use->polygon);
        if (winding_side(&fragment.winding, plane_of(&fragment), ROOMS_TOLERANCE) == SIDE_ON)
            g_array_append_val(fragments, fragment);
    }
    return fragments;
}

Rooms *rooms_new(const Scene *scene, Box bounds, float longest_box)
{
    Rooms *rooms = g_new(Rooms, 1);
    *rooms = (Rooms){ g_array_new(FALSE, FALSE, sizeof(RoomNode)),
                      g_array_new(FALSE, FALSE, sizeof(Room)),
                      g_array_new(FALSE, FALSE, sizeof(Opening)) };
    g_autoptr(GPtrArray) faces = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    build(&(Builder){ rooms, faces, longest_box }, choose_occluders(scene), bounds, true, 0);
    rooms_connect(rooms, scene, faces);
    return rooms;
}

void rooms_free(Rooms *rooms)
{
    g_array_unref(rooms->nodes);
    g_array_unref(rooms->rooms);
    g_array_unref(rooms->openings);
    g_free(rooms);
}
