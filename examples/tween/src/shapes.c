#include "shapes.h"

#include "assets.h"
#include "tuning.h"

#define NAME_WIDTH 9

static const struct {
    const SmsShape *shape;
    char name[NAME_WIDTH + 1];
} shapes[] = {
    { ASSET_PLANET, "   PLANET" },    { ASSET_CUBE, "     CUBE" }, { ASSET_HELIX, "    HELIX" },
    { ASSET_GLOBE, "    GLOBE" },     { ASSET_JACK, "     JACK" }, { ASSET_TORUS, "    TORUS" },
    { ASSET_GEM, "      GEM" },       { ASSET_KNOT, "     KNOT" }, { ASSET_SADDLE, "   SADDLE" },
    { ASSET_HOURGLASS, "HOURGLASS" },
};

static uint8_t current;

static void show_name(void)
{
    sms_text(SMS_COLUMNS - NAME_WIDTH - 1, 0, shapes[current].name);
}

void shapes_start(void)
{
    static const SmsCloudDesc cloud = {
        .shape = ASSET_PLANET,
        .blobs = ASSET_BLOBS,
        .x = SMS_WIDTH / 2,
        .y = SMS_HEIGHT / 2,
        .distance = DISTANCE,
        .focal_length = FOCAL_LENGTH,
        .eye_offset = EYE_OFFSET,
    };
    sms_cloud_start(&cloud);
    show_name();
}

void shapes_next(void)
{
    if (++current == sizeof shapes / sizeof *shapes)
        current = 0;
    sms_cloud_morph(shapes[current].shape);
    show_name();
}
