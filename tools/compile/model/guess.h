/* Tells a thing to look at from a place to walk in. */
#pragma once

/* As AssetKind.guess, against a level's 50. */
int guess_model(const char *path);
