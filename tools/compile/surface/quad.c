/* Quads, and pairing triangles into them. */
#include "compile/surface/edges.h"
#include "compile/surface/split.h"
#include "compile/surface/weld.h"

#define UV_TOLERANCE 1e-3F
#define UNPAIRED G_MAXUINT
/* VDP1 draws a quad with a straight corner properly, but not a concave one. */
#define LEAST_TURN (-STRAIGHT_TURN)
/* A radian of fold counts as much as this much lost squareness. */
#define BEND_COST 4

bool quad_is_triangle(const Quad *quad)
{
    return vec3_distance(quad->corners[2].position, quad->corners[3].position) == 0;
}

float quad_area(const Quad *quad)
{
    return vec3_length(corners_area_vector(quad->corners, 4));
}

/* Exact at the ends, so that neighbours' corners stay together. */
static Corner corner_between(const Corner *a, const Corner *b, float t)
{
    return t == 1 ? *b : corner_lerp(a, b, t);
}

Corner quad_at(const Quad *quad, float s, float t)
{
    Corner left = corner_between(&quad->corners[0], &quad->corners[3], t);
    Corner right = corner_between(&quad->corners[1], &quad->corners[2], t);
    return corner_between(&left, &right, s);
}

float quad_fold(const Vec3 corners[4])
{
    Vec3 diagonal = vec3_sub(corners[2], corners[0]);
    Vec3 first = vec3_normalize(vec3_cross(vec3_sub(corners[1], corners[0]), diagonal));
    Vec3 second = vec3_normalize(vec3_cross(diagonal, vec3_sub(corners[3], corners[0])));
    return atan2f(vec3_length(vec3_cross(first, second)), vec3_dot(first, second));
}

static bool corners_match(const Corner *a, const Corner *b)
{
    return fabsf(a->uv.x - b->uv.x) + fabsf(a->uv.y - b->uv.y) <= UV_TOLERANCE &&
           colours_match(a->colour, b->colour);
}

/* The seam becomes the diagonal from corner 0 to corner 2. False if the triangles differ there. */
static bool join_triangles(const GArray *quads, const Seam *seam, Quad *joined)
{
    const Quad *a = &g_array_index(quads, Quad, seam->sides[0].face);
    const Quad *b = &g_array_index(quads, Quad, seam->sides[1].face);
    guint i = seam->sides[0].corner;
    guint j = seam->sides[1].corner;
    *joined = *a;
    joined->corners[0] = a->corners[(i + 1) % 3];
    joined->corners[1] = a->corners[(i + 2) % 3];
    joined->corners[2] = a->corners[i];
    joined->corners[3] = b->corners[(j + 2) % 3];
    joined->normal = vec3_normalize(corners_area_vector(joined->corners, 4));
    return a->material == b->material && a->tag == b->tag &&
           corners_match(&joined->corners[0], &b->corners[j]) &&
           corners_match(&joined->corners[2], &b->corners[(j + 1) % 3]);
}

static float pairing_cost(const GArray *quads, const Seam *seam, const PairRule *rule)
{
    Quad quad;
    if (!join_triangles(quads, seam, &quad))
        return INFINITY;
    Vec3 positions[4];
    float skew = 0;
    for (int i = 0; i < 4; i++) {
        const Corner *corners = quad.corners;
        float turn =
            corner_turn(&corners[(i + 3) % 4], &corners[i], &corners[(i + 1) % 4], quad.normal);
        if (turn < LEAST_TURN)
            return INFINITY;
        skew += (1 - turn) / 4;
        positions[i] = corners[i].position;
    }
    float bend = rule->fold ? rule->fold(&quad, rule->user) : quad_fold(positions);
    return bend <= rule->max_bend + STRAIGHT_TURN ? bend * BEND_COST + skew : INFINITY;
}

static GArray *find_seams(const GArray *quads, const PairRule *rule)
{
    g_autoptr(GArray) lengths = g_array_new(FALSE, FALSE, sizeof(float));
    for (guint i = 0; i < quads->len; i++) {
        const Corner *corners = g_array_index(quads, Quad, i).corners;
        g_array_append_val(lengths,
                           (float){ vec3_distance(corners[0].position, corners[1].position) });
    }
    g_autoptr(Welder) welder = welder_new(weld_tolerance(lengths));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(Edge));
    for (guint i = 0; i < quads->len; i++) {
        const Quad *quad = &g_array_index(quads, Quad, i);
        if (!quad_is_triangle(quad))
            continue;
        guint ids[3];
        for (guint j = 0; j < 3; j++)
            ids[j] = rule->by_vertex ? quad->corners[j].vertex
                                     : welder_add(welder, quad->corners[j].position);
        for (guint j = 0; j < 3; j++)
            g_array_append_val(edges, ((Edge){ ids[j], ids[(j + 1) % 3], i, j }));
    }
    GArray *seams = seams_find(edges);
    guint kept = 0;
    for (guint i = 0; i < seams->len; i++) {
        Seam seam = g_array_index(seams, Seam, i);
        seam.cost = pairing_cost(quads, &seam, rule);
        if (isfinite(seam.cost))
            g_array_index(seams, Seam, kept++) = seam;
    }
    g_array_set_size(seams, kept);
    seams_sort(seams);
    return seams;
}

/* Which seam each triangle has given up. */
typedef struct Matching {
    const Seam *seams;
    guint *chosen;
} Matching;

static void choose(Matching matching, guint seam)
{
    matching.chosen[matching.seams[seam].sides[0].face] = seam;
    matching.chosen[matching.seams[seam].sides[1].face] = seam;
}

static guint face_across(const Seam *seam, guint face)
{
    return seam->sides[seam->sides[0].face == face].face;
}

/* Where a pair lies between two lone triangles, the four make two quads instead of three. */
static void rescue_lone_triangles(Matching matching, guint seam_count, guint face_count)
{
    g_autofree guint *offer = g_new(guint, face_count);
    for (guint i = 0; i < face_count; i++)
        offer[i] = UNPAIRED;
    for (guint i = 0; i < 2 * seam_count; i++) {
        guint lone = matching.seams[i / 2].sides[i % 2].face;
        guint taken = face_across(&matching.seams[i / 2], lone);
        if (matching.chosen[lone] != UNPAIRED || matching.chosen[taken] == UNPAIRED)
            continue;
        offer[taken] = i / 2;
        guint partner = face_across(&matching.seams[matching.chosen[taken]], taken);
        if (offer[partner] == UNPAIRED)
            continue;
        guint other = face_across(&matching.seams[offer[partner]], partner);
        if (other != lone && matching.chosen[other] == UNPAIRED) {
            choose(matching, i / 2);
            choose(matching, offer[partner]);
        }
    }
}

void quads_pair_by_rule(GArray *quads, const PairRule *rule)
{
    g_autoptr(GArray) seams = find_seams(quads, rule);
    g_autofree guint *chosen = g_new(guint, quads->len);
    Matching matching = { (const Seam *)seams->data, chosen };
    for (guint i = 0; i < quads->len; i++)
        chosen[i] = UNPAIRED;
    for (guint i = 0; i < seams->len; i++)
        if (chosen[matching.seams[i].sides[0].face] == UNPAIRED &&
            chosen[matching.seams[i].sides[1].face] == UNPAIRED)
            choose(matching, i);
    rescue_lone_triangles(matching, seams->len, quads->len);

    guint kept = 0;
    for (guint i = 0; i < quads->len; i++) {
        Quad quad = g_array_index(quads, Quad, i);
        if (chosen[i] != UNPAIRED && face_across(&matching.seams[chosen[i]], i) < i)
            continue;
        if (chosen[i] != UNPAIRED)
            join_triangles(quads, &matching.seams[chosen[i]], &quad);
        g_array_index(quads, Quad, kept++) = quad;
    }
    g_array_set_size(quads, kept);
}

void quads_pair(GArray *quads, float max_bend)
{
    quads_pair_by_rule(quads, &(PairRule){ .max_bend = max_bend });
}
