CHAPTER := ch01_filters
PROGRAM := filters
APART := first.c
LINT_MACROS := -DPIXEL_BITS=8 -DITEM_WIDTH=16 -DITEM_HEIGHT=8 -DGROUP_WIDTH=32 -DGROUP_HEIGHT=8
include ../common/chapter.mk
