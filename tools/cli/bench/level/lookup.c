/* The console's own look-up of visible sets, built for the host. */
#include "gfx/level/visibility.c" // NOLINT(bugprone-suspicious-include)
