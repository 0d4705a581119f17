/* dn/fly.h: a free camera, for looking round a level. */
#pragma once

#include <dn/pad.h>
#include <dn/text.h>
#include <dn/view.h>

/** The controls, as two lines for dn_text_put(). */
#define DN_FLY_HELP                                                                                \
    DN_TEXT_UP DN_TEXT_DOWN "fly " DN_TEXT_LEFT DN_TEXT_RIGHT "turn  L/R slide\n"                  \
                            "X/A rise  Y/B look  C hurry"

/** Moves and turns `camera` as `pad` says, for `seconds`. Nothing stops it. */
void dn_camera_fly(DnCamera *camera, const DnPad *pad, DnFixed seconds);
