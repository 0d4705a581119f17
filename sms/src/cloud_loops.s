; The cloud's four loops over its points. Compiled from C they take over twice as long, which is
; the difference between one field and two. cloud.h has their contracts.
        .module cloud_loops
        .globl  _sms_cloud_count, _sms_cloud_pen

; Tables of 256 bytes, each on its own page, so that H picks the table and L the entry.
POINTS  = 0xD4
STARTS  = POINTS + 1
WAYS    = POINTS + 2
GOALS   = POINTS + 3
TURNED  = POINTS + 4
ORDER   = POINTS + 5                    ; Its upper half holds the easing.
SCALES  = POINTS + 6
TILES   = POINTS + 7
ORIGINS = POINTS + 8                    ; One for each eye.

_sms_cloud_points  == POINTS * 256
_sms_cloud_starts  == STARTS * 256
_sms_cloud_ways    == WAYS * 256
_sms_cloud_goals   == GOALS * 256
_sms_cloud_turned  == TURNED * 256
_sms_cloud_order   == ORDER * 256
_sms_cloud_easing  == ORDER * 256 + 128
_sms_cloud_scales  == SCALES * 256
_sms_cloud_tiles   == TILES * 256
_sms_cloud_origins == ORIGINS * 256

STEPS      = 48                         ; SMS_MORPH_STEPS
STEPS_MASK = 0x3F

        .area   _CODE

; ---- Morph. HL is at a point's field, and D is the row of products for its step.

        .macro  FROM_START
        dec     l
        ld      h, #WAYS
        ld      e, (hl)
        ld      a, (de)
        dec     h
        add     a, (hl)
        dec     h
        ld      (hl), a
        .endm

        .macro  TO_GOAL
        dec     l
        ld      h, #WAYS
        ld      e, (hl)
        inc     h
        ld      a, (hl)
        ex      de, hl
        sub     (hl)
        ex      de, hl
        ld      h, #POINTS
        ld      (hl), a
        .endm

_sms_cloud_move::
        ld      a, (_sms_cloud_count)
        ld      b, a
        ld      hl, #_sms_cloud_points + 3
1$:     ld      c, l
        ld      a, (hl)
        dec     a
        ld      e, a
        and     #STEPS_MASK
        cp      #STEPS
        jr      nc, 3$                  ; It had no steps left.
        ld      (hl), e
        set     7, e                    ; The easing.
        cp      #STEPS / 2
        ld      d, #ORDER
        ld      a, (de)
        ld      d, a
        jr      c, 2$
        FROM_START
        FROM_START
        FROM_START
        jr      3$
2$:     TO_GOAL
        TO_GOAL
        TO_GOAL
3$:     ld      a, c
        add     a, #4
        ld      l, a
        djnz    1$
        ret

; ---- Rotation. It runs from RAM, where cloud_turn.c writes the matrix into its terms.
; B, C and D are a point's x, y and z, and E is its place.

        .macro  TERM coordinate
        ld      h, #0
        ld      l, coordinate
        add     a, (hl)
        .endm

        .macro  STORE
        ld      h, #TURNED
        ld      l, e
        ld      (hl), a
        inc     e
        .endm

        .area   _INITIALIZER
turn:   add     a, a
        add     a, a
        ld      e, a
1$:     ld      a, e
        sub     #4
        ld      e, a
        ld      l, a
        ld      h, #POINTS
        ld      b, (hl)
        inc     l
        ld      c, (hl)
        inc     l
        ld      d, (hl)
        ld      a, #128
z_terms = .
        TERM    b
        TERM    c
        TERM    d
        STORE
        xor     a
y_terms = .
        TERM    b
        TERM    c
        TERM    d
        STORE
        xor     a
x_terms = .
        TERM    b
        TERM    d
        ld      h, #TURNED
        ld      l, e
        ld      (hl), a
        dec     e
        dec     e
        jr      nz, 1$
        ret
turn_end:

        .area   _INITIALIZED
_sms_cloud_turn_points::
        .ds     z_terms - turn
_sms_cloud_z_terms::
        .ds     y_terms - z_terms
_sms_cloud_y_terms::
        .ds     x_terms - y_terms
_sms_cloud_x_terms::
        .ds     turn_end - x_terms

; ---- Insertion sort. DE walks the order, and C is the nearness of the point before.

        .area   _CODE
_sms_cloud_sort::
        ld      a, (_sms_cloud_count)
        ld      b, a
        ld      c, #255
        ld      de, #_sms_cloud_order
        ld      h, #TURNED
1$:     ld      a, (de)
        ld      l, a
        ld      a, c
        cp      (hl)
        jr      c, 2$
        ld      c, (hl)
        inc     e
        djnz    1$
        ret

2$:     push    bc                      ; Out of place: B is the point and C its nearness.
        push    de
        ld      b, l
        ld      c, (hl)
        dec     e
        ld      a, (de)
        ld      l, a
3$:     ld      a, l                    ; Move the one before it back,
        inc     e
        ld      (de), a
        dec     e
        jr      z, 4$
        dec     e
        ld      a, (de)
        ld      l, a
        ld      a, (hl)
        cp      c
        jp      c, 3$                   ; for as long as that is farther.
        inc     e
4$:     ld      a, b
        ld      (de), a
        pop     de
        pop     bc
        inc     e
        djnz    1$
        ret

; ---- Perspective. DE walks the order, B is the eye's page of origins, and C a point's nearness.
; In the other registers DE and HL write the list, B counts, and C is the origin's y.

take_pen:
        ld      hl, #_sms_cloud_pen + 4
        ld      c, (hl)
        inc     hl
        ld      b, a
        push    hl
        ld      de, (_sms_cloud_pen)
        ld      hl, (_sms_cloud_pen + 2)
        exx
        pop     hl
        ld      e, (hl)
        ld      d, #ORDER
        inc     hl
        ld      a, (hl)
        add     a, #ORIGINS
        ld      b, a
        ret

; Leaves x in A, y before its origin in A', and L at the nearness.
        .macro  PROJECT
        ld      a, (de)
        inc     e
        ld      l, a
        ld      h, #TURNED
        ld      c, (hl)
        inc     l
        ld      a, (hl)
        ex      af, af'
        inc     l
        ld      a, (hl)
        ld      h, #SCALES
        ld      l, c
        ld      h, (hl)
        ex      af, af'
        ld      l, a
        ld      a, (hl)
        ex      af, af'
        ld      l, a
        ld      a, (hl)
        ld      h, b
        ld      l, c
        add     a, (hl)
        .endm

_sms_cloud_draw_small::
        call    take_pen
        exx
1$:     exx
        PROJECT
        exx
        ld      (hl), a
        inc     hl
        ex      af, af'
        add     a, c
        ld      (de), a
        inc     de
        exx
        ld      h, #TILES
        ld      a, (_sms_cloud_pen + 7) ; A large blob's tiles come after every small one's.
        cp      (hl)
        jr      c, 2$
        ld      a, (hl)
2$:     exx
        ld      (hl), a
        inc     hl
        djnz    1$
        ret

_sms_cloud_draw_large::
        call    take_pen
        exx
1$:     exx
        PROJECT
        ld      h, #TILES
        ld      l, (hl)
        sub     #4
        ld      h, a
        push    hl
        exx
        ex      af, af'
        add     a, c
        sub     #4
        ld      (de), a
        inc     de
        ld      (de), a
        inc     de
        add     a, #8
        ld      (de), a
        inc     de
        ld      (de), a
        inc     de
        ex      de, hl
        ex      (sp), hl                ; D is now the left x, A the right x, and E the tile.
        ex      de, hl
        ld      a, d
        add     a, #8
        .rept   2
        ld      (hl), d
        inc     hl
        ld      (hl), e
        inc     hl
        inc     e
        ld      (hl), a
        inc     hl
        ld      (hl), e
        inc     hl
        inc     e
        .endm
        pop     de
        djnz    1$
        ld      (_sms_cloud_pen), de
        ld      (_sms_cloud_pen + 2), hl
        exx
        ld      a, e
        ld      (_sms_cloud_pen + 5), a
        ret
