/* Rules: VDP2 User's Manual, "VRAM access during display"; technical bulletins 13 and 37. */
#include "saturn/vdp2_cycles.h"

#include "format/vdp2.h"

#include <dn/vdp2.h>
#include <stddef.h>

enum { BANKS = 4, SLOTS = 8, LAYERS = DN_VDP2_SCROLL_LAYERS };

/* What a layer reads. Sets of banks and of slots are bit masks, A0 and T0 lowest. */
typedef struct Demand {
    uint8_t name_banks, character_banks;
    uint8_t name_slots, character_slots; /* How many in each of those banks. */
    bool large_characters;
    bool excludes_partner; /* NBG0 can take NBG2's circuits, and NBG1 NBG3's. */
} Demand;

typedef struct Plan {
    DnVdp2Registers *registers;
    Demand demands[LAYERS];
    uint8_t free[BANKS];
    uint8_t first_name_slot[LAYERS];
} Plan;

static int count_bits(unsigned bits)
{
    int count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

static unsigned all_slots(const DnVdp2Registers *registers)
{
    return registers->tvmd & DN_TVMD_HIGH_RESOLUTION ? 0x0F : 0xFF;
}

/* An unsplit bank obeys the settings of its first half. */
static unsigned fold_banks(const DnVdp2Registers *registers, unsigned banks)
{
    if (!(registers->ramctl & DN_RAMCTL_SPLIT_A) && (banks & 0x2))
        banks = (banks & ~0x2U) | 0x1;
    if (!(registers->ramctl & DN_RAMCTL_SPLIT_B) && (banks & 0x8))
        banks = (banks & ~0x8U) | 0x4;
    return banks;
}

static unsigned rotation_role(const DnVdp2Registers *registers, int bank)
{
    return registers->bgon & (1 << DN_RBG0) ? (registers->ramctl >> (2 * bank)) & 3 : 0;
}

static unsigned name_banks(const DnVdp2Registers *registers, int layer, bool large_characters)
{
    uint32_t page_bytes = registers->pncn[layer] & DN_PNCN_ONE_WORD ? 0x2000 : 0x4000;
    page_bytes /= large_characters ? 4 : 1;
    uint32_t first_page = ((registers->mpofn >> (4 * layer)) & 7) << 6;
    unsigned banks = 0;
    for (int plane = 0; plane < 4; plane++) {
        uint32_t page = first_page + ((registers->mpn[layer][plane / 2] >> (plane % 2 * 8)) & 0x3F);
        banks |= 1U << (page * page_bytes / DN_VDP2_BANK_BYTES % BANKS);
    }
    return banks;
}

static unsigned bitmap_banks(const DnVdp2Registers *registers, int layer, unsigned size, int slots)
{
    /* The smallest bitmap at one slot (16 colours) is half a bank. */
    int halves = slots << count_bits(size);
    unsigned banks = 0;
    for (int i = 0; i < (halves + 1) / 2; i++)
        banks |= 1U << (((registers->mpofn >> (4 * layer)) + i) % BANKS);
    return banks;
}

static Demand demand_of(const DnVdp2Registers *registers, int layer)
{
    static const uint8_t slots_by_depth[8] = { 1, 2, 4, 4, 8, 8, 8, 8 };
    if (!(registers->bgon & (1 << layer)))
        return (Demand){ 0 };

    bool full = layer <= DN_NBG1;
    unsigned control =
        full ? registers->chctla >> (8 * layer) : registers->chctlb >> (4 * layer - 8);
    int slots = slots_by_depth[full ? (control >> DN_CHCTL_DEPTH_SHIFT) & 7 : (control >> 1) & 1];
    unsigned zoom = full ? (registers->zmctl >> (8 * layer)) & 3 : 0;
    int reduction = zoom > 2 ? 2 : (int)zoom;

    Demand demand = {
        .character_slots = slots << reduction,
        .large_characters = control & DN_CHCTL_LARGE_CHARACTERS,
        .excludes_partner = (slots << reduction) >= 4,
    };
    if (full && (control & DN_CHCTL_BITMAP)) {
        unsigned size = (control >> DN_CHCTL_BITMAP_SIZE_SHIFT) & 3;
        demand.character_banks = fold_banks(registers, bitmap_banks(registers, layer, size, slots));
    } else {
        demand.name_slots = 1 << reduction;
        demand.name_banks =
            fold_banks(registers, name_banks(registers, layer, demand.large_characters));
    }
    return demand;
}

/* The slots in which a layer may read characters, given its first name slot. */
static unsigned character_window(const DnVdp2Registers *registers, const Demand *demand, int slot)
{
    static const uint8_t normal[SLOTS] = { 0xF7, 0xEF, 0xCF, 0x8F, 0x0F, 0x0E, 0x0C, 0x08 };
    static const uint8_t high[2][SLOTS] = { { 0x7, 0xE, 0xD, 0xB }, { 0x7, 0xE, 0xC, 0x8 } };
    if (!demand->name_slots)
        return all_slots(registers);
    return all_slots(registers) == 0xFF ? normal[slot] : high[demand->large_characters][slot];
}

static unsigned slots_with(const DnVdp2Registers *registers, int bank, unsigned code)
{
    unsigned slots = 0;
    uint32_t pattern = registers->cyc[bank];
    for (int slot = SLOTS - 1; slot >= 0; slot--, pattern >>= 4)
        slots |= (unsigned)((pattern & 0xF) == code) << slot;
    return slots & all_slots(registers);
}

static void assign(DnVdp2Registers *registers, int bank, unsigned slots, uint32_t code)
{
    for (int slot = 0; slot < SLOTS; slot++) {
        int shift = 28 - 4 * slot;
        if (slots & (1U << slot))
            registers->cyc[bank] = (registers->cyc[bank] & ~(0xFU << shift)) | code << shift;
    }
}

/* Planning */

/* Hall's theorem: slots can be shared out if every group of layers has enough between them. */
static bool can_share(const uint8_t wanted[LAYERS], const uint8_t windows[LAYERS], unsigned free)
{
    for (unsigned group = 1; group < 1 << LAYERS; group++) {
        int total = 0;
        unsigned usable = 0;
        for (int layer = 0; layer < LAYERS; layer++) {
            if ((group >> layer) & 1) {
                total += wanted[layer];
                usable |= windows[layer];
            }
        }
        if (total > count_bits(usable & free))
            return false;
    }
    return true;
}

static bool place_characters(Plan *plan, int bank)
{
    uint8_t wanted[LAYERS];
    uint8_t windows[LAYERS];
    for (int layer = 0; layer < LAYERS; layer++) {
        const Demand *demand = &plan->demands[layer];
        wanted[layer] = (demand->character_banks >> bank) & 1 ? demand->character_slots : 0;
        windows[layer] = character_window(plan->registers, demand, plan->first_name_slot[layer]);
    }
    unsigned free = plan->free[bank];
    if (!can_share(wanted, windows, free))
        return false;

    assign(plan->registers, bank, free, DN_CYCLE_IDLE);
    for (int layer = 0; layer < LAYERS; layer++) {
        for (unsigned slot = 1; slot <= free && wanted[layer]; slot <<= 1) {
            if (!(slot & free & windows[layer]))
                continue;
            wanted[layer]--;
            if (can_share(wanted, windows, free & ~slot)) {
                free &= ~slot;
                assign(plan->registers, bank, slot, DN_CYCLE_CHARACTERS + layer);
            } else {
                wanted[layer]++;
            }
        }
    }
    return true;
}

/* Takes or gives back the slots of a layer's names in each bank that holds them. */
static void toggle_names(Plan *plan, int layer, unsigned slots)
{
    for (int bank = 0; bank < BANKS; bank++) {
        if ((plan->demands[layer].name_banks >> bank) & 1) {
            plan->free[bank] ^= slots;
            assign(plan->registers, bank, slots, DN_CYCLE_NAMES + layer);
        }
    }
}

/* Tries each place for the names of `layer` and later layers, then the characters. */
static bool place_names(Plan *plan, int layer)
{
    if (layer == LAYERS) {
        for (int bank = 0; bank < BANKS; bank++) {
            if (!place_characters(plan, bank))
                return false;
        }
        return true;
    }
    const Demand *demand = &plan->demands[layer];
    if (!demand->name_slots)
        return place_names(plan, layer + 1);

    unsigned free = 0xFF;
    for (int bank = 0; bank < BANKS; bank++)
        free &= (demand->name_banks >> bank) & 1 ? plan->free[bank] : 0xFF;
    for (int first = 0; first < SLOTS; first++) {
        unsigned slots = ((1U << demand->name_slots) - 1) << first;
        if ((slots & free) != slots)
            continue;
        plan->first_name_slot[layer] = first;
        toggle_names(plan, layer, slots);
        if (place_names(plan, layer + 1))
            return true;
        toggle_names(plan, layer, slots);
    }
    return false;
}

/* Spares the search when a bank is plainly oversubscribed. */
static bool has_room(const Plan *plan, int bank)
{
    int total = 0;
    for (const Demand *demand = plan->demands; demand < plan->demands + LAYERS; demand++)
        total += ((demand->name_banks >> bank) & 1) * demand->name_slots +
                 ((demand->character_banks >> bank) & 1) * demand->character_slots;
    return total <= count_bits(plan->free[bank]);
}

static void give_idle_slots_to_cpu(DnVdp2Registers *registers)
{
    for (int bank = 0; bank < BANKS; bank += 2) {
        unsigned idle = slots_with(registers, bank, DN_CYCLE_IDLE) &
                        slots_with(registers, bank + 1, DN_CYCLE_IDLE);
        assign(registers, bank, idle, DN_CYCLE_CPU);
        assign(registers, bank + 1, idle, DN_CYCLE_CPU);
    }
}

bool dn_vdp2_plan_cycles(DnVdp2Registers *registers, const uint8_t character_banks[LAYERS])
{
    Plan plan = { .registers = registers };
    for (int layer = 0; layer < LAYERS; layer++) {
        Demand *demand = &plan.demands[layer];
        *demand = demand_of(registers, layer);
        if (demand->name_slots)
            demand->character_banks = fold_banks(registers, character_banks[layer]);
    }
    for (int bank = 0; bank < BANKS; bank++) {
        assign(registers, bank, 0xFF, DN_CYCLE_IDLE);
        plan.free[bank] = rotation_role(registers, bank) ? 0 : all_slots(registers);
        if (!has_room(&plan, bank))
            return false;
    }
    if (!place_names(&plan, 0))
        return false;
    give_idle_slots_to_cpu(registers);
    return dn_vdp2_broken_rule(registers) == NULL;
}

/* Checking */

static const char *check_names(const DnVdp2Registers *registers, int layer, const Demand *demand,
                               int *first_slot)
{
    unsigned used = 0;
    for (int bank = 0; bank < BANKS; bank++) {
        if (!((demand->name_banks >> bank) & 1))
            continue;
        if (rotation_role(registers, bank))
            return "a scrolling layer reads a bank that belongs to RBG0";
        unsigned slots = slots_with(registers, bank, DN_CYCLE_NAMES + layer);
        if (count_bits(slots) < demand->name_slots)
            return "too few name slots in the bank that holds the names";
        used |= slots;
    }
    *first_slot = used ? count_bits(~used & (used - 1)) : 0;
    return NULL;
}

static const char *check_layer(const DnVdp2Registers *registers, int layer, const Demand *demand)
{
    if (demand->excludes_partner && (registers->bgon & (4 << layer)))
        return "a deep or reduced NBG0 or NBG1 rules out NBG2 or NBG3";
    int first_name_slot = 0;
    const char *rule = check_names(registers, layer, demand, &first_name_slot);
    if (rule)
        return rule;

    unsigned banks = demand->character_banks;
    for (int bank = 0; bank < BANKS && demand->name_slots; bank++) {
        bool live = fold_banks(registers, 1U << bank) == 1U << bank;
        if (live && slots_with(registers, bank, DN_CYCLE_CHARACTERS + layer))
            banks |= 1U << bank;
    }
    if (!banks)
        return "too few character slots";
    for (int bank = 0; bank < BANKS; bank++) {
        if (!((banks >> bank) & 1))
            continue;
        if (rotation_role(registers, bank))
            return "a scrolling layer reads a bank that belongs to RBG0";
        unsigned slots = slots_with(registers, bank, DN_CYCLE_CHARACTERS + layer);
        if (count_bits(slots) < demand->character_slots)
            return "too few character slots";
        if (slots & ~character_window(registers, demand, first_name_slot))
            return "a character slot is out of step with the name slot";
    }
    return NULL;
}

const char *dn_vdp2_broken_rule(const DnVdp2Registers *registers)
{
    unsigned names = 0;
    for (int layer = 0; layer < LAYERS; layer++) {
        Demand demand = demand_of(registers, layer);
        const char *rule = demand.character_slots ? check_layer(registers, layer, &demand) : NULL;
        if (rule)
            return rule;
        names |= demand.name_banks;
    }
    for (int bank = 0; bank < BANKS; bank++) {
        if (rotation_role(registers, bank) == DN_RAMCTL_ROLE_NAMES)
            names |= fold_banks(registers, 1U << bank);
    }
    if (names & (names >> 2))
        return "names are in both A0 and B0, or in both A1 and B1";

    for (int bank = 0; bank < BANKS; bank += 2) {
        bool split = registers->ramctl & (bank ? DN_RAMCTL_SPLIT_B : DN_RAMCTL_SPLIT_A);
        if (split && slots_with(registers, bank, DN_CYCLE_CPU) !=
                         slots_with(registers, bank + 1, DN_CYCLE_CPU))
            return "CPU slots differ between the halves of a bank";
    }
    return NULL;
}
