Title: Flag
#d
   0:.   #ffffff
   1:#   #000000
   r:r   #cc0000
: rows
1 2r
1
: columns
2
1r
1r
: end
