/* Shows the mesh or model `subject` face on.  */
#include "assets.h"

#include <dn/dn.h>

int main(void)
{
    DN_CHECK(dn_init(NULL));
    dn_vdp2_set_back_colour(DN_RGB(0, 0, 0));
    DnCamera camera = { .position = DN_VEC3(0, 0, 8), .fov = DN_DEGREES(90) };
    dn_log("focal length: %d", dn_camera_focal_length(&camera));
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        DnView *view = dn_view_begin(frame, &camera);
#if AS_MODEL
        const DnModel *model;
        DN_CHECK(dn_model_find(ASSET_SUBJECT, &model));
        DnAnimator animator = dn_animator_make(model);
        dn_model_draw(view, &animator, &DN_MATRIX_IDENTITY);
#else
        const DnMesh *mesh;
        DN_CHECK(dn_mesh_find(ASSET_SUBJECT, &mesh));
        dn_mesh_draw(view, mesh, &DN_MATRIX_IDENTITY);
#endif
        dn_frame_end(frame);
    }
}
