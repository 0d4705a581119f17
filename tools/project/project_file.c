/* Reads dione.ini. GKeyFile cannot: it keeps neither line numbers, indents nor repeated keys. */
#include "project/project.h"

#include "base/error.h"
#include "base/file.h"
#include "base/path.h"
#include "compile/kinds.h"
#include "compile/sms/assets.h"
#include "compile/sms/rom.h"

/* A `use` line may name an asset that comes later in the file. */
typedef struct Use {
    ProjectScene *scene;
    char *name;
    guint line;
} Use;

typedef struct Parser {
    Project *project;
    guint line;
    ProjectScene *scene; /* NULL above the first section. */
    ProjectAsset *asset; /* The entry that deeper lines belong to, or NULL. */
    gsize asset_indent;
    GArray *uses;
    GError **error;
} Parser;

#define refuse(parser, ...)                                                                        \
    fail_at((parser)->error, (parser)->project->file, (parser)->line, __VA_ARGS__)

/* '#' or ';' starts a comment at the start of a line, or between spaces outside quotes. */
static void strip_comment(char *text)
{
    gboolean quoted = FALSE;
    for (char *c = text; *c; c++) {
        quoted ^= *c == '"';
        if (quoted || (*c != '#' && *c != ';'))
            continue;
        if (c == text || (g_ascii_isspace(c[-1]) && (!c[1] || g_ascii_isspace(c[1])))) {
            *c = '\0';
            return;
        }
    }
}

/* Text pasted from a web page has no-break spaces. Only inside a value can one be meant. */
static void soften_spaces(char *line)
{
    const char *equals = strchr(line, '=');
    for (char *c = line; (c = strstr(c, "\u00A0")); c += 2) {
        if (!equals || c < equals || strchr("= \t", c[-1]) || strchr(" \t", c[2]))
            c[0] = c[1] = ' ';
    }
}

static char *unquote(char *text)
{
    gsize length = strlen(text);
    if (length < 2 || text[0] != '"' || strchr(text + 1, '"') != text + length - 1)
        return text;
    text[length - 1] = '\0';
    return text + 1;
}

/* Ends `text` after its first word, and returns the rest. */
static char *split_word(char *text)
{
    char *rest = text + strcspn(text, " \t");
    if (*rest)
        *rest++ = '\0';
    return g_strstrip(rest);
}

static gboolean check_name(Parser *parser, const char *name)
{
    if (!is_identifier(name) || strlen(name) > PROJECT_MAX_NAME)
        return refuse(parser,
                      "'%.80s' cannot be a name, since names reach C code; use up to %d of A-Z, "
                      "a-z, 0-9 and _, and start with a letter",
                      name, PROJECT_MAX_NAME);
    return TRUE;
}

static gboolean begin_scene(Parser *parser, const char *name)
{
    GPtrArray *scenes = parser->project->scenes;
    if (parser->project->roms)
        return refuse(parser,
                      "a cartridge has no scenes, as all of it is always there; remove this line");
    if (!check_name(parser, name))
        return FALSE;
    for (guint i = 0; i < scenes->len; i++) {
        if (g_ascii_strcasecmp(((ProjectScene *)scenes->pdata[i])->name, name) == 0)
            return refuse(parser, "the scene name '%s' is taken; choose another", name);
    }
    if (scenes->len > PROJECT_MAX_SCENES)
        return refuse(parser, "a game may have at most %d scenes", PROJECT_MAX_SCENES);
    parser->scene = project_add_scene(parser->project, name);
    return TRUE;
}

static gboolean parse_section(Parser *parser, char *text)
{
    char *end = strchr(text, ']');
    if (!end || end[1])
        return refuse(parser, "a section's line must end with its ']'");
    *end = '\0';
    char *word = g_strstrip(text + 1);
    const char *name = split_word(word);
    parser->asset = NULL;
    if (g_ascii_strcasecmp(word, "scene") == 0 && *name)
        return begin_scene(parser, name);
    if (g_ascii_strcasecmp(word, "always") != 0 || *name)
        return refuse(parser, "a section is [always] or [scene NAME]; the game's own options go "
                              "above the first");
    parser->scene = parser->project->scenes->pdata[0];
    return TRUE;
}

static const AssetKind *find_kind(const Parser *parser, const char *name, GError **error)
{
    const Project *project = parser->project;
    return (project->roms ? rom_asset_kind_find : asset_kind_find)(name, project->file,
                                                                   parser->line, error);
}

static gboolean parse_asset(Parser *parser, const char *kind_name, const char *name,
                            const char *file)
{
    Project *project = parser->project;
    const AssetKind *kind = find_kind(parser, kind_name, parser->error);
    if (!kind || !check_name(parser, name))
        return FALSE;
    if (project_find_asset(project, name))
        return refuse(parser,
                      "there is already an asset '%s'; rename this one, or write 'use = %s' to "
                      "have that one here too",
                      name, name);
    if (project->assets->len == PROJECT_MAX_ASSETS)
        return refuse(parser, "a game may have at most %d assets", PROJECT_MAX_ASSETS);
    if (!*file && !kind->file_optional)
        return refuse(parser, "'%s' needs a file: write '%s %s = FILE'", name, kind->name, name);
    g_autofree char *path = *file ? path_find(project->folder, file) : NULL;
    if (*file && !path)
        return refuse(parser, "'%s' names '%.200s', which does not exist in '%s'", name, file,
                      project->folder);
    ProjectScene *scene = parser->scene ? parser->scene : project->scenes->pdata[0];
    parser->asset = project_add_asset(project, scene, kind, name, path);
    return TRUE;
}

static gboolean parse_use(Parser *parser, const char *value)
{
    if (!parser->scene || parser->scene == parser->project->scenes->pdata[0])
        return refuse(parser, "'use' belongs under a [scene NAME]");
    g_auto(GStrv) names = g_strsplit_set(value, ", \t", -1);
    for (char **name = names; *name; name++) {
        if (**name) {
            Use use = { parser->scene, g_strdup(*name), parser->line };
            g_array_append_val(parser->uses, use);
        }
    }
    return TRUE;
}

/* It decides which kinds of asset there are. */
static gboolean choose_roms(Parser *parser)
{
    Project *project = parser->project;
    if (project->assets->len > 0)
        return refuse(parser, "move 'roms' above the first asset");
    for (const char *const *name = option_words(project->options, "roms"); *name; name++) {
        int kind = rom_kind_find(*name);
        if (kind < 0)
            return refuse(parser,
                          "a ROM is " ROM_KIND_NAMES ", with commas between them; not '%.80s'",
                          *name);
        project->roms |= 1U << kind;
    }
    return project->roms || refuse(parser, "'roms' needs at least one of " ROM_KIND_NAMES);
}

static gboolean parse_option(Parser *parser, const char *name, const char *value, gsize indent)
{
    Project *project = parser->project;
    Options *options = parser->scene ? parser->scene->options : project->options;
    if (parser->asset && indent > parser->asset_indent) {
        options = parser->asset->options;
    } else if (g_ascii_strcasecmp(name, "use") == 0) {
        parser->asset = NULL;
        return parse_use(parser, value);
    } else if (options_know(options, name)) {
        parser->asset = NULL;
    } else if (parser->asset && options_know(parser->asset->options, name)) {
        return refuse(parser, "indent '%s' to make it an option of '%s'", name,
                      parser->asset->name);
    } else if (options_know(project->options, name)) {
        return refuse(parser, "'%s' is an option of the game; move it above the first section",
                      name);
    } else if (parser->scene) {
        return refuse(parser,
                      "'%.80s' is no option of a scene, and an asset needs both a kind and a name, "
                      "as in 'data table = table.bin'",
                      name);
    }
    return options_set(options, name, value, project->file, parser->line, parser->error) &&
           (g_ascii_strcasecmp(name, "roms") != 0 || choose_roms(parser));
}

static gboolean parse_line(Parser *parser, char *line)
{
    soften_spaces(line);
    gsize indent = strspn(line, " \t");
    char *text = line + indent;
    strip_comment(text);
    if (!*g_strchomp(text))
        return TRUE;
    if (*text == '[')
        return parse_section(parser, text);

    char *equals = strchr(text, '=');
    if (equals)
        *equals = '\0';
    const char *value = equals ? unquote(g_strstrip(equals + 1)) : "";
    const char *name = split_word(text);
    if (*name && (equals || find_kind(parser, text, NULL))) {
        parser->asset_indent = indent;
        return parse_asset(parser, text, name, value);
    }
    if (!equals || !*text)
        return refuse(parser, "expected 'OPTION = VALUE', 'KIND NAME = FILE' or a [section]");
    return parse_option(parser, text, value, indent);
}

static int compare_ids(const void *a, const void *b)
{
    return (int)(*(ProjectAsset *const *)a)->id - (int)(*(ProjectAsset *const *)b)->id;
}

static gboolean resolve_use(Parser *parser, const Use *use)
{
    const ProjectScene *always = parser->project->scenes->pdata[0];
    ProjectAsset *asset = project_find_asset(parser->project, use->name);
    parser->line = use->line;
    if (!asset)
        return refuse(parser, "there is no asset '%.80s' to use", use->name);
    if (!g_ptr_array_find(always->assets, asset, NULL) &&
        !g_ptr_array_find(use->scene->assets, asset, NULL))
        g_ptr_array_add(use->scene->assets, asset);
    return TRUE;
}

/* The disc's header has fixed forms for these. */
static gboolean check_form(const Options *options, const char *name, const char *pattern,
                           const char *example, GError **error)
{
    const char *text = option_text(options, name);
    return !text || g_regex_match_simple(pattern, text, 0, 0) ||
           option_fail(options, name, error, "it must be like %s", example);
}

static void use_clear(void *use)
{
    g_free(((Use *)use)->name);
}

static gboolean parse(Project *project, char *text, GError **error)
{
    g_autoptr(GArray) uses = g_array_new(FALSE, FALSE, sizeof(Use));
    g_array_set_clear_func(uses, use_clear);
    Parser parser = { .project = project, .uses = uses, .error = error };
    for (char *line; (line = strsep(&text, "\n"));) {
        parser.line++;
        if (!parse_line(&parser, line))
            return FALSE;
    }
    for (guint i = 0; i < uses->len; i++) {
        if (!resolve_use(&parser, &g_array_index(uses, Use, i)))
            return FALSE;
    }
    for (guint i = 0; i < project->scenes->len; i++)
        g_ptr_array_sort(((ProjectScene *)project->scenes->pdata[i])->assets, compare_ids);
    return check_form(project->options, "version", "^V[0-9]\\.[0-9]{3}$", "V1.000", error) &&
           check_form(project->options, "date", "^[0-9]{4}(0[1-9]|1[0-2])(0[1-9]|[12][0-9]|3[01])$",
                      "19970131", error);
}

Project *project_read(const char *folder, GError **error)
{
    g_autoptr(Project) project = project_new(folder);
    g_autofree char *found = path_find(folder, PROJECT_FILE);
    if (!found)
        return g_steal_pointer(&project);
    if (!g_str_has_suffix(found, PROJECT_FILE)) {
        g_free(project->file);
        project->file = g_steal_pointer(&found);
    }
    g_autofree char *text = file_read_text(project->file, error);
    return text && parse(project, text, error) ? g_steal_pointer(&project) : NULL;
}
