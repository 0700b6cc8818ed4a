10 REM Arithmetic, arrays, strings and printing, for ever
20 DIM h(16): LET n=0
30 FOR i=1 TO 16
40 LET h(i)=h(i)*.75+SQR (i+n)*COS (n/7)
50 LET t$=STR$ INT (h(i)*100)+"    "
60 PRINT AT i,2;i;TAB 8;t$( TO 6)
70 LET n=n+1: POKE 23728,n-256*INT (n/256)
80 NEXT i
90 GO TO 30
