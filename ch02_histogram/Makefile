CHAPTER := ch02_histogram
PROGRAM := histogram
LINT_MACROS := -DLEVELS=256 -DGROUP=256 -DLOCAL_BINS=8192
include ../common/chapter.mk
