# Bare-metal Cortex-M. The library holds no floating-point code, but the linker wants one ABI:
# for firmware that passes floats in registers, set CMAKE_C_FLAGS to the firmware's own.
set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_C_FLAGS_INIT "-mcpu=cortex-m3 -mthumb")
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
