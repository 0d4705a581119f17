/* Draws the things and the gems. */
#include "show.h"

#include "assets.h"

#include <string.h>

#define GEM_WIDTH DN_FIX(0.7)
#define SPILT_WIDTH DN_FIX(0.42)
#define LAMP_WIDTH DN_FIX(1.1)
#define GEM_SIGHT DN_FIX(30)   /* Where one is five pixels wide. */
#define SMALL_SIGHT DN_FIX(40) /* The same for a thing of about a metre. */
#define GATE_HALF_WIDTH DN_FIX(4)

enum { MOST_BUNCHES = 40, FIRST_MODEL = LOOK_CRAWLER, MODELS = 3, RECOIL_STEPS = 16 };

static const DnMesh *meshes[FIRST_MODEL];
static DnAnimator animators[MODELS]; /* All enemies of a kind move in step. */
static Picture gem, items, mine_picture, relic_picture, sparkle;

void looks_init(void)
{
    static const DnAssetId assets[] = {
        [LOOK_BOOSTER] = ASSET_BOOSTER, [LOOK_CRATE] = ASSET_CRATE,
        [LOOK_CRUMBLE] = ASSET_CRUMBLE, [LOOK_DOOR] = ASSET_DOOR,
        [LOOK_GOAL] = ASSET_GOAL,       [LOOK_LIFT] = ASSET_LIFT,
        [LOOK_POSTS] = ASSET_POST,      [LOOK_SPIKES] = ASSET_SPIKES,
        [LOOK_SPRING] = ASSET_SPRING,   [LOOK_SWITCH] = ASSET_SWITCH,
        [LOOK_CRAWLER] = ASSET_CRAWLER, [LOOK_DRONE] = ASSET_DRONE,
        [LOOK_HOPPER] = ASSET_HOPPER,
    };
    for (int look = LOOK_NONE + 1; look < FIRST_MODEL; look++)
        DN_CHECK(dn_mesh_find(assets[look], &meshes[look]));
    for (int i = 0; i < MODELS; i++) {
        const DnModel *model;
        DN_CHECK(dn_model_find(assets[FIRST_MODEL + i], &model));
        animators[i] = dn_animator_make(model);
    }
    gem = picture_find(ASSET_GEM);
    items = picture_find(ASSET_ITEMS);
    mine_picture = picture_find(ASSET_MINE);
    relic_picture = picture_find(ASSET_RELIC);
    sparkle = picture_find(ASSET_SPARKLE);
}

void looks_advance(DnFixed seconds)
{
    for (int i = 0; i < MODELS; i++)
        dn_animator_advance(&animators[i], seconds);
}

static void draw_picture(DnView *view, DnVec3 position, const DnTexture *texture, DnFixed width)
{
    dn_billboard_draw(view, &(DnBillboard){ position, width, .texture = texture });
}

static void draw_posts(DnView *view, const DnMatrix *pose, bool is_lit)
{
    for (DnFixed side = -GATE_HALF_WIDTH; side <= GATE_HALF_WIDTH; side += 2 * GATE_HALF_WIDTH) {
        DnMatrix post = *pose;
        dn_matrix_translate(&post, (DnVec3){ side, 0, 0 });
        if (is_lit)
            dn_matrix_rotate_y(&post, (DnAngle)show_time);
        dn_mesh_draw_styled(view, meshes[LOOK_POSTS], &post,
                            is_lit ? &(DnStyle){ .tint = { 6, 6, -2 } } : &(DnStyle){ 0 });
    }
}

/* From the middle of its box to its model's origin. */
static DnFixed origin_height(const DnActor *actor, Look look)
{
    return look == LOOK_DRONE                          ? 0
           : look == LOOK_LIFT || look == LOOK_CRUMBLE ? actor->half_size.y
                                                       : -actor->half_size.y;
}

static DnFixed squash_of(const DnActor *actor)
{
    const Thing *thing = thing_of(actor);
    int since = game_of(actor)->step - thing->timer;
    if (thing->look != LOOK_SPRING || !thing->timer || since >= RECOIL_STEPS)
        return thing->squash;
    return (since - RECOIL_STEPS) * (DN_FIX(1.5) / RECOIL_STEPS);
}

static void draw_solid(const DnActor *actor, DnView *view, DnMatrix *pose)
{
    const Thing *thing = thing_of(actor);
    Look look = thing->look;
    pose->m[1][3] += origin_height(actor, look);
    if (thing->pitch)
        dn_matrix_rotate_x(pose, thing->pitch);
    DnFixed squash = squash_of(actor);
    if (squash)
        dn_matrix_scale(pose, (DnVec3){ DN_FIXED_ONE, DN_FIXED_ONE - squash, DN_FIXED_ONE });
    if (look == LOOK_POSTS)
        draw_posts(view, pose, thing->is_lit);
    else if (look >= (Look)FIRST_MODEL)
        dn_model_draw(view, &animators[look - FIRST_MODEL], pose);
    else
        dn_mesh_draw(view, meshes[look], pose);
}

void thing_draw(const DnActor *actor, DnView *view, const DnMatrix *pose)
{
    const Thing *thing = thing_of(actor);
    DnVec3 position = dn_matrix_column(pose, 3), eye = dn_view_camera(view)->position;
    if (thing->is_gone ||
        (actor->half_size.x < DN_FIXED_ONE && !is_within(position, eye, SMALL_SIGHT)))
        return;
    if (thing->look == LOOK_MINE) {
        draw_picture(view, position, picture_frame(mine_picture, 10), DN_FIX(1.3));
    } else if (thing->look == LOOK_RELIC) {
        draw_picture(view, position, picture_frame(relic_picture, 10), DN_FIX(1.5));
    } else if (thing->look == LOOK_LAMP) {
        /* It dwindles as the camera comes up, or it would fill the screen. */
        DnFixed width = dn_min(LAMP_WIDTH, dn_vec3_length(dn_vec3_sub(position, eye)) / 8);
        dn_billboard_draw(view,
                          &(DnBillboard){ position, width, .texture = sparkle.frames + 1,
                                          .colour = (uint16_t)(thing->value + DN_RGB(4, 4, 4)),
                                          .spin = (DnAngle)(show_time >> 1) });
    } else {
        draw_solid(actor, view, (DnMatrix[]){ *pose });
        if (thing->look == LOOK_CRATE)
            draw_picture(view, raised(position, DN_FIX(1)), &items.frames[thing->value],
                         DN_FIX(0.7));
    }
}

static void draw_spill(DnView *view, const Spill *spill, const DnTexture *texture)
{
    /* They flicker before they go. */
    if (!spill->left || (spill->steps_left < STEPS(1.5) && (spill->steps_left & 4)))
        return;
    /* The rules move them on while this frame is being drawn. */
    DnVec3 *places = dn_arena_alloc(dn_arena_frame(), sizeof spill->places);
    if (!places)
        return;
    memcpy(places, spill->places, sizeof spill->places);
    DnBillboards batch = { places, spill->left, texture, .width = SPILT_WIDTH };
    dn_billboards_enclose(&batch);
    dn_billboards_draw(view, &batch);
}

/* A level orders a batch as a whole, so one that the hero is in the middle of is drawn as two. */
static void draw_bunch(DnView *view, DnBillboards batch, DnVec3 hero, DnVec3 forward)
{
    uint32_t shown = batch.shown, passed = 0;
    if (is_within(batch.centre, hero, batch.radius))
        for (uint32_t i = 0, bit = 1; bit <= shown; i++, bit <<= 1)
            passed |= dn_vec3_dot(dn_vec3_sub(batch.positions[i], hero), forward) < 0 ? bit : 0;
    batch.shown = shown & passed;
    dn_billboards_draw(view, &batch);
    batch.shown = shown & ~passed;
    dn_billboards_draw(view, &batch);
}

void looks_draw_gems(DnView *view, const Game *game, int player)
{
    const DnCamera *camera = dn_view_camera(view);
    const DnTexture *texture = picture_frame(gem, 14);
    DnVec3 forward = facing(camera->yaw), hero = game->heroes[player].sprinter.body.centre;
    DnVec3 ahead = moved(camera->position, forward, GEM_SIGHT / 2);
    Bunch *near[MOST_BUNCHES];
    int side = gems_side(game, player);
    for (int i = gems_near(&game->gems, ahead, GEM_SIGHT / 2, near, MOST_BUNCHES); i-- > 0;)
        draw_bunch(view,
                   (DnBillboards){ near[i]->places, near[i]->left[side], texture, GEM_WIDTH,
                                   near[i]->centre, near[i]->radius },
                   hero, forward);
    for (int i = 0; i < game->hero_count; i++)
        draw_spill(view, &game->gems.spills[i], texture);
}
