/* sms/maths.h: angles and chance. */
#pragma once

#include <stdint.h>

/* 65,536 to a turn. */
typedef uint16_t SmsAngle;

#define SMS_QUARTER_TURN 0x4000U
#define SMS_DEGREES(degrees) ((SmsAngle)((degrees)*65536L / 360))

/* Sines run from minus this to this, so that their high byte is within 64 of 0. */
#define SMS_SINE_ONE 16256

/* Angles are rounded down to a multiple of this. */
#define SMS_SINE_STEP 64

int16_t sms_sin(SmsAngle angle);
#define sms_cos(angle) sms_sin((angle) + SMS_QUARTER_TURN)

/* The same sequence from each power-on. */
uint8_t sms_random(void);
