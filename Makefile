# Builds the programs into $(BUILD)/bin. It never installs a package: scripts/quickstart does that.
#
#   make             the programs         make install     under PREFIX and DESTDIR
#   make test        the quick tests      make uninstall
#   make full-test   all the tests        make dist        a source tarball
#   make clean                            make deb         a Debian package
#
# SANITIZE=1 builds into build/sanitize with ASan and UBSan. WERROR=1 makes warnings errors.

ifdef SANITIZE
BUILD ?= build/sanitize
CFLAGS ?= -O1 -g
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# Where a kernel places programs more widely than an older ASan expects, a PIE crashes at random.
SANITIZER_LINKING := -no-pie
endif
BUILD ?= build
CFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
# Many tests wait for a limit to pass, so there are more workers than cores.
PYTEST ?= /usr/bin/python3 -m pytest -q --numprocesses $(shell expr $$(nproc) + 2)
MARKS := not slow

COMPILE = $(CC) -std=c11 -D_GNU_SOURCE -Ireferee -Iengines $(CPPFLAGS) $(WARNINGS) $(CFLAGS) \
	$(SANITIZERS) -MMD -MP
LINK = $(CC) $(CFLAGS) $(SANITIZERS) $(SANITIZER_LINKING) -Wl,--as-needed $(LDFLAGS)
LIBS := -luv -lcjson -lmd -larchive -lcsv -lmicrohttpd -lseccomp -lutf8proc -lyaml -lm -pthread

files_in = $(sort $(shell find $(wildcard $(1)) /dev/null -type f -name '$(2)' ! -name '*.pyc'))
objects_in = $(patsubst %.c,$(BUILD)/obj/%.o,$(call files_in,$(1),*.c))
without_main = $(filter-out %/main.o,$(1))

REFEREE_OBJECTS := $(call objects_in,referee)
ENGINE_OBJECTS := $(call objects_in,engines/search engines/link4 engines/croquet engines/any_game)
KNIGHTS_OBJECTS := $(call objects_in,engines/knights)
EMBEDDED_FILES := $(call files_in,referee/site/web engines/starters engines/samples,*) \
	$(call files_in,referee/rules referee/rules_file,*.py) referee/grading/page.css
REFEREE_LIBRARY := $(BUILD)/libreferee.a
ENGINE_LIBRARY := $(BUILD)/libengines.a

PROGRAMS := $(addprefix $(BUILD)/bin/,referee engine-warden link4-engine croquet-engine \
	rules-engine knights)
UNIT_TESTS := $(patsubst tests/unit/%.c,$(BUILD)/unit/%,$(wildcard tests/unit/test_*.c))
UNIT_SUPPORT := $(call objects_in,tests/unit/support)

.PHONY: all unit test full-test clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS)

$(BUILD)/bin/referee: $(BUILD)/obj/referee/main.o $(REFEREE_LIBRARY)
$(BUILD)/bin/engine-warden: $(BUILD)/obj/referee/warden/main.o $(REFEREE_LIBRARY)
$(BUILD)/bin/link4-engine: $(BUILD)/obj/engines/link4/main.o $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
$(BUILD)/bin/croquet-engine: $(BUILD)/obj/engines/croquet/main.o $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
$(BUILD)/bin/rules-engine: $(BUILD)/obj/engines/any_game/main.o $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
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

$(BUILD)/packages-found: scripts/packages
	@CC='$(CC)' CPPFLAGS='$(CPPFLAGS)' scripts/packages check build
	@mkdir -p $(@D)
	@touch $@

$(BUILD)/obj/%.o: %.c | $(BUILD)/packages-found
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

# The folders are here so that a removed file is noticed.
$(BUILD)/embedded_files.c: scripts/embed $(EMBEDDED_FILES) $(sort $(dir $(EMBEDDED_FILES)))
	@mkdir -p $(@D)
	@scripts/embed $(EMBEDDED_FILES) > $@

$(BUILD)/obj/embedded_files.o: $(BUILD)/embedded_files.c | $(BUILD)/packages-found
	@mkdir -p $(@D)
	$(COMPILE) -c -o $@ $<

$(BUILD)/unit/test_knights: $(call without_main,$(KNIGHTS_OBJECTS))

$(BUILD)/unit/%: $(BUILD)/obj/tests/unit/%.o $(UNIT_SUPPORT) $(ENGINE_LIBRARY) $(REFEREE_LIBRARY)
	@mkdir -p $(@D)
	$(LINK) -o $@ $(filter %.o,$^) $(filter %.a,$^) -lcmocka $(LIBS)

unit: all $(UNIT_TESTS)
	@failed=0; for test in $(UNIT_TESTS); do \
		REFEREE_BUILD=$(BUILD) $$test 2>&1 || { echo "$$test failed"; failed=1; }; \
	done; exit $$failed

test: unit
	REFEREE_BUILD=$(BUILD) $(PYTEST) -m '$(MARKS)' tests/e2e

full-test: unit
	REFEREE_BUILD=$(BUILD) $(PYTEST) tests/e2e

clean:
	rm -rf $(BUILD)

include scripts/package/package.mk tests/fuzz/fuzz.mk
-include $(call files_in,$(BUILD)/obj,*.d)
