/* The three ways to compile a `music` asset. Each fills in its part of the header. */
#pragma once

#include "compile/asset.h"
#include "format/music.h"
#include "import/midi.h"
#include "import/recording.h"

gboolean song_compile_cd(AssetBuild *build, const Recording *recording, DnSong *song,
                         GError **error);

void song_compile_stream(AssetBuild *build, const Recording *recording, DnSong *song);

/* Appends what follows the header to `body`. */
gboolean song_compile_sequence(AssetBuild *build, const Midi *midi, DnSong *song, GByteArray *body,
                               GError **error);
