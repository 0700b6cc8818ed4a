# Shisen-sho: clear the board by joining like tiles with at most three straight lines.
# Keys: click a tile, or use the arrows (or 5 to 8) and ENTER; H hints, U undoes, N deals again.
#
# b$ is the board, 21 cells to a row. The tiles fill rows 2 to 9 and columns 2 to 19, so that there is an empty margin
# for paths, and outside that a wall of "#". The kinds of tile are the 36 characters from "0".
# BASIC searches for a line or a DEF FN from the top, so the parts that must be quick come first.

# ---- Draw a tile, join a tile to its like, and find any pair: see shisen.asm.
  DEF FN t(s$,c,f,k)=USR 64604
  DEF FN j(b$,c)=USR 64600
  DEF FN f(b$)=USR 64602
  RANDOMIZE: CLEAR 64599: GO TO @setup

# ---- Deals. Each cell takes one of the n tiles left in d$, and the last of them fills the hole.
@deal:
  LET n=144: FOR y=44 TO 191 STEP 21
    FOR c=y TO y+17
      LET i=INT (RND*n)+1: LET b$(c)=d$(i): LET d$(i)=d$(n): LET n=n-1
      LET z=FN t(s$(1),c,0,CODE b$(c))
    NEXT c
  NEXT y
  GO TO @start

# ---- Draws cell c, with the face that suits it.
@draw:
  LET i=CODE b$(c): LET z=FN t(s$(1),c,(c=cursor)+2*(c=picked)+4*(i=32),i)
  RETURN

# ---- Waits for a key, or for a click: that gives key 0, and x and y in pixels from the top left.
# Just after PAUSE the beam is in the border, where a port with no mouse on it reads 255 and not a screen byte.
# The ROM keeps the last key at 23560, so one that is pressed meanwhile is not lost. Only the arrows may repeat.
@input:
  PAUSE 1: LET z=IN 64223=253
  IF z>held THEN LET x=IN 64479: LET y=191-IN 65503: LET held=1: LET key=0: RETURN
  LET held=z: LET key=PEEK 23560: IF key THEN POKE 23560,0: RETURN
  IF INKEY$>CHR$ 11 THEN POKE 23554,0: POKE 23558,0
  GO TO @input

# ---- Puts the cursor on `row` and `column`.
@cursor:
  LET c=cursor: LET cursor=21*row+column: GO SUB @draw: LET c=cursor: GO TO @draw

# ---- The game.
@play:
  GO SUB @input
  IF NOT key THEN GO TO @click
  IF key>52 AND key<57 THEN LET key=CODE "8:;9"(key-52)-48
  IF key<8 OR key>11 THEN GO TO @command
  IF key<10 THEN LET column=column+key+key-17: IF column<2 OR column>19 THEN LET column=19-17*(key=9)
  IF key>9 THEN LET row=row+21-key-key: IF row<2 OR row>9 THEN LET row=9-7*(key=10)
  GO SUB @cursor: GO TO @play

@click:
  IF y>183 THEN LET key=CODE "              hhhhh uuuuu nnnnn "(INT (x/8)+1): IF key=32 THEN GO TO @play
  IF key THEN GO TO @command
  IF x<2 OR x>253 OR y<13 OR y>172 THEN GO TO @play
  LET column=INT ((x+26)/14): LET row=INT ((y+27)/20)
  LET c=cursor: LET cursor=21*row+column: GO SUB @draw

# ---- Picks the tile under the cursor, puts it back, or tries it with the one that was picked before.
@pick:
  LET c=cursor
  IF c=picked THEN LET picked=0: GO SUB @draw: GO TO @play
  IF b$(c)=" " THEN GO SUB @draw: GO TO @play
  IF picked THEN GO TO @judge
  LET picked=c: GO SUB @draw
  IF said THEN LET m$="": GO SUB @say
  GO TO @play

# ---- For the search, the two tiles become a kind of their own.
@judge:
  GO SUB @draw: LET c=picked: LET picked=0: LET k$=b$(c)
  IF k$<>b$(cursor) THEN LET m$="Those two are not alike": GO TO @refuse
  LET b$(c)="*": LET b$(cursor)="*": LET n=FN j(b$,c)
  IF n THEN GO TO @take
  LET b$(c)=k$: LET b$(cursor)=k$: LET m$="No path joins those two"
@refuse:
  GO SUB @draw: GO SUB @say: BEEP .02,-12: GO TO @play

@take:
  LET b$(c)=" ": LET b$(cursor)=" ": LET h$=CHR$ c+CHR$ cursor+k$+h$: LET tiles=tiles-2
  # The search left the ends and corners of the path from 65000 on.
  FOR i=1 TO n+1: LET z=PEEK (64999+i): LET y=INT (z/21): LET x(i)=u(z-21*y): LET y(i)=v(y): NEXT i
  GO SUB @path: BEEP .04,12: BEEP .04,19: GO SUB @path
  GO SUB @draw: LET c=cursor: GO SUB @draw
  # The button may have gone up and down again unseen. If it is still down, it is over an empty cell.
  LET held=0

# ---- After any change: is there a move left?
@survey:
  LET hint=FN f(b$): LET twin=PEEK 65000
  IF said OR NOT hint THEN LET m$="Dead end: no pair can be joined" AND tiles AND NOT hint: GO SUB @say
  PRINT AT 0,16; PAPER 0; INK 5;"Tiles left: "; INK 7;tiles;TAB 31
  IF tiles THEN GO TO @play
  GO TO @win

# ---- Draws the path, or rubs it out.
@path:
  PLOT OVER 1;x(1),y(1)
  FOR i=1 TO n: DRAW OVER 1;x(i+1)-x(i),y(i+1)-y(i): NEXT i
  RETURN

# ---- Shows m$ under the board.
@say:
  LET said=LEN m$: PRINT #1;AT 0,0; BRIGHT 1; PAPER 1; INK 6;TAB INT (16-said/2);m$;TAB 0;
  RETURN

@command:
  IF key=13 OR key=32 OR key=48 THEN GO TO @pick
  LET k$=CHR$ (key+32*(key<91))
  IF k$="n" THEN GO TO @new
  IF k$="h" AND hint THEN GO TO @hint
  IF k$<>"u" OR h$="" THEN GO TO @play

# ---- Undo. h$ holds both cells and the kind of each pair taken, the latest first.
  GO SUB @unpick
  FOR n=1 TO 2: LET c=CODE h$(n): LET b$(c)=h$(3): GO SUB @draw: NEXT n
  LET h$=h$(4 TO ): LET tiles=tiles+2
  GO TO @survey

# ---- A hint picks one tile of a pair and puts the cursor on the other.
@hint:
  GO SUB @unpick: LET picked=hint: LET c=hint: GO SUB @draw
  LET row=INT (twin/21): LET column=twin-21*row: GO SUB @cursor
  LET m$="These two can be joined": GO SUB @say
  GO TO @play

@unpick:
  IF picked THEN LET c=picked: LET picked=0: GO SUB @draw
  RETURN

@win:
  LET c=cursor: LET cursor=0: GO SUB @draw: POKE 23560,0: LET held=1
  PRINT AT 9,11; PAPER 2; FLASH 1;"  BRAVO!  "
  PRINT AT 12,6;"Play again? "; INVERSE 1;" Y "; INVERSE 0;"/"; INVERSE 1;" N "
  FOR i=1 TO 6: BEEP .06,CODE "AEHMHM"(i)-53: NEXT i
@ask:
  GO SUB @input
  IF NOT key AND INT (y/8)=12 AND x>143 AND x<200 THEN LET key=CODE "yyy nnn"(INT (x/8)-17)
  IF key=CODE "n" OR key=CODE "N" THEN GO TO @end
  IF key<>CODE "y" AND key<>CODE "Y" THEN GO TO @ask

@new:
  CLS
  PRINT PAPER 0; INK 6;" SHISEN-SHO";TAB 0;
  PRINT #1;AT 1,0; BRIGHT 1;" ENTER"; INK 5;" picks  "; INK 7;"H"; INK 5;"int  "; INK 7;"U"; INK 5;"ndo  "; INK 7;"N"; INK 5;"ew   ";
  LET m$="Dealing": GO SUB @say
  LET d$=a$+a$+a$+a$
  GO TO @deal
@start:
  LET tiles=144: LET h$="": LET picked=0: LET row=2: LET column=2: LET cursor=44: GO SUB @cursor
  POKE 23560,0
  GO TO @survey

# ---- Once only. BASIC finds its oldest variables soonest, so the busiest are made first.
@setup:
  LET c=0: LET i=0: LET z=0: LET n=0: DIM b$(252): DIM d$(144): DIM s$(97,78)
  LET key=0: LET cursor=0: LET picked=0: LET held=0: LET x=0: LET y=0
  BORDER 0: PAPER 1: INK 7: BRIGHT 1: CLS: PRINT AT 10,11;"SHISEN-SHO"
  RESTORE @code: READ n
  FOR i=64600 TO 64599+n: READ z: POKE i,z: NEXT i
  RESTORE @sheet: FOR i=1 TO 97: READ s$(i): NEXT i

  LET k$="#####################": LET b$=k$: LET b$(232 TO )=k$
  FOR i=42 TO 231 STEP 21: LET b$(i)="#": NEXT i
  LET a$="0123456789:;<=>?\@ABCDEFGHIJKLMNOPQRS"

  # Where a path runs through each column and each row, for PLOT.
  DIM x(4): DIM y(4): DIM u(20): DIM v(10)
  FOR i=2 TO 19: LET u(i)=14*i-20: NEXT i: LET u(20)=255
  FOR i=2 TO 9: LET v(i)=194-20*i: NEXT i: LET v(1)=165: LET v(10)=1

  # The arrows start to repeat after 15 frames. The first RND hardly differs between seeds that are close.
  POKE 23561,15: LET z=RND
  GO TO @new

# ---- How many bytes shisen.asm makes, and the bytes.
@code:
  DATA 274
  DATA 24,47,24,68,221,42,11,92,221,126,21,33,19,174,17,0,0,75,205,13,253,221,126,29
  DATA 214,48,216,33,212,1,17,246,3,25,214,6,48,251,198,6,235,33,13,0,14,2,195,13
  DATA 253,205,181,252,221,110,13,4,205,203,252,72,56,7,120,254,3,32,244,14,0,6,0,201
  DATA 205,181,252,6,3,126,254,48,63,220,203,252,77,56,238,45,32,243,77,24,232,221,42,11
  DATA 92,221,110,4,221,102,5,17,1,254,1,252,0,237,176,33,210,254,201,78,17,1,21,205
  DATA 214,252,216,17,21,1,213,122,83,95,205,231,252,56,6,175,146,87,205,231,252,209,201,229
  DATA 125,130,111,126,185,40,13,238,32,32,24,5,196,214,252,4,48,238,24,4,125,50,232,253
  DATA 225,229,62,232,128,77,111,38,253,113,55,225,201,229,221,110,4,221,102,5,25,17,13,0
  DATA 214,1,56,3,25,24,249,235,121,214,47,79,221,126,13,71,121,198,20,79,120,214,21,48
  DATA 246,62,230,198,14,16,252,65,79,225,124,50,83,253,125,245,197,120,205,176,34,71,4,14
  DATA 1,203,9,16,252,6,13,26,19,31,159,0,161,174,119,203,9,48,1,44,16,241,33,65
  DATA 0,25,235,193,4,241,61,32,214,201

# ---- The faces, 13 pixels by 19, and the pictures that go on them, 13 by 13. Change them as you like.
@sheet:
  #     plain        cursor       picked       both         empty        cursor there
  DATA " ooooooooooo  ooooooooooo o o o o o o o ooooooooooo              oooo     oooo"
  DATA "oooooooooooooo           o             o           o             o           o"
  DATA "oooooooooooooo           oo           oo           o             o           o"
  DATA "oooooooooooooo           o             o           o             o           o"
  DATA "oooooooooooooo           oo           oo           o                          "
  DATA "oooooooooooooo           o             o           o                          "
  DATA "oooooooooooooo           oo           oo           o                          "
  DATA "oooooooooooooo           o             o           o                          "
  DATA "oooooooooooooo           oo           oo           o                          "
  DATA "oooooooooooooo           o             o           o                          "
  DATA "oooooooooooooo           oo           oo           o                          "
  DATA "oooooooooooooo           o             o           o                          "
  DATA "oooooooooooooo           oo           oo           o                          "
  DATA "oooooooooooooo           o             o           o                          "
  DATA "oooooooooooooo           oo           oo           o                          "
  DATA "oooooooooooooo           o             o           o             o           o"
  DATA "oooooooooooooo           oo           oooooooooooooo             o           o"
  DATA "o o o o o o oo           o             ooooooooooooo             o           o"
  DATA " o o o o o o  ooooooooooo o o o o o o o ooooooooooo              oooo     oooo"
  #      heart        spade        club         diamond      star         moon
  DATA " ...........  .....#.....  ....###....  .....#.....  .....#.....  ....####... "
  DATA " .###...###.  ....###....  ...#####...  ....###....  .....#.....  ..####..... "
  DATA " #####.#####  ...#####...  ...#####...  ....###....  ....###....  .####...... "
  DATA " ###########  ..#######..  ...#####...  ...#####...  ....###....  .###....... "
  DATA " ###########  .#########.  ....###....  ..#######..  ###########  ####....... "
  DATA " ###########  ###########  .##..#..##.  .#########.  .#########.  ####....... "
  DATA " ###########  ###########  ####.#.####  ###########  ..#######..  ####....... "
  DATA " .#########.  ###########  ###########  .#########.  ...#####...  ####....... "
  DATA " ..#######..  ###########  ####.#.####  ..#######..  ..#######..  #####...... "
  DATA " ...#####...  .###.#.###.  .##..#..##.  ...#####...  ..###.###..  .#####....# "
  DATA " ....###....  .....#.....  .....#.....  ....###....  .###...###.  .#########. "
  DATA " .....#.....  ....###....  ....###....  ....###....  .##.....##.  ..#######.. "
  DATA " ...........  ...#####...  ...#####...  .....#.....  ...........  ....###.... "
  #      sun          anchor       bell         key          house        tree
  DATA " ...........  ....###....  .....#.....  ...#####...  .....#.....  .....#..... "
  DATA " .....#.....  ....#.#....  ....###....  ..##...##..  ....###....  ....###.... "
  DATA " .#...#...#.  ....###....  ...#...#...  ..##...##..  ...#####...  ...#####... "
  DATA " ..#.....#..  .....#.....  ..#.....#..  ..##...##..  ..#######..  ....###.... "
  DATA " ....###....  ..#######..  ..#.....#..  ...#####...  .#########.  ...#####... "
  DATA " ...#####...  .....#.....  ..#.....#..  ....##.....  ###########  ..#######.. "
  DATA " ##.#####.##  .....#.....  ..#.....#..  ....##.....  .#.......#.  ...#####... "
  DATA " ...#####...  .#...#...#.  .#.......#.  ....##.....  .#.......#.  ..#######.. "
  DATA " ....###....  ###..#..###  .#.......#.  ....#####..  .#..###..#.  .#########. "
  DATA " ..#.....#..  .#...#...#.  #.........#  ....##.....  .#..###..#.  ########### "
  DATA " .#...#...#.  .##..#..##.  ###########  ....####...  .#..###..#.  .....#..... "
  DATA " .....#.....  ..#######..  ....###....  ....#####..  .#..###..#.  .....#..... "
  DATA " ...........  ....###....  ....###....  ....##.....  .#########.  ....###.... "
  #      fish         umbrella     goblet       crown        notes        bolt
  DATA " ...........  .....#.....  .#########.  ...........  ......#####  .....#####. "
  DATA " ...........  ...#####...  .#.......#.  .....#.....  ...########  ....#####.. "
  DATA " ...###.....  .#########.  .#.......#.  #...###...#  ...####...#  ....####... "
  DATA " ..#####...#  .#########.  .#########.  #....#....#  ...#......#  ...####.... "
  DATA " .#######.##  ###########  .#########.  ##..###..##  ...#......#  ...###..... "
  DATA " ##.########  ###########  ..#######..  ###.###.###  ...#......#  ..########. "
  DATA " ##########.  #.#..#..#.#  ...#####...  ###########  ...#......#  ..#######.. "
  DATA " ###########  .....#.....  ....###....  ###########  ...#....###  .....###... "
  DATA " .#######.##  .....#.....  .....#.....  ##.##.##.##  .###...####  ....###.... "
  DATA " ..#####...#  .....#.....  .....#.....  ###########  ####...####  ....##..... "
  DATA " ....##.....  ..#..#.....  .....#.....  ...........  ####....##.  ...##...... "
  DATA " ...........  ..#..#.....  ....###....  ###########  .##........  ...#....... "
  DATA " ...........  ...##......  ..#######..  ...........  ...........  ..#........ "
  #      flag         arrow        hourglass    ring         plus         cross
  DATA " .#.........  ...........  ###########  ...........  ...........  ........... "
  DATA " .####......  ....###....  .#.......#.  ...#####...  ....###....  ##.......## "
  DATA " .#######...  ....###....  .#.......#.  ..#######..  ....###....  ###.....### "
  DATA " .##########  ....###....  ..#.....#..  .###...###.  ....###....  .###...###. "
  DATA " .#######...  ....###....  ...#...#...  ###.....###  ....###....  ..###.###.. "
  DATA " .####......  ....###....  ....#.#....  ##.......##  ###########  ...#####... "
  DATA " .#.........  ....###....  .....#.....  ##.......##  ###########  ....###.... "
  DATA " .#.........  ###########  ....#.#....  ##.......##  ###########  ...#####... "
  DATA " .#.........  .#########.  ...#...#...  ###.....###  ....###....  ..###.###.. "
  DATA " .#.........  ..#######..  ..#..#..#..  .###...###.  ....###....  .###...###. "
  DATA " .#.........  ...#####...  .#..###..#.  ..#######..  ....###....  ###.....### "
  DATA " .#.........  ....###....  .#.#####.#.  ...#####...  ....###....  ##.......## "
  DATA " ###........  .....#.....  ###########  ...........  ...........  ........... "
  #      triangle     chequer      waves        ghost        invader      smile
  DATA " ...........  ...........  ...........  ...#####...  ...........  ........... "
  DATA " .....#.....  .###...###.  ..##....##.  ..#######..  ...........  ...#####... "
  DATA " .....#.....  .###...###.  .####..####  .#########.  ..#.....#..  ..#.....#.. "
  DATA " ....#.#....  .###...###.  ##..####..#  ##...#...##  ...#...#...  .#.......#. "
  DATA " ....#.#....  ....###....  ...........  ##...#...##  ..#######..  #..##.##..# "
  DATA " ...#...#...  ....###....  ..##....##.  ##.#.#.#.##  .##.###.##.  #..##.##..# "
  DATA " ...#...#...  ....###....  .####..####  ###########  ###########  #.........# "
  DATA " ..#.....#..  .###...###.  ##..####..#  ###########  ###########  #.#.....#.# "
  DATA " ..#.....#..  .###...###.  ...........  ###########  #.#######.#  #..#...#..# "
  DATA " .#.......#.  .###...###.  ..##....##.  ###########  #.#.....#.#  .#..###..#. "
  DATA " .#.......#.  ....###....  .####..####  ###########  #.#.....#.#  ..#.....#.. "
  DATA " ###########  ....###....  ##..####..#  ##.##.##.##  ...##.##...  ...#####... "
  DATA " ...........  ....###....  ...........  #...#.#...#  ...........  ........... "
  #      boat         cherries     cat          bamboo       dots         spiral
  DATA " .....#.....  .......###.  ...........  ###.###.###  ...........  ........... "
  DATA " .....##....  .....###...  #.........#  .#...#...#.  .##.....##.  ########### "
  DATA " ...#.###...  ....#..#...  ##.......##  .#...#...#.  ####...####  ..........# "
  DATA " ...#.###...  ...#...#...  #.#.....#.#  .#...#...#.  ####...####  #########.# "
  DATA " ..##.####..  ...#....#..  #..#####..#  .#...#...#.  .##.....##.  #.......#.# "
  DATA " ..##.####..  ..#.....#..  #.........#  .#...#...#.  ...........  #.#####.#.# "
  DATA " .###.#####.  ..#.....#..  #.##...##.#  ###.###.###  ...........  #.#...#.#.# "
  DATA " .###.#####.  .###...###.  #.##...##.#  .#...#...#.  ...........  #.#.###.#.# "
  DATA " .....#.....  #####.#####  #.........#  .#...#...#.  .##.....##.  #.#.....#.# "
  DATA " ###########  #.###.#.###  #...###...#  .#...#...#.  ####...####  #.#######.# "
  DATA " .#########.  #####.#####  .#...#...#.  .#...#...#.  ####...####  #.........# "
  DATA " ..#######..  .###...###.  ..#######..  .#...#...#.  .##.....##.  ########### "
  DATA " ...........  ...........  ...........  ###.###.###  ...........  ........... "

@end:
  POKE 23561,35: BORDER 7: PAPER 7: INK 0: BRIGHT 0: CLS
