ACLOCAL_AMFLAGS = -I build-aux

AM_CFLAGS = -std=c11 -Wall -Wextra -Wconversion

lib_LTLIBRARIES = libccstate.la
libccstate_la_SOURCES =
libccstate_la_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/lib
libccstate_la_CFLAGS = $(AM_CFLAGS) $(COMPACT_CFLAGS) -fvisibility=hidden
libccstate_la_LDFLAGS = -version-info 2:0:1 -no-undefined
if HAVE_VERSION_SCRIPT
libccstate_la_LDFLAGS += -Wl,--version-script=$(srcdir)/lib/ccstate.map
else
libccstate_la_LDFLAGS += -export-symbols-regex '^ccs_[a-z]'
endif
EXTRA_libccstate_la_DEPENDENCIES = lib/ccstate.map

apidir = $(includedir)/ccstate
api_HEADERS =
pkgconfig_DATA = ccstate.pc
dist_man_MANS =
dist_doc_DATA = README.md CHANGELOG.md LICENSE docs/architecture.md docs/testing.md docs/speed.md

if BUILD_COMMAND
bin_PROGRAMS = ccstate
endif
ccstate_SOURCES =
ccstate_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/cli -D_XOPEN_SOURCE=700 \
	-DCLANG_RESOURCE_DIR='"$(CLANG_RESOURCE_DIR)"' $(CLANG_CFLAGS) $(JANSSON_CFLAGS) \
	$(GLIB_CFLAGS) $(LIBDW_CFLAGS)
# Linked statically to our own library, so that the command runs from any prefix.
ccstate_LDFLAGS = -static
ccstate_LDADD = libccstate.la $(CLANG_LIBS) $(JANSSON_LIBS) $(GLIB_LIBS) $(LIBDW_LIBS)

# A test program NAME is built from NAME.c with these settings, unless its fragment says more.
AM_CPPFLAGS = -I$(srcdir)/include -I$(srcdir)/tests $(CHECK_CFLAGS) $(GLIB_CFLAGS)
LDADD = libccstate.la $(CHECK_LIBS) $(GLIB_LIBS)
AM_LDFLAGS = -static
check_PROGRAMS = $(unit_tests) $(test_tools)
TESTS = $(unit_tests) $(script_tests)
TEST_EXTENSIONS = .sh
SH_LOG_COMPILER = bash
AM_TESTS_ENVIRONMENT = export CCSTATE='$(abs_builddir)/ccstate' SOURCE='$(abs_srcdir)' \
	BUILD='$(abs_builddir)' CC='$(CC)' CFLAGS='$(CFLAGS)';
unit_tests =
test_tools =
script_tests =

EXTRA_DIST = $(script_tests) lib/ccstate.map .clang-format .clang-tidy abi bench scripts \
	tests/fuzz
CLEANFILES =

include mk/core.am
include mk/core-tests.am
include lib/targets/targets.am
include mk/command.am
include mk/input.am
include mk/explain.am
include mk/backend.am
include mk/moves.am
include mk/examples.am
include mk/generated-cases.am
include mk/conform.am
include mk/arm-passes.am
include mk/outline.am
include mk/shuffle.am
include lib/llvm/llvm.am
include ffi/ffi.am
include mk/package.am

install-data-hook:
	$(SHELL) $(srcdir)/scripts/man-links $(srcdir)/man | while read -r name page; do \
		echo ".so man3/$$page.3" >"$(DESTDIR)$(mandir)/man3/$$name.3" || exit; \
	done

uninstall-hook:
	$(SHELL) $(srcdir)/scripts/man-links $(srcdir)/man | while read -r name page; do \
		rm -f "$(DESTDIR)$(mandir)/man3/$$name.3"; \
	done
