/* How Mednafen is set up for one launch. */
#pragma once

#include "emulator/pads.h"

typedef enum Capture { CAPTURE_NOTHING = 0, CAPTURE_PICTURES = 1, CAPTURE_SOUND = 2 } Capture;

enum {
    CAPTURE_SAMPLE_RATE = 44100,
};

typedef struct Settings {
    const char *cue, *bios;
    const char *rom;   /* Instead of those, if `ports` is not a Saturn's. */
    const char *saves; /* The file that holds the backup memory; NULL: empty, and forgotten. */
    gboolean pal, window;
    Capture capture;
    Ports ports;
} Settings;

/* The text of mednafen.cfg. */
char *settings_file(const Settings *settings);

/* Mednafen's name for the console. */
const char *settings_module(const Settings *settings);

typedef struct VideoMode {
    guint width, height;
} VideoMode;

/* A Saturn's captured pictures have every pixel and line doubled, and include the border. */
VideoMode settings_captured_size(const Settings *settings);

/* The keys that settings_file maps, for the user. */
const char *settings_describe_keys(Console console);
