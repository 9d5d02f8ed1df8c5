# `make simulator`. It needs a C++ compiler, and the headers of Oclgrind and of the LLVM that it uses.
SIMULATOR := $(ROOT)/tests/tools/simulate
PLUGIN := $(OUT)/simulate.so
MODEL_SOURCES := $(addprefix $(SIMULATOR)/,causes.c gather.c model.c picture.c report.c request.c start.c)
LLVM_CONFIG ?= llvm-config-$(shell sh $(ROOT)/common/scripts/oclgrind_llvm.sh)
PLUGIN_OPTIONS = -std=c++17 -fno-rtti -Wall -isystem $(shell $(LLVM_CONFIG) --includedir)
HAS_SIMULATOR := $(shell sh $(ROOT)/common/scripts/oclgrind_llvm.sh --ready)

.PHONY: simulator
simulator: $(OUT)/simulate $(PLUGIN)
$(OUT)/simulate: $(SIMULATOR)/main.c $(MODEL_SOURCES) $(wildcard $(SIMULATOR)/*.h) $(addprefix $(ROOT)/common/,base.c raw.c tool/paths.c)
	@mkdir -p $(@D)
	@$(CC) $(C_OPTIONS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $(filter %.c,$^) -o $@ -lm $(LDLIBS)

# Oclgrind loads the plugin into any program, so it is built without the sanitizers of CFLAGS.
PLUGIN_OBJECTS := $(patsubst $(SIMULATOR)/%,$(OUT)/plugin/%.o,$(wildcard $(SIMULATOR)/*.cpp) $(SIMULATOR)/request.c $(SIMULATOR)/launch.c)
$(PLUGIN): $(PLUGIN_OBJECTS)
	@echo "  link  $(subst ../,,$@)" >&2
	@$(CXX) -shared $^ -o $@ -ldl -loclgrind $(shell $(LLVM_CONFIG) --ldflags --libs)
$(OUT)/plugin/%.cpp.o: $(SIMULATOR)/%.cpp $(wildcard $(SIMULATOR)/*.hpp) $(SIMULATOR)/counts.h | has-simulator
	@$(CXX) $(PLUGIN_OPTIONS) -O2 $(filter -Werror,$(CFLAGS)) -fPIC -c $< -o $@
$(OUT)/plugin/%.c.o: $(SIMULATOR)/%.c $(SIMULATOR)/counts.h | has-simulator
	@$(CC) $(C_OPTIONS) $(TEST_OPTIONS) -O2 -fPIC -c $< -o $@

.PHONY: has-simulator
has-simulator: | $(AFTER_SETUP)
	@sh $(ROOT)/common/scripts/oclgrind_llvm.sh --ready >/dev/null || \
	    { echo "The GPU model needs Oclgrind and its headers. Run: make setup EXTRAS=oclgrind" >&2; exit 1; }
	@mkdir -p $(OUT)/plugin
