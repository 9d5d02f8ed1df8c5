CHAPTER := ch05_dft
PROGRAM := dft
include ../common/chapter.mk
