/* The face loops: each shown face becomes a command, threaded into its depth bucket. */
#include "gfx/mesh/look.h"

typedef struct Emitter {
    DnLookSource source;
    DnSortKey key;
    DnRoom room;
    const int16_t *shown;
    uint32_t control; /* In the high half. */
    int count;
} Emitter;

DN_INLINE void emit_loop(const Emitter *emitter, DnShading shading)
{
    const DnLookSource source = emitter->source;
    const DnSortKey key = emitter->key;
    const uint32_t control = emitter->control;
    const int16_t *shown = emitter->shown;
    DnCommandWords *command = emitter->room.commands;
    uint32_t *table = (uint32_t *)emitter->room.tables;
    uint32_t address = dn_list_address(command);
    uint32_t table_address = dn_list_address(table);
    int count = emitter->count;
    do {
        const uint16_t *shade =
            (const uint16_t *)((const char *)shown + offsetof(DnPartWork, face_shades) -
                               offsetof(DnPartWork, shown));
        int offset = *shown++;
        const DnMeshFace *face = dn_part_face(source.faces, offset);
        const int16_t *corners = (const int16_t *)face->corners;
        const DnVertex *a = dn_vertex_at(source.vertices, corners[0]);
        command->corners[0] = a->xy;
        command->corners[1] = dn_vertex_at(source.vertices, corners[1])->xy;
        const DnVertex *c = dn_vertex_at(source.vertices, corners[2]);
        command->corners[2] = c->xy;
        command->corners[3] = dn_vertex_at(source.vertices, corners[3])->xy;
        command->control_link = control | dn_sort_insert(&key, a->depth + c->depth, address);

        DnLook look = dn_face_look(&source, shading, offset, shade);
        command->mode_colour = look.mode_colour;
        if (shading != DN_SHADING_FLAT)
            command->texture_size = ((const uint32_t *)face)[3];
        if (dn_shading_has_table(shading)) {
            *table++ = look.gouraud[0];
            command->gouraud = (uint16_t)table_address++;
            *table++ = look.gouraud[1];
        }
        command++;
        address += sizeof *command / DN_VDP1_ADDRESS_UNIT;
    } while (--count);
}

#define EMIT_FUNCTION(name, shading)                                                               \
    DN_HOT(mesh) static void name(const Emitter *emitter)                                          \
    {                                                                                              \
        emit_loop(emitter, shading);                                                               \
    }

EMIT_FUNCTION(emit_plain, DN_SHADING_NONE)
EMIT_FUNCTION(emit_flat, DN_SHADING_FLAT)
EMIT_FUNCTION(emit_flat_gouraud, DN_SHADING_FLAT_GOURAUD)
EMIT_FUNCTION(emit_smooth, DN_SHADING_SMOOTH)
EMIT_FUNCTION(emit_painted, DN_SHADING_PAINTED)
EMIT_FUNCTION(emit_painted_lit, DN_SHADING_PAINTED_LIT)

static void (*const emit_functions[DN_SHADING_COUNT])(const Emitter *) = {
    [DN_SHADING_NONE] = emit_plain,
    [DN_SHADING_FLAT] = emit_flat,
    [DN_SHADING_FLAT_GOURAUD] = emit_flat_gouraud,
    [DN_SHADING_SMOOTH] = emit_smooth,
    [DN_SHADING_PAINTED] = emit_painted,
    [DN_SHADING_PAINTED_LIT] = emit_painted_lit,
};

DN_INLINE int plain_count(const DnPartWork *work, int batch)
{
    return work->counts[batch] - (work->crossing_count ? work->crossing[batch] : 0);
}

DN_HOT(mesh) void dn_part_emit(DnWorker *worker)
{
    DnPartWork *work = dn_part_work(worker);
    const int batch_count = work->job->part->batch_count;
    const int commands = work->shown_count - work->crossing_count;
    int tables = 0;
    for (int i = 0; i < batch_count; i++)
        tables += dn_shading_has_table(work->batches[i].shading) ? plain_count(work, i) : 0;
    Emitter emitter;
    if (!commands || !dn_list_take(commands, tables, &emitter.room))
        return;
    worker->quads += commands;

    emitter.key = dn_sort_key(worker, work->depth.step, work->depth.origin);
    emitter.shown = (const int16_t *)work->shown;
    for (int i = 0; i < batch_count; emitter.shown += work->counts[i++]) {
        const DnMeshBatch *batch = &work->batches[i];
        emitter.count = plain_count(work, i);
        if (!emitter.count)
            continue;
        emitter.source = dn_look_source(worker, batch);
        emitter.control = (uint32_t)(batch->command | DN_CMD_JUMP) << 16;
        emit_functions[batch->shading](&emitter);
        emitter.room.commands += emitter.count;
        if (dn_shading_has_table(batch->shading))
            emitter.room.tables += emitter.count;
    }
}
