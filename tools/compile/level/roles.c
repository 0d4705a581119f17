#include "compile/level/roles.h"

#include <string.h>

enum { ROLE_ORDINARY = ROLE_DRAWN | ROLE_SOLID, ROLE_IGNORED = 0 };

/* Rules are tried in this order. Each is an option, and has the names that editors use. */
static const struct Rule {
    const char *option;
    guint role;
    const char *anywhere; /* Words that match anywhere in a name. */
    const char *first;    /* Words that match at its start. */
    const char *alone;    /* Words that are common in other senses: "sky bridge" is no sky. */
} rule_table[] = {
    { "solid", ROLE_ORDINARY, "", "", "" },
    { "trigger", ROLE_TRIGGER, "trigger triggers toolstrigger", "", "" },
    { "entity", ROLE_ENTITY, "", "ent", "spawn spawnpoint playerstart" },
    { "ignore", ROLE_IGNORED, "noimp areaportal hintskip toolshint toolsskip occonly navmesh", "",
      "hint skip origin" },
    { "sky-faces", ROLE_SKY, "skybox skydome skysphere toolsskybox", "", "sky skies" },
    { "invisible", ROLE_SOLID,
      "clip playerclip monsterclip weapclip fullclip toolsclip toolsplayerclip collision "
      "collisions collider colonly convcolonly invisible nodraw toolsnodraw caulk",
      "ucx ubx usp ucp", "" },
    { "non-solid", ROLE_DRAWN, "nonsolid nocollide nocol noclip illusionary decal", "",
      "water lava slime" },
};

/* Words that do not change what a name means. */
#define FILLER                                                                                     \
    "m mat material mtl f d t tex texture sm mesh geo obj object brush plane cube box dome "       \
    "sphere day night dusk dawn sunset cloud clouds player point"

/* "no_collision" and "NoClip" are the opposite of their last word. */
#define NEGATIONS "no non not without"
#define NEGATED "collision collisions collider collide clip solid"

struct RoleRules {
    GPtrArray *phrases[G_N_ELEMENTS(rule_table)]; /* The user's, each as split_words() gives it. */
};

/* Lower-case words and numbers: "Wall_02.playerClip" gives wall, 02, player, clip. */
static GStrv split_words(const char *name)
{
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *text = g_utf8_normalize(valid, -1, G_NORMALIZE_DEFAULT_COMPOSE);
    g_autoptr(GString) spaced = g_string_new(NULL);
    gunichar last = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (!g_unichar_isalnum(c)) {
            last = 0;
            continue;
        }
        bool starts_word = !last || g_unichar_isdigit(c) != g_unichar_isdigit(last) ||
                           (g_unichar_isupper(c) && g_unichar_islower(last));
        if (starts_word && spaced->len > 0)
            g_string_append_c(spaced, ' ');
        g_string_append_unichar(spaced, g_unichar_tolower(c));
        last = c;
    }
    return g_strsplit(spaced->str, " ", -1);
}

static bool listed(const char *list, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = list; (at = strstr(at, word)); at++)
        if ((at == list || at[-1] == ' ') && (at[length] == ' ' || !at[length]))
            return true;
    return false;
}

static bool has_phrase(char *const *words, char *const *phrase)
{
    for (; *words && *phrase; words++) {
        guint i = 0;
        while (phrase[i] && words[i] && g_str_equal(words[i], phrase[i]))
            i++;
        if (!phrase[i])
            return true;
    }
    return false;
}

static bool is_usual(const struct Rule *rule, char *const *words)
{
    bool named = false, has_others = false;
    for (guint i = 0; words[i]; i++) {
        if (i > 0 && listed(NEGATIONS, words[i - 1])) {
            if (rule->role == ROLE_DRAWN && listed(NEGATED, words[i]))
                return true;
        } else if (listed(rule->anywhere, words[i]) || (i == 0 && listed(rule->first, words[i]))) {
            return true;
        } else if (listed(rule->alone, words[i])) {
            named = true;
        } else if (!g_ascii_isdigit(*words[i]) && !listed(FILLER, words[i])) {
            has_others = true;
        }
    }
    return named && !has_others;
}

RoleRules *role_rules_new(const Options *options)
{
    RoleRules *rules = g_new(RoleRules, 1);
    for (guint r = 0; r < G_N_ELEMENTS(rule_table); r++) {
        rules->phrases[r] = g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev);
        const char *const *texts = options ? option_words(options, rule_table[r].option) : NULL;
        for (; texts && *texts; texts++)
            g_ptr_array_add(rules->phrases[r], split_words(*texts));
    }
    return rules;
}

void role_rules_free(RoleRules *rules)
{
    for (guint r = 0; r < G_N_ELEMENTS(rule_table); r++)
        g_ptr_array_unref(rules->phrases[r]);
    g_free(rules);
}

RoleMatch role_of_name(const RoleRules *rules, const char *name)
{
    g_auto(GStrv) words = split_words(name);
    for (guint r = 0; r < G_N_ELEMENTS(rule_table); r++)
        for (guint i = 0; i < rules->phrases[r]->len; i++)
            if (has_phrase(words, rules->phrases[r]->pdata[i]))
                return (RoleMatch){ MATCH_USER, rule_table[r].role };

    /* Map editors name a material by its texture's path, whose folders say little. */
    g_autofree char *path = g_strdelimit(g_strdup(name), "\\", '/');
    g_auto(GStrv) last_words = split_words(strchr(path, '/') ? strrchr(path, '/') : path);
    for (guint r = 0; r < G_N_ELEMENTS(rule_table); r++)
        if (is_usual(&rule_table[r], last_words))
            return (RoleMatch){ MATCH_USUAL, rule_table[r].role };
    return (RoleMatch){ MATCH_NONE, ROLE_ORDINARY };
}

static RoleMatch stronger(RoleMatch first, RoleMatch second)
{
    return second.strength > first.strength ? second : first;
}

RoleMatch role_of_material(const RoleRules *rules, const Material *material)
{
    RoleMatch match = role_of_name(rules, material->name);
    if (!material->image_name)
        return match;
    g_autofree char *stem = g_strdup(material->image_name);
    if (strchr(stem, '.'))
        *strrchr(stem, '.') = 0;
    return stronger(match, role_of_name(rules, stem));
}

RoleMatch role_of_node(const RoleRules *rules, const Scene *scene, guint node)
{
    RoleMatch match = role_of_name(rules, scene_node(scene, node)->name);
    /* The root is named after the file. */
    for (int up = scene_node(scene, node)->parent; up > 0 && match.strength != MATCH_USER;
         up = scene_node(scene, (guint)up)->parent) {
        RoleMatch inherited = role_of_name(rules, scene_node(scene, (guint)up)->name);
        if (inherited.strength == MATCH_USER)
            match = inherited;
    }
    return match;
}

void roles_assign(const RoleRules *rules, Scene *scene)
{
    g_autofree RoleMatch *materials = g_new0(RoleMatch, scene->materials->len);
    g_autofree RoleMatch *nodes = g_new0(RoleMatch, scene->nodes->len);
    for (guint i = 0; i < scene->materials->len; i++)
        materials[i] = role_of_material(rules, scene_material(scene, i));
    for (guint i = 0; i < scene->nodes->len; i++)
        nodes[i] = role_of_node(rules, scene, i);
    for (guint i = 0; i < scene->polygons->len; i++) {
        Polygon *polygon = &g_array_index(scene->polygons, Polygon, i);
        polygon->tag = stronger(nodes[polygon->node], materials[polygon->material]).role;
    }
}

char *role_entity_type(const char *name)
{
    g_auto(GStrv) words = split_words(strchr(name, '/') ? strrchr(name, '/') : name);
    guint count = g_strv_length(words);
    while (count > 1 && g_ascii_isdigit(*words[count - 1]))
        g_clear_pointer(&words[--count], g_free);
    if (count == 0)
        return g_strdup("entity");
    return g_strjoinv("_", words + (count > 1 && listed("ent trigger", words[0])));
}
