# Shisen-sho: clear the board by joining like tiles with at most three straight lines.
# Keys: click a tile, or use the arrows (or 5 to 8) and ENTER; H hints, U undoes, N deals again.
#
# b$ is the board, 21 cells to a row. The tiles fill rows 2 to 9 and columns 2 to 19, so that there is an empty margin
# for paths, and outside that a wall of "#". The kinds of tile are the 36 characters from "0".
# BASIC searches for a line or a DEF FN from the top, so the parts that must be quick come first.

# ---- Draw what has changed, join a tile to its like, find any pair, and draw or rub out a path: see shisen.asm.
# Load hex: see common.asm.
  DEF FN d(b$,c,p,s$)=USR 63206
  DEF FN j(b$,c)=USR 63200
  DEF FN f(b$)=USR 63202
  DEF FN p(n)=USR 63209
  DEF FN h(a,h$)=USR 63000

# ---- Once only. BASIC finds its oldest variables soonest, so the busiest are made first.
  RANDOMIZE: CLEAR 62999: BORDER 0: PAPER 1: INK 7: BRIGHT 1: CLS: PRINT AT 10,11;"SHISEN-SHO"
  LET i=0: LET z=0: LET c=0: LET n=0: DIM b$(252): DIM d$(144): LET key=0: LET cursor=0: LET picked=0: DIM s$(97,78)
  RESTORE @code: FOR i=63000 TO 63039: READ z: POKE i,z: NEXT i
  READ y: FOR i=63040 TO y STEP 48: READ h$: LET z=FN h(i,h$): NEXT i
  FOR i=1 TO 97: READ s$(i): NEXT i
  GO TO @setup

# ---- Deals. Each cell takes one of the n tiles left in d$, and the last of them fills the hole.
@deal:
  LET n=144: FOR y=44 TO 191 STEP 21
    FOR c=y TO y+17
      LET i=INT (RND*n)+1: LET b$(c)=d$(i): LET d$(i)=d$(n): LET n=n-1
    NEXT c
    GO SUB @draw
  NEXT y
  GO TO @start

@draw:
  LET z=FN d(b$,cursor,picked,s$(1)): RETURN

# ---- Waits for a key, or for a click, which is key 1 and leaves its place at 63048. They queue up in common.asm,
# so none is lost meanwhile. The POKEs put off the repeat of any key but an arrow.
@input:
  LET key=USR 63042: IF key THEN RETURN
  IF INKEY$>CHR$ 11 THEN POKE 23554,0: POKE 23558,0
  GO TO @input

# ---- The game. A cursor that steps off the tiles comes back on the far side.
@play:
  GO SUB @draw
@wait:
  GO SUB @input: IF key<8 OR key>11 THEN GO TO @other
@arrow:
  LET i=key-7: LET cursor=cursor+d(i): IF b$(cursor+d(i))="#" THEN LET cursor=cursor+w(i)
  GO TO @play

@other:
  IF key=13 OR key=32 OR key=48 THEN GO TO @pick
  IF key<>1 THEN GO TO @command

# ---- A click, on the words at the bottom or on a cell.
  LET x=PEEK 63048: LET y=191-PEEK 63049
  IF y>183 THEN LET key=CODE "              hhhhh uuuuu nnnnn "(INT (x/8)+1): GO TO @command
  IF x<2 OR x>253 OR y<13 OR y>172 THEN GO TO @wait
  LET cursor=21*INT ((y+27)/20)+INT ((x+26)/14)

# ---- Picks the tile under the cursor, puts it back, or tries it with the one that was picked before.
@pick:
  IF cursor=picked THEN LET picked=0: GO TO @play
  IF b$(cursor)=" " THEN GO TO @play
  IF picked THEN GO TO @judge
  LET picked=cursor: IF said THEN GO SUB @draw: LET m$="": GO SUB @say
  GO TO @play

# ---- For the search, the two tiles become a kind of their own.
@judge:
  GO SUB @draw: LET c=picked: LET picked=0: LET k$=b$(c)
  IF k$<>b$(cursor) THEN LET m$="Those two are not alike": GO TO @refuse
  LET b$(c)="*": LET b$(cursor)="*": LET n=FN j(b$,c)
  IF n THEN GO TO @take
  LET b$(c)=k$: LET b$(cursor)=k$: LET m$="No path joins those two"
@refuse:
  GO SUB @say: BEEP .02,-12: GO TO @play

# ---- Shows the path for a moment, part of which goes on finding the next pair.
# h$ keeps both cells and the kind of each pair taken, the latest first.
@take:
  LET z=FN p(n): BEEP .03,12
  LET b$(c)=" ": LET b$(cursor)=" ": LET h$=CHR$ c+CHR$ cursor+k$+h$: LET tiles=tiles-2: GO SUB @seek
  IF hint THEN BEEP .03,19: FOR i=1 TO 10: NEXT i
  LET z=FN p(n)

# ---- After any change.
@survey:
  GO SUB @draw: PRINT AT 0,28; PAPER 0;tiles;TAB 31
  IF said OR NOT hint THEN LET m$="Dead end: no pair can be joined" AND tiles AND NOT hint: GO SUB @say
  IF tiles THEN GO TO @wait
  GO TO @win

# ---- Finds a pair that can be joined. `hint` is 0 if there is none.
@seek:
  LET hint=FN f(b$): LET twin=PEEK 63212: RETURN

# ---- Shows m$ under the board.
@say:
  LET said=LEN m$: PRINT #1;AT 0,0; BRIGHT 1; PAPER 1; INK 6;TAB INT (16-said/2);m$;TAB 0;
  RETURN

# ---- The other keys. A hint picks one tile of a pair and puts the cursor on the other.
@command:
  IF key>52 AND key<57 THEN LET key=7+VAL "1342"(key-52): GO TO @arrow
  LET k$=CHR$ (key+32*(key>64 AND key<91))
  IF k$="n" THEN GO TO @new
  IF k$="h" AND hint THEN LET picked=hint: LET cursor=twin: LET m$="These two can be joined": GO SUB @say: GO TO @play
  IF k$<>"u" OR h$="" THEN GO TO @wait
  LET b$(CODE h$)=h$(3): LET b$(CODE h$(2))=h$(3): LET h$=h$(4 TO ): LET tiles=tiles+2: LET picked=0
  GO SUB @seek: GO TO @survey

@win:
  LET cursor=0: GO SUB @draw
  PRINT AT 9,11; PAPER 2; INK 6;"  BRAVO!  "
  PRINT AT 12,6;"Play again? "; INVERSE 1;" Y "; INVERSE 0;"/"; INVERSE 1;" N "
  FOR i=1 TO 6: BEEP .06,CODE "AEHMHM"(i)-53: NEXT i
@ask:
  GO SUB @input: LET x=INT (PEEK 63048/8): LET y=23-INT (PEEK 63049/8)
  IF key=1 AND y=12 AND x>17 AND x<25 THEN LET key=CODE "yyy nnn"(x-17)
  IF key=CODE "n" OR key=CODE "N" THEN GO TO @end
  IF key<>CODE "y" AND key<>CODE "Y" THEN GO TO @ask

@new:
  CLS: LET z=USR 63204
  PRINT PAPER 0; INK 6;" SHISEN-SHO";TAB 0;
  PRINT #1;AT 1,0; BRIGHT 1;" ENTER"; INK 5;" picks  "; INK 7;"H"; INK 5;"int  "; INK 7;"U"; INK 5;"ndo  ";\
    INK 7;"N"; INK 5;"ew   ";
  LET m$="Dealing": GO SUB @say
  LET b$=e$: LET d$=a$+a$+a$+a$: LET cursor=0: LET picked=0
  GO TO @deal
@start:
  LET tiles=144: LET h$="": LET cursor=44: GO SUB @seek: LET z=USR 63040
  PRINT AT 0,16; PAPER 0; INK 5;"Tiles left: "; INK 7;tiles
  GO TO @survey

# ---- The rest of what is done once.
@setup:
  LET said=0: LET a$="0123456789:;<=>?\@ABCDEFGHIJKLMNOPQRS"
  # For left, right, down and up: the cursor's step, and its jump to the far side.
  DIM d(4): DIM w(4): LET d(1)=-1: LET d(2)=1: LET d(3)=21: LET d(4)=-21
  LET w(1)=18: LET w(2)=-18: LET w(3)=-168: LET w(4)=168

  # e$ is the empty board.
  LET e$="#####################"
  FOR y=1 TO 10: LET e$=e$+"                    #": NEXT y
  LET e$=e$+e$( TO 21)

  # Seeds that are close give RNDs that keep in step. Stirring the seed with bytes of the ROM breaks that up.
  FOR i=1 TO 3: LET z=RND: POKE 23670,PEEK 23670-PEEK (4000+PEEK 23671): NEXT i: LET z=RND
  # An arrow repeats after 15 frames, and then as often as the cursor can move.
  POKE 23561,15: POKE 23562,6
  GO TO @new

# ---- What shisen.asm assembles to: the loader, the last address, and the rest in hex.
@code:
  DATA 237,86,221,42,11,92,221,110,4,221,102,5,221,94,12,221,86,13,221,70
  DATA 14,26,19,254,65,56,2,214,55,237,111,203,64,40,1,35,16,239,201,0
  DATA 63703
  DATA "180B182CED56C90000000000002100FB1101FB01000136FCEDB0ED434AF63EC332FCFC218DF622FDFC3EFBED47ED5EC9"
  DATA "0100002A4AF67CBDC86F26FD1147F60E03EDB0C604324BF63A47F64FC9F5C5E53EFADBDF214CF6BE772807FEFD3E01CC"
  DATA "B5F621085C463600FF7EB7200170C4B5F6E1C1F1C9ED4B4AF66926FD772C3EFBDBDF772C3EFFDBDF7779C604B8C8324A"
  DATA "F6C90000000000000000000000000000181D183E180FC3ACF7C368F80000000000000000FF26FA2E0036002C20FBC9CD"
  DATA "37F7DD6E0D04CD4DF748380778FE0320F40E002AECF622F0F62AEEF622F2F60600C9CD37F706037EFE303FDC4DF74D38"
  DATA "EE2D20F34D18E8DD2A0B5CDD6E04DD66051101FE01FC00EDB021D2FEC94E110115CD58F7D8111501E521F4F634200634"
  DATA "26F9CDF7F6E1D57A535FCD77F73806AF9257CD77F7D1C9E57D826F7EB9281CEE20202726F93AF4F605200177AE2002CB"
  DATA "4826FEC466F70430DF18047D32ECF6E1E53EEC804D6F26F67137E1C9CD37F77EFE23281ED620477DDDBE0D2002CBF0DD"
  DATA "BE152002CBF826FA78BE77E5C4D6F7E126FE2D20DAC9454FC50707FE043804E6031802C6042113AE1100004BCD09F8C1"
  DATA "79E63FD610D821D40111F60319D60630FBC606EB210D000E02E5DD6E1DDD661E19110D00D60138031918F9EBCD50F8E1"
  DATA "7C3239F87DF5C578CDB02247040E01CB0910FC060D1A131F9F00A1AE77CB0930012C10F121410019EBC104F13D20D6C9"
  DATA "79D62F4F784779C6144F78D61530F63EE6C60E10FC414FC9DD2A0B5C21F0F6CDA7F8505923CDA7F8E57BB9280E9FF601"
  DATA "ED44835F14CDC7F81518107AB828119FF601ED4482571CCDC7F81DCDC7F818D9E1DD350420CCC9460E09CD50F878FE09"
  DATA "30020609FEAD380206AD79FEFEC80E00FEF4C8C6064FC9C54B7ACDB02247043E010F10FDAE77C1C9"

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
  LET z=USR 63044: POKE 23561,35: POKE 23562,5: BORDER 7: PAPER 7: INK 0: BRIGHT 0: CLS
