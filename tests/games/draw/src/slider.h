#pragma once

#include <dn/model.h>

/*
 * A grey square, two metres across, facing +z. In clip 0 it slides a metre along +x in a second,
 * while its normals turn from +z to +x. In clip 1 it stands a metre lower. From afar it is red.
 */
const DnModel *slider_model(void);
