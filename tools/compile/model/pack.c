#include "compile/model/pack.h"

#include "base/bytes.h"
#include "compile/level/sample.h"
#include "format/model.h"

#include <stddef.h>

typedef struct Packer {
    GByteArray *out;
    const Film *film;
    const Keying *keying;
    const MeshSpace *space;
    Vec3 normals[DN_MODEL_NORMALS];
} Packer;

static guint detail_key_size(const Detail *detail)
{
    guint size = 0;
    for (guint i = 0; i < detail->parts->len; i++)
        size += part_key_size(&g_array_index(detail->parts, Part, i));
    return size;
}

gsize model_key_size(const Film *film)
{
    gsize size = film->motion->points->len * sizeof(DnModelPoint);
    for (guint i = 0; i < film->details->len; i++)
        size += detail_key_size(&g_array_index(film->details, Detail, i));
    return size;
}

static void put_normal(const Packer *packer, Vec3 normal)
{
    guint best = 0;
    float best_cosine = -INFINITY;
    for (guint i = 0; i < DN_MODEL_NORMALS; i++) {
        float cosine = vec3_dot(packer->normals[i], normal);
        if (cosine > best_cosine) {
            best = i;
            best_cosine = cosine;
        }
    }
    put_u8(packer->out, best);
}

/* As long as twice the face's area. */
static Vec3 face_normal(const Face *face, const Vec3 *positions)
{
    const guint *at = face->vertices;
    return vec3_cross(vec3_sub(positions[at[2]], positions[at[0]]),
                      vec3_sub(positions[at[3]], positions[at[1]]));
}

/* A moving vertex's normal follows the faces that share it; a still one keeps the artist's. */
static Vec3 *vertex_normals(const Packer *packer, const Detail *detail, const Vec3 *positions)
{
    Vec3 *normals = g_new0(Vec3, detail->vertices->len);
    bool still = packer->film->motion->figure->probes->len == 0;
    for (guint i = 0; i < detail->faces->len; i++) {
        const Face *face = &g_array_index(detail->faces, Face, i);
        for (int j = 0;
             face_needs_vertex_normals(face) && j < (quad_is_triangle(&face->quad) ? 3 : 4); j++) {
            Vec3 *sum = &normals[face->vertices[j]];
            *sum =
                vec3_add(*sum, still ? face->quad.corners[j].normal : face_normal(face, positions));
        }
    }
    return normals;
}

static void put_key(const Packer *packer, const Detail *detail, const Vec3 *positions)
{
    g_autofree Vec3 *normals = vertex_normals(packer, detail, positions);
    for (guint i = 0; i < detail->parts->len; i++) {
        const Part *part = &g_array_index(detail->parts, Part, i);
        const guint *vertices = (const guint *)part->vertices->data;
        for (guint j = 0; j < part_position_count(part); j++)
            put_vector(packer->out, mesh_space_point(packer->space, positions[vertices[j]]));
        for (guint j = 0; part->vertex_normals && j < part->vertices->len; j++)
            put_normal(packer, normals[vertices[j]]);
        for (guint j = 0; part->face_normals && j < part->face_count; j++)
            put_normal(packer, face_normal(part_face(detail, part, j), positions));
        put_align(packer->out, 2);
    }
}

static const Vec3 *key_tracks(const Packer *packer, guint key)
{
    return film_sample(packer->film, g_array_index(packer->keying->keys, guint, key));
}

/* Makes room for a table of records, and points a field of the header at it. */
static guint begin_table(const Packer *packer, gsize field, gsize size)
{
    guint start = put_align(packer->out, 4);
    patch_u32(packer->out, field, start);
    put_zeros(packer->out, size);
    return start;
}

/* The simplifier gives a typical error rather than the worst, and coarser textures show too. */
static float visible_error(const Detail *detail)
{
    return MAX(2 * detail->shape.error, 1 / detail->texels_per_metre);
}

static void put_details(const Packer *packer)
{
    GByteArray *out = packer->out;
    const GArray *details = packer->film->details;
    guint key_count = packer->keying->keys->len;
    gsize record =
        begin_table(packer, offsetof(DnModel, details), details->len * sizeof(DnModelDetail));
    guint first_track = 0;
    for (guint i = 0; i < details->len; i++, record += sizeof(DnModelDetail)) {
        const Detail *detail = &g_array_index(details, Detail, i);
        gsize count = detail->vertices->len;
        g_autofree Vec3 *positions = g_new(Vec3, count * key_count);
        for (guint key = 0; key < key_count; key++)
            memcpy(positions + key * count, key_tracks(packer, key) + first_track,
                   count * sizeof(Vec3));
        patch_u32(out, record + offsetof(DnModelDetail, mesh), put_align(out, DN_MESH_ALIGN));
        mesh_write(out, detail, packer->space, (Placings){ key_count, positions }, true);
        patch_u32(out, record + offsetof(DnModelDetail, keys), put_align(out, 4));
        for (guint key = 0; key < key_count; key++)
            put_key(packer, detail, positions + key * count);
        patch_u32(out, record + offsetof(DnModelDetail, key_size), detail_key_size(detail));
        patch_u32(out, record + offsetof(DnModelDetail, error),
                  i ? (guint32)ceilf(visible_error(detail) * 65536) + i : 0);
        first_track += count;
    }
}

static void put_name(const Packer *packer, gsize field, const char *name)
{
    patch_u32(packer->out, field, packer->out->len);
    put_bytes(packer->out, name, strlen(name) + 1);
}

static double step_time(const Clip *clip, const KeyStep *step)
{
    double share = (double)(step->sample - clip->first_sample) / MAX(clip->sample_count - 1, 1);
    return round(clip->seconds * share * 65536) / 65536;
}

/* Returns how many there were. */
static guint put_steps(const Packer *packer, const Clip *clip, const KeyStep *steps)
{
    for (guint i = 0;; i++) {
        bool last = steps[i].sample == clip->first_sample + clip->sample_count - 1;
        double time = step_time(clip, &steps[i]);
        put_fixed(packer->out, time);
        put_fixed(packer->out, last ? 0 : 1 / (step_time(clip, &steps[i + 1]) - time));
        put_u32(packer->out, steps[i].key);
        if (last)
            return i + 1;
    }
}

static void put_clips(const Packer *packer)
{
    GByteArray *out = packer->out;
    const Motion *motion = packer->film->motion;
    const KeyStep *steps = (const KeyStep *)packer->keying->steps->data;
    gsize record =
        begin_table(packer, offsetof(DnModel, clips), motion->clips->len * sizeof(DnModelClip));
    for (guint i = 0; i < motion->clips->len; i++, record += sizeof(DnModelClip)) {
        const Clip *clip = motion_clip(motion, i);
        put_name(packer, record + offsetof(DnModelClip, name), clip->name);
        begin_table(packer, record + offsetof(DnModelClip, steps), 0);
        guint count = put_steps(packer, clip, steps);
        steps += count;
        patch_u16(out, record + offsetof(DnModelClip, step_count), count);
        begin_table(packer, record + offsetof(DnModelClip, events), 0);
        for (guint j = 0; j < clip->events->len; j++) {
            const Event *event = &g_array_index(clip->events, Event, j);
            put_fixed(out, MIN(event->seconds, step_time(clip, steps - 1)));
            put_u32(out, event->number);
        }
        patch_u16(out, record + offsetof(DnModelClip, event_count), clip->events->len);
    }
}

static void put_points(const Packer *packer)
{
    const Motion *motion = packer->film->motion;
    begin_table(packer, offsetof(DnModel, points), 0);
    for (guint key = 0; key < packer->keying->keys->len; key++) {
        const Vec3 *tracks = key_tracks(packer, key) + packer->film->first_point_track;
        for (guint i = 0; i < motion->points->len; i++, tracks += TRACKS_PER_POINT) {
            for (int axis = 0; axis < 3; axis++)
                put_fixed(packer->out, tracks[0].axis[axis]);
            for (int axis = 0; axis < 3; axis++)
                put_unit_vector(packer->out, vec3_sub(tracks[1 + axis], tracks[0]));
            put_u16(packer->out, 0);
        }
    }
}

static void put_names(const Packer *packer)
{
    const Motion *motion = packer->film->motion;
    gsize table =
        begin_table(packer, offsetof(DnModel, point_names), motion->points->len * sizeof(guint32));
    for (guint i = 0; i < motion->points->len; i++)
        put_name(packer, table + i * sizeof(guint32),
                 scene_node(motion->figure->scene, g_array_index(motion->points, guint, i))->name);
    table = begin_table(packer, offsetof(DnModel, event_names),
                        motion->event_names->len * sizeof(guint32));
    for (guint i = 0; i < motion->event_names->len; i++)
        put_name(packer, table + i * sizeof(guint32), motion->event_names->pdata[i]);
}

GByteArray *model_pack(const Film *film, const Keying *keying, const MeshSpace *space)
{
    const Motion *motion = film->motion;
    GByteArray *out = g_byte_array_new();
    Packer packer = { .out = out, .film = film, .keying = keying, .space = space };
    for (guint i = 0; i < DN_MODEL_NORMALS; i++)
        packer.normals[i] = sample_sphere(i, DN_MODEL_NORMALS);
    put_u32(out, DN_MODEL_MAGIC);
    put_u16(out, DN_MODEL_VERSION);
    put_u16(out, keying->keys->len);
    put_u16(out, film->details->len);
    put_u16(out, motion->clips->len);
    put_u16(out, motion->points->len);
    put_u16(out, motion->event_names->len);
    put_zeros(out, sizeof(DnModel) - out->len);

    begin_table(&packer, offsetof(DnModel, normals), 0);
    for (int i = 0; i < DN_MODEL_NORMALS; i++)
        put_unit_vector(out, packer.normals[i]);
    put_details(&packer);
    put_clips(&packer);
    put_points(&packer);
    put_names(&packer);
    return out;
}
