/* The samples of support/damage.h. */
#include "support/damage.h"

#include "base/file.h"
#include "disc/check.h"
#include "disc/image.h"
#include "emulator/script.h"
#include "import/midi.h"
#include "import/outline.h"
#include "import/pose.h"
#include "import/recording.h"
#include "project/project.h"
#include "support/midi_writer.h"
#include "support/models.h"
#include "support/scratch.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <assimp/postprocess.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <sndfile.h>

static const char *put_beside(const char *path, const char *name, const char *text)
{
    g_autofree char *folder = g_path_get_dirname(path);
    return scratch_text(folder, name, text);
}

static void put(const char *path, const char *text)
{
    g_assert_true(file_write(path, text, strlen(text), NULL));
}

static void write_image(const char *path)
{
    g_autoptr(Image) image = lettered_image();
    g_autoptr(GdkPixbuf) picture =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, image->width, image->height);
    for (int i = 0; i < image->width * image->height; i++)
        memcpy(gdk_pixbuf_get_pixels(picture) + 3 * i, &image->pixels[i], 3);
    g_assert_true(gdk_pixbuf_save(picture, path, strrchr(path, '.') + 1, NULL, NULL));
}

static void write_tga(const char *path)
{
    const guint8 file[] = { 0, 0, 10, 0,  0, 0,    0, 0, 0, 0,    0, 0, 8,
                            0, 8, 0,  24, 0, 0x9F, 1, 2, 3, 0x9F, 4, 5, 6 };
    g_assert_true(file_write(path, file, sizeof file, NULL));
}

static void write_gif(const char *path)
{
    const char file[] = "GIF89a\1\0\1\0\x80\0\0\0\0\0\xFF\xFF\xFF,\0\0\0\0\1\0\1\0\0\2\2D\1\0;";
    g_assert_true(file_write(path, file, sizeof file - 1, NULL));
}

static gboolean read_image(const char *path, GError **error)
{
    g_autoptr(Image) image = image_load(path, error);
    return image != NULL;
}

static void write_svg(const char *path)
{
    put(path, "<svg xmlns='http://www.w3.org/2000/svg' width='1024' height='32'>\n"
              "<path id='a' d='M0 20C100 0 200 40 300 20V32H0z'/>\n"
              "<use href='#a' transform='translate(400 0) scale(2 1)'/>\n"
              "<circle cx='350' cy='10' r='8' fill='none' stroke='red' stroke-width='3' "
              "stroke-dasharray='9 2'/>\n</svg>\n");
}

static gboolean read_outline(const char *path, GError **error)
{
    Vec2 size;
    g_autoptr(GArray) outline = outline_load(path, &size, error);
    return outline != NULL;
}

static void write_obj(const char *path)
{
    write_image(put_beside(path, "f.png", ""));
    put_beside(path, "a.mtl",
               "newmtl red\nKd 1 0 0\nKe 0.1 0 0\nd 0.5\nnewmtl f\nmap_Kd -s 2 2 1 -o 0.5 0 0 "
               "-clamp on f.png\n");
    put_beside(path, "a.obj",
               "mtllib a.mtl\no box\nv 0 0 0 1 1 1\nv 1 0 0 1 0 0\nv 1 1 0 0 1 0\nv 0 1 0 0 0 1\nv "
               "0 0 1 1 1 1\n"
               "vt 0 0\nvt 1 0\nvt 1 1\nvn 0 0 1\nusemtl f\ns 1\nf 1/1/1 2/2/1 3/3/1 4/1/1\n"
               "g side\nusemtl red\nf -1 1 \\\n 2\n");
}

static void write_gltf(const char *path)
{
    json_t *arm = arm_gltf();
    g_assert_cmpint(json_dump_file(arm, path, JSON_INDENT(1)), ==, 0);
    json_decref(arm);
}

/* The file's stem is Assimp's name for the format. */
static void write_exported(const char *path)
{
    g_autofree char *format = g_path_get_basename(path);
    *strchr(format, '.') = '\0';
    /* It can read back its own animations only from this format. */
    bool is_animated = g_str_equal(format, "fbxa");
    const char *source = put_beside(path, is_animated ? "a.gltf" : "a.obj", "");
    (is_animated ? write_gltf : write_obj)(source);
    const struct aiScene *scene = aiImportFile(source, aiProcess_Triangulate);
    g_assert_cmpint(aiExportScene(scene, format, path, 0), ==, aiReturn_SUCCESS);
    aiReleaseImport(scene);
}

static gboolean read_model(const char *path, GError **error)
{
    g_autoptr(Scene) scene = scene_load(path, error);
    for (guint clip = 0; scene && clip < scene->clip_count; clip++)
        pose_free(scene_pose(scene, (int)clip, 0.7F));
    return scene != NULL;
}

static gboolean read_materials(const char *path, GError **error)
{
    g_autofree char *model = g_strdup(path);
    memcpy(strrchr(model, '.'), ".obj", sizeof ".obj");
    return read_model(model, error);
}

static void write_sound(const char *path)
{
    SF_INFO info = { .samplerate = 8000,
                     .channels = 2,
                     .format = g_str_has_suffix(path, "ogg") ? SF_FORMAT_OGG | SF_FORMAT_VORBIS
                               : g_str_has_suffix(path, "flac")
                                   ? SF_FORMAT_FLAC | SF_FORMAT_PCM_16
                                   : SF_FORMAT_WAV | SF_FORMAT_PCM_16 };
    SNDFILE *file = sf_open(path, SFM_WRITE, &info);
    SF_INSTRUMENT loop = { .loop_count = 1, .loops = { { SF_LOOP_ALTERNATING, 10, 90, 0 } } };
    sf_command(file, SFC_SET_INSTRUMENT, &loop, sizeof loop);
    for (int i = 0; i < 200; i++)
        sf_writef_float(file, (float[]){ sinf((float)i) / 2, 0 }, 1);
    sf_close(file);
}

/* ProTracker's: one sample, and one pattern that ends on its first row. */
static void write_module(const char *path)
{
    guint8 file[1084 + 1024 + 64] = { [43] = 32, [45] = 64, [49] = 1,    [950] = 1, [1080] = 'M',
                                      '.',       'K',       '.',         0x01,      0xAC,
                                      0x1D,      0x00,      [2110] = 100 };
    g_assert_true(file_write(path, file, sizeof file, NULL));
}

static gboolean read_sound(const char *path, GError **error)
{
    g_autoptr(Recording) recording = recording_import(path, NULL, 60, error);
    return recording != NULL;
}

static void write_midi(const char *path)
{
    g_autoptr(GBytes) song = midi_write((MidiMessage[]){ { 0, "FF 51 03 07 A1 20" },
                                                         { 0, "C0 05" },
                                                         { 0, "90 3C 7F" },
                                                         { 20, "B0 6F 00" },
                                                         { 40, "E0 00 50" },
                                                         { 50, "F0 03 7E 01 F7" },
                                                         { 90, "80 3C 00" },
                                                         { 0 } });
    g_assert_true(file_write(path, g_bytes_get_data(song, NULL), g_bytes_get_size(song), NULL));
}

static gboolean read_midi(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, error);
    g_autoptr(Midi) midi = midi_parse(file, path, 60, error);
    return midi != NULL;
}

static void write_project(const char *path)
{
    write_obj(path);
    put(path, "title = \"A game\" # Its name.\nversion = V1.000\ndata note = a.mtl\n[scene first]\n"
              "commands = 900\nmesh box = a.obj\n    quads = 100\n[scene second]\ntexture f = "
              "f.png\nuse = box\n");
}

static gboolean read_project(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autoptr(Project) project = project_read(folder, error);
    return project != NULL;
}

static void write_script(const char *path)
{
    put(path,
        "# Walk.\n0 p2 plug 3d\n10 press start\n60 hold up right\n+30 press a for "
        "20\n"
        "+60 release\n160 p2 stick -100 40\n161 p2 triggers 0 100\n170 tray open\n180 shot a.png\n"
        "190 watch hero.position[2]\n200 p2 unplug\n");
}

static gboolean read_script(const char *path, GError **error)
{
    g_autofree char *text = file_read_text(path, error);
    g_autoptr(Script) script = script_new(path);
    Ports ports = { .kinds = { PAD_DIGITAL } };
    return text && script_add_text(script, text, error) &&
           script_prepare_ports(script, &ports, error);
}

static void write_cue(const char *path)
{
    g_autofree char *sectors = g_strnfill(2352 * 20, 'x');
    put_beside(path, "a b.bin", sectors);
    put(path, "REM A disc\nFILE \"a b.bin\" BINARY\n  TRACK 01 MODE1/2352\n    INDEX 01 00:00:00\n"
              "  TRACK 02 AUDIO\n    PREGAP 00:02:00\n    INDEX 00 00:00:10\n    INDEX 01 "
              "00:00:12\n    POSTGAP 00:00:01\n");
}

static gboolean read_cue(const char *path, GError **error)
{
    g_autoptr(DiscImage) image = disc_image_open(path, error);
    if (image)
        g_array_unref(disc_check(image, ""));
    return image != NULL;
}

const Format formats[] = {
    { "a.obj", write_obj, read_model, TRUE },
    { "a.mtl", write_obj, read_materials, TRUE },
    { "a.mid", write_midi, read_midi, TRUE },
    { PROJECT_FILE, write_project, read_project, TRUE },
    { "input.txt", write_script, read_script, TRUE },
    { "a.cue", write_cue, read_cue, TRUE },
    { "a.wav", write_sound, read_sound, TRUE },
    { "a.gltf", write_gltf, read_model, TRUE },
    { "glb2.glb", write_exported, read_model, FALSE },
    { "fbxa.fbx", write_exported, read_model, FALSE },
    { "collada.dae", write_exported, read_model, FALSE },
    { "a.png", write_image, read_image, FALSE },
    { "a.jpeg", write_image, read_image, FALSE },
    { "a.bmp", write_image, read_image, FALSE },
    { "a.tga", write_tga, read_image, FALSE },
    { "a.gif", write_gif, read_image, FALSE },
    { "a.svg", write_svg, read_outline, FALSE },
    { "a.ogg", write_sound, read_sound, FALSE },
    { "a.flac", write_sound, read_sound, FALSE },
    { "a.mod", write_module, read_sound, FALSE },
    { 0 },
};
