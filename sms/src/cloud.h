/* What the cloud's files share.
 *
 * They keep their working values in statics, and walk one pointer through each record in order:
 * SDCC reaches locals and members through index registers, which are half as fast. */
#pragma once

#include <sms/cloud.h>

#include "products.h"

/* x, y and z of each point, where the morph has brought it. */
extern uint8_t sms_cloud_points[SMS_SHAPE_MAX_POINTS * 3];
extern uint8_t sms_cloud_count;

/* A point as the viewer sees it, before perspective. */
typedef struct Turned {
    uint8_t nearness; /* z + 128. */
    uint8_t x, y;     /* y runs down. */
} Turned;

/* Nearest first, after sms_cloud_turn(). */
extern const Turned *sms_cloud_order[SMS_SHAPE_MAX_POINTS + 1];

void sms_cloud_reset_morph(const SmsShape *shape);
void sms_cloud_reset_order(void);

/* Needs the table of products open. */
void sms_cloud_turn(SmsAngle yaw, SmsAngle pitch);
