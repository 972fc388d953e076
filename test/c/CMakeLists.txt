# The library as users link it, through the public headers alone.
lwc_add_program(contracts contracts.c algorithms lwc)
add_test(NAME contracts COMMAND contracts)

lwc_add_program(masked-contracts masked_contracts.c algorithms lwc)
add_test(NAME masked-contracts COMMAND masked-contracts)

lwc_add_program(counter counter.c)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
  lwc_add_program(steady-timing steady_timing.c algorithms lwc)
  target_link_options(steady-timing PRIVATE -Wl,--wrap=getauxval)
endif()

if(NOT CMAKE_CROSSCOMPILING AND NOT LWC_SANITIZE)
  lwc_add_program(samples samples.c algorithms lwc)
endif()

lwc_add_program(keyring-contracts keyring_contracts.c algorithms lwc)
add_test(NAME keyring-contracts COMMAND keyring-contracts)

lwc_add_program(ascon-hash-contracts ascon_hash_contracts.c lwc)
add_test(NAME ascon-hash-contracts COMMAND ascon-hash-contracts)

lwc_add_program(ascon-options-contracts ascon_options_contracts.c lwc)
add_test(NAME ascon-options-contracts COMMAND ascon-options-contracts)

# The same sources with every back end, recording which kernels run.
lwc_add_objects(traced_modes ${mode_sources})
target_compile_definitions(traced_modes PUBLIC LWC_TRACE_KERNELS LWC_EVERY_BACKEND=1)
target_include_directories(traced_modes INTERFACE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/arch)
lwc_add_program(driver driver.c algorithms traced_modes lwc_kernels)

# Positions past 2^31 and 2^32 bytes, where a size_t has 32 bits; and the same with planted faults.
if(LWC_BOARD)
  foreach(program counters counters-faulty)
    lwc_add_program(${program} counters.c algorithms lwc)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/arch)
  endforeach()
  target_sources(counters-faulty PRIVATE counters_faults.c)
  foreach(function elephant_seek lightmac_aes_update stream_run_chunks delirium_ciphertext_len)
    target_link_options(counters-faulty PRIVATE -Wl,--wrap=lwc_${function})
  endforeach()
elseif(NOT CMAKE_CROSSCOMPILING AND NOT LWC_SANITIZE)
  lwc_add_program(counters-endurance counters_endurance.c algorithms lwc)
  lwc_add_program(claims claims.c)
  target_include_directories(claims PRIVATE ${PROJECT_SOURCE_DIR}/arch)
endif()

# What follows needs more RAM than a HiFive1 has.
if(LWC_BOARD STREQUAL hifive1)
  set(LWC_BOARD virt)
  lwc_add_program(driver-roomy driver.c algorithms traced_modes lwc_kernels)
endif()
lwc_add_program(cyclist-roomy cyclist_driver.c traced_modes lwc_kernels)
lwc_add_program(ascon-hash-roomy ascon_hash_driver.c traced_modes lwc_kernels)
lwc_add_program(keyring-roomy keyring_driver.c algorithms traced_modes lwc_kernels)
lwc_add_program(block-contracts-roomy block_contracts.c algorithms lwc)
add_test(NAME block-contracts COMMAND block-contracts-roomy)
lwc_add_program(streamer streamer.c algorithms lwc)
if(NOT CMAKE_CROSSCOMPILING AND NOT LWC_SANITIZE)
  foreach(algorithm ${nist_algorithms})
    lwc_add_program(answers-${algorithm} answers.c lwc-nist-${algorithm})
  endforeach()
endif()
