# The rules of every chapter. Its Makefile first sets CHAPTER, PROGRAM and, for `make tidy`, the
# LINT_MACROS that its host would give a kernel.
ROOT := ..
include $(ROOT)/common/config.mk

# A chapter compiles all that it needs in a folder of its own, so chapters can build side by side.
HERE := $(OUT)/$(CHAPTER)
objects = $(patsubst %.c,$(HERE)/%.o,$(subst ../,,$(1)))
KERNEL_FOLDERS := kernels kernels/include advanced/kernels advanced/kernels/include
KERNELS := $(sort $(wildcard $(KERNEL_FOLDERS:=/*.cl) $(KERNEL_FOLDERS:=/*.h)))
SOURCES := $(wildcard *.c ladder/*.c advanced/*.c tool/*.c)
TESTS := ../tests/$(CHAPTER)
COMMON := $(call objects,$(COMMON_SOURCES)) $(HERE)/kernels.o
ALL_STEPS := $(call objects,$(filter-out first.c host.c tool/main.c,$(SOURCES))) $(COMMON)
HARNESS := $(call objects,$(TEST_SOURCES)) $(ALL_STEPS)

.PHONY: all run programs test test-exhaustive test-programs check simulate grade tune oclgrind demo demo-programs \
        bench sweep roofline install uninstall clean always
all: $(OUT)/$(PROGRAM)
test-programs: all $(HERE)/test $(HERE)/host
demo-programs: all $(HERE)/generate $(HERE)/bmp
programs: test-programs demo-programs $(HERE)/runner $(HERE)/bench $(HERE)/roof

$(OUT)/$(PROGRAM): $(call objects,tool/main.c) $(ALL_STEPS)
$(HERE)/host: $(call objects,host.c reference.c $(wildcard ../common/*.c))
$(HERE)/test: $(call objects,$(wildcard $(TESTS)/test*.c)) $(HARNESS)
$(HERE)/bench: $(call objects,$(TESTS)/bench.c tests/tools/bench/bench.c) $(HARNESS)
$(HERE)/roof: $(call objects,tests/tools/roofline/roof.c) $(COMMON)
$(HERE)/generate: $(call objects,tests/tools/demo/generate.c tests/lib/inputs.c) $(COMMON)
$(HERE)/bmp: $(call objects,tests/tools/demo/bmp.c) $(COMMON)
$(HERE)/runner: $(call objects,lab/reference.c $(TESTS)/lab_cases.c $(wildcard ../tests/tools/lab/*.c) $(TEST_SOURCES) $(COMMON_SOURCES))
$(HERE)/test $(HERE)/runner $(HERE)/bench $(HERE)/peers: LIBRARIES += -ldl
$(HERE)/runner: LIBRARIES += -rdynamic # a student's host is a library that calls the runner's functions
$(OUT)/$(PROGRAM) $(HERE)/host $(HERE)/runner $(HERE)/test $(HERE)/bench $(HERE)/peers $(HERE)/roof $(HERE)/generate $(HERE)/bmp:
	@echo "  link  $(subst ../,,$@)" >&2
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ -o $@ $(LIBRARIES) $(LDLIBS)

INCLUDES := -I. -Iladder -Iadvanced -Itool -Ilab $(TEST_OPTIONS)
COMPILE = $(CC) $(C_OPTIONS) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)
define compile
@mkdir -p $(@D)
@$(COMPILE) -MMD -MP -c $< -o $@
endef
$(HERE)/%.o: %.c $(HERE)/settings
	$(compile)
$(HERE)/%.o: ../%.c $(HERE)/settings
	$(compile)
$(HERE)/kernels.o: $(HERE)/kernels.c
	$(compile)
$(HERE)/kernels.c: $(KERNELS) ../common/scripts/embed.sh $(HERE)/settings
	@sh ../common/scripts/embed.sh $(KERNELS) >$@

# Changes when the compiler, its flags or the list of kernels does, and then all is built again.
# But `make install` takes the programs as they were built, with whatever flags.
SETTINGS = $(call quote,$(COMPILE) $(LDFLAGS) $(LDLIBS) $(KERNELS))
$(HERE)/settings: $(if $(filter-out install,$(or $(MAKECMDGOALS),all)),always) | $(AFTER_SETUP)
	@mkdir -p $(@D)
	@echo $(SETTINGS) | cmp -s - $@ || { sh ../common/scripts/setup.sh --check && echo $(SETTINGS) >$@; }

INSTALLED = $(call quote,$(DESTDIR)$(BINDIR)/$(PROGRAM))
install: all
	@test -d $(call quote,$(DESTDIR)$(BINDIR)) || install -d $(call quote,$(DESTDIR)$(BINDIR))
	install -m 755 $(OUT)/$(PROGRAM) $(INSTALLED)

uninstall:
	rm -f $(INSTALLED)

run: | $(AFTER_SETUP)
	$(CC) $(strip $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) -I../common) host.c reference.c ../common/*.c -o host $(OPENCL_LIBRARY) -lm
	./host

test-exhaustive: export EXHAUSTIVE := yes
test test-exhaustive: test-programs
	@sh ../tests/run.sh $(OUT) $(CHAPTER)

simulate: simulator
check simulate grade tune: $(CHECKER) $(if $(HAS_SIMULATOR),$(PLUGIN)) $(if $(LAB)$(LABS),$(HERE)/runner,test-programs)
	@$(CHECKER) $@ $(OUT) ../$(CHAPTER)

oclgrind: $(HERE)/test
	@sh ../tests/checks/oclgrind.sh $(HERE)/test --small

demo: demo-programs
	@sh ../tests/tools/demo/demo.sh $(OUT) $(CHAPTER)

bench: $(HERE)/bench
	@$(HERE)/bench $(HERE)/bench.csv
	@echo "CSV: $(BUILD)/$(CHAPTER)/bench.csv"

sweep: $(HERE)/bench
	@$(HERE)/bench $(HERE)/sweep.csv --sweep
	@echo "CSV: $(BUILD)/$(CHAPTER)/sweep.csv"

roofline: $(HERE)/bench $(HERE)/roof
	@sh ../tests/tools/roofline/roofline.sh $(OUT) $(HERE)/roofline.svg $(CHAPTER)

clean:
	rm -rf $(HERE) $(OUT)/$(PROGRAM) host

# A hand-out does not have the targets for instructors and contributors.
-include ../tests/course-chapter.mk
-include $(wildcard $(HERE)/*.d $(HERE)/*/*.d $(HERE)/*/*/*.d $(HERE)/*/*/*/*.d)
