#include "terrain/pack.h"

#include "base/bytes.h"
#include "base/error.h"
#include "format/terrain.h"
#include "terrain/grid.h"
#include "terrain/objects.h"

#define LEAST_FLOOR 0.64F /* The cosine of the steepest floor. */

enum { START_MARGIN = 48, START_HEIGHT = 16, SPRING_REACH = 24 };

typedef struct Packer {
    const TerrainLevel *level;
    GByteArray *out;
    GPtrArray *geometries;
    GArray *areas; /* Of each edge, then each gadget. */
} Packer;

#define MARK(packer, field) patch_u32((packer)->out, offsetof(DnTerrain, field), (packer)->out->len)

static Vec2 span_of(const Segment *segment)
{
    return (Vec2){ segment->to.x - segment->from.x, segment->to.y - segment->from.y };
}

/* Turned, if need be, so that its outside is on its left. */
static Segment facing_out(const Geometry *geometry, const Segment *segment)
{
    Segment turned = *segment;
    if (!geometry_outside_is_left(geometry, segment)) {
        turned.from = segment->to;
        turned.to = segment->from;
    }
    return turned;
}

static bool is_floor(Segment facing)
{
    Vec2 span = span_of(&facing);
    return span.x >= LEAST_FLOOR * hypotf(span.x, span.y);
}

static void put_edge(GByteArray *out, const Segment *segment)
{
    Vec2 span = span_of(segment);
    double length = sqrt((double)span.x * span.x + (double)span.y * span.y);
    const int way_one = 1 << (16 - DN_TERRAIN_WAY_SHIFT);
    G_STATIC_ASSERT(SEGMENT_STEPS == 1 << (16 - DN_TERRAIN_SPAN_SHIFT));
    put_fixed(out, segment->from.x);
    put_fixed(out, segment->from.y);
    put_u16(out, (guint32)lrintf(span.x * SEGMENT_STEPS));
    put_u16(out, (guint32)lrintf(span.y * SEGMENT_STEPS));
    put_u16(out, (guint32)lrint(span.x / length * way_one));
    put_u16(out, (guint32)lrint(span.y / length * way_one));
    put_u16(out, (guint32)lrint(length * SEGMENT_STEPS));
    put_u16(out, (segment->flags & EDGE_NOT_A ? 0 : DN_EDGE_ON_A) |
                     (segment->flags & EDGE_NOT_B ? 0 : DN_EDGE_ON_B) |
                     (segment->flags & EDGE_ONE_WAY ? DN_EDGE_ONE_WAY : 0));
}

/* Where the hero can get to. */
static Area kept_area(const Packer *packer)
{
    const TerrainLevel *level = packer->level;
    return area_grow((Area){ 0, -DN_TERRAIN_HEADROOM, level->width, level->height },
                     DN_TERRAIN_MARGIN);
}

static void put_edges(Packer *packer, const Geometry *geometry)
{
    Area kept = kept_area(packer);
    bool floors_only = !geometry->open && geometry->flags & EDGE_ONE_WAY;
    for (guint i = 0; i < geometry->count && packer->areas->len <= DN_TERRAIN_MAX_ITEMS; i++) {
        Segment segment = geometry->segments[i];
        if ((segment.flags & EDGE_GHOST) == EDGE_GHOST || !area_overlaps(geometry->areas[i], kept))
            continue;
        if (segment.flags & EDGE_ONE_WAY)
            segment = facing_out(geometry, &segment);
        if (floors_only && !is_floor(segment))
            continue;
        put_edge(packer->out, &segment);
        g_array_append_val(packer->areas, geometry->areas[i]);
    }
}

static bool is_type(const TerrainObject *object, const char *type)
{
    return g_ascii_strcasecmp(object->type, type) == 0;
}

/* The object has been checked. */
static double value_of(const TerrainObject *object, const char *key)
{
    double value = 0;
    object_value(object, key, &value, "", NULL);
    return value;
}

static void put_gadget(Packer *packer, const TerrainObject *object, guint index)
{
    bool spring = is_type(object, "spring");
    if ((!spring && !is_type(object, "switch")) ||
        !area_overlaps(kept_area(packer),
                       (Area){ object->x, object->y, object->x + 1, object->y + 1 }))
        return;
    GByteArray *out = packer->out;
    double size = spring ? value_of(object, "power") : value_of(object, "height") / 2;
    put_fixed(out, object->x);
    put_fixed(out, object->y);
    put_fixed(out, size);
    put_u16(out, spring ? (guint32)lrint(value_of(object, "angle") / 360 * 65536) : 0);
    put_u16(out, index);
    put_u8(out, spring ? DN_GADGET_SPRING : DN_GADGET_SWITCH + (int)value_of(object, "grounded"));
    put_u8(out, spring ? 0 : (guint32)value_of(object, "left"));
    put_u8(out, spring ? 0 : (guint32)value_of(object, "right"));
    put_u8(out, 0);
    Area area = { object->x, object->y - (int)size - 1, object->x + 1, object->y + (int)size + 1 };
    if (spring)
        area =
            area_grow((Area){ object->x, object->y, object->x + 1, object->y + 1 }, SPRING_REACH);
    g_array_append_val(packer->areas, area);
}

static void put_grid(Packer *packer)
{
    g_autoptr(Grid) grid =
        grid_new((Area){ 0, 0, packer->level->width, packer->level->height }, DN_TERRAIN_CELL_SHIFT,
                 DN_TERRAIN_CELL_SHIFT, (const Area *)packer->areas->data, packer->areas->len);
    int cells = grid->columns * grid->rows;
    patch_u16(packer->out, offsetof(DnTerrain, columns), grid->columns);
    patch_u16(packer->out, offsetof(DnTerrain, rows), grid->rows);
    MARK(packer, starts);
    for (int i = 0; i <= cells; i++)
        put_u32(packer->out, grid->starts[i]);
    MARK(packer, items);
    for (guint i = 0; i < grid->starts[cells]; i++)
        put_u16(packer->out, grid->items[i]);
    put_align(packer->out, 4);
}

/* Appends the text unless it is there already, and writes its offset at `field`. */
static void link_text(GByteArray *out, GHashTable *texts, gsize field, char *taken)
{
    guint offset = GPOINTER_TO_UINT(g_hash_table_lookup(texts, taken));
    if (!offset) {
        offset = out->len;
        put_bytes(out, taken, strlen(taken) + 1);
    }
    g_hash_table_insert(texts, taken, GUINT_TO_POINTER(offset));
    patch_u32(out, field, offset);
}

static gint32 number_of(const char *text)
{
    char *end;
    double number = g_ascii_strtod(text, &end);
    if (g_ascii_strcasecmp(text, "yes") == 0 || g_ascii_strcasecmp(text, "no") == 0)
        return g_ascii_tolower(*text) == 'y' ? 1 << 16 : 0;
    return end > text && !*end && fabs(number) <= G_MAXINT16 ? (gint32)lrint(number * 65536)
                                                             : G_MININT32;
}

static void put_objects(Packer *packer)
{
    GByteArray *out = packer->out;
    const GPtrArray *objects = packer->level->objects;
    g_autoptr(GHashTable) texts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    MARK(packer, objects);
    gsize placed = out->len;
    put_zeros(out, objects->len * sizeof(DnTerrainPlaced));
    for (guint i = 0; i < objects->len; i++, placed += sizeof(DnTerrainPlaced)) {
        const TerrainObject *object = objects->pdata[i];
        guint count = object->properties->len, at = put_align(out, 4);
        patch_u32(out, placed + offsetof(DnTerrainPlaced, x), (guint32)object->x << 16);
        patch_u32(out, placed + offsetof(DnTerrainPlaced, y), (guint32)object->y << 16);
        patch_u32(out, placed + offsetof(DnTerrainPlaced, properties), at);
        patch_u32(out, placed + offsetof(DnTerrainPlaced, property_count), count);
        put_zeros(out, count * sizeof(DnTerrainProperty));
        link_text(out, texts, placed + offsetof(DnTerrainPlaced, type),
                  g_ascii_strdown(object->type, -1));
        for (guint p = 0; p < count; p++, at += sizeof(DnTerrainProperty)) {
            const TerrainProperty *each = &g_array_index(object->properties, TerrainProperty, p);
            link_text(out, texts, at + offsetof(DnTerrainProperty, key),
                      g_ascii_strdown(each->key, -1));
            link_text(out, texts, at + offsetof(DnTerrainProperty, text), g_strdup(each->value));
            patch_u32(out, at + offsetof(DnTerrainProperty, number), number_of(each->value));
        }
    }
    put_align(out, 4);
}

static bool is_buried(const Packer *packer, Vec2 point)
{
    for (guint i = 0; i < packer->geometries->len; i++) {
        const Geometry *geometry = packer->geometries->pdata[i];
        if (!(geometry->flags & (EDGE_NOT_A | EDGE_ONE_WAY)) && geometry_contains(geometry, point))
            return true;
    }
    return false;
}

static Vec2 find_start(const Packer *packer)
{
    const TerrainLevel *level = packer->level;
    for (guint i = 0; i < level->objects->len; i++) {
        const TerrainObject *object = level->objects->pdata[i];
        if (!is_type(object, "start"))
            continue;
        /* One that the ground has been raised over comes up with it. */
        Vec2 at = { (float)CLAMP(object->x, 0, level->width),
                    (float)CLAMP(object->y, 0, level->height) };
        while (at.y > 0 && is_buried(packer, (Vec2){ at.x, at.y - 1 }))
            at.y--;
        return at;
    }
    Vec2 best = { INFINITY, 0 };
    for (guint i = 0; i < packer->geometries->len; i++) {
        const Geometry *geometry = packer->geometries->pdata[i];
        for (const Segment *s = geometry->segments; s != geometry->segments + geometry->count;
             s++) {
            Vec2 at = { (s->from.x + s->to.x) / 2, (s->from.y + s->to.y) / 2 };
            if (at.x < best.x && at.x >= START_MARGIN && at.x < (float)level->width && at.y > 0 &&
                at.y <= (float)level->height && !(s->flags & EDGE_NOT_A) &&
                is_floor(facing_out(geometry, s)) &&
                !is_buried(packer, (Vec2){ at.x, at.y - START_HEIGHT }))
                best = at;
        }
    }
    return isfinite(best.x) ? best : (Vec2){ START_MARGIN, START_MARGIN };
}

static void put_header(Packer *packer)
{
    GByteArray *out = packer->out;
    put_u32(out, DN_TERRAIN_MAGIC);
    put_u16(out, DN_TERRAIN_VERSION);
    put_u16(out, packer->level->width);
    put_u16(out, packer->level->height);
    put_zeros(out, offsetof(DnTerrain, start_x) - out->len);
    patch_u16(out, offsetof(DnTerrain, object_count), packer->level->objects->len);
    Vec2 start = find_start(packer);
    put_fixed(out, start.x);
    put_fixed(out, start.y);
    put_zeros(out, sizeof(DnTerrain) - out->len);
}

GByteArray *terrain_pack(const TerrainLevel *level, const char *path, GError **error)
{
    if (!terrain_level_check(level, path, error))
        return NULL;
    g_autoptr(GByteArray) out = g_byte_array_new();
    g_autoptr(GArray) areas = g_array_new(FALSE, FALSE, sizeof(Area));
    g_autoptr(GPtrArray) geometries = g_ptr_array_new_with_free_func((GDestroyNotify)geometry_free);
    Packer packer = { level, out, geometries, areas };
    for (guint i = 0; i < level->shapes->len; i++)
        g_ptr_array_add(geometries, geometry_new(level->shapes->pdata[i]));
    put_header(&packer);
    MARK(&packer, edges);
    for (guint i = 0; i < geometries->len; i++)
        put_edges(&packer, geometries->pdata[i]);
    patch_u16(out, offsetof(DnTerrain, edge_count), areas->len);
    MARK(&packer, gadgets);
    for (guint i = 0; i < level->objects->len; i++) {
        if (!object_check(level->objects->pdata[i], path, error))
            return NULL;
        put_gadget(&packer, level->objects->pdata[i], i);
    }
    if (areas->len > DN_TERRAIN_MAX_ITEMS) {
        fail(error, path,
             "its solid edges make more than %d straight pieces; use fewer points and curves, or "
             "split the level",
             DN_TERRAIN_MAX_ITEMS);
        return NULL;
    }
    put_grid(&packer);
    put_objects(&packer);
    return g_steal_pointer(&out);
}
