/* dn/result.h: how engine calls report failure. */
#pragma once

/* Every result, with what it means to the game's author. */
#define DN_RESULTS(X)                                                                              \
    X(DN_OK, "success")                                                                            \
    X(DN_BUSY, "still in progress")                                                                \
    X(DN_ERR_ARGUMENT, "an argument is out of range")                                              \
    X(DN_ERR_STATE, "the call is not possible at this point")                                      \
    X(DN_ERR_FULL, "a fixed pool or queue is full")                                                \
    X(DN_ERR_NO_RAM, "out of work RAM")                                                            \
    X(DN_ERR_NO_VRAM, "out of video RAM")                                                          \
    X(DN_ERR_NO_SOUND_RAM, "out of sound RAM")                                                     \
    X(DN_ERR_NO_VOICE, "no voice is free")                                                         \
    X(DN_ERR_FORMAT, "the data is of the wrong kind or version")                                   \
    X(DN_ERR_NOT_FOUND, "nothing has that name")                                                   \
    X(DN_ERR_NOT_LOADED, "the asset is not in the loaded scene")                                   \
    X(DN_ERR_CANCELLED, "cancelled")                                                               \
    X(DN_ERR_TIMEOUT, "the hardware did not answer")                                               \
    X(DN_ERR_DISC, "the disc cannot be read")                                                      \
    X(DN_ERR_DISC_OPEN, "the lid is open or the disc was changed")                                 \
    X(DN_ERR_SAVE_NO_DEVICE, "that backup memory is not connected")                                \
    X(DN_ERR_SAVE_UNFORMATTED, "the backup memory is not formatted")                               \
    X(DN_ERR_SAVE_PROTECTED, "the backup memory is write-protected")                               \
    X(DN_ERR_SAVE_FULL, "the backup memory is full")                                               \
    X(DN_ERR_SAVE_DAMAGED, "the saved data is damaged")                                            \
    X(DN_ERR_SAVE_VERSION, "the save is from another version of the game")

#define DN_RESULT_ENUMERATOR(name, meaning) name,
typedef enum DnResult { DN_RESULTS(DN_RESULT_ENUMERATOR) } DnResult;

/** The enumerator's spelling, such as "DN_ERR_DISC". Never NULL. */
const char *dn_result_name(DnResult result);

/** A short lower-case phrase, such as "the disc cannot be read". Never NULL. */
const char *dn_result_text(DnResult result);
