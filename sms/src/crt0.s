; Where the Z80 starts, and its two interrupts. The areas' order here is their order in memory:
; the runtime (_CODE) comes first, so that it stays in view while the cloud swaps banks.
        .module crt0
        .globl  _main, _sms_start, _sms_interrupt, _sms_pause_pressed
        .globl  s__INITIALIZER, l__INITIALIZER, s__INITIALIZED

; As in format/sms.h.
STATUS_ADDRESS  = 0xC010
STATUS_MAGIC    = 0xD10E
STACK_ADDRESS   = 0xDFF0
MAPPER          = 0xFFFC

        .area   _HEADER (ABS)
        .org    0x0000
        di
        im      1
        ld      sp, #STACK_ADDRESS
        jp      start

        .org    0x0038
        push    af
        push    bc
        push    de
        push    hl
        push    iy
        call    _sms_interrupt
        pop     iy
        pop     hl
        pop     de
        pop     bc
        pop     af
        ei
        ret

        .org    0x0066
        push    af
        ld      a, #1
        ld      (_sms_pause_pressed), a
        pop     af
        retn

        .area   _CODE
        .area   _HOME
        .area   _GAME
        .area   _INITIALIZER
        .area   _GSINIT
        .area   _GSFINAL
        .area   _DATA
        .area   _INITIALIZED
        .area   _BSEG
        .area   _BSS
        .area   _HEAP

        .area   _CODE
start:  ld      hl, #STATUS_MAGIC
        ld      (STATUS_ADDRESS), hl
        ld      hl, #0x0000             ; No cartridge RAM, and banks 0, 1 and 2.
        ld      (MAPPER), hl
        ld      hl, #0x0201
        ld      (MAPPER + 2), hl

        ld      hl, #STATUS_ADDRESS + 2
        ld      de, #STATUS_ADDRESS + 3
        ld      bc, #STACK_ADDRESS - STATUS_ADDRESS - 3
        ld      (hl), #0
        ldir

        ld      bc, #l__INITIALIZER
        ld      a, b
        or      c
        jr      z, 1$
        ld      hl, #s__INITIALIZER
        ld      de, #s__INITIALIZED
        ldir
1$:     call    initialise_statics
        call    _sms_start
        call    _main
2$:     halt
        jr      2$

        .area   _GSINIT
initialise_statics:
        .area   _GSFINAL
        ret
