/* dn/billboard.h: flat things among a view's meshes: pictures and shadows. Master SH-2 only. */
#pragma once

#include <dn/vdp1.h>

/** A picture that faces the camera. */
typedef struct DnBillboard {
    DnVec3 position;          /* Of its centre, or its foot if `standing`. */
    DnFixed width, height;    /* Metres. A height of 0 keeps the texture's proportions. */
    const DnTexture *texture; /* NULL: a round spot. */
    /* DN_RGB: the spot's colour, or added to an RGB texture as light is. 0: no change. */
    uint16_t colour;
    uint16_t mode; /* DN_MODE_ bits to add, such as DN_MODE_CHECKERBOARD. */
    DnAngle spin;  /* Clockwise, about `position`. */
    bool standing;
    bool flipped;       /* Left for right. */
    DnFixed depth_bias; /* Metres by which it sorts nearer than it is. */
} DnBillboard;

/** Nothing is retained. Close to the camera it stops growing, at 400 pixels. */
void dn_billboard_draw(DnView *view, const DnBillboard *billboard);

/** Up to 32 like pictures that lie together, such as a row of coins. */
typedef struct DnBillboards {
    const DnVec3 *positions; /* Of their centres. Read until dn_frame_end returns. */
    uint32_t shown;          /* Bit n is set to draw the one at positions[n]. */
    const DnTexture *texture;
    DnFixed width; /* Metres. */
    /* A sphere round the positions. A level puts all where the nearest goes: keep it small. */
    DnVec3 centre;
    DnFixed radius;
} DnBillboards;

/** Sets the sphere from the positions that are shown. */
void dn_billboards_enclose(DnBillboards *batch);

/** Far cheaper than drawing them one by one. `batch` is copied, but its texture is retained. */
void dn_billboards_draw(DnView *view, const DnBillboards *batch);

/** What a shadow falls on. The Saturn darkens each in a different way. */
typedef enum DnGround {
    DN_GROUND_RGB_OR_VDP2, /* Whichever of the next two is there, pixel by pixel. */
    DN_GROUND_RGB,         /* RGB polygons, such as a level's or any lit mesh: VDP1 halves them. */
    DN_GROUND_VDP2,        /* The floor or another background layer: VDP2 halves it. */
    DN_GROUND_ANY,         /* Palette polygons too: every other pixel is black. */
} DnGround;

typedef struct DnShadow {
    DnVec3 position; /* On the ground, which is taken to be level. */
    DnFixed radius;  /* Metres. */
    DnGround ground;
} DnShadow;

/**
 * Draws a round shadow, sorted just behind whatever stands on it. Where the ground is a mesh, give
 * that a negative depth_bias of half its largest quad, so that it never sorts in front.
 */
void dn_shadow_draw(DnView *view, const DnShadow *shadow);
