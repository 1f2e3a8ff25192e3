# The fuzz targets. scripts/fuzz builds them with clang, in a folder of their own.

FUZZERS := $(patsubst tests/fuzz/fuzz_%.c,$(BUILD)/fuzzers/%,$(wildcard tests/fuzz/fuzz_*.c))

$(BUILD)/fuzzers/knights: $(BUILD)/obj/engines/knights/board.o

$(FUZZERS): $(BUILD)/fuzzers/%: $(BUILD)/obj/tests/fuzz/fuzz_%.o $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -fsanitize=fuzzer -o $@ $(filter %.o,$^) $(filter %.a,$^) $(LIBS)
