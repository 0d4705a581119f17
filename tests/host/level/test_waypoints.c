/* Tours that an artist lays out with cameras. */
#include "compile/level/tour.h"
#include "compile/level/waypoints.h"

static Node camera_at(char *name, Vec3 position, Vec3 back)
{
    return (
        Node){ .name = name, .is_camera = true, .world = { .axis[2] = back, .origin = position } };
}

static GArray *tour_of(const Node *nodes, guint count)
{
    g_autoptr(GArray) array = g_array_new(FALSE, FALSE, sizeof(Node));
    return waypoints_tour(&(Scene){ .nodes = g_array_append_vals(array, nodes, count) });
}

static void test_order_and_smoothness(void)
{
    const Node nodes[] = {
        camera_at("tour 10", vec3(0, 5, 20), vec3(0, 0, -1)),
        camera_at("Camera", vec3(900, 0, 0), vec3(0, 0, 1)),
        camera_at("Tour 1", vec3(0, 1, 0), vec3(0, 0, 2)),
        camera_at("tour 2", vec3(10, 1, 0), vec3(1, 0, 0)),
    };
    g_autoptr(GArray) keys = tour_of(nodes, G_N_ELEMENTS(nodes));
    const Node *const order[] = { &nodes[2], &nodes[3], &nodes[0] };
    guint visited = 0;
    for (guint i = 0; i < keys->len; i++) {
        Pose pose = g_array_index(keys, Pose, i);
        Pose next = g_array_index(keys, Pose, (i + 1) % keys->len);
        g_assert_cmpfloat(vec3_distance(pose.position, next.position), <, 1);
        if (visited == 3 || vec3_distance(pose.position, order[visited]->world.origin) > 1e-4F)
            continue;
        Vec3 back = vec3_normalize(order[visited++]->world.axis[2]);
        g_assert_cmpfloat_with_epsilon(vec3_dot(pose_forward(pose), back), -1, 1e-4);
    }
    g_assert_cmpuint(visited, ==, 3);
    g_assert_null(tour_of(nodes, 2));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/waypoints/order-and-smoothness", test_order_and_smoothness);
    return g_test_run();
}
