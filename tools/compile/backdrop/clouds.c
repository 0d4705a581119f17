#include "compile/backdrop/clouds.h"

#include "compile/backdrop/sky.h"

enum { OCTAVES = 5 };

static float smooth_step(float from, float to, float value)
{
    float t = CLAMP((value - from) / (to - from), 0, 1);
    return t * t * (3 - 2 * t);
}

static float lattice(int x, int y, guint32 seed)
{
    guint32 hash = (guint32)x * 0x9E3779B1U + (guint32)y * 0x85EBCA77U + seed * 0xC2B2AE3DU;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    hash = (hash ^ hash >> 12) * 0x297A2D39U;
    return (float)(hash >> 8) / (1 << 24);
}

static float noise(Vec2 at, guint32 seed)
{
    int x = (int)floorf(at.x);
    int y = (int)floorf(at.y);
    float s = smooth_step(0, 1, at.x - (float)x);
    float t = smooth_step(0, 1, at.y - (float)y);
    float upper = lattice(x, y, seed) * (1 - s) + lattice(x + 1, y, seed) * s;
    float lower = lattice(x, y + 1, seed) * (1 - s) + lattice(x + 1, y + 1, seed) * s;
    return upper * (1 - t) + lower * t;
}

/* How thick the cloud is, around 0.5, where `direction` meets a gently domed layer. */
static float thickness(Vec3 direction, guint32 seed)
{
    float reach = 2.6F / (direction.y + 0.22F);
    Vec2 at = { direction.x * reach, direction.z * reach };
    float sum = 0.5F;
    float weight = 0.55F;
    for (guint32 octave = 0; octave < OCTAVES; octave++) {
        sum += weight * (noise(at, seed * OCTAVES + octave) - 0.5F);
        weight *= 0.52F;
        /* Turning each octave hides the lattice. */
        at = (Vec2){ 1.7F * at.x - 1.2F * at.y + 5, 1.2F * at.x + 1.7F * at.y };
    }
    return sum;
}

static Colour sky_at(Vec3 direction, const Weather *weather)
{
    if (direction.y <= 0)
        return weather->haze;
    Colour clear = colour_lerp(weather->zenith, weather->haze, expf(-3.4F * direction.y));
    if (weather->cover <= 0)
        return clear;

    float edge = 0.76F - 0.52F * weather->cover;
    float here = thickness(direction, weather->seed);
    /* Cloud that thickens just above a point shades it, so tops are bright and bases dark. */
    float above = thickness(vec3_normalize(vec3_add(direction, vec3(0, 0.025F, 0))), weather->seed);
    float shade = smooth_step(-0.09F, 0.2F, above - here + 0.5F * (here - edge - 0.06F));

    /* Clouds are as bright as the sky that lights them, so a night sky stays dark. */
    Colour haze = weather->haze;
    float glow = MIN(1.15F * MAX(haze.r, MAX(haze.g, haze.b)), 1);
    Colour lit = colour_lerp(haze, (Colour){ glow, glow, glow, 1 }, 0.8F);
    Colour dark =
        colour_mul(colour_lerp(haze, weather->zenith, 0.25F), (Colour){ 0.86F, 0.84F, 0.86F, 1 });
    float opacity = smooth_step(edge, edge + 0.11F, here) * smooth_step(0.01F, 0.2F, direction.y);
    return colour_lerp(clear, colour_lerp(lit, dark, shade), opacity);
}

void clouds_paint(Image *panorama, const Weather *weather)
{
    for (int y = 0; y < panorama->height; y++) {
        for (int x = 0; x < panorama->width; x++) {
            Vec3 direction = panorama_direction(((float)x + 0.5F) / (float)panorama->width,
                                                ((float)y + 0.5F) / (float)panorama->height);
            panorama->pixels[y * panorama->width + x] = colour_to_rgba(sky_at(direction, weather));
        }
    }
}
