/* The view and the pace. Speeds are angles a field, of which 65,536 make a turn. */
#pragma once

#define DISTANCE 512
#define FOCAL_LENGTH (SMS_ROM == SMS_ROM_GAME_GEAR ? 216 : SMS_ROM == SMS_ROM_GLASSES ? 264 : 280)
#define EYE_OFFSET 18

#define START_YAW_SPEED 208
#define START_PITCH_SPEED 128
#define SPEED_STEP 8 /* For each field that the pad is held. */
#define TOP_SPEED 1024

/* Fields that a shape stays, until the first press of button 1. */
#define SHOW_FIELDS 180
