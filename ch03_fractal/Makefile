CHAPTER := ch03_fractal
PROGRAM := fractal
LINT_MACROS := -DPIXEL=uchar -DPIXEL_BITS=8 -DDARK=0 -DBLOCK=16 -DGROUP=128
include ../common/chapter.mk
