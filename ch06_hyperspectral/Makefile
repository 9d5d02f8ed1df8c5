CHAPTER := ch06_hyperspectral
PROGRAM := hyperspectral
LINT_MACROS := -DWINDOW=5
include ../common/chapter.mk
