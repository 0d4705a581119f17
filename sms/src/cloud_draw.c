#include "cloud.h"
#include "update.h"
#include "vdp.h"

#define LARGE_SPRITES 4

uint8_t sms_cloud_count;
Pen sms_cloud_pen;

static uint8_t nearest_small; /* The greatest nearness whose blob is one sprite. */
static uint8_t large_count, small_count;

static void choose_blobs(const SmsBlobs *blobs)
{
    uint8_t small = blobs->small_count;
    uint16_t place = 0;
    for (uint16_t nearness = 0; nearness < DEPTHS; nearness++, place += blobs->count) {
        uint8_t frame = place / DEPTHS, large_before = frame > small ? frame - small : 0;
        sms_cloud_tiles[nearness] = blobs->tile + frame + (LARGE_SPRITES - 1) * large_before;
        if (frame < small)
            nearest_small = nearness;
    }
    sms_cloud_pen.last_small_tile = blobs->tile + small - 1;
}

/* An eye at -e sees x at (x + e) * scale. Its picture is then shifted by e times the scale of the
 * farthest depth, where the two eyes so agree. */
static void divide(const SmsCloudDesc *desc)
{
    uint8_t x = desc->x + sms_vdp_hidden_pixels[0] - 4;
    uint16_t scale = desc->focal_length * SMS_FACTOR_ONE, distance = desc->distance + DEPTHS / 2;
    uint16_t offset = HAS_GLASSES ? desc->focal_length * desc->eye_offset : 0;
    /* What the offset comes to at the farthest depth: whole pixels, and 16ths. */
    uint8_t far_pixels = offset / distance, far_part = offset % distance * 16 / distance;
    for (uint16_t nearness = 0; nearness < DEPTHS; nearness++, distance--) {
        uint8_t shift =
            offset ? (offset + distance / 2 - distance / 16 * far_part) / distance - far_pixels : 0;
        sms_cloud_scales[nearness] = PRODUCT_ROW((scale + distance / 2) / distance);
        sms_cloud_origins[EYE_LEFT][nearness] = x + shift;
        sms_cloud_origins[EYE_RIGHT][nearness] = x - shift;
    }
}

void sms_cloud_start(const SmsCloudDesc *desc)
{
    sms_cloud_count = desc->shape->count;
    sms_cloud_pen.origin_y = desc->y + sms_vdp_hidden_pixels[1] - 4 - 1;
    choose_blobs(desc->blobs);
    divide(desc);
    sms_cloud_reset_morph(desc->shape);
    for (uint8_t i = 0; i < sms_cloud_count; i++)
        sms_cloud_order[i] = i * sizeof(Turned);
}

static uint8_t count_large(uint8_t most)
{
    const uint8_t *place = sms_cloud_order;
    for (; most > 0; most--, place++)
        if (((const uint8_t *)sms_cloud_turned)[*place] <= nearest_small)
            break;
    return place - sms_cloud_order;
}

static void share_sprites(uint8_t sprites)
{
    uint8_t count = sms_cloud_count < sprites ? sms_cloud_count : sprites;
    uint8_t most =
        (uint8_t)(sprites - count) * 86 >> 8; /* A third: a large blob takes three more. */
    large_count = count_large(most < count ? most : count);
    small_count = count - large_count;
}

static void draw_eye(uint8_t *x_and_tile)
{
    uint8_t first = sms_sprite_list->count;
    sms_cloud_pen.next = 0;
    sms_cloud_pen.y = sms_sprite_list->y + first;
    sms_cloud_pen.x_and_tile = x_and_tile + (uint8_t)(2 * first);
    if (large_count > 0)
        sms_cloud_draw_large(large_count);
    if (small_count > 0)
        sms_cloud_draw_small(small_count);
}

void sms_cloud_draw(SmsAngle yaw, SmsAngle pitch)
{
    sms_cloud_set_matrix(yaw, pitch);
    products_open();
    sms_cloud_turn_points(sms_cloud_count);
    sms_cloud_sort();
    share_sprites(SMS_SPRITES - sms_sprite_list->count);
    sms_cloud_pen.eye = EYE_LEFT;
    draw_eye(sms_sprite_list->x_and_tile[EYE_LEFT]);
    if (HAS_GLASSES) {
        sms_cloud_pen.eye = EYE_RIGHT;
        draw_eye(sms_sprite_list->x_and_tile[EYE_RIGHT]);
    }
    products_close();
    sms_sprite_list->count += LARGE_SPRITES * large_count + small_count;
}
