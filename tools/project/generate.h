/* The C that a build writes for a game. */
#pragma once

#include "project/plan.h"

/* assets.h: the ids of assets and scenes, and the assets' own constants. */
char *generate_header(const Plan *plan, GError **error);

/* The game's DnGame. */
char *generate_source(const Project *project, guint32 stamp);

/* DnGame's stamp. */
guint32 generate_stamp(const char *header);
