savin_program(savin-start SOURCES *.c USES common)

add_executable(savin savin/main.c)
target_link_libraries(savin PRIVATE common)
set_target_properties(savin PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS savin DESTINATION bin)
