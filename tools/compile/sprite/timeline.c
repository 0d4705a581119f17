#include "compile/sprite/timeline.h"

#include "base/error.h"

void timeline_free(Timeline *timeline)
{
    g_array_unref(timeline->steps);
    g_array_unref(timeline->stretches);
    g_free(timeline);
}

/* The frames of one pass forwards. */
static GArray *frames_of(const Sheet *sheet, const SheetClip *clip)
{
    GArray *frames = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = clip->first; i <= clip->last; i++) {
        if (!clip->skip_blanks || image_ink(sheet_frame(sheet, i)->picture).width ||
            (i == clip->last && !frames->len))
            g_array_append_val(frames, i);
    }
    return frames;
}

/* A ping-pong shows each end once as it turns. */
static guint count_steps(const SheetClip *clip, guint frames)
{
    if (!clip->ping_pong || frames == 1)
        return frames * MAX(clip->passes, 1);
    return clip->passes ? clip->passes * (frames - 1) + 1 : 2 * (frames - 1);
}

static gboolean add_stretch(Timeline *timeline, const Sheet *sheet, guint index, double seconds,
                            GError **error)
{
    const SheetClip *clip = sheet_clip(sheet, index);
    g_autoptr(GArray) frames = frames_of(sheet, clip);
    guint count = frames->len, period = clip->ping_pong && count > 1 ? 2 * (count - 1) : count;
    Stretch stretch = { timeline->steps->len, count_steps(clip, count),
                        clip->passes ? DN_SPRITE_NO_CLIP : index };
    if (stretch.first_step + stretch.step_count > DN_SPRITE_MAX_STEPS)
        return fail(error, sheet->path, "its clips show over %d frames in all; repeat them less",
                    DN_SPRITE_MAX_STEPS);
    if (clip->next) {
        int next = sheet_find_clip(sheet, clip->next);
        if (next < 0)
            return fail(error, sheet->path,
                        "the clip '%.80s' leads to '%.80s', but no clip has that name", clip->name,
                        clip->next);
        stretch.next = (guint)next;
    }
    for (guint i = 0; i < stretch.step_count; i++) {
        guint place = i % period < count ? i % period : period - i % period;
        guint number = g_array_index(frames, guint, clip->reverse ? count - 1 - place : place);
        const SheetFrame *frame = sheet_frame(sheet, number);
        Step step = { number, frame->milliseconds ? frame->milliseconds / 1000.0 : seconds,
                      frame->events };
        g_array_append_val(timeline->steps, step);
    }
    g_array_append_val(timeline->stretches, stretch);
    return TRUE;
}

Timeline *timeline_of_clips(const Sheet *sheet, double seconds, GError **error)
{
    g_autoptr(Timeline) timeline = g_new(Timeline, 1);
    *timeline = (Timeline){ g_array_new(FALSE, FALSE, sizeof(Step)),
                            g_array_new(FALSE, FALSE, sizeof(Stretch)) };
    for (guint i = 0; i < sheet->clips->len; i++) {
        if (!add_stretch(timeline, sheet, i, seconds, error))
            return NULL;
    }
    return g_steal_pointer(&timeline);
}
