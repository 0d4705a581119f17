/* A hero's model: its clips, its metal form and its shadow. */
#include "show.h"

#include "assets.h"

#define SPRINTING_SPEED DN_FIX(14)
#define WALKING_SPEED DN_FIX(0.6)
#define STRIDE_METRES DN_FIX(4.5) /* Of one cycle, at the most. */
#define CLIP_FADE DN_FIX(0.08)
#define SHADOW_RADIUS DN_FIX(0.42)
#define SHADOW_DEPTH DN_FIX(11)
#define LEVEL_ENOUGH DN_FIX(0.7) /* Of the ground's normal, for a shadow. */
#define BALL_TURNS DN_FIX(3)     /* A second. */
#define TURNING_ROUND DN_FIX(1.5)

enum { METAL_BANKS = 4, FLASHES_A_SECOND = 12 };

typedef struct Figure {
    const DnModel *plain;
    DnAnimator animator;
    DnAngle spin, twirl; /* Head over heels, and round to face the camera. */
    bool has_shadow;
    DnFixed drop; /* From the hero's centre to its shadow. */
} Figure;

static Figure figures[MOST_HEROES];
static const DnModel *metal;

void figures_start(const Game *game)
{
    DN_CHECK(dn_model_find(ASSET_METAL, &metal));
    for (int i = 0; i < game->hero_count; i++) {
        figures[i] = (Figure){ 0 };
        DN_CHECK(dn_model_find(i ? ASSET_RIVAL : ASSET_HERO, &figures[i].plain));
        figures[i].animator = dn_animator_make(figures[i].plain);
    }
}

static int choose_clip(const Hero *hero)
{
    const DnSprinter *sprinter = &hero->sprinter;
    if (hero->state == HERO_REELING || hero->state == HERO_DYING)
        return HERO_CLIP_HURT;
    if (hero_is_ball(hero))
        return HERO_CLIP_BALL;
    if (!sprinter->on_ground)
        return hero->flight == FLIGHT_SPRING && sprinter->velocity.y > 0 ? HERO_CLIP_SPRING
                                                                         : HERO_CLIP_FALL;
    if (sprinter->events & DN_SPRINTER_BRAKED)
        return HERO_CLIP_SKID;
    if (sprinter->speed < WALKING_SPEED)
        return hero->state == HERO_FINISHED ? HERO_CLIP_WIN : HERO_CLIP_IDLE;
    return sprinter->speed < SPRINTING_SPEED ? HERO_CLIP_RUN : HERO_CLIP_SPRINT;
}

static void find_shadow(Figure *figure, const Hero *hero, const Game *game)
{
    const DnSprinter *sprinter = &hero->sprinter;
    DnVec3 centre = sprinter->body.centre;
    DnHit hit = { .normal = sprinter->up, .distance = HERO_RADIUS };
    figure->has_shadow =
        hero->state != HERO_DYING &&
        (sprinter->on_ground ||
         dn_world_ray(&game->actors->world, centre, raised(centre, -SHADOW_DEPTH), &hit)) &&
        hit.normal.y > LEVEL_ENOUGH;
    figure->drop = hit.distance;
}

void figure_advance(const Hero *hero, const Game *game, DnFixed seconds)
{
    Figure *figure = &figures[hero->player];
    DnAnimator *animator = &figure->animator;
    int clip = choose_clip(hero), was = animator->track.clip;
    /* Each model has keys of its own, so a change of form starts the clip again. */
    const DnModel *model = hero->is_metal || hero->invincible ? metal : figure->plain;
    if (model != animator->model) {
        *animator = dn_animator_make(model);
        dn_animator_play(animator, clip, NULL);
    } else if (clip != was) {
        bool cuts = clip == HERO_CLIP_BALL || was == HERO_CLIP_BALL;
        dn_animator_play(animator, clip, &(DnPlay){ .fade = cuts ? 0 : CLIP_FADE });
    }
    if (clip == HERO_CLIP_RUN || clip == HERO_CLIP_SPRINT)
        animator->track.speed =
            dn_mul_div(dn_model_clip_seconds(model, clip),
                       dn_min(hero->sprinter.speed, HERO_TOP_SPEED) / 2 + DN_FIX(5), STRIDE_METRES);
    dn_animator_advance(animator, seconds);

    figure->spin = clip == HERO_CLIP_BALL ? figure->spin - dn_fixed_mul(BALL_TURNS, seconds) : 0;
    if (clip == HERO_CLIP_WIN)
        figure->twirl = dn_min(figure->twirl + dn_fixed_mul(TURNING_ROUND, seconds), DN_HALF_TURN);
    find_shadow(figure, hero, game);
}

void figure_draw(DnView *view, const Hero *hero, DnFixed blend)
{
    const Figure *figure = &figures[hero->player];
    const DnBody *body = &hero->sprinter.body;
    if (hero->state == HERO_OUT)
        return;
    if (figure->has_shadow) {
        DnVec3 centre = dn_vec3_lerp(body->last_centre, body->centre, blend);
        centre.y = (hero->sprinter.on_ground ? centre.y : body->centre.y) - figure->drop;
        dn_shadow_draw(view, &(DnShadow){ centre, SHADOW_RADIUS, DN_GROUND_RGB });
    }
    DnMatrix pose;
    dn_sprinter_pose(&hero->sprinter, blend, &pose);
    if (figure->twirl)
        dn_matrix_rotate_y(&pose, figure->twirl);
    if (figure->spin) {
        dn_matrix_translate(&pose, (DnVec3){ 0, HERO_RADIUS, 0 });
        dn_matrix_rotate_x(&pose, figure->spin);
        dn_matrix_translate(&pose, (DnVec3){ 0, -HERO_RADIUS, 0 });
    }
    DnStyle style = { .mode = hero->blinking & 4 ? DN_MODE_CHECKERBOARD : 0 };
    /* Steel is the first ramp; invincibility runs through the others. */
    if (hero->invincible)
        style.bank = (uint8_t)(1 + (show_time * FLASHES_A_SECOND >> 16) % (METAL_BANKS - 1));
    dn_model_draw_styled(view, &figure->animator, &pose, &style);
}
