/* The artist's own tour: cameras named "tour", visited in the order of their names. */
#pragma once

#include "import/scene.h"

/* Pose keys, as tour_plan() gives them; NULL unless the scene has two or more such cameras. */
GArray *waypoints_tour(const Scene *scene);
