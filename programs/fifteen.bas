# Slide fifteen tiles, or the pieces of a picture, back into order.
# Keys: click a tile beside the gap, or use the arrows (or 5 to 8); H numbers a picture's pieces.
#
#   zx48 fifteen --set FIXED=1         starts from a set board
#   zx48 fifteen --set PICTURE=1       plays with a picture that it draws
#   zx48 fifteen --picture photo.png   plays with yours
#
# The solved board is drawn once and cut into the strings p$(1) to p$(16), so tiles and pictures move alike.
# b$ is the board, read row by row: "A" to "O" are pieces 1 to 15, and a space is the gap.
# BASIC searches for a line or a DEF FN from the top, so the parts that must be quick come first.

# ---- Slide, paste and cut a piece: see fifteen.asm.
  DEF FN s(p$,c,g$,f,d)=USR 65012
  DEF FN p(p$,c)=USR 65005
  DEF FN c(p$,c)=USR 65002
  RANDOMIZE: CLEAR 64999: GO TO @setup

# ---- Moves the tile at p into the gap, which leaves p as the gap and `last` as the tile. It glides unless d is 0.
@slide:
  LET z=FN s(p$(CODE b$(p)-64),a(gap),g$,a(p),d)
  LET b$(gap)=b$(p): LET b$(p)=" ": LET last=gap: LET gap=p
  RETURN

# ---- Shuffles by legal moves. n(gap,...) are the gap's neighbours, and the last of them stands in for the one
# that would undo a move.
@shuffle:
  LET d=0: LET last=12+3*(RND<.5): FOR i=1 TO 100
@again:
    LET p=n(gap,RND*c(gap)+.5)
    IF p=last THEN LET p=n(gap,c(gap)+1)
    GO SUB @slide
  NEXT i
  IF b$=w$ THEN GO TO @again
  GO TO @start

# ---- Waits for a key, or for a click: that gives key 0, and x and y in cells.
# Just after PAUSE the beam is in the border, where a port with no mouse on it reads 255 and not a screen byte.
# The ROM keeps the last key at 23560, so one that is pressed during a move is not lost. The POKEs put off its repeat.
@input:
  PAUSE 1: IF IN 64223=253 THEN LET x=INT (IN 64479/8): LET y=23-INT (IN 65503/8): LET key=0: RETURN
  LET key=PEEK 23560: IF key THEN POKE 23560,0: RETURN
  IF INKEY$<>"" THEN POKE 23554,0: POKE 23558,0
  GO TO @input

# ---- The game. A tile comes from the side of the gap that the arrow points away from.
@play:
  GO SUB @input
  IF NOT key THEN GO TO @click
  IF key>52 AND key<57 THEN LET key=CODE "8:;9"(key-52)-48
  IF key<8 OR key>11 THEN GO TO @other
  LET p=m(gap,key-7): LET d=d(key-7)
  IF NOT p THEN GO TO @play
@move:
  GO SUB @slide: LET moves=moves+1: GO SUB @count
  IF marks THEN LET p=last: GO SUB @mark
  BEEP .004,0
  IF b$<>w$ THEN GO TO @play
  GO TO @win

# ---- A click counts if it is one piece across, or one piece up or down, from the gap.
@click:
  LET x=INT ((x-x(gap))/w): LET y=INT ((y-y(gap))/h)
  IF ABS x+ABS y<>1 THEN GO TO @play
  LET i=(x>0)+2*(x<0)+3*(y<0)+4*(y>0): LET p=m(gap,i): LET d=d(i)
  IF p THEN GO TO @move
  GO TO @play

# ---- Shows the moves: under the board, or in the gap when a picture fills the screen.
@count:
  IF picture THEN PRINT AT y(gap)+2,x(gap)+1;"Moves:";AT y(gap)+3,x(gap)+3;moves: RETURN
  PRINT #1;AT 0,12;"Moves: ";moves;
  RETURN

# ---- Numbers the piece at p.
@mark:
  PRINT AT y(p),x(p); PAPER 7; INK 0;CODE b$(p)-64
  RETURN

@other:
  IF picture AND (key=CODE "h" OR key=CODE "H") THEN LET marks=NOT marks: GO SUB @board: GO SUB @count
  GO TO @play

# ---- Draws the whole board.
@board:
  FOR p=1 TO 16
    IF p=gap THEN LET z=FN p(g$,a(p)): NEXT p: RETURN
    LET z=FN p(p$(CODE b$(p)-64),a(p))
    IF marks THEN GO SUB @mark
  NEXT p
  RETURN

# ---- The win. A picture gets its last piece back, and is left clear for the length of the tune.
@win:
  POKE 23560,0
  IF picture THEN FOR p=1 TO 16: LET z=FN p(p$(p),a(p)): NEXT p
  FOR i=1 TO 6: BEEP .06,CODE "AEHMHM"(i)-53: NEXT i
  LET stream=1+picture: LET row=1-picture
  IF NOT picture THEN PRINT #1;AT 0,2; BRIGHT 1; INK 6;"BRAVO! Solved in ";moves;" moves.";
  LET t$=STR$ moves+" moves." AND picture
  PRINT #stream;AT row,0; BRIGHT picture;t$;TAB 12;"Play again? "; INVERSE 1;" Y "; INVERSE 0;"/"; INVERSE 1;" N "; INVERSE 0;" ";
@ask:
  GO SUB @input
  IF NOT key AND y=23*row AND x>23 THEN LET key=CODE "yyy nnn "(x-23)
  IF key=CODE "n" OR key=CODE "N" THEN GO TO @end
  IF key<>CODE "y" AND key<>CODE "Y" THEN GO TO @ask

# ---- A new game.
@deal:
  LET b$=w$: LET gap=16
  IF fixed THEN LET b$="CAFBEGOMDKHINJL ": LET fixed=NOT fixed: GO SUB @board: GO TO @start
  LET t=marks: LET marks=0: GO SUB @board: LET marks=t
  IF NOT picture THEN PRINT #1;AT 0,0;TAB 11;"Shuffling";TAB 31;AT 1,0;TAB 31;" ";
  GO TO @shuffle
@start:
  IF marks THEN GO SUB @board
  IF NOT picture THEN PRINT #1;AT 0,0;TAB 31;AT 1,1; INK 5;"Click a tile or use the arrows";
  LET moves=0: POKE 23560,0: GO SUB @count
  GO TO @play

# ---- Once only. BASIC finds its oldest variables soonest, so the busiest are made first.
@setup:
  LET p=0: LET gap=0: LET last=0: LET d=0: LET z=0: LET key=0: LET i=0: LET x=0: LET y=0
  DIM b$(16): DIM a(16): DIM n(16,4): DIM c(16)
  # `--set` changes the first two. `--picture` sets the third, and puts the picture next on the tape.
  LET fixed=0: LET picture=0: LET ontape=0
  LET picture=picture<>0 OR ontape<>0: LET marks=0: LET moves=0
  BORDER 1: PAPER 1: INK 7: CLS: PRINT AT 10,12;"FIFTEEN"

  # A piece is w by h cells, and the first is at column `left` of row `top`.
  LET w=5+3*picture: LET h=5+picture: LET left=6-6*picture: LET top=1-picture
  DIM g$(9*w*h): DIM p$(16,9*w*h)
  RESTORE @code: READ t
  FOR i=65000 TO 64999+t: READ z: POKE i,z: NEXT i
  POKE 65000,w: POKE 65001,h

  # For each place: its column, row and cell, and the places from which each arrow would bring a tile.
  DIM x(16): DIM y(16): DIM m(16,4): DIM d(4)
  RESTORE @ways: READ d(1),d(2),d(3),d(4)
  FOR y=top TO top+3*h STEP h: FOR x=left TO left+3*w STEP w
    LET p=p+1: LET x(p)=x: LET y(p)=y: LET a(p)=32*y+x: LET d=0
    FOR i=1 TO 4
      READ z: IF z THEN LET m(p,i)=z: LET d=d+1: LET n(p,d)=z
    NEXT i
    LET c(p)=d-1
  NEXT x: NEXT y
  LET w$="ABCDEFGHIJKLMNO "

  # The gap is cut from a blank screen.
  PAPER picture: CLS: LET z=FN c(g$,0): PAPER 1
  IF ontape THEN GO TO @load
  IF picture THEN GO TO @sunset

# ---- Raised tiles in a sunken frame. Each colour of tile is printed once, and pasted for the rest.
  CLS
  RESTORE @bevel: FOR i=USR "a" TO USR "h"+7: READ z: POKE i,z: NEXT i
  FOR i=1 TO 3
    PLOT INK 0;48-i,8-i: DRAW INK 0;0,159+2*i: DRAW INK 0;159+2*i,0
    PLOT INK 5;207+i,167+i: DRAW INK 5;0,-159-2*i: DRAW INK 5;-158-2*i,0
  NEXT i
  FOR i=1 TO 7: PRINT AT 2+2*i,2; INK 6;"FIFTEEN"(i);AT 2+2*i,29;" PUZZLE"(i): NEXT i
  BRIGHT 1
  FOR p=1 TO 15
    LET x=x(p): LET y=y(p): LET t=p-2*INT (p/2): PAPER 6-4*t
    IF p>2 THEN LET z=FN p(p$(p-2),a(p)): GO TO @number
    PRINT INK 7;AT y,x;"\a\b\b\b"; INK 0;"\c"
    FOR i=y+1 TO y+3: PRINT INK 7;AT i,x;"\d   "; INK 0;"\e": NEXT i
    PRINT INK 0;AT y+4,x;"\f\g\g\g\h"
@number:
    PRINT INK 7*t;AT y+2,x+1+(p<10);p: LET z=FN c(p$(p),a(p))
  NEXT p
  BRIGHT 0: PAPER 1
  GO TO @deal

# ---- Your picture. Its pieces are numbered from the start if two of them look the same.
@load:
  CLS: PRINT AT 10,2;"Loading the picture from tape"
  LOAD "" SCREEN$
  GO SUB @cut
  FOR p=1 TO 14: FOR i=p+1 TO 15
    IF p$(p)=p$(i) THEN LET marks=1
  NEXT i: NEXT p
  GO TO @deal

@cut:
  BORDER 0
  FOR p=1 TO 16: LET z=FN c(p$(p),a(p)): NEXT p
  RETURN

# ---- The program's own picture: a sunset, with rays and lines that make every piece different.
@sunset:
  BORDER 0: PAPER 0: INK 6: BRIGHT 1: CLS
  FOR y=2 TO 13: PRINT AT y,0; PAPER VAL "111133332222"(y-1),,: NEXT y
  FOR x=0 TO 255 STEP 51: PLOT PAPER 8;128,64: DRAW PAPER 8;x-128,111: NEXT x
  FOR y=30 TO 70 STEP 40: PLOT PAPER 8;0,64+y: DRAW PAPER 8;128,-y: DRAW PAPER 8;127,y: NEXT y
  LET x=40
  FOR y=0 TO 39
@narrow:
    IF x*x+y*y>1600 THEN LET x=x-1: GO TO @narrow
    PLOT PAPER 8;128-x,64+y: DRAW PAPER 8;x+x,0
  NEXT y
  PRINT PAPER 8; INK 0;AT 11,0;" ▟▙";AT 12,0;"▟██▙ ▟▙";AT 13,0;"███████▙▄";AT 12,25;"▗▖ ▟█▙ ";AT 13,23;"▄▟██████▙"
  INK 5
  FOR x=-120 TO 120 STEP 30: PLOT 128+x/3,63: DRAW x/1.5,-63: NEXT x
  FOR y=0 TO 4: PLOT 0,63-3.9*y*y: DRAW 255,0: NEXT y
  PRINT #1;AT 1,1; BRIGHT 1;"ZX Spectrum 48K";AT 1,24; INK 2;"▟"; PAPER 2; INK 6;"▟"; PAPER 6; INK 4;"▟"; PAPER 4; INK 5;"▟"; PAPER 5; INK 0;"▟";
  BRIGHT 0: PAPER 1: INK 7
  GO SUB @cut
  GO TO @deal

# ---- What left, right, down and up add to a tile's cell. Then, for each place of the gap, where their tiles are.
@ways:
  DATA -1,1,32,-32
  DATA  2,0,0,5,    3,1,0,6,     4,2,0,7,     0,3,0,8
  DATA  6,0,1,9,    7,5,2,10,    8,6,3,11,    0,7,4,12
  DATA 10,0,5,13,  11,9,6,14,   12,10,7,15,   0,11,8,16
  DATA 14,0,9,0,   15,13,10,0,  16,14,11,0,   0,15,12,0

# ---- The edges of a tile, graphics A to H: light along the top and left, and shade along the right and bottom.
@bevel:
  DATA 255,255,192,192,192,192,192,192,  255,255,0,0,0,0,0,0,  1,3,5,11,21,11,21,11
  DATA 192,192,192,192,192,192,192,192,  21,11,21,11,21,11,21,11
  DATA 0,0,0,10,21,42,85,255,  0,0,0,170,85,170,85,255,  21,11,21,171,85,171,85,255

# ---- How many bytes fifteen.asm makes, and the bytes.
@code:
  DATA 145
  DATA 0,0,175,24,2,62,235,205,110,254,24,43,62,235,205,110,254,221,126,38,183,71,40,13
  DATA 6,3,118,197,205,13,254,193,203,56,56,246,201,197,221,110,30,221,102,31,221,94,21,221
  DATA 86,22,205,58,254,241,6,175,221,110,13,221,102,14,221,94,38,221,86,39,183,40,5,237
  DATA 82,61,24,248,221,94,4,221,86,5,58,233,253,245,229,124,135,135,135,198,64,103,205,97
  DATA 254,36,124,230,7,32,247,225,229,124,198,88,103,205,97,254,225,14,32,9,241,61,32,221
  DATA 201,229,237,75,232,253,6,0,0,237,176,0,225,201,50,104,254,50,107,254,221,42,11,92
  DATA 201

@end:
  BORDER 7: PAPER 7: INK 0: CLS
