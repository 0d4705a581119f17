/* Works an editor as a user would. Places are the level's. */
#pragma once

#include "studio/commands.h"

/* As g_test_run(), with the user's state and cache left alone. */
int run_with_own_folders(void);

/* A level of 1,024 x 512 with `body` in it, in a scratch file, seen at full size. */
Editor *editor_with(const char *body);
Editor *editor_on(const char *path);

void click(Editor *editor, float x, float y, Modifiers modifiers);
void double_click(Editor *editor, float x, float y);
void drag(Editor *editor, Vec2 from, Vec2 to, Modifiers modifiers);

/* The level's text after its heading, with "|" for each run of line ends and indents. */
char *level_body(const Editor *editor);

#define assert_body(editor, expected)                                                              \
    do {                                                                                           \
        g_autofree char *body = level_body(editor);                                                \
        g_assert_cmpstr(body, ==, expected);                                                       \
    } while (0)
