/* A point covers the first half of its way from where it was, and the second half toward where it
 * will be. So both ends are exact, and half the way always fits in a byte. */
#include <string.h>

#include "cloud.h"

#define HALF_WAY (SMS_MORPH_STEPS / 2)

typedef struct Flight {
    uint8_t steps_left;
    struct {
        uint8_t end, half;
    } axes[3]; /* `end` is the nearer one. */
} Flight;

uint8_t sms_cloud_points[SMS_SHAPE_MAX_POINTS * 3];
uint8_t sms_cloud_count;

static Flight flights[SMS_SHAPE_MAX_POINTS];
static uint8_t goals[SMS_SHAPE_MAX_POINTS * 3];
static Factor easing[SMS_MORPH_STEPS]; /* By steps left. */
static const SmsShape *target;
static uint8_t launched; /* Points that are on their way to `target`, or there. */
static uint8_t steps_to_rest;

void sms_cloud_reset_morph(const SmsShape *shape)
{
    launched = sms_cloud_count = shape->count;
    steps_to_rest = 0;
    memcpy(sms_cloud_points, shape->points, 3 * shape->count);
    memset(flights, 0, sizeof flights);
    for (uint8_t left = 0; left < SMS_MORPH_STEPS; left++) {
        int16_t cosine = sms_cos(left * (2 * SMS_QUARTER_TURN / SMS_MORPH_STEPS));
        easing[left] = sms_factor(left < HALF_WAY ? cosine - SMS_SINE_ONE : cosine + SMS_SINE_ONE);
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
    const uint8_t *from = sms_cloud_points + (uint8_t)(3 * index);
    memcpy(goals + (uint8_t)(3 * index), to, 3);
    uint8_t *flight = (uint8_t *)&flights[index];
    *flight++ = SMS_MORPH_STEPS;
    for (uint8_t axis = 0; axis < 3; axis++) {
        *flight++ = *from;
        *flight++ = (*to++ - (int8_t)*from++) >> 1;
    }
}

static uint8_t *point;
static Factor factor;

static void pass_half_way(Flight *flight)
{
    const uint8_t *goal = goals + (point - sms_cloud_points);
    flight->axes[0].end = goal[0];
    flight->axes[1].end = goal[1];
    flight->axes[2].end = goal[2];
}

#define MOVE_AXIS()                                                                                \
    do {                                                                                           \
        uint8_t end = *++flight;                                                                   \
        *to++ = end + PRODUCT(factor, *++flight);                                                  \
    } while (0)

static void move(uint8_t *flight)
{
    uint8_t *to = point;
    MOVE_AXIS();
    MOVE_AXIS();
    MOVE_AXIS();
}

static void move_all(void)
{
    static uint8_t count;
    static Flight *flight;
    flight = flights;
    point = sms_cloud_points;
    count = sms_cloud_count;
    do {
        uint8_t left = flight->steps_left;
        if (left) {
            flight->steps_left = --left;
            factor = easing[left];
            if (left == HALF_WAY - 1)
                pass_half_way(flight);
            move((uint8_t *)flight);
        }
        flight++;
        point += 3;
    } while (--count);
}

bool sms_cloud_step(void)
{
    if (steps_to_rest == 0)
        return false;
    if (launched < sms_cloud_count)
        launch(launched++);
    sms_products_open();
    move_all();
    sms_products_close();
    return --steps_to_rest > 0;
}
