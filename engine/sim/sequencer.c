#include "format/endian.h"
#include "format/sprite.h"

#include <dn/assert.h>
#include <dn/sequencer.h>
#include <string.h>

static const DnSpriteClip *clip_of(const DnSprite *sprite, int clip)
{
    DN_ASSERT((unsigned)clip < DN_BIG(sprite->clip_count), "the sprite has no clip %d", clip);
    return (const DnSpriteClip *)dn_sprite_at(sprite, DN_BIG(sprite->clips)) + clip;
}

static const DnSpriteStep *steps_of(const DnSprite *sprite, const DnSpriteClip *clip)
{
    return (const DnSpriteStep *)dn_sprite_at(sprite, DN_BIG(sprite->steps)) +
           DN_BIG(clip->first_step);
}

int dn_sprite_frame_count(const DnSprite *sprite)
{
    return DN_BIG(sprite->frame_count);
}

int dn_sprite_clip_count(const DnSprite *sprite)
{
    return DN_BIG(sprite->clip_count);
}

int dn_sprite_box_count(const DnSprite *sprite)
{
    return DN_BIG(sprite->box_count);
}

/* Searches `count` offsets of names, `stride` bytes apart. */
static int find_name(const DnSprite *sprite, uint32_t names, int count, int stride,
                     const char *name)
{
    for (int i = 0; i < count; i++) {
        const uint32_t *offset = dn_sprite_at(sprite, names + i * stride);
        if (strcmp(dn_sprite_at(sprite, DN_BIG(*offset)), name) == 0)
            return i;
    }
    return -1;
}

int dn_sprite_find_clip(const DnSprite *sprite, const char *name)
{
    return find_name(sprite, DN_BIG(sprite->clips), dn_sprite_clip_count(sprite),
                     sizeof(DnSpriteClip), name);
}

int dn_sprite_find_event(const DnSprite *sprite, const char *name)
{
    return find_name(sprite, DN_BIG(sprite->names), DN_BIG(sprite->event_count), sizeof(uint32_t),
                     name);
}

int dn_sprite_find_box(const DnSprite *sprite, const char *name)
{
    uint32_t names = DN_BIG(sprite->names) + DN_BIG(sprite->event_count) * sizeof(uint32_t);
    return find_name(sprite, names, dn_sprite_box_count(sprite), sizeof(uint32_t), name);
}

const char *dn_sprite_clip_name(const DnSprite *sprite, int clip)
{
    return dn_sprite_at(sprite, DN_BIG(clip_of(sprite, clip)->name));
}

DnFixed dn_sprite_clip_seconds(const DnSprite *sprite, int clip)
{
    const DnSpriteClip *found = clip_of(sprite, clip);
    const DnSpriteStep *steps = steps_of(sprite, found);
    DnFixed total = 0;
    for (int i = 0; i < DN_BIG(found->step_count); i++)
        total += dn_min(DN_BIG(steps[i].seconds), DN_FIXED_MAX - total);
    return total;
}

static DnRect rect_of(const DnSpriteBox *box, DnFlip flip)
{
    int width = DN_BIG(box->width), height = DN_BIG(box->height);
    int x = flip & DN_FLIP_X ? -DN_BIG(box->x) - width : DN_BIG(box->x);
    int y = flip & DN_FLIP_Y ? -DN_BIG(box->y) - height : DN_BIG(box->y);
    return (DnRect){ dn_vec2_from_ints(x, y), dn_vec2_from_ints(x + width, y + height) };
}

DnRect dn_sprite_bounds(const DnSprite *sprite)
{
    return rect_of(&sprite->bounds, DN_FLIP_NONE);
}

DnRect dn_sprite_box(const DnSprite *sprite, int frame, int box, DnVec2 position, DnFlip flip)
{
    int count = dn_sprite_box_count(sprite);
    DN_ASSERT(box >= 0 && box < count && frame >= 0 && frame < dn_sprite_frame_count(sprite),
              "the sprite has no box %d in frame %d", box, frame);
    const DnSpriteBox *boxes = dn_sprite_at(sprite, DN_BIG(sprite->boxes));
    return dn_rect_move(rect_of(&boxes[frame * count + box], flip), position);
}

DnSequencer dn_sequencer_make(const DnSprite *sprite, int clip)
{
    DnSequencer sequencer = { .sprite = sprite, .speed = DN_FIXED_ONE };
    dn_sequencer_play(&sequencer, clip);
    return sequencer;
}

static const DnSpriteClip *enter_clip(DnSequencer *sequencer, int clip)
{
    const DnSpriteClip *found = clip_of(sequencer->sprite, clip);
    sequencer->clip = (uint16_t)clip;
    sequencer->step = 0;
    sequencer->next = (int16_t)DN_BIG(found->next);
    sequencer->finished = false;
    return found;
}

/* Adds the step's time to what is left, and returns its events. */
static uint32_t enter_step(DnSequencer *sequencer, const DnSpriteClip *clip)
{
    const DnSpriteStep *step = steps_of(sequencer->sprite, clip) + sequencer->step;
    sequencer->frame = DN_BIG(step->frame);
    sequencer->left += DN_BIG(step->seconds);
    return DN_BIG(step->events);
}

void dn_sequencer_play(DnSequencer *sequencer, int clip)
{
    sequencer->left = 0;
    sequencer->fresh = true;
    enter_step(sequencer, enter_clip(sequencer, clip));
}

void dn_sequencer_keep(DnSequencer *sequencer, int clip)
{
    if (sequencer->clip != clip)
        dn_sequencer_play(sequencer, clip);
}

void dn_sequencer_then(DnSequencer *sequencer, int clip)
{
    if (clip != DN_HOLD)
        clip_of(sequencer->sprite, clip);
    sequencer->next = (int16_t)clip;
}

__attribute__((noinline)) static uint32_t catch_up(DnSequencer *sequencer)
{
    const DnSpriteClip *clip = clip_of(sequencer->sprite, sequencer->clip);
    uint32_t events = sequencer->fresh ? DN_BIG(steps_of(sequencer->sprite, clip)->events) : 0;
    sequencer->fresh = false;
    while (sequencer->left <= 0) {
        if (sequencer->step + 1 < DN_BIG(clip->step_count)) {
            sequencer->step++;
        } else if (sequencer->next != DN_HOLD) {
            clip = enter_clip(sequencer, sequencer->next);
        } else {
            sequencer->finished = true;
            sequencer->left = 0;
            break;
        }
        events |= enter_step(sequencer, clip);
    }
    return events;
}

uint32_t dn_sequencer_advance(DnSequencer *sequencer, DnFixed seconds)
{
    sequencer->left -= dn_fixed_mul(seconds, sequencer->speed);
    return DN_LIKELY(sequencer->left > 0 && !sequencer->fresh) ? 0 : catch_up(sequencer);
}
