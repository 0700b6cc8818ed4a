10 DIM s(1)
20 FOR n=1 TO 100: LET s(1)=s(1)+n: NEXT n
30 PRINT INK 1;"█"; INK 0;" SUM ";s(1)
