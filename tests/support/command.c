#include "support/command.h"

Called call_dione(const char *const *arguments)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, g_test_get_filename(G_TEST_BUILT, "dione", NULL));
    g_strv_builder_addv(builder, (const char **)arguments);
    g_auto(GStrv) command = g_strv_builder_end(builder);
    char *text;
    int status = run_program(NULL, (const char *const *)command, &text);
    g_test_queue_free(text);
    return (Called){ status, text };
}

const char *call_dione_well(const char *const *arguments)
{
    Called called = call_dione(arguments);
    if (called.status != 0)
        g_error("status %d: %s", called.status, called.text);
    return called.text;
}
