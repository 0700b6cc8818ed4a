; The machine code that fifteen.asm and shisen.asm both start with: a loader, and a queue of keys and clicks.
;
; A routine that is the body of a DEF FN finds its arguments where BASIC leaves them, counted from DEFADD.

LAST_K  equ 23560
DEFADD  equ 23563
MASK_INT equ 0x38               ; the ROM's interrupt routine

BUTTONS equ 0xFA                ; the Kempston mouse: the high bytes of its ports
ACROSS  equ 0xFB
UP      equ 0xFF
MOUSE   equ 0xDF
LEFT    equ 253                 ; the left button alone. A joystick interface, which may answer instead, never gives it

VECTORS equ 0xFB00              ; 257 bytes that all point to VECTOR
VECTOR  equ 0xFCFC
QUEUE   equ 0xFD00              ; 64 events of 4 bytes: key, x, y and a spare
CLICK   equ 1                   ; the key of a click

        org 63000

; 63000, FN h(a,h$): stores the hex digits h$ from a on. After BREAK and RUN, that may be over `tick`, so it
; stops listening. These 40 bytes are the only ones that BASIC has to POKE.
hex:    im 1
        ld ix,(DEFADD)
        ld l,(ix+4)
        ld h,(ix+5)
        ld e,(ix+12)
        ld d,(ix+13)
        ld b,(ix+14)
digit:  ld a,(de)
        inc de
        cp 'A'
        jr c,store
        sub 'A'-10
store:  rld
        bit 0,b
        jr z,half
        inc hl
half:   djnz digit
        ret
        nop

        jr listen               ; 63040
        jr take                 ; 63042
        im 1                    ; 63044: stops listening
        ret
event:  db 0                    ; the last one taken
        db 0                    ; 63048: its x, in pixels from the left
        db 0                    ; 63049: its y, in pixels from the bottom
head:   db 0
tail:   db 0
buttons: db 0

; Empties the queue, and has `tick` fill it from now on.
listen: ld hl,VECTORS
        ld de,VECTORS+1
        ld bc,256
        ld (hl),VECTOR/256
        ldir
        ld (head),bc
        ld a,0xC3               ; JP
        ld (VECTOR),a
        ld hl,tick
        ld (VECTOR+1),hl
        ld a,VECTORS/256
        ld i,a
        im 2
        ret

; Gives the key of the oldest event, or 0.
take:   ld bc,0
        ld hl,(head)
        ld a,h
        cp l
        ret z
        ld l,a
        ld h,QUEUE/256
        ld de,event
        ld c,3
        ldir
        add a,4
        ld (tail),a
        ld a,(event)
        ld c,a
        ret

; Every frame. The beam is in the border now, so a port with no mouse on it reads 255 and not a byte of the screen.
tick:   push af
        push bc
        push hl
        ld a,BUTTONS
        in a,(MOUSE)
        ld hl,buttons
        cp (hl)
        ld (hl),a
        jr z,keys
        cp LEFT
        ld a,CLICK
        call z,put
keys:   ld hl,LAST_K            ; the ROM writes here only when it has a new key
        ld b,(hl)
        ld (hl),0
        rst MASK_INT
        ld a,(hl)
        or a
        jr nz,new
        ld (hl),b
new:    call nz,put
        pop hl
        pop bc
        pop af
        ret

; Queues the key A, with the mouse's place, unless the queue is full.
put:    ld bc,(head)
        ld l,c
        ld h,QUEUE/256
        ld (hl),a
        inc l
        ld a,ACROSS
        in a,(MOUSE)
        ld (hl),a
        inc l
        ld a,UP
        in a,(MOUSE)
        ld (hl),a
        ld a,c
        add a,4
        cp b
        ret z
        ld (head),a
        ret

        ds 63200-$
