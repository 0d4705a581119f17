/* What the assembly loops share with C. The C side asserts each against its struct. */
#pragma once

#define DN_PROJECT_NUMERATOR 1024
#define DN_PROJECTOR_OFFSETS 20

/* DnFaceLoop's fields. */
#define DN_LOOP_COMMAND 0
#define DN_LOOP_TABLE 4
#define DN_LOOP_BUCKETS 8
#define DN_LOOP_SCALE 12
#define DN_LOOP_OFFSET 16
#define DN_LOOP_SHOWN 20
#define DN_LOOP_FACES 24
#define DN_LOOP_MODE 28
#define DN_LOOP_CONTROL_ADDRESS 32
#define DN_LOOP_TABLE_ADDRESS 36
#define DN_LOOP_FACE_SHADES 40
