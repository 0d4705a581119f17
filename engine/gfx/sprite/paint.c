/*
 * VDP1 cannot shade palette pixels, so a tint is a changed copy of the palette: in a spare bank of
 * colour RAM for one frame, or for 16 colours a look-up table among the commands.
 */
#include "gfx/sprite/paint.h"

#include "format/vdp2.h"

enum {
    MAX_COPIES = 32,
    TABLE_COLOURS = 16,
    LARGEST_BANK = 256,
    CHANNEL_MAX = 31,
    SILHOUETTE = 255
};

typedef struct Copy {
    uint32_t colours; /* The style's tint and flash. */
    uint16_t palette; /* The sprite's; 0 for a silhouette, which suits any. */
    uint8_t amount;
    bool is_table;
    uint16_t first, size; /* Entries of colour RAM, or a table's VDP1 address. */
} Copy;

static Copy copies[MAX_COPIES];
static int copy_count;
static uint32_t copies_generation;

DnPalette dn_sprite_palette(const DnSprite *sprite)
{
    /* Entry 0 is the hole. */
    return (DnPalette){ (sprite->colour & (DN_CRAM_COLOURS - 1)) + 1, sprite->colour_count - 1 };
}

/* The sprite's colours as its palette effects have them, changed by the style. */
static void recolour(uint16_t *colours, const DnSprite *sprite, const DnSpriteStyle *style)
{
    DnPalette palette = dn_sprite_palette(sprite);
    colours[0] = 0;
    dn_palette_get_shown(palette, colours + 1);
    uint32_t amount = style->flash_amount + (style->flash_amount >> 7);
    uint32_t tint = style->tint ? style->tint : DN_RGB(31, 31, 31), flash = style->flash;
    uint32_t scale[3], base[3];
    for (int i = 0; i < 3; i++, tint >>= 5, flash >>= 5) {
        scale[i] = (tint & CHANNEL_MAX) * (256 - amount) * (256 * 32 / CHANNEL_MAX) / 32;
        base[i] = (flash & CHANNEL_MAX) * amount * 256 + DN_FIXED_HALF;
    }
    for (uint16_t *colour = colours + 1; colour <= colours + palette.count; colour++) {
        uint32_t red = ((*colour & CHANNEL_MAX) * scale[0] + base[0]) >> 16;
        uint32_t green = ((*colour >> 5 & CHANNEL_MAX) * scale[1] + base[1]) >> 16;
        uint32_t blue = ((*colour >> 10 & CHANNEL_MAX) * scale[2] + base[2]) >> 16;
        *colour = DN_RGB(red, green, blue);
    }
}

static bool is_taken(int first, int size)
{
    for (const Copy *copy = copies; copy < copies + copy_count; copy++) {
        if (!copy->is_table && copy->first < first + size && first < copy->first + copy->size)
            return true;
    }
    return false;
}

static bool make_bank(Copy *copy, const DnSprite *sprite, const DnSpriteStyle *style)
{
    for (int i = 0; i < sprite->tint_count && copy_count < MAX_COPIES; i++) {
        copy->first = sprite->first_tint + i * copy->size;
        if (is_taken(copy->first, copy->size))
            continue;
        /* A silhouette fills the bank, for sprites with more colours. */
        uint16_t colours[LARGEST_BANK];
        for (int entry = 0; !copy->palette && entry < copy->size; entry++)
            colours[entry] = style->flash;
        if (copy->palette)
            recolour(colours, sprite, style);
        dn_palette_set(
            (DnPalette){ copy->first, copy->palette ? sprite->colour_count : copy->size }, colours);
        return true;
    }
    return false;
}

static bool make_table(Copy *copy, const DnSprite *sprite, const DnSpriteStyle *style)
{
    DnRoom room;
    if (dn_list_is_full() || !dn_list_take(1, 0, &room))
        return false;
    copy->first = (uint16_t)dn_list_address(room.commands);
    recolour((uint16_t *)room.commands, sprite, style);
    return true;
}

/* Finds or makes the copy that `wanted` describes, and sets its `first`. */
static bool take_copy(Copy *wanted, const DnSprite *sprite, const DnSpriteStyle *style)
{
    for (const Copy *copy = copies; copy < copies + copy_count; copy++) {
        if (copy->colours == wanted->colours && copy->palette == wanted->palette &&
            copy->amount == wanted->amount && copy->is_table == wanted->is_table &&
            copy->size >= wanted->size) {
            wanted->first = copy->first;
            return true;
        }
    }
    if (!(wanted->is_table ? make_table : make_bank)(wanted, sprite, style))
        return false;
    /* Tables need not be remembered, so they leave half the records to banks. */
    if (copy_count < (wanted->is_table ? MAX_COPIES / 2 : MAX_COPIES))
        copies[copy_count++] = *wanted;
    return true;
}

/* `word` with the sprite's palette replaced by a tinted one, if there is room for it. */
static uint32_t tint(uint32_t word, const DnSprite *sprite, const DnSpriteStyle *style)
{
    Copy copy = { .colours = (uint32_t)style->tint << 16 | style->flash,
                  .palette = style->flash_amount == SILHOUETTE ? 0 : sprite->colour,
                  .amount = style->flash_amount,
                  .size = sprite->bank_size };
    /* A table's pixels are RGB, which have no bits for priority or blending. */
    bool has_table = sprite->bank_size == TABLE_COLOURS;
    bool needs_bank = !has_table || (word & DN_PIXEL_BLEND(0));
    if (needs_bank && take_copy(&copy, sprite, style))
        return (word & ~(DN_CRAM_COLOURS - 1)) | copy.first;
    copy.is_table = true;
    copy.palette = sprite->colour;
    if (!has_table || !take_copy(&copy, sprite, style))
        return word;
    uint32_t mode = word >> 16 | DN_MODE_TABLE_16 | (style->see_through ? DN_MODE_CHECKERBOARD : 0);
    return mode << 16 | copy.first;
}

uint32_t dn_sprite_paint(const DnCanvas *canvas, const DnSprite *sprite, const DnSpriteStyle *style)
{
    uint32_t word = dn_sprite_plain_paint(canvas, sprite);
    if (style->see_through && dn_sprites_can_blend())
        word = (word & ~DN_PIXEL_SOLID) |
               DN_PIXEL_BLEND(dn_min(style->see_through, DN_PIXEL_BLEND_STEPS - 1));
    else if (style->see_through)
        word |= DN_MODE_CHECKERBOARD << 16;
    if (style->checkerboard)
        word |= DN_MODE_CHECKERBOARD << 16;
    if (!style->tint && !style->flash_amount)
        return word;
    if (copies_generation != dn_list_generation) {
        copies_generation = dn_list_generation;
        copy_count = 0;
    }
    return tint(word, sprite, style);
}
