# Each chapter builds and tests by itself (see common/chapter.mk). This file runs those present.
ROOT := .
include common/config.mk

CHAPTERS := $(wildcard ch01_filters ch02_histogram ch03_fractal ch04_kth ch05_dft ch06_hyperspectral)
number = $(firstword $(subst _, ,$(1)))
NUMBERS := $(foreach chapter,$(CHAPTERS),$(call number,$(chapter)))
in_turn = for chapter in $(CHAPTERS); do $(MAKE) -C $$chapter $(1) || exit; done

.PHONY: all programs test test-exhaustive check simulate grade tune demo bench sweep roofline install uninstall clean \
        $(NUMBERS) $(NUMBERS:%=test-%) $(NUMBERS:%=programs-%)
all: $(NUMBERS)

# ch04 comes before the other targets of its folder, so that two makes never build one file.
$(NUMBERS): | $(AFTER_SETUP)
	@$(MAKE) -C $(filter $@_%,$(CHAPTERS))
$(NUMBERS:%=programs-%): programs-%: %
	@$(MAKE) -C $(filter $*_%,$(CHAPTERS)) programs
$(NUMBERS:%=test-%): test-%: programs-%
	@sh tests/run.sh $(OUT) $(filter $*_%,$(CHAPTERS))
programs: $(NUMBERS:%=programs-%) $(CHECKER) $(if $(HAS_SIMULATOR),simulator)

test-exhaustive: export EXHAUSTIVE := yes
test test-exhaustive: $(NUMBERS:%=programs-%)
	@sh tests/run.sh $(OUT) $(if $(wildcard tests/common),common) $(CHAPTERS)

simulate: simulator
check simulate grade tune: programs
	@$(CHECKER) $@ $(OUT) $(CHAPTERS)

demo: $(NUMBERS:%=programs-%)
	@sh tests/tools/demo/demo.sh $(OUT) $(CHAPTERS)

bench sweep: $(NUMBERS:%=programs-%)
	+@$(call in_turn,$@)
	@awk 'NR == 1 || FNR > 1' $(CHAPTERS:%=$(OUT)/%/$@.csv) >$(OUT)/$@.csv
	@echo "CSV of all chapters: $(BUILD)/$@.csv"

roofline: $(NUMBERS:%=programs-%)
	@sh tests/tools/roofline/roofline.sh $(OUT) $(OUT)/roofline.svg $(CHAPTERS)

install: | $(filter all setup,$(MAKECMDGOALS))
install uninstall:
	+@$(call in_turn,$@)

clean:
	rm -rf $(OUT)

# A hand-out does not have the targets for instructors and contributors.
-include tests/course.mk
