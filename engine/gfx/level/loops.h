/* What the assembly loops share with C, which asserts each against its own. */
#pragma once

/* An entry of DnClusterJob.visible: a face's offset in bytes from the first, plus the rest. */
#define DN_ENTRY_OFFSET 0x07F0
#define DN_ENTRY_EXAMINED 0x0001 /* Only keeps the first face apart from none. */
#define DN_ENTRY_REVERSED 0x0002 /* To be drawn from its other side. */
#define DN_ENTRY_AT_EDGE 0x0004  /* It may leave the view. Also its offset in `modes`. */
#define DN_ENTRY_FADING 0x4000
#define DN_ENTRY_BLEND_STEP 0x3800
#define DN_ENTRY_BLEND (DN_ENTRY_FADING | DN_ENTRY_BLEND_STEP) /* Its DN_PIXEL_BLEND. */
#define DN_ENTRY_TO_DIVIDE (-0x8000)

/* DnClusterJob's fields. */
#define DN_JOB_MODES 0
#define DN_JOB_FACES 8
#define DN_JOB_FACE_MODES 12
#define DN_JOB_TEXTURES 16
#define DN_JOB_SHADE_TABLES 20
#define DN_JOB_FAR_BANKS 24
#define DN_JOB_FAR_COLOURS 28
#define DN_JOB_COMMANDS 32
#define DN_JOB_TABLES 36
#define DN_JOB_TABLE_ADDRESS 40
#define DN_JOB_MIPMAP_SCALE 44

/* From the pixels across a quad to the widest CMDSIZE that it gets. */
#define DN_MIPMAP_SCALE 32

/* DnCullLoop's fields. */
#define DN_CULL_ORDER 0
#define DN_CULL_COUNT 4
#define DN_CULL_FACINGS 8
#define DN_CULL_WANTED 12
#define DN_CULL_FACES 16
#define DN_CULL_HAS_SUSPECTS 20
#define DN_CULL_LEAST_Z 24
#define DN_CULL_OUT 28
#define DN_CULL_MIDDLE_VERTEX 32
#define DN_CULL_HALF_SCREEN 36
#define DN_CULL_SIGNS 40
#define DN_CULL_BAND_START 44
#define DN_CULL_BAND_END 48
#define DN_CULL_BAND_SCALE 52
#define DN_CULL_SUSPECT_AREA 56
#define DN_CULL_REVERSIBLE_AREA 60

#define DN_MIDDLE_VERTEX_ADDRESS 0xC0000200
#define DN_SIZE_WIDTH 0x3F00 /* Of CMDSIZE. */
#define DN_SIZE_HAS_MIPMAP 0x3E00
#define DN_FADING_MODES 0xFFC30000 /* Those that a face keeps in the band. */
