savin_sources(modules savin_lab/*.py)
set(staging ${CMAKE_CURRENT_BINARY_DIR}/archive)
add_custom_command(
  OUTPUT ${SAVIN_LIBEXEC}/savin-lab
  DEPENDS ${modules}
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${staging}
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${CMAKE_CURRENT_SOURCE_DIR}/savin_lab ${staging}/savin_lab
  COMMAND python3 -m zipapp ${staging} --main savin_lab.command:main --python /usr/bin/python3
          --output ${SAVIN_LIBEXEC}/savin-lab)
add_custom_target(savin-lab ALL DEPENDS ${SAVIN_LIBEXEC}/savin-lab)
