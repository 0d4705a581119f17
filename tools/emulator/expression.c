#include "emulator/expression.h"

#include <dwarf.h>
#include <string.h>

#include "base/error.h"

enum { MAX_ELEMENTS_SHOWN = 16, MAX_TEXT_SHOWN = 80, FIXED_ONE = 65536 };

#define NAME_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

typedef struct Value {
    guint32 address;
    Dwarf_Die type;
    guint indexed;             /* How many of an array type's dimensions are used up. */
    guint first_bit, bit_size; /* Of a bit-field, from the top of the byte at `address`. */
} Value;

static gboolean inner_type(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), type) != NULL;
}

static Dwarf_Die plain_type(Dwarf_Die type)
{
    dwarf_peel_type(&type, &type);
    return type;
}

static int kind_of(const Value *value)
{
    Dwarf_Die type = plain_type(value->type);
    return dwarf_tag(&type);
}

static guint32 size_of(Dwarf_Die type)
{
    Dwarf_Word size = 0;
    dwarf_aggregate_size(&type, &size);
    return size;
}

static gboolean read_number(LiveMemory *memory, const Value *value, guint64 *number, guint *bits)
{
    guint8 bytes[sizeof *number] = { 0 };
    *bits = value->bit_size ? value->bit_size : size_of(value->type) * 8;
    guint size = (value->first_bit + *bits + 7) / 8;
    if (size == 0 || size > sizeof bytes ||
        (memory && !live_memory_read(memory, value->address, bytes, size)))
        return FALSE;
    memcpy(number, bytes, sizeof bytes);
    *number = GUINT64_FROM_BE(*number) << value->first_bit >> (64 - *bits);
    return TRUE;
}

static Value member_of(const Value *value, Dwarf_Die *member)
{
    guint bit = symbols_attribute(member, DW_AT_data_bit_offset);
    Value result = {
        .address = value->address + symbols_attribute(member, DW_AT_data_member_location) + bit / 8,
        .first_bit = bit % 8,
        .bit_size = symbols_attribute(member, DW_AT_bit_size),
    };
    inner_type(member, &result.type);
    return result;
}

/* Also looks inside members that have no name. */
static gboolean select_member(Value *value, const char *name)
{
    Dwarf_Die type = plain_type(value->type), member;
    EACH_CHILD(member, &type)
    {
        Value inner = member_of(value, &member);
        const char *own_name = dwarf_diename(&member);
        if (dwarf_tag(&member) == DW_TAG_member &&
            (own_name ? g_str_equal(own_name, name) : select_member(&inner, name))) {
            *value = inner;
            return TRUE;
        }
    }
    return FALSE;
}

/* `count` is 0 if the array does not say. */
static Value element_of(const Value *array, guint index, guint *count)
{
    Dwarf_Die type = plain_type(array->type), range;
    Value element = { 0 };
    inner_type(&type, &element.type);
    guint32 stride = size_of(element.type);
    guint dimension = 0;
    *count = 0;
    EACH_CHILD(range, &type)
    {
        guint length = dwarf_hasattr(&range, DW_AT_upper_bound)
                           ? symbols_attribute(&range, DW_AT_upper_bound) + 1
                           : 0;
        if (dimension == array->indexed)
            *count = length;
        else if (dimension > array->indexed)
            stride *= length;
        dimension++;
    }
    if (array->indexed + 1 < dimension)
        element = (Value){ .type = array->type, .indexed = array->indexed + 1 };
    element.address = array->address + index * stride;
    return element;
}

static gboolean follow_pointer(LiveMemory *memory, Value *value, guint index)
{
    Dwarf_Die type = plain_type(value->type);
    guint64 address;
    guint bits;
    if (!read_number(memory, value, &address, &bits) || !inner_type(&type, &value->type))
        return FALSE;
    value->address = address + index * size_of(value->type);
    return TRUE;
}

static gboolean is_named(Dwarf_Die type, const char *name)
{
    while (g_strcmp0(dwarf_diename(&type), name) != 0)
        if (dwarf_tag(&type) == DW_TAG_pointer_type || !inner_type(&type, &type))
            return FALSE;
    return TRUE;
}

static const char *enumerator_name(Dwarf_Die *type, guint64 number)
{
    Dwarf_Die enumerator;
    EACH_CHILD(enumerator, type)
    {
        if ((guint32)symbols_attribute(&enumerator, DW_AT_const_value) == number)
            return dwarf_diename(&enumerator);
    }
    return NULL;
}

static void append_number(GString *text, LiveMemory *memory, const Value *value)
{
    Dwarf_Die type = plain_type(value->type);
    guint64 number;
    guint bits;
    if (!read_number(memory, value, &number, &bits)) {
        g_string_append(text, "(not in RAM)");
        return;
    }
    gint64 with_sign = (gint64)(number << (64 - bits)) >> (64 - bits);
    Dwarf_Word encoding = symbols_attribute(&type, DW_AT_encoding);
    char decimal[G_ASCII_DTOSTR_BUF_SIZE];
    if (dwarf_tag(&type) == DW_TAG_pointer_type)
        g_string_append_printf(text, "0x%08X", (guint32)number);
    else if (is_named(value->type, "DnFixed"))
        g_string_append(
            text, g_ascii_formatd(decimal, sizeof decimal, "%.4f", (double)with_sign / FIXED_ONE));
    else if (enumerator_name(&type, number))
        g_string_append(text, enumerator_name(&type, number));
    else if (encoding == DW_ATE_boolean)
        g_string_append(text, number ? "true" : "false");
    else if (encoding == DW_ATE_signed || encoding == DW_ATE_signed_char)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, with_sign);
    else
        g_string_append_printf(text, "%" G_GUINT64_FORMAT, number);
}

static void append_string(GString *text, LiveMemory *memory, guint32 address, guint size)
{
    char string[MAX_TEXT_SHOWN + 1] = { 0 };
    if (memory)
        live_memory_read(memory, address, string, MIN(size, MAX_TEXT_SHOWN));
    g_autofree char *escaped = g_strescape(string, NULL);
    g_string_append_printf(text, "\"%s\"", escaped);
}

static void append_value(GString *text, LiveMemory *memory, const Value *value);

static void append_array(GString *text, LiveMemory *memory, const Value *array)
{
    guint count;
    Value first = element_of(array, 0, &count);
    if (kind_of(&first) == DW_TAG_base_type && is_named(first.type, "char")) {
        append_string(text, memory, array->address, count);
        return;
    }
    g_string_append_c(text, '[');
    for (guint i = 0; i < MIN(count, MAX_ELEMENTS_SHOWN); i++) {
        Value element = element_of(array, i, &count);
        g_string_append(text, i > 0 ? ", " : "");
        append_value(text, memory, &element);
    }
    g_string_append(text, count > MAX_ELEMENTS_SHOWN ? ", ...]" : "]");
}

static void append_members(GString *text, LiveMemory *memory, const Value *value)
{
    Dwarf_Die type = plain_type(value->type), member;
    const char *separator = "";
    g_string_append_c(text, '{');
    EACH_CHILD(member, &type)
    {
        if (dwarf_tag(&member) != DW_TAG_member)
            continue;
        g_string_append(text, separator);
        if (dwarf_diename(&member))
            g_string_append_printf(text, "%s = ", dwarf_diename(&member));
        Value inner = member_of(value, &member);
        append_value(text, memory, &inner);
        separator = ", ";
    }
    g_string_append_c(text, '}');
}

static void append_value(GString *text, LiveMemory *memory, const Value *value)
{
    int kind = kind_of(value);
    if (kind == DW_TAG_array_type)
        append_array(text, memory, value);
    else if (kind == DW_TAG_structure_type || kind == DW_TAG_union_type)
        append_members(text, memory, value);
    else
        append_number(text, memory, value);
}

static char *take_name(const char **rest)
{
    gsize length = strspn(*rest, NAME_LETTERS);
    *rest += length;
    return g_strndup(*rest - length, length);
}

static gboolean take_variable(Symbols *symbols, const char *expression, const char **rest,
                              Value *value, GError **error)
{
    const char *colon = strchr(expression, ':');
    g_autofree char *file = colon ? g_strndup(expression, colon - expression) : NULL;
    *rest = colon ? colon + 1 : expression;
    g_autofree char *name = take_name(rest);
    g_autoptr(GArray) variables = symbols_find_variables(symbols, name);
    g_autoptr(GString) choices = g_string_new(NULL);
    guint matches = 0;
    for (guint i = 0; i < variables->len; i++) {
        const Variable *variable = &g_array_index(variables, Variable, i);
        g_autofree char *home = g_path_get_basename(variable->file ? variable->file : "");
        if (file && !g_str_equal(file, home))
            continue;
        g_string_append_printf(choices, "%s%s:%s", matches++ ? " or " : "", home, name);
        *value = (Value){ .address = variable->address, .type = variable->type };
    }
    if (matches == 0)
        return fail(error, expression,
                    "the game has no global or static variable '%s' in memory; if the compiler "
                    "removed it, declare it volatile",
                    name);
    return matches == 1 || fail(error, expression, "is ambiguous; write %s", choices->str);
}

static gboolean take_index(LiveMemory *memory, const char **rest, Value *value)
{
    char *end;
    guint64 index = g_ascii_strtoull(*rest, &end, 10);
    if (end == *rest || *end != ']' || index > G_MAXINT32)
        return FALSE;
    *rest = end + 1;
    if (kind_of(value) == DW_TAG_pointer_type)
        return follow_pointer(memory, value, index);
    if (kind_of(value) != DW_TAG_array_type)
        return FALSE;
    guint count;
    *value = element_of(value, index, &count);
    return count == 0 || index < count;
}

static gboolean take_step(LiveMemory *memory, const char **rest, Value *value)
{
    if (**rest == '[') {
        ++*rest;
        return take_index(memory, rest, value);
    }
    if (**rest != '.' && !g_str_has_prefix(*rest, "->"))
        return FALSE;
    *rest += **rest == '.' ? 1 : 2;
    g_autofree char *name = take_name(rest);
    if (kind_of(value) == DW_TAG_pointer_type && !follow_pointer(memory, value, 0))
        return FALSE;
    return select_member(value, name);
}

char *expression_evaluate(Symbols *symbols, LiveMemory *memory, const char *expression,
                          GError **error)
{
    const char *rest;
    Value value = { 0 };
    if (!take_variable(symbols, expression, &rest, &value, error))
        return NULL;
    while (*rest) {
        const char *step = rest;
        if (!take_step(memory, &rest, &value)) {
            fail(error, expression, "'%.*s' has no '%s'", (int)(step - expression), expression,
                 step);
            return NULL;
        }
    }
    GString *text = g_string_new(NULL);
    append_value(text, memory, &value);
    return g_string_free(text, FALSE);
}
