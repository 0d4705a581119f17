/* The selected objects' type and properties, and the type that the object tool places. */
#include "studio/window/inspector.h"

#include "base/error.h"
#include "terrain/objects.h"

/* Only objects are selected while this panel shows. */
static TerrainObject *selected(const Inspector *inspector, guint index)
{
    const Document *document = inspector->window->editor->document;
    if (index >= document->selection->len)
        return NULL;
    return document->level->objects->pdata[selection_item(document->selection, index).index];
}

static bool check_name(Inspector *inspector, const char *name)
{
    g_autoptr(GError) error = NULL;
    if (terrain_is_name(name))
        return true;
    g_set_error(&error, DIONE_ERROR, 0,
                "“%.80s” cannot be a name. Use up to 64 letters, digits, - and _.", name);
    editor_report(inspector->window->editor, error);
    inspector_commit(inspector, NULL, true);
    return false;
}

static void set_property(Inspector *inspector, const char *key, const char *value, bool rebuilds)
{
    if (!inspector_edit(inspector))
        return;
    for (guint i = 0; selected(inspector, i); i++)
        terrain_object_set(selected(inspector, i), key, value);
    inspector_commit(inspector, value ? "Set Property" : "Remove Property", rebuilds);
}

static GtkWidget *keyed(GtkWidget *control, const char *key)
{
    g_object_set_data_full(G_OBJECT(control), "key", g_strdup(key), g_free);
    return control;
}

static const char *key_of(void *control)
{
    return g_object_get_data(control, "key");
}

static void on_number(GtkSpinButton *spinner, Inspector *inspector)
{
    g_autofree char *text = g_strdup_printf("%d", gtk_spin_button_get_value_as_int(spinner));
    set_property(inspector, key_of(spinner), text, false);
}

static void on_choice(GtkDropDown *list, GParamSpec *spec G_GNUC_UNUSED, Inspector *inspector)
{
    set_property(inspector, key_of(list),
                 gtk_string_object_get_string(gtk_drop_down_get_selected_item(list)), true);
}

/* Passing through a field must not give its text to the other selected objects. */
static bool was_typed_in(GtkEditable *entry)
{
    return g_object_steal_data(G_OBJECT(entry), "typed");
}

static void on_typed(GObject *entry)
{
    g_object_set_data(entry, "typed", entry);
}

static GtkWidget *entry_new(Inspector *inspector, const char *text, Entered *entered)
{
    GtkWidget *entry = inspector_text(inspector, text, entered);
    g_signal_connect(entry, "changed", G_CALLBACK(on_typed), NULL);
    return entry;
}

static void on_value(GtkEditable *entry, Inspector *inspector)
{
    if (was_typed_in(entry))
        set_property(inspector, key_of(entry), gtk_editable_get_text(entry), false);
}

static void on_remove(GtkButton *button, Inspector *inspector)
{
    set_property(inspector, key_of(button), NULL, true);
}

/* "KEY", or "KEY = VALUE". */
static void on_new_property(GtkEditable *entry, Inspector *inspector)
{
    g_auto(GStrv) parts = g_strsplit(gtk_editable_get_text(entry), "=", 2);
    if (was_typed_in(entry) && parts[0] && check_name(inspector, g_strstrip(parts[0])))
        set_property(inspector, parts[0], parts[1] ? g_strstrip(parts[1]) : "", true);
}

static void on_type(GtkEditable *entry, Inspector *inspector)
{
    const char *type = gtk_editable_get_text(entry);
    if (!was_typed_in(entry) || !check_name(inspector, type) || !inspector_edit(inspector))
        return;
    for (guint i = 0; selected(inspector, i); i++) {
        g_free(selected(inspector, i)->type);
        selected(inspector, i)->type = g_strdup(type);
    }
    inspector_commit(inspector, "Change Type", true);
}

static void add_built_in(Inspector *inspector, const TerrainObject *object,
                         const ObjectProperty *property)
{
    double value = 0;
    object_value(object, property->key, &value, "", NULL);
    g_auto(GStrv) choices = property->choices ? g_strsplit(property->choices, " ", -1) : NULL;
    GtkWidget *control = choices ? inspector_choice(inspector, (const char *const *)choices,
                                                    (guint)value, G_CALLBACK(on_choice))
                                 : inspector_number(inspector, value, property->min, property->max,
                                                    G_CALLBACK(on_number));
    gtk_widget_set_tooltip_text(control, property->help);
    add_field(inspector->column, property->key, keyed(control, property->key));
}

static void add_own(Inspector *inspector, const TerrainProperty *property)
{
    GtkWidget *entry = keyed(entry_new(inspector, property->value, on_value), property->key);
    GtkWidget *remove = keyed(gtk_button_new_from_icon_name("edit-delete-symbolic"), property->key);
    gtk_widget_set_hexpand(entry, TRUE);
    gtk_widget_set_tooltip_text(remove, "Remove");
    g_signal_connect(remove, "clicked", G_CALLBACK(on_remove), inspector);
    add_field(inspector->column, property->key, styled(ROW(0, entry, remove), "linked"));
}

static bool is_built_in(const ObjectType *type, const char *key)
{
    for (const ObjectProperty *each = type ? type->properties : NULL; each && each->key; each++)
        if (g_ascii_strcasecmp(each->key, key) == 0)
            return true;
    return false;
}

/* It shows the first object, and changes them all. */
void panel_objects(Inspector *inspector)
{
    const TerrainObject *object = selected(inspector, 0);
    const ObjectType *type = object_type_find(object->type);
    guint count = inspector->window->editor->document->selection->len;
    g_autofree char *title = count == 1 ? g_strdup("Object") : g_strdup_printf("%u Objects", count);
    add_title(inspector->column, title);
    add_field(inspector->column, "Type", entry_new(inspector, object->type, on_type));
    panel_position(inspector);
    for (const ObjectProperty *each = type ? type->properties : NULL; each && each->key; each++)
        add_built_in(inspector, object, each);
    for (guint i = 0; i < object->properties->len; i++) {
        const TerrainProperty *property = &g_array_index(object->properties, TerrainProperty, i);
        if (!is_built_in(type, property->key))
            add_own(inspector, property);
    }
    GtkWidget *adder = entry_new(inspector, "", on_new_property);
    gtk_entry_set_placeholder_text(GTK_ENTRY(adder), "Add: name = value");
    gtk_box_append(inspector->column, adder);
}

static void choose_type(Inspector *inspector, const char *type)
{
    inspector->window->editor->object_type = g_intern_string(type);
    window_refresh(inspector->window);
}

static void on_tool_type(GtkDropDown *list, GParamSpec *spec G_GNUC_UNUSED, Inspector *inspector)
{
    choose_type(inspector, gtk_string_object_get_string(gtk_drop_down_get_selected_item(list)));
}

static void on_new_type(GtkEditable *entry, Inspector *inspector)
{
    const char *type = gtk_editable_get_text(entry);
    if (was_typed_in(entry) && *type && check_name(inspector, type))
        choose_type(inspector, type);
}

static guint add_type(GPtrArray *types, const char *type)
{
    guint index = types->len;
    if (!g_ptr_array_find_with_equal_func(types, type, g_str_equal, &index))
        g_ptr_array_add(types, (char *)type);
    return index;
}

void panel_object_tool(Inspector *inspector)
{
    const Editor *editor = inspector->window->editor;
    const GPtrArray *objects = editor->document->level->objects;
    g_autoptr(GPtrArray) types = g_ptr_array_new();
    for (const ObjectType *type = object_types; type->name; type++)
        add_type(types, type->name);
    for (guint i = 0; i < objects->len; i++)
        add_type(types, ((TerrainObject *)objects->pdata[i])->type);
    guint chosen = add_type(types, editor->object_type);
    g_ptr_array_add(types, NULL);
    add_title(inspector->column, "Place");
    add_field(inspector->column, "Type",
              inspector_choice(inspector, (const char *const *)types->pdata, chosen,
                               G_CALLBACK(on_tool_type)));
    GtkWidget *own = add_field(inspector->column, "", entry_new(inspector, "", on_new_type));
    gtk_entry_set_placeholder_text(GTK_ENTRY(own), "Or a new type");
}
