/* For tests of the asset compilers. */
#pragma once

#include "compile/job.h"

#define OPTIONS(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* The file must not compile, and the error must mention `cause`. */
void assert_refused(const AssetKind *kind, const char *path, const char *const *options,
                    const char *cause);
