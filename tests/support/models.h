/* Small model files for tests. */
#pragma once

#include "import/image.h"

#include <jansson.h>

/* A new, empty folder that lasts until the test case ends, as does the string. */
const char *model_folder(void);

/* Returns the path, which lasts until the test case ends. */
const char *write_model_file(const char *folder, const char *name, const char *text);
const char *write_model_json(const char *folder, const char *name, const json_t *json);

/* The path of a file in $DIONE_CORPUS, lasting as above; or NULL, having skipped the test. */
const char *corpus_model(const char *name);

/* 32 x 32: a white F, on quarters of red, green, blue and yellow. No turn or flip leaves it alike.
 */
Image *lettered_image(void);

/*
 * A square arm from y = 0 to 2, skinned to "shoulder" and "elbow", with the empty "hand" at its
 * tip. Each clip lasts two seconds.
 */
enum { ARM_VERTICES = 12, ARM_HAND = ARM_VERTICES, ARM_SIZE = 2, ARM_SECONDS = 2 };
typedef enum ArmClip {
    ARM_BEND,  /* The elbow turns a right angle and back. */
    ARM_HOP,   /* The shoulder jumps along x after one second. */
    ARM_SWELL, /* A morph target widens it, on a cubic spline. */
    ARM_CLIPS,
} ArmClip;

json_t *arm_gltf(void);

/* Where a vertex, or ARM_HAND, must be: worked out from the description, not from the file. */
Vec3 arm_point(ArmClip clip, float seconds, int vertex);

/* Writes the project file of a game in `folder` with these asset lines, and the code of a test
 * game. */
void write_model_project(const char *folder, const char *game, const char *assets);
