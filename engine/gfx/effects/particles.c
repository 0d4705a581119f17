#include "gfx/effects/spot.h"
#include "gfx/effects/sprite.h"

#include <dn/particles.h>

enum {
    DEFAULT_CAPACITY = 256,
    COLOUR_STEPS = 32,
    /* Neighbours in the pool make one work item, which a level places as a whole. */
    CLUMP_MOST = 32,
};

#define CLUMP_REACH DN_FIX(1.5)
#define DEFAULT_SIZE DN_FIX(0.1)
#define SQRT_3 DN_FIX(1.7321)

typedef struct Particle {
    DnVec3 position, velocity;
    DnFixed age;    /* 0 to 1. */
    DnFixed ageing; /* Per second; 0 if it is dead. */
} Particle;

struct DnParticles {
    DnParticlesDesc desc;
    uint16_t colours[COLOUR_STEPS];
    bool shaded;
    int next, alive;
    uint32_t random;
    Particle *particles;
};

static uint16_t blend_colour(uint16_t from, uint16_t to, DnFixed t)
{
    int colour = 0;
    for (int shift = 0; shift < 15; shift += 5) {
        int first = from >> shift & 31;
        colour |= (first + dn_fixed_round(((to >> shift & 31) - first) * t)) << shift;
    }
    return (uint16_t)colour;
}

static void fill_defaults(DnParticlesDesc *desc)
{
    if (!desc->sizes[0] && !desc->sizes[1])
        desc->sizes[0] = desc->sizes[1] = DEFAULT_SIZE;
    if (!desc->colours[0])
        desc->colours[0] = DN_GOURAUD_NEUTRAL;
    if (!desc->colours[1])
        desc->colours[1] = desc->colours[0];
    if (!desc->frames || !desc->frame_count)
        desc->frame_count = 1;
    if (!desc->frames)
        desc->frames = &dn_spot;
}

DnResult dn_particles_make(const DnParticlesDesc *desc, DnParticles **out)
{
    DnArena *arena = desc->arena ? desc->arena : dn_arena_scene(DN_RAM_HIGH);
    DnArenaMark mark = dn_arena_mark(arena);
    uint16_t capacity = desc->capacity ? desc->capacity : DEFAULT_CAPACITY;
    DnParticles *pool = DN_NEW(arena, DnParticles, 1);
    Particle *particles = dn_arena_alloc_zeroed(arena, capacity, sizeof *particles, DN_CACHE_LINE);
    *out = NULL;
    if (!pool || !particles) {
        dn_arena_rewind(arena, mark);
        return DN_ERR_NO_RAM;
    }
    pool->particles = particles;
    pool->desc = *desc;
    pool->desc.capacity = capacity;
    fill_defaults(&pool->desc);
    pool->shaded =
        (desc->colours[0] || desc->colours[1]) && dn_texture_takes_light(pool->desc.frames);
    for (int i = 0; i < COLOUR_STEPS; i++)
        pool->colours[i] = blend_colour(pool->desc.colours[0], pool->desc.colours[1],
                                        i * DN_FIXED_ONE / (COLOUR_STEPS - 1));
    *out = pool;
    return DN_OK;
}

/* From -1 up to 1: the high bits of a linear congruential generator. */
static DnFixed random_unit(DnParticles *pool)
{
    pool->random = pool->random * 1664525 + 1013904223;
    return (int32_t)pool->random >> 15;
}

static DnVec3 random_in_ball(DnParticles *pool)
{
    DnVec3 point;
    do {
        point.x = random_unit(pool);
        point.y = random_unit(pool);
        point.z = random_unit(pool);
    } while (dn_vec3_dot(point, point) > DN_FIXED_ONE);
    return point;
}

void dn_particles_emit(DnParticles *particles, const DnBurst *burst)
{
    DnFixed lifetime = burst->lifetime > 0 ? dn_max(burst->lifetime, DN_FIX(0.01)) : DN_FIXED_ONE;
    DnFixed ageing = dn_fixed_div(DN_FIXED_ONE, lifetime);
    for (int left = dn_clamp(burst->count, 1, particles->desc.capacity); left; left--) {
        Particle *particle = &particles->particles[particles->next];
        particles->next = particles->next + 1 < particles->desc.capacity ? particles->next + 1 : 0;
        particles->alive += !particle->ageing;
        DnVec3 scatter = dn_vec3_scale(random_in_ball(particles), burst->spread);
        *particle = (Particle){
            .position = burst->position,
            .velocity = dn_vec3_add(burst->velocity, scatter),
            .ageing = ageing + dn_fixed_mul(ageing, dn_abs(random_unit(particles)) / 3),
        };
    }
}

void dn_particles_advance(DnParticles *particles, DnFixed seconds)
{
    const DnVec3 pull = dn_vec3_scale(particles->desc.gravity, seconds);
    const DnFixed kept = dn_max(DN_FIXED_ONE - dn_fixed_mul(particles->desc.drag, seconds), 0);
    Particle *particle = particles->particles;
    for (int left = particles->alive; left; particle++) {
        if (!particle->ageing)
            continue;
        left--;
        particle->age += dn_max(dn_fixed_mul(particle->ageing, seconds), seconds > 0);
        if (particle->age >= DN_FIXED_ONE) {
            particle->ageing = 0;
            particles->alive--;
            continue;
        }
        DnVec3 velocity = dn_vec3_add(particle->velocity, pull);
        if (kept != DN_FIXED_ONE)
            velocity = dn_vec3_scale(velocity, kept);
        particle->velocity = velocity;
        particle->position = dn_vec3_add(particle->position, dn_vec3_scale(velocity, seconds));
    }
}

int dn_particles_alive(const DnParticles *particles)
{
    return particles->alive;
}

/* Living particles from `first` up to `end`; the dead between them are skipped. */
typedef struct Clump {
    const DnParticles *pool;
    const Particle *first, *end;
} Clump;

typedef struct Sprite {
    const DnTexture *texture;
    DnFixed depth;
    int16_t left, top, width, height;
    uint16_t colour;
} Sprite;

_Static_assert(CLUMP_MOST * sizeof(Sprite) <= DN_WORKER_SPARE_SIZE, "a clump fits on chip");

DN_INLINE bool place(const DnView *view, const DnParticles *pool, const Particle *particle,
                     Sprite *out)
{
    DnAnchor anchor;
    if (!particle->ageing || !dn_anchor(view, particle->position, &anchor))
        return false;
    const DnParticlesDesc *desc = &pool->desc;
    out->texture = &desc->frames[dn_fixed_mul(desc->frame_count, particle->age)];
    int width =
        dn_anchor_pixels(&anchor, dn_fixed_lerp(desc->sizes[0], desc->sizes[1], particle->age));
    int height = dn_texture_height_for(out->texture, width);
    out->depth = anchor.depth;
    out->left = (int16_t)(anchor.x - (width >> 1));
    out->top = (int16_t)(anchor.y - (height >> 1));
    out->width = (int16_t)width;
    out->height = (int16_t)height;
    out->colour = pool->colours[(uint32_t)particle->age / (DN_FIXED_ONE / COLOUR_STEPS)];
    return dn_anchor_shows(&anchor, view, dn_max(width, height) >> 1);
}

static void draw_clump(DnWorker *worker, const void *data)
{
    const Clump *clump = data;
    const bool shaded = clump->pool->shaded;
    Sprite *sprites = (Sprite *)worker->spare;
    int count = 0;
    for (const Particle *particle = clump->first; particle != clump->end; particle++)
        count += place(worker->view, clump->pool, particle, &sprites[count]);
    DnRoom room;
    if (!count || !dn_list_take(count, shaded ? count : 0, &room))
        return;

    uint32_t mode = clump->pool->desc.mode | worker->view->mode | (shaded ? DN_MODE_GOURAUD : 0);
    for (int i = 0; i < count; i++) {
        const Sprite *sprite = &sprites[i];
        DnCommandWords *command = &room.commands[i];
        dn_sprite_fill(command, sprite->texture, mode, sprite->left, sprite->top, sprite->width,
                       sprite->height);
        if (shaded) {
            uint32_t *table = (uint32_t *)&room.tables[i];
            table[0] = table[1] = (uint32_t)sprite->colour << 16 | sprite->colour;
            command->gouraud = dn_list_address(table);
        }
        dn_sort_command(worker, command, DN_CMD_SCALED_SPRITE, sprite->depth);
    }
}

static void submit_clump(DnView *view, Clump clump, int count, DnFixed reach)
{
    const DnVec3 *centre = &clump.first->position;
    DnVec3 seen = dn_matrix_point(&view->matrix, *centre);
    const DnFixed *sizes = clump.pool->desc.sizes;
    DnFixed radius = dn_fixed_mul(reach, SQRT_3);
    if (dn_view_classify(view, seen, radius + 2 * dn_max(sizes[0], sizes[1])) == DN_HIDDEN)
        return;
    Clump *kept = dn_work_alloc(sizeof *kept);
    if (!kept) {
        dn_list_drop(count);
        return;
    }
    *kept = clump;
    dn_work_sorted(
        view, &(DnSortedWork){ draw_clump, kept, seen.z, radius, count, centre, .radius = radius });
}

void dn_particles_draw(DnView *view, const DnParticles *particles)
{
    const Particle *particle = particles->particles;
    for (int left = particles->alive; left;) {
        while (!particle->ageing)
            particle++;
        const Particle *first = particle;
        DnFixed reach = 0;
        int count = 0;
        for (; count < dn_min(left, CLUMP_MOST); particle++) {
            if (!particle->ageing)
                continue;
            DnVec3 way = dn_vec3_sub(particle->position, first->position);
            DnFixed apart = dn_max(dn_max(dn_abs(way.x), dn_abs(way.y)), dn_abs(way.z));
            if (apart > CLUMP_REACH)
                break;
            reach = dn_max(reach, apart);
            count++;
        }
        submit_clump(view, (Clump){ particles, first, particle }, count, reach);
        left -= count;
    }
}
