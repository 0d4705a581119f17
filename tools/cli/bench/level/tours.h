/* Builds a level into the stock viewer and times its tour. */
#pragma once

#include "cli/bench/bench.h"
#include "cli/bench/level/fidelity.h"

typedef struct TourRequest {
    const char *path;
    const char *const *defines; /* For the viewer, ending with NULL; or NULL. */
    guint fields_a_frame;       /* 0: 2. */
    guint pace;                 /* Times as fast as a walk. 0: 1, or $DIONE_BENCH_PACE. */
    gboolean with_fidelity, with_census;
} TourRequest;

typedef struct TourResult {
    char name[64];
    guint source_faces;
    double build_seconds, build_cpu_seconds, load_seconds;
    guint late, late_on_console;
    BenchSummary summary;
    double usual_distance, least_distance; /* Metres: the median and the minimum. */
    double in_view,
        kept; /* With `with_census`: mean finest quads, and those that visibility keeps. */
    Fidelity fidelity;
} TourResult;

gboolean tour_time(const TourRequest *request, TourResult *result, GError **error);

/* Builds it and only loads it. */
gboolean tour_time_loading(const char *path, TourResult *result, GError **error);

/* The courtyard and each level of the corpus, or $DIONE_BENCH_LEVEL alone. */
GPtrArray *tour_level_paths(void);
