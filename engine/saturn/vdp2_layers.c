/* From descriptions of layers to register fields. */
#include "saturn/vdp2_layers.h"

#include "format/vdp2.h"
#include "saturn/vdp2.h"
#include "saturn/vdp2_cycles.h"

#include <dn/fixed.h>

enum { CHARACTER_UNIT = 32, ROTATION_PAGE_BYTES = 0x800, COLOUR_BANK = 256 };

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
static uint8_t leased, renewed; /* A bit for each layer. */

/* Sets the `index`th field of `bits` bits, counting on through an array of registers. */
static void set_field(uint16_t *registers, unsigned index, unsigned bits, unsigned value)
{
    uint16_t *word = &registers[index * bits / 16];
    unsigned shift = index * bits % 16;
    unsigned mask = ((1U << bits) - 1) << shift;
    *word = (*word & ~mask) | ((value << shift) & mask);
}

static bool is_bitmap(const DnVdp2LayerDesc *desc)
{
    return desc->layout >= DN_VDP2_BITMAP_512X256;
}

static uint32_t page_bytes(const DnVdp2LayerDesc *desc)
{
    uint32_t names = desc->layout == DN_VDP2_CELLS_16 ? 32 * 32 : 64 * 64;
    return names * (desc->one_word_names ? 2 : 4);
}

static bool is_possible(DnVdp2Layer layer, const DnVdp2LayerDesc *desc)
{
    if (layer > DN_NBG3 || desc->layout > DN_VDP2_BITMAP_1024X512 || desc->depth > DN_VDP2_RGB)
        return false;
    if (layer > DN_NBG1 && (is_bitmap(desc) || desc->depth > DN_VDP2_256_COLOURS ||
                            desc->reduction || desc->line_table))
        return false;
    uint32_t alignment = is_bitmap(desc) ? DN_VDP2_BANK_BYTES : page_bytes(desc);
    return desc->address % alignment == 0 && desc->line_table % 4 == 0 &&
           (desc->address | desc->characters | desc->line_table) < DN_VDP2_VRAM_BYTES &&
           desc->first_colour % COLOUR_BANK == 0 && desc->first_colour < DN_CRAM_COLOURS &&
           desc->priority >= 1 && desc->priority <= 7 && desc->reduction <= 2 &&
           (!desc->reduction || desc->depth + desc->reduction <= 2);
}

/* One-word names lack the top bits of the character number, which PNCN supplies. */
static uint16_t one_word_control(uint32_t characters, bool large)
{
    return DN_PNCN_ONE_WORD | ((characters / CHARACTER_UNIT >> 10) & (large ? 0x1C : 0x1F));
}

static void describe_cells(DnVdp2Registers *registers, DnVdp2Layer layer,
                           const DnVdp2LayerDesc *desc)
{
    bool large = desc->layout == DN_VDP2_CELLS_16;
    uint32_t page = desc->address / page_bytes(desc);
    registers->pncn[layer] = desc->one_word_names ? one_word_control(desc->characters, large) : 0;
    set_field(&registers->plsz, layer, 2, 0);
    set_field(&registers->mpofn, layer, 4, page >> 6);
    for (int plane = 0; plane < 4; plane++)
        set_field(registers->mpn[layer], plane, 8, page & 0x3F);
}

void dn_vdp2_describe_layer(DnVdp2Registers *registers, DnVdp2Layer layer,
                            const DnVdp2LayerDesc *desc)
{
    unsigned control = desc->layout == DN_VDP2_CELLS_16 ? DN_CHCTL_LARGE_CHARACTERS : 0;
    if (is_bitmap(desc)) {
        control = DN_CHCTL_BITMAP | (desc->layout - DN_VDP2_BITMAP_512X256)
                                        << DN_CHCTL_BITMAP_SIZE_SHIFT;
        set_field(&registers->mpofn, layer, 4, desc->address / DN_VDP2_BANK_BYTES);
    } else {
        describe_cells(registers, layer, desc);
    }
    if (layer <= DN_NBG1) {
        const unsigned lines = DN_SCRCTL_LINE_X | DN_SCRCTL_LINE_Y | DN_SCRCTL_LINE_ZOOM;
        set_field(&registers->chctla, layer, 8, control | desc->depth << DN_CHCTL_DEPTH_SHIFT);
        set_field(&registers->zmctl, layer, 8, desc->reduction);
        set_field(&registers->scrctl, layer, 8, desc->line_table ? lines : 0);
        registers->lsta[layer] = desc->line_table / 2;
    } else {
        set_field(&registers->chctlb, layer - DN_NBG2, 4, control | desc->depth << 1);
    }
    set_field(&registers->craofa, layer, 4, desc->first_colour / COLOUR_BANK);
    set_field(registers->prin, layer, 8, desc->priority);
    registers->bgon &= ~(DN_BGON_OPAQUE << layer);
    registers->bgon |= (1 | (desc->opaque ? DN_BGON_OPAQUE : 0)) << layer;
}

static DnResult adopt(DnVdp2Registers *wanted, const uint8_t banks[DN_VDP2_SCROLL_LAYERS])
{
    if (!dn_vdp2_plan_cycles(wanted, banks))
        return DN_ERR_NO_VRAM;
    *dn_vdp2_registers() = *wanted;
    return DN_OK;
}

DnResult dn_vdp2_show_layer(DnVdp2Layer layer, const DnVdp2LayerDesc *desc)
{
    if (!is_possible(layer, desc))
        return DN_ERR_ARGUMENT;
    DnVdp2Registers wanted = *dn_vdp2_registers();
    dn_vdp2_describe_layer(&wanted, layer, desc);

    uint8_t old_banks = character_banks[layer];
    character_banks[layer] = 1 << (desc->characters / DN_VDP2_BANK_BYTES);
    DnResult result = adopt(&wanted, character_banks);
    if (result != DN_OK)
        character_banks[layer] = old_banks;
    else
        leased &= ~(1 << layer);
    return result;
}

bool dn_vdp2_layer_is_shown(DnVdp2Layer layer)
{
    return dn_vdp2_shadow()->bgon & (1 << layer);
}

void dn_vdp2_hide_layer(DnVdp2Layer layer)
{
    if (layer > DN_RBG0 || !dn_vdp2_layer_is_shown(layer))
        return;
    DnVdp2Registers *registers = dn_vdp2_registers();
    registers->bgon &= ~(1 << layer);
    leased &= ~(1 << layer);
    if (layer == DN_RBG0)
        registers->ramctl &= ~DN_RAMCTL_BANK_ROLES;
    /* Should planning fail on an expert's own layers, their patterns stay. */
    DnVdp2Registers wanted = *registers;
    (void)adopt(&wanted, character_banks);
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

DnResult dn_vdp2_show_rotation(const DnRotationDesc *desc)
{
    DnVdp2Registers wanted = *dn_vdp2_registers();
    uint32_t near_page = desc->near_names / ROTATION_PAGE_BYTES;
    uint32_t far_page = desc->far_names / ROTATION_PAGE_BYTES;
    for (int plane = 0; plane < 16; plane++) {
        set_field(wanted.mpr[0], plane, 8, near_page & 0x3F);
        set_field(wanted.mpr[1], plane, 8, (far_page + plane) & 0x3F);
    }
    wanted.mpofr = (far_page >> 6) << 4 | near_page >> 6;
    set_field(&wanted.plsz, 1, 8, DN_PLSZ_TRANSPARENT_OUTSIDE << 4);
    set_field(&wanted.chctlb, 1, 8, DN_CHCTL_LARGE_CHARACTERS);
    wanted.pncn[DN_RBG0] = one_word_control(desc->characters, true);
    wanted.rpmd = DN_RPMD_SWITCH_BY_COEFFICIENT;
    wanted.ktctl = DN_KTCTL_ENABLE << 8 | DN_KTCTL_ENABLE;
    set_field(&wanted.craofb, 0, 4, desc->first_colour / COLOUR_BANK);
    set_field(wanted.prin, DN_RBG0, 8, desc->priority);
    wanted.ramctl &= ~DN_RAMCTL_BANK_ROLES;
    set_field(&wanted.ramctl, desc->near_names / DN_VDP2_BANK_BYTES, 2, DN_RAMCTL_ROLE_NAMES);
    set_field(&wanted.ramctl, desc->characters / DN_VDP2_BANK_BYTES, 2, DN_RAMCTL_ROLE_CHARACTERS);
    wanted.bgon |= 1 << DN_RBG0;
    return adopt(&wanted, character_banks);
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
