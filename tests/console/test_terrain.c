#include "project/template.h"
#include "support/console.h"
#include "support/scratch.h"
#include "terrain/decor.h"
#include "terrain/pack.h"
#include "terrain/trace.h"

#include <dn/dasher.h>

#define LARGE "bench/terrain/large.terrain"
#define SMALL "templates/terrain/art/level.terrain"
#define OPTIONS(...) .options = ((const char *const[]){ __VA_ARGS__, NULL })

static int counter(const Run *run, guint frame, const char *name)
{
    return run_frame(run, frame)->stats.counters[run_counter(run, name)];
}

/* Pixels that are not the editor's. With a backdrop, only the terrain's own are compared. */
static guint count_unlike(GdkPixbuf *shot, const Decor *decor, const Profile *profile, int x, int y,
                          bool backdrop, guint *solid)
{
    g_autoptr(Image) image = image_new(DN_SCREEN_WIDTH, DN_SCREEN_HEIGHT);
    decor_render(decor, x, y, image);
    guint unlike = 0;
    for (int i = 0; i < image->width * image->height; i++) {
        Rgba pixel = image->pixels[i];
        guint code = rgba_to_rgb555(pixel.a ? pixel : profile_sky(profile));
        *solid += pixel.a != 0;
        if (pixel.a || !backdrop)
            unlike += pixel_at(shot, i % image->width, i / image->width) !=
                      RGB5(code & 31, code >> 5 & 31, code >> 10);
    }
    return unlike;
}

/* Where the camera was in the frame that a shot shows. */
static guint frame_of(const Run *run, guint shot)
{
    guint frame = 0, field = g_array_index(run->shots, Shot, shot).field;
    while (frame + 1 < run->frames->len && run_frame(run, frame + 1)->field <= field)
        frame++;
    return frame;
}

static void assert_shots_are_the_editors(const Run *run, const char *path, const char *name,
                                         bool backdrop)
{
    g_autoptr(TerrainLevel) level = g_str_has_suffix(path, ".svg") ? level_from_outline(path, NULL)
                                                                   : terrain_level_read(path, NULL);
    g_autoptr(Profile) profile = profile_load(name, path, NULL, NULL);
    g_autoptr(Decor) decor = decor_new(level, profile);
    guint solid = 0;
    for (guint shot = 0; shot < run->shots->len; shot++) {
        guint frame = frame_of(run, shot);
        g_assert_cmpuint(count_unlike(shot_picture(run, shot), decor, profile,
                                      counter(run, frame, "camera_x"),
                                      counter(run, frame, "camera_y"), backdrop, &solid),
                         ==, 0);
    }
    g_assert_cmpuint(solid, >, run->shots->len * 10000);
}

static void test_large_level_at_speed(void)
{
    g_autoptr(Run) run = play(&(Play){ LARGE, DEFINES("TERRAIN_PACE=16"),
                                       .script = "1 shot\n77 shot\n150 shot\n223 shot\n290 shot",
                                       .run = { .fields = 300 } });
    assert_shots_are_the_editors(run, LARGE, "hills", true);
    g_assert_cmpuint(run->frames->len, >, 290);
    for (guint i = 4; i < run->frames->len; i++) {
        g_assert_cmpuint(run_frame(run, i)->stats.fields, ==, 1);
        g_assert_cmpint(counter(run, i, "camera_x") - counter(run, i - 1, "camera_x"), ==, 16);
    }
}

static void test_frame_is_the_editors(const void *name)
{
    g_autofree char *option = g_strconcat("profile=", name, NULL);
    g_autoptr(Run) run = play(&(Play){ SMALL, OPTIONS(option, "plain-sky=yes", "camera=1061,387"),
                                       .run = { .fields = 4, .shot = TRUE } });
    g_assert_cmpint(counter(run, 0, "camera_x"), ==, 1061);
    assert_shots_are_the_editors(run, SMALL, name, false);
}

/* Down the hill, round the loop and on to the spring: the console ends where a PC does. */
static void test_hero_runs_as_on_a_pc(void)
{
    enum { RUNNING = 330, FIELDS = 520 };
    g_autoptr(Run) run =
        play(&(Play){ SMALL, DEFINES("TERRAIN_PLAY=1"), .script = "20 press right for 330",
                      .run = { .fields = FIELDS } });
    g_autoptr(TerrainLevel) level = terrain_level_read(SMALL, NULL);
    g_autoptr(GByteArray) packed = terrain_pack(level, SMALL, NULL);
    const DnTerrain *terrain = (const DnTerrain *)packed->data;
    DnDasher hero = dn_dasher_make(dn_terrain_start(terrain), DN_DASHER_RADIUS);
    unsigned events = 0;
    for (int step = -20; step < FIELDS - 30; step++) {
        DnDasherInput input = { .x = step >= 0 && step < RUNNING ? DN_FIXED_ONE : 0 };
        dn_dasher_step(&hero, terrain, input, DN_FIX(1.0 / 60));
        events |= hero.events;
    }
    g_assert_true(events & DN_DASHER_SPRUNG && hero.on_ground && hero.speed == 0);
    guint last = run->frames->len - 1;
    g_assert_cmpint(counter(run, last, "camera_x") + DN_SCREEN_WIDTH / 2, ==,
                    dn_fixed_floor(hero.position.x));
    g_assert_cmpint(counter(run, last, "camera_y") + DN_SCREEN_HEIGHT / 2, ==,
                    dn_fixed_floor(hero.position.y));
}

static void test_svg(void)
{
    const char *path =
        scratch_text(scratch_folder(), "hill.svg",
                     "<svg xmlns='http://www.w3.org/2000/svg' width='1024' height='224'>"
                     "<path d='M0 160 Q200 60 1024 160 V224 H0 Z'/></svg>");
    g_autoptr(Run) run =
        play(&(Play){ path, OPTIONS("plain-sky=yes"), .run = { .fields = 4, .shot = TRUE } });
    assert_shots_are_the_editors(run, path, PROFILE_DEFAULT, false);
}

static void test_template(void)
{
    const char *folder = scratch_path(scratch_folder(), "game");
    g_assert_true(template_copy("terrain", folder, NULL));
    g_autoptr(Run) run =
        play(&(Play){ folder, .script = "0 hold right", .run = { .fields = 120 } });
    assert_logged(run, "gems: 3");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/terrain/large-level-at-speed", test_large_level_at_speed);
    g_test_add_data_func("/terrain/frame-is-the-editors/works", "works", test_frame_is_the_editors);
    g_test_add_data_func("/terrain/frame-is-the-editors/forest", "forest",
                         test_frame_is_the_editors);
    g_test_add_func("/terrain/hero-runs-as-on-a-pc", test_hero_runs_as_on_a_pc);
    g_test_add_func("/terrain/svg", test_svg);
    g_test_add_func("/terrain/template", test_template);
    return g_test_run();
}
