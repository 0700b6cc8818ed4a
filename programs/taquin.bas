# Put the letters A to O in alphabetical order.
# Keys: the arrows (or 5 to 8) slide a tile into the gap.
#
# All of it is BASIC. b$ is the board, read row by row, with a space for the gap.
# BASIC searches for a line from the top, so the parts that must be quick come first.

  RANDOMIZE: GO TO @setup

# ---- Draws the tile at place p: green if that is its home, and yellow if not.
@tile:
  LET t=CODE b$(p)-64: LET e=5*t: LET s=e-4: LET y=y(p): LET x=x(p)
  PRINT PAPER 6-2*(t=p); INK 0;AT y,x;c$(s TO e);AT y+1,x;d$(s TO e);AT y+2,x;e$(s TO e);\
    AT y+3,x;f$(s TO e);AT y+4,x;g$(s TO e)
  RETURN

# ---- Waits for a key. The ROM keeps the last one at 23560, and q$ queues those that are pressed during a move.
# The POKEs before PAUSE put off the repeat of a key that is held.
@key:
  IF PEEK 23560 THEN LET q$=q$+CHR$ PEEK 23560: POKE 23560,0
  IF q$="" THEN POKE 23554,0: POKE 23558,0: PAUSE 0: GO TO @key
  LET key=CODE q$: LET q$=q$(2 TO ): RETURN

# ---- The game. A tile comes from the side of the gap that the arrow points away from.
@play:
  GO SUB @key: LET p=gap
  IF key>52 AND key<57 THEN LET key=7+VAL "1342"(key-52)
  IF key=8 THEN LET gap=p+(x(p)<16)
  IF key=9 THEN LET gap=p-(x(p)>1)
  IF key=10 THEN LET gap=p-4*(p>4)
  IF key=11 THEN LET gap=p+4*(p<13)
  IF gap=p THEN GO TO @play
  IF PEEK 23560 THEN LET q$=q$+CHR$ PEEK 23560: POKE 23560,0
  LET b$(p)=b$(gap): LET b$(gap)=" ": LET moves=moves+1: PRINT h$(gap)
  IF PEEK 23560 THEN LET q$=q$+CHR$ PEEK 23560: POKE 23560,0
  GO SUB @tile
  IF PEEK 23560 THEN LET q$=q$+CHR$ PEEK 23560: POKE 23560,0
  PRINT AT 15,29;moves;: BEEP .01,t
  IF b$<>w$ THEN GO TO @play

# ---- The win.
  PRINT AT 18,23; PAPER 2; INK 6;" BRAVO ";#1;AT 1,7;"Play again?  Y / N";
  FOR i=1 TO 6: BEEP .05,CODE "AEHMHM"(i)-53: NEXT i
@ask:
  GO SUB @key
  IF key=CODE "n" OR key=CODE "N" THEN GO TO @end
  IF key<>CODE "y" AND key<>CODE "Y" THEN GO TO @ask

# ---- Deals. With the gap in its corner, a board can be solved if an even number of swaps made it.
@deal:
  LET b$=w$: LET odd=0
  FOR i=15 TO 2 STEP -1
    LET p=INT (RND*i)+1
    IF p<>i THEN GO SUB @swap
  NEXT i
  IF odd THEN LET i=1: LET p=2: GO SUB @swap
  IF b$=w$ THEN GO TO @deal

  CLS
  INK 5: PLOT 3,7: DRAW 0,165: DRAW 165,0: DRAW 0,-165: DRAW -165,0: INK 7
  PRINT AT 1,23; PAPER 1;"        ";AT 2,23;" TAQUIN ";AT 3,23;"        "
  PRINT INK 5;AT 6,23;"Put the";AT 7,23;"letters";AT 8,23;"in order";AT 9,23;"with the";AT 10,23;"arrows."
  FOR p=1 TO 15: GO SUB @tile: NEXT p
  LET gap=16: LET moves=0
  LET q$="": POKE 23560,0: PRINT AT 15,22;"Moves: 0"
  GO TO @play

@swap:
  LET t$=b$(i): LET b$(i)=b$(p): LET b$(p)=t$: LET odd=NOT odd
  RETURN

# ---- Once only. BASIC finds its oldest variables soonest, so the busiest are made first.
@setup:
  LET p=0: LET y=0: LET x=0: LET s=0: LET e=0: LET t=0: LET key=0: LET gap=0
  BORDER 0: PAPER 0: INK 7: BRIGHT 1: CLS
  DIM y(16): DIM x(16): DIM b$(16): DIM h$(16,40)
  RESTORE @faces: READ c$,d$,e$,f$,g$
  LET w$="ABCDEFGHIJKLMNO "
  # h$(p) blanks place p: five times over, an AT code and five spaces.
  FOR y=1 TO 16 STEP 5: FOR x=1 TO 16 STEP 5
    LET p=p+1: LET y(p)=y: LET x(p)=x: LET t$=""
    FOR i=y TO y+4: LET t$=t$+CHR$ 22+CHR$ i+CHR$ x+"     ": NEXT i
    LET h$(p)=t$
  NEXT x: NEXT y
  # Seeds that are close give RNDs that keep in step. Stirring the seed with bytes of the ROM breaks that up.
  FOR i=1 TO 3: LET t=RND: POKE 23670,PEEK 23670-PEEK (4000+PEEK 23671): NEXT i: LET t=RND
  GO TO @deal

@faces:
  DATA "A   ▐B   ▐C   ▐D   ▐E   ▐F   ▐G   ▐H   ▐I   ▐J   ▐K   ▐L   ▐M   ▐N   ▐O   ▐"
  DATA " ▞▀▖▐ ▛▀▖▐ ▞▀▘▐ ▛▀▖▐ ▛▀▘▐ ▛▀▘▐ ▞▀▘▐ ▌ ▌▐ ▝▛ ▐  ▜▘▐ ▌▗▘▐ ▌  ▐ ▙▗▌▐ ▙ ▌▐ ▞▀▖▐"
  DATA " ▛▀▌▐ ▛▀▖▐ ▌  ▐ ▌ ▌▐ ▛▀ ▐ ▛▀ ▐ ▌▝▌▐ ▛▀▌▐  ▌ ▐ ▖▐ ▐ ▛▚ ▐ ▌  ▐ ▌▘▌▐ ▌▚▌▐ ▌ ▌▐"
  DATA " ▘ ▘▐ ▀▀ ▐ ▝▀▘▐ ▀▀ ▐ ▀▀▘▐ ▘  ▐ ▝▀ ▐ ▘ ▘▐ ▝▀ ▐ ▝▘ ▐ ▘ ▘▐ ▀▀▘▐ ▘ ▘▐ ▘ ▘▐ ▝▀ ▐"
  DATA "▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟▄▄▄▄▟"

@end:
  BORDER 7: PAPER 7: INK 0: BRIGHT 0: CLS
