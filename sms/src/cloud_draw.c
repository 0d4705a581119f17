/* Perspective, and the blobs' sprites. */
#include "cloud.h"
#include "update.h"
#include "vdp.h"

#define DEPTHS 256
#define LARGE_SPRITES 4

/* By nearness. */
static uint8_t scale_rows[DEPTHS], small_tiles[DEPTHS], large_tiles[DEPTHS];
static uint8_t origins[2][DEPTHS]; /* For each eye: the x of a small blob on the line of sight. */

static uint8_t origin_y, farthest_large;

static void choose_blobs(const SmsBlobs *blobs)
{
    uint8_t small = blobs->small_count, tile = blobs->tile;
    uint16_t place = 0;
    farthest_large = UINT8_MAX;
    for (uint16_t nearness = 0; nearness < DEPTHS; nearness++, place += blobs->count) {
        uint8_t frame = place / DEPTHS;
        small_tiles[nearness] = tile + (frame < small ? frame : small - 1);
        large_tiles[nearness] = tile + small + LARGE_SPRITES * (uint8_t)(frame - small);
        if (frame >= small && nearness < farthest_large)
            farthest_large = nearness;
    }
}

/* An eye at -e sees x at (x + e) * scale. Its picture is then shifted by e times the scale of the
 * farthest depth, where the two eyes so agree. */
static void divide(const SmsCloudDesc *desc)
{
    uint8_t x = desc->x + VDP_HIDDEN_COLUMNS * 8 - 4, offset = HAS_GLASSES ? desc->eye_offset : 0;
    uint16_t numerator = desc->focal_length * SMS_FACTOR_ONE,
             distance = desc->distance + DEPTHS / 2;
    uint8_t farthest = (numerator + distance / 2) / distance;
    for (uint16_t nearness = 0; nearness < DEPTHS; nearness++, distance--) {
        uint8_t scale = (numerator + distance / 2) / distance;
        uint8_t shift = (uint16_t)(offset * (uint8_t)(scale - farthest) + 64) >> 7;
        scale_rows[nearness] = FACTOR_ROW(scale);
        origins[EYE_LEFT][nearness] = x + shift;
        origins[EYE_RIGHT][nearness] = x - shift;
    }
}

void sms_cloud_start(const SmsCloudDesc *desc)
{
    origin_y = desc->y + VDP_HIDDEN_ROWS * 8 - 4 - 1;
    choose_blobs(desc->blobs);
    divide(desc);
    sms_cloud_reset_morph(desc->shape);
    sms_cloud_reset_order();
}

static const Turned **next;
static const uint8_t *origin_x;
static uint8_t *next_y, *next_pair;
static uint8_t left_to_draw;

#define PROJECT_NEXT()                                                                             \
    const uint8_t *point = (const uint8_t *)*next++;                                               \
    uint8_t nearness = *point++, x = *point++, y = *point;                                         \
    Factor scale = scale_rows[nearness] << 8;                                                      \
    x = PRODUCT(scale, x) + origin_x[nearness];                                                    \
    y = PRODUCT(scale, y) + origin_y

static void draw_large(uint8_t count)
{
    left_to_draw = count;
    do {
        PROJECT_NEXT();
        uint8_t *out = next_y;
        y -= 4;
        *out++ = y;
        *out++ = y;
        y += 8;
        *out++ = y;
        *out++ = y;
        next_y = out;
        uint8_t tile = large_tiles[nearness];
        out = next_pair;
        *out++ = x - 4;
        *out++ = tile++;
        *out++ = x + 4;
        *out++ = tile++;
        *out++ = x - 4;
        *out++ = tile++;
        *out++ = x + 4;
        *out++ = tile;
        next_pair = out;
    } while (--left_to_draw);
}

static void draw_small(uint8_t count)
{
    left_to_draw = count;
    do {
        PROJECT_NEXT();
        *next_y++ = y;
        uint8_t tile = small_tiles[nearness];
        uint8_t *out = next_pair;
        *out++ = x;
        *out++ = tile;
        next_pair = out;
    } while (--left_to_draw);
}

static uint8_t count_large(uint8_t count, uint8_t spare_sprites)
{
    const Turned **place = sms_cloud_order;
    uint8_t large = 0;
    while (large < count && spare_sprites >= LARGE_SPRITES - 1 &&
           (*place++)->nearness >= farthest_large) {
        spare_sprites -= LARGE_SPRITES - 1;
        large++;
    }
    return large;
}

static uint8_t large_count, small_count;

static void draw_eye(uint8_t eye)
{
    SpriteList *list = sms_sprite_list;
    next = sms_cloud_order;
    origin_x = origins[eye];
    next_y = list->y + list->count;
    next_pair = list->x_and_tile[eye] + 2 * list->count;
    if (large_count)
        draw_large(large_count);
    if (small_count)
        draw_small(small_count);
}

void sms_cloud_draw(SmsAngle yaw, SmsAngle pitch)
{
    sms_products_open();
    sms_cloud_turn(yaw, pitch);
    uint8_t sprites = SMS_SPRITES - sms_sprite_list->count;
    uint8_t count = sms_cloud_count < sprites ? sms_cloud_count : sprites;
    large_count = count_large(count, sprites - count);
    small_count = count - large_count;
    draw_eye(EYE_LEFT);
    if (HAS_GLASSES)
        draw_eye(EYE_RIGHT);
    sms_sprite_list->count += LARGE_SPRITES * large_count + small_count;
    sms_products_close();
}
