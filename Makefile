# Each chapter builds and tests by itself (see common/chapter.mk). This file runs those present.
ROOT := .
include common/config.mk

CHAPTERS := $(wildcard ch01_filters ch02_histogram ch03_fractal ch04_kth ch05_dft ch06_hyperspectral)
number = $(firstword $(subst _, ,$(1)))
NUMBERS := $(foreach chapter,$(CHAPTERS),$(call number,$(chapter)))
having = $(foreach chapter,$(CHAPTERS),$(if $(wildcard tests/$(chapter)/$(1)),$(chapter)))
in_turn = for chapter in $(CHAPTERS); do $(MAKE) -C $$chapter $(1) || exit; done

.PHONY: all test test-exhaustive check grade tune test-exercises test-grading demo figures bench sweep roofline record peers scaling clean programs \
        install uninstall dist format format-check tidy warnings sanitize oclgrind ruff fuzz \
        figures-check standalone test-devices test-install test-formats test-layers \
        test-portable test-lessons \
        $(NUMBERS) $(NUMBERS:%=test-%) $(NUMBERS:%=programs-%) $(NUMBERS:%=tidy-%)
all: $(NUMBERS)

# ch04 comes before the other targets of its folder, so that two makes never build one file.
$(NUMBERS): | $(AFTER_SETUP)
	@$(MAKE) -C $(filter $@_%,$(CHAPTERS))
$(NUMBERS:%=programs-%): programs-%: %
	@$(MAKE) -C $(filter $*_%,$(CHAPTERS)) programs
$(NUMBERS:%=test-%): test-%: programs-%
	@sh tests/run.sh $(OUT) $(filter $*_%,$(CHAPTERS))
programs: $(NUMBERS:%=programs-%) $(OUT)/common/test $(CHECKER)

COMMON_TEST := $(wildcard tests/common/test*.c) $(TEST_SOURCES) $(COMMON_SOURCES)
$(OUT)/common/test: $(COMMON_TEST) $(wildcard common/*.h common/tool/*.h tests/common/*.h tests/lib/*.h) | $(NUMBERS)
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(TEST_OPTIONS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(COMMON_TEST) -o $@ $(LIBRARIES) -ldl $(LDLIBS)

test-exhaustive: export EXHAUSTIVE := yes
test test-exhaustive: programs
	@sh tests/run.sh $(OUT) common $(CHAPTERS)

check grade tune: programs
	@$(CHECKER) $@ $(OUT) $(CHAPTERS)

test-exercises: programs
	@sh tests/run.sh $(OUT) $(CHAPTERS:%=%/exercises) $(CHAPTERS:%=%/lab) $(if $(filter ch01,$(NUMBERS)),grading)

test-grading: programs
	@sh tests/run.sh $(OUT) feedback class gradescope

demo: $(NUMBERS:%=programs-%)
	@sh tests/tools/demo/demo.sh $(OUT) $(CHAPTERS)

figures: $(NUMBERS:%=programs-%)
	@sh tests/tools/figures/ladders.sh $(CHAPTERS)
	@sh tests/tools/figures/pictures.sh $(OUT) $(CHAPTERS)
ifneq ($(word 6,$(CHAPTERS)),) # the README's headlines need every chapter
	@sh tests/tools/figures/pages.sh tests/tools/figures README.md >$(OUT)/README.md
	@cp $(OUT)/README.md README.md
endif

bench sweep: $(NUMBERS:%=programs-%)
	+@$(call in_turn,$@)
	@awk 'NR == 1 || FNR > 1' $(CHAPTERS:%=$(OUT)/%/$@.csv) >$(OUT)/$@.csv
	@echo "CSV of all chapters: $(BUILD)/$@.csv"

roofline: $(NUMBERS:%=programs-%)
	@sh tests/tools/roofline/roofline.sh $(OUT) $(OUT)/roofline.svg $(CHAPTERS)

record: programs
	+@sh tests/tools/figures/record.sh $(OUT) $(CHAPTERS)

peers: $(NUMBERS:%=programs-%)
	@sh tests/tools/peers/peers.sh $(OUT) $(call having,peers.c)

scaling: $(NUMBERS:%=programs-%)
	@sh tests/tools/bench/scaling.sh $(OUT) $(CHAPTERS)

install: | $(filter all setup,$(MAKECMDGOALS))
install uninstall:
	+@$(call in_turn,$@)

dist:
	@sh common/scripts/dist.sh $(OUT)

clean:
	rm -rf $(OUT)

# The checks below need more tools: see tests/README.md.
SOURCES = $(shell find common tests $(CHAPTERS) -name '*.[ch]' -o -name '*.cl' -o -name '*.cpp' -o -name '*.cu')
format:
	@clang-format -i $(SOURCES)
format-check:
	@clang-format --dry-run --Werror $(SOURCES)

tidy: $(NUMBERS:%=tidy-%)
	@$(call tidy,$(COMMON_TEST) tests/common/fuzz.c tests/checks/*/*.c,$(C_OPTIONS) $(TEST_OPTIONS))
	@$(call tidy,$(addprefix tests/tools/,checker/*.c lab/*.c bench/*.c demo/*.c roofline/*.c peers/race.c),$(C_OPTIONS) $(TEST_OPTIONS))
	shellcheck -x .ci/run tests/tools/gradescope/run_autograder $(shell find common tests -name '*.sh')
$(NUMBERS:%=tidy-%): tidy-%:
	@$(MAKE) -C $(filter $*_%,$(CHAPTERS)) tidy

ruff:
	ruff format --check tests
	ruff check tests

warnings:
	@$(MAKE) programs BUILD=$(BUILD)/gcc CC=gcc CFLAGS='-O2 -Werror'
	@$(MAKE) programs BUILD=$(BUILD)/clang CC=clang CFLAGS='-O2 -Werror'

sanitize:
	@$(MAKE) test-exhaustive BUILD=$(BUILD)/sanitize \
	    CFLAGS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'

oclgrind: programs
	@sh tests/checks/oclgrind.sh --expect-race $(OUT)/common/test --planted-race
	+@$(call in_turn,oclgrind)

figures-check: programs
	@sh tests/run.sh $(OUT) figures

fuzz:
	@sh tests/checks/fuzz/fuzz.sh $(OUT) common $(call having,fuzz.c)

$(OUT)/common/pose.so: tests/checks/devices/pose.c tests/lib/driver.h
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(TEST_OPTIONS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -shared -fPIC $< -o $@ -ldl

test-devices: programs $(OUT)/common/pose.so
	@sh tests/run.sh $(OUT) devices/devices

test-layers: programs
	@sh tests/run.sh $(OUT) layers

test-lessons: programs
	@sh tests/run.sh $(OUT) lessons

test-portable: programs
	@sh tests/run.sh $(OUT) portable

test-formats: programs
	@sh tests/run.sh $(OUT) formats

test-install:
	@mkdir -p $(OUT)
	@sh tests/run.sh $(OUT) install

standalone:
	@sh tests/checks/standalone.sh $(CHAPTERS)
