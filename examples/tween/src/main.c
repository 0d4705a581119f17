/* Shapes made of blobs turn and morph over a plasma. */
#include <sms/sms.h>

#include "plasma.h"
#include "shapes.h"
#include "tuning.h"

typedef struct Spin {
    SmsAngle angle;
    int16_t speed;
} Spin;

static Spin yaw = { 0, START_YAW_SPEED }, pitch = { 0, START_PITCH_SPEED };
static bool frozen;

/* Until button 1 is pressed, the shapes change by themselves. */
static bool showing = true;
static uint8_t fields_shown;

static void write_captions(void)
{
#if SMS_ROM == SMS_ROM_GAME_GEAR
    sms_text(0, 0, " TWEEN              ");
    sms_text(0, SMS_ROWS - 1, " [NEXT ]STOP ^SPEED ");
#else
    sms_text(0, 0,
             SMS_ROM == SMS_ROM_GLASSES ? " TWEEN 3D                       "
                                        : " TWEEN                          ");
    sms_text(0, SMS_ROWS - 1, " [ NEXT    ] FREEZE     ^ SPEED ");
#endif
}

static void steer(Spin *spin, uint8_t slower, uint8_t faster)
{
    uint8_t held = sms_pads[0].held;
    if (held & faster && spin->speed < TOP_SPEED)
        spin->speed += SPEED_STEP * SMS_UPDATE_FIELDS;
    if (held & slower && spin->speed > -TOP_SPEED)
        spin->speed -= SPEED_STEP * SMS_UPDATE_FIELDS;
}

static void turn(void)
{
    if (sms_pads[0].pressed & SMS_PAD_2)
        frozen = !frozen;
    if (sms_pads[0].held) {
        steer(&yaw, SMS_PAD_LEFT, SMS_PAD_RIGHT);
        steer(&pitch, SMS_PAD_UP, SMS_PAD_DOWN);
    }
    if (!frozen) {
        yaw.angle += yaw.speed * SMS_UPDATE_FIELDS;
        pitch.angle += pitch.speed * SMS_UPDATE_FIELDS;
    }
}

static void morph(void)
{
    if (sms_pads[0].pressed & SMS_PAD_1) {
        showing = false;
        shapes_next();
    } else if (showing && !frozen && fields_shown >= SHOW_FIELDS) {
        shapes_next();
    }
    if (sms_cloud_step())
        fields_shown = 0;
    else if (fields_shown < SHOW_FIELDS)
        fields_shown += SMS_UPDATE_FIELDS;
}

int main(void)
{
    plasma_start();
    write_captions();
    shapes_start();
    for (;;) {
        turn();
        morph();
        plasma_step();
        sms_cloud_draw(yaw.angle, pitch.angle);
        sms_frame_end();
    }
}
