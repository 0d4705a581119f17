/* What the cloud's files share, and the tables and loops of cloud_loops.s. */
#pragma once

#include <sms/cloud.h>

#include "ports.h"

#define DEPTHS 256

/* The row of the table of products that multiplies by `magnitude` / SMS_FACTOR_ONE. */
#define PRODUCT_ROW(magnitude) ((uint8_t)((SMS_BANK_SIZE >> 8) + (magnitude)))

/* The same for a magnitude on the scale of sines. */
#define PRODUCT_ROW_OF_SINE(magnitude) PRODUCT_ROW((uint16_t)(2 * (magnitude) + 128) >> 8)

/* While it is open the table hides the game's own code and assets. The loops that multiply need it.
 */
#define products_open() (BANK_AT_4000 = SMS_PRODUCTS_BANK, BANK_AT_8000 = SMS_PRODUCTS_BANK + 1)
#define products_close() (BANK_AT_4000 = 1)

extern uint8_t sms_cloud_count;

typedef struct Point {
    int8_t axes[3];
    uint8_t steps_left; /* Plus HALVED. */
} Point;

#define HALVED 0x40

/*
 * A point covers the first half of its way from its start, and the second half toward its goal. So
 * both ends are exact. A way that is too long for a byte is kept halved.
 */
extern Point sms_cloud_points[], sms_cloud_starts[], sms_cloud_ways[], sms_cloud_goals[];
extern uint8_t sms_cloud_easing[]; /* By steps_left: the row for the share of the way. */
void sms_cloud_move(void);
void sms_cloud_reset_morph(const SmsShape *shape);

/* A point as the viewer sees it, before perspective. */
typedef struct Turned {
    uint8_t nearness; /* z + 128. */
    int8_t down, right;
    uint8_t unused;
} Turned;

/* The three instructions that add one coordinate's share to a turned one. */
typedef struct Term {
    uint8_t load_row, row, load_coordinate, operation;
} Term;

#define TERM_ADD 0x86
#define TERM_SUBTRACT 0x96

extern Turned sms_cloud_turned[];
extern Term sms_cloud_z_terms[3], sms_cloud_y_terms[3], sms_cloud_x_terms[2]; /* x has none of y. */
void sms_cloud_turn_points(uint8_t count);
void sms_cloud_set_matrix(SmsAngle yaw, SmsAngle pitch);

/* Byte offsets into sms_cloud_turned, nearest first. The last update's order is nearly right, which
 * makes an insertion sort quick. */
extern uint8_t sms_cloud_order[];
void sms_cloud_sort(void);

/* By nearness: the row for its perspective, its blob's first tile, and for each eye the x of a
 * small blob on the line of sight. */
extern uint8_t sms_cloud_scales[DEPTHS], sms_cloud_tiles[DEPTHS], sms_cloud_origins[2][DEPTHS];

typedef struct Pen {
    uint8_t *y, *x_and_tile; /* In the list of sprites. */
    uint8_t origin_y;
    uint8_t next; /* In the order. */
    uint8_t eye;
    uint8_t last_small_tile;
} Pen;

/* Each draws 1 or more blobs. Only the first moves the pen on. */
extern Pen sms_cloud_pen;
void sms_cloud_draw_large(uint8_t count);
void sms_cloud_draw_small(uint8_t count);
