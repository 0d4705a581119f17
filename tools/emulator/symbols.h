/* A game's debugging information: from addresses to source, and from names to variables. */
#pragma once

#include <elfutils/libdwfl.h>
#include <glib.h>

typedef struct Symbols Symbols;

Symbols *symbols_open(const char *elf, GError **error);
void symbols_free(Symbols *symbols);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Symbols, symbols_free)

/* Its strings last as long as the symbols. */
typedef struct Place {
    const char *function;
    const char *file; /* NULL if unknown. */
    int line;
} Place;

/* The function at `address` and those that it was inlined into, innermost first, as an array of
 * Place. Empty outside the program. */
GArray *symbols_locate(Symbols *symbols, guint32 address);

/* Finds the variables with fixed addresses that are called `name`, as an array of Variable. */
typedef struct Variable {
    guint32 address;
    Dwarf_Die type;
    const char *file;
} Variable;

GArray *symbols_find_variables(Symbols *symbols, const char *name);

#define EACH_CHILD(child, parent)                                                                  \
    for (int more = dwarf_child(parent, &(child)) == 0; more;                                      \
         more = dwarf_siblingof(&(child), &(child)) == 0)

/* A DW_AT_ number; 0 if `die` lacks it. */
Dwarf_Word symbols_attribute(Dwarf_Die *die, unsigned name);
