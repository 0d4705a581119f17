/* Something placed in a 2D world. Units are pixels; +y is down. */
#pragma once

#include <glib.h>
#include <jansson.h>

/* In the order of DnShape. */
typedef enum Entity2Shape {
    ENTITY2_POINT,
    ENTITY2_RECTANGLE,
    ENTITY2_ELLIPSE,
    ENTITY2_POLYGON,
    ENTITY2_POLYLINE,
    ENTITY2_TILE,
    ENTITY2_TEXT,
} Entity2Shape;

/* Any pointer may be NULL. */
typedef struct Entity2 {
    char *type, *name, *layer;
    Entity2Shape shape;
    double position[2];
    double rotation;       /* Degrees, clockwise. */
    double min[2], max[2]; /* Its bounds. */
    gboolean flipped;
    GArray *points;     /* Of double[2], in the world. */
    json_t *properties; /* An object of numbers, booleans, strings and arrays of them. */
} Entity2;

/* An empty array that owns all that its Entity2s point to. */
GArray *entity2_array_new(void);
