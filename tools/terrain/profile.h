/* A profile: the art that dresses terrain, in the console's colours. See docs/terrain-profiles.md.
 */
#pragma once

#include "import/image.h"

#define PROFILE_EXTENSION "profile"
#define PROFILE_DEFAULT "hills"

/* It does not change once loaded, so threads may share it. */
typedef struct Profile Profile;

/* The names of those that come with Dione, sorted. */
GStrv profile_stock_names(void);

/*
 * `name` is a stock profile's, or a path from the folder of `level_path`, which messages cite.
 * Unless `files` is NULL it gains a new string for each file that was read, also on failure.
 */
Profile *profile_load(const char *name, const char *level_path, GPtrArray *files, GError **error);

Profile *profile_ref(Profile *profile);
void profile_unref(Profile *profile);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_unref)

/* 15-bit colours. Entry 0 is clear, and counts. */
typedef struct ProfilePalette {
    guint16 colours[256];
    guint count;
} ProfilePalette;

const ProfilePalette *profile_palette(const Profile *profile);

/* The colour behind everything. */
Rgba profile_sky(const Profile *profile);

enum { PROFILE_MAX_BACKDROPS = 3 };

/* A picture that repeats across, behind the terrain. */
typedef struct Backdrop {
    Image *picture; /* In the console's colours; each pixel is solid or clear. */
    double speed;   /* How far it moves across for each pixel that the camera does. */
} Backdrop;

/* How far it moves down for each pixel that the camera does, so that its bottom never shows. */
double backdrop_rise(const Backdrop *backdrop, int level_height);

/* From the farthest, 0, on; NULL after the last. */
const Backdrop *profile_backdrop(const Profile *profile, guint index);
