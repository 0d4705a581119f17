#include "show.h"

#define WHOLE_VIEW DN_DEGREES(74)
#define HALF_VIEW DN_DEGREES(92)
#define FISHEYE_WIDENING DN_DEGREES(24)
#define SPEED_WIDENING DN_DEGREES(10) /* At full boost. */
#define WIDENING_RATE DN_FIX(5)
#define GLOW_RADIUS DN_FIX(4.5)

enum { MOST_LIT = 2 }; /* For each player: every lamp costs at each vertex that it reaches. */

uint32_t show_time;

static DnFixed widenings[MOST_HEROES];

void show_init(void)
{
    looks_init();
}

void show_start(const Game *game)
{
    figures_start(game);
    effects_start();
    for (int i = 0; i < MOST_HEROES; i++)
        widenings[i] = 0;
}

void show_advance(Game *game, DnFixed seconds)
{
    show_time += (uint32_t)seconds;
    for (int i = 0; i < game->cue_count; i++) {
        effects_cue(&game->cues[i], game);
        noises_cue(&game->cues[i], game);
    }
    game->cue_count = 0;
    for (int i = 0; i < game->hero_count; i++) {
        const Hero *hero = &game->heroes[i];
        figure_advance(hero, game, seconds);
        effects_trail(hero, seconds);
        bool is_fast =
            hero->sprinter.speed > HERO_TOP_SPEED + DN_FIX(3) && hero->sprinter.on_ground;
        widenings[i] = dn_fixed_lerp(widenings[i], is_fast ? SPEED_WIDENING : 0,
                                     dn_min(dn_fixed_mul(WIDENING_RATE, seconds), DN_FIXED_ONE));
    }
    looks_advance(seconds);
    effects_advance(seconds);
}

DnCamera show_camera(const Game *game, int player, Sight sight, DnFixed blend)
{
    DnCamera camera = { .fov = WHOLE_VIEW, .far = sight.distance, .fisheye = sight.fisheye };
    if (game->hero_count > 1) {
        const int16_t height = DN_SCREEN_HEIGHT / 2;
        camera.viewport = (DnViewport){ 0, (int16_t)(player * height), DN_SCREEN_WIDTH, height };
        camera.fov = HALF_VIEW;
    }
    camera.fov += widenings[player] + (sight.fisheye ? FISHEYE_WIDENING : 0);
    dn_follow_aim(&game->heroes[player].follow, blend, &camera);
    return camera;
}

void show_lamps(const Game *game, DnLevel *level)
{
    DnLamp *lamps = dn_level_settings(level)->lamps;
    int count = 0;
    for (int i = 0; i < game->hero_count; i++)
        if (game->heroes[i].invincible)
            lamps[count++] =
                (DnLamp){ game->heroes[i].sprinter.body.centre, GLOW_RADIUS, DN_RGB(13, 10, 3) };
    for (int i = 0; i < game->lamp_count && count < MOST_LIT * game->hero_count; i++)
        lamps[count++] = game->lamps[i];
    while (count < MOST_LIT * MOST_HEROES)
        lamps[count++].radius = 0;
}

/* Models are lit mostly from the camera, or a hero who ran at the sun would be a silhouette. */
DnView *show_level(DnFrame *frame, DnLevel *level, const DnCamera *camera)
{
    DnVec3 way = moved(dn_level_sunlight(level), facing(camera->yaw), DN_FIX(1.3));
    dn_light_set(&(DnLight){ way, DN_RGB(20, 19, 17), DN_RGB(10, 10, 13), DN_FIX(0.3) });
    return dn_level_draw(frame, level, camera);
}

void show_things(DnView *view, const Game *game, int player, DnFixed blend)
{
    for (int i = 0; i < game->hero_count; i++)
        figure_draw(view, &game->heroes[i], blend);
    dn_actors_draw(game->actors, view, blend);
    looks_draw_gems(view, game, player);
    effects_draw(view);
}

Picture picture_find(DnAssetId asset)
{
    Picture picture;
    DN_CHECK(dn_texture_find(asset, &picture.frames, &picture.count));
    return picture;
}

/* Every picture here has a power of two of frames. */
const DnTexture *picture_frame(Picture picture, int frames_a_second)
{
    return &picture.frames[(show_time * (uint32_t)frames_a_second >> 16) & (picture.count - 1U)];
}
