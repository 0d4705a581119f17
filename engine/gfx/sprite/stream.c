/*
 * Each streamed sprite has equal slots in VDP1's memory, and the one unused for longest is filled
 * next. VDP1 is drawing the frame before, so a slot rests for a frame after its last use.
 */
#include "gfx/sprite/stream.h"

#include "gfx/list/list.h"

#include <dn/assert.h>
#include <dn/vdp1.h>
#include <string.h>

enum {
    FRAMES_IN_USE = 2,
    BOUNCE_BYTES = 2048,
    QUADS_LEFT_IN_LIST = 256, /* For what is drawn later. */
};

static uint32_t slot_address(const DnSprite *sprite, uint32_t slot)
{
    return sprite->first_slot + slot * sprite->slot_size;
}

/* DMA cannot read low RAM, but the detour is still quicker than stores, and stalls VDP1 less. */
static void upload(uint32_t offset, const char *texels, uint32_t bytes)
{
    uint32_t bounce[BOUNCE_BYTES / sizeof(uint32_t)];
    for (uint32_t done = 0; done < bytes; done += BOUNCE_BYTES) {
        uint32_t size = dn_min(bytes - done, BOUNCE_BYTES);
        memcpy(bounce, texels + done, size);
        dn_vdp1_write(offset + done, bounce, size);
    }
}

/* For this frame only, among its commands. */
static uint32_t send_with_list(const char *texels, uint32_t bytes)
{
    int commands = (bytes + sizeof(DnCommand) - 1) / sizeof(DnCommand);
    DnRoom room;
    if (dn_list_is_full() || dn_list_room() < commands + QUADS_LEFT_IN_LIST ||
        !dn_list_take(commands, 0, &room))
        return 0;
    return dn_list_address(memcpy(room.commands, texels, bytes));
}

/* Found when first needed, since a live reload clears it. */
static const char *texels_of(const DnSprite *sprite)
{
    if (sprite->own_texels)
        return dn_sprite_at(sprite, sprite->own_texels);
    for (DnAssetId id = 1; !sprite->texels; id++) {
        DN_ASSERT(id, "the sprite is no longer loaded");
        DnAsset asset;
        dn_asset_find(id, DN_SPRITE_MAGIC, DN_SPRITE_VERSION, &asset);
        if (asset.high == sprite)
            ((DnSprite *)sprite)->texels = (uintptr_t)asset.low;
    }
    return (const char *)sprite->texels;
}

static uint32_t stalest(const DnSpriteSlot *slots, uint32_t count)
{
    uint32_t best = 0;
    for (uint32_t i = 1; i < count; i++) {
        if (slots[i].free_from < slots[best].free_from)
            best = i;
    }
    return best;
}

uint32_t dn_sprite_stream(const DnSprite *sprite, const DnSpritePiece *piece, uint32_t number)
{
    DnSpriteSource *source =
        (DnSpriteSource *)dn_sprite_at(sprite, sprite->sources) + piece->texture;
    DnSpriteSlot *slots = (DnSpriteSlot *)dn_sprite_at(sprite, sprite->slots);
    if (slots[source->slot].source != piece->texture + 1U) {
        const char *texels = texels_of(sprite) + source->offset;
        uint32_t bytes = dn_texture_bytes(sprite->mode & DN_MODE_COLOUR_MASK,
                                          (piece->size >> 8) * 8, piece->size & 0xFF);
        uint32_t slot = stalest(slots, sprite->slot_count);
        if (slots[slot].free_from > number) {
            uint32_t address = send_with_list(texels, bytes);
            if (address || slots[slot].free_from == number + FRAMES_IN_USE)
                return address;
            dn_vdp1_wait();
        }
        uint32_t offset = slot_address(sprite, slot) * DN_VDP1_ADDRESS_UNIT;
        if (sprite->own_texels)
            dn_vdp1_write(offset, texels, bytes);
        else
            upload(offset, texels, bytes);
        source->slot = slot;
        slots[slot].source = piece->texture + 1;
    }
    slots[source->slot].free_from = number + FRAMES_IN_USE;
    return slot_address(sprite, source->slot);
}
