#include "studio/trial.h"

#include "studio/markers.h"
#include "terrain/pack.h"

#include <dn/screen.h>

enum { STEPS_A_SECOND = 60, STEP_TIME = G_USEC_PER_SEC / STEPS_A_SECOND, MOST_STEPS_OWED = 8 };

static const DnTerrain *terrain_of(const Trial *trial)
{
    return (const DnTerrain *)trial->terrain->data;
}

static float to_float(DnFixed value)
{
    return (float)value / DN_FIXED_ONE;
}

Trial *trial_new(const TerrainLevel *level, const Vec2 *feet, const char *path, GError **error)
{
    GByteArray *terrain = terrain_pack(level, path, error);
    if (!terrain)
        return NULL;
    Trial *trial = g_new0(Trial, 1);
    trial->terrain = terrain;
    trial->start = feet ? dn_vec2_from_ints(CLAMP((int)feet->x, 0, level->width),
                                            CLAMP((int)feet->y, 0, level->height))
                        : dn_terrain_start(terrain_of(trial));
    trial->hero = dn_dasher_make(trial->start, DN_DASHER_RADIUS);
    return trial;
}

static void forget_backdrops(Trial *trial)
{
    for (int i = 0; i < PROFILE_MAX_BACKDROPS; i++)
        g_clear_pointer(&trial->backdrops[i], cairo_surface_destroy);
}

void trial_free(Trial *trial)
{
    forget_backdrops(trial);
    g_byte_array_unref(trial->terrain);
    g_free(trial);
}

void trial_advance(Trial *trial, gint64 microseconds)
{
    DnDasher *hero = &trial->hero;
    trial->owed = MIN(trial->owed + microseconds, MOST_STEPS_OWED * STEP_TIME);
    for (; trial->owed >= STEP_TIME; trial->owed -= STEP_TIME) {
        dn_dasher_step(hero, terrain_of(trial), trial->input, DN_FIX(1.0 / STEPS_A_SECOND));
        DnFixed speed = hero->on_ground ? hero->speed : hero->velocity.x;
        trial->spin += (double)speed / hero->radius / STEPS_A_SECOND / 2;
        if (hero->events & DN_DASHER_FELL)
            *hero = dn_dasher_make(trial->start, DN_DASHER_RADIUS);
    }
}

static void paint_backdrops(Trial *trial, const Art *art, cairo_t *cairo, Vec2 camera,
                            int level_height)
{
    if (trial->profiles != art->profiles)
        forget_backdrops(trial);
    trial->profiles = art->profiles;
    const Backdrop *backdrop;
    for (guint i = 0; (backdrop = profile_backdrop(art->profile, i)); i++) {
        if (!trial->backdrops[i])
            trial->backdrops[i] = surface_from_image(backdrop->picture);
        double top = -floor(camera.y * backdrop_rise(backdrop, level_height));
        cairo_set_source_surface(cairo, trial->backdrops[i], -floor(camera.x * backdrop->speed),
                                 top);
        cairo_pattern_set_extend(cairo_get_source(cairo), CAIRO_EXTEND_REPEAT);
        cairo_rectangle(cairo, 0, top, DN_SCREEN_WIDTH, backdrop->picture->height);
        cairo_fill(cairo);
    }
}

static void paint_screen(Trial *trial, const TerrainLevel *level, const Art *art, cairo_t *cairo)
{
    const DnDasher *hero = &trial->hero;
    DnVec2 centre = dn_dasher_centre(hero, (DnFixed)(trial->owed * DN_FIXED_ONE / STEP_TIME));
    DnCamera2 camera =
        dn_camera2_centred(centre, dn_vec2_from_ints(DN_SCREEN_WIDTH, DN_SCREEN_HEIGHT),
                           dn_terrain_bounds(terrain_of(trial)));
    View view = { DN_SCREEN_WIDTH, DN_SCREEN_HEIGHT, dn_fixed_floor(camera.position.x),
                  dn_fixed_floor(camera.position.y), 1 };
    paint_with(cairo, profile_sky(art->profile));
    cairo_paint(cairo);
    paint_backdrops(trial, art, cairo, (Vec2){ (float)view.left, (float)view.top }, level->height);
    picture_refresh(art->picture, art->decor, &view, G_MAXINT64);
    picture_paint(art->picture, cairo, &view);
    for (guint i = 0; i < level->objects->len; i++) {
        const TerrainObject *object = level->objects->pdata[i];
        if (!object_is(object, "start") && !object_is(object, "switch"))
            marker_paint(cairo, &view, object, false);
    }
    DnVec2 at = dn_camera2_to_screen(camera, centre);
    cairo_translate(cairo, to_float(at.x), to_float(at.y));
    cairo_rotate(cairo, hero->rolling ? trial->spin : hero->angle * 2 * G_PI / DN_FIXED_ONE);
    cairo_scale(cairo, hero->facing_left ? -1 : 1, 1);
    marker_paint_hero(cairo);
}

void trial_paint(Trial *trial, const TerrainLevel *level, const Art *art, cairo_t *cairo,
                 const View *canvas)
{
    cairo_surface_t *screen =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, DN_SCREEN_WIDTH, DN_SCREEN_HEIGHT);
    cairo_t *console = cairo_create(screen);
    paint_screen(trial, level, art, console);
    cairo_destroy(console);

    int scale = MAX(MIN(canvas->width / DN_SCREEN_WIDTH, canvas->height / DN_SCREEN_HEIGHT), 1);
    int left = (canvas->width - scale * DN_SCREEN_WIDTH) / 2;
    int top = (canvas->height - scale * DN_SCREEN_HEIGHT) / 2;
    cairo_save(cairo);
    cairo_translate(cairo, left, top);
    cairo_scale(cairo, scale, scale);
    cairo_set_source_surface(cairo, screen, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
    cairo_restore(cairo);
    cairo_surface_destroy(screen);
}
