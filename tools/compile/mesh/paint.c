/* Gives each quad its texture or colours, and its shading. */
#include "base/error.h"
#include "compile/mesh/detail.h"
#include "compile/mesh/likeness.h"
#include "compile/texture/upload.h"

/* Plain colours draw faster than a texture, so they may be this far out. */
#define COLOUR_TOLERANCE 3
#define MAX_TABLES 128
/* The most of the budget that look-up tables may take, as one in so many. */
#define TABLE_SHARE 12
/* Source faces are sought this many errors, plus this share of the size, from a simplified quad. */
#define REACH_ERRORS 3
#define REACH_SHARE 0.02F

/* The faces that share one pool. */
typedef struct Coat {
    const PaletteLook *look;
    TexturePool *pool;
    GPtrArray *faces;
    float weight;
} Coat;

typedef struct Painter {
    const Figure *figure;

    GArray *coats;
    gsize bytes, wanted_bytes;
    guint textures;
} Painter;

static void coat_clear(gpointer data)
{
    Coat *coat = data;
    texture_pool_free(coat->pool);
    g_ptr_array_unref(coat->faces);
}

static Coat *coat_for(Painter *painter, const PaletteLook *look)
{
    for (guint i = 0; i < painter->coats->len; i++)
        if (g_array_index(painter->coats, Coat, i).look == look)
            return &g_array_index(painter->coats, Coat, i);
    g_array_append_val(painter->coats, ((Coat){ look, texture_pool_new(), g_ptr_array_new(), 0 }));
    return &g_array_index(painter->coats, Coat, painter->coats->len - 1);
}

static float texels_along(const Detail *detail, const Quad *quad, int a, int b, int c, int d)
{
    const Corner *corners = quad->corners;
    float length = MAX(vec3_distance(corners[a].position, corners[b].position),
                       vec3_distance(corners[c].position, corners[d].position));
    return CLAMP(length * detail->texels_per_metre, 1, TEXTURE_MAX_SIDE);
}

static bool is_smooth(const Figure *figure, const Quad *quad)
{
    return figure->lighting == LIGHTING_SMOOTH ||
           (figure->lighting == LIGHTING_AUTO && quad_is_smooth(quad));
}

static void request_paint(Painter *painter, const Detail *detail, const Likeness *likeness,
                          Face *face)
{
    const Quad *quad = &face->quad;
    float density = detail->texels_per_metre;
    TextureRequest request = { .width = texels_along(detail, quad, 0, 1, 3, 2),
                               .height = texels_along(detail, quad, 0, 3, 1, 2),
                               .weight = quad_area(quad) * density * density };
    /* Gouraud colours on a facet need four vertices of its own, in every key. A texture is cheaper.
     */
    request.flat_only = painter->figure->probes->len > 0 && !is_smooth(painter->figure, quad);
    g_autoptr(Image) picture = NULL;
    if (likeness) {
        picture = likeness_picture(likeness, quad, texture_side(request.width),
                                   texture_side(request.height));
        request.picture = picture;
    } else {
        request.material = scene_material(painter->figure->scene, quad->material);
        for (int i = 0; i < 4; i++) {
            request.uv[i] = quad->corners[i].uv;
            request.colour[i] = quad->corners[i].colour;
        }
    }
    Coat *coat = coat_for(painter, face->look);
    texture_pool_add(coat->pool, &request);
    g_ptr_array_add(coat->faces, face);
    coat->weight += request.weight;
}

static void make_faces(Painter *painter, Detail *detail)
{
    const Figure *figure = painter->figure;
    const Shape *shape = &detail->shape;
    Likeness likeness = { figure->rays, shape->error * REACH_ERRORS + figure->size * REACH_SHARE,
                          figure_decal_height(figure) };
    g_array_set_size(detail->faces, shape->quads->len);
    for (guint i = 0; i < shape->quads->len; i++) {
        Face *face = &g_array_index(detail->faces, Face, i);
        *face = (Face){ .quad = g_array_index(shape->quads, Quad, i),
                        .order = { 0, 1, 2, 3 },
                        .fields.mode = DN_MODE_UNTEXTURED };
        if (shape->simplified)
            likeness_adopt(&likeness, &face->quad);
        face->look = palette_materials_find(figure->palette, face->quad.material);
        if (face->look) {
            face->shading = face->look->shading;
            face->fields.colour = face->look->pixel;
            palette_look_paint(face->look, &face->quad, face->paint);
        }
        if (!face->look || face->look->textured)
            request_paint(painter, detail,
                          shape->simplified || figure_has_decal_on(figure, &face->quad) ? &likeness
                                                                                        : NULL,
                          face);
    }
}

/* Gouraud shading adds -16 to 15 to a colour, which reaches any other from the middle of the range.
 */
static void paint_corners(Face *face, const Rgba colours[4])
{
    face->fields.colour = rgba_to_pixel((Rgba){ 0 });
    for (int shift = 0; shift < 15; shift += 5) {
        int values[4];
        int least = 31;
        int most = 0;
        for (int i = 0; i < 4; i++) {
            values[i] = rgba_to_rgb555(colours[i]) >> shift & 31;
            least = MIN(least, values[i]);
            most = MAX(most, values[i]);
        }
        int middle = (least + most + 1) / 2;
        face->fields.colour |= middle << shift;
        for (int i = 0; i < 4; i++)
            face->paint[i] |= (GOURAUD_NEUTRAL + values[i] - middle) << shift;
    }
}

static bool is_painted(const Face *face)
{
    for (int i = 0; i < 4; i++)
        if (face->paint[i] != DN_GOURAUD_NEUTRAL)
            return face->fields.size == 0;
    return false;
}

static DnShading choose_shading(const Figure *figure, Face *face)
{
    bool in_colour_ram = (face->fields.mode & DN_MODE_COLOUR_MASK) == DN_MODE_BANK_256;
    if (figure->lighting == LIGHTING_NONE || in_colour_ram ||
        (figure->lighting == LIGHTING_AUTO &&
         scene_material(figure->scene, face->quad.material)->unlit))
        return is_painted(face) ? DN_SHADING_PAINTED : DN_SHADING_NONE;
    bool smooth = is_smooth(figure, &face->quad);
    for (int i = 0; !smooth && i < 4; i++)
        face->quad.corners[i].normal = face->quad.normal;
    if (is_painted(face))
        return DN_SHADING_PAINTED_LIT;
    if (smooth)
        return DN_SHADING_SMOOTH;
    return face->fields.size ? DN_SHADING_FLAT_GOURAUD : DN_SHADING_FLAT;
}

static void apply_paint(const Figure *figure, Face *face, const Paint *paint,
                        const DnTexture *textures)
{
    memcpy(face->order, paint->order, sizeof face->order);
    face->mirrored = paint->mirrored;
    face->invisible = paint->invisible;
    if (paint->texture != PAINT_NO_TEXTURE)
        face->fields = textures[paint->texture];
    else if (face->look)
        face->fields.colour = palette_look_texel(face->look, paint->colour[0]);
    else
        paint_corners(face, paint->colour);
    if (!face->look)
        face->shading = choose_shading(figure, face);
}

static guint16 look_entry(const void *look, Rgba colour)
{
    return palette_look_texel(look, colour);
}

static gboolean apply_coat(Painter *painter, const Coat *coat, gsize budget, GError **error)
{
    const Figure *figure = painter->figure;
    TextureOptions options = { .colours =
                                   !coat->look && option_int(figure->options, "colours") ? 256 : 16,
                               .flat_only = coat->look != NULL,
                               .tolerance = COLOUR_TOLERANCE };
    if (options.colours == 16)
        options.palettes = CLAMP(budget / TABLE_SHARE / LOOK_UP_TABLE_SIZE, 1, MAX_TABLES);
    options.budget = budget - MIN(budget, (gsize)options.palettes * LOOK_UP_TABLE_SIZE);
    const TextureSet *set = texture_pool_solve(coat->pool, &options);
    g_autofree DnTexture *textures = g_new(DnTexture, set->texture_count);
    TextureUpload upload = { options.colours, coat->look ? look_entry : NULL, coat->look };
    if (!textures_upload(figure->build, set, upload, textures, error))
        return FALSE;
    for (guint i = 0; i < coat->faces->len; i++)
        apply_paint(figure, coat->faces->pdata[i], &set->paints[i], textures);
    painter->bytes += set->bytes;
    painter->wanted_bytes += set->wanted_bytes;
    painter->textures += set->texture_count;
    return TRUE;
}

static void finish_faces(const Figure *figure, GArray *faces)
{
    guint kept = 0;
    for (guint i = 0; i < faces->len; i++) {
        Face face = g_array_index(faces, Face, i);
        if (face.shading != DN_SHADING_NONE && face.shading != DN_SHADING_FLAT)
            face.fields.mode |= DN_MODE_GOURAUD;
        if (!face.look && scene_material(figure->scene, face.quad.material)->translucent)
            face.fields.mode |= DN_MODE_CHECKERBOARD;
        if (!face.invisible)
            g_array_index(faces, Face, kept++) = face;
    }
    g_array_set_size(faces, kept);
}

static gboolean apply_coats(Painter *painter, GError **error)
{
    const Figure *figure = painter->figure;
    gsize budget = MIN(asset_share(figure->build, DN_MEMORY_VDP1),
                       (gsize)option_int(figure->options, "texture-memory"));
    double weight = 1e-9;
    for (guint i = 0; i < painter->coats->len; i++)
        weight += g_array_index(painter->coats, Coat, i).weight;
    for (guint i = 0; i < painter->coats->len; i++) {
        const Coat *coat = &g_array_index(painter->coats, Coat, i);
        if (!apply_coat(painter, coat, (gsize)((double)budget * coat->weight / weight), error))
            return FALSE;
    }
    if (painter->bytes < painter->wanted_bytes)
        asset_note(figure->build, "%u textures, reduced from %zu KiB to %zu KiB", painter->textures,
                   painter->wanted_bytes >> 10, painter->bytes >> 10);
    return TRUE;
}

gboolean details_paint(GArray *details, const Figure *figure, GError **error)
{
    g_autoptr(GArray) coats = g_array_new(FALSE, FALSE, sizeof(Coat));
    g_array_set_clear_func(coats, coat_clear);
    Painter painter = { .figure = figure, .coats = coats };
    for (guint i = 0; i < details->len; i++)
        make_faces(&painter, &g_array_index(details, Detail, i));

    if (!apply_coats(&painter, error))
        return FALSE;
    for (guint i = 0; i < details->len; i++)
        finish_faces(figure, g_array_index(details, Detail, i).faces);
    if (g_array_index(details, Detail, 0).faces->len == 0)
        return fail(
            error, figure->scene->path,
            "nothing of it can be seen; check its textures' alpha, and allow it more 'quads'");
    return TRUE;
}
