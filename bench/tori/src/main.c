/*
 * Rotating tori of 128 vertices and 128 quads, drawn through the public mesh calls on both SH-2s.
 * The score is the largest TORI_COUNT at which no frame is late. README.md gives the rules.
 */
#include "scene.h"

#ifndef TORI_COUNT
#define TORI_COUNT 34
#endif
#ifndef TORI_MODE
#define TORI_MODE 1
#endif
#ifndef TORI_FIELDS
#define TORI_FIELDS 1
#endif

enum { WARM_UP_FRAMES = 3 };

_Static_assert(TORI_MODE >= TORI_FLAT && TORI_MODE <= TORI_GOURAUD, "TORI_MODE is 0, 1 or 2");
_Static_assert(TORI_FIELDS == 1 || TORI_FIELDS == 2, "TORI_FIELDS is 1 or 2");

int main(void)
{
    DN_CHECK(dn_init(&(DnConfig){ .frame_rate = TORI_FIELDS }));
    dn_vdp2_set_back_colour(DN_RGB(0, 0, 8));
    tori_set_light();
    const DnMesh *torus = tori_make_mesh(TORI_MODE);

    for (;;) {
        DnFrame *frame = dn_frame_begin();
        tori_draw(frame, torus, TORI_COUNT, dn_frame_number(frame) - WARM_UP_FRAMES);
        dn_frame_end(frame);
    }
}
