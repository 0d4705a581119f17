/*
 * Holds the frame rate. No hardware: it runs on the host too.
 *
 * The CPUs' time follows the count of faces, which is known before they are drawn: so it learns an
 * allowance of faces, which no frame exceeds. VDP1's time follows what fills the screen, and is
 * only known afterwards: so it steers by it. Either way, detail gives way first and distance
 * second.
 */
#pragma once

#include <dn/view.h>

/* The last resorts, while what is near fills VDP1's time by itself. */
typedef enum DnThrift {
    DN_THRIFT_NONE,
    DN_THRIFT_FLAT_LIGHT,
    DN_THRIFT_UTMOST, /* Also no lamps, the next smaller mipmaps, and squared slivers. */
} DnThrift;

typedef struct DnGovernor {
    /* Costs count faces, roughly: see dn_level_draw(). */
    int32_t allowance;
    int32_t spent[DN_FRAME_HISTORY]; /* By frame number. */
    uint32_t frame;
    DnThrift thrift;
    int settling; /* Frames before the thrift may change again. */
    int strain;   /* Frames for which the CPUs are still held to be nearly out of time. */
    int32_t shown_spent;
    DnFixed vdp1_load; /* Of the last frame shown, as a share of its budget. */

    int views, views_before; /* Drawn in this frame so far, and in the one before. */
    DnFixed detail[DN_MAX_VIEWS];
    DnFixed distance[DN_MAX_VIEWS]; /* Metres. */
} DnGovernor;

DnGovernor dn_governor_make(void);

/*
 * Begins a view of a frame that lasts `fields`, and returns its number. The CPUs' times come from
 * the last frame `built`, and VDP1's from the last one `shown`.
 */
int dn_governor_begin(DnGovernor *governor, uint32_t frame, int fields, const DnFrameStats *built,
                      const DnFrameStats *shown);

/* What one view may spend. */
int32_t dn_governor_share(const DnGovernor *governor);

/* For DnView.coarseness: above 1 only while the level's own detail has run out. */
DnFixed dn_governor_coarseness(const DnGovernor *governor, int view);

/* What a view wanted to spend and did. Distances are metres. */
typedef struct DnSpending {
    int32_t wanted, spent;
    DnFixed detail, distance, least_distance, most_distance;
    DnFixed deepest;          /* Of what it drew. */
    bool limited_by_distance; /* Something lay beyond it. */
} DnSpending;

/* A lower detail, for a view that wants far more than its share; or 0 if it should cut distance. */
DnFixed dn_governor_second_try(const DnGovernor *governor, const DnSpending *spending);

/* Sets the view's detail and distance for the next frame. */
void dn_governor_end(DnGovernor *governor, int view, const DnSpending *spending);
