/* The `mesh` kind: a rigid object. */
#include "compile/mesh/write.h"

static gboolean compile_mesh(AssetBuild *build, GError **error)
{
    g_autoptr(Figure) figure = figure_load(build, error);
    if (!figure)
        return FALSE;
    figure_join_up(figure);
    g_autoptr(GArray) details = details_new();
    details_add(details, figure, shape_make(figure, (guint)option_int(figure->options, "quads")),
                1);
    if (!details_paint(details, figure, error))
        return FALSE;
    Detail *detail = &g_array_index(details, Detail, 0);
    detail_divide(detail, false, false);
    detail_report(detail, figure);

    g_autofree Vec3 *positions = g_new(Vec3, detail->vertices->len);
    Box box = box_empty();
    for (guint i = 0; i < detail->vertices->len; i++) {
        positions[i] = g_array_index(detail->vertices, Corner, i).position;
        box = box_include(box, positions[i]);
    }
    MeshSpace space;
    if (!mesh_space_for(box, asset_path(build), &space, error))
        return FALSE;
    g_autoptr(GByteArray) out = g_byte_array_new();
    mesh_write(out, detail, &space, (Placings){ 1, positions }, false);
    bool high =
        !figure_may_use(figure, DN_MEMORY_LOW) ||
        (figure_may_use(figure, DN_MEMORY_HIGH) && out->len <= asset_share(build, DN_MEMORY_HIGH));
    return asset_store(build, high ? DN_MEMORY_HIGH : DN_MEMORY_LOW, out->data, out->len, error);
}

const AssetKind mesh_kind = {
    .name = "mesh",
    .magic = DN_MESH_MAGIC,
    .version = DN_MESH_VERSION,
    .fit = ASSET_ELASTIC,
    .memories = 1U << DN_MEMORY_VDP1,
    .options = (const OptionSpec *const[]){ figure_options, palette_material_options, NULL },
    .compile = compile_mesh,
};
