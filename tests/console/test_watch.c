/* `dione run --watch`, with files saved as an artist or a programmer would. */
#include <signal.h>

#include "base/file.h"
#include "support/display.h"
#include "support/scratch.h"
#include "support/watching.h"

#define WALK "4 hold right\n20 release"

static const char *copy_game(void)
{
    const char *folder = scratch_folder();
    g_assert_cmpint(
        run_program(NULL,
                    ARGUMENTS("cp", "-r", "tests/games/watched", scratch_path(folder, "a gäme")),
                    NULL),
        ==, 0);
    return folder;
}

static void edit(const char *folder, const char *name, const char *old, const char *new)
{
    g_autofree char *text = file_read_text(scratch_path(folder, name), NULL);
    g_autoptr(GString) edited = g_string_new(text);
    g_assert_cmpuint(g_string_replace(edited, old, new, 1), ==, 1);
    scratch_text(folder, name, edited->str);
}

static void shows_art_where_the_player_stands(void)
{
    const char *folder = copy_game();
    Watching watching = watching_start(folder, "a gäme", WALK);
    save_squares(folder, "a gäme/badge.png", 64, 32, 1);
    live_await(&watching.live, "Reloaded: badge");

    edit(folder, "a gäme/yard.mtl", "tiles.png", "brick.png");
    live_await(&watching.live, "brick.png");
    live_await(&watching.live, "The game runs on");
    watching_wait(&watching, 2);
    save_squares(folder, "a gäme/brick.png", 32, 32, 2);
    live_await(&watching.live, "Reloaded: yard");

    edit(folder, "a gäme/yard.obj", "usemtl", "v 8 3 8\nusemtl tiles\nf 3/1 2/2 7/3 5/4\nusemtl");
    live_await(&watching.live, "Reloaded: yard");
    edit(folder, "a gäme/post.obj", "f 1 2 3", "v 1 2 0\nf 1 2 4 3");
    watching_check_reload(&watching, "post");
}

static void serves_later_scenes(void)
{
    const char *folder = copy_game();
    Watching watching = watching_start(folder, "a gäme", "4 press a");
    save_squares(folder, "a gäme/sign.png", 32, 32, 3);
    watching_check_reload(&watching, "sign");
}

static void shows_a_map(void)
{
    const char *folder = scratch_folder();
    g_autoptr(GString) map = g_string_new(
        "<map orientation='orthogonal' width='30' height='20' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='4' columns='4'>"
        "<image source='tiles.png' width='64' height='16'/></tileset>"
        "<layer width='30' height='20'><data encoding='csv'>1");
    for (int i = 1; i < 30 * 20; i++)
        g_string_append_printf(map, ",%d", 1 + i * i % 7 % 4);
    g_string_append(map, "</data></layer></map>");
    scratch_text(folder, "art/town.tmx", map->str);
    save_squares(folder, "art/tiles.png", 64, 16, 1);
    Watching watching = watching_start(folder, "art/town.tmx", WALK);
    save_squares(folder, "art/tiles.png", 64, 16, 2);
    watching_check_reload(&watching, "subject");
}

static void shows_a_sprite(void)
{
    const char *folder = scratch_folder();
    scratch_text(folder, "art/hero.json",
                 "{ \"frames\": [{ \"frame\": { \"x\": 0, \"y\": 0, \"w\": 24, \"h\": 24 } }],"
                 "  \"meta\": { \"image\": \"hero.png\" } }");
    save_squares(folder, "art/hero.png", 24, 24, 1);
    Watching watching = watching_start(folder, "art/hero.json", WALK);
    save_squares(folder, "art/hero.png", 24, 24, 2);
    watching_check_reload(&watching, "subject");
}

static void shows_terrain(void)
{
    const char *folder = scratch_folder();
    scratch_text(folder, "art/hill.terrain",
                 "dione terrain 1\nprofile hills\nsize 640 224\n\n"
                 "shape\n    0 160\n    640 160\n    640 224\n    0 224\n");
    Watching watching = watching_start(folder, "art/hill.terrain", "1 press x");
    edit(folder, "art/hill.terrain", "shape\n",
         "shape\n    200 48\n    280 48\n    280 96\n    200 96\n\nshape\n");
    watching_check_reload(&watching, "subject");
}

static void restarts_for_new_code(void)
{
    const char *folder = copy_game();
    Watching watching = watching_start(folder, "a gäme", WALK);
    edit(folder, "a gäme/src/main.c", "\"first words\");", "\"other words\")");
    live_await(&watching.live, "error: expected ';'");
    live_await(&watching.live, "The game runs on");
    watching_wait(&watching, 2);
    edit(folder, "a gäme/src/main.c", "words\")", "words\");");
    live_await(&watching.live, "Restarting the game");
    live_await(&watching.live, "other words");
    g_subprocess_send_signal(watching.live.process, SIGINT);
    g_assert_cmpint(live_finish(&watching.live), ==, 128 + SIGINT);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/watch/art", shows_art_where_the_player_stands);
    g_test_add_func("/watch/later-scenes", serves_later_scenes);
    g_test_add_func("/watch/map", shows_a_map);
    g_test_add_func("/watch/sprite", shows_a_sprite);
    g_test_add_func("/watch/terrain", shows_terrain);
    g_test_add_func("/watch/code", restarts_for_new_code);
    return g_test_run();
}
