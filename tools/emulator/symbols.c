#include "emulator/symbols.h"

#include <dwarf.h>

#include "base/error.h"

struct Symbols {
    Dwfl *session;
    Dwfl_Module *program;
};

/* A game carries its own debugging information. */
static int look_no_further(G_GNUC_UNUSED Dwfl_Module *module, G_GNUC_UNUSED void **data,
                           G_GNUC_UNUSED const char *name, G_GNUC_UNUSED Dwarf_Addr base,
                           G_GNUC_UNUSED const char *file, G_GNUC_UNUSED const char *link,
                           G_GNUC_UNUSED GElf_Word checksum, G_GNUC_UNUSED char **found)
{
    return -1;
}

Symbols *symbols_open(const char *elf, GError **error)
{
    static const Dwfl_Callbacks callbacks = { .find_debuginfo = look_no_further };
    g_autoptr(Symbols) symbols = g_new0(Symbols, 1);
    symbols->session = dwfl_begin(&callbacks);
    symbols->program = dwfl_report_elf(symbols->session, "game", elf, -1, 0, false);
    if (!symbols->program || dwfl_report_end(symbols->session, NULL, NULL) != 0) {
        fail(error, elf, "cannot be read: %s", dwfl_errmsg(-1));
        return NULL;
    }
    return g_steal_pointer(&symbols);
}

void symbols_free(Symbols *symbols)
{
    dwfl_end(symbols->session);
    g_free(symbols);
}

static const char *name_of(Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, DW_AT_name, &attribute));
}

Dwarf_Word symbols_attribute(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/* Adds the functions around `address`, innermost first, and leaves `place` at the outermost one's
 * call. (libdw's own search loses its way in programs optimised at link time.) */
static void collect_places(Dwarf_Die *scope, Dwarf_Files *files, guint32 address, Place *place,
                           GArray *places)
{
    Dwarf_Die child;
    EACH_CHILD(child, scope)
    {
        if (dwarf_haspc(&child, address) <= 0)
            continue;
        collect_places(&child, files, address, place, places);
        if (dwarf_tag(&child) != DW_TAG_lexical_block && name_of(&child)) {
            place->function = name_of(&child);
            g_array_append_val(places, *place);
            place->file =
                dwarf_filesrc(files, symbols_attribute(&child, DW_AT_call_file), NULL, NULL);
            place->line = (int)symbols_attribute(&child, DW_AT_call_line);
        }
        return;
    }
}

GArray *symbols_locate(Symbols *symbols, guint32 address)
{
    GArray *places = g_array_new(FALSE, FALSE, sizeof(Place));
    /* Functions that the linker dropped are still described, at address 0. */
    if (!dwfl_addrmodule(symbols->session, address))
        return places;
    Place place = { 0 };
    Dwarf_Addr bias;
    Dwarf_Files *files = NULL;
    Dwarf_Die *unit = NULL;
    while ((unit = dwfl_module_nextcu(symbols->program, unit, &bias)))
        if (dwarf_haspc(unit, address) > 0)
            break;
    if (unit && dwarf_getsrcfiles(unit, &files, NULL) == 0) {
        Dwarf_Line *line = dwarf_getsrc_die(unit, address);
        place.file = dwarf_linesrc(line, NULL, NULL);
        dwarf_lineno(line, &place.line);
        collect_places(unit, files, address, &place, places);
    }
    if (places->len == 0) {
        /* Assembly. The compiler puts an underscore before C names. */
        const char *label = dwfl_module_addrname(symbols->program, address);
        place.function = label && *label == '_' ? label + 1 : label;
        if (label)
            g_array_append_val(places, place);
    }
    return places;
}

static gboolean find_address(Dwarf_Die *die, guint32 *address)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *steps;
    size_t count;
    if (dwarf_getlocation(dwarf_attr(die, DW_AT_location, &attribute), &steps, &count) != 0 ||
        count != 1 || steps[0].atom != DW_OP_addr)
        return FALSE;
    *address = steps[0].number;
    return *address != 0;
}

static void add_variable(GArray *variables, Dwarf_Die *die)
{
    Dwarf_Attribute attribute;
    Variable variable = { .file = dwarf_decl_file(die) };
    if (!find_address(die, &variable.address) ||
        !dwarf_formref_die(dwarf_attr_integrate(die, DW_AT_type, &attribute), &variable.type))
        return;
    for (guint i = 0; i < variables->len; i++)
        if (g_array_index(variables, Variable, i).address == variable.address)
            return;
    g_array_append_val(variables, variable);
}

static void collect_variables(Dwarf_Die *scope, const char *name, GArray *variables)
{
    Dwarf_Die child;
    EACH_CHILD(child, scope)
    {
        if (dwarf_tag(&child) != DW_TAG_variable)
            collect_variables(&child, name, variables);
        else if (g_strcmp0(name_of(&child), name) == 0)
            add_variable(variables, &child);
    }
}

GArray *symbols_find_variables(Symbols *symbols, const char *name)
{
    GArray *variables = g_array_new(FALSE, FALSE, sizeof(Variable));
    Dwarf_Addr bias;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(symbols->program, unit, &bias));)
        collect_variables(unit, name, variables);
    return variables;
}
