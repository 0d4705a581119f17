#include "compile/level/surface_types.h"

#include "compile/level/roles.h"

/* Rules under which the names that hold `phrase`, and no others, are a MATCH_USER. */
static RoleRules *rules_for(const char *phrase)
{
    static const OptionSpec *const tables[] = { level_source_options, NULL };
    g_autoptr(Options) options = options_new(tables);
    options_set(options, "solid", phrase, "surfaces", 0, NULL);
    return role_rules_new(options);
}

SurfaceMap surface_map_make(const Scene *scene, const char *const *phrases)
{
    SurfaceMap map = { 0, g_new0(guint, scene->nodes->len), g_new0(guint, scene->materials->len) };
    while (phrases && phrases[map.count]) {
        g_autoptr(RoleRules) rules = rules_for(phrases[map.count++]);
        for (guint i = 0; i < scene->nodes->len; i++)
            if (!map.of_node[i] && role_of_node(rules, scene, i).strength == MATCH_USER)
                map.of_node[i] = map.count;
        for (guint i = 0; i < scene->materials->len; i++)
            if (!map.of_material[i] &&
                role_of_material(rules, scene_material(scene, i)).strength == MATCH_USER)
                map.of_material[i] = map.count;
    }
    return map;
}

void surface_map_clear(SurfaceMap *map)
{
    g_free(map->of_node);
    g_free(map->of_material);
}

guint surface_of(const SurfaceMap *map, const Polygon *polygon)
{
    guint of_node = map->of_node[polygon->node];
    return of_node ? of_node : map->of_material[polygon->material];
}
