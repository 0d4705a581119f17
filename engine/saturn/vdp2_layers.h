/* Layers, beyond what dn/vdp2.h offers. */
#pragma once

#include <dn/vdp2.h>

/* Describes and enables a scrolling layer in `registers`, leaving access patterns alone. */
void dn_vdp2_describe_layer(DnVdp2Registers *registers, DnVdp2Layer layer,
                            const DnVdp2LayerDesc *desc);

bool dn_vdp2_layer_is_shown(DnVdp2Layer layer);

/* Has the layer hidden by the first later frame that does not renew it, or by a flush. */
void dn_vdp2_lease_layer(DnVdp2Layer layer);
bool dn_vdp2_layer_is_leased(DnVdp2Layer layer);
bool dn_vdp2_lease_is_renewed(DnVdp2Layer layer); /* In the frame being built. */
void dn_vdp2_expire_leases(bool all);

/* The back screen's colour; of a gradient, the middle. */
uint16_t dn_vdp2_back_colour(void);

/*
 * RBG0 with 16x16 characters of 16 colours and one-word names, as two pictures. The near one
 * repeats a page for ever. The far one is four by four pages, transparent outside, and shows on
 * the lines where the near one's coefficient is DN_ROTATION_SKIP.
 */
typedef struct DnRotationDesc {
    uint32_t near_names, far_names; /* Aligned to a page, and in one bank. */
    uint32_t characters;            /* The start of another bank. */
    uint16_t first_colour;          /* A multiple of 256. */
    uint8_t priority;
} DnRotationDesc;

/* Fails as dn_vdp2_show_layer() does. */
DnResult dn_vdp2_show_rotation(const DnRotationDesc *desc);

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
#define DN_ROTATION_MAX_COEFFICIENT 0x7FFFFF

void dn_vdp2_queue_rotation(const DnRotationMap *near, const DnRotationMap *far);
