/* Writing to VDP1's memory at run time. */
#include "saturn/dma.h"
#include "saturn/vdp1.h"

#include <dn/assert.h>
#include <dn/vdp1.h>

enum { MAX_TEXTURE_WIDTH = 504, MAX_TEXTURE_HEIGHT = 255, TABLE_SIZE = 16 * sizeof(uint16_t) };

void dn_vdp1_write(uint32_t offset, const void *data, size_t size)
{
    DN_ASSERT(offset <= DN_VDP1_VRAM_SIZE && size <= DN_VDP1_VRAM_SIZE - offset &&
                  (offset | size) % 2 == 0,
              "%u bytes at 0x%X are odd, or leave VDP1's memory", size, offset);
    char *destination = (char *)DN_VDP1_VRAM_ADDRESS + offset;
    if (DN_DEBUG)
        dn_vdp1_check_write(destination, size);
    dn_dma_copy(destination, data, size);
}

static bool is_texture(const DnTextureDesc *desc)
{
    return desc->texels && desc->width && desc->width <= MAX_TEXTURE_WIDTH &&
           desc->width % 8 == 0 && desc->height && desc->height <= MAX_TEXTURE_HEIGHT &&
           !(desc->colour_mode & ~DN_MODE_COLOUR_MASK) && desc->colour_mode <= DN_MODE_RGB &&
           (desc->colour_mode != DN_MODE_TABLE_16 || desc->table);
}

/* Texels are often an array of bytes, which may lie at an odd address. */
static void write_texels(uint32_t offset, const uint8_t *texels, size_t size)
{
    if ((uintptr_t)texels % 2 == 0) {
        dn_vdp1_write(offset, texels, size);
        return;
    }
    volatile uint16_t *vram = (volatile uint16_t *)(DN_VDP1_VRAM_ADDRESS + offset);
    for (size_t i = 0; i < size; i += 2)
        *vram++ = (uint16_t)(texels[i] << 8 | texels[i + 1]);
}

DnResult dn_texture_make(const DnTextureDesc *desc, DnTexture *out)
{
    if (!is_texture(desc))
        return DN_ERR_ARGUMENT;
    size_t size = dn_texture_bytes(desc->colour_mode, desc->width, desc->height);
    size_t table_size = desc->colour_mode == DN_MODE_TABLE_16 ? TABLE_SIZE : 0;
    uint32_t offset = dn_vdp1_allocate(table_size + size);
    if (!offset)
        return DN_ERR_NO_VRAM;
    if (table_size)
        dn_vdp1_write(offset, desc->table, table_size);
    write_texels(offset + table_size, desc->texels, size);

    *out = (DnTexture){
        .mode = desc->colour_mode | DN_MODE_NO_END_CODES | (desc->cut_out ? 0 : DN_MODE_OPAQUE),
        .colour = table_size ? offset / DN_VDP1_ADDRESS_UNIT : desc->first_colour,
        .texture = (offset + table_size) / DN_VDP1_ADDRESS_UNIT,
        .size = DN_TEXTURE_SIZE(desc->width, desc->height),
    };
    return DN_OK;
}
