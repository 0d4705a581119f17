/* What `dione run --watch` needs of a build. */
#pragma once

#include "disc/edition.h"
#include "project/plan.h"

/* `plan` has had `program` added, which is the raw image. */
Edition *edition_of_plan(const Plan *plan, GBytes *program);
