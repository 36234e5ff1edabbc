savin_library(commands SOURCES *.c USES schema)
savin_embed(commands command_files *.xml)
