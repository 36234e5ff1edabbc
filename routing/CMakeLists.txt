savin_library(frr SOURCES frr/*.c USES common)
savin_library(routing SOURCES *.c compile/*.c USES frr network)
savin_program(savin-frr SOURCES supervisor/*.c USES frr)

# zebra loads this, and supplies the symbols of FRR that it uses.
set(FRR_HEADERS /usr/src/frr)
savin_sources(plugin_sources plugin/*.c)
add_library(savin-zebra MODULE ${plugin_sources})
target_link_libraries(savin-zebra PRIVATE common PkgConfig::mnl)
target_link_options(savin-zebra PRIVATE -Wl,--exclude-libs,ALL)
target_include_directories(savin-zebra SYSTEM PRIVATE ${FRR_HEADERS} ${FRR_HEADERS}/lib
                           ${FRR_HEADERS}/include ${FRR_HEADERS}/lib/assert)
target_compile_definitions(savin-zebra PRIVATE HAVE_CONFIG_H)
target_compile_options(savin-zebra PRIVATE -fms-extensions)
set_target_properties(savin-zebra PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
                      LIBRARY_OUTPUT_DIRECTORY ${SAVIN_LIBEXEC})
install(TARGETS savin-zebra DESTINATION libexec/savin)
