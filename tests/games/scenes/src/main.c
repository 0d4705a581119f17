/* Loads each scene in turn, and logs what every asset id then finds. */
#include <dn/dn.h>

#ifndef SCENES
#define SCENES 1
#endif

static const DnAssetId last_id = 8;

static void log_assets(DnSceneId scene)
{
    for (DnAssetId id = 1; id <= last_id; id++) {
        const void *data;
        uint32_t size;
        DnResult result = dn_data_find(id, &data, &size);
        if (result == DN_OK)
            dn_log("scene %d asset %d: %u bytes at %u", scene, id, size, (unsigned)(uintptr_t)data);
        else
            dn_log("scene %d asset %d: %s", scene, id, dn_result_name(result));
    }
}

static DnResult load_while_drawing(DnSceneId scene)
{
    /* The second call must cancel the first. */
    DN_CHECK(dn_scene_begin(1));
    DN_CHECK(dn_scene_begin(scene));
    DnResult result;
    int frames = 0, rises = 0;
    for (DnFixed progress = 0; (result = dn_scene_poll()) == DN_BUSY; frames++) {
        DN_ASSERT(dn_scene_progress() >= progress && dn_scene_current() == 0, "progress fell");
        rises += dn_scene_progress() > progress;
        progress = dn_scene_progress();
        dn_frame_end(dn_frame_begin());
    }
    dn_log("frames: %d rises: %d", frames, rises);
    return result;
}

int main(void)
{
    DnResult result = dn_init(NULL);
    dn_log("init: %s", dn_result_name(result));
    if (result != DN_OK)
        return 0;
    dn_frame_end(dn_frame_begin());
    log_assets(0);
    DnAsset asset;
    dn_log("other kind: %s", dn_result_name(dn_asset_find(1, 0, 1, &asset)));
    dn_log("no such scene: %s", dn_result_name(dn_scene_load(SCENES + 1)));
    for (DnSceneId scene = 1; scene <= SCENES; scene++) {
        result = scene < SCENES ? dn_scene_load(scene) : load_while_drawing(scene);
        dn_log("load %d: %s, current %d", scene, dn_result_name(result), dn_scene_current());
        log_assets(scene);
    }
    dn_log("free: %u", dn_arena_available(dn_arena_scene(DN_RAM_HIGH)));
    return 0;
}
