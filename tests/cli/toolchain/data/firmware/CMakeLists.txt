cmake_minimum_required(VERSION 3.13)
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
project(firmware C)

add_library(firmware STATIC src/motor.c)
target_include_directories(firmware PUBLIC include)
target_compile_definitions(firmware PUBLIC "BOARD=\"rev b\"" AXES=3)
target_compile_options(firmware PUBLIC -mcpu=cortex-m4 -mthumb -mfloat-abi=hard -mfpu=fpv4-sp-d16
    -Os -g3 -Wall -ffunction-sections -fdata-sections --specs=nano.specs)
