add_library(fuzz_helpers OBJECT EXCLUDE_FROM_ALL fuzz.c)
target_link_libraries(fuzz_helpers PUBLIC common)
target_link_options(fuzz_helpers PUBLIC LINKER:--wrap=_mark_point,--wrap=_ck_assert_failed)

foreach(driver libfuzzer brief)
  add_library(fuzz_${driver} OBJECT EXCLUDE_FROM_ALL ${driver}.c)
  target_link_libraries(fuzz_${driver} PUBLIC common)
endforeach()
target_link_options(fuzz_libfuzzer PUBLIC -fsanitize=fuzzer)

# savin_fuzzer(NAME library...) makes fuzz_NAME.c the program fuzz-NAME. libFuzzer drives it in
# the `fuzz` preset, and brief.c in the `sanitize` one.
function(savin_fuzzer name)
  set(driver fuzz_brief)
  if(CMAKE_C_FLAGS MATCHES fuzzer)
    set(driver fuzz_libfuzzer)
  endif()
  add_executable(fuzz-${name} EXCLUDE_FROM_ALL fuzz_${name}.c)
  target_link_libraries(fuzz-${name} PRIVATE fuzz_helpers ${driver} ${ARGN})
endfunction()

add_library(fuzz_text STATIC EXCLUDE_FROM_ALL text.c)
target_link_libraries(fuzz_text PUBLIC schema)

add_library(fuzz_traffic STATIC EXCLUDE_FROM_ALL traffic.c requests.c)
target_link_libraries(fuzz_traffic PUBLIC rig)
target_link_options(fuzz_traffic PUBLIC LINKER:--wrap=loop_visit,--wrap=forwarder_control)

add_library(fuzz_management OBJECT EXCLUDE_FROM_ALL management.c)
target_link_libraries(fuzz_management PUBLIC mgmtd fuzz_text cli_commands PkgConfig::readline)
target_link_options(fuzz_management PUBLIC LINKER:--wrap=may_read_file,--wrap=may_write_file)

savin_fuzzer(packets fuzz_traffic)
savin_fuzzer(links fuzz_traffic)
savin_fuzzer(algs fuzz_traffic)
savin_fuzzer(offloads rig)
savin_fuzzer(routes fuzz_traffic)
savin_fuzzer(messages fuzz_traffic fuzz_text commands logd)
savin_fuzzer(syntaxes fuzz_text schema_test_helpers)
savin_fuzzer(backends fuzz_text mgmtd fwdd)
savin_fuzzer(cli fuzz_management)
savin_fuzzer(netconf fuzz_management)

# The parts of programs that are in no library. The linter has them from those programs.
if(CMAKE_C_FLAGS MATCHES sanitize)
  set(op ${PROJECT_SOURCE_DIR}/mgmtd/op)
  set(cli ${PROJECT_SOURCE_DIR}/cli)
  savin_sources(parts ${op}/configuration*.c ${op}/netconf*.c ${op}/session.c ${cli}/*/*.c)
  list(FILTER parts EXCLUDE REGEX configuration_history)
  target_sources(fuzz_management PRIVATE ${parts})
endif()
