/* What `sound` and `music` assets share: their options, and reading the file. */
#pragma once

#include "compile/asset.h"
#include "import/midi.h"
#include "import/recording.h"

#define SOUND_FILE_EXTENSIONS "wav ogg oga opus flac aif aiff mp3"

/* soundfont, loop-start and loop-end. */
extern const OptionSpec source_options[];

/* The asset's file as samples, with the loop that the options or the file give it. */
Recording *source_recording(AssetBuild *build, double max_seconds, GError **error);

/* The same for a MIDI file's events. */
Midi *source_midi(AssetBuild *build, GBytes *file, double max_seconds, GError **error);
