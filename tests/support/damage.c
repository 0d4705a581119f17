#include "support/damage.h"

#include "base/file.h"
#include "support/scratch.h"

#include <glib/gstdio.h>

static const char *const numbers[] = {
    "0",          "-1",          "1",          "2",
    "7",          "255",         "65536",      "1e38",
    "-1e38",      "1e-40",       "nan",        "inf",
    "2147483647", "-2147483648", "4294967295", "99999999999999999999",
    "",           "0.5",
};
static const guint32 words[] = { 0,          1,          0xFF,       0xFFFF,     0x7FFFFFFF,
                                 0x80000000, 0xFFFFFFFF, 0x7FC00000, 0x7F800000, 0x10000000 };

#define ANY_OF(random, list) (list)[g_rand_int_range(random, 0, G_N_ELEMENTS(list))]

static void change_number(GRand *random, GString *text, gsize at)
{
    while (at < text->len && !g_ascii_isdigit(text->str[at]))
        at++;
    while (at > 0 && g_ascii_isdigit(text->str[at - 1]))
        at--;
    g_string_erase(text, (gssize)at, (gssize)strspn(text->str + at, G_CSET_DIGITS "."));
    g_string_insert(text, (gssize)at, ANY_OF(random, numbers));
}

/* Removes a line, or copies it to the start of another. */
static void change_line(GRand *random, GString *text, gsize at)
{
    at += strcspn(text->str + at, "\n");
    gsize length = at < text->len ? strcspn(text->str + at + 1, "\n") + 1 : 0;
    g_autofree char *line = g_memdup2(text->str + at, length + 1);
    gsize other = g_rand_int(random) % text->len;
    if (g_rand_boolean(random))
        g_string_erase(text, (gssize)at, (gssize)length);
    else
        g_string_insert_len(text, (gssize)(other + strcspn(text->str + other, "\n")), line,
                            (gssize)length);
}

static void change_word(GRand *random, GString *bytes, gsize at)
{
    guint32 word = ANY_OF(random, words);
    word = g_rand_boolean(random) ? word : GUINT32_SWAP_LE_BE(word);
    at -= at % 2;
    memcpy(bytes->str + at, &word, MIN(sizeof word, bytes->len - at));
}

GBytes *damage_bytes(GRand *random, GBytes *bytes)
{
    GString *out = g_string_new_len(g_bytes_get_data(bytes, NULL), (gssize)g_bytes_get_size(bytes));
    gboolean is_text = g_utf8_validate_len(out->str, out->len, NULL);
    for (int n = g_rand_int_range(random, 1, 4); n > 0 && out->len > 0; n--) {
        /* A binary file's header matters most. */
        gsize reach = is_text || g_rand_boolean(random) ? out->len : MIN(out->len, 128);
        gsize at = g_rand_int(random) % reach;
        int way = g_rand_int_range(random, 0, 16);
        if (way == 0)
            g_string_truncate(out, at);
        else if (way < 4)
            out->str[at] = (char)g_rand_int_range(random, 0, is_text ? 128 : 256);
        else if (!is_text)
            change_word(random, out, at);
        else
            (way < 8 ? change_line : change_number)(random, out, at);
    }
    return g_string_free_to_bytes(out);
}

void damage_each(const Format *format, int rounds,
                 void (*check)(const Format *format, const char *path))
{
    const char *path = scratch_path(scratch_folder(), format->name);
    g_autoptr(GError) error = NULL;
    format->write(path);
    format->read(path, &error);
    g_assert_no_error(error);
    g_autoptr(GBytes) sound = file_read(path, NULL);
    for (int round = 0; round < rounds; round++) {
        g_autoptr(GRand) random = g_rand_new_with_seed(round);
        g_autoptr(GBytes) spoilt = round ? damage_bytes(random, sound) : g_bytes_new_static("", 0);
        g_unlink(path); /* Replacing a file would wait for the disk. */
        g_assert_true(
            file_write(path, g_bytes_get_data(spoilt, NULL), g_bytes_get_size(spoilt), NULL));
        check(format, path);
    }
}
