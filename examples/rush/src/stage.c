#include "stage.h"

#include "assets.h"
#include "screens/screens.h"

#define SOLO_DISTANCE DN_FIX(50)
#define SPLIT_DISTANCE DN_FIX(36)
#define LEAST_DISTANCE DN_FIX(25)
#define PORTRAIT_DISTANCE DN_FIX(2.6)
#define PORTRAIT_SWING DN_DEGREES(22)

_Static_assert((int)LEVEL1_SURFACE_HOT == GROUND_HOT && (int)LEVEL1_SURFACE_ICE == GROUND_ICE,
               "as the rules number them");

static const struct {
    const char *title;
    DnSceneId scene;
    DnAssetId level, music, solo_run, race_run;
} levels[LEVELS] = {
    { "Windmill Coast", SCENE_ONE, ASSET_LEVEL1, ASSET_MUSIC1, ASSET_SOLO1, ASSET_RACE1 },
    { "Ember Works", SCENE_TWO, ASSET_LEVEL2, ASSET_MUSIC2, ASSET_SOLO2, ASSET_RACE2 },
    { "Lantern Heights", SCENE_THREE, ASSET_LEVEL3, ASSET_MUSIC3, ASSET_SOLO3, ASSET_RACE3 },
};

Options options = { .frame_rate = DN_60_FPS };
Stage stage;

static DnArenaMark before_game;

const char *level_title(int number)
{
    return levels[number].title;
}

void stage_apply_options(void)
{
    bool is_split = stage.game.hero_count > 1;
    DnLevelSettings *settings = dn_level_settings(stage.level);
    settings->emulator_pace = true;
    settings->least_distance = LEAST_DISTANCE;
    settings->style = options.view < DN_LEVEL_STYLE_COUNT ? options.view : DN_LEVEL_NORMAL;
    dn_show_timing_bars(options.view == DN_LEVEL_STYLE_COUNT);
    dn_frame_set_rate(dn_max(options.frame_rate, is_split ? DN_30_FPS : DN_60_FPS));
    stage.sight = (Sight){ is_split ? SPLIT_DISTANCE : SOLO_DISTANCE, options.fisheye };
}

void stage_load(int number, bool shows_card)
{
    if (shows_card)
        loading_run(levels[number].scene, number);
    else
        DN_CHECK(dn_scene_load(levels[number].scene));
    DN_CHECK(dn_level_open(levels[number].level, &stage.level));
    before_game = dn_arena_mark(dn_arena_scene(DN_RAM_HIGH));
}

void stage_start(int number, Mode mode, int lives)
{
    DnArena *arena = dn_arena_scene(DN_RAM_HIGH);
    if (dn_scene_current() != levels[number].scene)
        stage_load(number, true);
    dn_arena_rewind(arena, before_game);
    stage.number = number;
    DN_CHECK(game_start(&stage.game, stage.level, mode, lives, arena));
    show_start(&stage.game);
    stage_apply_options();
}

void stage_start_replay(int number, Mode mode)
{
    stage_start(number, mode, FIRST_LIVES);
    const void *run;
    uint32_t size;
    DN_CHECK(dn_data_find(mode == MODE_ALONE ? levels[number].solo_run : levels[number].race_run,
                          &run, &size));
    DN_CHECK(dn_replay_start(run, size));
}

void stage_play_music(void)
{
    DN_CHECK(dn_music_play(levels[stage.number].music, &(DnMusicDesc){ .loop = true }));
}

void stage_step(void)
{
    if (stage.game.outcome == OUTCOME_OPEN)
        game_step(&stage.game, (const DnPad *[]){ dn_pad(DN_PORT_1), dn_pad(DN_PORT_2) });
}

/* The level comes first, since the slave starts on it at once. */
void stage_draw(DnFrame *frame, bool running)
{
    Game *game = &stage.game;
    DnFixed blend = running ? stage.blend : DN_FIXED_ONE;
    show_lamps(game, stage.level);
    for (int player = 0; player < game->hero_count; player++) {
        DnCamera camera = show_camera(game, player, stage.sight, blend);
        DnView *view = show_level(frame, stage.level, &camera);
        if (running && player == 0)
            show_advance(game, dn_frame_seconds(frame));
        show_things(view, game, player, blend);
        hud_draw(view, game, player);
    }
}

void stage_draw_portrait(DnFrame *frame, DnAngle aside)
{
    Game *game = &stage.game;
    int player = game->mode == MODE_ALONE ? 0 : game_leader(game);
    const Hero *hero = &game->heroes[player];
    game->cue_count = 0;
    show_lamps(game, stage.level);

    /* One who has won has turned round. */
    DnAngle front = hero->sprinter.heading + (hero->state == HERO_FINISHED ? DN_HALF_TURN : 0);
    front += dn_fixed_mul(dn_sin((DnAngle)(show_time / 16)), PORTRAIT_SWING);
    DnVec3 centre = hero->sprinter.body.centre;
    DnCamera camera = { raised(moved(centre, facing(front), PORTRAIT_DISTANCE), DN_FIX(0.35)),
                        (DnAngle)(front + DN_HALF_TURN + aside), DN_DEGREES(1),
                        .far = stage.sight.distance, .fisheye = stage.sight.fisheye };
    DnView *view = show_level(frame, stage.level, &camera);
    show_advance(game, dn_frame_seconds(frame));
    show_things(view, game, player, DN_FIXED_ONE);
}
