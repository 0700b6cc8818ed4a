10 PRINT "Steady  FLASH   BRIGHT  Both"
20 FOR i=0 TO 7: FOR k=0 TO 3: LET b=INT (k/2)
30 PRINT AT 2+2*i,8*k; PAPER i; INK 7-i; BRIGHT b; FLASH k-2*b;7-i;" on ";i
40 NEXT k: NEXT i
50 PAUSE 0
