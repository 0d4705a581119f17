/* Checks what gfx/level/loops.h tells the assembly loops. */
#include "gfx/level/cluster.h"

#include "format/vdp2.h"

#define SHARED(condition) _Static_assert(condition, "as the loops have it")
SHARED(offsetof(DnClusterJob, modes[1]) == DN_JOB_MODES + DN_ENTRY_AT_EDGE);
SHARED(offsetof(DnClusterJob, faces) == DN_JOB_FACES);
SHARED(offsetof(DnClusterJob, face_modes) == DN_JOB_FACE_MODES);
SHARED(offsetof(DnClusterJob, textures) == DN_JOB_TEXTURES);
SHARED(offsetof(DnClusterJob, shade_tables) == DN_JOB_SHADE_TABLES);
SHARED(offsetof(DnClusterJob, far_banks) == DN_JOB_FAR_BANKS);
SHARED(offsetof(DnClusterJob, far_colours) == DN_JOB_FAR_COLOURS);
SHARED(offsetof(DnClusterJob, room.commands) == DN_JOB_COMMANDS);
SHARED(offsetof(DnClusterJob, room.tables) == DN_JOB_TABLES);
SHARED(offsetof(DnClusterJob, table_address) == DN_JOB_TABLE_ADDRESS);
SHARED(offsetof(DnClusterJob, mipmap_scale) == DN_JOB_MIPMAP_SCALE);
SHARED(offsetof(DnWorker, vertices[DN_LEVEL_MIDDLE_VERTEX]) == (uint16_t)DN_MIDDLE_VERTEX_ADDRESS);
SHARED(DN_SIZE_HAS_MIPMAP == (DN_SIZE_WIDTH & ~DN_TEXTURE_SIZE(DN_LEVEL_SMALLEST_MIPMAP, 0)));
SHARED(DN_FADING_MODES == ~(uint32_t)(DN_MODE_GOURAUD | DN_MODE_COLOUR_MASK) << 16);
SHARED(DN_ENTRY_BLEND == DN_PIXEL_BLEND(DN_PIXEL_BLEND_STEPS - 1));
SHARED((int)DN_FACE_FLIPPED == DN_CMD_FLIP_X && (int)DN_FACE_OPAQUE == DN_MODE_OPAQUE &&
       (int)DN_FACE_SHADED == DN_MODE_GOURAUD &&
       (DN_FACE_CHECKERBOARD & DN_MODE_CHECKERBOARD) != 0);
SHARED(offsetof(DnCullLoop, order) == DN_CULL_ORDER);
SHARED(offsetof(DnCullLoop, count) == DN_CULL_COUNT);
SHARED(offsetof(DnCullLoop, facings) == DN_CULL_FACINGS);
SHARED(offsetof(DnCullLoop, wanted) == DN_CULL_WANTED);
SHARED(offsetof(DnCullLoop, faces) == DN_CULL_FACES);
SHARED(offsetof(DnCullLoop, has_suspects) == DN_CULL_HAS_SUSPECTS);
SHARED(offsetof(DnCullLoop, out) == DN_CULL_OUT);
SHARED(offsetof(DnCullLoop, middle_vertex) == DN_CULL_MIDDLE_VERTEX);
SHARED(offsetof(DnCullLoop, half_screen) == DN_CULL_HALF_SCREEN);
SHARED(offsetof(DnCullLoop, signs) == DN_CULL_SIGNS);
SHARED(offsetof(DnCullLoop, band_start) == DN_CULL_BAND_START);
SHARED(offsetof(DnCullLoop, band_end) == DN_CULL_BAND_END);
SHARED(offsetof(DnCullLoop, band_scale) == DN_CULL_BAND_SCALE);
SHARED(offsetof(DnCullLoop, suspect_area) == DN_CULL_SUSPECT_AREA);
SHARED(offsetof(DnCullLoop, reversible_area) == DN_CULL_REVERSIBLE_AREA);
SHARED(offsetof(DnCullLoop, least_z) == DN_CULL_LEAST_Z);
