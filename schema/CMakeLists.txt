# savin_embed(TARGET NAME glob...) compiles files into TARGET as `const char *const NAME[]`:
# the name and then the text of each, in order of name, and NULL last.
function(savin_embed target name)
  savin_sources(files ${ARGN})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${name}.c)
  add_custom_command(OUTPUT ${source}
                     COMMAND sh ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.sh ${source} ${name} ${files}
                     DEPENDS ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/embed.sh ${files} VERBATIM)
  target_sources(${target} PRIVATE ${source})
endfunction()

savin_library(schema SOURCES language/*.c model/*.c reading/*.c checking/*.c editing/*.c syntax/*.c
              USES common PkgConfig::crypt)
savin_embed(schema schema_files config/*.xml)

add_executable(statement-reference reference/main.c)
target_link_libraries(statement-reference PRIVATE schema)
add_custom_target(statements COMMAND statement-reference > ${PROJECT_SOURCE_DIR}/docs/statements.md)

add_subdirectory(op)
