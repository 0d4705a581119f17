#include "saturn/dma_rules.c" // NOLINT(bugprone-suspicious-include)
#include "stops.h"

enum {
    HIGH = 0x06010000,
    LOW = 0x00200000,
    CARTRIDGE = 0x02000000,
    VDP1 = 0x05C00000,
    VDP1_REGISTERS = 0x05D00000,
    VDP2 = 0x05E00000,
};

typedef struct Case {
    const char *rule;
    DnDmaEntry transfer;
    uint32_t table; /* 0: a direct transfer. Else the first of three entries in a table here. */
} Case;

static const Case cases[] = {
    { "dma-size", { 0, VDP1, HIGH }, 0 },
    { "dma-size", { 4100, VDP1, HIGH }, 0 },
    { "dma-alignment", { 6, VDP1, HIGH }, 0 },
    { "dma-alignment", { 8, VDP1, HIGH + 2 }, 0 },
    { "dma-low-ram", { 8, VDP1, LOW }, 0 },
    { "dma-low-ram", { 8, LOW, VDP1 }, 0 },
    { "dma-range", { 8, VDP1, 0xC0000000 }, 0 },
    { "dma-range", { 8, VDP1, DN_HIGH_RAM_END - 4 }, 0 },
    { "dma-same-bus", { 8, HIGH + 8, HIGH }, 0 },
    { "dma-write-a-bus", { 8, CARTRIDGE, HIGH }, 0 },
    { "dma-read-vdp2", { 8, HIGH, VDP2 }, 0 },
    { "dma-vdp1-registers", { 8, VDP1_REGISTERS, HIGH }, 0 },
    { "dma-a-to-b-bus", { 8, VDP1, CARTRIDGE }, 0 },
    { "dma-table-place", { 8, VDP1, HIGH }, LOW },
    { "dma-table-alignment", { 8, VDP1, HIGH }, HIGH + 32 },
    { "dma-table-end", { 8, VDP1, HIGH | DN_DMA_LAST_ENTRY }, HIGH },
    { "dma-table-direction", { 8, HIGH, VDP1 }, HIGH },
    { "dma-low-ram", { 8, VDP1, LOW }, HIGH },
};

static void check(const Case *test)
{
    const DnDmaEntry good = { 0x8000, VDP2, HIGH };
    if (test->table)
        dn_dma_check_table(test->table, (DnDmaEntry[]){ test->transfer, good, good }, 3);
    else
        dn_dma_check_direct(DN_DMA_1, test->transfer);
}

static void test_rule_fires(const void *data)
{
    const Case *test = data;
    char pattern[64];
    g_snprintf(pattern, sizeof pattern, "*broken rule %s: *", test->rule);
    ASSERT_STOPS(check(test), pattern);
}

/* A broken rule would end the program. */
static void test_legal_transfers_pass(void)
{
    check(&(Case){ .transfer = { 4096, VDP1, HIGH } });
    check(&(Case){ .transfer = { 4, DN_HIGH_RAM_END - 4, VDP1 } });
    check(&(Case){ .transfer = { 8, VDP1, HIGH }, .table = HIGH + 64 });
    dn_dma_check_direct(DN_DMA_0, (DnDmaEntry){ 0x80000, VDP1, HIGH });
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dma/legal-transfers-pass", test_legal_transfers_pass);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strdup_printf("/dma/%zu-%s", i, cases[i].rule);
        g_test_add_data_func(path, &cases[i], test_rule_fires);
    }
    return g_test_run();
}
