# Nothing refers to a layout by name, so they must be linked as objects, not from a library.
savin_program(savin-cli SOURCES *.c */*.c USES commands PkgConfig::readline)
savin_embed(savin-cli operational_files commands/operational.xml commands/administration.xml)
savin_embed(savin-cli configuration_files commands/configuration.xml)
savin_embed(savin-cli pipe_files commands/pipes.xml)
