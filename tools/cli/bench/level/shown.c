#include "cli/bench/level/shown.h"

#include "base/parallel.h"
#include "compile/level/winding.h"
#include "emulator/vdp1_list.h"

#define WORST_MATCH 3.0F   /* Mean pixels between a command's corners and its face's. */
#define PIECE_PENALTY 0.1F /* Pixels for each halving, so that a whole face wins a tie. */
#define MARGIN 3.0F

enum { MOST_HALVINGS = 9, NEWTON_STEPS = 6, LEAST_DIVIDED_SIZE = 12 };

typedef struct Candidate {
    int index;
    const CompiledFace *face;
    Box on_screen;
} Candidate;

typedef struct Drawn {
    DnCommand command;
    Vec2 corners[4]; /* The middles of their pixels. */
    int face;
} Drawn;

typedef struct Matcher {
    const Camera *camera;
    GArray *candidates, *drawn;
} Matcher;

static GArray *find_candidates(const GArray *faces, const Camera *camera)
{
    GArray *candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Plane near = { camera->forward, vec3_dot(camera->forward, camera->eye) + NEAR_PLANE / 2 };
    Box screen = { vec3(-SCREEN_WIDTH, -SCREEN_HEIGHT, 0),
                   vec3(2 * SCREEN_WIDTH, 2 * SCREEN_HEIGHT, 0) };
    for (guint i = 0; i < faces->len; i++) {
        Candidate candidate = { (int)i, &g_array_index(faces, CompiledFace, i), box_empty() };
        const Vec3 *corners = candidate.face->corners;
        Winding outline = { 4, { corners[0], corners[1], corners[2], corners[3] } };
        if (!winding_clip(&outline, near))
            continue;
        for (int p = 0; p < outline.count; p++) {
            Vec2 at = camera_project(camera, outline.points[p]);
            candidate.on_screen = box_include(candidate.on_screen, vec3(at.x, at.y, 0));
        }
        candidate.on_screen = box_grown(candidate.on_screen, MARGIN);
        if (!box_is_empty(box_common(candidate.on_screen, screen)))
            g_array_append_val(candidates, candidate);
    }
    return candidates;
}

/* Where on the face, from 0 to 1 each way, the ray passes. */
static Vec2 place_on_face(const CompiledFace *face, Ray ray)
{
    Vec2 at = { 0.5F, 0.5F };
    for (int i = 0; i < NEWTON_STEPS; i++) {
        Vec3 along_s = vec3_sub(face_point(face, 1, at.y), face_point(face, 0, at.y));
        Vec3 along_t = vec3_sub(face_point(face, at.x, 1), face_point(face, at.x, 0));
        Vec3 offset = vec3_sub(ray.origin, face_point(face, at.x, at.y));
        float volume = vec3_dot(vec3_cross(along_s, along_t), ray.direction);
        if (volume == 0)
            break;
        at.x += vec3_dot(vec3_cross(offset, along_t), ray.direction) / volume;
        at.y += vec3_dot(vec3_cross(along_s, offset), ray.direction) / volume;
        at = (Vec2){ CLAMP(at.x, 1e-4F, 0.9999F), CLAMP(at.y, 1e-4F, 0.9999F) };
    }
    return at;
}

/* How far the command is from the piece at `at` of a face cut into so many columns and rows. */
static float mismatch(const Camera *camera, const CompiledFace *face, const Drawn *drawn, Vec2 at,
                      Vec2 pieces, float limit)
{
    float sums[2] = { 0, 0 }; /* As it is, and mirrored: a piece may be drawn from either side. */
    for (int i = 0; i < 4 && MIN(sums[0], sums[1]) < limit; i++) {
        float s = (floorf(at.x * pieces.x) + (i == 1 || i == 2 ? 1.0F : 0)) / pieces.x;
        float t = (floorf(at.y * pieces.y) + (i >= 2 ? 1.0F : 0)) / pieces.y;
        Vec3 corner = face_point(face, s, t);
        float depth = camera_depth(camera, corner);
        if (depth < NEAR_PLANE)
            return INFINITY;
        Vec2 on_screen = camera_project(camera, corner);
        /* The console's rounding grows as a corner nears the eye. */
        float slack = MAX(1, 2 / depth);
        for (int mirrored = 0; mirrored < 2; mirrored++) {
            Vec2 given = drawn->corners[i ^ mirrored];
            sums[mirrored] += hypotf(on_screen.x - given.x, on_screen.y - given.y) / 4 / slack;
        }
    }
    return MIN(sums[0], sums[1]);
}

static void match(gsize index, void *data)
{
    const Matcher *matcher = data;
    Drawn *drawn = &g_array_index(matcher->drawn, Drawn, index);
    Vec3 middle = { 0 };
    for (int i = 0; i < 4; i++)
        middle = vec3_add(middle, vec3(drawn->corners[i].x / 4, drawn->corners[i].y / 4, 0));
    Ray ray = camera_ray(matcher->camera, (Vec2){ middle.x, middle.y });
    float least = WORST_MATCH;
    for (guint c = 0; c < matcher->candidates->len; c++) {
        const Candidate *candidate = &g_array_index(matcher->candidates, Candidate, c);
        if (!box_holds(candidate->on_screen, middle) ||
            candidate->face->is_plain == vdp1_command_is_textured(&drawn->command))
            continue;
        Vec2 at = place_on_face(candidate->face, ray);
        int most = box_length(candidate->on_screen) > LEAST_DIVIDED_SIZE ? MOST_HALVINGS : 0;
        for (int across = 0; across <= most; across++) {
            for (int down = 0; down <= most; down++) {
                Vec2 pieces = { (float)(1 << across), (float)(1 << down) };
                float error = PIECE_PENALTY * (float)(across + down) +
                              mismatch(matcher->camera, candidate->face, drawn, at, pieces, least);
                if (error < least) {
                    least = error;
                    drawn->face = candidate->index;
                }
            }
        }
    }
}

static GArray *find_drawn(const guint8 *vram)
{
    g_autoptr(GArray) list = vdp1_list_follow(vram);
    GArray *all = g_array_new(FALSE, FALSE, sizeof(Drawn));
    DnPoint origin = { 0, 0 };
    for (guint i = 0; i < list->len; i++) {
        Drawn drawn = { g_array_index(list, ListedCommand, i).command, .face = SHOWN_UNKNOWN };
        const DnCommand *command = &drawn.command;
        int kind = vdp1_command_is_run(command) ? command->control & DN_CMD_KIND_MASK : -1;
        if (kind == DN_CMD_LOCAL_ORIGIN)
            origin = command->corners[0];
        /* The engine wipes the screen with a polygon of transparent pixels. */
        if (kind != DN_CMD_TEXTURED_QUAD && (kind != DN_CMD_POLYGON || command->colour == 0))
            continue;
        for (int c = 0; c < 4; c++)
            drawn.corners[c] = (Vec2){ (float)(command->corners[c].x + origin.x) + 0.5F,
                                       (float)(command->corners[c].y + origin.y) + 0.5F };
        g_array_append_val(all, drawn);
    }
    return all;
}

/* A level's textures have 4 bits a texel. */
static bool is_hole(const guint8 *vram, const DnCommand *command, float s, float t)
{
    if (!vdp1_command_is_textured(command) || (command->mode & DN_MODE_OPAQUE))
        return false;
    int width = vdp1_texture_width(command), height = vdp1_texture_height(command);
    int u = MIN((int)(s * (float)width), width - 1), v = MIN((int)(t * (float)height), height - 1);
    u = command->control & DN_CMD_FLIP_X ? width - 1 - u : u;
    v = command->control & DN_CMD_FLIP_Y ? height - 1 - v : v;
    int texel = v * width + u;
    guint8 pair = vram[(command->texture * DN_VDP1_ADDRESS_UNIT + texel / 2) % DN_VDP1_VRAM_SIZE];
    return (texel % 2 ? pair & 0xF : pair >> 4) == 0;
}

static Vec2 between(Vec2 a, Vec2 b, float t)
{
    return (Vec2){ a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t };
}

static int half_pixels(Vec2 a, Vec2 b)
{
    return (int)(2 * MAX(fabsf(a.x - b.x), fabsf(a.y - b.y))) + 1;
}

/* Sweeps lines from edge AD to edge BC, as VDP1 does. */
static void paint(const guint8 *vram, const Drawn *drawn, int *shown)
{
    const Vec2 *at = drawn->corners;
    int lines = MAX(half_pixels(at[0], at[3]), half_pixels(at[1], at[2]));
    for (int line = 0; line <= lines; line++) {
        float t = (float)line / (float)lines;
        Vec2 from = between(at[0], at[3], t), to = between(at[1], at[2], t);
        int steps = half_pixels(from, to);
        for (int step = 0; step <= steps; step++) {
            float s = (float)step / (float)steps;
            Vec2 pixel = between(from, to, s);
            if (pixel.x >= 0 && pixel.y >= 0 && pixel.x < SCREEN_WIDTH && pixel.y < SCREEN_HEIGHT &&
                !is_hole(vram, &drawn->command, s, t))
                shown[(int)pixel.y * SCREEN_WIDTH + (int)pixel.x] = drawn->face;
        }
    }
}

void shown_faces(const guint8 *vram, const GArray *faces, const Camera *camera, int *shown)
{
    g_autoptr(GArray) candidates = find_candidates(faces, camera);
    g_autoptr(GArray) drawn = find_drawn(vram);
    parallel_for(NULL, drawn->len, match, &(Matcher){ camera, candidates, drawn });
    for (int i = 0; i < SCREEN_PIXELS; i++)
        shown[i] = SHOWN_NOTHING;
    for (guint i = 0; i < drawn->len; i++)
        paint(vram, &g_array_index(drawn, Drawn, i), shown);
}
