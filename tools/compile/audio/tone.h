/*
 * One sample of a song's bank. It is a recording of the synthesiser playing one note, so all its
 * layers, filters and modulation cost a single voice. The first part is kept as it is; a loop and
 * the chip's envelope stand in for the rest.
 */
#pragma once

#include "compile/audio/envelope.h"
#include "import/synth.h"

typedef struct Tone {
    /* What the song asks of it. */
    Preset preset;
    int key, velocity;
    double usual_hold, longest_hold; /* Seconds. */
    double weight;                   /* About 1; more for those that are heard more. */

    /* From tone_record(). */
    Recording *recording;
    Contour contour;
    NoteTraits traits;
    double pan;     /* -1 to 1. */
    double seconds; /* For which it can be heard in the song. */
    double needed_rate;

    /* From tone_make(), but for the release. */
    Envelope envelope;
    Recording *sample; /* At full scale. */
    double gain;       /* That gives `sample` the synthesiser's level. */
    double level;      /* Its RMS. */
} Tone;

void tone_clear(Tone *tone);

void tone_record(Tone *tone, Synth *synth);

typedef struct ToneQuality {
    double seconds; /* That are kept of a tone of weight 1. */
    double max_rate;
    double max_16_bit_rate; /* Brighter tones hide the hiss of 8 bits. */
} ToneQuality;

/* Bytes of sound RAM; even. */
gsize tone_size(const Tone *tone, const ToneQuality *quality);

/* Safe on several threads. */
void tone_make(Tone *tone, const ToneQuality *quality);

/* How long a note of it is worth a voice if held, so many semitones up; may be infinite. */
double tone_life(const Tone *tone, int semitones);
