set(native ${PROJECT_SOURCE_DIR})

# The library as users link it, through the public headers alone.
add_executable(contracts contracts.c algorithms.c)
target_link_libraries(contracts PRIVATE lwc)
add_test(NAME contracts COMMAND contracts)
add_executable(streamer streamer.c algorithms.c)
target_link_libraries(streamer PRIVATE lwc)

# The same sources, recording which kernels run. conformance.test.ts feeds it.
add_executable(driver driver.c algorithms.c ${mode_sources} $<TARGET_OBJECTS:lwc_kernels>)
target_include_directories(driver PRIVATE ${native}/include ${native}/src ${native}/arch)
target_compile_definitions(driver PRIVATE LWC_TRACE_KERNELS)
