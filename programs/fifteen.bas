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

# ---- Slide, paste and cut a piece: see fifteen.asm. Load hex: see common.asm.
  DEF FN s(p$,c,g$,f,d)=USR 63212
  DEF FN p(p$,c)=USR 63205
  DEF FN c(p$,c)=USR 63202
  DEF FN h(a,h$)=USR 63000

# ---- Once only. BASIC finds its oldest variables soonest, so the busiest are made first.
  RANDOMIZE: CLEAR 62999: BORDER 1: PAPER 1: INK 7: CLS: PRINT AT 10,12;"FIFTEEN"
  LET i=0: LET z=0: LET p=0: LET gap=0: DIM b$(16): DIM p$(16,432): DIM a(16): LET last=0: LET d=0
  DIM g$(432): DIM n$(16,4): DIM c(16)
  LET x=0: LET y=0: LET key=0: DIM x(16): DIM y(16): DIM d(4): DIM m$(16,4)
  RESTORE @code: FOR i=63000 TO 63039: READ z: POKE i,z: NEXT i
  READ y: FOR i=63040 TO y STEP 48: READ h$: LET z=FN h(i,h$): NEXT i
  GO TO @setup

# ---- Cuts up the picture on the screen.
@cut:
  BORDER 0: FOR p=1 TO 16: LET z=FN c(p$(p),a(p)): NEXT p: RETURN

# ---- Sets `marks` if two pieces look the same.
@alike:
  FOR p=1 TO 14: FOR i=p+1 TO 15
    IF p$(p)=p$(i) THEN LET marks=1: RETURN
  NEXT i: NEXT p: RETURN

# ---- Shuffles by legal moves. n$(gap) names the gap's neighbours, and the last of them stands in for the one
# that would undo a move.
@shuffle:
  FOR i=1 TO 70
@again:
    LET p=CODE n$(gap,RND*c(gap)+.5)-64: IF p=last THEN LET p=CODE n$(gap,c(gap)+1)-64
    GO SUB @slide
  NEXT i: IF b$=w$ THEN GO TO @again
  GO TO @start

# ---- Moves the tile at p into the gap, which leaves p as the gap and `last` as the tile. It glides unless d is 0.
@slide:
  LET z=FN s(p$(CODE b$(p)-64),a(gap),g$,a(p),d)
  LET b$(gap)=b$(p): LET b$(p)=" ": LET last=gap: LET gap=p: RETURN

# ---- Waits for a key, or for a click, which is key 1 and leaves its place at 63048. They queue up in common.asm,
# so none is lost during a move. The POKEs put off the repeat of a key that is held.
@input:
  LET key=USR 63042: IF key THEN RETURN
  IF INKEY$<>"" THEN POKE 23554,0: POKE 23558,0
  GO TO @input

# ---- The game. A tile comes from the side of the gap that the arrow points away from.
@play:
  GO SUB @input: LET i=key-7: IF i<1 OR i>4 THEN GO TO @other
@move:
  LET p=CODE m$(gap,i)-64: IF p<0 THEN GO TO @play
  LET d=d(i): GO SUB @slide: LET moves=moves+1: GO SUB @count
  IF marks THEN LET p=last: GO SUB @mark
  BEEP .004,0
  IF b$<>w$ THEN GO TO @play
  GO TO @win

@other:
  IF key=1 THEN GO TO @click
  IF key>52 AND key<57 THEN LET i=VAL "1342"(key-52): GO TO @move
  IF picture AND (key=CODE "h" OR key=CODE "H") THEN LET marks=NOT marks: GO SUB @board: GO SUB @marks: GO SUB @count
  GO TO @play

# ---- A click counts if it is one piece across, or one piece up or down, from the gap.
@click:
  LET x=INT ((PEEK 63048/8-x(gap))/w): LET y=INT (((191-PEEK 63049)/8-y(gap))/h)
  IF ABS x+ABS y<>1 THEN GO TO @play
  IF x THEN LET i=1+(x<0): GO TO @move
  LET i=3+(y>0): GO TO @move

# ---- Shows the moves: under the board, or in the gap when a picture fills the screen.
@count:
  IF picture THEN PRINT AT y(gap)+2,x(gap)+1;"Moves:";AT y(gap)+3,x(gap)+3;moves: RETURN
  PRINT #1;AT 0,12;"Moves: ";moves;
  RETURN

# ---- Numbers the piece at p, or all of them.
@mark:
  IF p<>gap THEN PRINT AT y(p),x(p); PAPER 7; INK 0;CODE b$(p)-64
  RETURN
@marks:
  IF marks THEN FOR p=1 TO 16: GO SUB @mark: NEXT p
  RETURN

# ---- Draws the whole board.
@board:
  FOR p=1 TO 16
    IF p=gap THEN LET z=FN p(g$,a(p)): NEXT p: RETURN
    LET z=FN p(p$(CODE b$(p)-64),a(p))
  NEXT p
  RETURN

# ---- The win. A picture gets its last piece back, and is left clear for the length of the tune.
@win:
  IF picture THEN FOR p=1 TO 16: LET z=FN p(p$(p),a(p)): NEXT p
  FOR i=1 TO 6: BEEP .06,CODE "AEHMHM"(i)-53: NEXT i
  LET stream=1+picture: LET row=1-picture
  IF NOT picture THEN PRINT #1;AT 0,3; INK 6;"BRAVO! Solved in ";moves;" moves.";
  LET t$=STR$ moves+" moves." AND picture
  PRINT #stream;AT row,0;t$;TAB 12-left;"Play again? "; INVERSE 1;" Y "; INVERSE 0;"/"; INVERSE 1;" N ";\
    INVERSE 0;TAB 31;" ";
@ask:
  GO SUB @input: LET x=INT (PEEK 63048/8)+left: LET y=23-INT (PEEK 63049/8)
  IF key=1 AND y=23*row AND x>23 AND x<31 THEN LET key=CODE "yyy nnn"(x-23)
  IF key=CODE "n" OR key=CODE "N" THEN GO TO @end
  IF key<>CODE "y" AND key<>CODE "Y" THEN GO TO @ask
  IF picture THEN FOR p=1 TO 4: LET z=FN p(p$(p),a(p)): NEXT p

# ---- A new game, from the solved board that is on the screen.
@deal:
  LET b$=w$: LET gap=16
  IF fixed THEN LET b$="CAFBEGOMDKHINJL ": LET fixed=NOT fixed: GO SUB @board: GO TO @start
  LET z=FN p(g$,a(16))
  IF NOT picture THEN PRINT #1;AT 0,0;TAB 11;"Shuffling";TAB 31;AT 1,0;TAB 31;" ";
  LET d=0: LET last=12+3*(RND<.5): GO TO @shuffle
@start:
  GO SUB @marks
  IF NOT picture THEN PRINT #1;AT 0,0;TAB 31;AT 1,1; INK 5;"Click a tile or use the arrows";
  LET moves=0: LET z=USR 63040: GO SUB @count
  GO TO @play

# ---- The rest of what is done once.
@setup:
  # `--set` changes the first two. `--picture` sets the third, and puts the picture next on the tape.
  LET fixed=0: LET picture=0: LET ontape=0
  LET picture=picture<>0 OR ontape<>0: LET marks=0: LET moves=0

  # A piece is w by h cells, of 9 bytes each, and the first is at column `left` of row `top`.
  LET w=5+3*picture: LET h=5+picture: LET left=6-6*picture: LET top=1-picture
  POKE 63200,w: POKE 63201,h

  # For each place: its column, its row, its cell and its neighbours.
  RESTORE @ways: READ d(1),d(2),d(3),d(4)
  FOR y=top TO top+3*h STEP h: FOR x=left TO left+3*w STEP w
    LET p=p+1: LET x(p)=x: LET y(p)=y: LET a(p)=32*y+x: READ m$(p),n$(p),c(p)
  NEXT x: NEXT y
  LET w$="ABCDEFGHIJKLMNO "

  # The gap is cut from a blank screen.
  PAPER picture: CLS: LET z=FN c(g$,0): PAPER 1
  IF ontape THEN GO TO @load
  IF picture THEN GO TO @sunset

# ---- Raised tiles in a sunken frame. Each colour of tile is printed once, and pasted for the rest.
  CLS
  RESTORE @bevel: READ h$: LET z=FN h(USR "a",h$)
  FOR i=1 TO 3
    PLOT INK 0;48-i,8-i: DRAW INK 0;0,159+2*i: DRAW INK 0;159+2*i,0
    PLOT INK 5;207+i,167+i: DRAW INK 5;0,-159-2*i: DRAW INK 5;-158-2*i,0
  NEXT i
  FOR i=1 TO 7: PRINT AT 2+2*i,2; INK 6;"FIFTEEN"(i);AT 3+2*i,29;"PUZZLE "(i): NEXT i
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
  GO SUB @alike
  GO TO @deal

# ---- The program's own picture: a sunset, with rays and lines that make every piece different.
@sunset:
  BORDER 0: PAPER 0: INK 6: BRIGHT 1: CLS
  PRINT '' PAPER 1,,,,,,,,; PAPER 3,,,,,,,,; PAPER 2,,,,,,,,
  PAPER 8
  FOR x=-128 TO 127 STEP 51: PLOT 128,64: DRAW x,111: NEXT x
  FOR y=30 TO 70 STEP 40: PLOT 0,64+y: DRAW 128,-y: DRAW 127,y: NEXT y
  PRINT AT 9,13;"▄▟██▙▄";AT 10,12;"▟██████▙";AT 11,11;"▟████████▙"
  PRINT AT 12,11;"██████████";AT 13,11;"██████████"
  PRINT INK 0;AT 11,0;" ▟▙";AT 12,0;"▟██▙ ▟▙";AT 13,0;"███████▙▄"
  PRINT INK 0;AT 12,25;"▗▖ ▟█▙ ";AT 13,23;"▄▟██████▙"
  INK 5
  FOR x=-120 TO 120 STEP 30: PLOT 128+x/3,63: DRAW x/1.5,-63: NEXT x
  FOR y=0 TO 4: PLOT 0,63-3.9*y*y: DRAW 255,0: NEXT y
  PRINT #1;AT 1,1; BRIGHT 1;"ZX Spectrum 48K";AT 1,24; INK 2;"▟"; PAPER 2; INK 6;"▟";\
    PAPER 6; INK 4;"▟"; PAPER 4; INK 5;"▟"; PAPER 5; INK 0;"▟";
  BRIGHT 0: PAPER 1: INK 7
  GO SUB @cut
  GO TO @deal

# ---- What a step left, right, down and up adds to a cell. Then for each place of the gap, named A to P:
# where each of those arrows finds its tile, the same with no blanks, and how many of them a shuffle chooses from.
@ways:
  DATA -1,1,32,-32
  DATA "B--E","BE",1,   "CA-F","CAF",2,   "DB-G","DBG",2,   "-C-H","CH",1
  DATA "F-AI","FAI",2,  "GEBJ","GEBJ",3,  "HFCK","HFCK",3,  "-GDL","GDL",2
  DATA "J-EM","JEM",2,  "KIFN","KIFN",3,  "LJGO","LJGO",3,  "-KHP","KHP",2
  DATA "N-I-","NI",1,   "OMJ-","OMJ",2,   "PNK-","PNK",2,   "-OL-","OL",1

# ---- The edges of a tile, graphics A to H: light along the top and left, and shade along the right and bottom.
@bevel:
  DATA "FFFFC0C0C0C0C0C0"+"FFFF000000000000"+"0103050B150B150B"+\
       "C0C0C0C0C0C0C0C0"+                   "150B150B150B150B"+\
       "0000000A152A55FF"+"000000AA55AA55FF"+"150B15AB55AB55FF"

# ---- What fifteen.asm assembles to: the loader, the last address, and the rest in hex.
@code:
  DATA 237,86,221,42,11,92,221,110,4,221,102,5,221,94,12,221,86,13,221,70
  DATA 14,26,19,254,65,56,2,214,55,237,111,203,64,40,1,35,16,239,201,0
  DATA 63344
  DATA "180B182CED56C90000000000002100FB1101FB01000136FCEDB0ED434AF63EC332FCFC218DF622FDFC3EFBED47ED5EC9"
  DATA "0100002A4AF67CBDC86F26FD1147F60E03EDB0C604324BF63A47F64FC9F5C5E53EFADBDF214CF6BE772807FEFD3E01CC"
  DATA "B5F621085C463600FF7EB7200170C4B5F6E1C1F1C9ED4B4AF66926FD772C3EFBDBDF772C3EFFDBDF7779C604B8C8324A"
  DATA "F6C900000000000000000000000000000000AF18023EEBCD66F7182B3EEBCD66F7DD7E26B747280D060376C5CD05F7C1"
  DATA "CB3838F6C9C5DD6E1EDD661FDD5E15DD5616CD32F7F106AFDD6E0DDD660EDD5E26DD5627B72805ED523D18F8DD5E04DD"
  DATA "56053AE1F6F5E57C878787C64067CD59F7247CE60720F7E1E57CC65867CD59F7E10E2009F13D20DDC9E5ED4BE0F60600"
  DATA "00EDB000E1C93260F73263F7DD2A0B5CC9"

@end:
  LET z=USR 63044: BORDER 7: PAPER 7: INK 0: CLS
