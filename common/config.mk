# Settings for the top Makefile and for every chapter. ROOT is the way to the top folder.

# The folder for all that is made, from the top folder.
BUILD ?= build
ifneq ($(words $(BUILD)),1)
$(error BUILD must be one word, without spaces; a relative path or a link will do)
endif
CFLAGS ?= -O2 -g
# `make install` puts the programs in $(DESTDIR)$(BINDIR).
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
# A folder of real files for the tests, from the folder where make was started.
DATA ?=
ifneq ($(DATA),)
override DATA := $(shell cd "$(DATA)" 2>/dev/null && pwd || echo "$(DATA)")
endif
export CC CPPFLAGS CFLAGS LDFLAGS LDLIBS DATA CPU_CSV GPU_CSV

OUT := $(if $(filter /%,$(BUILD)),,$(ROOT)/)$(BUILD)
WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers
C_OPTIONS := -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -I$(ROOT)/common \
             -I$(ROOT)/common/tool $(WARNINGS)
# Apple's OpenCL is a framework, which it has deprecated, and its iconv is a library of its own.
SYSTEM := $(shell uname -s)
ifeq ($(SYSTEM),Darwin)
C_OPTIONS += -DCL_SILENCE_DEPRECATION
OPENCL_LIBRARY := -framework OpenCL
LIBRARIES := $(OPENCL_LIBRARY) -liconv -lm
else
OPENCL_LIBRARY := -lOpenCL
LIBRARIES := $(OPENCL_LIBRARY) -lm -pthread
endif
export SYSTEM OPENCL_LIBRARY EXTRAS
COMMON_SOURCES := $(wildcard $(ROOT)/common/*.c $(ROOT)/common/tool/*.c)
TEST_SOURCES := $(wildcard $(ROOT)/tests/lib/*.c)
TEST_OPTIONS := $(addprefix -I$(ROOT)/tests/,lib tools/simulate tools/lab tools/bench tools/peers checks/fuzz)
# $(call quote,TEXT) is one word of a shell.
quote = '$(subst ','\'',$(1))'
# $(call tidy,FILES,OPTIONS). One file a run, since the analyzer misreads va_start in a second.
tidy = status=0; for file in $(1); do \
           found=$$(clang-tidy --quiet $$file -- $(2) 2>&1) || { echo "$$found"; status=1; }; \
       done; exit $$status
MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.DEFAULT_GOAL := all

# What builds waits for this, so that `make -j setup test` installs first.
AFTER_SETUP := $(filter setup,$(MAKECMDGOALS))
include $(ROOT)/tests/tools/simulate/simulate.mk

# The checker reads its settings from the environment. A $ in a file's name is only a character.
CHECKER := $(OUT)/checker
$(foreach name,KERNEL DIR LAB LABS RESULTS POINTS EXERCISE CSV,$(eval override $(name) := $$(value $(name))))
GRADES ?= $(OUT)$(if $(CHAPTER),/$(CHAPTER))/grades.csv
# Some shells keep the user's group in GROUP, so that counts only on make's command line.
GROUP_SIZE := $(if $(filter command,$(origin GROUP)),$(GROUP))
export KERNEL DIR LAB LABS RESULTS POINTS EXERCISE STEP KIND GROUP_SIZE CASE TIMEOUT OCLGRIND GRADES CLOCK SANDBOX CSV SHOW
$(CHECKER): $(wildcard $(addprefix $(ROOT)/,tests/tools/checker/*.[ch] tests/lib/*.h tests/lib/no_kernels.c common/*.h common/tool/*.h tests/tools/simulate/*.h)) \
            $(MODEL_SOURCES) $(COMMON_SOURCES) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(TEST_OPTIONS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) -o $@ $(LIBRARIES) $(LDLIBS)

.PHONY: setup
setup:
	@sh $(ROOT)/common/scripts/setup.sh
