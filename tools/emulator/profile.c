#include "emulator/profile.h"

#include <stddef.h>
#include <string.h>

#include "base/draft.h"
#include "base/order.h"
#include "format/samples.h"

enum { CPUS = 2, MAX_DEPTH = 16, FRAMES_TRACK = CPUS };

#define HELD_BACK 1U /* In place of an address. */

static const double LEAST_SHARE_SHOWN = 0.002;
static const char *const track_names[] = { "Master", "Slave", "Frames" };

typedef struct Sample {
    guint32 address, cycles;
    double start; /* Microseconds. */
} Sample;

struct Profile {
    Symbols *symbols;
    GHashTable *stacks; /* From addresses to names, outermost first, ending with NULL. */
    double field_length;
    guint fields, frames_seen;
    GArray *frame_starts; /* Of double. */
    guint32 read[CPUS];
    GArray *samples[CPUS];
};

Profile *profile_new(Symbols *symbols, double fields_per_second)
{
    Profile *profile = g_new0(Profile, 1);
    profile->symbols = symbols;
    profile->stacks = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    profile->field_length = G_USEC_PER_SEC / fields_per_second;
    profile->frame_starts = g_array_new(FALSE, FALSE, sizeof(double));
    for (int cpu = 0; cpu < CPUS; cpu++)
        profile->samples[cpu] = g_array_new(FALSE, FALSE, sizeof(Sample));
    return profile;
}

void profile_free(Profile *profile)
{
    g_hash_table_unref(profile->stacks);
    g_array_unref(profile->frame_starts);
    for (int cpu = 0; cpu < CPUS; cpu++)
        g_array_unref(profile->samples[cpu]);
    g_free(profile);
}

static double now(const Profile *profile)
{
    return profile->fields * profile->field_length;
}

static void take_samples(Profile *profile, int cpu, const DnSampleRing *ring, guint32 written)
{
    GArray *samples = profile->samples[cpu];
    guint first = samples->len;
    double total = 0;
    for (guint32 n = written - MIN(written - profile->read[cpu], DN_SAMPLES_RING_SIZE);
         n != written; n++) {
        guint32 late = ring->late[n % DN_SAMPLES_RING_SIZE] * DN_SAMPLES_CYCLES_PER_TICK;
        guint32 wait = DN_SAMPLES_TICKS(n - 1) * DN_SAMPLES_CYCLES_PER_TICK;
        Sample pair[] = { { GUINT32_FROM_BE(ring->pc[n % DN_SAMPLES_RING_SIZE]), wait, total },
                          { HELD_BACK, late, total + wait } };
        /* One tick can pass while the handler starts. */
        g_array_append_vals(samples, pair, late > DN_SAMPLES_CYCLES_PER_TICK ? 2 : 1);
        total += wait + late;
    }
    /* Fitting each field's samples to the field keeps the tracks from drifting apart. */
    for (guint i = first; i < samples->len; i++) {
        Sample *sample = &g_array_index(samples, Sample, i);
        sample->start = now(profile) + sample->start / total * profile->field_length;
    }
}

void profile_poll(Profile *profile, LiveMemory *memory, gboolean keep, guint frames)
{
    DnSamples samples;
    live_memory_write_u32(memory, DN_SAMPLES_ADDRESS, DN_SAMPLES_WANTED);
    if (!live_memory_read(memory, DN_SAMPLES_ADDRESS, &samples, sizeof samples))
        return;
    for (int cpu = 0; cpu < CPUS; cpu++) {
        guint32 written = GUINT32_FROM_BE(samples.cpus[cpu].written);
        if (keep)
            take_samples(profile, cpu, &samples.cpus[cpu], written);
        profile->read[cpu] = written;
    }
    profile->fields += keep;
    if (keep && frames != profile->frames_seen)
        g_array_append_vals(profile->frame_starts, &(double){ now(profile) }, 1);
    profile->frames_seen = frames;
}

static const char **stack_at(Profile *profile, guint32 address)
{
    const char **stack = g_hash_table_lookup(profile->stacks, GUINT_TO_POINTER(address));
    if (stack)
        return stack;
    g_autoptr(GArray) places = symbols_locate(profile->symbols, address);
    stack = g_new0(const char *, MAX_DEPTH + 1);
    stack[0] = address == HELD_BACK ? "(interrupt handlers and DMA)" : "(outside the program)";
    for (guint i = 0; i < MIN(places->len, MAX_DEPTH); i++)
        stack[i] = g_intern_string(g_array_index(places, Place, places->len - 1 - i).function);
    g_hash_table_insert(profile->stacks, GUINT_TO_POINTER(address), stack);
    return stack;
}

/* A function, and beneath it those inlined into it. */
typedef struct Tally {
    const char *name;
    double cycles;
    GArray *inlined;
} Tally;

static void tally_clear(gpointer tally)
{
    g_clear_pointer(&((Tally *)tally)->inlined, g_array_unref);
}

static Tally *tally_find(Tally *parent, const char *name)
{
    if (!parent->inlined) {
        parent->inlined = g_array_new(FALSE, FALSE, sizeof(Tally));
        g_array_set_clear_func(parent->inlined, tally_clear);
    }
    guint i = 0;
    while (i < parent->inlined->len && g_array_index(parent->inlined, Tally, i).name != name)
        i++;
    if (i == parent->inlined->len)
        g_array_append_vals(parent->inlined, &(Tally){ .name = name }, 1);
    return &g_array_index(parent->inlined, Tally, i);
}

static int costliest_first(gconstpointer a, gconstpointer b)
{
    double difference = ((const Tally *)b)->cycles - ((const Tally *)a)->cycles;
    return ORDER(difference, 0);
}

static void append_tallies(GString *text, const Tally *parent, int depth, double all, guint frames)
{
    if (!parent->inlined)
        return;
    g_array_sort(parent->inlined, costliest_first);
    for (guint i = 0; i < parent->inlined->len; i++) {
        const Tally *tally = &g_array_index(parent->inlined, Tally, i);
        if (tally->cycles < LEAST_SHARE_SHOWN * all)
            break;
        g_string_append_printf(text, "%10.0f %6.1f%%  %*s%s\n", tally->cycles / frames,
                               100 * tally->cycles / all, 2 * depth, "", tally->name);
        append_tallies(text, tally, depth + 1, all, frames);
    }
}

char *profile_table(Profile *profile)
{
    GString *text = g_string_new(NULL);
    guint frames = profile->frame_starts->len;
    for (int cpu = 0; cpu < CPUS; cpu++) {
        Tally root = { 0 };
        for (guint i = 0; i < profile->samples[cpu]->len; i++) {
            const Sample *sample = &g_array_index(profile->samples[cpu], Sample, i);
            Tally *tally = &root;
            tally->cycles += sample->cycles;
            for (const char **name = stack_at(profile, sample->address); *name; name++) {
                tally = tally_find(tally, *name);
                tally->cycles += sample->cycles;
            }
        }
        g_string_append_printf(text,
                               "\n%s: cycles %s (%u fields, %u frames); inlined functions "
                               "are indented\n",
                               track_names[cpu], frames ? "a frame" : "in all", profile->fields,
                               frames);
        append_tallies(text, &root, 0, root.cycles, MAX(frames, 1));
        tally_clear(&root);
    }
    return g_string_free(text, FALSE);
}

/* Names are C identifiers or our own, so they need no escaping. */
static void append_event(Draft *trace, int track, const char *name, double start, double end)
{
    g_autofree char *event = g_strdup_printf(
        ",\n{\"ph\":\"X\",\"pid\":1,\"tid\":%d,\"ts\":%lld,\"dur\":%lld,\"name\":\"%s\"}",
        track + 1, (long long)start, (long long)end - (long long)start, name);
    draft_append(trace, event, strlen(event));
}

static const char *name_at(Profile *profile, const GArray *samples, guint index, int depth)
{
    return stack_at(profile, g_array_index(samples, Sample, index).address)[depth];
}

/* Samples in a row that share a function become one event, followed by the events inside it. */
static void append_runs(Profile *profile, Draft *trace, int cpu, guint first, guint end, int depth)
{
    const GArray *samples = profile->samples[cpu];
    for (guint next = first; first < end; first = next) {
        const char *name = name_at(profile, samples, first, depth);
        while (next < end && name_at(profile, samples, next, depth) == name)
            next++;
        if (!name)
            continue;
        append_event(trace, cpu, name, g_array_index(samples, Sample, first).start,
                     next < samples->len ? g_array_index(samples, Sample, next).start
                                         : now(profile));
        append_runs(profile, trace, cpu, first, next, depth + 1);
    }
}

gboolean profile_write_trace(Profile *profile, const char *path, GError **error)
{
    g_autoptr(Draft) trace = draft_new(path, error);
    if (!trace)
        return FALSE;
    for (int track = 0; track <= FRAMES_TRACK; track++) {
        g_autofree char *event = g_strdup_printf(
            "%s\n{\"ph\":\"M\",\"pid\":1,\"tid\":%d,\"name\":\"thread_name\",\"args\":{\"name\":"
            "\"%s\"}}",
            track == 0 ? "{\"traceEvents\":[" : ",", track + 1, track_names[track]);
        draft_append(trace, event, strlen(event));
    }
    for (int cpu = 0; cpu < CPUS; cpu++)
        append_runs(profile, trace, cpu, 0, profile->samples[cpu]->len, 0);
    const double *starts = (const double *)(gpointer)profile->frame_starts->data;
    for (guint i = 0; i < profile->frame_starts->len; i++) {
        g_autofree char *name = g_strdup_printf("frame %u", i);
        append_event(trace, FRAMES_TRACK, name, i > 0 ? starts[i - 1] : 0, starts[i]);
    }
    draft_append(trace, "\n]}\n", strlen("\n]}\n"));
    return draft_commit(trace, error);
}
