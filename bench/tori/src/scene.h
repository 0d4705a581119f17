/* The tori themselves. examples/selftest draws them too. */
#pragma once

#include <dn/dn.h>

typedef enum ToriMode { TORI_FLAT, TORI_TEXTURED, TORI_GOURAUD } ToriMode;

const DnMesh *tori_make_mesh(ToriMode mode);
void tori_set_light(void);

/* `step` counts frames of the motion, which repeats after 256. */
void tori_draw(DnFrame *frame, const DnMesh *torus, uint32_t count, uint32_t step);
