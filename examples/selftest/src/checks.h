/* Each check uses a chip as the engine does, and says what it found. */
#pragma once

#include <dn/dn.h>

enum { DETAIL_COLUMNS = 19 };

typedef struct Finding {
    bool passed;
    char detail[DETAIL_COLUMNS + 1];
} Finding;

typedef Finding Check(void);

Finding finding(bool passed, const char *format, ...) __attribute__((format(printf, 2, 3)));
Finding finding_of_error(DnResult result);

static inline int milliseconds(uint32_t cycles)
{
    return (int)(cycles / DN_MILLISECONDS(1));
}

/* processors.c */
Check check_master, check_slave, check_high_ram, check_low_ram, check_field_timing;

/* storage.c. check_loading() comes before the checks of the chips' memories. */
Check check_drive, check_loading, check_vdp1_ram, check_vdp2_ram, check_colour_ram, check_sound_ram;
Check check_backup_space, check_backup_writing;

/* drawing.c */
Check check_drawing, check_fill_rate, check_flat_tori, check_textured_tori, check_gouraud_tori;

/* sound.c */
Check check_effect, check_sequence, check_stream, check_cd_audio;

/* A generator of test words. */
static inline uint16_t pattern_next(uint32_t *state)
{
    *state = *state * 1664525 + 1013904223;
    return (uint16_t)(*state >> 16);
}
