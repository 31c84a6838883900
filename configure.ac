AC_INIT([libccstate], [1.1.0])
AC_CONFIG_SRCDIR([include/ccstate/ccstate.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([build-aux])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-pax -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
LT_INIT([pic-only win32-dll])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AC_CACHE_CHECK([whether the linker takes version scripts], [ccs_cv_version_script], [
    echo 'V1 { global: *; };' >conftest.map
    saved_LDFLAGS=$LDFLAGS
    LDFLAGS="$LDFLAGS -Wl,--version-script=conftest.map"
    AC_LINK_IFELSE([AC_LANG_PROGRAM()], [ccs_cv_version_script=yes], [ccs_cv_version_script=no])
    LDFLAGS=$saved_LDFLAGS])
# A DLL has no hidden symbols, and no versions.
AS_CASE([$host_os], [mingw* | cygwin* | msys*], [ccs_cv_version_script=no])
AM_CONDITIONAL([HAVE_VERSION_SCRIPT], [test "$ccs_cv_version_script" = yes])

# Padding inside functions adds 2 KB to the analysis, whose loops are too short to gain from it.
AC_MSG_CHECKING([whether $CC can leave branch targets unaligned])
saved_CFLAGS=$CFLAGS
COMPACT_CFLAGS='-falign-jumps=1 -falign-loops=1'
CFLAGS="$CFLAGS -Werror $COMPACT_CFLAGS"
AC_COMPILE_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no]); COMPACT_CFLAGS=])
CFLAGS=$saved_CFLAGS
AC_SUBST([COMPACT_CFLAGS])

AC_ARG_WITH([libclang],
    [AS_HELP_STRING([--with-libclang=PREFIX],
        [LLVM 19 or later, for the command; "no" builds the library alone])],
    [], [with_libclang=yes])
AS_IF([test "$with_libclang" = yes], [
    AC_PATH_PROGS([LLVM_CONFIG], [llvm-config-19 llvm-config])
    with_libclang=/usr/lib/llvm-19
    AS_IF([test ! -f "$with_libclang/include/clang-c/Index.h" && test -n "$LLVM_CONFIG"],
        [with_libclang=$("$LLVM_CONFIG" --prefix)])])

missing=
AC_MSG_CHECKING([for libclang 19 or later in $with_libclang])
CLANG_RESOURCE_DIR=
for directory in "$with_libclang"/lib/clang/* "$with_libclang"/lib64/clang/*; do
    AS_CASE([$directory], [*/19|*/[[2-9][0-9]]], [
        AS_IF([test -f "$directory/include/stddef.h"], [CLANG_RESOURCE_DIR=$directory])])
done
CLANG_CFLAGS="-isystem $with_libclang/include"
CLANG_LIBS="-L$with_libclang/lib -lclang"
saved_CPPFLAGS=$CPPFLAGS saved_LIBS=$LIBS
CPPFLAGS="$CPPFLAGS $CLANG_CFLAGS" LIBS="$CLANG_LIBS $LIBS"
AC_LINK_IFELSE([AC_LANG_PROGRAM([#include <clang-c/Index.h>], [clang_createIndex(0, 0);])],
    [], [CLANG_RESOURCE_DIR=])
CPPFLAGS=$saved_CPPFLAGS LIBS=$saved_LIBS
AS_IF([test -n "$CLANG_RESOURCE_DIR"], [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no]); missing="$missing libclang"])
AC_SUBST([CLANG_CFLAGS])
AC_SUBST([CLANG_LIBS])
AC_SUBST([CLANG_RESOURCE_DIR])

PKG_CHECK_MODULES([JANSSON], [jansson >= 2.11], [], [missing="$missing Jansson"])
PKG_CHECK_MODULES([GLIB], [glib-2.0 >= 2.74 gio-2.0 gio-unix-2.0], [], [missing="$missing GLib"])
PKG_CHECK_MODULES([LIBDW], [libdw >= 0.188 libelf], [], [missing="$missing libdw"])
# As system headers, so that our warnings are about our code.
GLIB_CFLAGS=$(echo " $GLIB_CFLAGS" | sed 's/ -I/ -isystem /g')
AM_CONDITIONAL([BUILD_COMMAND], [test -z "$missing"])

# Calls in this process need Linux. The stand-in takes libffi's types from its header.
have_linux=no have_libffi=no
AS_CASE([$host_os], [linux-*], [have_linux=yes
    PKG_CHECK_MODULES([LIBFFI], [libffi >= 3.4], [], [LIBFFI_CFLAGS=])
    saved_CPPFLAGS=$CPPFLAGS CPPFLAGS="$CPPFLAGS $LIBFFI_CFLAGS"
    AC_CHECK_DECL([FFI_BAD_ARGTYPE], [have_libffi=yes], [], [#include <ffi.h>])
    CPPFLAGS=$saved_CPPFLAGS])
AM_CONDITIONAL([BUILD_FFI], [test "$have_linux" = yes])
AM_CONDITIONAL([BUILD_STAND_IN], [test "$have_libffi" = yes])

PKG_CHECK_MODULES([CHECK], [check >= 0.13], [have_check=yes], [have_check=no])
AM_CONDITIONAL([HAVE_CHECK], [test "$have_check" = yes])

AC_CONFIG_FILES([Makefile ccstate.pc ffi/ccstate-ffi.pc])
AC_OUTPUT

AS_IF([test -n "$missing" && test "$with_libclang" != no],
    [AC_MSG_WARN([building the library without the ccstate command, which needs:$missing])])
AS_IF([test "$have_check" = no], [AC_MSG_WARN([make check needs the Check library])])
