/* A level as every later stage reads it: upright, in metres, near the origin, sorted by role. */
#pragma once

#include "base/option.h"
#include "compile/rays.h"

#define LEVEL_EYE_HEIGHT 1.6F

/* Bits of Polygon.tag. Later stages may use the bits from ROLE_BITS up. */
enum {
    ROLE_DRAWN = 1,
    ROLE_SOLID = 2,
    ROLE_SKY = 4,
    ROLE_TRIGGER = 8,
    ROLE_ENTITY = 16,
    ROLE_BITS = 5,
};

/* A camera or an entity. Yaw 0 looks along -z and grows to the left; pitch grows upwards. */
typedef struct Pose {
    Vec3 position;
    float yaw, pitch; /* Radians. */
} Pose;

typedef struct Entity {
    char *name;         /* The object's or material's, as in the file. */
    char *type;         /* Lower case, without prefix or number: "ent_Ring.004" is a "ring". */
    Pose pose;          /* The object's origin, or the middle of a marker's faces. */
    Box bounds;         /* Of its faces; a point if it has none. */
    bool is_trigger;    /* `bounds` is then the volume. */
    json_t *properties; /* An object of numbers, booleans, strings and arrays; never NULL. */
} Entity;

/* A level sheet far larger than the rest of the level, for VDP2's endless floor. */
typedef struct GroundPlane {
    GArray *polygons; /* Polygon, whole; empty if the level has no such sheet. */
    float height;
    guint material;
} GroundPlane;

typedef struct LevelSource {
    /*
     * Its polygons are the drawn ones alone, never none, and its bounds are theirs. Of the ground
     * plane it holds the part near the level. Nodes and lights are in metres too.
     */
    Scene *scene;
    Rays *rays;        /* Over scene->polygons. */
    GArray *invisible; /* Polygon: solid but not drawn. */
    GArray *sky;       /* Polygon: named as sky, or found to be a sky box. */
    GroundPlane ground;
    GArray *entities;    /* Entity, in the file's order. */
    Box region;          /* Where a player would go: the bounds without backdrops. */
    float scale;         /* Metres to one of the file's units. */
    Transform from_file; /* From the file's coordinates to these. */
    GPtrArray *notes;    /* char *: what was guessed, for the build's report. */
} LevelSource;

/* scale, up, texture, and the name rules. */
extern const OptionSpec level_source_options[];

/* Reads a model file. `options` knows level_source_options, or is NULL for the defaults. */
LevelSource *level_source_load(const char *path, const Options *options, GError **error);

/* The same from a scene in memory, which it takes over even if it fails. */
LevelSource *level_source_new(Scene *scene, const Options *options, GError **error);

void level_source_free(LevelSource *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LevelSource, level_source_free)

/* --camera's five numbers: X, Y, Z in the file's coordinates, then yaw and pitch in degrees. */
Pose level_source_camera(const LevelSource *source, const double numbers[5]);

static inline Vec3 pose_forward(Pose pose)
{
    float level = cosf(pose.pitch);
    return vec3(-sinf(pose.yaw) * level, sinf(pose.pitch), -cosf(pose.yaw) * level);
}
