/* Rotation, and the sort by depth. */
#include "cloud.h"

const Turned *sms_cloud_order[SMS_SHAPE_MAX_POINTS + 1];

static Turned turned[SMS_SHAPE_MAX_POINTS];

/* The matrix: xz is what a point's z adds to its turned x. There is no xy. */
static Factor xx, xz, yx, yy, yz, zx, zy, zz;

void sms_cloud_reset_order(void)
{
    for (uint8_t i = 0; i < sms_cloud_count; i++)
        sms_cloud_order[i] = &turned[i];
}

/* A product of two sines is half a sum of two others, so this needs no multiplication. */
static void make_matrix(SmsAngle yaw, SmsAngle pitch)
{
    static int16_t sin_sum, cos_sum, sin_difference, cos_difference;
    sin_sum = sms_sin(yaw + pitch) >> 1;
    cos_sum = sms_cos(yaw + pitch) >> 1;
    sin_difference = sms_sin(yaw - pitch) >> 1;
    cos_difference = sms_cos(yaw - pitch) >> 1;
    xx = sms_factor(sms_cos(yaw));
    xz = sms_factor(sms_sin(yaw));
    yx = sms_factor(cos_sum - cos_difference);
    yy = sms_factor(-sms_cos(pitch));
    yz = sms_factor(sin_sum - sin_difference);
    zx = sms_factor(-sin_sum - sin_difference);
    zy = sms_factor(sms_sin(pitch));
    zz = sms_factor(cos_sum + cos_difference);
}

static void turn_points(void)
{
    static const uint8_t *from;
    static uint8_t *to;
    static uint8_t count;
    from = sms_cloud_points;
    to = (uint8_t *)turned;
    count = sms_cloud_count;
    do {
        const uint8_t *point = from;
        uint8_t x = *point++, y = *point++, z = *point++;
        from = point;
        uint8_t nearness = PRODUCT(zx, x) + PRODUCT(zy, y) + PRODUCT(zz, z) + 128;
        y = PRODUCT(yy, y) + PRODUCT(yx, x) + PRODUCT(yz, z);
        x = PRODUCT(xx, x) + PRODUCT(xz, z);
        uint8_t *out = to;
        *out++ = nearness;
        *out++ = x;
        *out++ = y;
        to = out;
    } while (--count);
}

static void move_forward(const Turned **place)
{
    const Turned *point = *place;
    do {
        place[0] = place[-1];
        place--;
    } while (place != sms_cloud_order && place[-1]->nearness < point->nearness);
    *place = point;
}

/* The last update's order is nearly right, which makes an insertion sort quick. */
static void sort_points(void)
{
    const Turned **place = sms_cloud_order;
    uint8_t farthest = 255, count = sms_cloud_count;
    do {
        uint8_t nearness = (*place)->nearness;
        if (nearness > farthest)
            move_forward(place);
        else
            farthest = nearness;
        place++;
    } while (--count);
}

void sms_cloud_turn(SmsAngle yaw, SmsAngle pitch)
{
    make_matrix(yaw & ~63U, pitch & ~63U);
    turn_points();
    sort_points();
}
