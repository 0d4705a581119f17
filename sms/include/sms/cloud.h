/* sms/cloud.h: a cloud of blobs in 3D, which turns and morphs. A game has one.
 *
 * Space has +x right, +y up and +z toward the viewer; shapes reach SMS_SHAPE_RADIUS from the
 * origin. Using the cloud adds a 32 KiB multiplication table to the ROM. */
#pragma once

#include <sms/frame.h>
#include <sms/maths.h>

/* A `shape` asset. */
typedef struct SmsShape {
    uint8_t count;
    const int8_t *points; /* x, y and z of each. */
} SmsShape;

/* A `blobs` asset: frames from the farthest to the nearest. */
typedef struct SmsBlobs {
    uint8_t count;
    uint8_t small_count; /* These come first, and are one sprite each; the others are 2 x 2. */
    uint8_t tile;
} SmsBlobs;

typedef struct SmsCloudDesc {
    const SmsShape *shape; /* Required. The cloud keeps this many points. */
    const SmsBlobs *blobs; /* Required. */
    uint8_t x, y;          /* The origin's pixel. Blobs are not clipped: leave room for them. */
    uint16_t distance;     /* From the viewer to the origin, up to 2,000. */
    uint16_t focal_length; /* Pixels; at most 500, and at most `distance` - 128. */
    uint8_t eye_offset;    /* For the glasses: half the space between the eyes, up to 64. */
} SmsCloudDesc;

/* Makes the tables of division, which takes up to a quarter of a second. `desc` is not retained. */
void sms_cloud_start(const SmsCloudDesc *desc);

/* Each step of a morph sets one more point off, and each point travels for this many. */
#define SMS_MORPH_STEPS 48

/* Sends the points to `shape` from wherever they are, even in the middle of another morph. If it
 * has fewer points than the cloud, some are used twice. */
void sms_cloud_morph(const SmsShape *shape);

/* Moves the morph on by one step. Returns false once all points have arrived. */
bool sms_cloud_step(void);

/**
 * Turns the cloud by `yaw` about y and then by `pitch` about x, projects it, and draws it as
 * sprites, nearest first. A point lands at focal_length / (distance - z) times its x and y.
 *
 * For the glasses, the back of the cloud lies in the screen's plane, with the background.
 * When sprites run short, the farther large blobs are drawn small, and then the farthest left out.
 */
void sms_cloud_draw(SmsAngle yaw, SmsAngle pitch);
