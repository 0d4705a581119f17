/* The level's profile and size, and the grid. */
#include "studio/window/inspector.h"

#define OTHER_PROFILE "Other File…"

static const char *const grids[] = { "1", "2", "4", "8", "16", "32", "64", NULL };

static void set_profile(Window *window, const char *name)
{
    editor_interrupt(window->editor);
    TerrainLevel *level = document_edit(window->editor->document);
    g_free(level->profile);
    level->profile = g_strdup(name);
    inspector_commit(window->inspector, "Switch Profile", true);
}

static void on_profile_file(Window *window, const char *path)
{
    g_autofree char *name = document_refer(window->editor->document, path);
    set_profile(window, name);
}

static void on_profile(GtkDropDown *list, GParamSpec *spec G_GNUC_UNUSED, Inspector *inspector)
{
    const char *name = gtk_string_object_get_string(gtk_drop_down_get_selected_item(list));
    if (!g_str_equal(name, OTHER_PROFILE)) {
        set_profile(inspector->window, name);
        return;
    }
    inspector_commit(inspector, NULL, true);
    files_choose(inspector->window, "Choose Profile", "Terrain profiles", PROFILE_EXTENSION,
                 on_profile_file);
}

static void on_side(GtkSpinButton *spinner, Inspector *inspector)
{
    TerrainLevel *level = inspector_edit(inspector);
    if (!level)
        return;
    *(g_object_get_data(G_OBJECT(spinner), "is-height") ? &level->height : &level->width) =
        gtk_spin_button_get_value_as_int(spinner);
    inspector_commit(inspector, "Resize Level", false);
}

static void on_grid(GtkDropDown *list, GParamSpec *spec G_GNUC_UNUSED, Inspector *inspector)
{
    inspector->window->editor->grid = 1 << gtk_drop_down_get_selected(list);
    inspector_commit(inspector, NULL, true);
}

static GtkWidget *make_profiles(Inspector *inspector, const char *present)
{
    g_auto(GStrv) stock = profile_stock_names();
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (char **name = stock; *name; name++)
        g_ptr_array_add(names, *name);
    guint chosen = names->len;
    if (!g_ptr_array_find_with_equal_func(names, present, g_str_equal, &chosen))
        g_ptr_array_add(names, (char *)present);
    g_ptr_array_add(names, OTHER_PROFILE);
    g_ptr_array_add(names, NULL);
    return inspector_choice(inspector, (const char *const *)names->pdata, chosen,
                            G_CALLBACK(on_profile));
}

void panel_level(Inspector *inspector)
{
    const Editor *editor = inspector->window->editor;
    const TerrainLevel *level = editor->document->level;
    GtkBox *column = inspector->column;
    add_title(column, "Level");
    add_field(column, "Profile", make_profiles(inspector, level->profile));
    if (editor->document->selection->len > 0)
        return;
    for (int is_height = 0; is_height < 2; is_height++) {
        GtkWidget *side =
            inspector_number(inspector, is_height ? level->height : level->width, TERRAIN_MIN_SIDE,
                             TERRAIN_MAX_COORDINATE, G_CALLBACK(on_side));
        gtk_spin_button_set_increments(GTK_SPIN_BUTTON(side), TERRAIN_MIN_SIDE,
                                       16 * TERRAIN_MIN_SIDE);
        g_object_set_data(G_OBJECT(side), "is-height", GINT_TO_POINTER(is_height));
        add_field(column, is_height ? "Height" : "Width", side);
    }
    add_field(
        column, "Grid",
        inspector_choice(inspector, grids, g_bit_storage(editor->grid) - 1, G_CALLBACK(on_grid)));
}
