/* The same billboards twice: one by one in the upper view, and as a batch in the lower. */
#include <dn/dn.h>

enum { COUNT = 32, HALF = DN_SCREEN_HEIGHT / 2 };

#define SHOWN 0xF7F5BFFDU
#define WIDTH DN_FIX(0.8)

int main(void)
{
    DN_CHECK(dn_init(NULL));
    static uint16_t texels[16 * 8];
    for (unsigned i = 0; i < DN_COUNT_OF(texels); i++)
        texels[i] = DN_RGB(31, i & 31, i / 4);
    DnTexture texture;
    DN_CHECK(
        dn_texture_make(&(DnTextureDesc){ texels, 8, 16, .colour_mode = DN_MODE_RGB }, &texture));
    /* Some overlap, some cross the edges, and the first few are behind the camera. */
    DnVec3 positions[COUNT];
    for (int i = 0; i < COUNT; i++)
        positions[i] = (DnVec3){ (i * 7 % 11 - 5) * DN_FIX(0.7), (i * 3 % 7 - 3) * DN_FIX(0.6),
                                 DN_FIX(1.1) - i * DN_FIX(0.5) };
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        DnView *view =
            dn_view_begin(frame, &(DnCamera){ .viewport = { 0, 0, DN_SCREEN_WIDTH, HALF } });
        for (int i = 0; i < COUNT; i++)
            if (SHOWN >> i & 1)
                dn_billboard_draw(view, &(DnBillboard){ positions[i], WIDTH, .texture = &texture });
        view = dn_view_begin(frame, &(DnCamera){ .viewport = { 0, HALF, DN_SCREEN_WIDTH, HALF } });
        DnBillboards batch = { positions, SHOWN, &texture, .width = WIDTH };
        dn_billboards_enclose(&batch);
        dn_billboards_draw(view, &batch);
        dn_frame_end(frame);
    }
}
