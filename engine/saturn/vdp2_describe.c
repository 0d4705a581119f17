#include "saturn/vdp2_describe.h"

#include "format/vdp2.h"

enum { CHARACTER_UNIT = 32, ROTATION_PAGE_BYTES = 0x800, COLOUR_BANK = 256 };

DnVdp2LayerDesc dn_vdp2_text_desc(void)
{
    return (DnVdp2LayerDesc){
        .address = DN_VDP2_TEXT_NAMES,
        .characters = DN_VDP2_FONT,
        .one_word_names = true,
        .first_colour = DN_CRAM_RESERVED & -COLOUR_BANK,
        .priority = DN_PRIORITY_TEXT,
    };
}

DnVdp2LayerDesc dn_vdp2_sky_desc(uint16_t first_colour)
{
    return (DnVdp2LayerDesc){
        .layout = DN_VDP2_BITMAP_1024X256,
        .depth = DN_VDP2_256_COLOURS,
        .address = DN_SKY_VRAM,
        .opaque = true,
        .first_colour = first_colour,
        .priority = DN_PRIORITY_SKY,
        .reduction = 1,
        .line_table = DN_VDP2_SKY_LINES,
    };
}

DnRotationDesc dn_vdp2_floor_desc(uint16_t first_colour)
{
    return (DnRotationDesc){
        .near_names = DN_FLOOR_NEAR_NAMES,
        .far_names = DN_FLOOR_FAR_NAMES,
        .characters = DN_FLOOR_CHARACTERS,
        .first_colour = first_colour,
        .priority = DN_PRIORITY_FLOOR,
    };
}

void dn_vdp2_default_registers(DnVdp2Registers *registers)
{
    *registers = (DnVdp2Registers){
        .tvmd = DN_TVMD_DISPLAY,
        .ramctl = DN_RAMCTL_2048_COLOURS | DN_RAMCTL_SPLIT_A | DN_RAMCTL_SPLIT_B,
        .bkta = DN_VDP2_BACK_COLOURS / 2,
        .lcta = DN_VDP2_BACK_COLOURS / 2,
        .rpta = DN_VDP2_ROTATION_TABLE / 2,
        .spctl = DN_SPCTL_TYPE_0 | DN_SPCTL_MIXED_RGB | DN_SPCTL_BLEND_IF_EQUAL |
                 DN_PRIORITY_BLENDED_SPRITES << DN_SPCTL_BLEND_PRIORITY_SHIFT,
        .pris = { DN_PRIORITY_BLENDED_SPRITES << 8 | DN_PRIORITY_SPRITES },
        .ccctl = DN_CCCTL_SPRITES,
        .sdctl = DN_SCREEN_LAYERS | DN_SCREEN_BACK,
        .clofen = DN_SCREEN_LAYERS | DN_SCREEN_BACK | DN_SCREEN_SPRITES,
    };
    for (int i = 0; i < 4; i++) {
        registers->cyc[i] = DN_CYCLE_CPU * 0x11111111U;
        registers->ccrs[i] = (8 * i + 4) << 8 | 8 * i; /* Blend step n has ratio 4 n. */
    }
    for (int i = 0; i < 2; i++)
        registers->scroll[i].x_step = registers->scroll[i].y_step = 1 << 16;
}

void dn_vdp2_set_field(uint16_t *registers, unsigned index, unsigned bits, unsigned value)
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

bool dn_vdp2_is_possible(DnVdp2Layer layer, const DnVdp2LayerDesc *desc)
{
    if (layer > DN_NBG3 || desc->layout > DN_VDP2_BITMAP_1024X512 || desc->depth > DN_VDP2_RGB)
        return false;
    if (layer > DN_NBG1 && (is_bitmap(desc) || desc->depth > DN_VDP2_256_COLOURS ||
                            desc->reduction || desc->line_table))
        return false;
    uint32_t alignment = is_bitmap(desc) ? DN_VDP2_BANK_BYTES : page_bytes(desc);
    uint32_t last_page = desc->address + ((1 + desc->wide) * (1 + desc->tall) - 1) * alignment;
    /* The registers give all planes the same upper bits. */
    if (last_page / (64 * alignment) != desc->address / (64 * alignment) ||
        last_page >= DN_VDP2_VRAM_BYTES)
        return false;
    return desc->address % alignment == 0 &&
           desc->character_bytes <= DN_VDP2_VRAM_BYTES - desc->characters &&
           desc->line_table % 4 == 0 &&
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
    dn_vdp2_set_field(&registers->plsz, layer, 2, 0);
    dn_vdp2_set_field(&registers->mpofn, layer, 4, page >> 6);
    const uint32_t right = desc->wide, below = desc->tall ? 1 + right : 0;
    const uint32_t planes[4] = { page, page + right, page + below, page + below + right };
    for (int plane = 0; plane < 4; plane++)
        dn_vdp2_set_field(registers->mpn[layer], plane, 8, planes[plane] & 0x3F);
}

static uint8_t banks_of_characters(const DnVdp2LayerDesc *desc)
{
    uint32_t last = desc->characters + (desc->character_bytes ? desc->character_bytes - 1 : 0);
    return (2 << last / DN_VDP2_BANK_BYTES) - (1 << desc->characters / DN_VDP2_BANK_BYTES);
}

void dn_vdp2_describe_layer(DnVdp2Setup *setup, DnVdp2Layer layer, const DnVdp2LayerDesc *desc)
{
    DnVdp2Registers *registers = &setup->registers;
    setup->character_banks[layer] = banks_of_characters(desc);
    unsigned control = desc->layout == DN_VDP2_CELLS_16 ? DN_CHCTL_LARGE_CHARACTERS : 0;
    if (is_bitmap(desc)) {
        control = DN_CHCTL_BITMAP | (desc->layout - DN_VDP2_BITMAP_512X256)
                                        << DN_CHCTL_BITMAP_SIZE_SHIFT;
        dn_vdp2_set_field(&registers->mpofn, layer, 4, desc->address / DN_VDP2_BANK_BYTES);
    } else {
        describe_cells(registers, layer, desc);
    }
    if (layer <= DN_NBG1) {
        unsigned lines =
            DN_SCRCTL_LINE_X | DN_SCRCTL_LINE_Y | (desc->no_line_zoom ? 0 : DN_SCRCTL_LINE_ZOOM);
        dn_vdp2_set_field(&registers->chctla, layer, 8,
                          control | desc->depth << DN_CHCTL_DEPTH_SHIFT);
        dn_vdp2_set_field(&registers->zmctl, layer, 8, desc->reduction);
        dn_vdp2_set_field(&registers->scrctl, layer, 8, desc->line_table ? lines : 0);
        registers->lsta[layer] = desc->line_table / 2;
    } else {
        dn_vdp2_set_field(&registers->chctlb, layer - DN_NBG2, 4, control | desc->depth << 1);
    }
    dn_vdp2_set_field(&registers->craofa, layer, 4, desc->first_colour / COLOUR_BANK);
    dn_vdp2_set_field(registers->prin, layer, 8, desc->priority);
    registers->bgon &= ~(DN_BGON_OPAQUE << layer);
    registers->bgon |= (1 | (desc->opaque ? DN_BGON_OPAQUE : 0)) << layer;
}

/* A parameter's sixteen planes: each the next page of the far picture, or all the one near page. */
static void describe_planes(DnVdp2Registers *registers, int parameter, uint32_t names, bool is_far)
{
    uint32_t page = names / ROTATION_PAGE_BYTES, step = is_far;
    dn_vdp2_set_field(&registers->mpofr, parameter, 4, page >> 6);
    dn_vdp2_set_field(&registers->plsz, 2 + parameter, 4, is_far ? DN_PLSZ_TRANSPARENT_OUTSIDE : 0);
    for (int pair = 0; pair < 8; pair++, page += 2 * step)
        registers->mpr[parameter][pair] = ((page + step) & 0x3F) << 8 | (page & 0x3F);
}

void dn_vdp2_describe_near_picture(DnVdp2Registers *registers, const DnRotationDesc *desc,
                                   bool as_far)
{
    describe_planes(registers, 0, as_far ? desc->far_names : desc->near_names, as_far);
}

void dn_vdp2_describe_rotation(DnVdp2Setup *setup, const DnRotationDesc *desc)
{
    DnVdp2Registers *registers = &setup->registers;
    dn_vdp2_describe_near_picture(registers, desc, false);
    describe_planes(registers, 1, desc->far_names, true);
    dn_vdp2_set_field(&registers->chctlb, 1, 8, DN_CHCTL_LARGE_CHARACTERS);
    registers->pncn[DN_RBG0] = one_word_control(desc->characters, true);
    registers->rpmd = DN_RPMD_SWITCH_BY_COEFFICIENT;
    registers->ktctl = DN_KTCTL_ENABLE << 8 | DN_KTCTL_ENABLE;
    dn_vdp2_set_field(&registers->craofb, 0, 4, desc->first_colour / COLOUR_BANK);
    dn_vdp2_set_field(registers->prin, DN_RBG0, 8, desc->priority);
    registers->ramctl &= ~DN_RAMCTL_BANK_ROLES;
    dn_vdp2_set_field(&registers->ramctl, desc->near_names / DN_VDP2_BANK_BYTES, 2,
                      DN_RAMCTL_ROLE_NAMES);
    dn_vdp2_set_field(&registers->ramctl, desc->characters / DN_VDP2_BANK_BYTES, 2,
                      DN_RAMCTL_ROLE_CHARACTERS);
    registers->bgon |= 1 << DN_RBG0;
}
