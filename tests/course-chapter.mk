# A chapter's targets for instructors and contributors. README.md beside this file lists them.
.PHONY: lab-example dist autograder test-exercises figures peers tidy

PEERS := $(wildcard $(TESTS)/peers.c)
programs: $(if $(PEERS),$(HERE)/peers)
$(HERE)/peers: $(call objects,$(PEERS) tests/tools/peers/compare.c) $(HARNESS)

lab-example: $(HERE)/runner
	@$< --example

dist: lab-example
	@sh ../tests/tools/dist.sh $(OUT) $(CHAPTER)

autograder: lab-example
	@sh ../tests/tools/gradescope/pack.sh $(OUT) $(CHAPTER)

test-exercises: test-programs $(HERE)/runner $(CHECKER) simulator
	@sh ../tests/run.sh $(OUT) $(CHAPTER)/exercises $(CHAPTER)/lab

figures: demo-programs
	@sh ../tests/tools/figures/ladders.sh ../$(CHAPTER)
	@sh ../tests/tools/figures/pictures.sh $(OUT) ../$(CHAPTER)

peers: programs
	@$(if $(PEERS),sh ../tests/tools/peers/peers.sh $(OUT) $(CHAPTER),echo "$(CHAPTER) has no peers")

solutions = $(wildcard ../tests/solutions/$(CHAPTER)/*.$(1) ../tests/solutions/$(CHAPTER)/*/*.$(1))
tidy:
	@$(call tidy,$(SOURCES) lab/*.c $(TESTS)/*.c $(call solutions,c),$(C_OPTIONS) $(INCLUDES))
	@$(call tidy,$(filter %.cl,$(KERNELS)) exercises/*.cl lab/*.cl $(call solutions,cl),-x cl $(KERNEL_FOLDERS:%=-I%) -cl-std=CL1.2 -Xclang -cl-ext=-cl_khr_fp64 -Wall -Werror -Wno-psabi $(LINT_MACROS))
