#include "studio/window/window.h"

#define CLIPBOARD "cut copy paste duplicate delete"
#define POINTS "smooth corner"
#define COMBINE "unite subtract"
#define ARRANGE "front raise lower back"
#define TRANSFORM "mirror flip, turn-left turn-right, enlarge shrink"

/* `layout` is the names of commands, with a comma between sections. */
static GMenu *menu_of(const char *layout)
{
    GMenu *menu = g_menu_new();
    g_auto(GStrv) sections = g_strsplit(layout, ", ", -1);
    for (char **names = sections; *names; names++) {
        g_autoptr(GMenu) section = g_menu_new();
        g_auto(GStrv) words = g_strsplit(*names, " ", -1);
        for (char **name = words; *name; name++) {
            g_autoptr(GMenuItem) item = action_menu_item(*name);
            g_menu_append_item(section, item);
        }
        g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    }
    return menu;
}

static void add_submenu(GMenu *menu, const char *label, const char *layout)
{
    g_autoptr(GMenu) submenu = menu_of(layout);
    g_menu_append_submenu(menu, label, G_MENU_MODEL(submenu));
}

GMenuModel *menu_main(void)
{
    GMenu *menu = menu_of("new open save save-as import, play run, quit");
    g_autoptr(GMenu) more = g_menu_new();
    add_submenu(more, "Edit", "undo redo, " CLIPBOARD ", select-all select-shapes");
    add_submenu(more, "Shape", POINTS ", " COMBINE ", " ARRANGE);
    add_submenu(more, "Transform", TRANSFORM);
    add_submenu(more, "View", "zoom-in zoom-out zoom-normal fit fit-selection, snap edges");
    g_menu_insert_section(menu, 1, NULL, G_MENU_MODEL(more));
    return G_MENU_MODEL(menu);
}

GMenuModel *menu_context(void)
{
    GMenu *menu = menu_of("play-here, split " POINTS ", " CLIPBOARD ", " COMBINE);
    add_submenu(menu, "Arrange", ARRANGE);
    add_submenu(menu, "Transform", TRANSFORM);
    return G_MENU_MODEL(menu);
}
