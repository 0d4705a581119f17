#include "meters.h"

enum {
    LAMPS = 20,
    LAMP_WIDTH = 7,
    LAMP_HEIGHT = 3,
    COLUMN_PITCH = 9,
    LAMP_PITCH = 4,
    LEFT = (DN_SCREEN_WIDTH - DN_VOICE_COUNT * COLUMN_PITCH) / 2 + 1,
    BOTTOM = 144,
    LEVEL_PER_LAMP = 8, /* 3 dB. */
    DARKEST_LEVEL = 255 - LAMPS * LEVEL_PER_LAMP,
};

typedef struct Meter {
    uint32_t serial;
    int level;
} Meter;

static Meter meters[DN_VOICE_COUNT];
static int voices_in_use;

/* A meter jumps at each new sound, sinks a little while it is held, and falls when it ends. */
void meters_step(void)
{
    voices_in_use = 0;
    for (int i = 0; i < DN_VOICE_COUNT; i++) {
        DnVoiceMeter voice = dn_voice_meter(i);
        Meter *meter = &meters[i];
        bool held = voice.use != DN_VOICE_IDLE && !voice.released;
        int rest = held ? voice.level - 3 * LEVEL_PER_LAMP : 0;
        meter->level = dn_max(meter->level - (held ? 1 : 5), rest);
        if (held && voice.serial != meter->serial)
            *meter = (Meter){ voice.serial, voice.level };
        voices_in_use += voice.use != DN_VOICE_IDLE;
    }
}

int meters_voices_in_use(void)
{
    return voices_in_use;
}

static uint16_t lamp_colour(int lamp, bool lit)
{
    int red = dn_min(2 + 2 * lamp, 31), green = dn_min(31, 8 + 4 * (LAMPS - 1 - lamp));
    int blue = dn_max(22 - 2 * lamp, 3);
    return lit ? DN_RGB(red, green, blue) : DN_RGB(1 + red / 10, 2 + green / 10, 5 + blue / 10);
}

void meters_draw(DnFrame *frame)
{
    DnCommand *command = dn_vdp1_commands(frame, DN_LAYER_FRONT, DN_VOICE_COUNT * LAMPS);
    for (int i = 0; command && i < DN_VOICE_COUNT; i++) {
        int16_t left = LEFT + i * COLUMN_PITCH, right = left + LAMP_WIDTH - 1;
        for (int lamp = 0; lamp < LAMPS; lamp++, command++) {
            int16_t bottom = BOTTOM - lamp * LAMP_PITCH, top = bottom - LAMP_HEIGHT + 1;
            command->control |= DN_CMD_POLYGON;
            command->mode = DN_MODE_UNTEXTURED;
            command->colour =
                lamp_colour(lamp, meters[i].level > DARKEST_LEVEL + lamp * LEVEL_PER_LAMP);
            command->corners[0] = (DnPoint){ left, top };
            command->corners[1] = (DnPoint){ right, top };
            command->corners[2] = (DnPoint){ right, bottom };
            command->corners[3] = (DnPoint){ left, bottom };
        }
    }
}
