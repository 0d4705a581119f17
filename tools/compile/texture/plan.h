/* Decides which looks get textures, at what size, and which borrow another's. */
#pragma once

#include "compile/texture/look.h"

#define PLAN_PLAIN (-1)

typedef struct Choice {
    int leader;   /* The look whose texture it shows, perhaps itself; or PLAN_PLAIN. */
    guint turn;   /* That makes it resemble its leader. */
    guint step;   /* For a leader: its size. */
    float weight; /* For a leader: of all who show its texture. */
} Choice;

/* One choice for each look. `options` has its defaults filled in. */
Choice *plan_textures(const Look *const *looks, guint count, const TextureOptions *options);
