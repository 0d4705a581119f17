#include "saturn/sampler.h"

#include "format/samples.h"
#include "saturn/sh2.h"

#define SAMPLES ((volatile DnSamples *)(DN_SAMPLES_ADDRESS | DN_CACHE_THROUGH))
#define SH2_IPRA DN_REG16(0xFFFFFEE2)
#define SH2_VCRWDT DN_REG16(0xFFFFFEE4)

enum { IPRA_WATCHDOG_HIGHEST = 0xF0, SR_MASK_ALL_BUT_HIGHEST = 0xE0 };

void dn_sampler_start(void)
{
    if (SAMPLES->wanted != DN_SAMPLES_WANTED)
        return;
    SAMPLES->cpus[dn_cpu()].written = 0;
    SH2_VCRWDT = DN_SAMPLER_VECTOR << 8;
    SH2_IPRA |= IPRA_WATCHDOG_HIGHEST;
    DN_REG16(SH2_WATCHDOG) = SH2_WATCHDOG_CONTROL_KEY | SH2_WATCHDOG_RUN_AT_256;
    /* The slave's blanking interrupts have lower levels, and stay out. */
    if (dn_cpu() == DN_CPU_SLAVE)
        dn_interrupts_restore(SR_MASK_ALL_BUT_HIGHEST);
}
