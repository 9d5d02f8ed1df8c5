# The top folder's targets for instructors and contributors. README.md beside this file lists them.
having = $(foreach chapter,$(CHAPTERS),$(if $(wildcard tests/$(chapter)/$(1)),$(chapter)))

.PHONY: test-exercises test-grading test-simulator estimates figures record peers scaling dist format format-check tidy ruff warnings \
        sanitize oclgrind figures-check fuzz test-devices test-layers test-lessons test-portable test-formats \
        test-install standalone $(NUMBERS:%=tidy-%)

programs test test-exhaustive: $(OUT)/common/test
COMMON_TEST := $(wildcard tests/common/test*.c) $(TEST_SOURCES) $(COMMON_SOURCES)
$(OUT)/common/test: $(COMMON_TEST) $(wildcard common/*.h common/tool/*.h tests/common/*.h tests/lib/*.h) | $(NUMBERS)
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(TEST_OPTIONS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(COMMON_TEST) -o $@ $(LIBRARIES) -ldl $(LDLIBS)

test-exercises: programs simulator
	@sh tests/run.sh $(OUT) $(CHAPTERS:%=%/exercises) $(CHAPTERS:%=%/lab) $(if $(filter ch01,$(NUMBERS)),grading)

test-grading: programs simulator
	@sh tests/run.sh $(OUT) feedback class messages sandbox gradescope

$(OUT)/holdout: $(SIMULATOR)/validate/holdout.c $(TEST_SOURCES) $(COMMON_SOURCES)
$(OUT)/probes: $(SIMULATOR)/validate/probes.c $(wildcard $(ROOT)/common/*.c)
$(OUT)/launch: $(ROOT)/tests/checks/simulate/launch.c $(wildcard $(ROOT)/common/*.c)
$(OUT)/holdout $(OUT)/probes $(OUT)/launch:
	@$(CC) $(C_OPTIONS) $(TEST_OPTIONS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $^ -o $@ $(LIBRARIES) -ldl $(LDLIBS)

test-simulator: programs simulator $(OUT)/launch
	@sh tests/run.sh $(OUT) simulate/simulate

estimates: programs simulator $(OUT)/holdout
	@sh $(SIMULATOR)/validate/estimates.sh $(OUT) $(CHAPTERS)

figures: $(NUMBERS:%=programs-%)
	@sh tests/tools/figures/ladders.sh $(CHAPTERS)
	@sh tests/tools/figures/pictures.sh $(OUT) $(CHAPTERS)
ifneq ($(word 6,$(CHAPTERS)),) # the headlines and the model's errors need every chapter
	@sh tests/tools/figures/pages.sh tests/tools/figures README.md >$(OUT)/README.md
	@cp $(OUT)/README.md README.md
	@sh tests/tools/figures/pages.sh $(SIMULATOR) $(SIMULATOR)/README.md >$(OUT)/README.md
	@cp $(OUT)/README.md $(SIMULATOR)/README.md
endif

record: programs
	+@sh tests/tools/figures/record.sh $(OUT) $(CHAPTERS)

peers: $(NUMBERS:%=programs-%)
	@sh tests/tools/peers/peers.sh $(OUT) $(call having,peers.c)

scaling: $(NUMBERS:%=programs-%)
	@sh tests/tools/bench/scaling.sh $(OUT) $(CHAPTERS)

dist:
	+@$(call in_turn,lab-example)
	@sh tests/tools/dist.sh $(OUT)

# The checks below need more tools.
SOURCES = $(shell find common tests $(CHAPTERS) -type f \( -name '*.[ch]' -o -name '*.hpp' -o -name '*.cl' -o -name '*.cpp' -o -name '*.cu' \))
format:
	@clang-format -i $(SOURCES)
format-check:
	@clang-format --dry-run --Werror $(SOURCES)

tidy: $(NUMBERS:%=tidy-%)
	@$(call tidy,$(COMMON_TEST) tests/common/fuzz.c tests/checks/*/*.c,$(C_OPTIONS) $(TEST_OPTIONS))
	@$(call tidy,$(addprefix tests/tools/,checker/*.c lab/*.c bench/*.c demo/*.c roofline/*.c peers/compare.c simulate/*.c simulate/validate/*.c),$(C_OPTIONS) $(TEST_OPTIONS))
	@$(call tidy,$(SIMULATOR)/*.cpp,$(PLUGIN_OPTIONS))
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
