/* Takes a part's room in the list, and runs the right loop of face_loop.S on each batch. */
#include "gfx/mesh/look.h"

/* It lies on chip. */
typedef struct DnFaceLoop {
    DnRoom room;
    DnSortKey key;
    const int16_t *shown;
    const DnMeshFace *faces;
    uint32_t mode;            /* In the high half. */
    uint32_t control_address; /* The commands' control word, and the first one's VDP1 address. */
    uint32_t table_address;
    const char *face_shades; /* Less 1. */
    const DnMeshBatch *batch;
    int count;
} DnFaceLoop;

#define AT(field, offset)                                                                          \
    _Static_assert(offsetof(DnFaceLoop, field) == (offset), "as loops.h has it")
AT(room.commands, DN_LOOP_COMMAND);
AT(room.tables, DN_LOOP_TABLE);
AT(key.buckets, DN_LOOP_BUCKETS);
AT(key.scale, DN_LOOP_SCALE);
AT(key.offset, DN_LOOP_OFFSET);
AT(shown, DN_LOOP_SHOWN);
AT(faces, DN_LOOP_FACES);
AT(mode, DN_LOOP_MODE);
AT(control_address, DN_LOOP_CONTROL_ADDRESS);
AT(table_address, DN_LOOP_TABLE_ADDRESS);
AT(face_shades, DN_LOOP_FACE_SHADES);
_Static_assert(offsetof(DnWorker, vertices) == 0, "the loops know where the vertices are");
_Static_assert(sizeof(DnFaceLoop) <= sizeof DN_PART->loop_room, "it must fit");

typedef void Loop(void);
extern Loop dn_face_loop_plain, dn_face_loop_flat, dn_face_loop_tabled, dn_face_loop_smooth,
    dn_face_loop_smooth_textured;

/* As dn_part_work. */
DN_INLINE DnFaceLoop *the_loop(void)
{
    DnFaceLoop *loop = (DnFaceLoop *)DN_PART->loop_room;
    __asm__ volatile("" : "+r"(loop) : : "memory");
    return loop;
}

DN_INLINE void run(Loop *function, DnFaceLoop *loop)
{
    register Loop *r0 DN_IN_REGISTER("r0") = function;
    register DnFaceLoop *r4 DN_IN_REGISTER("r4") = loop;
    register int r5 DN_IN_REGISTER("r5") = loop->count;
    __asm__ volatile("jsr @%0\n\tnop"
                     : "+r"(r0), "+r"(r4), "+r"(r5)
                     :
                     : "r1", "r2", "r3", "r6", "r7", "r8", "r9", "r10", "r11", "r12", "r13", "r14",
                       "pr", "t", "mach", "macl", "memory");
}

static void check_depths(const DnFaceLoop *loop)
{
    for (int i = 0; i < loop->count; i++) {
        const uint16_t *corners = dn_part_face(loop->faces, loop->shown[i])->corners;
        int32_t measure = dn_vertex_at(DN_WORKER->vertices, corners[0])->depth +
                          dn_vertex_at(DN_WORKER->vertices, corners[2])->depth;
        dn_sort_bucket(&loop->key, measure);
        dn_sort_bucket(&loop->key, measure + 1);
    }
}

DN_INLINE void emit_batch(DnFaceLoop *loop)
{
    const DnMeshBatch *batch = loop->batch;
    if (DN_DEBUG)
        check_depths(loop);
    loop->control_address =
        (uint32_t)(batch->command | DN_CMD_JUMP) << 16 | dn_list_address(loop->room.commands);
    Loop *function = dn_face_loop_plain;
    if (batch->shading == DN_SHADING_FLAT) {
        function = dn_face_loop_flat;
    } else if (batch->shading != DN_SHADING_NONE) {
        loop->table_address = dn_list_address(loop->room.tables);
        function =
            batch->command == DN_CMD_POLYGON ? dn_face_loop_smooth : dn_face_loop_smooth_textured;
        if (batch->shading != DN_SHADING_SMOOTH) {
            function = dn_face_loop_tabled;
            dn_part_paint(batch, loop->shown, loop->count, loop->room.tables);
        }
    }
    run(function, loop);
}

DN_HOT(mesh) void dn_part_emit(void)
{
    DnFaceLoop *loop = the_loop();
    const DnPartWork *work = dn_part_work();
    const int commands = work->shown_count - work->crossing_count;
    if (!commands || !dn_list_take(commands, work->table_count, &loop->room))
        return;
    DN_WORKER->quads += commands;
    loop->key = dn_sort_key(DN_WORKER, work->depth.step, work->depth.origin);
    loop->shown = work->shown;
    loop->faces = work->faces;
    loop->mode = dn_part_mode(&work->job);
    loop->face_shades = (const char *)work->face_shades - 1;
    loop->batch = work->batches;
    for (;;) {
        loop->count = work->counts[loop->batch - work->batches];
        if (loop->count)
            emit_batch(loop);

        loop = the_loop();
        work = dn_part_work();
        if (loop->batch + 1 == work->batches_end)
            return;
        loop->shown += loop->count;
        if (DN_UNLIKELY(work->crossing_count))
            loop->shown += work->crossing[loop->batch - work->batches];
        loop->room.commands += loop->count;
        if (dn_shading_has_table(loop->batch->shading))
            loop->room.tables += loop->count;
        loop->batch++;
    }
}
