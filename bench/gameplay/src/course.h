/* A scripted run round the course. It uses no hardware, so that tests can repeat it on the PC. */
#pragma once

#include <dn/follow.h>
#include <dn/path.h>

#define COURSE_TICK (DN_FIXED_ONE / 60)

enum { COURSE_STEPS = 780 };

typedef enum CoursePart {
    PART_ACTORS,
    PART_SPRINTER,
    PART_TOUCH,
    PART_CAMERA,
    PART_COUNT
} CoursePart;

typedef struct Course {
    DnActors *actors;
    DnSprinter hero;
    DnFollow follow;
    void (*draw_box)(const DnActor *actor, DnView *view, const DnMatrix *pose);
    int step, gems, goals, steps_upside_down, steps_riding;
    unsigned surfaces; /* A bit for each that it stood on. */
    uint32_t hash;     /* Of every step so far. */
} Course;

DnResult course_start(Course *course, const DnLevel *level, DnArena *arena);

/* A step is each part in turn. */
void course_step_part(Course *course, CoursePart part);

/* Ends the step. */
void course_record(Course *course);
