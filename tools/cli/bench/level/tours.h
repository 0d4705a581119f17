/* Builds a level into the stock viewer and times its tour. */
#pragma once

#include "cli/bench/bench.h"
#include "cli/bench/level/fidelity.h"

typedef struct TourRequest {
    const char *path;
    const char *const *defines; /* For the viewer, ending with NULL; or NULL. */
    guint fields_a_frame;       /* 0: 2. */
    gboolean with_fidelity;
} TourRequest;

typedef struct TourResult {
    char name[64];
    guint source_faces;
    double load_seconds;
    guint late, late_on_console;
    BenchSummary summary;
    double mean_distance, least_distance; /* Metres. */
    double mean_faces;                    /* In the clusters that were in view. */
    Fidelity fidelity;
} TourResult;

gboolean tour_time(const TourRequest *request, TourResult *result, GError **error);

/* The courtyard and each level of the corpus, or $DIONE_BENCH_LEVEL alone. */
GPtrArray *tour_level_paths(void);
