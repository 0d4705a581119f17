/*
 * The decorated level, kept at full size and at each half of that. Only cells that are both seen
 * and out of date are decorated again, so an edit costs what it changes.
 */
#pragma once

#include "studio/view.h"
#include "terrain/decor.h"

#include <cairo.h>

typedef struct Picture Picture;

Picture *picture_new(int width, int height);
void picture_free(Picture *picture);

void picture_spoil(Picture *picture, Area area);

/* Brings the view up to date, or returns false once `patience` microseconds have passed. */
bool picture_refresh(Picture *picture, const Decor *decor, const View *view, gint64 patience);

void picture_paint(const Picture *picture, cairo_t *cairo, const View *view);

/* A copy for Cairo of an image whose pixels are each solid or clear. */
cairo_surface_t *surface_from_image(const Image *image);
