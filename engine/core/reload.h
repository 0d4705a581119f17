/* core/reload.h: under `dione run --watch`, scenes come from the PC and change as the game runs. */
#pragma once

#include "core/mailbox.h"
#include "format/scene.h"

#include <dn/scene.h>

DN_INLINE bool dn_reload_is_served(void)
{
    return DN_MAILBOX->assets.served;
}

/* Corrects a bundle's sizes to those of the PC's newest build, with room to grow. */
void dn_reload_size(DnSceneId scene, DnBundle *bundle);

/* Has the PC load that scene. `images` are in high and low RAM. */
void dn_reload_fill(uint8_t *const images[2]);

void dn_reload_take_changes(void);

/* Call between frames. */
DN_INLINE void dn_reload_poll(void)
{
    if (DN_UNLIKELY(DN_MAILBOX->assets.stale))
        dn_reload_take_changes();
}
