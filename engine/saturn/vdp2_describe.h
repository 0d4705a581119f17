/*
 * From descriptions of layers to register fields. Touches no hardware, so that a build can try a
 * set of layers with the very code that will show them.
 */
#pragma once

#include "format/backdrop.h"
#include "saturn/vdp2_cycles.h"

#include <dn/vdp2.h>

/* The registers, and what they leave unsaid: a bit for each bank that holds a layer's characters.
 */
typedef struct DnVdp2Setup {
    DnVdp2Registers registers;
    uint8_t character_banks[DN_VDP2_SCROLL_LAYERS];
} DnVdp2Setup;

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

/* The engine's own layers. */
DnVdp2LayerDesc dn_vdp2_text_desc(void);
DnVdp2LayerDesc dn_vdp2_sky_desc(uint16_t first_colour);
DnRotationDesc dn_vdp2_floor_desc(uint16_t first_colour);

/* No layers, at 320x224. */
void dn_vdp2_default_registers(DnVdp2Registers *registers);

bool dn_vdp2_is_possible(DnVdp2Layer layer, const DnVdp2LayerDesc *desc);

/* Each describes and enables a layer, leaving access patterns alone. */
void dn_vdp2_describe_layer(DnVdp2Setup *setup, DnVdp2Layer layer, const DnVdp2LayerDesc *desc);
void dn_vdp2_describe_rotation(DnVdp2Setup *setup, const DnRotationDesc *desc);

/* Part of the last: parameter A shows the near picture, or with `as_far` the far one, as B does. */
void dn_vdp2_describe_near_picture(DnVdp2Registers *registers, const DnRotationDesc *desc,
                                   bool as_far);

/* Sets the `index`th field of `bits` bits, counting on through an array of registers. */
void dn_vdp2_set_field(uint16_t *registers, unsigned index, unsigned bits, unsigned value);

/* False if no legal access patterns exist. */
static inline bool dn_vdp2_plan(DnVdp2Setup *setup)
{
    return dn_vdp2_plan_cycles(&setup->registers, setup->character_banks);
}
