% Three cells a side, with one wall east of the top left cell and one above the bottom right.
#const side=3.
dim(1..side).
barrier(1,1,east). barrier(3,3,0,-1).
robot(red;blue).
pos(red,1,1). pos(blue,2,side).
target(red,3,2).
length(1).
