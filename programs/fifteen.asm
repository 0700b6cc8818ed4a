; The machine code of fifteen.bas: it copies pieces between the screen and strings.
;
;   pasmo --bin fifteen.asm fifteen.bin     gives the bytes of the listing's `code` DATA
;
; A cell is 32*row+column. A piece holds, for each of its rows of cells, eight lines of pixels and then the colours.

        include "common.asm"

PIECE   equ 4                   ; p$, in all three functions
CELL    equ 13                  ; c
GAP     equ 21                  ; g$, in FN s
FROM    equ 30                  ; f
STEP    equ 38                  ; d

width:  db 0                    ; 63200: of a piece, in cells. BASIC sets both
height: db 0

; 63202, FN c(p$,c): cuts the piece at c out of the screen into p$.
cut:    xor a                   ; NOP
        jr single

; 63205, FN p(p$,c): pastes p$ at c.
paste:  ld a,0xEB               ; EX DE,HL
single: call begin
        jr tile

; 63212, FN s(p$,c,g$,f,d): slides p$ from f to c, leaving g$ behind. Each cell of the way adds d.
; It stops for a frame 3 cells short and 1 cell short, or jumps straight there if d is 0.
slide:  ld a,0xEB
        call begin
        ld a,(ix+STEP)
        or a
        ld b,a
        jr z,frame
        ld b,3
again:  halt
        push bc
        call frame
        pop bc
        srl b
        jr c,again
        ret

; Draws the gap, then the piece B cells short of c. Both stay ahead of the beam.
frame:  push bc
        ld l,(ix+FROM)
        ld h,(ix+FROM+1)
        ld e,(ix+GAP)
        ld d,(ix+GAP+1)
        call copy
        pop af
        db 0x06                 ; LD B,n: skips the next instruction
tile:   xor a
        ld l,(ix+CELL)
        ld h,(ix+CELL+1)
        ld e,(ix+STEP)
        ld d,(ix+STEP+1)
back:   or a
        jr z,placed
        sbc hl,de
        dec a
        jr back
placed: ld e,(ix+PIECE)
        ld d,(ix+PIECE+1)

; Copies between the cell HL and the piece at DE.
copy:   ld a,(height)
row:    push af
        push hl
        ld a,h
        add a,a
        add a,a
        add a,a
        add a,0x40              ; the pixels
        ld h,a
line:   call bytes
        inc h
        ld a,h
        and 7
        jr nz,line
        pop hl
        push hl
        ld a,h
        add a,0x58              ; the colours
        ld h,a
        call bytes
        pop hl
        ld c,32
        add hl,bc
        pop af
        dec a
        jr nz,row
        ret

bytes:  push hl
        ld bc,(width)
        ld b,0
turn:   nop
        ldir
unturn: nop
        pop hl
        ret

; Sets the direction of the copy from A, and points IX at the arguments.
begin:  ld (turn),a
        ld (unturn),a
        ld ix,(DEFADD)
        ret
