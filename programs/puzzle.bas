10 REM Slide the numbered tiles into order. Keys: the arrows slide a tile into the gap.
20 GO TO 180: REM b$ is the board, 8 cells to a row, with "#" for walls and letters for tiles; the gap is at g
30 FOR i=1 TO s
40 LET d=d(RND*4+.5)
50 LET t=g+d: IF b$(t)="#" THEN LET t=g-d
60 IF t=p THEN LET d=8/d: GO TO 50: REM turn, rather than undo the last move
70 LET b$(g)=b$(t): LET p=g: LET g=t: IF i>j THEN PRINT AT 21,19;INT (100*j/s+.5);"%": LET j=j+s/5
80 NEXT i: LET b$(g)=" ": IF b$=w$ THEN LET j=1e9: GO TO 40
90 PRINT AT 10,9;TAB 23;AT 21,19;"100%": LET y=o: FOR j=8 TO 8*m STEP 8: LET x=l: FOR i=j+1 TO j+n: LET t=CODE b$(i)-64: IF t>0 THEN GO SUB 170
100 LET x=x+5: NEXT i: LET y=y+5: NEXT j: LET y=INT (g/8): LET x=l+5*(g-8*y-1): LET y=o+5*y-5: LET v=0: LET q$="": POKE 23560,0: PRINT AT 21,9;TAB 23;AT 21,12;"Moves: 0"
110 IF PEEK 23560 THEN LET q$=q$+CHR$ PEEK 23560: POKE 23560,0: REM q$ queues the ROM's last key
120 IF q$="" THEN POKE 23554,0: POKE 23558,0: PAUSE 0: GO TO 110: REM the POKEs put off its repeat
130 LET i=CODE q$: LET q$=q$(2 TO ): LET d=(i=8)-(i=9): LET i=(i=11)-(i=10): LET p=g+d+8*i: LET t=CODE b$(p)-64: IF t<0 THEN GO TO 110
140 GO SUB 170: IF PEEK 23560 THEN LET q$=q$+CHR$ PEEK 23560: POKE 23560,0
150 LET x=x+5*d: LET y=y+5*i: PRINT AT y,x;"     ";AT y+1,x;"     ";AT y+2,x;"     ";AT y+3,x;"     ";AT y+4,x;"     ";AT 21,19;v+1: LET b$(g)=b$(p): LET b$(p)=" ": LET g=p: LET v=v+1: BEEP .01,12: IF b$<>w$ THEN GO TO 110
160 POKE 23554,0: POKE 23558,0: PAUSE 1: PRINT AT 21,23; PAPER 6; INK 0;" SOLVED ";#1;AT 1,2;"Press any key for a new game": FOR i=1 TO 4: BEEP .05,CODE "AEHM"(i)-53: NEXT i: PAUSE 0: GO TO 200
170 PRINT PAPER CODE c$(t)-48; INK 0;AT y,x;"    ▐";AT y+1,x;"    ▐";AT y+2,x;" ";n$(t+t-1 TO t+t);" ▐";AT y+3,x;"    ▐";AT y+4,x;"▄▄▄▄▟": RETURN
180 LET g=0: LET t=0: LET d=0: LET p=0: LET i=0: LET y=0: LET x=0: DIM b$(48): DIM d(4): LET j=0: LET m=4: LET n=4: LET s=72: RANDOMIZE: IF m<>3 AND m<>4 OR n<3 OR n>6 OR n<>INT n THEN PRINT "M must be 3 or 4, and N 3 to 6": STOP: REM m rows, n columns, s shuffle moves; the busiest variables come first, as BASIC finds those soonest
190 LET d(1)=1: LET d(2)=-1: LET d(3)=-8: LET d(4)=8: LET n$=" 1 2 3 4 5 6 7 8 9101112131415161718192021222324": LET c$="": LET w$="########": FOR i=1 TO m: LET c$=c$+"545454545"(i TO i+n-1): LET w$=w$+"ABCDEFGHIJKLMNOPQRSTUVWX"(i*n-n+1 TO i*n)+"#####"( TO 8-n): NEXT i: LET w$=w$+"################"( TO 40-8*m): LET w$(8*m+n)=" ": LET o=INT (11-2.5*m): LET l=INT (16.5-2.5*n): BORDER 0: PAPER 0: INK 7: BRIGHT 1
200 CLS: PRINT AT 10,9;"SLIDING PUZZLE";AT 21,9;"Shuffling 0%";#1;AT 1,3;"The arrows slide the tiles": LET b$=w$: LET g=8*m+n: LET p=0: LET s=s+(1-s AND s<1): LET j=s/5: GO TO 30
