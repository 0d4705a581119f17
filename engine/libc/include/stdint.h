/* <stdint.h>: the compiler's, but int32_t is int as on a PC, so that "%d" suits it on both. */
#pragma once
#pragma GCC system_header

#undef __INT32_TYPE__
#undef __UINT32_TYPE__
#define __INT32_TYPE__ int
#define __UINT32_TYPE__ unsigned int
#include_next <stdint.h>
