/* Makes two public headers that clash stop the engine's own build, and not a user's. */
#include <dn/dn.h>
