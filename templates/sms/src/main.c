/* Fly the saucer with the pad, and catch the falling stars. Button 1 is for speed. */
#include <sms/sms.h>
#include <stdlib.h>

#include "assets.h" /* Written by the build, from dione.ini. */

#define STAR_COUNT 4
#define REACH 14 /* Pixels. */

typedef struct Point {
    int16_t x, y;
} Point;

static Point saucer = { SMS_WIDTH / 2, SMS_HEIGHT - 40 };
static Point stars[STAR_COUNT];
static uint8_t ticks, chime;
static char score[] = " STARS 00 ";

static void drop(Point *star)
{
    star->x = 16 + sms_random() % (SMS_WIDTH - 32);
    star->y = -8 - sms_random() / 2;
}

static void fly(uint8_t held)
{
    uint8_t speed = held & SMS_PAD_1 ? 4 : 2;
    if (held & SMS_PAD_LEFT && saucer.x > 16)
        saucer.x -= speed;
    if (held & SMS_PAD_RIGHT && saucer.x < SMS_WIDTH - 16)
        saucer.x += speed;
    if (held & SMS_PAD_UP && saucer.y > 20)
        saucer.y -= speed;
    if (held & SMS_PAD_DOWN && saucer.y < SMS_HEIGHT - 12)
        saucer.y += speed;
}

static void count_star(void)
{
    for (char *digit = &score[8]; *digit != ' ' && ++*digit > '9'; digit--)
        *digit = '0';
    sms_text(0, 0, score);
    chime = 15;
}

static void fall(Point *star)
{
    bool caught = abs(star->x - saucer.x) < REACH && abs(star->y - saucer.y) < REACH;
    if (caught)
        count_star();
    if (caught || ++star->y > SMS_HEIGHT + 8)
        drop(star);
    sms_sprite_draw(&ASSET_STAR[(uint8_t)(star->y >> 3) % STAR_FRAMES], star->x, star->y);
}

int main(void)
{
    sms_picture_show(ASSET_NIGHT);
    sms_text(0, 0, score);
    for (uint8_t i = 0; i < STAR_COUNT; i++)
        drop(&stars[i]);

    for (;; ticks++) { /* Once a field: 60 times a second, or 50 on a European console. */
        fly(sms_pads[0].held);
        sms_sprite_draw(&ASSET_SAUCER[ticks / 8 % SAUCER_FRAMES], saucer.x, saucer.y);
        for (uint8_t i = 0; i < STAR_COUNT; i++)
            fall(&stars[i]);
        sms_tone(0, chime > 11 ? SMS_PITCH(988) : SMS_PITCH(1319), chime);
        if (chime > 0)
            chime--;
        sms_frame_end();
    }
}
