/* Which layers are shown, and for how long. */
#include "saturn/vdp2_layers.h"

#include "format/vdp2.h"
#include "saturn/vdp2.h"

#include <dn/fixed.h>
#include <string.h>

/* A rotation parameter table as the chip reads it. */
typedef struct RotationTable {
    int32_t start[3], down[2], across[2], matrix[6];
    int16_t viewpoint[4], centre[4];
    int32_t origin[2], scale[2];
    uint32_t coefficient_start;
    int32_t coefficient_down, coefficient_across;
} RotationTable;

enum { ROTATION_TABLE_STRIDE = 0x80 };

static uint8_t character_banks[DN_VDP2_SCROLL_LAYERS];
static uint8_t leased, renewed, yielding; /* A bit for each layer. */

static DnVdp2Setup present_setup(void)
{
    DnVdp2Setup setup = { .registers = *dn_vdp2_shadow() };
    memcpy(setup.character_banks, character_banks, sizeof character_banks);
    return setup;
}

static void keep(const DnVdp2Setup *setup)
{
    *dn_vdp2_registers() = setup->registers;
    memcpy(character_banks, setup->character_banks, sizeof character_banks);
}

/* Makes `wanted`, in which `layer` is new, the present setup if it is legal. */
static DnResult adopt(DnVdp2Setup *wanted, DnVdp2Layer layer)
{
    uint8_t others = yielding & ~(1 << layer);
    if (!dn_vdp2_plan(wanted)) {
        wanted->registers.bgon &= ~others;
        if (!others || !dn_vdp2_plan(wanted))
            return DN_ERR_NO_VRAM;
        others = 0;
    }
    keep(wanted);
    /* The next owner of a layer expects it unscrolled. */
    for (DnVdp2Layer lost = DN_NBG0; lost <= DN_NBG3; lost++) {
        if (yielding & ~others & (1 << lost))
            dn_vdp2_scroll_layer(lost, 0, 0);
    }
    yielding = others;
    leased &= ~(1 << layer);
    return DN_OK;
}

DnResult dn_vdp2_show_layer(DnVdp2Layer layer, const DnVdp2LayerDesc *desc)
{
    if (!dn_vdp2_is_possible(layer, desc))
        return DN_ERR_ARGUMENT;
    DnVdp2Setup wanted = present_setup();
    dn_vdp2_describe_layer(&wanted, layer, desc);
    return adopt(&wanted, layer);
}

bool dn_vdp2_layer_is_shown(DnVdp2Layer layer)
{
    return dn_vdp2_shadow()->bgon & (1 << layer);
}

void dn_vdp2_hide_layer(DnVdp2Layer layer)
{
    if (layer > DN_RBG0 || !dn_vdp2_layer_is_shown(layer))
        return;
    dn_vdp2_blend_layer(layer, DN_VDP2_OPAQUE);
    if ((leased | yielding) & (1 << layer))
        dn_vdp2_scroll_layer(layer, 0, 0);
    DnVdp2Registers *registers = dn_vdp2_registers();
    registers->bgon &= ~(1 << layer);
    if (leased & (1 << layer) && !(registers->ccctl & DN_SCREEN_LAYERS))
        registers->ccctl &= ~DN_CCCTL_ADD;
    leased &= ~(1 << layer);
    yielding &= ~(1 << layer);
    if (layer == DN_RBG0)
        registers->ramctl &= ~DN_RAMCTL_BANK_ROLES;
    /* Should planning fail on an expert's own layers, their patterns stay. */
    DnVdp2Setup wanted = present_setup();
    if (dn_vdp2_plan(&wanted))
        keep(&wanted);
}

void dn_vdp2_yield_layer(DnVdp2Layer layer)
{
    yielding |= 1 << layer;
}

unsigned dn_vdp2_yielding_layers(void)
{
    return yielding;
}

void dn_vdp2_lease_layer(DnVdp2Layer layer)
{
    leased |= 1 << layer;
    renewed |= 1 << layer;
}

bool dn_vdp2_layer_is_leased(DnVdp2Layer layer)
{
    return leased & (1 << layer);
}

bool dn_vdp2_lease_is_renewed(DnVdp2Layer layer)
{
    return leased & renewed & (1 << layer);
}

void dn_vdp2_expire_leases(bool all)
{
    unsigned expired = all ? leased : leased & ~renewed;
    for (DnVdp2Layer layer = DN_NBG0; expired; layer++, expired >>= 1) {
        if (expired & 1)
            dn_vdp2_hide_layer(layer);
    }
    renewed = 0;
}

void dn_vdp2_scroll_layer(DnVdp2Layer layer, int32_t x, int32_t y)
{
    DnVdp2Registers *registers = dn_vdp2_registers();
    if (layer <= DN_NBG1) {
        registers->scroll[layer].x = x;
        registers->scroll[layer].y = y;
    } else if (layer <= DN_NBG3) {
        registers->whole_scroll[layer - DN_NBG2].x = x >> 16;
        registers->whole_scroll[layer - DN_NBG2].y = y >> 16;
    }
}

void dn_vdp2_blend_layer(DnVdp2Layer layer, int opacity)
{
    if (layer > DN_RBG0)
        return;
    DnVdp2Registers *registers = dn_vdp2_registers();
    opacity = dn_clamp(opacity, 0, DN_VDP2_OPAQUE);
    bool blended = opacity < DN_VDP2_OPAQUE;
    dn_vdp2_set_field(&registers->ccctl, layer, 1, blended);
    dn_vdp2_set_field(registers->ccrn, layer, 8, blended ? DN_VDP2_OPAQUE - 1 - opacity : 0);
}

DnResult dn_vdp2_show_rotation(const DnRotationDesc *desc)
{
    DnVdp2Setup wanted = present_setup();
    dn_vdp2_describe_rotation(&wanted, desc);
    return adopt(&wanted, DN_RBG0);
}

void dn_vdp2_split_rotation(const DnRotationDesc *desc, bool split)
{
    dn_vdp2_describe_near_picture(dn_vdp2_registers(), desc, split);
}

static void queue_rotation_table(int parameter, const DnRotationMap *map)
{
    const int32_t half_step = 1 << 5; /* The chip drops six bits; this rounds them. */
    RotationTable *table = dn_vdp2_queue_vram(
        DN_VDP2_ROTATION_TABLE + parameter * ROTATION_TABLE_STRIDE, sizeof *table);
    *table = (RotationTable){
        .matrix = { [0] = DN_FIXED_ONE, [4] = DN_FIXED_ONE },
        .scale = { DN_FIXED_ONE, DN_FIXED_ONE },
        .coefficient_start = map->coefficients / 4 << 16,
        .coefficient_down = DN_FIXED_ONE,
    };
    for (int i = 0; i < 2; i++) {
        table->origin[i] = map->origin[i] + half_step;
        table->start[i] = map->start[i] + half_step;
        table->across[i] = map->across[i] + half_step;
        table->down[i] = map->down[i] + half_step;
    }
}

void dn_vdp2_queue_rotation(const DnRotationMap *near, const DnRotationMap *far)
{
    queue_rotation_table(0, near);
    queue_rotation_table(1, far);
}
