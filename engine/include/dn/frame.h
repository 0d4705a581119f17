/*
 * dn/frame.h: starting the engine, and the frame loop. Master SH-2 only.
 *
 *     DN_CHECK(dn_init(NULL));
 *     for (;;) {
 *         DnFrame *frame = dn_frame_begin();
 *         while (dn_frame_tick(frame))
 *             step_the_game();
 *         draw_the_game(frame);
 *         dn_frame_end(frame);
 *     }
 *
 * VDP1 draws one frame while the CPUs build the next. A frame that is late is never cut off: the
 * one before stays on the screen, and the simulation takes more steps to catch up.
 */
#pragma once

#include <dn/fixed.h>
#include <dn/result.h>
#include <dn/screen.h>
#include <stdbool.h>

/** The values count fields. */
typedef enum DnFrameRate {
    DN_60_FPS = 1, /* 50 on PAL. */
    DN_30_FPS = 2, /* 25 on PAL. */
    DN_20_FPS = 3, /* 16.7 on PAL. */
} DnFrameRate;

typedef struct DnConfig {
    DnFrameRate frame_rate;    /* The most that is shown. 0: DN_60_FPS. */
    uint16_t ticks_per_second; /* Simulation steps, up to 240, on PAL as on NTSC. 0: 60. */
    /* Bytes in dn_arena_frame(). Drawing a mesh takes 160; a large one 64 more for each part. 0: 48
     * KiB.
     */
    uint32_t frame_arena_size;
    /*
     * 320 or 352, or twice that for high resolution. 0: 320. At 352 and 704 the CPUs and VDP1 run a
     * fifteenth quicker, and dn_init() clears DN_LOW_RAM variables and spoils the rest of low RAM.
     */
    uint16_t screen_width;
    /* 224, 240 or 256, or twice that, interlaced. NTSC shows 240 for 256. 0: 224. */
    uint16_t screen_height;
} DnConfig;

/** Call once, first. NULL takes every default. Returns DN_OK, DN_ERR_ARGUMENT or DN_ERR_NO_RAM. */
DnResult dn_init(const DnConfig *config);

typedef struct DnFrame DnFrame;

/** Waits until it is time to build a frame, and empties the frame arena. */
DnFrame *dn_frame_begin(void);

/**
 * True once for each simulation step that is due, after reading the pads for that step. A stall of
 * more than a fifth of a second, such as a load, is not made up for.
 */
bool dn_frame_tick(DnFrame *frame);

/**
 * Where this frame lies between the last step but one (0) and the last (DN_FIXED_ONE). Interpolate
 * positions by it, and motion is smooth at any frame rate, PAL's included.
 */
DnFixed dn_frame_blend(const DnFrame *frame);

/** Seconds from the previous frame to this one, for effects that are no part of the simulation. */
DnFixed dn_frame_seconds(const DnFrame *frame);

/** Frames begun before this one. */
uint32_t dn_frame_number(const DnFrame *frame);

/**
 * Optional: sets the slave to draw what the views hold, while the master does something else, such
 * as the next steps. Nothing more may be drawn in 3D in this frame; sprites and text still may.
 */
void dn_frame_start_drawing(DnFrame *frame);

/**
 * Does the frame's drawing on both CPUs and hands the list to VDP1. Until it returns, keep every
 * mesh that was drawn as it is.
 */
void dn_frame_end(DnFrame *frame);

/** Waits until every ended frame is on the screen. VDP1 then uses none of its memory. */
void dn_frame_flush(void);

/** Takes effect with the next frame that ends. */
void dn_frame_set_rate(DnFrameRate rate);

int dn_ticks_per_second(void);

/** 60, or 50 on PAL. */
int dn_fields_per_second(void);

/** Cycles are the SH-2's, and leave out waiting. */
typedef struct DnFrameStats {
    uint32_t number; /* As dn_frame_number. */
    uint32_t fields; /* How long the frame before stayed up; more than the rate if this was late. */
    uint32_t quads;  /* Drawing commands in the list, without the engine's own. */
    uint32_t dropped; /* Left out, farthest first, for want of room in the list or frame arena. */
    uint32_t list_bytes, list_capacity;
    uint32_t master_cycles, slave_cycles, vdp1_cycles;
    /* What the rate allows each CPU, and VDP1, which must wait out the list's transfer and the
     * vertical blank. */
    uint32_t cpu_budget, vdp1_budget;
} DnFrameStats;

#define DN_FRAME_HISTORY 8

/**
 * The frame on the screen (`age` 0) or one before it, below DN_FRAME_HISTORY. While frame n is
 * built, that is frame n - 2. All zero if there is no such frame.
 */
DnFrameStats dn_frame_stats(int age);

/** Of the last frame ended, which may not be drawn yet: ignore its `vdp1_cycles` and `fields`. */
DnFrameStats dn_frame_stats_early(void);

/** Draws bars for the master (red), the slave (green) and VDP1 (blue) over every frame. */
void dn_show_timing_bars(bool show);

/**
 * Adds a column to `dione run --stats`, and sets it for this frame and those after. There is room
 * for 8 names; more are ignored.
 */
void dn_frame_count(DnFrame *frame, const char *name, int32_t value);
