; The machine code of shisen.bas: it looks for paths and draws tiles.
;
;   pasmo --bin shisen.asm shisen.bin     gives the bytes of the listing's `code` DATA
;
; A cell is 21*row+column, and is the place in b$. Each routine is the body of a DEF FN, and finds its arguments
; where BASIC leaves them.

DEFADD  equ 23563
PIXEL   equ 0x22B0              ; in the ROM: from x in C and y in A to an address in HL, with x mod 8 in A

ROW     equ 21
EMPTY   equ ' '
FIRST   equ '0'                 ; the first kind of tile
SHEET   equ 78                  ; the width of the sheet of pictures
BOARD   equ 0xFE00              ; a copy of b$, placed so that L is the cell

; The cells of the last path found: its end, each corner, and its start.
PATH    equ 65000

        org 64600

        jr join
        jr scan

; 64604, FN t(s$,c,f,k): draws face f at cell c, with the picture of kind k on it. s$ is the sheet's first row.
tile:   ld ix,(DEFADD)
        ld a,(ix+21)
        ld hl,0xAE13            ; XOR (HL), which makes the stamp cover what is there, and 19 rows
        ld de,0
        ld c,e
        call stamp
        ld a,(ix+29)
        sub FIRST
        ret c
        ld hl,6*SHEET           ; the pictures start 19 rows down, in bands of 13
        ld de,13*SHEET
band:   add hl,de
        sub 6
        jr nc,band
        add a,6
        ex de,hl
        ld hl,0x000D            ; NOP, which makes the stamp flip what is there, and 13 rows
        ld c,2
        jp stamp

; 64600, FN j(b$,c): the number of segments in a path from c to a tile of its kind, or 0 if there is none.
join:   call fetch
        ld l,(ix+13)
longer: inc b
        call search
        ld c,b
        jr c,answer
        ld a,b
        cp 3
        jr nz,longer
        ld c,0
answer: ld b,0
        ret

; 64602, FN f(b$): the cell of a tile that can be joined to another, or 0.
scan:   call fetch
        ld b,3
next:   ld a,(hl)
        cp FIRST
        ccf
        call c,search
        ld c,l
        jr c,answer
        dec l
        jr nz,next
        ld c,l
        jr answer

; Copies the board, and leaves HL at its last row and B at 0.
fetch:  ld ix,(DEFADD)
        ld l,(ix+4)
        ld h,(ix+5)
        ld de,BOARD+1
        ld bc,12*ROW
        ldir
        ld hl,BOARD+10*ROW
        ret

; Sets carry if at most B segments join the tile at HL to its like. It keeps HL and B.
search: ld c,(hl)
        ld de,256*ROW+1
        call fork
        ret c
        ld de,256+ROW

; Tries both ways along the step E. D is the step across that.
fork:   push de
        ld a,d
        ld d,e
        ld e,a
        call ray
        jr c,forked
        xor a
        sub d
        ld d,a
        call ray
forked: pop de
        ret

; Goes from HL in steps of D, and forks at each empty cell while there are segments to spare.
ray:    push hl
step:   ld a,l
        add a,d
        ld l,a
        ld a,(hl)
        cp c
        jr z,hit
        xor EMPTY
        jr nz,miss
        dec b
        call nz,fork
        inc b
        jr nc,step
        jr found
hit:    ld a,l
        ld (PATH),a
found:  pop hl
        push hl
        ld a,PATH mod 256
        add a,b
        ld c,l
        ld l,a
        ld h,PATH/256
        ld (hl),c
        scf
miss:   pop hl
        ret

; Draws L rows of the art that is DE characters down the sheet and A pictures across, C pixels below the top of the
; tile. H is the instruction that sets the manner. A character with an odd code is ink.
stamp:  push hl
        ld l,(ix+4)
        ld h,(ix+5)
        add hl,de
        ld de,13
across: sub 1
        jr c,art
        add hl,de
        jr across
art:    ex de,hl
        ld a,c
        sub 47                  ; y is 20*row-27
        ld c,a
        ld a,(ix+13)
rows:   ld b,a
        ld a,c
        add a,20
        ld c,a
        ld a,b
        sub ROW
        jr nc,rows
        ld a,-26                ; x is 14*column-26
column: add a,14
        djnz column
        ld b,c
        ld c,a
        pop hl
        ld a,h
        ld (manner),a
        ld a,l
line:   push af
        push bc
        ld a,b
        call PIXEL
        ld b,a
        inc b
        ld c,1
mask:   rrc c
        djnz mask
        ld b,13
dot:    ld a,(de)
        inc de
        rra
        sbc a,a
manner: nop
        and c
        xor (hl)
        ld (hl),a
        rrc c
        jr nc,same
        inc l
same:   djnz dot
        ld hl,SHEET-13
        add hl,de
        ex de,hl
        pop bc
        inc b
        pop af
        dec a
        jr nz,line
        ret
