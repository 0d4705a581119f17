/* core/scenes.h: the scene loader's start. */
#pragma once

#include <dn/result.h>

/** Makes the first command list and loads the [always] assets. dn_init calls it once, last. */
DnResult dn_scene_init(void);
