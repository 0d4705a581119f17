/* Which part of a level the canvas shows. "Screen" is the canvas's own pixels. */
#pragma once

#include "base/vec2.h"
#include "terrain/geometry.h"

typedef struct View {
    int width, height;
    int left, top; /* The screen's corner, in the level as it is when zoomed. */
    float zoom;
} View;

static inline Vec2 view_to_level(const View *view, Vec2 screen)
{
    return (Vec2){ (screen.x + (float)view->left) / view->zoom,
                   (screen.y + (float)view->top) / view->zoom };
}

static inline Vec2 view_to_screen(const View *view, Vec2 at)
{
    return (Vec2){ at.x * view->zoom - (float)view->left, at.y * view->zoom - (float)view->top };
}

static inline Vec2 view_middle(const View *view)
{
    return (Vec2){ (float)view->width / 2, (float)view->height / 2 };
}

Area view_area(const View *view);

/* Moves the view by so many screen pixels, as far as a level could reach. */
void view_pan(View *view, Vec2 by);
void view_centre(View *view, Vec2 at);

/* The next zoom of the usual series, inwards for a `way` of 1 and outwards for -1. */
float view_next_zoom(const View *view, int way);

/* Keeps what is under `screen` there. */
void view_set_zoom(View *view, float zoom, Vec2 screen);
void view_fit(View *view, Area area);
