#include "compile/level/pieces.h"

#include <stdlib.h>
#include <string.h>

typedef struct Joint {
    struct {
        Vec3 position;
        guint key;
    } place;
    guint polygon;
} Joint;

static int compare_places(const void *a, const void *b)
{
    return memcmp(a, b, offsetof(Joint, polygon));
}

static guint find_first(guint *earlier, guint polygon)
{
    while (earlier[polygon] != polygon) {
        earlier[polygon] = earlier[earlier[polygon]];
        polygon = earlier[polygon];
    }
    return polygon;
}

guint *pieces_find(const GArray *polygons, const guint *keys, guint *piece_count)
{
    g_autoptr(GArray) joints = g_array_new(FALSE, FALSE, sizeof(Joint));
    g_autofree guint *earlier = g_new(guint, polygons->len);
    for (guint p = 0; p < polygons->len; p++) {
        const Polygon *polygon = &g_array_index(polygons, Polygon, p);
        earlier[p] = p;
        for (guint i = 0; i < polygon->count; i++) {
            /* Adding zero turns -0 into 0, which has other bits. */
            Vec3 position = vec3_add(polygon->corners[i].position, vec3(0, 0, 0));
            Joint joint = { { position, keys ? keys[p] : 0 }, p };
            g_array_append_val(joints, joint);
        }
    }
    g_array_sort(joints, compare_places);
    for (guint i = 1; i < joints->len; i++) {
        const Joint *joint = &g_array_index(joints, Joint, i);
        if (compare_places(joint - 1, joint) == 0) {
            guint a = find_first(earlier, joint[-1].polygon);
            guint b = find_first(earlier, joint->polygon);
            earlier[MAX(a, b)] = MIN(a, b);
        }
    }
    guint *pieces = g_new(guint, polygons->len);
    *piece_count = 0;
    for (guint p = 0; p < polygons->len; p++) {
        guint first = find_first(earlier, p);
        pieces[p] = first == p ? (*piece_count)++ : pieces[first];
    }
    return pieces;
}
