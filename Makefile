# Builds the programs into $(BUILD)/bin. It never installs a package: scripts/quickstart does that.

ifdef SANITIZE
BUILD ?= build/sanitize
CFLAGS ?= -O1 -g
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
endif
BUILD ?= build
CFLAGS ?= -O2 -g
WERROR ?= 1
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)

COMPILE = $(CC) -std=c11 -D_GNU_SOURCE -Ireferee -Iengines $(CPPFLAGS) $(WARNINGS) $(CFLAGS) \
	$(SANITIZERS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(SANITIZERS) -Wl,--as-needed $(LDFLAGS)
LIBS := -luv -lcjson -lmd -larchive -lcsv -lmicrohttpd -lseccomp -lm -pthread

files_in = $(sort $(shell find $(wildcard $(1)) /dev/null -type f -name '$(2)' ! -name '*.pyc'))
objects_in = $(patsubst %.c,$(BUILD)/obj/%.o,$(call files_in,$(1),*.c))
without_main = $(filter-out %/main.o,$(1))

REFEREE_OBJECTS := $(call objects_in,referee)
ENGINE_OBJECTS := $(call objects_in,engines/search engines/link4 engines/croquet)
KNIGHTS_OBJECTS := $(call objects_in,engines/knights)
EMBEDDED_FILES := $(call files_in,referee/web engines/starters,*)
REFEREE_LIBRARY := $(BUILD)/libreferee.a
ENGINE_LIBRARY := $(BUILD)/libengines.a

program_if = $(if $(wildcard $(1)/main.c),$(BUILD)/bin/$(2))
PROGRAMS := $(call program_if,referee,referee) $(call program_if,referee/sandbox,engine-warden) \
	$(call program_if,engines/link4,link4-engine) $(call program_if,engines/croquet,croquet-engine) \
	$(call program_if,engines/knights,knights)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(call objects_in,tests/unit/support)

.PHONY: all unit test clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

$(BUILD)/bin/referee: $(BUILD)/obj/referee/main.o $(REFEREE_LIBRARY)
$(BUILD)/bin/engine-warden: $(BUILD)/obj/referee/sandbox/main.o $(REFEREE_LIBRARY)
$(BUILD)/bin/link4-engine: $(BUILD)/obj/engines/link4/main.o $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
$(BUILD)/bin/croquet-engine: $(BUILD)/obj/engines/croquet/main.o $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
$(BUILD)/bin/knights: $(KNIGHTS_OBJECTS) $(REFEREE_LIBRARY)

$(PROGRAMS):
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ $(LIBS)

$(REFEREE_LIBRARY): $(call without_main,$(REFEREE_OBJECTS)) $(BUILD)/obj/embedded_files.o
$(ENGINE_LIBRARY): $(call without_main,$(ENGINE_OBJECTS))
$(REFEREE_LIBRARY) $(ENGINE_LIBRARY):
	@rm -f $@
	@$(AR) qcs $@ $^

ifndef SANITIZE
$(BUILD)/obj/engines/link4/solver/%.o: CFLAGS += -O3
endif

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/embedded_files.c: scripts/embed $(EMBEDDED_FILES)
	@mkdir -p $(@D)
	@scripts/embed $(EMBEDDED_FILES) > $@

$(BUILD)/obj/embedded_files.o: $(BUILD)/embedded_files.c
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_SUPPORT) $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $^ -lcmocka $(LIBS)

unit: $(UNIT_TESTS)
	@set -e; for test in $^; do $$test; done

test: all unit
	REFEREE_BUILD=$(BUILD) /usr/bin/python3 -m pytest -q -m 'not slow' tests/e2e

clean:
	rm -rf $(BUILD)

-include $(call files_in,$(BUILD)/obj,*.d)
