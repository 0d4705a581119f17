/* The options that say what a plain grid cannot: clips, timing, pivots, boxes and events. */
#include "compile/sprite/timeline.h"

#define NUMBER "(-?[0-9]{1,5})"
#define RANGE "([0-9]{1,5})(?:\\s*-\\s*([0-9]{1,5}))?"
/* Ends every rule: which frames it is for. */
#define WHERE "(?:\\s+in\\s+(.*?\\S))?(?:\\s+at\\s+" RANGE ")?$"

enum { WHERE_GROUPS = 3 };

const OptionSpec timeline_options[] = {
    { "fps", OPTION_NUMBER, .preset = "12", .min = 0.1, .max = 240 },
    { "pivot", OPTION_TEXT, .preset = "centre" },
    { "clips", OPTION_WORDS, .preset = NULL },
    { "durations", OPTION_WORDS, .preset = NULL },
    { "events", OPTION_WORDS, .preset = NULL },
    { "offsets", OPTION_WORDS, .preset = NULL },
    { "boxes", OPTION_WORDS, .preset = NULL },
    { 0 },
};

/* One item of an option, matched. */
typedef struct Rule {
    Sheet *sheet;
    Timeline *timeline;
    const Options *options;
    const char *option, *text;
    GMatchInfo *match;
    int clip;          /* -1: any. */
    guint first, last; /* Frames of the sheet. */
} Rule;

typedef struct RuleKind {
    const char *option, *pattern, *example;
    gboolean (*apply)(Rule *rule, GError **error);
} RuleKind;

/* A new string; empty if the group took no part. */
static char *word(const Rule *rule, int group)
{
    char *text = g_match_info_fetch(rule->match, group);
    return text ? text : g_strdup("");
}

static int number(const Rule *rule, int group, int otherwise)
{
    g_autofree char *text = word(rule, group);
    return *text ? (int)g_ascii_strtoll(text, NULL, 10) : otherwise;
}

static gboolean refuse(const Rule *rule, const char *cause, GError **error)
{
    return option_fail(rule->options, rule->option, error, "'%.200s' %s", rule->text, cause);
}

static gboolean refuse_clip(const Rule *rule, const char *name, GError **error)
{
    g_autoptr(GString) known = g_string_new(NULL);
    for (guint i = 0; i < rule->sheet->clips->len; i++)
        g_string_append_printf(known, "%s%s", i ? ", " : "", sheet_clip(rule->sheet, i)->name);
    return option_fail(rule->options, rule->option, error,
                       "the sprite has no clip '%.80s'; it has %.400s", name,
                       known->len ? known->str : "none, so give its frames, like 'walk 1-4'");
}

/* Narrows the rule's frames to the range in two groups, which counts from 1 among them. */
static gboolean narrow(Rule *rule, int group, GError **error)
{
    int count = (int)(rule->last - rule->first) + 1;
    int first = number(rule, group, 1), last = number(rule, group + 1, number(rule, group, count));
    if (first < 1 || last < first || last > count)
        return option_fail(rule->options, rule->option, error,
                           "'%.200s' is not within the frames 1 to %d", rule->text, count);
    rule->last = rule->first + last - 1;
    rule->first += first - 1;
    return TRUE;
}

static gboolean read_where(Rule *rule, GError **error)
{
    int group = g_regex_get_capture_count(g_match_info_get_regex(rule->match)) - WHERE_GROUPS + 1;
    g_autofree char *name = word(rule, group);
    if (*name) {
        rule->clip = sheet_find_clip(rule->sheet, name);
        if (rule->clip < 0)
            return refuse_clip(rule, name, error);
        rule->first = sheet_clip(rule->sheet, rule->clip)->first;
        rule->last = sheet_clip(rule->sheet, rule->clip)->last;
    }
    return narrow(rule, group + 1, error);
}

static gboolean apply_clip(Rule *rule, GError **error)
{
    enum { NAME = 1, FIRST, LAST, REVERSE, PING_PONG, ENDING };
    g_autofree char *name = word(rule, NAME);
    int index = sheet_find_clip(rule->sheet, name);
    SheetClip *clip = index < 0 ? NULL : sheet_clip(rule->sheet, index);
    if (number(rule, FIRST, -1) >= 0) {
        if (!narrow(rule, FIRST, error) ||
            (!clip && !(clip = sheet_add_clip(rule->sheet, name, 0, 0, error))))
            return FALSE;
        clip->first = rule->first;
        clip->last = rule->last;
    }
    if (!clip)
        return refuse_clip(rule, name, error);
    g_autofree char *reverse = word(rule, REVERSE), *ping_pong = word(rule, PING_PONG);
    g_autofree char *ending = word(rule, ENDING);
    clip->reverse |= *reverse != 0;
    clip->ping_pong |= *ping_pong != 0;
    sheet_clip_set_ending(clip, ending);
    return TRUE;
}

/* Sets the duration, if above 0, and adds the events, of each step that the rule is for. */
static void change_steps(const Rule *rule, double seconds, guint32 events)
{
    Stretch stretch = rule->clip < 0
                          ? (Stretch){ .step_count = rule->timeline->steps->len }
                          : g_array_index(rule->timeline->stretches, Stretch, rule->clip);
    for (guint i = 0; i < stretch.step_count; i++) {
        Step *step = &g_array_index(rule->timeline->steps, Step, stretch.first_step + i);
        if (step->frame < rule->first || step->frame > rule->last)
            continue;
        step->seconds = seconds > 0 ? seconds : step->seconds;
        step->events |= events;
    }
}

static gboolean apply_duration(Rule *rule, GError **error)
{
    int milliseconds = number(rule, 1, 0);
    if (milliseconds < 1 || milliseconds > DN_SPRITE_MAX_MILLISECONDS)
        return refuse(rule, "is not 1 to 65535 milliseconds", error);
    if (!read_where(rule, error))
        return FALSE;
    change_steps(rule, milliseconds / 1000.0, 0);
    return TRUE;
}

static gboolean apply_event(Rule *rule, GError **error)
{
    g_autofree char *name = word(rule, 1);
    int event = sheet_event(rule->sheet, name);
    if (event < 0)
        return refuse(rule, "is one more than the 32 events that a sprite may have", error);
    if (!read_where(rule, error))
        return FALSE;
    change_steps(rule, 0, 1U << event);
    return TRUE;
}

static gboolean apply_offset(Rule *rule, GError **error)
{
    if (!read_where(rule, error))
        return FALSE;
    for (guint i = rule->first; i <= rule->last; i++) {
        SheetFrame *frame = sheet_frame(rule->sheet, i);
        frame->pivot_x = CLAMP(frame->pivot_x - number(rule, 1, 0), -(1 << 24), 1 << 24);
        frame->pivot_y = CLAMP(frame->pivot_y - number(rule, 2, 0), -(1 << 24), 1 << 24);
    }
    return TRUE;
}

static gboolean apply_box(Rule *rule, GError **error)
{
    g_autofree char *name = word(rule, 1);
    int index = sheet_box(rule->sheet, name);
    PixelBox box = { number(rule, 2, 0), number(rule, 3, 0), number(rule, 4, 0),
                     number(rule, 5, 0) };
    if (index < 0)
        return refuse(rule, "is one more than the 32 boxes that a sprite may have", error);
    if (box.width < 0 || box.height < 0)
        return refuse(rule, "has a negative size", error);
    if (!read_where(rule, error))
        return FALSE;
    for (guint i = rule->first; i <= rule->last; i++)
        sheet_frame(rule->sheet, i)->boxes[index] = box;
    return TRUE;
}

static const RuleKind clip_rule = {
    "clips",
    "^(.*?\\S)(?:\\s+" RANGE ")?(\\s+reverse)?(\\s+ping-?pong)?(\\s+(?:loop|once|then\\s.*))?$",
    "walk 1-4", apply_clip
};

static const RuleKind frame_rules[] = {
    { "durations", "^" NUMBER "(?:\\s*ms)?" WHERE, "200 in walk at 2", apply_duration },
    { "events", "^(.*?\\S)(?=.*\\sat\\s)" WHERE, "step in walk at 2", apply_event },
    { "offsets", "^" NUMBER "\\s+" NUMBER WHERE, "0 -1 in walk at 2", apply_offset },
    { "boxes", "^(.*?\\S)\\s+" NUMBER "\\s+" NUMBER "\\s+" NUMBER "\\s+" NUMBER WHERE,
      "attack 30 10 20 8 in slash at 2-3", apply_box },
};

static gboolean apply_rules(const RuleKind *kind, Sheet *sheet, Timeline *timeline,
                            const Options *options, GError **error)
{
    g_autoptr(GRegex) pattern = g_regex_new(kind->pattern, G_REGEX_CASELESS, 0, NULL);
    for (const char *const *text = option_words(options, kind->option); *text; text++) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match(pattern, *text, 0, &match))
            return option_fail(options, kind->option, error, "'%.200s' is not like '%s'", *text,
                               kind->example);
        Rule rule = { sheet, timeline, options,    kind->option,
                      *text, match,    .clip = -1, .last = sheet->frames->len - 1 };
        if (!kind->apply(&rule, error))
            return FALSE;
    }
    return TRUE;
}

/* A frame that its file gives no pivot takes that of the frame before, or of the first with one. */
static bool spread_pivots(Sheet *sheet)
{
    const SheetFrame *known = NULL;
    for (guint i = sheet->frames->len; i-- > 0;)
        known = sheet_frame(sheet, i)->has_pivot ? sheet_frame(sheet, i) : known;
    for (guint i = 0; known && i < sheet->frames->len; i++) {
        SheetFrame *frame = sheet_frame(sheet, i);
        known = frame->has_pivot ? frame : known;
        frame->pivot_x = known->pivot_x;
        frame->pivot_y = known->pivot_y;
    }
    return known;
}

static gboolean set_pivots(Sheet *sheet, const Options *options, GError **error)
{
    enum { CENTRE = 1, FEET, CORNER, X, Y };
    if (!option_given(options, "pivot") && spread_pivots(sheet))
        return TRUE;
    g_autoptr(GRegex) pattern =
        g_regex_new("^(?:(centre|center)|(feet)|(corner)|" NUMBER "[\\s,]+" NUMBER ")$",
                    G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, option_text(options, "pivot"), 0, &match))
        return option_fail(options, "pivot", error,
                           "give centre, feet, corner, or pixels from a cell's top left like 8 15");
    /* The count is one more than the last group that took part. */
    int form = g_match_info_get_match_count(match) - 1;
    for (guint i = 0; i < sheet->frames->len; i++) {
        SheetFrame *frame = sheet_frame(sheet, i);
        int height = form == FEET ? frame->cell_height : frame->cell_height / 2;
        frame->pivot_x =
            number(&(Rule){ .match = match }, X, form == CORNER ? 0 : frame->cell_width / 2);
        frame->pivot_y = number(&(Rule){ .match = match }, Y, form == CORNER ? 0 : height);
    }
    return TRUE;
}

/* Gives a sheet with no clips one of all its frames, unless the options name others. */
static void add_whole_clip(Sheet *sheet, const Options *options)
{
    const char *const *clips = option_words(options, "clips");
    if (sheet->clips->len ||
        (*clips && !g_regex_match_simple("^all\\b", *clips, G_REGEX_CASELESS, 0)))
        return;
    SheetClip *clip = sheet_add_clip(sheet, "all", 0, sheet->frames->len - 1, NULL);
    clip->skip_blanks = !sheet_frame(sheet, 0)->milliseconds;
}

Timeline *timeline_make(Sheet *sheet, const Options *options, GError **error)
{
    add_whole_clip(sheet, options);
    if (!set_pivots(sheet, options, error) || !apply_rules(&clip_rule, sheet, NULL, options, error))
        return NULL;
    for (guint i = 0; option_given(options, "fps") && i < sheet->frames->len; i++)
        sheet_frame(sheet, i)->milliseconds = 0;
    g_autoptr(Timeline) timeline =
        timeline_of_clips(sheet, 1 / option_number(options, "fps"), error);
    for (gsize i = 0; timeline && i < G_N_ELEMENTS(frame_rules); i++) {
        if (!apply_rules(&frame_rules[i], sheet, timeline, options, error))
            return NULL;
    }
    return g_steal_pointer(&timeline);
}
