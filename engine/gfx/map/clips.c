/* Animated tiles: a clip's cells keep their place in VRAM, and their pixels are replaced. */
#include "gfx/map/map.h"

#include <dn/vdp2.h>
#include <string.h>

/* Bytes of a frame's changes that wait for the vertical blank. More would outlast it. */
enum { BLANK_BYTES = 4096, MILLISECONDS = 1000 };

static void write_frame(const DnMap *map, const DnMapClip *clip, uint32_t frame, uint32_t *room)
{
    const uint8_t *cells = dn_link_follow(map->parts, clip->frames);
    cells += frame * clip->frame_bytes;
    if (clip->frame_bytes > *room) {
        dn_vdp2_write_vram(clip->address, cells, clip->frame_bytes);
        return;
    }
    *room -= clip->frame_bytes;
    memcpy(dn_vdp2_queue_vram(clip->address, clip->frame_bytes), cells, clip->frame_bytes);
}

void dn_clips_start(const DnMap *map, DnOpenLayer *layer)
{
    const DnMapClip *clip = dn_link_follow(map->parts, layer->data->clips);
    for (uint32_t i = 0; i < layer->data->clip_count; i++, clip++) {
        const uint16_t *durations = dn_link_follow(map->parts, clip->durations);
        layer->clips[i] = (DnClipTime){ 0, durations[0] };
        write_frame(map, clip, 0, &(uint32_t){ 0 });
    }
}

static void step_layer(const DnMap *map, DnOpenLayer *layer, int milliseconds, uint32_t *room)
{
    const DnMapClip *clip = dn_link_follow(map->parts, layer->data->clips);
    for (uint32_t i = 0; i < layer->data->clip_count; i++, clip++) {
        DnClipTime *time = &layer->clips[i];
        time->left -= milliseconds;
        if (time->left > 0)
            continue;
        const uint16_t *durations = dn_link_follow(map->parts, clip->durations);
        while (time->left <= 0) {
            time->frame = time->frame + 1 == clip->frame_count ? 0 : time->frame + 1;
            time->left += durations[time->frame];
        }
        write_frame(map, clip, time->frame, room);
    }
}

void dn_clips_step(DnMap *map, DnFixed seconds)
{
    DnFixed elapsed = map->odd_milliseconds + seconds * MILLISECONDS;
    map->odd_milliseconds = elapsed & (DN_FIXED_ONE - 1);
    uint32_t room = BLANK_BYTES;
    for (int i = 0; i < map->layer_count; i++)
        step_layer(map, &map->layers[i], dn_fixed_floor(elapsed), &room);
}
