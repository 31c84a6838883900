# An ordinary firmware project, which knows nothing of the outliner. CPU names the core.
cmake_minimum_required(VERSION 3.20)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
project(firmware C)

add_compile_options(-mcpu=${CPU} -mthumb -Os -g -ffunction-sections -fdata-sections -w)
add_link_options(-mcpu=${CPU} -mthumb -nostartfiles --specs=nano.specs --specs=nosys.specs
                 -T${CMAKE_SOURCE_DIR}/board.ld -Wl,--gc-sections)

add_library(support STATIC ../others.c)
add_executable(firmware board.c ../workload.c ../hazards.c)
target_link_libraries(firmware support)
