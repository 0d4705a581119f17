/* dn/result.h: how engine calls report failure. */
#pragma once

typedef enum DnResult {
    DN_OK,
    DN_ERR_ARGUMENT,
    DN_ERR_NO_RAM,
    DN_ERR_NO_VRAM,
    DN_ERR_FORMAT,
    DN_ERR_DISC,
} DnResult;
