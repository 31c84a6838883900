# The library alone, as ccstate::ccstate, for projects that use add_subdirectory or FetchContent.
# The command, the tests and installation belong to the autotools build.
cmake_minimum_required(VERSION 3.16)
project(ccstate LANGUAGES C)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS lib/*.c)
add_library(ccstate ${sources})
add_library(ccstate::ccstate ALIAS ccstate)
target_include_directories(ccstate PUBLIC include PRIVATE lib)
set_target_properties(ccstate PROPERTIES
    C_STANDARD 11
    C_STANDARD_REQUIRED ON
    C_VISIBILITY_PRESET hidden
    POSITION_INDEPENDENT_CODE ON)
if(WIN32 AND BUILD_SHARED_LIBS)
    target_compile_definitions(ccstate PRIVATE "CCS_API=__declspec(dllexport)")
endif()
