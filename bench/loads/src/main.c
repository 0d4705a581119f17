/* Times the load of each scene. `dione bench` writes the project file. */
#include <dn/dn.h>

static unsigned milliseconds(uint32_t cycles)
{
    return cycles / DN_MILLISECONDS(1);
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    for (DnSceneId scene = 1;; scene++) {
        uint32_t start = dn_cycles(), first_data = start;
        if (dn_scene_begin(scene) == DN_ERR_ARGUMENT)
            return 0;
        DnResult result;
        while ((result = dn_scene_poll()) == DN_BUSY) {
            if (dn_scene_progress() == 0)
                first_data = dn_cycles();
        }
        DN_CHECK(result);
        uint32_t end = dn_cycles();
        dn_log("seek %d: %u", scene, milliseconds(first_data - start));
        dn_log("sweep %d: %u", scene, milliseconds(end - first_data));
    }
}
