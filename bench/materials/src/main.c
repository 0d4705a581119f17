/* Logs the mean cycles of a frame for each material, and for each VDP2 effect. */
#include "assets.h"

#include <dn/dn.h>

enum { COPIES = 8, FRAMES = 24, SETTLING_FRAMES = 4 };

typedef struct Case {
    const char *name;
    void (*draw)(DnFrame *frame, DnView *view, const void *subject);
    const void *subject;
    bool nods; /* The camera's pitch changes as well as its yaw. */
} Case;

static DnMatrix place_of(const DnFrame *frame, int copy)
{
    DnVec3 position = { DN_FIX(1.6) * (copy % 4) - DN_FIX(2.4), DN_FIX(2.1) * (copy / 4),
                        DN_FIX(-7) };
    DnMatrix place;
    dn_matrix_from_pose(&place, position, dn_frame_number(frame) % FRAMES * 2700 + copy * 9000, 0,
                        0);
    return place;
}

static void draw_meshes(DnFrame *frame, DnView *view, const void *mesh)
{
    for (int i = 0; i < COPIES; i++) {
        DnMatrix place = place_of(frame, i);
        dn_mesh_draw(view, mesh, &place);
    }
}

static void draw_models(DnFrame *frame, DnView *view, const void *model)
{
    DnAnimator animator = dn_animator_make(model);
    for (int i = 0; i < COPIES; i++) {
        DnMatrix place = place_of(frame, i);
        dn_animator_advance(&animator, DN_FIX(0.13));
        dn_model_draw(view, &animator, &place);
    }
}

static void draw_sky(DnFrame *frame, DnView *view, const void *sky)
{
    (void)frame;
    dn_sky_draw(view, sky);
}

static void draw_floor(DnFrame *frame, DnView *view, const void *floor)
{
    dn_floor_draw(frame, view, floor);
}

static void follow(DnFrame *frame, DnView *view, const void *reflection)
{
    (void)frame;
    dn_reflection_follow(reflection, view);
}

static void print(DnFrame *frame, DnView *view, const void *format)
{
    (void)view;
    dn_text_print(2, 2, DN_TEXT_WHITE, format, (int)dn_frame_number(frame));
}

static void measure(const Case *test)
{
    uint32_t cpus = 0;
    uint32_t vdp1 = 0;
    for (int i = 0; i < SETTLING_FRAMES + FRAMES; i++) {
        DnFrame *frame = dn_frame_begin();
        DnCamera camera = { .position = DN_VEC3(0, 2, 0),
                            .yaw = i % 2 * DN_DEGREES(2),
                            .pitch = test->nods ? i % 2 * DN_DEGREES(2) : 0 };
        DnView *view = dn_view_begin(frame, &camera);
        if (test->draw)
            test->draw(frame, view, test->subject);
        if (i >= SETTLING_FRAMES) {
            DnFrameStats stats = dn_frame_stats(0);
            cpus += stats.master_cycles + stats.slave_cycles;
            vdp1 += stats.vdp1_cycles;
        }
        dn_frame_end(frame);
    }
    dn_log("%s cpus: %d", test->name, (int)(cpus / FRAMES));
    dn_log("%s vdp1: %d", test->name, (int)(vdp1 / FRAMES));
}

static const DnMesh *mesh(DnAssetId asset)
{
    const DnMesh *found;
    DN_CHECK(dn_mesh_find(asset, &found));
    return found;
}

static const DnModel *model(DnAssetId asset)
{
    const DnModel *found;
    DN_CHECK(dn_model_find(asset, &found));
    return found;
}

int main(void)
{
    DN_CHECK(dn_init(NULL));
    const DnSky *sky;
    const DnFloor *floor;
    const DnReflection *reflection;
    DN_CHECK(dn_sky_find(ASSET_SKY, &sky));
    DN_CHECK(dn_floor_find(ASSET_FLOOR, &floor));
    DN_CHECK(dn_reflection_find(ASSET_SURROUNDINGS, &reflection));

    const Case cases[] = {
        { "Nothing", NULL, NULL, false },
        { "Vases, Gouraud lit", draw_meshes, mesh(ASSET_LIT_VASE), false },
        { "Vases, metal", draw_meshes, mesh(ASSET_METAL_VASE), false },
        { "Vases, environment-mapped", draw_meshes, mesh(ASSET_MIRROR_VASE), false },
        { "Knights, Gouraud lit", draw_models, model(ASSET_LIT_KNIGHT), false },
        { "Knights, metal", draw_models, model(ASSET_METAL_KNIGHT), false },
        { "Knights, environment-mapped", draw_models, model(ASSET_MIRROR_KNIGHT), false },
        { "Sky, turning", draw_sky, sky, false },
        { "Sky, turning and pitching", draw_sky, sky, true },
        { "Floor, turning", draw_floor, floor, false },
        { "Floor, turning and pitching", draw_floor, floor, true },
        { "Reflection window moving", follow, reflection, false },
        { "Printing a score", print, "Score %06d", false },
    };
    for (unsigned i = 0; i < DN_COUNT_OF(cases); i++)
        measure(&cases[i]);
    return 0;
}
