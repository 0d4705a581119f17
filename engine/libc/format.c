/* printf's formats, into a buffer. */
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct Output {
    char *buffer;
    size_t room;   /* Characters that fit, apart from the terminator. */
    size_t length; /* Including those that did not fit. */
} Output;

typedef struct Conversion {
    bool left, zero_padded, alternative;
    char positive_sign;
    int width;
    int precision; /* Negative: none. */
    size_t argument_size;
    char letter;
} Conversion;

static void put(Output *out, char character)
{
    if (out->length < out->room)
        out->buffer[out->length] = character;
    out->length++;
}

static void put_repeated(Output *out, char character, int count)
{
    for (; count > 0; count--)
        put(out, character);
}

static void put_field(Output *out, const Conversion *conversion, const char *prefix, int zeros,
                      const char *body, int length)
{
    int padding = conversion->width - (int)strlen(prefix) - zeros - length;
    if (!conversion->left)
        put_repeated(out, ' ', padding);
    while (*prefix)
        put(out, *prefix++);
    put_repeated(out, '0', zeros);
    for (int i = 0; i < length; i++)
        put(out, body[i]);
    if (conversion->left)
        put_repeated(out, ' ', padding);
}

/* Writes backwards from `end`; zero has no digits. */
static char *write_digits(char *end, uint64_t value, char letter)
{
    const char *digits = letter == 'X' ? "0123456789ABCDEF" : "0123456789abcdef";
    if (letter == 'o') {
        for (; value; value >>= 3)
            *--end = digits[value & 7];
    } else if (letter == 'x' || letter == 'X') {
        for (; value; value >>= 4)
            *--end = digits[value & 15];
    } else {
        /* 64-bit division is a slow library call; 32-bit division by ten is a multiplication. */
        for (; value > UINT32_MAX; value /= 10)
            *--end = digits[value % 10];
        for (uint32_t rest = (uint32_t)value; rest; rest /= 10)
            *--end = digits[rest % 10];
    }
    return end;
}

static void put_number(Output *out, const Conversion *conversion, uint64_t value,
                       const char *prefix)
{
    char text[22];
    const char *digits = write_digits(text + sizeof text, value, conversion->letter);
    int length = (int)(text + sizeof text - digits);

    int least = conversion->precision < 0 ? 1 : conversion->precision;
    if (conversion->zero_padded && !conversion->left && conversion->precision < 0) {
        int filled = conversion->width - (int)strlen(prefix);
        least = filled > least ? filled : least;
    }
    if (conversion->alternative && conversion->letter == 'o' && least <= length)
        least = length + 1;
    put_field(out, conversion, prefix, least > length ? least - length : 0, digits, length);
}

static void put_signed(Output *out, const Conversion *conversion, va_list *arguments)
{
    size_t size = conversion->argument_size;
    int64_t value = size > sizeof(int) ? va_arg(*arguments, long long) : va_arg(*arguments, int);
    if (size < sizeof(int))
        value = size == 1 ? (int8_t)value : (int16_t)value;
    char sign[2] = { value < 0 ? '-' : conversion->positive_sign, '\0' };
    put_number(out, conversion, value < 0 ? -(uint64_t)value : (uint64_t)value, sign);
}

static void put_unsigned(Output *out, const Conversion *conversion, va_list *arguments)
{
    size_t size = conversion->argument_size;
    uint64_t value =
        size > sizeof(int) ? va_arg(*arguments, unsigned long long) : va_arg(*arguments, unsigned);
    if (size < sizeof(int))
        value &= size == 1 ? 0xFF : 0xFFFF;
    const char prefix[3] = { '0', conversion->letter, '\0' };
    bool prefixed = conversion->alternative && value && strchr("xX", conversion->letter);
    put_number(out, conversion, value, prefixed ? prefix : "");
}

static void put_string(Output *out, const Conversion *conversion, const char *text)
{
    text = text ? text : "(null)";
    size_t length = conversion->precision < 0 ? strlen(text) : strnlen(text, conversion->precision);
    put_field(out, conversion, "", 0, text, (int)length);
}

static void put_conversion(Output *out, Conversion *conversion, va_list *arguments)
{
    switch (conversion->letter) {
    case 'd':
    case 'i':
        put_signed(out, conversion, arguments);
        break;
    case 'u':
    case 'o':
    case 'x':
    case 'X':
        put_unsigned(out, conversion, arguments);
        break;
    case 'p':
        conversion->letter = 'x';
        put_number(out, conversion, (uintptr_t)va_arg(*arguments, void *), "0x");
        break;
    case 'c':
        put_field(out, conversion, "", 0, &(char){ (char)va_arg(*arguments, int) }, 1);
        break;
    case 's':
        put_string(out, conversion, va_arg(*arguments, const char *));
        break;
    case '%':
        put(out, '%');
        break;
    default:
        /* Later conversions must still find their own arguments. */
        if (strchr("aefgAEFG", conversion->letter))
            (void)va_arg(*arguments, double);
        put(out, '?');
    }
}

static const char *parse_flags(const char *format, Conversion *conversion)
{
    for (;; format++) {
        if (*format == '-')
            conversion->left = true;
        else if (*format == '0')
            conversion->zero_padded = true;
        else if (*format == '#')
            conversion->alternative = true;
        else if (*format == '+' || *format == ' ')
            conversion->positive_sign = conversion->positive_sign == '+' ? '+' : *format;
        else
            return format;
    }
}

static const char *parse_count(const char *format, va_list *arguments, int *count)
{
    if (*format == '*') {
        *count = va_arg(*arguments, int);
        return format + 1;
    }
    for (*count = 0; *format >= '0' && *format <= '9'; format++)
        *count = *count * 10 + (*format - '0');
    return format;
}

static const char *parse_size(const char *format, size_t *size)
{
    for (*size = sizeof(int);; format++) {
        if (*format == 'h')
            *size /= 2;
        else if (*format == 'j' || (*format == 'l' && format[-1] == 'l'))
            *size = sizeof(long long);
        else if (*format == 'l' || *format == 'z' || *format == 't')
            *size = sizeof(long);
        else
            return format;
    }
}

/* `format` follows the percent sign. Returns the place of the conversion's letter. */
static const char *parse_conversion(const char *format, va_list *arguments, Conversion *conversion)
{
    *conversion = (Conversion){ .precision = -1 };
    format = parse_count(parse_flags(format, conversion), arguments, &conversion->width);
    if (conversion->width < 0) {
        conversion->left = true;
        conversion->width = -conversion->width;
    }
    if (*format == '.')
        format = parse_count(format + 1, arguments, &conversion->precision);
    format = parse_size(format, &conversion->argument_size);
    conversion->letter = *format;
    return format;
}

int vsnprintf(char *restrict buffer, size_t size, const char *restrict format, va_list arguments)
{
    Output out = { .buffer = buffer, .room = size ? size - 1 : 0 };
    va_list rest;
    va_copy(rest, arguments);
    for (const char *next = format; *next; next++) {
        if (*next != '%') {
            put(&out, *next);
            continue;
        }
        Conversion conversion;
        next = parse_conversion(next + 1, &rest, &conversion);
        if (!*next)
            break;
        put_conversion(&out, &conversion, &rest);
    }
    va_end(rest);
    if (size)
        buffer[out.length < out.room ? out.length : out.room] = '\0';
    return (int)out.length;
}

int snprintf(char *restrict buffer, size_t size, const char *restrict format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, size, format, arguments);
    va_end(arguments);
    return length;
}

int sprintf(char *restrict buffer, const char *restrict format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(buffer, PTRDIFF_MAX, format, arguments);
    va_end(arguments);
    return length;
}
