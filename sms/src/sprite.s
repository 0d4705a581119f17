; void sms_sprite_draw(const SmsSprite *sprite, int16_t x, int16_t y)
; Compiled from C it takes two and a half times as long, so that 64 sprites would need two fields.
        .module sprite
        .globl  _sms_sprite_list, _sms_vdp_hidden_pixels

; SmsSprite
LEFT    = 0
TOP     = 1
COLUMNS = 2
ROWS    = 3
TILE    = 4

; SpriteList
SPRITES    = 64
RIGHT_EYE  = 1 + SPRITES + 1 + 2 * SPRITES
LEFT_EYE   = -2 * SPRITES               ; From the right's.

LINES   = 192

        .macro  ADD_A_TO_HL             ; With its sign.
        ld      c, a
        rla
        sbc     a, a
        ld      b, a
        add     hl, bc
        .endm

        .area   _CODE
_sms_sprite_draw::
        pop     bc
        ex      (sp), hl
        pop     iy                      ; IY: the sprite.
        push    bc
        push    ix

        ld      a, (_sms_vdp_hidden_pixels + 1)
        add     a, TOP (iy)
        add     a, #7
        ADD_A_TO_HL
        ex      de, hl                  ; DE: the row's last line.
        ld      a, (_sms_vdp_hidden_pixels)
        add     a, LEFT (iy)
        ADD_A_TO_HL                     ; HL: the row's left.

        exx
        ld      hl, (_sms_sprite_list)
        ld      c, (hl)                 ; C': the list's count.
        ld      b, #0
        ld      ix, #RIGHT_EYE
        ex      de, hl
        add     ix, de
        add     ix, bc
        add     ix, bc                  ; IX: the next x and tile.
        ld      l, c
        ld      h, b
        add     hl, de                  ; HL': before the next y. DE': the list.
        ld      b, ROWS (iy)            ; B': rows left.
        inc     b
        exx
        ld      c, TILE (iy)            ; C: the tile.
        jr      count_row

row:    exx
        ld      b, COLUMNS (iy)
        push    hl
piece:  ld      a, h
        or      d
        jr      nz, next_piece
        ld      a, e
        cp      #LINES + 7
        jr      nc, next_piece
        sub     #8
        exx
        bit     6, c                    ; The list is full.
        jr      nz, full
        inc     c
        inc     hl
        ld      (hl), a
        exx
        ld      LEFT_EYE (ix), l
        ld      LEFT_EYE + 1 (ix), c
        ld      0 (ix), l
        ld      1 (ix), c
        inc     ix
        inc     ix
next_piece:
        inc     c
        ld      a, l
        add     a, #8
        ld      l, a
        jr      nc, 1$
        inc     h
1$:     djnz    piece
        ld      hl, #8
        add     hl, de
        ex      de, hl
        pop     hl
count_row:
        exx
        djnz    row
done:   ld      a, c
        ld      (de), a
        pop     ix
        ret

full:   pop     af
        jr      done
