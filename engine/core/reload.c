#include "core/reload.h"

#include "base/edition.h"
#include "saturn/sh2.h"
#include "saturn/vdp2.h"

#include <dn/frame.h>

/* The PC answers between two fields. */
static void ask(DnAssetsQuestion question)
{
    DN_MAILBOX->assets.question = question;
    while (DN_MAILBOX->assets.question != DN_ASK_NOTHING) {
    }
    dn_cache_purge();
}

void dn_reload_size(DnSceneId scene, DnBundle *bundle)
{
    DN_MAILBOX->assets.scene = scene;
    ask(DN_ASK_SIZES);
    for (int ram = 0; ram < 2; ram++)
        bundle->ram_size[ram] = DN_MAILBOX->assets.ram_size[ram];
    bundle->vdp1_free_end = DN_MAILBOX->assets.vdp1_free_end;
}

void dn_reload_fill(uint8_t *const images[2])
{
    for (int ram = 0; ram < 2; ram++)
        DN_MAILBOX->assets.images[ram] = (uintptr_t)images[ram];
    ask(DN_ASK_SCENE);
    /* The PC has brought [always] up to date too. */
    if (DN_MAILBOX->assets.stale)
        dn_assets_next_edition();
}

void dn_reload_take_changes(void)
{
    dn_frame_flush();
    dn_vdp2_flush();
    ask(DN_ASK_CHANGES);
    DN_MAILBOX->assets.stale = false;
    dn_assets_next_edition();
}
