#include "course.h"

static Course *course_of(const DnActor *actor)
{
    return actor->actors->desc.game;
}

static void draw(const DnActor *actor, DnView *view, const DnMatrix *pose)
{
    course_of(actor)->draw_box(actor, view, pose);
}

static void collect(DnActor *actor, int player, bool entered)
{
    (void)player, (void)entered;
    course_of(actor)->gems++;
    dn_actor_remove(actor);
}

static void bounce(DnActor *actor, int player, bool entered)
{
    (void)player;
    if (entered)
        dn_sprinter_launch(&course_of(actor)->hero, DN_VEC3(0, 18, -2), DN_FIX(1));
}

static void finish(DnActor *actor, int player, bool entered)
{
    (void)player;
    course_of(actor)->goals += entered;
}

static const DnBehaviour gem = { "gem", .touch = collect, .draw = draw };
static const DnBehaviour spring = { "spring", .touch = bounce, .draw = draw };
static const DnBehaviour goal = { "goal", .touch = finish };
static const DnBehaviour lift = { "lift",
                                  .state_size = sizeof(DnPatrol),
                                  .is_solid = true,
                                  .start = dn_patrol_start,
                                  .step = dn_patrol_step,
                                  .draw = draw };

DnResult course_start(Course *course, const DnLevel *level, DnArena *arena)
{
    course->hero = dn_sprinter_make(DN_VEC3(0, 0, 4), 0, DN_FIX(0.5));
    DnResult result = dn_actors_make(
        &(DnActorsDesc){ level, course, .state_size = sizeof(DnPatrol), .arena = arena },
        &course->actors);
    if (result != DN_OK)
        return result;
    course->actors->players[0] = &course->hero.body;
    course->follow =
        dn_follow_make(NULL, &course->actors->world, dn_follow_sprinter(&course->hero));
    return dn_actors_populate(course->actors,
                              (const DnBehaviour *[]){ &gem, &spring, &goal, &lift, NULL });
}

/* Never left or right: the loop must carry it round. */
static DnSprinterInput scripted_input(const Course *course)
{
    int step = course->step;
    bool runs = step < 420 || (step >= 565 && step < 645), brakes = step >= 420 && step < 442;
    return (DnSprinterInput){ .y = (runs - brakes) * DN_FIXED_ONE,
                              .yaw = course->follow.yaw,
                              .jump = step >= 500 && step < 510,
                              .roll = step >= 205 && step < 225 };
}

void course_step_part(Course *course, CoursePart part)
{
    const DnWorld *world = &course->actors->world;
    if (part == PART_ACTORS)
        dn_actors_step(course->actors, COURSE_TICK);
    else if (part == PART_SPRINTER)
        dn_sprinter_step(&course->hero, world, scripted_input(course), COURSE_TICK);
    else if (part == PART_TOUCH)
        dn_actors_touch(course->actors);
    else
        dn_follow_step(&course->follow, world, dn_follow_sprinter(&course->hero), 0, COURSE_TICK);
}

void course_record(Course *course)
{
    const DnSprinter *hero = &course->hero;
    course->step++;
    course->steps_upside_down += hero->up.y < DN_FIX(-0.9);
    course->steps_riding += hero->riding != NULL;
    course->surfaces |= 1U << hero->surface;
    const DnVec3 state[] = { hero->body.centre,
                             hero->velocity,
                             hero->forward,
                             course->follow.eye,
                             { hero->events, course->gems, course->actors->awake_count } };
    for (const DnVec3 *v = state; v < state + DN_COUNT_OF(state); v++)
        course->hash =
            ((course->hash * 31 + (uint32_t)v->x) * 31 + (uint32_t)v->y) * 31 + (uint32_t)v->z;
}
