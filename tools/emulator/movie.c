#include "emulator/movie.h"

#include <math.h>

#include "base/bytes.h"
#include "base/draft.h"
#include "emulator/settings.h"

enum {
    FIELD_DURATION = 1000, /* In the movie's and the video's time scale. */
    SAMPLE_SIZE = 4,
    FIXED_ONE = 0x10000,
    FULL_VOLUME = 0x100,
    DATA_SIZE_OFFSET = 28, /* Of the 64-bit size in `opening`. */
    DATA_ATOM_OFFSET = 20,
};

typedef enum TrackId { VIDEO = 1, SOUND } TrackId;

/* A field's picture, and then its sound. */
typedef struct Chunk {
    guint64 offset;
    guint32 picture_size, samples;
} Chunk;

struct Movie {
    Draft *file;
    GArray *chunks;
    guint32 time_scale, samples;
    guint width, height;
};

Movie *movie_new(const char *path, double fields_per_second, GError **error)
{
    static const char opening[] = "\0\0\0\24ftypqt  \0\0\0\0qt  \0\0\0\1mdat\0\0\0\0\0\0\0\0";
    Draft *file = draft_new(path, error);
    if (!file)
        return NULL;
    draft_append(file, opening, sizeof opening - 1);
    Movie *movie = g_new0(Movie, 1);
    movie->file = file;
    movie->chunks = g_array_new(FALSE, FALSE, sizeof(Chunk));
    movie->time_scale = lround(fields_per_second * FIELD_DURATION);
    return movie;
}

void movie_free(Movie *movie)
{
    draft_free(movie->file);
    g_array_unref(movie->chunks);
    g_free(movie);
}

gboolean movie_add_field(Movie *movie, GdkPixbuf *picture, const void *sound, gsize sound_size,
                         GError **error)
{
    g_autofree char *png = NULL;
    gsize png_size;
    if (!gdk_pixbuf_save_to_buffer(picture, &png, &png_size, "png", error, "compression", "2",
                                   NULL))
        return FALSE;
    Chunk chunk = { draft_size(movie->file), png_size, sound_size / SAMPLE_SIZE };
    g_array_append_val(movie->chunks, chunk);
    draft_append(movie->file, png, png_size);
    draft_append(movie->file, sound, sound_size);
    movie->samples += chunk.samples;
    movie->width = gdk_pixbuf_get_width(picture);
    movie->height = gdk_pixbuf_get_height(picture);
    return TRUE;
}

/* The index follows Apple's "QuickTime File Format". Times of creation are zero. */

#define PUT_WORDS(out, ...)                                                                        \
    put_words(out, (const guint32[]){ __VA_ARGS__ }, sizeof((const guint32[]){ __VA_ARGS__ }) / 4)
#define IDENTITY_MATRIX FIXED_ONE, 0, 0, 0, FIXED_ONE, 0, 0, 0, 0x40000000

static void put_words(GByteArray *out, const guint32 *words, gsize count)
{
    for (gsize i = 0; i < count; i++)
        put_u32(out, words[i]);
}

static guint begin_atom(GByteArray *out, const char *type)
{
    guint start = out->len;
    put_u32(out, 0);
    put_bytes(out, type, 4);
    return start;
}

static void end_atom(GByteArray *out, guint start)
{
    patch_u32(out, start, out->len - start);
}

/* Makes the statement after it the contents of an atom. */
#define ATOM(type)                                                                                 \
    for (guint start = begin_atom(out, type), done = 0; !done; end_atom(out, start), done = 1)

static const Chunk *chunk_at(const Movie *movie, guint index)
{
    return &g_array_index(movie->chunks, Chunk, index);
}

static void put_description(GByteArray *out, const Movie *movie, TrackId track)
{
    PUT_WORDS(out, 0, 1);
    ATOM(track == VIDEO ? "png " : "twos")
    {
        PUT_WORDS(out, 0, 1 /* The data is in this file. */, 0, 0);
        if (track == SOUND) {
            PUT_WORDS(out, 2 << 16 | 16 /* Channels and bits. */, 0,
                      (guint32)CAPTURE_SAMPLE_RATE * FIXED_ONE);
            continue;
        }
        PUT_WORDS(out, 0, 0, movie->width << 16 | movie->height, 72 * FIXED_ONE, 72 * FIXED_ONE, 0);
        put_u16(out, 1);                 /* Pictures in a sample. */
        put_zeros(out, 32);              /* The codec's name. */
        put_u32(out, 24 << 16 | 0xFFFF); /* Depth, and no palette. */
    }
}

static void put_sample_tables(GByteArray *out, const Movie *movie, TrackId track)
{
    guint count = movie->chunks->len;
    ATOM("stsd") put_description(out, movie, track);
    ATOM("stts")
    PUT_WORDS(out, 0, 1, track == VIDEO ? count : movie->samples,
              track == VIDEO ? FIELD_DURATION : 1);
    ATOM("stsc")
    {
        PUT_WORDS(out, 0, count);
        for (guint i = 0; i < count; i++)
            PUT_WORDS(out, i + 1, track == VIDEO ? 1 : chunk_at(movie, i)->samples, 1);
    }
    ATOM("stsz")
    {
        PUT_WORDS(out, 0, track == SOUND, track == VIDEO ? count : movie->samples);
        for (guint i = 0; track == VIDEO && i < count; i++)
            put_u32(out, chunk_at(movie, i)->picture_size);
    }
    ATOM("co64")
    {
        PUT_WORDS(out, 0, count);
        for (guint i = 0; i < count; i++) {
            const Chunk *chunk = chunk_at(movie, i);
            guint64 offset = chunk->offset + (track == SOUND ? chunk->picture_size : 0);
            PUT_WORDS(out, offset >> 32, offset);
        }
    }
}

static void put_media(GByteArray *out, const Movie *movie, TrackId track, guint32 duration)
{
    ATOM("mdhd")
    PUT_WORDS(out, 0, 0, 0, track == VIDEO ? movie->time_scale : CAPTURE_SAMPLE_RATE,
              track == VIDEO ? duration : movie->samples, 0);
    ATOM("hdlr")
    {
        put_u32(out, 0);
        put_bytes(out, track == VIDEO ? "mhlrvide" : "mhlrsoun", 8);
        put_zeros(out, 13);
    }
    ATOM("minf")
    {
        ATOM(track == VIDEO ? "vmhd" : "smhd") PUT_WORDS(out, track == VIDEO, 0, 0);
        ATOM("dinf") ATOM("dref")
        {
            PUT_WORDS(out, 0, 1);
            ATOM("alis") put_u32(out, 1);
        }
        ATOM("stbl") put_sample_tables(out, movie, track);
    }
}

static void put_index(GByteArray *out, const Movie *movie)
{
    guint32 duration = movie->chunks->len * FIELD_DURATION;
    ATOM("mvhd")
    PUT_WORDS(out, 0, 0, 0, movie->time_scale, duration, FIXED_ONE, FULL_VOLUME << 16, 0, 0,
              IDENTITY_MATRIX, 0, 0, 0, 0, 0, 0, SOUND + 1);
    for (TrackId track = VIDEO; track <= SOUND; track++) {
        guint32 scale = track == VIDEO ? FIXED_ONE : 0;
        ATOM("trak")
        {
            ATOM("tkhd")
            PUT_WORDS(out, 3 /* Enabled, and part of the movie. */, 0, 0, track, 0, duration, 0, 0,
                      0, track == SOUND ? FULL_VOLUME << 16 : 0, IDENTITY_MATRIX,
                      movie->width * scale, movie->height * scale);
            ATOM("mdia") put_media(out, movie, track, duration);
        }
    }
}

gboolean movie_finish(Movie *movie, GError **error)
{
    guint64 data_size = GUINT64_TO_BE(draft_size(movie->file) - DATA_ATOM_OFFSET);
    draft_patch(movie->file, DATA_SIZE_OFFSET, &data_size, sizeof data_size);
    g_autoptr(GByteArray) out = g_byte_array_new();
    ATOM("moov") put_index(out, movie);
    draft_append(movie->file, out->data, out->len);
    return draft_commit(movie->file, error);
}
