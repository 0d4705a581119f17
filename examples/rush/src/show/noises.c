#include "show.h"

#include "assets.h"

#define PLAYER_PAN DN_FIX(0.4)
#define RUN_SECONDS DN_FIX(0.5) /* Between gems, for the notes to go on rising. */

/* A row of gems plays a major scale. */
static DnFixed gem_pitch(int player)
{
    static const DnFixed scale[] = { DN_FIX(1),     DN_FIX(1.122), DN_FIX(1.26),  DN_FIX(1.335),
                                     DN_FIX(1.498), DN_FIX(1.682), DN_FIX(1.888), DN_FIX(2) };
    static uint32_t last_times[MOST_HEROES];
    static int notes[MOST_HEROES];
    bool goes_on = show_time - last_times[player] < RUN_SECONDS;
    notes[player] = goes_on ? (notes[player] + 1) & 7 : 0;
    last_times[player] = show_time;
    return scale[notes[player]];
}

void noises_cue(const Cue *cue, const Game *game)
{
    static const DnAssetId sounds[CUE_KINDS] = {
        [CUE_JUMP] = ASSET_SFX_JUMP,     [CUE_LAND] = ASSET_SFX_LAND,
        [CUE_SKID] = ASSET_SFX_SKID,     [CUE_DASH] = ASSET_SFX_DASH,
        [CUE_BOOST] = ASSET_SFX_BOOST,   [CUE_SPRING] = ASSET_SFX_SPRING,
        [CUE_GEM] = ASSET_SFX_GEM,       [CUE_SCATTER] = ASSET_SFX_SCATTER,
        [CUE_HURT] = ASSET_SFX_HURT,     [CUE_FALL] = ASSET_SFX_FALL,
        [CUE_POP] = ASSET_SFX_POP,       [CUE_CRATE] = ASSET_SFX_CRATE,
        [CUE_SWITCH] = ASSET_SFX_SWITCH, [CUE_CHECKPOINT] = ASSET_SFX_CHECKPOINT,
        [CUE_DOOR] = ASSET_SFX_DOOR,     [CUE_RELIC] = ASSET_SFX_RELIC,
        [CUE_LIFE] = ASSET_SFX_LIFE,     [CUE_COUNT] = ASSET_SFX_COUNT,
        [CUE_GO] = ASSET_SFX_GO,         [CUE_GOAL] = ASSET_SFX_GOAL,
    };
    DnSoundDesc desc = { .restart = cue->kind != CUE_GEM };
    if (cue->kind == CUE_GEM)
        desc.pitch = gem_pitch(cue->player);
    if (game->hero_count > 1 && cue->kind != CUE_COUNT && cue->kind != CUE_GO)
        desc.pan = cue->player ? PLAYER_PAN : -PLAYER_PAN;
    dn_sound_play(sounds[cue->kind], &desc, NULL);
}
