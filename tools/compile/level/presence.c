#include "compile/level/presence.h"

typedef struct Placer {
    const Rooms *rooms;
    GArray *presences;
    guint target;
    Vec3 normal;  /* Of the face being placed; zero if it has two sides. */
    guint *slots; /* For each room, one more than the index of its latest presence. */
} Placer;

static void add_presence(Placer *placer, guint room, Box bounds)
{
    GArray *presences = placer->presences;
    guint *slot = &placer->slots[room];
    if (!*slot || g_array_index(presences, Presence, *slot - 1).target != placer->target) {
        g_array_append_vals(presences, &(Presence){ room, placer->target, box_empty() }, 1);
        *slot = presences->len;
    }
    Presence *presence = &g_array_index(presences, Presence, *slot - 1);
    presence->bounds = box_union(presence->bounds, bounds);
}

static void place_face(Placer *placer, int index, const Winding *face)
{
    const RoomNode *node = rooms_node(placer->rooms, index);
    if (!node->children[0]) {
        add_presence(placer, node->first_room, winding_bounds(face));
        return;
    }
    Side lies = winding_side(face, node->plane, ROOMS_TOLERANCE);
    float facing = vec3_dot(placer->normal, node->plane.normal);
    if (lies == SIDE_ON && fabsf(facing) > 0.9F)
        lies = facing > 0 ? SIDE_FRONT : SIDE_BACK;
    for (int side = 0; side < 2; side++) {
        Winding part;
        if (lies == SIDE_BOTH) {
            part = *face;
            if (winding_clip(&part, side ? node->plane : plane_flipped(node->plane)))
                place_face(placer, node->children[side], &part);
        } else if (lies != (side ? SIDE_BACK : SIDE_FRONT)) {
            place_face(placer, node->children[side], face);
        }
    }
}

static void place_box(Placer *placer, int index, Box box)
{
    const RoomNode *node = rooms_node(placer->rooms, index);
    if (!node->children[0]) {
        Box part = box_common(box, rooms_room(placer->rooms, node->first_room)->bounds);
        if (!box_is_empty(part))
            add_presence(placer, node->first_room, part);
        return;
    }
    for (int side = 0; side < 2; side++)
        if (box_reach(box, side ? node->plane : plane_flipped(node->plane)) >= 0)
            place_box(placer, node->children[side], box);
}

GArray *presences_find(const Rooms *rooms, const Scene *scene, const VisibilityTarget *targets,
                       guint count)
{
    GArray *presences = g_array_new(FALSE, FALSE, sizeof(Presence));
    g_autofree guint *slots = g_new0(guint, rooms->rooms->len);
    for (guint t = 0; t < count; t++) {
        Placer placer = { rooms, presences, t, .slots = slots };
        if (!targets[t].polygons && !box_is_empty(targets[t].box))
            place_box(&placer, 0, box_grown(targets[t].box, ROOMS_SLACK));
        for (guint i = 0; targets[t].polygons && i < targets[t].polygons->len; i++) {
            const Polygon *polygon = &g_array_index(targets[t].polygons, Polygon, i);
            bool two_sided = scene_material(scene, polygon->material)->two_sided;
            placer.normal = two_sided ? vec3(0, 0, 0) : polygon->normal;
            Winding face;
            winding_from_polygon(&face, polygon);
            place_face(&placer, 0, &face);
        }
    }
    return presences;
}
