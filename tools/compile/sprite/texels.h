/* A sprite's frames as VDP1 textures, in its memory or in low work RAM. */
#pragma once

#include "compile/sprite/colours.h"

typedef struct Piece {
    PixelBox box;  /* From the pivot. */
    guint texture; /* Among Texels.offsets. */
    guint size;    /* DN_TEXTURE_SIZE; 0 for a blank frame. */
    guint more, next;
} Piece;

typedef struct Texels {
    GArray *pieces;  /* Of Piece, in the order of DnSprite.pieces. */
    GArray *offsets; /* Of guint32: where each distinct texture is in `bytes`. */
    GByteArray *bytes;
    guint shrink;
    guint largest;     /* Bytes in a texture. */
    guint most_pieces; /* In a frame. */
    guint slot_count;  /* 0: not streamed. */
    bool in_high_ram;  /* Streamed, and for sprite_write to store. */
    guint32 address;   /* In VDP1's memory, of `bytes` or of the slots. */
} Texels;

void texels_free(Texels *texels);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Texels, texels_free)

typedef enum Streaming { STREAM_AUTO, STREAM_YES, STREAM_NO } Streaming;

/* `cache` is the number of frames that a streamed sprite keeps in VDP1's memory; 0 chooses. */
Texels *texels_place(AssetBuild *build, const Sheet *sheet, const SpriteColours *colours,
                     Streaming streaming, guint cache, GError **error);
