/* Writes a model in the layout of format/model.h. */
#pragma once

#include "compile/mesh/write.h"
#include "compile/model/film.h"

/* The bytes that each further key adds. */
gsize model_key_size(const Film *film);

GByteArray *model_pack(const Film *film, const Keying *keying, const MeshSpace *space);
