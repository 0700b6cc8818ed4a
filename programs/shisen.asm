; The machine code of shisen.bas: it looks for paths and draws tiles.
;
;   pasmo --bin shisen.asm shisen.bin     gives the bytes of the listing's `code` DATA
;
; A cell is 21*row+column, and is the place in b$.

        include "common.asm"

PIXEL   equ 0x22B0              ; in the ROM: from x in C and y in A to an address in HL, with x mod 8 in A

ROW     equ 21
EMPTY   equ ' '
WALL    equ '#'
FIRST   equ '0'                 ; the first kind of tile
SHEET   equ 78                  ; the width of the sheet of pictures
BOARD   equ 0xFE00              ; a copy of b$, placed so that L is the cell
SHOWN   equ 0xFA00              ; what each cell looks like now
SWEPT   equ 0xF900              ; the last `round` in which a final segment crossed each cell

        jr join                 ; 63200
        jr scan                 ; 63202
        jr forget               ; 63204
        jp show                 ; 63206
        jp trace                ; 63209

; 63212: the cells of the last path found. First its end, then each corner, and then its start.
path:   ds 4
joined: ds 4                    ; the same, kept by FN j for FN p
round:  db 255                  ; counts the halves of each search, and is never 0

; After CLS: every cell is blank.
forget: ld h,SHOWN/256
wipe:   ld l,0
blank:  ld (hl),0
        inc l
        jr nz,blank
        ret

; FN j(b$,c): the number of segments in a path from c to a tile of its kind, or 0 if there is none.
join:   call fetch
        ld l,(ix+13)
longer: inc b
        call search
        ld c,b
        jr c,keep
        ld a,b
        cp 3
        jr nz,longer
        ld c,0
keep:   ld hl,(path)
        ld (joined),hl
        ld hl,(path+2)
        ld (joined+2),hl
answer: ld b,0
        ret

; FN f(b$): the cell of a tile that can be joined to another, or 0.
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
        call axis
        ret c
        ld de,256+ROW
axis:   push hl
        ld hl,round
        inc (hl)
        jr nz,fresh
        inc (hl)
        ld h,SWEPT/256
        call wipe
fresh:  pop hl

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
        ld h,SWEPT/256
        ld a,(round)
        dec b
        jr nz,spare
        ld (hl),a
spare:  xor (hl)                ; no need to fork where a final segment has been, or is now
        jr nz,turn
        bit 1,b
turn:   ld h,BOARD/256
        call nz,fork
        inc b
        jr nc,step
        jr found
hit:    ld a,l
        ld (path),a
found:  pop hl
        push hl
        ld a,path mod 256
        add a,b
        ld c,l
        ld l,a
        ld h,path/256
        ld (hl),c
        scf
miss:   pop hl
        ret

; FN d(b$,c,p,s$): draws each cell that has changed, with the cursor at c and the tile p picked. s$ is the first row
; of the sheet.
show:   call fetch
cell:   ld a,(hl)
        cp WALL
        jr z,done
        sub EMPTY
        ld b,a
        ld a,l
        cp (ix+13)
        jr nz,aside
        set 6,b
aside:  cp (ix+21)
        jr nz,known
        set 7,b
known:  ld h,SHOWN/256
        ld a,b
        cp (hl)
        ld (hl),a
        push hl
        call nz,tile
        pop hl
        ld h,BOARD/256
done:   dec l
        jr nz,cell
        ret

; Draws cell L. Bits 6 and 7 of A choose the face, and the rest are its character less EMPTY.
tile:   ld b,l
        ld c,a
        push bc
        rlca
        rlca
        cp 4
        jr c,bare
        and 3
        jr face
bare:   add a,4
face:   ld hl,0xAE13            ; XOR (HL), which makes the stamp cover what is there, and 19 rows
        ld de,0
        ld c,e
        call stamp
        pop bc
        ld a,c
        and 63
        sub FIRST-EMPTY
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

; Draws L rows of the art that is DE characters down the sheet and A pictures across, C pixels below the top of the
; cell B. H is the instruction that sets the manner. A character with an odd code is ink.
stamp:  push hl
        ld l,(ix+29)
        ld h,(ix+30)
        add hl,de
        ld de,13
across: sub 1
        jr c,art
        add hl,de
        jr across
art:    ex de,hl
        call corner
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

; From cell B to the top left of its tile: x in C, and y in B, with the old C added.
corner: ld a,c
        sub 47                  ; y is 20*row-27
        ld c,a
        ld a,b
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
        ret

; FN p(n): flips the pixels along the n segments of the path that FN j found, two wide.
trace:  ld ix,(DEFADD)
        ld hl,joined
        call middle
leg:    ld d,b
        ld e,c
        inc hl
        call middle
        push hl
walk:   ld a,e
        cp c
        jr z,upright
        sbc a,a
        or 1
        neg
        add a,e
        ld e,a
        inc d
        call flip
        dec d
        jr both
upright: ld a,d
        cp b
        jr z,walked
        sbc a,a
        or 1
        neg
        add a,d
        ld d,a
        inc e
        call flip
        dec e
both:   call flip
        jr walk
walked: pop hl
        dec (ix+4)
        jr nz,leg
        ret

; From the cell at (HL) to where a path crosses it: x in C and y in B. The margins are narrower than a tile.
middle: ld b,(hl)
        ld c,9
        call corner
        ld a,b
        cp 9
        jr nc,bottom
        ld b,9
bottom: cp 173
        jr c,sides
        ld b,173
sides:  ld a,c
        cp 254                  ; column 20
        ret z
        ld c,0
        cp 256-12               ; column 1
        ret z
        add a,6
        ld c,a
        ret

; Flips the pixel at x E, y D.
flip:   push bc
        ld c,e
        ld a,d
        call PIXEL
        ld b,a
        inc b
        ld a,1
shift:  rrca
        djnz shift
        xor (hl)
        ld (hl),a
        pop bc
        ret

        if $ > SWEPT
        .error "the code runs into its tables"
        endif
