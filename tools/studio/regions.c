/*
 * GEOS's own operations want valid polygons. So it is given only lines, which it splits into faces,
 * and the shapes' own rule says which faces are filled.
 */
#include "studio/regions.h"

#include "base/error.h"
#include "base/guard.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

/* Where slanting edges lie on each other, they enclose slivers thinner than this. */
static const double least_width = 0.25;

static void add_lines(GEOSContextHandle_t geos, GPtrArray *lines, const Geometry *shape)
{
    for (guint first = 0, end; first < shape->count; first = end) {
        const Segment *segments = shape->segments;
        for (end = first; end < shape->count && segments[end].contour == segments[first].contour;)
            end++;
        GEOSCoordSequence *corners = GEOSCoordSeq_create_r(geos, end - first + 1, 2);
        GEOSCoordSeq_setXY_r(geos, corners, 0, segments[first].from.x, segments[first].from.y);
        for (guint i = first; i < end; i++)
            GEOSCoordSeq_setXY_r(geos, corners, i - first + 1, segments[i].to.x, segments[i].to.y);
        g_ptr_array_add(lines, GEOSGeom_createLineString_r(geos, corners));
    }
}

/* Takes the parts. */
static GEOSGeometry *unite(GEOSContextHandle_t geos, GPtrArray *parts, int type)
{
    GEOSGeometry *all =
        GEOSGeom_createCollection_r(geos, type, (GEOSGeometry **)parts->pdata, parts->len);
    GEOSGeometry *united = all ? GEOSUnaryUnionPrec_r(geos, all, 1.0 / SEGMENT_STEPS) : NULL;
    GEOSGeom_destroy_r(geos, all);
    return united;
}

static bool is_filled(GEOSContextHandle_t geos, const GEOSGeometry *face, const GPtrArray *shapes,
                      const Geometry *cutter)
{
    GEOSGeometry *inside = GEOSPointOnSurface_r(geos, face);
    double x, y;
    bool found = inside && GEOSGeomGetX_r(geos, inside, &x) && GEOSGeomGetY_r(geos, inside, &y);
    GEOSGeom_destroy_r(geos, inside);
    if (!found || (cutter && geometry_contains(cutter, (Vec2){ (float)x, (float)y })))
        return false;
    for (guint i = 0; i < shapes->len; i++)
        if (geometry_contains(shapes->pdata[i], (Vec2){ (float)x, (float)y }))
            return true;
    return false;
}

static bool is_sliver(GEOSContextHandle_t geos, const GEOSGeometry *face)
{
    double area = 0, length = 0;
    GEOSArea_r(geos, face, &area);
    GEOSLength_r(geos, face, &length);
    return 2 * area < least_width * length;
}

static GEOSGeometry *fill(GEOSContextHandle_t geos, const GPtrArray *shapes, const Geometry *cutter)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new();
    for (guint i = 0; i < shapes->len; i++)
        add_lines(geos, lines, shapes->pdata[i]);
    if (cutter)
        add_lines(geos, lines, cutter);
    GEOSGeometry *net = unite(geos, lines, GEOS_MULTILINESTRING);
    GEOSGeometry *faces = net ? GEOSPolygonize_r(geos, (const GEOSGeometry *[]){ net }, 1) : NULL;
    GEOSGeom_destroy_r(geos, net);
    if (!faces)
        return NULL;
    g_autoptr(GPtrArray) filled = g_ptr_array_new();
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, faces); i++) {
        const GEOSGeometry *face = GEOSGetGeometryN_r(geos, faces, i);
        /* A sliver seals a seam when uniting, and leaves no whisker when cutting. */
        if (is_sliver(geos, face) ? !cutter : is_filled(geos, face, shapes, cutter))
            g_ptr_array_add(filled, GEOSGeom_clone_r(geos, face));
    }
    GEOSGeom_destroy_r(geos, faces);
    return unite(geos, filled, GEOS_GEOMETRYCOLLECTION);
}

static void add_ring(GEOSContextHandle_t geos, GArray *rings, const GEOSGeometry *line,
                     bool is_hole)
{
    const GEOSCoordSequence *corners = GEOSGeom_getCoordSeq_r(geos, line);
    Ring ring = { g_array_new(FALSE, FALSE, sizeof(Vec2)), is_hole };
    guint count = 0;
    GEOSCoordSeq_getSize_r(geos, corners, &count);
    for (guint i = 1; i < count; i++) {
        double x, y;
        GEOSCoordSeq_getXY_r(geos, corners, i, &x, &y);
        g_array_append_vals(ring.corners, &(Vec2){ (float)x, (float)y }, 1);
    }
    g_array_append_val(rings, ring);
}

static void ring_clear(void *ring)
{
    g_array_unref(((Ring *)ring)->corners);
}

static GArray *list_rings(GEOSContextHandle_t geos, const GEOSGeometry *regions)
{
    GArray *rings = g_array_new(FALSE, FALSE, sizeof(Ring));
    g_array_set_clear_func(rings, ring_clear);
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, regions); i++) {
        const GEOSGeometry *region = GEOSGetGeometryN_r(geos, regions, i);
        if (GEOSGeomTypeId_r(geos, region) != GEOS_POLYGON || GEOSisEmpty_r(geos, region) ||
            is_sliver(geos, region))
            continue;
        add_ring(geos, rings, GEOSGetExteriorRing_r(geos, region), false);
        for (int hole = 0; hole < GEOSGetNumInteriorRings_r(geos, region); hole++)
            add_ring(geos, rings, GEOSGetInteriorRingN_r(geos, region, hole), true);
    }
    return rings;
}

GArray *regions_find(const GPtrArray *shapes, const Geometry *cutter, const char *path,
                     GError **error)
{
    g_autoptr(Guard) guard = guard_begin(path, "level", 55 * GUARD_BYTES_A_SECOND);
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry *regions = fill(geos, shapes, cutter);
    GArray *rings = regions ? list_rings(geos, regions) : NULL;
    if (!rings)
        fail(error, path, "these shapes cannot be combined; move one a little, and try again");
    GEOSGeom_destroy_r(geos, regions);
    GEOS_finish_r(geos);
    return rings;
}
