/* Layers, beyond what dn/vdp2.h offers. */
#pragma once

#include "saturn/vdp2_describe.h"

bool dn_vdp2_layer_is_shown(DnVdp2Layer layer);

/* Has the layer hidden by the first later frame that does not renew it, or by a flush. */
void dn_vdp2_lease_layer(DnVdp2Layer layer);
bool dn_vdp2_layer_is_leased(DnVdp2Layer layer);
bool dn_vdp2_lease_is_renewed(DnVdp2Layer layer); /* In the frame being built. */
void dn_vdp2_expire_leases(bool all);

/* Has a shown layer give way, by hiding, to any that needs its place or its access time. */
void dn_vdp2_yield_layer(DnVdp2Layer layer);
unsigned dn_vdp2_yielding_layers(void); /* A bit for each that is still shown. */

/* Sets the colour offset of every layer and the back screen but text's apart from the sprites'. */
void dn_vdp2_set_colour_offsets(const int sprites[3], const int backgrounds[3]);

/* The back screen's colour; of a gradient, the middle. */
uint16_t dn_vdp2_back_colour(void);

/* Fails as dn_vdp2_show_layer() does. */
DnResult dn_vdp2_show_rotation(const DnRotationDesc *desc);

/* Has the shown RBG0 use its far picture in place of the near one, for a second view; or not. */
void dn_vdp2_split_rotation(const DnRotationDesc *desc, bool split);

/*
 * Pixel (x, y) shows the texel at origin + k[y] * (start + x * across + y * down), where k is the
 * line's coefficient: 8.16, or DN_ROTATION_SKIP. The rest are 16.16 pairs, of which the chip keeps
 * ten fractional bits: origin within 8192, start within 4096, and the steps within 4.
 */
typedef struct DnRotationMap {
    int32_t origin[2], start[2], across[2], down[2];
    uint32_t coefficients; /* Address of a longword for each line. */
} DnRotationMap;

#define DN_ROTATION_SKIP 0x80000000U

void dn_vdp2_queue_rotation(const DnRotationMap *near, const DnRotationMap *far);
