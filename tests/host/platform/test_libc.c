#include "console_libc.h"
#include <glib.h>

enum { BUFFER = 160 };

static GRand *rng;

static int sign(int value)
{
    return (value > 0) - (value < 0);
}

static void fill(uint8_t *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)g_rand_int(rng);
}

static void check_memory(size_t to, size_t from, size_t size)
{
    _Alignas(4) uint8_t source[BUFFER], ours[BUFFER], theirs[BUFFER];
    fill(source, BUFFER);
    fill(ours, BUFFER);
    memcpy(theirs, ours, BUFFER);

    g_assert_true(our_memmove(ours + to, ours + from, size) == ours + to);
    memmove(theirs + to, theirs + from, size);
    g_assert_cmpmem(ours, BUFFER, theirs, BUFFER);

    g_assert_true(our_memset(ours + to, 0x1A5, size) == ours + to);
    memset(theirs + to, 0xA5, size);
    g_assert_cmpmem(ours, BUFFER, theirs, BUFFER);

    g_assert_true(our_memcpy(ours + to, source + from, size) == ours + to);
    memcpy(theirs + to, source + from, size);
    g_assert_cmpmem(ours, BUFFER, theirs, BUFFER);

    ours[g_rand_int_range(rng, 0, BUFFER)] ^= 0x81;
    g_assert_cmpint(sign(our_memcmp(ours + to, source + from, size)), ==,
                    sign(memcmp(ours + to, source + from, size)));
    g_assert_true(our_memchr(ours + to, source[9], size) == memchr(ours + to, source[9], size));
}

static void test_memory(void)
{
    for (size_t to = 0; to < 12; to++) {
        for (size_t from = 0; from < 12; from++) {
            for (size_t size = 0; size < 70; size++)
                check_memory(to, from, size);
        }
    }
}

static void any_text(char text[8])
{
    int length = g_rand_int_range(rng, 0, 8);
    for (int i = 0; i < length; i++)
        text[i] = "ab\xE9"[g_rand_int_range(rng, 0, 3)];
    text[length] = '\0';
}

static void check_copies(const char *a, const char *b, size_t limit)
{
    char ours[40], theirs[40];
    memset(ours, '.', sizeof ours);
    memset(theirs, '.', sizeof theirs);
    our_strncat(our_strcat(our_strcpy(ours, a), b), a, limit);
    int length = snprintf(theirs, sizeof theirs, "%s%s%.*s", a, b, (int)limit, a);
    g_assert_cmpint(our_strlen(ours), ==, length);
    our_strncpy(ours + 30, b, limit);
    strncpy(theirs + 30, b, limit);
    g_assert_cmpmem(ours, sizeof ours, theirs, sizeof theirs);
}

static void test_strings(void)
{
    for (int i = 0; i < 20000; i++) {
        char a[8] = "", b[8] = "";
        any_text(a);
        any_text(b);
        size_t limit = g_rand_int_range(rng, 0, 9);
        g_assert_cmpint(sign(our_strcmp(a, b)), ==, sign(strcmp(a, b)));
        g_assert_cmpint(sign(our_strncmp(a, b, limit)), ==, sign(strncmp(a, b, limit)));
        g_assert_true(our_strchr(a, b[0]) == strchr(a, b[0]));
        g_assert_true(our_strrchr(a, b[0]) == strrchr(a, b[0]));
        g_assert_true(our_strstr(a, b) == strstr(a, b));
        g_assert_cmpuint(our_strspn(a, b), ==, strspn(a, b));
        g_assert_cmpuint(our_strcspn(a, b), ==, strcspn(a, b));
        check_copies(a, b, limit);
    }
}

/* Formats the same into a buffer of some size with both libraries. */
static void check_format(const char *format, ...)
{
    char ours[80] = "", theirs[80] = "";
    size_t size = g_rand_boolean(rng) ? sizeof ours : (size_t)g_rand_int_range(rng, 0, 12);
    va_list arguments, copy;
    va_start(arguments, format);
    va_copy(copy, arguments);
    int our_length = our_vsnprintf(ours, size, format, arguments);
    int their_length = vsnprintf(theirs, size, format, copy);
    va_end(copy);
    va_end(arguments);
    if (our_length != their_length || memcmp(ours, theirs, sizeof ours) != 0)
        g_error("'%s' gave '%s' (%d), not '%s' (%d)", format, ours, our_length, theirs,
                their_length);
}

#define PICK(...)                                                                                  \
    ((const char *[]){                                                                             \
        __VA_ARGS__ }[g_rand_int_range(rng, 0, G_N_ELEMENTS(((const char *[]){ __VA_ARGS__ })))])

static void test_integer_formats(void)
{
    for (int i = 0; i < 50000; i++) {
        const char *size = PICK("", "", "h", "hh", "l", "ll", "z", "j", "t");
        g_autofree char *format = g_strconcat(
            "<%", PICK("", "-", "0", "+"), PICK("", "#", " ", "0"), PICK("", "1", "7", "25"),
            PICK("", "", ".", ".0", ".5"), size, PICK("d", "i", "u", "x", "X", "o"), "|%d", NULL);
        int64_t value = (int64_t)((uint64_t)g_rand_int(rng) << 32 | g_rand_int(rng)) >> i % 64;
        if (*size && *size != 'h')
            check_format(format, value, i);
        else
            check_format(format, (int)value, i);
    }
    check_format("%d %lld %llo", INT_MIN, LLONG_MIN, ULLONG_MAX);
}

static void test_other_formats(void)
{
    for (int width = -8; width < 8; width++) {
        for (int precision = -1; precision < 8; precision++)
            check_format("%*.*s|%*c|%%|%*.*d", width, precision, "Dione", width, 'x', width,
                         precision, 42);
        check_format("%*p", width * 3, (void *)0x6004000);
    }
    char text[16];
    g_assert_cmpint(our_sprintf(text, "%.2f %s %d%", 1.5, NULL, 7), ==, 10);
    g_assert_cmpstr(text, ==, "? (null) 7");
}

static size_t item_size;

static int compare_items(const void *a, const void *b)
{
    return memcmp(a, b, item_size);
}

static void test_sort_and_search(void)
{
    for (size_t count = 0; count < 40; count++) {
        for (item_size = 1; item_size <= 4; item_size++) {
            _Alignas(4) uint8_t ours[BUFFER], theirs[BUFFER];
            fill(ours, BUFFER);
            memcpy(theirs, ours, BUFFER);
            our_qsort(ours, count, item_size, compare_items);
            qsort(theirs, count, item_size, compare_items);
            g_assert_cmpmem(ours, BUFFER, theirs, BUFFER);
            for (const uint8_t *key = ours; key < ours + 40 * item_size; key += item_size) {
                const void *found = our_bsearch(key, ours, count, item_size, compare_items);
                g_assert_cmpint(!found, ==, !bsearch(key, ours, count, item_size, compare_items));
                g_assert_true(!found || compare_items(found, key) == 0);
            }
        }
    }
}

static void test_numbers(void)
{
    g_assert_cmpint(our_atoi(" \t-2147483648x"), ==, INT_MIN);
    g_assert_cmpint(our_atoi("+12 3"), ==, 12);
    g_assert_cmpint(our_abs(-3) + our_labs(-4), ==, 7);
    g_assert_cmpint(our_rand(), ==, 16838);
    our_srand(1);
    g_assert_cmpint(our_rand(), ==, 16838);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autoptr(GRand) seeded = g_rand_new_with_seed(1);
    rng = seeded;
    g_test_add_func("/libc/memory", test_memory);
    g_test_add_func("/libc/strings", test_strings);
    g_test_add_func("/libc/integer-formats", test_integer_formats);
    g_test_add_func("/libc/other-formats", test_other_formats);
    g_test_add_func("/libc/sort-and-search", test_sort_and_search);
    g_test_add_func("/libc/numbers", test_numbers);
    return g_test_run();
}
