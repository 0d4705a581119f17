/* The level viewer's camera, in floating point. */
#pragma once

#include "compile/level/source.h"

enum { SCREEN_WIDTH = 320, SCREEN_HEIGHT = 224, SCREEN_PIXELS = SCREEN_WIDTH * SCREEN_HEIGHT };

#define FOCAL_LENGTH 229.0F /* Pixels, for the default 70 degrees. */
#define NEAR_PLANE 0.1F

typedef struct Camera {
    Vec3 eye, right, down, forward;
} Camera;

static inline Camera camera_from_pose(Pose pose)
{
    Vec3 forward = pose_forward(pose), right = vec3(cosf(pose.yaw), 0, -sinf(pose.yaw));
    return (Camera){ pose.position, right, vec3_cross(forward, right), forward };
}

static inline float camera_depth(const Camera *camera, Vec3 point)
{
    return vec3_dot(vec3_sub(point, camera->eye), camera->forward);
}

/* Pixel (x, y) has its middle at (x + 0.5, y + 0.5). The point is in front of the eye. */
static inline Vec2 camera_project(const Camera *camera, Vec3 point)
{
    Vec3 offset = vec3_sub(point, camera->eye);
    float scale = FOCAL_LENGTH / vec3_dot(offset, camera->forward);
    return (Vec2){ SCREEN_WIDTH / 2.0F + vec3_dot(offset, camera->right) * scale,
                   SCREEN_HEIGHT / 2.0F + vec3_dot(offset, camera->down) * scale };
}

static inline Ray camera_ray(const Camera *camera, Vec2 at)
{
    Vec3 way = vec3_add(vec3_scale(camera->right, at.x - SCREEN_WIDTH / 2.0F),
                        vec3_scale(camera->down, at.y - SCREEN_HEIGHT / 2.0F));
    way = vec3_normalize(vec3_add(way, vec3_scale(camera->forward, FOCAL_LENGTH)));
    return (Ray){ camera->eye, way, .far = INFINITY, .skip_backs = true };
}
