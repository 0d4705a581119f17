/* The HTML report of `dione build --report`. */
#pragma once

#include "project/plan.h"

gboolean html_report_write(const Plan *plan, const char *path, GError **error);

/* The same for an array of Cartridge. */
gboolean html_report_write_for_cartridges(const Project *project, const GArray *cartridges,
                                          const char *path, GError **error);
