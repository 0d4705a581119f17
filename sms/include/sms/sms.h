/* sms/sms.h: the Master System and Game Gear runtime. A game includes this and its assets.h.
 *
 * A game is compiled once for each of its ROMs, with SMS_ROM set to one of SMS_ROM_MASTER_SYSTEM,
 * SMS_ROM_GLASSES and SMS_ROM_GAME_GEAR. main() starts with the screen off and its sprites loaded.
 */
#pragma once

#include <sms/cloud.h>
#include <sms/frame.h>
#include <sms/maths.h>
#include <sms/pad.h>
#include <sms/picture.h>
#include <sms/sound.h>
#include <sms/sprite.h>
