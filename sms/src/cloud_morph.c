#include <string.h>

#include "cloud.h"

static const SmsShape *target;
static uint8_t launched; /* Points that are on their way to `target`, or there. */
static uint8_t steps_to_rest;

void sms_cloud_reset_morph(const SmsShape *shape)
{
    launched = sms_cloud_count;
    steps_to_rest = 0;
    for (uint8_t i = 0; i < sms_cloud_count; i++) {
        memcpy(sms_cloud_points[i].axes, shape->points + 3 * i, 3);
        sms_cloud_points[i].steps_left = 0;
    }
    for (uint8_t left = 0; left < SMS_MORPH_STEPS; left++) {
        int16_t cosine = sms_cos(left * (2 * SMS_QUARTER_TURN / SMS_MORPH_STEPS));
        uint16_t share = SMS_SINE_ONE - (cosine < 0 ? -cosine : cosine);
        sms_cloud_easing[left] = PRODUCT_ROW_OF_SINE(share / 2);
        sms_cloud_easing[left + HALVED] = PRODUCT_ROW_OF_SINE(share);
    }
}

void sms_cloud_morph(const SmsShape *shape)
{
    target = shape;
    launched = 0;
    steps_to_rest = sms_cloud_count + SMS_MORPH_STEPS - 1;
}

static void launch(uint8_t index)
{
    uint8_t source = index < target->count ? index : index % target->count;
    const int8_t *to = target->points + (uint8_t)(3 * source);
    Point *point = &sms_cloud_points[index];
    memcpy(&sms_cloud_starts[index], point, 3);
    memcpy(&sms_cloud_goals[index], to, 3);

    static int16_t x, y, z;
    x = to[0] - point->axes[0];
    y = to[1] - point->axes[1];
    z = to[2] - point->axes[2];
    point->steps_left = SMS_MORPH_STEPS;
    if ((uint16_t)((x + 128) | (y + 128) | (z + 128)) > UINT8_MAX) {
        x >>= 1;
        y >>= 1;
        z >>= 1;
        point->steps_left += HALVED;
    }
    int8_t *way = sms_cloud_ways[index].axes;
    way[0] = x;
    way[1] = y;
    way[2] = z;
}

bool sms_cloud_step(void)
{
    if (steps_to_rest == 0)
        return false;
    if (launched < sms_cloud_count)
        launch(launched++);
    products_open();
    sms_cloud_move();
    products_close();
    return --steps_to_rest > 0;
}
