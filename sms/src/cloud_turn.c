#include "cloud.h"

static void set_term(Term *term, int16_t factor)
{
    uint8_t operation = TERM_ADD;
    if (factor < 0) {
        factor = -factor;
        operation = TERM_SUBTRACT;
    }
    term->row = PRODUCT_ROW_OF_SINE(factor);
    term->operation = operation;
}

/* A product of two sines is half a sum of two others, so this needs no multiplication. The values
 * are static because SDCC reaches those faster than locals. */
void sms_cloud_set_matrix(SmsAngle yaw, SmsAngle pitch)
{
    static SmsAngle a, b;
    static int16_t sum, difference;
    a = yaw & -SMS_SINE_STEP;
    b = pitch & -SMS_SINE_STEP;
    set_term(&sms_cloud_x_terms[0], sms_cos(a));
    set_term(&sms_cloud_x_terms[1], sms_sin(a));
    set_term(&sms_cloud_y_terms[1], -sms_cos(b));
    set_term(&sms_cloud_z_terms[1], sms_sin(b));

    sum = sms_cos(a + b) >> 1;
    difference = sms_cos(a - b) >> 1;
    set_term(&sms_cloud_y_terms[0], sum - difference); /* -sin a sin b */
    set_term(&sms_cloud_z_terms[2], sum + difference); /* cos a cos b */

    sum = sms_sin(a + b) >> 1;
    difference = sms_sin(a - b) >> 1;
    set_term(&sms_cloud_y_terms[2], sum - difference);  /* cos a sin b */
    set_term(&sms_cloud_z_terms[0], -sum - difference); /* -sin a cos b */
}
