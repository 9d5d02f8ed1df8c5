CHAPTER := ch06_hyperspectral
PROGRAM := hyperspectral
LINT_MACROS := -DWINDOW=5 -DGROUP_WIDTH=16 -DGROUP_HEIGHT=8 -DITEM_WIDTH=16 -DITEM_HEIGHT=4 \
               -DHAS_MMA=0 -DMATERIALS=5
include ../common/chapter.mk
