#include "project/project.h"
#include "support/console.h"
#include "support/scratch.h"

static const char sample[] = "# A comment\n"
                             "title = Tom & Jo #1  # another\n"
                             "commands = 1K\n"
                             "[always]\n"
                             "data table = art/a table.bin\n"
                             "    memory = high\n"
                             "[scene crypt]\n"
                             "use = late, table\n"
                             "data early = \"art/a table.bin\"\n"
                             "commands = 500\n"
                             "[scene tower]\n"
                             "data late = art/a table.bin\n";

static Project *read_text(const char *folder, const char *text, GError **error)
{
    scratch_text(folder, "art/a table.bin", "1");
    scratch_text(folder, "dione.ini", text);
    return project_read(folder, error);
}

static char *describe(const Project *project)
{
    GString *text = g_string_new(option_text(project->options, "title"));
    for (guint s = 0; s < project->scenes->len; s++) {
        const ProjectScene *scene = project->scenes->pdata[s];
        g_string_append_printf(text, " | %s %u:", scene->name, project_quads(project, scene));
        for (guint a = 0; a < scene->assets->len; a++) {
            const ProjectAsset *asset = scene->assets->pdata[a];
            g_string_append_printf(text, " %u %s %s %d", asset->id, asset->name,
                                   asset->path + strlen(project->folder),
                                   option_int(asset->options, "memory"));
        }
    }
    return g_string_free(text, FALSE);
}

static void spellings_read_alike(void)
{
    static const char *const changes[][2] = {
        { "", "" },         { "\n", "\r\n" },       { "# A", "\xEF\xBB\xBF; A" },
        { " = ", "=" },     { "    ", "\t" },       { "\n", "  \n\n" },
        { "\n", "\n  " },   { "art/a", "ART\\A" },  { "art/a", "D:\\game\\art\\a" },
        { "data", "Data" }, { "memory", "MEMORY" }, { "[scene ", "[ Scene  " },
        { "[always]", "" }, { "1K", "1024" },       { " = ", "\u00A0=\u00A0" },
    };
    const char *folder = scratch_folder();
    for (gsize i = 0; i < G_N_ELEMENTS(changes); i++) {
        g_autoptr(GString) text = g_string_new(sample);
        g_string_replace(text, changes[i][0], changes[i][1], 0);
        g_autoptr(GError) error = NULL;
        g_autoptr(Project) project = read_text(folder, text->str, &error);
        g_assert_no_error(error);
        g_autofree char *found = describe(project);
        g_assert_cmpstr(found, ==,
                        "Tom & Jo #1 | always 1024: 1 table /art/a table.bin 0"
                        " | crypt 500: 2 early /art/a table.bin 1 3 late /art/a table.bin 1"
                        " | tower 1024: 3 late /art/a table.bin 1");
    }
}

#define ENTRY "data a = art/a table.bin\n"

static void mistakes_name_their_line(void)
{
    static const char *const cases[][2] = {
        { "titel = x", ":1: error: there is no option 'titel' here; the options are: title," },
        { "title = a\ntitle = b", ":2: error: 'title' is set twice" },
        { "commands = 2,000", ":1: error: 'commands' is '2,000', but must be a whole number from" },
        { "commands = 2.000", "must be a whole number" },
        { "keep-high = 2.000", "must be a whole number" },
        { "commands = 99999", "from 64 to " },
        { "date = tomorrow", ":1: error: 'date': it must be like 19970131" },
        { "version = 1.2.3.4", ":1: error: 'version': it must be like V1.000" },
        { "[game]", ":1: error: a section is [always] or [scene NAME]" },
        { "[scene a", ":1: error: a section's line must end" },
        { "[scene a]\n[scene A]", ":2: error: the scene name 'A' is taken" },
        { "[scene a]\ntitle = x", ":2: error: 'title' is an option of the game" },
        { "[scene a]\nuse = b\n", ":2: error: there is no asset 'b'" },
        { "[always]\nhero = hero.glb",
          ":2: error: 'hero' is no option of a scene, and an asset needs" },
        { "dta a = x", ":1: error: there is no kind of asset 'dta'; the kinds are: data" },
        { "data 2a = x", ":1: error: '2a' cannot be a name" },
        { "data a = gone.bin", ":1: error: 'a' names 'gone.bin', which does not exist" },
        { "data a", ":1: error: 'a' needs a file" },
        { ENTRY "data A = x", ":2: error: there is already an asset 'A'" },
        { ENTRY "memory = low", ":2: error: indent 'memory' to make it an option of 'a'" },
        { ENTRY "  memry = low",
          ":2: error: there is no option 'memry' here; the options are: memory" },
        { ENTRY "  memory = fast", ":2: error: 'memory' is 'fast', but must be one of: high low" },
        { "just words", ":1: error: expected" },
    };
    const char *folder = scratch_folder();
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_text(folder, cases[i][0], &error));
        assert_contains(error->message, cases[i][1]);
    }
}

static void mangled_files_give_a_project_or_an_error(void)
{
    static const char noise[] = "\n\t =[]#;\",\\/a0\xC3";
    const char *folder = scratch_folder();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    guint accepted = 0;
    for (int round = 0; round < 600; round++) {
        g_autofree char *text = g_strdup(sample);
        for (int hits = round % 4; hits >= 0; hits--)
            text[g_rand_int(random) % (sizeof sample - 1)] =
                noise[g_rand_int(random) % sizeof noise];
        g_autoptr(GError) error = NULL;
        g_autoptr(Project) project = read_text(folder, text, &error);
        accepted += project != NULL;
        if (!project)
            g_assert_true(
                g_regex_match_simple("dione.ini:\\d+: error: ", error->message, G_REGEX_RAW, 0));
    }
    g_assert_cmpuint(accepted, >, 30);
    g_assert_cmpuint(accepted, <, 570);
}

static void options_have_types(void)
{
    static const OptionSpec specs[] = {
        { "on", OPTION_BOOL, .preset = "yes" },   { "near-scale", OPTION_NUMBER, .preset = "1" },
        { "camera", OPTION_NUMBERS, .count = 3 }, { .name = "tint", OPTION_COLOUR },
        { .name = "names", OPTION_WORDS },        { 0 },
    };
    g_autoptr(Options) options = options_new((const OptionSpec *const[]){ specs, NULL });
    g_assert_true(option_bool(options, "on"));
    g_assert_null(option_words(options, "names")[0]);
    const char *bad[] = { "on=maybe",     "near-scale=1,5", "near-scale=nan",
                          "near-scale=",  "camera=1,2",     "camera=1,5 2,5 3",
                          "camera=1,5 2", "tint=#FFF",      "on" };
    for (gsize i = 0; i < G_N_ELEMENTS(bad); i++)
        g_assert_false(options_set_all(options, (const char *const[]){ bad[i], NULL }, NULL));
    const char *good[] = { "on=Off",       "near_scale=-1.5",    "camera=1, 2.5,-3",
                           "tint=#40a0FF", "names=sky *, dome,", NULL };
    g_assert_true(options_set_all(options, good, NULL));
    g_assert_false(option_bool(options, "on"));
    g_assert_cmpfloat(option_number(options, "near-scale"), ==, -1.5);
    g_assert_cmpfloat(option_numbers(options, "camera")[2], ==, -3);
    g_assert_cmphex(option_int(options, "tint"), ==, 0x40A0FF);
    g_assert_cmpstrv(option_words(options, "names"), ((const char *[]){ "sky *", "dome", NULL }));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/project-file/spellings-read-alike", spellings_read_alike);
    g_test_add_func("/project-file/mistakes-name-their-line", mistakes_name_their_line);
    g_test_add_func("/project-file/mangled-files", mangled_files_give_a_project_or_an_error);
    g_test_add_func("/project-file/options-have-types", options_have_types);
    return g_test_run();
}
