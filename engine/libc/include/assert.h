/* <assert.h> for the console. */
#pragma once

#include <dn/assert.h>

#define static_assert _Static_assert

#ifdef NDEBUG
#define assert(condition) ((void)0)
#else
#define assert(condition) DN_ASSERT(condition)
#endif
